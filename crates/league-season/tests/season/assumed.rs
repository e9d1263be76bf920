//! Results that are assumed, and taken back.

use league_season::league_bounds::{Outcome, Score};
use league_season::{Analysis, Assumption, Form, Question, Rules, Season, SeasonErrorKind};

use crate::made::{points, season, under};
use crate::{meetings, read_with};

fn table(season: &Season) -> String {
    Analysis::new(season)
        .answer(&Question::Table, Form::Json)
        .unwrap()
        .text
}

/// Assumes every match in turn from the last, and takes them back in the order of play.
#[track_caller]
fn assert_all_can_be_taken_back(mut season: Season) {
    let (keys, matches, before) = (
        season.match_keys(),
        season.matches().to_vec(),
        table(&season),
    );
    let open = || (0..keys.len()).filter(|&at| matches[at].outcome().is_none());
    for at in open().rev() {
        let score = Score::new(at as u32, 0);
        season
            .assume(&Assumption::of_score(keys[at].clone(), score))
            .unwrap();
        let now = season.match_keys().iter().position(|key| *key == keys[at]);
        assert_eq!(season.matches()[now.unwrap()].score, Some(score));
    }
    open().for_each(|at| season.take_back(&keys[at]).unwrap());
    assert_eq!(
        (season.match_keys(), season.matches()),
        (keys, &matches[..])
    );
    assert_eq!(table(&season), before);
}

#[test]
fn matches_that_look_alike_are_told_apart() {
    let text = "Home,Away,Score\nAsh,Elm,1-0\nAsh,Elm,postponed\nOak,Ash,2-2";
    assert_all_can_be_taken_back(read_with(text, meetings("6")).unwrap());
}

#[test]
fn matches_after_a_split_are_taken_back() {
    let played = season(4, &["AB10 CD10", "AC10 BD10", "AD10 BC10"]);
    assert_all_can_be_taken_back(under("split = '3:2,2'\nsplit-meetings = 2", &played).unwrap());
}

#[test]
fn a_real_result_is_neither_assumed_nor_taken_back() {
    let mut season = read_with("Ash 1-0 Elm\nElm v Ash", Rules::new()).unwrap();
    let [played, open] = season.match_keys().try_into().unwrap();
    let refusal = season.take_back(&played).unwrap_err();
    assert!(matches!(refusal.kind(), SeasonErrorKind::NotAssumed(_)));
    assert!(
        season
            .assume(&Assumption::of_outcome(played, Outcome::Away))
            .is_err()
    );
    season
        .assume(&Assumption::of_outcome(open, Outcome::Draw))
        .unwrap();
    assert_eq!(points(&season), [4, 1]);
}
