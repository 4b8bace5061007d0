//! Where rule tables are found, and how patterns carry them.

use std::fs;

use crate::shell::{Shell, parse};

/// State 1 moves east, and leaves state 2 behind it.
const TRAIL: &str = "@RULE Trail\nA test.\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n1,2,0,2\n1,0,0,2\n";
const DOT: &str = "x = 1, y = 1, rule = Trail\nA!\n";

#[test]
fn a_table_is_found_wherever_the_manual_says() {
    for (place, option, variable) in [
        ("patterns", "", None),
        ("given", "--rules given", None),
        ("listed", "", Some(("ZIVOT_RULES", "listed"))),
        #[cfg(target_os = "linux")]
        ("data/zivot/rules", "", Some(("XDG_DATA_HOME", "data"))),
        ("elsewhere", "--rule elsewhere/Trail.rule:T20,3", None),
    ] {
        let shell = Shell::new();
        for folder in ["patterns", place] {
            fs::create_dir_all(shell.0.path().join(folder)).unwrap();
        }
        shell.write("patterns/dot.rle", DOT);
        shell.write(&format!("{place}/Trail.rule"), TRAIL);
        let mut command =
            shell.command(&format!("run patterns/dot.rle --generations 3 --output - {option}"));
        let output = command
            .envs(variable.map(|(name, path)| (name, shell.0.path().join(path))))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("3BA!"), "{place}: {output:?}");
    }
}

#[test]
fn an_unknown_name_says_where_zivot_looked() {
    let shell = Shell::new();
    fs::create_dir(shell.0.path().join("mine")).unwrap();
    let refused = shell.zivot("run - --generations 1 --rules mine", DOT);
    assert!(
        refused.code == Some(1) && refused.stderr.contains("its own rules, in mine"),
        "{}",
        refused.stderr
    );
}

#[test]
fn a_saved_pattern_opens_where_its_table_is_not() {
    for name in ["a.rle", "a.mc"] {
        let (here, there) = (Shell::new(), Shell::new());
        here.write("Trail.rule", TRAIL);
        here.write("dot.rle", DOT);
        here.run(&format!("dot.rle --generations 1 --output {name}"), "");
        assert!(
            there.run("- --generations 2 --output -", &here.read(name)).contains("3BA!"),
            "{name}"
        );
    }
    let shell = Shell::new();
    let refused = shell.zivot("convert - a.cells", &format!("{DOT}{TRAIL}"));
    assert!(refused.stderr.contains("cannot carry a rule table"), "{}", refused.stderr);
    assert!(
        !shell.run("--rule WireWorld --size 9 --generations 0 --output -", "").contains("@RULE")
    );
}

#[test]
fn a_table_may_stand_above_or_below_its_pattern() {
    let shell = Shell::new();
    for text in [format!("{DOT}{TRAIL}"), format!("Try this:\n\n{TRAIL}\n#N Dot\n{DOT}")] {
        assert!(shell.run("- --generations 3 --output -", &text).contains("3BA!"), "{text}");
    }
    let refused = shell.zivot("info -", &format!("{DOT}{TRAIL}0,3,0,1"));
    assert!(refused.stderr.contains("line 12: there is no state 3"), "{}", refused.stderr);
}

/// The cells are those that Golly 3.3 gives under its LifeHistory table.
#[test]
fn history_keeps_its_marks_and_its_walls() {
    let shell = Shell::new();
    assert!(
        shell
            .run("- --generations 1 --output -", "x = 3, y = 1, rule = LifeHistory\nCAE!")
            .contains(".A$DAD$.A!")
    );
    assert!(
        shell
            .run("- --generations 1 --output -", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!")
            .contains("ABF$AB!")
    );
}

#[test]
fn marked_patterns_are_analysed_as_their_live_cells() {
    let (shell, blinker) = (Shell::new(), "x = 9, y = 2, rule = LifeHistory\nCAE5.F$2BD!");
    assert_eq!(parse(&shell.zivot("identify - --json", blinker).stdout)["apgcode"], "xp2_7");
    assert_eq!(parse(&shell.zivot("predecessor - --json", blinker).stdout)["result"], "found");
    let walled = shell.zivot("identify -", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    assert!(walled.code == Some(1) && walled.stderr.contains("walls"), "{}", walled.stderr);
}
