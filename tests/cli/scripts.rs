//! `zivot script`: its contract, its guards and its examples.

use std::fs;

use crate::shell::{Outcome, Shell};

/// Runs `own/test.lua`, with `g` ready on its first line. `secret.txt` is outside that folder.
fn run(shell: &Shell, lua: &str, arguments: &str) -> Outcome {
    fs::create_dir_all(shell.0.path().join("own")).unwrap();
    shell.write("secret.txt", "secret");
    shell.write("own/test.lua", &format!("local g = golly() {lua}"));
    shell.zivot(&format!("script own/test.lua {arguments}"), "")
}

#[track_caller]
fn printed(lua: &str, arguments: &str) -> String {
    let outcome = run(&Shell::new(), lua, arguments);
    assert_eq!(outcome.code, Some(0), "{lua}: {}", outcome.stderr);
    outcome.stdout
}

#[test]
fn a_script_gets_its_pattern_and_answers_and_leaves_its_cells() {
    let shell = Shell::new();
    let lua = "g.run(g.getstring('How far?')) g.show(g.getpop()) g.note(g.getstring('And?'))";
    let outcome = run(&shell, lua, "r-pentomino --answer 1103 --answer -x --output end.rle");
    assert_eq!((outcome.code, &*outcome.stdout), (Some(0), "116\n-x\n"));
    assert!(shell.read("end.rle").contains("Gen=1103"));
}

#[test]
fn an_error_names_its_file_and_line_and_writes_nothing() {
    for (lua, cause) in [
        ("\ng.run('far')", "test.lua:2: run, argument 1"),
        ("\n\nlocal x = nil + 1", "test.lua:3: attempt to perform arithmetic"),
        ("\nif then", "test.lua:2: unexpected symbol"),
        ("g.overlay('create 1 1')", "test.lua:1: Zivot lacks Golly's function overlay"),
        ("g.getstring('How far?')", "test.lua:1: the script asks “How far?”; give it an --answer"),
        ("g.setrule('B9')", "test.lua:1: the rule “B9”"),
        ("zivot.picture('a.png', {colour = 1})", "the option colour: there is no such option"),
        ("local function f() return f() + 1 end f()", "stack overflow"),
        (
            "local t = {} while true do t[#t + 1] = ('x'):rep(1 << 20) .. #t end",
            "a script may take 256 MiB",
        ),
    ] {
        let shell = Shell::new();
        let outcome = run(&shell, lua, "glider --max-memory 256 --output end.rle");
        assert!(
            outcome.code == Some(1) && outcome.stderr.contains(cause),
            "{lua}: {}",
            outcome.stderr
        );
        assert!(!shell.0.path().join("end.rle").exists());
    }
}

#[test]
fn only_a_trusted_script_reaches_other_files_or_programs() {
    for lua in [
        "print(io.open('../secret.txt'):read())",
        "for line in io.lines('../secret.txt') do print(line) end",
        "io.input('../secret.txt')",
        "io.open('new.txt', 'w')",
        "io.open('test.lua', 'r+')",
        "io.output('../secret.txt')",
        "io.open(g.getdir('data') .. 'none/../../new.txt', 'w')",
        "os.remove('../secret.txt')",
        "os.rename('../secret.txt', g.getdir('temp') .. 'mine')",
        "loadfile('../secret.txt')",
        "g.save('../secret.txt', 'rle')",
        "g.store({}, '../secret.txt')",
        "g.getfiles('..')",
        "zivot.picture('../new.svg')",
        "os.execute('exit 0')",
        "io.popen('exit 0')",
    ] {
        let shell = Shell::new();
        let outcome = run(&shell, lua, "glider");
        assert!(
            outcome.code == Some(1) && outcome.stderr.contains("--trust"),
            "{lua}: {}",
            outcome.stderr
        );
        assert_eq!(
            (shell.read("secret.txt"), outcome.stdout),
            ("secret".to_owned(), String::new())
        );
        assert_eq!(run(&shell, lua, "glider --trust").code, Some(0), "{lua}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_out_of_the_scripts_folder() {
    let shell = Shell::new();
    fs::create_dir(shell.0.path().join("own")).unwrap();
    std::os::unix::fs::symlink("..", shell.0.path().join("own/up")).unwrap();
    assert!(run(&shell, "io.open('up/secret.txt')", "").stderr.contains("--trust"));
}

#[test]
fn no_script_loads_native_or_compiled_code() {
    let lua = "print((load(string.dump(function() end))), (pcall(package.loadlib, 'libc.so.6', '*')), \
               debug.getupvalue, require('debug').sethook)";
    assert_eq!(printed(lua, "--trust"), "nil\tfalse\tnil\tnil\n");
    assert_eq!(printed("print(os.getenv('PATH'))", ""), "nil\n");
}

#[test]
fn a_script_has_its_own_folder_its_scratch_folder_and_what_it_is_given() {
    let shell = Shell::new();
    fs::create_dir(shell.0.path().join("own")).unwrap();
    shell.write("own/helper.lua", "return 42");
    let lua = "local count = g.getdir('data') .. 'count' \
               local file = io.open(count, 'a') file:write('x') file:close() \
               print(require 'helper', io.open(count):read(), io.open(g.opendialog()):read()) \
               g.store({1, 2}, g.savedialog())";
    for count in ["x", "xx"] {
        let outcome = run(&shell, lua, "--answer secret.txt --answer cell.rle");
        assert_eq!(outcome.stdout, format!("42\t{count}\tsecret\n"), "{}", outcome.stderr);
    }
    assert!(shell.read("cell.rle").ends_with("o!\n"));
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let (shell, text) = (Shell::new(), "#!/usr/bin/lua\nif true then\n\u{a0}print('žluť')\nend\n");
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        Vec::from_iter(utf16),
    ] {
        fs::write(shell.0.path().join("a.lua"), bytes).unwrap();
        assert_eq!(shell.zivot("script a.lua", "").stdout, "žluť\n");
    }
    assert_eq!(printed("g.show('a\\27[2Jb')", "").find('\u{1b}'), None);
}

#[test]
fn the_zivot_table_knows_published_facts() {
    let lua = "local it = zivot.identify() print(it.category, it.period, zivot.apgcode(), zivot.name('xs4_33')) \
               print(zivot.census(g.evolve(zivot.cells('r-pentomino'), 1103)).xq4_153) \
               print(#g.evolve(zivot.predecessor(), 1), zivot.identify(zivot.cells('xp15_4r4z4r4')).period) \
               print(zivot.picture(g.getdir('temp') .. 'a.svg', {crop = {0, 0, 5, 4}, cell_size = 3}))";
    assert_eq!(printed(lua, "glider"), "spaceship\t4\txq4_153\tblock\n6\n10\t15\n15\t12\t1\n");
}

#[test]
fn the_examples_work() {
    let shell = Shell::new();
    assert_eq!(
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scripts")).unwrap().count(),
        4
    );
    let lanes = shell.zivot("script glider-collisions.lua", "").stdout;
    assert!(lanes.lines().count() == 6 && lanes.contains("nothing"), "{lanes}");
    // A row of seven becomes a honey farm in 14 generations, and one of eight takes 48.
    let rows = shell.zivot("script longest-row.lua --answer 8", "").stdout;
    assert!(rows.ends_with("A row of 8 cells takes 48 generations to settle.\n"), "{rows}");
    assert_eq!(shell.zivot("script run-backwards.lua glider --output old.rle", "").code, Some(0));
    assert!(shell.run("old.rle --generations 3 --json", "").contains("\"population\":5"));
    assert_eq!(shell.zivot("script phases.lua pulsar --answer phases.svg", "").code, Some(0));
    assert!(shell.read("phases.svg").contains("period 3"));
}

/// One that had to be abandoned would leave no output.
#[cfg(unix)]
#[test]
fn a_signal_stops_any_loop_and_its_cells_are_written() {
    use std::io::BufRead;
    for lua in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    ] {
        let shell = Shell::new();
        shell.write("a.lua", &format!("golly().setcell(0, 0, 1) print('ready') {lua}"));
        let mut child = shell.command("script a.lua --output a.rle").spawn().unwrap();
        std::io::BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        crate::signals::send("INT", &child);
        assert!(
            child.wait().unwrap().code() == Some(130) && shell.read("a.rle").ends_with("o!\n"),
            "{lua}"
        );
    }
}
