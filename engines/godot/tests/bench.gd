extends SceneTree
## Races Godot's own navigation on one town, and prints rows for docs/results.md.
##
## Both bake the same meshes with cells of 0.2 m for a radius of 0.4 m. A frame's time is that of
## the whole engine with the agents, less that without them.

const SIDE: float = 100.0
const RADIUS: float = 0.4
const SPEED: float = 3.5
const AGENTS: int = 500
const FRAMES: int = 600
const PAIRS: int = 1000
const ROUNDS: int = 3

var _scene: Node3D = Node3D.new()
var _world: DefiladeWorld3D = DefiladeWorld3D.new()
var _region: NavigationRegion3D = NavigationRegion3D.new()
var _places: Array[Vector3] = []


func _initialize() -> void:
	root.add_child(_scene)
	_build_town()
	await process_frame
	await _race_bakes()
	for number: int in 2 * PAIRS:
		_places.append(_world.level.random_reachable(Vector3(1, 0, 1), RADIUS, INF, number))
	await _race_paths()
	var idle: float = await _frame_seconds([])
	var ours: Array = await _walk(_our_agent)
	var its: Array = await _walk(_its_agent)
	_check(ours[1] > 0.7 * its[1], "our agents came %.0f m, and Godot's %.0f" % [ours[1], its[1]])
	_row(
		"a frame of %d avoiding agents" % AGENTS,
		ours[0] - idle,
		"NavigationAgent3D",
		its[0] - idle,
		3
	)
	quit()


func _check(fact: bool, fault: String) -> void:
	if not fact:
		printerr(fault)
		quit(1)


func _row(job: String, ours: float, peer: String, its: float, target: float) -> void:
	var ratio: String = ("%.2f" if its / ours >= target else "**%.2f**") % (its / ours)
	var cells: Array = [job, 1000.0 * ours, peer, 1000.0 * its, ratio, target]
	print("| %s, in Godot | a town of 100 m | %.3f ms | %s | %.3f ms | %s | | %d | |" % cells)


func _block(size: Vector3, at: Vector3, turn: float) -> void:
	var block: MeshInstance3D = MeshInstance3D.new()
	block.mesh = BoxMesh.new()
	block.mesh.size = size
	block.position = at + Vector3.UP * size.y / 2.0
	block.rotation.y = turn
	_scene.add_child(block)


func _build_town() -> void:
	seed(1)
	_block(Vector3(SIDE, 1, SIDE), Vector3(SIDE / 2.0, -1, SIDE / 2.0), 0.0)
	for place: int in 64:
		var plot: Vector3 = Vector3(8 + 12 * (place % 8), 0, 8 + 12 * floori(place / 8.0))
		_block(Vector3(randf_range(4, 7), 1.8, randf_range(4, 7)), plot, randf() * TAU)
		_block(Vector3(1, 1, 2), plot + Vector3(6, 0, randf_range(-3, 3)), randf() * TAU)


func _best_seconds(work: Callable) -> float:
	var best: float = INF
	for attempt: int in ROUNDS:
		var start: int = Time.get_ticks_usec()
		await work.call()
		best = minf(best, (Time.get_ticks_usec() - start) / 1e6)
	return best


func _race_bakes() -> void:
	_scene.add_child(_world)
	await _world.baked
	var ours: float = await _best_seconds(_bake_ours)
	var its: float = await _best_seconds(_bake_its)
	_row("from a scene to a level", ours, "NavigationMesh", its, 1)


func _bake_ours() -> void:
	var baker: DefiladeBaker = DefiladeBaker.new()
	_world._start_bake(baker)
	baker.finish()


func _bake_its() -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.cell_size = 0.2
	mesh.cell_height = 0.2
	mesh.agent_radius = RADIUS
	mesh.agent_height = 2.0
	mesh.agent_max_climb = 0.4
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, _scene)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	_region.navigation_mesh = mesh


func _race_paths() -> void:
	var map: RID = _scene.get_world_3d().navigation_map
	NavigationServer3D.map_set_cell_size(map, 0.2)
	NavigationServer3D.map_set_cell_height(map, 0.2)
	_scene.add_child(_region)
	var its_path: Callable = func(from: Vector3, to: Vector3) -> PackedVector3Array:
		return NavigationServer3D.map_get_path(map, from, to, true)
	var our_path: Callable = func(from: Vector3, to: Vector3) -> PackedVector3Array:
		return _world.path(from, to, RADIUS)
	while (
		NavigationServer3D.map_get_iteration_id(map) < 2
		or its_path.call(_places[0], _places[1]).is_empty()
	):
		await physics_frame
	var lengths: Array[float] = [_length(our_path), _length(its_path)]
	_check(absf(lengths[0] / lengths[1] - 1.0) < 0.1, "the paths have %.0f m and %.0f m" % lengths)
	var ours: float = await _best_seconds(_all_paths.bind(our_path))
	var its: float = await _best_seconds(_all_paths.bind(its_path))
	_row("a path", ours / PAIRS, "map_get_path", its / PAIRS, 3)
	_world.level.build_index(RADIUS)
	ours = await _best_seconds(_all_paths.bind(our_path))
	_row("a path with an index", ours / PAIRS, "map_get_path", its / PAIRS, 3)
	_world.bake()
	await _world.baked


func _all_paths(find: Callable) -> void:
	for pair: int in PAIRS:
		find.call(_places[2 * pair], _places[2 * pair + 1])


func _length(find: Callable) -> float:
	var metres: float = 0.0
	for pair: int in PAIRS:
		var corners: PackedVector3Array = find.call(_places[2 * pair], _places[2 * pair + 1])
		for leg: int in corners.size() - 1:
			metres += corners[leg].distance_to(corners[leg + 1])
	return metres


## Each gives what a character's script must call in each frame, if anything.
func _our_agent(body: Node3D, goal: Vector3) -> Callable:
	var agent: DefiladeAgent3D = DefiladeAgent3D.new()
	agent.radius = RADIUS
	agent.moves_parent = true
	body.add_child(agent)
	agent.target_position = goal
	return Callable()


func _its_agent(body: Node3D, goal: Vector3) -> Callable:
	var agent: NavigationAgent3D = NavigationAgent3D.new()
	agent.radius = RADIUS
	agent.max_speed = SPEED
	agent.neighbor_distance = 5.0
	agent.avoidance_enabled = true
	body.add_child(agent)
	agent.target_position = goal
	agent.velocity_computed.connect(func(safe: Vector3) -> void: body.position += safe / 60.0)
	return func() -> void:
		if not agent.is_navigation_finished():
			agent.velocity = body.position.direction_to(agent.get_next_path_position()) * SPEED


## The seconds of a frame, and the metres that the agents came from their starts in all.
func _walk(equip: Callable) -> Array:
	var bodies: Array[Node3D] = []
	var scripts: Array[Callable] = []
	for number: int in AGENTS:
		var body: Node3D = Node3D.new()
		body.position = _places[2 * number]
		_scene.add_child(body)
		bodies.append(body)
		var steer: Callable = equip.call(body, _places[2 * number + 1])
		if steer.is_valid():
			scripts.append(steer)
	var seconds: float = await _frame_seconds(scripts)
	var metres: float = 0.0
	for number: int in AGENTS:
		metres += bodies[number].position.distance_to(_places[2 * number])
		bodies[number].free()
	return [seconds, metres]


func _frame_seconds(scripts: Array[Callable]) -> float:
	var start: int = Time.get_ticks_usec()
	for frame: int in FRAMES:
		await physics_frame
		for steer: Callable in scripts:
			steer.call()
	return (Time.get_ticks_usec() - start) / 1e6 / FRAMES
