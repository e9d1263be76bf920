//! Groups whose teams don't meet. Each is a table of its own.

use itertools::Itertools;
use league_import::listing::Label;
use league_import::{name, stage};

use super::competition;
use super::schedule::{Game, Passed, Schedule};
use super::shape::Layout;
use crate::error::SeasonErrorKind;
use crate::note::RowNote;
use crate::season::tally::Tally;

/// The group that a game's own column, its division or its stage gives.
pub(super) fn label_of<'a>(game: &Game<'a>) -> Option<&'a str> {
    let row = game.row;
    let own = Some(&*row.group).filter(|label| !label.is_empty() && !stage::is_knockout(label));
    let mut others = [&*row.group, &row.division]
        .into_iter()
        .chain(row.stage.split(", "));
    own.or_else(|| others.find(|label| stage::holds_a_group(label)))
}

/// One way to read a file's labels as groups.
struct Grouping<'a> {
    /// The group of each team.
    groups: Vec<Option<&'a str>>,
    /// Whether each game is one of a group's.
    is_inside: Vec<bool>,
    count: usize,
}

impl<'a> Grouping<'a> {
    /// Puts each team in the group of its first labelled game. Gives none if teams of two groups
    /// meet while the groups are played, other than in a knock-out round.
    fn new(schedule: &Schedule<'a>, labels: &[Option<&'a str>]) -> Option<Self> {
        labels.iter().flatten().next()?;
        let games = || schedule.games.iter().zip(labels).enumerate();
        let mut groups = vec![None; schedule.teams.len()];
        let mut last_games = vec![None; schedule.teams.len()];
        for (at, (game, &label)) in games().filter(|(_, (_, label))| label.is_some()) {
            let teams = game.pair();
            teams
                .iter()
                .for_each(|&team| groups[team] = groups[team].or(label));
            if teams.iter().all(|&team| groups[team] == label) {
                teams.iter().for_each(|&team| last_games[team] = Some(at));
            }
        }
        if !groups
            .iter()
            .zip(&last_games)
            .all(|(group, last)| group.is_some() == last.is_some())
        {
            return None;
        }
        let all = schedule.tally();
        let labelled = || games().filter(|(_, (_, label))| label.is_some());
        let first = labelled().map(|(at, _)| at).min()?;
        let first_line = labelled().map(|(_, (game, _))| game.row.line).min()?;
        let (mut is_inside, mut qualifiers, mut later) = (Vec::new(), Vec::new(), Vec::new());
        for (at, (game, &label)) in games() {
            let group = groups[game.home].filter(|_| groups[game.home] == groups[game.away]);
            let is_later = game.pair().iter().all(|&team| last_games[team] < Some(at));
            let is_earlier = label.is_none() && (at < first || game.row.line < first_line);
            let is_knockout = label.is_none() && is_knockout(game);
            // A blank label may be an oversight, and a group needs each pair to meet.
            let is_needed = !is_later && !is_earlier || all.meetings(game.pair()) == 1;
            let is_own = label == group || label.is_none() && !is_knockout && is_needed;
            is_inside.push(group.is_some() && is_own);
            if is_inside[at] || is_knockout {
                continue;
            }
            match (is_earlier, is_later) {
                (true, _) => qualifiers.push(game),
                (_, true) => later.push(game),
                _ => return None,
            }
        }
        // Qualifiers are ties, unlike the season before a split. Later rounds are few.
        let unnamed = schedule.tally_of(
            later
                .iter()
                .copied()
                .filter(|game| label_of(game).is_none()),
        );
        let entrants = unnamed.active().filter(|&team| groups[team].is_some());
        let are_groups = (qualifiers.is_empty() || !schedule.tally_of(qualifiers).is_dense())
            && later.len() < is_inside.iter().filter(|&&is_inside| is_inside).count()
            && entrants.count() < groups.iter().flatten().count();
        let count = groups.iter().flatten().unique().count();
        are_groups.then_some(Self {
            groups,
            is_inside,
            count,
        })
    }

    fn outside<'s>(&self, schedule: &'s Schedule<'a>) -> impl Iterator<Item = &'s Game<'a>> {
        let games = schedule.games.iter().zip(&self.is_inside);
        games.filter_map(|(game, is_inside)| (!is_inside).then_some(game))
    }

    /// The groups that the file calls groups. One alone must be named as one.
    fn by_group(schedule: &Schedule<'a>) -> Option<Self> {
        let grouping = Self::new(schedule, &cached(schedule, label_of))?;
        let is_named = grouping
            .groups
            .iter()
            .flatten()
            .any(|label| stage::names_a_group(label));
        (grouping.count > 1 || is_named).then_some(grouping)
    }

    /// Stages such as `North` and `South`, which are groups if nothing but knock-outs joins them.
    fn by_stage(schedule: &Schedule<'a>) -> Option<Self> {
        if schedule.games.iter().map(Game::stage).all_equal() {
            return None;
        }
        let stage = |game: &Game<'a>| {
            Some(&*game.row.stage).filter(|label| !label.is_empty() && !is_knockout(game))
        };
        let grouping = Self::new(schedule, &cached(schedule, stage))?;
        let sizes = grouping.groups.iter().flatten().counts();
        let are_groups = sizes.len() > 1 && sizes.values().all(|&teams| teams >= 3);
        (are_groups && grouping.outside(schedule).all(is_knockout)).then_some(grouping)
    }
}

/// The label of each game, worked out once for each run of games that the file labels alike.
fn cached<'a>(
    schedule: &Schedule<'a>,
    label: impl Fn(&Game<'a>) -> Option<&'a str>,
) -> Vec<Option<&'a str>> {
    let key = |game: &Game<'a>| (&game.row.division, &game.row.stage, &game.row.group);
    let runs = schedule.games.chunk_by(|one, other| key(one) == key(other));
    runs.flat_map(|run| std::iter::repeat_n(label(&run[0]), run.len()))
        .collect()
}

fn divisions(schedule: &Schedule<'_>) -> Vec<String> {
    let rows = schedule.games.iter().map(|game| game.row).collect_vec();
    competition::labels(&rows, |row| row.division.clone())
}

/// The teams that have the label `name`, given each team's.
pub(super) fn members(groups: &[Option<Label>], name: &str) -> impl Iterator<Item = usize> {
    groups
        .iter()
        .positions(move |group| group.as_deref() == Some(name))
}

fn is_knockout(game: &Game<'_>) -> bool {
    let labels = [&game.row.stage, &game.row.division];
    // Where a file's divisions are all one, it is the competition's name, as `Finals 2024` is.
    stage::is_knockout(labels[0]) || labels[0].is_empty() && stage::is_knockout(labels[1])
}

/// Gives each team the group that the file labels, and leaves out the rounds before and after.
pub(super) fn label(schedule: &mut Schedule<'_>) -> Passed {
    let (rules, layout) = (schedule.context.rules, schedule.context.shape.layout);
    let is_picked = layout == Layout::Conferences && schedule.context.wanted_group.is_some();
    if layout != Layout::Tables && !is_picked {
        return Ok(());
    }
    let groupings = [Grouping::by_stage(schedule), Grouping::by_group(schedule)];
    let grouping = groupings
        .into_iter()
        .flatten()
        .max_by_key(|grouping| grouping.count);
    let is_allowed = |grouping: &Grouping<'_>| {
        !rules.counts_every_stage() || !grouping.is_inside.contains(&false)
    };
    let Some(grouping) = grouping.filter(is_allowed) else {
        let divisions = divisions(schedule);
        if divisions.len() > 1 && !rules.counts_every_stage() {
            return Err(SeasonErrorKind::SeveralDivisions(divisions).into());
        }
        return Ok(());
    };
    let outside = || grouping.outside(schedule);
    let is_regrouped = |game: &&Game<'_>| label_of(game).is_some() && !is_knockout(game);
    let label = |game: &Game<'_>| match game.row.stage.is_empty() {
        true => game.row.division.to_string(),
        false => game.row.stage.to_string(),
    };
    let kind = match outside().all(is_knockout) {
        true => RowNote::KnockOut,
        false if !outside().any(|game| is_regrouped(&game)) => RowNote::Bracket,
        false => RowNote::OtherStages(outside().map(label).unique().collect()),
    };
    for (team, &group) in schedule.teams.iter_mut().zip(&grouping.groups) {
        team.group = group.map(Label::from);
    }
    schedule.leave_out_stage(kind, |at, _| !grouping.is_inside[at]);
    Ok(())
}

/// Makes groups of the teams that meet, where the rules or the stage's name say that there are
/// groups and no label says which. What follows a team's last group game is left out.
pub(super) fn find_unlabelled(schedule: &mut Schedule<'_>) -> Passed {
    let (rules, shape) = (schedule.context.rules, schedule.context.shape);
    if schedule.has_groups() || shape.layout != Layout::Tables || rules.counts_every_stage() {
        return Ok(());
    }
    let is_group_stage =
        |label: &String| name::fold(label).contains("group") && !stage::holds_a_group(label);
    let groups = match rules.group_size {
        Some(size) => of_size(schedule, size)?,
        None if schedule.stages().iter().all(is_group_stage) => unconnected(&schedule.tally()),
        None => Vec::new(),
    };
    for teams in &groups {
        let label = Label::from(format!("Group of {}", schedule.name(teams[0])));
        teams
            .iter()
            .for_each(|&team| schedule.teams[team].group = Some(label.clone()));
    }
    if !groups.is_empty() && rules.group_size.is_some() {
        let early = schedule.first_games(|_| games_in_group(schedule, groups[0].len()));
        let labels = schedule.groups();
        schedule.leave_out_stage(RowNote::KnockOut, |at, game| {
            early.binary_search(&at).is_err() || labels[game.home].is_none()
        });
    }
    Ok(())
}

fn games_in_group(schedule: &Schedule<'_>, size: usize) -> usize {
    size.saturating_sub(1)
        .saturating_mul(schedule.context.shape.times().unwrap_or(2))
}

/// The groups of `size` teams that each team's first games make, or none if they make no groups.
fn of_size(schedule: &Schedule<'_>, size: usize) -> Result<Vec<Vec<usize>>, SeasonErrorKind> {
    let early = schedule.first_games(|_| games_in_group(schedule, size));
    let sets = schedule.tally_at(&early).components();
    let (groups, rest): (Vec<_>, Vec<_>) = sets.into_iter().partition(|teams| teams.len() == size);
    let is_member = |team: usize| groups.iter().any(|teams| teams.contains(&team));
    // `1A` and `Winner 49` stand for teams to come: their games are unplayed, and come last.
    let last = early
        .iter()
        .rfind(|&&at| is_member(schedule.games[at].home));
    let is_stray = |&&at: &&usize| {
        let game = &schedule.games[at];
        !is_member(game.home) && (game.has_result() || Some(&at) < last || last.is_none())
    };
    match early.iter().find(is_stray) {
        Some(_) if rest.iter().all(|teams| teams.len() < size) => {
            Err(SeasonErrorKind::GroupsUnknown)
        }
        None if groups.len() > 1 && 2 * early.len() > schedule.games.len() => Ok(groups),
        _ => Ok(Vec::new()),
    }
}

/// The names of the groups, with `Group 2` before `Group 10`.
fn names<'s>(schedule: &'s Schedule<'_>) -> Vec<&'s str> {
    let names = schedule
        .teams
        .iter()
        .filter_map(|team| team.group.as_deref())
        .unique();
    let mut names = names.collect_vec();
    if names
        .iter()
        .all(|name| stage::holds_a_group(name) || name.len() <= 2)
    {
        names.sort_by_key(|name| (name.len(), *name));
    }
    names
}

/// Keeps the chosen group: by its label, or by one of its teams.
pub(super) fn pick(schedule: &mut Schedule<'_>) -> Passed {
    let Some(wanted) = schedule.context.wanted_group else {
        return Ok(());
    };
    let groups = schedule.groups();
    let group_of = |team: usize| groups[team].as_deref();
    let labels = names(schedule).into_iter().map(str::to_owned).collect_vec();
    let are_apart = schedule
        .games
        .iter()
        .all(|game| group_of(game.home) == group_of(game.away));
    if !labels.is_empty() && are_apart {
        let by_team = || group_of(schedule.find(wanted).ok()?);
        let Some(group) = competition::find(wanted, &labels).or_else(by_team) else {
            return Err(competition::unknown("division", wanted, labels));
        };
        schedule.keep(|team| group_of(team) == Some(group));
        return Ok(());
    }
    let parts = unconnected(&schedule.tally());
    if parts.is_empty() || schedule.context.has_standings() {
        return Err(competition::unknown(
            "division",
            wanted,
            divisions(schedule),
        ));
    }
    let team = schedule.find(wanted)?;
    let own = parts.iter().find(|teams| teams.contains(&team));
    schedule.keep(|other| own.is_some_and(|teams| teams.contains(&other)));
    Ok(())
}

/// The teams of each division, if there are several that never meet and no label tells apart.
fn unconnected(tally: &Tally) -> Vec<Vec<usize>> {
    let divisions = tally.components();
    // In its first rounds one league also falls apart, into pairs and rings.
    let is_whole = |teams: &Vec<usize>| teams.len() >= 3 && tally.all_meet(teams);
    let are_apart = divisions.len() > 1 && (tally.is_dense() || divisions.iter().all(is_whole));
    if are_apart { divisions } else { Vec::new() }
}

pub(super) fn refuse_unconnected(schedule: &mut Schedule<'_>) -> Passed {
    let tally = schedule.tally();
    let divisions = unconnected(&tally);
    let shape = schedule.context.shape;
    if divisions.is_empty() || shape.meetings.is_some() || shape.layout == Layout::Conferences {
        return Ok(());
    }
    let is_stray = |game: &&Game<'_>| game.pair().iter().all(|&team| tally.games_of(team) == 1);
    if let Some(game) = schedule.games.iter().find(is_stray) {
        let teams = game.pairing().map(|team| schedule.name(team));
        return Err(schedule.refuse(game, SeasonErrorKind::StrayMatch(teams)));
    }
    let names = divisions.iter().map(|teams| schedule.name(teams[0]));
    Err(SeasonErrorKind::Unconnected(names.collect()).into())
}

/// The parts of the schedule that are each judged and completed as one league.
pub(super) fn tables(schedule: Schedule<'_>) -> Vec<Schedule<'_>> {
    let groups = schedule.groups();
    let members = |name| members(&groups, name).collect();
    let mut parts: Vec<Vec<usize>> = names(&schedule).into_iter().map(members).collect();
    if parts.is_empty() && schedule.context.shape.layout == Layout::Conferences {
        parts = unconnected(&schedule.tally());
        parts.retain(|teams| teams.len() >= 3);
    }
    let is_everyone = parts.iter().map(Vec::len).sum::<usize>() == schedule.teams.len();
    if parts.is_empty() || !is_everyone && !schedule.has_groups() {
        return vec![schedule];
    }
    let table = |(at, teams): (usize, &Vec<usize>)| {
        let mut table = schedule.clone();
        table.keep(|team| teams.contains(&team));
        // The notes so far are about the whole file, and are told once.
        table.notes.retain(|_| at == 0);
        table
    };
    parts.iter().enumerate().map(table).collect()
}
