//! An engine's own material against the manual's recipe for it, both drawn by that engine.
//!
//! The two have the same meshes and shadow maps, so every pixel is compared, edges too.

mod godot;
mod threejs;

use crate::{draw, tools};
use std::collections::HashSet;
use std::path::Path;

/// How many steps of 255 a channel may differ by.
const STEPS: u8 = 2;

/// A mistake must show in more pixels than this.
const PLAIN_TO_SEE: usize = 100;

fn colors(picture: &Path) -> Vec<[u8; 3]> {
    let bytes = tools::read_png(picture);
    let pixels = bytes.chunks_exact(bytes.len() / draw::SIZE.pow(2) as usize);
    let colors: Vec<[u8; 3]> = pixels.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    // Two pictures that are blank, or burnt out, would agree.
    let distinct: HashSet<_> = colors.iter().filter(|color| !color.contains(&255)).collect();
    assert!(distinct.len() > 1000, "{} has {} colours", picture.display(), distinct.len());
    colors
}

fn wrong_pixels(theirs: &Path, ours: &Path) -> usize {
    let steps = |(a, b): ([u8; 3], [u8; 3])| (0..3).map(|at| a[at].abs_diff(b[at])).max().unwrap();
    let steps: Vec<u8> = colors(theirs).into_iter().zip(colors(ours)).map(steps).collect();
    let (worst, wrong) = (steps.iter().max().unwrap(), steps.iter().filter(|&&own| own > STEPS));
    let (name, wrong) = (ours.file_name().unwrap().display(), wrong.count());
    println!("{name}: the worst pixel is {worst} of 255 out, and {wrong} are more than {STEPS}");
    wrong
}

#[track_caller]
fn assert_match(theirs: &Path, ours: &Path) {
    assert_eq!(wrong_pixels(theirs, ours), 0, "{} is not {}", ours.display(), theirs.display());
}

#[track_caller]
fn assert_differ(theirs: &Path, ours: &Path) {
    assert!(wrong_pixels(theirs, ours) > PLAIN_TO_SEE, "{} shows no difference", ours.display());
}
