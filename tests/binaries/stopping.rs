//! Signals and limits on memory, which must leave no half-done work behind.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::support::{Run, binary};

/// A command that runs the binary called `name` after the shell has done `set_up`.
fn after(set_up: &str, name: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!(r#"{set_up} exec "$0" "$@""#);
    shell.arg("-c").arg(script).arg(binary(name));
    shell
}

/// Starts it with every signal's default action, whatever the tests were started with.
fn start(through: &[&str], name: &str, arguments: &[&str], folder: &TempDir) -> Child {
    let mut command = Command::new("env");
    command.arg("--default-signal").args(through);
    command
        .arg(binary(name))
        .args(arguments)
        .current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn wait_until(child: &mut Child, condition: impl Fn(&Child) -> bool) {
    while !condition(child) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        sleep(Duration::from_millis(1));
    }
}

fn is_listening_for_ctrl_c(child: &Child) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    u128::from_str_radix(caught.unwrap().trim(), 16).unwrap() & 0b10 != 0
}

fn files_in(folder: impl AsRef<Path>) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// `oil-mass`, part of the way through replacing `out`, which held `old`.
fn writing(through: &[&str]) -> (Child, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    // Each of these converts to about 60 decimals, so that writing takes most of the run.
    let masses = format!("1/{} mg\n", 1_u64 << 50).repeat(100_000);
    fs::write(folder.path().join("in"), masses).unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    let mut child = start(
        through,
        "oil-mass",
        &["in", "--to", "t", "-o", "out"],
        &folder,
    );
    wait_until(&mut child, |_| files_in(&folder) == 3);
    (child, folder)
}

/// `league-bounds`, with a great many cases still to search.
fn searching(folder: &TempDir) -> Child {
    let mut case = String::from("30 435\n");
    case.extend((0..30).map(|team| format!("T{team}\n")));
    for (home, away) in (0..30).flat_map(|home| (0..home).map(move |away| (home, away))) {
        let score = ["1 0", "0 0", "0 1", "-1 -1"][(home * home + away) % 4];
        case += &format!("T{home} vs T{away}: {score}\n");
    }
    fs::write(folder.path().join("in"), case.repeat(1000)).unwrap();
    let mut child = start(&[], "league-bounds", &["in"], folder);
    wait_until(&mut child, is_listening_for_ctrl_c);
    child
}

#[test]
fn a_signal_while_writing_keeps_the_old_file_and_leaves_no_other() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let (mut child, folder) = writing(&[]);
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"old");
        assert_eq!(files_in(&folder), 2);
    }
}

#[test]
fn a_hang_up_under_nohup_is_ignored() {
    let (mut child, folder) = writing(&["nohup"]);
    send(&child, Signal::HUP);
    assert!(child.wait().unwrap().success());
    let written = fs::read_to_string(folder.path().join("out")).unwrap();
    assert_eq!((written.lines().count(), files_in(&folder)), (100_000, 2));
}

#[test]
fn ctrl_c_stops_a_search_as_the_time_limit_does() {
    let folder = tempfile::tempdir().unwrap();
    let child = searching(&folder);
    send(&child, Signal::INT);
    let output = child.wait_with_output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(3), 0));
    assert!(
        error.contains("stopped before") && !error.contains("--time-limit"),
        "{error}"
    );
}

#[test]
fn a_second_ctrl_c_ends_the_process() {
    // Its error goes to a pipe that is full, so it outlives the first.
    let folder = tempfile::tempdir().unwrap();
    let mut child = searching(&folder);
    let stderr = format!("/proc/{}/fd/2", child.id());
    let mut pipe = fs::File::options().write(true).open(stderr).unwrap();
    let size = rustix::pipe::fcntl_getpipe_size(&pipe).unwrap();
    pipe.write_all(&vec![0; size]).unwrap();
    while child.try_wait().unwrap().is_none() {
        send(&child, Signal::INT);
        sleep(Duration::from_millis(200));
    }
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(child.stdout.take().unwrap().read(&mut [0]).unwrap(), 0);
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let folder = tempfile::tempdir().unwrap();
    for (name, arguments) in [
        ("league-bounds", &[][..]),
        ("league-season", &["table", "-"]),
    ] {
        let mut child = start(&[], name, arguments, &folder);
        // More than a pipe holds, so it has begun to read.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(&[b'\n'; 100_000]).unwrap();
        send(&child, Signal::INT);
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    }
}

#[test]
fn a_list_too_long_for_memory_is_refused() {
    let people = |name: &str| {
        (0..1_000_000)
            .map(|at| format!("{name}{at}: upper class\n"))
            .collect()
    };
    for (name, input, mebibytes) in [
        ("oil-mass", "1.5 g\n".repeat(1_000_000), 40),
        ("class-rank", people("a"), 60),
        // A name that needs tidying has an allocation of its own.
        ("class-rank", people("a  "), 100),
        // Here the input itself does not fit.
        ("class-rank", people("a"), 30),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        let limited = after(&format!("ulimit -v {};", mebibytes * 1024), name);
        let error = Run::from(limited).args([file.path()]).finish().error(1);
        assert!(error.contains("memory"), "{error}");
    }
}
