// Lambert's cosine law: saturate(n.l), with no 1 / pi.
float rl_lambert(float3 normal, float3 light) {
    return saturate(dot(normal, light));
}

// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
float rl_half_lambert(float3 normal, float3 light) {
    float lit = saturate(0.5 * dot(normal, light) + 0.5);
    return lit * lit;
}

// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
//
// wrap is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
float rl_wrap_lambert(float3 normal, float3 light, float wrap) {
    float w = saturate(wrap);
    return max(dot(normal, light) + w, 0.0) / ((1.0 + w) * (1.0 + w));
}

// Gooch's technical shading: from cool away from the light to warm towards it.
float3 rl_gooch(float3 normal, float3 light, float3 cool, float3 warm) {
    return lerp(cool, warm, saturate(0.5 * dot(normal, light) + 0.5));
}

// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
float3 rl_hemisphere_ambient(float3 normal, float3 up, float3 ground, float3 sky) {
    return lerp(ground, sky, saturate(0.5 * dot(normal, up) + 0.5));
}
