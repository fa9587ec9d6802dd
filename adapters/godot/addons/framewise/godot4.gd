# Godot 4's way of doing what godot3.gd does. It is written from Godot's documentation, and has NOT been run.

const NO_WINDOW: String = "--headless"
const PHYSICS_RATE: String = "physics/common/physics_ticks_per_second"
# Any other 3D class has only gained "3D".
const RENAMED: Dictionary = {"Spatial": "Node3D", "KinematicBody": "CharacterBody3D", "RayShape": "SeparationRayShape3D"}


func run_another(words: Array, output: Array) -> int:
	return OS.execute(OS.get_executable_path(), PackedStringArray(words), output, true)


func read_text(path: String) -> String:
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""


func parse_json(text: String) -> Dictionary:
	var parsed: Variant = JSON.parse_string(text)
	return parsed if parsed is Dictionary else {}


func write_json(path: String, content: Dictionary) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return false
	file.store_string(JSON.stringify(content))
	file.close()
	return true


func set_physics_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate


func call_each_frame(tree: SceneTree, method: String) -> void:
	call_on_signal(tree, "process_frame", tree, method)


func call_on_signal(source: Object, signal_name: String, listener: Object, method: String) -> void:
	source.connect(signal_name, Callable(listener, method))


func send_input(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func instance_of(scene: PackedScene) -> Node:
	return scene.instantiate()


func new_3d(kind: String) -> Node:
	return ClassDB.instantiate(RENAMED.get(kind, kind + "3D"))


func is_a(thing: Object, kind: String) -> bool:
	return thing.is_class(RENAMED.get(kind, kind + "3D"))


func new_box(size: Vector3) -> Resource:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	return box


func size_of_box(box: Resource) -> Vector3:
	return box.size


# A capsule now stands along Y, and its height takes in both ends.
func cap_center_of(capsule: Resource) -> Vector3:
	return Vector3(0, capsule.height / 2.0 - capsule.radius, 0)
