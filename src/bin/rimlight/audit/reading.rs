//! Reads a target's functions in all their variants, whether they can be read or not.

use super::catch_panic;
use super::targets::{Asked, Target};
use crate::config::identity;
use crate::lookup::{self, Lookup};
use rimlight::audit::Location;
use rimlight::catalog::{Error, Function};
use rimlight::read::{Listing, ShaderFile};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What tells a function from all others in a project: its file, line and column.
pub type Definition = (PathBuf, u32, u32);

pub fn definition(location: &Location) -> Definition {
    (identity(&location.file), location.line, location.column)
}

/// A path as a report has it, so that no shell takes it for an option, and no spreadsheet for a formula.
pub fn shown_path(path: &str) -> String {
    if path.starts_with(['-', '=', '+', '@']) { format!("./{path}") } else { path.into() }
}

/// One target, read.
pub struct Source {
    /// The file's path, which is empty for one of rimlight's functions.
    pub path: String,
    pub asked: Asked,
    pub entries: Vec<Entry>,
    /// The files that it includes.
    pub included: Vec<PathBuf>,
    /// The macros for want of which some of the file's code was not read.
    pub undefined_macros: Vec<String>,
    /// Why a file that was named cannot be read at all, or what is wrong with its comments.
    pub mistake: Option<Error>,
}

/// A function that gets a verdict, or a file that gets one since it has no function that can be listed.
pub struct Entry {
    /// The word that names it in another command.
    pub name: String,
    pub listing: Option<Listing>,
    pub variants: Vec<Variant>,
}

/// A function as one variant of its file has it.
pub struct Variant {
    /// The word that names it in another command that is given the keywords.
    pub name: String,
    pub keywords: Vec<String>,
    pub function: Result<Function, Error>,
    /// The stages before it, earliest first.
    pub earlier: Vec<Function>,
    /// Where the functions that it calls are defined.
    pub callees: Vec<Definition>,
    /// The words in its text, if it cannot be read.
    pub words: BTreeSet<String>,
}

impl Entry {
    fn alone(name: &str, function: Result<Function, Error>) -> Self {
        let (keywords, earlier, callees, words) = Default::default();
        let variant = Variant { name: name.into(), keywords, function, earlier, callees, words };
        Self { name: name.into(), listing: None, variants: vec![variant] }
    }

    pub fn is_entry_point(&self) -> bool {
        self.listing.as_ref().is_some_and(|own| own.is_entry_point)
    }

    /// Its name without its file, its line and its pass.
    pub fn bare_name(&self) -> &str {
        self.listing
            .as_ref()
            .map_or(&*self.name, |own| own.name.split('@').next().unwrap_or_default())
    }
}

impl Variant {
    fn read(file: &ShaderFile, listing: &Listing, name: String) -> Self {
        let function = catch_panic(|| file.function(&listing.name));
        let is_stage = listing.is_entry_point && function.is_ok();
        let earlier = catch_panic(|| {
            Ok(if is_stage { file.earlier_stages(&listing.name) } else { Vec::new() })
        });
        Self {
            name,
            keywords: file.keywords().into(),
            earlier: earlier.unwrap_or_default(),
            callees: function
                .iter()
                .flat_map(Function::callees)
                .map(|own| definition(&own))
                .collect(),
            words: if function.is_err() { file.words_in(&listing.name) } else { BTreeSet::new() },
            function,
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let are_same = |(a, b): (&Function, &Function)| a.is_same_as(b);
        match (&self.function, &other.function) {
            (Ok(a), Ok(b)) => {
                self.earlier.len() == other.earlier.len()
                    && self.earlier.iter().zip(&other.earlier).chain([(a, b)]).all(are_same)
            }
            (a, b) => a.as_ref().err() == b.as_ref().err(),
        }
    }
}

impl Source {
    fn of(path: &str, asked: Asked, entries: Vec<Entry>) -> Self {
        let (included, undefined_macros, mistake) = Default::default();
        Self { path: path.into(), asked, entries, included, undefined_macros, mistake }
    }

    pub fn read(lookup: &Lookup, target: &Target) -> Self {
        let (path, wanted, asked) = match target {
            Target::Ours(function, asked) => {
                return Self::of(
                    "",
                    *asked,
                    vec![Entry::alone(function.name(), Ok((*function).clone()))],
                );
            }
            Target::File(path, wanted, asked) => (path, wanted.as_deref(), *asked),
        };
        let shown = shown_path(path);
        let read = catch_panic(|| {
            let file = lookup.open(path)?;
            let entries = entries(&file, &shown, wanted)?;
            let mut source = Self::of(&shown, asked, entries);
            source.included =
                file.paths().iter().map(identity).filter(|own| *own != identity(path)).collect();
            (source.undefined_macros, source.mistake) =
                (file.undefined_macros(), file.check_comments().err());
            // It guards one function of rimlight's own files, and a shader that calls that is unread.
            source.undefined_macros.retain(|own| own != "RL_FRAGMENT");
            // In a folder, a file of macros and declarations is nothing to be alarmed at.
            if source.entries.is_empty() && (asked != Asked::Folder || file.leaves_out_functions())
            {
                source.entries.extend(
                    lookup::own_names(&shown, &file)
                        .err()
                        .map(|why| Entry::alone(&shown, Err(why))),
                );
            }
            Ok(source)
        });
        read.unwrap_or_else(|why| match asked {
            Asked::Folder => Self::of(&shown, asked, vec![Entry::alone(&shown, Err(why))]),
            _ => Self { mistake: Some(why), ..Self::of(&shown, asked, Vec::new()) },
        })
    }
}

/// A file's own functions, or those that `wanted` names: every overload of `NAME` in every pass, or
/// the one `NAME@LINE`.
fn entries(file: &ShaderFile, path: &str, wanted: Option<&str>) -> Result<Vec<Entry>, Error> {
    let mut listings = file.listings();
    if let Some(wanted) = wanted {
        listings.retain(|own| {
            own.name
                .strip_prefix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
        });
        if listings.is_empty() {
            // It may come from an included file. If not, this is the error for a mistyped name.
            listings.push(file.listing(wanted)?);
        }
    }
    let entry = |listing: Listing| Entry {
        name: format!("{path}:{}", listing.name),
        listing: Some(listing),
        variants: Vec::new(),
    };
    let mut entries: Vec<Entry> = listings.into_iter().map(entry).collect();
    let has_passes =
        file.variants().iter().flatten().filter(|own| own.keywords().is_empty()).count() > 1;
    for variant in file.variants() {
        let variant = match variant {
            Ok(variant) => variant,
            Err(why) => {
                entries.push(Entry::alone(path, Err(why.clone())));
                continue;
            }
        };
        let mut listings = variant.listings();
        let included = wanted.and_then(|own| variant.listing(own).ok());
        listings.extend(
            included.filter(|own| listings.iter().all(|other| other.location != own.location)),
        );
        for listing in listings {
            let pass = listing.passes[0];
            let tag = if has_passes && !listing.name.contains("@pass") {
                format!("@pass{pass}")
            } else {
                String::new()
            };
            let own_name = format!("{path}:{}{tag}", listing.name);
            let is_it = |entry: &Entry| {
                entry.listing.as_ref().is_some_and(|own| {
                    own.location == listing.location && own.passes.contains(&pass)
                })
            };
            let at = match entries.iter().position(is_it) {
                Some(at) => at,
                None if wanted.is_some() => continue,
                None => {
                    // The function exists only under a keyword, and another may have its name under another.
                    let is_taken = entries.iter().any(|own| own.name == own_name);
                    let line = if is_taken {
                        format!("@{}", listing.location.line)
                    } else {
                        String::new()
                    };
                    entries.push(Entry {
                        name: format!("{own_name}{line}"),
                        ..entry(listing.clone())
                    });
                    entries.len() - 1
                }
            };
            let entry = &mut entries[at];
            let is_plain = variant.keywords().is_empty() && entry.variants.is_empty();
            let name = if is_plain { entry.name.clone() } else { own_name };
            let read = Variant::read(variant, &listing, name);
            if !entry.variants.iter().any(|own| own.is_same_as(&read)) {
                entry.variants.push(read);
            }
        }
    }
    // A pass that is not read at all is in no variant.
    for Entry { name, listing, variants } in
        entries.iter_mut().filter(|own| own.variants.is_empty())
    {
        variants.extend(listing.iter().map(|own| Variant::read(file, own, name.clone())));
    }
    Ok(entries)
}
