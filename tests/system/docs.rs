//! Runs the commands that the README and the docs show.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::prelude::{Chord, Keymap, MENUS};
use crate::support::succeed;
use crate::x_server::XServer;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = docs.filter(|it| it.extension().unwrap() == "md").chain(
        ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)),
    );
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each command of the `sh` and `console` blocks, with what it prints if the page says.
fn commands(page: &str) -> Vec<(&str, Option<&str>)> {
    let mut commands = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => commands.extend(lines.lines().map(|line| (line, None))),
            ("console", lines) => {
                let runs = lines.split("$ zivot").skip(1).map(|it| it.split_once('\n').unwrap());
                commands.extend(runs.map(|(line, printed)| (line, Some(printed))));
            }
            _ => {}
        }
    }
    commands
}

#[test]
fn every_command_that_is_shown_works() {
    let (x, pages, mut count) = (XServer::start(), pages(), 0);
    let help = succeed(&mut x.zivot(&["--help"]));
    for (line, printed) in pages.iter().flat_map(|(_, page)| commands(page)) {
        let ours = ["zivot", "scripts/run"].iter().find_map(|program| line.strip_prefix(program));
        let Some(arguments) = ours.or(printed.map(|_| line)) else {
            // The rest build or install, which is for whoever makes a release to try.
            let program = line.split(' ').next().unwrap();
            assert!(
                ["cargo", "sudo"].contains(&program) || Path::new(ROOT).join(program).is_file(),
                "{line}"
            );
            continue;
        };
        let mut shell = x.program("sh");
        shell.args(["-c", &format!("exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_zivot")]);
        let first = arguments.split_whitespace().next().unwrap_or("#");
        if help.lines().any(|it| it.starts_with(&format!("  {first} ")) && !first.starts_with('-'))
        {
            let output = succeed(&mut shell);
            assert_eq!(printed.unwrap_or(&output), output, "{line}");
        } else {
            let (process, _) = x.open(shell.stderr(Stdio::piped()));
            x.xdotool("key ctrl+q");
            assert_eq!(process.outcome(), (Some(0), String::new()), "{line}");
        }
        count += 1;
    }
    assert!(count >= 10, "{count}");
}

#[test]
fn every_link_and_path_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = String::from_utf8_lossy(&fs::read(target).expect(link)).into_owned();
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            assert!(wanted.is_empty() || headings.any(|it| anchor(it) == wanted), "{link}");
        }
        let is_ours = |code: &&str| {
            ["src/", "shaders/", "tests/", "scripts/", "assets/"]
                .iter()
                .any(|it| code.starts_with(it))
        };
        for code in page.split('`').filter(is_ours).filter(|code| !code.contains('*')) {
            assert!(Path::new(ROOT).join(code.split(' ').next().unwrap()).exists(), "{code}");
        }
    }
}

#[test]
fn the_table_of_keys_is_that_of_the_actions() {
    let mut page = "# Keys\n\nEvery action of the window, by menu. On macOS, Cmd stands for Ctrl. This page is made from\n\
        `src/app/action/table.rs`.\n"
        .to_owned();
    let context = egui::Context::default();
    for menu in MENUS {
        page += &format!("\n## {}\n\n| Action | Keys | What it does |\n|---|---|---|\n", menu.0);
        for (group, binding) in
            menu.1.iter().flat_map(|group| group.1.iter().map(|it| (group.0, it)))
        {
            let [keys, on_mac] = [false, true].map(|is_mac| {
                let chords = Keymap { is_mac, space_steps: false }.chords(binding.action);
                let text = |it: Chord| match it {
                    Chord::Key(with, key) if with.mac_cmd => format!("Ctrl+Cmd+{}", key.name()),
                    _ => it.text(&context).replace('|', "\\|"),
                };
                Vec::from_iter(chords.map(|it| format!("`{}`", text(it)))).join(" or ")
            });
            let keys = if keys == on_mac { keys } else { format!("{keys}; on macOS, {on_mac}") };
            let group = group.map(|it| format!("{it} › "));
            page += &format!(
                "| {}{} | {keys} | {} |\n",
                group.unwrap_or_default(),
                binding.label,
                binding.hint
            );
        }
    }
    let path = Path::new(ROOT).join("docs/keys.md");
    if std::env::var_os("ZIVOT_WRITE_KEYS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "see CONTRIBUTING.md for how to write it again"
    );
}
