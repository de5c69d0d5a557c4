//! `rimlight eval`.

mod columns;
mod comparison;
mod header;
mod lines;
mod mapping;
mod number;
mod output;
mod rounding;
mod spelling;
mod table;
mod warnings;

use crate::arguments::{self, BackendName};
use crate::lookup::{Lookup, Named};
use crate::material::{MaterialOption, Purpose};
use crate::precision::{Choice, Domains, PrecisionName, Safety};
use crate::{Outcome, values};
use columns::Request;
use comparison::{Comparison, Findings};
use number::{Digits, Mark};
use output::ResultWriter;
use rimlight::catalog::{self, Backend, Function, Target};
use std::io::{self, Write};
use std::path::PathBuf;
use table::{Chunk, Table};
use warnings::Warnings;

/// Evaluate a function on arguments or on a table, and compare it with any `expected` columns
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rimlight eval rim normal=0,0,1 view=0.6,0,0.8 power=3
  rimlight eval rim power=3 --input dump.csv --ignore frame --backend gpu
  rimlight eval lambert light=0,1,0 --input mesh.csv --map normal=in_NORMAL0 \\
      --map expected=COLOR1.x --ignore '*' --tolerance 1e-4")]
pub struct Args {
    /// The function, as `rimlight list` names it, or FILE:NAME
    function: String,
    /// A parameter's value for every row, such as power=3, normal=0,0,1, albedo=#ff8000 (sRGB) or
    /// falloff=godot
    #[arg(value_name = "NAME=VALUE")]
    values: Vec<String>,
    #[command(flatten)]
    material: MaterialOption,
    /// A table with columns such as power and normal.x, or - for standard input. A row may have
    /// 65536 bytes
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// What computes the results [default: reference, or scalar if there are halves]
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
    /// Which floats are halves
    #[arg(long, value_enum, default_value_t = PrecisionName::Single)]
    precision: PrecisionName,
    #[command(flatten)]
    domains: Domains,
    /// Add the interval in which each result lies: the CPU's for scalar and simd, else any GPU's
    #[arg(long)]
    bounds: bool,
    /// Take a parameter, `expected` or `tolerance` from the table's column of another name; may be
    /// repeated
    #[arg(long, value_name = "NAME=COLUMN", requires = "input")]
    map: Vec<String>,
    /// How far a result may be from the expected one, for a table with no `tolerance` column
    /// [default: within a GPU's bound]; and in mixed precision from f32's [default: 1/255]
    #[arg(long, value_name = "ABSOLUTE")]
    #[arg(value_parser = values::tolerance, allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// Pass over this column of the table, or with '*' all that are not used; may be repeated
    #[arg(long, value_name = "COLUMN", requires = "input")]
    ignore: Vec<String>,
    /// The table's decimal mark [default: the one that its numbers show]
    #[arg(long, value_name = "MARK", requires = "input")]
    decimal: Option<Mark>,
    #[command(flatten)]
    lookup: Lookup,
}

impl Args {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        let is_mixed = self.precision == PrecisionName::Mixed;
        if self.tolerance.is_some() && !is_mixed && self.input.is_none() {
            return Err("--tolerance needs --input, or --precision mixed".into());
        }
        let tolerance = self.tolerance.filter(|_| is_mixed);
        let safety = Safety { domains: self.domains.clone(), tolerance };
        self.lookup.precision = Choice::new(self.precision, safety)?;
        let function =
            self.material.apply(vec![self.lookup.find(&self.function)?], Purpose::Numbers)?[0];
        let given = arguments::assignments(function, &self.values)?;
        let request = Request::new(function, given, &self.map, &self.ignore, self.tolerance)?;
        let Some(path) = &self.input else {
            let chunk =
                Chunk { inputs: request.only_row()?, lines: vec![None], ..Chunk::default() };
            let mut run = self.start(function, false, out)?;
            run.evaluate(&chunk)?;
            return run.finish();
        };

        let mut table = Table::open(path, &request, self.decimal)?;
        let mut run = self.start(function, table.has_expectations(), out)?;
        loop {
            // The rows before a broken one still get their results.
            let mut chunk = Chunk::default();
            let more = table.fill(&mut chunk);
            if more.is_ok() || !chunk.lines.is_empty() {
                run.evaluate(&chunk)?;
            }
            if !more? {
                return run.finish();
            }
        }
    }

    fn start<W: Write>(
        &self,
        function: &'static Function,
        compares: bool,
        out: W,
    ) -> Result<Run<W>, catalog::Error> {
        let has_halves = self.precision != PrecisionName::Single;
        let usual = if has_halves { BackendName::Scalar } else { BackendName::Reference };
        let name = self.backend.unwrap_or(usual);
        let backend = name.open()?;
        // rimlight's own functions are defined everywhere in single precision.
        let may_be_undefined = has_halves || !matches!(Named::of(&self.function), Named::Ours(_));
        let (digits, target) = match name {
            BackendName::Reference => (Digits::F64, Target::Gpu),
            _ => (Digits::F32, backend.target()),
        };
        Ok(Run {
            function,
            bounds: self.bounds.then_some(target),
            comparison: compares.then(|| Comparison::new(function, backend.as_ref(), digits)),
            output: ResultWriter::new(out, function, digits, self.bounds),
            backend,
            unbounded: Findings::default(),
            warnings: Warnings::new(
                function,
                may_be_undefined,
                self.precision == PrecisionName::Mixed,
            ),
        })
    }
}

/// An evaluation under way.
struct Run<W> {
    function: &'static Function,
    backend: Box<dyn Backend>,
    /// Whose bounds to print.
    bounds: Option<Target>,
    comparison: Option<Comparison>,
    output: ResultWriter<W>,
    /// The rows whose bounds were asked for, and that have none.
    unbounded: Findings,
    warnings: Warnings<'static>,
}

impl<W: Write> Run<W> {
    fn evaluate(&mut self, chunk: &Chunk) -> Result<(), Box<dyn std::error::Error>> {
        let results = self.backend.evaluate_exact(self.function, &chunk.inputs)?;
        for (row, results) in chunk.rows().zip(results.chunks_exact(self.function.outputs())) {
            self.warnings.inspect(&row);
            let bounds = self.bounds.map(|target| self.function.bounds_exact(target, row.inputs));
            let bounds = bounds.transpose().unwrap_or_else(|why| {
                self.unbounded.add(row.line, format_args!("there is no bound: {why}"));
                None
            });
            self.output.push(results, bounds.as_deref());
            if let Some(comparison) = &mut self.comparison {
                comparison.judge(&row, results);
            }
        }
        let has_verdict = self.comparison.is_some() || self.bounds.is_some();
        match self.output.flush() {
            // A verdict is on the whole table, even if nobody reads all the results.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && has_verdict => Ok(()),
            written => Ok(written?),
        }
    }

    fn finish(self) -> Outcome {
        let matched = self.comparison.map_or(Ok(true), Comparison::finish)?;
        Ok(matched && self.unbounded.count() == 0)
    }
}
