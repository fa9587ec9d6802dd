// The engine's half of `framewise check`, for any controller in TypeScript. Copy this file into your project.
import { readFileSync, writeFileSync } from 'node:fs';

/** Metres; Y is up, right-handed. */
export type Vec3 = [x: number, y: number, z: number];

/** An action or a button that a profile declares. The intersection keeps the known words as suggestions. */
export type OwnWord = string & Record<never, never>;

export type Need =
  | 'walk' | 'run' | 'sprint' | 'dash' | 'jump' | 'fall' | 'glide' | 'glideOpen' | 'plunge' | 'step' | 'slope' | 'slide'
  | 'climb' | 'climbJump' | 'wade' | 'swim' | 'swimDash' | 'drown' | 'stamina' | 'capsule'
  | OwnWord;

export interface Box {
  center: Vec3;
  size: Vec3;
  /** Radians about X through the centre; positive raises the -Z end. */
  pitch: number;
  climbable: boolean;
}

export interface Input {
  /** In the world, of length 0 or 1. */
  move: [x: number, z: number];
  hold: ('walk' | 'sprint' | OwnWord)[];
  /** For this step alone. */
  press: ('jump' | 'plunge' | 'drop' | OwnWord)[];
}

export interface Trial {
  id: string;
  body: string;
  needs: Need[];
  steps: number;
  world: { boxes: Box[]; waterLevel: number | null };
  /** The feet. */
  start: Vec3;
  /** Null for a full meter. */
  startStamina: number | null;
  inputs: (Input & { step: number })[];
}

export interface Sample {
  /** The feet. */
  position: Readonly<Vec3>;
  stamina?: number;
  state?: string;
}

export interface Simulation {
  step(input: Input, seconds: number): Sample;
  dispose?(): void;
}

export interface Engine {
  /** A trial that needs anything else is answered as unsupported, and its checks are skipped. */
  supports: readonly Need[];
  /**
   * Builds the trial's world with the body in it, or gives undefined for a body that the engine lacks.
   * `sent` holds the body's values under `--send-table`.
   */
  start(trial: Trial, sent?: Record<string, number>): Simulation | undefined | Promise<Simulation | undefined>;
}

export interface Trials {
  format: number;
  stepSeconds: number;
  trials: Trial[];
  table?: Record<string, Record<string, number>>;
}

export type Trace =
  | { id: string; position: Vec3[]; stamina?: number[]; state?: string[] }
  | { id: string; unsupported: true };

function simulate(simulation: Simulation, trial: Trial, seconds: number): Trace {
  const position: Vec3[] = [];
  const stamina: number[] = [];
  const state: string[] = [];
  let input: Input = { move: [0, 0], hold: [], press: [] };
  for (let step = 0; step < trial.steps; step++) {
    input = trial.inputs.find((given) => given.step === step) ?? { ...input, press: [] };
    const sample = simulation.step(input, seconds);
    position.push([...sample.position]);
    if (sample.stamina !== undefined) stamina.push(sample.stamina);
    if (sample.state !== undefined) state.push(sample.state);
  }
  return { id: trial.id, position, ...(stamina.length > 0 && { stamina }), ...(state.length > 0 && { state }) };
}

export async function runTrials(engine: Engine, request: Trials): Promise<Trace[]> {
  if (request.format !== 1) throw new Error(`these trials are of format ${request.format}; this helper reads format 1`);
  const traces: Trace[] = [];
  for (const trial of request.trials) {
    const isSupported = trial.needs.every((need) => engine.supports.includes(need));
    const simulation = isSupported ? await engine.start(trial, request.table?.[trial.body]) : undefined;
    try {
      traces.push(simulation ? simulate(simulation, trial, request.stepSeconds) : { id: trial.id, unsupported: true });
    } catch (cause) {
      throw new Error(`in the trial ${trial.id}`, { cause });
    } finally {
      simulation?.dispose?.();
    }
  }
  return traces;
}

/** The whole of an adapter's main program: `node adapter.js {trials} {traces}`. */
export async function serve(engine: Engine, files: readonly string[] = process.argv.slice(2)): Promise<void> {
  const [trials, traces] = files;
  if (trials === undefined || traces === undefined) throw new Error('expected two arguments: {trials} {traces}');
  const request = JSON.parse(readFileSync(trials, 'utf8')) as Trials;
  writeFileSync(traces, JSON.stringify({ format: 1, traces: await runTrials(engine, request) }));
}
