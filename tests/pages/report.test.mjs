import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { framewise, IS_UNDER_WINE, measure, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

async function openReport() {
  const run = framewise(['run'], bench.folder);
  assert.equal(run.status, 0, run.stderr);
  const asked = [];
  page.on('request', (request) => request.url().startsWith('data:') || asked.push(request.url()));
  await page.goto(pathToFileURL(join(bench.folder, 'out/report.html')).href);
  assert.equal(asked.length, 1);
}

test('each number of the report is one click from its evidence', async () => {
  bench.copy('recordings', '.');
  await openReport();
  assert.equal(await page.locator('a[href^="#"]:not([href="#_"])').evaluateAll((links) => links.filter((link) => !document.querySelector(link.hash)).length), 0);
  for (const [number, evidence] of [
    ['#table tr:has-text("runSpeed") .value.clip', 'path.primary'],
    ['#table tr:has-text("jumpHeight") .value.recording', 'use'],
    ['#stamina .value.recording', 'use'],
    ['#hitlag .value', 'use'],
    ['#counts .value', 'use'],
  ]) {
    await page.locator(number).first().click();
    assert.ok((await page.locator(`.panel:target ${evidence}`).first().boundingBox()).width > 300, number);
    await page.locator('.panel:target .close').click();
  }
  assert.equal(await page.locator('#sheets tbody .bar .startup').count(), 1 + 8);
});

test('the report can be read: evidence closes, headings stay, plots are large, and it fits a phone', async () => {
  bench.copy('recordings', '.');
  await openReport();
  const missing = (await page.locator('a[href]:not([href^="#"])').evaluateAll((links) => links.map((link) => link.href))).filter((href) => !existsSync(new URL(href)));
  assert.deepEqual(missing, []);
  await page.locator('#table .value.clip').first().click();
  assert.ok((await page.locator('.panel:target svg').first().boundingBox()).width > 700);
  await page.keyboard.press('Escape');
  await page.locator('.panel:target').waitFor({ state: 'detached' });

  await page.setViewportSize({ width: 1440, height: 400 });
  await page.locator('#table tbody').first().locator('tr').last().evaluate((row) => row.scrollIntoView({ block: 'end' }));
  const { y } = await page.locator('#table thead th').first().boundingBox();
  assert.ok(y >= 0 && y < 200, `${y}`);
  await page.setViewportSize({ width: 380, height: 700 });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 380);
  assert.ok((await page.locator('#stamina tbody tr').first().boundingBox()).height < 70);
});

test('the report names an input that could not be read, and what the lock holds of it', async () => {
  bench.copy('recordings', '.');
  assert.equal(framewise(['run'], bench.folder).status, 0);
  writeFileSync(join(bench.folder, 'takes/jump.mp4'), 'not a video');
  assert.notEqual(framewise(['run'], bench.folder).status, 0);
  await page.goto(pathToFileURL(join(bench.folder, 'out/report.html')).href);
  await page.locator('section', { hasText: /This report is incomplete[^]*jump\.mp4/ }).first().waitFor();
  assert.match(await page.locator('body').textContent(), /the lock holds/i);
});

test('a name with HTML, quotes, Chinese or a leading = stays text everywhere', async () => {
  // Windows allows no < or " in a file's name.
  const name = IS_UNDER_WINE ? `=1+1 &lt;b&gt; 跑 '` : `=1+1 <img src=x onerror=document.title='owned'><b id="owned">跑 '`;
  bench.copy('recordings/takes/sparring.mp4', `${name}.mp4`);
  const spec = {
    video: `${name}.mp4`,
    subject: { box: [639, 275, 141, 252] },
    cues: { [name]: { box: [1075, 203, 164, 182], active: 'dim' } },
    measure: [{ read: 'hitlag' }, { read: 'move', name, outcome: 'hit', busy: name, frames: [0, 60] }],
  };
  writeFileSync(join(bench.folder, `${name}.json`), JSON.stringify(spec));
  writeFileSync(join(bench.folder, 'moves.json'), JSON.stringify([{ name, startup: 5, active: name, recovery: 8 }]));
  writeFileSync(join(bench.folder, 'framewise.json'), JSON.stringify({ recordings: [`${name}.json`], sheets: ['moves.json'] }));
  const expectText = async (selector) => {
    await page.locator(selector, { hasText: name }).first().waitFor();
    assert.equal(await page.locator('#owned, img').count(), 0);
    assert.notEqual(await page.title(), 'owned');
  };

  await openReport();
  for (const section of ['#hitlag', '#counts', '#sheets', '#investigations']) await expectText(section);
  await bench.mark(`${name}.mp4`);
  await measure(page);
  for (const part of ['#name', '#results']) await expectText(part);

  for (const file of ['counts.csv', 'sheets/moves.csv', 'sheets/counted-moves.csv']) {
    const csv = readFileSync(join(bench.folder, 'out', file), 'utf8');
    assert.ok(csv.includes(`"'${name.replaceAll('"', '""')}`), file);
    assert.doesNotMatch(csv, /(^|,)"?=/m);
  }
  const tsc = spawnSync('tsc', ['--strict', '--lib', 'es5', '--module', 'commonjs', 'Locomotion.reference.ts', 'BodyTypeLocomotionMap.ts'], { cwd: join(bench.folder, 'out'), encoding: 'utf8' });
  assert.equal(tsc.status, 0, tsc.stdout);
  const { LocomotionReference } = await import(pathToFileURL(join(bench.folder, 'out/Locomotion.reference.js')));
  assert.ok(LocomotionReference.investigations.some(({ method }) => method.includes(name)));
});
