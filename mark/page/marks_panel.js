// What has been marked, and the facts about the recording that go with it.
import { button, card, choice, labelled, make, numberField, row, textField } from './dom.js';
import { cuesOf } from './draft.js';

/** @typedef {import('./dom.js').Child} Child */

/** Of the scenes near a take, as many are offered beside the tools. */
const MOST_SCENES = 2;

let isSceneOpen = false;

/** @param {Session} session @param {string} name @param {number | undefined} frame @param {Child} remove @returns {HTMLElement} */
function heading(session, name, frame, remove) {
  return row(make('b', { className: 'wide' }, name), button(`frame ${frame ?? 0}`, () => session.goTo(frame ?? 0)), remove);
}

/** What comes from the preset can be drawn again, but not taken away. @param {Session} session @param {keyof Spec} key @returns {Child} */
function remover({ draft }, key) {
  if (!(key in draft.own)) return make('small', {}, 'from the preset');
  return button('✕', () => draft.edit((spec) => {
    spec[key] = undefined;
    // What was said of a victim's hitlag goes with the victim.
    if (key === 'victim') spec.corrections &&= spec.corrections.filter(({ of }) => of !== 'victimHitlag');
  }), `Remove the ${key === 'knownLength' ? 'known length' : key}`);
}

/** @param {Spec} spec @param {string} from @param {string} to @returns {void} */
function renameCue(spec, from, to) {
  if (!to || Object.hasOwn(spec.cues ?? {}, to)) return;
  spec.cues = Object.fromEntries(Object.entries(spec.cues ?? {}).map(([name, cue]) => [name === from ? to : name, cue]));
  /** @type {(key: string, value: unknown) => unknown} */
  const renamed = (key, value) => (['cue', 'busy', 'stun', 'of'].includes(key) && value === from ? to : value);
  for (const key of /** @type {const} */ (['measure', 'corrections'])) spec[key] &&= JSON.parse(JSON.stringify(spec[key]), renamed);
}

/** @param {Session} session @param {string} name @param {Cue} cue @returns {HTMLElement} */
function cueCard(session, name, cue) {
  const { draft } = session;
  const remove = () => draft.edit((spec) => {
    spec.cues = Object.fromEntries(Object.entries(spec.cues ?? {}).filter(([other]) => other !== name));
    spec.corrections &&= spec.corrections.filter(({ of }) => of !== name);
  });
  const redraw = () => Object.assign(session, { tool: 'Cue', redrawnCue: name }).render();
  const looks = choice('Active when', [['dim', 'greyed out'], ['bright', 'lit or shown'], ['here', 'as on this frame']],
    typeof cue.active === 'number' ? `as on frame ${cue.active}` : cue.active,
    (look) => draft.edit((spec) => Object.assign(spec.cues?.[name] ?? {}, { active: look === 'here' ? session.frame : look })));
  return card(
    row(make('b', {}, 'Cue'), textField("Cue's name", name, (to) => draft.edit((spec) => renameCue(spec, name, to))), button('✕', remove, 'Remove the cue')),
    row(labelled('active when', looks), button('Redraw', redraw)),
  );
}

/** @param {Session} session @param {Landmark} landmark @param {number} index @returns {HTMLElement} */
function landmarkCard(session, landmark, index) {
  /** @param {(own: Landmark, all: Landmark[]) => void} change @returns {void} */
  const edit = (change) => session.draft.edit(({ landmarks = [] }) => change(landmarks[index], landmarks));
  const known = [...session.nodes, ...(session.draft.whole.landmarks ?? [])];
  /** @param {string | undefined} name @returns {number[] | undefined} */
  const placeOf = (name) => known.find((other) => other.name === name && other.world)?.world;
  // The name of one of the scene's nodes, or of a landmark on another frame, brings its position with it.
  const name = textField("Landmark's name", landmark.name, (to) => edit((own) => Object.assign(own, { name: to, world: placeOf(to) ?? own.world })));
  name.setAttribute('list', 'places');
  const world = landmark.world ?? placeOf(landmark.name) ?? [];
  const axes = ['x', 'y', 'z'].map((axis, i) => labelled(axis, numberField(axis, world[i] ?? undefined, (value) =>
    edit((own) => (own.world = [0, 1, 2].map((j) => (j === i ? value : (own.world ?? world)[j]) ?? NaN))), true)));
  const fit = session.measured?.result.camera?.landmarks.find((other) => other.name === landmark.name && other.frame === (landmark.frame ?? 0));
  const clickAgain = () => {
    Object.assign(session, { tool: 'Landmark', redrawnLandmark: index }).goTo(landmark.frame ?? 0);
    session.render();
  };
  return card(
    row(name, button(`frame ${landmark.frame ?? 0}`, () => session.goTo(landmark.frame ?? 0)), button('✕', () => edit((_, all) => all.splice(index, 1)), 'Remove the landmark')),
    row(...axes, fit && make('small', { className: fit.used ? '' : 'bad' }, fit.used ? `${fit.error?.toFixed(1)} px` : 'left out')),
    row(button('Click it again', clickAgain), session.draft.whole.scene && button('Pick its corner in 3D', () => session.showScene(index))),
  );
}

/** The way to the 3D view: of the take's scene, or else of one that lies near it. @param {Session} session @returns {HTMLElement[]} */
export function sceneButtons(session) {
  const { draft, take } = session;
  const { scene } = draft.whole;
  return (scene ? [scene] : take.scenes.slice(0, MOST_SCENES)).map((file) => Object.assign(button(`Pick corners in ${file.split('/').at(-1)}`, () => {
    draft.edit((spec) => (spec.scene = file));
    session.showScene();
  }), { className: 'main' }));
}

/** @param {Session} session @returns {Child[]} */
function facts(session) {
  const { draft, take } = session;
  const spec = draft.whole;
  /** @type {(key: 'gameFps' | 'groundHeight' | 'waterLevel' | 'verticalFov', name: string) => HTMLElement} */
  const number = (key, name) => labelled(name, numberField(name, spec[key] ?? (key === 'gameFps' ? 60 : undefined), (value) => draft.edit((edited) => (edited[key] = value))));
  /** @type {(key: 'character' | 'body' | 'scene') => (text: string) => void} */
  const setText = (key) => (text) => draft.edit((edited) => (edited[key] = text || undefined));
  const scene = textField("Scene's file", spec.scene, setText('scene'));
  scene.setAttribute('list', 'scenes');
  const details = make('details', { open: isSceneOpen }, make('summary', {}, 'Scene and camera'),
    row(labelled("Scene's file", scene), spec.scene && button('Show in 3D', () => session.showScene())), make('datalist', { id: 'scenes' }, ...take.scenes.map((value) => make('option', { value }))),
    row(number('groundHeight', 'Ground height'), number('waterLevel', 'Water level'), number('verticalFov', 'Vertical FOV')));
  details.addEventListener('toggle', () => (isSceneOpen = details.open));
  return [
    make('h2', {}, 'Game'),
    row(labelled('Character', textField('Character', spec.character, setText('character'))), number('gameFps', 'Ticks a second')),
    take.bodies.length > 1 && row(labelled('Body type', choice('Body type', [['', 'not said'], ...take.bodies], spec.body ?? '', setText('body')))),
    draft.own.learned && row(make('span', { className: 'wide faint', title: draft.own.learned }, 'Hitlag is read as it was learned'),
      button('Stop using it', () => draft.edit((edited) => (edited.learned = undefined)))),
    details,
  ];
}

/** @param {Session} session @param {(() => void) | undefined} share @returns {Child[]} */
export function marksPanel(session, share) {
  const { draft } = session;
  const spec = draft.whole;
  const { meter, knownLength } = spec;
  const names = new Set([...session.nodes, ...(spec.landmarks ?? [])].map(({ name }) => name ?? ''));
  const hasOwnBoxes = ['subject', 'victim', 'cues', 'meter', 'gameFps', 'character', 'body', 'bodyHeight', 'verticalFov'].some((key) => key in draft.own);
  return [
    make('h2', {}, 'Marks'),
    !spec.subject && make('p', { className: 'faint' }, "With no box round the character, any actor's hitlag is taken."),
    ...(/** @type {const} */ (['subject', 'victim'])).map((role) => spec[role] && card(heading(session, role === 'subject' ? 'Subject' : 'Victim', spec[role].frame, remover(session, role)))),
    ...cuesOf(spec).map(([name, cue]) => cueCard(session, name, cue)),
    meter && card(
      heading(session, 'Meter', meter.frame, remover(session, 'meter')),
      row(labelled('a full one holds', numberField('Full', meter.full, (full) => draft.edit((edited) => (edited.meter &&= { ...edited.meter, full })), true)),
        labelled('share here', numberField('Fill', meter.fill ?? 1, (fill) => draft.edit((edited) => (edited.meter &&= { ...edited.meter, fill }))))),
    ),
    knownLength && card(
      heading(session, 'Known length', knownLength.frame, remover(session, 'knownLength')),
      row(labelled('metres', numberField('Metres', knownLength.metres, (metres) => draft.edit((edited) => (edited.knownLength &&= { ...edited.knownLength, metres })), true))),
    ),
    ...(spec.landmarks ?? []).map((landmark, index) => landmarkCard(session, landmark, index)),
    make('datalist', { id: 'places' }, ...[...names].map((value) => make('option', { value }))),
    ...facts(session),
    share && hasOwnBoxes && row(button('Share with the other takes', share, 'Share with the other takes: the boxes, the game and the reads, but no counts by hand')),
  ];
}
