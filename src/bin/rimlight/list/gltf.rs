//! `rimlight list FILE`, for a glTF or VRM file.

use crate::material::{self, Description};
use rimlight::glam::Vec3;
use rimlight::gltf::{Document, LightType, Material, PunctualLight};
use std::error::Error;
use std::io::{self, Write};

/// Describes a file's materials and lights, or only the material that `name` means.
pub fn list(path: &str, name: Option<&str>, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let document = Document::open(path)?;
    if name.is_some() {
        let index = material::choose(&document, path, name)?;
        return Ok(describe_material(index, &document.materials[index], out)?);
    }
    for (index, own) in document.materials.iter().enumerate() {
        describe_material(index, own, out)?;
    }
    for light in &document.lights {
        describe_light(light, out)?;
    }
    if document.materials.is_empty() && document.lights.is_empty() {
        writeln!(out, "no materials and no lights")?;
    }
    Ok(())
}

fn describe_material(index: usize, own: &Material, out: &mut impl Write) -> io::Result<()> {
    let Description { model, values, .. } = material::describe(own);
    writeln!(out, "material {}: {model}", material::label(index, own))?;
    for line in values.chunks(4) {
        let pairs: Vec<String> = line.iter().map(|(name, value)| pair(name, value)).collect();
        writeln!(out, "  {}", pairs.join(" "))?;
    }
    material::unread(own).try_for_each(|part| writeln!(out, "  {part}"))
}

/// The last line has the arguments of `rimlight light --from gltf`.
fn describe_light(light: &PunctualLight, out: &mut impl Write) -> io::Result<()> {
    let vector = |name: &str, value: Vec3| pair(name, &value.to_array());
    // A right angle leaves a trace of rounding in the components that should be 0.
    let [position, direction] = [light.position, light.direction].map(|whole| {
        whole.map(|own| if own.abs() < 1e-7 * whole.abs().max_element() { 0.0 } else { own })
    });
    let (position, direction) = (vector("position", position), vector("direction", direction));
    let mut settings = vec![vector("color", light.color), pair("intensity", &[light.intensity])];
    settings.extend(light.range.map(|range| pair("range", &[range])));
    let (light_type, place) = match light.light_type {
        LightType::Directional => {
            // Its settings alone would be taken for a point light's.
            settings.push("--type sun".into());
            ("directional", direction)
        }
        LightType::Spot { inner_angle, outer_angle } => {
            settings.push(pair("innerConeAngle", &[inner_angle]));
            settings.push(pair("outerConeAngle", &[outer_angle]));
            ("spot", format!("{position} {direction}"))
        }
        _ => ("point", position),
    };
    let absent = if light.is_in_scene { "" } else { ", not in the scene" };
    writeln!(out, "light {:?}: {light_type}{absent}", light.name)?;
    writeln!(out, "  {place}\n  {}", settings.join(" "))
}

fn pair(name: &str, value: &[f32]) -> String {
    // Adding 0 turns −0 into 0.
    let numbers: Vec<f64> = value.iter().map(|&own| f64::from(own + 0.0)).collect();
    format!("{name}={}", crate::values::listed(&numbers))
}
