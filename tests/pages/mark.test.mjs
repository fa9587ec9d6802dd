import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';

import { drag, fill, framewise, goTo, measure, press, says, shows, SOURCE, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

const stored = (name) => JSON.parse(readFileSync(join(bench.folder, name), 'utf8'));
const write = (name, text) => writeFileSync(join(bench.folder, name), text);
const events = () => page.locator('.event .row:first-child').allInnerTexts().then((texts) => texts.map((text) => text.replace(/\s+/g, ' ')));
const listed = (text) => page.locator('.event', { hasText: text }).waitFor();

test('a recording is marked from nothing, corrected and saved, and measure then agrees', async () => {
  bench.copy('recordings/takes/sparring.mp4', 'fight.mp4');
  await bench.mark('fight.mp4');
  await drag(page, [639, 275], [780, 527]);
  await measure(page);
  await listed('Hitlag: 15 ticks');
  await page.keyboard.press('n');
  await press(page, 'Move its end on');
  await listed('set by you');
  await page.keyboard.press('n');
  await page.keyboard.press('x');
  await page.waitForFunction(() => document.querySelectorAll('.event').length === 4);
  await page.keyboard.press('Control+z');
  await page.waitForFunction(() => document.querySelectorAll('.event').length === 5);
  await page.keyboard.press('Control+s');
  await says(page, 'Saved fight.json');

  assert.equal(stored('fight.json').corrections.length, 1);
  const { hitlag } = JSON.parse(framewise(['measure', 'fight.json', '--json'], bench.folder).stdout).recordings[0];
  assert.deepEqual(hitlag.map(({ ticks }) => ticks), [7, 5, 2, 15, 7]);
  const expected = hitlag.map(({ ticks, corrected, start, end }) => `Hitlag: ${ticks} ticks ${corrected ? '✓ set by you ' : ''}${start} to ${end}`);
  assert.deepEqual(await events(), expected);

  await page.reload();
  await shows(page, 0);
  await measure(page);
  await listed('set by you');
  assert.deepEqual(await events(), expected);
});

test("the actions on offer are the profile's, and a new spec names it", async () => {
  bench.copy('recordings/takes/jump.mp4', 'roll.mp4');
  write('roller.json', JSON.stringify({ bodies: { Hero: {} }, actions: { roll: { inputs: [{ at: 0.5, press: ['roll'] }] } },
    fields: { rollDistance: { action: 'roll', figure: 'ground' } } }));
  await bench.mark('roll.mp4', '--profile', 'roller.json');
  assert.equal(await page.getByLabel('Add a read').locator('option', { hasText: 'Meter' }).count(), 0);
  await page.getByLabel('Add a read').selectOption('motion');
  assert.deepEqual(await page.getByLabel('Action').locator('option').allInnerTexts(), ['roll']);
  await press(page, 'Save');
  await says(page, 'Saved');
  assert.deepEqual(stored('roll.json'), { video: 'roll.mp4', profile: 'roller.json', measure: [{ read: 'motion', action: 'roll' }] });
});

test("the page's frame is the decoder's, in any order", async () => {
  // Each frame's number is in its brightness, in two digits of base 20.
  const filter = "nullsrc=s=320x180:r=60:d=6,geq=lum='30+10*if(lt(X,160),floor(N/20),mod(N,20))':cb=128:cr=128";
  for (const name of ['numbers.mp4', 'numbers.mkv', 'numbers.avi']) {
    execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', filter, '-c:v', 'libx264', '-g', '50', '-bf', '3', '-crf', '10', '-pix_fmt', 'yuv420p', name], { cwd: bench.folder });
    await bench.mark(name);
    const seen = () => page.locator('#picture').evaluate((canvas) => [0.25, 0.75].reduce((number, across) => {
      const grey = canvas.getContext('2d').getImageData(across * canvas.width, canvas.height / 2, 1, 1).data[1];
      return 20 * number + Math.round(((grey * 219) / 255 + 16 - 30) / 10);
    }, 0));
    for (const frame of [359, 101, 250, 1]) {
      await goTo(page, frame);
      assert.equal(await seen(), frame, name);
      await page.keyboard.press(',');
      await shows(page, frame - 1);
      assert.equal(await seen(), frame - 1, name);
    }
  }
});

test('landmarks are clicked, or picked from the scene, and give a jump', async () => {
  const sample = JSON.parse(readFileSync(join(SOURCE, 'recordings/takes/jump.json'), 'utf8'));
  bench.copy('recordings/takes/jump.mp4', 'jump.mp4');
  write('jump.json', JSON.stringify({ video: 'jump.mp4', groundHeight: sample.groundHeight, scene: 'scene.gltf' }));
  const nodes = sample.landmarks.map(({ name, world }) => ({ name, translation: world }));
  write('scene.gltf', JSON.stringify({ asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: nodes.map((_, i) => i) }], nodes }));
  await bench.mark('jump.mp4');
  await drag(page, [601, 299], [679, 532]);
  await press(page, 'Feet');
  await drag(page, [640.5, 522]);
  await press(page, 'Landmark');
  for (const [i, { name, world, pixel }] of sample.landmarks.entries()) {
    await drag(page, [pixel[0] + 0.5, pixel[1] + 0.5]);
    if (i > 0) await fill(page.getByLabel("Landmark's name").nth(i), name);
    else for (const [axis, label] of ['x', 'y', 'z'].entries()) await fill(page.getByLabel(label, { exact: true }).first(), world[axis]);
  }
  await page.getByLabel('Add a read').selectOption('motion');
  await page.getByLabel('Action').selectOption('jump');
  await goTo(page, 48);
  await press(page, 'First frame: this one');
  await fill(page.getByLabel('Last frame', { exact: true }), 134);
  await measure(page);
  await page.locator('#results .row', { hasText: /jumpHeight\s*1\.2\d m/ }).waitFor();
  await press(page, 'Save');
  await says(page, 'Saved');
  assert.deepEqual(stored('jump.json').measure, [{ read: 'motion', action: 'jump', frames: [48, 134] }]);
});

test('saving keeps what the page does not edit, and nothing is lost unasked', async () => {
  bench.copy('recordings/takes/sparring.mp4', 'clip.mp4');
  const own = { Video: 'clip.mp4', NOTE: { mine: [1, null] }, gamefps: '60', from: 'a page', subject: { box: [1, 2, 30, 40], note: 'kept' } };
  write('spec.json', `// mine\n${JSON.stringify(own)}`);
  await bench.mark('clip.mp4');
  await drag(page, [600, 200], [700, 400]);
  const [warning] = await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(warning.type(), 'beforeunload');
  await warning.dismiss();
  await page.keyboard.press('Control+s');
  await says(page, 'spec.json.bak');
  const { subject, ...rest } = stored('spec.json');
  assert.deepEqual({ ...rest, subject: own.subject }, own);
  assert.ok(subject.note === 'kept' && Math.abs(subject.box[0] - 600) <= 1);

  write('spec.json', '{"video": "clip.mp4", "note": "newer"}');
  await page.keyboard.press('Control+s');
  await says(page, 'changed elsewhere');
  assert.equal(stored('spec.json').note, 'newer');
});

test('a folder is a queue, with disagreeing takes first and boxes shared', async () => {
  const ticks = { '1_1_a': 10, '1_2_a': 10, '1_3_a': 12 };
  execFileSync('ffmpeg', ['-v', 'error', '-i', join(SOURCE, 'recordings/takes/sparring.mp4'), '-frames:v', '30', '-preset', 'ultrafast', '0_new.mp4'], { cwd: bench.folder });
  for (const [name, to] of [...Object.entries(ticks), ['2_other']]) {
    writeFileSync(join(bench.folder, `${name}.mp4`), readFileSync(join(bench.folder, '0_new.mp4')));
    const measured = [{ read: 'count', from: { frame: 0 }, to: { frame: to } }];
    if (to) write(`${name}.json`, JSON.stringify({ video: `${name}.mp4`, subject: { box: [639, 275, 141, 252] }, measure: measured }));
  }
  const address = await bench.mark('.');
  await page.locator('#queue button:first-child', { hasText: /1_3_a\.mp4.*to look at/ }).waitFor();
  // Which take opened first depends on how far the measuring had got, so start afresh on a known one.
  await page.goto('about:blank');
  await page.goto(`${address}#0`);
  await says(page, '0_new.json will be written');
  await shows(page, 0);
  await drag(page, [639, 275], [780, 527]);
  await press(page, 'Share these boxes through the preset');
  await says(page, 'now in preset.json');
  assert.deepEqual(stored('0_new.json'), { video: '0_new.mp4', extends: 'preset.json' });
  assert.deepEqual(stored('preset.json').picture, [1280, 720]);
  await press(page, 'Next video');
  await page.locator('#name', { hasText: '1_3_a.mp4' }).waitFor();
  await page.locator('#queue button', { hasText: '2_other' }).click();
  await page.getByText('from the preset').waitFor();
  assert.ok(!existsSync(join(bench.folder, '2_other.json')));
});

/** Keeps back a request to the server. Gives what lets it go and waits for its answer. */
async function hold(path) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route(`**/api/${path}`, (route) => released.then(() => route.continue()));
  return () => Promise.all([page.waitForEvent('requestfinished', (request) => request.url().endsWith(path)), release()]);
}

test('a late answer undoes neither a later choice of video nor what is being typed', async () => {
  for (const name of ['a', 'b', 'c']) bench.copy('recordings/takes/sparring.mp4', `${name}.mp4`);
  await bench.mark('.');
  const sendSecondTake = await hold('take/1');
  await page.locator('#queue button', { hasText: 'b.mp4' }).click();
  await page.locator('#queue button', { hasText: 'c.mp4' }).click();
  await says(page, 'c.json will be written');
  await sendSecondTake();

  const sendFrame = await hold('frame/2/20');
  await fill(page.locator('#frame'), 20);
  await page.locator('#frame').fill('5');
  await sendFrame();
  await shows(page, 20);
  await page.keyboard.press('Enter');
  await shows(page, 5);
  assert.equal(await page.locator('#name').innerText(), 'c.mp4');
});

test('the server answers only its own address, with its token', async () => {
  bench.copy('recordings/takes/sparring.mp4', 'fight.mp4');
  const address = await bench.mark('fight.mp4');
  const status = (url, headers = {}) => new Promise((done) => get(url, { headers, agent: false }, (answer) => done(answer.resume().statusCode)));
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.equal(await status(`${address}api/queue`), 200);
  assert.equal(await status(new URL('/api/queue', address)), 403);
  assert.equal(await status(address.replace(/\w\/$/, 'x/')), 403);
  assert.equal(await status(address, { Host: 'example.test' }), 403);
  assert.equal(await status(address, { Origin: 'http://example.test' }), 403);
  assert.equal(await status(`${address}fight.mp4`), 404);
  assert.equal(await status(`${address}api/frame/0/99999`), 400);
  assert.equal(await status(`${address}api/take/7`), 400);
});
