//! A chart's words: its title, the values that are held still, and the name of its results.

use super::canvas::Canvas;
use super::frame::{FAINT_INK, INK, LEFT};
use super::series::{self, Curve, CurveKind};
use super::{Plot, Subject};
use crate::catalog::Precision;
use crate::picture::text::{Anchor, Text};
use crate::picture::{distinct, stage};
use glam::dvec2;
use std::format;
use std::string::String;
use std::vec::Vec;

/// From one line of the settings to the next, in pixels.
const LINE_PITCH: f64 = 17.0;

/// Writes the title and the settings that all curves share. Returns the height below them.
pub fn heading(
    canvas: &mut Canvas,
    plot: &Plot,
    settings: Vec<(&str, String)>,
    curves: &[Curve],
    room: f64,
) -> f64 {
    let names = distinct(plot.subjects.iter().map(|subject| subject.function.name().into()));
    let own = if plot.difference && names.len() > 1 { series::labels(plot) } else { names };
    let title = plot.title.clone().unwrap_or_else(|| own.join(", "));
    canvas.texts.push(Text::new(&title, 18.0, INK, room).at(dvec2(LEFT, 24.0), Anchor::Start));

    let agreed = |name: &str| {
        let mut values = plot.subjects.iter().filter_map(|subject| subject.value(name));
        let first = values.next();
        values.all(|value| Some(value) == first)
    };
    let shared = settings.into_iter().filter(|(name, _)| agreed(name)).map(|(_, text)| text);
    let shared = distinct(remarks(plot, curves).into_iter().chain(shared));
    // It may take a quarter of the height.
    let most = (f64::from(plot.size.1) / 4.0 / LINE_PITCH) as usize;
    let fits = |text: &str| Text::lines(text, 13.0, FAINT_INK, room, most + 1).len() <= most;
    let subtitle = plot.subtitle.clone().unwrap_or_else(|| listed(&shared, fits));
    if subtitle.is_empty() {
        return 40.0;
    }
    let mut middle = 47.0 - LINE_PITCH;
    for line in Text::lines(&subtitle, 13.0, FAINT_INK, room, most) {
        middle += LINE_PITCH;
        canvas.texts.push(line.at(dvec2(LEFT, middle), Anchor::Start));
    }
    middle + 13.0
}

/// What comes before the settings: that the floats are halves, and that a bound is missing.
fn remarks(plot: &Plot, curves: &[Curve]) -> Vec<String> {
    let halves =
        plot.subjects.iter().map(Subject::function).filter(|own| own.has_halves()).map(|own| {
            match own.precision() {
                _ if own.mixture.is_some() => "in mixed precision",
                Precision::Half => "in halves",
                _ => "in halves where they are declared",
            }
        });
    let bounds =
        || curves.iter().filter(|own| own.meaning == CurveKind::Bound).flat_map(|own| &own.values);
    let unbounded = match bounds().filter(|bound| bound.is_nan()).count() {
        0 => None,
        all if all == bounds().count() => Some("it has no bound"),
        _ => Some("it has no bound at some points"),
    };
    halves.chain(unbounded).map(String::from).collect()
}

/// As many settings as fit, and how many are left out.
fn listed(settings: &[String], fits: impl Fn(&str) -> bool) -> String {
    let first = |count: usize| -> String {
        let text = settings[..count].join(", ").replace('-', "−");
        match settings.len() - count {
            0 => text,
            left => format!("{text} and {left} more"),
        }
    };
    (1..=settings.len()).rev().map(first).find(|text| fits(text)).unwrap_or_default()
}

/// What the results are: the functions' name, or the word that their names start with.
pub fn quantity(plot: &Plot) -> String {
    let functions = || plot.subjects.iter().map(Subject::function);
    if plot.error {
        return "absolute error".into();
    } else if plot.difference {
        return "difference".into();
    } else if functions().all(stage::is_lamp) {
        return "color × attenuation".into();
    }
    let names = distinct(functions().map(|function| function.name().into()));
    let starts = distinct(names.iter().filter_map(|name| name.split('_').next().map(Into::into)));
    let name = if names.len() > 1 && starts.len() == 1 { starts } else { names }.join(", ");
    match functions().all(stage::is_color) {
        _ if plot.subjects.iter().any(|own| own.intensity() != 1.0) => {
            format!("intensity × {name}")
        }
        true => format!("{name} (linear)"),
        false => name,
    }
}
