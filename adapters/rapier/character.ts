// A character on Rapier's kinematic controller, as a game might write it. It knows nothing of framewise.
import RAPIER from '@dimforge/rapier3d-compat';

import { EVERY_BODY, type Gaits } from './constants.js';

/** The gap that Rapier keeps round the capsule, in metres. */
const OFFSET = 0.01;
/** The least upward part of the normal of a step's top. */
const FLAT = 0.99;

export interface Controls {
  x: number;
  z: number;
  walk: boolean;
  sprint: boolean;
  jump: boolean;
}

export class Character {
  private readonly collider: RAPIER.Collider;
  private readonly controller: RAPIER.KinematicCharacterController;
  private readonly velocity = { x: 0, y: 0, z: 0 };
  private isGrounded = false;
  private isGliding = false;

  constructor(
    private readonly world: RAPIER.World,
    private readonly gaits: Gaits,
    feet: RAPIER.Vector,
  ) {
    const { capsuleHeight, capsuleRadius, maxWalkableSlope } = EVERY_BODY;
    const capsule = RAPIER.ColliderDesc.capsule(capsuleHeight / 2 - capsuleRadius, capsuleRadius - OFFSET);
    this.collider = world.createCollider(capsule.setTranslation(feet.x, feet.y + capsuleHeight / 2, feet.z));
    this.controller = world.createCharacterController(OFFSET);
    this.controller.setMaxSlopeClimbAngle(maxWalkableSlope);
    // Rapier's queries see no collider until the world has stepped once.
    world.step();
  }

  get feet(): RAPIER.Vector {
    const { x, y, z } = this.collider.translation();
    return { x, y: y - EVERY_BODY.capsuleHeight / 2, z };
  }

  step(controls: Controls, seconds: number): void {
    if (controls.jump) this.jumpOrGlide();
    this.steer(controls, seconds);
    const rise = this.isGrounded ? this.stepAhead(controls) : undefined;
    if (rise === undefined) {
      this.controller.enableSnapToGround(EVERY_BODY.stepHeight);
    } else {
      this.controller.disableSnapToGround();
      this.move({ x: 0, y: rise, z: 0 });
    }
    this.move({ x: this.velocity.x * seconds, y: this.fall(seconds), z: this.velocity.z * seconds });
    this.isGrounded = rise !== undefined || (this.velocity.y <= 0 && this.controller.computedGrounded());
    if (this.isGrounded) {
      this.velocity.y = 0;
      this.isGliding = false;
    }
  }

  private move(by: RAPIER.Vector): void {
    this.controller.computeColliderMovement(this.collider, by);
    const moved = this.controller.computedMovement();
    const { x, y, z } = this.collider.translation();
    this.collider.setTranslation({ x: x + moved.x, y: y + moved.y, z: z + moved.z });
  }

  private groundBelow(from: RAPIER.Vector, reach: number): RAPIER.RayColliderIntersection | null {
    const down = new RAPIER.Ray(from, { x: 0, y: -1, z: 0 });
    return this.world.castRayAndGetNormal(down, reach, true, undefined, undefined, this.collider);
  }

  /**
   * How far the feet must rise to be level with a step that is just ahead, until they are over it. Rapier's autostep
   * has no one limit for a capsule: set to 0.4 m, it stops at some steps of 0.34 and takes some of 0.46.
   */
  private stepAhead(controls: Controls): number | undefined {
    const { stepHeight, capsuleRadius } = EVERY_BODY;
    const feet = this.feet;
    const reach = capsuleRadius + 3 * OFFSET;
    const above = { x: feet.x + controls.x * reach, y: feet.y + stepHeight, z: feet.z + controls.z * reach };
    const top = this.groundBelow(above, stepHeight + 2 * OFFSET);
    if (top === null || top.normal.y < FLAT) return undefined;
    const rise = stepHeight - top.timeOfImpact;
    const isOverIt = rise < 2 * OFFSET && this.groundBelow({ ...feet, y: feet.y + OFFSET }, 4 * OFFSET) !== null;
    return isOverIt ? undefined : Math.max(rise, 0);
  }

  private jumpOrGlide(): void {
    if (this.isGrounded) {
      this.velocity.y = Math.sqrt(2 * EVERY_BODY.gravity * EVERY_BODY.jumpHeight);
      this.isGrounded = false;
      return;
    }
    this.isGliding = !this.isGliding && this.groundBelow(this.feet, EVERY_BODY.glideMinHeight) === null;
  }

  private steer(controls: Controls, seconds: number): void {
    let speed = controls.walk ? this.gaits.walkSpeed : this.gaits.runSpeed;
    if (controls.sprint) speed = this.gaits.sprintSpeed;
    if (this.isGliding) speed = EVERY_BODY.glideForwardSpeed;
    const x = controls.x * speed - this.velocity.x;
    const z = controls.z * speed - this.velocity.z;
    const share = Math.min(1, (EVERY_BODY.acceleration * seconds) / Math.hypot(x, z));
    this.velocity.x += x * share;
    this.velocity.z += z * share;
  }

  /** The change in height over this step. */
  private fall(seconds: number): number {
    // Gravity on the ground would cost Rapier's controller up to 3% of its distance.
    if (this.isGrounded) return 0;
    if (this.isGliding) {
      this.velocity.y = -EVERY_BODY.glideSinkSpeed;
      return this.velocity.y * seconds;
    }
    // By the mean velocity over the step. The velocity at its end would leave a jump 6 cm short.
    const before = this.velocity.y;
    this.velocity.y -= EVERY_BODY.gravity * seconds;
    return ((before + this.velocity.y) / 2) * seconds;
  }
}
