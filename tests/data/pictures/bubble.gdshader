shader_type spatial;
render_mode cull_disabled;

void fragment() {
	ALBEDO = FRONT_FACING ? vec3(0.9, 0.3, 0.1) : vec3(0.1, 0.4, 0.9);
	NORMAL_MAP = vec3(0.7, 0.6, 1.0);
	ALPHA = 0.2 + 0.6 * UV.y;
}
