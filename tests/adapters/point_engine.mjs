// A second opinion on the trials: an engine that shares no idea with the reference controller. Its body is a point,
// it eases into every speed, its timers count whole steps, and it falls faster than it rises. Needs --send-table.
import { serve } from '../../adapters/dist/framewise.js';

/** The height of a box's top at z, and its slope; or nothing beside it. */
function topOf({ center, size, pitch }, x, z) {
  const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
  const along = (center[2] + (size[1] / 2) * sin - z) / cos;
  if (Math.abs(x - center[0]) > size[0] / 2 || Math.abs(along) > size[2] / 2) return undefined;
  return center[1] + (size[1] / 2) * cos + along * sin;
}

function start(trial, c) {
  const at = [...trial.start];
  const water = trial.world.waterLevel ?? -Infinity;
  const groundAt = (z) =>
    trial.world.boxes
      .map((box) => ({ box, y: topOf(box, at[0], z) ?? -Infinity }))
      .reduce((a, b) => (b.y > a.y ? b : a));
  let [state, stamina, speed, rise, timer, stroke, rested, wasSprinting] = ['fall', trial.startStamina ?? c.staminaMax, 0, 0, 0, 0, 99, false];
  const spend = (cost) => {
    stamina = Math.max(0, stamina - cost);
    rested = 0;
  };

  function onGround({ hold, press }, moves, dt) {
    const sprints = hold.includes('sprint');
    if (sprints && !wasSprinting && stamina >= c.dashStamina) {
      spend(c.dashStamina);
      timer = c.dashSeconds;
    }
    state = timer > 0 ? 'dash' : !moves ? 'idle' : sprints && stamina > 0 ? 'sprint' : hold.includes('walk') ? 'walk' : 'run';
    if (state === 'sprint') spend(c.sprintStaminaPerSecond * dt);
    if (press.includes('jump')) [state, rise] = ['jump', Math.sqrt(c.gravity * c.jumpHeight)];
    return c[`${state}Speed`] ?? 0;
  }

  function inWater({ hold }, moves, dt) {
    if (stamina <= 0) [state, timer] = ['drown', c.drownSeconds];
    else if (moves && hold.includes('sprint')) {
      spend(state === 'swimDash' ? c.swimDashStaminaPerSecond * dt : c.swimDashStamina);
      state = 'swimDash';
    } else {
      state = 'swim';
      if (moves && (stroke += dt) >= c.swimStrokeSeconds) [stroke] = [0, spend(c.swimStrokeStamina)];
      if (!moves) spend(c.treadStaminaPerSecond * dt);
    }
    return moves ? (c[`${state}Speed`] ?? 0) : 0;
  }

  function inAir({ press }, moves, dt) {
    if (press.includes('plunge')) state = 'plunge';
    if (press.includes('jump') && at[1] - groundAt(at[2]).y >= c.glideMinHeight) state = 'glide';
    const before = rise;
    if (state === 'glide') spend(c.glideStaminaPerSecond * dt);
    if (state === 'glide') rise += (-c.glideSinkSpeed - rise) * 12 * dt;
    else if (state === 'plunge') rise = -c.plungeSpeed;
    else rise -= c.gravity * dt * (rise > 0 ? 0.5 : 1);
    at[1] += (state === 'jump' ? (before + rise) / 2 : rise) * dt;
    if (at[1] <= groundAt(at[2]).y) [state, rise, at[1]] = ['idle', 0, groundAt(at[2]).y];
    return state === 'glide' && moves ? c.glideForwardSpeed : 0;
  }

  function onWall({ press }, moves, dt) {
    if (press.includes('jump')) [timer] = [c.climbJumpSeconds, spend(c.climbJumpStamina)];
    state = timer > 0 ? 'climbJump' : 'climb';
    if (timer > 0) at[1] += (c.climbJumpHeight / c.climbJumpSeconds) * dt;
    else if (moves) [at[1]] = [at[1] + c.climbSpeed * dt, spend(c.climbStaminaPerSecond * dt)];
  }

  function travel(dt) {
    const ahead = groundAt(at[2] - speed * dt);
    const isOnFoot = ['idle', 'walk', 'run', 'sprint', 'dash'].includes(state);
    const isBlocked = ahead.box.pitch > 0 ? ahead.box.pitch > c.maxWalkableSlope : ahead.y - at[1] > c.stepHeight;
    if (isBlocked && ahead.box.climbable && stamina >= c.climbStartStamina) state = 'climb';
    if (isBlocked) return;
    at[2] -= speed * dt;
    if (isOnFoot) at[1] = ahead.y;
  }

  return {
    step(input, dt) {
      const moves = input.move[1] < 0;
      const under = groundAt(at[2]);
      rested += dt;
      if (state === 'drown') {
        if (timer <= 0) [state, stamina] = ['idle', c.staminaMax];
      } else if (state.startsWith('climb')) onWall(input, moves, dt);
      else if (under.box.pitch > c.maxWalkableSlope && at[1] <= under.y + 1e-6) {
        at[2] += c.slideSpeed * Math.cos(under.box.pitch) * dt;
        [state, at[1]] = ['slide', groundAt(at[2]).y];
      } else {
        const act = water - at[1] > c.swimDepth ? inWater : ['jump', 'fall', 'glide', 'plunge'].includes(state) ? inAir : onGround;
        const wanted = act(input, moves, dt);
        speed += Math.max(-40 * dt, Math.min(40 * dt, wanted - speed));
        travel(dt);
      }
      timer -= dt;
      wasSprinting = input.hold.includes('sprint');
      if (rested >= c.staminaRefillDelaySeconds && !/climb|swim|glide|drown/.test(state))
        stamina = Math.min(c.staminaMax, stamina + c.staminaRefillPerSecond * dt);
      return { position: at, stamina, state };
    },
  };
}

await serve({
  supports: 'walk run sprint dash jump fall glide glideOpen plunge step slope slide climb climbJump wade swim swimDash drown stamina'.split(' '),
  start,
});
