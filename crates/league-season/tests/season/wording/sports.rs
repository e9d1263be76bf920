//! The words and the columns of each sport.

use itertools::Itertools;
use league_season::league_bounds::{Extreme, Score, Sport, TieRule};
use league_season::{Analysis, Match, Report, Season};

use super::assert_says;

/// Ash and Elm have each won once, the second narrowly, and they meet last.
fn in_sport(sport: Sport, wins: [Score; 2]) -> Season {
    let mut builder = Season::builder(["Ash", "Elm", "Oak"]).unwrap();
    builder
        .add_match(Match::new(0, 2).with_score(wins[0]))
        .unwrap();
    builder
        .add_match(Match::new(1, 2).with_score(wins[1]))
        .unwrap();
    builder.add_match(Match::new(0, 1)).unwrap();
    let mut season = builder.build();
    season.set_sport(sport).unwrap();
    season.set_tie_rule(TieRule::open());
    season
}

#[test]
fn the_words_and_the_columns_follow_the_sport() {
    let (clear, tries) = (
        Score::new(3, 0),
        Score::new(30, 3).with_bonus([true, false]),
    );
    for (sport, wins, columns, next, needs) in [
        (
            Sport::Baseball,
            [clear; 2],
            "G W L Pct RS RA Diff",
            "if they lose",
            "win their last game",
        ),
        (
            Sport::IceHockey,
            [clear, Score::new(3, 2).after_overtime()],
            "GP W OTW L OTL GF GA GD Pts",
            "if they lose in regulation",
            "win in regulation in their last game",
        ),
        (
            Sport::Volleyball,
            [clear, Score::new(3, 2)],
            "P W L SW SL SD Pts",
            "Win in five sets",
            "win in three or four sets in their last match",
        ),
        (
            Sport::RugbyUnion,
            [tries, Score::new(9, 3)],
            "P W D L PF PA PD BP Pts",
            "Win with a bonus point",
            "in their last match",
        ),
    ] {
        let season = in_sport(sport, wins);
        let analysis = Analysis::new(&season);
        assert_says(&analysis.table(), &[columns]);
        assert_says(&analysis.next("Ash", None).unwrap(), &[next]);
        assert_says(&analysis.needs(1).unwrap(), &[needs]);
        let scenario = analysis.scenario("Elm", Extreme::Best).unwrap().to_text();
        let text = analysis.next("Ash", None).unwrap().to_text() + &scenario;
        assert_eq!(
            text.to_lowercase().contains("draw"),
            sport == Sport::RugbyUnion,
            "{text}"
        );
    }
}

#[test]
fn a_branch_of_next_spans_the_outcomes_that_it_stands_for() {
    let season = in_sport(Sport::RugbyUnion, [Score::new(9, 3); 2]);
    let next = Analysis::new(&season).next("Elm", None).unwrap();
    let league = season.league();
    let id = league.fixture_ids().next().unwrap();
    let points = next.results.iter().map(|branch| branch.after.points - 4);
    assert_eq!(points.collect_vec(), [5, 4, 3, 2, 2, 1, 0]);
    for branch in &next.results {
        let places = branch.outcomes.iter().flat_map(|outcome| {
            let ended = league.after(id, outcome).unwrap();
            ended.team("Elm").unwrap().place(&TieRule::open())
        });
        assert_eq!(branch.after.bounds.exact(), places.minmax().into_option());
    }
}
