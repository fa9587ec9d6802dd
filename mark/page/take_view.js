// One open take: its frame, its draft and its result, and keeping the page's parts in step with them.
import { ask, measure } from './api.js';
import { button, byId, make, part, refill, say } from './dom.js';
import { Draft, ensureRead } from './draft.js';
import { eventsOf, spanOf } from './events.js';
import { eventsPanel } from './events_panel.js';
import { Frames } from './frames.js';
import { handCountsOf, lookFirst, pooledTrialOf } from './hand_counts.js';
import { landmarkToRedo, TOOLS, usualAction } from './marking.js';
import { marksPanel, sceneButtons } from './marks_panel.js';
import { Player, SPEEDS } from './player.js';
import { readsPanel } from './reads_panel.js';
import { resultsPanel } from './results_panel.js';
import { Saver } from './saver.js';
import { selectedOf } from './settling.js';
import { attempt, counted, unfinished } from './words.js';

/** Frames that a loop plays before an event and after it. */
const LOOP_MARGIN = 15;
/** Milliseconds after an edit before it is measured, in case another follows. */
const EDIT_PAUSE = 150;

const frameField = byId('frame', HTMLInputElement);
const progress = byId('progress', HTMLProgressElement);

/** @implements {Session} */
export class OpenTake {
  /** @type {Inspection['nodes']} */
  nodes = [];
  frame = 0;
  /** @type {Measured | undefined} */
  measured;
  measuredFrom = '';
  problem = '';
  isMeasuring = false;
  /** @type {Session['selected']} */
  selected;
  /** @type {number | undefined} */
  inFrame;
  /** @type {number | undefined} */
  redrawnLandmark;
  /** @type {Session['firstLooks']} */
  firstLooks = new Map();
  /** @type {SheetCount[]} */
  pooled = [];
  speed = 1;
  isLooping = false;
  #isClosed = false;
  #isRenderDue = false;
  #measurements = 0;
  /** Sheets asked for, and the last of them that was taken up: answers may cross. */
  #sheets = 0;
  #shownSheet = 0;
  #inspected = '';
  /** What is wrong with the preset or the scene. */
  #fileProblem = '';
  #shownSelected = '';
  #hintedLandmark = -1;
  /** @type {Span | undefined} */
  #loop;
  #host;

  /** @param {Take} take @param {TakeHost} host @param {string} tool */
  constructor(take, host, tool) {
    this.take = take;
    this.tool = tool;
    this.#host = host;
    this.draft = new Draft(take.spec, () => this.#changed());
    this.saver = new Saver(take, this.draft, host.folder().path);
    this.frames = new Frames(take, (frame, picture) => this.#show(frame, picture));
    this.player = new Player(take, {
      loop: () => this.#loop,
      ended: () => this.goTo(take.times.length - 1),
      fetch: (frame) => attempt(this.frames.goTo(frame)),
      presented: (frame) => [this.frames.stop(), this.#show((this.frames.wanted = frame))],
    });
    this.learn = host.learn;
    frameField.max = String(take.times.length - 1);
    progress.hidden = true;
  }

  /** Shows that frame and the take's last result, and chooses what starts there, or else the first in doubt. @param {(number | undefined)[]} frames @returns {Promise<void>} */
  async start([frame, end]) {
    say('');
    await this.#inspect();
    await this.frames.goTo(frame ?? this.frames.wanted);
    this.saver.recover();
    const { draft, take } = this;
    // A spec with only a meter is for the meter.
    if (draft.whole.meter && !draft.whole.measure && !draft.whole.subject) draft.edit((spec) => ensureRead(spec, { read: 'meter', action: usualAction(take, 'meter') }));
    if (!take.stamp && !draft.own.extends) return;
    const shown = this.frames.wanted;
    const counts = handCountsOf(draft.whole);
    this.selected ??= counts.find((count) => count.start === frame && count.end === end);
    await Promise.all([this.measure(true), this.followSheet()]);
    if (this.selected || this.frames.wanted !== shown || this.draft.canUndo || this.#isClosed) return;
    const flagged = counts.filter((count) => pooledTrialOf(this, count.title, count.start, count.end)?.trial.flags.length);
    const event = eventsOf(this).find(({ start, doubt }) => (frame === undefined ? doubt : start === frame)) ?? flagged.find(({ start }) => start === (frame ?? start));
    this.selected = event;
    if (event) this.goTo(event.start);
    this.render();
  }

  /** Takes up what the other takes have counted. @returns {Promise<void>} */
  async followSheet() {
    const number = ++this.#sheets;
    /** @type {Sheet} */
    const { counts } = await ask('sheet');
    if (number < this.#shownSheet || JSON.stringify(counts) === JSON.stringify(this.pooled)) return;
    this.#shownSheet = number;
    this.pooled = counts;
    this.render();
  }

  /** @returns {void} */
  close() {
    this.#isClosed = true;
    this.isMeasuring = false;
    this.player.stop();
    this.frames.stop();
    progress.hidden = true;
  }

  /** @param {number} frame @returns {void} */
  goTo(frame) {
    if (this.player.isPlaying && this.#loop && frame === this.selected?.start) return this.play();
    this.player.stop();
    attempt(this.frames.goTo(frame));
    this.#showTransport();
  }

  /** From this frame, at this speed, and round the chosen event if it is looping. @returns {void} */
  play() {
    const event = selectedOf(this);
    const [start, end] = event ? spanOf(event) : [this.inFrame ?? this.frame, this.frame].sort((a, b) => a - b);
    this.#loop = this.isLooping ? [Math.max(start - LOOP_MARGIN, 0), Math.min(end + LOOP_MARGIN, this.take.times.length - 1)] : undefined;
    attempt(this.player.play(this.frames.wanted, this.speed));
    this.#showTransport();
  }

  /** @returns {void} */
  pause() {
    if (!this.player.isPlaying) return;
    this.player.stop();
    this.goTo(this.frame);
  }

  /** @param {string} tool @returns {void} */
  choose(tool) { Object.assign(this, { tool, redrawnCue: undefined, redrawnLandmark: undefined }).render(); }

  /** Undoes or redoes. What was chosen may be gone, or be another event. @param {'undo' | 'redo'} way @returns {void} */
  step(way) {
    this.selected = this.redrawnLandmark = undefined;
    this.draft[way]();
    this.render();
  }

  /** @param {number} [landmark] @returns {void} */
  showScene(landmark) { attempt(this.#host.scene.show(this, landmark)); }

  /** @param {boolean} givesWay Whether it waits while the person steps or plays. @returns {Promise<void>} */
  async measure(givesWay) {
    const [number, { text, own, whole }] = [++this.#measurements, this.draft];
    const isWanted = () => number === this.#measurements && !this.#isClosed;
    const [toDo] = unfinished(whole, this.nodes);
    Object.assign(this, { isMeasuring: !toDo, problem: toDo ? this.#fileProblem : '' });
    say(toDo ? `Not measured yet. ${toDo}` : 'Measuring…');
    lookFirst(this).catch(() => undefined); // The whole take's result says what is wrong.
    try {
      const measured = toDo ? undefined : await measure(this.take.id, own, givesWay, (share, secondsLeft) => {
        if (!isWanted()) return false;
        Object.assign(progress, { hidden: false, value: share });
        say(`Measuring… ${Math.floor(100 * share)}%${secondsLeft ? `, ${secondsLeft} s left` : ''}`);
        return true;
      });
      if (!measured) return;
      Object.assign(this, { measured, measuredFrom: text });
      const { length } = measured.result.failures;
      say(length > 0 ? `${counted(length, 'read')} failed: the result says why.` : 'Measured.', length > 0);
    } catch (error) {
      if (!isWanted()) return;
      this.problem = /** @type {Error} */ (error).message;
      say('It could not be measured: the result says why.', true);
    } finally {
      if (isWanted()) {
        this.isMeasuring = false;
        progress.hidden = true;
        // With the status, so that it never speaks of a result that is not shown.
        this.#isRenderDue = true;
        this.renderIfDue();
      }
    }
  }

  /** Later, and not during a click: a field's change must not replace the button that is being pressed. @returns {void} */
  render() {
    this.#isRenderDue = true;
    setTimeout(() => this.renderIfDue());
  }

  /** @returns {void} */
  renderIfDue() { if (this.#isRenderDue && !this.#host.isPressed()) this.renderNow(); }

  /** @returns {void} */
  renderNow() {
    if (this.#isClosed) return;
    const { draft, take } = this;
    const { stage, timeline, scene } = this.#host;
    const folder = this.#host.folder();
    document.title = `${take.name}: framewise mark`;
    part('name').textContent = take.name;
    byId('undo', HTMLButtonElement).disabled = !draft.canUndo;
    byId('redo', HTMLButtonElement).disabled = !draft.canRedo;
    const tools = Object.keys(TOOLS).map((tool, i) => Object.assign(button(tool, () => this.choose(tool)), { ariaPressed: String(tool === this.tool), title: String(i + 1) }));
    this.#hintedLandmark = this.tool === 'Landmark' ? landmarkToRedo(this) : -1;
    const redone = draft.whole.landmarks?.[this.#hintedLandmark];
    const hint = redone ? `Click where ${redone.name} is.` : Object.entries(TOOLS).find(([tool]) => tool === this.tool)?.[1];
    this.#isRenderDue = [
      refill(part('tools'), [...tools, ...(this.tool === 'Landmark' ? sceneButtons(this) : []), make('span', { className: redone ? 'doubtful' : 'faint' }, hint)]),
      refill(part('results'), resultsPanel(this, folder)),
      refill(part('events'), eventsPanel(this)),
      refill(part('reads'), readsPanel(this)),
      refill(part('marks'), marksPanel(this, folder.queue.length > 1 ? () => attempt(this.#share()) : undefined)),
    ].includes(false);
    const selected = JSON.stringify([this.selected?.of, this.selected?.start]);
    if (selected !== this.#shownSelected) document.querySelector('aside [aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
    this.#shownSelected = selected;
    this.#showTransport();
    for (const drawing of [timeline, stage, scene]) drawing.draw();
  }

  /** @param {number} frame @param {ImageBitmap} [picture] Without one, the browser is playing it. @returns {void} */
  #show(frame, picture) {
    this.frame = frame;
    this.#host.stage.show(frame, picture);
    this.#host.timeline.follow();
    // The hint names a landmark of this frame.
    if (this.tool === 'Landmark' && landmarkToRedo(this) !== this.#hintedLandmark) this.render();
    this.#showTransport();
  }

  /** @returns {void} */
  #showTransport() {
    const { frame, inFrame, take, player } = this;
    /** @type {(id: string, text: string) => void} */
    const write = (id, text) => void (part(id).textContent !== text && (part(id).textContent = text));
    write('play', player.isPlaying ? 'Pause' : 'Play');
    write('clock', `of ${take.times.length - 1} · ${take.times[frame].toFixed(3)} s`);
    write('since', inFrame === undefined ? '' : `${counted(Math.abs(frame - inFrame), 'frame')} from ${inFrame}`);
    part('loop').ariaPressed = String(this.isLooping);
    byId('speed', HTMLSelectElement).selectedIndex = [...SPEEDS.keys()].indexOf(this.speed);
    // Not over a number that is being typed.
    if (document.activeElement !== frameField) frameField.value = String(this.frames.wanted);
  }

  /** What the preset and the scene give is asked for again only when they are other ones. @returns {Promise<void>} */
  async #inspect() {
    const { own } = this.draft;
    const key = JSON.stringify([own.extends, own.scene]);
    if (key === this.#inspected) return;
    this.#inspected = key;
    /** @type {Inspection} */
    const { inherited, nodes, problem } = await ask(`inspect/${this.take.id}`, { spec: own });
    this.draft.inherited = inherited;
    this.#fileProblem = problem;
    Object.assign(this, { nodes, problem }).render();
  }

  /** @returns {void} */
  #changed() {
    const number = ++this.#measurements;
    this.isMeasuring = true;
    // At once, or "Measured." would be said of a result from before the edit.
    say('Measuring…');
    void this.saver.save();
    attempt(this.#inspect().then(() => new Promise((resume) => setTimeout(resume, EDIT_PAUSE))).then(() => (number === this.#measurements && !this.#isClosed ? this.measure(true) : undefined)));
    this.render();
  }

  /** @returns {Promise<void>} */
  async #share() {
    if (!(await this.saver.save())) return;
    /** @type {{spec: Spec, remark: string}} */
    const { spec, remark } = await ask(`share/${this.take.id}`, { spec: this.draft.own });
    this.#inspected = '';
    this.draft.replace(spec);
    await this.#inspect();
    await this.measure(false);
    say(`Shared with the other takes, through ${spec.extends}. ${remark}`);
  }
}
