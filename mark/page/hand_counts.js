// A count that a person makes between two frames: a read of the spec like any other.
import { ask } from './api.js';
import { part, say } from './dom.js';
import { withUsualReads } from './draft.js';

/** Frames either side of a count that its first look at the hitlag takes in. */
const MARGIN = 40;

/** @param {unknown} event @returns {number | undefined} */
const frameOf = (event) => (event instanceof Object && 'frame' in event ? Number(event.frame) : undefined);

/** @param {Spec} spec @returns {(FoundEvent & {end: number, read: number})[]} */
export function handCountsOf({ measure = [] }) {
  return measure.flatMap(({ read, name, from, to }, index) => {
    const [start, end] = [frameOf(from), frameOf(to)];
    return read === 'count' && start !== undefined && end !== undefined ? [{ of: 'count', read: index, title: name ?? '', start, end, doubt: '', corrected: false }] : [];
  });
}

/** As the whole take's result has it; or else as the first look has, which `isFirstLook`. @param {Session} session @param {FoundEvent} count @returns {{name?: string, trial?: Trial, isFirstLook: boolean}} */
export function trialOf({ measured, firstLooks }, { start, end }) {
  for (const { name, trials } of measured?.result.counts ?? []) {
    const trial = trials.find(({ from, to }) => from === start && to === end);
    if (trial) return { name, trial, isFirstLook: false };
  }
  return { trial: firstLooks.get(`${start} ${end}`), isFirstLook: true };
}

/** The whole video may take a while to read, and a count's own frames do not. @param {Session} session @param {Span} span @returns {Promise<void>} */
async function lookFirst(session, [start, end]) {
  await new Promise((resume) => setTimeout(resume, 250));
  if (!session.isMeasuring) return;
  const { video, learned } = session.draft.own;
  const { gameFps, freeze } = session.draft.whole;
  const frames = [Math.max(start - MARGIN, 0), Math.min(end + MARGIN, session.take.times.length - 1)];
  /** @type {Result} */
  const { counts } = await ask(`preview/${session.take.id}`, { spec: { video, learned, gameFps, freeze, measure: [{ read: 'count', from: { frame: start }, to: { frame: end }, frames }] } });
  session.firstLooks.set(`${start} ${end}`, counts[0].trials[0]);
  session.render();
}

/** @param {Session} session @returns {void} */
export function markIn(session) {
  session.inFrame = session.frame;
  say(`In on frame ${session.frame}. Go to where the count ends, and press O.`);
  session.render();
}

/** Makes the count, and asks for its name. @param {Session} session @returns {void} */
export function markOut(session) {
  const { inFrame, frame, draft } = session;
  if (inFrame === undefined || inFrame === frame) return say(inFrame === undefined ? 'Press I where the count starts first.' : 'A count ends on another frame than it starts on.', true);
  const [start, end] = [Math.min(inFrame, frame), Math.max(inFrame, frame)];
  session.pause();
  draft.edit((spec) => withUsualReads(spec).push({ read: 'count', from: { frame: start }, to: { frame: end }, pool: true }));
  Object.assign(session, { inFrame: undefined, selected: handCountsOf(draft.whole).at(-1) });
  say('Name the count, and press Enter.');
  // At once, since the next key is the first of its name.
  session.renderNow();
  const field = part('results').querySelector('tr[aria-current="true"] input');
  if (field instanceof HTMLInputElement) field.focus();
  lookFirst(session, [start, end]).catch(() => undefined); // The whole take's result says what is wrong.
}
