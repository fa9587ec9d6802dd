// Thumbnails, the counts, and a lane for each signal with its events over it. Only the playhead moves with each frame.
import { byId, ink, part, penFor } from './dom.js';
import { eventsOf, isSame, overlap, spanOf } from './events.js';
import { handCountsOf } from './hand_counts.js';
import { select } from './settling.js';
import { Thumbnails } from './thumbnails.js';

const RULER = 22;
const STRIP = 44;
const COUNTS = 18;
const MOST_COUNT_ROWS = 3;
const LANE = 40;
const MOST_LANES_HEIGHT = 160;
const MARGIN = 10;
const FEWEST_FRAMES = 12;

/** Counts that overlap go on rows of their own, while there are rows. @param {FoundEvent[]} counts @returns {FoundEvent[][]} */
function inRows(counts) {
  /** @type {FoundEvent[][]} */
  const rows = [[]];
  for (const count of counts.toSorted((a, b) => a.start - b.start)) {
    const free = rows.find((row) => row.every((other) => !overlap(spanOf(other), spanOf(count))));
    if (free || rows.length === MOST_COUNT_ROWS) (free ?? rows[rows.length - 1]).push(count);
    else rows.push([count]);
  }
  return rows;
}

export class Timeline {
  #canvas = byId('timeline', HTMLCanvasElement);
  /** The frames that are shown; empty for all. @type {Span | undefined} */
  #range;
  /** @type {Thumbnails | undefined} */
  #thumbnails;
  /** What a click can choose, with the rows of the canvas that it covers. @type {[FoundEvent, top: number, bottom: number][]} */
  #drawn = [];
  #width = 1;
  #session;

  /** @param {() => Session | undefined} session */
  constructor(session) {
    this.#session = session;
    const canvas = this.#canvas;
    new ResizeObserver(() => this.#width !== canvas.clientWidth && this.draw()).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.draw());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (event.button === 0) this.#click(event);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (event.buttons === 1) session()?.goTo(Math.floor(this.#frameAt(event)));
      else if (event.buttons) this.#pan(-event.movementX);
    });
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.#pan(event.deltaX || event.deltaY);
      else this.zoom(Math.exp(Math.sign(event.deltaY) / 3), this.#frameAt(event));
    }, { passive: false });
  }

  /** @param {Take | undefined} take @returns {void} */
  open(take) {
    this.#thumbnails?.of([]);
    this.#thumbnails = take && new Thumbnails(take, () => this.draw());
    this.#range = undefined;
  }

  /** @returns {void} */
  fit() { this.#show(0, Infinity); }

  /** @param {number} factor Under 1 to come closer. @param {number} at The frame that stays where it is. @returns {void} */
  zoom(factor, at) {
    const [first, after] = this.#shown;
    const length = Math.max((after - first) * factor, FEWEST_FRAMES);
    this.#show(at - ((at - first) * length) / (after - first), length);
  }

  /** Moves the playhead, and the view if it has left that. @returns {void} */
  follow() {
    const frame = this.#session()?.frame ?? 0;
    const [first, after] = this.#shown;
    this.#thumbnails?.wait();
    if (frame + 1 < first || frame > after) this.#show(frame - (after - first) / 4, after - first);
    this.#placePlayhead();
  }

  /** @returns {void} */
  draw() {
    const session = this.#session();
    if (!session) return;
    const signals = session.measured?.drawing.signals ?? [];
    const lane = Math.min(LANE, MOST_LANES_HEIGHT / signals.length);
    const rows = inRows(handCountsOf(session.draft.whole));
    const top = RULER + STRIP + COUNTS * rows.length;
    // There is room for the first lane before it is measured, so that the picture does not move under the hand.
    this.#canvas.style.height = `${top + lane * Math.max(signals.length, 1) + 4}px`;
    this.#width = this.#canvas.clientWidth;
    this.#drawn = [];
    const pen = penFor(this.#canvas);
    for (const { frames } of session.draft.whole.measure ?? []) {
      if (frames?.every(Number.isFinite)) this.#band(pen, frames[0], frames[1] + 1, 0, RULER - 4, `${ink('main')}55`);
    }
    this.#drawRuler(pen);
    this.#drawThumbnails(pen, session.take);
    this.#drawCounts(pen, session, rows);
    const events = eventsOf(session);
    signals.forEach(({ name, of, values }, index) => {
      const y = top + index * lane;
      this.#band(pen, 0, values.length, y, lane - 2, ink('card'));
      for (const event of events.filter((found) => found.of === of || (index === 0 && found.end === undefined))) {
        const [x, width] = this.#drawEvent(pen, session, event, y, lane - 2, `${ink(event.doubt ? 'doubt' : 'good')}66`);
        if (event.doubt) Object.assign(pen, { fillStyle: ink('ink') }).fillText('?', x + width + 2, y + lane - 6);
      }
      this.#drawSignal(pen, values, y + 4, lane - 10);
      Object.assign(pen, { fillStyle: `${ink('paper')}bb` }).fillRect(MARGIN, y, pen.measureText(name).width + 8, 16);
      Object.assign(pen, { fillStyle: ink('faint') }).fillText(name, MARGIN + 4, y + 12);
    });
    this.#placePlayhead();
  }

  /** @returns {void} */
  #placePlayhead() {
    const frame = this.#session()?.frame ?? 0;
    Object.assign(part('playhead').style, { transform: `translateX(${this.#xOf(frame)}px)`, width: `${this.#xOf(1) - this.#xOf(0)}px` });
  }

  /** @param {number} first @param {number} length @returns {void} */
  #show(first, length) {
    const all = this.#session()?.take.times.length ?? 1;
    const start = Math.max(0, Math.min(first, all - length));
    this.#range = length < all ? [start, start + length] : undefined;
    this.draw();
  }

  /** @param {number} pixels @returns {void} */
  #pan(pixels) {
    const [first, after] = this.#shown;
    this.#show(first + pixels / (this.#xOf(1) - this.#xOf(0)), after - first);
  }

  /** @param {MouseEvent} click @returns {void} */
  #click(click) {
    const session = this.#session();
    const { offsetX: x, offsetY: y } = click;
    const [event] = this.#drawn.find(([each, top, bottom]) => y >= top && y <= bottom && x > this.#xOf(each.start) - 3 && x < this.#xOf(spanOf(each)[1]) + 3) ?? [];
    if (session && event && !isSame(session.selected, event)) select(session, event);
    else session?.goTo(Math.floor(this.#frameAt(click)));
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {Session} session @param {FoundEvent} event @param {number} top
   * @param {number} height @param {string} colour @returns {[x: number, width: number]}
   */
  #drawEvent(pen, session, event, top, height, colour) {
    const [x, width] = this.#band(pen, ...spanOf(event), top, height, colour);
    if (isSame(session.selected, event)) Object.assign(pen, { strokeStyle: ink('ink'), lineWidth: 1 }).strokeRect(x, top + 0.5, width, height - 1);
    this.#drawn.push([event, top, top + height]);
    return [x, width];
  }

  /** @param {CanvasRenderingContext2D} pen @param {Session} session @param {FoundEvent[][]} rows @returns {void} */
  #drawCounts(pen, session, rows) {
    const top = RULER + STRIP + 1;
    rows.forEach((row, index) => row.forEach((count, i) => {
      const y = top + index * COUNTS;
      const [x, width] = this.#drawEvent(pen, session, count, y, COUNTS - 3, `${ink('main')}66`);
      // Its name stays in view while any of it is, and stops at the next count.
      const left = Math.max(x, Math.min(x + width - pen.measureText(count.title).width - 6, 0));
      const right = row[i + 1] ? this.#xOf(row[i + 1].start) : this.#width;
      pen.save();
      pen.clip(new Path2D(`M${left} ${y}H${right}v${COUNTS}H${left}Z`));
      Object.assign(pen, { fillStyle: ink('ink') }).fillText(count.title, left + 3, y + 12);
      pen.restore();
    }));
    if (session.inFrame === undefined) return;
    const [x] = this.#band(pen, session.inFrame, session.inFrame, 0, top + COUNTS, ink('link'));
    pen.fillText('in', x + 4, top + 12);
  }

  /** Each shows the frame at its left edge. They are a power of two apart, so that a zoom uses them again. @param {CanvasRenderingContext2D} pen @param {Take} take @returns {void} */
  #drawThumbnails(pen, take) {
    const width = (STRIP * take.width) / take.height;
    const [first, after] = this.#shown;
    const step = 2 ** Math.max(Math.round(Math.log2(width / (this.#xOf(1) - this.#xOf(0)))), 0);
    const frames = [];
    for (let frame = Math.floor(first / step) * step; frame < after; frame += step) frames.push(frame);
    this.#band(pen, 0, take.times.length, RULER, STRIP, ink('card'));
    for (const [i, picture] of (this.#thumbnails?.of(frames) ?? []).entries()) {
      const x = this.#xOf(frames[i]);
      const share = Math.min((this.#xOf(Math.min(frames[i] + step, take.times.length)) - x - 1) / width, 1);
      if (picture) pen.drawImage(picture, (picture.width * (1 - share)) / 2, 0, picture.width * share, picture.height, x, RULER, width * share, STRIP);
    }
  }

  /** @returns {Span} */
  get #shown() { return this.#range ?? [0, this.#session()?.take.times.length ?? 1]; }

  /** @param {number} frame @returns {number} */
  #xOf(frame) {
    const [first, after] = this.#shown;
    return MARGIN + ((frame - first) / (after - first)) * (this.#width - 2 * MARGIN);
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
    const least = ((after - first) * 60) / this.#width;
    const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
    const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    pen.fillStyle = ink('faint');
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
    Object.assign(pen, { strokeStyle: ink('ink'), lineWidth: 1.2 }).stroke(path);
  }
}
