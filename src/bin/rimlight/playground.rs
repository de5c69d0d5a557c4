//! `rimlight playground`.

use crate::Outcome;
use crate::arguments::quoted;
use crate::lookup::{Lookup, Named, all_ours, own_names};
use crate::picture::OutputFile;
use rimlight::preview::{Invocation, playground_with_commands};
use std::path::PathBuf;

/// Write a page on which to tune functions with sliders, drawn by the GLSL in WebGL
#[derive(clap::Args)]
pub struct Args {
    /// The functions on the page, which opens with the first [default: all]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    /// The file to write: .html
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = OutputFile::new(&self.output, &["html", "htm"])?;
        let ours = all_ours().map(|own| own.name().into());
        let named = if self.functions.is_empty() { ours.collect() } else { self.functions };
        // A word for each function that `Lookup::all` gives, in its order.
        let mut words = Vec::new();
        for word in &named {
            // The page's commands must not take a file for an option.
            let word = if word.starts_with('-') { format!("./{word}") } else { word.clone() };
            match Named::of(&word) {
                Named::File(path) => {
                    let names = own_names(path, &self.lookup.open(path)?)?;
                    words.extend(names.iter().map(|name| format!("{path}:{name}")));
                }
                _ => words.push(word),
            }
        }
        let functions = self.lookup.all(&named)?.into_iter().zip(&words).map(|(function, word)| {
            let options = self.lookup.quoted_options(function);
            (function, Some(Invocation { word: quoted(word), options }))
        });
        output.write(playground_with_commands(functions)?)?;
        Ok(true)
    }
}
