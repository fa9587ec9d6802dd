// Choosing the folder of takes, where the command was given none.
import { ask } from './api.js';
import { button, list, make, note, part, refill, row, textField } from './dom.js';
import { attempt, counted } from './words.js';

/** @param {string} path @returns {Promise<void>} */
async function choose(path) {
  await ask('choose', { path });
  history.replaceState(null, '', '#folder');
  location.reload();
}

/** @param {string} [at] By default, where the command was started. @returns {Promise<void>} */
export async function showChooser(at) {
  /** @type {FolderList} */
  const { path, parent, home, videos, folders } = await ask(at ? `folders?${new URLSearchParams({ path: at })}` : 'folders');
  const entries = folders.map((folder) => {
    const entry = Object.assign(button(folder.name, () => attempt(showChooser(folder.path))), { className: 'entry' });
    entry.append(make('small', { className: 'settled' }, folder.videos > 0 && counted(folder.videos, 'video')));
    return entry;
  });
  refill(part('chooser'), [
    make('h1', {}, 'Choose the folder that holds your takes'),
    row(Object.assign(button('↑ Up', () => attempt(showChooser(parent))), { disabled: parent === path }), home && button('Home', () => attempt(showChooser(home))),
      textField('Folder', path, (typed) => attempt(showChooser(typed))),
      Object.assign(button(videos > 0 ? `Open its ${counted(videos, 'video')}` : 'Open this folder', () => attempt(choose(path))), { className: videos > 0 ? 'main' : '' })),
    note('faint', 'Videos in its subfolders are taken too. Your marks are saved beside each video, and no video is changed.'),
    list(...entries),
  ]);
}
