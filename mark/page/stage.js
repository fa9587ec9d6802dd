// The frame: zoom, pan, the loupe, and what a drag or a click marks.
import { byId, penFor } from './dom.js';
import { cuesOf, freeName } from './draft.js';
import { drawOverlay } from './overlay.js';

/** Each tool, with what to do with it. Their keys are 1 to 8. */
export const TOOLS = {
  Subject: 'Drag a box round the character, on a frame where it stands clear.',
  Victim: 'Drag a box round what it hits.',
  Cue: 'Drag a tight box round a HUD element that changes.',
  Meter: 'Drag a box round the stamina meter.',
  Feet: "Click between the subject's feet, on the frame of its box.",
  Landmark: 'Click six or more points whose world positions you know. Drag one to move it.',
  Length: 'Drag along something of known length, such as the body.',
  Pan: 'Drag to move the picture.',
};

const LOUPE_PIXELS = 25;
const SMALLEST_BOX = 4;
/** On the screen, within which a drag takes hold of a landmark. */
const GRIP = 9;

/** @param {Session} session @param {Point} from @param {Point} to @returns {Box} */
function boxOf({ take }, from, to) {
  const [[left, right], [top, bottom]] = [take.width, take.height].map((side, axis) =>
    [from[axis], to[axis]].map((value) => Math.round(Math.max(0, Math.min(value, side)))).sort((a, b) => a - b));
  return [left, top, right - left, bottom - top];
}

/** A spec's pixels count from the middle of the first. @param {Point} corner @returns {Point} */
const pixelOf = ([x, y]) => [Math.round(10 * x - 5) / 10, Math.round(10 * y - 5) / 10];

/** @param {Session} session @param {Spec} spec @param {Point} from @param {Point} to @param {number} grip @returns {void} */
function mark(session, spec, from, to, grip) {
  const { tool, frame } = session;
  const box = boxOf(session, from, to);
  if (tool === 'Feet' && spec.subject) {
    if ((spec.subject.frame ?? 0) === frame) spec.subject.feet = pixelOf(to);
    else session.goTo(spec.subject.frame ?? 0);
  } else if (tool === 'Landmark') {
    const landmarks = (spec.landmarks ??= []);
    const [x, y] = pixelOf(from);
    const held = landmarks.find((known) => (known.frame ?? 0) === frame && known.pixel && Math.hypot(known.pixel[0] - x, known.pixel[1] - y) < grip);
    if (held) held.pixel = pixelOf(to);
    else landmarks.push({ name: freeName('landmark', landmarks.map(({ name }) => name)), frame, pixel: pixelOf(to) });
  } else if (tool === 'Length') {
    if (Math.hypot(box[2], box[3]) >= 10) spec.knownLength = { ...spec.knownLength, frame, pixels: [pixelOf(from), pixelOf(to)] };
  } else if (Math.min(box[2], box[3]) < SMALLEST_BOX) {
    return;
  } else if (tool === 'Cue') {
    const name = session.redrawnCue ?? freeName('cue', cuesOf(spec).map(([known]) => known));
    spec.cues = { ...spec.cues, [name]: { ...spec.cues?.[name], box, active: spec.cues?.[name]?.active ?? 'dim' } };
    session.redrawnCue = undefined;
  } else if (tool === 'Meter') {
    spec.meter = { ...spec.meter, frame, box };
  } else if (tool === 'Subject' || tool === 'Victim') {
    const role = tool === 'Subject' ? 'subject' : 'victim';
    spec[role] = { ...spec[role], frame, box, feet: undefined };
  }
}

export class Stage {
  #canvas = byId('picture', HTMLCanvasElement);
  #loupe = byId('loupe', HTMLCanvasElement);
  /** Empty while the whole picture is shown. @type {{scale: number, left: number, top: number} | undefined} */
  #zoom;
  /** @type {ImageBitmap | undefined} */
  #picture;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {{from: Point, pans: boolean} | undefined} */
  #drag;
  #session;

  /** @param {() => Session | undefined} session */
  constructor(session) {
    this.#session = session;
    const canvas = this.#canvas;
    new ResizeObserver(() => this.draw()).observe(canvas);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#drag = { from: this.#cornerAt(event), pans: event.button !== 0 || session()?.tool === 'Pan' };
    });
    canvas.addEventListener('pointermove', (event) => {
      if (this.#drag?.pans) this.#pin(this.#drag.from, event, this.#view.scale);
      this.#pointer = this.#cornerAt(event);
      this.draw();
    });
    canvas.addEventListener('pointerup', (event) => {
      const [drag, now] = [this.#drag, session()];
      this.#drag = undefined;
      if (drag && now && !drag.pans) now.draft.edit((spec) => mark(now, spec, drag.from, this.#cornerAt(event), GRIP / this.#view.scale));
      this.draw();
    });
    canvas.addEventListener('pointerleave', () => {
      this.#pointer = undefined;
      this.draw();
    });
  }

  /** @param {number} frame @param {ImageBitmap} picture @returns {void} */
  show(frame, picture) {
    this.#picture = picture;
    this.draw();
    this.#canvas.dataset.frame = String(frame);
  }

  /** @returns {void} */
  fit() {
    this.#zoom = undefined;
    this.draw();
  }

  /** @returns {void} */
  draw() {
    const pen = penFor(this.#canvas);
    const session = this.#session();
    if (!session || !this.#picture?.width) return;
    const { scale, left, top } = this.#view;
    /** @param {Point} corner @returns {Point} */
    const place = ([x, y]) => [left + x * scale, top + y * scale];
    pen.imageSmoothingEnabled = scale < 2;
    pen.drawImage(this.#picture, left, top, session.take.width * scale, session.take.height * scale);
    drawOverlay(pen, session, place);
    if (this.#drag && this.#pointer && !this.#drag.pans && !['Feet', 'Landmark'].includes(session.tool)) {
      const [[x, y], [right, bottom]] = [place(this.#drag.from), place(this.#pointer)];
      Object.assign(pen, { strokeStyle: '#fff', lineWidth: 1 }).setLineDash([4, 3]);
      pen.stroke(new Path2D(session.tool === 'Length' ? `M${x} ${y}L${right} ${bottom}` : `M${x} ${y}H${right}V${bottom}H${x}Z`));
    }
    this.#drawLoupe(session, this.#picture);
  }

  /** @returns {{scale: number, left: number, top: number}} */
  get #view() {
    const { width, height } = this.#session()?.take ?? { width: 1, height: 1 };
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min(clientWidth / width, clientHeight / height);
    return this.#zoom ?? { scale, left: (clientWidth - scale * width) / 2, top: (clientHeight - scale * height) / 2 };
  }

  /** From the picture's top left corner. @param {MouseEvent} event @returns {Point} */
  #cornerAt(event) {
    const [{ scale, left, top }, { x, y }] = [this.#view, this.#canvas.getBoundingClientRect()];
    return [(event.clientX - x - left) / scale, (event.clientY - y - top) / scale];
  }

  /** Puts that point of the picture under the pointer. @param {Point} point @param {MouseEvent} event @param {number} scale @returns {void} */
  #pin(point, event, scale) {
    const { x, y } = this.#canvas.getBoundingClientRect();
    this.#zoom = { scale, left: event.clientX - x - point[0] * scale, top: event.clientY - y - point[1] * scale };
  }

  /** @param {WheelEvent} event @returns {void} */
  #wheel(event) {
    event.preventDefault();
    const point = this.#cornerAt(event);
    const scale = Math.min(this.#view.scale * Math.exp(-Math.sign(event.deltaY) / 4), 40);
    this.#zoom = undefined;
    if (scale > this.#view.scale) this.#pin(point, event, scale);
    this.draw();
  }

  /** @param {Session} session @param {ImageBitmap} picture @returns {void} */
  #drawLoupe({ tool, take }, picture) {
    const [loupe, pen] = [this.#loupe, this.#loupe.getContext('2d')];
    loupe.hidden = !this.#pointer || tool === 'Pan';
    if (!this.#pointer || !pen) return;
    const [x, y] = this.#pointer;
    const side = loupe.width;
    // On the side away from the pointer.
    const isOnTheLeft = this.#view.left + x * this.#view.scale > this.#canvas.clientWidth / 2;
    Object.assign(loupe.style, { left: isOnTheLeft ? '8px' : '', right: isOnTheLeft ? '' : '8px' });
    const scale = side / LOUPE_PIXELS;
    Object.assign(pen, { imageSmoothingEnabled: false, fillStyle: '#000', font: '12px system-ui, sans-serif' }).fillRect(0, 0, side, side);
    pen.drawImage(picture, side / 2 - x * scale, side / 2 - y * scale, take.width * scale, take.height * scale);
    pen.fillRect(0, side - 18, side, 18);
    const sights = new Path2D(`M0 ${side / 2}h${side / 2 - 5}m10 0H${side}M${side / 2} 0v${side / 2 - 5}m0 10V${side - 18}`);
    for (const [strokeStyle, lineWidth] of [['#000', 3], ['#fff', 1]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke(sights);
    Object.assign(pen, { fillStyle: '#fff' }).fillText(pixelOf(this.#pointer).join(', '), 6, side - 5);
  }
}
