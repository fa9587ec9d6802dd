// Playback. The browser's own decoder plays at full rate where it can read the file. Slow speeds, other files and every
// still picture come from the command's decoder, so that a paused frame is always the one that its number says.
import { request } from './api.js';
import { byId } from './dom.js';

export const SPEEDS = new Map([[1 / 8, '⅛×'], [1 / 4, '¼×'], [1 / 2, '½×'], [1, '1×'], [2, '2×']]);

/** Frames a second up to which they are fetched one by one. */
const MOST_FETCHED = 16;

export class Player {
  isPlaying = false;
  #video = byId('video', HTMLVideoElement);
  /** The browser's time of frame 0; none if it cannot play this file. @type {Promise<number | undefined> | undefined} */
  #origin;
  /** Goes up with each start and stop, so that what was waiting for an earlier one gives up. */
  #turn = 0;
  #take;
  #host;

  /** @param {Take} take @param {PlayerHost} host */
  constructor(take, host) {
    this.#take = take;
    this.#host = host;
    this.#video.removeAttribute('src');
    this.#video.load();
  }

  /** @param {number} from @param {number} speed @returns {Promise<void>} */
  async play(from, speed) {
    const { times } = this.#take;
    const turn = ++this.#turn;
    const [first, last] = this.#host.loop() ?? [0, times.length - 1];
    const start = from < first || from >= last ? first : from;
    this.isPlaying = true;
    this.#video.pause();
    const rate = (speed * (times.length - 1)) / (times.at(-1) ?? 1);
    const origin = rate > MOST_FETCHED ? await (this.#origin ??= this.#load()) : undefined;
    if (turn !== this.#turn) return;
    if (origin === undefined) this.#playFetched(start, speed, turn);
    else await this.#playVideo(start, speed, origin, turn);
  }

  /** @returns {void} */
  stop() {
    this.#turn++;
    this.isPlaying = false;
    this.#video.pause();
  }

  /** @returns {Promise<number | undefined>} */
  async #load() {
    const video = this.#video;
    /** @type {number | undefined} */
    const origin = await new Promise((done) => {
      video.requestVideoFrameCallback?.((_, { mediaTime }) => done(mediaTime));
      video.onerror = () => done(undefined);
      setTimeout(done, 3000);
      video.src = `api/video/${this.#take.id}`;
    });
    // Where the two decoders disagree about its length, they would about its frames' numbers too.
    return origin !== undefined && Math.abs(video.duration - origin - (this.#take.times.at(-1) ?? 0)) < 1 ? origin : undefined;
  }

  /** The last frame that has begun by then. @param {number} seconds @returns {number} */
  #frameAt(seconds) {
    const { times } = this.#take;
    let [low, high] = [0, times.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      [low, high] = times[middle] <= seconds ? [middle, high] : [low, middle - 1];
    }
    return low;
  }

  /** Loops or stops once that frame is the last. @param {number} frame @param {number} speed @returns {boolean} Whether it was. */
  #ends(frame, speed) {
    const loop = this.#host.loop();
    if (frame < (loop?.[1] ?? this.#take.times.length - 1)) return false;
    if (loop) void this.play(loop[0], speed);
    else this.#host.ended();
    return true;
  }

  /** @param {number} start @param {number} speed @param {number} turn @returns {void} */
  #playFetched(start, speed, turn) {
    const began = performance.now();
    let asked = -1;
    const tick = () => {
      if (turn !== this.#turn) return;
      const frame = this.#frameAt(this.#take.times[start] + (speed * (performance.now() - began)) / 1000);
      if (frame !== asked) this.#host.fetch((asked = frame));
      if (!this.#ends(frame, speed)) requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} start @param {number} speed @param {number} origin @param {number} turn @returns {Promise<void>} */
  async #playVideo(start, speed, origin, turn) {
    const video = this.#video;
    // A container may round its times to the millisecond.
    const slack = 0.002;
    let toldAt = 0;
    /** @type {VideoFrameRequestCallback} */
    const presented = (now, { mediaTime }) => {
      if (turn !== this.#turn) return;
      const frame = this.#frameAt(mediaTime - origin + slack);
      if (!video.seeking) this.#host.presented(frame);
      // The server's own measuring waits meanwhile.
      if (now - toldAt > 250) {
        toldAt = now;
        request('playing', {}).catch(() => undefined);
      }
      if (video.seeking || !this.#ends(frame, speed)) video.requestVideoFrameCallback(presented);
    };
    Object.assign(video, { currentTime: origin + this.#take.times[start] + slack, playbackRate: speed });
    video.onended = () => turn === this.#turn && this.#ends(Infinity, speed);
    video.requestVideoFrameCallback(presented);
    await video.play().catch(() => turn === this.#turn && this.#playFetched(start, speed, turn));
  }
}
