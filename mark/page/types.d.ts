// What passes between the page and the server. docs/formats.md and docs/commands.md define the keys.

type Point = [x: number, y: number];
type Box = [x: number, y: number, width: number, height: number];
type Span = [start: number, end: number];

interface Mark { frame?: number; box: Box; feet?: Point; full?: number; fill?: number }
interface Cue { box: Box; active: string | number }
interface Landmark { name?: string; world?: number[]; frame?: number; pixel?: Point }
interface Correction { of: string; strike?: number; set?: Span }

interface Read {
  read: string;
  name?: string;
  action?: string;
  outcome?: string;
  busy?: string;
  stun?: string;
  from?: unknown;
  to?: unknown;
  between?: string[];
  frames?: Span;
}

interface Spec {
  video?: string;
  extends?: string;
  body?: string;
  character?: string;
  scene?: string;
  gameFps?: number;
  groundHeight?: number;
  waterLevel?: number;
  verticalFov?: number;
  subject?: Mark;
  victim?: Mark;
  meter?: Mark;
  cues?: Record<string, Cue>;
  landmarks?: Landmark[];
  knownLength?: { frame?: number; pixels: [Point, Point]; metres?: number };
  corrections?: Correction[];
  measure?: Read[];
}

interface Take {
  id: number;
  name: string;
  specName: string;
  spec: Spec;
  stamp: string;
  width: number;
  height: number;
  times: number[];
  actions: Record<string, string[]>;
}

interface Inspection { inherited: Spec; nodes: { name: string; world: number[] }[]; problem: string }
interface QueueEntry { id: number; name: string; state: string; doubts: string[] }

interface Hitlag { start: number; end: number; ticks: number; low: number; high: number; corrected: boolean; doubt?: string }
interface Turn { frame: number; corrected: boolean; doubt: string | null }
interface Count { name: string; ticks: number | null; trials: { from: number; to: number; ticks: number; flags: string[] }[] }

interface Result {
  hitlag: Hitlag[];
  doubtful: Hitlag[];
  victim?: { hitlag: Hitlag[]; doubtful: Hitlag[] };
  cues: Record<string, Span[]>;
  cueRemarks: { cue: string; span: Span | null; remark: string }[];
  onsets: Turn[];
  cuts: Turn[];
  counts: Count[];
  moves: { name: string; figures: Count[] }[];
  readings: { field: string; value: number; low: number | null; high: number | null; unit: string; frames: Span }[];
  camera?: { landmarks: { name: string; frame: number; error: number | null; used: boolean }[] };
  failures: { why: string }[];
  warnings: string[];
}

interface Drawing {
  signals: { name: string; of: string; values: (number | null)[] }[];
  tracks: { role: string; size?: Point; pixels: (Point | null)[] }[];
  landmarks: { name: string; pixels: (Point | null)[] }[];
}

interface Measured { result: Result; drawing: Drawing }

/** Anything that a correction can be of. One at an instant has no `end`. */
interface FoundEvent { of: string; title: string; start: number; end?: number; doubt: string; corrected: boolean }

/** What the panels need of the page. */
interface Session {
  take: Take;
  draft: import('./draft.js').Draft;
  nodes: Inspection['nodes'];
  /** The frame that is on screen. */
  frame: number;
  tool: string;
  /** The cue whose box the next drag replaces. */
  redrawnCue?: string;
  measured?: Measured;
  /** The spec's text when it was measured. */
  measuredFrom: string;
  selected?: FoundEvent;
  goTo(frame: number): void;
  render(): void;
}
