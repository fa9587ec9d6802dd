// The whole folder: each take's state, what is in doubt across them, and the pooled sheet.
import { ask, offer, request } from './api.js';
import { button, choice, labelled, list, make, note, numberField, part, refill, row, say, table, tableRow, textField } from './dom.js';
import { attempt, counted, plainWords } from './words.js';

/** @typedef {import('./dom.js').Child} Child */

const FORMATS = { csv: 'CSV', xlsx: 'Excel', md: 'Markdown', wiki: 'MediaWiki', json: 'JSON', go: 'gcsim (Go)' };

/** The count that each column of the moves' sheet comes from. @type {Record<string, [figure: string, isBlocked?: boolean]>} */
const FIGURES = { startup: ['hitmark'], total: ['total'], recovery: ['total'], hitstop: ['hitlag'], hitstun: ['stun', false], blockstun: ['stun', true], onHit: ['advantage', false], onBlock: ['advantage', true] };

/** @param {QueueEntry} entry @returns {HTMLElement} */
export function stateOf({ state, doubts, reviewed, counts }) {
  /** @type {Record<string, string>} */
  const words = { unmarked: 'not marked', waiting: 'being measured…', settled: `✓ ${counts > 0 ? `${counted(counts, 'count')}, ` : ''}nothing in doubt`, unreadable: '✗ cannot be read' };
  return make('small', { className: state }, `${words[state] ?? `? ${doubts.length} to look at`}${reviewed ? ' · reviewed' : ''}`);
}

/** @param {string} text @param {number} take @param {number | null} [frame] @param {string} [className] @returns {HTMLAnchorElement} */
export const takeLink = (text, take, frame, className = '') => make('a', { href: typeof frame === 'number' ? `#${take}@${frame}` : `#${take}`, className }, text);

/** Two counts may start on one frame, so it names both ends. @param {string} text @param {Trial & {take: number}} trial @param {string} className @returns {HTMLAnchorElement} */
export const trialLink = (text, { take, from, to }, className) => make('a', { href: `#${take}@${from}-${to}`, className }, text);

/** @param {number} ticks @param {number | null} low @param {number | null} high @returns {string} */
const withRange = (ticks, low, high) => `${ticks}${low === high ? '' : ` (${low} to ${high})`}`;

/** @param {Folder} folder @param {string} name @param {string[]} extensions @returns {HTMLElement} */
function downloads({ path }, name, extensions) {
  /** @param {string} file @returns {Promise<void>} */
  const fetchFile = async (file) => offer(`${path.split(/[\\/]/).at(-1)}-${file}`, await (await request(`download/${file}`)).blob());
  return row(make('span', { className: 'faint' }, 'Download'), ...Object.entries(FORMATS).filter(([extension]) => extensions.includes(extension)).map(([extension, format], i) =>
    Object.assign(button(format, () => attempt(fetchFile(`${name}.${extension}`)), `Download the ${name} as ${format}`), { className: i === 0 ? 'main' : '' })));
}

/** @param {Folder} folder @param {() => void} changed @returns {HTMLElement} */
function settingsRow({ settings, canChoose }, changed) {
  /** @param {Record<string, unknown>} keys @returns {void} */
  const set = (keys) => attempt(ask('settings', keys).then((answer) => [say(/** @type {{remark: string}} */ (answer).remark), changed()]));
  /** @type {[string, string][]} */
  const games = [['', 'Any game'], ...settings.presets.map((name) => /** @type {[string, string]} */ ([name, `${name[0].toUpperCase()}${name.slice(1)}'s HUD and names`]))];
  return row(labelled('Character', textField('Character', settings.character, (text) => set({ character: text || null }))),
    labelled('Ticks a second', numberField('Ticks a second', settings.gameFps ?? 60, (rate) => set({ gameFps: rate ?? null }))),
    labelled('Preset', choice('Preset', games, settings.extends, (name) => set({ extends: name || null }))),
    canChoose && make('a', { href: '#choose' }, 'Choose another folder'));
}

/** @param {SheetCount} count @param {(take: number) => string} nameOf @returns {HTMLElement} */
function countRow({ name, item, ticks, low, high, trials }, nameOf) {
  const best = trials.find((trial) => trial.ticks === ticks && trial.flags.length === 0) ?? trials.find((trial) => trial.ticks === ticks) ?? trials[0];
  const text = ticks === null ? 'no number' : withRange(ticks, low, high);
  const links = trials.map(({ take, from, to, hitlag, flags, ticks: own }, i) => Object.assign(trialLink(`${own}${flags.length > 0 ? '?' : ''}`, trials[i], flags.length > 0 ? 'trial doubtful' : 'trial'),
    { title: `${nameOf(take)}: frames ${from} to ${to}${hitlag > 0 ? `, less ${hitlag} of hitlag` : ''}` }));
  return tableRow(`${item === null ? '' : `${item}. `}${name}`, best ? trialLink(text, best, ticks === null ? 'figure bad' : 'figure') : make('span', { className: 'bad' }, 'not found'),
    [...links, ...trials.filter(({ flags }) => flags.length > 0).map(({ take, flags }) => note('doubtful', `${nameOf(take)}: ${flags.join('; ')}`))]);
}

/** @param {Sheet} sheet @returns {HTMLElement} */
function movesTable({ moves, counts }) {
  const headings = Object.keys(moves[0]);
  return table(headings, moves.map((move) => tableRow(...headings.map((heading) => {
    const [figure, isBlocked] = FIGURES[heading] ?? [];
    const trial = counts.find((count) => count.figure === figure && [count.move, `${count.move} (${count.outcome})`].includes(move.name) && count.character === (move.character ?? count.character) &&
      (isBlocked === undefined || isBlocked === /block|guard|shield/i.test(count.outcome)))?.trials[0];
    return trial ? takeLink(move[heading], trial.take, trial.from, 'figure') : move[heading];
  }))));
}

/** @param {Folder} folder @param {Sheet} sheet @param {(take: number) => string} nameOf @returns {Child[]} */
function sheetColumn(folder, sheet, nameOf) {
  const { counts, moves, hitlag, readings } = sheet;
  const waiting = folder.queue.filter(({ state }) => state === 'waiting').length;
  const isEmpty = counts.length + hitlag.length + readings.length === 0;
  const hitTakes = [...new Set(hitlag.map(({ take }) => take))];
  return [
    make('h2', {}, 'The sheet'),
    isEmpty && note('faint', 'Nothing has been counted yet. Each count appears here as you make it, and takes with a count of one name are pooled.'),
    !isEmpty && downloads(folder, 'counts', Object.keys(FORMATS).filter((extension) => extension !== 'go' || counts.length > 0)),
    waiting > 0 && note('doubtful', `${counted(waiting, 'take')} still being measured, so this is not yet the whole sheet.`),
    counts.length > 0 && list(table(['count', 'ticks', 'each trial'], counts.map((count) => countRow(count, nameOf)))),
    ...(moves.length > 0 ? [make('h2', {}, 'Frame data of the moves'), downloads(folder, 'moves', ['csv', 'xlsx', 'md', 'wiki', 'json']), list(movesTable(sheet))] : []),
    ...(readings.length > 0 ? [make('h2', {}, 'Movement'), list(table(['take', 'field', 'reading'], readings.map(({ take, field, text, start }) => tableRow(nameOf(take), field, takeLink(text, take, start)))))] : []),
    ...(hitTakes.length > 0 ? [make('h2', {}, 'Hitlag'), list(table(['take', 'ticks of each hit'], hitTakes.map((id) =>
      tableRow(nameOf(id), hitlag.filter(({ take }) => take === id).map(({ start, ticks, low, high }) => takeLink(withRange(ticks, low, high), id, start, 'trial'))))))] : []),
  ];
}

/** @param {Folder} folder @param {Sheet} sheet @param {{changed: () => void, learn: () => void}} host @returns {boolean} Whether it was drawn. */
export function drawFolder(folder, sheet, host) {
  const { queue, learning } = folder;
  const names = new Map(queue.map(({ id, name }) => [id, name]));
  /** @param {number} take @returns {string} */
  const nameOf = (take) => names.get(take) ?? '';
  const readable = queue.filter(({ state }) => state !== 'unreadable');
  const doubts = readable.flatMap(({ id, name, doubts: texts, frames }) => texts.map((text, i) => tableRow(takeLink(name, id, frames[i]), make('span', { className: 'doubtful' }, plainWords(text)))));
  const first = readable.find(({ state }) => state !== 'settled');
  const reviewed = queue.filter((entry) => entry.reviewed).length;
  const takes = queue.toSorted((a, b) => a.id - b.id).map((entry) => (entry.state === 'unreadable'
    ? tableRow(entry.name, [stateOf(entry), note('bad', plainWords(entry.doubts[0]))]) : tableRow(takeLink(entry.name, entry.id), stateOf(entry))));
  return refill(part('folder'), [
    make('h1', {}, folder.path.split(/[\\/]/).at(-1), make('small', {}, ` · ${counted(queue.length, 'take')}`)),
    note('', 'Open a take. Press ', make('kbd', {}, 'I'), ' where a count starts and ', make('kbd', {}, 'O'), ' where it ends, and name it. Then come back here to download the sheet.'),
    settingsRow(folder, host.changed),
    make('div', { className: 'columns' },
      make('div', {},
        make('h2', {}, 'Takes'),
        row(first && takeLink(first.state === 'doubtful' ? 'Settle what is in doubt' : `Open ${first.name}`, first.id, first.frames[0], 'button main'),
          reviewed > 0 && queue.length > reviewed && Object.assign(button(`Learn from ${counted(reviewed, 'reviewed take')}`, host.learn), { disabled: learning.share !== null })),
        ...learning.said.map((line) => note('faint', plainWords(line))),
        list(table(['take', 'state'], takes)),
        make('h2', {}, `In doubt${doubts.length > 0 ? `: ${doubts.length}` : ''}`),
        doubts.length > 0 ? list(table(['take', 'why'], doubts)) : note('faint', 'Nothing.')),
      make('div', {}, ...sheetColumn(folder, sheet, nameOf))),
  ]);
}
