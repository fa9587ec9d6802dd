// Each edit is saved as it is made. Until the server has it, the browser keeps it, so that a reload loses nothing.
import { ask, offer } from './api.js';
import { button, make, part, refill, row, say } from './dom.js';
import { plainWords } from './words.js';

export class Saver {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #take;
  #draft;
  #key;

  /** @param {Take} take @param {import('./draft.js').Draft} draft @param {string} folder */
  constructor(take, draft, folder) {
    this.#take = take;
    this.#draft = draft;
    this.#key = `unsaved ${folder}/${take.specName}`;
    part('alarm').hidden = true;
    part('saved').textContent = take.stamp ? '✓ Saved' : '';
  }

  /** Takes up an edit that never reached the file, if that is still as it was. @returns {void} */
  recover() {
    const { stamp, spec } = JSON.parse(localStorage.getItem(this.#key) ?? '{}');
    if (spec && stamp === this.#take.stamp) this.#draft.replace(spec);
  }

  /** Saves take turns, since each needs the stamp that the last one gave. @param {boolean} [replaces] @returns {Promise<boolean>} Whether all is saved. */
  save(replaces = false) {
    if (this.#draft.isUnsaved) {
      this.#keep();
      part('saved').textContent = 'Saving…';
    }
    const saving = this.#last.then(() => this.#send(replaces)).then(() => true, (error) => this.#warn(error));
    this.#last = saving;
    return saving;
  }

  /** @returns {void} */
  #keep() { localStorage.setItem(this.#key, JSON.stringify({ stamp: this.#take.stamp, spec: this.#draft.own })); }

  /** @param {boolean} replaces @returns {Promise<void>} */
  async #send(replaces) {
    const [take, draft] = [this.#take, this.#draft];
    if (draft.isUnsaved || replaces) {
      const { text } = draft;
      /** @type {{stamp: string, remark: string}} */
      const { stamp, remark } = await ask(`save/${take.id}`, { spec: draft.own, stamp: take.stamp, replaces });
      take.stamp = stamp;
      draft.saved = text;
      if (remark.includes('.bak')) Object.assign(part('saved'), { title: remark }).textContent = `✓ Saved; its comments are in ${take.specName}.bak`;
    }
    if (draft.isUnsaved) return this.#keep();
    localStorage.removeItem(this.#key);
    part('alarm').hidden = true;
    if (part('saved').textContent?.includes('.bak') !== true) part('saved').textContent = take.stamp ? '✓ Saved' : '';
  }

  /** @param {Error} error @returns {false} */
  #warn({ message }) {
    const takeTheirs = () => {
      localStorage.removeItem(this.#key);
      this.#draft.saved = this.#draft.text;
      location.reload();
    };
    const name = this.#take.specName.split('/').at(-1) ?? '';
    const ways = message.includes('changed elsewhere')
      ? [button('Load the file', takeTheirs), button('Keep my version', () => void this.save(true))]
      : [button('Try again', () => void this.save()), button('Download my work', () => offer(name, new Blob([this.#draft.text])), `Download my work, to put in the place of ${name}`)];
    part('saved').textContent = '';
    say('');
    part('alarm').hidden = false;
    refill(part('alarm'), [row(make('span', {}, `Not saved. ${plainWords(message)}`), ...ways)]);
    return false;
  }
}
