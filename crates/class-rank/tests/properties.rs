//! Classes and rankings against plain lists of levels.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter;

use class_rank::{Class, Level, ParseErrorKind, Person, parse, parse_strict, rank, sort};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LEVELS: [Level; 3] = [Level::Lower, Level::Middle, Level::Upper];

/// The oracle: weightiest first, padded with `middle`.
fn padded(levels: &[Level]) -> Vec<Level> {
    let weightiest_first = levels.iter().rev().copied();
    weightiest_first
        .chain(iter::repeat(Level::Middle))
        .take(80)
        .collect()
}

/// Makes equal classes, and classes that differ only around the 32nd or the 64th level.
fn levels() -> impl Strategy<Value = Vec<Level>> {
    let level = || prop::sample::select(&LEVELS);
    let run = prop_oneof![0..2_usize, 30..34_usize, 62..66_usize];
    (prop::collection::vec(level(), 1..4), level(), run)
        .prop_map(|(start, ending, run)| [start, vec![ending; run]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn order_equality_hash_and_text_agree(a in levels(), b in levels()) {
        let (x, y) = (Class::new(a.clone()), Class::new(b.clone()));
        prop_assert_eq!(x.cmp(&y), padded(&a).cmp(&padded(&b)));
        prop_assert_eq!(x == y, padded(&a) == padded(&b));
        prop_assert_eq!(padded(&x.levels().collect_vec()), padded(&a));
        let longer = format!("{}{x}", "Middle-".repeat(b.len())).parse()?;
        prop_assert_eq!(HashSet::from([x.to_string().parse()?, longer, x]).len(), 1);
    }

    #[test]
    fn ranking_matches_the_oracle(
        people in prop::collection::btree_map("(abcdefg|A b)?[aAbBяЯ]{1,3}", levels(), 1..40),
    ) {
        let line = |(name, levels): (_, &Vec<Level>)| format!("{name}: {} class\n", levels.iter().join(" "));
        let text: String = people.iter().map(line).collect();
        let classes = people.values().map(|levels| padded(levels)).collect_vec();
        let expected = people.keys().zip(&classes)
            .sorted_by_key(|&(name, class)| (Reverse(class), name.to_lowercase(), name))
            .map(|(name, class)| (1 + classes.iter().filter(|&other| other > class).count(), name.as_str()));
        let mut parsed = parse(&text)?.into_people();
        let ranked = rank(&mut parsed).map(|(rank, person)| (rank, person.name()));
        prop_assert_eq!(ranked.collect_vec(), expected.collect_vec());
        for person in parsed {
            prop_assert_eq!(person.to_string().parse(), Ok(person));
        }
    }

    #[test]
    fn a_repeat_is_found_just_when_there_is_one(names in prop::collection::vec("[a-z]{2}", 1..60)) {
        let text = names.iter().map(|name| format!("{name}: upper class")).join("\n");
        let repeat = (0..names.len()).find(|&at| names[..at].contains(&names[at]));
        let found = parse(&text).err().filter(|error| matches!(error.kind(), ParseErrorKind::RepeatedName { .. }));
        prop_assert_eq!(found.map(|error| error.position().line() - 1), repeat);
    }

    #[test]
    fn a_mutated_text_is_read_or_refused_inside_itself(
        edits in prop::collection::vec((0..999_usize, 0..7_usize, "[-:0-9 \t\r\nmuя\u{A0}\u{1B}]{0,2}|class"), 1..4),
    ) {
        let mut text: Vec<char> = "2\nann: upper middle class\nbob: lower class\n".chars().collect();
        for (at, length, new) in edits {
            let at = at % text.len();
            text.splice(at..text.len().min(at + length), new.chars());
        }
        let text = String::from_iter(text);
        // Double spaces keep a line off the fast path.
        let spaced = text.replace(' ', "  ");
        for outcome in [parse(&text), parse_strict(&text)] {
            match outcome {
                Ok(roster) => prop_assert_eq!(Ok(roster), parse(&spaced)),
                Err(error) => prop_assert!(text.get(error.position().span()).is_some()),
            }
        }
    }
}

#[test]
fn a_list_long_enough_for_two_threads_is_in_order() {
    let mut random = fastrand::Rng::with_seed(1);
    let person = |_| {
        let class = Class::new([(); 2].map(|()| LEVELS[random.usize(..3)]));
        Person::new(format!("person{}", random.u32(..)), class).unwrap()
    };
    let mut people = (0..50_000).map(person).collect_vec();
    let mut expected = people.clone();
    expected.sort_by_cached_key(|person| (Reverse(person.class()), person.name().to_owned()));
    sort(&mut people);
    assert!(people == expected);
}

#[test]
fn a_text_long_enough_for_two_threads_is_answered_or_refused_at_its_fault() {
    let names = (0..60_000)
        .map(|index| format!("someone{index:020}"))
        .collect_vec();
    let text = names
        .iter()
        .rev()
        .map(|name| format!("{name}: upper class\n"))
        .join("");
    assert!(parse(&text).unwrap().answer().to_string() == names.join("\n") + "\n");

    for fault in [
        "ann: working class".to_owned(),
        format!("{}: lower class", names[9]),
    ] {
        let error = parse(&format!("{text}{fault}\nbob: upper class\n")).unwrap_err();
        assert_eq!(error.position().line(), 60_001);
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text_forms_and_checks_names() {
    let json = r#"["lower",{"name":"ann","class":"upper middle class"}]"#;
    let values: (Level, Person) = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert!(serde_json::from_str::<Person>(r#"{"name":"","class":"upper"}"#).is_err());
}
