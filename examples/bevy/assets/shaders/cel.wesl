import bevy_pbr::render::{
    forward_io::VertexOutput,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT,
};
import package::shaders::lights::{ambient_light, light_at, light_list};
import rimlight::library::{RlCel, rl_shade_cel_physical};

struct CelShaded {
    albedo: vec4f,
    cel: RlCel,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> material: CelShaded;

@fragment
fn fragment(mesh: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    // The position, the unit normal `N`, and `V`, the way to the eye in either projection.
    let double_sided = false;
    var surface = pbr_input_from_vertex_output(mesh, is_front, double_sided);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;

    let list = light_list(surface);
    var lighting = ambient_light();
    for (var index = 0u; index < list.count; index++) {
        let light = light_at(list, index, surface);
        lighting += rl_shade_cel_physical(
            surface.N, light.direction, surface.V,
            light.color, light.attenuation, light.shadow, material.cel,
        );
    }
    // The camera's fog and tone mapping.
    return main_pass_post_lighting_processing(surface, vec4f(material.albedo.rgb * lighting, 1.0));
}
