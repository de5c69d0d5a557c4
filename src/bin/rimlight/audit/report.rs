//! Prints an audit's verdicts, for people or as a table.

use crate::streams::say;
use crate::{arguments, values};
use rimlight::audit::{Audit, Finding, Verdict};
use rimlight::catalog::{Backend, Error, Function};
use rimlight::gpu::Gpu;
use std::cell::OnceCell;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A paragraph for each function
    Text,
    /// The columns function,verdict,line,witness; domains and the summary go to standard error
    Csv,
}

/// The verdicts, in the order of the summary.
const VERDICTS: [&str; 5] = ["finite", "accepted", "undefined", "undecided", "unread"];

pub struct Verdicts<W> {
    out: W,
    format: Format,
    /// What `eval` needs to read a function as the audit did.
    options: Vec<String>,
    /// Opened for the first witness.
    gpu: OnceCell<Result<Gpu, Error>>,
    /// Each function's name and verdict so far.
    verdicts: Vec<(String, &'static str)>,
}

impl<W: Write> Verdicts<W> {
    pub fn new(out: W, format: Format, options: Vec<String>) -> io::Result<Self> {
        let mut report = Self { out, format, options, gpu: OnceCell::new(), verdicts: Vec::new() };
        if format == Format::Csv {
            report.record(["function", "verdict", "line", "witness"])?;
        }
        Ok(report)
    }

    pub fn verdict(
        &mut self,
        name: &str,
        function: &Function,
        audit: &Audit<'_>,
    ) -> io::Result<()> {
        let (verdict, finding) = match audit.run() {
            Verdict::Finite => ("finite", None),
            Verdict::Undefined(finding) => ("undefined", Some(finding)),
            Verdict::Accepted(finding) => ("accepted", Some(finding)),
            Verdict::Undecided(finding) => ("undecided", Some(finding)),
            _ => ("undecided", None),
        };
        self.verdicts.push((name.into(), verdict));
        let witnessed = finding.as_ref().filter(|finding| !finding.witness.is_empty());
        let command = witnessed.map(|finding| self.command(name, function, finding));
        if self.format == Format::Csv {
            say(format_args!("{name}: for {}", audit.domain()));
            let line = finding.and_then(|finding| finding.place).map(|(_, line)| line.to_string());
            return self.record([
                name,
                verdict,
                &line.unwrap_or_default(),
                &command.unwrap_or_default(),
            ]);
        }
        let mut details: Vec<(&str, String)> = vec![("for", audit.domain())];
        details.extend(finding.iter().map(|finding| {
            (if witnessed.is_some() { "fault" } else { "perhaps" }, finding.to_string())
        }));
        if let Some((finding, command)) = witnessed.zip(command) {
            let on_gpu = self.on_gpu(function, &finding.witness);
            details.extend([("witness", command), ("GPU", on_gpu)]);
        }
        if verdict != "accepted" {
            details.extend(finding.iter().map(|finding| ("cure", finding.cure.into())));
        }
        self.paragraph(name, verdict, &details)
    }

    pub fn unread(&mut self, name: &str, why: &Error) -> io::Result<()> {
        self.verdicts.push((name.into(), "unread"));
        if self.format == Format::Text {
            return self.paragraph(name, "unread", &[("because", why.to_string())]);
        }
        say(format_args!("{name}: {why}"));
        // The reader's messages start with `FILE:LINE: `.
        let why = why.to_string();
        let line = why.split(':').find(|part| part.parse::<u32>().is_ok());
        self.record([name, "unread", line.unwrap_or_default(), ""])
    }

    /// Prints the summary, and says whether no function was undefined.
    pub fn finish(mut self) -> io::Result<bool> {
        let having = |verdict: &str| -> Vec<&str> {
            self.verdicts.iter().filter(|own| own.1 == verdict).map(|own| &*own.0).collect()
        };
        let shown = VERDICTS
            .iter()
            .filter(|&&verdict| verdict != "accepted" || !having(verdict).is_empty());
        let counts: Vec<String> =
            shown.map(|verdict| format!("{} {verdict}", having(verdict).len())).collect();
        let mut summary = counts.join(", ");
        for verdict in
            ["undecided", "unread"].into_iter().filter(|verdict| !having(verdict).is_empty())
        {
            summary += &format!("\n{verdict}: {}", having(verdict).join(" "));
        }
        let passed = having("undefined").is_empty();
        match self.format {
            Format::Text => writeln!(self.out, "\n{summary}")?,
            Format::Csv => say(summary),
        }
        Ok(passed)
    }

    /// The `rimlight eval` that shows a finding's fault.
    fn command(&self, name: &str, function: &Function, finding: &Finding) -> String {
        let options: String =
            self.options.iter().map(|word| format!(" {}", arguments::quoted(word))).collect();
        let row = function.format_row(&finding.witness);
        format!("rimlight eval {} {row} --backend scalar{options}", arguments::quoted(name))
    }

    /// What the GPU gives for a row of arguments, or why it was not run.
    fn on_gpu(&self, function: &Function, row: &[f32]) -> String {
        let run = |gpu: &Gpu| {
            gpu.evaluate(function, row)
                .map(|results| format!("{} gave {}", gpu.adapter(), values::listed(&results)))
        };
        let outcome = self.gpu.get_or_init(Gpu::new).as_ref().map_err(Error::clone).and_then(run);
        outcome.unwrap_or_else(|why| {
            format!("not run: {}", why.to_string().lines().next().unwrap_or_default())
        })
    }

    fn paragraph(
        &mut self,
        name: &str,
        verdict: &str,
        details: &[(&str, String)],
    ) -> io::Result<()> {
        writeln!(self.out, "{name}: {verdict}")?;
        details.iter().try_for_each(|(label, text)| writeln!(self.out, "  {label:8} {text}"))?;
        self.out.flush()
    }

    fn record(&mut self, cells: [&str; 4]) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(&mut self.out);
        writer.write_record(cells)?;
        writer.flush()
    }
}
