//! Pages and calendars with seeded faults: each is read or refused, within a bound on work.

use fastrand::Rng;
use league_import::Reader;

const PAGE: &str = "<!DOCTYPE html><title>Vale</title><table><tr><th>Home<th>Score<th>Away
<tr><td rowspan=2>Ash<td><b>2-1</b><td><a href=x>Elm</a><tr><td>0-0<td>Oak</table>";
const PAGE_PIECES: &str = "<svg>|<style/>|<script>|</script>|<!--|<table>|</table>|<td rowspan=0>|\
    <td colspan=999>|<template>|<select>|<b><i>|</b>|<math>|<textarea>|<plaintext>|<tr hidden>|&#|\0";
const CALENDAR: &str = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1\r\nDTSTART:20250913T150000Z\r\n\
    SUMMARY:Ash 2-1 Elm\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nUID:2\r\nSUMMARY:Oak v Ash\r\n\
    END:VEVENT\r\nEND:VCALENDAR\r\n";
const CALENDAR_PIECES: &str = "\r\n |BEGIN:VEVENT\r\n|END:VEVENT\r\n|BEGIN:VALARM\r\n|;X=\"|:|;|\\|\
    RECURRENCE-ID:1\r\n|RRULE:FREQ=DAILY\r\n|SEQUENCE:-1\r\n|METHOD:CANCEL\r\n|é";

fn mutated(file: &str, pieces: &[&str], random: &mut Rng) -> Vec<u8> {
    let mut bytes = file.as_bytes().to_vec();
    for _ in 0..random.usize(1..5) {
        let at = random.usize(..=bytes.len());
        let piece = random.choice(pieces).unwrap();
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..bytes.len().min(at + random.usize(..20)))),
            2 => drop(bytes.splice(at..at, piece.repeat(random.usize(..600)).bytes())),
            _ => drop(bytes.splice(at..at, piece.bytes())),
        }
    }
    bytes
}

/// The work of reading is counted in the bytes that it allocates, which no machine's speed changes.
fn assert_all_end(file: &str, pieces: &str) {
    let (pieces, mut random) = (Vec::from_iter(pieces.split('|')), Rng::with_seed(7));
    let (reader, mut read) = (Reader::default(), 0);
    for _ in 0..1_500 {
        let bytes = mutated(file, &pieces, &mut random);
        let work = allocation_counter::measure(|| {
            let text = reader.decode(&bytes);
            read += usize::from(text.is_ok_and(|text| reader.read(&text).is_ok()));
        });
        let bound = 20_000_000 + 5_000 * bytes.len() as u64;
        let shown = String::from_utf8_lossy(&bytes);
        assert!(work.bytes_total < bound, "{} for {shown}", work.bytes_total);
    }
    assert!((100..1_400).contains(&read), "{read} were read");
}

#[test]
fn a_broken_page_is_read_or_refused() {
    assert_all_end(PAGE, PAGE_PIECES);
}

#[test]
fn a_broken_calendar_is_read_or_refused() {
    assert_all_end(CALENDAR, CALENDAR_PIECES);
}
