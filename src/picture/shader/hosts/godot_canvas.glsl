// Godot's `shader_type canvas_item`, on a rectangle that fills the picture. The sun is a DirectionalLight2D.

float stored_depth(float distance) { return 0.0; }

uniform bool mode_blend_add, mode_blend_sub, mode_blend_mul, mode_blend_premul_alpha, mode_blend_disabled;
uniform bool has_COLOR, has_UV, vertex_has_VERTEX, wrote_NORMAL_MAP, fragment_wrote_COLOR;
uniform vec4 out_COLOR, out_LIGHT;
uniform vec3 out_NORMAL = vec3(0.0, 0.0, 1.0), out_NORMAL_MAP;
uniform vec2 out_UV, out_VERTEX;
uniform sampler2D TEXTURE;

SUPPLY(float, TIME, scene_time)
SUPPLY(vec2, UV, mesh_uv())
SUPPLY(vec2, vertex_VERTEX, mesh_uv() * resolution())
SUPPLY(vec2, VERTEX, screen_uv() * resolution())
SUPPLY(vec3, LIGHT_VERTEX, vec3(the_VERTEX(), 0.0))
SUPPLY(vec4, vertex_COLOR, vec4(1.0))
SUPPLY(vec4, fragment_COLOR, (has_COLOR ? out_COLOR : vec4(1.0)) * texture(TEXTURE, has_UV ? out_UV : mesh_uv()))
SUPPLY(vec4, COLOR, fragment_wrote_COLOR ? out_COLOR : the_fragment_COLOR())
SUPPLY(vec4, MODULATE, vec4(1.0))
SUPPLY(vec4, SPECULAR_SHININESS, vec4(1.0))
SUPPLY(vec2, TEXTURE_PIXEL_SIZE, 1.0 / vec2(textureSize(TEXTURE, 0)))
SUPPLY(vec2, SCREEN_UV, screen_uv())
SUPPLY(vec2, SCREEN_PIXEL_SIZE, 1.0 / resolution())
SUPPLY(vec4, FRAGCOORD, vec4(frag_coord(vec3(0.0)).xyz, 1.0))

vec3 mapped_normal() {
    vec2 tilt = (2.0 * out_NORMAL_MAP.xy - 1.0) * vec2(1.0, -1.0);
    return wrote_NORMAL_MAP ? vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))) : out_NORMAL;
}

SUPPLY(vec3, fragment_NORMAL, vec3(0.0, 0.0, 1.0))
SUPPLY(vec3, light_NORMAL, mapped_normal())
SUPPLY(vec4, LIGHT_COLOR, vec4(scene_light_color, 1.0))
SUPPLY(float, LIGHT_ENERGY, 1.0)
SUPPLY(float, LIGHT_IS_DIRECTIONAL, 1.0)
SUPPLY(vec3, LIGHT_DIRECTION, scene_light * vec3(1.0, -1.0, 1.0))
SUPPLY(vec3, LIGHT_POSITION, vec3(0.0))

vec3 displacement() {
    vec2 pixels = vertex_has_VERTEX ? out_VERTEX - the_vertex_VERTEX() : vec2(0.0);
    return vec3(pixels.x, -pixels.y, 0.0) / scene_frame.z;
}

vec3 picture() {
    vec4 color = clamp(the_COLOR() + vec4(out_LIGHT.rgb * out_LIGHT.a, 0.0), 0.0, 1.0);
    if (mode_blend_add) return shown(backdrop() + color.a * color.rgb);
    if (mode_blend_sub) return shown(backdrop() - color.a * color.rgb);
    if (mode_blend_mul) return shown(backdrop() * color.rgb);
    if (mode_blend_disabled) return shown(color.rgb);
    return shown((1.0 - color.a) * backdrop() + (mode_blend_premul_alpha ? 1.0 : color.a) * color.rgb);
}
