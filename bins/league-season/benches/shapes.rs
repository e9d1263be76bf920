//! The whole `league-season` process on generated tournaments, conferences and split seasons:
//! `cargo bench --bench shapes`.

use std::cmp::Reverse;
use std::io::Write;
use std::ops::Range;
use std::process::{Command, Stdio};

use divan::Bencher;
use tempfile::NamedTempFile;

fn main() {
    divan::main();
}

type Round = Vec<(usize, usize)>;

/// The rounds in which an even number of `teams` all meet, `meetings` times.
fn round_robin(teams: &[usize], meetings: usize) -> Vec<Round> {
    let (mut circle, count) = (teams.to_vec(), teams.len());
    let rounds = (0..meetings * (count - 1)).map(|round| {
        circle[1..].rotate_right(1);
        let pairs = (0..count / 2).map(|at| (circle[at], circle[count - 1 - at]));
        let is_return = round / (count - 1) % 2 == 1;
        pairs
            .map(|(one, other)| {
                if is_return {
                    (other, one)
                } else {
                    (one, other)
                }
            })
            .collect()
    });
    rounds.collect()
}

/// The date of a day from 0, in months of 28 days.
fn date(day: usize) -> String {
    format!("2026-{:02}-{:02}", day / 28 + 1, day % 28 + 1)
}

/// A season's file, as it is played.
struct Sheet {
    file: NamedTempFile,
    random: fastrand::Rng,
    /// Each team's points, goal difference and goals.
    figures: Vec<[i32; 3]>,
}

impl Sheet {
    fn new(teams: usize) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        writeln!(file, "Date,Group,Home,Away,Score").unwrap();
        Self {
            file,
            random: fastrand::Rng::with_seed(1),
            figures: vec![[0; 3]; teams],
        }
    }

    fn play(&mut self, day: usize, group: &str, matches: &[(usize, usize)]) {
        for &(home, away) in matches {
            let (x, y) = (self.random.i32(0..4), self.random.i32(0..3));
            writeln!(
                self.file,
                "{},{group},Team {home:02},Team {away:02},{x}-{y}",
                date(day)
            )
            .unwrap();
            for (team, scored, conceded) in [(home, x, y), (away, y, x)] {
                let [points, difference, goals] = &mut self.figures[team];
                *points += 3 * i32::from(scored > conceded) + i32::from(scored == conceded);
                *difference += scored - conceded;
                *goals += scored;
            }
        }
    }

    fn bench(&self, bencher: Bencher, arguments: &[&str]) {
        bencher.bench_local(|| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_league-season"));
            let command = command.args(arguments).arg(self.file.path());
            let done = command.stdout(Stdio::null()).output().unwrap();
            assert!(
                done.status.success(),
                "{}",
                String::from_utf8_lossy(&done.stderr)
            );
        });
    }
}

/// Twelve groups of four and the best eight third-placed, at the end of each of the 18 days.
#[divan::bench(args = 0..=18, sample_count = 20)]
fn tournament_table(bencher: Bencher, day: usize) {
    let mut sheet = Sheet::new(48);
    for (group, letter) in ('A'..='L').enumerate() {
        let teams = Vec::from_iter(4 * group..4 * group + 4);
        for (round, matches) in round_robin(&teams, 1).iter().enumerate() {
            sheet.play(
                1 + 6 * round + group / 2,
                &format!("Group {letter}"),
                matches,
            );
        }
    }
    sheet.bench(
        bencher,
        &["table", "--rules", "world-cup", "--as-of", &date(day)],
    );
}

/// Two conferences of 15, after some of their 34 rounds. Every pair meets, and some meet again.
#[divan::bench(args = [0, 8, 17, 24, 28, 30, 32, 33, 34], sample_count = 20)]
fn conferences_table(bencher: Bencher, rounds: usize) {
    let mut sheet = Sheet::new(30);
    for (round, matches) in round_robin(&Vec::from_iter(0..30), 2)[..34]
        .iter()
        .enumerate()
    {
        sheet.play(7 * (round + 1), "", matches);
    }
    let group = |name: &str, teams: Range<usize>| {
        let teams = Vec::from_iter(teams.map(|team| format!("Team {team:02}")));
        format!("--group={name}={}", teams.join(","))
    };
    let (east, west, day) = (
        group("East", 0..15),
        group("West", 15..30),
        date(7 * rounds),
    );
    let rules = [
        "--meetings=listed",
        "--tie-breaks=wins,goal-difference,goals",
        "--zone=Play-offs=1-9",
    ];
    sheet.bench(
        bencher,
        &[&["table", &east, &west, "--as-of", &day], &rules[..]].concat(),
    );
}

/// Twelve teams that split in two after 33 rounds, each round over three days.
#[divan::bench(args = ["all", "half-down"], sample_count = 20)]
fn split_history(bencher: Bencher, carry: &str) {
    let (mut sheet, mut teams) = (Sheet::new(12), Vec::from_iter(0..12));
    let play = |sheet: &mut Sheet, first: usize, rounds: Vec<Round>| {
        for (round, matches) in (first..).zip(rounds) {
            for (day, matches) in (7 * round..).zip(matches.chunks(2)) {
                sheet.play(day, "", matches);
            }
        }
    };
    play(&mut sheet, 0, round_robin(&teams, 3));
    teams.sort_by_key(|&team| Reverse(sheet.figures[team]));
    for group in teams.chunks(6) {
        play(&mut sheet, 33, round_robin(group, 1));
    }
    sheet.bench(
        bencher,
        &[
            "history",
            "--rules",
            "scottish-premiership",
            "--carry",
            carry,
        ],
    );
}
