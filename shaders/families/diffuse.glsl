// Lambert's cosine law: saturate(n.l), with no 1 / pi.
highp float rl_lambert(highp vec3 normal, highp vec3 light) {
    return clamp(dot(normal, light), 0.0, 1.0);
}

// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
highp float rl_half_lambert(highp vec3 normal, highp vec3 light) {
    highp float lit = clamp(0.5 * dot(normal, light) + 0.5, 0.0, 1.0);
    return lit * lit;
}

// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
//
// wrap is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
highp float rl_wrap_lambert(highp vec3 normal, highp vec3 light, highp float wrap) {
    highp float w = clamp(wrap, 0.0, 1.0);
    return max(dot(normal, light) + w, 0.0) / ((1.0 + w) * (1.0 + w));
}

// Gooch's technical shading: from cool away from the light to warm towards it.
highp vec3 rl_gooch(highp vec3 normal, highp vec3 light, highp vec3 cool, highp vec3 warm) {
    return mix(cool, warm, clamp(0.5 * dot(normal, light) + 0.5, 0.0, 1.0));
}

// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
highp vec3 rl_hemisphere_ambient(
    highp vec3 normal,
    highp vec3 up,
    highp vec3 ground,
    highp vec3 sky
) {
    return mix(ground, sky, clamp(0.5 * dot(normal, up) + 0.5, 0.0, 1.0));
}
