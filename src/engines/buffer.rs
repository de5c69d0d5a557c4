//! Materials, lights and your own structs as the bytes of a GPU's buffer.
//!
//! ```
//! use rimlight::{Cel, PointLight, buffer::Layout};
//!
//! let uniform = Layout::Uniform.bytes(&[Cel::DEFAULT]);
//! let storage = Layout::Storage.bytes(&[PointLight::DEFAULT; 8]);
//! assert_eq!((uniform.len(), storage.len()), (48, 8 * 64));
//! ```

use crate::LengthError;
use crate::math::Value;
use crate::math::packing::Packing;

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
        self.packing().size(T::SHAPE)
    }

    /// The bytes of an array of `values`, or of the one value in it. The gaps are zeros.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn bytes<T: Value<Scalar = f32>>(self, values: &[T]) -> std::vec::Vec<u8> {
        let mut bytes = std::vec![0; values.len() * self.size::<T>()];
        self.packing().place(values, &mut bytes);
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
        self.packing().place(values, out);
        Ok(())
    }

    const fn packing(self) -> Packing {
        match self {
            Self::Uniform => Packing::Std140,
            Self::Storage => Packing::Std430,
        }
    }
}
