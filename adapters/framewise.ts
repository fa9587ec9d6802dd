// The engine's half of `framewise check`, for any controller in TypeScript. Copy this file into your project.
import { readFileSync, writeFileSync } from 'node:fs';

/** Metres; Y is up, right-handed. */
export type Vec3 = [x: number, y: number, z: number];

/** An action or a button that a profile declares. The intersection keeps the known words as suggestions. */
export type OwnWord = string & Record<never, never>;

export type Need =
  | 'walk' | 'run' | 'sprint' | 'dash' | 'jump' | 'fall' | 'glide' | 'glideOpen' | 'plunge' | 'step' | 'slope' | 'slide'
  | 'climb' | 'climbJump' | 'wade' | 'swim' | 'swimDash' | 'drown' | 'stamina' | 'capsule' | 'attack' | 'cancel'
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

/** One move, pressed once. In a cancel trial, `cancel` is then pressed on every step. */
export interface AttackTrial extends Trial {
  character: string;
  attack: string;
  /** What stands within reach: a target that takes the hit, one that blocks, or none. */
  target: 'hit' | 'block' | null;
  cancel?: string;
}

export interface AttackSample {
  /** The attacker cannot act. */
  busy: boolean;
  /** Seconds that the attacker's animation has played. It starts again with each action. */
  clock: number;
  /** The hit landed in this step. */
  contact: boolean;
  /** The target cannot act. Without it, the checks of advantage are skipped. */
  stun?: boolean;
}

export interface AttackSimulation {
  step(input: Input, seconds: number): AttackSample;
  dispose?(): void;
}

type Started<Kind> = Kind | undefined | Promise<Kind | undefined>;

export interface Engine {
  /** A trial that needs anything else is answered as unsupported, and its checks are skipped. */
  supports: readonly Need[];
  /**
   * Builds the trial's world with the body in it, or gives undefined for a body that the engine lacks.
   * `sent` holds the body's values under `--send-table`.
   */
  start?(trial: Trial, sent?: Record<string, number>): Started<Simulation>;
  /** The same for a trial that needs `attack`: the character and its target, or undefined for a move that it lacks. */
  startAttack?(trial: AttackTrial, sent?: Record<string, number>): Started<AttackSimulation>;
}

export interface Trials {
  format: number;
  stepSeconds: number;
  trials: Trial[];
  table?: Record<string, Record<string, number>>;
  moves?: Record<string, Record<string, Record<string, number>>>;
}

export type Trace =
  | { id: string; position: Vec3[]; stamina?: number[]; state?: string[] }
  | { id: string; busy: boolean[]; clock: number[]; contact: boolean[]; stun?: boolean[] }
  | { id: string; unsupported: true };

/** The input of each step. */
function inputsOf(trial: Trial): Input[] {
  const given = new Map(trial.inputs.map((input) => [input.step, input]));
  let input: Input = { move: [0, 0], hold: [], press: [] };
  return Array.from({ length: trial.steps }, (_, step) => (input = given.get(step) ?? { ...input, press: [] }));
}

function simulate(simulation: Simulation, trial: Trial, seconds: number): Trace {
  const position: Vec3[] = [];
  const stamina: number[] = [];
  const state: string[] = [];
  for (const input of inputsOf(trial)) {
    const sample = simulation.step(input, seconds);
    position.push([...sample.position]);
    if (sample.stamina !== undefined) stamina.push(sample.stamina);
    if (sample.state !== undefined) state.push(sample.state);
  }
  return { id: trial.id, position, ...(stamina.length > 0 && { stamina }), ...(state.length > 0 && { state }) };
}

function simulateAttack(simulation: AttackSimulation, trial: Trial, seconds: number): Trace {
  const samples = inputsOf(trial).map((input) => ({ ...simulation.step(input, seconds) }));
  return {
    id: trial.id,
    busy: samples.map(({ busy }) => busy),
    clock: samples.map(({ clock }) => clock),
    contact: samples.map(({ contact }) => contact),
    ...(samples.some(({ stun }) => stun !== undefined) && { stun: samples.map(({ stun }) => stun ?? false) }),
  };
}

function traceOf<Kind extends { dispose?(): void }>(
  simulation: Kind | undefined,
  trial: Trial,
  run: (simulation: Kind) => Trace,
): Trace {
  try {
    return simulation ? run(simulation) : { id: trial.id, unsupported: true };
  } catch (cause) {
    throw new Error(`in the trial ${trial.id}`, { cause });
  } finally {
    simulation?.dispose?.();
  }
}

function isAnAttack(trial: Trial): trial is AttackTrial {
  return 'attack' in trial;
}

export async function runTrials(engine: Engine, request: Trials): Promise<Trace[]> {
  if (request.format !== 1) throw new Error(`these trials are of format ${request.format}; this helper reads format 1`);
  const traces: Trace[] = [];
  for (const trial of request.trials) {
    if (!trial.needs.every((need) => engine.supports.includes(need))) {
      traces.push({ id: trial.id, unsupported: true });
    } else if (isAnAttack(trial)) {
      const fight = await engine.startAttack?.(trial, request.moves?.[trial.character]?.[trial.attack]);
      traces.push(traceOf(fight, trial, (started) => simulateAttack(started, trial, request.stepSeconds)));
    } else {
      const body = await engine.start?.(trial, request.table?.[trial.body]);
      traces.push(traceOf(body, trial, (started) => simulate(started, trial, request.stepSeconds)));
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
