//! `--material FILE:NAME`: a model's parameters from a glTF or VRM file.

use crate::streams::say;
use rimlight::GltfLayers;
use rimlight::catalog::{self, Error, Function};
use rimlight::gltf::{Document, Material, Model};
use std::path::Path;

const ENDINGS: [&str; 3] = ["gltf", "glb", "vrm"];

/// What other models call a material's main colour.
const MAIN_COLOR: [&str; 2] = ["albedo", "base_color"];

/// The colours that a material adds to its shading, unless they are black.
const GLOWS: [&str; 2] = ["emission", "rim_color"];

/// The most materials that a message names.
const MOST_NAMED: usize = 12;

#[derive(clap::Args)]
#[group(skip)]
pub struct MaterialOption {
    /// Fill in parameters from a material of a .gltf, .glb or .vrm file, by its name or as FILE:#0
    #[arg(long, value_name = "FILE:NAME")]
    material: Option<String>,
}

/// What a material's values are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The numbers of a function, which is often one term of a material.
    Numbers,
    /// A picture, which may be taken for the look of the whole material.
    Picture,
}

impl MaterialOption {
    /// The functions with the material's values as their defaults, so that any other value wins.
    pub fn apply(
        &self,
        functions: Vec<&'static Function>,
        purpose: Purpose,
    ) -> Result<Vec<&'static Function>, Error> {
        let Some(word) = &self.material else { return Ok(functions) };
        let (path, name) = split(word);
        let document = Document::open(path)?;
        let index = choose(&document, path, name)?;
        let material = &document.materials[index];
        let (label, mut description) = (label(index, material), describe(material));
        description.add_main_color_aliases();

        let (mut filled, mut is_used) = (Vec::new(), false);
        for &function in &functions {
            let (own, taken) = description.fill(function);
            let name = function.name();
            if !taken.is_empty() && !description.takers.contains(&name) {
                say(format_args!("note: `{name}` takes {} from {label}", taken.join(", ")));
            }
            if let (Model::MetallicRoughness { layers, .. }, "shade_gltf") = (material.model, name)
            {
                for (layer, _) in stated_layers(layers) {
                    say(format_args!(
                        "note: `shade_gltf` leaves out the {layer} of {label}; \
                         `shade_gltf_layered` takes it"
                    ));
                }
            }
            if purpose == Purpose::Picture && !taken.is_empty() {
                for glow in description.glows().filter(|glow| !taken.contains(glow)) {
                    say(format_args!("note: `{name}` leaves out the {glow} of {label}"));
                }
            }
            is_used |= !taken.is_empty();
            filled.push(own);
        }
        if let Some(first) = functions.first().filter(|_| !is_used) {
            let Description { model, takers, .. } = description;
            let hint = takers.first().map(|name| format!("; `{name}` does")).unwrap_or_default();
            let name = first.name();
            return Err(Error::new(format!(
                "{label} is {model}, of which `{name}` takes nothing{hint}"
            )));
        }
        for part in unread(material) {
            say(format_args!("note: {label} has {part}"));
        }
        Ok(filled.leak().iter().collect())
    }
}

/// Whether a path ends like a glTF or VRM file.
pub fn has_ending(path: &str) -> bool {
    let own = Path::new(path).extension().unwrap_or_default();
    ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending))
}

/// The file and the name in `FILE:NAME`. Either may have colons of its own, as `C:\a.vrm` has.
pub fn split(word: &str) -> (&str, Option<&str>) {
    let cuts = word.match_indices(':').map(|(at, _)| (&word[..at], Some(&word[at + 1..])));
    // The first cut that leaves an existing file wins, and else the first with a model's ending.
    let rank = |(path, _): &(&str, Option<&str>)| (!Path::new(path).is_file(), !has_ending(path));
    let whole = (word, None);
    cuts.chain([whole]).min_by_key(rank).filter(|own| rank(own) != (true, true)).unwrap_or(whole)
}

/// The index of the material that `name` or `#INDEX` means. A file's only one needs no name.
pub fn choose(document: &Document, path: &str, name: Option<&str>) -> Result<usize, Error> {
    let all = &document.materials;
    let listed = |indices: &[usize]| -> String {
        let labels = indices.iter().take(MOST_NAMED).map(|&index| label(index, &all[index]));
        let more = (indices.len() > MOST_NAMED).then(|| "…".into());
        labels.chain(more).collect::<Vec<String>>().join(", ")
    };
    let every: Vec<usize> = (0..all.len()).collect();
    let name = name.unwrap_or_default();
    let index = name.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
    let is_meant = |&own: &usize| match index.filter(|&index| index < all.len()) {
        Some(index) => own == index,
        None => name.is_empty() || all[own].name == name,
    };
    let cause = match every.iter().copied().filter(is_meant).collect::<Vec<usize>>()[..] {
        [index] => return Ok(index),
        _ if all.is_empty() => "it has no materials".into(),
        _ if name.is_empty() => format!("name one of its materials: {}", listed(&every)),
        [] => {
            match Error::suggestion(name, all.iter().map(|own| own.name.escape_debug().to_string()))
            {
                Some(near) => catalog::nearest("material", name, [near]).to_string(),
                None => format!("it has no material {name:?}, but {}", listed(&every)),
            }
        }
        ref twins => format!(
            "write one's number, as in FILE:#{}, to choose among {}",
            twins[0],
            listed(twins)
        ),
    };
    Err(Error::new(format!("{path}: {cause}")))
}

/// How messages name a material: `#2 "Skin"`.
pub fn label(index: usize, material: &Material) -> String {
    match material.name.as_str() {
        "" => format!("#{index}"),
        name => format!("#{index} {name:?}"),
    }
}

/// A phrase for each kind of thing that a material has, and that its values leave out.
pub fn unread(material: &Material) -> impl Iterator<Item = String> {
    let kinds = [
        ("textures, which are left to the engine", &material.textures),
        ("extensions that are not applied", &material.ignored_extensions),
    ];
    kinds.into_iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| {
        let names: Vec<String> = names.iter().map(|own| own.escape_debug().to_string()).collect();
        format!("{kind}: {}", names.join(", "))
    })
}

/// A material in the terms of the command line.
pub struct Description {
    pub model: &'static str,
    /// The functions that it is meant for.
    pub takers: &'static [&'static str],
    /// Its values, by the names of their parameters. The main colour is the first.
    pub values: Vec<(&'static str, Vec<f32>)>,
}

impl Description {
    /// Lists the main colour also under the names that other models have for it.
    fn add_main_color_aliases(&mut self) {
        if let Some((own, color)) = self.values.first().cloned() {
            let others = MAIN_COLOR.into_iter().filter(|&name| name != own);
            self.values.extend(others.map(|name| (name, color.clone())));
        }
    }

    /// A function with these values as its defaults, and the names of those that it took.
    fn fill(&self, function: &Function) -> (Function, Vec<&'static str>) {
        let (mut filled, mut taken) = (function.clone(), Vec::new());
        for (name, value) in &self.values {
            if function.parameter(name).is_ok_and(|own| own.columns.len() == value.len()) {
                filled = filled.default_value(name, value);
                taken.push(*name);
            }
        }
        (filled, taken)
    }

    /// The names of the [`GLOWS`] that are not black.
    fn glows(&self) -> impl Iterator<Item = &'static str> {
        let lit =
            self.values.iter().filter(|(_, value)| value.iter().any(|&channel| channel != 0.0));
        lit.map(|(name, _)| *name).filter(|name| GLOWS.contains(name))
    }
}

pub fn describe(material: &Material) -> Description {
    let color = |color: rimlight::glam::Vec3| color.to_array().to_vec();
    match material.model {
        Model::Mtoon { material, gi_equalization, is_vrm0, .. } => Description {
            model: if is_vrm0 { "MToon of VRM 0.x" } else { "MToon" },
            takers: &[
                "mtoon_surface",
                "shade_mtoon",
                "shade_mtoon_shadowed",
                "mtoon_ambient",
                "mtoon_rim",
            ],
            values: vec![
                ("lit_color", color(material.shading.lit_color)),
                ("shade_color", color(material.shading.shade_color)),
                ("shading_shift", vec![material.shading.shading_shift]),
                ("shading_toony", vec![material.shading.shading_toony]),
                ("gi_equalization", vec![gi_equalization]),
                ("rim_color", color(material.rim.rim_color)),
                ("power", vec![material.rim.power]),
                ("lift", vec![material.rim.lift]),
                ("rim_lighting_mix", vec![material.rim.rim_lighting_mix]),
                ("emission", color(material.emission)),
            ],
        },
        Model::MetallicRoughness { material, layers, emission, .. } => {
            let mut values = vec![
                ("base_color", color(material.base_color)),
                ("metallic", vec![material.metallic]),
                ("roughness", vec![material.roughness]),
                ("emission", color(emission)),
            ];
            values.extend(stated_layers(layers));
            let takers: &[&str] = match layers == GltfLayers::DEFAULT {
                true => &["shade_gltf", "shade_gltf_layered"],
                false => &["shade_gltf_layered"],
            };
            Description { model: "metallic-roughness", takers, values }
        }
        Model::Unlit { base_color, .. } => Description {
            model: "unlit",
            takers: &[],
            values: vec![("base_color", color(base_color))],
        },
        _ => Description { model: "of another model", takers: &[], values: vec![] },
    }
}

/// The values of the layers that differ from glTF's defaults.
fn stated_layers(layers: GltfLayers) -> impl Iterator<Item = (&'static str, Vec<f32>)> {
    let values = |own: GltfLayers| -> [(&'static str, Vec<f32>); 5] {
        [
            ("ior", vec![own.ior]),
            ("specular", vec![own.specular]),
            ("specular_color", own.specular_color.to_array().into()),
            ("clearcoat", vec![own.clearcoat]),
            ("clearcoat_roughness", vec![own.clearcoat_roughness]),
        ]
    };
    let pairs = values(layers).into_iter().zip(values(GltfLayers::DEFAULT));
    pairs.filter(|(own, plain)| own != plain).map(|(own, _)| own)
}
