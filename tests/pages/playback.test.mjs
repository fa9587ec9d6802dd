import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { goTo, shows, withEachTest } from './support.mjs';

let bench;
let page;
withEachTest((fresh) => ({ page } = bench = fresh));

/** Each frame's number is in its brightness, in two digits of base 20. */
async function openNumbers(name) {
  const filter = "nullsrc=s=320x180:r=60:d=6,geq=lum='30+10*if(lt(X,160),floor(N/20),mod(N,20))':cb=128:cr=128";
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', filter, '-c:v', 'libx264', '-g', '50', '-bf', '3', '-crf', '10', '-pix_fmt', 'yuv420p', name], { cwd: bench.folder });
  await bench.mark(name);
}

const seen = () => page.locator('#picture').evaluate((canvas) => [0.25, 0.75].reduce((number, across) => {
  const grey = canvas.getContext('2d').getImageData(across * canvas.width, canvas.height / 2, 1, 1).data[1];
  return 20 * number + Math.round(((grey * 219) / 255 + 16 - 30) / 10);
}, 0));
const passes = (frame) => page.waitForFunction((wanted) => Number(document.getElementById('frame').value) > wanted, frame);

test("the page's frame is the decoder's, in any order and after playing", async () => {
  for (const name of ['numbers.mp4', 'numbers.mkv', 'numbers.avi']) {
    await openNumbers(name);
    for (const frame of [359, 101, 250, 1]) {
      await goTo(page, frame);
      assert.equal(await seen(), frame, name);
      await page.keyboard.press('ArrowLeft');
      await shows(page, frame - 1);
      assert.equal(await seen(), frame - 1, name);
    }
    await page.keyboard.press(' ');
    await passes(30);
    await page.keyboard.press(' ');
    const frame = Number(await page.locator('#frame').inputValue());
    await shows(page, frame);
    assert.equal(await seen(), frame, name);
  }
});

test('a loop goes round the chosen frames at any speed, and a held key steps on', async () => {
  await openNumbers('numbers.mp4');
  for (const [speed, start] of [['2×', 100], ['¼×', 200]]) {
    await page.getByLabel('Speed').selectOption(speed);
    await goTo(page, start);
    await page.keyboard.press('i');
    await page.keyboard.press('l');
    await passes(start + 5);
    await page.waitForFunction((first) => Number(document.getElementById('frame').value) < first, start);
    await page.keyboard.press(' ');
    await page.keyboard.press('l');
  }
  await goTo(page, 10);
  for (let frame = 11; frame < 15; frame++) {
    await page.keyboard.down('ArrowRight');
    await shows(page, frame);
  }
  assert.equal(await seen(), 14);
});
