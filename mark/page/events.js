// A result's events as one list, and the corrections that settle them.

/** Doubtful ones first, and each kind in the order of its frames. @param {Result} result @returns {FoundEvent[]} */
export function eventsOf(result) {
  /** @type {FoundEvent[]} */
  const events = [];
  for (const [of, actor] of /** @type {const} */ ([['hitlag', result], ['victimHitlag', result.victim]])) {
    for (const { start, end, ticks, low, high, doubt, corrected } of [...(actor?.hitlag ?? []), ...(actor?.doubtful ?? [])]) {
      const title = `${of === 'hitlag' ? 'Hitlag' : "Victim's hitlag"}: ${ticks} ticks${low === high ? '' : ` (${low} to ${high})`}`;
      events.push({ of, title, start, end, doubt: doubt ?? '', corrected });
    }
  }
  for (const [of, believed] of Object.entries(result.cues)) {
    const remarks = result.cueRemarks.filter((remark) => remark.cue === of);
    const spans = new Map([...believed, ...remarks.flatMap(({ span }) => (span ? [span] : []))].map((span) => [span[0], span[1]]));
    for (const [start, end] of spans) {
      const own = remarks.filter(({ span }) => span?.[0] === start).map(({ remark }) => remark);
      const doubt = own.find((remark) => remark.startsWith('doubtful: '))?.slice('doubtful: '.length) ?? '';
      events.push({ of, title: `Cue ${of}`, start, end, doubt, corrected: own.includes('corrected') });
    }
  }
  for (const [of, title, turns] of /** @type {const} */ ([['onset', 'Onset', result.onsets], ['cut', 'Cut', result.cuts]])) {
    for (const { frame, doubt, corrected } of turns) events.push({ of, title, start: frame, doubt: doubt ?? '', corrected });
  }
  return events.sort((a, b) => Number(!a.doubt) - Number(!b.doubt) || a.start - b.start);
}

/** @param {FoundEvent | undefined} a @param {FoundEvent} b @returns {boolean} */
export const isSame = (a, b) => a?.of === b.of && a.start === b.start;

/** Accepts an event, at these frames. @param {Spec} spec @param {FoundEvent} event @param {number} start @param {number} [end] @returns {void} */
export function setEvent(spec, event, start, end = start + 1) {
  const corrections = (spec.corrections ??= []);
  const own = corrections.findLast(({ of, set }) => of === event.of && set?.[0] === event.start);
  if (own && event.corrected && event.end !== undefined) {
    own.set = [start, end];
    return;
  }
  // A set replaces only what it overlaps.
  if (start >= (event.end ?? event.start + 1) || end <= event.start) strikeEvent(spec, event);
  corrections.push({ of: event.of, set: [start, end] });
}

/** @param {Spec} spec @param {FoundEvent} event @returns {void} */
export function strikeEvent(spec, event) {
  (spec.corrections ??= []).push({ of: event.of, strike: event.start });
}
