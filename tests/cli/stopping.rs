//! Runs that end early: at the memory limit, by a signal, or with no reader.

use std::io::{BufRead, BufReader};

use crate::shell::{Shell, parse};

const ENDLESS: &str = "--generations 99999999999999";
const WORLD: &str = "--size 40 --rule 34/34";

/// A run that stopped early has written what a run of that length writes.
fn assert_stopped_whole(shell: &Shell, world: &str, stdout: &str) {
    let generation = parse(stdout)["generation"].as_u64().unwrap();
    assert!(generation > 0);
    let whole = shell.zivot(&format!("run {world} --generations {generation} --output -"), "");
    assert_eq!(shell.read("end.rle"), whole.stdout);
}

#[test]
fn the_memory_limit_stops_a_run_and_keeps_its_result() {
    let (shell, world) = (Shell::new(), "--size 900 --edge open --rule Seeds");
    for engine in ["cpu", "hashlife", "auto"] {
        let limited = format!("--engine {engine} --max-memory 1 --output end.rle --json");
        let outcome = shell.zivot(&format!("run {world} --generations 9999 {limited}"), "");
        assert!(
            outcome.code == Some(1) && outcome.stderr.contains("limit of 1 MiB"),
            "{}",
            outcome.stderr
        );
        assert_stopped_whole(&shell, world, &outcome.stdout);
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let shell = Shell::new();
    let mut child = shell
        .command("run --engine reference --size 900 --generations 0 --output -")
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
mod signals {
    use std::fs;
    use std::process::{Command, Output, Stdio};

    use super::*;
    use crate::signals::{send, undo_nohup};

    /// Rows in the unfinished CSV show that stepping goes on.
    fn wait_for_more_rows(shell: &Shell) {
        let size = |file: std::io::Result<fs::DirEntry>| {
            file.and_then(|it| it.metadata()).map_or(0, |it| it.len())
        };
        let bytes = || fs::read_dir(shell.0.path()).unwrap().map(size).sum::<u64>();
        let before = bytes();
        while bytes() < before + 20_000 {
            std::thread::yield_now();
        }
    }

    fn stopped_by(signal: &str, shell: &Shell, line: &str) -> Output {
        let child = shell.command(line).spawn().unwrap();
        wait_for_more_rows(shell);
        send(signal, &child);
        child.wait_with_output().unwrap()
    }

    #[test]
    fn each_stops_a_run_and_keeps_its_result() {
        undo_nohup();
        for signal in ["INT", "TERM", "HUP"] {
            let shell = Shell::new();
            let line = format!("run {WORLD} {ENDLESS} --output end.rle --csv p.csv --json");
            let output = stopped_by(signal, &shell, &line);
            let [stdout, stderr] =
                [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
            assert!(
                output.status.code() == Some(130) && stderr.contains("stopped at generation"),
                "{stderr}"
            );
            assert_stopped_whole(&shell, WORLD, &stdout);
            let report = parse(&stdout);
            let last_row = format!("\n{},{}\n", report["generation"], report["population"]);
            assert!(shell.read("p.csv").ends_with(&last_row));
        }
    }

    #[test]
    fn under_b0_it_stops_at_a_generation_that_the_format_can_hold() {
        for _ in 0..6 {
            let shell = Shell::new();
            let line = "run --size 40 --rule B03/S23 --generations 99999999998 --output end.lif --csv p.csv --json";
            let report =
                parse(&String::from_utf8(stopped_by("TERM", &shell, line).stdout).unwrap());
            assert!(report["generation"].as_u64().unwrap().is_multiple_of(2));
            assert!(shell.read("end.lif").starts_with("#Life 1.06"));
        }
    }

    #[test]
    fn under_nohup_a_run_outlasts_its_terminal() {
        let (shell, mut command) = (Shell::new(), Command::new("nohup"));
        command
            .arg(env!("CARGO_BIN_EXE_zivot"))
            .args(format!("run {WORLD} {ENDLESS} --csv p.csv").split(' '));
        command
            .current_dir(shell.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        wait_for_more_rows(&shell);
        send("HUP", &child);
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert_eq!(child.try_wait().unwrap(), None);
        send("TERM", &child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }

    #[test]
    fn a_closed_pipe_ends_a_run_that_has_yet_to_write_to_it() {
        for output in ["", "--output -", "--csv - --every 9999999999999"] {
            let shell = Shell::new();
            let mut child =
                shell.command(&format!("run {WORLD} {ENDLESS} {output}")).spawn().unwrap();
            drop(child.stdout.take());
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_run_and_a_file_that_falls_short_is_told_of() {
    for (output, code) in [("", 0), ("--output end.rle", 130)] {
        let shell = Shell::new();
        let mut child =
            shell.command(&format!("run {WORLD} {ENDLESS} --csv - {output}")).spawn().unwrap();
        let header = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((header.as_str(), ended.status.code()), ("generation,population", Some(code)));
        assert_eq!(String::from_utf8(ended.stderr).unwrap().contains("was closed"), code != 0);
        assert_eq!(shell.0.path().join("end.rle").exists(), code != 0);
    }
}
