import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach, beforeEach } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const BINARY = resolve(process.env.FRAMEWISE ?? join(SOURCE, 'build/framewise'));
export const IS_UNDER_WINE = 'FRAMEWISE_EXE' in process.env;

export const framewise = (words, cwd) => spawnSync(BINARY, words, { cwd, encoding: 'utf8', maxBuffer: 1e8 });

/** A folder, a browser and any servers, all gone after `close`. */
export async function workbench() {
  const folder = mkdtempSync(join(tmpdir(), 'framewise-pages-'));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  // A wait that includes a measurement is long on a busy machine.
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  const servers = [];
  const stop = () => Promise.all(servers.splice(0).map((server) => server.exitCode === null && server.kill() && once(server, 'exit')));
  async function start(words, env = {}) {
    const server = spawn(BINARY, words, { cwd: folder, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
    servers.push(server);
    return (await once(createInterface(server.stdout), 'line'))[0];
  }
  const serve = (words) => start(['mark', ...words]);
  const place = (name) => (mkdirSync(dirname(join(folder, name)), { recursive: true }), join(folder, name));
  return {
    folder,
    page,
    problems,
    serve,
    stop,
    /** Starts the command with a stand-in for the desktop's browser, and gives the address that it was asked to open. */
    async launch(...words) {
      const [name, script] = IS_UNDER_WINE
        ? ['browser.cmd', '@echo %~1> opening\r\n@ren opening opened.txt\r\n']
        : ['browser', '#!/bin/sh\necho "$1" > opening && mv opening opened.txt'];
      writeFileSync(place(name), script, { mode: 0o755 });
      rmSync(place('opened.txt'), { force: true });
      await start(words, { BROWSER: IS_UNDER_WINE ? name : `./${name}` });
      while (!existsSync(place('opened.txt'))) await setTimeout(20);
      return readFileSync(place('opened.txt'), 'utf8').trim();
    },
    /** As a desktop gives it for a file that is dropped on the command. */
    wholePath: (name) => (IS_UNDER_WINE ? `Z:${join(folder, name).replaceAll('/', '\\')}` : join(folder, name)),
    copy: (from, to) => cpSync(join(SOURCE, from), join(folder, to), { recursive: true }),
    write: (name, content) => writeFileSync(place(name), typeof content === 'string' ? content : JSON.stringify(content)),
    stored: (name) => JSON.parse(readFileSync(join(folder, name), 'utf8')),
    /** The start of the sample's fight, which holds its first hit. */
    shortFight(...names) {
      execFileSync('ffmpeg', ['-v', 'error', '-i', join(SOURCE, 'recordings/takes/sparring.mp4'), '-frames:v', '70', '-preset', 'ultrafast', '-crf', '16', place(names[0])]);
      for (const name of names.slice(1)) cpSync(place(names[0]), place(name));
    },
    async mark(...words) {
      const address = await serve(words);
      await page.goto(address);
      await page.locator('#folder:visible h1, #picture[data-frame]').waitFor();
      return address;
    },
    async close() {
      await stop();
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Hands `use` a new workbench before each test, and fails a test whose page threw. */
export function withEachTest(use) {
  let bench;
  beforeEach(async () => use((bench = await workbench())));
  afterEach(async () => {
    await bench.close();
    assert.deepEqual(bench.problems, []);
  });
}

export const shows = (page, frame) => page.waitForSelector(`#picture[data-frame="${frame}"]`);
export const says = (page, text) => page.locator('#status', { hasText: text }).waitFor();
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function fill(field, text) {
  await field.fill(String(text));
  await field.press('Enter');
}

export async function goTo(page, frame) {
  await fill(page.locator('#frame'), frame);
  await shows(page, frame);
}

/** From one point of a 1280 by 720 video to another, in the whole picture's view. */
export async function drag(page, from, to = from) {
  const { x, y, width, height } = await page.locator('#picture').boundingBox();
  const scale = Math.min(width / 1280, height / 720);
  const onScreen = ([u, v]) => [x + width / 2 + (u - 640) * scale, y + height / 2 + (v - 360) * scale];
  await page.mouse.move(...onScreen(from));
  await page.mouse.down();
  await page.mouse.move(...onScreen(to), { steps: 2 });
  await page.mouse.up();
}

export const saved = (page) => page.locator('#saved', { hasText: '✓ Saved' }).waitFor();

/** Until the server has measured every take as it is stored. */
export async function surveyed(page) {
  while ((await page.evaluate(async () => (await fetch('api/queue')).json())).some(({ state }) => state === 'waiting')) await page.waitForTimeout(100);
}

export async function openTake(page, name) {
  await page.locator('#folder:visible a, #queue:visible a').filter({ hasText: name }).first().click();
  await page.locator('#name', { hasText: name }).waitFor();
}

/** As a person counts: in, out, a name. */
export async function countByHand(page, from, to, name) {
  for (const [frame, key] of [[from, 'i'], [to, 'o']]) {
    await goTo(page, frame);
    await page.keyboard.press(key);
  }
  await page.keyboard.type(`${name}\n`);
  await saved(page);
}

export async function measure(page) {
  await press(page, 'Measure');
  await says(page, 'Measured.');
}
