// The scene beside the frame. A click on a corner gives a landmark its position.
import { ask } from './api.js';
import { byId, part, say } from './dom.js';
import { Orbit, ScenePicture } from './scene_picture.js';
import { counted } from './words.js';

/** Pixels within which the pointer takes hold of a corner. */
const REACH = 14;

export class SceneView {
  #canvas = byId('scene-picture', HTMLCanvasElement);
  #orbit = new Orbit();
  /** @type {{file: string, mesh: SceneMesh, picture: ScenePicture} | undefined} */
  #scene;
  /** @type {ImageData | undefined} */
  #image;
  /** @type {{world: Vector, node: number} | undefined} */
  #held;
  /** The landmark that the next corner is for. @type {number | undefined} */
  #landmark;
  #dragged = 0;
  #isDue = false;
  #session;

  /** @param {() => Session | undefined} session */
  constructor(session) {
    this.#session = session;
    const canvas = this.#canvas;
    new ResizeObserver(() => this.#turned()).observe(canvas);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerdown', (event) => [canvas.setPointerCapture(event.pointerId), (this.#dragged = 0)]);
    canvas.addEventListener('pointermove', (event) => (event.buttons ? this.#drag(event) : this.#point(event)));
    canvas.addEventListener('pointerup', (event) => event.button === 0 && this.#dragged < 4 && this.#pick(event));
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const factor = Math.exp(Math.sign(event.deltaY) / 5);
      this.#pan((1 - factor) * (canvas.width / 2 - event.offsetX), (1 - factor) * (canvas.height / 2 - event.offsetY));
      this.#orbit.distance *= factor;
      this.#turned();
    }, { passive: false });
    part('scene-close').addEventListener('click', () => this.close());
    const find = byId('scene-find', HTMLInputElement);
    find.addEventListener('change', () => this.#goToNode(find.value.trim()));
  }

  /** @returns {void} */
  close() { part('scene').hidden = true; }

  /** @param {Session} session @param {number | undefined} landmark @returns {Promise<void>} */
  async show({ take, draft }, landmark) {
    const file = `${take.specName} ${draft.whole.scene}`;
    if (this.#scene?.file !== file) {
      say('Reading the scene…');
      /** @type {SceneMesh} */
      const mesh = await ask(`scene/${take.id}`, { spec: draft.own });
      if (mesh.nodes.length === 0) throw new Error('The scene has no surfaces to show.');
      this.#scene = { file, mesh, picture: new ScenePicture(mesh) };
      const placed = (draft.whole.landmarks ?? []).flatMap(({ world }) => (world?.every(Number.isFinite) ? [world] : []));
      this.#frame(placed.length > 1 ? placed : this.#cornersOf(0, mesh.corners.length / 9));
      say('');
    }
    this.#landmark = landmark;
    part('scene').hidden = false;
    this.#turned();
  }

  /** Draws the landmarks, and the corner in hand, over the scene. @returns {void} */
  draw() {
    const [pen, session, scene] = [this.#canvas.getContext('2d'), this.#session(), this.#scene];
    if (!pen || !session || !scene || !this.#image || part('scene').hidden) return;
    pen.putImageData(this.#image, 0, 0);
    const landmarks = session.draft.whole.landmarks ?? [];
    const held = this.#held && { name: `${scene.mesh.nodes[this.#held.node].name} (${this.#held.world.join(', ')})`, world: this.#held.world };
    for (const { name, world } of [...landmarks, ...(held ? [held] : [])]) {
      if (!world?.every(Number.isFinite)) continue;
      const [x, y, nearness] = scene.picture.project(this.#orbit.seen([world[0], world[1], world[2]]));
      if (nearness <= 0) continue;
      Object.assign(pen, { font: '12px system-ui, sans-serif', fillStyle: '#000b' }).fillRect(x + 7, y - 20, pen.measureText(name ?? '').width + 6, 17);
      Object.assign(pen, { fillStyle: world === held?.world ? '#fff' : '#ff8cf0', strokeStyle: '#000', lineWidth: 1.5 }).fillText(name ?? '', x + 10, y - 7);
      const dot = new Path2D(`M${x - 4} ${y}a4 4 0 1 0 8 0a4 4 0 1 0 -8 0`);
      pen.fill(dot);
      pen.stroke(dot);
    }
    const waiting = landmarks[this.#waiting(landmarks)];
    const { leftOut } = scene.mesh;
    part('scene-note').textContent = `${waiting ? `Click the corner that is ${waiting.name}.` : 'Click a corner, and then the same point in the frame.'} Drag to turn, right drag to move, wheel to zoom.${leftOut > 0 ? ` ${counted(leftOut, 'triangle')} of its smallest objects are not shown.` : ''}`;
  }

  /** @param {Landmark[]} landmarks @returns {number} The one that was asked for, or else the first with no position; or -1. */
  #waiting(landmarks) {
    const nodes = this.#session()?.nodes ?? [];
    return this.#landmark ?? landmarks.findIndex(({ name, world }) => (world ? !world.every(Number.isFinite) : !nodes.some((node) => node.name === name)));
  }

  /** @param {number} first @param {number} count @returns {Vector[]} */
  #cornersOf(first, count) {
    const picture = this.#scene?.picture;
    return picture ? Array.from({ length: 3 * count }, (_, i) => picture.corner(first + Math.floor(i / 3), i % 3)) : [];
  }

  /** By medians, since a ground's far corners would put all else out of sight. @param {number[][]} points @returns {void} */
  #frame(points) {
    /** @param {number[]} values @returns {number} */
    const median = (values) => (values.sort((a, b) => a - b)[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
    const [x, y, z] = [0, 1, 2].map((axis) => median(points.map((point) => point[axis])));
    Object.assign(this.#orbit, { target: [x, y, z], distance: Math.max(3.5 * median(points.map((point) => Math.hypot(point[0] - x, point[1] - y, point[2] - z))), 1) });
  }

  /** @param {string} name @returns {void} */
  #goToNode(name) {
    const nodes = this.#scene?.mesh.nodes ?? [];
    const index = nodes.findIndex((node) => node.name === name);
    if (index < 0) return say(`The scene has no object named ${name}.`, true);
    this.#frame(this.#cornersOf(nodes.slice(0, index).reduce((sum, { triangles }) => sum + triangles, 0), nodes[index].triangles));
    this.#turned();
  }

  /** @returns {void} */
  #turned() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const { clientWidth: width, clientHeight: height } = this.#canvas;
      if (width === 0 || !this.#scene) return;
      Object.assign(this.#canvas, { width, height });
      this.#image = this.#scene.picture.draw(this.#orbit, width, height);
      this.draw();
    });
  }

  /** Moves the scene by so many pixels. @param {number} x @param {number} y @returns {void} */
  #pan(x, y) {
    const { axes: [right, up], target, distance } = this.#orbit;
    for (const axis of [0, 1, 2]) target[axis] += ((y * up[axis] - x * right[axis]) * distance) / this.#canvas.height;
  }

  /** @param {PointerEvent} event @returns {void} */
  #drag({ movementX, movementY, buttons, shiftKey }) {
    const orbit = this.#orbit;
    this.#dragged += Math.hypot(movementX, movementY);
    if (this.#dragged < 4) return;
    if (buttons !== 1 || shiftKey) this.#pan(movementX, movementY);
    else Object.assign(orbit, { yaw: orbit.yaw - movementX / 150, pitch: Math.max(-1.5, Math.min(orbit.pitch + movementY / 150, 1.5)) });
    this.#turned();
  }

  /** @param {MouseEvent} event @returns {void} */
  #point({ offsetX, offsetY }) {
    this.#held = this.#scene?.picture.cornerNear(this.#orbit, [offsetX, offsetY], REACH);
    this.draw();
  }

  /** @param {MouseEvent} event @returns {void} */
  #pick(event) {
    this.#point(event);
    const [session, held] = [this.#session(), this.#held];
    if (!session || !held) return say('There is no corner there.', true);
    session.draft.edit((spec) => {
      const landmarks = (spec.landmarks ??= []);
      // One place has one name, on whichever frames it is marked.
      const node = this.#scene?.mesh.nodes[held.node].name || 'corner';
      const name = landmarks.find(({ world }) => String(world) === String(held.world))?.name ?? `${node} at ${held.world.map((value) => Number(value.toFixed(2))).join(', ')}`;
      const waiting = landmarks[this.#waiting(landmarks)];
      if (waiting) return void Object.assign(waiting, { name, world: held.world });
      if (session.redrawnLandmark !== undefined && !landmarks[session.redrawnLandmark]?.pixel) landmarks.splice(session.redrawnLandmark, 1);
      Object.assign(session, { tool: 'Landmark', redrawnLandmark: landmarks.push({ name, world: held.world }) - 1 });
    });
    this.#landmark = undefined;
  }
}
