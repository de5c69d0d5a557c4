import bevy_pbr::render::forward_io::VertexOutput;
import package::shaders::lights::{ambient_light, light_at, light_list};
import package::shaders::surface::{finish, surface_of};
import rimlight::library::{RlCel, rl_shade_cel_physical};

struct CelShaded {
    albedo: vec4f,
    cel: RlCel,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> material: CelShaded;

@fragment
fn fragment(mesh: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let surface = surface_of(mesh, is_front);
    let list = light_list(surface);
    var lighting = ambient_light();
    for (var index = 0u; index < list.count; index++) {
        let light = light_at(list, index, surface);
        lighting += rl_shade_cel_physical(
            surface.N, light.direction, surface.V,
            light.color, light.attenuation, light.shadow, material.cel,
        );
    }
    return finish(surface, material.albedo.rgb * lighting);
}
