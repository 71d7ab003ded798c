extends Node3D
## Wanders, and takes cover when it sees the intruder.

@onready var _agent: DefiladeAgent3D = $Agent
@onready var _intruder: Node3D = $"../Intruder"


func _ready() -> void:
	var timer: Timer = Timer.new()
	timer.wait_time = 0.5
	timer.autostart = true
	timer.timeout.connect(_think)
	add_child(timer)


func _think() -> void:
	if _agent.sees(_intruder.global_position):
		_agent.take_cover([_intruder.global_position])
	elif _agent.is_active() and _agent.is_navigation_finished() and randf() < 0.2:
		var goal: Variant = _agent.world.level.random_reachable(global_position, 0.3, 12.0, randi())
		if goal != null:
			_agent.target_position = goal
