import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach, beforeEach } from 'node:test';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const BINARY = resolve(process.env.FRAMEWISE ?? join(SOURCE, 'build/framewise'));

export const framewise = (words, cwd) => spawnSync(BINARY, words, { cwd, encoding: 'utf8', maxBuffer: 1e8 });

/** A folder, a browser and any servers, all gone after `close`. */
export async function workbench() {
  const folder = mkdtempSync(join(tmpdir(), 'framewise-pages-'));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  const servers = [];
  return {
    folder,
    page,
    problems,
    copy: (from, to) => cpSync(join(SOURCE, from), join(folder, to), { recursive: true }),
    async mark(...words) {
      const server = spawn(BINARY, ['mark', ...words], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
      servers.push(server);
      const [address] = await once(createInterface(server.stdout), 'line');
      await page.goto(address);
      await shows(page, 0);
      return address;
    },
    async close() {
      for (const server of servers) server.kill();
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
export const says = (page, text) => page.locator('#status', { hasText: text }).waitFor({ timeout: 120_000 });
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

export async function measure(page) {
  await press(page, 'Measure');
  await says(page, 'Measured.');
}
