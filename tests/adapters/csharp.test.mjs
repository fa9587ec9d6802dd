// The C# helper, end to end under Mono. The Unity runner is only compiled.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { game, trialWith } from './support.mjs';

function compile(project, ...words) {
  const { status, stdout, stderr } = project.run(['mcs', '-warnaserror', '-r:System.Runtime.Serialization', '-out:adapter.exe', ...words]);
  assert.equal(status, 0, stdout + stderr);
  return project;
}

/** The example, built after the edits, each of which is a file, some text and its replacement. */
function example(context, ...edits) {
  const folders = { '.': 'adapters/csharp/example', 'Framewise.cs': 'adapters/csharp/Framewise.cs' };
  const project = game(context, folders, 'mono adapter.exe {trials} {traces}');
  for (const edit of edits) project.edit(...edit);
  return compile(project, '-recurse:*.cs');
}

function mirror(context, handedness) {
  const folders = { 'Mirror.cs': 'tests/adapters/Mirror.cs', 'Framewise.cs': 'adapters/csharp/Framewise.cs' };
  return compile(game(context, folders, `mono adapter.exe ${handedness} {trials} {traces}`), '-recurse:*.cs');
}

test('the example passes every check of both locks', (context) => {
  assert.deepEqual(example(context).verdicts(), { status: 0, passed: 21, failed: [], skipped: [] });
});

test('each planted error fails its own check and no other', (context) => {
  const project = example(context, ['Character.cs', 'JumpHeight = 1.1', 'JumpHeight = 1.13'], ['Duel.cs', 'Hitstop = 8', 'Hitstop = 9']);
  assert.deepEqual(project.verdicts(), { status: 1, passed: 19, failed: ['jumpHeight', 'thrust hitlag'], skipped: [] });
});

test('without the change of handedness, the example backs away and is too slow', (context) => {
  const project = example(context, ['Program.cs', 'Handedness.Left', 'Handedness.Right']);
  assert.deepEqual(project.verdicts('--only', 'runSpeed,jumpHeight').failed, ['runSpeed']);
});

test('Z and pitch are mirrored both ways for a left-handed engine alone, under a decimal comma', (context) => {
  const trial = trialWith({
    steps: 3,
    start: [0.5, 0, -2.5],
    boxes: [{ center: [1.5, 0, -3.5], size: [1, 1, 4.5], pitch: 0.25, climbable: true }],
    inputs: [{ step: 1, move: [0.6, -0.8], hold: ['walk'], press: ['jump'] }],
  });
  const table = { Player: { runSpeed: 5.25 } };
  const [left] = mirror(context, 'Left').play([trial], { table });
  assert.equal(left.state[0], '2.5 1.5 3.5 4.5 -0.25 5.25');
  assert.deepEqual(left.stamina.slice(1), [0.8, 0.8]);
  assert.deepEqual(left.position, [[0.5, 0, -3.5], [1.1, 1.25, -4.5], [1.1 + 0.6, 1.5, -5.5]]);
  const [right] = mirror(context, 'Right').play([trial], { table });
  assert.equal(right.state[0], '-2.5 1.5 -3.5 4.5 0.25 5.25');
  assert.deepEqual(right.stamina.slice(1), [-0.8, -0.8]);
  assert.deepEqual(right.position[2], [1.1 + 0.6, 1.5, 0.5]);
});

test('a need or a body that the engine lacks is unsupported', (context) => {
  const traces = mirror(context, 'Left').play([trialWith({ id: 'a', needs: ['run', 'swim'] }), trialWith({ id: 'b', body: 'Giant' })]);
  assert.deepEqual(traces, [{ id: 'a', unsupported: true }, { id: 'b', unsupported: true }]);
});

test('an exception, and a number that is not finite, are errors that name the trial', (context) => {
  const throws = example(context, ['Character.cs', 'if (isGrounded) rise', 'if (isGrounded) throw new Exception("no legs"); else rise']);
  const thrown = throws.check('--only', 'jumpHeight');
  assert.match(thrown.stderr, /in the trial Player\/jump: System\.Exception: no legs/);
  assert.equal(thrown.status, 2);
  const infinite = example(context, ['Program.cs', 'hero.X, hero.Y', '1 / hero.X, hero.Y']).check('--only', 'runSpeed');
  assert.match(infinite.stderr, /Player\/run has a position that is not a finite number at step 0/);
});

test("the Unity runner and the manual's adapter compile against declarations of Unity's members", (context) => {
  const folders = { runner: 'adapters/unity', unity: 'tests/adapters/unity', 'Framewise.cs': 'adapters/csharp/Framewise.cs', 'unity.md': 'docs/unity.md' };
  const project = game(context, folders, '');
  const blocks = [...project.read('unity.md').matchAll(/```csharp\n([^`]*)```/g)].map(([, code]) => code);
  assert.equal(blocks.length, 2);
  project.write('GameAdapter.cs', blocks.join(''));
  compile(project, '-define:UNITY_EDITOR', '-target:library', '-recurse:*.cs');
  // A player's build has no Editor folder, and none of UnityEditor.
  compile(project, '-target:library', 'Framewise.cs', 'runner/*.cs');
});
