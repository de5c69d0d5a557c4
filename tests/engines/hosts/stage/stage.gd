## Draws a ball and a ring before a wall, with Godot's toon material or with a shader.
##
## The arguments come in pairs: the options as JSON, and the PNG to write. The options are `shader`,
## a path; `lamp_shadows` and `orthographic`; and `material`, the properties of either material.
extends SceneTree


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	for at: int in range(0, arguments.size(), 2):
		var viewport: SubViewport = stage(JSON.parse_string(arguments[at]))
		root.add_child(viewport)
		for frame: int in 3:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png(arguments[at + 1])
		viewport.queue_free()
	quit()


func stage(options: Dictionary) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(512, 512)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS

	var ball := SphereMesh.new()
	ball.radius = 0.8
	ball.height = 1.6
	var ring := TorusMesh.new()
	ring.inner_radius = 0.21
	ring.outer_radius = 0.49
	var wall := QuadMesh.new()
	wall.size = Vector2(8, 8)
	var places := {
		ball: Transform3D(Basis(), Vector3(-0.3, -0.2, 0)),
		ring: Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3(0.6, 0.6, 0.8)),
		wall: Transform3D(Basis(), Vector3(0, 0, -1)),
	}
	var material: Material = material_of(options)
	for mesh: Mesh in places:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		instance.material_override = material
		instance.transform = places[mesh]
		viewport.add_child(instance)

	var lamp := OmniLight3D.new()
	lamp.omni_range = 7
	lamp.omni_attenuation = 2
	var spot := SpotLight3D.new()
	spot.spot_range = 9
	spot.spot_angle = 20
	var lamp_shadows: bool = options.get("lamp_shadows", false)
	viewport.add_child(aim(DirectionalLight3D.new(), Vector3(-3, 2, 3), Color("fff0e0"), 0.25, true))
	viewport.add_child(aim(lamp, Vector3(1.8, -1.4, 1.4), Color("40ffff"), 1.0, lamp_shadows))
	viewport.add_child(aim(spot, Vector3(1.6, 1.5, 3), Color("ff6060"), 0.7, lamp_shadows))
	viewport.add_child(camera_of(options))
	return viewport


func aim(light: Light3D, from: Vector3, color: Color, energy: float, shadows: bool) -> Light3D:
	light.transform = Transform3D(Basis.looking_at(-from), from)
	light.light_color = color
	light.light_energy = energy
	light.shadow_enabled = shadows
	return light


func camera_of(options: Dictionary) -> Camera3D:
	var camera := Camera3D.new()
	var from := Vector3(-0.8, 0.5, 4.5)
	camera.transform = Transform3D(Basis.looking_at(-from, Vector3(0.2, 1, 0)), from)
	if options.get("orthographic", false):
		camera.set_orthogonal(3.4, 0.1, 10)
	else:
		camera.set_perspective(40, 0.1, 10)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.25, 0.25, 0.4)
	return camera


func material_of(options: Dictionary) -> Material:
	var properties: Dictionary = options["material"].merged({"albedo_color": Color(0.9, 0.7, 0.55)})
	if options.has("shader"):
		var ours := ShaderMaterial.new()
		ours.shader = load(options["shader"])
		for property: String in properties:
			ours.set_shader_parameter(property, properties[property])
		return ours
	var theirs := StandardMaterial3D.new()
	theirs.diffuse_mode = BaseMaterial3D.DIFFUSE_TOON
	theirs.specular_mode = BaseMaterial3D.SPECULAR_TOON
	theirs.rim_enabled = true
	for property: String in properties:
		theirs.set(property, properties[property])
	return theirs
