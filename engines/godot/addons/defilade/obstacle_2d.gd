class_name DefiladeObstacle2D
extends Node2D
## A box round this node that blocks the level, wherever it moves.
##
## Routes, sight and cover follow it. It and its children are left out of the bake.

## Its whole size. It turns and scales with the node.
@export var size: Vector2 = Vector2(32.0, 32.0):
	set(value):
		size = value
		_place()
## How far up it blocks sight, in metres. Units crouch behind 1.2.
@export var height: float = 3.0:
	set(value):
		height = value
		_place()

var _world: DefiladeWorld
var _level: DefiladeLevel
var _handle: int = 0


func _enter_tree() -> void:
	set_notify_transform(true)
	DefiladeWorld.enlist.call_deferred(self, _join)


func _exit_tree() -> void:
	if _handle > 0:
		_level.remove_obstacle(_handle)
	if _handle > 0 and is_instance_valid(_world):
		_world.notify_changed()
	_handle = 0
	_level = null


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		_place()


func _join(world: DefiladeWorld) -> void:
	if is_inside_tree() and _level != world.level:
		_world = world
		_level = world.level
		_handle = 0
		_place()


func _place() -> void:
	if not _level or not is_instance_valid(_world):
		return
	var outline: PackedVector2Array = []
	for side: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		outline.append(global_transform.basis_xform(side * size / 2.0) / _world.metre())
	var foot: Vector2 = global_position
	if _handle > 0:
		_level.replace_obstacle(_handle, foot, outline, height)
	else:
		_handle = _level.add_obstacle(foot, outline, height)
	_world.notify_changed()
