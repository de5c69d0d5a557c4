//! Response curves as SVG, PNG or CSV, and as lookup textures.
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
mod line;
mod texture;

use crate::catalog::{Backend, Error, Scalar};
use crate::picture::{failed, scale::Scale, within};
use core::fmt;
use core::ops::RangeInclusive;
use curves::Curves;
use std::string::String;
use std::vec::Vec;

pub use crate::picture::subject::Subject;
pub use texture::{Baked, Texture};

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
    /// turns from +z towards +x, in degrees.
    pub over: Option<String>,
    /// The range of that axis. Without one it is the usual range, less flat ends.
    pub range: Option<RangeInclusive<f64>>,
    /// The range of the results.
    pub y_range: Option<RangeInclusive<f64>>,
    /// Whether the axis is logarithmic.
    pub log_x: bool,
    /// Whether the results are on a log axis. An exact zero falls off its bottom.
    pub log_y: bool,
    /// Whether it is a lobe around the origin.
    pub polar: bool,
    /// Whether it shows the back end's error and its derived bound, on a log axis. The functions
    /// need a reference.
    pub error: bool,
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
    /// The number of points on a curve, from 2 to 20,000: 1001 at first.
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
            log_x: false,
            log_y: false,
            polar: false,
            error: false,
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
        chart::draw(self, &self.sample()?)?.svg()
    }

    /// The chart as a PNG file.
    ///
    /// # Errors
    ///
    /// See [`Plot`].
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        chart::draw(self, &self.sample()?)?.image()?.png()
    }

    /// The numbers as a CSV file: a column for the axis, and one for each curve.
    ///
    /// # Errors
    ///
    /// See [`Plot`].
    pub fn csv(&self) -> Result<String, Error> {
        self.sample()?.csv().map_err(failed)
    }

    fn sample(&self) -> Result<Curves<'a>, Error> {
        within("a plot's width", self.size.0, 240..=2048)?;
        within("a plot's height", self.size.1, 240..=2048)?;
        self.y_scale()?;
        Curves::new(self)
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
