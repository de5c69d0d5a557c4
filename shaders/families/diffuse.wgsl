// Lambert's cosine law: saturate(n.l), with no 1 / pi.
fn rl_lambert(normal: vec3f, light: vec3f) -> f32 {
    return saturate(dot(normal, light));
}

// Valve's diffuse, which carries light round to the far side: (n.l / 2 + 1/2)^2.
fn rl_half_lambert(normal: vec3f, light: vec3f) -> f32 {
    let lit = saturate(0.5 * dot(normal, light) + 0.5);
    return lit * lit;
}

// Diffuse that wraps past the terminator and keeps its energy: (n.l + wrap) / (1 + wrap)^2.
//
// wrap is in [0, 1]. Over pi, the result integrates to 1 on the sphere.
fn rl_wrap_lambert(normal: vec3f, light: vec3f, wrap: f32) -> f32 {
    let w = saturate(wrap);
    return max(dot(normal, light) + w, 0.0) / ((1.0 + w) * (1.0 + w));
}

// Gooch's technical shading: from cool away from the light to warm towards it.
fn rl_gooch(normal: vec3f, light: vec3f, cool: vec3f, warm: vec3f) -> vec3f {
    return mix(cool, warm, saturate(0.5 * dot(normal, light) + 0.5));
}

// Ambient light from a sky above and a ground below, as three.js's hemisphere light.
fn rl_hemisphere_ambient(normal: vec3f, up: vec3f, ground: vec3f, sky: vec3f) -> vec3f {
    return mix(ground, sky, saturate(0.5 * dot(normal, up) + 0.5));
}
