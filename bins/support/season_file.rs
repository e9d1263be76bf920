//! Telling a season file from contest input, to point its owner to the right binary.

use crate::failure::Failure;
use crate::input::Input;

/// Enough to reach a sheet's header, past any title rows.
const START_BYTES: usize = 4096;

/// Whether `bytes` start as JSON or CSV does, in any encoding, and not with a case's two counts.
pub fn is_likely(bytes: &[u8]) -> bool {
    let start = contest_text::decode_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    let mut lines = contest_text::lines(&start);
    let first = lines.peek().unwrap_or("");
    let is_counts = contest_text::words(first).all(|word| contest_text::count(word).is_some());
    let is_row = |line: &str| line.matches([',', ';', '\t']).count() >= 2 && !line.contains(" vs ");
    !is_counts && !start.contains('\0') && (first.starts_with(['{', '[']) || lines.any(is_row))
}

/// Adds a pointer to `league-season` if `input` looks like a season file.
pub fn redirect(input: &Input, failure: Failure) -> Failure {
    if is_likely(input.bytes()) {
        failure.with_help("this looks like a season file; try `league-season table FILE`")
    } else {
        failure
    }
}
