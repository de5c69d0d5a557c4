// StandardMaterial3D with the diffuse and specular modes Toon and with Rim, made of rimlight's
// function: a starting point for your own.
shader_type spatial;

// Copy shaders/rimlight.gdshaderinc next to this file.
#include "rimlight.gdshaderinc"

uniform vec3 albedo_color : source_color = vec3(1.0);
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float rim : hint_range(0.0, 1.0) = 0.0;
uniform float rim_tint : hint_range(0.0, 1.0) = 0.5;

void fragment() {
	ALBEDO = albedo_color;
	METALLIC = metallic;
	ROUGHNESS = roughness;
}

void light() {
	RlGodotToon material = RlGodotToon(ALBEDO, ROUGHNESS, SPECULAR_AMOUNT, rim, rim_tint);
	// ATTENUATION is a sun's shadow, and a lamp's falloff, cone and shadow together.
	float attenuation = LIGHT_IS_DIRECTIONAL ? 1.0 : ATTENUATION;
	float shadow = LIGHT_IS_DIRECTIONAL ? ATTENUATION : 1.0;
	// This function divides by pi itself.
	DIFFUSE_LIGHT += rl_shade_godot_toon(NORMAL, LIGHT, VIEW, LIGHT_COLOR, attenuation, shadow, material);
}
