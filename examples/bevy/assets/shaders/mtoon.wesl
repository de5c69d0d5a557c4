import bevy_pbr::render::forward_io::VertexOutput;
import package::shaders::lights::{ambient_light, light_at, light_list};
import package::shaders::surface::{finish, surface_of};
import rimlight::library::{RlMtoon, RlMtoonRim, rl_mtoon_rim, rl_shade_mtoon_shadowed};

struct MtoonMaterial {
    shading: RlMtoon,
    rim: RlMtoonRim,
    emission: vec3f,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> material: MtoonMaterial;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var lit_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var lit_sampler: sampler;
@group(constants::MATERIAL_BIND_GROUP) @binding(3) var shade_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(4) var shade_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var shading = material.shading;
    @if(VERTEX_UVS_A) {
        shading.lit_color *= textureSample(lit_texture, lit_sampler, mesh.uv).rgb;
        shading.shade_color *= textureSample(shade_texture, shade_sampler, mesh.uv).rgb;
    }

    let surface = surface_of(mesh, is_front);
    let list = light_list(surface);
    var lighting = ambient_light();
    var color = shading.lit_color * lighting + material.emission;
    for (var index = 0u; index < list.count; index++) {
        let light = light_at(list, index, surface);
        color += rl_shade_mtoon_shadowed(
            surface.N, light.direction, light.color, light.attenuation, light.shadow, shading,
        );
        lighting += light.color * light.attenuation;
    }
    let matcap = vec3f(0.0);
    color += rl_mtoon_rim(surface.N, surface.V, matcap, lighting, material.rim);
    return finish(surface, color);
}
