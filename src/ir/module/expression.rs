//! The typed expressions of a [`Module`](super::Module).

use super::{Name, Scalar, Ty};
use crate::ir::{Language, Op, Place};
use std::boxed::Box;
use std::format;
use std::string::String;
use std::vec::Vec;

#[derive(Clone, Debug)]
pub struct Expr {
    pub ty: Ty,
    pub place: Place,
    pub kind: Kind,
    /// Whether a GPU may cut its integers to 16 bits, as it may a `mediump int`. For the target of `+=`
    /// and its kin, that is said of the new value. A port gives them all 32 bits.
    pub is_short: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A scalar: a whole number in its type's range, 0 or 1 for a bool, or a finite float.
    Number(f64),
    /// The value of the type that is 0 throughout.
    Zero,
    Local(usize),
    Global(usize),
    /// Components of a vector.
    Swizzle(Box<Expr>, Vec<usize>),
    Member(Box<Expr>, usize),
    /// A component, a matrix's vector or an element, by an integer. One past the end is undefined.
    Index(Box<Expr>, Box<Expr>),
    /// A vector from scalars and vectors that have its scalar and just fill it, or from one scalar for
    /// all components. A matrix from its vectors, an array or a struct from its parts.
    Construct(Vec<Expr>),
    /// The same shape with another scalar. A matrix or an array only changes between F16 and F32.
    Convert(Box<Expr>),
    Unary(Unary, Box<Expr>),
    /// An operator on each component. The operands have one scalar, but the count of a shift is any
    /// integer. Either may be a scalar beside a vector. Arithmetic also takes two matrices of one
    /// type, or a matrix and a scalar. `And` and `Or` of two scalars skip the second if they can.
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// A bool, then the values for true and for false, of which only one is evaluated.
    Choice(Box<[Expr; 3]>),
    Builtin(Builtin, Vec<Expr>),
    /// A call of the function of this number, with an argument for every parameter.
    Call(usize, Vec<Expr>),
    Lookup(Box<Lookup>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    /// Of bools.
    Not,
    /// Of integers.
    Complement,
}

/// `And` and `Or` take bools, and the operators on bits take integers. Bools are compared only by
/// `Equal` and `Unequal`. The `Rem` of floats has the sign of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

/// A function that the languages have. Its operands have one scalar unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// An operation on floats, as a formula has it. A scalar may stand beside a vector. `Abs`, `Sign`,
    /// `Min`, `Max`, both clamps and `Dot` also take integers.
    Op(Op),
    Radians,
    Degrees,
    /// `a * b + c`.
    MultiplyAdd,
    FaceForward,
    /// Of a vector of bools.
    All,
    Any,
    /// Bools, then the values for true and for false, which have one type and are both evaluated.
    Select,
    /// Of linear algebra: a matrix and a vector, a vector and a matrix, or two matrices.
    Product,
    Transpose,
    Determinant,
    Inverse,
    /// The same 32 bits as another scalar, for each component.
    Bitcast,
    /// A vector of floats as one U32, with the first component in the lowest bits.
    Pack(Packing),
    Unpack(Packing),
    /// These give the type of their operand. A search gives the number of a bit, or all ones if it
    /// finds none; in a negative number, the highest bit is that of the highest 0.
    CountOnes,
    ReverseBits,
    HighestBit,
    LowestBit,
    /// A value, and then an offset and a count, which are U32 scalars.
    ExtractBits,
    /// A value, the bits to put in, and then an offset and a count, which are U32 scalars.
    InsertBits,
    /// A screen derivative.
    Derivative(Along, Grain),
    /// The length of a buffer's array, as a U32.
    ArrayLength,
    Effect(Effect),
}

/// What reaches beyond one invocation. Its operands may have any types, and count as evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A texture, a value, and the coordinates to store it at; or a buffer and a value to append.
    Store,
    /// Memory that an atomic operation changes, and then the other operands of that.
    Change,
    /// Other invocations' stores become visible.
    Barrier,
    /// The outputs, as they are now, become a vertex.
    EmitVertex,
    /// Gives a value that only the GPU knows, and another each time. Its parameter has this name.
    Opaque(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Along {
    X,
    Y,
    /// The sum of the two magnitudes.
    Both,
}

/// Whether a derivative is taken for each pixel, for each two by two, or as the GPU likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Fine,
    Coarse,
    Any,
}

impl Along {
    /// What a language calls a derivative, if it has it.
    pub fn name(self, grain: Grain, language: Language) -> Option<String> {
        let (stem, suffixes) = match language {
            Language::Wgsl => ("dpd", Some(["Fine", "Coarse"])),
            Language::Glsl | Language::Godot => ("dFd", Some(["Fine", "Coarse"])),
            Language::Hlsl => ("dd", Some(["_fine", "_coarse"]).filter(|_| self != Self::Both)),
            Language::Metal => ("dfd", None),
        };
        let suffix = if grain == Grain::Any { "" } else { suffixes?[grain as usize] };
        Some(match self {
            Self::X => format!("{stem}x{suffix}"),
            Self::Y => format!("{stem}y{suffix}"),
            Self::Both => format!("fwidth{suffix}"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Unorm4x8,
    Snorm4x8,
    Unorm2x16,
    Snorm2x16,
    Half2x16,
}

/// Something that is asked of a texture.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub texture: Expr,
    /// There is none where the texture comes with its own, as in GLSL.
    pub sampler: Option<Expr>,
    pub query: Query,
}

#[derive(Clone, Debug)]
pub enum Query {
    /// A filtered sample of a texture that is no array and no depth, at F32 coordinates.
    Sample(Expr, Level),
    /// A texel of such a texture, at I32 coordinates and an I32 level.
    Load(Expr, Expr),
    /// The size of such a texture at an I32 level, as integers of the lookup's type.
    Size(Expr),
    /// Any other function or method, as the module's language has it: its name, and its arguments
    /// after the texture and the sampler. WGSL's channel to gather and the names of Metal's options, such
    /// as `level`, follow the name after a space.
    Other(Name, Vec<Expr>),
}

/// What a query gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// What the texture holds: one channel of four texels if it gathers, and 0 to 1 if it compares.
    Texels {
        gathers: bool,
        compares: bool,
    },
    Size,
    /// The number of levels, layers or samples.
    Count,
    /// The level that a sample would take.
    Level,
}

impl Asked {
    /// By the name of a function or a method, in any language.
    pub fn by(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if says(&["size", "dimensions"]) {
            Self::Size
        } else if says(&["num", "querylevels", "samples"]) {
            Self::Count
        } else if says(&["querylod", "levelofdetail"]) {
            Self::Level
        } else {
            Self::Texels {
                gathers: says(&["gather", "shadow2d"]),
                compares: says(&["cmp", "compare"]),
            }
        }
    }
}

/// Which level of a texture a sample takes. The numbers are F32.
#[derive(Clone, Debug)]
pub enum Level {
    Automatic,
    Exact(Expr),
    Bias(Expr),
    Gradients(Expr, Expr),
}

impl Binary {
    pub fn compares(self) -> bool {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        matches!(self, Less | AtMost | Greater | AtLeast | Equal | Unequal)
    }
}

impl Packing {
    /// How many floats go into one word.
    pub fn components(self) -> usize {
        if matches!(self, Self::Unorm4x8 | Self::Snorm4x8) { 4 } else { 2 }
    }
}

impl Query {
    /// The name of the look-up by which an engine's stand-in gets a value that it cannot compute.
    pub const UNKNOWN: &str = "SampleUnknown";

    /// A name that tells it from other queries with the same operands.
    pub fn name(&self) -> &str {
        match self {
            Self::Sample(_, Level::Automatic) => "sample",
            Self::Sample(_, Level::Exact(_)) => "sample level",
            Self::Sample(_, Level::Bias(_)) => "sample bias",
            Self::Sample(_, Level::Gradients(..)) => "sample gradients",
            Self::Load(..) => "load",
            Self::Size(_) => "size",
            Self::Other(name, _) => name,
        }
    }

    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Sample(at, Level::Automatic) | Self::Size(at) => [at].into(),
            Self::Sample(at, Level::Exact(level) | Level::Bias(level)) | Self::Load(at, level) => {
                [at, level].into()
            }
            Self::Sample(at, Level::Gradients(x, y)) => [at, x, y].into(),
            Self::Other(_, all) => all.iter().collect(),
        }
    }
}

impl Kind {
    /// The same with other [operands](Expr::operands).
    pub fn with_operands(&self, operands: Vec<Expr>) -> Self {
        let mut all = operands.into_iter();
        let mut next = || all.next().expect("there is one for each operand");
        match self {
            Self::Number(_) | Self::Zero | Self::Local(_) | Self::Global(_) => self.clone(),
            Self::Swizzle(_, components) => Self::Swizzle(next().into(), components.clone()),
            Self::Member(_, index) => Self::Member(next().into(), *index),
            Self::Index(..) => Self::Index(next().into(), next().into()),
            Self::Convert(_) => Self::Convert(next().into()),
            Self::Unary(operator, _) => Self::Unary(*operator, next().into()),
            Self::Binary(operator, ..) => Self::Binary(*operator, next().into(), next().into()),
            Self::Choice(_) => Self::Choice([next(), next(), next()].into()),
            Self::Construct(_) => Self::Construct(all.collect()),
            Self::Builtin(builtin, _) => Self::Builtin(*builtin, all.collect()),
            Self::Call(callee, _) => Self::Call(*callee, all.collect()),
            Self::Lookup(old) => {
                let (texture, sampler) = (next(), old.sampler.as_ref().map(|_| next()));
                let query = match &old.query {
                    Query::Sample(_, Level::Automatic) => Query::Sample(next(), Level::Automatic),
                    Query::Sample(_, Level::Exact(_)) => {
                        Query::Sample(next(), Level::Exact(next()))
                    }
                    Query::Sample(_, Level::Bias(_)) => Query::Sample(next(), Level::Bias(next())),
                    Query::Sample(..) => Query::Sample(next(), Level::Gradients(next(), next())),
                    Query::Load(..) => Query::Load(next(), next()),
                    Query::Size(_) => Query::Size(next()),
                    Query::Other(name, _) => Query::Other(name.clone(), all.collect()),
                };
                Self::Lookup(Lookup { texture, sampler, query }.into())
            }
        }
    }
}

impl Expr {
    pub fn new(ty: Ty, place: Place, kind: Kind) -> Self {
        Self { ty, place, kind, is_short: false }
    }

    /// The operand of a conversion from one kind of float to the other.
    pub fn other_float(&self) -> Option<&Self> {
        let Kind::Convert(from) = &self.kind else { return None };
        let is_float = |own: &Self| own.ty.element().is_some_and(Scalar::is_float);
        (is_float(self) && is_float(from)).then_some(from)
    }

    /// The expressions directly in it, in the order of evaluation.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Number(_) | Kind::Zero | Kind::Local(_) | Kind::Global(_) => Vec::new(),
            Kind::Swizzle(only, _) | Kind::Member(only, _) => [&**only].into(),
            Kind::Convert(only) | Kind::Unary(_, only) => [&**only].into(),
            Kind::Index(a, b) | Kind::Binary(_, a, b) => [&**a, b].into(),
            Kind::Choice(all) => all.iter().collect(),
            Kind::Construct(all) | Kind::Builtin(_, all) | Kind::Call(_, all) => {
                all.iter().collect()
            }
            Kind::Lookup(own) => {
                [&own.texture].into_iter().chain(&own.sampler).chain(own.query.operands()).collect()
            }
        }
    }

    /// Whether it or any expression in it passes a test.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.has(test))
    }

    /// The local or the global that it is, or is a part of.
    pub fn variable(&self) -> Option<&Kind> {
        match &self.kind {
            Kind::Local(_) | Kind::Global(_) => Some(&self.kind),
            Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Index(whole, _) => {
                whole.variable()
            }
            _ => None,
        }
    }
}
