//! Runs a built binary as a user would.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

/// The path of the binary called `name`.
pub fn binary(name: &str) -> PathBuf {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Path::new(env!("CARGO_BIN_EXE_class-rank")).with_file_name(name)
}

/// The path of a file in `tests/examples`.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/examples")
        .join(name)
}

/// A run that is being set up: `Run::of("oil-mass").args(["-"]).stdin("5 kg").finish()`.
pub struct Run {
    command: Command,
    stdin: Vec<u8>,
}

impl Run {
    /// The binary called `name`, with no arguments and an empty standard input.
    pub fn of(name: &str) -> Self {
        Self::from(Command::new(binary(name)))
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.stdin = bytes.as_ref().to_vec();
        self
    }

    pub fn in_folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn finish(mut self) -> Outcome {
        let command = self.command.stdin(Stdio::piped());
        let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        // A binary may rightly exit before it has read everything.
        thread::spawn(move || pipe.write_all(&self.stdin));
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code().expect("killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl From<Command> for Run {
    fn from(command: Command) -> Self {
        let stdin = Vec::new();
        Self { command, stdin }
    }
}

/// What a run printed, and its exit status.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Standard output, after checking for status 0 and a silent standard error.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.status, &*self.stderr), (0, ""));
        self.stdout
    }

    /// Standard error, after checking for `status` and a silent standard output.
    #[track_caller]
    pub fn error(self, status: i32) -> String {
        assert_eq!(
            (self.status, &*self.stdout),
            (status, ""),
            "{}",
            self.stderr
        );
        self.stderr
    }
}
