//! plots/ is what plots/generate draws today.

use crate::common::{Folder, PROGRAM, Png};
use std::fs;
use std::path::Path;
use std::process::Command;

/// What is in plots/ and is not drawn by the script. The benchmarks and two examples draw their own.
const OTHERS: [&str; 4] = ["generate", "speed.svg", "anime.png", "sea.png"];

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = entries.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| !OTHERS.contains(&name.as_str()));
    names.sort();
    names
}

/// Another CPU may round a level the other way, or put a sample on the other side of a hard edge.
fn look_the_same(old: &Png, new: &Png) -> bool {
    let pairs = || old.frames.iter().flatten().zip(new.frames.iter().flatten());
    let changed = |by: u8| pairs().filter(|(a, b)| a.abs_diff(**b) > by).count();
    let shape = |png: &Png| (png.info.size(), png.frames.len());
    shape(old) == shape(new) && changed(1) <= 30 && changed(0) <= pairs().count() / 1000
}

#[test]
fn the_gallery_is_not_stale() {
    let (gallery, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("plots"), Folder::new());
    let mut script = Command::new("sh");
    script.arg(gallery.join("generate")).arg(folder.path("")).env("RIMLIGHT", PROGRAM);
    assert!(script.status().unwrap().success());

    assert_eq!(names(&gallery), names(&folder.path("")));
    for name in names(&gallery) {
        let [old, new] =
            [gallery.join(&name), folder.path(&name)].map(|path| fs::read(path).unwrap());
        let same =
            old == new || name.ends_with(".png") && look_the_same(&Png::new(&old), &Png::new(&new));
        assert!(same, "plots/{name} is stale: run plots/generate");
    }
}
