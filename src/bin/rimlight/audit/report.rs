//! What an audit found, in whichever format it is printed.

use super::Policy;
use super::diagnostic::{Diagnostic, Kind};
use super::reading::Source;
use super::targets::Asked;
use crate::config::identity;
use rimlight::catalog::Error;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::path::PathBuf;

/// How many of the undefined macros are named.
const MOST_MACROS: usize = 24;

/// One function's verdict.
pub struct Row {
    pub name: String,
    pub is_entry_point: bool,
    /// Whether `--format csv` gives its domain on standard error.
    pub tells_domain: bool,
    /// The worst that was found in it, alone or as it is called.
    pub verdict: Diagnostic,
}

pub struct Report {
    pub rows: Vec<Row>,
    /// Each diagnostic once, in the order of the functions.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were audited.
    pub files: Vec<PathBuf>,
    /// What is said before the counts.
    pub notes: Vec<String>,
    pub mistakes: Vec<Error>,
}

impl Report {
    /// `found` has the verdicts of each variant that was judged, the worst first.
    pub fn new(
        sources: &[Source],
        rows: Vec<Row>,
        found: Vec<Vec<Diagnostic>>,
        mistakes: Vec<Error>,
        policy: &Policy,
    ) -> Self {
        let (mut diagnostics, mut numbers) = (Vec::<Diagnostic>::new(), HashMap::new());
        for mut found in found {
            // Beside a finding, the proof of the rest is no news, unless it is asked for.
            let has_findings = found[0].kind > Kind::Assumed;
            let is_asked_for = |kind: Kind| policy.fails(kind) || policy.show.contains(&kind);
            found.retain(|own| !has_findings || own.kind > Kind::Assumed || is_asked_for(own.kind));
            found.sort_by_key(|own| {
                own.locations().iter().rev().map(|own| (own.line, own.column)).collect::<Vec<_>>()
            });
            for diagnostic in found.into_iter().filter(|own| !own.follows) {
                match numbers.entry(diagnostic.key()) {
                    Slot::Vacant(slot) => {
                        slot.insert(diagnostics.len());
                        diagnostics.push(diagnostic);
                    }
                    Slot::Occupied(slot) if diagnostic.kind > diagnostics[*slot.get()].kind => {
                        diagnostics[*slot.get()] = diagnostic;
                    }
                    Slot::Occupied(_) => {}
                }
            }
        }
        // A function is not called finite while another of its variants is not.
        let worst: HashMap<&str, Kind> =
            rows.iter().map(|own| (&*own.name, own.verdict.kind)).collect();
        diagnostics
            .retain(|own| own.kind >= Kind::Assumed || worst.get(&*own.name) == Some(&own.kind));
        let files = sources
            .iter()
            .filter(|own| !own.path.is_empty())
            .map(|own| identity(&own.path))
            .collect();
        Self { rows, diagnostics, files, notes: notes(sources), mistakes }
    }

    /// The notes, and how many functions have each verdict.
    pub fn summary(&self) -> String {
        let counts = |rows: &[&Row]| -> String {
            let order = [
                Kind::Finite,
                Kind::Accepted,
                Kind::Assumed,
                Kind::Undefined,
                Kind::Imprecise,
                Kind::Undecided,
                Kind::Unread,
            ];
            let each = order
                .map(|kind| (kind, rows.iter().filter(|own| own.verdict.kind == kind).count()));
            let shown = each.iter().filter(|(kind, count)| {
                *count > 0 || ![Kind::Accepted, Kind::Assumed, Kind::Imprecise].contains(kind)
            });
            shown
                .map(|(kind, count)| format!("{count} {}", kind.name()))
                .collect::<Vec<String>>()
                .join(", ")
        };
        let all: Vec<&Row> = self.rows.iter().collect();
        let entry_points: Vec<&Row> = self.rows.iter().filter(|own| own.is_entry_point).collect();
        let mut lines = self.notes.clone();
        if self.files.len() > 1 && !entry_points.is_empty() {
            lines.push(format!(
                "the entry points of {} files: {}",
                self.files.len(),
                counts(&entry_points)
            ));
            lines.push(format!("all functions: {}", counts(&all)));
        } else {
            lines.push(counts(&all));
        }
        lines.join("\n")
    }
}

/// Says what code was left out. The files of a folder share one line.
fn notes(sources: &[Source]) -> Vec<String> {
    let line = |files: &str, macros: &[&String]| {
        let (named, others) = macros.split_at(macros.len().min(MOST_MACROS));
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let names = named.iter().map(|own| own.as_str()).collect::<Vec<&str>>().join(", ");
        format!(
            "{files}: some code was not read, since nothing defines {names}{more}; set them with -D or in a rimlight.toml"
        )
    };
    let partial = sources.iter().filter(|own| !own.undefined_macros.is_empty());
    let (walked, named): (Vec<&Source>, Vec<&Source>) =
        partial.partition(|own| own.asked == Asked::Folder);
    let mut notes: Vec<String> = named
        .iter()
        .map(|own| line(&own.path, &own.undefined_macros.iter().collect::<Vec<_>>()))
        .collect();
    let mut uses: HashMap<&String, usize> = HashMap::new();
    walked
        .iter()
        .flat_map(|own| &own.undefined_macros)
        .for_each(|name| *uses.entry(name).or_default() += 1);
    let mut macros: Vec<&String> = uses.keys().copied().collect();
    macros.sort_by_key(|name| (std::cmp::Reverse(uses[name]), *name));
    match walked[..] {
        [] => {}
        [only] => notes.push(line(&only.path, &macros)),
        _ => notes.push(line(&format!("{} files", walked.len()), &macros)),
    }
    let empty: Vec<&Source> =
        sources.iter().filter(|own| own.entries.is_empty() && own.mistake.is_none()).collect();
    match empty[..] {
        [] => {}
        [only] => notes.push(format!("{} has no function", only.path)),
        [first, ..] => {
            notes.push(format!("{} files have no function, such as {}", empty.len(), first.path));
        }
    }
    notes
}
