# One trial of a move: the character, a target in front of it, and what the expressions in framewise.cfg say of them.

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
# Null for a whiff.
var _target: FramewiseActor
var _is_blocked: bool
var _has_signalled: bool = false
var _contact_before: float = 0.0


func _init(job: FramewiseJob, settings: FramewiseSettings, trial: Dictionary) -> void:
	_job = job
	_settings = settings
	_trial = trial
	_character = settings.character_of(trial)
	_is_blocked = str(trial["target"]) == "block"
	trace = {"id": trial["id"], "busy": [], "clock": [], "contact": [], "stun": []}


func is_supported() -> bool:
	var can_block: bool = _character["block_action"] != "" or _character["block_properties"].size() > 0
	return _trial["target"] == null or (_character["target"] != "" and (can_block or not _is_blocked))


func actions_held() -> Array:
	return [_character["block_action"]] if _is_blocked and _character["block_action"] != "" else []


func begin(tree: SceneTree) -> void:
	if _character["busy"] == "":
		_settings.refuse(_character["section"], "busy", "moves need it: an expression that is true while it cannot act")
	for action in actions_held():
		if not InputMap.has_action(action):
			_settings.refuse(_character["section"], "block_action", "the Input Map has no action \"%s\"" % action)
	_hero = FramewiseActor.new(_job, _settings, _character, "scene", "body")
	if _trial["target"] != null:
		_target = FramewiseActor.new(_job, _settings, _character, "target", "target_body")
	if _job.has_failed:
		return
	stage = FramewiseStage.new(_job, _character["ahead"])
	_hero.set_properties("properties")
	stage.place(_hero, stage.vector_of(_trial["start"]))
	if _target != null:
		_place_target()
	stage.open(tree, _trial, _settings.world, _hero)
	_hero.set_up(_target.body if _target != null else null)
	if _target != null:
		_target.set_up(_target.body)
	_listen_for_contact()


func is_whole() -> bool:
	return _hero.is_in_the_scene() and (_target == null or _target.is_in_the_scene())


func sample() -> void:
	trace["busy"].append(_number(_hero, "busy") != 0.0)
	if _character["clock"] != "":
		trace["clock"].append(_number(_hero, "clock"))
	if _character["contact"] != "" or _character["contact_signal"] != "":
		trace["contact"].append(_has_hit())
	if _character["stun"] != "":
		trace["stun"].append(_target != null and _number(_target, "stun") != 0.0)


func _place_target() -> void:
	_target.set_properties("target_properties")
	if _is_blocked:
		_target.set_properties("block_properties")
	_target.root.transform.basis = Basis(Vector3.UP, PI) * _target.root.transform.basis
	stage.place(_target, stage.vector_of(_trial["start"]) + Vector3.FORWARD * _character["reach"])


func _listen_for_contact() -> void:
	if _character["contact_signal"] != "":
		var member: Array = _hero.member_at(_character["contact_signal"], "contact_signal", true)
		if member.size() > 0:
			_job.godot.call_on_signal(member[0], member[1], self, "_on_contact")
	if _character["contact"] != "" and _target != null:
		_contact_before = _number(_hero, "contact")


# A signal may pass any arguments.
func _on_contact(_a = null, _b = null, _c = null, _d = null, _e = null, _f = null) -> void:
	_has_signalled = true


# A flag counts when it turns true, and a number, such as health, when it changes.
func _has_hit() -> bool:
	var has_hit: bool = _has_signalled
	_has_signalled = false
	if _character["contact"] != "" and _target != null:
		for value in _hero.evaluate("contact"):
			var now: float = _as_number([value], _hero, "contact")
			has_hit = has_hit or (now > _contact_before if value is bool else now != _contact_before)
			_contact_before = now
	return has_hit


func _number(actor: FramewiseActor, key: String) -> float:
	for value in actor.evaluate(key):
		return _as_number([value], actor, key)
	return 0.0


func _as_number(result: Array, actor: FramewiseActor, key: String) -> float:
	if result[0] is AnimationPlayer and key == "clock":
		return result[0].current_animation_position if result[0].assigned_animation != "" else 0.0
	if result[0] is bool or result[0] is int or result[0] is float:
		return float(result[0])
	actor.refuse(key, "\"%s\" gives \"%s\", which is not a number, true or false" % [_character[key], str(result[0])])
	return 0.0
