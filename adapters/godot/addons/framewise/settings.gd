# Reads framewise.cfg, and turns down what it does not know.

const FramewiseJob = preload("job.gd")

# Each key's default, which also gives its type.
const WORLD_KEYS: Dictionary = {"layer": 0, "groups": [], "climbable_groups": [], "any_rate": false}
const CHARACTER_KEYS: Dictionary = {
	"scene": "", "body": "", "ahead": Vector3(0, 0, -1), "feet": Vector3(INF, INF, INF), "properties": {}, "setup": "",
	"lacks": [], "stamina": "", "state": "",
	"busy": "", "clock": "", "contact": "", "contact_signal": "", "stun": "",
	"target": "", "target_body": "", "target_properties": {}, "reach": 1.0, "block_properties": {}, "block_action": "",
}

var file: String
# The profile's words, each with what controls.gd makes of it.
var actions: Dictionary = {}
var world: Dictionary = WORLD_KEYS
var _characters: Dictionary = {}
var _job: FramewiseJob


func _init(job: FramewiseJob) -> void:
	_job = job
	file = job.arguments["settings"]
	var config: ConfigFile = ConfigFile.new()
	# ConfigFile's own load takes a byte order mark for part of a key.
	var text: String = job.godot.read_text(file)
	if text == "":
		job.fail("there is no %s. Copy %stemplate.cfg there, and name your scene and actions in it" % [file, job.FOLDER])
	elif config.parse(text) != OK:
		job.fail("%s has the error above. Text goes in double quotes, and a comment begins with ;" % file)
	for section in config.get_sections():
		if section == "actions":
			for word in config.get_section_keys(section):
				actions[word] = config.get_value(section, word)
		elif section == "world":
			world = _read(config, section, WORLD_KEYS)
		else:
			_characters[section] = _read(config, section, CHARACTER_KEYS)
	_require_a_character()
	var own_rate: int = ProjectSettings.get_setting(job.godot.PHYSICS_RATE)
	if own_rate != job.rate and not world["any_rate"]:
		var cause: String = "the project has %d physics ticks a second, and the trials %d. Give --rate %d (for moves, "
		job.fail((cause + "\"gameFps\" in the lock), or set any_rate=true under [world]") % [own_rate, job.rate, own_rate])


# The section of the trial's body, with every key, and its name as "section".
func character_of(trial: Dictionary) -> Dictionary:
	return _characters.get(trial["body"], {})


func allows(trial: Dictionary) -> bool:
	if not _characters.has(trial["body"]):
		return false
	for need in trial["needs"]:
		if need in character_of(trial)["lacks"]:
			return false
	return true


func refuse(section: String, key: String, cause: String) -> void:
	_job.fail("%s: [%s] %s: %s" % [file, section, key, cause])


func _read(config: ConfigFile, section: String, defaults: Dictionary) -> Dictionary:
	var values: Dictionary = defaults.duplicate()
	for key in config.get_section_keys(section):
		values[key] = config.get_value(section, key)
		if not defaults.has(key):
			refuse(section, key, "there is no such key. There are %s" % str(defaults.keys()))
		elif typeof(values[key]) != typeof(defaults[key]) and not (values[key] is int and defaults[key] is float):
			refuse(section, key, "expected %s" % _kind_of(defaults, key))
	values["section"] = section
	return values


func _kind_of(defaults: Dictionary, key: String) -> String:
	var kinds: Dictionary = {
		TYPE_BOOL: "true or false", TYPE_INT: "a whole number", TYPE_STRING: "text in double quotes",
		TYPE_VECTOR3: "Vector3(x, y, z)", TYPE_ARRAY: "[\"a\", \"list\"]", TYPE_DICTIONARY: "{\"property\": value}",
	}
	return kinds.get(typeof(defaults[key]), "a number")


# A table may have bodies that the game lacks. If it has no other, a name is wrong.
func _require_a_character() -> void:
	for trial in _job.trials:
		if _characters.has(trial["body"]):
			return
	if _job.trials.size() > 0:
		var cause: String = "%s has no section [%s], which the trials are for. It has %s"
		_job.fail(cause % [file, _job.trials[0]["body"], str(_characters.keys())])
