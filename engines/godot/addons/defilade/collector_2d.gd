@tool
extends RefCounted
## Gives a baker the tiles and the static bodies of a 2D scene.

const SEE_THROUGH_DATA: String = "see_through"
## Round colliders get so many sides.
const SEGMENTS: int = 16

var _baker: DefiladeBaker
var _layers: Array[TileMapLayer] = []
## Every corner of every wall.
var _corners: PackedVector2Array = []


func _init(baker: DefiladeBaker) -> void:
	_baker = baker


func add_children(node: Node, blocks_sight: bool = true) -> void:
	for child: Node in node.get_children():
		var moves: bool = child is CollisionObject2D and child is not StaticBody2D
		if child is DefiladeLink2D:
			child._add_to(_baker)
		elif not (moves or child is AnimatableBody2D or DefiladeWorld._is_left_out(child)):
			var hides: bool = blocks_sight and not child.is_in_group(DefiladeWorld.SEE_THROUGH)
			if child is TileMapLayer and child.enabled and child.tile_set:
				_add_tiles(child, hides)
			elif child is StaticBody2D:
				_add_body(child, hides)
			add_children(child, hides)


## The rectangle round the level. Where no layer has a tile within it, this adds a pit.
func finish_ground() -> Rect2:
	var corners: PackedVector2Array = []
	for layer: TileMapLayer in _layers:
		for cell: Vector2i in layer.get_used_cells():
			corners.append_array(_outline(layer, cell))
	if corners.is_empty():
		return _bounds(_corners)
	var ground: Rect2 = _bounds(corners)
	var first: TileMapLayer = _layers[0]
	var cells: PackedVector2Array = []
	for corner: Vector2 in _rectangle(ground):
		cells.append(first.local_to_map(first.to_local(corner)))
	var within: Rect2i = Rect2i(_bounds(cells)).grow(1)
	for y: int in range(within.position.y, within.end.y + 1):
		for x: int in range(within.position.x, within.end.x + 1):
			if not _has_tile(first.to_global(first.map_to_local(Vector2i(x, y)))):
				_baker.add_outline(_outline(first, Vector2i(x, y)), false)
	return ground


func _has_tile(point: Vector2) -> bool:
	for layer: TileMapLayer in _layers:
		if layer.get_cell_source_id(layer.local_to_map(layer.to_local(point))) >= 0:
			return true
	return false


func _add_tiles(layer: TileMapLayer, blocks_sight: bool) -> void:
	if layer.get_used_rect().has_area():
		_layers.append(layer)
	var tiles: TileSet = layer.tile_set
	var has_data: bool = tiles.get_custom_data_layer_by_name(SEE_THROUGH_DATA) >= 0
	for cell: Vector2i in layer.get_used_cells() if layer.collision_enabled else []:
		var data: TileData = layer.get_cell_tile_data(cell)
		if not data:
			continue
		var hides: bool = blocks_sight and not (has_data and data.get_custom_data(SEE_THROUGH_DATA))
		var place: Transform2D = layer.global_transform * _tile_transform(layer, cell)
		for physics: int in tiles.get_physics_layers_count():
			for polygon: int in data.get_collision_polygons_count(physics):
				_add_wall(place * data.get_collision_polygon_points(physics, polygon), hides)


static func _tile_transform(layer: TileMapLayer, cell: Vector2i) -> Transform2D:
	var turned: Transform2D = Transform2D.IDENTITY
	if layer.is_cell_transposed(cell):
		turned = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var flip_x: float = -1.0 if layer.is_cell_flipped_h(cell) else 1.0
	var flip_y: float = -1.0 if layer.is_cell_flipped_v(cell) else 1.0
	return turned.scaled(Vector2(flip_x, flip_y)).translated(layer.map_to_local(cell))


## The ground that a tile stands for.
static func _outline(layer: TileMapLayer, cell: Vector2i) -> PackedVector2Array:
	var tiles: TileSet = layer.tile_set
	var unit: PackedVector2Array = _rectangle(Rect2(-0.5, -0.5, 1.0, 1.0))
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		unit = [Vector2(0, -0.5), Vector2(0.5, 0), Vector2(0, 0.5), Vector2(-0.5, 0)]
	elif tiles.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		unit = [Vector2(0, -0.5), Vector2(0.5, -0.25), Vector2(0.5, 0.25)]
		unit.append_array(Transform2D(PI, Vector2.ZERO) * unit)
		if tiles.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
			unit = Transform2D(PI / 2.0, Vector2.ZERO) * unit
	var place: Transform2D = Transform2D(0.0, tiles.tile_size, 0.0, layer.map_to_local(cell))
	return layer.global_transform * place * unit


func _add_body(body: StaticBody2D, blocks_sight: bool) -> void:
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var place: Transform2D = body.global_transform * body.shape_owner_get_transform(holder)
		for number: int in body.shape_owner_get_shape_count(holder):
			for outline: PackedVector2Array in _outlines(
				body, body.shape_owner_get_shape(holder, number)
			):
				_add_wall(place * outline, blocks_sight)


static func _outlines(body: Node, shape: Shape2D) -> Array[PackedVector2Array]:
	var outlines: Array[PackedVector2Array] = []
	if shape is RectangleShape2D:
		outlines.append(_rectangle(shape.get_rect()))
	elif shape is ConvexPolygonShape2D:
		outlines.append(shape.points)
	elif shape is SegmentShape2D:
		outlines.append(PackedVector2Array([shape.a, shape.b]))
	elif shape is ConcavePolygonShape2D:
		for first: int in range(0, shape.segments.size(), 2):
			outlines.append(shape.segments.slice(first, first + 2))
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var shaft: float = shape.get_rect().size.y / 2.0 - shape.radius
		var rim: PackedVector2Array = []
		for corner: int in SEGMENTS:
			var outwards: Vector2 = Vector2.from_angle(TAU * (corner + 0.5) / SEGMENTS)
			rim.append(outwards * shape.radius + Vector2(0.0, signf(outwards.y) * shaft))
		outlines.append(rim)
	else:
		push_warning("Defilade: the %s of %s is left out" % [shape.get_class(), body.name])
	return outlines


func _add_wall(outline: PackedVector2Array, blocks_sight: bool) -> void:
	_corners.append_array(outline)
	_baker.add_outline(outline, blocks_sight)


static func _rectangle(box: Rect2) -> PackedVector2Array:
	var right: Vector2 = Vector2(box.size.x, 0.0)
	return [box.position, box.position + right, box.end, box.end - right]


static func _bounds(points: PackedVector2Array) -> Rect2:
	var bounds: Rect2 = Rect2(points[0], Vector2.ZERO) if points else Rect2()
	for point: Vector2 in points:
		bounds = bounds.expand(point)
	return bounds
