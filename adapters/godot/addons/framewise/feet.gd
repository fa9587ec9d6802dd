# Finds a body's feet from its collision shapes, so that its origin may be anywhere.


# In the body's own axes: level with its lowest point, under the middle of the shape which has that. Not finite if it
# has no shape.
static func under(body: Node, godot: Object) -> Vector3:
	var feet: Vector3 = Vector3(INF, INF, INF)
	for child in body.get_children():
		if godot.is_a(child, "CollisionShape") and not child.disabled and child.shape != null:
			var down: Vector3 = child.transform.basis.transposed() * Vector3.DOWN
			var lowest: Vector3 = child.transform.origin + Vector3.DOWN * _reach(child.shape, down, godot)
			if lowest.y < feet.y:
				feet = lowest
	return feet


# The greatest dot product of `down` with a point of the shape.
static func _reach(shape: Resource, down: Vector3, godot: Object) -> float:
	var reach: float = -INF
	if godot.is_a(shape, "CapsuleShape"):
		reach = abs(down.dot(godot.cap_center_of(shape))) + shape.radius * down.length()
	elif godot.is_a(shape, "SphereShape"):
		reach = shape.radius * down.length()
	elif godot.is_a(shape, "CylinderShape"):
		reach = abs(down.y) * shape.height / 2.0 + shape.radius * Vector2(down.x, down.z).length()
	elif godot.is_a(shape, "BoxShape"):
		reach = down.abs().dot(godot.size_of_box(shape)) / 2.0
	elif godot.is_a(shape, "RayShape"):
		reach = max(down.z * shape.length, 0.0)
	elif godot.is_a(shape, "ConvexPolygonShape"):
		for point in shape.points:
			reach = max(reach, down.dot(point))
	return reach
