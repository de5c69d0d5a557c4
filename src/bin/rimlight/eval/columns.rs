//! What each column of a table stands for, and where every parameter gets its value.

use rimlight::catalog::{self, Error, Function, Parameter};

/// What a column's cells are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// This place in a row of arguments.
    Input(usize),
    /// This place in a row of results.
    Expected(usize),
    Tolerance,
    Ignored,
    /// It has no name, as after a trailing separator, and so must have no values.
    Blank,
}

impl Role {
    pub fn holds_numbers(self) -> bool {
        !matches!(self, Self::Ignored | Self::Blank)
    }
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub role: Role,
}

/// A table's columns, and the row of arguments that its cells are written into.
pub struct Layout {
    pub columns: Vec<Column>,
    pub template: Vec<f32>,
}

/// What the command line asks for, which a table's header has to complete.
pub struct Request<'a> {
    pub function: &'a Function,
    given: Vec<Option<f32>>,
    ignored: &'a [String],
    /// The columns that mean something to this function.
    known: Vec<Column>,
}

impl<'a> Request<'a> {
    pub fn new(function: &'a Function, given: Vec<Option<f32>>, ignored: &'a [String]) -> Self {
        let inputs = function.parameters().iter().flat_map(Parameter::column_names);
        let expected = function.output_names().into_iter();
        let expected = expected.map(|name| name.replacen("result", "expected", 1));
        let known = (inputs.zip((0..).map(Role::Input)))
            .chain(expected.zip((0..).map(Role::Expected)))
            .chain([("tolerance".into(), Role::Tolerance)])
            .map(|(name, role)| Column { name, role });
        Self { function, given, ignored, known: known.collect() }
    }

    /// The row of arguments when there is no table.
    pub fn only_row(&self) -> Result<Vec<f32>, Error> {
        self.template(&[])
    }

    /// Whether a header's cell names a column that the function has or that is to be ignored.
    pub fn recognises(&self, cell: &str) -> bool {
        !key(cell).is_empty() && self.column(cell).is_some()
    }

    /// The layout of a table with this header.
    pub fn layout(&self, header: &[String]) -> Result<Layout, Error> {
        let mut columns: Vec<Column> = Vec::new();
        for cell in header {
            let column = self.column(cell).ok_or_else(|| self.unknown(cell))?;
            if column.role.holds_numbers() && has(&columns, column.role) {
                return Err(Error::new(format!("the column `{}` is given twice", column.name)));
            }
            columns.push(column);
        }
        let unused = |name: &&String| !header.iter().any(|cell| covers(name, cell));
        if let Some(name) = self.ignored.iter().find(unused) {
            let names = header.iter().map(|cell| cell.escape_debug().to_string());
            return Err(Error::new(format!(
                "--ignore: {}",
                catalog::nearest("column", name, names)
            )));
        }
        self.check_complete(&columns)?;
        Ok(Layout { template: self.template(&columns)?, columns })
    }

    fn column(&self, cell: &str) -> Option<Column> {
        let own = key(cell);
        let role = match self.ignored.iter().any(|name| covers(name, cell)) {
            true => Role::Ignored,
            false if own.is_empty() => Role::Blank,
            false => return self.known.iter().find(|known| is_spelled(&known.name, &own)).cloned(),
        };
        Some(Column { name: cell.into(), role })
    }

    fn unknown(&self, cell: &str) -> Error {
        let error = catalog::nearest("column", cell, self.known.iter().map(|known| &known.name));
        Error::new(format!("{error}. To pass over it, use --ignore"))
    }

    /// A vector needs all its components, and a tolerance something to apply to.
    fn check_complete(&self, columns: &[Column]) -> Result<(), Error> {
        for present in columns.iter().filter(|column| column.role.holds_numbers()) {
            let Some(vector) = vector_of(&present.name) else { continue };
            let mut siblings = self.known.iter().filter(|own| vector_of(&own.name) == Some(vector));
            if let Some(absent) = siblings.find(|sibling| !has(columns, sibling.role)) {
                let (present, absent) = (&present.name, &absent.name);
                return Err(Error::new(format!(
                    "there is a column `{present}`, but no `{absent}`"
                )));
            }
        }
        if has(columns, Role::Tolerance) && !has_expectations(columns) {
            return Err(Error::new("there is a column `tolerance`, but no `expected`"));
        }
        Ok(())
    }

    /// Each argument from the command line or its default, with NaN where a column has it.
    fn template(&self, columns: &[Column]) -> Result<Vec<f32>, Error> {
        let mut row: Vec<f32> = Vec::new();
        let mut missing: Vec<&Parameter> = Vec::new();
        for parameter in self.function.parameters() {
            let given = &self.given[parameter.columns.clone()];
            let in_table = has(columns, Role::Input(parameter.columns.start));
            match (given[0], in_table, &parameter.default) {
                (Some(_), true, _) => {
                    let name = &parameter.name;
                    let why = format!("`{name}` is given twice: as an argument and as a column");
                    return Err(Error::new(why));
                }
                (Some(_), false, _) => row.extend(given.iter().flatten()),
                (None, true, _) => row.resize(parameter.columns.end, f32::NAN),
                (None, false, Some(default)) => row.extend(default),
                (None, false, None) => missing.push(parameter),
            }
        }
        if missing.is_empty() { Ok(row) } else { Err(no_value(&missing, !columns.is_empty())) }
    }
}

pub fn has_expectations(columns: &[Column]) -> bool {
    columns.iter().any(|column| matches!(column.role, Role::Expected(_)))
}

fn has(columns: &[Column], role: Role) -> bool {
    columns.iter().any(|column| column.role == role)
}

fn no_value(missing: &[&Parameter], with_table: bool) -> Error {
    let list = |separator: &str, item: fn(&Parameter) -> String| -> String {
        missing.iter().copied().map(item).collect::<Vec<String>>().join(separator)
    };
    let names = list(", ", |own| format!("`{}`", own.name));
    let mut fix = list(" ", |own| {
        format!("{}={}", own.name, if own.columns.len() == 1 { "NUMBER" } else { "X,Y,Z" })
    });
    if with_table {
        fix += &format!(", or add {} to the table", list(",", |own| own.column_names().join(",")));
    }
    Error::new(format!("no value for {names}: write {fix}"))
}

/// A name without what people vary: capitals, what joins its words, and a comment's `#`.
fn key(name: &str) -> String {
    // A hyphen at the start is a minus sign, and stays.
    let name = name.trim_start_matches('#').trim_start();
    let joins =
        |at: usize, c: char| c.is_whitespace() || c == '.' || c == '_' || c == '-' && at > 0;
    let kept = name.char_indices().filter(|&(at, c)| !joins(at, c));
    kept.flat_map(|(_, c)| c.to_lowercase()).collect()
}

/// The vector that a column such as `normal.x` is a component of.
fn vector_of(name: &str) -> Option<&str> {
    [".x", ".y", ".z"].iter().find_map(|axis| name.strip_suffix(axis))
}

/// Whether `spelling` is the key of the column `name`, perhaps with r, g or b for x, y or z.
fn is_spelled(name: &str, spelling: &str) -> bool {
    let as_channel = |(axis, channel): (&str, &str)| -> bool {
        name.strip_suffix(axis).is_some_and(|vector| key(vector) + channel == spelling)
    };
    key(name) == spelling || [(".x", "r"), (".y", "g"), (".z", "b")].into_iter().any(as_channel)
}

/// Whether `--ignore name` covers a header's cell: `pixel` covers `Pixel` and `pixel.x`.
fn covers(name: &str, cell: &str) -> bool {
    let name = key(name);
    let is_parent = |(parent, _): (&str, &str)| !name.is_empty() && key(parent) == name;
    key(cell) == name || cell.split_once('.').is_some_and(is_parent)
}
