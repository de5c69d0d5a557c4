//! `rimlight list`.

use crate::Outcome;
use crate::lookup::{Lookup, Named};
use rimlight::catalog::{self, Function, Kind, Parameter};
use rimlight::read::ShaderFile;
use std::io::{self, Write};

/// List the functions, or describe one
#[derive(clap::Args)]
pub struct Args {
    /// The function to describe, or a shader file whose functions to list
    #[arg(value_name = "FUNCTION|FILE")]
    function: Option<String>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        match self.function {
            Some(word) => match Named::of(&word) {
                Named::File(path) => list_file(&self.lookup.open(path)?, out)?,
                _ => describe(self.lookup.find(&word)?, out)?,
            },
            None => {
                for function in catalog::all() {
                    writeln!(out, "{:27} {}", function.name(), first_sentence(&function.doc()))?;
                }
            }
        }
        Ok(true)
    }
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
    text.split(". ").next().unwrap_or_default().trim_end_matches('.').into()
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
