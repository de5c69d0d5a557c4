//! `rimlight light`.

mod chart;

use crate::arguments::split_pair;
use crate::picture::{self, OutputFile};
use crate::{Outcome, streams, values};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rimlight::catalog::Error;
use rimlight::lamp::{Carried, Engine, Fit, Lamp, LampType};
use rimlight::{linear_to_srgb, srgb_to_linear};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The share by which a printed intensity may be off: under an eighth of a level of 8-bit sRGB.
const INTENSITY_ROUNDING: f32 = 1e-3;

/// The share by which a printed channel of a colour may be off.
const COLOR_ROUNDING: f32 = 1e-4;

/// The share by which any other printed number may be off: a few roundings of an f32.
const ROUNDING: f32 = 1e-6;

#[derive(Clone, Copy, ValueEnum)]
enum TypeName {
    Point,
    Spot,
    #[value(alias = "directional")]
    Sun,
}

/// Carry a lamp to another engine, so that a white matte surface is equally bright in both
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight light --from urp --to godot range=8 intensity=3
  rimlight light --from godot --to threejs spot_angle=30 light_color=#ffcc88 --plot fit.svg")]
pub struct Args {
    /// The lamp's settings, as its inspector has them; the rest have the engine's defaults
    #[arg(value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// The engine that has the lamp; Unity URP is urp, and Godot 4 is godot
    #[arg(long, value_name = "ENGINE", value_parser = engine(), ignore_case = true)]
    from: Engine,
    /// The engine that is to get it
    #[arg(long, value_name = "ENGINE", value_parser = engine(), ignore_case = true)]
    to: Engine,
    /// The lamp's type [default: the first that has the settings]
    #[arg(long = "type", value_name = "TYPE")]
    lamp_type: Option<TypeName>,
    /// Fix a setting of the new lamp, such as its range or Bevy's ev100; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    hold: Vec<String>,
    /// Where the two should agree [default: 0.1 to 1.5 times the range, or 1:15]
    #[arg(long, value_name = "NEAR:FAR", value_parser = picture::range, allow_hyphen_values = true)]
    distances: Option<RangeInclusive<f64>>,
    /// Draw both lamps in this file: .svg, .png or .csv
    #[arg(long, short = 'o', visible_alias = "output", value_name = "FILE")]
    plot: Option<PathBuf>,
    /// What runs along the plot [default: the one along which they differ more]
    #[arg(long, requires = "plot")]
    over: Option<chart::Over>,
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    let names = Engine::ALL.iter().map(|engine| &*engine.to_string().leak());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Engine>())
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let file = self.plot.as_deref().map(OutputFile::for_plot);
        let (file, original) = (file.transpose()?, self.original()?);
        let held = numbers(&self.hold)?;
        let mut fit = Fit::default();
        fit.held = &held;
        fit.distances = self.distances.map(|own| *own.start() as f32..=*own.end() as f32);
        let carried = original.carry_with(self.to, &fit)?;
        if let Some(file) = file {
            chart::write(&file, &original, &carried, self.over)?;
        }
        print(&carried.lamp, out)?;
        out.flush()?;
        remarks(&original, &carried).into_iter().for_each(streams::say);
        Ok(true)
    }

    /// The lamp that the arguments state.
    fn original(&self) -> Result<Lamp, Error> {
        let color_name = self.from.color_name();
        let is_color = |pair: &&String| {
            let (name, _) = split_pair(pair);
            name.eq_ignore_ascii_case(color_name) || name.eq_ignore_ascii_case("color")
        };
        let (colors, others): (Vec<&String>, Vec<&String>) =
            self.settings.iter().partition(is_color);
        let settings = numbers(others)?;
        let names: Vec<&str> = settings.iter().map(|&(name, _)| name).collect();
        let lamp_type = match self.lamp_type {
            None => LampType::having(self.from, &names)?,
            Some(TypeName::Point) => LampType::Point,
            Some(TypeName::Spot) => LampType::Spot,
            Some(TypeName::Sun) => LampType::Sun,
        };
        let lamp = Lamp::new(self.from, lamp_type, &settings)?;
        let text = match colors[..] {
            [] => return Ok(lamp),
            [pair] => split_pair(pair).1.trim(),
            _ => return Err(Error::new(format!("`{color_name}` is given twice"))),
        };
        let text = with_hash(text);
        let color =
            values::color(&text).map_err(|why| Error::new(format!("`{color_name}`: {why}")))?;
        // Hexadecimal was read as linear, and an engine with sRGB colours wants it as written.
        let was_decoded = text.starts_with('#') && self.from.has_srgb_colors();
        lamp.with_color(if was_decoded { color.map(linear_to_srgb) } else { color })
    }
}

/// Writes `FF8000`, as Unity and Godot copy a colour, and three.js's `0xff8000` as `#ff8000`.
fn with_hash(color: &str) -> String {
    let digits = color.strip_prefix("0x").unwrap_or(color);
    if color.contains(['#', ',']) { color.into() } else { format!("#{digits}") }
}

fn numbers<'a>(pairs: impl IntoIterator<Item = &'a String>) -> Result<Vec<(&'a str, f32)>, Error> {
    let read = |pair: &'a String| {
        let (name, value) = split_pair(pair);
        let form = |_| Error::new(format!("write NAME=NUMBER, such as range=8, not {pair:?}"));
        Ok((name, value.trim().parse().map_err(form)?))
    };
    pairs.into_iter().map(read).collect()
}

/// Prints a lamp as the arguments that would state it.
fn print(lamp: &Lamp, out: &mut impl Write) -> io::Result<()> {
    for (name, value) in lamp.settings() {
        let is_intensity =
            ["intensity", "illuminance", "light_energy", "power", "strength"].contains(&name);
        // An intensity that is short already stays as it is: 1001 does not become 1000.
        let exact = shortest(value, ROUNDING);
        let is_long = exact.to_string().replace('.', "").trim_matches('0').len() > 4;
        let value =
            if is_intensity && is_long { shortest(value, INTENSITY_ROUNDING) } else { exact };
        writeln!(out, "{name}={value}")?;
    }
    let engine = lamp.engine();
    // White goes without saying, except in OpenGL, where the colour is also the intensity.
    if lamp.color() == [1.0; 3] && engine != Engine::OpenGl {
        return Ok(());
    }
    let numbers =
        || lamp.color().map(|channel| shortest(channel, COLOR_ROUNDING).to_string()).join(",");
    writeln!(out, "{}={}", engine.color_name(), hexadecimal(lamp).unwrap_or_else(numbers))
}

/// The lamp's colour as `#rrggbb`, if that says it exactly and its inspector has such a field.
fn hexadecimal(lamp: &Lamp) -> Option<String> {
    let engine = lamp.engine();
    let linear =
        lamp.color().map(|own| if engine.has_srgb_colors() { srgb_to_linear(own) } else { own });
    let levels = linear.map(|channel| 255.0 * linear_to_srgb(channel));
    let is_exact = levels.iter().all(|level| (level - level.round()).abs() < 0.02);
    let [r, g, b] = levels.map(|level| level.round() as u8);
    let has_field = !matches!(engine, Engine::Gltf | Engine::OpenGl);
    (is_exact && has_field).then(|| format!("#{r:02x}{g:02x}{b:02x}"))
}

/// The number of the fewest digits that is within a share of `value`.
fn shortest(value: f32, share: f32) -> f32 {
    let mut rounded = (0..8).filter_map(|places| format!("{value:.places$e}").parse::<f32>().ok());
    rounded.find(|own| (own - value).abs() <= share * value.abs()).unwrap_or(value)
}

/// How far off the new lamp is, and what else its user has to know.
fn remarks(original: &Lamp, carried: &Carried) -> Vec<String> {
    let (from, to) = (original.engine(), carried.lamp.engine());
    let lamp_type = original.lamp_type();
    let verdict = if carried.is_exact { "an exact match" } else { "no exact match; the closest" };
    let mut lines = vec![format!("{verdict} for this {lamp_type}")];
    if !carried.is_exact {
        let lines_of = chart::mismatches(carried).map(|(over, own)| chart::verdict(over, own));
        lines.extend(lines_of.map(|line| format!("  {line}")));
    }
    if let Some(range) = carried.added_range {
        lines.push(format!("the {from} lamp has no range, and the {to} lamp ends at {range} m"));
    }
    let has_exposure = |lamp: &Lamp| lamp.settings().iter().any(|&(name, _)| name == "ev100");
    if [original, &carried.lamp]
        .iter()
        .any(|own| own.engine() == Engine::Bevy && !has_exposure(own))
    {
        lines.push("Bevy's camera is taken to have its default exposure, ev100=9.7".into());
    }
    if (from == Engine::Blender) != (to == Engine::Blender) {
        lines.push(
            "`blender` is the lamp as exported to glTF, 683 times as bright as Blender renders it; \
             to match the render, write `cycles`"
                .into(),
        );
    }
    lines
}
