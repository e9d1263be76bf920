//! Runs of places that mean something, and what is proved about them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use league_bounds::Bounds;

use crate::values::name_and_numbers;
use crate::{ValueError, name};

/// A named run of places. It reads and prints as `Relegation=18-20`, or `Title=1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Zone {
    name: String,
    first: usize,
    last: usize,
}

/// Where a team is proved to finish, as seen from one [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Higher than the zone.
    Above,
    /// In the zone.
    Inside,
    /// Lower than the zone.
    Below,
    /// None of these is proved.
    Open,
}

impl Zone {
    const FORM: &str = "a name and its places, such as \"Relegation=18-20\"";

    /// A zone with a name, and at least one place. First is 1.
    ///
    /// # Errors
    /// The name is blank, or the places are none or start at 0.
    pub fn new(name: &str, places: RangeInclusive<usize>) -> Result<Self, ValueError> {
        let (first, last) = places.into_inner();
        let name = name::tidy(name);
        let zone = Self { name, first, last };
        if zone.name.is_empty() || first == 0 || first > last {
            return Err(ValueError::new(Self::FORM, &zone.to_string(), None));
        }
        Ok(zone)
    }

    pub(crate) fn title() -> Self {
        Self {
            name: "Title".to_owned(),
            first: 1,
            last: 1,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its places.
    pub fn places(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// What `bounds` prove about this zone. Of an interval, only the safe side counts.
    pub fn verdict(&self, bounds: Bounds) -> Verdict {
        let (best, worst) = bounds.within().into_inner();
        self.verdict_between(best, worst)
    }

    pub(crate) fn verdict_between(&self, best: usize, worst: usize) -> Verdict {
        if worst < self.first {
            Verdict::Above
        } else if best > self.last {
            Verdict::Below
        } else if best >= self.first && worst <= self.last {
            Verdict::Inside
        } else {
            Verdict::Open
        }
    }

    pub(crate) fn is_title(&self) -> bool {
        self.last == 1
    }

    /// Whether this is a zone to stay out of: one at the foot of the table, or named as such.
    pub(crate) fn is_feared(&self, teams: usize) -> bool {
        self.first > 1 && (self.last == teams || name::fold(&self.name).contains("releg"))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, first, last } = self;
        formatter.pad(&if first == last {
            format!("{name}={first}")
        } else {
            format!("{name}={first}-{last}")
        })
    }
}

impl FromStr for Zone {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let exact = text.rsplit_once('=').and_then(|(name, places)| {
            let (first, last) = places.split_once(['-', '–']).unwrap_or((places, places));
            Self::new(name, first.trim().parse().ok()?..=last.trim().parse().ok()?).ok()
        });
        exact.ok_or_else(|| {
            let meant = name_and_numbers(text).and_then(|(name, numbers)| {
                let (first, last) = (*numbers.iter().min()?, *numbers.iter().max()?);
                Self::new(name, first.max(1) as usize..=last as usize).ok()
            });
            ValueError::new(Self::FORM, text, meant.map(|zone| zone.to_string()))
        })
    }
}
