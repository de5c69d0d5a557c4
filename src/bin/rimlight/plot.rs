//! `rimlight plot`.

use crate::Outcome;
use crate::arguments::BackendName;
use crate::drawn::Usually;
use crate::lookup::Lookup;
use crate::picture::{self, OutputFile};
use crate::precision::{Choice, PrecisionName, Safety};
use crate::streams::say;
use crate::subjects::{self, Subjects};
use rimlight::plot::Plot;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Draw functions as curves, or over two parameters as heat maps
#[derive(clap::Args)]
#[command(after_help = "Example: rimlight plot rim --sweep power=1,2,4,8 --output rim.svg")]
pub struct Args {
    #[command(flatten)]
    subjects: Subjects,
    /// The file to write: .svg, .png or .csv; or - for the CSV on standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The parameter, or a component such as surface.x, along the plot; two make a heat map [default: the natural one]
    #[arg(long, value_name = "NAME[,NAME]")]
    over: Option<String>,
    /// The range of that axis, in degrees for an angle
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    range: Option<RangeInclusive<f64>>,
    /// The range of the results, or of a heat map's second axis
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    y_range: Option<RangeInclusive<f64>>,
    /// The results at the ends of a heat map's colour bar
    #[arg(long, value_name = "LOW:HIGH", value_parser = picture::range, allow_hyphen_values = true)]
    levels: Option<RangeInclusive<f64>>,
    /// Put a heat map's results on a log scale
    #[arg(long)]
    log_levels: bool,
    /// Make the axis logarithmic
    #[arg(long)]
    log_x: bool,
    /// Put the results on a log axis, or a heat map's second parameter
    #[arg(long)]
    log_y: bool,
    /// Draw a lobe around the origin
    #[arg(long)]
    polar: bool,
    /// Draw the back end's error against the reference, and its derived bound
    #[arg(long)]
    error: bool,
    /// Draw each function less the last one
    #[arg(long, conflicts_with = "error")]
    difference: bool,
    /// What computes the curves
    #[arg(long, default_value = "scalar")]
    backend: BackendName,
    /// The title [default: the functions' names]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The line below it [default: the values that all the curves share]
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The label of the axis
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The label of the results
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// In pixels, each from 240 to 2048
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = picture::size, default_value = "800x500")]
    size: (u32, u32),
    /// The points on a curve, from 2 to 20000. A heat map has at most 256 a side [default: 1001]
    #[arg(long)]
    samples: Option<usize>,
    /// Which floats are halves
    #[arg(long, value_enum, default_value_t = PrecisionName::Single)]
    precision: PrecisionName,
    #[command(flatten)]
    safety: Safety,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        let is_file = self.output.as_os_str() != "-";
        let output = is_file.then(|| OutputFile::for_plot(&self.output));
        let output = output.transpose()?;
        self.lookup.precision = Choice::new(self.precision, self.safety.clone())?;
        let subjects = self.subjects.read(&self.lookup, Usually::AllResults)?;
        let backend = self.backend.open()?;
        let mut plot = Plot::new(subjects);
        plot.backend = backend.as_ref();
        (plot.over, plot.range, plot.y_range) = (self.over, self.range, self.y_range);
        (plot.log_x, plot.log_y) = (self.log_x, self.log_y);
        (plot.levels, plot.log_levels) = (self.levels, self.log_levels);
        (plot.polar, plot.error, plot.difference) = (self.polar, self.error, self.difference);
        (plot.title, plot.subtitle) = (self.title, self.subtitle);
        (plot.x_label, plot.y_label) = (self.x_label, self.y_label);
        (plot.size, plot.samples) = (self.size, self.samples.unwrap_or(plot.samples));
        match output {
            Some(file) => file.write_plot(&plot)?,
            None => out.write_all(plot.csv()?.as_bytes())?,
        }
        subjects::say_notes(&plot.subjects);
        if self.samples.is_some_and(|asked| asked > plot.samples_taken()) {
            say(format_args!("a heat map has at most {} samples a side", plot.samples_taken()));
        }
        Ok(true)
    }
}
