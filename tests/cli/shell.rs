//! Runs the program in a folder of its own.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A scratch folder to run the program in.
pub struct Shell(pub tempfile::TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zivot"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("XDG_DATA_HOME", self.0.path().join("data"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn zivot(&self, line: &str, input: &str) -> Outcome {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn run(&self, line: &str, input: &str) -> String {
        let outcome = self.zivot(&format!("run --engine reference {line}"), input);
        assert_eq!(outcome.code, Some(0), "{line}: {}", outcome.stderr);
        outcome.stdout
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// What a command that succeeds prints with `--json`.
#[track_caller]
pub fn answer(shell: &Shell, line: &str, input: &str) -> Value {
    let outcome = shell.zivot(&format!("{line} --json"), input);
    assert_eq!(outcome.code, Some(0), "{line}: {}", outcome.stderr);
    parse(&outcome.stdout)
}
