// What was measured: counts with their frames, hitlag and ticks apart, and readings. It stays in view.
import { button, make, note, row, table, tableRow, textField } from './dom.js';
import { isSame } from './events.js';
import { endsRow } from './events_panel.js';
import { trialLink } from './folder_view.js';
import { handCountsOf, pooledTrialOf, trialOf } from './hand_counts.js';
import { select } from './settling.js';
import { plainWords, unfinished } from './words.js';

/** @typedef {import('./dom.js').Child} Child */

/** @param {...Child} children @returns {HTMLElement} */
const remarkRow = (...children) => make('tr', { className: 'remark' }, make('td', { colSpan: 5 }, ...children));

/** @param {Trial} trial @returns {Child[]} */
function ticksOf({ ticks, low, high }) {
  return [make('b', {}, String(ticks)), low !== high && make('small', {}, ` ${low}–${high}`)];
}

/** Why a trial is in doubt, with the way to the other takes' trials. @param {Session} session @param {string} name @param {Trial} own @returns {Child} */
function doubtRow(session, name, own) {
  const { count, trial = own } = pooledTrialOf(session, name, own.from, own.to) ?? {};
  // The sheet is of the take as it was last stored and measured.
  const { flags } = trial.ticks === own.ticks ? trial : own;
  if (flags.length === 0) return false;
  const others = count?.trials.filter(({ take, ticks }) => take !== session.take.id && ticks !== own.ticks) ?? [];
  return remarkRow(make('span', { className: 'doubtful' }, `? ${flags.join('; ')}`),
    others.length > 0 && note('faint', 'Put its ends right, rename it, or compare it with ', ...others.map((other) => trialLink(String(other.ticks), other, 'trial'))));
}

/** @param {Session} session @param {FoundEvent & {end: number, read: number}} count @returns {Child[]} */
function handCountRows(session, count) {
  const { name, trial, isFirstLook } = trialOf(session, count);
  const field = textField("Count's name", count.title, (text) => session.draft.edit(({ measure = [] }) => (measure[count.read].name = text || undefined)));
  field.placeholder = name ?? 'Name it';
  field.setAttribute('list', 'count-names');
  field.addEventListener('keydown', ({ key }) => key === 'Enter' && field.blur());
  const remove = () => Object.assign(session, { selected: undefined }).draft.edit(({ measure }) => measure?.splice(count.read, 1));
  const line = tableRow(field, button(String(count.end - count.start), () => select(session, count), `Frames ${count.start} to ${count.end}`),
    trial ? String(trial.hitlag) : '…', trial ? ticksOf(trial) : '…', button('✕', remove, 'Remove the count'));
  line.className = 'by-hand';
  line.ariaCurrent = String(isSame(session.selected, count));
  return [line, trial && isFirstLook && remarkRow(make('span', { className: 'faint' }, 'Provisional, while the rest of the take is read.')),
    trial && doubtRow(session, count.title, trial),
    isSame(session.selected, count) && remarkRow(endsRow(session, count))];
}

/** @param {Session} session @param {string} name @param {Count} count @param {FoundEvent[]} byHand @returns {Child[]} */
function countRows(session, name, { name: title, trials }, byHand) {
  return trials.filter(({ from, to }) => !byHand.some(({ start, end }) => start === from && end === to)).flatMap((trial) => [
    tableRow(name, button(String(Math.abs(trial.to - trial.from)), () => session.goTo(session.frame === trial.from ? trial.to : trial.from), `Frames ${trial.from} to ${trial.to}`), String(trial.hitlag), ticksOf(trial), ''),
    doubtRow(session, title, trial),
  ]);
}

/** @param {Session} session @param {Result['readings'][number]} reading @returns {HTMLElement} */
function readingRow(session, { field, value, low, high, unit, frames }) {
  /** @param {number | null} figure @returns {string} */
  const text = (figure) => (figure === null ? '…' : figure.toFixed(2));
  return row(make('span', { className: 'wide' }, field), make('b', {}, `${text(value)} ${unit}`), make('small', {}, `${text(low)} to ${text(high)}`),
    button(`${frames[0]}–${frames[1]}`, () => session.goTo(frames[0]), `Frames ${frames[0]} to ${frames[1]}`));
}

/** @param {Session} session @param {Folder} folder @returns {HTMLElement} */
function reviewRow(session, { learning, queue }) {
  const { draft } = session;
  const isReviewed = draft.own.reviewed === true;
  const box = make('input', { type: 'checkbox', checked: isReviewed });
  box.addEventListener('change', () => draft.replace({ ...draft.own, reviewed: box.checked || undefined }));
  return row(make('label', { title: 'You have been through all of it, and its hitlag is all that there is' }, box, 'This take is reviewed'),
    isReviewed && queue.length > 1 && Object.assign(button('Learn from it', session.learn), { disabled: learning.share !== null, className: 'main' }));
}

/** @param {Session} session @param {Folder} folder @returns {Child[]} */
export function resultsPanel(session, folder) {
  const spec = session.draft.whole;
  const result = session.measured?.result;
  const byHand = handCountsOf(spec);
  const counts = [
    ...byHand.flatMap((count) => handCountRows(session, count)),
    ...(result?.counts ?? []).flatMap((count) => countRows(session, count.name, count, byHand)),
    ...(result?.moves ?? []).flatMap(({ name, outcome, figures }) => figures.flatMap((figure) => countRows(session, `${name}${outcome ? ` on ${outcome}` : ''}: ${figure.name}`, figure, []))),
  ];
  const toDo = unfinished(spec, session.nodes);
  const isStale = result && session.measuredFrom !== session.draft.text && !session.isMeasuring;
  const hasHitlag = session.measured?.drawing.signals.some(({ of }) => of === 'hitlag');
  return [
    make('h2', {}, 'Result', make('span', { className: 'rate' }, ` · ${spec.gameFps ?? 60} ticks a second`)),
    ...toDo.map((line) => note('doubtful', `→ ${line}`)),
    session.problem && note('bad', `✗ ${plainWords(session.problem, spec)}`),
    isStale && note('faint', 'What follows is from before your last change.'),
    ...(result?.failures ?? []).map(({ why }) => note('bad', `✗ ${plainWords(why, spec)}`)),
    counts.length > 0 && table(['count', 'frames', 'hitlag', 'ticks', ''], counts),
    counts.length === 0 && toDo.length === 0 && !result?.readings.length && note('faint', 'To count by hand, press I where it starts and O where it ends: 10 to 15 is 5 frames. Hitlag between them is taken out.'),
    ...(result?.readings ?? []).map((reading) => readingRow(session, reading)),
    ...(result?.warnings ?? []).map((warning) => note('faint', plainWords(warning, spec))),
    hasHitlag && reviewRow(session, folder),
    make('datalist', { id: 'count-names' }, ...[...new Set(session.pooled.filter(({ figure }) => !figure).map(({ name }) => name))].map((value) => make('option', { value }))),
  ];
}
