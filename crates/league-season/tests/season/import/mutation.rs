//! Damaged files never cause a panic, and every error points inside its input.

use fastrand::Rng;
use league_season::{Analysis, Chart, Position, Report, Rules};

use super::published;
use crate::invented::{self, Game, after, contest, football_data, openfootball, sheet};
use crate::meetings;

const PIECES: [&str; 30] = [
    "\"",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "[",
    "]",
    "{",
    "}",
    ":",
    "-",
    "0",
    "99999999999",
    "é",
    "\u{FEFF}",
    "\u{A0}",
    "\\ud800",
    "null",
    " FC",
    "Final",
    "Home",
    "postponed",
    "(",
    " v ",
    " 2-1 ",
    "  ",
    "= ",
    " @ ",
    "Feb/30 ",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let span = at..bytes.len().min(at + random.usize(..40));
    let piece = match random.u8(..6) {
        0 => vec![random.u8(..)],
        1 => return bytes.truncate(at.max(bytes.len() / 2)),
        2 => return drop(bytes.drain(span)),
        3 => bytes[span].to_vec(),
        _ => PIECES[random.usize(..PIECES.len())].into(),
    };
    bytes.splice(at..at, piece);
}

fn rules(round: usize) -> Rules {
    match round % 3 {
        0 => Rules::new(),
        1 => meetings("2"),
        _ => meetings("listed"),
    }
}

/// Whether the file was accepted. The first rounds go on to an answer, which takes far longer.
fn try_out(bytes: &[u8], round: usize) -> bool {
    let season = match crate::load(&rules(round), bytes, None) {
        Err(error) => return is_accepted(&error.text, error.position),
        Ok(_) if round >= 30 => return true,
        Ok(season) => season,
    };
    let table = Analysis::new(&season).table();
    assert_eq!(table.standings().len(), season.league().teams().len());
    roxmltree::Document::parse(&table.to_svg()).unwrap();
    !table.to_text().is_empty()
}

/// Checks that a refusal points inside `text`, and gives false.
fn is_accepted(text: &str, position: Option<Position>) -> bool {
    let lines = 1 + text.matches(['\n', '\r']).count();
    let is_inside = |it: Position| text.get(it.span()).is_some() && it.line() <= lines;
    assert!(position.is_none_or(is_inside), "{text}");
    false
}

/// Gives `accepts` damaged copies of `file`, of which it must accept some and refuse some.
/// `MUTATIONS=100000 cargo test survives_damage` makes a fuzzing run of it.
fn damage(file: &[u8], accepts: impl Fn(&[u8], usize) -> bool) {
    let rounds = std::env::var("MUTATIONS").map_or(150, |it| it.parse().unwrap());

    let tries = (0..rounds).map(|round| {
        let (mut bytes, mut random) = (file.to_vec(), Rng::with_seed(round as u64));
        (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        accepts(&bytes, round)
    });
    let accepted = tries.filter(|&accepted| accepted).count();
    let file = String::from_utf8_lossy(file);
    assert!(
        (1..rounds).contains(&accepted),
        "{accepted} of {rounds} accepted:\n{file}"
    );
}

fn games() -> Vec<Game> {
    after(invented::season(4, 2, 1), 9)
}

#[test]
fn every_reader_of_text_survives_damage() {
    let games = games();
    let files = [
        sheet("Round,Date,Home,Away,Score,Status", &games),
        sheet("Home,Score,Away", &games[..9]).replace(',', ";"),
        openfootball(&games),
        football_data(&games, ["home", "away"]).replace("crest.png", ""),
        contest(&games),
        published::grid(&games),
        super::lines::CUP.to_owned(),
        #[cfg(feature = "web-pages")]
        published::page(&games),
        #[cfg(feature = "calendars")]
        published::calendar(&games),
    ];
    for file in files.into_iter().chain(published::dated(&games)) {
        damage(file.as_bytes(), try_out);
    }
}

#[test]
fn the_reader_of_standings_survives_damage() {
    for table in super::standings::TABLES {
        damage(table.as_bytes(), |bytes, round| {
            match rules(round).load(b"Ash 04 v Elm Town", Some(bytes)) {
                Ok(_) => true,
                Err(error) => is_accepted(&error.text, error.position),
            }
        });
    }
}

#[cfg(feature = "workbooks")]
#[test]
fn every_reader_of_workbooks_survives_damage() {
    use super::workbooks::{ods_parts, xls, xlsx_parts, zip};
    let rows = sheet("Date,Home,Away,Score", &games()).replace("2023-08-05", "d45143");
    // Damage to a zip only fails its checksum, so it is done to the sheet inside.
    for parts in [xlsx_parts(&[("S", &rows)]), ods_parts(&[("S", &rows)])] {
        let ((name, content), others) = parts.split_last().unwrap();
        damage(content.as_bytes(), |bytes, round| {
            let damaged = (name.clone(), String::from_utf8_lossy(bytes).into_owned());
            try_out(&zip(&[others, &[damaged]].concat()), round)
        });
    }
    // A byte put in or taken out moves every sector, so here they are only overwritten.
    let file = xls(&rows);
    let start = file.windows(4).position(|it| it == [9, 8, 16, 0]).unwrap();
    damage(&file[start..start + 1500], |bytes, round| {
        let mut file = file.clone();
        let changed = file[start..]
            .iter_mut()
            .zip(bytes)
            .filter(|(old, new)| *old != *new);
        changed.take(3).for_each(|(old, new)| *old = *new);
        try_out(&file, round)
    });
}
