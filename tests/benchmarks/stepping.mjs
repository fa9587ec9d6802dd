// Times a step in the marking page, from the key to the painted frame: node tests/benchmarks/stepping.mjs VIDEO
// It prints the median, the 99th percentile and the slowest, in milliseconds, for steps 100 ms apart.
import { resolve } from 'node:path';

import { goTo, workbench } from '../pages/support.mjs';

const bench = await workbench();
try {
  await bench.mark(resolve(process.argv[2]));
  const last = Number(await bench.page.locator('#frame').getAttribute('max'));
  const figures = {};
  for (const [name, key, from] of [['forward', '.', 0], ['back', ',', last]]) {
    await goTo(bench.page, from);
    const times = await bench.page.evaluate(async ([pressed, steps]) => {
      const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
      const taken = [];
      await pause(500);
      for (let step = 0; step < steps; step++) {
        const began = performance.now();
        await new Promise((shown) => {
          new MutationObserver((_, watcher) => shown(watcher.disconnect())).observe(document.getElementById('picture'), { attributeFilter: ['data-frame'] });
          document.dispatchEvent(new KeyboardEvent('keydown', { key: pressed }));
        });
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        taken.push(performance.now() - began);
        await pause(100 - taken.at(-1));
      }
      return taken.sort((a, b) => a - b);
    }, [key, Math.min(last, 300)]);
    Object.assign(figures, { [`${name} median`]: times[times.length >> 1], [`${name} 99th`]: times[Math.floor(0.99 * times.length) - 1], [`${name} slowest`]: times.at(-1) });
  }
  console.log(JSON.stringify(figures));
} finally {
  await bench.close();
}
