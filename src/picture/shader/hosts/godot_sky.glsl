// Godot's `shader_type sky`, through its default camera, which looks along -z and 15 degrees up.

float stored_depth(float distance) { return 0.0; }

uniform vec3 out_COLOR;

vec3 eye_direction() {
    vec2 spread = tan(radians(37.5)) * (2.0 * pixel() - resolution()) / resolution().y;
    vec2 pitch = vec2(cos(radians(15.0)), sin(radians(15.0)));
    return normalize(vec3(spread.x, spread.y * pitch.x + pitch.y, spread.y * pitch.y - pitch.x));
}

SUPPLY(float, TIME, scene_time)
SUPPLY(vec3, EYEDIR, eye_direction())
SUPPLY(vec3, POSITION, vec3(0.0))
SUPPLY(vec2, SKY_COORDS, fract(vec2(0.0, 1.0) - panorama(eye_direction())))
SUPPLY(vec2, SCREEN_UV, screen_uv())
SUPPLY(vec4, FRAGCOORD, vec4(frag_coord(vec3(0.0)).xyz, 1.0))
SUPPLY(float, LIGHT0_ENABLED, 1.0)
// The sun is before the camera, and not behind it.
SUPPLY(vec3, LIGHT0_DIRECTION, scene_light * vec3(1.0, 1.0, -1.0))
SUPPLY(vec3, LIGHT0_COLOR, scene_light_color)
SUPPLY(float, LIGHT0_ENERGY, 1.0)
SUPPLY(float, LIGHT0_SIZE, radians(0.5))
// The passes of a lower resolution are not drawn.
SUPPLY(vec4, HALF_RES_COLOR, vec4(0.0))
SUPPLY(vec4, QUARTER_RES_COLOR, vec4(0.0))

vec3 picture() { return out_COLOR; }
