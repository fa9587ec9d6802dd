# One trial of locomotion: the character in the trial's world, and where its feet go.

const FramewiseJob = preload("job.gd")
const FramewiseSettings = preload("settings.gd")
const FramewiseStage = preload("stage.gd")
const FramewiseActor = preload("actor.gd")

var stage: FramewiseStage
var trace: Dictionary
var _job: FramewiseJob
var _settings: FramewiseSettings
var _trial: Dictionary
var _character: Dictionary
var _hero: FramewiseActor
# The node and the property that hold its stamina, if it has any.
var _meter: Array = []


func _init(job: FramewiseJob, settings: FramewiseSettings, trial: Dictionary) -> void:
	_job = job
	_settings = settings
	_trial = trial
	_character = settings.character_of(trial)
	trace = {"id": trial["id"], "position": [], "stamina": [], "state": []}


# Godot has no water of its own to build.
func is_supported() -> bool:
	return _trial["world"]["waterLevel"] == null and (_character["stamina"] != "" or not "stamina" in _trial["needs"])


func actions_held() -> Array:
	return []


func begin(tree: SceneTree) -> void:
	_hero = FramewiseActor.new(_job, _settings, _character, "scene", "body")
	if not _job.has_failed and is_inf(_hero.feet.y):
		_hero.refuse("feet", "%s has no collision shape to find them by. Give them, or another body" % _hero.body.name)
	if _job.has_failed:
		return
	_hero.set_properties("properties")
	stage = FramewiseStage.new(_job, _character["ahead"])
	stage.place(_hero, stage.vector_of(_trial["start"]))
	stage.open(tree, _trial, _settings.world, _hero)
	_hero.set_up(null)
	if _character["stamina"] != "":
		_meter = _hero.member_at(_character["stamina"], "stamina")
	if _meter.size() > 0 and _trial["startStamina"] != null:
		_meter[0].set(_meter[1], _trial["startStamina"])


func is_whole() -> bool:
	return _hero.is_in_the_scene()


func sample() -> void:
	trace["position"].append(stage.to_trial(_hero.feet_now()))
	if _meter.size() > 0:
		trace["stamina"].append(_meter[0].get(_meter[1]))
	if _character["state"] != "":
		trace["state"] += _hero.evaluate("state")
