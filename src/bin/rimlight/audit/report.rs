//! Prints an audit's verdicts, for people or as a table.

use crate::streams::say;
use crate::{arguments, values};
use clap::ValueEnum;
use rimlight::audit::{Audit, Finding, Verdict};
use rimlight::catalog::{Backend, Error, Function, Precision};
use rimlight::gpu::Gpu;
use std::cell::OnceCell;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A paragraph for each function
    Text,
    /// The columns function,verdict,line,witness; domains and the summary go to standard error
    Csv,
}

/// A verdict's name. They are in the order of the summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Finite,
    Accepted,
    Assumed,
    Undefined,
    Undecided,
    Unread,
}

impl Kind {
    /// Whether it fails an audit, unless that is allowed.
    pub fn fails(self) -> bool {
        matches!(self, Self::Undefined | Self::Undecided | Self::Unread)
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The most operations of a function whose witness is run on the GPU. A software GPU's compiler takes
/// about the square of their number. Each round of a loop counts, since the GPU has to run it.
const LARGEST_FOR_GPU: usize = 1000;

/// How many witnesses of one audit are run on the GPU.
const MOST_FOR_GPU: usize = 16;

/// How many of a file's undefined macros are named.
const MOST_MACROS: usize = 24;

pub struct Verdicts<W> {
    out: W,
    format: Format,
    /// What `eval` needs to read a function as the audit did.
    options: Vec<String>,
    /// Opened for the first witness.
    gpu: OnceCell<Result<Gpu, Error>>,
    /// How many witnesses the GPU has run.
    gpu_runs: usize,
    /// Each function's name and verdict so far.
    verdicts: Vec<(String, Kind)>,
}

impl<W: Write> Verdicts<W> {
    pub fn new(out: W, format: Format, options: Vec<String>) -> io::Result<Self> {
        let mut report =
            Self { out, format, options, gpu: OnceCell::new(), gpu_runs: 0, verdicts: Vec::new() };
        if format == Format::Csv {
            report.record(["function", "verdict", "line", "witness"])?;
        }
        Ok(report)
    }

    /// Prints a verdict, or why the audit reached none.
    pub fn verdict(
        &mut self,
        name: &str,
        function: &Function,
        audit: &Audit<'_>,
        verdict: Result<Verdict, Error>,
    ) -> io::Result<()> {
        let mut details: Vec<(&str, String)> =
            vec![("for", audit.domain()), ("from", audit.sources())];
        details.retain(|(_, text)| !text.is_empty());
        let (kind, label, finding) = match verdict {
            Ok(Verdict::Finite) => (Kind::Finite, "", None),
            Ok(Verdict::Undefined(finding)) => (Kind::Undefined, "fault", Some(finding)),
            Ok(Verdict::Accepted(finding)) => (Kind::Accepted, "perhaps", Some(finding)),
            Ok(Verdict::Undecided(finding)) => (Kind::Undecided, "perhaps", Some(finding)),
            Ok(Verdict::Assumed(assumption)) => {
                details.push(("if", assumption.to_string()));
                (Kind::Assumed, "else", Some(assumption.otherwise))
            }
            other => {
                details.extend(other.err().map(|why| ("because", why.to_string())));
                (Kind::Undecided, "", None)
            }
        };
        self.verdicts.push((name.into(), kind));
        let witnessed = finding.as_ref().filter(|finding| !finding.witness.is_empty());
        let command = witnessed.map(|finding| self.command(name, function, finding));
        if self.format == Format::Csv {
            details.iter().for_each(|(label, text)| say(format_args!("{name}: {label} {text}")));
            let line = finding.and_then(|finding| finding.place).map(|(_, line)| line.to_string());
            let witness = command.filter(|_| kind == Kind::Undefined).unwrap_or_default();
            return self.record([name, &kind.name(), &line.unwrap_or_default(), &witness]);
        }
        if let Some(finding) = &finding {
            let doubt = if kind == Kind::Assumed && witnessed.is_none() { "perhaps " } else { "" };
            details.push((label, format!("{doubt}{finding}")));
            let calls: Vec<String> =
                finding.calls.iter().map(|(file, line)| format!("at {file}:{line}")).collect();
            details.extend((!calls.is_empty()).then(|| ("called", calls.join(", and that "))));
            details.extend(command.map(|command| ("witness", command)));
            if kind == Kind::Undefined {
                details.push((
                    "GPU",
                    self.on_gpu(
                        &function.clone().with_precision(finding.precision),
                        &finding.witness,
                    ),
                ));
            }
            details.extend(kind.fails().then(|| ("cure", finding.cure.into())));
        }
        self.paragraph(name, kind, &details)
    }

    pub fn unread(&mut self, name: &str, why: &Error) -> io::Result<()> {
        self.verdicts.push((name.into(), Kind::Unread));
        if self.format == Format::Text {
            return self.paragraph(name, Kind::Unread, &[("because", why.to_string())]);
        }
        say(format_args!("{name}: {why}"));
        // The reader's messages start with `FILE:LINE: `.
        let why = why.to_string();
        let line = why.split(':').find(|part| part.parse::<u32>().is_ok());
        self.record([name, "unread", line.unwrap_or_default(), ""])
    }

    /// Names the macros that a file tests and that are not defined.
    pub fn unread_code(&mut self, path: &str, macros: &[String]) -> io::Result<()> {
        let (named, others) = macros.split_at(macros.len().min(MOST_MACROS));
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        match named.join(", ") {
            names if names.is_empty() => Ok(()),
            names => self.note(&format!(
                "{path}: some code was not read, since nothing defines {names}{more}; set them with -D"
            )),
        }
    }

    /// Prints the summary, and says whether no function has a verdict that `fails`.
    pub fn finish(mut self, fails: impl Fn(Kind) -> bool) -> io::Result<bool> {
        let having = |kind: Kind| -> Vec<&str> {
            self.verdicts.iter().filter(|own| own.1 == kind).map(|own| &*own.0).collect()
        };
        let is_shown =
            |&&kind: &&Kind| kind == Kind::Finite || kind.fails() || !having(kind).is_empty();
        let shown = Kind::value_variants().iter().filter(is_shown);
        let counts: Vec<String> =
            shown.map(|&kind| format!("{} {}", having(kind).len(), kind.name())).collect();
        let mut summary = counts.join(", ");
        for kind in
            [Kind::Undecided, Kind::Unread].into_iter().filter(|&kind| !having(kind).is_empty())
        {
            summary += &format!("\n{}: {}", kind.name(), having(kind).join(" "));
        }
        let gap = if self.format == Format::Text { "\n" } else { "" };
        self.note(&format!("{gap}{summary}"))?;
        Ok(!self.verdicts.iter().any(|own| fails(own.1)))
    }

    /// A line for people, which a table leaves to standard error.
    fn note(&mut self, text: &str) -> io::Result<()> {
        match self.format {
            Format::Text => writeln!(self.out, "{text}")?,
            Format::Csv => say(text),
        }
        self.out.flush()
    }

    /// The `rimlight eval` that shows a finding's fault.
    fn command(&self, name: &str, function: &Function, finding: &Finding) -> String {
        let options: String =
            self.options.iter().map(|word| format!(" {}", arguments::quoted(word))).collect();
        let row = function.format_row(&finding.witness);
        let precision = match finding.precision {
            Precision::Half => " --precision half",
            Precision::Declared => " --precision declared",
            _ => "",
        };
        format!(
            "rimlight eval {} {row} --backend scalar{options}{precision}",
            arguments::quoted(name)
        )
    }

    /// What the GPU gives for a row of arguments, or why it was not run.
    fn on_gpu(&mut self, function: &Function, row: &[f32]) -> String {
        if function.operations_for(row) > LARGEST_FOR_GPU || self.gpu_runs == MOST_FOR_GPU {
            return "not run, to save time: give the witness `--backend gpu`".into();
        }
        self.gpu_runs += 1;
        let run = |gpu: &Gpu| {
            let results = values::results(function, &gpu.evaluate(function, row)?);
            Ok(format!(
                "{} ran rimlight's translation, not your text, and gave {results}",
                gpu.adapter()
            ))
        };
        let outcome = self.gpu.get_or_init(Gpu::new).as_ref().map_err(Error::clone).and_then(run);
        outcome.unwrap_or_else(|why| {
            format!("not run: {}", why.to_string().lines().next().unwrap_or_default())
        })
    }

    fn paragraph(&mut self, name: &str, kind: Kind, details: &[(&str, String)]) -> io::Result<()> {
        writeln!(self.out, "{name}: {}", kind.name())?;
        details.iter().try_for_each(|(label, text)| writeln!(self.out, "  {label:8} {text}"))?;
        self.out.flush()
    }

    fn record(&mut self, cells: [&str; 4]) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(&mut self.out);
        writer.write_record(cells)?;
        writer.flush()
    }
}
