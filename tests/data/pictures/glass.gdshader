shader_type spatial;
render_mode diffuse_toon, specular_toon;

void fragment() {
	vec3 world = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec4 clip = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
	ALBEDO = vec3(0.5 + 0.4 * world.z, SCREEN_UV.y, 0.5 + 0.5 * clip.y / clip.w);
	EMISSION = vec3(20.0 * dFdy(world.y) + 0.2, 0.0, 0.0);
	ROUGHNESS = 0.3;
	ALPHA = 0.7;
}
