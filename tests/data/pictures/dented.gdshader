shader_type spatial;
render_mode diffuse_burley;

uniform sampler2D paint : source_color, filter_linear;
uniform float metallic = 0.4;
uniform float roughness = 0.45;
varying float height;

void vertex() {
	height = (MODEL_MATRIX * vec4(VERTEX, 1.0)).y;
	UV *= vec2(2.0, 1.0);
}

void fragment() {
	if (abs(height + 0.5) < 0.1) {
		discard;
	}
	ALBEDO = texture(paint, UV).rgb;
	NORMAL_MAP = vec3(0.5 + 0.15 * sin(40.0 * UV), 1.0);
	METALLIC = metallic;
	ROUGHNESS = roughness;
	RIM = 0.2;
}
