extends StaticBody

var health: int = 100


func hurt() -> void:
	var guards: bool = Input.is_action_pressed("guard")
	health -= 1 if guards else 10
	$Stun.start(0.21 if guards else 0.51)
