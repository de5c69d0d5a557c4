//! Any input or output, a tile at a time.
//!
//! A kernel is compiled again for each call's types. Work on tiles sees its inputs and its output only
//! through [`Feed`] and [`Drain`], so all calls share it.

use crate::cpu::simd::lanes::Lanes;
use crate::cpu::simd::register::Register;
use crate::cpu::simd::tile::{MAX_TILE, Planes, Tile, vectorised};
use crate::math::internal::Triple;
use core::ops::Range;

/// An input of any type.
pub trait Feed: Sync {
    /// Whether all elements have one value.
    fn is_same(&self) -> bool {
        false
    }

    /// All its elements, if they are vectors that lie in planes.
    fn planes(&self) -> Option<[&[f32]; 3]> {
        None
    }

    /// The floats of these elements in a row, or those of the one value, for an input that has no planes.
    /// They are copied to `spare` unless they lie in memory like that.
    fn packed<'a>(&'a self, elements: Range<usize>, spare: &'a mut [f32]) -> &'a [f32];
}

/// An output of vectors, of any type.
pub trait Drain {
    /// All its elements, if they lie in planes.
    fn planes(&mut self) -> Option<[&mut [f32]; 3]> {
        None
    }

    /// The floats of these elements, if they lie as x y z x y z …
    fn packed(&mut self, _elements: Range<usize>) -> Option<&mut [f32]> {
        None
    }

    /// Sets the elements from `start` on, unless they are planar.
    fn take(&mut self, start: usize, vectors: &[[f32; 3]]);
}

/// Room for a tile's elements of `N` floats, on their way from a [`Feed`] or to a [`Drain`].
pub type Spare<const N: usize = 3> = [[f32; N]; MAX_TILE];

/// An input of vectors with its type erased.
#[derive(Clone, Copy)]
pub enum Vectors<'a> {
    Same([f32; 3]),
    Planar([&'a [f32]; 3]),
    Other(&'a dyn Feed),
}

impl<'a> Vectors<'a> {
    #[inline(always)]
    pub fn of(input: &'a impl Feed) -> Self {
        match input.planes() {
            Some(planes) => Self::Planar(planes),
            None if input.is_same() => Self::Same(only(input)),
            None => Self::Other(input),
        }
    }
}

/// The `N` floats of an input that [is the same](Feed::is_same) for all elements.
#[inline(always)]
pub fn only<const N: usize>(from: &(impl Feed + ?Sized)) -> [f32; N] {
    let mut floats = [0.0; N];
    from.packed(0..0, &mut floats);
    floats
}

/// Sets a tile's first lanes to these elements, which are structs of `N` floats.
#[inline(never)]
pub fn read_structs<const N: usize>(from: &dyn Feed, elements: Range<usize>, to: &mut Tile<N>) {
    let mut spare: Spare<N> = [[0.0; N]; _];
    let structs = from.packed(elements, spare.as_flattened_mut()).as_chunks::<N>().0;
    for (index, lanes) in to.0.iter_mut().enumerate() {
        lanes.iter_mut().zip(structs).for_each(|(lane, floats)| *lane = floats[index]);
    }
}

/// An input of vectors, and a tile for those that must be copied.
pub struct Reader<'a> {
    from: &'a Vectors<'a>,
    tile: &'a mut Tile<3>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new<R: Register>(token: R::Token, from: &'a Vectors<'a>, tile: &'a mut Tile<3>) -> Self {
        if let Vectors::Same(floats) = from {
            for (lanes, &float) in tile.0.iter_mut().zip(floats) {
                R::splat(token, float).store(lanes);
            }
        }
        Self { from, tile }
    }

    /// A tile that starts with these vectors.
    #[inline(always)]
    pub fn read<R: Register>(
        &mut self,
        token: R::Token,
        elements: Range<usize>,
        spare: &mut Spare,
    ) -> Planes<'_> {
        match *self.from {
            Vectors::Same(_) => {}
            Vectors::Planar([x, y, z]) => {
                match (whole(x, &elements), whole(y, &elements), whole(z, &elements)) {
                    (Some(x), Some(y), Some(z)) => return Planes([x, y, z]),
                    _ => copy_planar([x, y, z], elements, self.tile),
                }
            }
            Vectors::Other(from) => {
                copy_packed::<R>(token, from.packed(elements, spare.as_flattened_mut()), self.tile)
            }
        }
        self.tile.planes()
    }
}

#[inline(never)]
fn copy_planar(planes: [&[f32]; 3], elements: Range<usize>, to: &mut Tile<3>) {
    for (lanes, plane) in to.0.iter_mut().zip(planes) {
        lanes[..elements.len()].copy_from_slice(&plane[elements.clone()]);
    }
}

#[inline(never)]
fn copy_packed<R: Register>(token: R::Token, floats: &[f32], to: &mut Tile<3>) {
    if floats.len() < 3 * R::WIDTH {
        let mut padded = [0.0; 3 * MAX_TILE];
        padded[..floats.len()].copy_from_slice(floats);
        return copy_packed::<R>(token, &padded, to);
    }
    vectorised!(token, {
        let [x, y, z] = R::load3(token, floats);
        to.set(Triple([Lanes::varying(x), Lanes::varying(y), Lanes::varying(z)]));
    });
}

/// The tile that starts with these elements, if the plane is that long.
#[inline(always)]
fn whole<'a>(plane: &'a [f32], elements: &Range<usize>) -> Option<&'a [f32; MAX_TILE]> {
    plane.get(elements.start..elements.start.wrapping_add(MAX_TILE))?.first_chunk()
}

/// An output, and a tile for vectors that must be copied.
pub struct Writer<'a> {
    to: Target<'a>,
    tile: &'a mut Tile<3>,
}

enum Target<'a> {
    Planar([&'a mut [f32]; 3]),
    Other(&'a mut dyn Drain),
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(to: &'a mut dyn Drain, tile: &'a mut Tile<3>) -> Self {
        if to.planes().is_none() {
            return Self { to: Target::Other(to), tile };
        }
        Self { to: Target::Planar(to.planes().expect("it has them")), tile }
    }

    /// Sets these elements to the first of the vectors.
    #[inline(always)]
    pub fn write<R: Register>(
        &mut self,
        vectors: Triple<Lanes<R>>,
        elements: Range<usize>,
        spare: &mut Spare,
    ) {
        if let Target::Planar([x, y, z]) = &mut self.to
            && elements.len() == R::WIDTH
        {
            let [x, y, z] = [
                &mut x[elements.start..][..R::WIDTH],
                &mut y[elements.start..][..R::WIDTH],
                &mut z[elements.start..][..R::WIDTH],
            ];
            vectors[0].register.store(x);
            vectors[1].register.store(y);
            vectors[2].register.store(z);
        } else {
            self.tile.set(vectors);
            self.copy::<R>(vectors[0].register.token(), elements, spare);
        }
    }

    #[inline(never)]
    fn copy<R: Register>(&mut self, token: R::Token, elements: Range<usize>, spare: &mut Spare) {
        let (start, len, tile) = (elements.start, elements.len(), &*self.tile);
        match &mut self.to {
            Target::Planar(planes) => {
                for (plane, lanes) in planes.iter_mut().zip(&tile.0) {
                    plane[elements.clone()].copy_from_slice(&lanes[..len]);
                }
            }
            Target::Other(to) => {
                let room = to.packed(elements).filter(|_| len == R::WIDTH);
                let (has_room, floats) = (room.is_some(), room.unwrap_or(spare.as_flattened_mut()));
                vectorised!(token, {
                    let [x, y, z] = tile.planes().get::<R>(token).0;
                    R::store3([x.register, y.register, z.register], floats);
                });
                if !has_room {
                    to.take(start, &spare[..len]);
                }
            }
        }
    }
}
