//! The functions that a command draws, with their values, sweeps and labels.

use crate::arguments::{self, split_pair};
use crate::drawn::{self, Found, Results, Usually};
use crate::lookup::{self, Lookup, Named};
use crate::material::{MaterialOption, Purpose};
use crate::streams::say;
use crate::values;
use rimlight::catalog::{Error, Function};
use rimlight::plot::Subject;
use std::collections::BTreeSet;

/// The most values in a sweep.
const LONGEST_SWEEP: usize = 64;

#[derive(clap::Args)]
#[group(skip)]
pub struct Subjects {
    /// Functions, then name=value pairs for those that have the name; then any more of both. A texture
    /// takes a PNG file
    #[arg(value_name = "FUNCTION|NAME=VALUE", required = true)]
    words: Vec<String>,
    /// Draw each function once for each of these values, such as power=1,2,4,8
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<String>,
    /// Name the curves or panels, in order; give it once for each
    #[arg(long = "label", value_name = "TEXT", allow_hyphen_values = true)]
    labels: Vec<String>,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    material: MaterialOption,
}

impl Subjects {
    pub fn is_labelled(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn names_a_file(&self) -> bool {
        groups(&self.words)
            .flat_map(|group| group.0)
            .any(|name| !matches!(Named::of(name), Named::Ours(_)))
    }

    pub fn read(&self, lookup: &Lookup, usually: Usually) -> Result<Vec<Subject<'static>>, Error> {
        let functions = self.results.functions(lookup, found(lookup, &self.words)?, usually)?;
        let filled =
            self.material.apply(functions.iter().copied().flatten().collect(), Purpose::Picture)?;
        let mut filled = filled.into_iter();
        let filled = functions.iter().map(|own| filled.by_ref().take(own.len()).collect());
        let mut all = assign(filled, &self.words)?;
        if let Some(sweep) = &self.sweep {
            all = swept(all, sweep)?;
        }
        let (labels, count) = (self.labels.len(), all.len());
        if labels > count {
            return Err(Error::new(format!("there are {labels} labels, but only {count} to name")));
        }
        let mut labels = self.labels.iter();
        let label = |subject| labels.next().into_iter().fold(subject, Subject::label);
        Ok(all.into_iter().map(label).collect())
    }
}

/// Reads runs of functions, each with the pairs that follow it.
pub fn read(
    lookup: &Lookup,
    words: &[String],
    results: &Results,
) -> Result<Vec<Subject<'static>>, Error> {
    let functions = results.functions(lookup, found(lookup, words)?, Usually::AllResults)?;
    assign(functions.into_iter().map(|own| own.iter().collect()), words)
}

/// Each run of functions, and the pairs that follow it.
fn groups(words: &[String]) -> impl Iterator<Item = (&[String], &[String])> {
    let groups = words.chunk_by(|a, b| !lookup::is_pair(a) || lookup::is_pair(b));
    groups.map(|group| group.split_at(group.partition_point(|word| !lookup::is_pair(word))))
}

/// What each word names that is no pair, with its images.
fn found(lookup: &Lookup, words: &[String]) -> Result<Vec<Found>, Error> {
    let mut all = Vec::new();
    for (names, pairs) in groups(words).filter(|group| !group.0.is_empty()) {
        let mut found: Vec<Found> =
            names.iter().map(|name| Found::new(lookup, name)).collect::<Result<_, _>>()?;
        arguments::check_distinct(pairs)?;
        drawn::give_images(&mut found, pairs.iter().filter(|pair| drawn::is_image(pair)))?;
        all.extend(found);
    }
    Ok(all)
}

/// The functions that were `found` for each name among the words, with the values that the pairs give them.
fn assign(
    mut found: impl Iterator<Item = Vec<&'static Function>>,
    words: &[String],
) -> Result<Vec<Subject<'static>>, Error> {
    let mut all = Vec::new();
    for (names, pairs) in groups(words) {
        let functions: Vec<&Function> = found.by_ref().take(names.len()).flatten().collect();
        if functions.is_empty() {
            return Err(Error::new(format!("name a function before {:?}", pairs[0])));
        }
        for &function in &functions {
            let own = pairs
                .iter()
                .filter(|pair| !drawn::is_image(pair) && takes(function, &functions, pair));
            let (intensities, own): (Vec<String>, Vec<String>) =
                own.cloned().partition(|pair| Subject::is_intensity(function, split_pair(pair).0));
            let row = arguments::assignments(function, &own)?;
            let mut subject = match intensities.as_slice() {
                [] => Subject::new(function),
                [pair, ..] => {
                    let (name, text) = split_pair(pair);
                    set(Subject::new(function), name, text)?
                }
            };
            for parameter in function.parameters() {
                let value: Option<Vec<f32>> = row[parameter.columns.clone()]
                    .iter()
                    .map(|own| own.map(|x| x as f32))
                    .collect();
                if let Some(value) = value {
                    subject = subject.set(&parameter.name, &value)?;
                }
            }
            all.push(subject);
        }
    }
    Ok(all)
}

/// Whether `name=...` is for this function of `all`. A name that none has is for each, so that the
/// first refuses it.
fn takes(function: &Function, all: &[&Function], pair: &str) -> bool {
    let name = split_pair(pair).0;
    let has = |own: &Function| own.parameter(name).is_ok() || Subject::is_intensity(own, name);
    has(function) || !all.iter().any(|other| has(other))
}

/// Sets a parameter, or a falloff's intensity, to what `text` says.
fn set(subject: Subject<'static>, name: &str, text: &str) -> Result<Subject<'static>, Error> {
    let value = match Subject::is_intensity(subject.function(), name) {
        true => values::numbers(text).map_err(|why| Error::new(format!("`{name}`: {why}")))?,
        false => values::components(subject.function().parameter(name)?, text)?,
    };
    subject.set(name, &value)
}

fn swept(all: Vec<Subject<'static>>, sweep: &str) -> Result<Vec<Subject<'static>>, Error> {
    let form = || Error::new("write a sweep as NAME=VALUES, such as power=1,2,4,8");
    let (name, list) = sweep.split_once('=').ok_or_else(form)?;
    let items: Vec<&str> = list.split(',').collect();
    if items.len() > LONGEST_SWEEP {
        return Err(Error::new(format!("a sweep has at most {LONGEST_SWEEP} values")));
    }
    let functions: Vec<&Function> = all.iter().map(Subject::function).collect();
    let mut swept = Vec::new();
    for subject in all {
        if !takes(subject.function(), &functions, sweep) {
            swept.push(subject);
            continue;
        }
        for item in &items {
            swept.push(set(subject.clone(), name, item)?);
        }
    }
    Ok(swept)
}

/// Says on standard error what was chosen for the shaders among these.
pub fn say_notes(subjects: &[Subject]) {
    let mut said = BTreeSet::new();
    for subject in subjects {
        let name = subject.function().name();
        for note in subject.notes().into_iter().filter(|note| said.insert((name, note.clone()))) {
            say(format_args!("{name}: {note}"));
        }
    }
}
