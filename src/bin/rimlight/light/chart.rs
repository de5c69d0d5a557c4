//! How a carried lamp differs from its original, in words and as a plot.

use super::shortest;
use crate::picture::OutputFile;
use rimlight::Light;
use rimlight::catalog::{Backend, Error, Function, Target};
use rimlight::glam::Vec3;
use rimlight::lamp::{Carried, Lamp, Mismatch};
use rimlight::plot::{Plot, Subject};
use rimlight::read::Reader;

/// A plot needs a function, to name its parameters. This one's body is never run: the back end
/// [`Lamps`] computes the curves.
const SIGNATURE: &str = "fn brightness(place: f32, lamp: f32) -> f32 { return place + lamp; }";

/// A difference in sRGB levels that is too small to mention.
const NEGLIGIBLE: f32 = 0.1;

/// A line through a lamp's light.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Over {
    /// Along the lamp's axis
    Distance,
    /// Away from a spot light's axis
    Angle,
}

pub fn mismatches(carried: &Carried) -> impl Iterator<Item = (Over, &Mismatch)> {
    let all = [(Over::Distance, &carried.by_distance), (Over::Angle, &carried.by_angle)];
    all.into_iter().filter_map(|(over, mismatch)| Some((over, mismatch.as_ref()?)))
}

pub fn verdict(over: Over, mismatch: &Mismatch) -> String {
    let Mismatch { typical, worst, .. } = mismatch;
    let [near, far, at] =
        [*mismatch.over.start(), *mismatch.over.end(), mismatch.at].map(|own| shortest(own, 5e-3));
    let (part, unit) = if over == Over::Distance { ("falloff", " m") } else { ("cone", "°") };
    let subject = format!("from {near} to {far}{unit}, the {part} is");
    match *worst < NEGLIGIBLE {
        true => format!("{subject} the same"),
        false => format!(
            "{subject} off by {typical:.1} sRGB levels (RMS), and at most {worst:.1}, at {at}{unit}"
        ),
    }
}

/// The brightness of a white matte surface that faces one of two lamps.
struct Lamps {
    lights: [Light; 2],
    over: Over,
    /// The distance at which cones are compared.
    near: f32,
}

impl Backend for Lamps {
    fn name(&self) -> &str {
        "lamps"
    }

    fn target(&self) -> Target {
        Target::Cpu
    }

    fn evaluate(&self, _: &Function, rows: &[f32]) -> Result<Vec<f64>, Error> {
        let brightness = |&[place, lamp]: &[f32; 2]| -> f64 {
            let level =
                |direction: Vec3, distance| self.lights[lamp as usize].level(direction * distance);
            let (sin, cos) = place.to_radians().sin_cos();
            f64::from(match self.over {
                Over::Distance => level(Vec3::Z, place),
                Over::Angle => {
                    let on_axis = level(Vec3::Z, self.near).max(f32::MIN_POSITIVE);
                    level(Vec3::new(sin, 0.0, cos), self.near) / on_axis
                }
            })
        };
        Ok(rows.as_chunks().0.iter().map(brightness).collect())
    }
}

/// Plots both lamps, along `over` or else along the line on which they differ more.
pub fn write(
    file: &OutputFile,
    original: &Lamp,
    carried: &Carried,
    over: Option<Over>,
) -> Result<(), Error> {
    let Some(by_distance) = &carried.by_distance else {
        return Err(Error::new("a sun is the same everywhere, and has no curve to plot"));
    };
    let wanted = mismatches(carried).filter(|own| over.is_none_or(|over| over == own.0));
    let (over, mismatch) = wanted
        .reduce(
            |first, next| if next.1.typical > first.1.typical + NEGLIGIBLE { next } else { first },
        )
        .ok_or_else(|| Error::new("only a spot light has a cone to plot over the angle"))?;

    let lamps = [original, &carried.lamp];
    let lights = lamps.map(|lamp| lamp.light(Vec3::ZERO, Vec3::Z));
    let backend = Lamps { lights, over, near: *by_distance.over.start() };
    let function = Reader::new().parse("lamps.wgsl", SIGNATURE)?.function("brightness")?;
    let subject = |index: usize| -> Result<Subject, Error> {
        let subject = Subject::new(&function).set("lamp", &[index as f32])?;
        Ok(subject.label(lamps[index].engine().to_string()))
    };
    let mut plot = Plot::new([subject(0)?, subject(1)?]);
    let (x_label, y_label) = match over {
        Over::Distance => ("distance (m)", "brightness of a white matte surface"),
        Over::Angle => ("angle from the axis (degrees)", "share of the light on the axis"),
    };
    let [from, to] = lamps.map(Lamp::engine);
    plot.title = Some(format!("A {} from {from} to {to}", original.lamp_type()));
    plot.subtitle = Some(verdict(over, mismatch));
    (plot.x_label, plot.y_label) = (Some(x_label.into()), Some(y_label.into()));
    plot.range = Some(f64::from(*mismatch.over.start())..=f64::from(*mismatch.over.end()));
    (plot.backend, plot.over) = (&backend, Some("place".into()));
    file.write_plot(&plot)
}
