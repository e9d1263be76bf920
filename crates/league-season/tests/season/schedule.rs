//! Missing fixtures, doubles and spellings.

use jiff::ToSpan;
use league_season::Rules;

use crate::invented::{self, after, contest, football_data, openfootball, sheet, typed};
use crate::with;
use crate::{assert_holds, meetings, notes, read, read_with, refusal};

#[test]
fn results_alone_are_completed_after_any_match() {
    for (teams, seed) in [(4, 1), (8, 2), (12, 3)] {
        let games = invented::season(teams, 2, seed);
        for played in teams / 2 + 1..games.len() {
            let results = &games[..played];
            for text in [typed(results), football_data(results, ["home", "away"])] {
                let season = crate::read_cut_short(&text, played, &games);
                assert_holds(&season, &after(games.clone(), played));
                assert_eq!(season.notes().len(), 1, "{}", notes(&season));
                assert!(notes(&season).contains(&format!("added {} ", games.len() - played)));
            }
        }
    }
}

#[test]
fn results_alone_are_completed_in_any_format_but_the_contests() {
    let all = invented::season(6, 2, 1);
    let games = &all[..20];
    assert_holds(&read(&contest(games)), games);
    assert_holds(&read(&openfootball(games)), &after(all.clone(), 20));
}

/// Whatever the cut, the table is right or refused.
#[test]
fn a_longer_league_cut_short_is_never_taken_for_something_else() {
    for times in [3, 4] {
        let games = invented::season(8, times, 4);
        for listed in 57..=games.len() {
            let text = typed(&games[..listed]);
            match read_with(&text, Rules::new()) {
                Ok(season) => {
                    assert_holds(&season, &games[..listed]);
                    assert_eq!(listed, 112);
                }
                Err(message) => assert!(
                    message.starts_with("pairs meet unequally") || listed == 84,
                    "{message}"
                ),
            }
            let season = read_with(&text, meetings(&times.to_string())).unwrap();
            assert_holds(&season, &after(games.clone(), listed));
            assert_holds(
                &read_with(&text, meetings("listed")).unwrap(),
                &games[..listed],
            );
        }
        for played in [0, 30, 60] {
            let games = after(games.clone(), played);
            assert_holds(&read(&typed(&games)), &games);
            assert_holds(&read(&openfootball(&games)), &games);
            assert!(refusal(&typed(&games[..64])).contains("cut short"));
        }
    }
}

#[test]
fn uneven_schedules_are_refused() {
    let text = "Home,Away,Score\nAsh,Elm,1-0\nElm,Oak,\n";
    assert_eq!(
        refusal(text),
        "pairs meet unequally often: `Elm` and `Oak` meet once, but `Ash` and `Oak` never meet; \
         the file may be whole or cut short"
    );
    let twice = typed(&invented::season(4, 2, 1));
    assert!(
        read_with(&twice, meetings("1"))
            .unwrap_err()
            .ends_with("more often than the schedule allows")
    );
}

#[test]
fn a_rescheduled_match_counts_once() {
    for times in 1..=4 {
        let all = invented::season(6, times, 5);
        let games = after(all.clone(), all.len() - 4);
        for (original, shift) in [(2, -30), (2, 300), (games.len() - 1, -30)] {
            for status in ["", "postponed"] {
                let mut listed = games.clone();
                let mut double = games[original].clone();
                (double.score, double.status) = (None, status);
                double.date += shift.days();
                listed.push(double);
                for text in [
                    sheet("Date,Home,Away,Score,Status", &listed),
                    openfootball(&listed),
                ] {
                    let season = read(&text);
                    assert_holds(&season, &games);
                    assert!(
                        notes(&season).contains("is listed twice"),
                        "{}",
                        notes(&season)
                    );
                    // Nothing explains a later fixture, so it may be one more meeting.
                    let kept = if shift > 0 && status.is_empty() {
                        &listed
                    } else {
                        &games
                    };
                    assert_holds(&read_with(&text, meetings("listed")).unwrap(), kept);
                    let every_row = meetings("listed").overlay(crate::with("stage", "all"));
                    assert_holds(&read_with(&text, every_row).unwrap(), &listed);
                }
            }
        }
    }
}

#[test]
fn a_pasted_row_and_a_replayed_postponement_count_once_among_results() {
    let games = invented::season(6, 2, 6);
    let text = typed(&games[..18]);
    let postponed = format!("2023-08-01,{},{},P-P\n", games[4].home, games[4].away);
    for extra in [postponed.as_str(), text.lines().nth(5).unwrap()] {
        assert_holds(&read(&format!("{text}{extra}")), &after(games.clone(), 18));
    }
}

#[test]
fn spellings_are_joined_only_if_that_evens_the_schedule() {
    let games = invented::season(8, 2, 7);
    for spelling in ["Ashmere FC", "A.F.C. Ashmere", "ASHMERE", "Ash mere"] {
        for text in [typed(&games), openfootball(&games)] {
            let season = read(&text.replacen("Ashmere", spelling, 3));
            assert_holds(&season, &games);
            let note = format!("took `{spelling}` for `Ashmere`\n");
            assert_eq!(notes(&season), note);
        }
    }
    let teams = |text: &str, rules| read_with(text, rules).unwrap().league().teams().len();
    for played in [8, games.len()] {
        let namesakes = typed(&games[..played]).replace("Brackmere", "AFC Ashmere");
        assert_eq!(teams(&namesakes, Rules::new()), 8);
    }
    let pinned = meetings("listed").overlay(with("alias", "Ashmere FC=Ashmere FC"));
    assert_eq!(
        teams(
            &openfootball(&games).replacen("Ashmere", "Ashmere FC", 1),
            pinned
        ),
        9
    );
}

#[test]
fn a_slip_or_a_nickname_does_not_become_a_club() {
    let games = invented::season(8, 2, 8);
    for (spelling, rows) in [("Ashmeer", 1), ("The Owls", 1), ("The Owls", 4)] {
        let text = typed(&games[..36]).replacen("Ashmere", spelling, rows);
        let advice = format!("`{spelling}` and `Ashmere` never meet");
        assert!(refusal(&text).contains(&advice), "{}", refusal(&text));
        let season = read_with(&text, with("alias", &format!("{spelling}=ashmere")));
        assert_holds(&season.unwrap(), &after(games.clone(), 36));
    }
}

#[test]
fn games_in_hand_are_no_sign_of_a_second_spelling() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..100 {
        let mut games = invented::season(12, 2, 9);
        random.shuffle(&mut games);
        let season = read(&sheet("Home,Away,Score", &games[..50]));
        assert_holds(&season, &after(games, 50));
    }
}

#[test]
fn the_score_of_an_unfinished_match_does_not_count() {
    use league_season::Status::{Abandoned, Cancelled, Live, Postponed};
    use league_season::league_bounds::Score;
    let mut builder = league_season::Season::builder(["Ash", "Elm"]).unwrap();
    for status in [Live, Abandoned, Postponed, Cancelled] {
        let mut game = league_season::Match::new(0, 1).with_score(Score::new(1, 0));
        game.status = status;
        builder.add_match(game).unwrap();
    }
    assert_eq!(builder.build().league().fixtures().count(), 4);
}
