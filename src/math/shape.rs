//! The shape of a Rust value, as a constant. Buffer layouts are computed from it while compiling, and
//! the tracer makes a shader's type of it.

/// What a component is. A value holds an integer as its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `u32`.
    Uint,
}

/// How the components of a value are arranged.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A scalar, or a vector of this length.
    Vector(Number, usize),
    /// A square matrix with so many columns.
    Matrix(usize),
    /// So many elements.
    Array(&'static Self, usize),
    /// Named fields, or a tuple's.
    Struct(&'static Struct),
}

/// A struct's declaration.
#[derive(Debug)]
pub struct Struct {
    /// Its name in Rust. A tuple has none.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its fields, in order.
    pub fields: &'static [Field],
    /// Gives a component of its default value, if it has one.
    pub default: Option<fn(usize) -> f32>,
}

/// A struct's field, or a function's parameter.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its shape.
    pub shape: Shape,
}

impl Shape {
    /// One float.
    pub const FLOAT: Self = Self::Vector(Number::Float, 1);

    /// How many components, columns, elements or fields it has.
    pub const fn count(self) -> usize {
        match self {
            Self::Vector(_, count) | Self::Matrix(count) | Self::Array(_, count) => count,
            Self::Struct(declared) => declared.fields.len(),
        }
    }

    /// The shape of its component, column, element or field of this number.
    pub const fn part(self, index: usize) -> Self {
        match self {
            Self::Vector(number, _) => Self::Vector(number, 1),
            Self::Matrix(len) => Self::Vector(Number::Float, len),
            Self::Array(element, _) => *element,
            Self::Struct(declared) => declared.fields[index].shape,
        }
    }

    /// The number of its scalars.
    pub const fn scalars(self) -> usize {
        match self {
            Self::Vector(_, len) => len,
            Self::Matrix(count) | Self::Array(_, count) => count * self.part(0).scalars(),
            Self::Struct(declared) => {
                let (mut total, mut fields) = (0, declared.fields);
                while let [field, rest @ ..] = fields {
                    (total, fields) = (total + field.shape.scalars(), rest);
                }
                total
            }
        }
    }

    /// The part that has the scalar of this number, and the scalar's number in that part.
    pub fn locate(self, mut scalar: usize) -> (usize, usize) {
        let Self::Struct(declared) = self else {
            let len = self.part(0).scalars();
            return (scalar / len, scalar % len);
        };
        for (index, field) in declared.fields.iter().enumerate() {
            match scalar.checked_sub(field.shape.scalars()) {
                Some(rest) => scalar = rest,
                None => return (index, scalar),
            }
        }
        unreachable!("a value has no more scalars than its shape")
    }

    /// What its scalar of this number is.
    pub fn number(self, scalar: usize) -> Number {
        if let Self::Vector(number, _) = self {
            return number;
        }
        let (index, scalar) = self.locate(scalar);
        self.part(index).number(scalar)
    }
}
