uniform vec3 scene_light;
uniform float scene_size;
out vec4 pixel;

// The linear colour at a point of the picture, where the sphere has a radius of 1.
vec3 look(vec2 at) {{
    if (dot(at, at) >= 1.0) return {background};
    vec3 normal = vec3(at, sqrt(1.0 - dot(at, at)));
    stand_at(mat4x3(normal, normal, scene_light, vec3(0.0, 0.0, 1.0)));
    vec3 color = shade(normal);
    return any(isnan(color)) ? vec3(1.0, 0.0, 1.0) : clamp(color, 0.0, 1.0);
}}

void main() {{
    vec2 offsets[{samples}] = vec2[]({offsets});
    vec3 mean = vec3(0.0);
    for (int i = 0; i < {samples}; i++) {{
        vec2 at = gl_FragCoord.xy + (offsets[i] - 0.5) * vec2(1.0, -1.0);
        mean += look((2.0 * at / scene_size - 1.0) / {fill:?}) / {samples}.0;
    }}
    pixel = vec4(rl_linear_to_srgb(mean.r), rl_linear_to_srgb(mean.g), rl_linear_to_srgb(mean.b), 1.0);
}}
