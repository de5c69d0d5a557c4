//! `KHR_lights_punctual`.

use super::Error;
use super::json::Root;
use super::node::{Nodes, Pose};
use super::values::{Color, Name, Number, objects};
use crate::{Cone, Falloff, Light, UNLIMITED_RANGE};
use core::f32::consts::{FRAC_PI_4, PI};
use glam::Vec3;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

const EXTENSION: &str = "KHR_lights_punctual";

/// A light of a file, where its node puts it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PunctualLight {
    /// Its node's name, or else its own. It may be empty, or the same as another's.
    pub name: String,
    /// Its `type`.
    pub light_type: LightType,
    /// Its linear colour.
    pub color: Vec3,
    /// Its intensity in candela, or in lux if it is directional.
    pub intensity: f32,
    /// Where it ends, if it does. A node's scale does not change it.
    pub range: Option<f32>,
    /// Where it is in the world.
    pub position: Vec3,
    /// The unit vector along which it shines: its node's −z. Zero if the node is scaled to nothing.
    pub direction: Vec3,
    /// Whether the file's `scene`, or else its first, has it. Without scenes, every node counts.
    pub is_in_scene: bool,
}

/// The `type` of a light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightType {
    /// The same everywhere.
    Directional,
    /// From a point, in all directions.
    Point,
    /// From a point, in a cone. The angles are from its axis, in radians.
    Spot {
        /// `innerConeAngle`.
        inner_angle: f32,
        /// `outerConeAngle`.
        outer_angle: f32,
    },
}

impl PunctualLight {
    /// The light as the specification has it, for rimlight's toon models: its colour is `color` ×
    /// `intensity` / π. [`shade_gltf`](crate::shade_gltf()) has its own 1/π, and takes π times that.
    #[must_use]
    pub fn light(&self) -> Light {
        let Self { position, direction, .. } = *self;
        let color = self.color * (self.intensity / PI);
        let falloff = Falloff::Gltf { range: self.range.unwrap_or(UNLIMITED_RANGE) };
        match self.light_type {
            LightType::Directional => Light::directional(direction, color),
            LightType::Point => Light::point(position, color, falloff),
            LightType::Spot { inner_angle, outer_angle } => {
                let cone = Cone::Gltf { inner_angle, outer_angle };
                Light::spot(position, direction, color, falloff, cone)
            }
        }
    }
}

objects! {
    struct Stated {
        name: Name,
        r#type: String,
        color: Color,
        intensity: Number,
        range: Number,
    }

    struct Spot {
        inner_cone_angle: Number,
        outer_cone_angle: Number,
    }
}

pub(super) fn read(root: &Root) -> Result<Vec<PunctualLight>, Error> {
    let list = format!("extensions.{EXTENSION}.lights");
    let stated = root.items(&list)?.map(|place| unplaced(root, &place));
    let stated: Vec<PunctualLight> = stated.collect::<Result<_, _>>()?;
    if stated.is_empty() {
        return Ok(stated);
    }
    let mut nodes = Nodes::read(root)?;
    let (mut lights, mut is_placed) = (Vec::new(), vec![false; stated.len()]);
    for (node, place) in root.items("nodes")?.enumerate() {
        let extension = format!("{place}.extensions.{EXTENSION}");
        if root.has(&extension)? {
            let index = root.index(&format!("{extension}.light"), stated.len(), "lights")?;
            lights.push(placed(root, &place, &stated[index], nodes.pose(node)?)?);
            is_placed[index] = true;
        }
    }
    lights.extend(stated.into_iter().zip(is_placed).filter(|own| !own.1).map(|own| own.0));
    Ok(lights)
}

fn unplaced(root: &Root, place: &str) -> Result<PunctualLight, Error> {
    let light: Stated = root.read(place)?;
    let light_type = match light.r#type.as_str() {
        "directional" => LightType::Directional,
        "point" => LightType::Point,
        "spot" => {
            let spot: Spot = root.read(&format!("{place}.spot"))?;
            LightType::Spot {
                inner_angle: spot.inner_cone_angle.or(0.0),
                outer_angle: spot.outer_cone_angle.or(FRAC_PI_4),
            }
        }
        _ => return Err(root.wrong(&format!("{place}.type"), "directional, point or spot")),
    };
    // The specification forbids a range of 0, but exporters write it for none.
    let range = light.range.or(0.0);
    if range < 0.0 {
        return Err(root.wrong(&format!("{place}.range"), "positive"));
    }
    Ok(PunctualLight {
        name: light.name.0,
        light_type,
        color: light.color.or(Vec3::ONE),
        intensity: light.intensity.or(1.0),
        range: (range > 0.0 && light_type != LightType::Directional).then_some(range),
        position: Vec3::ZERO,
        direction: Vec3::NEG_Z,
        is_in_scene: false,
    })
}

fn placed(
    root: &Root,
    node: &str,
    light: &PunctualLight,
    pose: Pose,
) -> Result<PunctualLight, Error> {
    let (position, backward) = (pose.to_world.translation.as_vec3(), pose.to_world.matrix3.z_axis);
    if !position.is_finite() || !backward.is_finite() {
        return Err(Error::new(format!("`{node}` has a transform that overflows")));
    }
    Ok(PunctualLight {
        name: root.read::<Name>(&format!("{node}.name"))?.or(&light.name),
        position,
        direction: (-backward).normalize_or_zero().as_vec3(),
        is_in_scene: pose.is_in_scene,
        ..*light
    })
}
