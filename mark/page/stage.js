// The frame: zoom, pan, the loupe, and what a drag or a click marks.
import { byId, penFor } from './dom.js';
import { mark, pixelOf } from './marking.js';
import { drawOverlay } from './overlay.js';

const LOUPE_PIXELS = 25;
/** On the screen, within which a drag takes hold of a landmark. */
const GRIP = 9;

export class Stage {
  #canvas = byId('picture', HTMLCanvasElement);
  #loupe = byId('loupe', HTMLCanvasElement);
  #video = byId('video', HTMLVideoElement);
  /** Empty while the whole picture is shown. @type {{scale: number, left: number, top: number} | undefined} */
  #zoom;
  /** Empty while the video under the canvas is what is seen. @type {ImageBitmap | undefined} */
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
      if (event.button === 0 && session()?.tool !== 'Pan') session()?.pause();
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

  /** `data-frame` says which of the decoder's frames is shown, and is empty while the browser plays. @param {number} frame @param {ImageBitmap} [picture] @returns {void} */
  show(frame, picture) {
    this.#picture = picture;
    this.draw();
    this.#canvas.dataset.frame = picture ? String(frame) : '';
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
    if (!session || this.#picture?.width === 0) return;
    const { scale, left, top } = this.#view;
    /** @param {Point} corner @returns {Point} */
    const place = ([x, y]) => [left + x * scale, top + y * scale];
    const [width, height] = [session.take.width * scale, session.take.height * scale];
    Object.assign(this.#video.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    pen.imageSmoothingEnabled = scale < 2;
    if (this.#picture) pen.drawImage(this.#picture, left, top, width, height);
    drawOverlay(pen, session, place);
    if (this.#drag && this.#pointer && !this.#drag.pans && !['Feet', 'Landmark'].includes(session.tool)) {
      const [[x, y], [right, bottom]] = [place(this.#drag.from), place(this.#pointer)];
      Object.assign(pen, { strokeStyle: '#fff', lineWidth: 1 }).setLineDash([4, 3]);
      pen.stroke(new Path2D(session.tool === 'Length' ? `M${x} ${y}L${right} ${bottom}` : `M${x} ${y}H${right}V${bottom}H${x}Z`));
    }
    if (this.#picture) this.#drawLoupe(session, this.#picture);
    else this.#loupe.hidden = true;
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
