// Draws a scene's triangles with a depth buffer, in plain JavaScript, since a browser may have no graphics card to lend.

/** Metres in front of the eye, within which nothing is drawn. */
const NEAR = 0.05;
const SKY = [28, 32, 40];

/** @param {Vector} a @param {Vector} b @returns {number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** An eye that circles a target. */
export class Orbit {
  /** @type {Vector} */
  target = [0, 0, 0];
  distance = 20;
  yaw = 0.6;
  pitch = 0.5;

  /** Right, up and back. @returns {[Vector, Vector, Vector]} */
  get axes() {
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch), Math.cos(this.pitch)];
    return [[cosYaw, 0, -sinYaw], [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch], [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch]];
  }

  /** @returns {(point: Vector) => Vector} To right, up and depth from the eye. */
  get seen() {
    const [right, up, back] = this.axes;
    const [x, y, z] = [right, up, back].map((axis) => dot(axis, this.target));
    return (point) => [dot(right, point) - x, dot(up, point) - y, this.distance + z - dot(back, point)];
  }
}

/** The part of a triangle that is in front of the eye. @param {Vector[]} corners @returns {Vector[]} */
function inFront(corners) {
  return corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    const share = (NEAR - a[2]) / (b[2] - a[2]);
    /** @type {Vector[]} */
    const crossing = a[2] < NEAR === b[2] < NEAR ? [] : [[a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), NEAR]];
    return a[2] < NEAR ? crossing : [a, ...crossing];
  });
}

export class ScenePicture {
  #corners;
  /** Of each triangle: its node, and its colour. */
  #nodes;
  #colours;
  /** The triangle at each pixel, or -1. */
  #shown = new Int32Array();
  #nearness = new Float32Array();
  #width = 0;
  #height = 0;

  /** @param {SceneMesh} mesh */
  constructor({ corners, nodes }) {
    this.#corners = Float64Array.from(corners);
    this.#nodes = Int32Array.from(nodes.flatMap(({ triangles }, node) => Array(triangles).fill(node)));
    this.#colours = new Uint8ClampedArray(3 * this.#nodes.length);
    this.#nodes.forEach((node, triangle) => {
      const [a, b, c] = [0, 1, 2].map((i) => this.corner(triangle, i));
      const [u, v] = [b, c].map((end) => end.map((value, axis) => value - a[axis]));
      const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
      const light = 0.45 + (0.55 * Math.abs(0.26 * normal[0] + 0.83 * normal[1] + 0.49 * normal[2])) / (Math.hypot(...normal) || 1);
      // A tint for each node, so that neighbours can be told apart.
      for (let channel = 0; channel < 3; channel++) this.#colours[3 * triangle + channel] = light * (195 + 45 * Math.sin(2.4 * node + 2.1 * channel));
    });
  }

  /** @param {number} triangle @param {number} which @returns {Vector} */
  corner(triangle, which) {
    const at = 9 * triangle + 3 * which;
    return [this.#corners[at], this.#corners[at + 1], this.#corners[at + 2]];
  }

  /** @returns {number} */
  get triangles() { return this.#nodes.length; }

  /** A pixel, and the inverse of the depth. @param {Vector} seen @returns {Vector} */
  project([x, y, depth]) { return [this.#width / 2 + (x * this.#height) / depth, this.#height / 2 - (y * this.#height) / depth, 1 / depth]; }

  /** @param {Orbit} orbit @param {number} width @param {number} height @returns {ImageData} */
  draw({ seen }, width, height) {
    [this.#width, this.#height] = [width, height];
    this.#shown = new Int32Array(width * height).fill(-1);
    this.#nearness = new Float32Array(width * height);
    for (let triangle = 0; triangle < this.triangles; triangle++) {
      const whole = [seen(this.corner(triangle, 0)), seen(this.corner(triangle, 1)), seen(this.corner(triangle, 2))];
      const corners = (whole.every((corner) => corner[2] >= NEAR) ? whole : inFront(whole)).map((corner) => this.project(corner));
      for (let i = 2; i < corners.length; i++) this.#fill(triangle, corners[0], corners[i - 1], corners[i]);
    }
    const image = new ImageData(width, height);
    this.#shown.forEach((triangle, pixel) => {
      const isAnEdge = this.#differs(triangle, this.#shown[pixel - 1]) || this.#differs(triangle, this.#shown[pixel - width]);
      for (let channel = 0; channel < 3; channel++) image.data[4 * pixel + channel] = triangle < 0 ? SKY[channel] : this.#colours[3 * triangle + channel] * (isAnEdge ? 0.55 : 1);
      image.data[4 * pixel + 3] = 255;
    });
    return image;
  }

  /** The corner that can be seen nearest to a pixel. @param {Orbit} orbit @param {Point} pixel @param {number} reach @returns {{world: Vector, node: number} | undefined} */
  cornerNear({ seen }, [x, y], reach) {
    /** @type {Set<number>} */
    const near = new Set();
    for (let row = Math.round(y - reach); row <= y + reach; row++) {
      for (let column = Math.round(x - reach); column <= x + reach; column++) near.add(this.#shown[row * this.#width + column] ?? -1);
    }
    near.delete(-1);
    const corners = [...near].flatMap((triangle) => [0, 1, 2].map((i) => ({ world: this.corner(triangle, i), node: this.#nodes[triangle] }))).map((corner) => {
      const [u, v, nearness] = this.project(seen(corner.world));
      const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => this.#nearness[(Math.floor(v) + dy) * this.#width + Math.floor(u) + dx] ?? 0));
      return { ...corner, miss: nearness > 0 && Math.min(...around) < 1.02 * nearness ? Math.hypot(u - x, v - y) : Infinity };
    });
    return corners.filter(({ miss }) => miss <= reach).sort((a, b) => a.miss - b.miss)[0];
  }

  /** @param {number} triangle @param {number | undefined} other @returns {boolean} */
  #differs(triangle, other) {
    if (other === undefined || other === triangle) return false;
    return this.#nodes[other] !== this.#nodes[triangle] || Math.abs(this.#colours[3 * other] - this.#colours[3 * triangle]) > 6;
  }

  /** @param {number} triangle @param {Vector} a @param {Vector} b @param {Vector} c @returns {void} */
  #fill(triangle, a, b, c) {
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    const [left, right] = [Math.max(Math.ceil(Math.min(a[0], b[0], c[0]) - 0.5), 0), Math.min(Math.max(a[0], b[0], c[0]), this.#width - 1)];
    const [top, bottom] = [Math.max(Math.ceil(Math.min(a[1], b[1], c[1]) - 0.5), 0), Math.min(Math.max(a[1], b[1], c[1]), this.#height - 1)];
    for (let y = top; y <= bottom && area !== 0; y++) {
      for (let x = left; x <= right; x++) {
        const dx = x + 0.5 - a[0];
        const dy = y + 0.5 - a[1];
        const toB = (dx * (c[1] - a[1]) - (c[0] - a[0]) * dy) / area;
        const toC = ((b[0] - a[0]) * dy - dx * (b[1] - a[1])) / area;
        const nearness = a[2] + toB * (b[2] - a[2]) + toC * (c[2] - a[2]);
        const pixel = y * this.#width + x;
        if (toB < 0 || toC < 0 || toB + toC > 1 || nearness <= this.#nearness[pixel]) continue;
        this.#nearness[pixel] = nearness;
        this.#shown[pixel] = triangle;
      }
    }
  }
}
