@tool
class_name DefiladeWorld3D
extends DefiladeWorld
## Bakes a 3D scene, and answers for it: paths, sight and cover.
##
## It reads meshes, CSG shapes, [GridMap]s and static colliders. Bodies that move are left out. So
## is the group [code]defilade_ignore[/code]. The groups [code]defilade_walk_through[/code],
## [code]defilade_obstacle[/code] and [code]defilade_see_through[/code] change what a node does, and
## the metadata [code]defilade_cost[/code] makes it an area.

const Collector: Script = preload("collector_3d.gd")
## Lines lie so far over the floor, so that it does not hide them.
const LIFT: float = 0.05

@export_group("Agents")
## The headroom that agents need.
@export_range(0.1, 10.0, 0.05, "suffix:m") var agent_height: float = 2.0
## The highest step that they take.
@export_range(0.0, 2.0, 0.05, "suffix:m") var step: float = 0.4
## The steepest slope that they climb.
@export_range(0.0, 90.0, 1.0, "degrees") var slope: float = 45.0
## The headroom that they need to crouch, or 0 if they cannot.
@export_range(0.0, 10.0, 0.05, "suffix:m") var crouch_height: float = 0.0
## The furthest that they drop from a ledge. The bake finds those links.
@export_range(0.0, 20.0, 0.1, "suffix:m") var drop: float = 0.0
## The widest gap that they jump.
@export_range(0.0, 10.0, 0.1, "suffix:m") var jump: float = 0.0

var _layers: Dictionary[int, MeshInstance3D] = {}


## The start, each corner and the goal of the shortest way. It is empty if there is none, or no
## level yet.
func path(start: Vector3, goal: Vector3, radius: float = 0.3) -> PackedVector3Array:
	return level.path(start, goal, radius, false) if level else PackedVector3Array()


## Whether eyes over one place see a point over another. The heights are metres from the floor.
func sees(
	observer: Vector3, target: Vector3, eye_height: float = 1.7, target_height: float = 1.7
) -> bool:
	return level != null and level.sees(observer, eye_height, target, target_height)


## The best place within a walk of [param reach] metres that hides a crouching unit from all the
## threats, or null.
func take_cover(from: Vector3, threats: Array, radius: float = 0.3, reach: float = 20.0) -> Variant:
	return level.take_cover(from, threats, radius, reach) if level else null


func _start_bake(into: DefiladeBaker) -> void:
	for option: String in ["agent_height", "step", "slope", "drop", "jump"]:
		into.set_option(option, get(option))
	if crouch_height > 0.0:
		into.set_option("crouch_height", crouch_height)
	Collector.new(into).add_children(_root())
	into.start()


func _show_lines(layer: int, ends: Array, colour: Color) -> void:
	if not _layers.has(layer):
		var material: StandardMaterial3D = StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.albedo_color = colour
		_layers[layer] = MeshInstance3D.new()
		_layers[layer].material_override = material
		_layers[layer].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_layers[layer].position.y = LIFT
		add_child(_layers[layer], false, INTERNAL_MODE_BACK)
	var mesh: ArrayMesh = ArrayMesh.new()
	if ends:
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(ends)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	_layers[layer].mesh = mesh
