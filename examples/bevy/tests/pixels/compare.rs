//! How far a picture of Bevy's is from the CPU's.

use crate::cpu::Cpu;
use bevy::prelude::*;
use std::fmt;

/// How many steps of 255 a channel may be out.
const STEPS: f32 = 2.0;

/// A mesh is not the true ball, so on an edge a pixel may have any colour that the CPU has this
/// many pixels away.
const REACH: f32 = 0.25;

/// Bevy's shadow maps are biased and blurred, which moves a shadow's edge by up to this many metres.
const PENUMBRA: f32 = 0.06;

/// The pixels of a picture, counted by how they compare.
#[derive(Default)]
pub struct Tally {
    /// Within `STEPS` of the CPU's colour at the pixel's centre.
    pub equal: usize,
    /// Not equal, but on an outline, or between the colours on the two sides of an edge.
    pub on_edges: usize,
    pub wrong: Vec<UVec2>,
}

impl Tally {
    pub fn new(picture: &Image, cpu: &Cpu) -> Self {
        let mut tally = Self::default();
        for (bytes, index) in picture.data.as_ref().unwrap().chunks_exact(4).zip(0..) {
            let pixel = uvec2(index % picture.width(), index / picture.width());
            let centre = pixel.as_vec2() + 0.5;
            let drawn = Vec3::from_array([0, 1, 2].map(|channel| bytes[channel].into()));
            if drawn.abs_diff_eq(cpu.color(centre, 0.0), STEPS) {
                tally.equal += 1;
            } else if is_excused_by_an_edge(drawn, centre, cpu) {
                tally.on_edges += 1;
            } else {
                tally.wrong.push(pixel);
            }
        }
        tally
    }

    /// No pixel is wrong, and edges excuse at most one in fifty.
    pub fn agrees(&self) -> bool {
        self.wrong.is_empty() && 49 * self.on_edges <= self.equal
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} equal, {} on edges, {} wrong", self.equal, self.on_edges, self.wrong.len())?;
        self.wrong.iter().take(5).try_for_each(|pixel| write!(f, " {pixel}"))
    }
}

/// Whether an outline passes here, or the colour is one that the CPU has close by.
fn is_excused_by_an_edge(drawn: Vec3, centre: Vec2, cpu: &Cpu) -> bool {
    let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    let offsets = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|offset| REACH * offset);
    for nearby in offsets.iter().flat_map(|&x| offsets.map(|y| centre + vec2(x, y))) {
        if cpu.object_at(nearby) != cpu.object_at(centre) {
            return true;
        }
        for spread in [-PENUMBRA, PENUMBRA] {
            let color = cpu.color(nearby, spread);
            (low, high) = (low.min(color), high.max(color));
        }
    }
    drawn.abs_diff_eq(drawn.clamp(low, high), STEPS)
}
