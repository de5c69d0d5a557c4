#include <metal_stdlib>
using namespace metal;

// Lambert's cosine law: saturate(n.l), with no 1 / pi.
inline float rl_lambert(float3 normal, float3 light) {
    return saturate(dot(normal, light));
}

// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
inline float rl_half_lambert(float3 normal, float3 light) {
    float lit = saturate(0.5f * dot(normal, light) + 0.5f);
    return lit * lit;
}

// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
//
// wrap is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
inline float rl_wrap_lambert(float3 normal, float3 light, float wrap) {
    float w = saturate(wrap);
    return max(dot(normal, light) + w, 0.0f) / ((1.0f + w) * (1.0f + w));
}

// Gooch's technical shading: from cool away from the light to warm towards it.
inline float3 rl_gooch(float3 normal, float3 light, float3 cool, float3 warm) {
    return mix(cool, warm, saturate(0.5f * dot(normal, light) + 0.5f));
}

// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
inline float3 rl_hemisphere_ambient(float3 normal, float3 up, float3 ground, float3 sky) {
    return mix(ground, sky, saturate(0.5f * dot(normal, up) + 0.5f));
}
