import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const BINARY = resolve(process.env.FRAMEWISE ?? join(SOURCE, 'build/framewise'));

export const FLOOR = { center: [0, -0.5, 0], size: [100, 1, 100], pitch: 0, climbable: false };

/** A trial that stands on the floor, but for what is given. `inputs` may leave keys out. */
export function trialWith({ inputs = [], boxes = [FLOOR], ...rest }) {
  return {
    id: 'Player/own', body: 'Player', needs: ['run'], steps: 60, start: [0, 0, 0], startStamina: null,
    world: { boxes, waterLevel: null },
    inputs: inputs.map((input) => ({ step: 0, move: [0, 0], hold: [], press: [], ...input })),
    ...rest,
  };
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance), `[${actual}] is not [${expected}]`);
}

/** Copies of the project's folders, as `{ to: from }`, that are gone after the test. `engine` is the command that runs there. */
export function game(context, folders, engine) {
  const folder = mkdtempSync(join(tmpdir(), 'framewise gäme-'));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [to, from] of Object.entries(folders)) cpSync(join(SOURCE, from), join(folder, to), { recursive: true });
  const env = { ...process.env, XDG_DATA_HOME: folder, LC_ALL: 'C.UTF-8' };
  const run = ([program, ...words]) => spawnSync(program, words, { cwd: folder, env, encoding: 'utf8', timeout: 60_000 });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const write = (name, content) => writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  const check = (...words) => run([BINARY, 'check', '--engine', engine, ...words]);
  return {
    run,
    read,
    write,
    check,
    edit(name, from, to) {
      assert.ok(read(name).includes(from), `${name} has no ${from}`);
      write(name, read(name).replace(from, to));
    },
    /** The exit status, and the names of the checks with each verdict. */
    verdicts(...words) {
      const { status, stdout, stderr } = check('--json', ...words);
      assert.notEqual(status, 2, stderr);
      const named = (wanted) => JSON.parse(stdout).checks.filter(({ verdict }) => verdict === wanted)
        .map(({ move, field }) => (move ? `${move} ${field}` : field));
      return { status, passed: named('pass').length, failed: named('fail'), skipped: named('skipped') };
    },
    /** The engine's traces of those trials, with no framewise. */
    play(trials, more = {}) {
      write('trials.json', { format: 1, stepSeconds: 1 / 60, trials, ...more });
      const words = engine.split(' ').map((word) => word.replace(/{(trials|traces)}/, (_, name) => join(folder, `${name}.json`)));
      const { status, stderr } = run(words);
      assert.equal(status, 0, stderr);
      return JSON.parse(read('traces.json')).traces;
    },
  };
}
