//! Says on standard error how far a long run has come.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Progress {
    /// What is done to each item, and what they are: `read`, `files`.
    words: (&'static str, &'static str),
    total: usize,
    /// How many are done, when that was last said, and whether it has been.
    state: Mutex<(usize, Instant, bool)>,
}

impl Progress {
    pub fn new(words: (&'static str, &'static str), total: usize) -> Self {
        Self { words, total, state: Mutex::new((0, Instant::now(), false)) }
    }

    /// Counts one item. A terminal gets one line that is rewritten, and a log a new line now and then.
    pub fn advance(&self) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (done, said, has_spoken) = &mut *state;
        *done += 1;
        let (pause, start, end) = match io::stderr().is_terminal() {
            true => (if *has_spoken { 100 } else { 1000 }, "\r", ""),
            false => (5000, "", "\n"),
        };
        if said.elapsed() >= Duration::from_millis(pause) {
            let (verb, items) = self.words;
            let _ = write!(io::stderr(), "{start}{verb} {done} of {} {items}{end}", self.total);
            (*said, *has_spoken) = (Instant::now(), true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.get_mut().is_ok_and(|state| state.2) && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}
