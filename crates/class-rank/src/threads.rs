//! Sharing work with a second thread.

use std::thread;

/// Runs both at once, or in turn if no thread can be started.
pub(crate) fn join<A, B: Send>(
    here: impl FnOnce() -> A,
    mut there: impl FnMut() -> B + Send,
) -> (A, B) {
    let (first, second) = thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, &mut there);
        (here(), thread.ok().and_then(|thread| thread.join().ok()))
    });
    (first, second.unwrap_or_else(there))
}
