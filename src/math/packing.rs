//! Where a value's scalars lie in a GPU's buffer.

use super::Value;
use super::shape::Shape;

/// The bytes of one scalar.
pub const FLOAT: usize = size_of::<f32>();

/// GLSL's rules for uniform and for storage buffers, which are also WGSL's. A matrix lies like an array
/// of its columns.
#[derive(Clone, Copy)]
pub enum Packing {
    Std140,
    Std430,
}

impl Packing {
    /// The bytes that a value takes, alone or in an array.
    pub const fn size(self, shape: Shape) -> usize {
        self.extent(shape).next_multiple_of(self.aggregate(self.alignment(shape)))
    }

    /// Writes an array of `values`, and leaves the gaps as they are.
    pub fn place<T: Value<Scalar = f32>>(self, values: &[T], out: &mut [u8]) {
        for index in 0..T::LEN {
            let offset = self.offset(T::SHAPE, index);
            for (value, bytes) in values.iter().zip(out.chunks_exact_mut(self.size(T::SHAPE))) {
                bytes[offset..][..FLOAT].copy_from_slice(&value.component(index).to_le_bytes());
            }
        }
    }

    /// The alignment of a struct or an array, from the largest of its members'.
    const fn aggregate(self, largest: usize) -> usize {
        match self {
            Self::Std140 => largest.next_multiple_of(16),
            Self::Std430 => largest,
        }
    }

    pub const fn alignment(self, shape: Shape) -> usize {
        let mut fields = match shape {
            Shape::Vector(_, len) => return FLOAT * len.next_power_of_two(),
            Shape::Struct(declared) => declared.fields,
            _ => return self.aggregate(self.alignment(shape.part(0))),
        };
        let mut largest = FLOAT;
        while let [field, rest @ ..] = fields {
            let own = self.alignment(field.shape);
            (largest, fields) = (if own > largest { own } else { largest }, rest);
        }
        self.aggregate(largest)
    }

    /// The bytes that a field takes. A `vec3` leaves room for a float behind it.
    const fn extent(self, shape: Shape) -> usize {
        let last = shape.count() - 1;
        match shape {
            Shape::Vector(_, len) => FLOAT * len,
            _ => (self.start(shape, last) + self.extent(shape.part(last)))
                .next_multiple_of(self.alignment(shape)),
        }
    }

    /// Where a column, an element or a field starts.
    const fn start(self, shape: Shape, index: usize) -> usize {
        let Shape::Struct(_) = shape else { return index * self.size(shape.part(0)) };
        let (mut start, mut field) = (0_usize, 0);
        while field < index {
            start += self.extent(shape.part(field));
            field += 1;
            start = start.next_multiple_of(self.alignment(shape.part(field)));
        }
        start
    }

    /// Where the scalar of this number starts.
    pub fn offset(self, shape: Shape, scalar: usize) -> usize {
        if let Shape::Vector(..) = shape {
            return FLOAT * scalar;
        }
        let (index, scalar) = shape.locate(scalar);
        self.start(shape, index) + self.offset(shape.part(index), scalar)
    }
}
