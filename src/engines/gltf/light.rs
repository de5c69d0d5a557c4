//! `KHR_lights_punctual`.

use super::Error;
use super::json::{Field, Root};
use super::node::{Nodes, Place};
use crate::{Cone, Falloff, Light, UNLIMITED_RANGE};
use core::f32::consts::{FRAC_PI_4, PI};
use glam::Vec3;
use std::string::String;
use std::vec;
use std::vec::Vec;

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

pub(super) fn read(root: &Root) -> Result<Vec<PunctualLight>, Error> {
    let stated = root.get("extensions")?.get(EXTENSION)?.get("lights")?.items()?;
    let stated: Vec<PunctualLight> = stated.map(|own| unplaced(&own)).collect::<Result<_, _>>()?;
    if stated.is_empty() {
        return Ok(stated);
    }
    let mut nodes = Nodes::read(root)?;
    let (mut lights, mut is_placed) = (Vec::new(), vec![false; stated.len()]);
    for node in 0..nodes.all.len() {
        let extension = nodes.all[node].extension(EXTENSION)?;
        if extension.is_there() {
            let index = extension.get("light")?.index(stated.len(), "lights")?;
            let place = nodes.place(node)?;
            lights.push(placed(&stated[index], &nodes.all[node], place)?);
            is_placed[index] = true;
        }
    }
    lights.extend(stated.into_iter().zip(is_placed).filter(|own| !own.1).map(|own| own.0));
    Ok(lights)
}

fn unplaced(light: &Field) -> Result<PunctualLight, Error> {
    let (stated_type, spot) = (light.get("type")?, light.get("spot")?);
    let light_type = match stated_type.text()? {
        Some("directional") => LightType::Directional,
        Some("point") => LightType::Point,
        Some("spot") => LightType::Spot {
            inner_angle: spot.number("innerConeAngle", 0.0)?,
            outer_angle: spot.number("outerConeAngle", FRAC_PI_4)?,
        },
        _ => return Err(stated_type.wrong("directional, point or spot")),
    };
    // The specification forbids a range of 0, but exporters write it for none.
    let range = light.number("range", 0.0)?;
    if range < 0.0 {
        return Err(light.get("range")?.wrong("positive"));
    }
    Ok(PunctualLight {
        name: light.name()?.unwrap_or_default().into(),
        light_type,
        color: light.color("color", Vec3::ONE)?,
        intensity: light.number("intensity", 1.0)?,
        range: (range > 0.0 && light_type != LightType::Directional).then_some(range),
        position: Vec3::ZERO,
        direction: Vec3::NEG_Z,
        is_in_scene: false,
    })
}

fn placed(light: &PunctualLight, node: &Field, place: Place) -> Result<PunctualLight, Error> {
    let (position, backward) =
        (place.to_world.translation.as_vec3(), place.to_world.matrix3.z_axis);
    if !position.is_finite() || !backward.is_finite() {
        return Err(node.error("has a transform that overflows"));
    }
    Ok(PunctualLight {
        name: node.name()?.unwrap_or(&light.name).into(),
        position,
        direction: (-backward).normalize_or_zero().as_vec3(),
        is_in_scene: place.is_in_scene,
        ..*light
    })
}
