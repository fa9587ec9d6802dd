// A count that a person makes between two frames: a read of the spec like any other.
import { ask } from './api.js';
import { part, say } from './dom.js';
import { withUsualReads } from './draft.js';
import { isSame, overlap, reachOf } from './events.js';

/** Frames either side of a count that its first look at the hitlag takes in. */
const MARGIN = 40;
/** Milliseconds in which the whole take's result may come, or another edit. */
const FIRST_LOOK_PAUSE = 150;
const MOST_FIRST_LOOKS = 3;

/** @param {unknown} event @returns {number | undefined} */
const frameOf = (event) => (event instanceof Object && 'frame' in event ? Number(event.frame) : undefined);

/** @param {Spec} spec @returns {(FoundEvent & {end: number, read: number})[]} */
export function handCountsOf({ measure = [] }) {
  return measure.flatMap(({ read, name, from, to }, index) => {
    const [start, end] = [frameOf(from), frameOf(to)];
    return read === 'count' && start !== undefined && end !== undefined ? [{ of: 'count', read: index, title: name ?? '', start, end, doubt: '', corrected: false }] : [];
  });
}

/** What is measured for a first look at a count. @param {Session} session @param {FoundEvent} count @returns {Spec} */
function firstLookSpec({ draft, take }, { start, end = start }) {
  const { video, learned } = draft.own;
  const { gameFps, freeze, corrections = [] } = draft.whole;
  /** @type {Span} */
  const frames = [Math.max(start - MARGIN, 0), Math.min(end + MARGIN, take.times.length - 1)];
  const near = corrections.filter((correction) => correction.of === 'hitlag' && overlap(reachOf(correction), frames));
  return { video, learned, gameFps, freeze, corrections: near, measure: [{ read: 'count', from: { frame: start }, to: { frame: end }, frames }] };
}

/** As the whole take's result has it; or else as the first look has, which `isFirstLook`. @param {Session} session @param {FoundEvent} count @returns {{name?: string, trial?: Trial, isFirstLook: boolean}} */
export function trialOf(session, count) {
  for (const { name, trials } of session.measured?.result.counts ?? []) {
    const trial = trials.find(({ from, to }) => from === count.start && to === count.end);
    if (trial) return { name, trial, isFirstLook: false };
  }
  return { trial: session.firstLooks.get(JSON.stringify(firstLookSpec(session, count))), isFirstLook: true };
}

/**
 * This take's trial in the folder's sheet, whose flags also say how it differs from other takes'.
 * @param {Session} session @param {string} name @param {number} start @param {number} end
 * @returns {{count: SheetCount, trial: SheetCount['trials'][number]} | undefined}
 */
export function pooledTrialOf({ pooled, take }, name, start, end) {
  return pooled.filter((count) => !name || [count.name, count.figure].some((each) => each.toLowerCase() === name.toLowerCase()))
    .flatMap((count) => count.trials.map((trial) => ({ count, trial }))).find(({ trial }) => trial.take === take.id && trial.from === start && trial.to === end);
}

/** The whole video may take a while to read, and a count's own frames do not. @param {Session} session @returns {Promise<void>} */
export async function lookFirst(session) {
  const { text } = session.draft;
  await new Promise((resume) => setTimeout(resume, FIRST_LOOK_PAUSE));
  const counts = handCountsOf(session.draft.whole).reverse();
  // Each look holds up the whole take's, so only the chosen count and the latest few get one.
  for (const count of [...counts.filter((each) => isSame(session.selected, each)), ...counts.slice(0, MOST_FIRST_LOOKS)]) {
    if (!session.isMeasuring || text !== session.draft.text) return;
    const spec = firstLookSpec(session, count);
    const key = JSON.stringify(spec);
    if (session.firstLooks.has(key) || !trialOf(session, count).isFirstLook) continue;
    session.firstLooks.set(key, undefined);
    /** @type {Result} */
    const result = await ask(`preview/${session.take.id}`, { spec });
    session.firstLooks.set(key, result.counts[0].trials[0]);
    session.render();
  }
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
}
