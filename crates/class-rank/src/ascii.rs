//! ASCII letters and digits, eight bytes at a time.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x80 * EACH_BYTE;
/// The bit in which a small letter differs from its capital.
const CASE_BITS: u64 = 0x20 * EACH_BYTE;

/// `bytes` with each capital letter made small.
#[inline(always)]
pub(crate) fn lowercase(bytes: u64) -> u64 {
    bytes | within(bytes, b'A', b'Z') >> 2
}

/// How many letters and digits `text` starts with.
#[inline(always)]
pub(crate) fn leading_alphanumerics(text: &[u8]) -> usize {
    let (chunks, tail) = text.as_chunks();
    for (index, &chunk) in chunks.iter().enumerate() {
        let bytes = u64::from_le_bytes(chunk);
        let wanted = within(bytes | CASE_BITS, b'a', b'z') | within(bytes, b'0', b'9');
        if wanted != TOP_BITS {
            return 8 * index + (wanted ^ TOP_BITS).trailing_zeros() as usize / 8;
        }
    }
    let last = tail.iter().take_while(|byte| byte.is_ascii_alphanumeric());
    8 * chunks.len() + last.count()
}

/// The top bit of each byte that is from `low` to `high`, which are ASCII.
#[inline(always)]
fn within(bytes: u64, low: u8, high: u8) -> u64 {
    // Without its top bit, no byte can carry into the next.
    let at_least = |least: u8| (bytes & !TOP_BITS) + u64::from(0x80 - least) * EACH_BYTE;
    at_least(low) & !at_least(high + 1) & !bytes & TOP_BITS
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn every_byte_in_every_place_is_judged_as_the_standard_library_does() {
        for (byte, place) in iproduct!(0..=u8::MAX, 0..11) {
            let mut text = *b"aZ09zA9zZ0a";
            text[place] = byte;
            let alphanumerics = text.iter().take_while(|it| it.is_ascii_alphanumeric());
            assert_eq!(leading_alphanumerics(&text), alphanumerics.count());

            let first = u64::from_le_bytes(*text.first_chunk().unwrap());
            assert_eq!(
                lowercase(first).to_le_bytes(),
                *text[..8].to_ascii_lowercase()
            );
        }
    }
}
