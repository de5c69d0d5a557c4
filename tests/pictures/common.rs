//! Runs the program in a folder of its own, and reads what it draws.

use rimlight::catalog::Function;
use rimlight::math::*;
use rimlight::reference::linear_to_srgb;
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rimlight");

/// The colour around a sphere.
pub const BACKGROUND: [u8; 3] = [48, 53, 64];

pub const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [128; 3]];

shader!(
    /// Cloth, which is <b>brightest</b> & "softest" at the edge. </script>
    fn velvet<V: Vector>(sheen: V::Scalar, tint: V, light: V, view: V, normal: V) -> V {
        let edge = 1.0 - saturate(dot(normal, view));
        tint * (saturate(dot(normal, light)) * (1.0 - sheen) + sheen * edge)
    }
);

/// A user's function, which has no reference.
pub fn own_function() -> Function {
    Function::of::<velvet>()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A folder with these files, and the shaders of `data/pictures`.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for shader in
            fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/pictures")).unwrap()
        {
            let shader = shader.unwrap();
            fs::copy(shader.path(), folder.0.path().join(shader.file_name())).unwrap();
        }
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    /// Writes an image of 4 by 2 pixels whose quarters are red and green above, and blue and mid grey below.
    pub fn with_quarters(self) -> Self {
        let mut encoder =
            png::Encoder::new(fs::File::create(self.path("quarters.png")).unwrap(), 4, 2);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = QUARTERS.map(|color| [color; 2]);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(pixels.as_flattened().as_flattened())
            .unwrap();
        self
    }

    /// Runs `words`, which are split at spaces, and then `more`, which are not.
    pub fn attempt(&self, words: &str, more: &[&str]) -> Output {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(words.split_whitespace()).args(more).output().unwrap()
    }

    /// The file `name` that a command writes, and what it prints.
    pub fn make(&self, name: &str, words: &str, more: &[&str]) -> (Vec<u8>, String) {
        let output = self.attempt(&format!("{words} --output {name}"), more);
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        (fs::read(self.path(name)).unwrap(), String::from_utf8(output.stdout).unwrap())
    }
}

/// The text file that a command writes.
pub fn text(ending: &str, words: &str, more: &[&str]) -> String {
    String::from_utf8(Folder::new().make(&format!("file.{ending}"), words, more).0).unwrap()
}

/// The picture that a command writes.
pub fn picture(words: &str) -> Png {
    Png::new(&Folder::new().make("file.png", words, &[]).0)
}

pub struct Png {
    pub info: png::Info<'static>,
    pub frames: Vec<Vec<u8>>,
}

impl Png {
    pub fn new(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let info = reader.info().clone();
        let count = info.animation_control.map_or(1, |control| control.num_frames) as usize;
        let mut frames = vec![vec![0; reader.output_buffer_size().unwrap()]; count];
        for frame in &mut frames {
            reader.next_frame(frame).unwrap();
        }
        Self { info, frames }
    }

    pub fn pixel(&self, frame: usize, x: u32, y: u32) -> [u8; 3] {
        self.frames[frame].as_chunks().0[(y * self.info.width + x) as usize]
    }
}

/// A preview, and what the command says of it.
pub fn preview(folder: &Folder, words: &str) -> (Png, String) {
    let (file, said) = folder.make("preview.png", &format!("preview {words}"), &[]);
    (Png::new(&file), said)
}

/// A shader's preview at 33 by 33.
pub fn small(name: &str, text: &str, words: &str) -> (Png, String) {
    preview(&Folder::with(&[(name, text)]).with_quarters(), &format!("{name}{words} --size 33"))
}

pub fn refusal(folder: &Folder, words: &str) -> String {
    let output = folder.attempt(&format!("{words} --output refused.png"), &[]);
    assert!(!output.status.success() && !folder.path("refused.png").exists(), "{words}");
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
pub fn assert_near(pixel: [u8; 3], wanted: [u8; 3]) {
    assert!(
        pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1),
        "{pixel:?} is not {wanted:?}"
    );
}

#[track_caller]
pub fn assert_middle(picture: &Png, linear: [f64; 3]) {
    let wanted = linear.map(|x| (255.0 * linear_to_srgb(x.min(1.0))).round() as u8);
    assert_near(picture.pixel(0, picture.info.width / 2, picture.info.height / 2), wanted);
}
