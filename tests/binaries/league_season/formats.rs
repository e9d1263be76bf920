//! The forms of an answer.

use super::run;

#[test]
fn markdown_and_html_start_with_the_title() {
    let answer = |format| run(&format!("needs|--title|Vale <League>|--format|{format}")).answer();
    assert!(answer("markdown").starts_with("# Vale \\<League\\>\n"));
    assert!(answer("html").contains("<h1>Vale &lt;League&gt;</h1>"));
}

#[test]
fn only_csv_takes_a_byte_order_mark() {
    let plain = run("table|--format|csv").answer();
    assert_eq!(
        run("table|--format|csv|--bom").answer(),
        format!("\u{FEFF}{plain}")
    );
    assert!(run("table|--bom").error(2).contains("--format csv"));
}

#[test]
fn every_shell_completes_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions|{shell}")).answer();
        assert!(script.contains("scenario") && script.contains("tie-breaks"));
    }
}
