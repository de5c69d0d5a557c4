//! A function of a shader file as its engine would run it, for a picture.

mod copy;
mod examples;
mod flat;
mod function;
mod guesses;
mod host;
mod link;
mod supply;
mod textures;

use crate::catalog::binding::{Binding, Supplier};
use crate::catalog::{Error, Function, nearest};
use crate::ir::Texels;
use crate::ir::module::{Asked, Texture};
use crate::languages::read::{Pipeline, ShaderFile};
use host::Host;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;
use textures::Sampling;

/// The name of the result that is the engine's picture.
const PICTURE: &str = "picture";

/// A function of a shader file, with the stages before and after it, its engine's values and its textures.
///
/// It makes a [`Function`] that a [`Preview`](crate::preview::Preview), a [`Plot`](crate::plot::Plot) or the
/// [`playground`](crate::preview::playground) draws like any other. That has the uniforms of all the stages as its
/// parameters. What the engine supplies to the function that was asked for can still be [set](crate::plot::Subject::set).
///
/// ```
/// use rimlight::preview::{Preview, Shader};
/// use rimlight::read::Reader;
///
/// let text = "shader_type spatial;
///     void fragment() { ALBEDO = vec3(0.0); SPECULAR = 0.0; EMISSION = vec3(1.0, 0.0, 0.0); }";
/// let file = Reader::new().parse("glow.gdshader", text)?;
/// let glow = Shader::of_file(&file)?.picture()?;
/// let mut preview = Preview::new(&glow);
/// preview.size = (9, 9);
/// assert_eq!(preview.render()?.pixels()[4 * 9 + 4], [255, 0, 0]);
/// # Ok::<(), rimlight::catalog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shader {
    name: String,
    pipeline: Pipeline,
    /// Each with its texture's name.
    images: Vec<(String, Arc<Texels>)>,
    notes: Vec<String>,
}

impl Shader {
    /// The function that [`ShaderFile::function`] reads for this name.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or another stage of a Godot shader or of a surface shader cannot.
    pub fn new(file: &ShaderFile, name: &str) -> Result<Self, Error> {
        Ok(Self {
            name: name.into(),
            pipeline: file.pipeline(name)?,
            images: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// The file's fragment shader. Of a Unity shader's passes it takes the one that draws the surface.
    ///
    /// # Errors
    ///
    /// If the file has none, or as [`Self::new`].
    pub fn of_file(file: &ShaderFile) -> Result<Self, Error> {
        Self::new(file, &file.main_entry_point()?)
    }

    /// The name of its function in its file.
    #[doc(hidden)]
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The function that was asked for, to give it another precision or other roles.
    #[doc(hidden)]
    pub fn function_mut(&mut self) -> &mut Function {
        &mut self.pipeline.stages[self.pipeline.asked].function
    }

    /// The names of the textures that it samples.
    #[must_use]
    pub fn textures(&self) -> Vec<String> {
        super::distinct(self.lookups().into_iter().map(|own| own.0.path))
    }

    /// Gives a texture the image of a PNG file. It is decoded from sRGB, filtered and repeated as its engine would.
    ///
    /// # Errors
    ///
    /// If there is no such texture, or the file is no PNG or has over 4096 pixels a side.
    pub fn image(mut self, texture: &str, png: &[u8]) -> Result<Self, Error> {
        let found = self.lookups().into_iter().find(|own| own.0.path == texture);
        let (binding, format) =
            found.ok_or_else(|| nearest("texture", texture, self.textures()))?;
        let texels = Sampling::new(&self, &binding, format).texels(png)?;
        self.images.retain(|own| own.0 != texture);
        self.images.push((texture.into(), texels.into()));
        Ok(self)
    }

    /// Adds a sentence to its notes, which the playground shows.
    #[doc(hidden)]
    #[must_use]
    pub fn note(mut self, sentence: impl Into<String>) -> Self {
        self.notes.push(sentence.into());
        self
    }

    /// What [`Self::result`] takes: `picture` if it draws one, and the name of all that its stages write.
    #[must_use]
    pub fn results(&self) -> Vec<String> {
        let written = self
            .pipeline
            .stages
            .iter()
            .flat_map(|own| &own.function.results)
            .map(|own| own.0.clone());
        super::distinct(self.pipeline.draws().then(|| PICTURE.into()).into_iter().chain(written))
    }

    /// The linear colour that the engine would show. For a function that is no fragment shader, its first result.
    ///
    /// # Errors
    ///
    /// If it is too large to join with its engine's code.
    pub fn picture(&self) -> Result<Function, Error> {
        match &self.results()[..] {
            [first, _, ..] => self.result(first),
            _ => self.all_results(),
        }
    }

    /// One of its [results](Self::results), as the last stage that has it leaves it. Any but `picture` is shown
    /// on the front of the shape at rest.
    ///
    /// # Errors
    ///
    /// If there is no such result, or as [`Self::picture`].
    pub fn result(&self, name: &str) -> Result<Function, Error> {
        match self.results() {
            all if all.iter().any(|own| own == name) => self.linked(Some(name)),
            all => Err(Error::new(format!(
                "`{}` has no result `{name}`; it has {}",
                self.name,
                all.join(", ")
            ))),
        }
    }

    /// All the results of the function that was asked for.
    ///
    /// # Errors
    ///
    /// As [`Self::picture`].
    pub fn all_results(&self) -> Result<Function, Error> {
        self.linked(None)
    }

    fn asked(&self) -> &Function {
        &self.pipeline.stages[self.pipeline.asked].function
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.pipeline
            .stages
            .iter()
            .flat_map(|own| own.function.parameters())
            .filter_map(|own| own.binding.as_deref())
    }

    /// Whether one of its stages samples this texture.
    fn samples(&self, texture: &str) -> bool {
        self.bindings().any(|own| {
            own.path == texture
                && matches!(own.supplier, Supplier::Texture(_, Asked::Texels { .. }))
        })
    }

    /// Its look-ups in textures, and the one that Godot makes for a 2D shader.
    fn lookups(&self) -> Vec<(Binding, Texture)> {
        let sprite = Host::of(self.pipeline.engine).function("the_fragment_COLOR").ok();
        let sprite =
            sprite.iter().flat_map(|own| own.parameters()).filter_map(|own| own.binding.as_deref());
        let lookup = |own: &Binding| match own.supplier {
            Supplier::Texture(format, _) if !own.path.starts_with("given_") => {
                Some((own.clone(), format))
            }
            _ => None,
        };
        self.bindings().chain(sprite.filter(|_| self.pipeline.draws())).filter_map(lookup).collect()
    }
}
