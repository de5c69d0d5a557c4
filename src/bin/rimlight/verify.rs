//! `rimlight verify`.

use crate::Outcome;
use crate::arguments::{BackendName, among};
use crate::lookup::Lookup;
use crate::precision::{Choice, PrecisionName, Safety};
use crate::streams::{IgnoreBrokenPipe, say};
use rimlight::batch::Level;
use rimlight::catalog::Backend;
use rimlight::check::{Check, Report};
use rimlight::gpu::Gpu;
use std::io::{self, IsTerminal, Write};

/// Check every back end against the reference, within bounds derived for each input
#[derive(clap::Args)]
pub struct Args {
    /// The functions to check [default: all]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    /// The back ends to check [default: scalar, simd, and gpu if there is one]
    #[arg(long = "backend", value_name = "BACKEND", value_delimiter = ',', value_parser = among(CHECKED))]
    backends: Vec<BackendName>,
    /// Samples in the usual ranges, for each function; a quarter as many extreme ones follow
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    samples: u32,
    /// The same seed gives the same samples
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Which floats are halves
    #[arg(long, default_value = "single", value_parser = among([PrecisionName::Single, PrecisionName::Mixed]))]
    precision: PrecisionName,
    #[command(flatten)]
    safety: Safety,
    #[command(flatten)]
    lookup: Lookup,
}

/// The reference is what the others are checked against, and has no bounds of its own.
const CHECKED: [BackendName; 3] = [BackendName::Scalar, BackendName::Simd, BackendName::Gpu];

impl Args {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        self.lookup.precision = Choice::new(self.precision, self.safety.clone())?;
        let out = &mut IgnoreBrokenPipe::new(out);
        let functions = self.lookup.all(&self.functions)?;
        let (owned, gpu) = self.open()?;
        let backends: Vec<&dyn Backend> = owned.iter().map(Box::as_ref).collect();

        writeln!(out, "SIMD: {}\nGPU: {gpu}", Level::current())?;
        writeln!(out, "{} samples for each function, seed {}", self.samples, self.seed)?;
        writeln!(out, "Each back end's column is its worst error against the reference.\n")?;
        let names: String = backends.iter().map(|own| format!("{:>10}", own.name())).collect();
        writeln!(out, "{:26}{names}{:>10}{:>10}{:>8}", "function", "bound", "budget", "exempt")?;
        out.flush()?;

        let mut failed: usize = 0;
        for (done, function) in functions.iter().enumerate() {
            self.progress(done, functions.len(), function.name());
            let check = Check::new(function).samples(self.samples as usize).seed(self.seed);
            let report = check.run(&backends)?;
            failed += usize::from(!report.passed());
            print_row(&report, function.max_width(), out)?;
            out.flush()?;
            if out.is_closed() && !report.passed() {
                say(&report);
            }
        }
        writeln!(out, "\n{} passed, {failed} failed", functions.len() - failed)?;
        Ok(failed == 0)
    }

    /// The back ends, and what to say about the GPU.
    fn open(&self) -> Result<(Vec<Box<dyn Backend>>, String), rimlight::catalog::Error> {
        use BackendName::{Gpu as OnGpu, Scalar, Simd};

        let by_default = self.backends.is_empty();
        // Whoever chooses a GPU by the environment has asked for it to be checked.
        let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|own| !own.is_empty());
        let optional = by_default && !is_set("WGPU_ADAPTER_NAME") && !is_set("WGPU_BACKEND");
        let wanted = |name| self.backends.contains(&name) || by_default;
        let on_cpu = [Scalar, Simd].into_iter().filter(|&name| wanted(name));
        let mut backends: Vec<_> = on_cpu.map(BackendName::open).collect::<Result<_, _>>()?;
        let gpu = match wanted(OnGpu).then(Gpu::new) {
            Some(Ok(gpu)) => {
                let adapter = gpu.adapter().to_owned();
                backends.push(Box::new(gpu));
                adapter
            }
            Some(Err(error)) if optional => format!("not checked: {error}"),
            Some(Err(error)) => return Err(error),
            None => "not checked".into(),
        };
        Ok((backends, gpu))
    }

    /// On a terminal the rows show progress. A long run into a file gets it on standard error.
    fn progress(&self, done: usize, total: usize, name: &str) {
        if self.samples >= 100_000 && !io::stdout().is_terminal() {
            say(format_args!("[{}/{total}] {name}", done + 1));
        }
    }
}

fn print_row(report: &Report, budget: f64, out: &mut impl Write) -> io::Result<()> {
    let Report { function, widest, exempt, .. } = report;
    let errors: String = report.worst_errors.iter().map(|e| format!("{e:10.1e}")).collect();
    let verdict = if report.passed() { "ok".into() } else { format!("FAILED {}", report.failed) };
    writeln!(out, "{function:26}{errors}{widest:10.1e}{budget:10.1e}{exempt:8}  {verdict}")?;
    report.failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))
}
