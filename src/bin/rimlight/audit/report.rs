//! What an audit found, in whichever format it is printed.

use super::Policy;
use super::reading::{Entry, Form, Source};
use super::targets::Asked;
use crate::arguments::quoted;
use crate::config::identity;
use clap::ValueEnum;
use rimlight::audit::{Audit, Finding, Location, Verdict};
use rimlight::catalog::{Error, Function, Precision};
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::path::PathBuf;

/// How many of the undefined macros are named.
const MOST_MACROS: usize = 24;

/// A verdict's name, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Finite,
    Accepted,
    Assumed,
    Undecided,
    Unread,
    Imprecise,
    Undefined,
}

impl Kind {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// One verdict of a function that was judged with its own parameters.
#[derive(Clone)]
pub struct Diagnostic {
    pub kind: Kind,
    pub asked: Asked,
    /// The word that names the function in another command, and the keywords of its variant.
    pub name: String,
    pub keywords: Vec<String>,
    /// The function's name alone, and the file that was audited.
    pub function: String,
    pub path: String,
    /// The fault or the doubt, or why there is no verdict.
    pub message: String,
    pub finding: Option<Finding>,
    /// The file and the line that it is about.
    pub place: Option<(String, u32)>,
    /// The values of the inputs that matter to it, and where those came from.
    pub grounds: [String; 2],
    /// The same for all inputs.
    pub domain: [String; 2],
    /// What a proof assumes.
    pub limits: String,
    /// The `rimlight eval` that shows the fault, and the function that it runs.
    pub witness: Option<(String, Function)>,
    /// Whether it only follows from another function's being unread.
    pub follows: bool,
    /// Whether the baseline lists it.
    pub is_known: bool,
    /// Whether rimlight chose the function's halves.
    pub is_mixed: bool,
}

impl Diagnostic {
    /// A form's verdict if nothing is found.
    pub fn of(source: &Source, entry: &Entry, form: &Form) -> Self {
        let (message, finding, grounds, domain, limits, witness) = Default::default();
        Self {
            kind: Kind::Finite,
            asked: source.asked,
            name: form.name.clone(),
            keywords: form.keywords.clone(),
            function: if entry.listing.is_some() || source.path.is_empty() {
                entry.bare_name().into()
            } else {
                String::new()
            },
            path: source.path.clone(),
            place: entry.listing.as_ref().map(|own| (own.location.file.clone(), own.location.line)),
            message,
            finding,
            grounds,
            domain,
            limits,
            witness,
            follows: false,
            is_known: false,
            is_mixed: false,
        }
    }

    /// The same with a cause that is no finding. The reader's start with `FILE:LINE: `.
    pub fn because(self, kind: Kind, why: &Error) -> Self {
        let why = why.to_string();
        let located = why.split_once(": ").and_then(|(place, cause)| {
            let (file, line) = place.rsplit_once(':')?;
            Some((Some((file.into(), line.parse().ok()?)), cause.into()))
        });
        let (place, message) = located.unwrap_or((self.place.clone(), why));
        Self { kind, message, place, ..self }
    }

    /// The same with a verdict. `options` are what `eval` needs to read the function as the audit did.
    pub fn with(
        mut self,
        verdict: Verdict,
        audit: &Audit<'_>,
        function: &Function,
        options: &[String],
    ) -> Self {
        self.domain = [audit.domain(), audit.sources()];
        let (kind, finding) = match verdict {
            Verdict::Undefined(finding) => (Kind::Undefined, finding),
            Verdict::Imprecise(finding) => (Kind::Imprecise, finding),
            Verdict::Undecided(finding) => (Kind::Undecided, finding),
            Verdict::Accepted(finding) => (Kind::Accepted, finding),
            Verdict::Assumed(assumption) => {
                self.limits = assumption.to_string();
                (Kind::Assumed, assumption.otherwise)
            }
            _ => return Self { grounds: self.domain.clone(), ..self },
        };
        if !finding.witness.is_empty() {
            let function = function.clone().with_precision(finding.precision);
            self.witness = Some((self.command(&function, &finding, options), function));
        }
        let doubt = if self.witness.is_none() && kind != Kind::Undefined { "perhaps " } else { "" };
        let message = if finding.place.is_some() {
            format!("{doubt}{}", finding.cause)
        } else {
            format!("{doubt}{finding}")
        };
        let place = finding.place.clone().or(self.place.clone());
        Self {
            kind,
            message,
            place,
            grounds: audit.grounds(&finding),
            finding: Some(finding),
            ..self
        }
    }

    fn command(&self, function: &Function, finding: &Finding, options: &[String]) -> String {
        let keywords = self.keywords.iter().flat_map(|own| ["-D", own]);
        let words = options.iter().map(String::as_str).chain(keywords);
        let options: String = words.map(|word| format!(" {}", quoted(word))).collect();
        let precision = match finding.precision {
            Precision::Half => " --precision half",
            Precision::Declared if self.is_mixed => " --precision mixed",
            Precision::Declared => " --precision declared",
            _ => "",
        };
        let row = function.format_row(&finding.witness);
        format!("rimlight eval {} {row} --backend scalar{options}{precision}", quoted(&self.name))
    }

    /// Where its finding is written, and the calls that lead there.
    pub fn locations(&self) -> &[Location] {
        self.finding.as_ref().map_or(&[], |own| &own.locations)
    }

    /// The kind of its fault, or its verdict if it has none.
    pub fn rule(&self) -> String {
        self.finding.as_ref().map_or(self.kind.name(), |own| own.kind.into())
    }

    /// The function that was judged, with its variant.
    pub fn subject(&self) -> String {
        let variant = if self.keywords.is_empty() { "" } else { ", in the variant " };
        format!("{}{variant}{}", self.name, self.keywords.join(" "))
    }

    /// What is said of it beside its message, each with a label.
    pub fn notes(&self) -> Vec<(&'static str, String)> {
        let cure =
            self.finding.as_ref().filter(|_| self.kind > Kind::Assumed).map(|own| {
                format!("{} {}", own.cure, own.variables.join(", ")).trim_end().to_owned()
            });
        let witness = self.witness.as_ref().map(|own| own.0.clone());
        let [domain, sources] = self.grounds.clone();
        let all = [
            ("in", self.subject()),
            ("for", domain),
            ("from", sources),
            ("finite if", self.limits.clone()),
            ("witness", witness.unwrap_or_default()),
            ("cure", cure.unwrap_or_default()),
        ];
        all.into_iter().filter(|own| !own.1.is_empty()).collect()
    }

    /// What is the same when other functions or variants come upon the same thing.
    fn identity(&self) -> (Option<(PathBuf, u32)>, u32, String) {
        let place = self.place.as_ref().map(|(file, line)| (identity(file), *line));
        match (self.kind, self.locations().first()) {
            (Kind::Undefined | Kind::Undecided, Some(location)) => {
                (place, location.column, String::new())
            }
            (Kind::Imprecise, _) => {
                (place, 0, self.finding.iter().flat_map(|own| own.variables.clone()).collect())
            }
            // What follows the first missing name depends on the variant.
            (Kind::Unread, _) if place.is_none() => {
                (place, 0, format!("{} {}", self.name, self.message))
            }
            (Kind::Unread, _) => {
                (place, 0, self.message.split([':', ';']).next().unwrap_or_default().into())
            }
            (Kind::Undefined | Kind::Undecided, None) => {
                (place, 0, format!("{} {}", self.name, self.message))
            }
            _ => (
                None,
                0,
                format!("{} {}", self.path, self.name.split("@pass").next().unwrap_or_default()),
            ),
        }
    }
}

/// One function's verdict.
pub struct Row {
    pub name: String,
    pub is_entry_point: bool,
    /// Whether a table's notes give its domain.
    pub tells_domain: bool,
    /// The worst that was found in it, alone or as it is called.
    pub verdict: Diagnostic,
}

pub struct Report {
    pub rows: Vec<Row>,
    /// Each once, in the order of the functions.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were audited.
    pub files: Vec<PathBuf>,
    /// What is said before the counts.
    pub notes: Vec<String>,
    pub mistakes: Vec<Error>,
}

impl Report {
    /// `found` has the verdicts of each form that was judged, the worst first.
    pub fn new(
        sources: &[Source],
        rows: Vec<Row>,
        found: Vec<Vec<Diagnostic>>,
        mistakes: Vec<Error>,
        policy: &Policy,
    ) -> Self {
        let (mut diagnostics, mut numbers) = (Vec::<Diagnostic>::new(), HashMap::new());
        for mut found in found {
            // Beside a finding, the proof of the rest is no news.
            let has_findings = found[0].kind > Kind::Assumed;
            found.retain(|own| !has_findings || own.kind > Kind::Assumed || policy.fails(own.kind));
            found.sort_by_key(|own| {
                own.locations().iter().rev().map(|own| (own.line, own.column)).collect::<Vec<_>>()
            });
            for diagnostic in found.into_iter().filter(|own| !own.follows) {
                match numbers.entry(diagnostic.identity()) {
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
    match sources.iter().filter(|own| own.entries.is_empty() && own.mistake.is_none()).count() {
        0 => {}
        1 => notes.push("1 file has no function".into()),
        count => notes.push(format!("{count} files have no function")),
    }
    notes
}
