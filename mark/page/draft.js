/** The spec that is being edited, with its history. Keys that the page knows nothing of ride along unchanged. */
export class Draft {
  /** What the specs that it extends give. @type {Spec} */
  inherited = {};
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  #changed;

  /** @param {Spec} spec @param {() => void} changed */
  constructor(spec, changed) {
    this.own = spec;
    this.saved = this.text;
    this.#changed = changed;
  }

  /** @returns {string} */
  get text() { return JSON.stringify(this.own); }
  /** @returns {Spec} */
  get whole() { return { ...this.inherited, ...this.own }; }
  /** @returns {boolean} */
  get isUnsaved() { return this.text !== this.saved; }
  /** @returns {boolean} */
  get canUndo() { return this.#past.length > 0; }
  /** @returns {boolean} */
  get canRedo() { return this.#future.length > 0; }

  /** One step of undo. What `change` alters becomes this spec's own, even if it was inherited. @param {(spec: Spec) => void} change @returns {void} */
  edit(change) {
    const spec = structuredClone(this.whole);
    change(spec);
    /** @type {Record<string, unknown>} */
    const inherited = { ...this.inherited };
    const altered = Object.entries(spec).filter(([key, value]) => key in this.own || JSON.stringify(value) !== JSON.stringify(inherited[key]));
    const order = Object.keys({ ...this.own, ...spec });
    this.replace(Object.fromEntries(altered.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))));
  }

  /** @param {Spec} spec @returns {void} */
  replace(spec) {
    const text = JSON.stringify(spec);
    if (text === this.text) return;
    this.#future = [text];
    this.redo();
  }

  /** @returns {void} */
  undo() { this.#move(this.#past, this.#future); }
  /** @returns {void} */
  redo() { this.#move(this.#future, this.#past); }

  /** @param {string[]} from @param {string[]} to @returns {void} */
  #move(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.own = JSON.parse(text);
    this.#changed();
  }
}

/** @param {Spec} spec @returns {[name: string, cue: Cue][]} */
export const cuesOf = (spec) => Object.entries(spec.cues ?? {}).filter(([, cue]) => Array.isArray(cue?.box));

/** "cue 1", or the first such name that is free. @param {string} noun @param {(string | undefined)[]} taken @returns {string} */
export function freeName(noun, taken) {
  let number = 1;
  while (taken.includes(`${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}

/** Its list of reads, to add to. A spec with none reads hitlag and its cues, and goes on doing so. @param {Spec} spec @returns {Read[]} */
export const withUsualReads = (spec) => (spec.measure ??= [{ read: 'hitlag' }, ...(cuesOf(spec).length > 0 ? [{ read: 'cues' }] : [])]);

/** Adds a read of that kind, unless it has one. @param {Spec} spec @param {Read} read @returns {void} */
export function ensureRead(spec, read) {
  if (!spec.measure?.some((other) => other.read === read.read)) (spec.measure ??= []).push(read);
}
