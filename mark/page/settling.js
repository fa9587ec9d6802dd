// A person's word on events: choosing one, and accepting, moving, striking or adding it.
import { part, say } from './dom.js';
import { eventsOf, isAnInstant, isSame, kindName, overlap, setEvent, spanOf, strikeEvent } from './events.js';
import { handCountsOf } from './hand_counts.js';

/** Frames that a new event lasts, unless it is given an in. */
const USUAL_LENGTH = 4;
const NONE_CHOSEN = 'Choose an event first: N goes to the next.';

/** The chosen event as it now is; none if it has gone. @param {Session} session @returns {FoundEvent | undefined} */
export const selectedOf = (session) => [...eventsOf(session), ...handCountsOf(session.draft.whole)].find((event) => isSame(session.selected, event));

/** @param {Session} session @param {FoundEvent | undefined} event @returns {void} */
export function select(session, event) {
  session.selected = event;
  if (part('status').textContent === NONE_CHOSEN) say('');
  if (event) session.goTo(event.start);
  session.render();
}

/** Doubtful ones first. @param {Session} session @returns {FoundEvent[]} */
const inTurn = (session) => eventsOf(session).sort((a, b) => Number(!a.doubt) - Number(!b.doubt));

/** @param {Session} session @param {1 | -1} way @returns {void} */
export function selectNext(session, way = 1) {
  const events = inTurn(session);
  const place = events.findIndex((event) => isSame(session.selected, event));
  if (events.length === 0) return say('There is no event to go to.');
  const onward = events.find(({ doubt, start }) => doubt || start > session.frame) ?? events[0];
  select(session, place < 0 ? onward : events.at((place + way) % events.length));
}

/** @param {Session} session @param {Pick<FoundEvent, 'of' | 'start'>} event @param {Span} span @returns {FoundEvent | undefined} */
const neighbourAt = (session, event, span) => eventsOf(session).find((other) => other.of === event.of && !isSame(event, other) && overlap(spanOf(other), span));

/** Moves one end of the chosen event, and shows that frame. @param {Session} session @param {'start' | 'end'} end @param {number} frame @returns {void} */
export function nudge(session, end, frame) {
  const event = selectedOf(session);
  if (!event) return say(NONE_CHOSEN, true);
  if (frame < 0 || frame >= session.take.times.length) return;
  const moved = { ...event, [event.end === undefined ? 'start' : end]: frame };
  const span = spanOf(moved);
  if (span[1] <= span[0]) return say('It has to end after it starts. Move its other end first.', true);
  const neighbour = neighbourAt(session, event, span);
  if (neighbour) return say(`That would run into the one at frame ${neighbour.start}. Move or strike that first.`, true);
  session.selected = moved;
  session.draft.edit((spec) => {
    if (event.read === undefined) setEvent(spec, event, span);
    else Object.assign(spec.measure?.[event.read] ?? {}, { from: { frame: span[0] }, to: { frame: span[1] } });
  });
  session.goTo(frame);
}

/** Then on to the next that is in doubt, or else the next in time. @param {Session} session @param {boolean} accepts @returns {void} */
export function settle(session, accepts) {
  const event = selectedOf(session);
  if (!event) return say(NONE_CHOSEN, true);
  const { read } = event;
  if (read !== undefined) {
    session.selected = undefined;
    if (!accepts) session.draft.edit(({ measure }) => measure?.splice(read, 1));
    return session.render();
  }
  const others = eventsOf(session).filter((other) => !isSame(event, other));
  const later = others.filter(({ start }) => start >= event.start);
  const next = later.find(({ doubt }) => doubt) ?? others.find(({ doubt }) => doubt) ?? later.find(({ corrected }) => !corrected);
  session.draft.edit((spec) => (accepts ? setEvent(spec, event, spanOf(event)) : strikeEvent(spec, event)));
  select(session, next);
}

/** From the in to this frame if there is one, and otherwise from this frame, as far as there is room. @param {Session} session @param {string} of @returns {void} */
export function addEvent(session, of) {
  const { frame, inFrame = frame, take } = session;
  const start = isAnInstant(of) ? frame : Math.min(frame, inFrame);
  const room = eventsOf(session).find((other) => other.of === of && other.start > start)?.start ?? take.times.length - 1;
  /** @type {Span} */
  const span = [start, inFrame === frame ? Math.min(frame + USUAL_LENGTH, room) : Math.max(frame, inFrame)];
  if (isAnInstant(of)) span[1] = start + 1;
  const neighbour = neighbourAt(session, { of, start: -1 }, [start, Math.max(span[1], start + 1)]);
  if (neighbour) return say(`${kindName(of)}: there is one here already, from frame ${neighbour.start}.`, true);
  if (span[1] <= start) return say('The video ends here.', true);
  Object.assign(session, { inFrame: undefined, selected: { of, start } });
  session.draft.edit((spec) => (spec.corrections ??= []).push({ of, set: span }));
}
