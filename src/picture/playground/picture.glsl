uniform vec3 scene_light;
uniform vec2 scene_size;
// If it is above 0, a pixel stands for this many of the picture's each way, and is white where the result is not finite.
uniform float scene_stride;
out vec4 pixel;

// A normal that a formula is likely to be undefined for, if the point is next to one. Rounding leaves a unit
// vector's length a few steps off 1, and each of the nine pixels around it tries another.
vec3 suspect(vec3 normal) {{
    vec3 view = vec3(0.0, 0.0, 1.0), edge = vec3(sign(normal.x + 1e-9), 0.0, 0.0);
    vec3 suspects[4] = vec3[](view, scene_light, normalize(scene_light + view), edge);
    for (int i = 0; i < 4; i++) {{
        vec2 pixels = round((normal.xy - suspects[i].xy) * UNIT * scene_size.y / scene_stride);
        bool is_near = max(abs(pixels.x), abs(pixels.y)) <= 1.0 && suspects[i].z >= 0.0;
        if (is_near) return suspects[i] + suspects[i] * (6e-8 * (3.0 * pixels.y + pixels.x));
    }}
    return normal;
}}

// The linear colour in front of a point of the plane through the shape's middle.
vec3 look(vec2 at) {{
    float squared = dot(at, at), a = 1.0 + squared * NEARNESS * NEARNESS, half_b = squared * NEARNESS;
    float discriminant = half_b * half_b - a * (squared - 1.0);
    scene_backdrop = {background};
    if (!IS_PLANE && discriminant <= 0.0) return scene_backdrop;
    for (int i = 0; i < FACINGS.length(); i++) {{
        scene_facing = FACINGS[i];
        float z = IS_PLANE ? 0.0 : (half_b + scene_facing * sqrt(discriminant)) / a;
        vec3 surface = vec3(at * (1.0 - NEARNESS * z), z), normal = IS_PLANE ? vec3(0.0, 0.0, 1.0) : surface;
        if (!IS_PLANE && scene_facing > 0.0 && scene_stride > 0.0) normal = suspect(normal);
        stand_at(mat4x3(surface, normal, scene_light, normalize(vec3(0.0, 0.0, 1.0) - NEARNESS * surface)));
        scene_backdrop = shade(normal);
    }}
    return scene_backdrop;
}}

void main() {{
    vec3 mean = vec3(0.0);
    for (int i = 0; i < OFFSETS.length(); i++) {{
        vec2 at = scene_stride > 0.0 ? gl_FragCoord.xy * scene_stride : gl_FragCoord.xy + (OFFSETS[i] - 0.5) * vec2(1.0, -1.0);
        vec3 color = look((at - 0.5 * scene_size) / (UNIT * scene_size.y));
        if (scene_stride > 0.0) {{
            pixel = vec4(any(isnan(color)) || any(isinf(color)));
            return;
        }}
        mean += (any(isnan(color)) ? vec3(1.0, 0.0, 1.0) : clamp(color, 0.0, 1.0)) / float(OFFSETS.length());
    }}
    pixel = vec4(rl_linear_to_srgb(mean.r), rl_linear_to_srgb(mean.g), rl_linear_to_srgb(mean.b), 1.0);
}}
