import assert from 'node:assert/strict';
import { test } from 'node:test';

import { countByHand, drag, fill, framewise, goTo, press, saved, says, shows, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

const events = () => page.locator('.event .row:first-child').allInnerTexts().then((texts) => texts.map((text) => text.replace(/\s+/g, ' ')));
const listed = (text) => page.locator('.event', { hasText: text }).waitFor();
const eventCount = (count) => page.waitForFunction((wanted) => document.querySelectorAll('.event').length === wanted, count);
const chosen = (text) => page.locator('.event[aria-current="true"]', { hasText: text }).waitFor();
/** It is found and looked at in one turn of the page, since a panel may be drawn again between two. */
const isInView = (selector) => page.evaluate((wanted) => {
  const element = document.querySelector(wanted);
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}, selector);

test('a recording is marked from nothing and corrected, and measure then agrees', async () => {
  bench.copy('recordings/takes/sparring.mp4', 'fight.mp4');
  await bench.mark('fight.mp4');
  await drag(page, [639, 275], [780, 527]);
  await listed('Hitlag: 15 ticks');
  await page.keyboard.press('n');
  await press(page, 'Move its end on');
  await listed('set by you');
  await page.keyboard.press('n');
  await page.keyboard.press('x');
  await eventCount(4);
  await page.keyboard.press('Control+z');
  await eventCount(5);
  await says(page, 'Measured.');
  // Nothing is chosen after an undo, so nothing is struck.
  await page.keyboard.press('x');
  await says(page, 'Choose an event first');
  await saved(page);

  assert.equal(bench.stored('fight.json').corrections.length, 1);
  const { hitlag } = JSON.parse(framewise(['measure', 'fight.json', '--json'], bench.folder).stdout).recordings[0];
  assert.deepEqual(hitlag.map(({ ticks }) => ticks), [7, 5, 2, 15, 7]);
  const expected = hitlag.map(({ ticks, corrected, start, end }) => `Hitlag: ${ticks} ticks ${corrected ? '✓ set by you ' : ''}${start} to ${end}`);
  assert.deepEqual(await events(), expected);

  await bench.stop();
  await bench.mark('fight.mp4');
  await listed('set by you');
  assert.deepEqual(await events(), expected);
  await page.keyboard.press('n');
  for (const { start } of hitlag.slice(0, 3)) {
    await chosen(`${start} to`);
    await page.keyboard.press(start === hitlag[0].start ? 'n' : 'a');
  }
  await chosen(`${hitlag[3].start} to`);
});

test('a count by hand shows its frames, hitlag and ticks apart', async () => {
  bench.shortFight('fight.mp4');
  await bench.mark('fight.mp4');
  await page.getByText('60 ticks a second').waitFor();
  await countByHand(page, 10, 60, 'jab');
  await says(page, 'Measured.');
  assert.deepEqual((await page.locator('.by-hand td').allInnerTexts()).slice(1, 4), ['50', '6', '44']);
  assert.deepEqual(bench.stored('fight.json').measure.at(-1), { read: 'count', from: { frame: 10 }, to: { frame: 60 }, pool: true, name: 'jab' });
});

test('a count has its ticks before the whole take is read, also once it is moved or its hitlag is struck', async () => {
  bench.shortFight('fight.mp4');
  await page.route('**/api/measured/*', (route) => route.fulfill({ json: { share: 0.1, secondsLeft: 99 } }));
  const figures = (text) => page.waitForFunction((wanted) => document.querySelector('.by-hand')?.innerText.match(/\d+/g).join(' ') === wanted, text);
  await bench.mark('fight.mp4');
  await countByHand(page, 10, 60, 'jab');
  await figures('50 6 44');
  await page.getByText('Provisional').waitFor();
  await press(page, 'Move its end on');
  await figures('51 6 45');
  await saved(page);
  bench.write('fight.json', { ...bench.stored('fight.json'), corrections: [{ of: 'hitlag', strike: 53 }] });
  await page.reload();
  await figures('51 0 51');
});

test('the picture stays put when a result comes, and counts that overlap can each be clicked', async () => {
  bench.shortFight('fight.mp4');
  await bench.mark('fight.mp4');
  const before = await page.locator('#picture').boundingBox();
  await countByHand(page, 10, 60, 'total');
  await listed('Hitlag: 6 ticks');
  assert.deepEqual(await page.locator('#picture').boundingBox(), before);
  await countByHand(page, 10, 50, 'hitmark');
  for (const [y, name] of [[74, 'total'], [92, 'hitmark']]) {
    await page.locator('#timeline').click({ position: { x: before.width / 2, y } });
    await page.waitForFunction((wanted) => document.querySelector('.by-hand[aria-current="true"] input')?.value === wanted, name);
  }
});

test('an event is added, moved, struck and restored, and its neighbour stays', async () => {
  bench.shortFight('fight.mp4');
  const gone = { of: 'hitlag', strike: 2 };
  bench.write('fight.json', { video: 'fight.mp4', cues: { party: { box: [1075, 203, 164, 182], active: 'dim' } }, corrections: [gone],
    measure: [{ read: 'hitlag' }, { read: 'cues' }, { read: 'count', from: 'onset', to: { frame: 65 } }] });
  await bench.mark('fight.mp4');
  await listed('Hitlag: 6 ticks');
  await press(page, 'Restore');
  await page.locator('.struck').waitFor({ state: 'detached' });
  const [, start, end] = /(\d+) to (\d+)/.exec(await page.locator('.event', { hasText: 'Hitlag' }).innerText()).map(Number);

  await goTo(page, end + 2);
  await page.getByLabel('Add an event').selectOption('hitlag');
  await chosen(`${end + 2} to ${end + 6}`);
  // Or its progress would take the place of the refusal.
  await says(page, 'Measured.');
  await goTo(page, end - 1);
  await page.keyboard.press('[');
  await says(page, 'would run into');
  await goTo(page, end + 1);
  await page.keyboard.press('[');
  await chosen(`${end + 1} to ${end + 6}`);
  await page.keyboard.press('x');
  await page.locator('.event', { hasText: `${end + 1} to ${end + 6}` }).waitFor({ state: 'detached' });
  await listed(`${start} to ${end}`);

  for (const [of, frame] of [['onset', 3], ['party', 1]]) {
    await goTo(page, frame);
    await page.getByLabel('Add an event').selectOption(of);
    await chosen('set by you');
    await says(page, 'Measured.');
  }
  await page.locator('.event', { hasText: `${start} to ${end}` }).filter({ hasText: 'Hitlag' }).click();
  await press(page, 'Strike');
  await page.locator('.struck', { hasText: `struck at ${start}` }).getByText('Restore').click();
  await listed('Hitlag: 6 ticks');
});

test('the result stays in view among many events, and says what failed in plain words', async () => {
  bench.shortFight('fight.mp4');
  const busy = { box: [1075, 203, 164, 182], active: 'dim' };
  bench.write('fight.json', { video: 'fight.mp4', cues: { busy }, corrections: Array.from({ length: 30 }, (_, i) => ({ of: 'busy', set: [2 * i + 1, 2 * i + 2] })),
    measure: [{ read: 'cues' }, { read: 'count', from: { frame: 1 }, to: 'cut' }, { read: 'move', name: 'jab', outcome: 'whiff', busy: 'busy', frames: [0, 5] }] });
  await bench.mark('fight.mp4');
  await says(page, 'failed');
  await page.locator('#results', { hasText: 'jab on whiff' }).waitFor();
  await page.locator('.event').last().click();
  await chosen('59 to 60');
  await page.evaluate(() => document.querySelector('#marks [aria-label="Ticks a second"]').scrollIntoView());
  assert.ok(await isInView('#marks [aria-label="Ticks a second"]'));
  assert.ok(await isInView('#results .bad'));
  assert.ok(await isInView('.event[aria-current="true"]'));

  const outcome = page.getByLabel('Outcome');
  await outcome.focus();
  await page.keyboard.press('b');
  await page.keyboard.press('Control+z');
  await outcome.focus();
  await page.keyboard.press('ArrowLeft');
  assert.equal(await outcome.inputValue(), 'whiff');

  await fill(page.getByLabel('Ticks a second'), -3);
  await says(page, 'could not be measured');
  assert.match(await page.locator('#results .bad').first().innerText(), /^✗ Ticks a second: [^/]+$/);
});

test('saving keeps what the page does not edit, and nothing is lost', async () => {
  bench.shortFight('clip.mp4');
  const own = { Video: 'clip.mp4', NOTE: { mine: [1, null] }, gamefps: '60', from: 'a page', subject: { box: [1, 2, 30, 40], note: 'kept' } };
  bench.write('spec.json', `// mine\n${JSON.stringify(own)}`);
  await bench.mark('clip.mp4');
  await drag(page, [600, 200], [700, 400]);
  await page.keyboard.press('Control+s');
  await page.keyboard.press('Control+s');
  await page.locator('#saved', { hasText: 'spec.json.bak' }).waitFor();
  const { subject, ...rest } = bench.stored('spec.json');
  assert.deepEqual({ ...rest, subject: own.subject }, own);
  assert.ok(subject.note === 'kept' && Math.abs(subject.box[0] - 600) <= 1);
  assert.ok(await page.locator('#alarm').isHidden());

  // An edit that never reached the server comes back after a reload.
  await page.route('**/api/save/*', (route) => route.abort());
  await fill(page.getByLabel('Character'), 'Ada');
  await page.locator('#alarm', { hasText: 'Not saved' }).waitFor();
  await page.unroute('**/api/save/*');
  page.once('dialog', (dialog) => dialog.accept());
  await Promise.all([page.waitForResponse('**/api/save/*'), page.reload()]);
  assert.equal(bench.stored('spec.json').character, 'Ada');

  bench.write('spec.json', { video: 'clip.mp4', note: 'newer' });
  await fill(page.getByLabel('Character'), 'Bo');
  await page.locator('#alarm', { hasText: 'changed elsewhere' }).waitFor();
  assert.equal(bench.stored('spec.json').note, 'newer');
});

test("the actions and bodies on offer are the profile's, and a new spec names it", async () => {
  bench.shortFight('roll.mp4');
  bench.write('roller.json', { bodies: { Hero: {}, Ogre: {} }, actions: { roll: { inputs: [{ at: 0.5, press: ['roll'] }] } }, fields: { rollDistance: { action: 'roll', figure: 'ground' } } });
  await bench.mark('roll.mp4', '--profile', 'roller.json');
  await press(page, '+ Movement');
  assert.equal(await page.getByRole('button', { name: '+ Meter' }).count(), 0);
  await page.getByLabel('Body type').selectOption('Ogre');
  assert.deepEqual(await page.getByLabel('Action').locator('option').allInnerTexts(), ['roll']);
  await saved(page);
  assert.deepEqual(bench.stored('roll.json'), { video: 'roll.mp4', profile: 'roller.json', measure: [{ read: 'motion', action: 'roll' }], body: 'Ogre' });
});

test('a spec with only a meter is not read for hitlag', async () => {
  bench.shortFight('run.mp4');
  bench.write('run.json', { video: 'run.mp4', meter: { box: [100, 30, 300, 20], full: 100 } });
  await bench.mark('run.mp4');
  await says(page, /Measured|failed/);
  await shows(page, 0);
  assert.deepEqual(bench.stored('run.json').measure, [{ read: 'meter', action: 'sprint' }]);
  assert.equal(await page.locator('.event').count(), 0);
});
