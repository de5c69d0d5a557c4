// A program of the user's own, three.js, Shadertoy and ReShade. None of them blends unless it is told to.

// Its depth runs from 0 to 1.
#define WINDOW (0.5 * opengl_depth(0.1, 100.0) + vec3(0.5, 0.5, 0.0))
#ifdef TOP_DOWN
#define PROJECTION WINDOW
#else
#define PROJECTION opengl_depth(0.1, 100.0)
#endif
float stored_depth(float distance) { return depth_at(distance, WINDOW); }

// HLSL does not say on which side of a vector its matrices stand, so there they stay the identity.
#ifndef HLSL
SUPPLY(mat4, guessed_view_matrix, view_from_world())
SUPPLY(mat4, guessed_inverse_view_matrix, world_from_view())
SUPPLY(mat4, guessed_projection, clip_from_view(PROJECTION))
SUPPLY(mat4, guessed_inverse_projection, view_from_clip(PROJECTION))
SUPPLY(mat4, guessed_view_projection, clip_from_view(PROJECTION) * view_from_world())
SUPPLY(mat4, guessed_inverse_view_projection, world_from_view() * view_from_clip(PROJECTION))
#endif

SUPPLY(vec4, gl_FragCoord, frag_coord(WINDOW))
SUPPLY(vec4, clip_position, frag_coord(WINDOW))
SUPPLY(vec2, VPOS0, frag_coord(WINDOW).xy - 0.5)
SUPPLY(vec2, gl_PointCoord, mesh_uv())
SUPPLY(bool, gl_FrontFacing, is_front())
SUPPLY(bool, front_facing, is_front())
SUPPLY(bool, SV_ISFRONTFACE, is_front())

// A rectangle that covers the screen is usually given in clip space.
SUPPLY(vec3, vertex_guessed_position, is_plane() ? vec3(2.0 * pixel_at_rest() / resolution() - 1.0, 0.0) : scene_surface)
SUPPLY(vec3, vertex_clip_position, the_vertex_guessed_position())
SUPPLY(vec3, vertex_NORMAL0, scene_normal)
SUPPLY(vec2, vertex_TEXCOORD0, mesh_uv())
SUPPLY(vec4, vertex_COLOR0, vec4(1.0))

SUPPLY(vec2, fragCoord, pixel())
SUPPLY(vec3, iResolution, vec3(resolution(), 1.0))
#define CHANNEL(n) \
    uniform sampler2D iChannel##n; \
    SUPPLY(vec3, iChannelResolution_##n, vec3(textureSize(iChannel##n, 0), 1.0))
CHANNEL(0) CHANNEL(1) CHANNEL(2) CHANNEL(3)
SUPPLY(vec3, iChannelResolution, vec3(pattern_size(), 1.0))
SUPPLY(vec4, iMouse, vec4(0.0))
SUPPLY(float, iTime, scene_time)
SUPPLY(float, iGlobalTime, scene_time)
SUPPLY(float, iChannelTime, scene_time)
SUPPLY(float, iFrame, 60.0 * scene_time)
SUPPLY(vec4, iDate, vec4(2025.0, 0.0, 1.0, 36000.0 + scene_time))

SUPPLY(float, BUFFER_WIDTH, resolution().x)
SUPPLY(float, BUFFER_HEIGHT, resolution().y)
float looked_up_linear_depth(vec2 uv) { return WINDOW.z / (pattern_depth(upright(uv)).r - WINDOW.y) / 100.0; }

// A matrix whose name says nothing is the identity, so the clip position may lack the view, the projection or both.
// What it lacks is applied here.
uniform bool took_guessed_view_matrix, took_guessed_projection, took_guessed_view_projection;
vec3 displacement() {
    vec4 clip = out_clip_position;
    if (!has_clip_position || is_on_screen(clip)) return vec3(0.0);
    bool is_projected = took_guessed_projection || took_guessed_view_projection || clip.w != 1.0;
    vec3 moved = (is_projected ? unprojected(clip, PROJECTION) : clip.xyz) - the_vertex_guessed_position();
    // The stage may have taken a view matrix for its varyings alone.
    bool took_view = took_guessed_view_matrix || took_guessed_view_projection;
    return took_view && (is_projected || moved.z < -0.5 * CAMERA_DISTANCE) ? moved + camera() : moved;
}

vec3 picture() { return shown(out_color.rgb); }
