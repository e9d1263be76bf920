//! Damaged files never cause a panic, and every error points inside its input.

use fastrand::Rng;
use league_season::{Analysis, Chart, Choices, Position, Report};

use crate::invented::{self, after, contest, football_data, openfootball, sheet};
use crate::meetings;

const PIECES: [&str; 24] = [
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

/// Whether the file was accepted.
fn try_out(bytes: &[u8], choices: &Choices) -> bool {
    let Ok((text, _)) = league_season::decode(bytes) else {
        return false;
    };
    let refuse = |position: Option<Position>| {
        assert!(
            position.is_none_or(|it| text.get(it.span()).is_some()),
            "{text}"
        );
        let lines = 1 + text.matches(['\n', '\r']).count();
        assert!(position.is_none_or(|it| it.line() <= lines), "{text}");
        false
    };
    let season = match league_season::parse(&text).map(|listing| listing.settle(choices)) {
        Err(error) => return refuse(Some(error.position())),
        Ok(Err(error)) => return refuse(error.position()),
        Ok(Ok(season)) => season,
    };
    let table = Analysis::new(&season).table();
    assert_eq!(table.standings().len(), season.league().teams().len());
    roxmltree::Document::parse(&table.to_svg()).unwrap();
    !table.to_text().is_empty()
}

#[test]
fn every_reader_survives_damage() {
    let games = after(invented::season(4, 2, 1), 9);
    let choices = [Choices::new(), meetings("2"), meetings("listed")];
    let mut random = Rng::with_seed(2024);
    for file in [
        sheet("Round,Date,Home,Away,Score,Status", &games),
        sheet("Home,Score,Away", &games[..9]).replace(',', ";"),
        openfootball(&games),
        football_data(&games, ["home", "away"]).replace("crest.png", ""),
        contest(&games),
    ] {
        let tries = (0..400).map(|round| {
            let mut bytes = file.clone().into_bytes();
            (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
            try_out(&bytes, &choices[round % 3])
        });
        let accepted = tries.filter(|&accepted| accepted).count();
        assert!(
            (1..395).contains(&accepted),
            "{accepted} of 400 accepted:\n{file}"
        );
    }
}
