//! The scripts that the menu and the palette list.

use std::path::{Path, PathBuf};

use super::Desktop;
use crate::format::printable;
use crate::script::{Program, is_script, read_source};
use crate::words::capitalised;

/// A folder with more is not one of scripts to choose from.
const MAX_LISTED: usize = 500;
/// A script that names one of these draws on Golly's overlay.
const OVERLAY_WORDS: [&str; 3] = ["\"oplus", "g.overlay", "gplus.NewCA"];

/// Where a listed script comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptShelf {
    Own,
    Example,
    Golly,
}

/// A script that can be picked by its name.
#[derive(Clone)]
pub struct ListedScript {
    pub shelf: ScriptShelf,
    pub program: Program,
    /// Its first comment.
    pub description: String,
}

/// The folders of scripts.
#[derive(Clone, Default)]
pub struct ScriptFolders {
    pub own: Option<PathBuf>,
    pub golly: Option<PathBuf>,
    /// Where any script may keep files.
    pub scratch: Option<PathBuf>,
}

impl ScriptFolders {
    pub fn of(desktop: &Desktop) -> Self {
        let golly =
            desktop.golly_patterns.as_ref().map(|it| it.with_file_name("Scripts").join("Lua"));
        Self { own: desktop.scripts_folder(), golly, scratch: desktop.scratch_folder() }
    }

    /// The user's own come first. Golly's are left out if they could not run.
    pub fn list(&self) -> Vec<ListedScript> {
        // The menu names the folder, so it should be there to copy into.
        self.own.iter().for_each(|folder| _ = std::fs::create_dir_all(folder));
        let shelves = [
            (ScriptShelf::Own, programs_in(self.own.as_deref())),
            (ScriptShelf::Example, Program::examples().collect()),
            (ScriptShelf::Golly, programs_in(self.golly.as_deref())),
        ];
        let listed = |shelf, program: Program| {
            let text = match &program {
                Program::File(path) => read_source(path).unwrap_or_default(),
                Program::Text { text, .. } | Program::Line(text) => text.clone(),
            };
            let needs_overlay = OVERLAY_WORDS.iter().any(|word| text.contains(word));
            let description = first_comment(&text);
            (shelf != ScriptShelf::Golly || !needs_overlay).then_some(ListedScript {
                shelf,
                program,
                description,
            })
        };
        let all = shelves
            .into_iter()
            .flat_map(|(shelf, them)| them.into_iter().map(move |it| (shelf, it)));
        all.filter_map(|(shelf, program)| listed(shelf, program)).collect()
    }
}

fn programs_in(folder: Option<&Path>) -> Vec<Program> {
    let entries = folder.and_then(|it| it.read_dir().ok()).into_iter().flatten().flatten();
    let paths = entries.map(|it| it.path()).filter(|path| is_script(path) && path.is_file());
    let mut programs = Vec::from_iter(paths.take(MAX_LISTED).map(Program::File));
    programs.sort_by_cached_key(|program| program.name().to_lowercase());
    programs
}

/// Up to the end of its first sentence.
fn first_comment(text: &str) -> String {
    let lines = text.lines().map_while(|line| line.strip_prefix("--")).take(3);
    let comment = Vec::from_iter(lines.map(|line| line.trim_matches(['-', '[', ' ']))).join(" ");
    let sentence = comment.split(". ").next().unwrap_or_default().trim().trim_end_matches('.');
    capitalised(&printable(&String::from_iter(sentence.chars().take(200))))
}
