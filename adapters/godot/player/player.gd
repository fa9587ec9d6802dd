# A third-person character, as a game might write it. It knows nothing of framewise.
extends KinematicBody

const WALK_SPEED: float = 2.0
const RUN_SPEED: float = 5.0
const SPRINT_SPEED: float = 8.0
const ACCELERATION: float = 25.0
const JUMP_HEIGHT: float = 1.2
const GRAVITY: float = 20.0
const FALL_GRAVITY: float = 30.0
const MAX_FALL_SPEED: float = 40.0
const COYOTE_SECONDS: float = 0.1
const JUMP_BUFFER_SECONDS: float = 0.15
const MAX_SLOPE: float = 0.8

var _velocity: Vector3 = Vector3.ZERO
var _since_floor: float = INF
var _since_jump_press: float = INF

onready var _camera: Camera = $Camera


func _physics_process(delta: float) -> void:
	_steer(delta)
	_since_floor = 0.0 if is_on_floor() else _since_floor + delta
	_since_jump_press = 0.0 if Input.is_action_just_pressed("jump") else _since_jump_press + delta
	if _since_floor < COYOTE_SECONDS and _since_jump_press < JUMP_BUFFER_SECONDS:
		_velocity.y = sqrt(2.0 * GRAVITY * JUMP_HEIGHT)
		_since_floor = INF
		_since_jump_press = INF
	# By the mean velocity over the step. The velocity at its end would leave a jump 6 cm short.
	var before: float = _velocity.y
	_velocity.y = max(before - (GRAVITY if before > 0.0 else FALL_GRAVITY) * delta, -MAX_FALL_SPEED)
	var mean: Vector3 = Vector3(_velocity.x, (before + _velocity.y) / 2.0, _velocity.z)
	var _slid: Vector3 = move_and_slide(mean, Vector3.UP, true, 4, MAX_SLOPE)
	if is_on_floor() or is_on_ceiling():
		_velocity.y = 0.0


func _steer(delta: float) -> void:
	var stick: Vector3 = Vector3(
		Input.get_action_strength("move_right") - Input.get_action_strength("move_left"),
		0.0,
		Input.get_action_strength("move_back") - Input.get_action_strength("move_forward"))
	var speed: float = RUN_SPEED
	if Input.is_action_pressed("sprint"):
		speed = SPRINT_SPEED
	elif Input.is_action_pressed("walk"):
		speed = WALK_SPEED
	var wanted: Vector3 = stick.rotated(Vector3.UP, _camera.global_transform.basis.get_euler().y).normalized() * speed
	wanted.y = _velocity.y
	_velocity = _velocity.move_toward(wanted, ACCELERATION * delta)
