class_name DefiladeAgent3D
extends DefiladeAgent
## Walks its parent over a [DefiladeWorld3D], and lets it see and take cover.
##
## Set [member target_position]. Then switch on [member DefiladeAgent.moves_parent], or move the
## parent by [member velocity]. Its names are those of [NavigationAgent3D] wherever that has one.

## Its [member velocity], in each physics frame with [member DefiladeAgent.avoidance_enabled].
signal velocity_computed(safe_velocity: Vector3)

## Half its width.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var radius: float = 0.3:
	set(value):
		radius = value
		_send_options()
## The most that it goes, along the ground.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var max_speed: float = 3.5:
	set(value):
		max_speed = value
		_send_options()
## It brakes harder only to keep from hitting something.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s²") var acceleration: float = 10.0:
	set(value):
		acceleration = value
		_send_options()

## Where it is to go. A point that is over no floor stands for the nearest one.
var target_position: Vector3:
	set = set_target_position,
	get = get_target_position
## How it should move now, along the ground, to follow its way and avoid the others.
var velocity: Vector3:
	get:
		return world.crowd.velocity(_id) if is_active() else Vector3.ZERO


## Sets [member target_position].
func set_target_position(target: Vector3) -> void:
	_set_target(target)


## With no target, that is where it is.
func get_target_position() -> Vector3:
	return _target if _target != null else get_parent().global_position


## A point just ahead, to steer the parent at.
func get_next_path_position() -> Vector3:
	return get_parent().global_position + velocity * LOOK_AHEAD


## The floor that stands for its target.
func get_final_position() -> Vector3:
	return _goal if _goal != null else target_position


## The shortest way from where it is. Each call searches for it.
func get_current_navigation_path() -> PackedVector3Array:
	return PackedVector3Array(_way())


## In a straight line.
func distance_to_target() -> float:
	return get_parent().global_position.distance_to(target_position)


## Whether it sees someone who stands at a point.
func sees(point: Vector3) -> bool:
	return is_active() and world.sees(get_parent().global_position, point)


## Sends it to the best place within a walk of [param reach] metres that hides it, crouching, from
## all the threats' positions. False if there is none.
func take_cover(threats: Array, reach: float = 20.0) -> bool:
	return _take_cover(threats, reach)


func _in_metres() -> Vector3:
	return Vector3(radius, max_speed, acceleration)


func _tell_velocity() -> void:
	velocity_computed.emit(velocity)
