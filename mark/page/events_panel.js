// The list of events, a line each, with the chosen one's controls.
import { button, choice, list, make, note, row } from './dom.js';
import { cuesOf } from './draft.js';
import { eventsOf, isSame, kindName, resetEvent, strikesOf } from './events.js';
import { addEvent, nudge, select, settle } from './settling.js';

/** @typedef {import('./dom.js').Child} Child */

/** "", "?" for the doubtful, or what they are of. */
let shown = '';

/** A button for each end's frame, between two that move it. @param {Session} session @param {FoundEvent} event @returns {HTMLElement} */
export function endsRow(session, event) {
  return row(...(/** @type {const} */ (['start', 'end'])).flatMap((end) => {
    const at = event[end];
    return at === undefined ? [] : [make('span', { className: 'faint' }, end), button('−', () => nudge(session, end, at - 1), `Move its ${end} back`),
      button(String(at), () => session.goTo(at), `Show its ${end}`), button('+', () => nudge(session, end, at + 1), `Move its ${end} on`)];
  }));
}

/** @param {Session} session @param {FoundEvent} event @returns {HTMLElement} */
function eventLine(session, event) {
  const isSelected = isSame(session.selected, event);
  const line = make('div', { className: 'event', ariaCurrent: String(isSelected) },
    row(make('span', { className: event.doubt ? 'wide doubtful' : 'wide' }, `${event.doubt ? '? ' : ''}${event.title}`), event.corrected && make('small', { className: 'settled' }, '✓ set by you'),
      make('span', { className: 'faint' }, event.end === undefined ? `at ${event.start}` : `${event.start} to ${event.end}`)),
    isSelected && event.doubt && note('doubtful', event.doubt),
    isSelected && endsRow(session, event),
    isSelected && row(button('Accept', () => settle(session, true)), button('Strike', () => settle(session, false)),
      event.corrected && button('Take back', () => session.draft.edit((spec) => resetEvent(spec, event)), 'Take back your corrections of it')));
  line.addEventListener('click', () => select(session, event));
  return line;
}

/** Only what some read looks for can be corrected. @param {Session} session @returns {string[]} */
function kindsOf({ draft, measured }) {
  const reads = JSON.stringify(draft.whole.measure ?? []);
  const lanes = measured?.drawing.signals.map(({ of }) => of) ?? [];
  return [...['hitlag', 'victimHitlag', ...cuesOf(draft.whole).map(([name]) => name)].filter((of) => lanes.includes(of)), ...['onset', 'cut'].filter((of) => reads.includes(`"${of}"`))];
}

/** @param {Session} session @returns {Child[]} */
export function eventsPanel(session) {
  const events = eventsOf(session);
  const strikes = strikesOf(session.draft.whole);
  const kinds = kindsOf(session);
  if (events.length + strikes.length + kinds.length === 0) return [];
  const doubts = events.filter(({ doubt }) => doubt).length;
  if (shown === '?' ? doubts === 0 : !kinds.includes(shown)) shown = '';
  /** @param {number} index @returns {void} */
  const restore = (index) => session.draft.edit((spec) => (spec.corrections = spec.corrections?.toSpliced(index, 1)));
  /** @type {[frame: number, line: HTMLElement][]} */
  const lines = events.filter((event) => !shown || (shown === '?' ? event.doubt : event.of === shown) || isSame(session.selected, event)).map((event) => [event.start, eventLine(session, event)]);
  for (const { of, frame, index } of strikes.filter((strike) => !shown || strike.of === shown)) {
    const line = row(make('span', { className: 'wide' }, kindName(of)), button(`struck at ${frame}`, () => session.goTo(frame)), button('Restore', () => restore(index)));
    line.classList.add('struck');
    lines.push([frame, line]);
  }
  /** @type {[string, string][]} */
  const named = kinds.map((of) => [of, kindName(of)]);
  return [
    row(make('h2', {}, `Events${doubts > 0 ? `: ${doubts} in doubt` : ''}`),
      choice('Show', [['', 'All'], ['?', 'In doubt'], ...named], shown, (value) => [(shown = value), session.render()]),
      choice('Add an event', [['', 'Add here…'], ...named], '', (of) => [addEvent(session, of), session.render()])),
    list(...lines.sort((a, b) => a[0] - b[0]).map(([, line]) => line)),
  ];
}
