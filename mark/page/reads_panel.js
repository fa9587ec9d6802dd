// What is to be measured, and within which frames.
import { button, card, choice, labelled, make, numberField, part, row, textField } from './dom.js';
import { cuesOf, withUsualReads } from './draft.js';
import { handCountsOf } from './hand_counts.js';
import { usualAction } from './marking.js';
import { READ_NAMES } from './words.js';

/** @typedef {import('./dom.js').Child} Child */

/** What each kind of read is for, as its button says. @type {Record<string, string>} */
const PURPOSES = {
  hitlag: 'The ticks for which each hit stops the game', cues: 'When HUD elements turn on and off', count: 'The ticks between two events that are found for you',
  move: "A move's hitmark, length and advantage, from a HUD cue", motion: 'A speed or a jump, from a box and a height', timedRun: 'A speed, from the frames on which two landmarks are passed',
  meter: 'What an action costs in stamina',
};

/** @param {Session} session @param {string} read @returns {void} */
function addRead(session, read) {
  const { draft, take } = session;
  const { landmarks = [], subject, meter } = draft.whole;
  const busy = cuesOf(draft.whole)[0]?.[0] ?? '';
  const action = usualAction(take, read);
  /** @type {Record<string, Partial<Read>>} */
  const keys = { count: { from: 'onset', to: 'hitlag', pool: true }, move: { outcome: 'hit', busy, pool: true }, timedRun: { action, between: [0, 1].map((i) => landmarks[i]?.name ?? '') }, motion: { action }, meter: { action } };
  // Straight to the tool that it needs.
  if (read === 'motion' && !subject) session.tool = 'Subject';
  if (read === 'meter' && !meter) session.tool = 'Meter';
  if ((read === 'move' || read === 'cues') && !busy) session.tool = 'Cue';
  draft.edit((spec) => (read === 'count' || read === 'move' ? withUsualReads(spec) : (spec.measure ??= [])).push({ read, ...keys[read] }));
  // Its card may be below the fold.
  session.renderNow();
  part('reads').lastElementChild?.scrollIntoView({ block: 'nearest' });
}

/** All that a movement read needs, where there are no landmarks. @param {Session} session @returns {Child} */
function scaleCard({ draft }) {
  const { bodyHeight, knownLength, verticalFov, landmarks = [], measure = [] } = draft.whole;
  if (landmarks.length > 0 || !measure.some(({ read }) => read === 'motion')) return false;
  const height = numberField('Height', bodyHeight, (metres) => draft.edit((spec) => (spec.bodyHeight = metres)), true);
  const view = numberField('Field of view', verticalFov, (degrees) => draft.edit((spec) => (spec.verticalFov = degrees)));
  return card(!knownLength && row(labelled("The character's height", height), make('span', { className: 'faint' }, 'metres')),
    row(labelled('Vertical field of view', view), make('span', { className: 'faint' }, 'degrees, if you know it')));
}

/** An event in words: "onset 2", "party turns on", "frame 12". @param {unknown} event @returns {string} */
function eventText(event) {
  if (!(event instanceof Object)) return String(event);
  const { event: inner, cue, edge, frame, nth, after } = /** @type {Record<string, unknown>} */ (event);
  if (frame !== undefined) return `frame ${frame}`;
  return `${nth === 'each' ? 'each ' : ''}${inner ? eventText(inner) : `${cue} turns ${edge}`}${typeof nth === 'number' ? ` ${nth}` : ''}${after ? `, after ${eventText(after)}` : ''}`;
}

/** @param {unknown} event @param {[string, string][]} listed @returns {[string, string][]} Its option, if it is not listed. */
const otherEvent = (event, listed) => (listed.some(([key]) => key === JSON.stringify(event)) ? [] : [[JSON.stringify(event), eventText(event)]]);

/** @param {Session} session @param {Read} read @param {(change: Partial<Read>) => void} edit @returns {Child[]} */
function fieldsOf(session, read, edit) {
  const spec = session.draft.whole;
  const cues = cuesOf(spec).map(([name]) => name);
  /** @type {[string, string][]} */
  const events = [['"onset"', 'onset'], ['"hitlag"', 'hitlag'], ['"cut"', 'camera cut'], ['"here"', 'this frame']];
  for (const cue of cues) for (const edge of ['on', 'off']) events.push([JSON.stringify({ cue, edge }), `${cue} turns ${edge}`]);
  const name = row(textField('Name', read.name, (text) => edit({ name: text || undefined })));
  const actions = session.take.actions[read.read];
  const action = actions && labelled('action', choice('Action', actions, read.action ?? '', (chosen) => edit({ action: chosen })));
  if (read.read === 'count') {
    return [name, ...(/** @type {const} */ (['from', 'to'])).map((end) => row(labelled(end, choice(end, [...events, ...otherEvent(read[end], events)], JSON.stringify(read[end]), (text) =>
      edit({ [end]: text === '"here"' ? { frame: session.frame } : JSON.parse(text) })))))];
  }
  if (read.read === 'move') {
    return [name, row(
      choice('Outcome', ['hit', 'block', 'whiff'], read.outcome ?? '', (outcome) => edit({ outcome })),
      labelled('busy', choice('Busy cue', cues, read.busy ?? '', (busy) => edit({ busy }))),
      labelled('stun', choice('Stun cue', [['', 'none'], ...cues], read.stun ?? '', (stun) => edit({ stun: stun || undefined }))),
    )];
  }
  const places = [...new Set([...(spec.landmarks ?? []), ...session.nodes].map((place) => place.name ?? ''))];
  const ends = read.between?.map((end, i, both) => choice(i === 0 ? 'First landmark' : 'Second landmark', places, end, (place) => edit({ between: both.with(i, place) })));
  return [action && row(action), ends && row(...ends)];
}

/** @param {Session} session @param {Read} read @param {number} index @returns {HTMLElement} */
function readCard(session, read, index) {
  /** @param {Partial<Read>} change @returns {void} */
  const edit = (change) => session.draft.edit(({ measure = [] }) => Object.assign(measure[index], change));
  const whole = [0, session.take.times.length - 1];
  const bounds = ['First', 'Last'].flatMap((name, end) => {
    /** @param {number | undefined} frame @returns {void} */
    const set = (frame) => session.draft.edit(({ measure = [] }) => {
      // A timed run has no usual frames: its speed is made of them.
      if (read.read === 'timedRun') return void (measure[index].frames = /** @type {Span} */ ((read.frames ?? [NaN, NaN]).with(end, Math.round(frame ?? NaN))));
      const [first, last] = (measure[index].frames ?? whole).with(end, Math.round(frame ?? whole[end]));
      // An end that passes the other opens that one again.
      measure[index].frames = first === 0 && last === whole[1] ? undefined : [first > last && end === 1 ? 0 : first, first > last && end === 0 ? whole[1] : last];
    });
    return [Object.assign(numberField(`${name} frame`, read.frames?.[end] ?? undefined, set, read.read === 'timedRun'), { placeholder: read.read === 'motion' ? 'found' : name.toLowerCase() }),
      button('here', () => set(session.frame), `${name} frame: this one`)];
  });
  return card(
    row(make('b', { className: 'wide' }, READ_NAMES[read.read] ?? read.read), button('✕', () => Object.assign(session, { selected: undefined }).draft.edit(({ measure }) => measure?.splice(index, 1)), 'Remove the read')),
    ...fieldsOf(session, read, edit),
    read.read !== 'cues' && row(make('span', { className: 'faint' }, 'frames'), ...bounds),
  );
}

/** @param {Session} session @returns {Child[]} */
export function readsPanel(session) {
  const spec = session.draft.whole;
  const byHand = handCountsOf(spec).map(({ read }) => read);
  // A game with no stamina has no meter to read, and a timed run needs two places.
  const kinds = Object.keys(READ_NAMES).filter((kind) => session.take.actions[kind]?.length !== 0 && (kind !== 'timedRun' || (spec.landmarks?.length ?? 0) + session.nodes.length > 1));
  return [
    make('h2', {}, 'What to measure'),
    row(...kinds.map((kind) => Object.assign(button(`+ ${READ_NAMES[kind]}`, () => addRead(session, kind)), { title: PURPOSES[kind] }))),
    !spec.measure && make('p', { className: 'faint' }, 'With none chosen, hitlag and any cues are read over the whole video.'),
    scaleCard(session),
    ...(spec.measure ?? []).map((read, index) => !byHand.includes(index) && readCard(session, read, index)),
  ];
}
