extends Node3D
## Sends the intruder wherever the floor is clicked.

@onready var _camera: Camera3D = $Camera
@onready var _intruder: DefiladeAgent3D = $Intruder/Agent
@onready var _door: DefiladeDoor3D = $Door


func _ready() -> void:
	_intruder.target_position = Vector3(-13.0, 0.0, 9.0)
	_door.state_changed.connect(_show_door)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var from: Vector3 = _camera.project_ray_origin(event.position)
		var to: Vector3 = from + _camera.project_ray_normal(event.position) * 100.0
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(from, to)
		var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
		if hit:
			_intruder.target_position = hit.position


func _show_door(state: DefiladeWorld.DoorState) -> void:
	_door.visible = state != DefiladeWorld.DoorState.OPEN
