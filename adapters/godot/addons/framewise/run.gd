# The program that `framewise check --engine` runs:
#
#     godot --headless --script addons/framewise/run.gd --trials={trials} --traces={traces}
#
# It plays the trials in a second Godot and reads what that prints. A script can neither set its own --fixed-fps nor
# catch another script's error, after which Godot carries on and exits with 0.
extends SceneTree

const FramewiseJob = preload("job.gd")
const SCRIPT_ERROR: String = "SCRIPT ERROR"
const SHOWN_LINES: int = 10


func _init() -> void:
	# Asked for first, so that an error below cannot leave Godot running.
	quit(1)
	var job: FramewiseJob = FramewiseJob.new()
	# An autoload here may hold a port or a file that its twin in the second Godot needs.
	for autoload in root.get_children():
		autoload.free()
	if not job.has_failed and _play(job):
		quit(0)


func _play(job: FramewiseJob) -> bool:
	var words: Array = [job.godot.NO_WINDOW, "--audio-driver", "Dummy", "--fixed-fps", str(job.rate)]
	words += ["--path", ProjectSettings.globalize_path("res://"), "--script", job.FOLDER + "play.gd"]
	for key in job.arguments:
		words.append("--%s=%s" % [key, job.arguments[key]])
	var output: Array = []
	var status: int = job.godot.run_another(words, output)
	var text: String = output[0] if output.size() > 0 else ""
	var lines: Array = Array(text.replace("\r", "").split("\n", false))
	var script_error: int = _first_with(lines, SCRIPT_ERROR)
	var fault: int = _first_with(lines, job.FAULT)
	if script_error >= 0 and (fault < 0 or script_error < fault):
		# An error from Godot itself, such as a node that is not found, is often the cause.
		_show(lines, script_error + 2)
		job.fail("a script has the error above")
	elif fault >= 0:
		_show(lines, fault + 1)
	elif status != 0 or job.godot.read_text(job.arguments["traces"]) == "":
		_show(lines, lines.size())
		job.fail("Godot ended before the trials did, with status %d. Does a script call quit()?" % status)
	else:
		return true
	return false


func _first_with(lines: Array, words: String) -> int:
	for number in range(lines.size()):
		if words in lines[number]:
			return number
	return -1


# The lines up to that one, less what Godot said as it started.
func _show(lines: Array, end: int) -> void:
	var shown: Array = []
	for number in range(int(max(end - SHOWN_LINES, 0)), int(min(end, lines.size()))):
		shown.append(lines[number])
		if lines[number] == FramewiseJob.STARTED:
			shown.clear()
	for line in shown:
		printerr(line)
