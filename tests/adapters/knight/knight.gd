# Written in all the ways that the example is not: a body under a rig, an isometric camera, events, an analog stick,
# an autoload, a class name, its own layers, and an attack that an AnimationPlayer times.
class_name Actor
extends KinematicBody

enum State { FREE, SWING }

var state: int = State.FREE
var stamina: float = 100.0
var _velocity: Vector3 = Vector3.ZERO


func _ready() -> void:
	var _status: int = $AnimationPlayer.connect("animation_finished", self, "_on_finished")
	_status = $Sword.connect("body_entered", self, "_on_hit")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("hop") and is_on_floor():
		_velocity.y = 9.0
	if event.is_action_released("hop") and _velocity.y > 0.0:
		_velocity.y /= 2.0


func _process(_delta: float) -> void:
	if state == State.FREE and Input.is_action_just_pressed("swing"):
		state = State.SWING
		$AnimationPlayer.play("swing")


func _physics_process(delta: float) -> void:
	if not get_node("/root/Game").has_started:
		return
	var view: Basis = get_viewport().get_camera().global_transform.basis
	var stick: Vector3 = view.x * _axis("lt", "rt") + view.z * _axis("up", "down")
	var hurries: bool = Input.is_action_pressed("hurry")
	stamina -= 10.0 * delta if hurries else 0.0
	_velocity = stick * (9.0 if hurries else 6.0) + Vector3.UP * (_velocity.y - 24.0 * delta)
	_velocity = move_and_slide(_velocity, Vector3.UP)


func _axis(less: String, more: String) -> float:
	return Input.get_action_strength(more) - Input.get_action_strength(less)


func _on_finished(_animation: String) -> void:
	state = State.FREE


func _on_hit(victim: Node) -> void:
	victim.hurt()
	get_node("/root/Game").hit_stop(6)
