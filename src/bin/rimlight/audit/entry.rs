//! The functions that an audit is asked for, whether they can be read or not.

use super::catch_panic;
use crate::lookup::{self, Lookup, Named};
use rimlight::catalog::{self, Error, Function};

/// What one word on the command line names.
#[derive(Default)]
pub struct Target {
    pub path: String,
    pub entries: Vec<Entry>,
    /// The macros for want of which some of the file's code was not read.
    pub undefined_macros: Vec<String>,
    /// Why the file cannot be read at all, or what is wrong with its comments.
    pub mistake: Option<Error>,
}

pub struct Entry {
    /// The word that names it in another command.
    pub name: String,
    pub is_ours: bool,
    /// The function, or why it cannot be read.
    pub function: Result<Function, Error>,
}

/// What the words name, and all of rimlight's functions if there are none.
pub fn read(lookup: &Lookup, words: &[String]) -> Result<Vec<Target>, Error> {
    let ours = |function: &Function| {
        let entry =
            Entry { name: function.name().into(), is_ours: true, function: Ok(function.clone()) };
        Target { entries: vec![entry], ..Target::default() }
    };
    let in_file = |path: &str, name: Option<&str>| {
        let failed = |why| Target { mistake: Some(why), ..Target::default() };
        catch_panic(|| in_file(lookup, path, name)).unwrap_or_else(failed)
    };
    let mut targets: Vec<Target> = Vec::new();
    if words.is_empty() {
        targets.extend(catalog::all().iter().map(ours));
    }
    for word in words {
        targets.push(match Named::of(word) {
            Named::Ours(name) => ours(lookup::ours(name)?),
            Named::File(path) => in_file(path, None),
            Named::InFile(path, name) => in_file(path, Some(name)),
        });
    }
    let entries = targets.iter_mut().flat_map(|target| &mut target.entries);
    lookup.adjust(entries.filter_map(|entry| entry.function.as_mut().ok()).collect())?;
    Ok(targets)
}

/// A file's own functions, or those that `wanted` names: every overload of `NAME` in every pass, or
/// the one `NAME@LINE`.
fn in_file(lookup: &Lookup, path: &str, wanted: Option<&str>) -> Result<Target, Error> {
    let file = lookup.open(path)?;
    let mut names = file.names();
    if let Some(wanted) = wanted {
        names.retain(|name| {
            name.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
        });
        if names.is_empty() {
            // It may come from an included file. If not, this is the error for a mistyped name.
            file.function(wanted)?;
            names.push(wanted.into());
        }
    }
    // A shell would take such a path for an option, and a spreadsheet for a formula.
    let path = format!("{}{path}", if path.starts_with(['-', '=', '+', '@']) { "./" } else { "" });
    let entry = |name: &String| Entry {
        name: format!("{path}:{name}"),
        is_ours: false,
        function: catch_panic(|| file.function(name)),
    };
    let mut entries: Vec<Entry> = names.iter().map(entry).collect();
    if let Some(why) = entries.is_empty().then(|| lookup::own_names(&path, &file).err()).flatten() {
        entries.push(Entry { name: path.clone(), is_ours: false, function: Err(why) });
    }
    let (undefined_macros, mistake) = (file.undefined_macros(), file.check_comments().err());
    Ok(Target { path, entries, undefined_macros, mistake })
}
