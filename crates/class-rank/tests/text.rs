//! What is read, and the exact words for what is not.

use class_rank::{parse, parse_strict};

#[test]
fn loose_forms_are_read_but_not_strictly() {
    let rule = "=".repeat(30);
    for (text, answer) in [
        ("b: upper class\na: lower class\n", "b\na\n"),
        ("1\nMary \t Ann: upper class\n", "Mary Ann\n"),
        ("a b: upper class\nab: upper class\n", "a b\nab\n"),
        ("1\nAnn: upper class\n", "Ann\n"),
        ("1\na:upper class\n", "a\n"),
        ("1\na: UPPER-lower Class\n", "a\n"),
        ("1\r\na: upper class\r\n", "a\n"),
        ("1\na: lower class\n1\na: upper class\n", "a\na\n"),
        ("2\n1\na: lower class\n0\n", &format!("a\n{rule}\n{rule}\n")),
    ] {
        assert_eq!(parse(text).unwrap().answer().to_string(), answer);
        assert!(parse_strict(text).is_err(), "{text:?}");
    }
    let line_of = |length| format!("1\n{:a>length$}\n", ": upper class");
    assert!(parse_strict(&line_of(256)).is_ok() && parse_strict(&line_of(257)).is_err());
}

#[test]
fn errors_say_where_and_what_was_expected() {
    for (text, message) in [
        (
            "",
            "line 1, column 1: the input is empty; expected lines such as `ann: upper middle class`",
        ),
        (
            "a upper class",
            "line 1, column 1: expected a name, a colon and a class, as in `ann: upper middle class`",
        ),
        (
            ": upper class",
            "line 1, column 1: the name is empty; expected at least one character",
        ),
        (
            "a\x1B: upper class",
            "line 1, column 1: the name holds `\\u{1b}`; expected no colon or control character",
        ),
        (
            "a: class",
            "line 1, column 4: the class has no level; expected `upper`, `middle` or `lower`",
        ),
        (
            "a: rich class",
            "line 1, column 4: unknown level `rich`; expected `upper`, `middle` or `lower`",
        ),
        (
            "a: upper",
            "line 1, column 9: expected the line to end with the word `class`",
        ),
        (
            "a b: upper class\n\na  b: lower class",
            "line 3, column 1: `a b` is already on line 1; expected each name once in a list",
        ),
        (
            "a: upper class\na: lower class\nb: rich class",
            "line 2, column 1: `a` is already on line 1; expected each name once in a list",
        ),
        (
            "a: rich poor class\nb: lower class\nb: lower class",
            "line 1, column 4: unknown level `rich`; expected `upper`, `middle` or `lower`",
        ),
        (
            "2\na: upper class",
            "line 2, column 15: the list ends after 1 of 2 people; expected as many as the count says",
        ),
        (
            "1\na: upper class\nb: upper class",
            "line 3, column 1: the count is 1, but there is more; expected another count or the end of the input",
        ),
        (
            "2\n1\na: upper class",
            "line 3, column 15: the first line gives the number of cases as 2, but the input has 1",
        ),
        (
            "20000001\na: upper class",
            "line 1, column 1: too many people or lists; expected at most 20000000",
        ),
    ] {
        assert_eq!(parse(text).unwrap_err().to_string(), message);
    }
}
