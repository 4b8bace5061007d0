//! Zip bundles as arguments.

use crate::shell::{Shell, parse};
use crate::zips::zipped;

#[test]
fn info_lists_a_bundles_patterns_and_their_paths_run() {
    let shell = Shell::new();
    let bundle = zipped(&[("row.rle", "3o!"), ("still/block.cells", "OO\nOO")]);
    std::fs::write(shell.0.path().join("both.zip"), bundle).unwrap();

    let unchosen = shell.zivot("run both.zip --generations 1", "");
    assert!(unchosen.code == Some(1) && unchosen.stderr.contains(".zip/row.rle"));
    let listed = shell.zivot("info both.zip --json", "").stdout;
    let populations = listed.lines().map(|line| {
        let path = parse(line)["path"].as_str().unwrap().to_owned();
        parse(&shell.run(&format!("{path} --generations 1 --json"), ""))["population"].clone()
    });
    assert_eq!(Vec::from_iter(populations), [3, 4]);
}
