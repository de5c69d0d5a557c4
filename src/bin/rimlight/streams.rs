//! Output whose reader may go away, as `head` does, while a check is still running.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Writes a line to standard error. If that is closed, the exit status still tells.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Drops what nobody reads any more, so that a check reaches its verdict all the same.
pub struct IgnoreBrokenPipe<W> {
    out: W,
    closed: bool,
}

impl<W: Write> IgnoreBrokenPipe<W> {
    pub fn new(out: W) -> Self {
        Self { out, closed: false }
    }

    /// Whether the reader has gone.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match if self.closed { Ok(()) } else { action(&mut self.out) } {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed = true,
            other => other?,
        }
        Ok(())
    }
}

impl<W: Write> Write for IgnoreBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}
