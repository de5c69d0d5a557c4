//! The types of random programs, and how each of the two languages writes things.

use Scalar::{Bool, Float, Int, Uint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Int,
    Uint,
    Float,
    Bool,
}

/// A scalar, or a vector of so many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ty(pub Scalar, pub usize);

pub const INT: Ty = Ty(Int, 1);
pub const UINT: Ty = Ty(Uint, 1);
pub const FLOAT: Ty = Ty(Float, 1);
pub const BOOL: Ty = Ty(Bool, 1);

/// The type of a variable. A program has one struct, `Record`.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Plain(Ty),
    Array(Box<Shape>, usize),
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Wgsl,
    Glsl,
}

impl Syntax {
    pub fn either<T>(self, wgsl: T, glsl: T) -> T {
        if self == Self::Wgsl { wgsl } else { glsl }
    }

    pub fn ty(self, Ty(scalar, len): Ty) -> String {
        let (wgsl, glsl, prefix) = match scalar {
            Int => ("i32", "int", "i"),
            Uint => ("u32", "uint", "u"),
            Float => ("f32", "float", ""),
            Bool => ("bool", "bool", "b"),
        };
        match len {
            1 => self.either(wgsl, glsl).into(),
            _ => self.either(format!("vec{len}<{wgsl}>"), format!("{prefix}vec{len}")),
        }
    }

    pub fn shape(self, shape: &Shape) -> String {
        match shape {
            Shape::Plain(ty) => self.ty(*ty),
            Shape::Array(element, len) => {
                let element = self.shape(element);
                self.either(format!("array<{element}, {len}>"), format!("{element}[{len}]"))
            }
            Shape::Record => "Record".into(),
        }
    }

    /// A constructor or a conversion.
    pub fn make(self, ty: Ty, arguments: &str) -> String {
        format!("{}({arguments})", self.ty(ty))
    }

    /// A scalar in each component.
    pub fn splat(self, ty: Ty, scalar: &str) -> String {
        if ty.1 == 1 { scalar.into() } else { self.make(ty, scalar) }
    }

    /// A constant with this value in each component. An integer wraps.
    pub fn number(self, ty: Ty, value: impl Into<f64>) -> String {
        let value: f64 = value.into();
        let (word, suffix) = (value as i64 as u32, self.either("i", ""));
        let text = match ty.0 {
            Int if word as i32 == i32::MIN => format!("(-2147483647{suffix} - 1{suffix})"),
            Int => format!("{}{suffix}", word as i32),
            Uint if word > 255 => format!("{word:#x}u"),
            Uint => format!("{word}u"),
            Float => format!("{value:?}{}", self.either("f", "")),
            Bool => (value != 0.0).to_string(),
        };
        self.splat(ty, &if text.starts_with('-') { format!("({text})") } else { text })
    }

    /// A name with its type, as in a list of parameters or members.
    pub fn typed(self, name: &str, shape: &Shape) -> String {
        let ty = self.shape(shape);
        self.either(format!("{name}: {ty}"), format!("{ty} {name}"))
    }

    pub fn variable(self, name: &str, shape: &Shape, value: &str) -> String {
        format!("{}{} = {value};", self.either("var ", ""), self.typed(name, shape))
    }

    /// The first line of a function.
    pub fn head(self, name: &str, parameters: &str, result: Ty) -> String {
        let result = self.ty(result);
        let wgsl = format!("fn {name}({parameters}) -> {result} {{");
        self.either(wgsl, format!("{result} {name}({parameters}) {{"))
    }

    /// The bits of floats.
    pub fn bits(self, to: Ty, floats: &str) -> String {
        let glsl = if to.0 == Int { "floatBitsToInt" } else { "floatBitsToUint" };
        format!("{}({floats})", self.either(format!("bitcast<{}>", self.ty(to)), glsl.into()))
    }
}
