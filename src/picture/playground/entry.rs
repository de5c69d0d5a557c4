//! All that the page knows of one function.

use super::controls::Controls;
use super::decimal::decimals;
use super::finding::finding;
use super::{Invocation, shaders, surfaces};
use crate::catalog::{Error, Family, Function};
use crate::ir::module::{Scalar, Ty};
use crate::ir::{Language, Texels};
use crate::languages::print::Printer;
use crate::picture::axis::Axis;
use crate::picture::image::data_url;
use crate::picture::preview::{Preview, Scene};
use crate::picture::stage::{self, Feed};
use crate::picture::subject::Subject;
use serde_json::{Value, json};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The names and summaries of the families that the catalog does not have.
pub const OWN_FAMILY: (&str, &str) = ("yours", "Your own functions");
pub const SURFACE_FAMILY: (&str, &str) = ("surface", "Whole materials under one light");

/// `files` has the page's images, and gets any new one.
pub fn entry(
    function: &Function,
    id: &str,
    invocation: Option<&Invocation>,
    files: &mut Vec<String>,
) -> Result<Value, Error> {
    let subject = Subject::new(function);
    let (preview, showing) = (Preview::new(function), function.showing.as_deref());
    let is_flat = preview.scene == Scene::Plane;
    let (feeds, axis) = (preview.feeds(), Axis::new(&subject, None, false)?);
    let family = family(function);
    let controls = Controls::new(function, &feeds, family != OWN_FAMILY.0);
    let (black, white) = stage::levels(function)?;
    let command =
        |Invocation { word, options }: &Invocation| json!({ "word": word, "options": options });
    Ok(json!({
        "id": id,
        "name": function.name(),
        "family": family,
        "doc": function.doc(),
        "command": invocation.map(command),
        "row": decimals(subject.row()),
        "controls": controls.json(),
        "isLit": controls.is_lit(),
        "remark": stage::remark(&subject, is_flat),
        "notes": subject.notes().into_iter().chain(on_shape(&preview)?).collect::<Value>(),
        "shown": showing.and_then(|own| own.result.as_ref()),
        "finding": (family == OWN_FAMILY.0).then(|| finding(function)),
        "size": preview.size,
        "isFlat": is_flat,
        "images": function.program().images.iter().map(|own| image(own, files)).collect::<Value>(),
        "black": black,
        "white": white,
        "axis": curve(function, &axis),
        "shaders": shaders::own(&preview, &axis, &controls.columns())?,
        "ports": ports(showing.map_or(function, |own| &own.source)),
        "arguments": arguments(function, &feeds),
        "result": match &function.program().output {
            Ty::Struct(structure) => Value::from(&*structure.name),
            plain => Value::from(plain.size()),
        },
        "isUnsigned": matches!(function.program().output, Ty::Number(Scalar::U32, _)),
    }))
}

/// A sentence on how the page's shape, which no vertex stage moves, differs from the engine's.
fn on_shape(preview: &Preview) -> Result<Option<String>, Error> {
    const AT_REST: &str = "this page shows the surface with its vertices at rest";

    Ok(match preview.unknown_shape() {
        Some(cause) => Some(format!("{AT_REST}: {cause}")),
        None if preview.may_move()? => Some(format!(
            "{AT_REST}; `rimlight preview` draws them where the vertex stage puts them"
        )),
        None => None,
    })
}

/// How an image is sampled, and the number of its file.
fn image(texels: &Texels, files: &mut Vec<String>) -> Value {
    let url = data_url(&texels.file);
    let number = files.iter().position(|own| *own == url).unwrap_or(files.len());
    files.extend((number == files.len()).then_some(url));
    json!({ "file": number, "isSrgb": texels.is_srgb, "repeats": texels.repeats, "isNearest": texels.is_nearest })
}

/// A function from a shader file in each language, or a comment on why there is no port.
fn ports(function: &Function) -> Value {
    let port = |&language: &Language| {
        let text = Printer::new(language).prefix("").print([function]);
        let text = text.unwrap_or_else(|why| format!("// There is no port: {why}\n"));
        json!({ "file": format!("rimlight.{}", language.extension()), "text": text })
    };
    Language::ALL.iter().filter(|_| function.is_from_file()).map(port).collect()
}

fn family(function: &Function) -> &'static str {
    let is_among = |all: &[Function]| all.iter().any(|own| own.program() == function.program());
    match Family::all().iter().find(|family| is_among(family.functions)) {
        Some(family) => family.name,
        None if is_among(surfaces()) => SURFACE_FAMILY.0,
        None => OWN_FAMILY.0,
    }
}

fn curve(function: &Function, axis: &Axis) -> Value {
    let is_color = stage::is_color(function) || stage::is_lamp(function);
    let part = |name: String| name.trim_start_matches("result").trim_start_matches('.').into();
    let parts: Vec<String> = match is_color {
        true => stage::CHANNEL_NAMES.map(String::from).into(),
        false => function.output_names().into_iter().take(3).map(part).collect(),
    };
    let (low, high) = axis.range();
    let across = axis.vector_note().filter(|_| stage::is_lamp(function));
    json!({
        "name": axis.name(),
        "label": axis.label(),
        "note": axis.light_note().or(across).map(|note| note.replace('-', "−")),
        "low": low,
        "high": high,
        "isAngle": axis.is_angle(),
        "isTurn": axis.turns(),
        "isLog": axis.is_scale(),
        "isLength": axis.is_length(),
        "isColor": is_color,
        "parts": parts,
    })
}

/// The parameters as they are declared, with the fields of their structs and the elements of their arrays.
/// A matrix is there as an array.
fn arguments(function: &Function, feeds: &[Feed]) -> Value {
    fn argument(name: &str, ty: &Ty, column: usize, feeds: &[Feed]) -> Value {
        let part =
            |at| argument(&ty.part_name(at), &ty.part(at), column + ty.columns(at).start, feeds);
        let parts = || -> Value { (0..ty.count().unwrap_or(0)).map(part).collect() };
        match ty {
            Ty::Number(format, size) => json!({
                "name": name,
                "column": column,
                "size": size,
                "isUnsigned": *format == Scalar::U32,
                "isSupplied": matches!(feeds[column], Feed::Signal { .. }),
            }),
            Ty::Struct(own) => json!({ "name": name, "type": &*own.name, "fields": parts() }),
            _ => json!({ "name": name, "elements": parts() }),
        }
    }

    let mut end = 0;
    let declared = |(name, ty): &(String, Ty)| -> Value {
        end += ty.size();
        argument(name, ty, end - ty.size(), feeds)
    };
    function.program().parameters.iter().map(declared).collect()
}
