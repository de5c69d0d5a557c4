//! Swizzles, and the ways from a vector of two or four back to one of three.
//!
//! glam has two vectors of three and only one of four, so the vector that `xyz` gives is a parameter of
//! its trait. For `V::Vec4` the compiler takes it from the bound in [`Vector`], and gets `V`. The
//! methods borrow `self`, so that glam's own win where both apply.

use super::integer::{Integer, Word};
use super::{Operand, Real, Value, Vector, Vector2, Vector4};

macro_rules! swizzles {
    ($($(#[$doc:meta])* $Trait:ident [$($two:ident)+] [$($three:ident)+] [$($four:ident)+])*) => {$(
        $(#[$doc])*
        #[expect(missing_docs, reason = "a swizzle's name says it all")]
        pub trait $Trait<Two, Three, Four> {
            #[doc(hidden)]
            fn pick2(&self, letters: &str) -> Two;
            #[doc(hidden)]
            fn pick3(&self, letters: &str) -> Three;
            #[doc(hidden)]
            fn pick4(&self, letters: &str) -> Four;

            $(#[inline(always)] fn $two(&self) -> Two { self.pick2(stringify!($two)) })+
            $(#[inline(always)] fn $three(&self) -> Three { self.pick3(stringify!($three)) })+
            $(#[inline(always)] fn $four(&self) -> Four { self.pick4(stringify!($four)) })+
        }
    )*};
}

swizzles! {
    /// The swizzles of a vector of two, such as `v.yx()`. Sealed.
    Swizzles2
        [xx xy yx yy]
        [xxx xxy xyx xyy yxx yxy yyx yyy]
        [
            xxxx xxxy xxyx xxyy xyxx xyxy xyyx xyyy yxxx yxxy yxyx yxyy yyxx yyxy yyyx
            yyyy
        ]

    /// The swizzles of a vector of three, such as `v.xz()`. Sealed.
    Swizzles3
        [xx xy xz yx yy yz zx zy zz]
        [
            xxx xxy xxz xyx xyy xyz xzx xzy xzz yxx yxy yxz yyx yyy yyz yzx yzy yzz zxx
            zxy zxz zyx zyy zyz zzx zzy zzz
        ]
        [
            xxxx xxxy xxxz xxyx xxyy xxyz xxzx xxzy xxzz xyxx xyxy xyxz xyyx xyyy xyyz
            xyzx xyzy xyzz xzxx xzxy xzxz xzyx xzyy xzyz xzzx xzzy xzzz yxxx yxxy yxxz
            yxyx yxyy yxyz yxzx yxzy yxzz yyxx yyxy yyxz yyyx yyyy yyyz yyzx yyzy yyzz
            yzxx yzxy yzxz yzyx yzyy yzyz yzzx yzzy yzzz zxxx zxxy zxxz zxyx zxyy zxyz
            zxzx zxzy zxzz zyxx zyxy zyxz zyyx zyyy zyyz zyzx zyzy zyzz zzxx zzxy zzxz
            zzyx zzyy zzyz zzzx zzzy zzzz
        ]

    /// The swizzles of a vector of four, such as `v.xyz()`. Sealed.
    Swizzles4
        [xx xy xz xw yx yy yz yw zx zy zz zw wx wy wz ww]
        [
            xxx xxy xxz xxw xyx xyy xyz xyw xzx xzy xzz xzw xwx xwy xwz xww yxx yxy yxz
            yxw yyx yyy yyz yyw yzx yzy yzz yzw ywx ywy ywz yww zxx zxy zxz zxw zyx zyy
            zyz zyw zzx zzy zzz zzw zwx zwy zwz zww wxx wxy wxz wxw wyx wyy wyz wyw wzx
            wzy wzz wzw wwx wwy wwz www
        ]
        [
            xxxx xxxy xxxz xxxw xxyx xxyy xxyz xxyw xxzx xxzy xxzz xxzw xxwx xxwy xxwz
            xxww xyxx xyxy xyxz xyxw xyyx xyyy xyyz xyyw xyzx xyzy xyzz xyzw xywx xywy
            xywz xyww xzxx xzxy xzxz xzxw xzyx xzyy xzyz xzyw xzzx xzzy xzzz xzzw xzwx
            xzwy xzwz xzww xwxx xwxy xwxz xwxw xwyx xwyy xwyz xwyw xwzx xwzy xwzz xwzw
            xwwx xwwy xwwz xwww yxxx yxxy yxxz yxxw yxyx yxyy yxyz yxyw yxzx yxzy yxzz
            yxzw yxwx yxwy yxwz yxww yyxx yyxy yyxz yyxw yyyx yyyy yyyz yyyw yyzx yyzy
            yyzz yyzw yywx yywy yywz yyww yzxx yzxy yzxz yzxw yzyx yzyy yzyz yzyw yzzx
            yzzy yzzz yzzw yzwx yzwy yzwz yzww ywxx ywxy ywxz ywxw ywyx ywyy ywyz ywyw
            ywzx ywzy ywzz ywzw ywwx ywwy ywwz ywww zxxx zxxy zxxz zxxw zxyx zxyy zxyz
            zxyw zxzx zxzy zxzz zxzw zxwx zxwy zxwz zxww zyxx zyxy zyxz zyxw zyyx zyyy
            zyyz zyyw zyzx zyzy zyzz zyzw zywx zywy zywz zyww zzxx zzxy zzxz zzxw zzyx
            zzyy zzyz zzyw zzzx zzzy zzzz zzzw zzwx zzwy zzwz zzww zwxx zwxy zwxz zwxw
            zwyx zwyy zwyz zwyw zwzx zwzy zwzz zwzw zwwx zwwy zwwz zwww wxxx wxxy wxxz
            wxxw wxyx wxyy wxyz wxyw wxzx wxzy wxzz wxzw wxwx wxwy wxwz wxww wyxx wyxy
            wyxz wyxw wyyx wyyy wyyz wyyw wyzx wyzy wyzz wyzw wywx wywy wywz wyww wzxx
            wzxy wzxz wzxw wzyx wzyy wzyz wzyw wzzx wzzy wzzz wzzw wzwx wzwy wzwz wzww
            wwxx wwxy wwxz wwxw wwyx wwyy wwyz wwyw wwzx wwzy wwzz wwzw wwwx wwwy wwwz
            wwww
        ]
}

/// The components of `vector` that these letters name.
#[inline(always)]
pub fn picked<T: Value>(vector: impl Value<Scalar = T::Scalar>, letters: &str) -> T {
    // In the alphabet, w stands before x.
    T::build(
        0,
        #[inline(always)]
        |at| vector.component(usize::from(letters.as_bytes()[at] - b'w' + 3) % 4),
    )
}

macro_rules! impl_picks {
    ([$($generics:tt)*] $Trait:ident<$Two:ty, $Three:ty, $Four:ty> for $ty:ty) => {
        impl<$($generics)*> $Trait<$Two, $Three, $Four> for $ty {
            impl_picks!(@each pick2 $Two, pick3 $Three, pick4 $Four);
        }
    };
    (@each $($pick:ident $Picked:ty),*) => {$(
        #[inline(always)]
        fn $pick(&self, letters: &str) -> $Picked {
            $crate::math::swizzle::picked(*self, letters)
        }
    )*};
}

pub(super) use impl_picks;

impl_picks!([V: Vector2] Swizzles2<V, V::Vec3, <V::Vec3 as Vector>::Vec4> for V);
impl_picks!([V: Vector] Swizzles3<V::Vec2, V, V::Vec4> for V);
impl_picks!([V: Vector4] Swizzles4< <V::Vec3 as Vector>::Vec2, V::Vec3, V> for V);

macro_rules! of_integers {
    ($($Trait:ident $len:literal)*) => {$(
        impl_picks!(
            [W: Word, R: Real] $Trait<Integer<W, R, 2>, Integer<W, R, 3>, Integer<W, R, 4>> for Integer<W, R, $len>
        );
    )*};
}

of_integers!(Swizzles2 2 Swizzles3 3 Swizzles4 4);

/// A vector of two, which a third component makes a `V`. Sealed.
pub trait Widen<V: Value<Scalar = Self::Scalar>>: Value {
    /// With a third component.
    #[inline(always)]
    fn extend(self, z: impl Operand<Self::Scalar>) -> V {
        let all = [self.component(0), self.component(1), z.resolve(self.first_component())];
        V::build(
            0,
            #[inline(always)]
            |at| all[at],
        )
    }
}

impl<V: Vector2> Widen<V::Vec3> for V {}

/// A vector of four, whose first three components are a `V`. Sealed.
pub trait Narrow<V: Value<Scalar = Self::Scalar>>: Value {
    /// The first three components.
    #[inline(always)]
    fn truncate(self) -> V {
        picked(self, "xyz")
    }
}

impl<V: Vector4> Narrow<V::Vec3> for V {}
