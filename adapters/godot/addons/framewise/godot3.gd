# What the other scripts need of Godot 3 and that Godot 4 does another way. godot4.gd has the same members.

const NO_WINDOW: String = "--no-window"
const PHYSICS_RATE: String = "physics/common/physics_fps"


# Waits for it. `output` is given all that it printed.
func run_another(words: Array, output: Array) -> int:
	return OS.execute(OS.get_executable_path(), words, true, output, true)


# Empty if the file is not there.
func read_text(path: String) -> String:
	var file: File = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


# Empty if it is no object.
func parse_json(text: String) -> Dictionary:
	var parsed: JSONParseResult = JSON.parse(text)
	return parsed.result if parsed.result is Dictionary else {}


func write_json(path: String, content: Dictionary) -> bool:
	var file: File = File.new()
	if file.open(path, File.WRITE) != OK:
		return false
	file.store_string(JSON.print(content))
	file.close()
	return true


func set_physics_rate(rate: int) -> void:
	Engine.iterations_per_second = rate


func call_each_frame(tree: SceneTree, method: String) -> void:
	call_on_signal(tree, "idle_frame", tree, method)


func call_on_signal(source: Object, signal_name: String, listener: Object, method: String) -> void:
	var _status: int = source.connect(signal_name, listener, method)


func send_input(event: InputEvent) -> void:
	Input.parse_input_event(event)
	# From 3.4, events may wait in a buffer.
	if Input.has_method("flush_buffered_events"):
		Input.call("flush_buffered_events")


func instance_of(scene: PackedScene) -> Node:
	return scene.instance()


# `kind` is a 3D class by its name in Godot 3.
func new_3d(kind: String) -> Node:
	return ClassDB.instance(kind)


func is_a(thing: Object, kind: String) -> bool:
	return thing.is_class(kind)


func new_box(size: Vector3) -> Resource:
	var box: BoxShape = BoxShape.new()
	box.extents = size / 2.0
	return box


func size_of_box(box: Resource) -> Vector3:
	return box.extents * 2.0


# The centre of one of its round ends.
func cap_center_of(capsule: Resource) -> Vector3:
	return Vector3(0, 0, capsule.height / 2.0)
