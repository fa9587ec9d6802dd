// A small platformer's character: an upright cylinder among boxes and ramps. Metres and seconds, Y up.
export const tuning = {
  walkSpeed: 2.2,
  runSpeed: 6,
  sprintSpeed: 8.5,
  crouchSpeed: 1.4,
  acceleration: 24,
  braking: 36,
  jumpSpeed: 9,
  airJumpSpeed: 7,
  gravity: 26,
  fallGravity: 42,
  maxFallSpeed: 24,
  coyoteSeconds: 0.11,
  jumpBufferSeconds: 0.14,
  rollSpeed: 8,
  rollSeconds: 0.45,
  stepHeight: 0.35,
  maxSlope: 0.75,
  height: 1.5,
  radius: 0.32,
};

/** The height of a box's top under a body at (x, z), or nothing if the body is beside it. */
function topOf({ center, size, pitch }, x, z) {
  const reach = pitch === 0 ? tuning.radius : 0;
  const along = (center[2] + (size[1] / 2) * Math.sin(pitch) - z) / Math.cos(pitch);
  if (Math.abs(x - center[0]) >= size[0] / 2 + reach || Math.abs(along) >= size[2] / 2 + reach) return undefined;
  return center[1] + (size[1] / 2) * Math.cos(pitch) + along * Math.sin(pitch);
}

export class Hero {
  velocity = [0, 0, 0];
  facing = [0, -1];
  isGrounded = false;
  hasAirJump = true;
  coyoteLeft = 0;
  bufferLeft = 0;
  rollLeft = 0;

  constructor(boxes, feet) {
    this.boxes = boxes;
    this.feet = [...feet];
  }

  update({ move, hold, press }, seconds) {
    this.steer(move, hold, press, seconds);
    this.jump(press, seconds);
    this.travel(seconds);
  }

  steer(move, hold, press, seconds) {
    const isMoving = move[0] !== 0 || move[1] !== 0;
    if (isMoving) this.facing = move;
    if (press.includes('roll') && this.isGrounded && this.rollLeft <= 0) this.rollLeft = tuning.rollSeconds;
    const { velocity } = this;
    if (this.rollLeft > 0) {
      const speed = (tuning.rollSpeed * Math.min(this.rollLeft, seconds)) / seconds;
      [velocity[0], velocity[2]] = this.facing.map((part) => part * speed);
      this.rollLeft -= seconds;
      this.wasRolling = true;
      return;
    }
    if (this.wasRolling) [velocity[0], velocity[2], this.wasRolling] = [0, 0, false];
    const gait = ['crouch', 'walk', 'sprint'].find((button) => hold.includes(button)) ?? 'run';
    const gap = [move[0] * tuning[`${gait}Speed`] - velocity[0], move[1] * tuning[`${gait}Speed`] - velocity[2]];
    const share = Math.min(1, ((isMoving ? tuning.acceleration : tuning.braking) * seconds) / (Math.hypot(...gap) || 1));
    velocity[0] += gap[0] * share;
    velocity[2] += gap[1] * share;
  }

  jump(press, seconds) {
    this.coyoteLeft = this.isGrounded ? tuning.coyoteSeconds : this.coyoteLeft - seconds;
    this.bufferLeft = press.includes('jump') ? tuning.jumpBufferSeconds : this.bufferLeft - seconds;
    if (this.isGrounded) this.hasAirJump = true;
    if (this.bufferLeft > 0 && this.coyoteLeft > 0) this.velocity[1] = tuning.jumpSpeed;
    else if (press.includes('jump') && this.hasAirJump) [this.velocity[1], this.hasAirJump] = [tuning.airJumpSpeed, false];
    else return;
    [this.bufferLeft, this.coyoteLeft, this.isGrounded] = [0, 0, false];
  }

  isBlockedAt(x, z) {
    const y = this.feet[1];
    return this.boxes.some((box) => {
      const top = topOf(box, x, z) ?? -Infinity;
      if (box.pitch !== 0) return box.pitch > tuning.maxSlope && top > y;
      return top > y + tuning.stepHeight && top - box.size[1] < y + tuning.height;
    });
  }

  travel(seconds) {
    const { feet, velocity } = this;
    const [x, z] = [feet[0] + velocity[0] * seconds, feet[2] + velocity[2] * seconds];
    if (this.isBlockedAt(x, z)) [velocity[0], velocity[2]] = [0, 0];
    else [feet[0], feet[2]] = [x, z];
    const tops = this.boxes.map((box) => topOf(box, feet[0], feet[2]) ?? -Infinity);
    const ground = Math.max(...tops.filter((top) => top <= feet[1] + tuning.stepHeight));
    const before = velocity[1];
    velocity[1] = Math.max(before - (before > 0 ? tuning.gravity : tuning.fallGravity) * seconds, -tuning.maxFallSpeed);
    feet[1] += ((before + velocity[1]) / 2) * seconds;
    this.isGrounded = feet[1] <= ground;
    if (this.isGrounded) [feet[1], velocity[1]] = [ground, 0];
  }
}
