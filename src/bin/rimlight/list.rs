//! `rimlight list`.

use crate::Outcome;
use rimlight::catalog::{self, Function, Kind, Parameter};
use std::io::{self, Write};

/// List the functions, or describe one
#[derive(clap::Args)]
pub struct Args {
    /// The function to describe
    function: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        match self.function {
            Some(name) => describe(catalog::find(&name)?, out)?,
            None => {
                for function in catalog::all() {
                    writeln!(out, "{:27} {}", function.name(), first_sentence(&function.doc()))?;
                }
            }
        }
        Ok(true)
    }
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
