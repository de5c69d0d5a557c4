// A whole MToon surface under one white light, to preview a material with its rim and its emission:
//
//     rimlight preview examples/whole_mtoon.glsl:whole_mtoon --material avatar.vrm:Skin --output skin.png

#include "../shaders/rimlight.glsl"

const vec3 LIGHT_COLOR = vec3(0.9);
const vec3 AMBIENT = vec3(0.1);

// The parameters have the names that `--material` fills in.
vec3 whole_mtoon(
    vec3 normal, vec3 light, vec3 view,
    vec3 lit_color, vec3 shade_color, float shading_shift, float shading_toony,
    vec3 rim_color, float power, float lift, float rim_lighting_mix, vec3 emission
) {
    RlMtoon shading = RlMtoon(lit_color, shade_color, shading_shift, shading_toony);
    RlMtoonRim rim = RlMtoonRim(rim_color, power, lift, vec3(1.0), rim_lighting_mix);
    vec3 direct = rl_shade_mtoon(normal, light, LIGHT_COLOR, 1.0, shading);
    vec3 glow = rl_mtoon_rim(normal, view, vec3(0.0), LIGHT_COLOR + AMBIENT, rim);
    return direct + lit_color * AMBIENT + emission + glow;
}
