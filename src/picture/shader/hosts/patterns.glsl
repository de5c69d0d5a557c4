// What stands in for a texture. The colours are as a file would hold them, and v runs up.

vec2 pattern_size() { return is_plane() ? resolution() : vec2(512.0); }
vec2 wrapped(vec2 uv, bool repeats) { return repeats ? fract(uv) : clamp(uv, 1e-4, 1.0 - 1e-4); }
vec4 decoded_texel(vec4 texel) { return vec4(decoded(texel.rgb), texel.a); }

// 1 inside a shape and 0 outside it, from the distance to its edge. The edge is a texel wide.
float inside(float distance) { return clamp(0.5 - 512.0 * distance, 0.0, 1.0); }

// Squares that get redder to the right and greener upwards, and a white arrow that points up in a dark disc.
vec3 chart(vec2 uv, float aspect, float count) {
    vec2 shape = vec2(aspect, 1.0);
    vec2 from_middle = count * shape * (uv - 0.5), cell = floor(from_middle);
    vec2 place = 0.5 + (cell + 0.5) / (count * shape);
    vec3 color = vec3(0.25 + 0.8 * place, 1.0 - 0.38 * (place.x + place.y)) * (1.0 - 0.3 * mod(cell.x + cell.y, 2.0));
    color = mix(color, vec3(0.15), inside((length(from_middle) - 1.0) / count));
    float arrow = max(0.87 * abs(from_middle.x) + 0.5 * from_middle.y, -from_middle.y) - 0.36;
    return mix(min(color, 1.0), vec3(1.0), inside(arrow / count));
}

vec4 pattern_screen(vec2 uv) { return vec4(chart(uv, resolution().x / resolution().y, 8.0), 1.0); }

// On a solid it is paler and finer, so that the shading shows.
vec4 pattern_chart(vec2 uv) { return is_plane() ? pattern_screen(uv) : vec4(0.5 + 0.5 * chart(uv, 2.0, 12.0), 1.0); }

// The chart with round corners and a clear margin, so that it has an outline.
vec4 pattern_sprite(vec2 uv) {
    return vec4(pattern_chart(uv).rgb, inside(length(max(abs(uv - 0.5) - 0.22, 0.0)) - 0.16));
}

// Value noise that repeats after so many cells. All its integers are exact in f32.
float tiling_noise(vec2 uv, float cells) {
    vec2 cell = floor(cells * uv), t = smoothstep(0.0, 1.0, fract(cells * uv));
    vec4 corners = mod(cell.xxxx + vec4(0.0, 1.0, 0.0, 1.0), cells) + cells;
    corners = mod((34.0 * corners + 10.0) * corners + 0.5, 289.0) - 0.5
        + mod(cell.yyyy + vec4(0.0, 0.0, 1.0, 1.0), cells);
    corners = mod((34.0 * corners + 10.0) * corners + 0.5, 289.0) / 289.0;
    return mix(mix(corners.x, corners.y, t.x), mix(corners.z, corners.w, t.x), t.y);
}
vec4 pattern_noise(vec2 uv) {
    float sum = 0.6 * tiling_noise(uv, 8.0) + 0.28 * tiling_noise(uv, 16.0) + 0.12 * tiling_noise(uv, 32.0);
    return vec4(vec3(smoothstep(0.05, 0.95, sum)), 1.0);
}

vec4 pattern_ramp(vec2 uv) { return vec4(uv.xxx, 1.0); }
vec4 pattern_white(vec2 uv) { return vec4(1.0); }
vec4 pattern_grey(vec2 uv) { return vec4(0.5, 0.5, 0.5, 1.0); }
vec4 pattern_black(vec2 uv) { return vec4(0.0, 0.0, 0.0, 1.0); }
vec4 pattern_clear(vec2 uv) { return vec4(0.0); }
vec4 pattern_flat(vec2 uv) { return vec4(0.5, 0.5, 1.0, 1.0); }

// Behind a solid there is a wall. In a flat picture the chart's disc stands before a floor.
vec4 pattern_depth(vec2 uv) {
    float distance = !is_plane() ? CAMERA_DISTANCE + 2.0 : length(uv - 0.5) < 0.125 ? 3.0 : 4.0 / (1.1 - uv.y);
    return vec4(vec3(stored_depth(distance)), 1.0);
}

// A panorama: a blue sky that pales towards a brown ground.
vec4 pattern_sky(vec2 uv) {
    vec3 horizon = vec3(0.8, 0.83, 0.86), end = uv.y > 0.5 ? vec3(0.3, 0.5, 0.85) : vec3(0.3, 0.26, 0.22);
    return vec4(mix(horizon, end, min((uv.y > 0.5 ? 4.0 : 30.0) * abs(uv.y - 0.5), 1.0)), 1.0);
}
