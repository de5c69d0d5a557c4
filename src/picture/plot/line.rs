//! Polylines: clipped, thinned and dashed.

use core::ops::RangeInclusive;
use glam::DVec2;
use std::vec;
use std::vec::Vec;

/// The pieces of a line whose y is in [0, 1]. A point that is not finite breaks it.
pub fn clip(points: &[DVec2]) -> Vec<Vec<DVec2>> {
    /// So that a curve along the edge is not broken up by rounding.
    const INSIDE: RangeInclusive<f64> = -2e-3..=1.002;

    let mut pieces: Vec<Vec<DVec2>> = Vec::new();
    for pair in points.windows(2).filter(|pair| pair[0].is_finite() && pair[1].is_finite()) {
        let (a, b) = (pair[0], pair[1]);
        if a.y.max(b.y) < *INSIDE.start() || a.y.min(b.y) > *INSIDE.end() {
            continue;
        }
        let [start, end] =
            [a, b].map(|point| match point.y.clamp(*INSIDE.start(), *INSIDE.end()) {
                y if y == point.y => point,
                y => DVec2::new(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), y),
            });
        match pieces.last_mut().filter(|piece| piece.last() == Some(&start)) {
            Some(piece) => piece.push(end),
            None => pieces.push(vec![start, end]),
        }
    }
    pieces
}

/// The indices to keep of `count` points, where `fits(a, b, i)` says that point i is near enough to
/// the straight line from a to b.
pub fn thin(count: usize, fits: impl Fn(usize, usize, usize) -> bool) -> Vec<usize> {
    /// The most points that one step skips, which keeps the search linear.
    const STRIDE: usize = 200;

    let mut kept = vec![0];
    for next in 2..count {
        let last = kept[kept.len() - 1];
        if next - last > STRIDE || !(last + 1..next).all(|between| fits(last, next, between)) {
            kept.push(next - 1);
        }
    }
    kept.push(count - 1);
    kept
}

/// The line with only the points that move it by a twentieth of a pixel.
pub fn simplify(points: &[DVec2]) -> Vec<DVec2> {
    let fits = |a: usize, b: usize, between: usize| -> bool {
        let (chord, offset) = (points[b] - points[a], points[between] - points[a]);
        let along = (offset.dot(chord) / chord.length_squared().max(1e-12)).clamp(0.0, 1.0);
        (offset - along * chord).length() < 0.05
    };
    thin(points.len(), fits).into_iter().map(|index| points[index]).collect()
}

/// The dashes of a line, each `on` long and `off` apart.
pub fn dashes(points: &[DVec2], (on, off): (f64, f64)) -> Vec<Vec<DVec2>> {
    let mut dashes = vec![vec![points[0]]];
    let (mut drawing, mut left) = (true, on);
    for pair in points.windows(2) {
        let mut at = pair[0];
        while at != pair[1] {
            let step = at.distance(pair[1]).min(left);
            at = at.move_towards(pair[1], left);
            left -= step;
            if let Some(dash) = dashes.last_mut().filter(|_| drawing) {
                dash.push(at);
            }
            if left <= 0.0 {
                (drawing, left) = if drawing { (false, off) } else { (true, on) };
                dashes.extend(drawing.then(|| vec![at]));
            }
        }
    }
    dashes
}
