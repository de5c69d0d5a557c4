//! `rimlight playground`.

use crate::Outcome;
use crate::arguments::{check_distinct, quoted, split_pair};
use crate::drawn::{self, Found, Results, Usually};
use crate::lookup::{Lookup, Named, all_ours, is_pair, own_names};
use crate::picture::OutputFile;
use crate::streams::say;
use rimlight::catalog::Error;
use rimlight::preview::{Invocation, Shader, playground_with_commands};
use std::path::PathBuf;

/// Write a page on which to tune functions with sliders, drawn by the GLSL in WebGL
#[derive(clap::Args)]
pub struct Args {
    /// The functions and shader files on the page, which opens with the first, and images for their textures
    /// [default: all of rimlight's functions]
    #[arg(value_name = "FUNCTION|TEXTURE=IMAGE")]
    words: Vec<String>,
    /// The file to write: .html
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = OutputFile::new(&self.output, &["html", "htm"])?;
        let (images, mut named): (Vec<String>, Vec<String>) =
            self.words.iter().cloned().partition(|word| is_pair(word));
        if let Some(pair) = images.iter().find(|pair| !drawn::is_image(pair)) {
            return Err(format!(
                "{pair:?} gives a value, but a page takes only images: set the value on the page, \
                 whose address keeps it"
            )
            .into());
        }
        check_distinct(&images)?;
        if named.is_empty() {
            named.extend(all_ours().map(|own| own.name().into()));
        }
        let mut all: Vec<(String, Found)> = Vec::new();
        for word in named {
            // The page's commands must not take a file for an option.
            let word = if word.starts_with('-') { format!("./{word}") } else { word };
            match Named::of(&word) {
                Named::File(path) => all.extend(self.of_file(path)?),
                _ => all.push((word.clone(), Found::new(&self.lookup, &word)?)),
            }
        }
        let (words, mut found): (Vec<String>, Vec<Found>) = all.into_iter().unzip();
        drawn::give_images(&mut found, &images)?;
        let with_images = |(word, found): (&String, &Found)| -> String {
            let textures =
                if let Found::Shader(shader) = found { shader.textures() } else { Vec::new() };
            let own =
                images.iter().filter(|pair| textures.iter().any(|name| name == split_pair(pair).0));
            [word]
                .into_iter()
                .chain(own)
                .map(|word| quoted(word))
                .collect::<Vec<String>>()
                .join(" ")
        };
        let words: Vec<String> = words.iter().zip(&found).map(with_images).collect();
        let functions = self.results.functions(&self.lookup, found, Usually::Picture)?;
        let named = functions.into_iter().zip(&words);
        let functions =
            named.flat_map(|(all, word)| all.iter().map(move |own| (own, word.clone())));
        let functions = functions.map(|(function, word)| {
            let options = self.lookup.quoted_options(function);
            (function, Some(Invocation { word, options }))
        });
        output.write(playground_with_commands(functions)?)?;
        Ok(true)
    }

    /// The functions of a file that can be read, each with the word that names it. Its fragment shader comes first.
    fn of_file(&self, path: &str) -> Result<Vec<(String, Found)>, Error> {
        let file = self.lookup.open(path)?;
        let (mut shaders, mut unread): (Vec<Shader>, Vec<(String, Error)>) = Default::default();
        for name in own_names(path, &file)? {
            match Shader::new(&file, &name) {
                Ok(shader) => shaders.push(shader),
                Err(why) => unread.push((name, why)),
            }
        }
        if let (true, Some((_, why))) = (shaders.is_empty(), unread.first()) {
            return Err(why.clone());
        }
        if let Ok(main) = Shader::of_file(&file) {
            shaders.sort_by_key(|own| own.name() != main.name());
        }
        let notes: Vec<String> =
            unread.iter().map(|(name, why)| format!("`{name}` is left out: {why}")).collect();
        notes.iter().for_each(|note| say(format_args!("{note}")));
        let found = |shader: Shader| {
            (
                format!("{path}:{}", shader.name()),
                Found::Shader(notes.iter().fold(shader, Shader::note)),
            )
        };
        Ok(shaders.into_iter().map(found).collect())
    }
}
