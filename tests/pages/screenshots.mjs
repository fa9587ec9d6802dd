// Makes the pictures in docs/images from the sample: node tests/pages/screenshots.mjs [FOLDER]
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { countByHand, framewise, goTo, measure, openTake, SOURCE, workbench } from './support.mjs';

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
  await openTake(page, 'jump');
  await measure(page);
  await goTo(page, 88);
  await shoot('mark-motion');

  await openTake(page, 'sparring');
  await countByHand(page, 92, 152, 'Second attack');
  await measure(page);
  await page.locator('.event', { hasText: 'Hitlag' }).first().click();
  await page.locator('#queue small.waiting').first().waitFor({ state: 'detached' });
  await shoot('mark');

  await page.keyboard.press('s');
  await page.locator('#folder a.figure').first().waitFor();
  await shoot('mark-folder');
} finally {
  await bench.close();
}
