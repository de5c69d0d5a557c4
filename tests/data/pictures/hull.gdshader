shader_type spatial;
render_mode cull_front;

void vertex() {
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX + 0.05 * NORMAL, 1.0);
}

void fragment() {
	ALBEDO = vec3(0.6, 0.2 + 20.0 * dFdx(VERTEX.x), 0.3);
}
