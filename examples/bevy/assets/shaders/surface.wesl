// What a material does before and after its lighting, in the way of Bevy's `StandardMaterial`.

import bevy_pbr::render::{
    forward_io::VertexOutput,
    pbr_fragment::pbr_input_from_vertex_output,
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT},
};

// The fragment's position, its unit normal `N`, and `V`, the way to the eye in either projection.
fn surface_of(mesh: VertexOutput, is_front: bool) -> PbrInput {
    let double_sided = false;
    var surface = pbr_input_from_vertex_output(mesh, is_front, double_sided);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    return surface;
}

// Applies the camera's fog and tone mapping. Without `Hdr`, Bevy leaves both to the material.
fn finish(surface: PbrInput, color: vec3f) -> vec4f {
    return main_pass_post_lighting_processing(surface, vec4f(color, 1.0));
}
