extends SceneTree
## Saves a picture of the demo to the file that follows [code]--[/code].


func _initialize() -> void:
	seed(3)
	var demo: Node = load("res://demo/demo.tscn").instantiate()
	root.add_child(demo)
	await demo.get_node("World").baked
	await create_timer(2.5).timeout
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))
