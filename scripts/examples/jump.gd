# A jump in Godot 3, run headless. It prints its result as one JSON object.
extends SceneTree

const GRAVITY := 1800.0
const JUMP_SPEED := 420.0
const RUN_SPEED := 210.0
const DT := 1.0 / 60.0


func _init() -> void:
	var position := Vector2.ZERO
	var velocity := Vector2(RUN_SPEED, -JUMP_SPEED)
	var height := 0.0
	var ticks := 0
	while ticks == 0 or position.y < 0.0:
		velocity.y += GRAVITY * DT
		position += velocity * DT
		height = max(height, -position.y)
		ticks += 1
	print(JSON.print({"height": height, "distance": position.x, "air_ticks": ticks}))
	quit()
