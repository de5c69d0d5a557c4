//! Prints an audit's findings as a compiler prints its errors.

use super::Policy;
use super::diagnostic::{Diagnostic, Kind};
use super::report::Report;
use super::targets::Asked;
use crate::values;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rimlight::audit::Location;
use rimlight::catalog::{Backend, Error, Function};
use rimlight::gpu::Gpu;
use std::cell::OnceCell;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

/// The most operations of a function whose witness is run on the GPU. A software GPU's compiler takes
/// about the square of their number. Each round of a loop counts, since the GPU has to run it.
const LARGEST_FOR_GPU: usize = 1000;

/// How many witnesses of one audit are run on the GPU.
const MOST_FOR_GPU: usize = 16;

/// Runs the first few witnesses on a GPU, which it opens for the first.
#[derive(Default)]
struct Trials {
    gpu: OnceCell<Result<Gpu, Error>>,
    count: usize,
}

impl Trials {
    /// What the GPU gives for a row of arguments, or why it was not run.
    fn run(&mut self, function: &Function, row: &[f32]) -> String {
        if self.count == MOST_FOR_GPU || function.operations_for(row) > LARGEST_FOR_GPU {
            return "not run, to save time: give the witness `--backend gpu`".into();
        }
        self.count += 1;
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
}

pub fn print(out: &mut impl Write, report: &Report, policy: &Policy) -> io::Result<()> {
    let has_colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    let mut trials = Trials::default();
    for diagnostic in
        report.diagnostics.iter().filter(|own| !own.is_known && policy.shows(own.kind, own.asked))
    {
        let mut notes = diagnostic.notes();
        if let (Kind::Undefined | Kind::Imprecise, Some((_, function)), Some(finding)) =
            (diagnostic.kind, &diagnostic.witness, &diagnostic.finding)
            && diagnostic.asked != Asked::Folder
        {
            notes.insert(notes.len() - 1, ("GPU", trials.run(function, &finding.witness)));
        }
        let level = policy.level(diagnostic.kind, [Level::ERROR, Level::WARNING, Level::NOTE]);
        if diagnostic.kind == Kind::Finite {
            writeln!(out, "{}: finite", diagnostic.name)?;
            notes[1..].iter().try_for_each(|(label, text)| writeln!(out, "  = {label}: {text}"))?;
        } else {
            writeln!(out, "{}", renderer.render(&[group(diagnostic, level, &notes)]))?;
        }
        writeln!(out)?;
        out.flush()?;
    }
    writeln!(out, "{}", report.summary())
}

/// The bytes of the name or the operator at a location.
fn span(Location { code, column, .. }: &Location) -> Range<usize> {
    let start = code.char_indices().nth(*column as usize - 1).map_or(code.len(), |own| own.0);
    let rest = &code[start..];
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    start..start + word.max(rest.chars().next().map_or(0, char::len_utf8))
}

fn group<'a>(
    diagnostic: &'a Diagnostic,
    level: Level<'a>,
    notes: &'a [(&'a str, String)],
) -> Group<'a> {
    let mut group =
        Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.kind.name()));
    for (number, location) in diagnostic.locations().iter().enumerate() {
        let mark = match number {
            0 => AnnotationKind::Primary.span(span(location)),
            _ => AnnotationKind::Context.span(span(location)).label("called here"),
        };
        let line =
            Snippet::source(&location.code).path(&location.file).line_start(location.line as usize);
        group = group.element(line.annotation(mark));
    }
    if let (Some((file, line)), []) = (&diagnostic.place, diagnostic.locations()) {
        group = group.element(Origin::path(file).line(*line as usize));
    }
    // A message may have its own colours, so what a user wrote loses its control characters here.
    let note = |(label, text): &'a (&str, String)| {
        Level::NOTE.with_name(*label).message(text.replace(char::is_control, "\u{fffd}"))
    };
    group.elements(notes.iter().map(note))
}
