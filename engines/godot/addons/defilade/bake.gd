@tool
class_name DefiladeBake
extends Resource
## A baked level, which a [DefiladeWorld] loads instead of baking the scene.

## The bytes of a [code].dfl[/code] file.
@export_storage var data: PackedByteArray
## Where its scene was.
@export_storage var placement: Transform3D
