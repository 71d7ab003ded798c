@tool
class_name DefiladeLink2D
extends Node2D
## A ladder, a lift, a jump or a teleport, from this node to [member end_position].
##
## It is part of the bake. An agent on it emits [signal DefiladeAgent.link_reached].

## Its far end, in this node's own space.
@export var end_position: Vector2 = Vector2.ZERO
## How agents move over it.
@export var kind: DefiladeWorld.LinkKind = DefiladeWorld.LinkKind.TELEPORT
## Whether it leads back too.
@export var bidirectional: bool = true
## A number of the game's own, which agents report.
@export var tag: int = 0


func _add_to(baker: DefiladeBaker) -> void:
	baker.add_link(kind, global_position, to_global(end_position), bidirectional, tag)
