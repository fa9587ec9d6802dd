// Opens a take, and joins the buttons and the keys to the parts of the page.
import { ask, measure } from './api.js';
import { button, byId, make, refill } from './dom.js';
import { Draft } from './draft.js';
import { Frames } from './frames.js';
import { marksPanel } from './marks_panel.js';
import { readsPanel } from './reads_panel.js';
import { nudge, resultsPanel, selectNext, settle } from './results_panel.js';
import { Stage, TOOLS } from './stage.js';
import { Timeline } from './timeline.js';

/** @type {Session | undefined} */
let session;
/** @type {Frames | undefined} */
let frames;
/** @type {QueueEntry[]} */
let queue = [];
/** @type {Set<number>} */
const visited = new Set();
let openings = 0;
let measurements = 0;
let inspected = '';
let isPressed = false;
let isRenderDue = false;

const stage = new Stage(() => session);
const timeline = new Timeline(() => session);
/** @param {string} id @returns {HTMLElement} */
const part = (id) => byId(id, HTMLElement);
const frameField = byId('frame', HTMLInputElement);
const scrub = byId('scrub', HTMLInputElement);
const progress = byId('progress', HTMLProgressElement);

/** @param {string} text @param {boolean} [isBad] @returns {void} */
function say(text, isBad = false) {
  Object.assign(part('status'), { textContent: text, className: isBad ? 'bad' : '' });
}

/** @param {Promise<unknown>} work @returns {void} */
function attempt(work) {
  work.catch((/** @type {Error} */ error) => say(error.message, true));
}

/** Later, and not during a click: a field's change must not replace the button that is being pressed. @returns {void} */
function render() {
  isRenderDue = true;
  setTimeout(() => {
    if (!isRenderDue || isPressed || !session) return;
    isRenderDue = false;
    const now = session;
    const { draft, take } = now;
    document.title = `${draft.isUnsaved ? '• ' : ''}${take.name}: framewise mark`;
    part('name').textContent = `${take.name}${draft.isUnsaved ? ' (unsaved)' : ''}`;
    byId('undo', HTMLButtonElement).disabled = !draft.canUndo;
    byId('redo', HTMLButtonElement).disabled = !draft.canRedo;
    const tools = Object.keys(TOOLS).map((tool, i) => Object.assign(button(tool, () => choose(now, tool)), { ariaPressed: String(tool === now.tool), title: String(i + 1) }));
    refill(part('tools'), [...tools, make('span', { className: 'faint' }, Object.entries(TOOLS).find(([tool]) => tool === now.tool)?.[1])]);
    refill(part('results'), resultsPanel(now));
    refill(part('marks'), marksPanel(now, queue.length > 1 ? () => attempt(share(now)) : undefined));
    refill(part('reads'), readsPanel(now));
    timeline.draw();
    stage.draw();
  });
}

/** @param {Session} now @param {string} tool @returns {void} */
function choose(now, tool) {
  Object.assign(now, { tool, redrawnCue: undefined }).render();
}

/** What the preset and the scene give is asked for again only when they are other ones. @param {Session} now @returns {Promise<void>} */
async function inspect(now) {
  const { own } = now.draft;
  const key = JSON.stringify([now.take.id, own.extends, own.scene]);
  if (key === inspected) return;
  inspected = key;
  /** @type {Inspection} */
  const { inherited, nodes, problem } = await ask(`inspect/${now.take.id}`, { spec: own });
  now.draft.inherited = inherited;
  now.nodes = nodes;
  if (problem) say(problem, true);
  render();
}

/** @param {Session} now @returns {Promise<void>} */
async function runMeasure(now) {
  const [number, text] = [++measurements, now.draft.text];
  const isWanted = () => number === measurements && now === session;
  say('Measuring…');
  try {
    const measured = await measure(now.take.id, now.draft.own, (share, secondsLeft) => {
      if (!isWanted()) return false;
      Object.assign(progress, { hidden: false, value: share });
      say(`Measuring… ${Math.floor(100 * share)}%${secondsLeft ? `, ${secondsLeft} s left` : ''}`);
      return true;
    });
    if (!measured) return;
    Object.assign(now, { measured, measuredFrom: text });
    say('Measured.');
    render();
  } finally {
    if (number === measurements) progress.hidden = true;
  }
}

/** A correction is measured at once, since the server keeps what it decoded. @param {Session} now @returns {void} */
function changed(now) {
  /** @param {string} text @returns {string} */
  const marksOf = (text) => JSON.stringify({ ...JSON.parse(text), corrections: undefined });
  if (now.measured && marksOf(now.measuredFrom) === marksOf(now.draft.text)) attempt(runMeasure(now));
  attempt(inspect(now));
  render();
}

/** @param {Session} now @returns {Promise<void>} */
async function save(now) {
  const { take, draft } = now;
  const text = draft.text;
  /** @type {{stamp: string, remark: string}} */
  const { stamp, remark } = await ask(`save/${take.id}`, { spec: draft.own, stamp: take.stamp });
  take.stamp = stamp;
  draft.saved = text;
  say(`Saved ${take.specName}. ${remark}`);
  render();
}

/** @param {Session} now @returns {Promise<void>} */
async function share(now) {
  /** @type {{spec: Spec, remark: string}} */
  const { spec, remark } = await ask(`share/${now.take.id}`, { spec: now.draft.own });
  inspected = '';
  now.draft.replace(spec);
  await save(now);
  say(`The boxes are now in ${spec.extends}, which new specs extend. ${remark}`);
}

/** Not over a number that is being typed. @returns {void} */
function showFrameNumber() {
  scrub.value = String(frames?.wanted ?? 0);
  if (document.activeElement !== frameField) frameField.value = scrub.value;
}

/** @param {number} id @returns {Promise<void>} */
async function open(id) {
  if (session?.draft.isUnsaved && !confirm(`${session.take.name} has changes that are not saved. Leave them?`)) return;
  visited.add(id);
  const number = ++openings;
  /** @type {Take} */
  const take = await ask(`take/${id}`);
  if (number !== openings) return;
  frames?.close();
  const own = (frames = new Frames(take, (frame, picture) => {
    now.frame = frame;
    part('clock').textContent = `${take.times[frame].toFixed(3)} s · last ${take.times.length - 1}`;
    if (frame === own.wanted) showFrameNumber();
    stage.show(frame, picture);
    timeline.draw();
  }));
  /** @type {Session} */
  const now = { take, draft: new Draft(take.spec, () => changed(now)), nodes: [], frame: 0, tool: session?.tool ?? 'Subject', measuredFrom: '', render, goTo: (frame) => attempt(own.goTo(frame)) };
  session = now;
  scrub.max = frameField.max = String(take.times.length - 1);
  history.replaceState(null, '', `#${id}`);
  say(take.stamp ? `Opened ${take.specName}.` : `${take.specName} will be written on Save.`);
  progress.hidden = true;
  stage.fit();
  timeline.fit();
  drawQueue();
  inspected = '';
  await inspect(now);
  await own.goTo(own.wanted);
  if (now !== session || queue.find((entry) => entry.id === id)?.state !== 'doubtful') return;
  await runMeasure(now);
  if (now === session) selectNext(now);
}

/** @returns {void} */
function drawQueue() {
  part('queue').hidden = part('next').hidden = queue.length < 2;
  /** @type {Record<string, string>} */
  const states = { unmarked: 'not marked', waiting: 'being measured…', settled: '✓ nothing in doubt' };
  refill(part('queue'), queue.map(({ id, name, state, doubts }) => {
    const entry = Object.assign(button(name, () => attempt(open(id))), { ariaCurrent: String(id === session?.take.id), title: doubts.join('\n') });
    entry.append(make('small', { className: state }, states[state] ?? `? ${doubts.length} to look at`));
    return entry;
  }));
}

/** @returns {Promise<void>} */
async function watchQueue() {
  /** @type {QueueEntry[]} */
  const fresh = await ask('queue');
  if (JSON.stringify(fresh) !== JSON.stringify(queue) && !isPressed) {
    queue = fresh;
    drawQueue();
  }
  if (fresh.length > 1) setTimeout(() => attempt(watchQueue()), 1000);
}

/** The first in the queue that has not been looked at. @returns {Promise<void>} */
function openNext() {
  const others = queue.filter(({ id }) => id !== session?.take.id);
  if (others.every(({ id }) => visited.has(id))) visited.clear();
  return open((others.find(({ id }) => !visited.has(id)) ?? queue[0]).id);
}

/** @param {number} by @returns {(now: Session) => void} */
const step = (by) => (now) => now.goTo((frames?.wanted ?? 0) + by);

/** By the id of a button, or by a key. @type {Record<string, (now: Session) => void>} */
const BUTTONS = {
  back: step(-1),
  forward: step(1),
  undo: (now) => now.draft.undo(),
  redo: (now) => now.draft.redo(),
  measure: (now) => attempt(runMeasure(now)),
  save: (now) => attempt(save(now)),
  next: () => attempt(openNext()),
  fit: () => [timeline.fit(), timeline.draw(), stage.fit()],
};

/** @type {Record<string, (now: Session) => void>} */
const KEYS = {
  ',': BUTTONS.back, '.': BUTTONS.forward, arrowleft: BUTTONS.back, arrowright: BUTTONS.forward, '<': step(-10), '>': step(10),
  m: BUTTONS.measure, 0: BUTTONS.fit, g: () => frameField.select(),
  n: selectNext, a: (now) => settle(now, true), x: (now) => settle(now, false),
  '[': (now) => nudge(now, 'start', now.frame), ']': (now) => nudge(now, 'end', now.frame),
  'ctrl+s': BUTTONS.save, 'ctrl+z': BUTTONS.undo, 'ctrl+shift+z': BUTTONS.redo, 'ctrl+y': BUTTONS.redo,
  ...Object.fromEntries(Object.keys(TOOLS).map((tool, i) => [i + 1, (/** @type {Session} */ now) => choose(now, tool)])),
};

for (const [id, act] of Object.entries(BUTTONS)) part(id).addEventListener('click', () => session && act(session));
scrub.addEventListener('input', () => session?.goTo(scrub.valueAsNumber));
frameField.addEventListener('change', () => {
  if (frameField.value !== '') session?.goTo(frameField.valueAsNumber);
  frameField.blur();
});
frameField.addEventListener('blur', showFrameNumber);
document.addEventListener('keydown', (event) => {
  // AltGr, with which some keyboards type brackets, comes as Ctrl and Alt together.
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const key = (isCommand ? `ctrl+${event.shiftKey ? 'shift+' : ''}` : '') + event.key.toLowerCase();
  const { target } = event;
  const isTyping = (target instanceof HTMLInputElement && target !== scrub) || (target instanceof HTMLSelectElement && !',.<>'.includes(key) && !isCommand);
  if (!session || !Object.hasOwn(KEYS, key) || (isTyping && key !== 'ctrl+s')) return;
  event.preventDefault();
  if (isTyping) target.blur();
  KEYS[key](session);
});
document.addEventListener('pointerdown', (event) => (isPressed = !(event.target instanceof HTMLSelectElement)), true);
for (const released of ['pointerup', 'pointercancel']) {
  document.addEventListener(released, () => {
    isPressed = false;
    if (isRenderDue) render();
  }, true);
}
window.addEventListener('beforeunload', (event) => session?.draft.isUnsaved && event.preventDefault());

attempt(watchQueue().then(() => open((queue.find(({ id }) => location.hash === `#${id}`) ?? queue[0]).id)));
