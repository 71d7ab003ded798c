class_name DefiladeDoor2D
extends Node2D
## A door across a doorway, along this node's x. Put the node in the middle of the threshold.
##
## While it is not open it blocks sight and noise. It and its children are left out of the bake, and
## it stays where it was when the level was baked.

## It has been opened, shut or locked.
signal state_changed(state: DefiladeWorld.DoorState)
## An agent has come to it while it is shut, and waits.
signal asked_for(agent: DefiladeAgent)

## From post to post.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var width: float = 32.0
## Who gets through.
@export var state: DefiladeWorld.DoorState = DefiladeWorld.DoorState.SHUT:
	set(value):
		var is_new: bool = state != value
		state = value
		_send_state(value)
		if is_new:
			state_changed.emit(value)
## Whether it opens at once for an agent. Otherwise answer [signal asked_for].
@export var opens_by_itself: bool = true

var _world: DefiladeWorld
var _level: DefiladeLevel
var _id: int = -1


func _enter_tree() -> void:
	DefiladeWorld.enlist.call_deferred(self, _join)


func _exit_tree() -> void:
	if _id >= 0 and is_instance_valid(_world):
		_send_state(DefiladeWorld.DoorState.OPEN)
		_world._doors.erase(_id)
	_id = -1
	_level = null


func _join(world: DefiladeWorld) -> void:
	if not is_inside_tree() or _level == world.level:
		return
	_world = world
	_level = world.level
	var half: Vector2 = Vector2.RIGHT * width / 2.0
	_id = _level.add_door(name, to_global(-half), to_global(half))
	world._doors[_id] = self
	_send_state(state)


func _send_state(sent: DefiladeWorld.DoorState) -> void:
	if _id >= 0 and is_instance_valid(_world):
		_level.set_door(_id, sent)
		_world.notify_changed()


func _hear_knock(agent: DefiladeAgent) -> void:
	asked_for.emit(agent)
	if opens_by_itself:
		state = DefiladeWorld.DoorState.OPEN
