import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { drag, fill, goTo, press, saved, says, SOURCE, surveyed, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

const sample = JSON.parse(readFileSync(join(SOURCE, 'recordings/takes/jump.json'), 'utf8'));
const result = (text) => page.locator('#results', { hasText: text }).waitFor();

test('a box and a height give a jump, and a new box keeps the feet', async () => {
  bench.copy('recordings/takes/jump.mp4', 'jump.mp4');
  await bench.mark('jump.mp4');
  await press(page, '+ Movement');
  await page.getByLabel('Action').selectOption('jump');
  await result('Drag a box round the character');
  await drag(page, [590, 280], [679, 532]);
  await press(page, 'Feet');
  await drag(page, [640.5, 522]);
  await press(page, 'Subject');
  await drag(page, [601, 299], [679, 532]);
  await result("Enter the character's height");
  // The server reads the take as it is saved, with no height, and that reading must not be used again.
  await saved(page);
  await surveyed(page);
  await fill(page.getByLabel('Height', { exact: true }), 1.61);
  await result(/jumpHeight\s*1\.[12]\d m/);
  const { subject, bodyHeight } = bench.stored('jump.json');
  assert.ok(Math.abs(subject.feet[1] - 521.5) <= 1.5);
  assert.equal(bodyHeight, 1.61);
});

test("advice on movement names nothing of the command or of a spec's keys", async () => {
  bench.shortFight('take.mp4');
  await bench.mark('take.mp4');
  const said = await page.evaluate((lines) => import('./words.js').then(({ plainWords }) => lines.map((line) => plainWords(line))),
    ['no body is seen; give --subject, or mark the "subject"', '"scene" is not used; mark "landmarks"']);
  assert.deepEqual(said, ['No body is seen; mark the subject', 'Scene is not used; mark landmarks']);
});

test("landmarks are clicked or named, a bad one is clicked again, and a timed run waits for its frames", async () => {
  bench.copy('recordings/takes/jump.mp4', 'jump.mp4');
  const [typed, named, wrong, ...rest] = sample.landmarks;
  const astray = { ...wrong, pixel: [wrong.pixel[0], wrong.pixel[1] + 60] };
  bench.write('jump.json', { video: 'jump.mp4', groundHeight: sample.groundHeight, subject: sample.subject, scene: 'scene.gltf', landmarks: [astray, ...rest] });
  bench.write('scene.gltf', { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [0, 1] }], nodes: [{ name: named.name, translation: named.world }, { name: 'origin' }] });
  await bench.mark('jump.mp4');
  const click = ({ pixel }) => drag(page, [pixel[0] + 0.5, pixel[1] + 0.5]);
  await press(page, 'Landmark');
  await click(typed);
  await page.getByLabel("Landmark's name").nth(rest.length + 1).waitFor();
  for (const [axis, label] of ['x', 'y', 'z'].entries()) await fill(page.getByLabel(label, { exact: true }).last(), typed.world[axis]);
  await click(named);
  await fill(page.getByLabel("Landmark's name").nth(rest.length + 2), named.name);
  await press(page, '+ Movement');
  await page.getByLabel('Action').selectOption('jump');
  await goTo(page, 48);
  await press(page, 'First frame: this one');
  await fill(page.getByLabel('Last frame', { exact: true }), 134);
  await says(page, 'Measured.');
  await result(/jumpHeight\s*1\.2\d m/);
  assert.deepEqual(bench.stored('jump.json').measure, [{ read: 'motion', action: 'jump', frames: [48, 134] }]);

  await goTo(page, 0);
  await page.getByText(`Click where ${wrong.name} is.`).waitFor();
  await click(wrong);
  await page.getByText('left out', { exact: true }).waitFor({ state: 'detached' });
  assert.equal(bench.stored('jump.json').landmarks.length, sample.landmarks.length);

  await press(page, '+ Timed run');
  await says(page, 'Give the timed run the two frames');
});

test("a corner that is clicked in the scene gives a landmark's position", async () => {
  bench.shortFight('take.mp4');
  bench.write('scene.obj', 'o Wall\nv -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nf 1 2 3 4\n');
  await bench.mark('take.mp4');
  await press(page, 'Landmark');
  await press(page, 'Pick corners in scene.obj');
  await page.getByText('Click a corner').waitFor();
  // The wall's highest pixel is one of its top corners.
  const position = await page.locator('#scene-picture').evaluate((canvas) => {
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const first = pixels.findIndex((colour) => colour !== pixels[0]);
    return { x: first % canvas.width, y: Math.floor(first / canvas.width) + 2 };
  });
  await page.locator('#scene-picture').click({ position });
  await page.getByText('Click where Wall at').waitFor();
  await drag(page, [200, 100]);
  await page.getByText('Click where Wall at').waitFor({ state: 'detached' });
  await saved(page);
  const [{ world, pixel }] = bench.stored('take.json').landmarks;
  assert.deepEqual(world.map(Math.abs), [1, 2, 0]);
  assert.ok(Math.abs(pixel[0] - 200) < 3);
});
