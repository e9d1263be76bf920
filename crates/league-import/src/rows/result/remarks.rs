//! What a record's free text does to its row.

use itertools::{Itertools, chain};

use super::Evidence;
use crate::cells::remark::{self, Remark};
use crate::cells::state::{Period, Status, Topic};
use crate::cells::status::{self, Said};
use crate::cells::{name, score};
use crate::listing::DoubtfulRemark;
use crate::rows::names::Role;

impl Evidence<'_> {
    /// Takes in the columns that are named for a ruling, such as `Abandoned` and `Awarded to`.
    pub(super) fn add_flags(&mut self) {
        for (field, text) in self.record.cells(Role::Flag) {
            let (answer, column) = (status::yes_or_no(text), self.record.field(field));
            if answer == Some(false) || name::is_listed(&text.to_lowercase(), "- na nan null none")
            {
                continue;
            }
            let word = column.key.trim_start_matches("status");
            let named = remark::read(&column.name, [""; 2]);
            let with_name = format!("{}: {text}", column.name);
            match status::of_cell(word.trim_start_matches("is")) {
                _ if named.doubts.contains(&Topic::Deduction) => {
                    self.row.doubt(&with_name, Topic::Deduction);
                }
                said @ Some(_) if answer.is_some() => self.add(said, field),
                // A tick, a reason or a team's name may mean yes.
                Some(said) => self.row.doubt(text, said.topic()),
                // A number under `Points awarded` is no ruling.
                None if text.parse::<i32>().is_ok() => {}
                None => {
                    if let Some(topic) = chain(named.said.map(Said::topic), named.doubts).next() {
                        self.row.doubt(&with_name, topic);
                    }
                }
            }
        }
    }

    /// Reads every cell that may hold a remark.
    pub(super) fn add_remarks(&mut self) {
        let (record, header) = (self.record, self.record.header());
        let has_result = self.has_result();
        if let Some([home, away]) = record.sides(Role::Score) {
            self.add_remark(home, has_result);
            if away != home {
                self.add_remark(away, has_result);
            }
        }
        for role in [Role::Winner, Role::Remark, Role::Other, Role::Date] {
            for field in header.fields(role) {
                self.add_remark(field, has_result);
            }
        }
        for field in record.stray_remarks() {
            self.add_remark(field, has_result);
        }
    }

    /// Acts on the known phrases in a field that is fit for them, and keeps the doubts about all
    /// else. `had_result` is whether there was one before any remark was read.
    fn add_remark(&mut self, field: usize, had_result: bool) {
        let (record, text) = (self.record, self.record.text(field));
        let is_for = |role| record.header().fields(role).contains(&field);
        if !text.is_empty() && is_for(Role::Remark) {
            let is_live = status::whole(text) == Some(Status::Live);
            if score::is_plain(text) {
                self.row.doubt(text, Topic::Result);
            } else if is_live && remark::read(text, self.teams).said.is_none() {
                self.row.doubt(text, Topic::CalledOff);
            }
        }
        if !name::has_letter(text) {
            return;
        }
        // A bare `OT` says no more than its period, and so needs none of the slow phrases.
        let mark = status::period_of_remark(text);
        let remark = match mark {
            Period::Normal => remark::read(text, self.teams),
            _ => Remark::default(),
        };
        let (said, period) = (remark.said, mark.max(remark.period));
        let column = record.field(field);
        // `Postponed` often stands in place of the day or the time of a match still to play.
        let is_called_off = !had_result && said.is_some_and(|it| it.status.is_called_off());
        let scores = record.sides(Role::Score);
        let is_fitting = is_called_off && !column.meanings.is_empty()
            || scores.is_some_and(|sides| sides.contains(&field))
            || is_for(Role::Winner)
            || is_for(Role::Remark)
            || column.written_name().is_none()
            || column.key.starts_with("unnamed");
        let overtime = (period > Period::Normal).then_some(Topic::Overtime);
        let misplaced = said.map(Said::topic).or(overtime).filter(|_| !is_fitting);
        if let Some(topic) = misplaced {
            self.row.doubts.push(DoubtfulRemark {
                text: text.to_owned(),
                topic,
                column: Some(column.name.clone()),
            });
        } else {
            self.add_period(period);
            // A status that calls the match off outranks a remark, unless that awards it.
            let counts = |said: &Said| self.is_open() || said.status == Status::Awarded;
            self.add(said.filter(counts), field);
        }
        for topic in remark.doubts.into_iter().unique() {
            if Some(topic) != misplaced {
                self.row.doubt(text, topic);
            }
        }
    }
}
