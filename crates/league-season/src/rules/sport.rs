//! What a sport means where the rules say no more.

use league_bounds::{Scoring, Sport};

use super::options::Rules;

impl Rules {
    /// The results that a match can have and their points, if they name a sport or points.
    pub fn scoring(&self) -> Option<Scoring> {
        match self.points {
            Some(points) => Some(self.sport.unwrap_or_default().scoring_with(points)),
            None => self.sport.map(Sport::scoring),
        }
    }
}
