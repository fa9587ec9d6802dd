// A result's events as one list, and the corrections that settle them. Corrections apply in order: a set replaces what it
// overlaps, and a strike removes what holds its frame.

/** The note of a strike that only clears the place which an event was moved from. */
const MOVED = 'moved';

/** @param {string} of @returns {boolean} */
export const isAnInstant = (of) => of === 'onset' || of === 'cut';

/** @param {string} of @returns {string} */
export const kindName = (of) => new Map([['hitlag', 'Hitlag'], ['victimHitlag', "Victim's hitlag"], ['onset', 'Onset'], ['cut', 'Cut']]).get(of) ?? (/^cue\b/.test(of) ? `C${of.slice(1)}` : `Cue ${of}`);

/** @param {FoundEvent} event @returns {Span} */
export const spanOf = ({ start, end }) => [start, end ?? start + 1];

/** @param {Span} a @param {Span} b @returns {boolean} */
export const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];

/** @param {Correction} correction @returns {Span} */
export const reachOf = ({ set, strike = 0 }) => set ?? [strike, strike + 1];

/** @param {Pick<FoundEvent, 'of' | 'start' | 'read'> | undefined} a @param {FoundEvent} b @returns {boolean} */
export const isSame = (a, b) => a?.of === b.of && (a.read === undefined ? a.start === b.start : a.read === b.read);

/** @param {Result} result @returns {FoundEvent[]} */
function measuredEvents(result) {
  /** @type {FoundEvent[]} */
  const events = [];
  for (const [of, actor] of /** @type {const} */ ([['hitlag', result], ['victimHitlag', result.victim]])) {
    for (const { start, end, ticks, low, high, doubt, corrected } of [...(actor?.hitlag ?? []), ...(actor?.doubtful ?? [])]) {
      events.push({ of, title: `${kindName(of)}: ${ticks} ticks${low === high ? '' : ` (${low} to ${high})`}`, start, end, doubt: doubt ?? '', corrected });
    }
  }
  for (const [of, believed] of Object.entries(result.cues)) {
    const remarks = result.cueRemarks.filter((remark) => remark.cue === of);
    const spans = new Map([...believed, ...remarks.flatMap(({ span }) => (span ? [span] : []))].map((span) => [span[0], span[1]]));
    for (const [start, end] of spans) {
      const own = remarks.filter(({ span }) => span?.[0] === start).map(({ remark }) => remark);
      const doubt = own.find((remark) => remark.startsWith('doubtful: '))?.slice('doubtful: '.length) ?? '';
      events.push({ of, title: kindName(of), start, end, doubt, corrected: own.includes('corrected') });
    }
  }
  for (const [of, turns] of /** @type {const} */ ([['onset', result.onsets], ['cut', result.cuts]])) {
    for (const { frame, doubt, corrected } of turns) events.push({ of, title: kindName(of), start: frame, doubt: doubt ?? '', corrected });
  }
  return events;
}

/** In the order of their frames, with the corrections that are yet to be measured already made. @param {Session} session @returns {FoundEvent[]} */
export function eventsOf({ measured, draft }) {
  const found = measured ? measuredEvents(measured.result) : [];
  // One that was set by a correction which has since been undone is gone.
  let events = found.filter(({ corrected }) => !corrected);
  for (const correction of draft.whole.corrections ?? []) {
    const { of, set } = correction;
    events = events.filter((event) => event.of !== of || !overlap(spanOf(event), reachOf(correction)));
    if (!set) continue;
    const known = found.find((event) => event.of === of && event.corrected && String(spanOf(event)) === String(set));
    events.push(known ?? { of, title: kindName(of), start: set[0], end: isAnInstant(of) ? undefined : set[1], doubt: '', corrected: true });
  }
  return events.sort((a, b) => a.start - b.start);
}

/** The strikes that a person made, each with its place among the corrections. @param {Spec} spec @returns {{of: string, frame: number, index: number}[]} */
export const strikesOf = ({ corrections = [] }) => corrections.flatMap(({ of, strike, note }, index) => (strike === undefined || note === MOVED ? [] : [{ of, frame: strike, index }]));

/** Puts an event at these frames, which must be no other's. @param {Spec} spec @param {FoundEvent} event @param {Span} span @returns {void} */
export function setEvent(spec, event, span) {
  const corrections = (spec.corrections ??= []);
  const { of } = event;
  const was = spanOf(event);
  const own = corrections.findLastIndex((each) => each.of === of && String(each.set) === String(was));
  const before = corrections[own - 1];
  // An event's own correction may be rewritten only if what it had replaced stays replaced.
  const isCovered = (span[0] <= was[0] && span[1] >= was[1]) || (before?.of === of && (before.note === MOVED || (before.set && overlap(before.set, was) && overlap(before.set, span))));
  if (own === corrections.length - 1 && own >= 0 && isCovered) {
    corrections[own].set = span;
    return;
  }
  if (!overlap(was, span)) corrections.push({ of, strike: was[0], note: MOVED });
  corrections.push({ of, set: span });
}

/** @param {Spec} spec @param {FoundEvent} event @returns {void} */
export function strikeEvent(spec, { of, start }) {
  (spec.corrections ??= []).push({ of, strike: start });
}

/** Takes back every correction that led to this event. @param {Spec} spec @param {FoundEvent} event @returns {void} */
export function resetEvent(spec, event) {
  const corrections = spec.corrections ?? [];
  let span = spanOf(event);
  for (let i = corrections.length - 1; i >= 0; i--) {
    const { of, set } = corrections[i];
    if (of !== event.of || !set || !overlap(set, span)) continue;
    const isMoved = corrections[i - 1]?.note === MOVED;
    span = isMoved ? reachOf(corrections[--i]) : set;
    corrections.splice(i, isMoved ? 2 : 1);
  }
  if (corrections.length === 0) spec.corrections = undefined;
}
