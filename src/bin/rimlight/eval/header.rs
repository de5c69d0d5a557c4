//! Finds a table's header: the first row that names the function's parameters. Its separator is
//! the table's.

use super::columns::{Request, TableLayout};
use super::lines::Lines;
use super::number::is_number;
use rimlight::catalog::Error;
use std::cmp::Reverse;

/// The header is among this many lines that are not empty.
const SEARCHED_LINES: usize = 100;

/// The tab is first so that it wins in a table of one column, where a comma is then a decimal mark.
const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];

pub struct Header {
    pub separator: u8,
    pub layout: TableLayout,
}

/// A line, split at one of the separators.
struct Candidate {
    separator: u8,
    cells: Vec<String>,
    /// How many of the cells are names of columns.
    names: usize,
}

/// Reads up to the end of the header.
pub fn find(lines: &mut Lines, request: &Request<'_>) -> Result<Header, Error> {
    // The line that came closest: how many names it has, and why it is no header.
    let mut closest: Option<(usize, String)> = None;
    // Whether numbers followed such a line. A later line then needs a name to replace it.
    let mut past_numbers = false;
    // The lines so far, each with its number.
    let mut above: Vec<(u64, Vec<u8>)> = Vec::new();
    for _ in 0..SEARCHED_LINES {
        let Some(bytes) = lines.next_line().map_err(|why| Error::new(why.to_string()))? else {
            break;
        };
        let line = lines.row_line();
        let candidate = Candidate::best(&bytes, request).ok_or_else(|| not_utf8(line))?;
        let most_names = closest.as_ref().map_or(0, |(names, _)| *names);
        if candidate.is_data() {
            // These rows belong to a faulty header, and must not be skipped like a title.
            if most_names > 0 {
                break;
            }
            past_numbers |= closest.is_some();
            above.push((line, bytes));
            continue;
        }
        match request.layout(&candidate.cells) {
            Ok(layout) if candidate.names > 0 => {
                let header = Header { separator: candidate.separator, layout };
                return match above.iter().find(|(_, bytes)| header.would_lose(bytes, request)) {
                    None => Ok(header),
                    Some((row, _)) => Err(Error::new(format!(
                        "line {row}: a row of numbers stands above the header, which is on line \
                         {line}: move the row below it, or remove the row"
                    ))),
                };
            }
            Err(why) if candidate.names >= most_names.max(past_numbers.into()) => {
                closest = Some((candidate.names, format!("line {line}: {why}")));
            }
            _ => {}
        }
        above.push((line, bytes));
    }
    let absent = format!(
        "no header names the parameters of `{}` in the first {SEARCHED_LINES} lines",
        request.function.name()
    );
    Err(Error::new(match closest {
        None => absent,
        Some((0, why)) => format!("{absent}; {why}"),
        Some((_, why)) => why,
    }))
}

impl Header {
    /// Whether a line above the header is data and no title: several numbers, or a number wherever
    /// this table has one. So a year alone is a title, unless the table has a single column.
    fn would_lose(&self, line: &[u8], request: &Request<'_>) -> bool {
        let has_several = |split: Candidate| -> bool {
            split.is_data() && split.cells.iter().filter(|cell| is_number(cell)).count() > 1
        };
        let fits = |Candidate { cells, .. }: Candidate| -> bool {
            let columns = self.layout.columns.iter().enumerate();
            let mut used = columns.filter(|(_, column)| column.content.holds_numbers()).peekable();
            used.peek().is_some()
                && used.all(|(at, _)| cells.get(at).is_some_and(|own| is_number(own)))
        };
        Candidate::best(line, request).is_some_and(has_several)
            || Candidate::split(line, self.separator, request).is_some_and(fits)
    }
}

impl Candidate {
    /// The split with the most names, or else the most cells. `None` if the line is not UTF-8.
    fn best(line: &[u8], request: &Request<'_>) -> Option<Self> {
        let splits = SEPARATORS.map(|separator| Self::split(line, separator, request));
        let splits: Vec<Self> = splits.into_iter().collect::<Option<_>>()?;
        splits.into_iter().min_by_key(|split| Reverse((split.names, split.cells.len())))
    }

    fn split(line: &[u8], separator: u8, request: &Request<'_>) -> Option<Self> {
        let mut record = csv::StringRecord::new();
        parser(separator).from_reader(line).read_record(&mut record).ok()?;
        let cells: Vec<String> = record.iter().map(|cell| bare(cell).into()).collect();
        let names = cells.iter().filter(|cell| request.recognises(cell)).count();
        Some(Self { separator, cells, names })
    }

    /// Whether it has no names, and mostly numbers.
    fn is_data(&self) -> bool {
        let filled = self.cells.iter().filter(|cell| !cell.is_empty());
        let (numbers, words): (Vec<&String>, Vec<&String>) = filled.partition(|own| is_number(own));
        self.names == 0 && numbers.len() > words.len()
    }
}

/// The CSV parser for the header and for the rows under it.
pub fn parser(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// A cell without its padding, and without the quotes that padding hid from the parser.
pub fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

pub fn not_utf8(line: u64) -> Error {
    Error::new(format!("line {line}: the text is not UTF-8: save the table as CSV in UTF-8"))
}
