// A very small fighting game: one attacker, and a target that only stands or blocks.
import { HITSTOP_TIME_SCALE, INPUT_LAG, type Move, MOVES } from './moves.js';

export class Fight {
  move: Move | undefined;
  /** Seconds that the move's animation has played. */
  clock = 0;
  hasJustHit = false;
  isTargetStunned = false;
  private tick = 0;
  private hitstop = 0;
  private stun = 0;
  private readonly presses = Array<string | undefined>(INPUT_LAG).fill(undefined);

  constructor(private readonly target: 'hit' | 'block' | null) {}

  step(press: string | undefined, seconds: number): void {
    this.presses.push(press);
    const pressed = this.presses.shift();
    this.hasJustHit = false;
    if (this.hitstop > 0) {
      this.hitstop--;
      this.clock += HITSTOP_TIME_SCALE * seconds;
      return;
    }
    this.isTargetStunned = this.stun-- > 0;
    if (this.move && this.tick === this.move.length) this.move = undefined;
    const mayCancel = pressed === 'dash' && this.tick + 1 >= (this.move?.cancelsOn ?? Infinity);
    if (pressed !== undefined && (!this.move || mayCancel)) this.begin(pressed);
    if (this.move) this.play(this.move, seconds);
  }

  private begin(name: string): void {
    this.move = MOVES.get(name);
    this.tick = 0;
    this.clock = 0;
  }

  private play(move: Move, seconds: number): void {
    this.clock += seconds;
    if (++this.tick !== move.hitsOn || this.target === null) return;
    this.hasJustHit = this.isTargetStunned = true;
    this.hitstop = move.hitstop;
    this.stun = this.target === 'hit' ? move.hitstun : move.blockstun;
  }
}
