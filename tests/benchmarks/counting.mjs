// Times playback and a count by hand in the marking page: node tests/benchmarks/counting.mjs VIDEO
// It prints the frames shown and dropped in five seconds of play, and the seconds from the command to a count's ticks.
// The count is made in the middle of the video, with a person's pace between keys.
import { cpSync } from 'node:fs';
import { extname, join } from 'node:path';

import { workbench } from '../pages/support.mjs';

const KEY_PAUSE = 150;
const bench = await workbench();
const { page } = bench;
try {
  const name = `take${extname(process.argv[2])}`;
  cpSync(process.argv[2], join(bench.folder, name));
  const began = performance.now();
  await bench.mark(name);
  await page.locator('#timeline').click();
  for (const key of ['.', '.', '.', 'i', '>', '>', '>', '>', ',', ',', 'o', 'N', '1', 'Enter']) await page.keyboard.press(key, { delay: KEY_PAUSE });
  await page.locator('.by-hand b').waitFor({ timeout: 120_000 });
  const countSeconds = (performance.now() - began) / 1000;

  await page.keyboard.press(' ');
  const quality = () => page.locator('#video').evaluate((video) => [performance.now(), video.getVideoPlaybackQuality().totalVideoFrames, video.getVideoPlaybackQuality().droppedVideoFrames]);
  await page.waitForTimeout(1500);
  const before = await quality();
  await page.waitForTimeout(5000);
  const [milliseconds, decoded, dropped] = (await quality()).map((value, i) => value - before[i]);
  console.log(JSON.stringify({ countSeconds, shownPerSecond: (1000 * (decoded - dropped)) / milliseconds, dropped }));
} finally {
  await bench.close();
}
