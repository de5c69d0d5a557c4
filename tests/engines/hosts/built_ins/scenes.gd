## Scenes that push Godot's built-ins far, with nothing that the editor does not offer.
extends RefCounted

const BRIGHT := Color(3, 2, 5)


## The scenes for a type of shader, in which everything is drawn with `material`.
static func all(type: String, material: Material) -> Array:
	match type:
		"spatial":
			return [lamps(material), sun(material), spot(material), multisampled(material)]
		"canvas_item":
			return [canvas(material, false), canvas(material, true)]
		"sky":
			return [sky(material, 0), sky(material, 4), sky(material, 1)]
		"particles":
			return [particles(material)]
	return [0, 1, 2, 3, 4].map(func(shape: int) -> SubViewport: return fog(material, shape))


static func with(object: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		assert(property in object, property)
		object.set(property, properties[property])
	return object


static func scene(title: String, nodes: Array) -> SubViewport:
	var viewport: SubViewport = with(SubViewport.new(), {
		name = title, size = Vector2i(96, 64), own_world_3d = true,
		render_target_update_mode = SubViewport.UPDATE_ALWAYS,
	})
	for node: Node in nodes:
		viewport.add_child(node)
	return viewport


static func aimed(node: Node3D, from: Vector3, properties := {}) -> Node3D:
	node.transform = Transform3D(Basis.looking_at(-from, Vector3(0.2, 1, 0)), from)
	return with(node, properties)


static func camera(from: Vector3, properties := {}) -> Camera3D:
	var black := with(Environment.new(), {background_mode = Environment.BG_COLOR})
	return aimed(Camera3D.new(), from, properties.merged({environment = black}))


## A coarse and squashed ball, a mirrored box, a fine ball, a floor, and bright instances.
static func meshes(material: Material) -> Array:
	var many: MultiMesh = with(MultiMesh.new(), {
		transform_format = MultiMesh.TRANSFORM_3D, use_colors = true, use_custom_data = true,
		mesh = with(SphereMesh.new(), {radial_segments = 12, rings = 6}), instance_count = 4,
	})
	for index: int in many.instance_count:
		many.set_instance_transform(index, Transform3D(Basis(), Vector3(index - 1.5, 1.3, 0)))
		many.set_instance_color(index, BRIGHT)
		many.set_instance_custom_data(index, Color(-7, 100, 0.5, index))
	var coarse := with(SphereMesh.new(), {radial_segments = 4, rings = 1})
	var ground := with(PlaneMesh.new(), {size = Vector2(4000, 4000), add_uv2 = true})
	var nodes := [with(MultiMeshInstance3D.new(), {multimesh = many})]
	for properties: Dictionary in [
		{mesh = coarse, position = Vector3(-1.5, 0, 0), scale = Vector3(2, 1.5, 0.2)},
		{mesh = BoxMesh.new(), position = Vector3(1.6, 0, 0), scale = Vector3(-1, 1, 3)},
		{mesh = SphereMesh.new(), scale = Vector3(1.6, 1.6, 1.6)},
		{mesh = ground, position = Vector3(0, -0.8, 0)},
	]:
		nodes.append(with(MeshInstance3D.new(), properties))
	for node: GeometryInstance3D in nodes:
		node.material_override = material
	return nodes


## Where lights overlap, the last one that reaches the surface is drawn.
static func lamps(material: Material) -> SubViewport:
	return scene("lamps", meshes(material) + [
		camera(Vector3(0.3, 0.5, 2.6)),
		aimed(DirectionalLight3D.new(), Vector3(-3, 2, 3), {light_color = BRIGHT}),
		aimed(OmniLight3D.new(), Vector3(0, -0.5, 0.75), {
			omni_range = 1.5, light_energy = 16, light_specular = 16,
		}),
		aimed(OmniLight3D.new(), Vector3(-1.5, 0, 0.2), {
			omni_range = 1, omni_attenuation = 2, light_negative = true,
		}),
		aimed(SpotLight3D.new(), Vector3(0.9, 1.2, 0.9), {
			spot_range = 1.5, spot_angle_attenuation = -1,
		}),
	])


## The Compatibility renderer adds a picture for each light with shadows, so such a light is alone.
static func sun(material: Material) -> SubViewport:
	return scene("sun", meshes(material) + [
		camera(Vector3(-2, 3, -4), {
			projection = Camera3D.PROJECTION_ORTHOGONAL, size = 4, scale = Vector3(2, 2, 2),
			attributes = with(CameraAttributesPractical.new(), {exposure_multiplier = 4}),
		}),
		aimed(DirectionalLight3D.new(), Vector3(3, 2, 1), {
			shadow_enabled = true, light_angular_distance = 5, scale = Vector3(1, 2, 3),
		}),
	])


static func spot(material: Material) -> SubViewport:
	return scene("spot", meshes(material) + [
		camera(Vector3(0, 0.2, 2), {
			projection = Camera3D.PROJECTION_FRUSTUM, size = 0.1, frustum_offset = Vector2(0.02, 0.01),
		}),
		aimed(SpotLight3D.new(), Vector3(0.5, 1, 2), {
			shadow_enabled = true, spot_range = 30, spot_angle = 70, spot_attenuation = -1,
		}),
	])


## One thin triangle, so that no pixel mixes two. Its corners' values are extrapolated at its edges.
static func multisampled(material: Material) -> SubViewport:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner: Vector2 in [Vector2(0, 0), Vector2(0, 1), Vector2(1, 0)]:
		surface.set_uv(corner)
		surface.set_color(Color(corner.x, corner.y, 0))
		surface.set_normal(Vector3(corner.x - 0.5, 3 * corner.y - 1.5, 1).normalized())
		surface.add_vertex(Vector3(4 * corner.x - 2, 0.15 * corner.y, 0))
	var triangle := with(MeshInstance3D.new(), {mesh = surface.commit(), material_override = material})
	var nodes := [triangle, camera(Vector3(0, 0, 2)), aimed(OmniLight3D.new(), Vector3(1, 0, 1))]
	return with(scene("multisampled", nodes), {msaa_3d = Viewport.MSAA_4X})


static func texture(color: Color) -> Texture2D:
	var image := Image.create_empty(16, 8, false, Image.FORMAT_RGBAH)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## A repeated and flipped sprite, a polygon and instances, under a sun and two lamps.
static func canvas(material: Material, hdr: bool) -> SubViewport:
	var bumpy := with(CanvasTexture.new(), {
		diffuse_texture = texture(Color(2, 1, 0.5)), normal_texture = texture(Color(1, 0.9, 0.5)),
		specular_texture = texture(BRIGHT),
	})
	var many: MultiMesh = with(MultiMesh.new(), {
		use_colors = true, use_custom_data = true, instance_count = 46 * 7,
		mesh = with(QuadMesh.new(), {size = Vector2(2, 2)}),
	})
	for index: int in many.instance_count:
		many.set_instance_transform_2d(index, Transform2D(0, Vector2(index % 46, index / 46) * 2))
		many.set_instance_color(index, BRIGHT)
		many.set_instance_custom_data(index, Color(-7, 100, 0.5, index))
	var corners := PackedVector2Array([Vector2(-9, -9), Vector2(60, 0), Vector2(0, 50)])
	var nodes := [
		with(Sprite2D.new(), {
			texture = bumpy, region_enabled = true, region_rect = Rect2(-16, -8, 64, 48),
			flip_h = true, modulate = BRIGHT, position = Vector2(60, 30), rotation = 0.3,
		}),
		with(Polygon2D.new(), {polygon = corners, uv = corners, texture = texture(Color.WHITE)}),
		with(MultiMeshInstance2D.new(), {multimesh = many, position = Vector2(2, 50)}),
	]
	for node: CanvasItem in nodes:
		node.material = material
	var lamp := {texture = texture(Color.WHITE), texture_scale = 3}
	for light: Light2D in [
		with(DirectionalLight2D.new(), {rotation = 1, height = 0.3, energy = 16}),
		with(PointLight2D.new(), lamp.merged({position = Vector2(20, 12), color = BRIGHT})),
		with(PointLight2D.new(), lamp.merged({position = Vector2(70, 40), height = 300, energy = -2})),
	]:
		nodes.append(with(light, {blend_mode = Light2D.BLEND_MODE_MIX}))
	return with(scene("canvas", nodes), {use_hdr_2d = hdr})


static func sky(material: Material, suns: int) -> SubViewport:
	var environment := with(Environment.new(), {
		background_mode = Environment.BG_SKY,
		sky = with(Sky.new(), {sky_material = material, radiance_size = Sky.RADIANCE_SIZE_32}),
		ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED,
		reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED,
	})
	var nodes := [camera(Vector3(1, 30 * suns - 50, -20), {environment = environment, fov = 150})]
	for index: int in suns:
		nodes.append(aimed(DirectionalLight3D.new(), Vector3(index - 1, 1, 2), {
			light_color = BRIGHT, light_energy = 16, light_negative = index == 2,
			light_angular_distance = 30 * index, scale = Vector3(1, 2, 3),
		}))
	return scene("sky", nodes)


## Particles among an attractor and two colliders. Each is drawn in a place of its own on the screen.
static func particles(material: Material) -> SubViewport:
	var grid := Shader.new()
	grid.code = """shader_type spatial;
	render_mode unshaded, cull_disabled;
	void vertex() {
		vec2 place = vec2(ivec2(INSTANCE_ID % 48, INSTANCE_ID / 48)) + UV;
		POSITION = vec4(place / vec2(24.0, 16.0) - 1.0, 0.5, 1.0);
	}
	void fragment() { ALBEDO = COLOR.rgb; }"""
	return scene("particles", [
		camera(Vector3(0, 0, 5)),
		with(GPUParticles3D.new(), {
			process_material = material, draw_pass_1 = QuadMesh.new(), amount = 48 * 32,
			material_override = with(ShaderMaterial.new(), {shader = grid}),
			lifetime = 0.1, fixed_fps = 0, interpolate = false, interp_to_end = 0.25,
			position = Vector3(0.1, 0.2, 0), scale = Vector3(2, 1, 0.5), collision_base_size = 0.1,
		}),
		with(GPUParticlesAttractorSphere3D.new(), {radius = 3, strength = -50}),
		with(GPUParticlesCollisionSphere3D.new(), {radius = 0.5, position = Vector3(0.6, 0, 0)}),
		with(GPUParticlesCollisionBox3D.new(), {position = Vector3(0, -1.1, 0), rotation = Vector3.ONE}),
	])


## The screen has a pixel for each column of the fog's cells, and shows the first that is dense.
static func fog(material: Material, shape: int) -> SubViewport:
	RenderingServer.environment_set_volumetric_fog_volume_size(64, 16)
	RenderingServer.environment_set_volumetric_fog_filter_active(false)
	var environment := with(Environment.new(), {
		background_mode = Environment.BG_COLOR, volumetric_fog_enabled = true,
		volumetric_fog_density = 0, volumetric_fog_length = 16, volumetric_fog_detail_spread = 1,
		volumetric_fog_temporal_reprojection_enabled = false,
	})
	var volume := with(FogVolume.new(), {
		material = material, shape = shape, size = Vector3(8, 5, 3), position = Vector3(1, 0, -2),
	})
	var nodes := [volume, camera(Vector3(1, 2, 6), {environment = environment})]
	return with(scene("fog", nodes), {size = Vector2i(64, 64)})
