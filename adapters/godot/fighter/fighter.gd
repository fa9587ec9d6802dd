# A fighter that counts its moves in physics ticks, and hits whoever is in its hitbox. It knows nothing of framewise.
extends KinematicBody

signal hit_landed(victim)

const MOVES: Dictionary = {
	"jab": {"hits_on": 5, "length": 18, "hitstop": 6, "hitstun": 16, "blockstun": 14, "cancels_on": 8},
	"kick": {"hits_on": 9, "length": 29, "hitstop": 9, "hitstun": 24, "blockstun": 15, "cancels_on": 26},
	"dash": {"hits_on": 0, "length": 15, "cancels_on": 16},
}

export var is_player: bool = true
export var is_blocking: bool = false

var move: String = ""
var move_seconds: float = 0.0
var stun_ticks: int = 0
var _tick: int = 0
var _hitstop: int = 0

onready var _hitbox: Area = $Hitbox


func _physics_process(delta: float) -> void:
	if _hitstop > 0:
		_hitstop -= 1
		return
	if stun_ticks > 0:
		stun_ticks -= 1
	if move != "" and _tick == MOVES[move]["length"]:
		move = ""
	if is_player and stun_ticks == 0:
		_read_buttons()
	if move != "":
		_tick += 1
		move_seconds += delta
		if _tick == MOVES[move]["hits_on"]:
			_strike(MOVES[move])


func take_hit(attack: Dictionary) -> void:
	_hitstop = attack["hitstop"]
	# The tick of the hit is one more.
	stun_ticks = 1 + attack["blockstun" if is_blocking else "hitstun"]


func _read_buttons() -> void:
	for button in MOVES:
		var may_begin: bool = move == "" or (button == "dash" and _tick + 1 >= MOVES[move]["cancels_on"])
		if may_begin and Input.is_action_just_pressed(button):
			move = button
			move_seconds = 0.0
			_tick = 0


func _strike(attack: Dictionary) -> void:
	for victim in _hitbox.get_overlapping_bodies():
		if victim != self and victim.has_method("take_hit"):
			# Deferred, so that it is the same whichever fighter's tick comes first.
			victim.call_deferred("take_hit", attack)
			_hitstop = attack["hitstop"]
			emit_signal("hit_landed", victim)
