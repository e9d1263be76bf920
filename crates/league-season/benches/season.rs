//! Reading and answering an invented season of 20 teams: `cargo bench -p league-season`.

#[path = "../tests/season/invented.rs"]
mod invented;

use divan::{AllocProfiler, Bencher};
use league_season::{Analysis, Chart, Form, Report, Round, Rules, Season};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

fn load(text: &str) -> Season {
    Rules::new().load(text.as_bytes(), None).unwrap().0
}

fn season_after(played: usize) -> Season {
    load(&invented::typed(&invented::after(
        invented::season(20, 2, 1),
        played,
    )))
}

#[divan::bench(args = ["sheet", "openfootball", "football-data.org", "contest"])]
fn read(bencher: Bencher, format: &str) {
    let games = invented::season(20, 2, 1);
    let text = match format {
        "sheet" => invented::typed(&games),
        "openfootball" => invented::openfootball(&games),
        "contest" => invented::contest(&games),
        _ => invented::football_data(&games, ["home", "away"]),
    };
    let bytes = divan::counter::BytesCount::of_str(&text);
    bencher.counter(bytes).bench(|| load(&text));
}

#[divan::bench]
fn table(bencher: Bencher) {
    let season = season_after(330);
    bencher.bench(|| Analysis::new(&season).table());
}

#[divan::bench(sample_count = 20)]
fn history(bencher: Bencher) {
    let season = season_after(380);
    bencher.bench(|| Analysis::new(&season).history().unwrap());
}

#[divan::bench(args = ["text", "markdown", "html", "json", "csv", "svg"], sample_count = 20)]
fn print_history(bencher: Bencher, format: &str) {
    let season = season_after(380);
    let history = Analysis::new(&season).history().unwrap();
    bencher.bench(|| match format {
        "text" => history.to_text(),
        "markdown" => history.write(Form::Markdown),
        "html" => history.write(Form::Html),
        "json" => history.write(Form::Json),
        "csv" => history.write(Form::Csv),
        _ => history.to_svg(),
    });
}

/// The first `matches` of a season of 30 teams with no draws, the last `left` of them to come.
fn long_season(sport: &str, matches: usize, left: usize) -> Season {
    let mut games = invented::season(30, 6, 1);
    games.truncate(matches);
    let mut text = "Date,Home,Away,Score,Decided\n".to_owned();
    for (index, game) in games.iter().enumerate() {
        let result = match game.score.filter(|_| index < matches - left) {
            Some([home, away]) if home != away => format!("{home}-{away},"),
            Some([goals, _]) => format!("{}-{goals},OT", goals + 1),
            None => ",".to_owned(),
        };
        text += &format!("{},{},{},{result}\n", game.date, game.home, game.away);
    }
    let rules = format!("version = 1\nmeetings = 'listed'\n{sport}");
    rules
        .parse::<Rules>()
        .unwrap()
        .load(text.as_bytes(), None)
        .unwrap()
        .0
}

#[divan::bench(sample_count = 10)]
fn baseball_history(bencher: Bencher) {
    let season = long_season("sport = 'baseball'", 2430, 0);
    bencher.bench(|| Analysis::new(&season).history().unwrap().to_text());
}

#[divan::bench(sample_count = 20)]
fn hockey_preview(bencher: Bencher) {
    let season = long_season("sport = 'ice-hockey'\npoints = '2-2-1-0'", 1230, 45);
    bencher.bench(|| {
        Analysis::new(&season)
            .preview(Round::Next, None, Some(16))
            .unwrap()
            .to_text()
    });
}
