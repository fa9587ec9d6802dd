// What is drawn over the frame. Dashes, shapes and labels tell marks apart, and colour only repeats them.
import { cuesOf } from './draft.js';

const INKS = { subject: '#6fd394', victim: '#ff9187', cue: '#7fd4ff', meter: '#ffc457', landmark: '#ff8cf0', measured: '#ffffff' };
const TRAIL_FRAMES = 30;

/**
 * @param {CanvasRenderingContext2D} pen @param {Session} session
 * @param {(corner: Point) => Point} place From the picture's top left corner to the canvas.
 * @returns {void}
 */
export function drawOverlay(pen, session, place) {
  const spec = session.draft.whole;
  const here = session.frame;
  /** @param {Point} pixel @returns {Point} */
  const centre = ([x, y]) => place([x + 0.5, y + 0.5]);

  /** @param {string} text @param {Point} at @param {string} ink @returns {void} */
  function label(text, [x, y], ink) {
    pen.fillStyle = '#000b';
    pen.fillRect(x - 1, y - 17, pen.measureText(text).width + 8, 16);
    pen.fillStyle = ink;
    pen.fillText(text, x + 3, y - 5);
  }

  /** @param {string} ink @param {number[]} dashes @param {(path: Path2D) => void} trace @returns {void} */
  function stroke(ink, dashes, trace) {
    const path = new Path2D();
    trace(path);
    pen.setLineDash(dashes);
    for (const [colour, width] of /** @type {const} */ ([['#0009', 3.5], [ink, 1.5]])) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
    }
  }

  /** @param {string} name @param {Box} box @param {string} ink @param {number[]} [dashes] @returns {void} */
  function outline(name, [x, y, width, height], ink, dashes = []) {
    const [[left, top], [right, bottom]] = [place([x, y]), place([x + width, y + height])];
    stroke(ink, dashes, (path) => path.rect(left, top, right - left, bottom - top));
    label(name, [left, top], ink);
  }

  /** @param {string} name @param {Point} pixel @param {string} ink @returns {void} */
  function cross(name, pixel, ink) {
    const [x, y] = centre(pixel);
    stroke(ink, [], (path) => path.addPath(new Path2D(`M${x - 7} ${y}h14M${x} ${y - 7}v14`)));
    if (name) label(name, [x + 6, y - 3], ink);
  }

  /** @param {Point[]} pixels @param {string} ink @returns {void} */
  const line = (pixels, ink) => stroke(ink, [], (path) => pixels.forEach((pixel) => path.lineTo(...centre(pixel))));

  for (const role of /** @type {const} */ (['subject', 'victim', 'meter'])) {
    const mark = spec[role];
    if (!mark?.box || (mark.frame ?? 0) !== here) continue;
    outline(role, mark.box, INKS[role]);
    if (mark.feet) cross('feet', mark.feet, INKS[role]);
  }
  for (const [name, { box }] of cuesOf(spec)) outline(name, box, INKS.cue);
  for (const { name, frame, pixel } of spec.landmarks ?? []) {
    if (pixel && (frame ?? 0) === here) cross(name ?? '', pixel, INKS.landmark);
  }
  if (spec.knownLength?.pixels && (spec.knownLength.frame ?? 0) === here) {
    line(spec.knownLength.pixels, INKS.landmark);
    label(`${spec.knownLength.metres ?? '?'} m`, centre(spec.knownLength.pixels[0]), INKS.landmark);
  }

  for (const { role, size, pixels } of session.measured?.drawing.tracks ?? []) {
    const at = pixels[here];
    // With no box, it is only where the fight is, and would be taken for a character.
    if (!at || (role === 'subject' && !spec.subject)) continue;
    const ink = role === 'victim' ? INKS.victim : INKS.subject;
    line(pixels.slice(Math.max(here - TRAIL_FRAMES, 0), here + 1).flatMap((pixel) => (pixel ? [pixel] : [])), ink);
    const isMarkedHere = (role === 'subject' || role === 'victim') && spec[role] && (spec[role].frame ?? 0) === here;
    if (size && !isMarkedHere) outline(`${role}, tracked`, [at[0] - size[0] / 2, at[1] - size[1] / 2, ...size], ink, [6, 4]);
    if (!size) cross('', at, ink);
  }
  for (const { pixels } of session.measured?.drawing.landmarks ?? []) {
    const at = pixels[here];
    if (at) stroke(INKS.measured, [], (path) => path.arc(...centre(at), 5, 0, 2 * Math.PI));
  }
}
