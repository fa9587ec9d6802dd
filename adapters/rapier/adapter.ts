// Puts the character into each trial's world.
import RAPIER from '@dimforge/rapier3d-compat';

import { type Box, type Sample, serve, type Simulation, type Trial } from '../framewise.js';
import { Character } from './character.js';
import { GAITS } from './constants.js';

function colliderOf({ center, size, pitch }: Box): RAPIER.ColliderDesc {
  return RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2)
    .setTranslation(...center)
    .setRotation({ x: Math.sin(pitch / 2), y: 0, z: 0, w: Math.cos(pitch / 2) });
}

function start(trial: Trial): Simulation | undefined {
  const gaits = GAITS[trial.body];
  if (gaits === undefined) return undefined;
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const box of trial.world.boxes) world.createCollider(colliderOf(box));
  const character = new Character(world, gaits, new RAPIER.Vector3(...trial.start));
  return {
    step({ move: [x, z], hold, press }, seconds): Sample {
      const held = { walk: hold.includes('walk'), sprint: hold.includes('sprint') };
      character.step({ x, z, ...held, jump: press.includes('jump') }, seconds);
      const feet = character.feet;
      return { position: [feet.x, feet.y, feet.z] };
    },
    dispose(): void {
      world.free();
    },
  };
}

await RAPIER.init();
await serve({
  supports: ['walk', 'run', 'sprint', 'jump', 'fall', 'glide', 'glideOpen', 'step', 'slope', 'capsule'],
  start,
});
