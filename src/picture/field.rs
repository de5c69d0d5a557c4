//! Two axes at once, for a heat map and for a texture of two dimensions.

use super::axis::Axis;
use super::stage::{self, Feed};
use super::subject::Subject;
use crate::catalog::Error;
use glam::Vec3;
use std::format;
use std::string::String;
use std::vec::Vec;

/// What runs across a picture, and what runs up or down it.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub axes: [Axis<'a>; 2],
}

impl<'a> Field<'a> {
    /// The two names in `A,B`, if `over` has that form.
    pub fn names(over: Option<&str>) -> Option<[&str; 2]> {
        over?.split_once(',').map(|(first, second)| [first.trim(), second.trim()])
    }

    pub fn new(subject: &Subject<'a>, names: [&str; 2]) -> Result<Self, Error> {
        if names[1].contains(',') {
            return Err(Error::new("a picture has two axes at most"));
        }
        let axes = [
            Axis::new(subject, Some(names[0]), false)?,
            Axis::new(subject, Some(names[1]), false)?,
        ];
        let [first, second] = axes.each_ref().map(Axis::columns);
        if first.start < second.end && second.start < first.end {
            return Err(Error::new(format!("`{}` cannot run along both axes", axes[0].name())));
        }
        let [first, second] = axes;
        Ok(Self { axes: [first.clone().beside(&second), second.beside(&first)] })
    }

    /// The same with cosines in place of angles.
    pub fn by_cosine(self) -> Self {
        Self { axes: self.axes.map(Axis::by_cosine) }
    }

    /// The name and the setting of each thing that is held still.
    pub fn settings(&self) -> Vec<(&'a str, String)> {
        let [first, second] = self.axes.each_ref().map(Axis::settings);
        let is_held = |own: &(&str, String)| {
            self.axes.iter().all(|axis| axis.name() != own.0) && second.contains(own)
        };
        let light = self.axes.iter().find_map(Axis::light_note).map(|note| ("light", note));
        light
            .into_iter()
            .chain(first.iter().filter(|own| own.0 != "light" && is_held(own)).cloned())
            .collect()
    }

    /// A row of arguments for each point of the first axis, at one point of the second.
    pub fn rows(&self, points: &[f64], y: f64) -> Vec<f32> {
        // An axis that turns a direction also supplies what follows from that.
        let (leader, other) =
            if self.axes[1].turns() && !self.axes[0].turns() { (1, 0) } else { (0, 1) };
        let mut rows = Vec::new();
        for &x in points {
            let at = [x, y];
            let [(mut feeds, point), (others, other_point)]: [(Vec<Feed>, [Vec3; 3]); 2] =
                [leader, other].map(|axis| self.axes[axis].at(at[axis]));
            let columns = self.axes[other].columns();
            feeds[columns.clone()].copy_from_slice(&others[columns]);
            let moves = self.axes[other].still_directions().map(|still| still.is_none());
            let [normal, light, view] =
                [0, 1, 2].map(|own| if moves[own] { other_point[own] } else { point[own] });
            stage::push_row(&mut rows, &feeds, [normal, normal, light, view]);
        }
        rows
    }
}
