// What was measured, and a person's word on each event.
import { button, card, make, row } from './dom.js';
import { eventsOf, isSame, setEvent, strikeEvent } from './events.js';

/** @typedef {import('./dom.js').Child} Child */

/** @param {Session} session @param {FoundEvent | undefined} event @returns {void} */
function select(session, event) {
  session.selected = event;
  if (event) session.goTo(event.start);
  session.render();
}

/** The event after the selected one; the first doubtful one to begin with. @param {Session} session @returns {void} */
export function selectNext(session) {
  const events = session.measured ? eventsOf(session.measured.result) : [];
  select(session, events[(events.findIndex((event) => isSame(session.selected, event)) + 1) % events.length]);
}

/** Moves one end of the selected event, and shows that frame. @param {Session} session @param {'start' | 'end'} end @param {number} frame @returns {void} */
export function nudge(session, end, frame) {
  const event = session.selected;
  if (!event || event[end] === undefined) return;
  const moved = { ...event, [end]: frame, corrected: true };
  if (moved.start < 0 || (moved.end ?? Infinity) <= moved.start || frame >= session.take.times.length) return;
  session.selected = moved;
  session.draft.edit((spec) => setEvent(spec, event, moved.start, moved.end));
  session.goTo(frame);
}

/** Then on to the next that is in doubt. @param {Session} session @param {boolean} accepts @returns {void} */
export function settle(session, accepts) {
  const event = session.selected;
  if (!event || !session.measured) return;
  session.draft.edit((spec) => (accepts ? setEvent(spec, event, event.start, event.end) : strikeEvent(spec, event)));
  select(session, eventsOf(session.measured.result).find((other) => other.doubt && !isSame(event, other)));
}

/** @param {Session} session @param {FoundEvent} event @returns {HTMLElement} */
function eventCard(session, event) {
  const isSelected = isSame(session.selected, event);
  const ends = /** @type {const} */ (['start', 'end']).flatMap((end) => {
    if (event[end] === undefined) return [];
    const at = () => session.selected?.[end] ?? 0;
    return [make('span', { className: 'faint' }, end), button('−', () => nudge(session, end, at() - 1), `Move its ${end} back`),
      button(String(event[end]), () => session.goTo(at()), `Show its ${end}`), button('+', () => nudge(session, end, at() + 1), `Move its ${end} on`)];
  });
  const element = card(
    row(make('b', { className: 'wide' }, event.title), event.corrected && make('small', { className: 'settled' }, '✓ set by you'),
      make('span', { className: 'faint' }, event.end === undefined ? `at ${event.start}` : `${event.start} to ${event.end}`)),
    event.doubt && make('p', { className: 'doubtful' }, `? ${event.doubt}`),
    isSelected && row(...ends),
    isSelected && row(button('Accept', () => settle(session, true)), button('Strike', () => settle(session, false))),
  );
  element.classList.add('event');
  element.ariaCurrent = String(isSelected);
  element.addEventListener('click', () => select(session, event));
  return element;
}

/** @param {Session} session @param {string} name @param {Count} count @returns {HTMLElement} */
function countRow(session, name, { ticks, trials }) {
  return row(make('span', { className: 'wide' }, name), make('b', { className: ticks === null ? 'bad' : '' }, ticks === null ? 'no number' : `${ticks} ticks`),
    ...trials.map((trial) => button(`${trial.ticks}${trial.flags.length > 0 ? '?' : ''}`, () => session.goTo(trial.from), [`Frames ${trial.from} to ${trial.to}`, ...trial.flags].join('; '))));
}

/** @param {Result['readings'][number]} reading @returns {HTMLElement} */
function readingRow({ field, value, low, high, unit }) {
  /** @param {number | null} figure @returns {string} */
  const text = (figure) => (figure === null ? '…' : figure.toFixed(2));
  return row(make('span', { className: 'wide' }, field), make('b', {}, `${text(value)} ${unit}`), make('small', {}, `${text(low)} to ${text(high)}`));
}

/** @param {Session} session @returns {Child[]} */
export function resultsPanel(session) {
  if (!session.measured) return [];
  const { result } = session.measured;
  const events = eventsOf(result);
  const doubts = events.filter(({ doubt }) => doubt).length;
  const figures = [
    ...result.readings.map(readingRow),
    ...result.counts.map((count) => countRow(session, count.name, count)),
    ...result.moves.flatMap((move) => move.figures.map((figure) => countRow(session, `${move.name}: ${figure.name}`, figure))),
  ];
  const add = () => {
    const end = Math.min(session.frame + 4, session.take.times.length - 1);
    session.selected = { of: 'hitlag', title: '', start: session.frame, end, doubt: '', corrected: true };
    if (end > session.frame) session.draft.edit((spec) => (spec.corrections ??= []).push({ of: 'hitlag', set: [session.frame, end] }));
  };
  return [
    make('h2', {}, `Result${doubts > 0 ? `: ${doubts} in doubt` : ''}`),
    session.measuredFrom !== session.draft.text && make('p', { className: 'doubtful' }, 'The spec has changed since this was measured.'),
    ...result.failures.map(({ why }) => make('p', { className: 'bad' }, `✗ ${why}`)),
    ...result.warnings.map((warning) => make('p', { className: 'faint' }, warning)),
    figures.length > 0 && card(...figures),
    ...events.map((event) => eventCard(session, event)),
    session.measured.drawing.signals.some(({ of }) => of === 'hitlag') && row(button('Add a hitlag from this frame', add)),
  ];
}
