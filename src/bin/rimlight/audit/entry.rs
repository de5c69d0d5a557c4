//! The functions that an audit is asked for, whether they can be read or not.

use crate::lookup::{self, Lookup, Named};
use rimlight::catalog::{self, Error, Function};

pub struct Entry<F = &'static Function> {
    /// As another command takes it.
    pub name: String,
    pub is_ours: bool,
    /// Or why it is unreadable.
    pub function: Result<F, Error>,
}

/// What the words name, and all of rimlight's functions if there are none.
pub fn read(lookup: &Lookup, words: &[String]) -> Result<Vec<Entry>, Error> {
    let ours = |function: &Function| Entry {
        name: function.name().into(),
        is_ours: true,
        function: Ok(function.clone()),
    };
    let mut entries: Vec<Entry<Function>> = Vec::new();
    if words.is_empty() {
        entries.extend(catalog::all().iter().map(ours));
    }
    for word in words {
        match Named::of(word) {
            Named::Ours(name) => entries.push(ours(catalog::find(name)?)),
            // Among many files, one of declarations alone is no mistake.
            Named::File(path) => entries.extend(in_file(lookup, path, None, words.len() == 1)?),
            Named::InFile(path, name) => entries.extend(in_file(lookup, path, Some(name), true)?),
        }
    }
    let readable = entries.iter().filter_map(|entry| entry.function.clone().ok()).collect();
    let mut settled = lookup.settled(readable)?.into_iter();
    let settle = |Entry { name, is_ours, function }| Entry {
        name,
        is_ours,
        function: function.map(|_| settled.next().expect("each readable one is settled")),
    };
    Ok(entries.into_iter().map(settle).collect())
}

/// A file's own functions, or those that `wanted` names: every overload, unless it has a line.
fn in_file(
    lookup: &Lookup,
    path: &str,
    wanted: Option<&str>,
    needs_one: bool,
) -> Result<Vec<Entry<Function>>, Error> {
    let file = lookup.open(path)?;
    let mut names =
        if needs_one && wanted.is_none() { lookup::own_names(path, &file)? } else { file.names() };
    if let Some(wanted) = wanted {
        names.retain(|name| name == wanted || name.split('@').next() == Some(wanted));
        if names.is_empty() {
            // It may be included. If it cannot be read either, it was probably mistyped.
            file.function(wanted)?;
            names.push(wanted.into());
        }
    }
    // A shell would take such a path for an option, and a spreadsheet for a formula.
    let start = if path.starts_with(['-', '=', '+', '@']) { "./" } else { "" };
    let entry = |name: String| Entry {
        name: format!("{start}{path}:{name}"),
        is_ours: false,
        function: file.function(&name),
    };
    Ok(names.into_iter().map(entry).collect())
}
