//! Where a value's scalars lie in a GPU's buffer.

use super::Value;
use super::value::Type;

/// The bytes of one `f32`.
pub const FLOAT: usize = size_of::<f32>();

/// GLSL's rules for uniform and for storage buffers, which are also WGSL's.
#[derive(Clone, Copy)]
pub enum Packing {
    Std140,
    Std430,
}

impl Packing {
    /// The bytes that a value takes, alone or in an array.
    pub const fn size(self, ty: Type) -> usize {
        self.extent(ty).next_multiple_of(self.aggregate(self.alignment(ty)))
    }

    /// Writes an array of `values`, and leaves the gaps as they are.
    pub fn place<T: Value<Scalar = f32>>(self, values: &[T], out: &mut [u8]) {
        for index in 0..T::LEN {
            let offset = self.offset(T::TYPE, index);
            for (value, bytes) in values.iter().zip(out.chunks_exact_mut(self.size(T::TYPE))) {
                bytes[offset..][..FLOAT].copy_from_slice(&value.component(index).to_le_bytes());
            }
        }
    }

    /// Whether a uniform pads this type, or a struct in it, more than a storage buffer does.
    #[cfg(feature = "catalog")]
    pub fn differ_for(ty: Type) -> bool {
        let Type::Struct(declared) = ty else { return false };
        Self::Std140.alignment(ty) != Self::Std430.alignment(ty)
            || declared.fields.iter().any(|field| Self::differ_for(field.ty))
    }

    /// The alignment of a struct or an array, from the largest of its members'.
    const fn aggregate(self, largest: usize) -> usize {
        match self {
            Self::Std140 => largest.next_multiple_of(16),
            Self::Std430 => largest,
        }
    }

    pub const fn alignment(self, ty: Type) -> usize {
        let Type::Struct(declared) = ty else {
            return FLOAT * ty.scalars().next_power_of_two();
        };
        let (mut largest, mut fields) = (FLOAT, declared.fields);
        while let [field, rest @ ..] = fields {
            let own = self.alignment(field.ty);
            (largest, fields) = (if own > largest { own } else { largest }, rest);
        }
        self.aggregate(largest)
    }

    /// The bytes that a field takes. A `vec3` leaves room for a float behind it.
    const fn extent(self, ty: Type) -> usize {
        let Type::Struct(declared) = ty else {
            return FLOAT * ty.scalars();
        };
        let (mut end, mut fields) = (0_usize, declared.fields);
        while let [field, rest @ ..] = fields {
            end = end.next_multiple_of(self.alignment(field.ty)) + self.extent(field.ty);
            fields = rest;
        }
        end.next_multiple_of(self.alignment(ty))
    }

    /// Where the type's scalar of this number starts.
    pub fn offset(self, ty: Type, mut index: usize) -> usize {
        let Type::Struct(declared) = ty else {
            return FLOAT * index;
        };
        let mut start: usize = 0;
        for field in declared.fields {
            start = start.next_multiple_of(self.alignment(field.ty));
            if index < field.ty.scalars() {
                return start + self.offset(field.ty, index);
            }
            index -= field.ty.scalars();
            start += self.extent(field.ty);
        }
        unreachable!("a value has no more scalars than its type")
    }
}
