//! Reads the rows of a table, a chunk at a time.

use super::columns::{self, Content, Heading, Request, TableLayout};
use super::header::{self, Header, bare};
use super::lines::Lines;
use super::number::{Mark, Notation, is_number};
use crate::integers;
use crate::streams::say;
use csv::StringRecord;
use rimlight::catalog::Error;
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// The rows that are held at once: enough to be worth a trip to the GPU.
const CHUNK_ROWS: usize = 1 << 14;

/// The rows that are searched for a number that proves the decimal mark, before any is read.
const ROWS_AHEAD: usize = 100;

/// Some rows, with each kind of value end to end.
#[derive(Default)]
pub struct Chunk {
    /// Where each row is in its table, if it is from one.
    pub lines: Vec<Option<u64>>,
    pub inputs: Vec<f64>,
    /// Each with its place in a row of results.
    pub expected: Vec<(usize, f64)>,
    pub tolerances: Vec<f64>,
}

pub struct Row<'a> {
    pub line: Option<u64>,
    pub inputs: &'a [f64],
    pub expected: &'a [(usize, f64)],
    pub tolerance: Option<f64>,
}

impl Chunk {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        fn share<T>(all: &[T], index: usize, rows: usize) -> &[T] {
            let len = all.len() / rows;
            &all[index * len..][..len]
        }
        self.lines.iter().enumerate().map(|(index, &line)| Row {
            line,
            inputs: share(&self.inputs, index, self.lines.len()),
            expected: share(&self.expected, index, self.lines.len()),
            tolerance: self.tolerances.get(index).copied(),
        })
    }
}

pub struct Table {
    /// What messages call it.
    name: String,
    parser: csv::Reader<Lines>,
    layout: TableLayout,
    notation: Notation,
    /// What was read in search of the decimal mark: rows with their lines, and perhaps an error.
    ahead: VecDeque<(Result<Option<u64>, Error>, StringRecord)>,
}

impl Table {
    /// Opens a file, or standard input for `-`, and reads its header.
    pub fn open(path: &Path, request: &Request<'_>, mark: Option<Mark>) -> Result<Self, Error> {
        let (name, input): (String, Box<dyn BufRead>) = if path == Path::new("-") {
            ("standard input".into(), Box::new(io::stdin().lock()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|why| within(&name, why))?;
            (name, Box::new(BufReader::new(file)))
        };
        let mut lines = Lines::new(input);
        let Header { separator, layout } =
            header::find(&mut lines, request).map_err(|why| within(&name, why))?;
        layout.warnings.iter().for_each(|warning| say(format_args!("warning: {name}: {warning}")));
        let parser = header::parser(separator).from_reader(lines);
        let notation = Notation { mark, points_may_group: separator == b';' };
        let mut table = Self { name, parser, layout, notation, ahead: VecDeque::new() };
        table.find_mark();
        Ok(table)
    }

    pub fn has_expectations(&self) -> bool {
        columns::has_expectations(&self.layout.columns)
    }

    /// Fills an empty chunk, and says whether more rows may follow. After an error, the chunk has
    /// the rows before the broken one.
    pub fn fill(&mut self, chunk: &mut Chunk) -> Result<bool, Error> {
        let mut record = StringRecord::new();
        while chunk.lines.len() < CHUNK_ROWS {
            let line = match self.ahead.pop_front() {
                Some((line, early)) => {
                    record = early;
                    line
                }
                None => self.read(&mut record),
            };
            let Some(line) = line.map_err(|why| within(&self.name, why))? else {
                return Ok(false);
            };
            let whole = (chunk.inputs.len(), chunk.expected.len());
            if let Err(why) = self.append(&record, chunk) {
                chunk.inputs.truncate(whole.0);
                chunk.expected.truncate(whole.1);
                return Err(within(&self.name, format_args!("line {line}: {why}")));
            }
            chunk.lines.push(Some(line));
        }
        Ok(true)
    }

    fn find_mark(&mut self) {
        let mut more = true;
        while more && self.notation.mark.is_none() && self.ahead.len() < ROWS_AHEAD {
            let mut record = StringRecord::new();
            let line = self.read(&mut record);
            more = matches!(line, Ok(Some(_)));
            let cells = record.iter().zip(&self.layout.columns);
            let mut numbers = cells.filter(|(_, column)| column.content.holds_numbers());
            self.notation.mark = numbers.find_map(|(cell, _)| Mark::proved_by(bare(cell)));
            self.ahead.push_back((line, record));
        }
    }

    /// Reads the next row that holds data, and gives its line.
    fn read(&mut self, record: &mut StringRecord) -> Result<Option<u64>, Error> {
        loop {
            self.parser.get_mut().begin_row();
            let found = self.parser.read_record(record);
            let line = self.parser.get_ref().row_line();
            match found {
                Ok(false) => return Ok(None),
                Ok(true) if self.parser.get_ref().is_exhausted() => {
                    return Err(Error::new(format!("line {line}: a quote is not closed")));
                }
                Ok(true) if record.iter().all(|cell| bare(cell).is_empty()) => {}
                Ok(true) if is_restart(record, &self.layout.columns) => {}
                Ok(true) => return Ok(Some(line)),
                Err(why) if why.is_io_error() => return Err(Error::new(why.to_string())),
                Err(_) => return Err(header::not_utf8(line)),
            }
        }
    }

    fn append(&mut self, record: &StringRecord, chunk: &mut Chunk) -> Result<(), String> {
        let TableLayout { columns, template, integers, integer_outputs, names, tolerance, .. } =
            &self.layout;
        check_width(record, columns)?;
        let start = chunk.inputs.len();
        chunk.inputs.extend(template);
        for (number, (cell, column)) in (1..).zip(record.iter().map(bare).zip(columns)) {
            let in_column = |why: String| format!("column `{}`: {why}", column.name);
            match column.content {
                Content::Input(at) => {
                    let value = match (names[at].read(cell), &integers[at]) {
                        (Some(named), _) if !is_number(cell) => {
                            named.map(f64::from).map_err(|why| why.to_string())
                        }
                        (_, Some(all)) => self
                            .notation
                            .read_integer(cell)
                            .and_then(|x| integers::fitted(cell, x, all)),
                        _ => self.notation.read::<f32>(cell).map(f64::from),
                    };
                    chunk.inputs[start + at] = value.map_err(in_column)?;
                }
                Content::Expected(at) => {
                    let value = match integer_outputs[at] {
                        true => self.notation.read_integer(cell),
                        false => self.notation.read(cell),
                    };
                    chunk.expected.push((at, value.map_err(in_column)?));
                }
                Content::Tolerance => match self.notation.read(cell).map_err(in_column)? {
                    tolerance @ 0.0.. => chunk.tolerances.push(tolerance),
                    other => return Err(in_column(format!("it must be 0 or more, not {other:?}"))),
                },
                Content::Blank if !cell.is_empty() => {
                    return Err(format!(
                        "column {number} has a value but no name. To pass over it, use --ignore ''"
                    ));
                }
                Content::Blank | Content::Ignored => {}
            }
        }
        chunk.tolerances.extend(tolerance);
        Ok(())
    }
}

/// RenderDoc marks the end of a triangle strip with a row such as `4, --, Restart, Restart`.
fn is_restart(record: &StringRecord, columns: &[Heading]) -> bool {
    let used = record.iter().zip(columns).filter(|(_, column)| column.content.holds_numbers());
    let mut cells = used.map(|(cell, _)| bare(cell)).peekable();
    cells.peek().is_some() && cells.all(|cell| cell == "Restart")
}

/// A row and the header may differ in trailing separators only.
fn check_width(record: &StringRecord, columns: &[Heading]) -> Result<(), String> {
    let short = columns.iter().skip(record.len()).any(|column| column.content != Content::Blank);
    let long = record.iter().skip(columns.len()).any(|cell| !bare(cell).is_empty());
    if !short && !long {
        return Ok(());
    }
    let (cause, cells) = (if short { "short" } else { "long" }, record.len());
    Err(format!(
        "the row is too {cause}: the header has {} cells, and it has {cells}",
        columns.len()
    ))
}

fn within(table: &str, why: impl Display) -> Error {
    Error::new(format!("{table}: {why}"))
}
