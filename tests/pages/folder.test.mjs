import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';

import { countByHand, drag, fill, framewise, openTake, press, saved, says, shows, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

async function download(name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFileSync(await file.path(), 'utf8');
}

test('a folder is chosen, counted and downloaded as a sheet', async () => {
  bench.shortFight('takes/a.mp4', 'takes/b.mp4', 'takes/c.mp4');
  bench.write('takes/0 broken.mp4', 'not a video');
  const address = await bench.launch('mark');
  await page.goto(address);
  await page.locator('.entry', { hasText: 'takes' }).click();
  await press(page, 'Open its 4 videos');
  await page.locator('#folder tr', { hasText: /broken.*cannot be read/ }).waitFor();

  for (const [name, to] of [['a.mp4', 15], ['b.mp4', 15], ['c.mp4', 18]]) {
    await openTake(page, name);
    await countByHand(page, 5, to, '=jab');
  }
  await page.keyboard.press('s');
  await page.locator('#folder tr', { hasText: /c\.mp4.*13.*10/ }).first().waitFor();
  await page.getByText('still being measured').waitFor({ state: 'detached' });
  const csv = await download('Download the counts as CSV');
  assert.match(csv, /'=jab"?,10,.*,a\.mp4,/);
  assert.match(csv, /0 broken\.mp4,.*left out.*not a video/);
  assert.ok(!csv.includes('.json') && !csv.includes(bench.folder), csv);
  assert.match(await download('Download the counts as Excel'), /^PK/);
  assert.match(await download('Download the counts as MediaWiki'), /^\{\|/m);
  assert.match(await download('Download the counts as Markdown'), /\| 10 \|/);
  assert.equal(JSON.parse(await download('Download the counts as JSON')).items[0].ticks, 10);
  await page.locator('a.trial', { hasText: '13' }).click();
  await page.locator('#name', { hasText: 'c.mp4' }).waitFor();
  await shows(page, 5);

  await page.goto(`${address}#0`);
  await page.locator('#folder:visible h1').waitFor();
  assert.ok(page.url().endsWith('#folder'));
});

test('a count that disagrees says so in its take, and is settled there', async () => {
  bench.shortFight('a.mp4', 'b.mp4');
  const count = (name, to) => ({ read: 'count', name, from: { frame: 5 }, to: { frame: to }, pool: true });
  bench.write('a.json', { video: 'a.mp4', measure: [count('hitmark', 9), count('jab', 15)] });
  bench.write('b.json', { video: 'b.mp4', measure: [count('hitmark', 9), count('jab', 16)] });
  const chosen = (name) => page.waitForFunction((wanted) => document.querySelector('.by-hand[aria-current="true"] input')?.value === wanted, name);
  await bench.mark('.');
  await page.getByText('In doubt: 2').waitFor();
  await page.getByText('Settle what is in doubt').click();
  await chosen('jab');
  await page.locator('#results', { hasText: '10 against 11 in b.mp4: 1 frame shorter' }).waitFor();
  await page.locator('#results a', { hasText: '11' }).click();
  await page.locator('#name', { hasText: 'b.mp4' }).waitFor();
  await chosen('jab');
  await press(page, 'Move its end back');
  await page.locator('#queue a', { hasText: /a\.mp4.*2 counts, nothing in doubt/ }).waitFor();
  await page.locator('#results .doubtful').waitFor({ state: 'detached' });

  // Both counts start on one frame, and a number opens its own.
  await page.keyboard.press('s');
  await page.locator('#folder tr', { hasText: 'hitmark' }).locator('a.figure').click();
  await chosen('hitmark');
});

test('the next take is the next down the list, and a hitlag at half rate keeps its range', async () => {
  bench.shortFight('a.mp4', 'b.mp4', 'c.mp4');
  bench.write('c.json', { video: 'c.mp4', gameFps: 120 });
  await bench.mark('.');
  await page.locator('#folder a.trial', { hasText: /^1\d \(1\d to 1\d\)$/ }).waitFor();
  await openTake(page, 'b.mp4');
  for (const name of ['c.mp4', 'a.mp4']) {
    await press(page, 'Next take');
    await page.locator('#name', { hasText: name }).waitFor();
  }
  await press(page, 'Next take');
  await page.locator('#folder:visible h1').waitFor();
});

test('a move that is set up once and shared is pooled across the takes', async () => {
  bench.copy('recordings/takes/sparring.mp4', 'a.mp4');
  bench.copy('recordings/takes/sparring.mp4', 'b.mp4');
  await page.setViewportSize({ width: 1280, height: 500 });
  await bench.mark('.');
  await openTake(page, 'a.mp4');
  await shows(page, 0);
  await press(page, '+ Move');
  assert.ok(await page.evaluate(() => document.querySelector('[aria-label="Outcome"]').getBoundingClientRect().bottom <= innerHeight));
  await page.setViewportSize({ width: 1440, height: 860 });
  await fill(page.getByLabel('Name', { exact: true }), 'jab');
  await drag(page, [1075, 203], [1239, 385]);
  await page.locator('.event', { hasText: /^Cue 1/ }).first().waitFor();
  await page.getByText('Share with the other takes').click();
  await says(page, 'Shared');
  await page.keyboard.press('s');
  const rows = page.locator('#folder tr', { has: page.getByText('jab on hit: hitmark', { exact: true }) });
  await rows.locator('a[title^="b.mp4"]').first().waitFor();
  await rows.locator('a[title^="a.mp4"]').first().waitFor();
  assert.equal(await rows.count(), 1);
});

test("sharing gives every take the game and the boxes, and none another's counts", async () => {
  bench.shortFight('a.mp4', 'b.mp4', 'c.mp4');
  const own = { read: 'count', name: 'own', from: { frame: 2 }, to: { frame: 10 } };
  bench.write('b.json', { video: 'b.mp4', measure: [own] });
  await bench.mark('.');
  await openTake(page, 'a.mp4');
  await fill(page.getByLabel('Ticks a second').last(), 30);
  await fill(page.getByLabel('Character').last(), 'Ada');
  await drag(page, [639, 275], [780, 527]);
  await countByHand(page, 2, 6, 'first');
  await page.getByText('Share with the other takes').click();
  await says(page, 'Shared');
  const preset = bench.stored('preset.json');
  assert.deepEqual([preset.gameFps, preset.character, preset.picture], [30, 'Ada', [1280, 720]]);
  assert.doesNotMatch(JSON.stringify(preset), /first/);

  await openTake(page, 'b.mp4');
  await says(page, 'Measured.');
  assert.deepEqual((await page.locator('.by-hand td').allInnerTexts()).slice(1, 4), ['8', '0', '4']);
  await openTake(page, 'c.mp4');
  await page.getByText('from the preset').waitFor();
  await page.getByText('30 ticks a second').waitFor();
  assert.ok(!existsSync(join(bench.folder, 'c.json')));
});

test('a reviewed take teaches the others, and each can do without', async () => {
  bench.shortFight('a.mp4', 'b.mp4');
  bench.write('broken.mp4', 'not a video');
  for (const name of ['a', 'b']) bench.write(`${name}.json`, { video: `${name}.mp4` });
  await bench.mark('.');
  await openTake(page, 'a.mp4');
  await page.getByLabel('This take is reviewed').check();
  await saved(page);
  await press(page, 'Learn from it');
  await says(page, /Learned.* 1 other take\./);
  assert.ok(!existsSync(join(bench.folder, 'broken.json')));
  assert.ok(existsSync(join(bench.folder, bench.stored('b.json').learned)));
  await openTake(page, 'b.mp4');
  await page.locator('.event', { hasText: 'Hitlag: 6 ticks' }).waitFor();
  await press(page, 'Stop using it');
  await saved(page);
  assert.deepEqual(bench.stored('b.json'), { video: 'b.mp4' });
});

/** Keeps back a request to the server. Gives what lets it go and waits for its answer. */
async function hold(path) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route(`**/api/${path}`, (route) => released.then(() => route.continue()));
  return () => Promise.all([page.waitForEvent('requestfinished', (request) => request.url().endsWith(path)), release()]);
}

test('a late answer undoes neither a later choice of video nor what is being typed', async () => {
  bench.shortFight('a.mp4', 'b.mp4', 'c.mp4');
  await bench.mark('.');
  await openTake(page, 'a.mp4');
  const sendSecondTake = await hold('take/1');
  await Promise.all([page.waitForRequest('**/take/1'), page.locator('#queue a', { hasText: 'b.mp4' }).click()]);
  await openTake(page, 'c.mp4');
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

test('a video, a folder or several videos that are dropped on the command open the page', async () => {
  bench.shortFight('刻晴 é/a 1.mp4', '刻晴 é/b.mp4', 'other/c.mp4');
  await page.goto(await bench.launch(bench.wholePath('刻晴 é/a 1.mp4')));
  await page.locator('#name', { hasText: 'a 1.mp4' }).waitFor();
  await countByHand(page, 5, 15, 'jab');
  await saved(page);
  assert.equal(bench.stored('刻晴 é/a 1.json').video, 'a 1.mp4');
  for (const names of [['刻晴 é'], ['刻晴 é/a 1.mp4', '刻晴 é/b.mp4']]) {
    await page.goto(await bench.launch(...names.map(bench.wholePath)));
    await page.locator('#folder:visible h1', { hasText: /刻晴 é.*2 takes/ }).waitFor();
  }
  assert.match(framewise(['刻晴 é/b.mp4', 'other/c.mp4'].map(bench.wholePath)).stderr, /c\.mp4: it is not in the same folder/);
});
