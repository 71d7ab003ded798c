extends SceneTree
## Runs each test on a scene of its own, and exits with 1 if any fails.

const MOST_FRAMES: int = 3000

var _failures: int = 0
var _scene: Node


func _initialize() -> void:
	for method: Dictionary in get_method_list():
		if method.name.begins_with("test_"):
			_scene = Node2D.new() if method.name.ends_with("_2d") else Node3D.new()
			root.add_child(_scene)
			await process_frame
			var is_done: Variant = await call(method.name)
			_expect(is_done == true, "%s ran to its end" % method.name)
			print("ran ", method.name)
			# A test may have ended inside a signal of one of its nodes.
			await process_frame
			_scene.free()
	quit(1 if _failures else 0)


func _expect(fact: bool, what: String) -> void:
	if not fact:
		_failures += 1
		printerr("FAILED: ", what)


func _add(node: Node, properties: Dictionary = {}, parent: Node = _scene) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func _solid(size: Vector3, at: Vector3) -> Node:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	var body: Node = _add(StaticBody3D.new(), {"position": at})
	_add(CollisionShape3D.new(), {"shape": shape}, body)
	return body


func _mesh(size: Vector3, at: Vector3, parent: Node = _scene) -> Node:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	return _add(MeshInstance3D.new(), {"mesh": mesh, "position": at}, parent)


## A floor, and a wall along z with a doorway of 2 m in its middle.
func _rooms() -> void:
	_solid(Vector3(20, 1, 20), Vector3(0, -0.5, 0))
	_solid(Vector3(0.4, 3, 9), Vector3(0, 1.5, -5.5))
	_solid(Vector3(0.4, 3, 9), Vector3(0, 1.5, 5.5))


func _walker(at: Vector3) -> DefiladeAgent3D:
	return _add(DefiladeAgent3D.new(), {"moves_parent": true}, _add(Node3D.new(), {"position": at}))


func _baked(world: DefiladeWorld) -> DefiladeWorld:
	_add(world)
	await _until(func() -> bool: return world.level != null, "the bake ends")
	return world


func _until(fact: Callable, what: String) -> void:
	for frame: int in MOST_FRAMES:
		if fact.call():
			return
		if what == "the bake ends":
			OS.delay_msec(2)
		await physics_frame
	_expect(false, what)


func test_a_script_for_a_navigation_agent_walks_a_character() -> bool:
	_rooms()
	var character: CharacterBody3D = _add(CharacterBody3D.new(), {"position": Vector3(-6, 1.01, 6)})
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.25
	_add(CollisionShape3D.new(), {"shape": capsule}, character)
	var agent: DefiladeAgent3D = _add(DefiladeAgent3D.new(), {}, character)
	var signals: Array[String] = []
	agent.target_reached.connect(signals.append.bind("reached"))
	agent.navigation_finished.connect(signals.append.bind("finished"))
	agent.target_position = Vector3(6, 1, 6)
	await _baked(DefiladeWorld3D.new())
	_expect(agent.is_target_reachable() and agent.get_current_navigation_path().size() > 2, "a way")
	var walk: Callable = func() -> bool:
		var next: Vector3 = agent.get_next_path_position()
		character.velocity = character.global_position.direction_to(next) * 3.5
		character.move_and_slide()
		return agent.is_navigation_finished()
	await _until(walk, "it arrives")
	_expect(agent.distance_to_target() < 0.5, "at its target")
	_expect(signals == ["reached", "finished"], "each signal once")
	return true


func test_a_character_climbs_stairs() -> bool:
	_solid(Vector3(20, 1, 6), Vector3(0, -0.5, 0))
	for stair: int in 5:
		_solid(Vector3(10 - stair * 0.4, 0.3, 6), Vector3(5 + stair * 0.2, 0.15 + stair * 0.3, 0))
	var character: CharacterBody3D = _add(CharacterBody3D.new(), {"position": Vector3(-6, 1.06, 0)})
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.3
	_add(CollisionShape3D.new(), {"shape": capsule}, character)
	var agent: DefiladeAgent3D = _add(DefiladeAgent3D.new(), {}, character)
	agent.set_target_position(Vector3(6, 1.5, 1))
	await _baked(DefiladeWorld3D.new())
	var walk: Callable = func() -> bool:
		var fall: float = 0.0 if character.is_on_floor() else character.velocity.y - 9.8 / 60.0
		character.velocity = agent.velocity + Vector3.UP * fall
		character.move_and_slide()
		return agent.is_target_reached()
	await _until(walk, "it gets to the top")
	return true


func test_orders_pauses_and_a_new_world() -> bool:
	_rooms()
	var agent: DefiladeAgent3D = _walker(Vector3(-6, 0, 0))
	var ends: Array[bool] = []
	agent.navigation_finished.connect(func() -> void: ends.append(agent.is_target_reached()))
	var first: DefiladeWorld = await _baked(DefiladeWorld3D.new())
	_add(DefiladeObstacle3D.new(), {"size": Vector3(1, 2, 4), "position": Vector3.UP})
	await process_frame
	for target: Vector3 in [
		Vector3(6, 0, 0), Vector3(6, 0, 3), Vector3(-90, 0, 0), Vector3(-3, 0, 3)
	]:
		agent.target_position = target
		_expect(not agent.is_navigation_finished(), "a new order")
		await _until(agent.is_navigation_finished, "its end")
		agent.target_position = target
		await physics_frame
	_expect(ends == [false, false, false, true], "one signal for each order: %s" % [ends])

	first.free()
	agent.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	var start: Vector3 = agent.get_parent().position
	agent.target_position = Vector3(-8, 0, -8)
	await _baked(DefiladeWorld3D.new())
	await create_timer(1.0).timeout
	_expect(agent.get_parent().position == start, "a disabled body stands")
	agent.get_parent().process_mode = Node.PROCESS_MODE_INHERIT
	await _until(agent.is_target_reached, "it walks the new world")
	return true


func test_a_kept_bake_is_not_used_where_its_scene_has_moved() -> bool:
	_rooms()
	_add(Marker3D.new(), {"position": Vector3(3, 0, 3)}).add_to_group("defilade_seeder")
	var first: DefiladeWorld = await _baked(DefiladeWorld3D.new())
	_expect(first.level.warnings().is_empty(), "a seeder leaves nothing to guess")
	var world: DefiladeWorld3D = DefiladeWorld3D.new()
	world.bake_result = DefiladeBake.new()
	world.bake_result.data = first.level.to_bytes()
	first.free()
	_scene.position.x = 50.0
	await _baked(world)
	_expect(not world.sees(Vector3(45, 0, 5), Vector3(55, 0, 5)), "the wall is where it now stands")
	return true


func test_an_agent_sees_and_takes_cover() -> bool:
	_rooms()
	var agent: DefiladeAgent3D = _walker(Vector3(3, 0.9, 3))
	var world: DefiladeWorld3D = await _baked(DefiladeWorld3D.new())
	var threat: Vector3 = Vector3(8, 1.7, 0)
	_expect(agent.sees(threat) and agent.take_cover([threat]), "seen, and cover found")
	await _until(agent.is_navigation_finished, "it gets there")
	_expect(not agent.sees(threat), "hidden")
	_expect(absf(agent.get_parent().position.y - 0.9) < 0.01, "its origin keeps its height")
	_expect(world.level.chokes().size() == 1 and world.level.regions().size() == 2, "two rooms")
	return true


func test_doors_and_obstacles_change_the_way() -> bool:
	_rooms()
	var door: DefiladeDoor3D = _add(
		DefiladeDoor3D.new(), {"width": 2.0, "rotation": Vector3.UP * PI / 2}
	)
	_mesh(Vector3(2, 3, 0.1), Vector3(0, 1.5, 0), door)
	door.state = DefiladeWorld.DoorState.LOCKED
	var agent: DefiladeAgent3D = _walker(Vector3(-6, 0, 0))
	agent.target_position = Vector3(6, 0, 0)
	var world: DefiladeWorld3D = await _baked(DefiladeWorld3D.new())
	await _until(func() -> bool: return agent.state == DefiladeAgent.State.NO_WAY, "locked out")
	_expect(not agent.sees(Vector3(6, 0, 0)), "a shut door hides")
	door.state = DefiladeWorld.DoorState.SHUT
	await _until(agent.is_target_reached, "it opens the door")
	_expect(door.state == DefiladeWorld.DoorState.OPEN, "the door is open")

	var has_way: Callable = func() -> bool:
		return not world.path(Vector3(-6, 0, 0), Vector3(6, 0, 0)).is_empty()
	var cart: Node3D = _add(
		DefiladeObstacle3D.new(), {"size": Vector3(1, 2, 4), "position": Vector3(-1, 1, 0)}
	)
	cart.position.x = -0.6
	await _until(func() -> bool: return not has_way.call(), "the cart blocks")
	cart.position.z = 6.0
	await _until(has_way, "it has moved away")
	return true


func test_a_ladder_leads_onto_a_csg_shape_and_a_bake_is_kept() -> bool:
	_rooms()
	_add(CSGBox3D.new(), {"size": Vector3(5, 3, 5), "position": Vector3(6, 1.5, 6)})
	_add(
		DefiladeLink3D.new(),
		{"position": Vector3(6, 0, 2.8), "end_position": Vector3(0, 3, 1.4), "tag": 7}
	)
	var first: DefiladeWorld = await _baked(DefiladeWorld3D.new())
	var kept: DefiladeBake = DefiladeBake.new()
	kept.data = first.level.to_bytes()
	ResourceSaver.save(kept, "user://kept.res")
	for child: Node in _scene.get_children():
		child.free()

	var agent: DefiladeAgent3D = _walker(Vector3(-6, 0, 0))
	var tags: Array[int] = []
	agent.link_reached.connect(func(_kind: int, tag: int) -> void: tags.append(tag))
	agent.target_position = Vector3(7, 3, 7)
	var world: DefiladeWorld3D = DefiladeWorld3D.new()
	world.bake_result = load("user://kept.res")
	await _baked(world)
	await _until(agent.is_target_reached, "it climbs")
	_expect(tags == [7] and agent.distance_to_target() < 0.3, "by the ladder, to the top")
	return true


func test_colliders_are_walked_and_meshes_seen() -> bool:
	var library: MeshLibrary = MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, BoxMesh.new())
	var grid: GridMap = _add(GridMap.new(), {"mesh_library": library, "cell_size": Vector3.ONE})
	for place: int in 144:
		grid.set_cell_item(Vector3i(place % 12, -1, floori(place / 12.0)), 0)
	# A fence: a low rail is drawn, and its collider is high.
	_mesh(Vector3(0.2, 0.2, 8), Vector3(0, -1.4, 0), _solid(Vector3(0.2, 3, 8), Vector3(6, 1.5, 4)))
	_mesh(Vector3(3, 3, 3), Vector3(3, 1.5, 10)).add_to_group("defilade_ignore")
	var hull: ConvexPolygonShape3D = BoxMesh.new().create_convex_shape()
	_add(
		CollisionShape3D.new(),
		{"shape": hull},
		_add(StaticBody3D.new(), {"position": Vector3(9, 0.5, 9)})
	)
	var world: DefiladeWorld3D = await _baked(DefiladeWorld3D.new())
	var ends: Array[Vector3] = [Vector3(3, 0, 2), Vector3(9, 0, 2)]
	_expect(world.sees(ends[0], ends[1]) and world.path(ends[0], ends[1]).size() > 2, "the fence")
	_expect(world.level.nearest(Vector3(3, 0, 10), 0.3) == Vector3(3, 0, 10), "what is ignored")
	_expect(world.level.nearest(Vector3(9, 0, 9), 0.3) != Vector3(9, 0, 9), "a convex shape")
	for side: Vector3 in [Vector3.RIGHT, Vector3.BACK]:
		var middle: Vector3 = Vector3(9.2, 0, 8.8)
		_expect(not world.sees(middle - side, middle + side, 0.3, 0.3), "which is whole")
	return true


func test_an_empty_scene_fails_with_its_cause() -> bool:
	var world: DefiladeWorld = _add(DefiladeWorld3D.new())
	Engine.print_error_messages = false
	var cause: String = await world.bake_failed
	Engine.print_error_messages = true
	_expect(cause.contains("walk"), cause)
	return true


func test_tiles_are_ground_and_walls_2d() -> bool:
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0))
	var wall: TileData = atlas.get_tile_data(Vector2i(1, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	var layer: TileMapLayer = _add(
		TileMapLayer.new(), {"tile_set": tiles, "position": Vector2(-40, 8)}
	)
	for place: int in 12 * 6:
		var cell: Vector2i = Vector2i(place % 12, floori(place / 12.0))
		if cell.x != 8 or cell.y < 2:
			layer.set_cell(cell, 0, Vector2i(int(cell.x == 4 and cell.y < 4), 0))
	var at: Callable = func(x: int, y: int) -> Vector2:
		return layer.to_global(layer.map_to_local(Vector2i(x, y)))
	var agent: DefiladeAgent2D = _add(
		DefiladeAgent2D.new(),
		{"moves_parent": true},
		_add(Node2D.new(), {"position": at.call(1, 1)})
	)
	var world: DefiladeWorld2D = await _baked(DefiladeWorld2D.new())
	_expect(not world.sees(at.call(1, 1), at.call(6, 1)), "a wall hides")
	_expect(world.sees(at.call(6, 5), at.call(10, 5)), "a gap does not")
	_expect(world.path(at.call(6, 5), at.call(10, 5)).size() > 2, "but is walked round")
	agent.target_position = at.call(10, 5)
	await _until(agent.is_target_reached, "it arrives")
	_expect(agent.distance_to_target() < 4.0, "at its target")
	_add(DefiladeObstacle2D.new(), {"position": at.call(8, 1), "size": Vector2(16, 64)})
	await _until(
		func() -> bool: return world.path(at.call(6, 5), at.call(10, 5)).is_empty(), "blocked"
	)
	return true


func test_the_demo_plays() -> bool:
	var demo: Node = _add(load("res://demo/demo.tscn").instantiate())
	await _until(func() -> bool: return demo.get_node("World").level != null, "the bake ends")
	await _until(
		demo.get_node("Intruder/Agent").is_target_reached, "the intruder crosses the level"
	)
	return true
