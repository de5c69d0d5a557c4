//! One verdict, with all that is said about it.

use super::reading::{Entry, Source, Variant};
use super::targets::Asked;
use crate::arguments::quoted;
use crate::config::identity;
use clap::ValueEnum;
use rimlight::audit::{Audit, Finding, Location, Verdict};
use rimlight::catalog::{Error, Function, Precision};
use std::collections::BTreeSet;
use std::path::PathBuf;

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

/// All that decides whether a function has a fault which its audit did not come to.
#[derive(Clone)]
pub struct Unchecked {
    /// The files that the function is made from.
    pub files: BTreeSet<PathBuf>,
    /// Its macros, its precision and its domain, which has what earlier stages pass to it.
    pub settings: String,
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
    /// The values of all inputs, and where those came from.
    pub domain: [String; 2],
    /// What a proof assumes.
    pub limits: String,
    /// The `rimlight eval` that shows the fault, and the function that it runs.
    pub witness: Option<(String, Function)>,
    /// What was left unchecked, if the audit gave up on the function here.
    pub unchecked: Option<Unchecked>,
    /// Whether it only follows from another function's being unread.
    pub follows: bool,
    /// Whether the baseline lists it.
    pub is_known: bool,
    /// Whether rimlight chose the function's halves.
    pub is_mixed: bool,
}

impl Diagnostic {
    /// A variant's verdict if nothing is found.
    pub fn of(source: &Source, entry: &Entry, variant: &Variant) -> Self {
        let (message, finding, grounds, domain, limits, witness) = Default::default();
        Self {
            kind: Kind::Finite,
            asked: source.asked,
            name: variant.name.clone(),
            keywords: variant.keywords.clone(),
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
            unchecked: None,
            follows: false,
            is_known: false,
            is_mixed: false,
        }
    }

    /// What a function's last verdict says of the helpers that none of its findings lies in. It is the proof of
    /// all the rest, unless the audit gave up there.
    pub fn for_the_rest(&self) -> Self {
        if self.finding.is_none() {
            return self.clone();
        }
        let (kind, message) = (self.kind.min(Kind::Undecided), String::new());
        Self { kind, message, finding: None, place: None, witness: None, ..self.clone() }
    }

    /// The diagnostic for an error. If that starts with `FILE:LINE: `, as the reader's do, it gives the place.
    pub fn because(self, kind: Kind, why: &Error) -> Self {
        let why = why.to_string();
        let located = why.split_once(": ").and_then(|(place, cause)| {
            let (file, line) = place.rsplit_once(':')?;
            Some((Some((file.into(), line.parse().ok()?)), cause.into()))
        });
        let (place, message) = located.unwrap_or((self.place.clone(), why));
        Self { kind, message, place, ..self }
    }

    /// The diagnostic for a verdict. `options` are what `eval` needs to read the function as the audit did.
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
        let message = match finding.place {
            Some(_) => format!("{doubt}{}", finding.cause),
            None => format!("{doubt}{finding}"),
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

    /// The `rimlight eval` that runs a finding's witness.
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
        let gave_up = self.finding.is_some() && self.unchecked.is_some();
        let all = [
            ("in", self.subject()),
            ("for", domain),
            ("from", sources),
            ("finite if", self.limits.clone()),
            (
                "the rest",
                if gave_up { "not checked, since the audit gave up here" } else { "" }.into(),
            ),
            ("witness", witness.unwrap_or_default()),
            ("cure", cure.unwrap_or_default()),
        ];
        all.into_iter().filter(|own| !own.1.is_empty()).collect()
    }

    /// What tells it from other diagnostics: a place, a column and some text. Functions and variants that
    /// come upon the same thing have the same key.
    pub fn key(&self) -> (Option<(PathBuf, u32)>, u32, String) {
        let place = self.place.as_ref().map(|(file, line)| (identity(file), *line));
        let text = match (self.kind, self.locations().first()) {
            (Kind::Undefined | Kind::Undecided, Some(location)) => {
                let unchecked = if self.unchecked.is_none() { "" } else { &self.path };
                return (place, location.column, unchecked.into());
            }
            (Kind::Finite | Kind::Accepted | Kind::Assumed, _) => {
                let function = self.name.split("@pass").next().unwrap_or_default();
                return (None, 0, format!("{} {function}", self.path));
            }
            (Kind::Imprecise, _) => {
                self.finding.iter().flat_map(|own| own.variables.clone()).collect()
            }
            // What follows the first missing name depends on the variant.
            (Kind::Unread, _) if place.is_some() => {
                self.message.split([':', ';']).next().unwrap_or_default().into()
            }
            _ => format!("{} {}", self.name, self.message),
        };
        (place, 0, text)
    }
}
