# Turns a trial's inputs into the game's input actions. They are sent as events, so that _input and _unhandled_input
# see them as well as Input.

const FramewiseJob = preload("job.gd")
const FramewiseSettings = preload("settings.gd")

# In the trial's [x, z].
const DIRECTIONS: Dictionary = {
	"forward": Vector2(0, -1), "back": Vector2(0, 1), "left": Vector2(-1, 0), "right": Vector2(1, 0),
}
const AT_REST: Dictionary = {"move": [0, 0], "hold": [], "press": []}

var _job: FramewiseJob
# Each word's actions, which may be none.
var _actions: Dictionary = {}
# How far a word that is held tilts the stick, where that is less than all the way.
var _tilts: Dictionary = {}
var _inputs: Dictionary = {}
var _input: Dictionary = AT_REST
var _always_held: Array = []
# The strength of each action that is down.
var _down: Dictionary = {}


func _init(job: FramewiseJob, settings: FramewiseSettings) -> void:
	_job = job
	for word in settings.actions:
		_actions[word] = []
		var given: Array = settings.actions[word] if settings.actions[word] is Array else [settings.actions[word]]
		for item in given:
			if item is float and item > 0.0 and item <= 1.0:
				_tilts[word] = item
			elif item is String and InputMap.has_action(item):
				_actions[word].append(item)
			else:
				settings.refuse("actions", word, "the Input Map has no action \"%s\". It has %s" % [str(item), _own_actions()])


func can_play(trial: Dictionary) -> bool:
	for input in trial["inputs"]:
		for word in _tilts_of(input).keys() + input["hold"] + input["press"]:
			if not _actions.has(word):
				return false
	return true


func begin(trial: Dictionary, always_held: Array) -> void:
	_always_held = always_held
	_input = AT_REST
	_inputs = {}
	for input in trial["inputs"]:
		_inputs[int(input["step"])] = input


func play(step: int) -> void:
	_input = _inputs.get(step, _input)
	var presses: Array = _input["press"] if _inputs.has(step) else []
	var words: Dictionary = _tilts_of(_input)
	if words.size() > 0 and not ("walk" in _input["hold"] or "sprint" in _input["hold"]):
		words["run"] = 1.0
	for word in _input["hold"] + presses:
		words[word] = 1.0
	var wanted: Dictionary = {}
	for action in _always_held:
		wanted[action] = 1.0
	for word in words:
		for action in _actions.get(word, []):
			wanted[action] = words[word]
			# A press on every step is a new press each time.
			if word in presses:
				_send(action, 0.0)
	for action in _down.keys() + wanted.keys():
		_send(action, wanted.get(action, 0.0))


func release_all() -> void:
	for action in _down.keys():
		_send(action, 0.0)


# How far the stick is tilted in each direction that the input moves in.
func _tilts_of(input: Dictionary) -> Dictionary:
	var move: Vector2 = Vector2(input["move"][0], input["move"][1])
	for word in input["hold"]:
		move *= _tilts.get(word, 1.0)
	var tilts: Dictionary = {}
	for word in DIRECTIONS:
		if move.dot(DIRECTIONS[word]) > 0.0:
			tilts[word] = move.dot(DIRECTIONS[word])
	return tilts


func _send(action: String, strength: float) -> void:
	if _down.get(action, 0.0) == strength:
		return
	_down[action] = strength
	var event: InputEventAction = InputEventAction.new()
	event.action = action
	event.pressed = strength > 0.0
	event.strength = strength
	_job.godot.send_input(event)


# Godot's own, which begin with ui_, are dozens.
func _own_actions() -> String:
	var names: Array = []
	for action in InputMap.get_actions():
		if not str(action).begins_with("ui_"):
			names.append(str(action))
	names.sort()
	return str(names + ["ui_..."])
