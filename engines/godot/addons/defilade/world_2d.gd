@tool
class_name DefiladeWorld2D
extends DefiladeWorld
## Bakes a 2D scene, and answers for it: paths, sight and cover.
##
## The ground is wherever a [TileMapLayer] has a tile. The tiles' collision polygons and static
## bodies are walls. Those in the group [code]defilade_see_through[/code], and tiles whose custom
## data [code]see_through[/code] is true, block movement alone.

const Collector: Script = preload("collector_2d.gd")

## Heights and walks are metres, and this is one. With 0 it is the width of a tile, or else 32.
@export_range(0.0, 512.0, 1.0, "suffix:px") var pixels_per_metre: float = 0.0
## The ground, if there are no tiles to tell. By default it is the rectangle round the walls.
@export var ground: Rect2

## As of the last bake.
var _metre: float = 0.0
var _layers: Dictionary[int, MeshInstance2D] = {}


## The start, each corner and the goal of the shortest way. It is empty if there is none, or no
## level yet. The radius is pixels, as an agent's is.
func path(start: Vector2, goal: Vector2, radius: float = 5.0) -> PackedVector2Array:
	return level.path(start, goal, radius / metre(), false) if level else PackedVector2Array()


## Whether eyes over one place see a point over another. The heights are metres from the floor.
func sees(
	observer: Vector2, target: Vector2, eye_height: float = 1.7, target_height: float = 1.7
) -> bool:
	return level != null and level.sees(observer, eye_height, target, target_height)


## The best place within a walk of [param reach] metres that hides a crouching unit from all the
## threats, or null. The radius is pixels.
func take_cover(from: Vector2, threats: Array, radius: float = 5.0, reach: float = 20.0) -> Variant:
	return level.take_cover(from, threats, radius / metre(), reach) if level else null


## The pixels in a metre.
func metre() -> float:
	if _metre == 0.0:
		_metre = _find_metre()
	return _metre


func _find_metre() -> float:
	if pixels_per_metre > 0.0:
		return pixels_per_metre
	for layer: TileMapLayer in _root().find_children("*", "TileMapLayer", true, false):
		if layer.tile_set and not layer.is_in_group(IGNORE):
			return layer.tile_set.tile_size.x * absf(layer.global_scale.x)
	return 32.0


func _start_bake(into: DefiladeBaker) -> void:
	_metre = 0.0
	var collector: RefCounted = Collector.new(into)
	collector.add_children(_root())
	into.start_2d(ground if ground.has_area() else collector.finish_ground(), metre())


func _show_lines(layer: int, ends: Array, colour: Color) -> void:
	if not _layers.has(layer):
		_layers[layer] = MeshInstance2D.new()
		_layers[layer].modulate = colour
		_layers[layer].z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		add_child(_layers[layer], false, INTERNAL_MODE_BACK)
	var mesh: ArrayMesh = ArrayMesh.new()
	if ends:
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array(ends)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	_layers[layer].mesh = mesh
