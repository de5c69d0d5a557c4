//! A stack for the passes that recurse over a shader's syntax.

use std::thread;

/// Enough bytes for the reader's limits on nesting, in an unoptimised build.
const STACK: usize = 64 << 20;

/// Runs `work` on a stack that the limits on nesting are sure to fit, whatever the caller's is.
pub fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work) {
            Ok(running) => running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // WebAssembly has no threads.
            Err(_) => work(),
        }
    })
}
