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
SUPPLY(float, gl_FrontFacing, 1.0)
SUPPLY(float, front_facing, 1.0)
SUPPLY(float, SV_ISFRONTFACE, 1.0)

// A rectangle that covers the screen is usually given in clip space.
SUPPLY(vec3, vertex_guessed_position, is_plane() ? vec3(2.0 * pixel() / resolution() - 1.0, 0.0) : scene_surface)
SUPPLY(vec3, vertex_clip_position, the_vertex_guessed_position())
SUPPLY(vec3, vertex_NORMAL0, scene_normal)
SUPPLY(vec2, vertex_TEXCOORD0, mesh_uv())
SUPPLY(vec4, vertex_COLOR0, vec4(1.0))

SUPPLY(vec2, fragCoord, pixel())
SUPPLY(vec3, iResolution, vec3(resolution(), 1.0))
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

vec3 picture() { return shown(out_color.rgb); }
