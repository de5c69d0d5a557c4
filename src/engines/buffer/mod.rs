//! Materials, lights and your own structs as the bytes of a GPU's buffer.
//!
//! ```
//! use rimlight::{Cel, PointLight, buffer::Layout};
//!
//! let uniform = Layout::Uniform.bytes(&[Cel::DEFAULT]);
//! let storage = Layout::Storage.bytes(&[PointLight::DEFAULT; 8]);
//! assert_eq!((uniform.len(), storage.len()), (48, 8 * 64));
//! ```

#[doc(hidden)]
pub mod shader_type;

use crate::LengthError;
use crate::math::Value;
use crate::math::internal::Type;

/// The bytes of one `f32`.
const FLOAT: usize = size_of::<f32>();

/// Where a shader looks for each number of a buffer.
///
/// These are the layouts of WGSL and GLSL. HLSL and Metal pack their buffers in other ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// WGSL's `var<uniform>`, and GLSL's `std140`. Each struct and each element of an array starts
    /// at a multiple of 16 bytes. WGSL does not pad by itself, so where the printed code has a twin
    /// such as `RlCelStd140`, declare that in the uniform.
    Uniform,
    /// WGSL's `var<storage>`, and GLSL's `std430`.
    Storage,
}

impl Layout {
    /// The bytes that one `T` takes, alone or in an array.
    ///
    /// ```
    /// use rimlight::{Cel, buffer::Layout};
    ///
    /// assert_eq!((Layout::Uniform.size::<Cel>(), Layout::Storage.size::<Cel>()), (48, 36));
    /// ```
    #[must_use]
    pub const fn size<T: Value<Scalar = f32>>(self) -> usize {
        self.extent(T::TYPE).next_multiple_of(self.aggregate(self.alignment(T::TYPE)))
    }

    /// The bytes of an array of `values`, or of the one value in it. The gaps are zeros.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn bytes<T: Value<Scalar = f32>>(self, values: &[T]) -> std::vec::Vec<u8> {
        let mut bytes = std::vec![0; values.len() * self.size::<T>()];
        self.place(values, &mut bytes);
        bytes
    }

    /// Writes the bytes of an array of `values` to `out`, with zeros in the gaps. Nothing is
    /// allocated.
    ///
    /// ```
    /// use rimlight::{Cel, buffer::Layout};
    ///
    /// let mut bytes = [0; Layout::Uniform.size::<Cel>()];
    /// Layout::Uniform.write(&[Cel::DEFAULT], &mut bytes)?;
    /// assert_eq!(bytes[..4], Cel::DEFAULT.smoothness.to_le_bytes());
    /// # Ok::<(), rimlight::LengthError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` is not exactly [`size`](Self::size) bytes for each value. It is then left as it was.
    pub fn write<T: Value<Scalar = f32>>(
        self,
        values: &[T],
        out: &mut [u8],
    ) -> Result<(), LengthError> {
        LengthError::check(
            "out",
            out.len(),
            "Layout::bytes(values)",
            values.len() * self.size::<T>(),
        )?;
        out.fill(0);
        self.place(values, out);
        Ok(())
    }

    fn place<T: Value<Scalar = f32>>(self, values: &[T], out: &mut [u8]) {
        for index in 0..T::LEN {
            let offset = self.offset(T::TYPE, index);
            for (value, bytes) in values.iter().zip(out.chunks_exact_mut(self.size::<T>())) {
                bytes[offset..][..FLOAT].copy_from_slice(&value.component(index).to_le_bytes());
            }
        }
    }

    /// Whether a uniform pads this type, or a struct in it, more than a storage buffer does.
    #[cfg(feature = "catalog")]
    pub(crate) fn differ_for(ty: Type) -> bool {
        let Type::Struct(declared) = ty else { return false };
        Self::Uniform.alignment(ty) != Self::Storage.alignment(ty)
            || declared.fields.iter().any(|field| Self::differ_for(field.ty))
    }

    /// The alignment of a struct or an array, from the largest of its members'.
    const fn aggregate(self, largest: usize) -> usize {
        match self {
            Self::Uniform => largest.next_multiple_of(16),
            Self::Storage => largest,
        }
    }

    const fn alignment(self, ty: Type) -> usize {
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
    fn offset(self, ty: Type, mut index: usize) -> usize {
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
