@tool
extends RefCounted
## Gives a baker the geometry of a 3D scene.
##
## A static body's colliders decide where agents walk, and its meshes what they see.

enum Role { WALK_ON, WALK_THROUGH, OBSTACLE, SEEN_ONLY }

const WALK_THROUGH: StringName = &"defilade_walk_through"
const OBSTACLE: StringName = &"defilade_obstacle"
const COST: StringName = &"defilade_cost"
## Round colliders get so many sides.
const SEGMENTS: int = 16


## What a node inherits from those above it.
class Terms:
	var role: Role = Role.WALK_ON
	var blocks_sight: bool = true
	var area: Node
	## Whether colliders stand in for its meshes.
	var has_collider: bool = false


var _baker: DefiladeBaker
## The baker's numbers for each mesh or shape.
var _numbers: Dictionary[Resource, PackedInt64Array] = {}


func _init(baker: DefiladeBaker) -> void:
	_baker = baker


func add_children(node: Node, terms: Terms = Terms.new()) -> void:
	for child: Node in node.get_children():
		if child is DefiladeLink3D:
			child._add_to(_baker)
		elif not DefiladeWorld._is_left_out(child) and not _moves(child):
			var own: Terms = _terms_of(child, terms)
			_add(child, own)
			add_children(child, own)


static func _moves(node: Node) -> bool:
	return node is AnimatableBody3D or (node is CollisionObject3D and node is not StaticBody3D)


static func _is_solid(node: Node) -> bool:
	return node is StaticBody3D and not _moves(node) and not _shapes_of(node).is_empty()


## Pairs of a shape and its transform within the body.
static func _shapes_of(body: StaticBody3D) -> Array:
	var shapes: Array = []
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		for place: int in body.shape_owner_get_shape_count(holder):
			shapes.append(body.shape_owner_get_shape(holder, place))
			shapes.append(body.shape_owner_get_transform(holder))
	return shapes


static func _is_drawn(node: Node) -> bool:
	if node is MeshInstance3D and node.is_visible_in_tree():
		return true
	return node.get_children().any(_is_drawn)


func _terms_of(node: Node, above: Terms) -> Terms:
	var terms: Terms = Terms.new()
	terms.role = above.role
	terms.blocks_sight = above.blocks_sight and not node.is_in_group(DefiladeWorld.SEE_THROUGH)
	terms.area = node if node.has_meta(COST) else above.area
	# An import puts a mesh's body under the mesh, and a scene mostly puts the mesh under the body.
	var holds_body: bool = node is MeshInstance3D and node.get_children().any(_is_solid)
	terms.has_collider = (
		holds_body or _is_solid(node) or (above.has_collider and node is not GridMap)
	)
	if node.is_in_group(WALK_THROUGH):
		terms.role = Role.WALK_THROUGH
	elif node.is_in_group(OBSTACLE):
		terms.role = Role.OBSTACLE
	return terms


func _add(node: Node, terms: Terms) -> void:
	if node is StaticBody3D:
		var parent: Node = node.get_parent()
		var is_drawn: bool = _is_drawn(parent if parent is MeshInstance3D else node)
		_add_shapes(node, _shapes_of(node), node.global_transform, terms, is_drawn)
	elif node is GridMap:
		_add_grid(node, terms)
	elif node is Node3D and node.is_visible_in_tree():
		_add_drawn(node, terms)


func _add_drawn(node: Node3D, terms: Terms) -> void:
	var place: Transform3D = node.global_transform
	if node is MeshInstance3D and node.mesh:
		_add_mesh(node, node.mesh, place, terms, terms.has_collider)
	elif node is CSGShape3D and node.is_root_shape() and node.get_meshes().size() == 2:
		_add_mesh(node, node.get_meshes()[1], place * node.get_meshes()[0], terms, false)
	elif node is MultiMeshInstance3D and node.multimesh and node.multimesh.mesh:
		var many: MultiMesh = node.multimesh
		var count: int = many.visible_instance_count
		for instance: int in many.instance_count if count < 0 else count:
			var own: Transform3D = place * many.get_instance_transform(instance)
			_add_mesh(node, many.mesh, own, terms, terms.has_collider)


func _add_grid(grid: GridMap, terms: Terms) -> void:
	var library: MeshLibrary = grid.mesh_library
	for cell: Vector3i in grid.get_used_cells() if library else []:
		var item: int = grid.get_cell_item(cell)
		var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var place: Transform3D = grid.global_transform * Transform3D(basis, grid.map_to_local(cell))
		var mesh: Mesh = library.get_item_mesh(item)
		var shapes: Array = library.get_item_shapes(item)
		_add_shapes(grid, shapes, place, terms, mesh != null)
		if mesh:
			var drawn: Transform3D = place * library.get_item_mesh_transform(item)
			_add_mesh(grid, mesh, drawn, terms, not shapes.is_empty())


func _add_mesh(
	node: Node, mesh: Mesh, place: Transform3D, terms: Terms, has_collider: bool
) -> void:
	if not _numbers.has(mesh):
		_numbers[mesh] = _surfaces(mesh)
	var role: Role = (
		Role.SEEN_ONLY if has_collider and terms.role != Role.WALK_THROUGH else terms.role
	)
	_place(
		node, _numbers[mesh], place, role, terms.blocks_sight, null if has_collider else terms.area
	)


func _add_shapes(
	node: Node, shapes: Array, place: Transform3D, terms: Terms, is_drawn: bool
) -> void:
	for first: int in range(0, shapes.size(), 2):
		var shape: Shape3D = shapes[first]
		if not _numbers.has(shape):
			_numbers[shape] = _faces(node, shape)
		var blocks_sight: bool = terms.blocks_sight and not is_drawn
		_place(
			node, _numbers[shape], place * shapes[first + 1], terms.role, blocks_sight, terms.area
		)


func _place(
	node: Node, meshes: PackedInt64Array, place: Transform3D, role: Role, hides: bool, area: Node
) -> void:
	for mesh: int in meshes:
		if mesh < 0:
			continue
		_baker.add_object(node.name, mesh, place, role, hides)
		if area:
			_baker.set_last_area(area.name, area.get_meta(COST))


func _surfaces(mesh: Mesh) -> PackedInt64Array:
	var numbers: PackedInt64Array = []
	for surface: int in mesh.get_surface_count():
		if (
			mesh is ArrayMesh
			and mesh.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES
		):
			continue
		var arrays: Array = mesh.surface_get_arrays(surface)
		if arrays and arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
			var indices: Variant = arrays[Mesh.ARRAY_INDEX]
			var given: PackedInt32Array = indices if indices else PackedInt32Array()
			numbers.append(_baker.add_mesh(arrays[Mesh.ARRAY_VERTEX], given))
	return numbers


func _faces(node: Node, shape: Shape3D) -> PackedInt64Array:
	if shape is ConcavePolygonShape3D:
		return [_baker.add_mesh(shape.get_faces(), [])]
	if shape is ConvexPolygonShape3D:
		return [_baker.add_hull(shape.points)]
	if shape is HeightMapShape3D:
		return [_baker.add_heights(shape.map_data, shape.map_width)]
	var mesh: PrimitiveMesh = _primitive(shape)
	if not mesh:
		push_warning("Defilade: the %s of %s is left out" % [shape.get_class(), node.name])
	return _surfaces(mesh) if mesh else PackedInt64Array()


static func _primitive(shape: Shape3D) -> PrimitiveMesh:
	var mesh: PrimitiveMesh
	if shape is BoxShape3D:
		mesh = BoxMesh.new()
		mesh.size = shape.size
	elif shape is CylinderShape3D:
		mesh = CylinderMesh.new()
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
		mesh.radial_segments = SEGMENTS
	elif shape is SphereShape3D or shape is CapsuleShape3D:
		mesh = CapsuleMesh.new()
		mesh.radius = shape.radius
		mesh.height = shape.height if shape is CapsuleShape3D else 2.0 * shape.radius
		mesh.radial_segments = SEGMENTS
	return mesh
