# A trial's world as nodes, and the way between its axes and the game's.
#
# Godot's axes are the trials' own: right-handed, with Y up and -Z ahead. For a character whose "forward" goes another
# way, the world is turned to lie in front of it.

const FramewiseJob = preload("job.gd")
const FramewiseActor = preload("actor.gd")

# From the character, in the trial's axes.
const CAMERA_OFFSET: Vector3 = Vector3(0, 2, 5)

var node: Node
var _job: FramewiseJob
var _turn: Basis


func _init(job: FramewiseJob, ahead: Vector3) -> void:
	_job = job
	_turn = Basis(Vector3.UP, atan2(-ahead.x, -ahead.z))
	node = job.godot.new_3d("Spatial")
	node.name = "Trial"


func to_trial(point: Vector3) -> Array:
	var turned: Vector3 = _turn.transposed() * point
	return [turned.x, turned.y, turned.z]


func place(actor: FramewiseActor, feet: Vector3) -> void:
	node.add_child(actor.root, true)
	actor.move_feet_to(_turn * feet)


# Builds the world round the hero, and makes it the current scene. Only now does any _ready run.
func open(tree: SceneTree, trial: Dictionary, world: Dictionary, hero: FramewiseActor) -> void:
	var layer_bit: int = 1 << (world["layer"] - 1) if world["layer"] > 0 else hero.first_layer_bit()
	for box in trial["world"]["boxes"]:
		var solid: Node = _solid_of(box)
		solid.collision_layer = layer_bit
		for group in world["groups"] + (world["climbable_groups"] if box["climbable"] else []):
			solid.add_to_group(group)
		node.add_child(solid)
	# A character may steer by a camera that belongs to the level.
	if hero.first_of(["Camera"]) == null:
		var camera: Node = _job.godot.new_3d("Camera")
		_put(camera, vector_of(trial["start"]) + CAMERA_OFFSET, 0.0)
		node.add_child(camera)
	tree.root.add_child(node)
	tree.current_scene = node


func vector_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _solid_of(box: Dictionary) -> Node:
	var collider: Node = _job.godot.new_3d("CollisionShape")
	collider.shape = _job.godot.new_box(vector_of(box["size"]))
	var solid: Node = _job.godot.new_3d("StaticBody")
	solid.add_child(collider)
	_put(solid, vector_of(box["center"]), box["pitch"])
	return solid


func _put(thing: Node, center: Vector3, pitch: float) -> void:
	thing.transform.basis = _turn * Basis(Vector3.RIGHT, pitch)
	thing.transform.origin = _turn * center
