## Draws the values that Godot's built-ins hold in the scenes of scenes.gd.
##
## The project's `jobs.json` lists the jobs. Each has a shader's `type` and `stage`, the `values` to
## draw, which are expressions of type `vec4`, and `unseen` ones, which are only compiled. A job
## leaves the file `TYPE-STAGE`, with five words for each sample: a value's index and its floats.
##
## Each pixel takes one of the values, and shows three of its bits in each of many pictures of the
## same instant. Black and white survive every renderer's colour handling.
extends SceneTree

const Scenes := preload("scenes.gd")

## The pictures that a word of 32 bits takes.
const WORD := 11
## A white and a black one, which mark the pixels that the shader draws, and then five words.
const PICTURES := 2 + 5 * WORD
## A channel is on from here. One sample in four must be enough.
const ON := 32

const COMMON := """
uniform int picture;
int scatter(int n) {
	uint mixed = uint(n) * 2654435761u;
	return int((mixed ^ (mixed >> 15u)) * 2246822519u >> 8u);
}
vec3 bits(int index, vec4 value) {
	if (picture < 2) return vec3(float(1 - picture));
	int word = (picture - 2) / 11;
	uint held = word == 0 ? uint(index) : floatBitsToUint(value[max(word - 1, 0)]);
	return vec3((uvec3(held >> uint((picture - 2) % 11 * 3)) >> uvec3(0u, 1u, 2u)) & uvec3(1u));
}
#define PIXEL int(FRAGCOORD.x) + 1000 * int(FRAGCOORD.y)
"""

const FROM_VERTEX := """
varying flat int chosen;
varying flat vec4 held;
void vertex() { CHOOSE(VERTEX_ID + 1000 * INSTANCE_ID) chosen = index; held = value; }
"""

## A particle keeps its sample in the last of its user data once the pictures begin.
const KEEP := """
	CHOOSE(int(INDEX))
	if (picture < 0) { USERDATA5.x = float(index); USERDATA6 = value; }
"""
const LAUNCH := """
	TRANSFORM = EMISSION_TRANSFORM;
	VELOCITY = 9.0 * sin(float(NUMBER) * vec3(1.0, 2.3, 3.7));
"""
const SHOW := "COLOR = vec4(bits(int(USERDATA5.x), USERDATA6), 1.0);"

## `CHOOSE(n)` declares `index` and `value`.
const STAGES := {
	"spatial-vertex":
	"render_mode unshaded, cull_disabled;" + FROM_VERTEX
	+ "void fragment() { ALBEDO = bits(chosen, held); }",
	"spatial-fragment":
	"""render_mode unshaded, cull_disabled;
	void fragment() { CHOOSE(PIXEL) ALBEDO = bits(index, value); FOG = vec4(0.0); }""",
	"spatial-light":
	"""render_mode ambient_light_disabled, cull_disabled;
	void light() {
		CHOOSE(PIXEL)
		if (ATTENUATION != 0.0 || LIGHT_IS_DIRECTIONAL) { DIFFUSE_LIGHT = bits(index, value); }
	}""",
	"canvas_item-vertex":
	"render_mode unshaded;" + FROM_VERTEX
	+ "void fragment() { COLOR = vec4(bits(chosen, held), 1.0); }",
	"canvas_item-fragment":
	"""render_mode unshaded;
	void fragment() { CHOOSE(PIXEL) COLOR = vec4(bits(index, value), 1.0); }""",
	"canvas_item-light":
	"""render_mode blend_disabled;
	void light() { CHOOSE(PIXEL) LIGHT = vec4(bits(index, value), 1.0); }""",
	"sky-sky": "void sky() { CHOOSE(PIXEL) COLOR = bits(index, value); }",
	"particles-start": "void start() {" + KEEP + LAUNCH + "} void process() {" + SHOW + "}",
	"particles-process": "void start() {" + LAUNCH + "} void process() {" + KEEP + SHOW + "}",
	"fog-fog":
	"""void fog() {
		CHOOSE(int(dot(abs(WORLD_POSITION), vec3(97.0))))
		DENSITY = 8.0;
		EMISSION = 4.0 * bits(index, value);
	}""",
}


func _initialize() -> void:
	root.disable_3d = true
	await process_frame
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		var title := "{type}-{stage}".format(job)
		# Godot compiles a shader when it is first asked about it.
		shader_of(job, job["unseen"] + job["values"]).get_shader_uniform_list()
		var material := ShaderMaterial.new()
		material.shader = shader_of(job, job["values"])
		var file := FileAccess.open("res://" + title, FileAccess.WRITE)
		for viewport: SubViewport in Scenes.all(job["type"], material):
			var samples: PackedInt32Array = decode(await pictures(viewport, material))
			if samples.is_empty():
				push_error("%s drew nothing in the scene %s" % [title, viewport.name])
			file.store_buffer(samples.to_byte_array())
			viewport.free()
		file.close()
	quit()


func shader_of(job: Dictionary, values: Array) -> Shader:
	var choose := "#define CHOOSE(n) int index = scatter(n) %% %d; vec4 value;" % values.size()
	for index: int in values.size():
		choose += " if (index == %d) { value = %s; }" % [index, values[index]]
	var stage: String = STAGES["{type}-{stage}".format(job)]
	var shader := Shader.new()
	shader.code = "shader_type %s;\n%s\n%s\n%s" % [job["type"], choose, COMMON, stage]
	return shader


## The bytes of each picture, three to a pixel.
func pictures(viewport: SubViewport, material: ShaderMaterial) -> Array[PackedByteArray]:
	material.set_shader_parameter("picture", -1)
	root.add_child(viewport)
	# Time passes only here, so that particles start and move.
	for frame: int in 12:
		await process_frame
		RenderingServer.force_draw(false, 1.0 / 60.0)
	var all: Array[PackedByteArray] = []
	for picture: int in PICTURES:
		material.set_shader_parameter("picture", picture)
		RenderingServer.force_draw(false, 0.0)
		var image: Image = viewport.get_texture().get_image()
		image.convert(Image.FORMAT_RGB8)
		all.append(image.get_data())
	return all


## Five words for each pixel that the shader drew.
func decode(all: Array[PackedByteArray]) -> PackedInt32Array:
	var samples := PackedInt32Array()
	for at: int in range(0, all[0].size(), 3):
		if three_bits(all[0], at) != 7 or three_bits(all[1], at) != 0:
			continue
		for word: int in 5:
			var bits := 0
			for part: int in WORD:
				bits |= three_bits(all[2 + word * WORD + part], at) << (3 * part)
			samples.append(bits)
	return samples


func three_bits(picture: PackedByteArray, at: int) -> int:
	return int(picture[at] >= ON) | int(picture[at + 1] >= ON) << 1 | int(picture[at + 2] >= ON) << 2
