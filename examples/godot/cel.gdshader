shader_type spatial;

// Copy shaders/rimlight.gdshaderinc next to this file.
#include "rimlight.gdshaderinc"

uniform vec3 albedo : source_color = vec3(1.0);
uniform float smoothness : hint_range(0.0, 1.0) = 0.5;

void fragment() {
	ALBEDO = albedo;
	// Without this, Godot adds a reflection of the surroundings.
	SPECULAR = 0.0;
}

void light() {
	RlCel material = rl_default_cel();
	material.smoothness = smoothness;
	// LIGHT_COLOR is PI times the colour times the energy. ATTENUATION includes the shadow.
	// This bands the attenuation. For lamps that fade with distance, call rl_shade_cel_physical.
	// Godot multiplies DIFFUSE_LIGHT by ALBEDO afterwards.
	DIFFUSE_LIGHT += rl_shade_cel(NORMAL, LIGHT, VIEW, LIGHT_COLOR / PI, ATTENUATION, 1.0, material);
}
