// Plays each trial's move against its target.
import { type AttackSample, type AttackSimulation, type AttackTrial, serve } from '../framewise.js';
import { Fight } from './fight.js';
import { MOVES } from './moves.js';

function startAttack(trial: AttackTrial): AttackSimulation | undefined {
  if (trial.character !== 'Hero' || !MOVES.has(trial.attack)) return undefined;
  const fight = new Fight(trial.target);
  return {
    step({ press: [button] }, seconds): AttackSample {
      fight.step(button === 'cancel' ? 'dash' : button, seconds);
      return { busy: fight.move !== undefined, clock: fight.clock, contact: fight.hasJustHit, stun: fight.isTargetStunned };
    },
  };
}

await serve({ supports: ['attack', 'cancel'], startAttack });
