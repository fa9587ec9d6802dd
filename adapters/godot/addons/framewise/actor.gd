# One instance of a game's scene, and the body in it that is watched.

const FramewiseJob = preload("job.gd")
const FramewiseSettings = preload("settings.gd")
const FramewiseFeet = preload("feet.gd")

var root: Node
var body: Node
# In the body's own axes. Not finite if the body has no shape to tell by.
var feet: Vector3
var _job: FramewiseJob
var _settings: FramewiseSettings
var _character: Dictionary
var _expressions: Dictionary = {}
# What an expression may name besides the body's own members.
var _names: Dictionary = {}


# The two keys are those of the character's section that name the scene and the body.
func _init(job: FramewiseJob, settings: FramewiseSettings, character: Dictionary, scene_key: String,
		body_key: String) -> void:
	_job = job
	_settings = settings
	_character = character
	var path: String = character[scene_key]
	var scene: PackedScene = (load(path) as PackedScene) if ResourceLoader.exists(path) else null
	root = job.godot.instance_of(scene) if scene != null else null
	if root == null:
		refuse(scene_key, "\"%s\" is not a scene, or needs files that Godot has yet to import" % path)
	elif not job.godot.is_a(root, "Spatial"):
		refuse(scene_key, "its root is a %s, and the trials need a 3D node" % root.get_class())
	else:
		_find_body(body_key)


func refuse(key: String, cause: String) -> void:
	_settings.refuse(_character["section"], key, cause)


func is_in_the_scene() -> bool:
	return is_instance_valid(body) and body.is_inside_tree()


# The nearest to the root that is of one of the classes, which have Godot 3's names.
func first_of(classes: Array) -> Node:
	var nodes: Array = [root]
	while nodes.size() > 0:
		var node: Node = nodes.pop_front()
		for kind in classes:
			if _job.godot.is_a(node, kind):
				return node
		nodes += node.get_children()
	return null


# Of the layers that the body collides with.
func first_layer_bit() -> int:
	var mask: int = body.collision_mask if "collision_mask" in body else 1
	return mask & -mask


# Before it enters the tree, so that its _ready finds it in place.
func move_feet_to(place: Vector3) -> void:
	var point: Vector3 = Vector3.ZERO if is_inf(feet.y) else feet
	var node: Node = body
	while node != root.get_parent():
		if "transform" in node:
			point = node.transform * point
		node = node.get_parent()
	root.transform.origin += place - point


func feet_now() -> Vector3:
	return body.global_transform * feet


# `path` is a member of the body, or "Child:member". It gives the node and the member's name; or nothing, and fails.
func member_at(path: String, key: String, is_a_signal: bool = false) -> Array:
	var node: Node = body.get_node_or_null(path.split(":")[0]) if ":" in path else body
	var member: String = path.split(":")[-1]
	if node != null and (node.has_signal(member) if is_a_signal else member in node):
		return [node, member]
	refuse(key, "%s has no \"%s\"" % [body.name, path])
	return []


func set_properties(key: String) -> void:
	for path in _character[key]:
		var member: Array = member_at(str(path), key)
		if member.size() > 0:
			member[0].set(member[1], _character[key][path])


# Once it is in the tree: gives expressions their names, and runs the "setup" of a character that is not the target.
func set_up(target: Node) -> void:
	_names = {"target": target}
	for node in body.get_tree().root.get_children():
		if ProjectSettings.has_setting("autoload/%s" % node.name):
			_names[str(node.name)] = node
	if _character["setup"] != "" and target != body:
		var _unused: Array = evaluate("setup")


# The value of the expression under that key, as the body's own script would find it. It is the one item of the list,
# since Godot 3 has no type for any value. The list is empty if the run fails.
func evaluate(key: String) -> Array:
	if not _expressions.has(key):
		_expressions[key] = Expression.new()
		if _expressions[key].parse(_character[key], _names.keys()) != OK:
			refuse(key, "\"%s\" is not an expression: %s" % [_character[key], _expressions[key].get_error_text()])
			return []
	var result: Array = [_expressions[key].execute(_names.values(), body, false)]
	if _expressions[key].has_execute_failed():
		refuse(key, "\"%s\" fails on %s: %s" % [_character[key], body.name, _expressions[key].get_error_text()])
		return []
	return result


func _find_body(key: String) -> void:
	if _character[key] != "":
		body = root.get_node_or_null(_character[key])
	else:
		body = first_of(["KinematicBody", "RigidBody"])
		if body == null:
			body = root
	if body == null or not _job.godot.is_a(body, "Spatial"):
		refuse(key, "%s has no 3D node at \"%s\"" % [root.name, _character[key]])
		return
	var is_given: bool = not is_inf(_character["feet"].y) and (key == "body" or _character["target"] == _character["scene"])
	feet = _character["feet"] if is_given else FramewiseFeet.under(body, _job.godot)
