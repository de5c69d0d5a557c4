// Bevy, with an exposure of 1 and no tone mapping. A material's alpha mode is set in Rust, so alpha blends.

#define PROJECTION vec3(1.0, 0.0, 0.1)
float stored_depth(float distance) { return depth_at(distance, PROJECTION); }

// Most matrices had another name up to Bevy 0.13.
#define MATRIX(name, old, value) SUPPLY(mat4, View_##name, value) SUPPLY(mat4, View_##old, value)
MATRIX(view_from_world, inverse_view, view_from_world())
MATRIX(world_from_view, view, world_from_view())
MATRIX(clip_from_view, projection, clip_from_view(PROJECTION))
MATRIX(view_from_clip, inverse_projection, view_from_clip(PROJECTION))
MATRIX(clip_from_world, view_proj, clip_from_view(PROJECTION) * view_from_world())
MATRIX(world_from_clip, inverse_view_proj, world_from_view() * view_from_clip(PROJECTION))

SUPPLY(vec3, View_world_position, camera())
SUPPLY(vec4, View_viewport, vec4(0.0, 0.0, resolution()))
SUPPLY(float, View_exposure, 1.0)
SUPPLY(float, Globals_time, scene_time)
SUPPLY(bool, front_facing, is_front())
SUPPLY(vec4, vertex_clip_position, the_guessed_position())
SUPPLY(vec4, clip_position, frag_coord(PROJECTION))
SUPPLY(vec4, fragment_VertexOutput_position, frag_coord(PROJECTION))
SUPPLY(vec4, FullscreenVertexOutput_position, frag_coord(PROJECTION))
SUPPLY(vec4, UiVertexOutput_position, frag_coord(PROJECTION))
SUPPLY(vec2, UiVertexOutput_size, resolution())

SUPPLY(float, Lights_n_directional_lights, 1.0)
SUPPLY(vec3, Lights_ambient_color, scene_ambient)
SUPPLY(vec3, DirectionalLight_color, HALF_TURN * scene_light_color)
SUPPLY(vec3, DirectionalLight_direction_to_light, scene_light)
SUPPLY(vec4, StandardMaterial_base_color, vec4(1.0))
SUPPLY(vec3, StandardMaterial_emissive, vec3(0.0))
SUPPLY(vec3, StandardMaterial_reflectance, vec3(0.5))
SUPPLY(float, StandardMaterial_metallic, 0.0)
SUPPLY(float, StandardMaterial_flags, 0.0)

// What the reader's stand-ins look up.

vec4 looked_up_material_texel() { return vec4(1.0); }
vec4 looked_up_shadow() { return vec4(1.0); }
vec4 looked_up_dither() { return vec4(0.0); }
vec4 looked_up_dither_level() { return vec4(0.0); }
vec4 looked_up_scene_motion() { return vec4(0.0); }
vec4 looked_up_scene_depth(vec2 pixel) { return pattern_depth(upright(pixel / resolution())); }
vec3 looked_up_graded_color(vec3 color) { return color; }
vec3 looked_up_hue_and_saturation(vec3 color) { return rl_rgb_to_hsv(color) * vec3(2.0 * HALF_TURN, 1.0, 1.0); }

vec3 looked_up_lit_color(vec4 color, vec4 emissive, float roughness, float metallic, vec3 reflectance, vec3 occlusion,
    vec4 position, vec3 smooth_normal, vec3 normal, vec3 view) {
    vec3 f0 = mix(0.16 * reflectance * reflectance, color.rgb, metallic);
    return emissive.rgb + lit(color.rgb * (1.0 - metallic), f0, roughness, normal, scene_light, view, occlusion.r);
}

// Bevy's own `VertexOutput` has the clip position as `position`.
uniform vec4 out_position;
vec3 displacement() { return displacement_to(has_clip_position ? out_clip_position : out_position, PROJECTION); }

vec3 picture() { return mix(backdrop(), out_color.rgb, clamp(out_color.a, 0.0, 1.0)); }
