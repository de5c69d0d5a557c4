//! How each language spells things.

use super::expression::{Expression, Precedence, comment};
use super::reserved;
use crate::ir::{Language, Part, Precision, Program, Type};
use crate::math::{Constant, internal::Struct};
use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

/// All that decides how something is spelled.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    pub language: Language,
    pub prefix: String,
    /// GLSL and Godot have no types for half precision.
    pub precision: Precision,
    /// The names of the structs that are printed, which no function may have.
    pub structs: Vec<String>,
}

impl Spelling {
    /// A field's name. A reserved word gets an underscore.
    pub fn field(&self, name: &str) -> String {
        let name = portable(name);
        if reserved::is_reserved(self.language, &name) { name + "_" } else { name }
    }

    /// The name of a parameter or a local.
    pub fn variable(&self, name: &str) -> String {
        let name = name.trim_start_matches("r#");
        match self.language {
            // Godot refuses a variable that is named like one of the user's uniforms.
            Language::Godot => portable(&format!("p_{name}")),
            // Only types and macros have capitals.
            _ if name.contains(char::is_uppercase) => portable(name) + "_",
            _ => self.field(name),
        }
    }

    pub fn function(&self, name: &str) -> String {
        let name = self.field(&format!("{}{}", self.prefix, name.trim_start_matches("r#")));
        let is_taken = reserved::is_function(&name) || self.structs.contains(&name);
        if is_taken { name + "_" } else { name }
    }

    /// The spelling of a text that has these programs.
    pub fn among(&self, programs: &[&Program]) -> Self {
        let types = programs.iter().flat_map(|program| program.types());
        let outermost: HashSet<Type> = types.filter(|ty| matches!(ty, Type::Struct(_))).collect();
        let mut structs = Vec::new();
        for whole in outermost {
            whole.fold(|_, ty, _: Vec<()>| {
                structs.extend(matches!(ty, Type::Struct(_)).then(|| self.ty(ty)));
            });
        }
        Self { structs, ..self.clone() }
    }

    /// A named constant's name: `RL_MIN_WIDTH`.
    pub fn constant(&self, name: &str) -> String {
        self.global(portable(&format!("{}{name}", self.prefix)).to_uppercase())
    }

    /// A struct's or a constant's name. With no prefix it may be reserved, and gets an underscore.
    fn global(&self, name: String) -> String {
        let is_reserved =
            reserved::is_reserved(self.language, &name) || reserved::is_capital(&name);
        if self.prefix.is_empty() && is_reserved { name + "_" } else { name }
    }

    /// A named constant's declaration.
    pub fn constant_declaration(&self, constant: Constant) -> String {
        let qualifier = match self.language {
            Language::Wgsl | Language::Glsl | Language::Godot => "const",
            Language::Hlsl => "static const",
            Language::Metal => "constant",
        };
        let start =
            format!("{qualifier} {} = ", self.typed(&self.constant(constant.name), Type::Scalar));
        comment(constant.doc, 0) + &self.literal(constant.get()).statement(0, &start, ";")
    }

    pub fn ty(&self, ty: Type) -> String {
        let half = self.precision == Precision::Half;
        match (ty, self.language) {
            (Type::Scalar, Language::Wgsl) if half => "f16".into(),
            (Type::Vector(len), Language::Wgsl) if half => format!("vec{len}h"),
            (Type::Scalar, Language::Hlsl | Language::Metal) if half => "half".into(),
            (Type::Vector(len), Language::Hlsl | Language::Metal) if half => format!("half{len}"),
            (Type::Mask, _) => "bool".into(),
            (Type::Scalar, Language::Wgsl) => "f32".into(),
            (Type::Scalar, _) => "float".into(),
            (Type::Vector(len), Language::Wgsl) => format!("vec{len}f"),
            (Type::Vector(len), Language::Glsl | Language::Godot) => format!("vec{len}"),
            (Type::Vector(len), _) => format!("float{len}"),
            (Type::Struct(layout), _) => self.global(self.camel_prefix() + &struct_name(layout)),
        }
    }

    /// What a struct's name starts with.
    pub fn camel_prefix(&self) -> String {
        let words = self.prefix.split('_').filter(|word| !word.is_empty());
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }

    /// A type where something is declared. GLSL's default precision is the user's to choose.
    pub fn declared_ty(&self, ty: Type) -> String {
        match (self.language, ty) {
            (Language::Glsl, Type::Scalar | Type::Vector(_)) => format!("highp {}", self.ty(ty)),
            _ => self.ty(ty),
        }
    }

    /// The expression for a part of a variable: `result.color.x`.
    pub fn member(&self, variable: &str, path: &[Part]) -> String {
        path.iter()
            .fold(variable.into(), |whole, part| format!("{whole}.{}", self.field(part.name)))
    }

    /// A parameter or a field, with its type.
    pub fn typed(&self, name: &str, ty: Type) -> String {
        match self.language {
            Language::Wgsl => format!("{name}: {}", self.ty(ty)),
            _ => format!("{} {name}", self.declared_ty(ty)),
        }
    }

    /// A `let`, up to its value.
    pub fn binding(&self, name: &str, ty: Type) -> String {
        match self.language {
            Language::Wgsl => format!("let {name} = "),
            _ => format!("{} = ", self.typed(name, ty)),
        }
    }

    /// A function's first line, up to its brace.
    pub fn header(&self, name: &str, parameters: &[String], output: Option<Type>) -> String {
        let ty = output.map_or("void".into(), |ty| self.declared_ty(ty));
        let (start, end) = match self.language {
            Language::Wgsl => (format!("fn {name}"), format!(" -> {ty} {{")),
            Language::Metal => (format!("inline {ty} {name}"), " {".into()),
            _ => (format!("{ty} {name}"), " {".into()),
        };
        let list = parameters.iter().map(Expression::atom).collect();
        Expression::call(start, list).statement(0, "", &end)
    }

    /// HLSL has no constructor for a struct, only a list that initialises a variable.
    pub fn needs_variable(&self, ty: Type) -> bool {
        self.language == Language::Hlsl && matches!(ty, Type::Struct(_))
    }

    pub fn construct(&self, ty: Type, parts: Vec<Expression>) -> Expression {
        match (self.language, ty) {
            (Language::Hlsl, Type::Struct(_)) => Expression::List("{".into(), parts, "}"),
            (Language::Metal, Type::Struct(_)) => Expression::List(self.ty(ty) + "{", parts, "}"),
            _ => Expression::call(self.ty(ty), parts),
        }
    }

    pub fn splat(&self, ty: Type, scalar: Expression) -> Expression {
        match self.language {
            Language::Hlsl => Expression::prefix(&format!("({})", self.ty(ty)), scalar),
            _ => Expression::call(self.ty(ty), std::vec![scalar]),
        }
    }

    /// The shortest digits that give this f32 back.
    pub fn literal(&self, value: f32) -> Expression {
        if value < 0.0 {
            return Expression::prefix("-", self.literal(-value));
        }
        // The shortest digits for the largest f32 are above it, which WGSL refuses.
        let plain = format!("{:?}", value.abs()).replace("3.4028235e38", "3.4028234e38");
        let round = plain.starts_with("0.000") || plain.ends_with("000000.0");
        let digits = if round { format!("{value:e}") } else { plain };
        match (self.language, digits.split_once("e-")) {
            // Godot keeps 14 decimals of a literal, but a product of larger ones survives.
            (Language::Godot, Some((mantissa, exponent))) => {
                let exponent: usize = exponent.parse().expect("an exponent is a number");
                if exponent + mantissa.len().saturating_sub(2) <= 14 {
                    return Expression::atom(&digits);
                }
                let steps = (0..exponent).step_by(10).map(|done| (exponent - done).min(10));
                let first = match mantissa {
                    "1" => None,
                    _ if mantissa.contains('.') => Some(mantissa.into()),
                    _ => Some(format!("{mantissa}.0")),
                };
                let factors = first.into_iter().chain(steps.map(|step| format!("1e-{step}")));
                let times = |left, right| Expression::binary(left, "*", Precedence::Product, right);
                factors.map(Expression::atom).reduce(times).expect("the exponent is above 0")
            }
            (Language::Metal, _) if self.precision == Precision::Half => {
                Expression::atom(digits + "h")
            }
            (Language::Wgsl, _) if self.precision == Precision::Half => {
                Expression::atom(format!("{:?}h", self.precision.nearest(value.abs().into())))
            }
            // Metal has no doubles, but the file is also valid C++, which has.
            (Language::Metal, _) => Expression::atom(digits + "f"),
            _ => Expression::atom(digits),
        }
    }
}

/// A struct's name without the prefix. A tuple is named for its parts: `TupleVec3Float`.
pub(super) fn struct_name(layout: &Struct) -> String {
    let part = |ty: Type| match ty {
        Type::Vector(len) => format!("Vec{len}"),
        Type::Struct(inner) => struct_name(inner),
        Type::Mask | Type::Scalar => "Float".into(),
    };
    match layout.name {
        "" => layout.fields.iter().fold("Tuple".into(), |name, field| name + &part(field.ty)),
        name => portable(name),
    }
}

/// `point_light` for `PointLight`.
pub(super) fn snake_case(name: &str) -> String {
    let letters = name.char_indices().map(|(at, letter)| match letter {
        'A'..='Z' if at > 0 => format!("_{}", letter.to_ascii_lowercase()),
        _ => letter.to_ascii_lowercase().into(),
    });
    letters.collect()
}

/// A Rust name as every language takes it: in ASCII, from a letter on, with single underscores
/// between its words.
pub(super) fn portable(name: &str) -> String {
    let escaped = name
        .trim_start_matches("r#")
        .chars()
        .map(|c| if c.is_ascii() { c.into() } else { format!("u{:x}", u32::from(c)) });
    let escaped: String = escaped.collect();
    let name = escaped.split('_').filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("_");
    if name.starts_with(char::is_alphabetic) && !reserved::is_reserved_start(&name) {
        name
    } else {
        format!("v{name}")
    }
}
