//! The functions that an audit is asked for, whether they can be read or not.

use crate::lookup::{self, Lookup, Named};
use rimlight::catalog::{self, Error, Function};

pub struct Entry {
    /// The word that names it in another command.
    pub name: String,
    pub is_ours: bool,
    /// The function, or why it cannot be read.
    pub function: Result<Function, Error>,
}

/// What the words name, and all of rimlight's functions if there are none.
pub fn read(lookup: &Lookup, words: &[String]) -> Result<Vec<Entry>, Error> {
    let ours = |function: &Function| Entry {
        name: function.name().into(),
        is_ours: true,
        function: Ok(function.clone()),
    };
    let mut entries: Vec<Entry> = Vec::new();
    if words.is_empty() {
        entries.extend(catalog::all().iter().map(ours));
    }
    for word in words {
        match Named::of(word) {
            Named::Ours(name) => entries.push(ours(lookup::ours(name)?)),
            // A file that defines no function is a mistake only if nothing else is named.
            Named::File(path) => entries.extend(in_file(lookup, path, None, words.len() == 1)?),
            Named::InFile(path, name) => entries.extend(in_file(lookup, path, Some(name), true)?),
        }
    }
    lookup.adjust(entries.iter_mut().filter_map(|entry| entry.function.as_mut().ok()).collect())?;
    Ok(entries)
}

/// A file's own functions, or those that `wanted` names: every overload of `NAME`, or the one
/// `NAME@LINE`.
fn in_file(
    lookup: &Lookup,
    path: &str,
    wanted: Option<&str>,
    needs_one: bool,
) -> Result<Vec<Entry>, Error> {
    let file = lookup.open(path)?;
    let mut names =
        if needs_one && wanted.is_none() { lookup::own_names(path, &file)? } else { file.names() };
    if let Some(wanted) = wanted {
        names.retain(|name| name == wanted || name.split('@').next() == Some(wanted));
        if names.is_empty() {
            // It may come from an included file. If not, this is the error for a mistyped name.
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
