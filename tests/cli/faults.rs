//! A save that is killed, or runs out of room.

use std::fs;
use std::process::Command;

use crate::shell::Shell;

fn names(shell: &Shell) -> Vec<String> {
    let entries = fs::read_dir(shell.0.path()).unwrap().flatten();
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("old.csv", "precious");
    let line = "run --size 40 --rule 34/34 --generations 99999999999 --csv old.csv";
    let mut child = shell.command(line).spawn().unwrap();
    while !names(&shell).iter().any(|name| shell.read(name).starts_with("generation")) {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(shell.read("old.csv"), "precious");
    assert!(names(&shell).iter().all(|name| name == "old.csv" || name.starts_with(".zivot-")));
}

/// A limit on the size of files fails a write part of the way, as a full disk does.
#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let shell = Shell::new();
    shell.write("old.rle", "precious");
    let line =
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" run --size 500 --generations 0 --output old.rle";
    let mut command = Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_zivot")]).current_dir(shell.0.path());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("old.rle cannot be written"));
    assert_eq!(
        (names(&shell), shell.read("old.rle")),
        (vec!["old.rle".to_owned()], "precious".to_owned())
    );
}
