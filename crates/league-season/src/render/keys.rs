//! The words that JSON and CSV use. Programs rely on them.

use league_bounds::{CutStatus, Doubt, Extreme, Outcome, Parting, TieRule};

use crate::{Basis, Horizon, Outlook, TeamResult, Verdict};

/// `open`, `shared`, `goal-difference`, or else the criteria.
pub(super) fn ties_key(basis: &Basis) -> String {
    if TieRule::from(basis.ties) == basis.tie_rule || basis.tie_rule.criteria().is_empty() {
        basis.ties.to_string()
    } else {
        itertools::join(basis.tie_rule.criteria(), ",")
    }
}

pub(super) fn parting_key(parting: Parting) -> String {
    match parting {
        Parting::By(criterion) => criterion.to_string(),
        Parting::PlayOff => "play-off".to_owned(),
        Parting::Level => "level".to_owned(),
        _ => "unknown".to_owned(),
    }
}

pub(super) fn doubt_key(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Groups => "groups",
        Doubt::Split => "split",
        _ => "stopped",
    }
}

pub(super) fn horizon_key(horizon: Horizon) -> &'static str {
    match horizon {
        Horizon::Season => "season",
        Horizon::Stage => "stage",
        Horizon::Split => "split",
    }
}

pub(super) fn status_key(status: CutStatus) -> &'static str {
    match status {
        CutStatus::Sure => "sure",
        CutStatus::Out => "out",
        CutStatus::Open => "open",
        CutStatus::Unknown(_) => "unknown",
    }
}

pub(super) fn verdict_key(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Above => "above",
        Verdict::Inside => "inside",
        Verdict::Below => "below",
        Verdict::Open => "open",
    }
}

pub(super) fn outcome_key(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Home => "home",
        Outcome::Draw => "draw",
        Outcome::Away => "away",
    }
}

pub(super) fn result_key(result: TeamResult) -> &'static str {
    match result {
        TeamResult::Win => "win",
        TeamResult::Draw => "draw",
        TeamResult::Loss => "loss",
    }
}

pub(super) fn outlook_key(outlook: Outlook) -> &'static str {
    match outlook {
        Outlook::Clinched => "clinched",
        Outlook::OwnHands => "in own hands",
        Outlook::NeedsHelp => "needs help",
        Outlook::Out => "out",
        Outlook::Unproved => "unproved",
    }
}

pub(super) fn aim_key(extreme: Extreme) -> &'static str {
    match extreme {
        Extreme::Best => "best",
        Extreme::Worst => "worst",
    }
}
