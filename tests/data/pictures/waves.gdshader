shader_type spatial;

uniform float height = 0.12;

void vertex() {
	VERTEX *= 0.8 + height * sin(9.0 * VERTEX.y);
	VERTEX.x += 0.3 * VERTEX.y * VERTEX.y - 0.1;
}

void fragment() {
	ALBEDO = vec3(UV.x, SCREEN_UV.y, 0.5);
	EMISSION = vec3(0.0, 0.0, 0.2 + 5.0 * clamp(dFdy(VERTEX.z), -0.02, 0.02));
}
