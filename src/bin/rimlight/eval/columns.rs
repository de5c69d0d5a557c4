//! What each column of a table stands for, and where every parameter gets its value.

use super::mapping;
use super::spelling::{is_spelled, key, rest_of, vector_of};
use crate::values::{self, Names};
use rimlight::catalog::{self, Error, Function, Parameter};
use std::ops::RangeInclusive;

/// What `--ignore` takes for every column that is not used.
const ALL_OTHERS: &str = "*";

/// How many of a header's unknown columns get a suggestion. Finding more would be slow.
const MOST_SUGGESTIONS: usize = 100;

/// What a column's cells are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// This place in a row of arguments.
    Input(usize),
    /// This place in a row of results.
    Expected(usize),
    Tolerance,
    Ignored,
    /// It has no name, as after a trailing separator, and so must have no values.
    Blank,
}

impl Content {
    pub fn holds_numbers(self) -> bool {
        !matches!(self, Self::Ignored | Self::Blank)
    }
}

/// A column's name, and what its cells are for.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub content: Content,
}

/// A table's columns, and the row of arguments that its cells are written into.
pub struct TableLayout {
    pub columns: Vec<Heading>,
    pub template: Vec<f64>,
    /// For each place in a row of arguments, the values of its type if that is an integer.
    pub integers: Vec<Option<RangeInclusive<i64>>>,
    /// For each place in a row of results, whether it is an integer.
    pub integer_outputs: Vec<bool>,
    /// For each place in a row of arguments, the names that a cell may have in place of a number.
    pub names: Vec<Names>,
    /// Every row's tolerance, if the command line gives one.
    pub tolerance: Option<f64>,
    /// What to tell the user if this is indeed the header.
    pub warnings: Vec<String>,
}

/// What the command line asks for, which a table's header has to complete.
pub struct Request<'a> {
    pub function: &'a Function,
    /// The row of arguments, as far as `NAME=VALUE` gives it.
    given: Vec<Option<f64>>,
    ignored: &'a [String],
    /// The columns that mean something to this function.
    known: Vec<Heading>,
    /// Those of them that `--map` gives another name.
    mapped: Vec<Heading>,
    tolerance: Option<f64>,
}

impl<'a> Request<'a> {
    pub fn new(
        function: &'a Function,
        given: Vec<Option<f64>>,
        pairs: &[String],
        ignored: &'a [String],
        tolerance: Option<f64>,
    ) -> Result<Self, Error> {
        let inputs = function.parameters().iter().flat_map(Parameter::column_names);
        let expected = function.output_names().into_iter();
        let expected = expected.map(|name| name.replacen("result", "expected", 1));
        let known = (inputs.zip((0..).map(Content::Input)))
            .chain(expected.zip((0..).map(Content::Expected)))
            .chain([("tolerance".into(), Content::Tolerance)])
            .map(|(name, content)| Heading { name, content });
        let known: Vec<Heading> = known.collect();
        let mapped = mapping::read(pairs, &known)?;
        Ok(Self { function, given, ignored, known, mapped, tolerance })
    }

    /// The row of arguments when there is no table.
    pub fn only_row(&self) -> Result<Vec<f64>, Error> {
        self.template(&[])
    }

    /// Whether a header's cell names a column that the function has or that is ignored by name.
    pub fn recognises(&self, cell: &str) -> bool {
        !key(cell).is_empty() && self.column(cell).is_some()
    }

    /// The layout of a table with this header.
    pub fn layout(&self, header: &[String]) -> Result<TableLayout, Error> {
        let mut columns: Vec<Heading> = Vec::new();
        let mut unknown: Vec<&str> = Vec::new();
        for cell in header {
            let column = self.column(cell).unwrap_or_else(|| {
                unknown.push(cell);
                Heading { name: cell.clone(), content: Content::Ignored }
            });
            if column.content.holds_numbers() && has(&columns, column.content) {
                return Err(Error::new(format!("the column `{}` is given twice", column.name)));
            }
            columns.push(column);
        }
        let absent = |flag: &str, name: &str| -> Error {
            let names = header.iter().map(|cell| cell.escape_debug().to_string());
            Error::new(format!("{flag}: {}", catalog::nearest("column", name, names)))
        };
        if let Some(mapped) = self.mapped.iter().find(|mapped| !has(&columns, mapped.content)) {
            return Err(absent("--map", &mapped.name));
        }
        let meant = self.suggestions(&unknown, &columns);
        if !unknown.is_empty() && !self.ignores_all_others() {
            return Err(unknown_columns(&unknown, &meant));
        }
        let mut by_name = self.ignored.iter().filter(|&name| name != ALL_OTHERS);
        if let Some(name) =
            by_name.find(|name| header.iter().all(|cell| rest_of(cell, name).is_none()))
        {
            return Err(absent("--ignore", name));
        }
        self.check_complete(&columns)?;

        // A misspelt `expected` would otherwise turn a comparison into a success, in silence.
        let warnings = unknown.iter().zip(meant).filter_map(|(cell, meant)| {
            Some(format!("the column {} is passed over; the nearest is `{}`", shown(cell), meant?))
        });
        let parameters = self.function.parameters().iter();
        Ok(TableLayout {
            template: self.template(&columns)?,
            integers: parameters
                .clone()
                .flat_map(|own| own.columns.clone().map(|_| own.integers()))
                .collect(),
            integer_outputs: self.function.integer_outputs(),
            names: parameters.flat_map(|own| own.columns.clone().map(|_| Names::of(own))).collect(),
            tolerance: self.tolerance,
            warnings: warnings.collect(),
            columns,
        })
    }

    fn ignores_all_others(&self) -> bool {
        self.ignored.iter().any(|name| name == ALL_OTHERS)
    }

    /// What a header's cell stands for, or `None` if it is unknown.
    fn column(&self, cell: &str) -> Option<Heading> {
        let own = key(cell);
        let is_it = |column: &&Heading| is_spelled(&column.name, &own);
        if let Some(mapped) = self.mapped.iter().find(is_it) {
            return Some(mapped.clone());
        }
        let is_ignored = self.ignored.iter().any(|name| rest_of(cell, name).is_some());
        let content = if is_ignored || own.is_empty() && self.ignores_all_others() {
            Content::Ignored
        } else if own.is_empty() {
            Content::Blank
        } else {
            // A mapped column no longer goes by its own name.
            let known = self.known.iter().find(is_it);
            return known.filter(|known| !has(&self.mapped, known.content)).cloned();
        };
        Some(Heading { name: cell.into(), content })
    }

    /// For each unknown cell, the near name of a column that has no values yet.
    fn suggestions(&self, unknown: &[&str], columns: &[Heading]) -> Vec<Option<&str>> {
        let is_given =
            |content: Content| matches!(content, Content::Input(at) if self.given[at].is_some());
        let open =
            self.known.iter().filter(|own| !has(columns, own.content) && !is_given(own.content));
        let names = open.map(|own| own.name.as_str());
        let cells = unknown.iter().take(MOST_SUGGESTIONS);
        cells.map(|cell| Error::suggestion(cell, names.clone())).collect()
    }

    /// A vector needs all its components, and a tolerance something to apply to.
    fn check_complete(&self, columns: &[Heading]) -> Result<(), Error> {
        for present in self.known.iter().filter(|known| has(columns, known.content)) {
            let Some(vector) = vector_of(&present.name) else { continue };
            let mut siblings = self.known.iter().filter(|own| vector_of(&own.name) == Some(vector));
            if let Some(absent) = siblings.find(|sibling| !has(columns, sibling.content)) {
                let (present, absent) = (&present.name, &absent.name);
                return Err(Error::new(format!(
                    "there is a column `{present}`, but no `{absent}`"
                )));
            }
        }
        let why = match (
            has(columns, Content::Tolerance),
            self.tolerance,
            has_expectations(columns),
        ) {
            (true, _, false) => "there is a column `tolerance`, but no `expected`",
            (false, Some(_), false) => "there is a --tolerance, but no column `expected`",
            (true, Some(_), true) => {
                "the tolerance is given twice: as --tolerance and as a column. To pass over the \
                 column, use --ignore tolerance"
            }
            _ => return Ok(()),
        };
        Err(Error::new(why))
    }

    /// Each argument from the command line or its default, with NaN where a column has it.
    fn template(&self, columns: &[Heading]) -> Result<Vec<f64>, Error> {
        let mut row: Vec<f64> = Vec::new();
        let mut missing: Vec<&Parameter> = Vec::new();
        for parameter in self.function.parameters() {
            let given = &self.given[parameter.columns.clone()];
            let in_table = has(columns, Content::Input(parameter.columns.start));
            match (given[0], in_table, &parameter.default) {
                (Some(_), true, _) => {
                    let name = &parameter.name;
                    let why = format!("`{name}` is given twice: as an argument and as a column");
                    return Err(Error::new(why));
                }
                (Some(_), false, _) => row.extend(given.iter().flatten()),
                (None, true, _) => row.resize(parameter.columns.end, f64::NAN),
                (None, false, Some(default)) => row.extend(default.iter().map(|&x| f64::from(x))),
                (None, false, None) => missing.push(parameter),
            }
        }
        if missing.is_empty() { Ok(row) } else { Err(no_value(&missing, !columns.is_empty())) }
    }
}

pub fn has_expectations(columns: &[Heading]) -> bool {
    columns.iter().any(|column| matches!(column.content, Content::Expected(_)))
}

fn has(columns: &[Heading], content: Content) -> bool {
    columns.iter().any(|column| column.content == content)
}

fn no_value(missing: &[&Parameter], with_table: bool) -> Error {
    let list = |separator: &str, item: fn(&Parameter) -> String| -> String {
        missing.iter().copied().map(item).collect::<Vec<String>>().join(separator)
    };
    let names = list(", ", |own| format!("`{}`", own.name));
    let mut fix = list(" ", values::form);
    if with_table {
        fix += &format!(", or add {} to the table", list(",", |own| own.column_names().join(",")));
    }
    Error::new(format!("no value for {names}: write {fix}"))
}

fn unknown_columns(cells: &[&str], meant: &[Option<&str>]) -> Error {
    let describe = |(index, cell): (usize, &&str)| -> String {
        match (meant.get(index).copied().flatten(), cells.len()) {
            (Some(near), 1) => format!("{}; the nearest is `{near}`", shown(cell)),
            (Some(near), _) => format!("{} (the nearest is `{near}`)", shown(cell)),
            (None, _) => shown(cell),
        }
    };
    let list: Vec<String> = cells.iter().enumerate().map(describe).collect();
    Error::new(format!(
        "unknown column{} {}. Give a column its meaning with --map NAME=COLUMN, or pass over it \
         with --ignore COLUMN, or over all with --ignore '*'",
        if cells.len() == 1 { "" } else { "s" },
        list.join(", ")
    ))
}

/// A header's cell as a message shows it: on one line, and short.
fn shown(cell: &str) -> String {
    format!("`{}`", cell.chars().take(60).collect::<String>().escape_debug())
}
