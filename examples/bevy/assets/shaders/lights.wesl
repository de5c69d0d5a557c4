// Bevy's directional, point and spot lights as one list, in the terms that rimlight's models take.

import bevy_pbr::render::{
    clustered_forward::{
        get_clusterable_object_id, unpack_clusterable_object_index_ranges,
        view_fragment_cluster_index,
    },
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types::{
        ClusteredLight, DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
        POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE,
    },
    pbr_lighting::getDistanceAttenuation,
    pbr_types::PbrInput,
    shadows::{fetch_directional_shadow, fetch_point_shadow, fetch_spot_shadow},
};
import bevy_render::maths::PI;
import rimlight::library::rl_safe_normalize;

// What one light brings to a fragment.
struct Light {
    // The unit vector from the surface to the light.
    direction: vec3f,
    // Scaled so that 1 shows the full albedo.
    color: vec3f,
    // The falloff times the cone.
    attenuation: f32,
    // 1 in the light, and 0 in shadow.
    shadow: f32,
}

// The lights that may reach a fragment: every sun, then the lamps of the fragment's cluster.
struct LightList {
    count: u32,
    // Where the cluster's point lights and its spot lights start, in Bevy's list of indices.
    first_point: u32,
    first_spot: u32,
}

fn light_list(surface: PbrInput) -> LightList {
    let cluster = view_fragment_cluster_index(
        surface.frag_coord.xy, view_z(surface), surface.is_orthographic,
    );
    let ranges = unpack_clusterable_object_index_ranges(cluster);
    let first_point = ranges.first_point_light_index_offset;
    let lamps = ranges.first_rect_light_index_offset - first_point;
    let count = lights.n_directional_lights + lamps;
    return LightList(count, first_point, ranges.first_spot_light_index_offset);
}

// One light of the list, for an index below its count.
fn light_at(list: LightList, index: u32, surface: PbrInput) -> Light {
    if index < lights.n_directional_lights {
        return sun_light(index, surface);
    }
    let offset = list.first_point + index - lights.n_directional_lights;
    return lamp_light(get_clusterable_object_id(offset), offset >= list.first_spot, surface);
}

fn ambient_light() -> vec3f {
    return lights.ambient_color.rgb * view.exposure;
}

fn sun_light(id: u32, surface: PbrInput) -> Light {
    let sun = &lights.directional_lights[id];
    var shadow = 1.0;
    if receives_shadows(surface) && (sun.flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0 {
        shadow = fetch_directional_shadow(
            id, surface.world_position, surface.world_normal, view_z(surface), surface.frag_coord.xy,
        );
    }
    return Light(sun.direction_to_light, exposed(sun.color.rgb), 1.0, shadow);
}

fn lamp_light(id: u32, is_spot: bool, surface: PbrInput) -> Light {
    let lamp = clustered_lights.data[id];
    let position = surface.world_position;
    let to_lamp = lamp.position_radius.xyz - position.xyz;
    let direction = rl_safe_normalize(to_lamp);
    let falloff = getDistanceAttenuation(dot(to_lamp, to_lamp), lamp.color_inverse_square_range.w);
    let attenuation = falloff * select(1.0, cone(lamp, direction), is_spot);

    var shadow = 1.0;
    if receives_shadows(surface) && (lamp.flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0 {
        let normal = surface.world_normal;
        let pixel = surface.frag_coord.xy;
        if is_spot {
            shadow = fetch_spot_shadow(id, position, normal, lamp.shadow_map_near_z, pixel);
        } else {
            shadow = fetch_point_shadow(id, position, normal, pixel);
        }
    }
    return Light(direction, exposed(lamp.color_inverse_square_range.rgb), attenuation, shadow);
}

// Bevy packs a spot light as its axis's x and z, and the scale and offset of a ramp over cosines.
fn cone(spot: ClusteredLight, to_lamp: vec3f) -> f32 {
    let data = spot.light_custom_data;
    let y = sqrt(max(1.0 - dot(data.xy, data.xy), 0.0));
    let points_down = (spot.flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0;
    let axis = vec3f(data.x, select(y, -y, points_down), data.y);
    let ramp = saturate(dot(axis, -to_lamp) * data.z + data.w);
    return ramp * ramp;
}

// From lux or candela. Bevy's diffuse term divides by pi, and rimlight's models do not.
fn exposed(color: vec3f) -> vec3f {
    return color * view.exposure / PI;
}

fn receives_shadows(surface: PbrInput) -> bool {
    return (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0;
}

fn view_z(surface: PbrInput) -> f32 {
    return (view.view_from_world * surface.world_position).z;
}
