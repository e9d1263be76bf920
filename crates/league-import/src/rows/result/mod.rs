//! Whether a match's score counts, from all that its record says.

mod remarks;

use itertools::{Itertools, chain};

use crate::caveat::Caveat;
use crate::cells::date::WrittenDate;
use crate::cells::state::{Period, Score, SideResult, Status, Topic, Winner};
use crate::cells::status::{self, Said};
use crate::cells::{remark, score};
use crate::error::ParseErrorKind;
use crate::listing::Row;
use crate::rows::header::Sides;
use crate::rows::names::Role;
use crate::rows::records::{Fault, Record};

/// All that a record says about its result.
struct Evidence<'r> {
    record: Record<'r>,
    teams: [&'r str; 2],
    row: Row,
    status: Option<Status>,
    /// Who won, if the record says so apart from the score.
    winner: Option<Winner>,
    winner_field: Option<usize>,
    /// The field that calls the match a walkover.
    walkover: Option<usize>,
    /// The field that awards it.
    award: Option<usize>,
}

/// A row with the status and the score of `record`, and nothing else yet.
pub(crate) fn read(record: Record<'_>, teams: [&str; 2]) -> Result<Row, Fault> {
    let mut evidence = Evidence {
        record,
        teams,
        row: Row::default(),
        status: None,
        winner: None,
        walkover: None,
        award: None,
        winner_field: None,
    };
    evidence.add_score()?;
    evidence.add_winner();
    evidence.add_overtime();
    evidence.add_bonuses()?;
    evidence.add_statuses()?;
    let (score, status, was_open) = (evidence.row.score, evidence.status, evidence.is_open());
    evidence.add_remarks();
    let is_by_remark = status != evidence.status;
    let mut row = evidence.verdict()?;
    // A doubt matters only where the row would be another if the remark counted.
    let had_result = was_open && score.is_some_and(|score| score != [0, 0] || row.score.is_some())
        || row.winner.is_some();
    let has_result = row.has_result();
    row.doubts.retain(|doubt| match doubt.topic {
        Topic::CalledOff => had_result,
        Topic::Overtime => has_result && row.period == Period::Normal,
        Topic::Result => !has_result && row.status == Status::Scheduled,
        Topic::Award | Topic::Deduction | Topic::OtherCompetition | Topic::Time => true,
    });
    if is_by_remark && (row.status.is_struck() || row.score != score) && row.winner.is_none() {
        row.caveat = Some(Caveat::RemarkApplied);
    }
    Ok(row)
}

impl Evidence<'_> {
    fn has_result(&self) -> bool {
        self.row.score.is_some() || self.winner.is_some()
    }

    /// Whether nothing so far calls the match off or rules on it.
    fn is_open(&self) -> bool {
        matches!(self.status, None | Some(Status::Played | Status::Scheduled))
    }

    /// Of all the periods that are given, the latest counts.
    fn add_period(&mut self, period: Period) {
        self.row.period = self.row.period.max(period);
    }

    fn not_understood(&mut self, cell: &str, expected: &'static str) {
        self.row.fault = Some(ParseErrorKind::Cell(cell.to_owned(), expected));
    }

    /// A part of the score, such as that at half-time.
    fn part(&self, role: Role) -> Option<Score> {
        self.record.score(self.record.sides(role)?).ok()?.score
    }

    /// Takes in the score with extra time and without a shoot-out.
    fn add_score(&mut self) -> Result<(), Fault> {
        let (record, mut score) = (self.record, None);
        if let Some([home, away]) = record.sides(Role::Score) {
            let reading = record.score([home, away])?;
            score = reading.score;
            if home == away && record.field(home).is_away_first {
                score = score.map(score::turned);
            } else {
                self.row.is_order_by_custom = home == away;
            }
            self.row.period = reading.period;
            self.row.is_in_sets = record.field(home).is_in_sets || reading.is_in_sets;
            // An award that only seems to be one is left to the remarks, which know the teams.
            let doubts = || remark::read(record.text(home), self.teams).doubts;
            let is_sure = |said: &Said| said.status != Status::Awarded || doubts().is_empty();
            self.add(reading.said.filter(is_sure), home);
        }
        let (after_extra_time, kicks) = (self.part(Role::AfterExtraTime), self.part(Role::Kicks));
        let has_kicks_in_it = record.first(Role::Duration).starts_with("PEN");
        self.row.score = score.or(after_extra_time);
        if has_kicks_in_it || kicks.is_some() {
            let extra = self.part(Role::InExtraTime).unwrap_or_default();
            let in_play = self
                .part(Role::InNormalTime)
                .map(|normal| plus(normal, extra));
            let less_kicks = score.zip(kicks).filter(|_| has_kicks_in_it);
            let less_kicks = less_kicks.and_then(|(all, kicks)| minus(all, kicks));
            self.row.score = after_extra_time.or(in_play).or(less_kicks).or(score);
            self.add_period(Period::ExtraTime);
        } else if let Some((before, after)) = score.zip(after_extra_time) {
            self.row.score = Some(with_extra_time(before, after));
            if self.row.score != score {
                self.add_period(Period::ExtraTime);
            }
        }
        Ok(())
    }

    /// Takes in the first field, or pair of them, that names a winner.
    fn add_winner(&mut self) {
        for &[home, away] in self.record.header().get(Role::Winner) {
            let winner = match home == away {
                true => self.named_winner(self.record.text(home)),
                false => self.winner_by_sides([home, away]),
            };
            if winner.is_some() && self.winner.is_none() {
                (self.winner, self.winner_field) = (winner, Some(home));
            }
        }
    }

    fn named_winner(&mut self, cell: &str) -> Option<Winner> {
        let winner = status::winner(cell, self.teams);
        if self.row.score.is_some() {
            // Sources differ on which number is which result.
            let winner = winner.filter(|_| cell.parse::<i8>().is_err());
            // `W` or `L` may be either side's, so it is only held against the score.
            return winner.or_else(|| match status::side_result(cell)? {
                SideResult::Won => Some(Winner::Home),
                SideResult::Lost => Some(Winner::Away),
                _ => None,
            });
        }
        let is_unknown = winner.is_none() && score::both(cell).is_err();
        if is_unknown && remark::read(cell, self.teams).said.is_none() {
            self.not_understood(cell, "one of the two teams, or `draw`");
        }
        winner
    }

    /// The winner by a field for each side, which says whether it won or how it fared.
    fn winner_by_sides(&mut self, fields: Sides) -> Option<Winner> {
        use SideResult::{LostByForfeit, WonByForfeit};
        let cells = fields.map(|at| self.record.text(at));
        let results = cells.map(status::side_result);
        if results == [None; 2] {
            return match cells.map(status::yes_or_no) {
                [Some(true), Some(false) | None] => Some(Winner::Home),
                [Some(false) | None, Some(true)] => Some(Winner::Away),
                _ => None,
            };
        }
        if results == [Some(LostByForfeit); 2] {
            self.add(Some(Status::DoubleForfeit.into()), fields[0]);
            return None;
        }
        let mut winners = (0..2).filter_map(|side| Some(results[side]?.winner(side)));
        let Ok(winner) = winners.all_equal_value() else {
            self.not_understood(&cells.join(", "), "a win and a defeat, or two draws");
            return None;
        };
        if results.contains(&Some(WonByForfeit)) || results.contains(&Some(LostByForfeit)) {
            let said = Said {
                status: Status::Awarded,
                winner: Some(winner),
                is_walkover: true,
            };
            self.add(Some(said), fields[0]);
        }
        Some(winner)
    }

    /// Takes in the columns for overtime. They may name the period, say yes or no, or give its score.
    fn add_overtime(&mut self) {
        for (_, text) in self.record.cells(Role::Overtime) {
            if let Some(period) = status::period(text) {
                self.add_period(period);
                continue;
            }
            let is_marked = text.eq_ignore_ascii_case("x") || score::is_plain(text);
            match status::yes_or_no(text).or(is_marked.then_some(true)) {
                Some(true) => self.add_period(Period::Overtime),
                None if score::both(text).is_err() => {
                    self.not_understood(text, "`OT`, `SO` or nothing");
                }
                _ => {}
            }
        }
    }

    /// Takes in rugby's tries and bonus points.
    fn add_bonuses(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let count = |at: usize| match status::yes_or_no(record.text(at)) {
            Some(is_yes) => Ok(Some(u32::from(is_yes))),
            None => score::one(record.text(at))
                .map(|(count, _)| count)
                .map_err(|kind| (Some(at), kind)),
        };
        // In a column of bonus points, a blank beside a result is none.
        let points = |at| count(at).map(Option::unwrap_or_default);
        if let Some([home, away]) = record.sides(Role::Tries) {
            self.row.tries = count(home)?.zip(count(away)?).map(Into::into);
        }
        if let Some([home, away]) = record.sides(Role::Bonus) {
            self.row.bonus = Some([points(home)?, points(away)?]);
        }
        if let Some([home, away]) = record.sides(Role::TryBonus) {
            self.row.try_bonus = Some([points(home)? > 0, points(away)? > 0]);
        }
        Ok(())
    }

    fn add_statuses(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let (mut is_understood, mut unknown) = (false, None);
        for (field, text) in chain(
            record.cells(Role::Status),
            record.cells(Role::StatusPerhaps),
        ) {
            let text = status::start_of(text);
            let said = status::whole(text).map(Said::from).or_else(|| {
                let remark = remark::read(text, self.teams);
                remark.said.filter(|_| remark.doubts.is_empty())
            });
            // A column called `Played` may say when.
            let is_date = || WrittenDate::read(text).is_a_date() && !remark::may_tell(text);
            if said.is_none() && !is_date() && text.contains(char::is_alphanumeric) {
                unknown = Some((field, text));
            }
            is_understood |= said.is_some();
            self.add_period(status::period(text).unwrap_or_default());
            self.add(said, field);
        }
        self.add_flags();
        if self.row.score.is_none() && self.part(Role::HalfTime).is_some() {
            self.status.get_or_insert(Status::Live);
        }
        // A status that isn't understood may hide that the score doesn't count.
        let may_award = |text| status::of_cell(text).is_some_and(|it| it.status == Status::Awarded);
        match unknown {
            Some((field, text)) if !is_understood && (self.has_result() || may_award(text)) => {
                Err((Some(field), ParseErrorKind::Status(text.to_owned())))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, said: Option<Said>, field: usize) {
        let Some(said) = said else { return };
        if matches!(said.status, Status::Played | Status::Scheduled) && self.status.is_some() {
            return;
        }
        self.status = Some(said.status);
        if said.status == Status::Awarded {
            self.award = Some(field);
            self.winner = said.winner.or(self.winner);
            self.walkover = self.walkover.or(said.is_walkover.then_some(field));
        }
    }

    fn verdict(self) -> Result<Row, Fault> {
        let (mut row, record) = (self.row, self.record);
        let is_possible = |winner: &Winner| *winner != Winner::Draw || self.walkover.is_none();
        let (winner, by_score) = (self.winner.filter(is_possible), row.score.map(Winner::of));
        let has_result = by_score.or(winner).is_some();
        let is_disputed = winner.is_some() && winner != by_score;
        let by_result = has_result.then_some(Status::Played);
        row.status = self.status.or(by_result).unwrap_or(Status::Scheduled);
        row.has_status = self.status.is_some();
        row.is_order_by_custom &= row.status != Status::Awarded || winner.is_none();
        let disputed = |field| Some(ParseErrorKind::Disputed(record.text(field).to_owned()));
        match (row.status, row.score) {
            (Status::Played | Status::Awarded, None) if !has_result => {
                row.fault = row.fault.or(Some(ParseErrorKind::NoScore));
                row.status = Status::Scheduled;
            }
            (Status::Played, None) => row.winner = winner,
            // A level score and a winner are a shoot-out's.
            (Status::Played, Some([home, away])) if is_disputed && home != away => {
                // Where the away team's column is first, its goals may be too.
                let sides = record.sides(Role::Teams).unwrap_or_default();
                let is_open = row.is_order_by_custom && sides[1] < sides[0];
                row.fault = disputed(self.winner_field).filter(|_| !is_open);
            }
            (Status::Played, _) => {}
            (Status::Awarded, Some(score)) if !is_disputed => {
                if let (Some(field), Some(Winner::Draw)) = (self.walkover, by_score) {
                    let text = record.text(field).to_owned();
                    return Err((Some(field), ParseErrorKind::DrawnWalkover(text)));
                }
                // The score may be the one on the pitch, and the award another.
                let award = record.text(self.award).to_ascii_lowercase();
                let ruling = award.find("award").map_or("", |at| &award[at..]);
                let given = score::mentions(ruling).next();
                if given.is_some_and(|given| ![score, score::turned(score)].contains(&given)) {
                    row.fault = disputed(self.award);
                }
            }
            (Status::Awarded, _) => {
                (row.score, row.winner) = (None, winner);
                row.caveat = Some(Caveat::AwardedWithoutScore);
            }
            (Status::Void | Status::DoubleForfeit, _) | (_, None) => row.score = None,
            (_, Some(_)) => (row.score, row.caveat) = (None, Some(Caveat::UnfinishedScore)),
        }
        Ok(row)
    }
}

fn plus(score: Score, other: Score) -> Score {
    [score[0] + other[0], score[1] + other[1]]
}

fn minus(score: Score, other: Score) -> Option<Score> {
    let less = |side: usize| score[side].checked_sub(other[side]);
    Some([less(0)?, less(1)?])
}

/// The score after extra time, whose field may hold the whole score or only the goals of it.
fn with_extra_time(before: Score, extra: Score) -> Score {
    match minus(extra, before) {
        Some(_) => extra,
        None if before[0] == before[1] && extra[0] != extra[1] => plus(before, extra),
        None => before,
    }
}
