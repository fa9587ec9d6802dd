import { request } from './api.js';

const KEPT = 12;

/** Fetches the wanted frame, and skips those that a faster hand has already left behind. */
export class Frames {
  wanted = 0;
  /** A frame is on its way. */
  isBusy = false;
  /** @type {Map<number, Promise<ImageBitmap>>} */
  #kept = new Map();
  #isWanted = true;
  #take;
  #show;

  /** @param {Take} take @param {(frame: number, picture: ImageBitmap) => void} show */
  constructor(take, show) {
    this.#take = take;
    this.#show = show;
  }

  /** What is on its way is not shown. @returns {void} */
  stop() { this.#isWanted = false; }

  /** @param {number} frame @returns {Promise<void>} */
  async goTo(frame) {
    const before = this.wanted;
    this.wanted = Math.max(0, Math.min(Math.round(frame), this.#take.times.length - 1));
    this.#isWanted = true;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (let shown = -1; shown !== this.wanted && this.#isWanted; ) {
        shown = this.wanted;
        const picture = await this.#picture(shown);
        if (this.#isWanted) this.#show(shown, picture);
      }
    } finally {
      this.isBusy = false;
    }
    this.#fetchAround(this.wanted, this.wanted === before - 1 ? -1 : 1).catch(() => undefined);
  }

  /** Both neighbours, the likelier first, unless the person moves on. @param {number} frame @param {number} way @returns {Promise<void>} */
  async #fetchAround(frame, way) {
    for (const next of [frame + way, frame - way]) {
      if (this.#isWanted && frame === this.wanted && this.#take.times[next] !== undefined) await this.#picture(next);
    }
  }

  /** @param {number} frame @returns {Promise<ImageBitmap>} */
  #picture(frame) {
    const picture = this.#kept.get(frame) ?? request(`frame/${this.#take.id}/${frame}`).then(async (response) => createImageBitmap(await response.blob()));
    picture.catch(() => this.#kept.delete(frame));
    this.#kept.delete(frame);
    this.#kept.set(frame, picture);
    for (const [old, stale] of [...this.#kept].slice(0, -KEPT)) {
      this.#kept.delete(old);
      stale.then((bitmap) => bitmap.close(), () => undefined);
    }
    return picture;
  }
}
