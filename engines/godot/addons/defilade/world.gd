@tool
class_name DefiladeWorld
extends Node
## What [DefiladeWorld3D] and [DefiladeWorld2D] share: baking, loading and drawing.
##
## Add one of those two to a scene. Its agents, obstacles, doors and links find it by themselves.

## The level is ready, for the first time or anew.
signal baked
## A bake or a load has failed. Any earlier level stays.
signal bake_failed(cause: String)
## An obstacle or a door has changed the level.
signal changed
## Just before [signal baked], for agents, obstacles and doors to join the new level.
signal joinable

## How a link is taken.
enum LinkKind { OTHER, DROP, JUMP, LADDER, LIFT, TELEPORT }
## Who gets through a door: everyone, those who open doors, or nobody.
enum DoorState { OPEN, SHUT, LOCKED }

const GROUP: StringName = &"_defilade_worlds"
const PARTS: StringName = &"_defilade_parts"
## What no node in this group can be reached from is blocked. With none, the play area is guessed.
const SEEDER: StringName = &"defilade_seeder"
## Nodes in this group are left out of the bake, with their children.
const IGNORE: StringName = &"defilade_ignore"
## Nodes in this group do not block sight.
const SEE_THROUGH: StringName = &"defilade_see_through"
const OVERLAY_COUNT: int = 4
const DRAW_PATHS: int = 16
const PATH_COLOUR: Color = Color(0.3, 1.0, 0.4)
const REDRAW_SECONDS: float = 0.2

## The node whose children are the level. By default that is this node's parent.
@export var source: Node
## The result of baking in the editor. Without one, or if the scene has been placed elsewhere,
## it is baked when the game starts.
@export var bake_result: DefiladeBake
## A [code].dfl[/code] file to load instead. Add [code]*.dfl[/code] to the export's filters.
@export_file("*.dfl") var baked_file: String
## Bakes the scene now, and keeps the result in [member bake_result].
@export_tool_button("Bake") var bake_button: Callable = bake
## What to draw, in the editor and in the game.
@export_flags("Regions", "Chokes", "Cover", "Links", "Paths") var draw: int = 0:
	set(value):
		draw = value
		_is_drawing_stale = true
## The side of a cell in metres. With 0 it suits the level's size.
@export_range(0.0, 2.0, 0.05, "suffix:m") var cell_size: float = 0.0

## The level, for every question. It is null until [signal baked].
var level: DefiladeLevel
## The agents on it.
var crowd: DefiladeCrowd

var _baker: DefiladeBaker
var _keeps_result: bool = false
var _agents: Dictionary[int, DefiladeAgent] = {}
var _told_velocity: Dictionary[int, DefiladeAgent] = {}
var _doors: Dictionary[int, Node] = {}
var _is_drawing_stale: bool = false
var _since_drawn: float = 0.0


## The world that a node belongs to: the one whose source is nearest above it.
static func of(node: Node) -> DefiladeWorld:
	var worlds: Array[Node] = node.get_tree().get_nodes_in_group(GROUP)
	var above: Node = node
	while above:
		for world: DefiladeWorld in worlds:
			if world._root() == above:
				return world
		above = above.get_parent()
	return worlds[0] if worlds and not Engine.is_editor_hint() else null


## Calls [param join] with a node's world now, if that has a level, and after each bake.
static func enlist(node: Node, join: Callable) -> void:
	if Engine.is_editor_hint() or not node.is_inside_tree():
		return
	node.add_to_group(PARTS)
	var world: DefiladeWorld = of(node)
	if not world:
		push_error("Defilade: %s needs a DefiladeWorld3D or 2D in its scene" % node.name)
		return
	var on_baked: Callable = join.bind(world)
	if not world.joinable.is_connected(on_baked):
		world.joinable.connect(on_baked)
	if world.level:
		on_baked.call()


func _init() -> void:
	# Velocities are then ready for the characters' own scripts.
	process_physics_priority = -100


func _enter_tree() -> void:
	add_to_group(GROUP)


func _ready() -> void:
	# These may have outlived an earlier world.
	for part: Node in get_tree().get_nodes_in_group(PARTS):
		enlist.call_deferred(part, part._join)
	if baked_file:
		_load(FileAccess.get_file_as_bytes(baked_file))
	elif bake_result and bake_result.placement.is_equal_approx(_placement()):
		_load(bake_result.data)
	elif not Engine.is_editor_hint():
		bake()


func _process(delta: float) -> void:
	if _baker and _baker.is_done():
		_take_level()
	_since_drawn += delta
	var shows_paths: bool = draw & DRAW_PATHS and not _agents.is_empty()
	if level and (_is_drawing_stale or shows_paths) and _since_drawn >= REDRAW_SECONDS:
		_redraw()


func _physics_process(delta: float) -> void:
	if _agents.is_empty():
		return
	var events: PackedInt64Array = crowd.step(delta)
	for first: int in range(0, events.size(), 4):
		# An earlier handler may have removed it.
		var agent: DefiladeAgent = _agents.get(events[first])
		if agent:
			agent._hear(events[first + 1], events[first + 2], events[first + 3])
	for agent: DefiladeAgent in _told_velocity.values():
		if is_instance_valid(agent) and agent.is_active():
			agent._tell_velocity()


## Bakes the scene on another thread, and then emits [signal baked].
func bake() -> void:
	# Nodes that were just added get their shapes at the end of the frame.
	await get_tree().process_frame
	if not is_inside_tree():
		return
	_baker = DefiladeBaker.new()
	_keeps_result = Engine.is_editor_hint()
	if cell_size > 0.0:
		_baker.set_option("cell_size", cell_size)
	for seeder: Node in get_tree().get_nodes_in_group(SEEDER):
		if of(seeder) == self and (seeder is Node3D or seeder is Node2D):
			_baker.add_seeder(seeder.global_position)
	_start_bake(_baker)


## Tells of an edit to [member level] that a script has made itself.
func notify_changed() -> void:
	_is_drawing_stale = true
	changed.emit()


func _root() -> Node:
	return source if source else get_parent()


## A kept bake is of no use where its scene has been moved.
func _placement() -> Transform3D:
	var root: Node = _root()
	if root is Node2D:
		var flat: Transform2D = root.global_transform
		var axes: Array = [flat.x, flat.y, flat.origin].map(
			func(axis: Vector2) -> Vector3: return Vector3(axis.x, axis.y, 0.0)
		)
		return Transform3D(axes[0], axes[1], Vector3.BACK, axes[2])
	return root.global_transform if root is Node3D else Transform3D.IDENTITY


func _load(bytes: PackedByteArray) -> void:
	_baker = DefiladeBaker.new()
	_keeps_result = false
	_baker.start_from_bytes(bytes)


func _take_level() -> void:
	var made: DefiladeLevel = _baker.finish()
	var cause: String = _baker.error
	_baker = null
	if not made:
		push_error("Defilade: %s has no level: %s" % [name, cause])
		bake_failed.emit(cause)
		return
	for warning: String in made.warnings():
		print("Defilade: " + warning)
	if _keeps_result:
		_keep(made.to_bytes())
	level = made
	crowd = DefiladeCrowd.on(level)
	_agents.clear()
	_told_velocity.clear()
	_doors.clear()
	_is_drawing_stale = true
	joinable.emit()
	baked.emit()


func _keep(bytes: PackedByteArray) -> void:
	if not bake_result:
		bake_result = DefiladeBake.new()
	bake_result.data = bytes
	bake_result.placement = _placement()
	if bake_result.resource_path and not bake_result.is_built_in():
		ResourceSaver.save(bake_result)
	Engine.get_singleton(&"EditorInterface").mark_scene_as_unsaved()


func _redraw() -> void:
	_since_drawn = 0.0
	if _is_drawing_stale:
		for overlay: int in OVERLAY_COUNT:
			var is_shown: bool = draw & (1 << overlay)
			var ends: Array = Array(level.lines(overlay)) if is_shown else []
			_show_lines(overlay, ends, DefiladeLevel.colour(overlay))
	_is_drawing_stale = false
	var legs: Array = []
	for agent: DefiladeAgent in _agents.values() if draw & DRAW_PATHS else []:
		var corners: Array = Array(agent._way())
		for place: int in corners.size() - 1:
			legs.append_array([corners[place], corners[place + 1]])
	_show_lines(OVERLAY_COUNT, legs, PATH_COLOUR)


## Whether a node moves, or is otherwise no part of the baked level.
static func _is_left_out(node: Node) -> bool:
	if node.is_in_group(IGNORE) or node is DefiladeWorld:
		return true
	if node is DefiladeObstacle3D or node is DefiladeObstacle2D:
		return true
	if node is DefiladeDoor3D or node is DefiladeDoor2D:
		return true
	return node.get_children().any(func(child: Node) -> bool: return child is DefiladeAgent)


func _start_bake(_into: DefiladeBaker) -> void:
	push_error("Defilade: use a DefiladeWorld3D or a DefiladeWorld2D")


func _show_lines(_layer: int, _ends: Array, _colour: Color) -> void:
	pass
