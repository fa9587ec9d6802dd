// The engine's own numbers, in ticks. They are typed in apart from moves.csv, which is how the two come to differ.

export interface Move {
  /** The tick on which it hits, counted from 1. */
  hitsOn: number;
  length: number;
  hitstop: number;
  hitstun: number;
  blockstun: number;
  /** The first tick on which a dash may take its place. */
  cancelsOn?: number;
}

export const MOVES = new Map<string, Move>([
  ['jab', { hitsOn: 5, length: 18, hitstop: 6, hitstun: 16, blockstun: 14, cancelsOn: 8 }],
  ['kick', { hitsOn: 9, length: 29, hitstop: 9, hitstun: 24, blockstun: 15, cancelsOn: 26 }],
  ['sweep', { hitsOn: 12, length: 40, hitstop: 11, hitstun: 45, blockstun: 16 }],
  ['dash', { hitsOn: Infinity, length: 15, hitstop: 0, hitstun: 0, blockstun: 0 }],
]);

/** Steps from a press to its move. */
export const INPUT_LAG = 2;

/** How fast the animation plays during hitstop. */
export const HITSTOP_TIME_SCALE = 0.05;
