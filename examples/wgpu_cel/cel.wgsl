// Follows rimlight.wgsl.

struct Scene {
    camera: vec3f,
    albedo: vec3f,
    ambient: vec3f,
    sun: RlDirectionalLight,
    lamp: RlPointLight,
    spot: RlSpotLight,
    material: RlCel,
}

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(1) var<uniform> scene: Scene;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Point {
    return Point(clip_from_world * vec4f(position, 1.0), position, normal);
}

fn shade(normal: vec3f, view: vec3f, light: RlIncident) -> vec3f {
    let shadow = 1.0;
    return rl_shade_cel(
        normal, light.direction, view, light.color, light.attenuation, shadow, scene.material
    );
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let normal = rl_safe_normalize(point.normal);
    // This is for a perspective camera. An orthographic one has the same view at every point.
    let view = rl_safe_normalize(scene.camera - point.position);
    let light = scene.ambient
        + shade(normal, view, rl_directional_light(scene.sun))
        + shade(normal, view, rl_point_light(point.position, scene.lamp))
        + shade(normal, view, rl_spot_light(point.position, scene.spot));
    return vec4f(scene.albedo * light, 1.0);
}
