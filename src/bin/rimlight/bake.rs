//! `rimlight bake`.

use crate::arguments::BackendName;
use crate::drawn::Results;
use crate::lookup::Lookup;
use crate::picture::{self, OutputFile};
use crate::{Outcome, subjects, values};
use rimlight::catalog::Error;
use rimlight::plot::Texture;
use rimlight::{Ramp, Segment, Stop};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Write a function or a colour ramp as a lookup texture, and say how to read it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rimlight bake bands count=3 --output bands.png\n  \
    rimlight bake ggx_albedo --over n_dot_v,roughness --bits 16 --output albedo.png\n  \
    rimlight bake --stop 0:0.1,0.1,0.3:smooth --stop 1:1,0.9,0.7 --srgb --output ramp.png")]
pub struct Args {
    /// A function, then name=value pairs
    #[arg(value_name = "FUNCTION|NAME=VALUE", required_unless_present = "stops")]
    words: Vec<String>,
    /// A stop of a ramp. Its colour is linear R,G,B or sRGB #RRGGBB, and its segment is constant,
    /// linear (the default), smooth or oklab
    #[arg(long = "stop", value_name = "POSITION:COLOUR[:SEGMENT]", value_parser = stop)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["words", "over", "backend"])]
    stops: Vec<Stop>,
    /// The file to write: .png
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The number of texels along u, from 1 to 16384
    #[arg(long, default_value_t = 256)]
    width: u32,
    /// With two axes, the number along v, from 1 to 4096 [default: the width]
    #[arg(long)]
    height: Option<u32>,
    /// The bits in a channel: 8 or 16
    #[arg(long, default_value_t = 8)]
    bits: u8,
    /// Encode the texels as sRGB [default: linear]
    #[arg(long)]
    srgb: bool,
    /// The parameter along u, or two for u and v; a direction goes by its cosine [default: the natural one]
    #[arg(long, value_name = "NAME[,NAME]")]
    over: Option<String>,
    /// The inputs at u = 0 and u = 1
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    range: Option<RangeInclusive<f64>>,
    /// With two axes, the inputs at v = 0, which is the top, and at v = 1
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    v_range: Option<RangeInclusive<f64>>,
    /// The results that a texel's 0 and 1 stand for; results beyond are clamped
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    levels: Option<RangeInclusive<f64>>,
    /// What computes the curve
    #[arg(long, default_value = "scalar")]
    backend: BackendName,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let output = OutputFile::new(&self.output, &["png"])?;
        let mut texture = Texture::default();
        (texture.width, texture.bits, texture.srgb) = (self.width, self.bits, self.srgb);
        (texture.over, texture.range, texture.levels) = (self.over, self.range, self.levels);
        (texture.height, texture.v_range) = (self.height, self.v_range);
        let subjects = subjects::read(&self.lookup, &self.words, &self.results)?;
        let baked = match subjects.as_slice() {
            [] => texture.ramp(Ramp::new(&self.stops)?)?,
            [subject] => texture.curve(subject.clone(), self.backend.open()?.as_ref())?,
            _ => return Err("a texture holds one function".into()),
        };
        output.write(baked.png)?;
        subjects::say_notes(&subjects);
        writeln!(out, "{}", baked.description)?;
        Ok(true)
    }
}

fn stop(text: &str) -> Result<Stop, Error> {
    let form = || {
        Error::new(
            "write POSITION:R,G,B or POSITION:#RRGGBB, and then :constant, :linear, :smooth or :oklab if you like",
        )
    };
    let (position, color, segment) = match text.split(':').collect::<Vec<&str>>()[..] {
        [position, color] | [position, color, "linear"] => (position, color, Segment::Linear),
        [position, color, "constant"] => (position, color, Segment::Constant),
        [position, color, "smooth"] => (position, color, Segment::Smooth),
        [position, color, "oklab"] => (position, color, Segment::Oklab),
        _ => return Err(form()),
    };
    Ok(Stop::new(position.parse().map_err(|_| form())?, values::color(color)?.into(), segment))
}
