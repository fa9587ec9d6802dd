# Plays the trials one after another, a step to each frame, and writes their traces. run.gd starts it.
#
# Each step begins just before the nodes' _process, and takes in the physics tick that follows. An action that is
# pressed there is "just pressed" once in _process and once in _physics_process.
extends SceneTree

const FramewiseJob = preload("job.gd")
const FramewiseSettings = preload("settings.gd")
const FramewiseControls = preload("controls.gd")
const FramewiseMotion = preload("motion_trial.gd")
const FramewiseAttack = preload("attack_trial.gd")

var _job: FramewiseJob
var _settings: FramewiseSettings
var _controls: FramewiseControls
var _traces: Array = []
# A FramewiseMotion or a FramewiseAttack; null between trials.
var _playing: Object = null
var _step: int = 0
var _physics_ticks: int = 0
var _has_ended: bool = false


func _init() -> void:
	printerr(FramewiseJob.STARTED)
	_job = FramewiseJob.new()
	_job.godot.call_each_frame(self, "_on_frame")
	_job.godot.set_physics_rate(_job.rate)
	# Without it, rounding gives a frame no tick now and then, and the next one two.
	Engine.physics_jitter_fix = 0.5


func _on_frame() -> void:
	if _has_ended:
		return
	# A function that has a script error returns nothing, which ends the run too.
	if not _advance() or _job.has_failed:
		_has_ended = true
		quit(1 if _job.has_failed else 0)


# False when there is no more to do.
func _advance() -> bool:
	if _settings == null:
		_settings = FramewiseSettings.new(_job)
		_controls = FramewiseControls.new(_job, _settings)
	if _playing != null:
		_end_step()
	while _playing == null and _traces.size() < _job.trials.size() and not _job.has_failed:
		_begin(_job.trials[_traces.size()])
	if _job.has_failed:
		return false
	if _playing == null:
		if not _job.godot.write_json(_job.arguments["traces"], {"format": 1, "traces": _traces}):
			_job.fail("%s cannot be written" % _job.arguments["traces"])
		return false
	_physics_ticks = Engine.get_physics_frames()
	_controls.play(_step)
	return true


func _begin(trial: Dictionary) -> void:
	var kind: Script = FramewiseAttack if trial.has("attack") else FramewiseMotion
	var playing: Object = kind.new(_job, _settings, trial)
	if not (_settings.allows(trial) and _controls.can_play(trial) and playing.is_supported()):
		_traces.append({"id": trial["id"], "unsupported": true})
		return
	# A hit stop, or a pause, must not outlast its trial.
	Engine.time_scale = 1.0
	paused = false
	seed(1)
	_playing = playing
	_step = 0
	_controls.begin(trial, playing.actions_held())
	playing.begin(self)


func _end_step() -> void:
	var trial: Dictionary = _job.trials[_traces.size()]
	if Engine.get_physics_frames() != _physics_ticks + 1:
		_job.fail("in the trial %s, a frame was not one physics tick. Does a script set the rate, or quit?" % trial["id"])
	elif not _playing.is_whole():
		var cause: String = "in the trial %s, the character left the scene after %d steps. To skip it, add one of %s to lacks"
		_job.fail(cause % [trial["id"], _step + 1, str(trial["needs"])])
	else:
		_playing.sample()
	_step += 1
	if _step >= int(trial["steps"]) and not _job.has_failed:
		_traces.append(_playing.trace)
		_controls.release_all()
		_playing.stage.node.free()
		_playing = null
