extends SceneTree
## Builds the scene of the guide round guard.gd, and exits with 1 unless the guard hides.

const FRAMES: int = 1200

var _scene: Node3D = Node3D.new()


func _initialize() -> void:
	_add_box(Vector3(20, 1, 20), Vector3(0, -0.5, 0))
	_add_box(Vector3(1, 3, 6), Vector3(0, 1.5, 0))
	var world: DefiladeWorld3D = DefiladeWorld3D.new()
	var player: Marker3D = Marker3D.new()
	player.name = "Player"
	player.position = Vector3(8, 0, 0)
	var guard: MeshInstance3D = MeshInstance3D.new()
	guard.mesh = CapsuleMesh.new()
	guard.position = Vector3(-6, 1, 0)
	guard.set_script(load("res://guard.gd"))
	var agent: DefiladeAgent3D = DefiladeAgent3D.new()
	agent.name = "DefiladeAgent3D"
	guard.add_child(agent)
	for node: Node in [world, player, guard]:
		_scene.add_child(node)
	root.add_child(_scene)
	await world.baked
	for frame: int in FRAMES:
		await physics_frame
	var has_hidden: bool = agent.is_target_reached() and not agent.sees(player.position)
	print("the guard is at ", guard.position)
	quit(0 if has_hidden and guard.position.x > -3.0 else 1)


func _add_box(size: Vector3, at: Vector3) -> void:
	var box: CSGBox3D = CSGBox3D.new()
	box.size = size
	box.position = at
	_scene.add_child(box)
