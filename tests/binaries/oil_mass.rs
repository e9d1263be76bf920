//! `oil-mass`, end to end.

use std::fs;

use crate::support::{Run, example};

const SORTED: &str = "4095 g\n250 mp\n1 p\n17 kg\n2 t\n";

fn answer(flags: &[&str]) -> String {
    let run = Run::of("oil-mass").args([example("masses.txt")]);
    run.args(flags).finish().answer()
}

#[test]
fn equal_masses_keep_their_order_both_ways() {
    assert_eq!(answer(&[]), SORTED);
    assert_eq!(answer(&["--strict"]), SORTED);
    assert_eq!(answer(&["--reverse"]), "2 t\n17 kg\n1 p\n4095 g\n250 mp\n");
}

#[test]
fn a_conversion_is_exact_and_reads_back() {
    let poods = answer(&["--to", "p"]);
    assert_eq!(poods, "0.25 p\n0.25 p\n1 p\n850/819 p\n100000/819 p\n");
    let back = Run::of("oil-mass").args(["--to", "KG"]).stdin(poods);
    assert_eq!(
        back.finish().answer(),
        "4.095 kg\n4.095 kg\n16.38 kg\n17 kg\n2000 kg\n"
    );
    let error = Run::of("oil-mass").args(["--to", "MG"]).finish().error(2);
    assert!(error.contains("`mg` (milli) or `Mg` (mega)"), "{error}");
}

#[test]
fn sort_in_goes_to_sort_out_unless_a_dash_is_given() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(example("masses.txt"), folder.path().join("sort.in")).unwrap();
    let run = || Run::of("oil-mass").in_folder(&folder).stdin("1 g");
    assert_eq!(run().args(["-"]).finish().answer(), "1 g\n");
    assert_eq!(run().finish().answer(), "");
    assert_eq!(
        fs::read_to_string(folder.path().join("sort.out")).unwrap(),
        SORTED
    );
}

#[test]
fn strict_refuses_what_decoding_would_hide() {
    for (input, found) in [
        ("\u{FEFF}1\n1 g\n", "byte-order mark"),
        ("1\n1 g\n\x1A", "Ctrl-Z"),
    ] {
        let run = || Run::of("oil-mass").stdin(input);
        assert_eq!(run().finish().answer(), "1 g\n");
        assert!(run().args(["--strict"]).finish().error(1).contains(found));
    }
}

#[test]
fn a_large_file_is_read_to_its_end() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("2 g{}\n1 g", " ".repeat(5 << 20))).unwrap();
    assert_eq!(
        Run::of("oil-mass").args([file.path()]).finish().answer(),
        "1 g\n2 g\n"
    );
}
