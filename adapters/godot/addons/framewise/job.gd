# What one run was asked to do, and whether it has failed.
#
# Every script here but godot3.gd and godot4.gd keeps to the GDScript that both versions share. So a 3D node's type is
# Node, and the constants that name scripts have a prefix, which keeps them apart from a game's own class names.

const FOLDER: String = "res://addons/framewise/"
# By these, run.gd finds its way in what the second Godot printed.
const STARTED: String = "The trials begin."
const FAULT: String = "framewise: "

# godot3.gd or godot4.gd.
var godot: Object = load(FOLDER + "godot%d.gd" % Engine.get_version_info()["major"]).new()
var arguments: Dictionary = {"trials": "", "traces": "", "settings": "res://framewise.cfg"}
var trials: Array = []
# Steps a second.
var rate: int = 0
var has_failed: bool = false


func _init() -> void:
	for word in OS.get_cmdline_args():
		for key in arguments.keys():
			if word.begins_with("--%s=" % key):
				arguments[key] = word.trim_prefix("--%s=" % key)
	if arguments["trials"] == "" or arguments["traces"] == "":
		fail("the command needs --trials={trials} --traces={traces}")
		return
	var request: Dictionary = godot.parse_json(godot.read_text(arguments["trials"]))
	if int(request.get("format", 0)) != 1:
		fail("%s is not a file of trials in format 1" % arguments["trials"])
		return
	trials = request["trials"]
	rate = int(round(1.0 / request["stepSeconds"]))
	if abs(rate * request["stepSeconds"] - 1.0) > 0.00001:
		fail("Godot takes a whole number of steps a second, not %.3f" % (1.0 / request["stepSeconds"]))


# Only the first is told, since the rest follow from it.
func fail(cause: String) -> void:
	if not has_failed:
		printerr(FAULT + cause)
	has_failed = true
