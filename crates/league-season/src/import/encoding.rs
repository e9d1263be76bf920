//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use contest_text::{DecodeErrorKind, Position};
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::{Note, ParseError, ParseErrorKind, ReadingNote};

/// How many bytes, from the first line that is not UTF-8, show the code page.
const SAMPLE_BYTES: usize = 64 << 10;

/// Whether `bytes` start as a zip, or as the older Office files do.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else a code page, which comes with a note.
/// [`Source::decode`](crate::Source::decode) also opens workbooks.
///
/// # Errors
/// The bytes are not text. The position counts in the text up to the fault.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<Note>), ParseError> {
    if is_workbook(bytes) {
        return Err(ParseError::new(
            ParseErrorKind::Workbook,
            Position::end_of(""),
        ));
    }
    let not_text =
        |error: contest_text::ParseError<DecodeErrorKind>| error.map(ParseErrorKind::NotText);
    let line = match contest_text::decode(bytes) {
        Err(error) if *error.kind() == DecodeErrorKind::NotUtf8 => error.position().line(),
        decoded => return Ok((decoded.map_err(not_text)?, None)),
    };
    // Line by line, since files get pasted together from both encodings.
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let legacy = lines().filter(|line| str::from_utf8(line).is_err());
    let encoding = code_page(
        &legacy
            .flatten()
            .copied()
            .take(SAMPLE_BYTES)
            .collect::<Vec<_>>(),
    );
    let decode_line = |line| {
        let legacy = |_| encoding.decode_without_bom_handling(line).0;
        str::from_utf8(line).map_or_else(legacy, Cow::Borrowed)
    };
    let text: String = lines().map(decode_line).collect();
    let text = contest_text::decode(text.as_bytes()).map_err(not_text)?;
    let note = match encoding == WINDOWS_1252 {
        true => Note::Windows1252 { line },
        false => Note::Reading(ReadingNote::Encoding {
            name: encoding.name(),
            line,
        }),
    };
    Ok((text.into_owned().into(), Some(note)))
}

/// Whole words outside ASCII show another script. A few accented names are too little to tell
/// one Latin code page from the next, and are read as Windows-1252.
fn code_page(sample: &[u8]) -> &'static Encoding {
    if !sample
        .windows(4)
        .any(|run| run.iter().all(|&byte| byte > 0xA0))
    {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
