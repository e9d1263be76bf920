//! The manual's answers and charts are today's. `UPDATE_EXAMPLES=1 cargo test` writes them anew.

use std::path::Path;
use std::{env, fs};

use crate::support::{Run, example};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PROMPT: &str = "```console\n$ league-season ";

fn answer<'a>(arguments: impl Iterator<Item = &'a str>) -> String {
    let run = Run::of("league-season").args(arguments);
    run.in_folder(ROOT).finish().answer()
}

fn assert_current(path: &Path, current: &str) {
    if env::var_os("UPDATE_EXAMPLES").is_some() {
        fs::write(path, current).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(
        saved == current,
        "{} is stale; see UPDATE_EXAMPLES",
        path.display()
    );
}

#[test]
fn the_manual_shows_what_each_command_prints() {
    let path = Path::new(ROOT).join("crates/league-season/README.md");
    let manual = fs::read_to_string(&path).unwrap();
    let mut parts = manual.split(PROMPT);
    let mut current = parts.next().unwrap().to_owned();
    for part in parts {
        let (command, rest) = part.split_once('\n').unwrap();
        let (shown, prose) = rest.split_once("```").unwrap();
        let mut printed = answer(command.split(' '));
        if let Some(start) = shown.strip_suffix("…\n") {
            let lines = printed.split_inclusive('\n').take(start.lines().count());
            printed = lines.chain(["…\n"]).collect();
        }
        current += &format!("{PROMPT}{command}\n{printed}```{prose}");
    }
    assert_eq!(manual.matches(PROMPT).count(), 5);
    assert_current(&path, &current);
}

#[test]
fn the_charts_are_those_of_the_example() {
    let options =
        "tests/examples/season.csv --zone Promotion=1-3 --zone Relegation=11-12 --format svg";
    for question in ["table", "history"] {
        let chart = answer([question].into_iter().chain(options.split(' ')));
        assert_current(&example(&format!("{question}.svg")), &chart);
    }
}
