// The buttons and the keys of an open take.
import { byId, make, part, say } from './dom.js';
import { markIn, markOut } from './hand_counts.js';
import { TOOLS } from './marking.js';
import { SPEEDS } from './player.js';
import { nudge, selectNext, settle } from './settling.js';
import { attempt } from './words.js';

/** @typedef {import('./take_view.js').OpenTake} OpenTake */
/** @typedef {(now: OpenTake, isHeld: boolean) => void} Action */

/** A held key waits for each frame, so that none is skipped and none comes after it is let go. @param {number} by @returns {Action} */
const step = (by) => (now, isHeld) => void (!(isHeld && now.frames.isBusy) && now.goTo(now.frames.wanted + by));

/** @param {OpenTake} now @param {number} index Among the speeds. @returns {void} */
function setSpeed(now, index) {
  now.speed = [...SPEEDS.keys()][index] ?? now.speed;
  if (now.player.isPlaying) now.play();
  now.render();
}

/** @param {number} by @returns {Action} */
const changeSpeed = (by) => (now) => setSpeed(now, [...SPEEDS.keys()].indexOf(now.speed) + by);

/** A mark belongs on the frame that was asked for, which may still be on its way. @param {(now: OpenTake) => void} act @returns {Action} */
const onThisFrame = (act) => (now) => act(now.player.isPlaying ? now : Object.assign(now, { frame: now.frames.wanted }));

/** @param {() => OpenTake | undefined} open @param {TakeHost} host @returns {void} */
export function joinControls(open, { stage, timeline, openNext }) {
  const frameField = byId('frame', HTMLInputElement);
  const speed = byId('speed', HTMLSelectElement);
  /** By id. @type {Record<string, Action>} */
  const buttons = {
    back: step(-1),
    forward: step(1),
    play: (now) => (now.player.isPlaying ? now.pause() : now.play()),
    loop: (now) => ((now.isLooping = !now.isLooping) || now.player.isPlaying ? now.play() : now.render()),
    in: onThisFrame(markIn),
    out: onThisFrame(markOut),
    undo: (now) => now.step('undo'),
    redo: (now) => now.step('redo'),
    measure: (now) => attempt(now.measure(false)),
    next: openNext,
    closer: (now) => timeline.zoom(0.4, now.frame),
    fit: () => [timeline.fit(), stage.fit()],
  };
  /** These go on while their key is held. @type {Record<string, Action>} */
  const repeating = {
    ',': buttons.back, '.': buttons.forward, arrowleft: buttons.back, arrowright: buttons.forward,
    '<': step(-10), '>': step(10), 'shift+arrowleft': step(-10), 'shift+arrowright': step(10), 'ctrl+z': buttons.undo, 'ctrl+shift+z': buttons.redo, 'ctrl+y': buttons.redo,
  };
  /** @type {Record<string, Action>} */
  const keys = {
    ...repeating,
    ' ': buttons.play, l: buttons.loop, '-': changeSpeed(-1), '+': changeSpeed(1), '=': changeSpeed(1), home: (now) => now.goTo(0), end: (now) => now.goTo(Infinity),
    i: buttons.in, o: buttons.out, escape: (now) => Object.assign(now, { inFrame: undefined, selected: undefined }).choose(now.tool),
    m: buttons.measure, 0: buttons.fit, z: buttons.closer, g: () => frameField.select(), v: openNext, s: () => part('to-folder').click(),
    n: (now) => selectNext(now, 1), p: (now) => selectNext(now, -1), a: (now) => settle(now, true), x: (now) => settle(now, false),
    '[': onThisFrame((now) => nudge(now, 'start', now.frame)), ']': onThisFrame((now) => nudge(now, 'end', now.frame)),
    'ctrl+s': (now) => attempt(now.saver.save().then((isSaved) => isSaved && say(now.take.stamp ? `Saved ${now.take.specName}. Each change is saved as you make it.` : 'There is nothing to save yet.'))),
    ...Object.fromEntries(Object.keys(TOOLS).map((tool, i) => [i + 1, (/** @type {OpenTake} */ now) => now.choose(tool)])),
  };
  /** @param {Action} act @param {boolean} [isHeld] @returns {void} */
  const onTheTake = (act, isHeld = false) => {
    const now = open();
    if (now) act(now, isHeld);
  };

  for (const [id, act] of Object.entries(buttons)) part(id).addEventListener('click', () => onTheTake(act));
  speed.append(...[...SPEEDS.values()].map((text) => make('option', {}, text)));
  speed.addEventListener('change', () => onTheTake((now) => setSpeed(now, speed.selectedIndex)));
  frameField.addEventListener('change', () => frameField.value !== '' && open()?.goTo(frameField.valueAsNumber));
  frameField.addEventListener('keydown', ({ key }) => key === 'Enter' && frameField.blur());
  frameField.addEventListener('blur', () => (frameField.value = String(open()?.frames.wanted ?? 0)));
  document.addEventListener('keydown', (event) => {
    // AltGr, with which some keyboards type brackets, comes as Ctrl and Alt together.
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isShifted = event.shiftKey && (isCommand || event.key.startsWith('Arrow'));
    const key = `${isCommand ? 'ctrl+' : ''}${isShifted ? 'shift+' : ''}${event.key?.toLowerCase()}`;
    const { target } = event;
    const isTyping = target instanceof HTMLInputElement && target.type !== 'checkbox';
    if (!open() || !Object.hasOwn(keys, key) || (event.altKey && !event.ctrlKey) || (isTyping && key !== 'ctrl+s' && key !== 'escape')) return;
    // Also for a list that has the focus, which would take a letter for a choice.
    event.preventDefault();
    if (target instanceof HTMLElement) target.blur();
    if (isTyping && key === 'escape') return;
    if (!event.repeat || Object.hasOwn(repeating, key)) onTheTake(keys[key], event.repeat);
  });
}
