//! Reads an answer's Markdown back into claims, as a reader would understand them. It shares no
//! code with the renderer, and panics at words that it doesn't know.

use itertools::Itertools;

use crate::league::SmallLeague;
use crate::oracle::Edge;
use crate::results::{Event, ResultReader, team_named};

/// What a claim says of a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// It ends above the edge, or else below it.
    Side(bool),
    /// Points alone leave it across the edge.
    Tied,
    /// Points alone don't put it above the edge.
    TiedAtBest,
}

/// Whenever `premise` holds the team ends so, unless a gap in goal difference is closed.
#[derive(Clone, Debug)]
pub struct Claim {
    pub premise: Event,
    pub end: End,
    pub swing: Option<Swing>,
}

#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub goals: i64,
    pub rival: Option<usize>,
    pub is_to_team: bool,
}

/// A sentence or two about one team and edge, or the line for some of the team's own results.
#[derive(Clone, Debug)]
pub struct Statement {
    pub team: usize,
    pub edge: Edge,
    pub own: Event,
    pub claims: Vec<Claim>,
    /// The sides for which it says that there are more ways than those given.
    pub has_more: Vec<bool>,
    /// Whether it says that there are, or may be, more ways.
    pub is_marked: bool,
    pub has_chance: bool,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Page {
    pub statements: Vec<Statement>,
    /// The teams of which it says that there may be further ways.
    pub unsearched: Vec<usize>,
}

const SHORT_WORDS: [(&str, bool); 11] = [
    ("clinched", true),
    ("eliminated", false),
    ("champions", true),
    ("not champions", false),
    ("through", true),
    ("top", true),
    ("not top", false),
    ("safe", true),
    ("down", false),
    ("in", true),
    ("out", false),
];

/// The lines of every page that make no claim about a team.
const NO_CLAIM: [&str; 22] = [
    "Magic number: ",
    "§ ",
    "## ",
    "|",
    "> ",
    "As of ",
    "Points ",
    "Ranked by ",
    "Tie-breaks: ",
    "This holds however",
    "Level teams share",
    "No match is left",
    "Until the end, ",
    "A play-off decides",
    "At the split, ",
    "Percentages are a forecast",
    "Ways that take a particular score",
    "Nothing ",
    "Possible: ",
    "† ",
    "* ",
    "No game is left",
];

pub struct PageReader<'a> {
    pub league: &'a SmallLeague,
    /// The matches that the page is about.
    pub matches: &'a [[usize; 2]],
}

impl PageReader<'_> {
    /// A page of `preview`, or of `next`.
    pub fn page(&self, markdown: &str) -> Page {
        let (mut page, mut heading) = (Page::default(), None);
        let mut subject: Option<(usize, Edge)> = None;
        for line in markdown.replace('\\', "").lines().skip(1) {
            if let Some(row) = line.strip_prefix("  - **") {
                let (label, text) = row.split_once(":** ").expect(line);
                let (team, edge) = subject.expect(line);
                page.statements.push(self.line(team, edge, label, text));
            } else if let Some(item) = line.strip_prefix("- ") {
                let (teams, rest) = subjects(item);
                if rest.ends_with('.') || teams.is_empty() {
                    assert!(!teams.is_empty() || is_no_news(item), "what is {item:?}?");
                    let statements = teams.iter().map(|&team| {
                        let mut statement = self.sentences(team, &rest);
                        // Under its heading, a sentence doesn't repeat that it is about the split.
                        if let Some(Edge::TopAtSplit(place)) = heading {
                            assert_eq!(statement.edge, Edge::Top(place));
                            statement.edge = Edge::TopAtSplit(place);
                        }
                        statement
                    });
                    page.statements.extend(statements);
                } else {
                    let aim = rest.split_once(", to ").map(|(_, aim)| self.edge(aim));
                    subject = Some((teams[0], aim.or(heading).unwrap_or(Edge::Through)));
                }
            } else if let Some(text) = line.strip_prefix("### ") {
                let is_edge = !text.starts_with("Group") && text != "Already settled";
                heading = is_edge.then(|| self.edge(text));
            } else if let Some(names) = line.strip_prefix("There may be further ways for ") {
                page.unsearched = match names.ends_with(" teams.") {
                    true => (0..self.league.teams).collect(),
                    false => subjects(names.trim_end_matches('.')).0,
                };
            } else {
                let is_known = NO_CLAIM.iter().any(|start| line.starts_with(start));
                assert!(is_known || line.is_empty(), "what is {line:?}?");
            }
        }
        page
    }

    /// The edge that a heading or an aim names.
    pub fn edge(&self, text: &str) -> Edge {
        let figure = text.chars().find_map(|letter| letter.to_digit(10));
        let text = text.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        match figure.map(|figure| figure as usize) {
            _ if has(&["top seed"]) => Edge::TopSeed,
            _ if has(&["berth", "eliminated", "wild card"]) => Edge::Through,
            _ if has(&["through", "are out"]) && !has(&["title"]) => Edge::Through,
            _ if has(&["relegation", "stay up", "go down"]) => {
                Edge::Top(self.league.teams - self.league.relegated)
            }
            _ if has(&[
                "title",
                "champions",
                "the group",
                "the division",
                "first place",
            ]) =>
            {
                Edge::Top(1)
            }
            Some(place) if has(&["at the split"]) => Edge::TopAtSplit(place),
            _ if text == "top (1st to 2nd)" => Edge::Top(2),
            Some(place) if has(&["or higher", "the top", "division's top", "1st"]) => {
                Edge::Top(place)
            }
            _ => panic!("which edge is {text:?}?"),
        }
    }

    /// The edge and the side of a fate such as `miss the top 2`.
    pub fn fate(&self, text: &str) -> (Edge, bool) {
        let above =
            "are champions|are sure of|win the|go through|stay up|are already through|clinch";
        let below = "are out|miss|can't win|go down|can't be|are eliminated";
        let starts = |list: &str| list.split('|').any(|start| text.starts_with(start));
        assert!(starts(above) != starts(below), "what is {text:?}?");
        (self.edge(text), starts(above))
    }

    /// `are champions if they win. Otherwise they are out of the title race.`
    pub fn sentences(&self, team: usize, text: &str) -> Statement {
        let split = |sentence: &str| {
            let ends = [" if ", ", ", " whatever the result"].map(|end| sentence.find(end));
            let (fate, rest) =
                sentence.split_at(ends.into_iter().flatten().min().unwrap_or(sentence.len()));
            (self.fate(fate), rest.replace(" whatever the result", ""))
        };
        let mut sentences = text.trim_end_matches('.').split(". ");
        let ((edge, is_above), rest) = split(sentences.next().unwrap());
        let mut parts = vec![["out", "in"][usize::from(is_above)].to_owned() + &rest];
        for sentence in sentences {
            let starts = [("They ", ""), ("Otherwise they ", "otherwise ")];
            let fate = starts
                .iter()
                .find_map(|(start, link)| Some((link, sentence.strip_prefix(start)?)));
            parts.push(match fate.map(|(link, fate)| (link, split(fate))) {
                Some((link, ((same, is_above), rest))) => {
                    assert_eq!(same, edge, "{text}");
                    format!("{link}{}{rest}", if is_above { "in" } else { "out" })
                }
                None => uncapitalised(sentence),
            });
        }
        self.statement(team, edge, Event::ALWAYS, &parts.join("; "))
    }

    fn line(&self, team: usize, edge: Edge, label: &str, text: &str) -> Statement {
        let reader = self.results(team);
        let own = match self.matches.iter().position(|sides| sides.contains(&team)) {
            Some(game) => reader.result_in(game, team, &label.to_lowercase()),
            None => {
                assert_eq!(label, "Not playing");
                Event::ALWAYS
            }
        };
        self.statement(team, edge, own, &uncapitalised(text))
    }

    fn statement(&self, team: usize, edge: Edge, own: Event, text: &str) -> Statement {
        let mut statement = Statement {
            team,
            edge,
            own: own.clone(),
            claims: Vec::new(),
            has_more: Vec::new(),
            is_marked: false,
            has_chance: false,
            text: text.to_owned(),
        };
        // The outcomes that earlier parts have not spoken of, and the side that they last spoke of.
        let (mut rest, mut side) = (own.clone(), None);
        for whole in text.split("; ") {
            if let Some(word) = forecast(whole) {
                (statement.has_chance, statement.is_marked) = (true, true);
                side = Some(is_above(word));
                continue;
            }
            if ["not every way is listed", "the ways are not listed"].contains(&whole) {
                statement.is_marked = true;
                continue;
            }
            let (part, mark) = without_mark(whole);
            let (part, unless, swing) = self.without_exception(team, part);
            let linked = ["otherwise ", "then "].map(|link| part.strip_prefix(link));
            let need = part
                .split_once("need ")
                .filter(|(aim, _)| aim.is_empty() || self.edge(aim) == edge);
            let (premise, end) = match (linked[0].or(linked[1]), need) {
                (Some(end), _) => (rest.clone(), tie_or_side(end)),
                (_, Some((_, need))) => {
                    let unmet = self.results(team).results(need).not();
                    (unmet, End::Side(false))
                }
                _ if part.starts_with("it goes to ") => (Event::ALWAYS, End::Tied),
                _ => {
                    let (word, ways) = part.split_once(" if ").unwrap_or((part, ""));
                    let end = match word {
                        "sure" | "also" => End::Side(side.expect(text)),
                        _ => tie_or_side(word),
                    };
                    (self.ways(team, ways), end)
                }
            };
            if let End::Side(is_above) = end {
                side = Some(is_above);
                statement
                    .has_more
                    .extend(mark.filter(|&is_sure| is_sure).map(|_| is_above));
            }
            statement.is_marked |= mark.is_some();
            rest = rest.and(premise.clone().not());
            statement.claims.push(Claim {
                premise: Event::All(vec![own.clone(), premise, unless.not()]),
                end,
                swing,
            });
        }
        statement
    }

    fn results(&self, team: usize) -> ResultReader<'_> {
        let matches = self.matches;
        ResultReader { team, matches }
    }

    fn ways(&self, team: usize, text: &str) -> Event {
        let ways = text.split(", or if ");
        Event::Any(ways.map(|way| self.results(team).results(way)).collect())
    }

    /// `part` without its exception; the margin that is one, or never; and the swing that is one.
    pub fn without_exception<'t>(
        &self,
        team: usize,
        part: &'t str,
    ) -> (&'t str, Event, Option<Swing>) {
        let never = Event::ALWAYS.not();
        let Some(at) = ["barring ", "unless "]
            .iter()
            .find_map(|word| part.find(word))
        else {
            return (part, never, None);
        };
        let (claim, exception) = part.split_at(at);
        let is_clear = !claim.contains(", or if ") || claim.ends_with(", in each case ");
        assert!(is_clear, "which ways does the exception bind in {part:?}?");
        let claim = claim
            .trim_end_matches("in each case ")
            .trim_end_matches(", ");
        if let Some(margin) = exception.strip_prefix("unless ") {
            // Only an opponent's name can point to a match beyond those that the page is about.
            let has_opponent = margin.split(' ').any(|word| team_named(word).is_some());
            let matches = if has_opponent {
                &self.league.left
            } else {
                self.matches
            };
            return (claim, ResultReader { team, matches }.results(margin), None);
        }
        let goals = exception
            .split([' ', '-'])
            .find_map(|word| word.parse().ok());
        let (_, gainer) = exception.split_once(" to ").expect(exception);
        let swing = Swing {
            goals: goals.expect(exception),
            rival: gainer
                .split(' ')
                .filter_map(team_named)
                .find(|&named| named != team),
            is_to_team: gainer.starts_with("them")
                || gainer.split(' ').next().and_then(team_named) == Some(team),
        };
        (claim, never, Some(swing))
    }
}

/// The teams that start `text`, and the rest.
pub fn subjects(text: &str) -> (Vec<usize>, String) {
    let words = text.split(' ').collect_vec();
    let is_subject = |word: &&&str| **word == "and" || team_named(word).is_some();
    let (names, rest) = words.split_at(words.iter().take_while(is_subject).count());
    let teams = names.iter().filter_map(|word| team_named(word));
    let mut rest = rest
        .iter()
        .enumerate()
        .filter(|&(at, word)| at > 1 || *word != "each");
    let lead = if names.last().is_some_and(|name| name.ends_with(',')) {
        ", "
    } else {
        ""
    };
    (
        teams.collect(),
        lead.to_owned() + &rest.by_ref().map(|it| it.1).join(" "),
    )
}

fn is_no_news(text: &str) -> bool {
    text.starts_with("No result ") || text.starts_with("Every zone is already settled")
}

fn uncapitalised(text: &str) -> String {
    text[..1].to_lowercase() + &text[1..]
}

/// The short word of `likely in (99%)`.
fn forecast(part: &str) -> Option<&str> {
    let words = part
        .strip_prefix("likely ")
        .or(part.strip_prefix("maybe "))?;
    let (word, figure) = words.split_once(" (").expect(part);
    assert!(
        figure.ends_with("%)") && !["0%)", "100%)"].contains(&figure),
        "{part}"
    );
    Some(word.trim_end_matches(" by the end"))
}

/// `part` without the mark of an incomplete list, and whether that says that there surely are more.
fn without_mark(part: &str) -> (&str, Option<bool>) {
    let marks = [
        (", among other ways", true),
        (", among other things", true),
        (", perhaps among other ways", false),
        (", perhaps among other things", false),
    ];
    let mut marks = marks.iter();
    let marked = marks.find_map(|&(mark, is_sure)| Some((part.strip_suffix(mark)?, Some(is_sure))));
    marked.unwrap_or((part, None))
}

fn is_above(text: &str) -> bool {
    let known = SHORT_WORDS.iter().find(|(word, _)| *word == text);
    known.unwrap_or_else(|| panic!("what is {text:?}?")).1
}

fn tie_or_side(text: &str) -> End {
    match text {
        _ if text.starts_with("it goes to ") => End::Tied,
        _ if text.starts_with("at best it goes to ") || text.ends_with(" at best") => {
            End::TiedAtBest
        }
        _ => End::Side(is_above(text)),
    }
}
