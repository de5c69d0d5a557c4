//! A pattern covers as much of a surface as its value says.

use crate::support::{everywhere, find};
use rimlight::glam::{DVec2, Vec2, vec2};
use rimlight::math::step;
use rimlight::{bayer, halftone, hatch};

/// Consecutive Fibonacci numbers, which make an even lattice of `POINTS` points.
const POINTS: u32 = 46_368;
const STRIDE: u32 = 28_657;

/// How far the lattice may miss the area of a disc: about twice `POINTS` to the power −3/4.
const LATTICE_ERROR: f64 = 7e-4;

/// Points that fill one cell, away from the origin, of a grid that is turned by `angle`.
fn cell(angle: f32) -> impl Iterator<Item = Vec2> {
    (0..POINTS).map(move |index| {
        let lattice = DVec2::new(index.into(), (index * STRIDE % POINTS).into());
        let point = (lattice + 0.5) / f64::from(POINTS) + DVec2::new(-3.0, 2.0);
        DVec2::from_angle(angle.into()).rotate(point).as_vec2()
    })
}

#[test]
fn the_mean_over_a_cell_is_the_value_at_every_angle_and_softness() {
    for name in ["halftone", "hatch"] {
        for value in [0.02, 0.25, 0.5, 0.785, 0.9, 0.99] {
            for (angle, softness) in [(0.0, 0.0), (0.3, 0.1), (-2.0, 0.5), (40.0, 3.0), (0.8, 0.0)]
            {
                let row = |uv: Vec2| -> [f32; 5] { [uv.x, uv.y, value, angle, softness] };
                let rows: Vec<f32> = cell(angle).flat_map(row).collect();
                for (backend, results) in everywhere(find(name), &rows) {
                    let mean = results.iter().sum::<f64>() / f64::from(POINTS);
                    assert!(
                        (mean - f64::from(value)).abs() < LATTICE_ERROR,
                        "{name} value={value} angle={angle} softness={softness}: {mean} on {backend}"
                    );
                }
            }
        }
    }
}

#[test]
fn dots_are_round_and_lines_run_along_the_angle() {
    let radius = (0.5 / std::f32::consts::PI).sqrt();
    for turn in (0..64).map(|index| Vec2::from_angle(0.1 * index as f32)) {
        let at = |scale: f32| halftone(0.5 + turn * radius * scale, 0.5, 0.0, 0.0);
        assert_eq!([at(0.999), at(1.001)], [1.0, 0.0], "{turn}");

        let at = |along: f32, across: f32| {
            hatch(turn.rotate(vec2(along, across)), 0.2, turn.to_angle(), 0.0)
        };
        assert_eq!([at(-7.3, 0.59), at(4.1, 1.41), at(4.1, 0.61)], [1.0, 1.0, 0.0], "{turn}");
    }
}

#[test]
fn each_block_of_the_dither_holds_every_threshold_once() {
    let even: Vec<f32> = (0..64).map(|rank| (rank as f32 + 0.5) / 64.0).collect();
    for corner in [Vec2::ZERO, vec2(-8.0, -3.5), vec2(999_000.25, -77.0)] {
        let pixels = (0..64).map(|index| corner + vec2((index % 8) as f32, (index / 8) as f32));
        assert!(pixels.clone().all(|pixel| bayer(pixel) == bayer(pixel + vec2(8.0, -16.0))));
        let mut block: Vec<f32> = pixels.map(bayer).collect();
        block.sort_by(f32::total_cmp);
        assert_eq!(block, even);
        for value in (0..=1000).map(|index| index as f32 / 1000.0) {
            let mean = block.iter().map(|&threshold| step(threshold, value)).sum::<f32>() / 64.0;
            assert!((mean - value).abs() <= 1.0 / 128.0, "{value}");
        }
    }
}
