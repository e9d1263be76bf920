//! What is read, and the exact words for what is not.

use oil_mass::{parse, parse_strict};

#[test]
fn loose_spellings_are_read_but_not_strictly() {
    for (text, shown) in [
        ("1\n5KG\n", "5 kg\n"),
        ("1\r\n5\u{A0}Kg\r\n", "5 kg\n"),
        ("1\n0,500 T\n", "0,500 t\n"),
        ("1\n007 g\n", "007 g\n"),
        ("1\n0 g\n", "0 g\n"),
        ("1\n10001 g\n", "10001 g\n"),
        ("01\n1 g\n", "1 g\n"),
        ("1 g\n", "1 g\n"),
        ("0\n", ""),
    ] {
        assert_eq!(parse(text).unwrap().to_string(), shown);
        assert!(parse_strict(text).is_err(), "{text:?}");
    }
    let counted = |count| format!("{count}\n{}", "10000 Gt\n".repeat(count));
    assert!(parse_strict(&counted(100)).is_ok() && parse_strict(&counted(101)).is_err());
}

#[test]
fn errors_say_where_and_what_was_expected() {
    for (text, message) in [
        (
            " \n",
            "line 1, column 1: the input is empty; expected masses such as `5 kg`",
        ),
        (
            "5 MG",
            "line 1, column 3: `MG` can mean `mg` (milli) or `Mg` (mega); write one of those",
        ),
        (
            "1,500 kg",
            "line 1, column 1: `1,500` can mean 1500 or 1.500; write one of those",
        ),
        (
            "-5 kg",
            "line 1, column 1: a mass cannot be negative; expected 0 or more",
        ),
        (
            "1 g\n7",
            "line 2, column 2: expected a unit after the value, such as `kg`",
        ),
        (
            "1 500 g",
            "line 1, column 1: `1 500` is not a number; expected digits as in `1500`, `1.5` or `3/2`, then a unit",
        ),
        (
            "5 kgs",
            "line 1, column 3: unknown unit `kgs`; expected `g`, `p` or `t`, after an optional `m`, `k`, `M` or `G` (did you mean `kg`?)",
        ),
        (
            "5 g 6 g",
            "line 1, column 5: found `6` after the unit; expected one mass a line",
        ),
        (
            "1/0 g",
            "line 1, column 1: this fraction divides by zero; expected a denominator of 1 or more",
        ),
        (
            "999999999999999999999 Gt",
            "line 1, column 1: this value is too large or too long to hold exactly; expected at most 38 digits in milligrams",
        ),
        (
            "0.00000000000000000001 mg",
            "line 1, column 1: this value is too fine to hold exactly; expected at most 19 decimals of a milligram",
        ),
        (
            "2\n1 g\n",
            "line 2, column 4: the input ends after 1 of 2 masses; expected as many as the count says",
        ),
        (
            "1\n1 g\n2 g",
            "line 3, column 1: the count is 1, but there is more; expected the end of the input",
        ),
        (
            "20000001\n1 g",
            "line 1, column 1: too many masses; expected at most 20000000",
        ),
    ] {
        assert_eq!(parse(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn masses_and_readings_fill_a_width() {
    let reading = oil_mass::Reading::parse("1,5 kg").unwrap();
    assert_eq!(
        format!("{reading:>8}|{:<8}|", reading.mass()),
        "  1,5 kg|1500 g  |"
    );
}
