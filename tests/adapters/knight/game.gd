extends Node

var has_started: bool = false


func start() -> void:
	has_started = true


func hit_stop(ticks: int) -> void:
	get_tree().paused = true
	for _tick in range(ticks):
		yield(get_tree(), "physics_frame")
	get_tree().paused = false
