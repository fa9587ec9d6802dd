// The numbers that this engine ships with. `framewise check` never reads them: it measures what they do.

export interface Gaits {
  walkSpeed: number;
  runSpeed: number;
  sprintSpeed: number;
}

export const GAITS: Record<string, Gaits> = {
  MediumFemale: { walkSpeed: 1.15, runSpeed: 5.25, sprintSpeed: 6.69 },
  MediumMale: { walkSpeed: 1.23, runSpeed: 5.33, sprintSpeed: 6.86 },
  TallFemale: { walkSpeed: 1.24, runSpeed: 5.68, sprintSpeed: 7.17 },
  TallMale: { walkSpeed: 1.2, runSpeed: 5.74, sprintSpeed: 7.5 },
  ShortFemale: { walkSpeed: 0.99, runSpeed: 4.8, sprintSpeed: 6.43 },
};

export const EVERY_BODY = {
  jumpHeight: 1.4,
  gravity: 22,
  glideForwardSpeed: 8,
  glideSinkSpeed: 2.5,
  glideMinHeight: 3,
  stepHeight: 0.4,
  maxWalkableSlope: 0.87,
  capsuleHeight: 1.6,
  capsuleRadius: 0.3,
  /** m/s², towards the speed that is asked for. */
  acceleration: 30,
};
