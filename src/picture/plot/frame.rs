//! The part of a chart that the curves lie in: a box or a fan, with its grid and ticks.

use super::canvas::{Canvas, Pen};
use crate::picture::axis::{LIGHT_ANGLE, turned};
use crate::picture::image::Rgb;
use crate::picture::scale::Scale;
use crate::picture::text::{Anchor, Text};
use glam::{DVec2, dvec2};
use std::format;
use std::vec::Vec;

/// The margins beside a chart, in pixels.
pub const LEFT: f64 = 76.0;
pub const RIGHT: f64 = 26.0;

pub const INK: Rgb = [34; 3];
pub const FAINT_INK: Rgb = [96; 3];
pub const RULE: Pen = Pen::solid([120; 3], 1.0);
const GRID: Pen = Pen::solid([228; 3], 1.0);

/// Where a pair of values is on the page.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The top left of the room that it has.
    pub corner: DVec2,
    pub size: DVec2,
    pub x: Scale,
    pub y: Scale,
    pub polar: bool,
}

impl Frame {
    /// The place of a point that is given as shares of the two scales.
    pub fn place(&self, shares: DVec2) -> DVec2 {
        if self.polar {
            return self.around(self.x.at(shares.x), shares.y * self.radius());
        }
        self.corner + self.size * dvec2(shares.x, 1.0 - shares.y)
    }

    /// How many degrees the fan reaches on either side of straight up.
    fn reach(&self) -> f64 {
        if self.x.low >= -90.0 && self.x.high <= 90.0 { 90.0 } else { 180.0 }
    }

    fn radius(&self) -> f64 {
        (self.size.y * 90.0 / self.reach()).min(self.size.x / 2.0 - 20.0)
    }

    fn around(&self, degrees: f64, distance: f64) -> DVec2 {
        let below_middle = if self.reach() == 90.0 { self.radius() / 2.0 } else { 0.0 };
        let direction = turned(degrees).as_dvec3();
        self.corner
            + self.size / 2.0
            + dvec2(0.0, below_middle)
            + distance * dvec2(direction.x, -direction.z)
    }

    /// Draws the box, with the numbers along it at the height `numbers`. Each axis may be in `degrees`.
    pub fn draw_box(&self, canvas: &mut Canvas, degrees: [bool; 2], numbers: f64, has_grid: bool) {
        let rule = |a: DVec2, b: DVec2| [self.place(a), self.place(b)];
        for (value, label) in self.x.ticks((self.size.x / 64.0).max(2.0), degrees[0]) {
            let [bottom, top] =
                rule(dvec2(self.x.share(value), 0.0), dvec2(self.x.share(value), 1.0));
            if has_grid {
                canvas.line(&[bottom, top], GRID);
            }
            canvas.line(&[bottom, bottom + dvec2(0.0, 4.0)], RULE);
            canvas.texts.push(number(&label).at(dvec2(bottom.x, numbers), Anchor::Middle));
        }
        for (value, label) in self.y.ticks((self.size.y / 32.0).clamp(2.0, 9.0), degrees[1]) {
            let [left, right] =
                rule(dvec2(0.0, self.y.share(value)), dvec2(1.0, self.y.share(value)));
            if has_grid {
                canvas.line(&[left, right], GRID);
            }
            canvas.line(&[left, left - dvec2(4.0, 0.0)], RULE);
            canvas.texts.push(number(&label).at(left - dvec2(8.0, 0.0), Anchor::End));
        }
        canvas.line(&[DVec2::Y, DVec2::ZERO, DVec2::X].map(|corner| self.place(corner)), RULE);
    }

    /// Draws the fan, and a ray for the light if it stands `aside`.
    pub fn draw_fan(&self, canvas: &mut Canvas, aside: bool) {
        let (reach, radius) = (self.reach() as i32, self.radius());
        let ray = |degrees: f64| [self.around(degrees, 0.0), self.around(degrees, radius)];
        let arc = |distance: f64| -> Vec<DVec2> {
            (-reach..=reach).map(|degrees| self.around(degrees.into(), distance)).collect()
        };
        for degrees in (-reach..=reach).step_by(15).filter(|&degrees| degrees > -180) {
            canvas.line(&ray(degrees.into()), if degrees.abs() == 90 { RULE } else { GRID });
            if degrees % 30 == 0 {
                let at = self.around(degrees.into(), radius + 22.0);
                let label = format!("{degrees}°").replace('-', "−");
                canvas.texts.push(number(&label).at(at, Anchor::Middle));
            }
        }
        for (value, label) in self.y.ticks((radius / 48.0).clamp(2.0, 6.0), false) {
            let distance = self.y.share(value) * radius;
            canvas.line(&arc(distance), GRID);
            let at = self.around(90.0, distance) + dvec2(0.0, 14.0);
            canvas.texts.push(number(&label).at(at, Anchor::Middle));
        }
        canvas.line(&arc(radius), RULE);
        if aside {
            canvas.line(&ray(LIGHT_ANGLE), Pen { dash: Some((5.0, 5.0)), ..RULE });
            let at = self.around(LIGHT_ANGLE, radius + 12.0);
            canvas.texts.push(number("light").at(at, Anchor::End));
        }
    }
}

pub fn number(label: &str) -> Text {
    Text::new(label, 13.0, FAINT_INK, f64::INFINITY)
}
