//! The time and memory of reading each format, for 20 teams and for ten times their matches:
//! `cargo bench -p league-season --all-features --bench import`.

#[path = "../tests/season/invented.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod invented;
#[path = "../tests/season/import/published.rs"]
mod published;

use divan::{AllocProfiler, Bencher};
use jiff::civil::date;
use league_import::Reader;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

const FORMATS: [&str; 14] = [
    "sheet",
    "web page",
    "calendar",
    "grid",
    "openfootball",
    "football-data.org",
    "fixturedownload",
    "OpenLigaDB",
    "API-Football 2",
    "API-Football 3",
    "StatsBomb",
    "Football.TXT 1",
    "Football.TXT 2",
    "pasted",
];

#[divan::bench(args = FORMATS, consts = [20, 62], sample_count = 10)]
fn read<const TEAMS: usize>(bencher: Bencher, format: &str) {
    let teams: Vec<_> = (0..TEAMS).map(|team| format!("Club{team}")).collect();
    let games = invented::round_robins(&teams, 2, date(2023, 8, 5), 1);
    let others = [
        invented::typed(&games),
        published::page(&games),
        published::calendar(&games),
        published::grid(&games),
        invented::openfootball(&games),
        invented::football_data(&games, ["home", "away"]),
    ];
    let mut files = FORMATS
        .iter()
        .zip(others.into_iter().chain(published::dated(&games)));
    let (_, text) = files.find(|file| *file.0 == format).unwrap();
    let source = Reader::default();
    let bytes = divan::counter::BytesCount::of_str(&text);
    bencher.counter(bytes).bench(|| {
        let text = source.decode(text.as_bytes()).unwrap();
        divan::black_box_drop(source.read(&text).unwrap());
    });
}
