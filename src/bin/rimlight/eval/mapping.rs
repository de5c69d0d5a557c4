//! `--map NAME=COLUMN`: the columns that a table has under names of its own.

use super::columns::Heading;
use super::spelling::{key, rest_of};
use rimlight::catalog::{self, Error};

/// The columns that `pairs` take from `known`, each with the name that it has in the table.
pub fn read(pairs: &[String], known: &[Heading]) -> Result<Vec<Heading>, Error> {
    let refuse = |why: String| Error::new(format!("--map: {why}"));
    let mut mapped: Vec<Heading> = Vec::new();
    for pair in pairs {
        let sides = pair.split_once('=').filter(|(_, source)| !key(source).is_empty());
        let (name, source) = sides.ok_or_else(|| {
            refuse(format!("write NAME=COLUMN, such as normal=in_NORMAL0, not {pair:?}"))
        })?;
        let before = mapped.len();
        for own in known {
            let Some(component) = rest_of(&own.name, name) else { continue };
            let column =
                Heading { name: format!("{}{component}", source.trim()), content: own.content };
            if mapped.iter().any(|other| other.content == column.content) {
                return Err(refuse(format!("`{}` is given twice", own.name)));
            }
            if mapped.iter().any(|other| key(&other.name) == key(&column.name)) {
                return Err(refuse(format!("the column `{}` is given two meanings", column.name)));
            }
            mapped.push(column);
        }
        if mapped.len() == before {
            let stems = known.iter().filter_map(|own| own.name.split('.').next());
            let mut names: Vec<&str> = stems.collect();
            names.dedup();
            return Err(refuse(catalog::nearest("name", name, names).to_string()));
        }
    }
    Ok(mapped)
}
