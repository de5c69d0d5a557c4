//! What moves in a preview.

use crate::drawn::Results;
use crate::lookup::Lookup;
use crate::subjects;
use rimlight::catalog::{Backend, Error, Scalar};
use rimlight::preview::{Image, Preview};

#[derive(clap::Args)]
#[group(skip)]
pub struct Animation {
    /// Drive a parameter by a function of time, such as power=pulse or 'power=pulse rate=3'
    #[arg(long, value_name = "NAME=FUNCTION", group = "motion")]
    animate: Option<String>,
    /// Turn the shape once round in each loop
    #[arg(long, group = "motion")]
    spin: bool,
    /// How long a loop lasts
    #[arg(long, default_value_t = 2.0, requires = "motion")]
    seconds: f64,
    /// The time of the first frame, which is the one that a still viewer shows
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "animate")]
    start: f64,
    /// The frames in a loop
    #[arg(long, default_value_t = 40, requires = "motion")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=1000))]
    frames: u16,
}

/// What is different in one frame.
pub enum Moment<'a> {
    Still,
    Turned(f64),
    Set(&'a str, f32),
}

impl Moment<'_> {
    pub fn apply<'a>(&self, mut preview: Preview<'a>) -> Result<Preview<'a>, Error> {
        match *self {
            Self::Still => {}
            Self::Turned(degrees) => preview.turn += degrees,
            Self::Set(name, value) => preview.subject = preview.subject.set(name, &[value])?,
        }
        Ok(preview)
    }
}

impl Animation {
    /// One for each frame.
    pub fn moments(&self, lookup: &Lookup) -> Result<Vec<Moment<'_>>, Error> {
        if !self.spin && self.animate.is_none() {
            return Ok(vec![Moment::Still]);
        }
        Image::check_loop(self.frames.into(), self.seconds)?;
        let shares = (0..self.frames).map(|frame| f64::from(frame) / f64::from(self.frames));
        let Some(animate) = &self.animate else {
            return Ok(shares.map(|share| Moment::Turned(360.0 * share)).collect());
        };
        let form = || Error::new("write NAME=FUNCTION, with one function of `time` to a number");
        let (name, driver) = animate.split_once('=').ok_or_else(form)?;
        let words: Vec<String> = driver.split_whitespace().map(String::from).collect();
        let [driver] =
            subjects::read(lookup, &words, &Results::default())?.try_into().map_err(|_| form())?;
        let function = driver.function();
        if function.outputs() != 1 || function.parameter("time").is_err() {
            return Err(form());
        }
        let at = |share: f64| -> Result<Moment, Error> {
            let now = driver.clone().set("time", &[(self.start + share * self.seconds) as f32])?;
            Ok(Moment::Set(name, Scalar.evaluate(function, now.row())?[0] as f32))
        };
        shares.map(at).collect()
    }

    /// The frames as a PNG file.
    pub fn encode(&self, frames: &[Image]) -> Result<Vec<u8>, Error> {
        match frames {
            [still] => still.png(),
            _ => Image::animation(frames, self.seconds),
        }
    }
}
