// What a drag or a click on the frame does to the spec, by the tool in hand.
import { say } from './dom.js';
import { cuesOf, ensureRead, freeName } from './draft.js';

/** Each tool, with what to do with it. Their keys are 1 to 8. */
export const TOOLS = {
  Subject: 'Drag a box round the character, from its head to its feet, on a frame where it stands clear.',
  Victim: 'Drag a box round what it hits.',
  Cue: 'Drag a tight box round a HUD element that changes.',
  Meter: 'Drag a box round the stamina meter.',
  Feet: "Click between the subject's feet, on the frame of its box.",
  Landmark: 'For more accuracy than a height gives: click six or more points whose positions you know. Drag one to move it.',
  Length: 'Drag along something of known length, to use in place of the height of the box.',
  Pan: 'Drag to move the picture.',
};

const SMALLEST_BOX = 4;

/** @param {Session} session @param {Point} from @param {Point} to @returns {Box} */
function boxOf({ take }, from, to) {
  const [[left, right], [top, bottom]] = [take.width, take.height].map((side, axis) =>
    [from[axis], to[axis]].map((value) => Math.round(Math.max(0, Math.min(value, side)))).sort((a, b) => a - b));
  return [left, top, right - left, bottom - top];
}

/** A spec's pixels count from the middle of the first. @param {Point} corner @returns {Point} */
export const pixelOf = ([x, y]) => [Math.round(10 * x - 5) / 10, Math.round(10 * y - 5) / 10];

/** Feet stay where they are on their own frame, and otherwise keep their place in the box. @param {Mark | undefined} before @param {number} frame @param {Box} box @returns {Mark} */
function redrawn(before, frame, box) {
  const mark = { ...before, frame, box };
  if (!before?.feet) return mark;
  const { feet, box: old } = before;
  const isNear = [0, 1].every((axis) => Math.abs(feet[axis] - box[axis] - box[axis + 2] / 2) < 0.75 * box[axis + 2]);
  if ((before.frame ?? 0) === frame && isNear) return mark;
  const [x, y] = [0, 1].map((axis) => box[axis] + ((feet[axis] + 0.5 - old[axis]) * box[axis + 2]) / old[axis + 2]);
  return { ...mark, feet: pixelOf([x, y]) };
}

/** The landmark that the next click puts right: one that was chosen for that, or one on this frame that the solve left out. @param {Session} session @returns {number} Its place, or -1. */
export function landmarkToRedo({ draft, frame, measured, measuredFrom, redrawnLandmark }) {
  if (redrawnLandmark !== undefined) return redrawnLandmark;
  /** @type {Landmark[]} */
  const solved = measuredFrom ? (JSON.parse(measuredFrom).landmarks ?? []) : [];
  const fits = measured?.result.camera?.landmarks ?? [];
  return (draft.whole.landmarks ?? []).findIndex((landmark) => (landmark.frame ?? 0) === frame && solved.some((each) => JSON.stringify(each) === JSON.stringify(landmark)) &&
    fits.some((fit) => !fit.used && fit.name === landmark.name && fit.frame === frame));
}

/** @param {Session} session @param {Spec} spec @param {Point} from @param {Point} to @param {number} grip @returns {void} */
function markLandmark(session, spec, from, to, grip) {
  const { frame } = session;
  const landmarks = (spec.landmarks ??= []);
  const [x, y] = pixelOf(from);
  const held = landmarks.find((known) => (known.frame ?? 0) === frame && known.pixel && Math.hypot(known.pixel[0] - x, known.pixel[1] - y) < grip);
  const known = session.redrawnLandmark === undefined ? (held ?? landmarks[landmarkToRedo(session)]) : landmarks[session.redrawnLandmark];
  session.redrawnLandmark = undefined;
  if (known) Object.assign(known, { frame, pixel: pixelOf(to) });
  else landmarks.push({ name: freeName('landmark', landmarks.map(({ name }) => name)), frame, pixel: pixelOf(to) });
}

/** @param {Session} session @param {Spec} spec @param {Box} box @returns {void} */
function markCue(session, spec, box) {
  const name = session.redrawnCue ?? freeName('cue', cuesOf(spec).map(([known]) => known));
  spec.cues = { ...spec.cues, [name]: { ...spec.cues?.[name], box, active: spec.cues?.[name]?.active ?? 'dim' } };
  if (spec.measure && session.redrawnCue === undefined) ensureRead(spec, { read: 'cues' });
  for (const read of spec.measure ?? []) if (read.read === 'move' && !read.busy) read.busy = name;
  session.redrawnCue = undefined;
}

/** The usual action of that kind of read, if the game has it. @param {Take} take @param {string} read @returns {string | undefined} */
export function usualAction({ actions }, read) {
  return actions[read]?.find((name) => name === (read === 'meter' ? 'sprint' : 'run')) ?? actions[read]?.[0];
}

/** @param {Session} session @param {Spec} spec @param {Point} from @param {Point} to @param {number} grip Pixels within which a drag takes hold of a landmark. @returns {void} */
export function mark(session, spec, from, to, grip) {
  const { tool, frame, take } = session;
  const box = boxOf(session, from, to);
  if (tool === 'Feet') {
    if (!spec.subject) return say('Box the subject first.', true);
    if ((spec.subject.frame ?? 0) === frame) return void (spec.subject.feet = pixelOf(to));
    session.goTo(spec.subject.frame ?? 0);
    return say("This is the frame of the subject's box. Click its feet here.");
  }
  if (tool === 'Landmark') return markLandmark(session, spec, from, to, grip);
  if (tool === 'Length' && Math.hypot(box[2], box[3]) >= 10) {
    spec.knownLength = { ...spec.knownLength, frame, pixels: [pixelOf(from), pixelOf(to)] };
    if (!spec.measure) ensureRead(spec, { read: 'motion', action: usualAction(take, 'motion') });
  }
  if (Math.min(box[2], box[3]) < SMALLEST_BOX) return;
  if (tool === 'Cue') markCue(session, spec, box);
  if (tool === 'Subject') spec.subject = redrawn(spec.subject, frame, box);
  if (tool === 'Victim') spec.victim = redrawn(spec.victim, frame, box);
  if (tool !== 'Meter') return;
  spec.meter = { ...spec.meter, frame, box };
  ensureRead(spec, { read: 'meter', action: usualAction(take, 'meter') });
}
