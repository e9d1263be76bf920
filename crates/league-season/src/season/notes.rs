//! What there is to tell about a season as it stands.

use itertools::Itertools;

use super::Season;
use crate::note::Note;

impl Season {
    pub(super) fn gather_notes(&self) -> Vec<Note> {
        let notes = self
            .lasting_notes
            .iter()
            .chain(&self.today().notes)
            .cloned();
        notes
            .chain(self.note_ungrouped())
            .chain(self.note_points_given())
            .chain(self.note_deducted_from_table())
            .chain(self.note_table_not_rewound())
            .collect()
    }

    fn note_ungrouped(&self) -> Option<Note> {
        let teams = self.start.teams().filter(|team| team.group().is_none());
        let teams = teams.map(|team| team.name().to_owned()).collect_vec();
        (1..self.start.teams().len())
            .contains(&teams.len())
            .then_some(Note::Ungrouped(teams))
    }

    fn note_deducted_from_table(&self) -> Option<Note> {
        let teams = self.deductions().map(|&(team, _)| team).unique();
        let teams = teams.map(|team| self.name(team)).collect_vec();
        (self.starts_from_table() && !teams.is_empty()).then_some(Note::DeductedFromTable(teams))
    }

    fn note_table_not_rewound(&self) -> Option<Note> {
        let day = self.as_of.filter(|_| self.starts_from_table());
        day.map(Note::TableNotRewound)
    }

    pub(super) fn starts_from_table(&self) -> bool {
        self.start.teams().any(|team| team.points() != 0)
    }

    /// People also write a deduction as a negative number, which here means the opposite.
    fn note_points_given(&self) -> impl Iterator<Item = Note> {
        let teams = self.deductions.iter().map(|&(team, _)| team).unique();
        teams.filter_map(|team| {
            let own = self.deductions.iter().filter(|(other, _)| *other == team);
            let points: i64 = own.map(|(_, made)| -made.points).sum();
            let team = self.name(team);
            (points > 0).then_some(Note::PointsGiven { team, points })
        })
    }
}
