//! `class-rank`, end to end.

use crate::support::{Run, example};

#[test]
fn the_example_is_ranked_with_and_without_strict() {
    for flags in [&[][..], &["--strict"]] {
        let run = Run::of("class-rank")
            .args([example("classes.txt")])
            .args(flags);
        assert_eq!(run.finish().answer(), "duke\nvicar\nbaker\nclerk\ncook\n");
    }
}

#[test]
fn an_error_shows_its_place_and_a_suggestion() {
    let run = Run::of("class-rank").stdin("2\nann: upper class\n李: uper class\n");
    assert_eq!(
        run.finish().error(1),
        "error: unknown level `uper`; expected `upper`, `middle` or `lower` (did you mean `upper`?)
 --> <stdin>:3:4
3 | 李: uper class
  |     ^^^^
"
    );
}

#[test]
fn a_long_pipe_is_read_past_its_vetted_start() {
    let names = || (0..200_000).map(|number| format!("я{number:06}"));
    let lines: String = names().rev().map(|name| name + ": upper class\n").collect();
    let run = Run::of("class-rank").stdin(format!("200000\n{lines}"));
    assert!(run.finish().answer().lines().eq(names()));
}
