//! Bad input gets a clear error, and costs no file.

use crate::common::Folder;
use std::fs;

/// A command, and part of its error.
const REFUSED: &[(&str, &str)] = &[
    ("plot rim --range 5:5", "is empty"),
    ("plot rim --range 90:0", "runs backwards"),
    ("plot rim --range 0:inf", "past the limit"),
    ("plot rim --range nan:1", "past the limit"),
    ("plot rim --range 90", "LOW:HIGH"),
    ("plot rim --y-range 1:0", "runs backwards"),
    ("plot attenuation_gltf --log-x", "reaches zero"),
    ("plot rim --log-y --y-range -1:1", "reaches zero"),
    ("plot safe_normalize --log-y", "passes through zero"),
    ("plot rim --size 100000x500", "from 240 to 2048"),
    ("plot rim --samples 1000000000", "from 2 to 20000"),
    ("plot rim --sweep power=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17", "from 1 to 16"),
    ("plot rim --sweep power=1,2,3,4,5,6,7,8 --size 240", "pixels high"),
    ("plot rim --sweep power=", "not a number"),
    ("plot rim --sweep normal=1,2", "a finite vector"),
    ("plot rim --over powr", "the nearest is `power`"),
    ("plot rim power=2 --over power", "is the axis"),
    ("plot rim lambert powr=2", "the nearest is `power`"),
    ("plot rim power=nan", "a finite number"),
    ("plot power=2 rim", "name a function before"),
    ("plot rim pulse", "one axis cannot be both"),
    ("plot pulse --polar", "needs an angle"),
    ("plot f0_from_ior ior=1", "leave one to vary"),
    ("plot rim --label a --label b", "2 labels"),
    ("preview rimm", "the nearest is `rim`"),
    ("preview rim --size 0", "from 1 to"),
    ("preview rim --size 4097x1", "from 1 to 4096"),
    ("preview rim --size 4000000000", "from 1 to 4096"),
    ("preview rim --size 4096 --spin", "pixels in all"),
    ("preview rim lambert --size 1 --spin --frames 1000 --seconds 20", "1000 panels"),
    ("preview rim lambert --size 4096", "pixels in all"),
    ("preview rim --spin --seconds 0", "a frame lasts"),
    ("preview rim --animate power=lambert", "function of `time`"),
    ("preview rim --animate powr=pulse", "the nearest is `power`"),
    ("preview rim --segments 2", "from 3 to 1024"),
    ("preview rim --zoom nan", "the zoom"),
    ("preview rim --light 0,0,0", "is a direction"),
    ("preview rim view=0,0,0", "is a direction"),
    ("preview rim --levels 1:1", "is empty"),
    ("preview rim --backend scalar,simd,reference", "two back ends"),
    ("bake pulse", "give the levels"),
    ("bake point_light", "from 1 to 3"),
    ("bake rim lambert", "one function"),
    ("bake rim --width 16385", "from 1 to 16384"),
    ("bake rim --bits 12", "8 or 16"),
    ("bake rim --range 1:0", "runs backwards"),
    ("bake --stop 1:0,0,0 --stop 0:1,1,1", "sort the stops"),
    ("bake --stop 0:1,1", "three numbers"),
];

const COMMANDS: [(&str, &str); 4] = [
    ("plot rim", "svg"),
    ("preview rim --size 8", "png"),
    ("bake rim", "png"),
    ("playground", "html"),
];

#[track_caller]
fn assert_refused(folder: &Folder, words: &str, why: &str) {
    let output = folder.attempt(words, &[]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(why), "{words}: {said}");
}

#[test]
fn bad_input_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    fs::write(folder.path("old.png"), "old").unwrap();
    for (words, why) in REFUSED {
        assert_refused(&folder, &format!("{words} --output old.png"), why);
        assert_eq!(fs::read(folder.path("old.png")).unwrap(), b"old", "{words}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "{words}");
    }
}

#[test]
fn a_bad_path_is_refused() {
    for (words, ending) in COMMANDS {
        let folder = Folder::new();
        let locked = folder.path(&format!("locked.{ending}"));
        fs::write(&locked, "old").unwrap();
        let mut permissions = fs::metadata(&locked).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&locked, permissions).unwrap();
        fs::create_dir(folder.path(&format!("folder.{ending}"))).unwrap();

        assert_refused(&folder, &format!("{words} -o a.jpg"), &format!("use .{ending}"));
        assert_refused(&folder, &format!("{words} -o none/a.{ending}"), "cannot write");
        assert_refused(&folder, &format!("{words} -o folder.{ending}"), "not a file");
        assert_refused(&folder, &format!("{words} -o locked.{ending}"), "read-only");
        assert_eq!(fs::read(locked).unwrap(), b"old");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    fs::write(folder.path("real"), "old").unwrap();
    fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.path("link.SVG")).unwrap();
    folder.make("link.SVG", "plot rim", &[]);
    assert!(fs::read(folder.path("real")).unwrap().starts_with(b"<svg"));
    assert_eq!(fs::metadata(folder.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
}
