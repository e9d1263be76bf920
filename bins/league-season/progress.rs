//! A sign of life on a terminal, while a long search runs.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Runs `work`. Each second that it lasts, a line on standard error counts towards `limit`.
pub fn shown_during<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut line) = (Instant::now(), String::new());
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let (spent, most) = (start.elapsed().as_secs(), limit.as_secs_f64());
                line = format!("searching: {spent} s of at most {most} s");
                let _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let _ends_the_count_when_dropped = running;
        work()
    })
}
