//! Built-ins that take a literal in any place.
//!
//! The public ones cannot, since a caller may name their type parameters or leave an argument's
//! type to be inferred. [`shader!`](super::shader) puts one of these in scope for a function that
//! has a literal where the public one takes none. Each is alone in a module: the macro may import
//! it several times in one body, which Rust allows only for a glob.
#![expect(missing_docs, reason = "the public built-ins document these")]

macro_rules! binary {
    ($($name:ident<$T:ident: $bound:ident> -> $output:ty;)*) => {$(
        pub mod $name {
            use crate::math::{self, *};

            #[inline(always)]
            pub fn $name<A: Join<B, Output = $T>, B, $T: $bound>(a: A, b: B) -> $output {
                let [a, b] = a.join(b);
                math::$name(a, b)
            }
        }
    )*};
}

binary! {
    min<T: Channels> -> T;
    max<T: Channels> -> T;
    pow<T: Channels> -> T;
    step<T: Channels> -> T;
    less<R: Real> -> Mask<R>;
    greater<R: Real> -> Mask<R>;
    at_most<R: Real> -> Mask<R>;
    at_least<R: Real> -> Mask<R>;
    equal<R: Real> -> Mask<R>;
}

pub mod mul_add {
    use crate::math::{self, Join, Operand, Real};

    #[inline(always)]
    pub fn mul_add<A: Join<B, Output = R>, B, R: Real>(a: A, b: B, c: impl Operand<R>) -> R {
        let [a, b] = a.join(b);
        math::mul_add(a, b, c)
    }
}

pub mod mix {
    use crate::math::internal::Primitives;
    use crate::math::{Channels, Join};

    #[inline(always)]
    pub fn mix<A, B, Ends, Share, T>(a: A, b: B, t: Share) -> T
    where
        A: Join<B, Output = Ends>,
        Ends: Join<Share, Output = T>,
        Share: Copy,
        T: Channels,
    {
        let [a, b] = a.join(b);
        let ([a, share], [b, _]) = (a.join(t), b.join(t));
        T::build(
            0,
            #[inline(always)]
            |at| a.component(at).op_mix(b.component(at), share.component(at)),
        )
    }
}

pub mod select {
    use crate::math::{Channels, Join, Mask, Real};

    #[inline(always)]
    pub fn select<R, A, B, Arms, T>(mask: Mask<R>, yes: A, no: B) -> T
    where
        R: Real,
        A: Join<B, Output = Arms>,
        Arms: Join<R, Output = T>,
        T: Channels<Scalar = R>,
    {
        let [yes, no] = yes.join(no);
        let ([yes, _], [no, _]) = (yes.join(mask.like), no.join(mask.like));
        yes.zip(
            no,
            #[inline(always)]
            |yes, no| R::op_select(mask.bits, yes, no),
        )
    }
}
