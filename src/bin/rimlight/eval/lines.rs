//! A table's bytes, a line at a time: counted, and held to the limit on a row's length.

use std::io::{self, BufRead, Read};

/// The most bytes in a row, not counting the line end that closes it.
const MAX_ROW_BYTES: usize = 65_536;

/// A reader that stops at each line end, so that the CSV parser never reads past its row.
pub struct Lines {
    input: Box<dyn BufRead>,
    /// The line that the next byte is on.
    line: u64,
    /// The line on which this row began, and its bytes so far. Blank lines belong to no row.
    row_line: u64,
    row_bytes: usize,
    /// The byte that was read last.
    last: u8,
    exhausted: bool,
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Lines {
    pub fn new(input: Box<dyn BufRead>) -> Self {
        Self { input, line: 1, row_line: 1, row_bytes: 0, last: b'\n', exhausted: false }
    }

    /// Says that what is read next is a new row.
    pub fn begin_row(&mut self) {
        self.row_bytes = 0;
    }

    /// The line on which the row began.
    pub fn row_line(&self) -> u64 {
        self.row_line
    }

    /// Whether a read found nothing left. The last line always gets a line end, so a parser that
    /// reads on after it in the middle of a row is inside a quote.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The next line that is not empty.
    pub fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.begin_row();
        let (mut line, mut piece) = (Vec::new(), [0; 1024]);
        while line.is_empty() || !is_line_end(self.last) {
            match self.read(&mut piece)? {
                0 => return Ok(None),
                len => line.extend(piece[..len].iter().filter(|&&byte| !is_line_end(byte))),
            }
        }
        Ok(Some(line))
    }

    fn too_long(&self) -> io::Error {
        let hint = if self.line > self.row_line { ": is a quote not closed?" } else { "" };
        let line = self.row_line;
        io::Error::other(format!("line {line}: the row is longer than {MAX_ROW_BYTES} bytes{hint}"))
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let available = self.input.fill_buf()?;
        let at_end = available.is_empty();
        self.exhausted = at_end && is_line_end(self.last);
        if self.exhausted || buffer.is_empty() {
            return Ok(0);
        }
        let mut piece: &[u8] = if at_end { b"\n" } else { available };
        if let Some(end) = piece.iter().position(|&byte| is_line_end(byte)) {
            piece = &piece[..=end];
        }
        let len = piece.read(buffer)?;
        self.input.consume(if at_end { 0 } else { len });

        let last = buffer[len - 1];
        let text = len - usize::from(is_line_end(last));
        if self.row_bytes == 0 {
            self.row_line = self.line;
        }
        if self.row_bytes + text > MAX_ROW_BYTES {
            return Err(self.too_long());
        }
        if self.row_bytes + text > 0 {
            self.row_bytes += len;
        }
        let completes_crlf = self.last == b'\r' && buffer[0] == b'\n';
        self.line += u64::from(is_line_end(last) && !completes_crlf);
        self.last = last;
        Ok(len)
    }
}
