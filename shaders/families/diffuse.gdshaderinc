// Lambert's cosine law: saturate(n.l), with no 1 / pi.
float rl_lambert(vec3 p_normal, vec3 p_light) {
    return clamp(dot(p_normal, p_light), 0.0, 1.0);
}

// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
float rl_half_lambert(vec3 p_normal, vec3 p_light) {
    float p_lit = clamp(0.5 * dot(p_normal, p_light) + 0.5, 0.0, 1.0);
    return p_lit * p_lit;
}

// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
//
// wrap is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
float rl_wrap_lambert(vec3 p_normal, vec3 p_light, float p_wrap) {
    float p_w = clamp(p_wrap, 0.0, 1.0);
    return max(dot(p_normal, p_light) + p_w, 0.0) / ((1.0 + p_w) * (1.0 + p_w));
}

// Gooch's technical shading: from cool away from the light to warm towards it.
vec3 rl_gooch(vec3 p_normal, vec3 p_light, vec3 p_cool, vec3 p_warm) {
    return mix(p_cool, p_warm, clamp(0.5 * dot(p_normal, p_light) + 0.5, 0.0, 1.0));
}

// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
vec3 rl_hemisphere_ambient(vec3 p_normal, vec3 p_up, vec3 p_ground, vec3 p_sky) {
    return mix(p_ground, p_sky, clamp(0.5 * dot(p_normal, p_up) + 0.5, 0.0, 1.0));
}
