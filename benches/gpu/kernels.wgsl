// The GPU benchmarks. rimlight.wgsl goes in front of this.

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
}

struct Scene {
    lamps: array<Lamp, 8>,
    sun: vec3f,
    power: f32,
    cel: RlCel,
}

@group(0) @binding(0) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> normals: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> views: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> results: array<vec4f>;
@group(0) @binding(4) var<uniform> scene: Scene;

fn index(id: vec3u) -> u32 {
    return id.y * (1u << 20u) + id.x;
}

fn random(i: u32, stream: u32) -> vec3f {
    var bits = vec3u(i * 9u) + stream * 3u + vec3u(0u, 1u, 2u);
    bits = (bits ^ (bits >> vec3u(16u))) * 0x7feb352du;
    bits = (bits ^ (bits >> vec3u(15u))) * 0x846ca68bu;
    return (vec3f(bits >> vec3u(8u)) + 0.5) / 8388608.0 - 1.0;
}

@compute @workgroup_size(256)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    positions[i] = vec4f(2.0 * random(i, 0u), 1.0);
    normals[i] = vec4f(rl_safe_normalize(random(i, 1u)), 0.0);
    views[i] = vec4f(rl_face_forward(rl_safe_normalize(random(i, 2u)), normals[i].xyz), 0.0);
}

@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    results[index(id)] = normals[index(id)];
}

@compute @workgroup_size(256)
fn rim(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    results[i] = vec4f(rl_rim(normals[i].xyz, views[i].xyz, scene.power));
}

@compute @workgroup_size(256)
fn blinn_phong(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    results[i] = vec4f(rl_blinn_phong(normals[i].xyz, scene.sun, views[i].xyz, 15.0 * scene.power));
}

@compute @workgroup_size(256)
fn schlick(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    results[i] = vec4f(rl_fresnel_schlick(dot(normals[i].xyz, scene.sun), 0.04, 1.0));
}

@compute @workgroup_size(256)
fn spot(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    let away = positions[i].xyz - scene.lamps[1].position;
    let cone = rl_spot_gltf(dot(rl_safe_normalize(away), scene.sun), 0.94, 0.77);
    results[i] = vec4f(rl_attenuation_urp(length(away), scene.lamps[1].range) * cone);
}

@compute @workgroup_size(256)
fn cel(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    let position = positions[i].xyz;
    let n = normals[i].xyz;
    let v = views[i].xyz;
    var sum = rl_shade_cel(n, scene.sun, v, scene.lamps[0].color, 1.0, 1.0, scene.cel);
    for (var k = 1; k < 8; k++) {
        let lamp = scene.lamps[k];
        let to_light = lamp.position - position;
        let d2 = dot(to_light, to_light) + 1e-30;
        let scale = inverseSqrt(d2);
        let attenuation = rl_attenuation_urp(d2 * scale, lamp.range);
        sum += rl_shade_cel(n, to_light * scale, v, lamp.color, attenuation, 1.0, scene.cel);
    }
    results[i] = vec4f(sum, 1.0);
}

// The cel shader as the tutorials write it, with no guard.
fn toon(n: vec3f, l: vec3f, v: vec3f, attenuation: f32) -> f32 {
    let m = scene.cel;
    let s = m.smoothness;
    let exposure = saturate(dot(n, l)) * smoothstep(0.0, m.edge_attenuation, attenuation);
    let glint = pow(saturate(dot(n, normalize(l + v))), exp2(10.0 * s + 1.0)) * exposure * s;
    let end = m.edge_specular + m.edge_specular_offset;
    let specular = smoothstep(end - s * m.edge_specular, end, glint);
    let edge = (1.0 - dot(n, v)) * pow(exposure, m.rim_threshold);
    let half_width = 0.5 * m.edge_rim_offset;
    let rim = smoothstep(m.edge_rim - half_width, m.edge_rim + half_width, edge);
    return smoothstep(0.0, m.edge_diffuse, exposure) + s * max(specular, rim);
}

@compute @workgroup_size(256)
fn cel_unguarded(@builtin(global_invocation_id) id: vec3u) {
    let i = index(id);
    let position = positions[i].xyz;
    let n = normals[i].xyz;
    let v = views[i].xyz;
    var sum = scene.lamps[0].color * toon(n, scene.sun, v, 1.0);
    for (var k = 1; k < 8; k++) {
        let lamp = scene.lamps[k];
        let to_light = lamp.position - position;
        let d2 = dot(to_light, to_light);
        let ratio = d2 / (lamp.range * lamp.range);
        let window = saturate(1.0 - ratio * ratio);
        sum += lamp.color * toon(n, to_light * inverseSqrt(d2), v, window * window / d2);
    }
    results[i] = vec4f(sum, 1.0);
}
