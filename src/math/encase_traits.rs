//! encase's traits for the structs of [`shader!`](crate::shader). Not part of the stable API.
//!
//! There are two macros, since a `cfg` inside one would test the features of the user's crate.

#[cfg(not(feature = "encase"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_type {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "encase")]
#[doc(hidden)]
#[macro_export]
macro_rules! __shader_type {
    ([$($generics:tt)*] $ty:ty) => {
        use $crate::math::internal::encase as __encase;

        impl<$($generics)*> __encase::ShaderType for $ty {
            type ExtraMetadata = ();
            const METADATA: __encase::Metadata<()> = __encase::metadata::<Self>();
            const UNIFORM_COMPAT_ASSERT: fn() = __encase::assert_uniform::<Self>;
        }

        impl<$($generics)*> __encase::ShaderSize for $ty {}

        impl<$($generics)*> __encase::WriteInto for $ty {
            fn write_into<__B: __encase::BufferMut>(&self, writer: &mut __encase::Writer<__B>) {
                __encase::write(*self, writer);
            }
        }

        impl<$($generics)*> __encase::ReadFrom for $ty {
            fn read_from<__B: __encase::BufferRef>(&mut self, reader: &mut __encase::Reader<__B>) {
                *self = __encase::read(reader);
            }
        }

        impl<$($generics)*> __encase::CreateFrom for $ty {
            fn create_from<__B: __encase::BufferRef>(reader: &mut __encase::Reader<__B>) -> Self {
                __encase::read(reader)
            }
        }
    };
}

/// What the implementations call.
#[cfg(feature = "encase")]
#[expect(missing_docs, reason = "encase's traits document these")]
pub mod encase {
    use crate::math::Value;
    use crate::math::packing::{FLOAT, Packing::Std140, Packing::Std430};
    pub use ::encase::private::{
        BufferMut, BufferRef, CreateFrom, Metadata, ReadFrom, Reader, ShaderSize, ShaderType,
        WriteInto, Writer,
    };
    use core::any::type_name;

    /// Like WGSL, encase has one layout, and refuses as a uniform what would need another.
    pub const fn metadata<T: Value<Scalar = f32>>() -> Metadata<()> {
        let (alignment, size) = (Std430.alignment(T::SHAPE), Std430.size(T::SHAPE));
        let mut metadata = Metadata::from_alignment_and_size(alignment as u64, size as u64);
        metadata.has_uniform_min_alignment = true;
        metadata
    }

    pub fn assert_uniform<T: Value<Scalar = f32>>() {
        assert!(
            (0..T::LEN).all(|at| Std140.offset(T::SHAPE, at) == Std430.offset(T::SHAPE, at)),
            "`{}` cannot be a uniform: a struct in it, and the field after that, must each start \
             at a multiple of 16 bytes, and so must each element of an array and each column of a matrix",
            type_name::<T>()
        );
    }

    pub fn write<T: Value<Scalar = f32>>(value: T, writer: &mut Writer<impl BufferMut>) {
        let mut bytes = std::vec![0; Std430.size(T::SHAPE)];
        Std430.place(&[value], &mut bytes);
        writer.write_slice(&bytes);
    }

    pub fn read<T: Value<Scalar = f32>>(reader: &mut Reader<impl BufferRef>) -> T {
        let mut bytes = std::vec![0; Std430.size(T::SHAPE)];
        reader.read_slice(&mut bytes);
        let (floats, _) = bytes.as_chunks();
        T::build(0, |at| f32::from_le_bytes(floats[Std430.offset(T::SHAPE, at) / FLOAT]))
    }
}
