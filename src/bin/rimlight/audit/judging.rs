//! Audits each function as it is called.
//!
//! An entry point is judged with all that it calls, and so is a function that is named or that nothing
//! calls. Any other has the verdict of what was found inside it that way.

use super::diagnostic::{Diagnostic, Kind, Unchecked};
use super::progress::Progress;
use super::reading::{Definition, Entry, Source, Variant, definition};
use super::report::{Report, Row};
use super::targets::{Asked, Target};
use super::{Policy, catch_panic};
use crate::arguments;
use crate::config::{Config, identity};
use crate::lookup::Lookup;
use crate::precision::PrecisionName;
use rayon::prelude::*;
use rimlight::audit::{Audit, Verdict};
use rimlight::catalog::{self, Error, Function};
use rimlight::mixed::Mixed;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

pub struct Judge<'a> {
    pub lookup: &'a Lookup,
    /// The names and the domains on the command line.
    pub pairs: Vec<(String, String)>,
    pub precision: Option<PrecisionName>,
    pub tolerance: Option<f64>,
    pub policy: &'a Policy,
}

/// A variant that is judged with its own parameters.
struct Job<'a> {
    /// The number of its row.
    row: usize,
    source: &'a Source,
    entry: &'a Entry,
    variant: &'a Variant,
    /// A function that may call it and that cannot be read. Its arguments are then not known.
    unread_caller: Option<&'a Entry>,
}

impl Judge<'_> {
    /// Audits the targets that the words name.
    pub fn run(&self, targets: &[Target], words: &[&String]) -> Result<Report, Error> {
        let progress = Progress::new("read", "files", targets.len());
        let read = |target| progress.count(Source::read(self.lookup, target));
        let mut sources: Vec<Source> = targets.par_iter().with_max_len(1).map(read).collect();
        drop(progress);
        let included: HashSet<_> = sources.iter().flat_map(|own| own.included.clone()).collect();
        for source in sources.iter_mut().filter(|own| own.asked == Asked::Folder) {
            // What a header lacks by itself, the files that include it supply.
            if included.contains(&identity(&source.path)) {
                source.entries.retain(|own| own.listing.is_some());
                source.undefined_macros.clear();
            }
        }
        // The arguments are checked before the first verdict. A mistake in one file only costs that file's
        // or that function's.
        let mut mistakes: Vec<Error> =
            sources.iter().filter_map(|own| own.mistake.clone()).collect();
        self.prepare(&mut sources, &mut mistakes)?;
        self.check_names(&sources, words)?;

        let entries: Vec<(&Source, &Entry)> = sources
            .iter()
            .flat_map(|source| source.entries.iter().map(move |own| (source, own)))
            .collect();
        let jobs = jobs(&entries);
        let progress = Progress::new("audited", "functions", jobs.len());
        let judge = |job| progress.count(self.judge(job));
        let found: Vec<Vec<Diagnostic>> = jobs.par_iter().with_max_len(1).map(judge).collect();
        let rows = rows(&entries, &jobs, &found);
        Ok(Report::new(&sources, rows, found, mistakes, self.policy))
    }

    fn config(&self, source: &Source) -> Result<Option<Arc<Config>>, Error> {
        if source.path.is_empty() { Ok(None) } else { self.lookup.configs.of(&source.path) }
    }

    /// The names and the domains that a file's `rimlight.toml` has for it, in the order in which they apply.
    fn configured_pairs(&self, source: &Source) -> Result<Vec<(String, String)>, Error> {
        let config = self.config(source)?;
        let tables = config.iter().flat_map(|own| own.tables(source.path.as_ref()));
        Ok(tables.flat_map(|own| own.pairs()).collect())
    }

    fn precision(&self, source: &Source) -> Result<PrecisionName, Error> {
        let configured = self
            .config(source)?
            .and_then(|own| own.tables(source.path.as_ref()).rev().find_map(|own| own.precision));
        Ok(self.precision.or(configured).unwrap_or(PrecisionName::Declared))
    }

    /// The macros and the precision that a file is read with, as text.
    fn settings(&self, source: &Source) -> String {
        let config = self.config(source).ok().flatten();
        let tables = config.iter().flat_map(|own| own.tables(source.path.as_ref()));
        let defines = tables.flat_map(|own| &own.defines).chain(&self.lookup.defines);
        let precision = self.precision(source).ok().map(|own| format!("{own:?}"));
        defines.cloned().chain(precision).collect::<Vec<String>>().join(" ")
    }

    /// Gives the functions their roles and their precision, and drops those whose comment has a mistake.
    fn prepare(&self, sources: &mut [Source], mistakes: &mut Vec<Error>) -> Result<(), Error> {
        fn functions(source: &mut Source) -> impl Iterator<Item = &mut Function> {
            let variants = source.entries.iter_mut().flat_map(|own| &mut own.variants);
            variants.flat_map(|own| own.function.iter_mut().chain(&mut own.earlier))
        }

        self.lookup.adjust(sources.iter_mut().flat_map(functions).collect())?;
        for source in sources {
            let precision = self.precision(source)?;
            functions(source).for_each(|own| *own = own.clone().with_precision(precision.into()));
            source.entries.retain(|Entry { name, variants, .. }| {
                let mut functions = variants.iter().flat_map(|own| &own.function);
                let mistake = functions.find_map(|own| Audit::new(own).as_commented().err());
                mistakes.extend(mistake.iter().map(|why| Error::new(format!("{name}: {why}"))));
                mistake.is_none()
            });
        }
        Ok(())
    }

    /// Refuses a domain that does not suit its parameter, and a name that is no parameter of anything that
    /// was read. A `rimlight.toml` is held to that only when all of its folder is audited.
    fn check_names(&self, sources: &[Source], words: &[&String]) -> Result<(), Error> {
        let mut known: BTreeSet<String> = BTreeSet::new();
        for source in sources {
            for variant in source.entries.iter().flat_map(|own| &own.variants) {
                for function in variant.function.iter().chain(&variant.earlier) {
                    let audit = self
                        .audit(source, function)
                        .map_err(|why| Error::new(format!("{}: {why}", variant.name)))?;
                    known.extend(audit.inputs().iter().map(|own| own.name.clone()));
                }
            }
        }
        // What cannot be read may have any parameter that its file mentions.
        let is_unread = |source: &&Source| {
            source.entries.iter().flat_map(|own| &own.variants).any(|own| own.function.is_err())
        };
        let unread: Vec<String> = sources
            .iter()
            .filter(is_unread)
            .flat_map(|own| fs::read_to_string(&own.path))
            .collect();
        let unknown = |name: &String| {
            let is_known = known.contains(name) || unread.iter().any(|text| text.contains(name));
            (!known.is_empty() && !is_known).then(|| catalog::nearest("parameter", name, &known))
        };
        let folders = || words.iter().map(Path::new).filter(|own| own.is_dir());
        let files = sources.iter().map(|own| &own.path).filter(|own| !own.is_empty());
        for config in self.lookup.configs.of_all(files)? {
            if folders().any(|folder| config.lies_in(folder))
                && let Some(why) = config.ranged().find_map(unknown)
            {
                return Err(Error::new(format!("{}: {why}", config.path.display())));
            }
        }
        self.pairs.iter().find_map(|(name, _)| unknown(name)).map_or(Ok(()), Err)
    }

    /// A function's audit. Its domains come from the command line, else from comments, else from the
    /// `rimlight.toml`, and else from hints and roles.
    fn audit<'a>(&self, source: &Source, function: &'a Function) -> Result<Audit<'a>, Error> {
        let give = |audit: Audit<'a>, (name, text): &(String, String)| {
            let Some(input) = audit.inputs().iter().find(|input| input.name == *name) else {
                return Ok(audit);
            };
            let domain = arguments::domain(input, text)?;
            audit.given(name, domain)
        };
        let audit = match self.precision(source)? {
            // rimlight's functions are promised to be finite up to their limits, but only in f32.
            PrecisionName::Single | PrecisionName::Declared if source.path.is_empty() => {
                Audit::new(function).up_to_limits()
            }
            _ => self
                .configured_pairs(source)?
                .iter()
                .try_fold(Audit::new(function), give)?
                .as_commented()?,
        };
        self.pairs.iter().try_fold(self.tolerance.into_iter().fold(audit, Audit::tolerance), give)
    }

    /// What is found in a variant, the worst first.
    fn judge(&self, job: &Job<'_>) -> Vec<Diagnostic> {
        let Job { source, entry, variant, .. } = *job;
        let blank = Diagnostic::of(source, entry, variant);
        let function = match &variant.function {
            Ok(function) => function,
            Err(why) => return vec![blank.because(Kind::Unread, why)],
        };
        let judged = catch_panic(|| {
            let mut earlier: Vec<Audit<'_>> = Vec::new();
            for stage in &variant.earlier {
                earlier.push(self.audit(source, stage)?.after(&earlier));
            }
            let audit = self.audit(source, function)?.after(&earlier);
            let is_mixed = self.precision(source)? == PrecisionName::Mixed;
            let mixed = is_mixed.then(|| Mixed::over(&audit)).transpose()?;
            let function = mixed.as_ref().map_or(function, |own| &own.function);
            let audit = if is_mixed { audit.of_mixed(function) } else { audit };
            let audit = if self.policy.shows(Kind::Assumed, source.asked) {
                audit
            } else {
                audit.without_limits()
            };
            let verdicts =
                if job.unread_caller.is_some() { vec![audit.run()] } else { audit.run_all() };
            let options = self.lookup.options();
            let describe = |verdict: Verdict| {
                Diagnostic { is_mixed, ..blank.clone() }.with(verdict, &audit, function, &options)
            };
            Ok(verdicts.into_iter().map(describe).collect::<Vec<Diagnostic>>())
        });
        let mut found = match (judged, job.unread_caller) {
            (Ok(found), Some(caller)) if found[0].kind > Kind::Assumed => {
                let why =
                    format!("it is judged as it is called, and {} cannot be read", caller.name);
                vec![Diagnostic { follows: true, ..blank.because(Kind::Unread, &Error::new(why)) }]
            }
            (judged, _) => judged.unwrap_or_else(|why| vec![blank.because(Kind::Undecided, &why)]),
        };
        // The last verdict is the proof of all the rest, unless the audit gave up.
        let is_finding = |kind: Kind| kind > Kind::Assumed && kind != Kind::Unread;
        if let Some(last) = found.last_mut().filter(|own| is_finding(own.kind)) {
            let files = source.included.iter().cloned().chain([identity(&source.path)]).collect();
            let settings = format!("{} {}", self.settings(source), last.domain[0]);
            last.unchecked = Some(Unchecked { files, settings });
        }
        found
    }
}

/// A job for each variant of each function that is asked for, is an entry point, or is called by nothing.
fn jobs<'a>(entries: &[(&'a Source, &'a Entry)]) -> Vec<Job<'a>> {
    let variants = || {
        entries.iter().flat_map(|&(source, entry)| {
            entry.variants.iter().map(move |variant| (source, entry, variant))
        })
    };
    let called: HashSet<&Definition> = variants().flat_map(|own| &own.2.callees).collect();
    let is_called = |entry: &Entry| {
        entry.listing.as_ref().is_some_and(|own| called.contains(&definition(&own.location)))
    };
    // For each word, the functions that cannot be read and whose text has it.
    let mut mentions: HashMap<&str, Vec<(&Source, &Entry)>> = HashMap::new();
    for (source, entry, variant) in variants().filter(|own| !is_called(own.1)) {
        let others = variant.words.iter().filter(|word| *word != entry.bare_name());
        others.for_each(|word| mentions.entry(word).or_default().push((source, entry)));
    }
    let mut jobs = Vec::new();
    for (row, &(source, entry)) in entries.iter().enumerate() {
        let is_asked_for = source.asked == Asked::Function || entry.is_entry_point();
        if is_asked_for || !is_called(entry) {
            let sees = |other: &Source| {
                std::ptr::eq(other, source) || other.included.contains(&identity(&source.path))
            };
            let mut callers =
                mentions.get(entry.bare_name()).into_iter().flatten().filter(|_| !is_asked_for);
            let unread_caller = callers.find(|own| sees(own.0)).map(|own| own.1);
            jobs.extend(entry.variants.iter().map(|variant| Job {
                row,
                source,
                entry,
                variant,
                unread_caller,
            }));
        }
    }
    jobs
}

/// A row for each function, with the worst that was found in it.
fn rows(entries: &[(&Source, &Entry)], jobs: &[Job<'_>], found: &[Vec<Diagnostic>]) -> Vec<Row> {
    let mut worst: Vec<Option<&Diagnostic>> = vec![None; entries.len()];
    let mut inside: HashMap<&Definition, Diagnostic> = HashMap::new();
    for (job, found) in jobs.iter().zip(found) {
        let kept = &mut worst[job.row];
        *kept = kept.filter(|own| own.kind >= found[0].kind).or(found.first());
        // The function that a place lies in is the last that starts before it.
        let own = job.entry.listing.as_ref().map(|own| definition(&own.location));
        let around = |place: Definition| {
            job.variant
                .callees
                .iter()
                .chain(&own)
                .filter(|own| own.0 == place.0 && **own <= place)
                .max()
        };
        // For each diagnostic, the functions that its place and its calls lie in.
        let chains: Vec<Vec<&Definition>> = found
            .iter()
            .map(|own| own.locations().iter().map(definition).filter_map(around).collect())
            .collect();
        let of_rest = found[found.len() - 1].for_the_rest();
        for callee in &job.variant.callees {
            let first = chains.iter().position(|own| own.contains(&callee));
            let verdict = first.map_or(&of_rest, |at| &found[at]);
            if inside.get(callee).is_none_or(|kept| verdict.kind > kept.kind) {
                inside.insert(callee, verdict.clone());
            }
        }
    }
    let row = |(&(source, entry), own): (&(&Source, &Entry), Option<&Diagnostic>)| {
        let as_called = || inside.get(&definition(&entry.listing.as_ref()?.location));
        let verdict =
            own.or_else(as_called).expect("a function is judged alone unless it is called");
        Row {
            name: entry.name.clone(),
            is_entry_point: entry.is_entry_point(),
            tells_domain: own.is_some() && source.asked != Asked::Folder,
            verdict: verdict.clone(),
        }
    };
    entries.iter().zip(worst).map(row).collect()
}
