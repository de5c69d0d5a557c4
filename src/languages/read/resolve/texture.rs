//! What is asked of textures, by functions and by methods.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Asked, Kind, Level, Lookup, Query, Scalar, Texture, Ty};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Expr, ExprForm, TypeName, unqualified};
use std::boxed::Box;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Whether a function of this name samples or measures the texture that is its first argument.
pub fn is_texture_function(name: &str) -> bool {
    const STEMS: &str = "texture texelFetch shadow2D tex1D tex2D tex3D texCUBE";
    const IMAGES: [&str; 4] = ["imageLoad", "imageSize", "imageSamples", "subpassLoad"];
    const WORDS: &str = "1D 2D 3D Cube Rect Array Proj proj Lod lod Grad grad Offsets Offset EXT \
        ARB Gather Sample Compare Level Bias bias BaseClampToEdge Load Size Dimensions Query Num \
        Layers offset fetch size gatherR gatherG gatherB gatherA s";
    IMAGES.contains(&name)
        || STEMS.split(' ').filter_map(|stem| name.strip_prefix(stem)).any(|mut rest| {
            while let Some(shorter) =
                WORDS.split_whitespace().find_map(|word| rest.strip_prefix(word))
            {
                rest = shorter;
            }
            rest.is_empty()
        })
}

impl Resolver<'_> {
    /// A call such as `texture(ramp, uv)`.
    pub(super) fn texture_call(&mut self, name: &str, arguments: &[Expr]) -> Result<Term> {
        let (name, arguments) = match arguments {
            // WGSL's `textureGather` takes a channel first.
            [Expr { form: ExprForm::Int(channel, _), .. }, rest @ ..] if !rest.is_empty() => {
                (format!("{name} {channel}"), rest)
            }
            _ => (name.into(), arguments),
        };
        let texture = self.texture(&arguments[0])?;
        let has_sampler = self.takes_sampler(&name);
        let narrow = texture.narrow.filter(|_| matches!(Asked::by(&name), Asked::Texels { .. }));
        Ok(Term { narrow, ..self.look_up(name, texture, has_sampler, &arguments[1..])? })
    }

    /// Whether the function of this name takes a sampler after its texture.
    pub(super) fn takes_sampler(&self, name: &str) -> bool {
        name.starts_with("textureSample") && name != "textureSamples"
            || name.starts_with("textureGather") && self.language() == Language::Wgsl
    }

    /// Whether the method of this name looks something up in a texture.
    pub(super) fn looks_up(name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        ["sample", "gather", "calculatelevel"].iter().any(|start| name.starts_with(start))
            || ["load", "read", "subpassload"].contains(&&*name)
    }

    /// Whether such a method takes a sampler first. That of a `SwiftUI::Layer` has only a position.
    pub(super) fn method_takes_sampler(&self, name: &str, arguments: usize) -> bool {
        arguments > 1 && !["load", "read", "subpassload"].contains(&&*name.to_ascii_lowercase())
    }

    /// A call such as `ramp.Sample(state, uv)`.
    pub(super) fn look_up_method(
        &mut self,
        texture: Term,
        name: &str,
        arguments: &[Expr],
    ) -> Result<Term> {
        let (texture, has_sampler) =
            (self.as_texture(texture), self.method_takes_sampler(name, arguments.len()));
        if name == "sample" && !has_sampler {
            self.mark_unportable("this samples a layer of SwiftUI");
        }
        self.look_up(name.into(), texture, has_sampler, arguments)
    }

    /// HLSL's `texture[at]`.
    pub(super) fn texel(&mut self, texture: Term, at: Term) -> Result<Term> {
        self.query("read".into(), texture, None, [at].into())
    }

    /// A texture that has no declaration. It needs none where a function or a method looks it up.
    pub(super) fn undeclared_texture(
        &mut self,
        expression: &Expr,
        method: &str,
    ) -> Result<Option<Term>> {
        let ExprForm::Name(path) = &expression.form else { return Ok(None) };
        if !Self::looks_up(method) || self.find_variable(path)?.is_some() {
            return Ok(None);
        }
        let name = unqualified(path);
        // In WGSL a depth is one number, and without the declaration only the name can tell.
        let is_depth = self.language() == Language::Wgsl && name.contains("depth");
        let texture = Texture { channels: if is_depth { 1 } else { 4 }, ..Texture::PLAIN };
        Ok(Some(self.implied(format!("texture {name}"), name, Ty::Texture(texture))))
    }

    /// What a function samples.
    fn texture(&mut self, expression: &Expr) -> Result<Term> {
        let place = self.place.clone();
        let texture = match self.undeclared_texture(expression, "sample")? {
            Some(texture) => texture,
            None => self.expression(expression)?,
        };
        self.place = place;
        Ok(self.as_texture(texture))
    }

    fn as_texture(&mut self, mut texture: Term) -> Term {
        // HLSL's old `sampler` is a texture with its own.
        if texture.ty == Ty::Sampler {
            texture.expr.ty = Ty::Texture(Texture::PLAIN);
            match texture.kind {
                Kind::Global(number) => self.module.globals[number].ty = texture.ty.clone(),
                Kind::Local(number) => self.frame.locals[number].ty = texture.ty.clone(),
                _ => {}
            }
        }
        texture
    }

    /// What a texture is sampled with. It needs no declaration either.
    fn sampler(&mut self, expression: &Expr) -> Term {
        let place = self.place.clone();
        let declared = self
            .expression(expression)
            .ok()
            .filter(|own| own.ty == Ty::Sampler && own.variable().is_some());
        self.place = place;
        declared.unwrap_or_else(|| match &expression.form {
            ExprForm::Name(name) => {
                self.implied(format!("sampler {name}"), unqualified(name), Ty::Sampler)
            }
            _ => self.own_sampler("state", &expression.place),
        })
    }

    fn look_up(
        &mut self,
        mut name: String,
        texture: Term,
        has_sampler: bool,
        arguments: &[Expr],
    ) -> Result<Term> {
        let (sampler, rest) = arguments.split_at(usize::from(has_sampler).min(arguments.len()));
        let sampler = sampler.first().map(|sampler| self.sampler(sampler));
        let mut unwrapped: Vec<&Expr> = Vec::new();
        for (option, values) in rest.iter().map(|argument| self.options_of(argument)) {
            name.extend(option.map(|own| format!(" {own}")));
            unwrapped.extend(values);
        }
        let arguments = self.operands(unwrapped)?;
        self.query(name, texture, sampler, arguments)
    }

    /// Metal wraps its options, as in `level(0)`. This is the option that an argument is, and its values.
    pub(super) fn options_of<'e>(&self, argument: &'e Expr) -> (Option<&'e str>, &'e [Expr]) {
        const OPTIONS: [&str; 5] = ["level", "bias", "gradient2d", "gradient3d", "gradientcube"];

        match &argument.form {
            ExprForm::Call(TypeName::Named(option, None), values)
                if self.language() == Language::Metal && OPTIONS.contains(&&**option) =>
            {
                (Some(option), values)
            }
            _ => (None, core::slice::from_ref(argument)),
        }
    }

    /// What the function or method `name` gives for a texture.
    pub(super) fn query(
        &mut self,
        name: String,
        texture: Term,
        sampler: Option<Term>,
        arguments: Vec<Term>,
    ) -> Result<Term> {
        let format = match &texture.ty {
            Ty::Texture(format) => *format,
            Ty::Missing(error) => return Err(error.clone()),
            ty => return self.refuse(format!("`{name}` takes a texture, but found {ty}")),
        };
        if ["image", "subpass", "Subpass"].iter().any(|start| name.starts_with(start)) {
            self.mark_unportable("this reads an image or a subpass input");
        }
        let counted = if self.language().is_glsl() { Scalar::I32 } else { Scalar::U32 };
        let ty = match Asked::by(&name) {
            // GLSL counts an array's layers in its size.
            Asked::Size => Ty::Number(
                counted,
                format.dimensions + usize::from(format.is_array && self.language().is_glsl()),
            ),
            Asked::Count => Ty::Number(counted, 1),
            Asked::Level => Ty::Number(Scalar::F32, if self.language().is_glsl() { 2 } else { 1 }),
            Asked::Texels { gathers: true, .. } => Ty::Number(format.scalar, 4),
            Asked::Texels { compares, .. } => {
                Ty::Number(format.scalar, if compares { 1 } else { format.channels })
            }
        };
        let arguments: Vec<Term> =
            arguments.into_iter().map(|own| self.materialized(own)).collect();
        let query = match self.common_query(&name, format, &arguments)? {
            Some(query) => query,
            None => Query::Other(name.into(), arguments.into_iter().map(|own| own.expr).collect()),
        };
        let (texture, sampler) = match texture.expr.kind {
            Kind::Construct(mut both) if both.len() == 2 => (both.remove(0), both.pop()),
            _ => (texture.expr, sampler.map(|own| own.expr)),
        };
        Ok(self.term(ty, Kind::Lookup(Box::new(Lookup { texture, sampler, query }))))
    }

    /// The query in terms that every language has, if it is one of those.
    fn common_query(
        &mut self,
        name: &str,
        texture: Texture,
        arguments: &[Term],
    ) -> Result<Option<Query>> {
        let len = if texture.is_cube { 3 } else { texture.dimensions };
        let are_numbers = arguments.iter().all(|own| matches!(own.ty, Ty::Number(..)));
        let is_short = arguments.first().is_some_and(|at| at.ty.size() < len)
            && Asked::by(name) != Asked::Size;
        if texture.is_array || texture.is_depth || !are_numbers || is_short {
            return Ok(None);
        }
        let (point, texel) = (Ty::Number(Scalar::F32, len), Ty::Number(Scalar::I32, len));
        let zero = self.number(Scalar::I32, 0.0);
        // HLSL has a level after the coordinates, in one vector.
        let packed = match (name, arguments) {
            ("Load", [at]) if at.ty.size() == len + 1 => Some((self.reusable(at.clone())?, len)),
            (_, [at]) if name.ends_with("lod") || name.ends_with("bias") => {
                Some((self.reusable(at.clone())?, 3))
            }
            _ => None,
        };
        let packed = packed
            .filter(|(at, last)| *last < at.ty.size())
            .map(|(at, last)| [at.clone(), self.part(at, last)]);
        let mut cast = |term: &Term, ty: &Ty| self.cast(term.clone(), ty).map(|own| own.expr);
        let shapes =
            ["1D", "2D", "3D", "CUBE", "Cube", "EXT", "ARB", "1d", "2d", "3d", "cube", " "];
        let stem = shapes
            .iter()
            .fold(String::from(name), |stem, shape| stem.replace(shape, ""))
            .to_ascii_lowercase();
        let stem = stem.trim_start_matches("texture").trim_start_matches("sample");
        Ok(Some(match (stem, packed.as_ref().map_or(arguments, |own| own)) {
            ("" | "tex", [at]) => Query::Sample(cast(at, &point)?, Level::Automatic),
            ("lod" | "level" | "texlod", [at, level]) => {
                Query::Sample(cast(at, &point)?, Level::Exact(cast(level, &Ty::FLOAT)?))
            }
            ("" | "bias" | "texbias", [at, bias])
                if bias.ty.size() == 1
                    && (name.starts_with("texture") || !stem.is_empty())
                    && name != "textureSample" =>
            {
                Query::Sample(cast(at, &point)?, Level::Bias(cast(bias, &Ty::FLOAT)?))
            }
            ("grad" | "gradient" | "texgrad" | "tex", [at, x, y]) => Query::Sample(
                cast(at, &point)?,
                Level::Gradients(cast(x, &point)?, cast(y, &point)?),
            ),
            ("texelfetch" | "load" | "read", [at, level]) if level.ty.size() == 1 => {
                Query::Load(cast(at, &texel)?, cast(level, &Ty::INT)?)
            }
            ("load" | "read", [at]) => Query::Load(cast(at, &texel)?, zero.expr),
            ("size" | "dimensions", [level]) => Query::Size(cast(level, &Ty::INT)?),
            ("size" | "dimensions", []) => Query::Size(zero.expr),
            _ => return Ok(None),
        }))
    }
}
