// Plays framewise's trials on the controller: node adapter.mjs {trials} {traces}
import { readFileSync, writeFileSync } from 'node:fs';

import { Hero } from './controller.mjs';

const supported = ['walk', 'run', 'sprint', 'jump', 'fall', 'step', 'slope', 'capsule', 'crouch', 'roll', 'doubleJump'];
const { trials, stepSeconds } = JSON.parse(readFileSync(process.argv[2], 'utf8'));

function play({ id, needs, world, start, steps, inputs }) {
  if (!needs.every((need) => supported.includes(need))) return { id, unsupported: true };
  const hero = new Hero(world.boxes, start);
  const position = [];
  let input = { move: [0, 0], hold: [], press: [] };
  for (let step = 0; step < steps; step++) {
    input = inputs.find((given) => given.step === step) ?? { ...input, press: [] };
    hero.update(input, stepSeconds);
    position.push([...hero.feet]);
  }
  return { id, position };
}

writeFileSync(process.argv[3], JSON.stringify({ format: 1, traces: trials.map(play) }));
