//! `rimlight list`.

mod gltf;

use crate::lookup::{Lookup, Named};
use crate::{Outcome, material};
use rimlight::catalog::{Family, Function, Kind, Parameter};
use rimlight::read::ShaderFile;
use std::io::{self, Write};

/// List the functions, or describe one
#[derive(clap::Args)]
pub struct Args {
    /// The function to describe, a shader file whose functions to list, or a .gltf, .glb or .vrm
    /// file whose materials and lights to list
    #[arg(value_name = "FUNCTION|FILE")]
    function: Option<String>,
    /// List only this family, such as rim or microfacet
    #[arg(long, value_name = "NAME", conflicts_with = "function")]
    family: Option<String>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        match (self.function.as_deref(), self.family.as_deref()) {
            (Some(word), _) if material::has_ending(material::split(word).0) => {
                let (path, name) = material::split(word);
                gltf::list(path, name, out)?;
            }
            (Some(word), _) => match Named::of(word) {
                Named::File(path) => list_file(&self.lookup.open(path)?, out)?,
                _ => describe(self.lookup.find(word)?, out)?,
            },
            (None, Some(name)) => list(Family::find(name)?, out)?,
            (None, None) => Family::all().iter().try_for_each(|family| list(family, out))?,
        }
        Ok(true)
    }
}

/// A line for each function, which starts with its name so that a script can cut that out.
fn list(family: &Family, out: &mut impl Write) -> io::Result<()> {
    for function in family.members() {
        let (name, doc) = (function.name(), function.doc());
        writeln!(out, "{name:27} {:10} {}", family.name, first_sentence(&doc))?;
    }
    Ok(())
}

fn list_file(file: &ShaderFile, out: &mut impl Write) -> io::Result<()> {
    for name in file.names() {
        let about = match file.function(&name) {
            Ok(function) => {
                let names: Vec<&str> = function.parameters().iter().map(|own| &*own.name).collect();
                format!("({}) {}", names.join(", "), first_sentence(&function.doc()))
            }
            Err(why) => format!("unreadable: {why}"),
        };
        writeln!(out, "{name:27} {}", about.trim_end())?;
    }
    Ok(())
}

fn first_sentence(doc: &str) -> String {
    let text = doc.replace('\n', " ").replace('`', "");
    // A stop before a number ends an abbreviation, as in "Rec. 709".
    let is_end = |at: &usize| !text[at + 2..].starts_with(|next: char| next.is_ascii_digit());
    let end = text.match_indices(". ").map(|(at, _)| at).find(is_end);
    text[..end.unwrap_or(text.len())].trim_end_matches('.').into()
}

fn describe(function: &Function, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n\n{}\n", function.name(), function.doc())?;
    writeln!(out, "{:21} {:15} {:30} default", "parameter", "role", "usual values")?;
    for parameter in function.parameters() {
        let default = parameter.default.iter().flatten().map(f32::to_string);
        let default = default.collect::<Vec<String>>().join(",");
        let line = format!(
            "{:21} {:15} {:30} {default}",
            parameter.name,
            parameter.role,
            usual(parameter)
        );
        writeln!(out, "{}", line.trim_end())?;
        for line in parameter.doc.lines() {
            writeln!(out, "    {}", line.trim())?;
        }
    }
    writeln!(out, "\ncolumns of the result: {}", function.output_names().join(","))
}

fn usual(parameter: &Parameter) -> String {
    let (low, high) = (parameter.range.start(), parameter.range.end());
    match parameter.kind {
        Kind::Direction => "x,y,z: a unit vector".into(),
        Kind::Whole => format!("whole, {low} to {high}"),
        _ if parameter.columns.len() > 1 => format!(
            "{}: each {low} to {high}",
            ["x", "y", "z", "w"][..parameter.columns.len()].join(",")
        ),
        _ => format!("{low} to {high}"),
    }
}
