//! Types, their declarations, and the values that are written with numbers alone.

use super::function::Writer;
use super::lines::{self, comment};
use super::std140::is_padded;
use super::value::Value;
use crate::catalog::comment::states_domains;
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::module::{Member, Passing, Scalar, Structure, Ty};
use crate::languages::print::expression::{self, Expression, Precedence};
use crate::languages::print::spelling::{Spelling, snake_case};
use core::mem::take;
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;
use std::{format, vec};

pub const UINT: Ty = Ty::Number(Scalar::U32, 1);

/// Whether a port has a member of this type. It leaves the others out, and refuses any use of them.
pub fn is_kept(ty: &Ty) -> bool {
    !matches!(ty, Ty::Missing(_) | Ty::Texture(_) | Ty::Sampler | Ty::Array(_, None))
}

/// The members that a port has, with their numbers.
pub fn members(structure: &Structure) -> impl Iterator<Item = (usize, &Member)> {
    structure.members.iter().enumerate().filter(|own| is_kept(&own.1.ty))
}

impl<'a> Writer<'a> {
    /// Whether this scalar is a half, and the port has a type for halves.
    pub(super) fn is_half(&self, scalar: Scalar) -> bool {
        let has_halves = match self.target {
            Wgsl => self.source == Wgsl || self.routine.typing.is_some(),
            Hlsl | Metal => true,
            Glsl | Godot => false,
        };
        scalar == Scalar::F16 && has_halves
    }

    /// How floats of this kind are spelled.
    pub(super) fn spelling(&self, scalar: Scalar) -> &'a Spelling {
        if self.is_half(scalar) { &self.names.half } else { self.names.spelling }
    }

    /// A type as a constructor or a cast has it.
    pub(super) fn ty(&mut self, ty: &Ty) -> String {
        let name = match ty {
            Ty::Void => "void".into(),
            Ty::Number(scalar, len) => self.number_type(*scalar, *len),
            Ty::Matrix(scalar, count, len) => self.matrix_type(*scalar, *count, *len),
            Ty::Array(element, len) => self.array_type(element, *len),
            Ty::Struct(structure) => self.struct_type(structure),
            Ty::Texture(texture) => self.texture_type(*texture),
            Ty::Sampler => self.sampler_type(false).into(),
            Ty::Missing(error) => {
                self.text.refusal.get_or_insert(error.clone());
                String::new()
            }
        };
        self.mention(&name);
        name
    }

    fn number_type(&mut self, scalar: Scalar, len: usize) -> String {
        let is_half = self.is_half(scalar);
        if is_half && self.target == Wgsl {
            self.text.directives.insert("enable f16;\n");
        }
        let (wgsl, ending, c_like, start) = match scalar {
            Scalar::Bool => ("bool", "<bool>", "bool", "b"),
            Scalar::I32 => ("i32", "i", "int", "i"),
            Scalar::U32 => ("u32", "u", "uint", "u"),
            _ if is_half => ("f16", "h", "half", ""),
            _ => ("f32", "f", "float", ""),
        };
        match (self.target, len) {
            (Wgsl, 1) => wgsl.into(),
            (Wgsl, _) => format!("vec{len}{ending}"),
            (_, 1) => c_like.into(),
            (Glsl | Godot, _) => format!("{start}vec{len}"),
            (Hlsl | Metal, _) => format!("{c_like}{len}"),
        }
    }

    fn matrix_type(&mut self, scalar: Scalar, count: usize, len: usize) -> String {
        let is_thin = count.min(len) == 1 && self.target != Hlsl;
        if is_thin || (count != len && self.target == Godot) {
            self.refuse(&format!("has no {count}x{len} matrix"));
        }
        let own = self.number_type(scalar, 1);
        match self.target {
            Wgsl => format!("mat{count}x{len}{}", if own == "f16" { "h" } else { "f" }),
            Glsl | Godot if count == len => format!("mat{count}"),
            Glsl | Godot => format!("mat{count}x{len}"),
            Hlsl | Metal => format!("{own}{count}x{len}"),
        }
    }

    fn array_type(&mut self, element: &Ty, len: Option<usize>) -> String {
        match (element, self.target) {
            (Ty::Texture(_) | Ty::Sampler, _) => self.refuse("takes no array of textures here"),
            (Ty::Array(..), Glsl) => self.refuse("3.30 and ES 3.00 have no arrays of arrays"),
            (Ty::Array(..), Godot) => self.refuse("has no arrays of arrays"),
            _ => {}
        }
        let element = self.ty(element);
        match (len, self.target) {
            (Some(len), Wgsl | Metal) => format!("array<{element}, {len}>"),
            (Some(len), _) => {
                let (own, inner) = element.split_at(element.find('[').unwrap_or(element.len()));
                format!("{own}[{len}]{inner}")
            }
            (None, Hlsl) => format!("StructuredBuffer<{element}>"),
            (None, Metal) => format!("const device {element}*"),
            (None, Wgsl | Glsl | Godot) => {
                self.refuse("cannot pass a buffer's array to a function");
                element
            }
        }
    }

    /// A struct's name. The first time, the text gets its declaration.
    fn struct_type(&mut self, structure: &Arc<Structure>) -> String {
        if let Some(name) = self.text.structs.get(&Arc::as_ptr(structure)) {
            return name.clone();
        }
        let (name, words) = (self.names.structure(&structure.name), take(&mut self.words));
        let (after_member, end) = if self.target == Wgsl { (",", "") } else { (";", ";") };
        let mut item = format!("{}struct {name} {{\n", self.doc(&structure.doc, 0));
        let mut spelled: Vec<(&str, String)> = Vec::new();
        for (_, member) in members(structure) {
            let (owner, own) = (&structure.name, self.names.member(&member.name));
            if let Some((first, _)) = spelled.iter().find(|other| other.1 == own) {
                let second = &member.name;
                self.refuse(&format!(
                    "would have `{own}` for both `{first}` and `{second}` of `{owner}`: rename one"
                ));
            }
            let typed = self.typed(&own, &member.ty);
            let (doc, domain) = (self.doc(&member.doc, 1), self.member_domain(structure, member));
            item += &format!("{doc}{domain}    {typed}{after_member}\n");
            spelled.push((&member.name, own));
        }
        if spelled.is_empty() {
            self.refuse(&format!(
                "cannot declare `{}`, which has no member that is made of numbers",
                structure.name
            ));
        }
        self.text.declare("structs", &name, self.place, format!("{item}}}{end}\n"));
        self.text.structs.insert(Arc::as_ptr(structure), name.clone());
        if let Some(default) = &structure.default
            && !structure.doc.trim_start().starts_with("Internal")
        {
            let ty = Ty::Struct(structure.clone());
            self.declare_default(&ty, &structure.name, default);
            if self.target == Wgsl && is_padded(&ty) {
                self.padded_type(&ty);
            }
        }
        self.words = words;
        name
    }

    /// Adds the function that gives a struct's default: `rl_default_point_light` for `PointLight`.
    fn declare_default(&mut self, ty: &Ty, original: &str, default: &[f64]) {
        let lines = self.scoped(|this| {
            let value = this.literal(ty, default);
            let value = this.without_initializer_list(value);
            this.line("return ", value.text, ";");
        });
        let name = self.names.top_level(&format!(
            "{}default_{}",
            self.names.spelling.prefix,
            snake_case(original)
        ));
        let (own, header) = (self.ty(ty), self.header(&name, Vec::new(), ty));
        let item = format!("// The default {own}.\n{header}{}}}\n", lines::text(&lines, 1));
        self.text.declare("functions", &name, self.place, item);
    }

    /// The comment on an item or a member. A formula's is a doc comment, which is filled anew.
    pub(super) fn doc(&self, text: &str, depth: usize) -> String {
        if self.plan.module.is_formula {
            let prose: Vec<&str> = text.lines().filter(|line| !states_domains(line)).collect();
            expression::comment(&prose.join("\n"), depth)
        } else {
            comment(text, depth)
        }
    }

    /// A type where something is declared. GLSL's default precision is the user's to choose.
    pub(super) fn declared_ty(&mut self, ty: &Ty) -> String {
        let scalar = if let Ty::Texture(own) = ty { Some(own.scalar) } else { ty.element() };
        let precision = match (self.target, scalar) {
            (Glsl | Godot, Some(Scalar::F16)) => "mediump ",
            (Glsl, Some(Scalar::I32 | Scalar::U32 | Scalar::F32)) => "highp ",
            _ => "",
        };
        format!("{precision}{}", self.ty(ty))
    }

    /// A variable or a member, with its type.
    pub(super) fn typed(&mut self, name: &str, ty: &Ty) -> String {
        let ty = self.declared_ty(ty);
        if self.target == Wgsl {
            return format!("{name}: {ty}");
        }
        let (element, lengths) = ty.split_at(ty.find('[').unwrap_or(ty.len()));
        format!("{element} {name}{lengths}")
    }

    /// A parameter's declaration, and what stands for its value in the function.
    pub(super) fn parameter(
        &mut self,
        name: &str,
        ty: &Ty,
        passing: Passing,
    ) -> (String, Expression) {
        let (plain, is_buffer) = (Expression::atom(name), matches!(ty, Ty::Array(_, None)));
        if is_buffer && passing != Passing::Value {
            self.refuse(&format!("cannot write to the buffer `{name}` here"));
        }
        match (self.target, passing) {
            (_, Passing::Value) => (self.typed(name, ty), plain),
            (Wgsl, _) => {
                self.mention("function");
                (format!("{name}: ptr<function, {}>", self.ty(ty)), Expression::prefix("*", plain))
            }
            (Metal, _) => (format!("thread {}& {name}", self.ty(ty)), plain),
            (_, Passing::Out) => (format!("out {}", self.typed(name, ty)), plain),
            _ => (format!("inout {}", self.typed(name, ty)), plain),
        }
    }

    /// The literal for a scalar.
    pub(super) fn number(&mut self, scalar: Scalar, value: f64) -> Value {
        let digits = |size: f64| match scalar {
            Scalar::U32 => Expression::atom(format!("{size}u")),
            _ => Expression::atom(size.to_string()),
        };
        let text = match scalar {
            Scalar::Bool => Expression::atom((value != 0.0).to_string()),
            Scalar::F16 | Scalar::F32 => {
                if !value.is_finite() {
                    self.refuse(&format!(
                        "cannot hold the constant {value:?} of `{}`",
                        self.routine.name
                    ));
                }
                self.number_type(scalar, 1);
                self.spelling(scalar).literal(value as f32)
            }
            // Its digits without the sign are no i32.
            _ if value == f64::from(i32::MIN) => {
                let nearest = Expression::prefix("-", digits(i32::MAX.into()));
                Expression::binary(nearest, "-", Precedence::Sum, digits(1.0))
            }
            _ if value < 0.0 => Expression::prefix("-", digits(-value)),
            _ => digits(value.abs()),
        };
        Value { text, ty: Ty::Number(scalar, 1), known: Some([value].into()) }
    }

    /// A value of any type from its scalars.
    pub(super) fn literal(&mut self, ty: &Ty, values: &[f64]) -> Value {
        let is_zero = values.iter().all(|x| *x == 0.0);
        let value = match ty {
            Ty::Number(scalar, _) if values.iter().all(|x| *x == values[0]) => {
                let only = self.number(*scalar, values[0]);
                self.splat(only, ty.size())
            }
            _ if is_zero && self.target == Wgsl => {
                Value::new(Expression::call(self.ty(ty), vec![]), ty)
            }
            Ty::Struct(_) if is_zero && self.target == Hlsl => Value::new(
                Expression::prefix(&format!("({})", self.ty(ty)), Expression::atom("0")),
                ty,
            ),
            _ => {
                let (mut parts, mut rest) = (Vec::new(), values);
                for part in (0..ty.count().unwrap_or(0)).map(|index| ty.part(index)) {
                    let own = rest.split_off(..part.size()).unwrap_or_default();
                    if is_kept(&part) {
                        parts.push(self.literal(&part, own));
                    }
                }
                self.construct(ty, parts)
            }
        };
        Value { known: Some(values.into()), ..value }
    }

    pub(super) fn zero(&mut self, ty: &Ty) -> Value {
        self.literal(ty, &vec![0.0; ty.size()])
    }

    /// A value from its parts. In HLSL an array or a struct is a list, which only a declaration takes.
    pub(super) fn construct(&mut self, ty: &Ty, parts: Vec<Value>) -> Value {
        let (name, parts) = (self.ty(ty), parts.into_iter().map(|part| part.text).collect());
        let text = match (ty, self.target) {
            (Ty::Array(..) | Ty::Struct(_), Hlsl) => Expression::List("{".into(), parts, "}"),
            // Godot does not take a struct's name for the type of an array's constructor.
            (Ty::Array(..), Godot) if matches!(ty.part(0), Ty::Struct(_)) => {
                Expression::List("{".into(), parts, "}")
            }
            (Ty::Array(..) | Ty::Struct(_), Metal) => Expression::List(name + "{", parts, "}"),
            _ => self.apply(&name, parts),
        };
        Value::new(text, ty)
    }

    /// A vector with a scalar in every component. Anything else stays as it is.
    pub(super) fn splat(&mut self, value: Value, len: usize) -> Value {
        let (Ty::Number(scalar, 1), 2..) = (&value.ty, len) else { return value };
        let ty = Ty::Number(*scalar, len);
        let text = match self.ty(&ty) {
            name if self.target == Hlsl => Expression::prefix(&format!("({name})"), value.text),
            name => Expression::call(name, vec![value.text]),
        };
        Value { text, ty, known: value.known.map(|own| own.repeat(len).into()) }
    }
}
