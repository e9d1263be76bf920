//! Sharing work with a second thread. If none can be started, this one does it all.

use std::sync::mpsc;
use std::{iter, thread};

/// Few enough items to stay in the processor's cache.
const BATCH: usize = 2048;
/// A list of fewer batches is stored before a second thread would pay for itself.
const WORTH_A_THREAD: usize = 16;
/// How many batches may wait to be stored.
const BACKLOG: usize = 16;

/// Runs both at once.
pub(crate) fn join(here: impl FnOnce(), mut there: impl FnMut() + Send) {
    let had_help = thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, &mut there);
        here();
        second.is_ok()
    });
    if !had_help {
        there();
    }
}

/// Calls `read` until it gives nothing, or `most` times, and hands the items to `store` in order.
///
/// Finding memory for a long list takes about half as long as reading it, so after the first
/// batches `store` runs on a second thread.
pub(crate) fn relay<T: Send, E>(
    most: usize,
    mut read: impl FnMut() -> Result<Option<T>, E>,
    mut store: impl FnMut(Vec<T>) + Send,
) -> Result<(), E> {
    let (mut left, mut outcome) = (most, Ok(()));
    let batches = iter::from_fn(|| {
        let wanted = left.min(BATCH);
        let mut batch = Vec::with_capacity(wanted);
        left -= wanted;
        for _ in 0..wanted {
            match read() {
                Ok(Some(item)) => batch.push(item),
                end => {
                    (left, outcome) = (0, end.map(drop));
                    break;
                }
            }
        }
        (!batch.is_empty()).then_some(batch)
    });
    let mut batches = batches.peekable();
    batches.by_ref().take(WORTH_A_THREAD).for_each(&mut store);
    if batches.peek().is_some() {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            let store_all = || receiver.into_iter().for_each(&mut store);
            if thread::Builder::new()
                .spawn_scoped(scope, store_all)
                .is_ok()
            {
                // Sending fails only if `store` has panicked, which the scope passes on.
                let _ = batches.try_for_each(|batch| sender.send(batch));
            }
        });
    }
    batches.for_each(store);
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_arrive_in_order_up_to_the_limit_the_end_or_an_error() {
        let alone = BATCH * WORTH_A_THREAD;
        for length in [0, 1, BATCH, alone - 1, alone, alone + 1, 3 * alone + 5] {
            let endings = [
                (length, Err("unread")),
                (usize::MAX, Ok(None)),
                (usize::MAX, Err("bad")),
            ];
            for (most, ending) in endings {
                let mut source = (0..length).map(|item| Ok(Some(item))).chain([ending]);
                let mut stored = Vec::new();
                let outcome = relay(
                    most,
                    || source.next().unwrap(),
                    |batch| stored.extend(batch),
                );
                assert!(stored.into_iter().eq(0..length));
                assert_eq!(outcome.err(), ending.err().filter(|_| most > length));
            }
        }
    }
}
