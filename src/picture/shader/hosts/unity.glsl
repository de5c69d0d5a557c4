// Unity in linear colour space, as it draws into a texture with Direct3D. Its z axis points away from the camera.

#define PROJECTION reversed_depth(-1.0, 0.3, 1000.0)
float stored_depth(float distance) { return depth_at(distance, PROJECTION); }

// HLSL's matrices are by rows, and most have two names.
#define MATRIX(name, other, value) SUPPLY(mat4, name, transpose(value)) SUPPLY(mat4, other, transpose(value))
mat4 mirror() { return mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, SPACE.z, 0.0, 0.0, 0.0, 0.0, 1.0); }

MATRIX(unity_MatrixV, UNITY_MATRIX_V, view_from_world() * mirror())
MATRIX(unity_MatrixMV, UNITY_MATRIX_MV, view_from_world() * mirror())
MATRIX(unity_MatrixInvV, UNITY_MATRIX_I_V, mirror() * world_from_view())
MATRIX(glstate_matrix_projection, UNITY_MATRIX_P, clip_from_view(PROJECTION))
MATRIX(unity_MatrixInvP, UNITY_MATRIX_I_P, view_from_clip(PROJECTION))
MATRIX(unity_MatrixVP, UNITY_MATRIX_VP, clip_from_view(PROJECTION) * view_from_world() * mirror())
MATRIX(unity_MatrixMVP, UNITY_MATRIX_MVP, clip_from_view(PROJECTION) * view_from_world() * mirror())
MATRIX(unity_MatrixInvVP, UNITY_MATRIX_I_VP, mirror() * world_from_view() * view_from_clip(PROJECTION))
SUPPLY(mat4, UNITY_MATRIX_T_MV, view_from_world() * mirror())
SUPPLY(mat4, UNITY_MATRIX_IT_MV, mirror() * world_from_view())
SUPPLY(mat4, unity_WorldToCamera, transpose(translation(-SPACE * camera())))
SUPPLY(mat4, unity_CameraToWorld, transpose(translation(SPACE * camera())))
SUPPLY(mat4, unity_CameraProjection, transpose(clip_from_view(opengl_depth(0.3, 1000.0))))
SUPPLY(mat4, unity_CameraInvProjection, transpose(view_from_clip(opengl_depth(0.3, 1000.0))))

SUPPLY(float, time, scene_time)
SUPPLY(vec3, _TimeParameters, vec3(scene_time, sin(scene_time), cos(scene_time)))
SUPPLY(vec2, screen_size, resolution())
SUPPLY(vec2, scaled_size, resolution())
SUPPLY(float, reversed_z, 1.0)
SUPPLY(float, flipped, 1.0)
SUPPLY(bool, front_facing, is_front())
SUPPLY(bool, SV_ISFRONTFACE, is_front())
SUPPLY(vec3, _WorldSpaceCameraPos, SPACE * camera())
SUPPLY(vec4, _BlitScaleBias, vec4(1.0, 1.0, 0.0, 0.0))
SUPPLY(vec4, _ScaleBiasRt, vec4(1.0, 0.0, 1.0, 1.0))
SUPPLY(vec2, _GlobalMipBias, vec2(0.0, 1.0))
SUPPLY(vec4, unity_SpriteColor, vec4(1.0))
SUPPLY(vec4, unity_LODFade, vec4(0.0))

// The mesh.

SUPPLY(vec4, vertex_clip_position, the_guessed_position())
SUPPLY(vec4, vertex_NORMAL0, the_guessed_normal())
SUPPLY(vec4, vertex_TANGENT0, the_guessed_tangent())
SUPPLY(vec4, vertex_COLOR0, vec4(1.0))
SUPPLY(vec2, vertex_TEXCOORD0, mesh_uv())
SUPPLY(vec2, vertex_TEXCOORD1, mesh_uv())
SUPPLY(vec2, vertex_TEXCOORD2, mesh_uv())
SUPPLY(vec2, vertex_TEXCOORD3, mesh_uv())
SUPPLY(vec4, clip_position, vec4(frag_coord(PROJECTION).xyz, eye_depth()))
SUPPLY(vec2, VPOS0, pixel())

// The vertex function of a surface shader changes the mesh in object space, under the semantics of its attributes.
uniform bool runs_surface, has_NORMAL0, has_TEXCOORD0;
uniform vec3 out_NORMAL0;
uniform vec2 out_TEXCOORD0;

vec3 mesh_point() { return has_clip_position ? SPACE * out_clip_position.xyz : scene_surface; }
vec3 mesh_normal() { return runs_surface && has_NORMAL0 ? normalize(SPACE * out_NORMAL0) : scene_normal; }
mat3 tangent_frame() { return mat3(mesh_tangent(), cross(mesh_normal(), mesh_tangent()), mesh_normal()); }

vec3 displacement() {
    if (runs_surface) return mesh_point() - scene_surface;
    return has_clip_position ? displacement_to(out_clip_position, PROJECTION) : vec3(0.0);
}

// The light. There are no lamps, shadows or fog.

SUPPLY(vec3, main_light, SPACE * scene_light)
SUPPLY(vec3, _LightColor0, scene_light_color)
SUPPLY(vec3, _MainLightColor, scene_light_color)
SUPPLY(vec4, unity_LightData, vec4(0.0, 0.0, 1.0, 1.0))
SUPPLY(vec4, _AdditionalLightsCount, vec4(0.0))
SUPPLY(float, additional_lights, 0.0)
SUPPLY(vec4, unity_LightColor, vec4(0.0))
SUPPLY(vec4, unity_LightColor_0, vec4(0.0))
SUPPLY(float, shadow_attenuation, 1.0)
SUPPLY(vec4, baked_shadows, vec4(1.0))
SUPPLY(vec4, _LightShadowData, vec4(1.0, 0.0, 0.0, 0.0))
SUPPLY(vec4, unity_ProbesOcclusion, vec4(1.0))
SUPPLY(vec4, unity_FogParams, vec4(0.0))
SUPPLY(vec3, UNITY_LIGHTMODEL_AMBIENT, scene_ambient)
SUPPLY(vec3, glstate_lightmodel_ambient, 0.5 * scene_ambient)
SUPPLY(vec3, unity_AmbientSky, scene_ambient)
SUPPLY(vec3, unity_AmbientEquator, scene_ambient)
SUPPLY(vec3, unity_AmbientGround, scene_ambient)
SUPPLY(vec3, unity_IndirectSpecColor, scene_ambient)
SUPPLY(vec3, _GlossyEnvironmentColor, scene_ambient)
SUPPLY(vec4, unity_SHAr, vec4(0.0, 0.0, 0.0, scene_ambient.r))
SUPPLY(vec4, unity_SHAg, vec4(0.0, 0.0, 0.0, scene_ambient.g))
SUPPLY(vec4, unity_SHAb, vec4(0.0, 0.0, 0.0, scene_ambient.b))
SUPPLY(vec4, unity_SHBr, vec4(0.0))
SUPPLY(vec4, unity_SHBg, vec4(0.0))
SUPPLY(vec4, unity_SHBb, vec4(0.0))
SUPPLY(vec4, unity_SHC, vec4(0.0))
SUPPLY(vec4, unity_SpecCube0_HDR, vec4(1.0, 1.0, 0.0, 0.0))
SUPPLY(vec4, unity_SpecCube0_ProbePosition, vec4(0.0))
SUPPLY(vec4, unity_SpecCube0_BoxMin, vec4(vec3(-100.0), 1.0))

// What the reader's stand-ins look up. The digits in a name are the lengths of the look-up's arguments.

#define ALWAYS(name, value) vec4 looked_up_##name() { return vec4(value); }
ALWAYS(light_attenuation, 1.0) ALWAYS(main_light_shadow, 1.0) ALWAYS(additional_light_shadow, 1.0)
ALWAYS(screen_occlusion, 1.0) ALWAYS(cookie, 1.0) ALWAYS(fog_visibility, 1.0) ALWAYS(shadow_coord, 1.0)
ALWAYS(shadow_fade, 0.0) ALWAYS(shadow_cascade, 0.0) ALWAYS(vertex_lights, 0.0) ALWAYS(fog_factor, 0.0)
ALWAYS(additional_light_color, 0.0) ALWAYS(additional_light_attenuation, 0.0)
ALWAYS(decal, 0.0) ALWAYS(decal_normal, 0.0)

vec3 looked_up_additional_light_direction() { return the_main_light(); }
vec3 looked_up_ambient() { return scene_ambient; }
vec3 looked_up_baked_light() { return scene_ambient; }
vec3 looked_up_reflection() { return scene_ambient; }
vec3 looked_up_world_normal(vec3 normal) { return rl_safe_normalize(normal); }
vec3 looked_up_turned_normal(vec3 normal) { return SPACE * (tangent_frame() * rl_safe_normalize(normal)); }
vec3 looked_up_box_direction(vec3 direction) { return direction; }
vec3 looked_up_decoded_light(vec3 texel) { return texel; }
vec3 looked_up_hue_and_saturation(vec3 color) { return rl_rgb_to_hsv(color); }
float looked_up_pixel_noise(vec2 pixel) { return rl_interleaved_gradient_noise(pixel); }
float looked_up_clip_depth(float z) { return max(1.0 - z / 0.3, 0.0) * 1000.0; }

float looked_up_highlight_1333(float alpha_squared, vec3 normal, vec3 light, vec3 view) {
    vec3 halfway = rl_halfway(light, view);
    float n_dot_h = rl_lambert(normal, halfway), l_dot_h = dot(light, halfway);
    float spread = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.00001;
    return alpha_squared / (spread * spread * max(l_dot_h * l_dot_h, 0.1) * (4.0 * sqrt(alpha_squared) + 2.0));
}
float looked_up_highlight_31(vec3 view, float smoothness) {
    return rl_blinn_phong(SPACE * scene_normal, the_main_light(), view, exp2(10.0 * smoothness + 1.0));
}
// UNITY_BRDF_PBS.
vec3 looked_up_lit_color_3311333333(vec3 diffuse, vec3 f0, float rest, float smoothness, vec3 normal, vec3 view,
    vec3 color, vec3 light, vec3 ambient, vec3 mirrored) {
    return color * sunlit(diffuse, f0, 1.0 - smoothness, normal, light, view) + ambient * diffuse
        + mirrored * mirrored_share(f0, 1.0 - smoothness, dot(normal, view));
}
// LightingPhysicallyBased.
vec3 looked_up_lit_color_33133133(vec3 diffuse, vec3 f0, float alpha_squared, vec3 color, vec3 light, float attenuation,
    vec3 normal, vec3 view) {
    vec3 brdf = diffuse + f0 * looked_up_highlight_1333(alpha_squared, normal, light, view);
    return brdf * color * attenuation * rl_lambert(normal, light);
}
// UniversalFragmentPBR.
vec3 looked_up_lit_color_33333311(vec3 position, vec3 normal, vec3 view, vec3 ambient, vec3 albedo, vec3 metallic,
    float smoothness, float occlusion) {
    return lit_metal(albedo, metallic.r, 1.0 - smoothness, normal, the_main_light(), view, occlusion);
}
// UniversalFragmentBlinnPhong.
vec3 looked_up_lit_color_3333(vec3 position, vec3 normal, vec3 ambient, vec3 albedo) {
    return albedo * (ambient + scene_light_color * rl_lambert(normal, the_main_light()));
}

// Surface shaders. One that sets its normal works in tangent space.

uniform bool runs_lighting, runs_finalcolor, surface_wrote_Normal;
uniform bool mode_standard, mode_standardspecular, mode_blinnphong, mode_noambient, mode_takes_gi;
uniform bool mode_alpha, mode_alpha_fade, mode_alpha_blend, mode_alpha_premul, mode_alpha_auto;
uniform vec3 out_Albedo, out_Emission, out_Normal, out_Specular;
uniform float out_Metallic, out_Smoothness, out_Gloss, out_Alpha, out_Occlusion = 1.0;
uniform vec4 _SpecColor = vec4(0.5, 0.5, 0.5, 1.0);

vec3 to_surface_space(vec3 own) { return surface_wrote_Normal ? own * tangent_frame() : SPACE * own; }
vec3 surface_normal() { return surface_wrote_Normal ? normalize(tangent_frame() * out_Normal) : mesh_normal(); }

SUPPLY(vec3, surface_viewDir, to_surface_space(scene_view))
SUPPLY(vec3, surface_Normal, to_surface_space(mesh_normal()))
SUPPLY(float, surface_Occlusion, 1.0)
SUPPLY(vec2, surface_guessed_uv, has_TEXCOORD0 ? out_TEXCOORD0 : mesh_uv())
SUPPLY(vec3, Input_worldPos, SPACE * mesh_point())
SUPPLY(vec3, Input_worldNormal, SPACE * mesh_normal())
SUPPLY(vec3, Input_worldRefl, SPACE * reflect(-scene_view, mesh_normal()))
SUPPLY(vec4, Input_screenPos, vec4(screen_uv(), stored_depth(eye_depth()), 1.0) * eye_depth())
SUPPLY(vec3, lighting_Normal, SPACE * surface_normal())
SUPPLY(vec3, UnityLight_color, scene_light_color)
SUPPLY(vec3, UnityLight_dir, the_main_light())
SUPPLY(float, UnityLight_ndotl, rl_lambert(surface_normal(), scene_light))
SUPPLY(vec3, UnityIndirect_diffuse, scene_ambient)
SUPPLY(vec3, UnityIndirect_specular, scene_ambient)

vec4 lit_surface() {
    vec3 normal = surface_normal(), ambient = mode_noambient ? vec3(0.0) : scene_ambient;
    vec3 color = out_Albedo * (ambient + scene_light_color * rl_lambert(normal, scene_light));
    if (runs_lighting) return out_color + vec4(out_Emission + (mode_takes_gi ? vec3(0.0) : out_Albedo * ambient), 0.0);
    if (mode_blinnphong) {
        color += scene_light_color * _SpecColor.rgb * out_Gloss
            * rl_blinn_phong(normal, scene_light, scene_view, 128.0 * out_Specular.x);
    } else if (mode_standard) {
        float roughness = 1.0 - out_Smoothness;
        color = lit_metal(out_Albedo, out_Metallic, roughness, normal, scene_light, scene_view, out_Occlusion);
    } else if (mode_standardspecular) {
        vec3 diffuse = out_Albedo * (1.0 - max(out_Specular.r, max(out_Specular.g, out_Specular.b)));
        color = lit(diffuse, out_Specular, 1.0 - out_Smoothness, normal, scene_light, scene_view, out_Occlusion);
    }
    return vec4(color + out_Emission, out_Alpha);
}

// Blending. The backdrop's alpha is 1.

#define FACTOR(side) \
    uniform bool mode_##side##_one, mode_##side##_zero, mode_##side##_srcalpha, mode_##side##_oneminussrcalpha; \
    uniform bool mode_##side##_srccolor, mode_##side##_oneminussrccolor; \
    uniform bool mode_##side##_dstcolor, mode_##side##_oneminusdstcolor; \
    uniform bool mode_##side##_dstalpha, mode_##side##_oneminusdstalpha, mode_##side##_srcalphasaturate; \
    vec3 side##_factor(vec4 color, float otherwise) { \
        return mode_##side##_one || mode_##side##_dstalpha ? vec3(1.0) \
            : mode_##side##_zero || mode_##side##_oneminusdstalpha || mode_##side##_srcalphasaturate ? vec3(0.0) \
            : mode_##side##_srcalpha ? color.aaa : mode_##side##_oneminussrcalpha ? 1.0 - color.aaa \
            : mode_##side##_srccolor ? color.rgb : mode_##side##_oneminussrccolor ? 1.0 - color.rgb \
            : mode_##side##_dstcolor ? backdrop() \
            : mode_##side##_oneminusdstcolor ? 1.0 - backdrop() : vec3(otherwise); \
    }
FACTOR(source)
FACTOR(destination)

uniform bool mode_operation_sub, mode_operation_revsub, mode_operation_min, mode_operation_max;
uniform bool mode_unwritten_r, mode_unwritten_g, mode_unwritten_b;

bool keeps_backdrop() {
    return mode_destination_one || mode_destination_srcalpha || mode_destination_oneminussrcalpha
        || mode_destination_srccolor || mode_destination_oneminussrccolor
        || mode_destination_dstcolor || mode_destination_oneminusdstcolor || mode_destination_dstalpha;
}

vec3 blended(vec4 color) {
    if (mode_alpha || mode_alpha_fade || mode_alpha_blend || mode_alpha_premul || mode_alpha_auto) {
        return mix(backdrop(), color.rgb, color.a);
    }
    if (mode_operation_min) return min(color.rgb, backdrop());
    if (mode_operation_max) return max(color.rgb, backdrop());
    vec3 own = color.rgb * source_factor(color, 1.0);
    vec3 behind = keeps_backdrop() ? backdrop() * destination_factor(color, 0.0) : vec3(0.0);
    return mode_operation_sub ? own - behind : mode_operation_revsub ? behind - own : own + behind;
}

vec3 picture() {
    vec4 color = runs_surface && !runs_finalcolor ? lit_surface() : out_color;
    vec3 own = blended(vec4(color.rgb, clamp(color.a, 0.0, 1.0)));
    return vec3(mode_unwritten_r ? backdrop().r : own.r, mode_unwritten_g ? backdrop().g : own.g,
        mode_unwritten_b ? backdrop().b : own.b);
}
