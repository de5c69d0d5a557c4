shader_type spatial;

uniform vec4 albedo : source_color = vec4(0.8, 0.45, 0.3, 1.0);
uniform vec3 glow : source_color = vec3(0.1, 0.2, 0.5);
uniform int cuts : hint_range(1, 8) = 3;
uniform bool shines = true;
uniform float gloss : hint_range(1.0, 100.0) = 40.0;

void fragment() {
	ALBEDO = albedo.rgb;
	EMISSION = glow * (1.0 - dot(NORMAL, VIEW));
}

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * ceil(max(dot(NORMAL, LIGHT), 0.0) * float(cuts)) / float(cuts);
	if (shines) {
		SPECULAR_LIGHT += 0.1 * LIGHT_COLOR * pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), gloss);
	}
}
