import bevy_pbr::render::{
    forward_io::VertexOutput,
    pbr_bindings::{emissive_sampler, emissive_texture},
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, main_pass_post_lighting_processing},
};
import package::shaders::lights::{ambient_light, light_at, light_list};
import rimlight::library::{RlMtoon, RlMtoonRim, rl_mtoon_rim, rl_shade_mtoon_shadowed};

struct MtoonMaterial {
    shading: RlMtoon,
    rim: RlMtoonRim,
    emission: vec3f,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(100) var<uniform> material: MtoonMaterial;
@group(constants::MATERIAL_BIND_GROUP) @binding(101) var shade_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(102) var shade_sampler: sampler;

@fragment
fn fragment(vertex: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var mesh = vertex;
    // MToon ignores a mesh's own colours.
    @if(VERTEX_COLORS)
    mesh.color = vec4f(1.0);
    let surface = pbr_input_from_standard_material(mesh, is_front);

    var shading = material.shading;
    var emission = material.emission;
    @if(VERTEX_UVS_A) {
        let uv = (surface.material.uv_transform * vec3f(mesh.uv, 1.0)).xy;
        shading.shade_color *= textureSample(shade_texture, shade_sampler, uv).rgb;
        emission *= textureSample(emissive_texture, emissive_sampler, uv).rgb;
    }
    let base = alpha_discard(
        surface.material.flags, surface.material.alpha_cutoff, surface.material.base_color,
    );
    shading.lit_color *= base.rgb;

    let list = light_list(surface);
    var lighting = ambient_light();
    var color = shading.lit_color * lighting + emission;
    for (var index = 0u; index < list.count; index++) {
        let light = light_at(list, index, surface);
        color += rl_shade_mtoon_shadowed(
            surface.N, light.direction, light.color, light.attenuation, light.shadow, shading,
        );
        lighting += light.color * light.attenuation;
    }
    let matcap = vec3f(0.0);
    color += rl_mtoon_rim(surface.N, surface.V, matcap, lighting, material.rim);
    // The camera's fog and tone mapping.
    return main_pass_post_lighting_processing(surface, vec4f(color, base.a));
}
