// The scene that all engines draw: a shape at the origin, one sun, even ambient light, and a camera on the z axis.
// `host.rs` defines TOP_DOWN for an engine whose v runs down, and GAMMA for one that shades with sRGB numbers.

#define SUPPLY(type, name, value) type the_##name() { return value; }

// The surface and the normal are the mesh's at rest. The view is from where the point is drawn.
uniform vec3 scene_surface, scene_normal, scene_light, scene_view;
uniform vec3 scene_light_color = vec3(1.0);
uniform vec3 scene_ambient = vec3(0.1);
uniform float scene_time = 2.0;
// The picture's width and height, the pixels that a unit at the origin spans, and 1 if the shape is the plane.
uniform vec4 scene_frame;
// The linear colour of what has been drawn behind the fragment.
uniform vec3 scene_backdrop;
// 1 on a front face, -1 on a back face, and 0 at a vertex.
uniform float scene_facing;
// From the point at rest to where it is drawn.
uniform vec3 scene_displacement;
// How the point at rest, and the z at which it is drawn, change towards the next pixel. They are 0 on a shape at rest.
uniform vec4 scene_step_right, scene_step_up;

// The first colour that the last stage wrote, and the position that the vertex stage wrote.
uniform vec4 out_color = vec4(0.0, 0.0, 0.0, 1.0), out_clip_position;
uniform bool has_clip_position;

const float HALF_TURN = 3.14159265;

vec3 decoded(vec3 color) {
    return vec3(rl_srgb_to_linear(color.r), rl_srgb_to_linear(color.g), rl_srgb_to_linear(color.b));
}
vec3 encoded(vec3 color) {
    return vec3(rl_linear_to_srgb(color.r), rl_linear_to_srgb(color.g), rl_linear_to_srgb(color.b));
}

// The camera.

bool is_plane() { return scene_frame.w > 0.5; }
bool is_front() { return scene_facing >= 0.0; }
vec2 resolution() { return scene_frame.xy; }
vec3 drawn_point() { return scene_surface + scene_displacement; }

// Before a solid it lies along the view, which a plot turns.
vec3 camera() {
    if (is_plane()) return vec3(0.0, 0.0, CAMERA_DISTANCE);
    float along = dot(drawn_point(), scene_view);
    float aside = dot(drawn_point(), drawn_point()) - along * along;
    return drawn_point() + scene_view * (sqrt(max(CAMERA_DISTANCE * CAMERA_DISTANCE - aside, 0.0)) - along);
}

float eye_depth() { return CAMERA_DISTANCE - drawn_point().z; }
float pixels_per_unit() {
    if (is_plane()) return scene_frame.z + scene_frame.z * scene_displacement.z / (CAMERA_DISTANCE - scene_displacement.z);
    return scene_frame.z * CAMERA_DISTANCE / eye_depth();
}

// From the bottom left. A flat picture is shaded at the middles of its pixels.
vec2 pixel() {
    vec2 exact = 0.5 * resolution() + drawn_point().xy * pixels_per_unit();
    return is_plane() && scene_facing != 0.0 ? floor(exact) + 0.5 : exact;
}

// Where that point of the plane is at rest.
vec2 pixel_at_rest() {
    return pixel() - scene_displacement.xy * pixels_per_unit() - scene_surface.xy * (pixels_per_unit() - scene_frame.z);
}

mat4 translation(vec3 by) { return mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, by, 1.0); }
mat4 view_from_world() { return translation(-camera()); }
mat4 world_from_view() { return translation(camera()); }

// A projection is (up, a, b): the sign of its y, and its depth a + b / distance.
vec3 opengl_depth(float near, float far) { return vec3(far - near, far + near, -2.0 * far * near) / (far - near); }
vec3 reversed_depth(float up, float near, float far) { return vec3(up, vec2(-near, far * near) / (far - near)); }
float depth_at(float distance, vec3 projection) { return projection.y + projection.z / distance; }
vec2 focal_length(vec3 projection) {
    return 2.0 * scene_frame.z * CAMERA_DISTANCE / resolution() * vec2(1.0, projection.x);
}
mat4 clip_from_view(vec3 projection) {
    vec2 focal = focal_length(projection);
    return mat4(
        focal.x, 0.0, 0.0, 0.0,
        0.0, focal.y, 0.0, 0.0,
        0.0, 0.0, -projection.y, -1.0,
        0.0, 0.0, projection.z, 0.0);
}
mat4 view_from_clip(vec3 projection) {
    vec2 spread = 1.0 / focal_length(projection), w = vec2(1.0, -projection.y) / projection.z;
    return mat4(spread.x, 0.0, 0.0, 0.0, 0.0, spread.y, 0.0, 0.0, 0.0, 0.0, 0.0, w.x, 0.0, 0.0, -1.0, w.y);
}

// The point in view space that is drawn where this clip position is.
vec3 unprojected(vec4 clip, vec3 projection) { return vec3(clip.xy / focal_length(projection), -clip.w); }

// Whether a clip position is a corner of a rectangle on the screen. Only the program knows the units of its mesh,
// so the rectangle is taken to fill the picture.
bool is_on_screen(vec4 clip) { return is_plane() && clip.w == 1.0; }

vec3 displacement_to(vec4 clip, vec3 projection) {
    return is_on_screen(clip) ? vec3(0.0) : unprojected(clip, projection) + camera() - scene_surface;
}

// The engine's conventions.

// Turns coordinates whose v runs up into the engine's, and back.
vec2 upright(vec2 uv) {
#ifdef TOP_DOWN
    return vec2(uv.x, 1.0 - uv.y);
#else
    return uv;
#endif
}

vec2 screen_uv() { return upright(pixel() / resolution()); }

vec4 frag_coord(vec3 projection) {
#ifdef TOP_DOWN
    vec2 place = vec2(pixel().x, resolution().y - pixel().y);
#else
    vec2 place = pixel();
#endif
    return vec4(place, depth_at(eye_depth(), projection), 1.0 / eye_depth());
}

// The colour that the screen shows for one that the shader made, and back.
#ifdef GAMMA
vec3 shown(vec3 color) { return decoded(color); }
vec3 backdrop() { return encoded(scene_backdrop); }
#else
vec3 shown(vec3 color) { return color; }
vec3 backdrop() { return scene_backdrop; }
#endif

// The mesh. The middle of its texture faces the camera.

vec2 panorama(vec3 direction) {
    float longitude = atan(direction.x, direction.z + 1e-9), latitude = atan(direction.y, length(direction.xz) + 1e-9);
    return 0.5 + vec2(0.5 * longitude, latitude) / HALF_TURN;
}
vec2 mesh_uv() { return upright(is_plane() ? pixel_at_rest() / resolution() : panorama(scene_surface)); }
vec3 mesh_tangent() { return normalize(vec3(scene_normal.z + 1e-9, 0.0, -scene_normal.x)); }
vec3 mesh_bitangent() { return cross(scene_normal, mesh_tangent()); }

// The point that a pixel beside this one sees, as its surface, normal, view and displacement. It is in the tangent plane.
mat4x3 neighbour(vec2 pixels) {
    vec2 towards = upright(pixels) - upright(vec2(0.0));
    vec3 aside = vec3(towards, 0.0) / pixels_per_unit(), at_rest = aside;
    vec4 change = towards.x * scene_step_right + towards.y * scene_step_up;
    if (change != vec4(0.0)) {
        at_rest = change.xyz;
        aside += scene_view * change.w / scene_view.z;
    } else if (!is_plane()) {
        float n_dot_v = dot(scene_normal, scene_view);
        aside -= scene_view * dot(scene_normal, aside) / (is_front() ? max(n_dot_v, 0.05) : min(n_dot_v, -0.05));
        at_rest = aside;
    }
    vec3 normal = is_plane() ? scene_normal : normalize(scene_normal + at_rest);
    vec3 displacement = change != vec4(0.0) ? scene_displacement + aside - at_rest : vec3(0.0);
    return mat4x3(scene_surface + at_rest, normal, normalize(camera() - drawn_point() - aside), displacement);
}

// A material of the usual kind, for the engines' own lighting that a shader calls.

vec3 sunlit(vec3 diffuse, vec3 f0, float roughness, vec3 normal, vec3 light, vec3 view) {
    return (diffuse + HALF_TURN * rl_ggx(normal, light, view, f0, roughness)) * rl_lambert(normal, light);
}
vec3 mirrored_share(vec3 f0, float roughness, float n_dot_v) {
    vec2 share = rl_ggx_albedo(n_dot_v, roughness);
    return f0 * share.x + share.y;
}
vec3 lit(vec3 diffuse, vec3 f0, float roughness, vec3 normal, vec3 light, vec3 view, float occlusion) {
    return scene_light_color * sunlit(diffuse, f0, roughness, normal, light, view)
        + scene_ambient * occlusion * (diffuse + mirrored_share(f0, roughness, dot(normal, view)));
}
vec3 lit_metal(vec3 albedo, float metallic, float roughness, vec3 normal, vec3 light, vec3 view, float occlusion) {
    vec3 f0 = mix(vec3(0.04), albedo, metallic);
    return lit(0.96 * (1.0 - metallic) * albedo, f0, roughness, normal, light, view, occlusion);
}

// What a name suggests, where no engine says what it is. SPACE leads from the scene's axes to the engine's.

SUPPLY(vec2, guessed_uv, mesh_uv())
SUPPLY(vec4, guessed_white, vec4(1.0))
SUPPLY(vec4, guessed_first_column, vec4(1.0, 0.0, 0.0, 0.0))
SUPPLY(vec4, guessed_second_column, vec4(0.0, 1.0, 0.0, 0.0))
SUPPLY(vec4, guessed_third_column, vec4(0.0, 0.0, 1.0, 0.0))
SUPPLY(vec4, guessed_origin, vec4(0.0, 0.0, 0.0, 1.0))
SUPPLY(vec4, guessed_zero, vec4(0.0))
SUPPLY(vec4, guessed_position, vec4(SPACE * scene_surface, 1.0))
SUPPLY(vec4, guessed_normal, vec4(SPACE * scene_normal, 0.0))
SUPPLY(vec4, guessed_tangent, vec4(SPACE * mesh_tangent(), SPACE.z))
SUPPLY(vec4, guessed_bitangent, vec4(SPACE * mesh_bitangent(), 0.0))
SUPPLY(vec4, guessed_view, vec4(SPACE * scene_view, 0.0))
SUPPLY(vec4, guessed_light, vec4(SPACE * scene_light, 0.0))
SUPPLY(vec4, guessed_beam, vec4(-SPACE * scene_light, 0.0))
SUPPLY(vec4, guessed_lamp, vec4(4.0 * SPACE * scene_light, 1.0))
SUPPLY(vec4, guessed_camera, vec4(SPACE * camera(), 1.0))
SUPPLY(vec4, guessed_resolution, vec4(resolution(), 1.0 / resolution()))
SUPPLY(vec4, guessed_texel_size, vec4(1.0 / resolution(), resolution()))
SUPPLY(float, guessed_width, resolution().x)
SUPPLY(float, guessed_height, resolution().y)
SUPPLY(float, guessed_time, scene_time)
