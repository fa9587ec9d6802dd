// What passes between the page and the server. docs/formats.md and docs/commands.md define the keys.

type Point = [x: number, y: number];
type Box = [x: number, y: number, width: number, height: number];
type Vector = [x: number, y: number, z: number];
type Span = [start: number, end: number];

interface Mark { frame?: number; box: Box; feet?: Point; full?: number; fill?: number }
interface Cue { box: Box; active: string | number }
interface Landmark { name?: string; world?: number[]; frame?: number; pixel?: Point }
interface Correction { of: string; strike?: number; set?: Span; note?: string }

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
  pool?: boolean;
}

interface Spec {
  video?: string;
  extends?: string;
  body?: string;
  character?: string;
  scene?: string;
  learned?: string;
  freeze?: string;
  reviewed?: boolean;
  gameFps?: number;
  groundHeight?: number;
  waterLevel?: number;
  verticalFov?: number;
  subject?: Mark;
  victim?: Mark;
  meter?: Mark;
  cues?: Record<string, Cue>;
  landmarks?: Landmark[];
  bodyHeight?: number;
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
  bodies: string[];
  scenes: string[];
}

interface Inspection { inherited: Spec; nodes: { name: string; world: number[] }[]; problem: string }
interface QueueEntry { id: number; name: string; state: string; reviewed: boolean; counts: number; doubts: string[]; frames: (number | null)[] }
interface Learning { lesson: number; share: number | null; said: string[]; error: string }
interface SceneMesh { corners: number[]; nodes: { name: string; triangles: number }[]; leftOut: number }
interface FolderList { path: string; parent: string; home: string; videos: number; folders: { name: string; path: string; videos: number }[] }

/** All but `canChoose` is missing until a folder is chosen. */
interface Folder {
  canChoose: boolean;
  path: string;
  settings: { extends: string; presets: string[]; character?: string; gameFps?: number };
  learning: Learning;
  queue: QueueEntry[];
}

interface Hitlag { start: number; end: number; ticks: number; low: number; high: number; corrected: boolean; doubt?: string }
interface Turn { frame: number; corrected: boolean; doubt: string | null }
interface Trial { from: number; to: number; ticks: number; low: number; high: number; hitlag: number; flags: string[] }
interface Count { name: string; ticks: number | null; low: number | null; high: number | null; trials: Trial[] }
interface SheetCount extends Count { item: number | null; character: string; move: string; figure: string; outcome: string; trials: (Trial & { take: number })[] }

interface Sheet {
  counts: SheetCount[];
  moves: Record<string, string>[];
  hitlag: { take: number; start: number; ticks: number; low: number; high: number }[];
  readings: { take: number; field: string; text: string; start: number }[];
}

interface Result {
  hitlag: Hitlag[];
  doubtful: Hitlag[];
  victim?: { hitlag: Hitlag[]; doubtful: Hitlag[] };
  cues: Record<string, Span[]>;
  cueRemarks: { cue: string; span: Span | null; remark: string }[];
  onsets: Turn[];
  cuts: Turn[];
  counts: Count[];
  moves: { name: string; outcome: string | null; figures: Count[] }[];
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

/** Anything that a correction can be of. One at an instant has no `end`. A count by hand is one too, with its place among the reads. */
interface FoundEvent { of: string; read?: number; title: string; start: number; end?: number; doubt: string; corrected: boolean }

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
  /** The landmark that the next click moves. */
  redrawnLandmark?: number;
  measured?: Measured;
  /** The spec's text when it was measured. */
  measuredFrom: string;
  /** Why it could not be measured. */
  problem: string;
  isMeasuring: boolean;
  selected?: Pick<FoundEvent, 'of' | 'start' | 'read'>;
  /** Where a count by hand starts, until it has an end. */
  inFrame?: number;
  /** Counts by hand as their own frames give them, by the spec that was measured for it. Empty while that is on its way. */
  firstLooks: Map<string, Trial | undefined>;
  /** The whole folder's, as it is stored. */
  pooled: SheetCount[];
  goTo(frame: number): void;
  pause(): void;
  render(): void;
  renderNow(): void;
  showScene(landmark?: number): void;
  learn(): void;
}

/** What an open take needs of the page. */
interface TakeHost {
  stage: import('./stage.js').Stage;
  timeline: import('./timeline.js').Timeline;
  scene: import('./scene_view.js').SceneView;
  folder(): Folder;
  isPressed(): boolean;
  learn(): void;
  openNext(): void;
}

interface PlayerHost {
  /** The first and the last frame of the loop, if there is one. */
  loop(): Span | undefined;
  ended(): void;
  /** Asks for the decoder's picture of that frame. */
  fetch(frame: number): void;
  /** The browser has shown that frame. */
  presented(frame: number): void;
}
