//! Textures. A sample is a parameter, the same one wherever the coordinates are the same.

use super::Lowering;
use super::value::{Lowered, Outside};
use crate::catalog::Role;
use crate::ir::Language;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Expr, ExprForm, TypeName};
use crate::languages::read::ty::{Element, TextureType, Ty};
use std::format;
use std::string::ToString;

/// The largest size of a texture on common GPUs.
const LARGEST: f32 = 16384.0;

/// Whether a function of this name samples or measures the texture that is its first argument.
pub fn is_texture_function(name: &str) -> bool {
    const STEMS: &str = "texture texelFetch shadow2D tex1D tex2D tex3D texCUBE";
    const WORDS: &str = "1D 2D 3D Cube Rect Array Proj proj Lod lod Grad grad Offsets Offset EXT \
        ARB Gather Sample Compare Level Bias bias BaseClampToEdge Load Size Dimensions Query Num \
        Layers s";
    STEMS.split(' ').filter_map(|stem| name.strip_prefix(stem)).any(|mut rest| {
        while let Some(shorter) = WORDS.split_whitespace().find_map(|word| rest.strip_prefix(word))
        {
            rest = shorter;
        }
        rest.is_empty()
    })
}

impl Lowering<'_> {
    /// A call such as `texture(ramp, uv)`.
    pub(super) fn texture_call(
        &mut self,
        name: &str,
        texture: &Expr,
        rest: &[Expr],
    ) -> Result<Lowered> {
        // WGSL's `textureGather` takes a channel first.
        if let (ExprForm::Int { value, .. }, [texture, rest @ ..]) = (&texture.form, rest) {
            return self.texture_call(&format!("{name}{value}"), texture, rest);
        }
        let texture = self.texture(texture)?;
        let has_sampler = name.starts_with("textureSample")
            || (name.starts_with("textureGather") && self.language() == Language::Wgsl);
        self.sample_at(name, &texture, has_sampler, rest)
    }

    /// A call such as `ramp.Sample(state, uv)` or `weights.length()`.
    pub(super) fn method(
        &mut self,
        receiver: &Expr,
        name: &str,
        arguments: &[Expr],
    ) -> Result<Lowered> {
        let lower = name.to_ascii_lowercase();
        let has_sampler = lower.starts_with("sample") || lower.starts_with("gather");
        let is_read = has_sampler || ["load", "read"].contains(&&*lower);
        let receiver = if is_read { self.texture(receiver)? } else { self.lazy(receiver)? };
        match (receiver.ty(), name, arguments) {
            (Ty::Texture(_), ..) if is_read => {
                self.sample_at(name, &receiver, has_sampler, arguments)
            }
            (Ty::Texture(_), "get_width" | "get_height", _) => {
                let size = self.sample("Size", &receiver, &[])?;
                Ok(self.part(&size, usize::from(name == "get_height")))
            }
            (Ty::Texture(_), "GetDimensions", [_, _]) => {
                let size = self.sample("Size", &receiver, &[])?;
                let sides = self.parts(&size)?;
                arguments
                    .iter()
                    .zip(sides)
                    .try_for_each(|(target, side)| self.write_to(target, side))?;
                Ok(Lowered::Void)
            }
            (
                Ty::Array(_, Some(count)) | Ty::Number(_, count) | Ty::Matrix(count, _),
                "length" | "size",
                [],
            ) => Ok(Lowered::int(count as i64)),
            (Ty::Missing(error), ..) => Err(error),
            (ty, ..) => self.refuse(format!("the method `{name}` of {ty} is not read")),
        }
    }

    /// What is sampled. It needs no declaration, since only a texture can stand there.
    fn texture(&mut self, expression: &Expr) -> Result<Lowered> {
        let plain = Ty::Texture(TextureType::PLAIN);
        if let ExprForm::Name(path) = &expression.form
            && self.find_root(path)?.is_none()
        {
            let name = path.rsplit("::").next().unwrap_or_default();
            // In WGSL a depth is one number, and without the declaration only the name can tell.
            let is_depth = self.language() == Language::Wgsl && name.contains("depth");
            let ty = if is_depth {
                Ty::Texture(TextureType { channels: 1, ..TextureType::PLAIN })
            } else {
                plain
            };
            return Ok(Outside::new(ty, name.into(), name, Meaning::default()).into());
        }
        Ok(match self.lazy(expression)? {
            Lowered::Outside(outside) if outside.ty == Ty::Sampler => {
                Outside { ty: plain, ..(*outside).clone() }.into()
            }
            value => value,
        })
    }

    /// What a texture is sampled with. It needs no declaration, and one that is made on the spot is
    /// like no other.
    fn sampler(&mut self, expression: &Expr) -> Lowered {
        let key = match (&expression.form, self.lazy(expression)) {
            (_, Ok(Lowered::Outside(sampler))) => sampler.key.clone(),
            (ExprForm::Name(name), _) => name.to_string(),
            _ => format!("{expression:p}"),
        };
        Outside::new(Ty::Sampler, key, "sampler", Meaning::default()).into()
    }

    fn sample_at(
        &mut self,
        name: &str,
        texture: &Lowered,
        has_sampler: bool,
        arguments: &[Expr],
    ) -> Result<Lowered> {
        let (sampler, coordinates) =
            arguments.split_at(usize::from(has_sampler).min(arguments.len()));
        let mut name = name.to_string();
        let mut values = self.each(coordinates, |this, coordinate| match &coordinate.form {
            // Metal wraps its options, as in `level(0)`.
            ExprForm::Call(TypeName::Named(option, None), inner)
                if ["level", "bias"].contains(&&**option)
                    && inner.len() == 1
                    && this.language() == Language::Metal =>
            {
                name += option;
                this.evaluate(&inner[0])
            }
            _ => this.evaluate(coordinate),
        })?;
        values.extend(sampler.first().map(|sampler| self.sampler(sampler)));
        self.sample(&name, texture, &values)
    }

    /// What the function or method `name` gives for a texture.
    pub(super) fn sample(
        &mut self,
        name: &str,
        texture: &Lowered,
        coordinates: &[Lowered],
    ) -> Result<Lowered> {
        let (outside, format) = match (texture, texture.ty()) {
            (Lowered::Outside(outside), Ty::Texture(format)) => (outside, format),
            (_, Ty::Missing(error)) => return Err(error),
            (_, ty) => return self.refuse(format!("`{name}` takes a texture, but found {ty}")),
        };
        let lower = name.to_ascii_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let counted = if self.language() == Language::Wgsl { Element::Uint } else { Element::Int };
        let count = |most: f32| Meaning::number(1.0..=most, Some(1.0..=f32::INFINITY));
        let (suffix, ty, meaning) = if says(&["size", "dimensions"]) {
            ("_size", Ty::Number(counted, format.dimensions), count(LARGEST))
        } else if says(&["num", "querylevels"]) {
            ("_count", Ty::Number(counted, 1), count(16.0))
        } else if says(&["querylod"]) {
            ("_lod", Ty::Number(Element::Float, 2), Meaning::number(0.0..=LARGEST.log2(), None))
        } else {
            let compares = says(&["cmp", "compare"]);
            let channels = match (says(&["gather", "shadow2d"]), compares) {
                (true, _) => 4,
                (_, true) => 1,
                _ => format.channels,
            };
            let stated = Meaning { built_in: None, default: None, ..outside.meaning.clone() };
            let meaning = match (format.scalar, compares || format.is_depth) {
                (_, true) => Meaning::number(0.0..=1.0, Some(0.0..=1.0)),
                (Element::Float, _) if !stated.says_values() => Meaning::number(0.0..=1.0, None),
                _ => stated.cut(channels),
            };
            let role = if channels > 2 { Role::Color } else { Role::Number };
            ("", Ty::Number(format.scalar, channels), Meaning { role: Some(role), ..meaning })
        };
        let sample = Outside {
            ty,
            key: format!("{name}({}, {})", outside.key, self.fingerprints(coordinates)?),
            name: format!("{}{suffix}", outside.name),
            path: format!("{}{suffix}", outside.path),
            is_numbered: false,
            meaning,
        };
        self.force(sample.into())
    }
}
