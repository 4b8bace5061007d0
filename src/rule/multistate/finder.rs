//! Looks a rule's name up among rule files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::file::{MAX_FILE_BYTES, sections};
use super::{Extension, LineError, RuleTable, is_rule_file, starts_transitions};
use crate::rule::notation::Problem;
use crate::rule::{Rule, RuleAndGrid, RuleError, split_suffix};
use crate::{golly, text};

/// `.table` and `.tree` are the older files, which hold one section of a `.rule` file each.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

static PROGRAM_FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// The places where a rule's name is looked up. They are tried in this order: the files that came with the
/// pattern, the pattern's folder, the program's folders, the built-in rules, and an installed Golly's.
#[derive(Clone, Default)]
pub struct RuleFinder {
    /// Each with its file name.
    files: Arc<[(String, String)]>,
    beside: Vec<PathBuf>,
    last_resort: Option<Rule>,
}

/// A place that holds rule files.
enum Shelf<'a> {
    Memory(&'a [(String, String)]),
    Folder(PathBuf),
}

impl RuleFinder {
    /// Sets the folders that every finder in this process looks in. Only the first call counts.
    pub fn set_program_folders(folders: Vec<PathBuf>) {
        PROGRAM_FOLDERS.get_or_init(|| folders);
    }

    /// With some more files, each a file name and a text, which come before all others.
    pub fn with_files(self, mut files: Vec<(String, String)>) -> Self {
        files.extend_from_slice(&self.files);
        Self { files: files.into(), ..self }
    }

    /// With a rule that is found by its name if no other is.
    pub fn or_else(self, rule: Rule) -> Self {
        Self { last_resort: Some(rule), ..self }
    }

    /// For the pattern in this file. Its folder comes before any that was given earlier.
    pub fn beside(self, pattern: &Path) -> Self {
        let folder = std::path::absolute(pattern).ok().and_then(|it| Some(it.parent()?.to_owned()));
        Self { beside: folder.into_iter().chain(self.beside).collect(), ..self }
    }

    /// The rule that a notation or a name stands for.
    pub fn find(&self, text: &str) -> Result<Rule, RuleError> {
        let name = text.trim();
        if let Some(rule) = Shelf::Memory(&self.files).rule(name)? {
            return Ok(rule);
        }
        // Golly runs these itself, whatever files there are.
        let base = Extension::split_off(name).map_or(name, |(base, _)| base);
        if (base.eq_ignore_ascii_case("Life") || Rule::from_notation(base).is_ok())
            && let Ok(rule) = name.parse()
        {
            return Ok(rule);
        }
        let near = Vec::from_iter(
            self.beside.iter().chain(PROGRAM_FOLDERS.get().into_iter().flatten()).cloned(),
        );
        let first_in = |folders: &[PathBuf]| {
            folders.iter().find_map(|it| Shelf::Folder(it.clone()).rule(name).transpose())
        };
        if let Some(found) = first_in(&near) {
            return found;
        }
        name.parse().or_else(|error: RuleError| {
            let far = Vec::from_iter(golly::folders().into_iter().map(|it| it.join("Rules")));
            let known =
                self.last_resort.clone().filter(|it| it.to_string().eq_ignore_ascii_case(name));
            first_in(&far).or(known.map(Ok)).unwrap_or_else(|| {
                let is_name = error.problem == Problem::UnknownName;
                Err(if is_name { Problem::NotFound([near, far].concat()).into() } else { error })
            })
        })
    }

    /// The same for a rule that may have a grid's suffix.
    pub fn find_with_grid(&self, text: &str) -> Result<RuleAndGrid, RuleError> {
        if is_rule_file(text) {
            return text.parse();
        }
        let (rule, grid) = split_suffix(text)?;
        Ok(RuleAndGrid { rule: self.find(rule)?, grid })
    }

    /// Whether a path has the extension of a rule file.
    pub fn is_rule_path(path: &Path) -> bool {
        path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
    }

    /// The rule in a `.rule`, `.table` or `.tree` file.
    pub fn read(path: &Path) -> Result<Rule, RuleError> {
        let unreadable = |error| unreadable(path, error);
        let text = read_text(path).map_err(unreadable)?;
        let folder = std::path::absolute(path).map_err(unreadable)?.with_file_name("");
        Shelf::Folder(folder).compile(&path.file_name().unwrap_or_default().to_string_lossy(), text)
    }
}

/// As in Golly, a slash in a rule's name is an underscore in its file's.
fn file_stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(text::decode(&bytes).into_owned())
}

fn unreadable(path: &Path, error: io::Error) -> RuleError {
    Problem::Unreadable(text::printable(&path.display().to_string()), error.to_string()).into()
}

impl Shelf<'_> {
    /// The text of the file of this name, in the same letter case if there is a choice. Only what the
    /// folder lists can be found, so a name never leads out of it.
    fn text_of(&self, wanted: &str) -> Result<Option<String>, RuleError> {
        let rank = |name: &str| name.eq_ignore_ascii_case(wanted).then_some(name != wanted);
        match self {
            Self::Memory(files) => {
                let ranked = files.iter().filter_map(|(path, text)| {
                    Some((rank(path.rsplit(['/', '\\']).next()?)?, text))
                });
                Ok(ranked.min_by_key(|&(rank, _)| rank).map(|(_, text)| text.clone()))
            }
            Self::Folder(folder) => {
                let entries = folder.read_dir().into_iter().flatten().flatten();
                let ranked =
                    entries.filter_map(|it| Some((rank(it.file_name().to_str()?)?, it.path())));
                let path = ranked.filter(|(_, path)| path.is_file()).min().map(|(_, path)| path);
                path.map(|path| read_text(&path).map_err(|error| unreadable(&path, error)))
                    .transpose()
            }
        }
    }

    fn rule(&self, name: &str) -> Result<Option<Rule>, RuleError> {
        for extension in EXTENSIONS {
            let file_name = format!("{}.{extension}", file_stem(name));
            // A rule file may give only colours, for a rule that is defined elsewhere.
            let defines = |text: &String| {
                !is_rule_file(text) || text::lines(text).any(|it| starts_transitions(it.text))
            };
            if let Some(text) = self.text_of(&file_name)?.filter(defines) {
                return self.compile(&file_name, text).map(Some);
            }
        }
        Ok(None)
    }

    /// Compiles one of its files, with the colours and icons that others give it.
    fn compile(&self, file_name: &str, mut text: String) -> Result<Rule, RuleError> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let mut lines_added = 0;
        if !is_rule_file(&text) && !extension.eq_ignore_ascii_case("rule") {
            let name = stem.replace(|c: char| c.is_whitespace() || c == ':', "_");
            let colours = self.text_of(&format!("{stem}.colors"))?.unwrap_or_default();
            let colours =
                text::lines(&colours).filter_map(|line| Some(line.text.split_once('=')?.1));
            let colours = String::from_iter(colours.map(|line| format!("{line}\n")));
            text = format!("@RULE {name}\n@{}\n{text}\n", extension.to_ascii_uppercase());
            if !colours.is_empty() {
                text += &format!("@COLORS\n{colours}");
            }
            lines_added = 2;
        }
        if let Some((prefix, _)) = stem.rsplit_once('-')
            && let Some(shared) = self.text_of(&format!("{prefix}-shared.rule"))?
        {
            let own = Vec::from_iter(sections(&text).into_iter().map(|it| it.name.to_owned()));
            let is_wanted = |name: &str| {
                ["NAMES", "COLORS", "ICONS"].contains(&name) && own.iter().all(|it| it != name)
            };
            for section in sections(&shared).into_iter().filter(|it| is_wanted(it.name)) {
                text += &format!("\n@{}\n", section.name);
                text.extend(section.lines.iter().flat_map(|&(_, line)| [line, "\n"]));
            }
        }
        RuleTable::read(&text, false).map(Rule::from).map_err(|LineError { line, problem }| {
            let file = Some(text::printable(file_name));
            Problem::InRuleFile { file, line: line.saturating_sub(lines_added).max(1), problem }
                .into()
        })
    }
}
