// What is to be measured, and within which frames.
import { button, card, choice, labelled, make, numberField, row, textField } from './dom.js';
import { cuesOf } from './draft.js';

/** @typedef {import('./dom.js').Child} Child */

/** @type {Record<string, string>} */
const KINDS = { hitlag: 'Hitlag', cues: 'Cues', count: 'Count', move: 'Move', motion: 'Motion', timedRun: 'Timed run', meter: 'Meter' };

/** @param {Session} session @param {string} read @returns {Read} */
function newRead({ draft, take, frame }, read) {
  const { landmarks = [] } = draft.whole;
  if (read === 'count') return { read, from: 'onset', to: 'hitlag' };
  if (read === 'move') return { read, outcome: 'hit', busy: cuesOf(draft.whole)[0]?.[0] ?? '' };
  const actions = take.actions[read] ?? [];
  const action = actions.find((name) => name === (read === 'meter' ? 'sprint' : 'run')) ?? actions[0];
  if (read === 'timedRun') return { read, action, between: [0, 1].map((i) => landmarks[i]?.name ?? ''), frames: [frame, take.times.length - 1] };
  if (read === 'motion' || read === 'meter') return { read, action };
  return { read };
}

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
    return [name, ...(/** @type {const} */ (['from', 'to'])).map((end) => row(labelled(end, choice(end, events, JSON.stringify(read[end]), (text) =>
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
      const [first, last] = (measure[index].frames ?? whole).with(end, Math.round(frame ?? whole[end]));
      // An end that passes the other opens that one again.
      measure[index].frames = first === 0 && last === whole[1] && read.read !== 'timedRun' ? undefined
        : [first > last && end === 1 ? 0 : first, first > last && end === 0 ? whole[1] : last];
    });
    return [Object.assign(numberField(`${name} frame`, read.frames?.[end], set), { placeholder: name.toLowerCase() }),
      button('here', () => set(session.frame), `${name} frame: this one`)];
  });
  return card(
    row(make('b', { className: 'wide' }, KINDS[read.read] ?? read.read), button('✕', () => session.draft.edit(({ measure }) => measure?.splice(index, 1)), 'Remove the read')),
    ...fieldsOf(session, read, edit),
    read.read !== 'cues' && row(make('span', { className: 'faint' }, 'frames'), ...bounds),
  );
}

/** @param {Session} session @returns {Child[]} */
export function readsPanel(session) {
  const reads = session.draft.whole.measure;
  // A game with no stamina has no meter to read.
  const kinds = Object.entries(KINDS).filter(([kind]) => session.take.actions[kind]?.length !== 0);
  return [
    make('h2', {}, 'Reads'),
    !reads && make('p', { className: 'faint' }, 'With none chosen, hitlag and any cues are read over the whole video.'),
    ...(reads ?? []).map((read, index) => readCard(session, read, index)),
    row(choice('Add a read', [['', 'Add a read…'], ...kinds], '', (kind) => session.draft.edit((spec) => (spec.measure ??= []).push(newRead(session, kind))))),
  ];
}
