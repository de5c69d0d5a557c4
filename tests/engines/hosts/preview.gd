## Draws shaders in the scene that `rimlight preview` has.
##
## The project's `jobs.json` lists the jobs. Each has a shader's `code`, its `images` by their
## textures' names, the `values` of any uniforms, the picture's `size`, and the `file` to write.
extends SceneTree

const BACKDROP := Color8(48, 53, 64)
const LIGHT := Vector3(-0.48, 0.6, 0.64)
const CAMERA_DISTANCE := 5.0
## The share of the picture's height that the sphere's middle spans.
const FILL := 0.9
const SEGMENTS := 256

const SKY := """shader_type sky;
uniform vec3 backdrop : source_color;
void sky() { COLOR = AT_CUBEMAP_PASS ? vec3(0.1) : backdrop; }"""


func _initialize() -> void:
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		var viewport := SubViewport.new()
		viewport.size = Vector2i(job.size[0], job.size[1])
		viewport.own_world_3d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(viewport)
		var material := material_of(job.code)
		for name: String in job.values:
			material.set_shader_parameter(name, str_to_var(job.values[name]))
		for name: String in job.images:
			material.set_shader_parameter(name, texture_of(job.images[name]))
		if material.shader.get_mode() == Shader.MODE_CANVAS_ITEM:
			add_item(viewport, material, job.images)
		else:
			add_sphere(viewport, material)
		# The sky's light takes some frames.
		for frame in 12:
			await RenderingServer.frame_post_draw
		var picture := viewport.get_texture().get_image()
		picture.convert(Image.FORMAT_RGBA8)
		picture.save_png(job.file)
		viewport.queue_free()
	quit()


func material_of(code: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material


func texture_of(file: String) -> ImageTexture:
	return ImageTexture.create_from_image(Image.load_from_file(file))


func add_item(viewport: SubViewport, material: ShaderMaterial, images: Dictionary) -> void:
	var backdrop := ColorRect.new()
	backdrop.color = BACKDROP
	var item := TextureRect.new()
	item.texture = texture_of(images.TEXTURE)
	item.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	item.material = material
	for control: Control in [backdrop, item]:
		control.size = viewport.size
		viewport.add_child(control)


func add_sphere(viewport: SubViewport, material: ShaderMaterial) -> void:
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = material_of(SKY)
	environment.sky.sky_material.set_shader_parameter("backdrop", BACKDROP)
	var camera := Camera3D.new()
	camera.environment = environment
	camera.position.z = CAMERA_DISTANCE
	camera.fov = rad_to_deg(2.0 * atan(1.0 / (FILL * CAMERA_DISTANCE)))
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(-LIGHT)
	var sphere := MeshInstance3D.new()
	sphere.mesh = sphere_mesh()
	sphere.material_override = material
	for node: Node in [camera, sun, sphere]:
		viewport.add_child(node)


## Godot's own sphere, turned so that the middle of its texture faces the camera. Godot blends triangles in the
## mesh's order, so those that face away come first, as they do in a preview.
func sphere_mesh() -> ArrayMesh:
	var plain := SphereMesh.new()
	plain.radius = 1.0
	plain.height = 2.0
	plain.radial_segments = SEGMENTS
	plain.rings = SEGMENTS
	var tool := SurfaceTool.new()
	tool.append_from(plain, 0, Transform3D(Basis(Vector3.UP, PI), Vector3.ZERO))
	var arrays := tool.commit_to_arrays()
	var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var corners: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var far := PackedInt32Array()
	var near := PackedInt32Array()
	for first in range(0, corners.size(), 3):
		var side := far if points[corners[first]].z < 1.0 / CAMERA_DISTANCE else near
		side.append_array(corners.slice(first, first + 3))
	arrays[Mesh.ARRAY_INDEX] = far + near
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
