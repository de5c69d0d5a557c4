//! What the commands that draw share: ranges, sizes, and a file that is written whole.

use rimlight::catalog::Error;
use rimlight::plot::Plot;
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Reads `LOW:HIGH`.
pub fn range(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let ends = text.split_once(':').map(|(low, high)| (low.parse(), high.parse()));
    let Some((Ok(low), Ok(high))) = ends else { return Err("write LOW:HIGH, such as 0:90") };
    Ok(low..=high)
}

/// Reads `WIDTHxHEIGHT`, or one number for both.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("write WIDTHxHEIGHT, such as 800x500")
}

/// A file that is known to be writable, and that changes only when all of it is ready.
pub struct OutputFile {
    path: PathBuf,
    /// The path's ending, in lower case.
    ending: &'static str,
}

impl OutputFile {
    /// Checks the path before any work is done.
    pub fn new(path: &Path, endings: &[&'static str]) -> Result<Self, Error> {
        let own = path.extension().unwrap_or_default();
        let Some(ending) = endings.iter().find(|ending| own.eq_ignore_ascii_case(ending)) else {
            let endings = endings.join(" or .");
            return Err(Error::new(format!("{path:?} has an unknown ending: use .{endings}")));
        };
        // A link stays a link: the file behind it is replaced.
        let output = Self { path: fs::canonicalize(path).unwrap_or(path.into()), ending };
        output.draft().map_err(|why| output.unwritable(&why))?;
        Ok(output)
    }

    /// A file that [`Self::write_plot`] has a format for.
    pub fn for_plot(path: &Path) -> Result<Self, Error> {
        Self::new(path, &["svg", "png", "csv"])
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let mut draft = self.draft()?;
            draft.write_all(bytes.as_ref())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.path).map(drop)?)
        };
        write().map_err(|why| self.unwritable(&why))
    }

    /// Writes a plot in the format of the file's ending.
    pub fn write_plot(&self, plot: &Plot) -> Result<(), Error> {
        match self.ending {
            "svg" => self.write(plot.svg()?),
            "png" => self.write(plot.png()?),
            _ => self.write(plot.csv()?),
        }
    }

    /// An empty file beside the real one, with its permissions, which is removed if it is dropped.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        match fs::metadata(&self.path) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(old) => draft.as_file().set_permissions(old.permissions())?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(draft)
    }

    fn unwritable(&self, why: &io::Error) -> Error {
        Error::new(format!("cannot write {:?}: {why}", self.path))
    }
}
