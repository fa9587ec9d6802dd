import { request } from './api.js';

/** Milliseconds without a step or a played frame before one is asked for, since each costs a decode. */
const REST = 400;
const KEPT = 400;

/** A take's small pictures, fetched one at a time while the person rests. */
export class Thumbnails {
  /** @type {Map<number, ImageBitmap | undefined>} */
  #kept = new Map();
  /** @type {number[]} */
  #wanted = [];
  #isBusy = false;
  #busyAt = 0;
  #take;
  #arrived;

  /** @param {Take} take @param {() => void} arrived */
  constructor(take, arrived) {
    this.#take = take;
    this.#arrived = arrived;
  }

  /** @returns {void} */
  wait() { this.#busyAt = performance.now(); }

  /** Those that are at hand. The rest are fetched, in the place of any that were wanted before. @param {number[]} frames @returns {(ImageBitmap | undefined)[]} */
  of(frames) {
    this.#wanted = frames.filter((frame) => !this.#kept.has(frame));
    if (!this.#isBusy) void this.#fetch();
    return frames.map((frame) => this.#kept.get(frame));
  }

  /** @returns {Promise<void>} */
  async #fetch() {
    this.#isBusy = true;
    while (this.#wanted.length > 0) {
      if (performance.now() - this.#busyAt < REST) {
        await new Promise((resume) => setTimeout(resume, REST));
        continue;
      }
      const [frame] = this.#wanted.splice(0, 1);
      if (this.#kept.has(frame)) continue;
      if (this.#kept.size > KEPT) this.#kept.clear();
      this.#kept.set(frame, await request(`thumbnail/${this.#take.id}/${frame}`).then(async (response) => createImageBitmap(await response.blob())).catch(() => undefined));
      this.#arrived();
    }
    this.#isBusy = false;
  }
}
