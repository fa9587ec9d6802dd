// A lane for each signal, with its events over it, and the reads' windows above.
import { byId, penFor } from './dom.js';
import { eventsOf, isSame } from './events.js';

const RULER = 22;
const LANE = 52;
const MOST_LANES_HEIGHT = 220;
const MARGIN = 10;

export class Timeline {
  #canvas = byId('timeline', HTMLCanvasElement);
  /** The frames that are shown; empty for all. @type {Span | undefined} */
  #range;
  #session;

  /** @param {() => Session | undefined} session */
  constructor(session) {
    this.#session = session;
    const canvas = this.#canvas;
    window.addEventListener('resize', () => this.draw());
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      session()?.goTo(Math.floor(this.#frameAt(event)));
    });
    canvas.addEventListener('pointermove', (event) => event.buttons && session()?.goTo(Math.floor(this.#frameAt(event))));
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const [[first, after], at] = [this.#shown, this.#frameAt(event)];
      const factor = Math.max(Math.exp(Math.sign(event.deltaY) / 3), 20 / (after - first));
      this.#range = [Math.max(at - (at - first) * factor, 0), Math.min(at + (after - at) * factor, session()?.take.times.length ?? 1)];
      this.draw();
    }, { passive: false });
  }

  /** @returns {void} */
  fit() { this.#range = undefined; }

  /** @returns {void} */
  draw() {
    const session = this.#session();
    if (!session) return;
    const signals = session.measured?.drawing.signals ?? [];
    const lane = Math.min(LANE, MOST_LANES_HEIGHT / signals.length);
    const height = RULER + lane * signals.length + 4;
    this.#canvas.style.height = `${height}px`;
    const [first, after] = this.#shown;
    if (this.#range && (session.frame + 1 < first || session.frame > after)) {
      const start = Math.max(0, Math.min(session.frame - (after - first) / 2, session.take.times.length - (after - first)));
      this.#range = [start, start + after - first];
    }
    const pen = penFor(this.#canvas);
    for (const { frames } of session.draft.whole.measure ?? []) {
      if (frames) this.#band(pen, frames[0], frames[1] + 1, 0, RULER - 4, '#2f6fde88');
    }
    this.#drawRuler(pen);
    const events = session.measured ? eventsOf(session.measured.result) : [];
    signals.forEach(({ name, of, values }, index) => {
      const top = RULER + index * lane;
      this.#band(pen, 0, values.length, top, lane - 2, '#1d2128');
      for (const event of events.filter((found) => found.of === of || (index === 0 && found.end === undefined))) {
        const [x, width] = this.#band(pen, event.start, event.end ?? event.start + 1, top, lane - 2, event.doubt ? '#ffc45766' : '#6fd39455');
        Object.assign(pen, { fillStyle: '#e6e9ee', strokeStyle: '#fff', lineWidth: 1 });
        if (event.doubt) pen.fillText('?', x + width + 2, top + lane - 6);
        if (isSame(session.selected, event)) pen.strokeRect(x, top + 0.5, width, lane - 3);
      }
      this.#drawSignal(pen, values, top + 4, lane - 10);
      Object.assign(pen, { fillStyle: '#14171cbb' }).fillRect(MARGIN, top, pen.measureText(name).width + 8, 16);
      Object.assign(pen, { fillStyle: '#9aa4b2' }).fillText(name, MARGIN + 4, top + 12);
    });
    this.#band(pen, session.frame, session.frame + 1, 0, height, '#ffffffaa');
  }

  /** @returns {Span} */
  get #shown() { return this.#range ?? [0, this.#session()?.take.times.length ?? 1]; }

  /** @param {number} frame @returns {number} */
  #xOf(frame) {
    const [first, after] = this.#shown;
    return MARGIN + ((frame - first) / (after - first)) * (this.#canvas.clientWidth - 2 * MARGIN);
  }

  /** @param {MouseEvent} event @returns {number} */
  #frameAt({ offsetX }) { return (offsetX - this.#xOf(0)) / (this.#xOf(1) - this.#xOf(0)); }

  /**
   * @param {CanvasRenderingContext2D} pen @param {number} start @param {number} end @param {number} top
   * @param {number} height @param {string} fillStyle @returns {[x: number, width: number]}
   */
  #band(pen, start, end, top, height, fillStyle) {
    const [x, width] = [this.#xOf(start), Math.max(this.#xOf(end) - this.#xOf(start), 1.5)];
    Object.assign(pen, { fillStyle }).fillRect(x, top, width, height);
    return [x, width];
  }

  /** @param {CanvasRenderingContext2D} pen @returns {void} */
  #drawRuler(pen) {
    const [first, after] = this.#shown;
    const least = ((after - first) * 60) / this.#canvas.clientWidth;
    const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
    const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    pen.fillStyle = '#9aa4b2';
    for (let frame = Math.ceil(first / step) * step; frame < after; frame += step) {
      pen.fillRect(this.#xOf(frame), 4, 1, RULER - 8);
      pen.fillText(String(frame), this.#xOf(frame) + 4, 14);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {(number | null)[]} values @param {number} top @param {number} height @returns {void} */
  #drawSignal(pen, values, top, height) {
    const known = values.flatMap((value) => (value === null ? [] : [value]));
    const least = known.reduce((a, b) => Math.min(a, b), Infinity);
    const spread = Math.max(known.reduce((a, b) => Math.max(a, b), -Infinity) - least, 0.5);
    const path = new Path2D();
    const [first, after] = this.#shown;
    for (let frame = Math.floor(first); frame < after; frame++) {
      const value = values[frame] ?? null;
      if (value !== null) path[values[frame - 1] === null ? 'moveTo' : 'lineTo'](this.#xOf(frame + 0.5), top + height * (1 - (value - least) / spread));
    }
    Object.assign(pen, { strokeStyle: '#e6e9ee', lineWidth: 1.2 }).stroke(path);
  }
}
