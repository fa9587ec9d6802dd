// What the server says of a spec, in the page's own words: someone who works here has never seen its JSON.
import { say } from './dom.js';

/** @type {Record<string, string>} */
export const READ_NAMES = { hitlag: 'Hitlag', cues: 'Cues', count: 'Count', move: 'Move', motion: 'Movement', timedRun: 'Timed run', meter: 'Meter' };

/** @type {Record<string, string>} */
const KEY_NAMES = {
  knownLength: 'known length', bodyHeight: "character's height", gameFps: 'ticks a second', verticalFov: 'field of view', groundHeight: 'ground height', waterLevel: 'water level',
  subject: 'subject', scene: 'scene', landmarks: 'landmarks', world: 'position', body: 'body type', busy: 'busy cue', stun: 'stun cue', full: 'what a full one holds', fill: 'share', metres: 'length', victimHitlag: "victim's hitlag",
};

/** @type {Record<string, string>} */
const LIST_NAMES = { measure: 'read', landmarks: 'landmark', corrections: 'correction', cues: 'cue', items: 'item' };

/** "/measure/1/action" as "Read 2 (Movement), action". @param {string} pointer @param {Spec} [spec] @returns {string} */
function placeOf(pointer, spec) {
  const [key, next, ...rest] = pointer.slice(1).split('/').map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));
  /** @param {string[]} parts @returns {string[]} */
  const named = (parts) => parts.filter((part) => part !== undefined && !/^\d+$/.test(part)).map((part) => KEY_NAMES[part] ?? part);
  let words = named([key, next, ...rest]);
  if (Object.hasOwn(LIST_NAMES, key) && next !== undefined) {
    const own = key === 'measure' ? READ_NAMES[spec?.measure?.[Number(next)]?.read ?? ''] : key === 'landmarks' && spec?.landmarks?.[Number(next)]?.name;
    words = [`${LIST_NAMES[key]} ${key === 'cues' ? next : Number(next) + 1}${own ? ` (${own})` : ''}`, ...named(rest)];
  }
  return words.join(', ');
}

/** @param {string} message @param {Spec} [spec] @returns {string} */
export function plainWords(message, spec) {
  const text = message
    .replace(/^.*?\.json: (\/[^:]*): /, (_, pointer) => `${placeOf(pointer, spec)}: `)
    .replace(/^(?:[^:]*\/)([^/:]+: )/, '$1')
    .replace(/give --[\w-]+, or /, '')
    .replace(/"(\w+)"/g, (quoted, key) => (Object.hasOwn(KEY_NAMES, key) ? KEY_NAMES[key] : quoted));
  return /^\w+[ ,:]/.test(text) && !text.startsWith('framewise') ? text[0].toUpperCase() + text.slice(1) : text;
}

/** Shows a failure in the status line. @param {Promise<unknown>} work @returns {void} */
export function attempt(work) {
  work.catch((/** @type {Error} */ error) => say(plainWords(error.message), true));
}

/** "1 take", "2 takes". @param {number} count @param {string} noun @returns {string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What has to be done before the spec can be measured. @param {Spec} spec @param {Inspection['nodes']} nodes @returns {string[]} */
export function unfinished(spec, nodes) {
  const { subject, meter, bodyHeight, knownLength, landmarks = [], measure = [] } = spec;
  /** @param {string} kind @returns {Read[]} */
  const reads = (kind) => measure.filter(({ read }) => read === kind);
  const unplaced = landmarks.filter(({ name, world }) => (world ? !world.every(Number.isFinite) : !nodes.some((node) => node.name === name)));
  const moves = reads('motion').length > 0;
  return [
    moves && !subject && !bodyHeight && 'Drag a box round the character, from its head to its feet.',
    moves && landmarks.length === 0 && !knownLength && !bodyHeight && "Enter the character's height.",
    knownLength && !knownLength.metres && 'Enter the known length.',
    unplaced.length > 0 && `Give ${unplaced.map(({ name }) => name).join(', ')} a position.`,
    reads('meter').length > 0 && !meter && 'Drag a box round the meter.',
    meter && !meter.full && 'Enter what a full meter holds.',
    reads('move').some(({ busy }) => !busy) && 'Box a cue that shows when the character is busy, and choose it for the move.',
    reads('timedRun').some(({ frames }) => !frames?.every(Number.isFinite)) && 'Give the timed run the two frames on which its landmarks are passed.',
  ].filter((line) => typeof line === 'string');
}
