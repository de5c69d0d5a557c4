//! Textures and samplers. GLSL and Godot have the two in one, and the others have them apart.

use super::function::Writer;
use super::title;
use super::types::UINT;
use super::value::Value;
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::module::{Level, Lookup, Query, Scalar, Texture, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::{Variable, filters};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

impl<'a> Writer<'a> {
    pub(super) fn has_samplers(&self) -> bool {
        !self.target.is_glsl()
    }

    /// Whether a function gets a sampler after this texture, which had its own.
    pub(super) fn adds_sampler(&self, function: usize, texture: Variable) -> bool {
        let mut samplings = self.plan.usages[function].samplings.iter();
        self.has_samplers() && samplings.any(|own| own.texture == texture && own.sampler.is_none())
    }

    pub(super) fn own_sampler(&mut self, texture: Option<Variable>) -> Expression {
        let name = texture.and_then(|own| self.samplers.get(&own)).cloned();
        Expression::Atom(name.unwrap_or_else(|| {
            self.refuse("needs a sampler for this texture, which is no parameter");
            String::new()
        }))
    }

    /// Refuses a texture with two samplers, where it can have only one.
    pub(super) fn check_samplers(&mut self) {
        let all = &self.plan.usages[self.function].samplings;
        for (number, own) in all.iter().enumerate() {
            if !self.has_samplers()
                && all[..number].iter().any(|other| other.texture == own.texture)
            {
                self.place = &own.place;
                let name = self.variable_name(own.texture);
                self.refuse(&format!(
                    "gives a texture one sampler, but `{name}` is sampled with two"
                ));
            }
        }
    }

    pub(super) fn sampler_type(&self, compares: bool) -> &'static str {
        match (self.target, compares) {
            (Wgsl, true) => "sampler_comparison",
            (Hlsl, true) => "SamplerComparisonState",
            (Hlsl, false) => "SamplerState",
            _ => "sampler",
        }
    }

    /// The declaration of a sampler, which is this variable or belongs to it.
    pub(super) fn sampler_parameter(&mut self, name: &str, variable: Variable) -> String {
        let mut samplings = self.plan.usages[self.function].samplings.iter();
        let ty =
            self.sampler_type(samplings.any(|own| own.compares && own.sampler == Some(variable)));
        self.mention(ty);
        if self.target == Wgsl { format!("{name}: {ty}") } else { format!("{ty} {name}") }
    }

    pub(super) fn texture_type(&mut self, texture: Texture) -> String {
        let Texture { scalar, channels, dimensions, is_cube, is_array, is_depth } = texture;
        let shape = if is_cube { "Cube".into() } else { format!("{dimensions}D") };
        let (lower, layers) = (shape.to_lowercase(), if is_array { "Array" } else { "" });
        let lower_layers = if is_array { "_array" } else { "" };
        if self.target == Godot && (shape == "1D" || (is_depth && self.source != Godot)) {
            self.refuse("has no textures of one dimension, and none that compare depths");
        }
        match self.target {
            Wgsl if is_depth => format!("texture_depth_{lower}{lower_layers}"),
            Wgsl => {
                let scalar = if scalar.is_float() { Scalar::F32 } else { scalar };
                format!("texture_{lower}{lower_layers}<{}>", self.ty(&Ty::Number(scalar, 1)))
            }
            Glsl | Godot => {
                let start = match scalar {
                    Scalar::I32 => "i",
                    Scalar::U32 => "u",
                    _ => "",
                };
                let end = if is_depth && self.target == Glsl { "Shadow" } else { "" };
                format!("{start}sampler{shape}{layers}{end}")
            }
            Hlsl if (scalar, channels) == (Scalar::F32, 4) => format!("Texture{shape}{layers}"),
            Hlsl => format!("Texture{shape}{layers}<{}>", self.ty(&Ty::Number(scalar, channels))),
            Metal => {
                let kind = if is_depth { "depth" } else { "texture" };
                format!("{kind}{lower}{lower_layers}<{}>", self.ty(&Ty::Number(scalar, 1)))
            }
        }
    }

    pub(super) fn lookup(&mut self, lookup: &'a Lookup, ty: &Ty) -> Value {
        let (place, texture) = (self.place, self.value(&lookup.texture));
        let format = if let Ty::Texture(own) = texture.ty { own } else { Texture::PLAIN };
        let sampler = match &lookup.sampler {
            _ if !self.has_samplers() || !filters(lookup) => None,
            Some(sampler) => Some(self.value(sampler).text),
            None => Some(self.own_sampler(Variable::of(&lookup.texture))),
        };
        let mut values = self.in_order(&lookup.query.operands(), Self::value);
        self.place = place;
        let names = match &lookup.query {
            Query::Size(_) => return self.size(texture, format, values.remove(0), ty),
            Query::Other(name, _) => return self.other(name, texture, sampler, values, ty),
            Query::Load(..) => {
                self.load_arguments(&mut values);
                ["textureLoad", "texelFetch", "Load", "read"]
            }
            Query::Sample(_, level) => self.sample_arguments(level, format, &mut values),
        };
        let arguments = sampler.into_iter().chain(values.into_iter().map(|own| own.text)).collect();
        let text = self.texture_call(self.by_target(names), texture, arguments);

        // What the target gives may have more channels, or another precision.
        let scalar = if self.target == Wgsl && format.scalar.is_float() {
            Scalar::F32
        } else {
            format.scalar
        };
        let channels = if self.target == Hlsl { format.channels } else { 4 };
        let kept: Vec<usize> = (0..ty.size().min(channels)).collect();
        self.convert(Value::new(text, &Ty::Number(scalar, channels)).swizzle(&kept), ty)
    }

    /// A function of a texture, or in HLSL and Metal its method.
    fn texture_call(
        &mut self,
        name: &str,
        texture: Value,
        mut arguments: Vec<Expression>,
    ) -> Expression {
        if matches!(self.target, Hlsl | Metal) {
            return Expression::call(texture.text.member(name).flat(), arguments);
        }
        arguments.insert(0, texture.text);
        self.apply(name, arguments)
    }

    /// Puts a sample's arguments into the target's form, and gives the names of its function.
    fn sample_arguments(
        &mut self,
        level: &Level,
        format: Texture,
        values: &mut Vec<Value>,
    ) -> [&'static str; 4] {
        let gradient = if format.is_cube {
            "gradientcube".into()
        } else {
            format!("gradient{}d", format.dimensions)
        };
        let (names, option) = match level {
            Level::Automatic => return ["textureSample", "texture", "Sample", "sample"],
            Level::Exact(_) => {
                (["textureSampleLevel", "textureLod", "SampleLevel", "sample"], "level")
            }
            Level::Bias(_) => (["textureSampleBias", "texture", "SampleBias", "sample"], "bias"),
            Level::Gradients(..) => {
                (["textureSampleGrad", "textureGrad", "SampleGrad", "sample"], &*gradient)
            }
        };
        if format.dimensions == 1 && matches!(self.target, Wgsl | Metal) {
            self.refuse("has no levels in a texture of one dimension");
        }
        if self.target == Metal {
            let option = self.applied(option, values.split_off(1), &Ty::Void);
            values.push(option);
        }
        names
    }

    /// Puts a texel's coordinates and level into the target's form.
    fn load_arguments(&mut self, values: &mut Vec<Value>) {
        let len = values[0].ty.size();
        match self.target {
            Hlsl => {
                *values = vec![self.construct(&Ty::Number(Scalar::I32, len + 1), values.clone())]
            }
            Metal => values[0] = self.convert(values[0].clone(), &Ty::Number(Scalar::U32, len)),
            _ => {}
        }
    }

    fn size(&mut self, texture: Value, format: Texture, level: Value, ty: &Ty) -> Value {
        let (unsigned, is_first) =
            (Ty::Number(Scalar::U32, format.dimensions), level.is(|x| x == 0.0));
        let sides = ["width", "height", "depth"].into_iter().take(format.dimensions);
        let size = match self.target {
            Glsl | Godot => {
                self.applied("textureSize", [texture, level], &unsigned.of(Scalar::I32))
            }
            Wgsl => {
                let arguments = [texture].into_iter().chain((!is_first).then_some(level));
                self.applied("textureDimensions", arguments, &unsigned)
            }
            Metal => {
                let level: Vec<Expression> =
                    (!is_first).then(|| self.reusable(level).text).into_iter().collect();
                let side = |own| {
                    Value::new(
                        self.texture_call(&format!("get_{own}"), texture.clone(), level.clone()),
                        &UINT,
                    )
                };
                let sides = sides.map(side).collect();
                self.construct(&unsigned, sides)
            }
            Hlsl => {
                let mut declare = |name: &str| {
                    let name = self.new_name(name);
                    self.unset(&name, &UINT)
                };
                let sides: Vec<Value> = sides.map(&mut declare).collect();
                let mut arguments = sides.clone();
                if !is_first {
                    arguments = [vec![level], arguments, vec![declare("levels")]].concat();
                }
                let call = self.texture_call(
                    "GetDimensions",
                    texture,
                    arguments.into_iter().map(|own| own.text).collect(),
                );
                self.line("", call, ";");
                self.construct(&unsigned, sides)
            }
        };
        self.convert(size, ty)
    }

    /// A look-up that is known only by its name, and so only in its own language.
    fn other(
        &mut self,
        name: &str,
        texture: Value,
        sampler: Option<Expression>,
        values: Vec<Value>,
        ty: &Ty,
    ) -> Value {
        if name == Query::UNKNOWN {
            self.refuse(
                "needs the engine's own source for this function, of which only a range is known",
            );
        } else if self.source != self.target && !(self.source.is_glsl() && self.target.is_glsl()) {
            let source = title(self.source);
            self.refuse(&format!("has no known form of {source}'s `{name}` for this texture"));
        } else if self.target == Hlsl && name.starts_with("tex") {
            self.refuse(&format!("has `{name}` only for samplers of the old kind"));
        }
        let mut arguments: Vec<Expression> =
            sampler.into_iter().chain(values.into_iter().map(|own| own.text)).collect();
        // WGSL's `textureGather` takes a channel first, and Metal wraps its options.
        let (name, option) = name.split_once(' ').unwrap_or((name, ""));
        if self.target == Wgsl && !option.is_empty() {
            arguments.splice(..0, [Expression::atom(option), texture.text]);
            return Value::new(self.apply(name, arguments), ty);
        }
        if !option.is_empty() {
            self.refuse(&format!(
                "has `{option}` here, and its place among the arguments is not known"
            ));
        }
        Value::new(self.texture_call(name, texture, arguments), ty)
    }
}
