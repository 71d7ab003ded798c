class_name DefiladeAgent
extends Node
## What [DefiladeAgent3D] and [DefiladeAgent2D] share.
##
## An agent finds the way for its parent, keeps it off the walls and other agents, and takes turns
## at doors.

## It has come to its target, or has no way there.
signal navigation_finished
## It has come to its target.
signal target_reached
## It has another [enum State].
signal state_changed(state: State)
## It has stepped onto a link, and carries its parent over. The tag is the link's.
signal link_reached(kind: DefiladeWorld.LinkKind, tag: int)
## It has come to a shut door, and waits until that is open.
signal door_reached(door: Node)

## What it is doing. With no way, it goes on as soon as the level has one.
enum State { MOVING, WAITING, ON_LINK, ARRIVED, NO_WAY }
## What [method DefiladeCrowd.step] tells of.
enum Event { STATE_CHANGED, LINK_REACHED, DOOR_REACHED }

## [code]get_next_path_position[/code] is where it would be after so many seconds.
const LOOK_AHEAD: float = 0.25
## A target that is more metres than this from any floor is not reached, though the agent goes near.
const NEAR_TARGET: float = 2.5

## Whether it moves its parent itself. Otherwise a script does, as with a NavigationAgent.
@export var moves_parent: bool = false:
	set(value):
		moves_parent = value
		_send_options()
## Whether it emits [code]velocity_computed[/code] in each physics frame. It avoids others anyway.
@export var avoidance_enabled: bool = false:
	set(value):
		avoidance_enabled = value
		_send_options()
## Whether it passes low passages.
@export var crouches: bool = false:
	set(value):
		crouches = value
		_send_filter()
## Whether it plans its way through shut doors.
@export var opens_doors: bool = true:
	set(value):
		opens_doors = value
		_send_filter()
## The cost of a metre in the areas of each name. INF keeps it out.
@export var area_costs: Dictionary[String, float] = {}:
	set(value):
		area_costs = value
		_send_filter()

## What it is doing.
var state: State = State.ARRIVED
## The world that it is in, once that has a level.
var world: DefiladeWorld

var _id: int = -1
## Its target, the floor that stands for that, and whom it follows. Each may be null.
var _target: Variant
var _goal: Variant
var _leader: DefiladeAgent


func _enter_tree() -> void:
	DefiladeWorld.enlist.call_deferred(self, _join)


func _notification(what: int) -> void:
	if (
		what
		in [NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED]
	):
		_send_options()


func _exit_tree() -> void:
	if is_active():
		world.crowd.remove(_id)
		world._agents.erase(_id)
		world._told_velocity.erase(_id)
	_id = -1


## Whether it is on a level. Until then it keeps its orders, and stands.
func is_active() -> bool:
	return _id >= 0 and is_instance_valid(world)


## Whether it has arrived, has no target, or has no way there.
func is_navigation_finished() -> bool:
	return state == State.ARRIVED or state == State.NO_WAY


## Whether it has a target, and has come to it.
func is_target_reached() -> bool:
	return state == State.ARRIVED and _has_floor_at_target()


## Whether the level has a way to its target now.
func is_target_reachable() -> bool:
	return _has_floor_at_target() and not _way().is_empty()


## Whether it is in a low passage.
func is_crouched() -> bool:
	return is_active() and world.crowd.is_crouched(_id)


## Keeps it beside another agent, wherever that goes.
func follow(leader: DefiladeAgent) -> void:
	_order(null, leader)


## Takes its target away.
func stop() -> void:
	_order(null, null)


func _set_target(target: Variant) -> void:
	if _target == null or target != _target:
		_order(target, null)


func _has_floor_at_target() -> bool:
	return is_active() and _goal != null and _goal.distance_to(_target) <= NEAR_TARGET * _metre()


func _order(target: Variant, leader: DefiladeAgent) -> void:
	_target = target
	_goal = null
	_leader = leader
	var has_order: bool = target != null or leader != null
	if has_order and is_navigation_finished():
		state = State.MOVING
	if not is_active():
		state = state if has_order else State.ARRIVED
	elif target != null:
		_goal = world.crowd.go_to(_id, target)
	elif leader and leader.is_active():
		world.crowd.follow(_id, leader._id)
	else:
		world.crowd.stop(_id)


func _join(joined: DefiladeWorld) -> void:
	if not is_inside_tree() or joined._agents.get(_id) == self:
		return
	world = joined
	_id = world.crowd.add(get_parent(), _in_metres()[0])
	if _id < 0:
		return
	world._agents[_id] = self
	_send_options()
	_send_filter()
	if _target != null:
		_order(_target, null)
	elif is_instance_valid(_leader):
		# The leader may join after it.
		_order.call_deferred(null, _leader)


func _send_options() -> void:
	if not is_active() or not is_inside_tree():
		return
	var numbers: Vector3 = _in_metres()
	world.crowd.set_options(_id, numbers[0], numbers[1], numbers[2], moves_parent and can_process())
	if avoidance_enabled:
		world._told_velocity[_id] = self
	else:
		world._told_velocity.erase(_id)


func _send_filter() -> void:
	if is_active():
		world.crowd.set_filter(
			_id,
			crouches,
			opens_doors,
			Dictionary(area_costs, TYPE_NIL, "", null, TYPE_NIL, "", null)
		)


func _hear(event: Event, number: int, tag: int) -> void:
	match event:
		Event.STATE_CHANGED:
			state = number as State
			state_changed.emit(state)
			if is_target_reached():
				target_reached.emit()
			if _target != null and is_navigation_finished():
				navigation_finished.emit()
		Event.LINK_REACHED:
			link_reached.emit(number, tag)
		Event.DOOR_REACHED:
			_come_to_door(number)


func _come_to_door(id: int) -> void:
	var door: Node = world._doors.get(id)
	door_reached.emit(door)
	if door:
		door._hear_knock(self)
	else:
		# A door of a baked file has no node to open it.
		world.level.set_door(id, DefiladeWorld.DoorState.OPEN)
		world.notify_changed()


## A packed array, or an empty one of any kind.
func _way() -> Variant:
	if not is_active() or _goal == null:
		return []
	return world.level.path(get_parent().global_position, _goal, _in_metres()[0], opens_doors)


func _take_cover(threats: Array, reach: float) -> bool:
	if not is_active():
		return false
	var from: Variant = get_parent().global_position
	var cover: Variant = world.level.take_cover(from, threats, _in_metres()[0], reach)
	if cover != null:
		_order(cover, null)
	return cover != null


## In the game's own units.
func _metre() -> float:
	return 1.0


## Its radius, speed and acceleration.
func _in_metres() -> Vector3:
	return Vector3.ZERO


func _tell_velocity() -> void:
	pass
