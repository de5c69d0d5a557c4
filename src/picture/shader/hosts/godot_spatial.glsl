// Godot 4's Forward+ renderer, for `shader_type spatial`, under a sky of one colour and with no tone mapping.

#define PROJECTION reversed_depth(-1.0, 0.05, 4000.0)
float stored_depth(float distance) { return depth_at(distance, PROJECTION); }

uniform bool mode_unshaded, mode_ambient_light_disabled, mode_skip_vertex_transform, mode_world_vertex_coords;
uniform bool mode_diffuse_burley, mode_diffuse_lambert_wrap, mode_diffuse_toon;
uniform bool mode_specular_toon, mode_specular_disabled;
uniform bool mode_blend_add, mode_blend_sub, mode_blend_mul, mode_blend_premul_alpha;
uniform bool runs_light, wrote_ALPHA, wrote_ALPHA_SCISSOR_THRESHOLD, wrote_NORMAL_MAP, wrote_CLEARCOAT, wrote_FOG;

uniform vec3 out_ALBEDO = vec3(1.0), out_NORMAL_MAP = vec3(0.5);
uniform vec3 out_VERTEX, out_NORMAL, out_TANGENT, out_BINORMAL, out_EMISSION, out_BACKLIGHT;
uniform vec3 out_DIFFUSE_LIGHT, out_SPECULAR_LIGHT;
uniform float out_ALPHA = 1.0, out_ROUGHNESS = 1.0, out_SPECULAR = 0.5, out_AO = 1.0, out_NORMAL_MAP_DEPTH = 1.0;
uniform float out_METALLIC, out_RIM, out_RIM_TINT, out_AO_LIGHT_AFFECT, out_ALPHA_SCISSOR_THRESHOLD;
uniform float out_CLEARCOAT, out_CLEARCOAT_ROUGHNESS;
uniform vec4 out_FOG, out_POSITION;
uniform mat4 out_MODELVIEW_MATRIX, out_PROJECTION_MATRIX;
uniform mat3 out_MODELVIEW_NORMAL_MATRIX;
uniform bool has_VERTEX, has_NORMAL, has_TANGENT, has_BINORMAL, has_POSITION;
uniform bool has_MODELVIEW_MATRIX_0, has_MODELVIEW_NORMAL_MATRIX_0, has_PROJECTION_MATRIX_0;
uniform bool fragment_has_NORMAL, fragment_has_TANGENT, fragment_has_BINORMAL;

// From what `vertex()` leaves to view space. It may replace the matrices, as a billboard does.

bool uses_model_view() { return !mode_skip_vertex_transform && !mode_world_vertex_coords; }
bool has_model_view() { return has_MODELVIEW_MATRIX_0 && uses_model_view(); }

vec3 view_position(vec3 own) {
    if (has_model_view()) return (out_MODELVIEW_MATRIX * vec4(own, 1.0)).xyz;
    return mode_skip_vertex_transform ? own : own - camera();
}
vec3 view_tangent(vec3 own) { return has_model_view() ? normalize(mat3(out_MODELVIEW_MATRIX) * own) : own; }

// The normal of a back face is turned round.
vec3 view_normal(vec3 own) {
    if (has_MODELVIEW_NORMAL_MATRIX_0 && uses_model_view()) own = normalize(out_MODELVIEW_NORMAL_MATRIX * own);
    return is_front() ? own : -own;
}

SUPPLY(float, TIME, scene_time)
SUPPLY(vec2, UV, mesh_uv())
SUPPLY(vec2, UV2, mesh_uv())
SUPPLY(vec4, COLOR, vec4(1.0))
SUPPLY(bool, FRONT_FACING, is_front())
SUPPLY(vec3, vertex_VERTEX, scene_surface)
SUPPLY(vec3, vertex_NORMAL, scene_normal)
SUPPLY(vec3, vertex_TANGENT, mesh_tangent())
SUPPLY(vec3, vertex_BINORMAL, mesh_bitangent())
SUPPLY(vec3, VERTEX, view_position(has_VERTEX ? out_VERTEX : scene_surface))
SUPPLY(vec3, LIGHT_VERTEX, the_VERTEX())
SUPPLY(vec3, NORMAL,
    fragment_has_NORMAL ? normalize(out_NORMAL) : view_normal(has_NORMAL ? normalize(out_NORMAL) : scene_normal))
SUPPLY(vec3, TANGENT, fragment_has_TANGENT ? out_TANGENT : view_tangent(has_TANGENT ? out_TANGENT : mesh_tangent()))
SUPPLY(vec3, BINORMAL,
    fragment_has_BINORMAL ? out_BINORMAL : view_tangent(has_BINORMAL ? out_BINORMAL : mesh_bitangent()))
SUPPLY(vec3, VIEW, scene_view)

SUPPLY(vec2, VIEWPORT_SIZE, resolution())
SUPPLY(vec2, SCREEN_UV, screen_uv())
SUPPLY(vec4, FRAGCOORD, frag_coord(PROJECTION))
SUPPLY(vec3, CAMERA_POSITION_WORLD, camera())
SUPPLY(vec3, CAMERA_DIRECTION_WORLD, vec3(0.0, 0.0, 1.0))
SUPPLY(vec3, NODE_POSITION_WORLD, vec3(0.0))
SUPPLY(vec3, NODE_POSITION_VIEW, -camera())
SUPPLY(mat4, VIEW_MATRIX, view_from_world())
SUPPLY(mat4, MODELVIEW_MATRIX, view_from_world())
SUPPLY(mat4, INV_CAMERA_MATRIX, view_from_world())
SUPPLY(mat4, INV_VIEW_MATRIX, world_from_view())
SUPPLY(mat4, MAIN_CAM_INV_VIEW_MATRIX, world_from_view())
SUPPLY(mat4, CAMERA_MATRIX, world_from_view())
SUPPLY(mat4, PROJECTION_MATRIX, clip_from_view(PROJECTION))
SUPPLY(mat4, INV_PROJECTION_MATRIX, view_from_clip(PROJECTION))

vec3 mapped_normal() {
    vec2 tilt = 2.0 * out_NORMAL_MAP.xy - 1.0;
    vec3 mapped = mat3(the_TANGENT(), the_BINORMAL(), the_NORMAL()) * vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    return wrote_NORMAL_MAP ? normalize(mix(the_NORMAL(), mapped, out_NORMAL_MAP_DEPTH)) : the_NORMAL();
}

SUPPLY(vec3, light_NORMAL, mapped_normal())
SUPPLY(vec3, LIGHT, scene_light)
SUPPLY(vec3, LIGHT_COLOR, HALF_TURN * scene_light_color)
SUPPLY(float, LIGHT_IS_DIRECTIONAL, 1.0)
SUPPLY(float, ATTENUATION, 1.0)
SUPPLY(float, SPECULAR_AMOUNT, 1.0)

// What the sun adds to DIFFUSE_LIGHT where there is no `light()`.
vec3 diffuse_light(vec3 normal) {
    float roughness = out_ROUGHNESS, n_dot_l = dot(normal, scene_light), share = max(n_dot_l, 0.0);
    if (mode_diffuse_lambert_wrap) share = max(n_dot_l + roughness, 0.0) / ((1.0 + roughness) * (1.0 + roughness));
    if (mode_diffuse_toon) share = smoothstep(-roughness, max(roughness, 0.01), n_dot_l);
    if (mode_diffuse_burley) share *= HALF_TURN * rl_burley(normal, scene_light, scene_view, roughness);
    float rim = pow(clamp(1.0 - dot(normal, scene_view), 1e-4, 1.0), max(16.0 * (1.0 - roughness), 0.0));
    vec3 sum = mix(vec3(share), vec3(1.0), out_BACKLIGHT)
        + HALF_TURN * rim * out_RIM * mix(vec3(1.0), out_ALBEDO, out_RIM_TINT);
    if (mode_specular_toon && roughness > 0.0) {
        float middle = (1.0 - roughness) * (1.0 - roughness), glance = dot(reflect(-scene_light, normal), scene_view);
        sum += HALF_TURN * middle * smoothstep(-0.5 * roughness, 0.5 * roughness, glance - middle);
    }
    return sum * scene_light_color;
}

// The same for SPECULAR_LIGHT. The masking is Hammon's fit.
vec3 specular_light(vec3 normal, vec3 f0, float f90) {
    vec3 halfway = rl_halfway(scene_light, scene_view);
    float n_dot_l = rl_lambert(normal, scene_light), n_dot_v = max(dot(normal, scene_view), 1e-4);
    float l_dot_h = max(dot(scene_light, halfway), 1e-4), grazing = rl_schlick_weight(l_dot_h);
    float masking = 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, out_ROUGHNESS * out_ROUGHNESS);
    vec3 brdf = vec3(0.0);
    if (!mode_specular_toon && !mode_specular_disabled && out_ROUGHNESS > 0.0 && n_dot_l > 0.0) {
        brdf = rl_ggx_distribution(dot(normal, halfway), out_ROUGHNESS) * masking * mix(f0, vec3(f90), grazing);
    }
    if (wrote_CLEARCOAT) {
        float n_dot_h = dot(view_normal(scene_normal), halfway);
        float peak = rl_ggx_distribution(n_dot_h, sqrt(mix(0.001, 0.1, out_CLEARCOAT_ROUGHNESS)));
        brdf += out_CLEARCOAT * peak * mix(0.04, 1.0, grazing) * 0.25 / (l_dot_h * l_dot_h);
    }
    return brdf * n_dot_l * the_LIGHT_COLOR();
}

vec3 shaded() {
    vec3 normal = mapped_normal(), f0 = mix(vec3(0.16 * out_SPECULAR * out_SPECULAR), out_ALBEDO, out_METALLIC);
    float f90 = min(max(16.5 * (f0.r + f0.g + f0.b), out_METALLIC), 1.0);
    vec2 share = rl_ggx_albedo(dot(normal, scene_view), out_ROUGHNESS);
    // What a rough surface loses in one bounce comes out in the later ones.
    vec3 gain = 1.0 + f0 * (1.0 / (share.x + share.y) - 1.0);
    vec3 ambient = mode_ambient_light_disabled ? vec3(0.0) : scene_ambient * out_AO;
    float occlusion = mix(1.0, out_AO, out_AO_LIGHT_AFFECT);
    vec3 diffuse = runs_light ? out_DIFFUSE_LIGHT : diffuse_light(normal);
    vec3 specular = runs_light ? out_SPECULAR_LIGHT : gain * specular_light(normal, f0, f90);
    vec3 mirrored =
        mode_diffuse_toon ? 2.0 * out_SPECULAR * out_METALLIC * out_ALBEDO : gain * (f0 * share.x + f90 * share.y);
    return out_EMISSION + out_ALBEDO * (1.0 - out_METALLIC) * (ambient + occlusion * diffuse)
        + ambient * mirrored + occlusion * specular;
}

vec3 displacement() {
    mat4 projection = has_PROJECTION_MATRIX_0 ? out_PROJECTION_MATRIX : the_PROJECTION_MATRIX();
    return displacement_to(has_POSITION ? out_POSITION : projection * vec4(the_VERTEX(), 1.0), PROJECTION);
}

vec3 picture() {
    vec3 color = mode_unshaded ? out_ALBEDO : shaded();
    color = wrote_FOG ? mix(color, out_FOG.rgb, out_FOG.a) : color;
    float alpha = wrote_ALPHA_SCISSOR_THRESHOLD ? step(out_ALPHA_SCISSOR_THRESHOLD, out_ALPHA) : out_ALPHA;
    if (mode_blend_add) return backdrop() + alpha * color;
    if (mode_blend_sub) return backdrop() - alpha * color;
    if (mode_blend_mul) return backdrop() * color;
    if (!wrote_ALPHA && !wrote_ALPHA_SCISSOR_THRESHOLD) return color;
    return (1.0 - alpha) * backdrop() + (mode_blend_premul_alpha ? 1.0 : alpha) * color;
}
