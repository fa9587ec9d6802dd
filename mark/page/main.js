// Shows the view that the address names: #choose, #folder, or a take as #3, #3@120 or #3@120-160. It also follows the
// folder's state.
import { ask } from './api.js';
import { showChooser } from './chooser.js';
import { joinControls } from './controls.js';
import { part, refill, say } from './dom.js';
import { drawFolder, stateOf, takeLink } from './folder_view.js';
import { SceneView } from './scene_view.js';
import { Stage } from './stage.js';
import { OpenTake } from './take_view.js';
import { Timeline } from './timeline.js';
import { attempt, plainWords } from './words.js';

/** Milliseconds between looks at the folder's state. */
const WATCH_PAUSE = 700;

/** @type {OpenTake | undefined} */
let open;
/** @type {Folder} */
let folder = await ask('folder');
/** @type {Set<number>} */
const visited = new Set();
let showings = 0;
let isPressed = false;
/** What the queue and the folder's view were last drawn from. */
let drawn = '';

/** @type {TakeHost} */
const host = {
  stage: new Stage(() => open),
  timeline: new Timeline(() => open),
  scene: new SceneView(() => open),
  folder: () => folder,
  isPressed: () => isPressed,
  learn: () => attempt(learn()),
  openNext,
};

/** @returns {Promise<void>} */
async function learn() {
  if ((await open?.saver.save()) === false) return;
  folder.learning = await ask('learn', {});
  say('Learning…');
  open?.render();
}

/** Of the takes that have not been looked at, one in doubt, or else the next down the list; or else the sheet. @returns {void} */
function openNext() {
  const left = folder.queue.filter(({ id, state }) => state !== 'unreadable' && !visited.has(id));
  const listed = left.toSorted((a, b) => a.id - b.id);
  const next = left.find(({ state }) => state === 'doubtful') ?? listed.find(({ id }) => id > (open?.take.id ?? -1)) ?? listed.at(0);
  if (!next) visited.clear();
  location.hash = next ? String(next.id) : 'folder';
}

/** @param {'chooser' | 'folder' | 'take'} view @returns {void} */
function switchTo(view) {
  open?.close();
  open = undefined;
  drawn = '';
  host.timeline.open(undefined);
  host.scene.close();
  for (const id of ['chooser', 'folder', 'take']) part(id).hidden = id !== view;
  part('to-folder').hidden = part('take-buttons').hidden = view !== 'take';
  part('name').textContent = '';
  document.title = 'framewise mark';
  say('');
}

/** @param {number} id @param {number[]} frames None, one to show, or a count's two. @param {number} showing @returns {Promise<void>} */
async function openTake(id, frames, showing) {
  visited.add(id);
  /** @type {Take} */
  const take = await ask(`take/${id}`);
  if (showing !== showings) return;
  const { tool = 'Subject', speed = 1 } = open ?? {};
  switchTo('take');
  const now = (open = Object.assign(new OpenTake(take, host, tool), { speed }));
  host.timeline.open(take);
  host.stage.fit();
  await redraw();
  now.renderNow();
  await now.start(frames);
}

/** @returns {Promise<void>} */
async function showWhatIsNamed() {
  const showing = ++showings;
  const [, id, ...frames] = /^#(\d+)(?:@(\d+)(?:-(\d+))?)?$/.exec(location.hash) ?? (location.hash === '' && folder.queue?.length === 1 ? ['', '0'] : []);
  if (open && (await open.saver.save()) === false && !confirm(`${open.take.name} has changes that could not be saved. Leave them?`)) return history.replaceState(null, '', `#${open.take.id}`);
  if (folder.canChoose && (!folder.queue || location.hash === '#choose')) {
    switchTo('chooser');
    return showChooser(folder.path);
  }
  let problem = '';
  if (id !== undefined) {
    try {
      return await openTake(Number(id), frames.filter(Boolean).map(Number), showing);
    } catch (error) {
      problem = plainWords(/** @type {Error} */ (error).message);
    }
  }
  if (showing !== showings) return;
  // So that a reload does not come back to a take that cannot be opened.
  if (problem) history.replaceState(null, '', '#folder');
  switchTo('folder');
  say(problem, true);
  await refresh();
}

/** @returns {Promise<void>} */
async function redraw() {
  /** @type {Sheet | undefined} */
  const sheet = part('folder').hidden ? undefined : await ask('sheet');
  const text = JSON.stringify([folder, sheet]);
  if (text === drawn || isPressed) return;
  if (sheet) {
    if (drawFolder(folder, sheet, { changed: () => attempt(refresh()), learn: host.learn })) drawn = text;
    return;
  }
  drawn = text;
  if (open) attempt(open.followSheet());
  part('queue').hidden = part('next').hidden = folder.queue.length < 2;
  refill(part('queue'), folder.queue.toSorted((a, b) => a.id - b.id).map((entry) => {
    const link = Object.assign(takeLink(entry.name, entry.id), { ariaCurrent: String(entry.id === open?.take.id), title: entry.doubts.map((text) => plainWords(text)).join('\n') });
    link.append(stateOf(entry));
    return link;
  }));
}

/** @param {Learning} before @returns {Promise<void>} */
async function followLearning(before) {
  const { share, said, error } = folder.learning;
  if (share !== null && !open?.isMeasuring) say(`Learning… ${Math.round(100 * share)}%`);
  if (share !== null || before.share === null) return;
  // Its spec now names what was learned.
  if (open && !open.draft.own.reviewed && !open.draft.isUnsaved && !error) await openTake(open.take.id, [open.frame], ++showings);
  say((error ? [error] : said).map((line) => plainWords(line)).join(' '), error !== '');
  open?.render();
}

/** @returns {Promise<void>} */
async function refresh() {
  if (!folder.queue || !part('chooser').hidden) return;
  const before = folder.learning;
  folder = await ask('folder');
  await redraw();
  await followLearning(before);
}

/** @returns {Promise<void>} */
async function watch() {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, WATCH_PAUSE));
    // So that a reload comes back to this frame.
    if (open && location.hash.split('@')[0] === `#${open.take.id}`) history.replaceState(null, '', `#${open.take.id}@${open.frame}`);
    await refresh().catch((/** @type {Error} */ error) => say(plainWords(error.message), true));
  }
}

joinControls(() => open, host);
document.addEventListener('pointerdown', (event) => (isPressed = !(event.target instanceof HTMLSelectElement)), true);
for (const released of ['pointerup', 'pointercancel', 'focusout']) {
  document.addEventListener(released, () => {
    if (released !== 'focusout') isPressed = false;
    setTimeout(() => open?.renderIfDue());
  }, true);
}
window.addEventListener('hashchange', () => attempt(showWhatIsNamed()));
window.addEventListener('beforeunload', (event) => {
  // What is being typed is entered, and so kept. Only work that the server has refused needs a question.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (open?.draft.isUnsaved && !part('alarm').hidden) event.preventDefault();
});

attempt(showWhatIsNamed());
attempt(watch());
