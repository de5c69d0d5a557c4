shader_type spatial;
render_mode cull_disabled;

void vertex() {
	mat4 tilt = mat4(vec4(0.8, 0.0, 0.0, 0.0), vec4(0.0, 0.64, 0.48, 0.0), vec4(0.0, -0.48, 0.64, 0.0), MODEL_MATRIX[3]);
	MODELVIEW_MATRIX = VIEW_MATRIX * tilt;
	MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);
}

void fragment() {
	if (UV.y < 0.4) {
		discard;
	}
	ALBEDO = vec3(0.8, UV.y, 0.2);
}
