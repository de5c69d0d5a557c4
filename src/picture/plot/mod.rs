//! Response curves and heat maps as SVG, PNG or CSV, and as lookup textures.
//!
//! Any [`Function`](crate::catalog::Function) will do, your own too. What it is drawn over follows
//! from its parameters' roles.
//!
//! ```
//! use rimlight::catalog::Function;
//! use rimlight::math::*;
//! use rimlight::plot::{Plot, Subject};
//!
//! shader!(
//!     fn fog<R: Real>(density: R, distance: R) -> R {
//!         exp2(-max(density * distance, 0.0))
//!     }
//! );
//!
//! let fog = Function::of::<fog>();
//! let thin = Subject::new(&fog).set("density", &[0.1])?;
//! let thick = Subject::new(&fog).set("density", &[1.0])?;
//! let plot = Plot::new([thin, thick]);
//! assert!(plot.csv()?.starts_with("distance,density = 0.1,density = 1\n0.0,1.0,1.0\n"));
//! assert!(plot.svg()?.starts_with("<svg"));
//! # Ok::<(), rimlight::catalog::Error>(())
//! ```

mod canvas;
mod chart;
mod curves;
mod frame;
mod heading;
mod heat;
mod line;
mod series;
mod table;
mod texture;

use crate::catalog::{Backend, Error, Scalar};
use crate::picture::{field::Field, scale::Scale, within};
use canvas::Canvas;
use core::fmt;
use core::ops::RangeInclusive;
use curves::Curves;
use heat::HeatMap;
use std::string::String;
use std::vec::Vec;

pub use crate::picture::subject::Subject;
pub use texture::{Baked, Texture};

/// The most subjects in a plot.
const MOST_SUBJECTS: usize = 16;

/// A chart of up to 16 subjects. Start from [`Plot::new`], and change any field.
///
/// Drawing fails if a range is empty or backwards, a log axis reaches zero, a number is past its
/// limit, the subjects share no axis, or the back end fails.
#[derive(Clone)]
#[non_exhaustive]
pub struct Plot<'a> {
    /// What is drawn. A sweep is one function with several values.
    pub subjects: Vec<Subject<'a>>,
    /// What computes it: [`Scalar`] at first.
    pub backend: &'a dyn Backend,
    /// The parameter, or a component such as `surface.x`, that runs along the plot. A direction
    /// turns from +z towards +x, in degrees. `A,B` makes a heat map, with `B` upwards.
    pub over: Option<String>,
    /// The range of that axis. Without one it is the usual range, less flat ends.
    pub range: Option<RangeInclusive<f64>>,
    /// The range of the results, or of a heat map's second axis.
    pub y_range: Option<RangeInclusive<f64>>,
    /// The results at the ends of a heat map's colour bar.
    pub levels: Option<RangeInclusive<f64>>,
    /// Whether that bar is logarithmic.
    pub log_levels: bool,
    /// Whether the axis is logarithmic.
    pub log_x: bool,
    /// Whether the results are on a log axis. An exact zero falls off its bottom. Of a heat map it is the second axis.
    pub log_y: bool,
    /// Whether it is a lobe around the origin.
    pub polar: bool,
    /// Whether it shows the back end's error and its derived bound, where it has one, on a log axis. The functions
    /// need a reference.
    pub error: bool,
    /// Whether it shows each subject less the last, which is how an approximation is judged. On a log scale it shows
    /// the size of that.
    pub difference: bool,
    /// The title, in place of the functions' names.
    pub title: Option<String>,
    /// The line below it, in place of the values that all the curves share.
    pub subtitle: Option<String>,
    /// The label of the axis.
    pub x_label: Option<String>,
    /// The label of the results.
    pub y_label: Option<String>,
    /// The width and the height in pixels, each from 240 to 2048: 800 by 500 at first.
    pub size: (u32, u32),
    /// The number of points on a curve, from 2 to 20,000: 1001 at first. A heat map has at most 256 a side.
    pub samples: usize,
}

impl<'a> Plot<'a> {
    /// A plot of these functions or [`Subject`]s over their natural input.
    pub fn new(subjects: impl IntoIterator<Item = impl Into<Subject<'a>>>) -> Self {
        Self {
            subjects: subjects.into_iter().map(Into::into).collect(),
            backend: &Scalar,
            over: None,
            range: None,
            y_range: None,
            levels: None,
            log_levels: false,
            log_x: false,
            log_y: false,
            polar: false,
            error: false,
            difference: false,
            title: None,
            subtitle: None,
            x_label: None,
            y_label: None,
            size: (800, 500),
            samples: 1001,
        }
    }

    /// The chart as an SVG file.
    ///
    /// # Errors
    ///
    /// See [`Plot`].
    pub fn svg(&self) -> Result<String, Error> {
        self.draw()?.svg()
    }

    /// The chart as a PNG file.
    ///
    /// # Errors
    ///
    /// See [`Plot`].
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        self.draw()?.image()?.png()
    }

    /// The numbers as a CSV file: a column for each axis, and one for each curve.
    ///
    /// # Errors
    ///
    /// See [`Plot`].
    pub fn csv(&self) -> Result<String, Error> {
        match self.checked_axes()? {
            Some(names) => HeatMap::new(self, names)?.csv(),
            None => Curves::new(self)?.csv(),
        }
    }

    /// How many points it has along an axis.
    #[doc(hidden)]
    #[must_use]
    pub fn samples_taken(&self) -> usize {
        let is_heat_map = Field::names(self.over.as_deref()).is_some();
        if is_heat_map { self.samples.min(heat::MOST_POINTS) } else { self.samples }
    }

    fn draw(&self) -> Result<Canvas, Error> {
        match self.checked_axes()? {
            Some(names) => HeatMap::new(self, names)?.draw(self),
            None => chart::draw(self, &Curves::new(self)?),
        }
    }

    /// Checks the fields, and gives the names of a heat map's axes if it is one.
    fn checked_axes(&self) -> Result<Option<[&str; 2]>, Error> {
        within("the number of functions", self.subjects.len(), 1..=MOST_SUBJECTS)?;
        within("the number of samples", self.samples, 2..=20_000)?;
        within("a plot's width", self.size.0, 240..=2048)?;
        within("a plot's height", self.size.1, 240..=2048)?;
        let names = Field::names(self.over.as_deref());
        let why = match names {
            _ if self.difference && self.error => "a plot shows a difference or an error, not both",
            _ if self.difference && self.subjects.len() < 2 => {
                "a difference needs two functions, or two values of one"
            }
            Some(_) if self.polar => "a heat map cannot be polar",
            Some(_) => return Ok(names),
            None if self.levels.is_some() || self.log_levels => {
                "levels are for a heat map, which has two axes"
            }
            None => return self.y_scale().map(|_| None),
        };
        Err(Error::new(why))
    }

    fn y_scale(&self) -> Result<Option<Scale>, Error> {
        let log = self.log_y || self.error;
        self.y_range.clone().map(|range| Scale::new("range of results", range, log)).transpose()
    }
}

impl fmt::Debug for Plot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subjects = Subject::labels(&self.subjects);
        f.debug_struct("Plot").field("subjects", &subjects).finish_non_exhaustive()
    }
}
