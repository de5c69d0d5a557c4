//! `rimlight playground`.

use crate::Outcome;
use crate::lookup::Lookup;
use crate::picture::OutputFile;
use rimlight::preview::playground;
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
        let mut functions = self.lookup.all(&self.functions)?;
        if self.functions.is_empty() {
            // The page opens with the function that has the most to tune.
            let most = functions.iter().map(|function| function.inputs()).max();
            functions.sort_by_key(|function| Some(function.inputs()) != most);
        }
        output.write(playground(functions)?)?;
        Ok(true)
    }
}
