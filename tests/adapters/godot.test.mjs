// The add-on, end to end in Godot 3.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, FLOOR, game, trialWith } from './support.mjs';

const ENGINE = `${process.env.GODOT ?? 'godot3-server'} --headless --script addons/framewise/run.gd --trials={trials} --traces={traces}`;
const PLAYER = 'player/player.gd';
const RUN = ['--table', 'locomotion.lock.json', '--only', 'runSpeed'];
const MOVES = ['--combat', 'combat.lock.json'];

const example = (context) => game(context, { '.': 'adapters/godot' }, ENGINE);
const knight = (context) => game(context, { '.': 'tests/adapters/knight', addons: 'adapters/godot/addons' }, ENGINE);

test('the example passes every check of both locks', (context) => {
  assert.deepEqual(example(context).verdicts(), { status: 0, passed: 26, failed: [], skipped: [] });
});

test('each planted error fails its own check and no other', (context) => {
  const project = example(context);
  project.edit(PLAYER, 'SPRINT_SPEED: float = 8.0', 'SPRINT_SPEED: float = 8.2');
  project.edit(PLAYER, 'COYOTE_SECONDS: float = 0.1', 'COYOTE_SECONDS: float = 0.15');
  project.edit('fighter/fighter.gd', '"hitstop": 6', '"hitstop": 7');
  project.edit('fighter/fighter.gd', '"blockstun": 15', '"blockstun": 14');
  const failed = ['sprintSpeed', 'coyoteSeconds', 'jab hitlag', 'kick onBlock'];
  assert.deepEqual(project.verdicts(), { status: 1, passed: 22, failed, skipped: [] });
});

test("the traces are in the trials' axes, whichever way the character goes ahead", (context) => {
  // Its top passes through the start, and rises towards -Z.
  const ramp = { center: [0, -Math.cos(0.3) / 2, -Math.sin(0.3) / 2], size: [20, 1, 40], pitch: 0.3, climbable: false };
  const wallOnTheRight = { center: [2.5, 1, 0], size: [1, 2, 20], pitch: 0, climbable: false };
  for (const [project, radius] of [[example(context), 0.4], [knight(context), 0.5]]) {
    const [right, left, uphill] = project.play([
      trialWith({ id: 'right', boxes: [FLOOR, wallOnTheRight], inputs: [{ move: [1, 0] }] }),
      trialWith({ id: 'left', boxes: [FLOOR, wallOnTheRight], inputs: [{ move: [-1, 0] }] }),
      trialWith({ id: 'uphill', boxes: [ramp], start: [0, 0.05, 0], inputs: [{ move: [0, -1] }] }),
    ]).map(({ position }) => position.at(-1));
    assertNear(right, [2 - radius, 0, 0], 0.05);
    assert.ok(left[0] < -4 && uphill[2] < -3, `${left} and ${uphill}`);
    assertNear(uphill, [0, -uphill[2] * Math.tan(0.3)], 0.1);
  }
});

test('a controller that is written another way is measured too', (context) => {
  const project = knight(context);
  // The height is that of a full jump, so the button was held. Moving by each step's last velocity takes 7.5 cm off it.
  const Player = { walkSpeed: 2.4, runSpeed: 6, sprintSpeed: 9, gravity: 24, jumpHeight: 9 ** 2 / 48 - 0.075 };
  project.write('locomotion.lock.json', { profile: 'basic', bodies: { Player } });
  // The swing lasts 30.6 ticks, and its sword comes out at 12.6. An Area then takes a tick to report.
  project.write('combat.lock.json', { characters: { Player: { slash: { hitmark: 15, hitlag: 6, total: 31, onHit: 14, onBlock: -4 } } } });
  assert.deepEqual(project.verdicts(), { status: 0, passed: 10, failed: [], skipped: [] });
  const [{ stamina, state }] = project.play([trialWith({ needs: ['stamina'], startStamina: 40, inputs: [{ hold: ['sprint'] }] })]);
  assertNear([stamina.at(-1)], [30], 0.001);
  assert.equal(state.at(-1), 'idle');
});

test('the feet are found under a shape of any kind', (context) => {
  const shapes = ['"SphereShape" id=1]\nradius = 0.6', '"BoxShape" id=1]\nextents = Vector3( 0.3, 0.4, 0.7 )',
    '"CylinderShape" id=1]\nradius = 0.45', '"RayShape" id=1]\nlength = 0.8',
    '"ConvexPolygonShape" id=1]\npoints = PoolVector3Array( 1, 0, 0.6, -1, 1, 0.6, -1, -1, 0.6, 0, 0, -1 )'];
  for (const shape of shapes) {
    const project = knight(context);
    project.edit('knight.tscn', '"CapsuleShape" id=1]\nradius = 0.5\nheight = 1.0', shape);
    const [{ position }] = project.play([trialWith({ start: [0, 1, 0] })]);
    assertNear([position[0][1], position.at(-1)[1]], [1, 0], 0.05);
  }
});

test('a scene with no camera is given one, which looks ahead', (context) => {
  const project = knight(context);
  project.edit('knight.tscn', 'type="Camera"', 'type="Spatial"');
  assertNear(project.play([trialWith({ inputs: [{ move: [0, -1] }] })])[0].position.at(-1), [0, 0, -6], 0.01);
});

test('a game may walk unless a button is held, and name its body, its feet and its ground', (context) => {
  const project = knight(context);
  project.edit('framewise.cfg', 'sprint="hurry"\nwalk=0.4', 'run=["hurry", "guard"]\nwalk=[]');
  project.edit('framewise.cfg', '[Player]', `[world]\nlayer=2\ngroups=["ground"]\nclimbable_groups=["ivy"]\n[Player]
body="Knight"\nfeet=Vector3(0, -1.5, 0)\nproperties={"collision_mask": 3, "Sword:priority": 7}`);
  const ground = "get_tree().get_nodes_in_group('ground')";
  const facts = `[${ground}.size(), ${ground}[0].collision_layer, get_tree().has_group('ivy'), get_node('Sword').priority]`;
  project.edit('framewise.cfg', "['idle', 'swing'][state]", facts);
  const [run, walk] = project.play([
    trialWith({ id: 'run', inputs: [{ move: [0, -1] }] }),
    trialWith({ id: 'walk', boxes: [{ ...FLOOR, climbable: true }], inputs: [{ move: [0, -1], hold: ['walk'] }] }),
  ]);
  assertNear(run.position.at(-1), [0, -0.5, -9], 0.02);
  assertNear(walk.position.at(-1), [0, -0.5, -6], 0.02);
  assert.deepEqual([run.state[0], walk.state[0]], [[1, 2, false, 7], [1, 2, true, 7]]);
});

test('a hit may be a flag that turns true, on a target behind', (context) => {
  const project = example(context);
  project.edit('fighter/fighter.tscn', '1.3, -0.7', '1.3, 1.7');
  project.edit('framewise.cfg', 'contact_signal="hit_landed"', 'contact="target.stun_ticks > 0"\nreach=-2');
  assert.deepEqual(project.verdicts('--only', 'hitmark,hitlag'), { status: 0, passed: 4, failed: [], skipped: [] });
});

test('what the settings leave out is skipped', (context) => {
  const project = example(context);
  project.edit('framewise.cfg', 'sprint="sprint"\n', '');
  project.edit('framewise.cfg', '[Player]', '[Player]\nlacks=["fall"]');
  project.edit('framewise.cfg', 'block_properties', ';');
  assert.deepEqual(project.verdicts('--only', 'runSpeed,sprintSpeed,maxFallSpeed,onBlock'),
    { status: 0, passed: 1, failed: [], skipped: ['sprintSpeed', 'maxFallSpeed', 'jab onBlock', 'kick onBlock'] });
});

test("another rate than the project's has to be allowed", (context) => {
  const project = example(context);
  assert.match(project.check(...RUN, '--rate', '144').stderr, /the project has 60 physics ticks a second, and the trials 144/);
  project.edit('framewise.cfg', '[Player]', '[world]\nany_rate=true\n[Player]');
  assert.equal(project.verdicts(...RUN, '--rate', '144').status, 0);
});

const FAULTS = [
  ['a script that does not parse', PLAYER, '_steer(delta)', '_steer(delta', RUN, /Parse Error[^]*player\.gd:\d+[^]*a script has the error above/],
  ['a node that is not there', PLAYER, '$Camera', '$"../Hud"', RUN, /Node not found: \.\.\/Hud[^]*player\.gd:\d+[^]*a script has the error/],
  ['a script that quits', PLAYER, 'func _steer', 'func _ready() -> void:\n\tget_tree().quit()\nfunc _steer', RUN, /Godot ended before the trials did/],
  ['a body that is freed', PLAYER, '_steer(delta)', 'queue_free()', RUN, /in the trial Player\/run, the character left the scene/],
  ['a rate that a script sets', PLAYER, '_steer(delta)', 'Engine.iterations_per_second = 30', RUN, /a frame was not one physics tick/],
  ['a 2D scene', 'player/player.tscn', '"KinematicBody"]\nscript = ExtResource( 1 )', '"KinematicBody2D"]', RUN, /root is a KinematicBody2D/],
  ['a body with no shape', 'player/player.tscn', 'shape = SubResource( 1 )', '', RUN, /feet: Player has no collision shape/],
  ['a wrong path', 'framewise.cfg', 'player.tscn', 'hero.tscn', RUN, /\[Player\] scene: "res:\/\/player\/hero\.tscn" is not a scene/],
  ['a wrong action', 'framewise.cfg', '"move_left"', '"left"', RUN, /\[actions\] left: the Input Map has no action "left"\. It has .*move_left/],
  ['a wrong key', 'framewise.cfg', 'scene=', 'scen=', RUN, /\[Player\] scen: there is no such key/],
  ['a wrong type', 'framewise.cfg', '[Player]', '[Player]\nahead="-z"', RUN, /ahead: expected Vector3/],
  ['a wrong section', 'framewise.cfg', '[Player]', '[player]', RUN, /has no section \[Player\]/],
  ['text with no quotes', 'framewise.cfg', '"jump"', 'jump', RUN, /Text goes in double quotes/],
  ['a wrong expression', 'framewise.cfg', 'stun_ticks', 'stun', MOVES, /\[Hero\] stun: "stun > 0" fails on Fighter/],
  ['an expression that gives text', 'framewise.cfg', "move != ''", 'move', MOVES, /busy: "move" gives "", which is not a number/],
  ['a wrong property', 'framewise.cfg', 'is_player', 'is_human', MOVES, /target_properties: Fighter has no "is_human"/],
  ['a wrong signal', 'framewise.cfg', 'hit_landed', 'hit', MOVES, /contact_signal: Fighter has no "hit"/],
];
for (const [name, file, from, to, words, message] of FAULTS) {
  test(`${name} is an error that says so`, (context) => {
    const project = example(context);
    project.edit(file, from, to);
    const { status, stderr } = project.check(...words, '--engine-timeout', '20');
    assert.match(stderr, message);
    assert.equal(status, 2);
  });
}

test('settings that Notepad saved are read', (context) => {
  const project = example(context);
  project.write('other.cfg', `\ufeff${project.read('framewise.cfg').replaceAll('\n', '\r\n').replace('[Player]', '[Héroe]')}`);
  const words = ENGINE.replace('{trials}', 'trials.json').replace('{traces}', 'traces.json').split(' ');
  project.write('trials.json', { format: 1, stepSeconds: 1 / 60, trials: [trialWith({ body: 'Héroe' })] });
  assert.match(project.run([...words, '--settings=res://none.cfg']).stderr, /there is no res:\/\/none\.cfg.*template\.cfg/);
  assert.equal(project.run([...words, '--settings=res://other.cfg']).status, 0);
  assert.equal(JSON.parse(project.read('traces.json')).traces[0].position.length, 60);
});

test("the template is of today's keys", (context) => {
  const project = example(context);
  const template = project.read('addons/framewise/template.cfg').replace(/^;(\w+=)/gm, '$1');
  project.write('framewise.cfg', template.replace('res://', 'res://player/').replace('"attack"', '"jab"').replace('"dodge"', '"dash"'));
  assert.equal(project.verdicts(...RUN).status, 0);
});

test("Godot 4's file has the members of Godot 3's", (context) => {
  const project = example(context);
  const membersOf = (version) => project.read(`addons/framewise/godot${version}.gd`).match(/^(func .*|const (?!RENAMED)\w+)/gm);
  assert.ok(membersOf(3).length > 10);
  assert.deepEqual(membersOf(4), membersOf(3));
});
