## Runs shaders in Godot, as process.rs describes.
extends SceneTree

var folder: String = OS.get_cmdline_user_args()[0]
var viewport := SubViewport.new()
var canvas := ColorRect.new()
var material := ShaderMaterial.new()


func _initialize() -> void:
	viewport.transparent_bg = true
	viewport.disable_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	material.shader = Shader.new()
	canvas.material = material
	viewport.add_child(canvas)
	root.add_child(viewport)
	root.disable_3d = true
	serve()


func serve() -> void:
	await process_frame
	var line: String = OS.read_string_from_stdin()
	while line:
		var numbers: PackedFloat64Array = line.split_floats(" ")
		await evaluate(int(numbers[0]), int(numbers[1]), int(numbers[2]))
		printerr("done")
		line = OS.read_string_from_stdin()
	quit()


func evaluate(inputs: int, outputs: int, count: int) -> void:
	var code := FileAccess.get_file_as_string(folder.path_join("shader"))
	if code != material.shader.code:
		var shader := Shader.new()
		shader.code = code
		material.shader = shader
	var bytes := FileAccess.get_file_as_bytes(folder.path_join("rows"))
	var rows := Image.create_from_data(inputs, count, false, Image.FORMAT_RF, bytes)
	material.set_shader_parameter("rows", ImageTexture.create_from_image(rows))
	# A viewport is at least two pixels each way.
	viewport.size = Vector2i(outputs, count).maxi(2)
	canvas.size = Vector2(outputs, count)
	await process_frame
	RenderingServer.force_draw(false)
	var results: Image = viewport.get_texture().get_image()
	results.crop(outputs, count)
	FileAccess.open(folder.path_join("results"), FileAccess.WRITE).store_buffer(results.get_data())
