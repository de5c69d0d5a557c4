//! Says on standard error how far a long run has come.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Progress {
    /// What is done to each item, such as `read`, and what the items are, such as `files`.
    verb: &'static str,
    items: &'static str,
    total: usize,
    state: Mutex<State>,
}

struct State {
    done: usize,
    /// When the count was last shown, or else when the run began.
    since: Instant,
    is_shown: bool,
}

impl Progress {
    pub fn new(verb: &'static str, items: &'static str, total: usize) -> Self {
        let state = State { done: 0, since: Instant::now(), is_shown: false };
        Self { verb, items, total, state: state.into() }
    }

    /// Counts a finished item, and gives it back. A terminal gets one line that is rewritten, and a log a new
    /// line now and then.
    pub fn count<T>(&self, item: T) -> T {
        let Self { verb, items, total, .. } = self;
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.done += 1;
        let (pause, start, end) = match io::stderr().is_terminal() {
            true => (if state.is_shown { 100 } else { 1000 }, "\r", ""),
            false => (5000, "", "\n"),
        };
        if state.since.elapsed() >= Duration::from_millis(pause) {
            let _ = write!(io::stderr(), "{start}{verb} {} of {total} {items}{end}", state.done);
            (state.since, state.is_shown) = (Instant::now(), true);
        }
        item
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.get_mut().is_ok_and(|state| state.is_shown) && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}
