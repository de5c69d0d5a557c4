//! The peer on the `wide` crate. `speed/work.rs` has the layout of each work's numbers.

use std::array::from_fn;
use wide::f32x16 as F;

type V = [F; 3];

#[inline(always)]
fn splat3(from: &[f32]) -> V {
    from_fn(|index| F::splat(from[index]))
}

#[inline(always)]
fn three(from: &[F]) -> V {
    [from[0], from[1], from[2]]
}

#[inline(always)]
fn dot(a: V, b: V) -> F {
    a[2].mul_add(b[2], a[1].mul_add(b[1], a[0] * b[0]))
}

#[inline(always)]
fn saturate(x: F) -> F {
    x.fast_max(F::ZERO).fast_min(F::ONE)
}

#[inline(always)]
fn ease(ramp: F) -> F {
    let t = saturate(ramp);
    t * t * t.mul_add(F::splat(-2.0), F::splat(3.0))
}

#[inline(always)]
fn lobe(n: V, l: V, v: V, shininess: f32) -> F {
    let h: V = from_fn(|index| l[index] + v[index]);
    saturate(dot(n, h) / dot(h, h).fast_max(F::splat(1e-12)).sqrt()).powf_simd(F::splat(shininess))
}

#[inline(always)]
fn falloff(d2: F, range: f32) -> F {
    let ratio = d2 * (range * range).recip();
    let window = ratio.mul_neg_add(ratio, F::ONE).fast_max(F::ZERO);
    window * window / d2
}

/// Exports a work that maps `$inputs` vectors and `$uniforms` numbers to an array of vectors.
macro_rules! work {
    ($name:ident, $inputs:literal, $uniforms:literal, |$p:ident, $u:ident| $results:expr) => {
        /// # Safety
        ///
        /// The planes and results hold `len` floats each, which is a multiple of 16.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            planes: &[*const [f32; 16]; $inputs],
            uniforms: &[f32; $uniforms],
            results: *const *mut [f32; 16],
            len: i32,
        ) {
            let (planes, $u) = (*planes, *uniforms);
            for at in 0..len as usize / 16 {
                // SAFETY: the caller's promise.
                let $p: [F; $inputs] =
                    from_fn(|index| F::from_array(unsafe { *planes[index].add(at) }));
                for (index, result) in $results.into_iter().enumerate() {
                    // SAFETY: the caller's promise.
                    unsafe { *(*results.add(index)).add(at) = result.to_array() };
                }
            }
        }
    };
}

work!(rim, 6, 1, |p, u| {
    [(1.0 - saturate(dot(three(&p), three(&p[3..])))).powf_simd(F::splat(u[0]))]
});

work!(blinn_phong, 9, 1, |p, u| {
    let (n, l) = (three(&p), three(&p[3..]));
    [dot(n, l).simd_gt(F::ZERO) & lobe(n, l, three(&p[6..]), u[0])]
});

work!(schlick, 1, 2, |p, u| {
    let m = 1.0 - saturate(p[0]);
    [((m * m) * (m * m) * m).mul_add(F::splat(u[1] - u[0]), F::splat(u[0]))]
});

work!(bands, 1, 2, |p, u| {
    let s = saturate(p[0]) * u[0];
    let k = (s + 0.5).floor().fast_max(F::ONE).fast_min(F::splat(u[0] - 1.0));
    [(k - 1.0 + ease((s - k).mul_add(F::splat(u[1].recip()), F::HALF))) * (u[0] - 1.0).recip()]
});

work!(spot, 3, 9, |p, u| {
    let d: V = from_fn(|index| p[index] - u[index]);
    let d2 = dot(d, d).fast_max(F::splat(6.1e-5));
    let cone = saturate((dot(d, splat3(&u[3..])) / d2.sqrt() - u[8]) * (u[7] - u[8]).recip());
    [falloff(d2, u[6]) * cone * cone]
});

/// What one light adds, before its colour.
#[inline(always)]
fn toon(u: &[f32; 70], n: V, l: V, v: V, reach: F, edge: F) -> F {
    let exposure = saturate(dot(n, l)) * reach;
    let glint = lobe(n, l, v, (10.0 * u[0] + 1.0).exp2()) * exposure * u[0];
    let rim = edge * exposure.powf_simd(F::splat(u[1]));
    let specular = ease((glint - ((1.0 - u[0]) * u[3] + u[4])) * (u[0] * u[3]).recip());
    let shine = specular.fast_max(ease((rim - (u[7] - 0.5 * u[8])) * u[8].recip()));
    ease(exposure * u[2].recip()) + shine * u[0]
}

work!(cel, 9, 70, |p, u| {
    let (n, v) = (three(&p[3..]), three(&p[6..]));
    let edge = (1.0 - dot(n, v)).fast_max(F::ZERO);
    let sun = toon(&u, n, splat3(&u[15..]), v, F::ONE, edge);
    let mut sum: V = from_fn(|index| sun * u[18 + index] + u[12 + index]);
    for lamp in u[21..].chunks_exact(7) {
        let d: V = from_fn(|index| lamp[index] - p[index]);
        let d2 = dot(d, d).fast_max(F::splat(6.1e-5));
        let (reach, scale) = (ease(falloff(d2, lamp[6]) * u[5].recip()), 1.0 / d2.sqrt());
        let lit = toon(&u, n, from_fn(|index| d[index] * scale), v, reach, edge);
        sum = from_fn(|index| lit.mul_add(F::splat(lamp[3 + index]), sum[index]));
    }
    from_fn::<F, 3, _>(|index| sum[index] * u[9 + index])
});
