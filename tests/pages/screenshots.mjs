// Makes the pictures in docs/images from the sample: node tests/pages/screenshots.mjs [FOLDER]
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { framewise, goTo, measure, press, shows, SOURCE, workbench } from './support.mjs';

const folder = process.argv[2] ?? join(SOURCE, 'docs/images');
const bench = await workbench();
const { page } = bench;
const shoot = (name) => page.screenshot({ path: join(folder, `${name}.jpg`), quality: 82 });
try {
  bench.copy('recordings', '.');
  framewise(['run'], bench.folder);
  await page.goto(pathToFileURL(join(bench.folder, 'out/report.html')).href);
  await shoot('report');

  await bench.mark('takes');
  await page.locator('#queue button', { hasText: 'jump' }).click();
  await page.locator('#name', { hasText: 'jump' }).waitFor();
  await measure(page);
  await goTo(page, 88);
  await shoot('mark-motion');

  await page.locator('#queue button', { hasText: 'sparring' }).click();
  await shows(page, 0);
  await measure(page);
  await page.locator('.event', { hasText: 'Hitlag' }).first().click();
  await press(page, 'Cue');
  await page.mouse.move(700, 380);
  await page.locator('#queue small.waiting').first().waitFor({ state: 'detached' });
  await shoot('mark');
} finally {
  await bench.close();
}
