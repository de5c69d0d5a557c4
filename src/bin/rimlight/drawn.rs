//! The functions that a picture draws. One from a shader file gets its engine's values, its other stages and its images.

use crate::arguments::split_pair;
use crate::lookup::{Lookup, Named, ours};
use rayon::prelude::*;
use rimlight::catalog::{self, Error, Function};
use rimlight::preview::Shader;
use std::fs;
use std::path::Path;

/// What is drawn of a function from a shader file that has several results, unless the user names one.
#[derive(Clone, Copy, PartialEq)]
pub enum Usually {
    /// The engine's picture, or else the first result.
    Picture,
    AllResults,
}

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Results {
    /// Of a function from a shader file, draw this result, such as EMISSION or picture; may be repeated
    #[arg(long = "result", value_name = "NAME")]
    names: Vec<String>,
}

/// One of rimlight's functions, or a shader.
pub enum Found {
    Ours(Function),
    Shader(Shader),
}

impl Found {
    /// What a word names. A file stands for its fragment shader.
    pub fn new(lookup: &Lookup, word: &str) -> Result<Self, Error> {
        Ok(match Named::of(word) {
            Named::Ours(name) => Self::Ours(ours(name)?.clone()),
            Named::InFile(file, name) => Self::Shader(Shader::new(&lookup.open(file)?, name)?),
            Named::File(file) => Self::Shader(Shader::of_file(&lookup.open(file)?)?),
        })
    }

    fn function_mut(&mut self) -> &mut Function {
        match self {
            Self::Ours(function) => function,
            Self::Shader(shader) => shader.function_mut(),
        }
    }
}

/// Whether a pair gives a texture an image, as `albedo=wood.png` does. It does if its value ends like a file's name.
pub fn is_image(pair: &str) -> bool {
    let ending = Path::new(split_pair(pair).1).extension().and_then(|own| own.to_str());
    ending.is_some_and(|own| own.len() > 2 && own.chars().all(char::is_alphabetic))
}

/// Gives each image to those of the shaders that have its texture. It is an error if none has.
pub fn give_images<'a>(
    found: &mut [Found],
    pairs: impl IntoIterator<Item = &'a String>,
) -> Result<(), Error> {
    for (name, path) in pairs.into_iter().map(|pair| split_pair(pair)) {
        let png =
            fs::read(path).map_err(|why| Error::new(format!("cannot read {path:?}: {why}")))?;
        let mut textures = Vec::new();
        for own in &mut *found {
            let Found::Shader(shader) = own else { continue };
            let sampled = shader.textures();
            if sampled.iter().any(|own| own == name) {
                *shader = shader
                    .clone()
                    .image(name, &png)
                    .map_err(|why| Error::new(format!("{path}: {why}")))?;
            }
            textures.extend(sampled);
        }
        if !textures.iter().any(|own| own == name) {
            return Err(catalog::nearest("texture", name, textures));
        }
    }
    Ok(())
}

impl Results {
    /// The functions to draw of each that was found, with the roles and the precision that the options ask for.
    /// They are leaked, so that they last as long as the command.
    pub fn functions(
        &self,
        lookup: &Lookup,
        mut found: Vec<Found>,
        usually: Usually,
    ) -> Result<Vec<&'static [Function]>, Error> {
        let asked =
            lookup.adjusted(found.iter_mut().map(|own| own.function_mut().clone()).collect())?;
        found.iter_mut().zip(asked).for_each(|(own, asked)| *own.function_mut() = asked.clone());
        let shaders = || {
            found
                .iter()
                .filter_map(|own| if let Found::Shader(shader) = own { Some(shader) } else { None })
        };
        if let Some(name) =
            self.names.iter().find(|name| shaders().all(|own| !own.results().contains(name)))
        {
            let refusal = shaders().next().and_then(|first| first.result(name).err());
            return Err(
                refusal.unwrap_or(Error::new("--result is for a function from a shader file"))
            );
        }
        let mut functions: Vec<Vec<Function>> =
            found.par_iter().map(|own| self.of(own, usually)).collect::<Result<_, _>>()?;
        // A role that the user states holds even for a uniform.
        lookup.adjust(functions.iter_mut().flatten().collect())?;
        Ok(functions.into_iter().map(|own| &*own.leak()).collect())
    }

    fn of(&self, found: &Found, usually: Usually) -> Result<Vec<Function>, Error> {
        let shader = match found {
            Found::Ours(function) => return Ok(vec![function.clone()]),
            Found::Shader(shader) => shader,
        };
        let named: Vec<&String> =
            self.names.iter().filter(|name| shader.results().contains(name)).collect();
        match usually {
            _ if !named.is_empty() => named.into_iter().map(|name| shader.result(name)).collect(),
            Usually::Picture => Ok(vec![shader.picture()?]),
            Usually::AllResults => Ok(vec![shader.all_results()?]),
        }
    }
}
