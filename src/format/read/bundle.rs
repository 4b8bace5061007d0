//! Zip bundles: patterns with the rule files that they need. Nothing is extracted, and no script is run.
//!
//! A pattern in a bundle has the path that it would have if the bundle were a folder.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::{ReadOptions, fetch};
use crate::format::limits::MAX_UNPACKED_BYTES;
use crate::format::{FormatError, Pattern, has_extension, is_pattern_name, printable, text};
use crate::rule::RuleFinder;

const RULE_EXTENSIONS: [&str; 4] = ["rule", "table", "tree", "colors"];
const SCRIPT_EXTENSIONS: [&str; 3] = ["lua", "py", "pl"];

pub fn is_bundle(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// For a path that leads into a file, that file and the rest of the path.
pub fn split_at_bundle(path: &Path) -> Option<(&Path, &Path)> {
    let bundle = path.ancestors().skip(1).find(|it| it.exists()).filter(|it| it.is_file())?;
    Some((bundle, path.strip_prefix(bundle).ok()?))
}

/// An open zip file.
pub struct Bundle<R> {
    archive: ZipArchive<R>,
    /// Each file's index and path, in the order of the paths.
    members: Vec<(usize, PathBuf)>,
    /// How many more bytes may be unpacked.
    room: u64,
}

impl Bundle<BufReader<File>> {
    pub fn open(path: &Path) -> Result<Self, FormatError> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: Read + Seek> Bundle<R> {
    pub(super) fn new(source: R) -> Result<Self, FormatError> {
        let archive = ZipArchive::new(source).map_err(broken)?;
        let names =
            archive.file_names().enumerate().filter_map(|(at, name)| Some((at, name.ok()?)));
        let files =
            names.map(|(at, name)| (at, name.replace('\\', "/"))).filter(|it| !it.1.ends_with('/'));
        let paths = files.map(|(at, name)| (at, PathBuf::from(name.trim_start_matches("./"))));
        let mut members = Vec::from_iter(paths.filter(|(_, path)| is_on_show(path)));
        members.sort_by(|one, other| one.1.cmp(&other.1));
        Ok(Self { archive, members, room: MAX_UNPACKED_BYTES })
    }

    pub fn patterns(&self) -> Vec<PathBuf> {
        self.members_where(is_pattern_name).into_iter().map(|(_, path)| path).collect()
    }

    /// The first Lua script, which a reader of patterns never runs.
    pub fn script(&self) -> Option<PathBuf> {
        self.members_where(|path| has_extension(path, &["lua"])).into_iter().next().map(|it| it.1)
    }

    pub fn bytes_of(&mut self, member: &Path) -> Result<Vec<u8>, FormatError> {
        let (index, _) =
            self.members_where(|it| it == member).pop().ok_or(FormatError::NoMember)?;
        self.unpack(index)
    }

    fn members_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<(usize, PathBuf)> {
        self.members.iter().filter(|(_, path)| is_wanted(path)).cloned().collect()
    }

    /// Reads the pattern that the bundle has, if it has just one.
    pub(super) fn read_only_pattern(
        mut self,
        options: &ReadOptions,
    ) -> Result<Pattern, FormatError> {
        let scripts = self.members_where(|path| has_extension(path, &SCRIPT_EXTENSIONS));
        let rules = self.members_where(RuleFinder::is_rule_path);
        let mut names = Vec::from_iter(rules.iter().filter_map(|it| it.1.file_stem()?.to_str()));
        names.dedup();
        let mut pattern = match (&self.patterns()[..], &names[..]) {
            ([], [name]) => {
                let finder = self.rules(Path::new(""), options)?;
                options.only_a_rule(|| finder.find(name))
            }
            ([], [_, ..]) => {
                Err(FormatError::OtherFormat("a zip archive of several rules, with no cells"))
            }
            ([], _) if scripts.is_empty() => {
                Err(FormatError::OtherFormat("a zip archive of other files"))
            }
            ([], _) => Err(FormatError::OnlyScripts),
            ([only], _) => self.read(only, options),
            (many, _) => Err(FormatError::ManyPatterns(many.to_vec())),
        }?;
        if let Some((_, script)) = scripts.first() {
            let script = printable(&script.to_string_lossy());
            pattern.warnings.push(format!("the bundle's script {script} was not run"));
        }
        Ok(pattern)
    }

    pub(super) fn read(
        mut self,
        member: &Path,
        options: &ReadOptions,
    ) -> Result<Pattern, FormatError> {
        let bytes = fetch::fetch(&self.bytes_of(member)?[..], &options.progress)?;
        if is_bundle(&bytes) {
            return Err(FormatError::OtherFormat("a zip archive inside another"));
        }
        let rules = self.rules(member, options)?;
        ReadOptions { rules, ..options.clone() }.parse(&bytes)
    }

    /// Where the rule of one of its patterns is looked up.
    fn rules(&mut self, member: &Path, options: &ReadOptions) -> Result<RuleFinder, FormatError> {
        let mut rule_files = self.members_where(|path| has_extension(path, &RULE_EXTENSIONS));
        // Of two with one name, that beside the pattern is meant.
        rule_files.sort_by_key(|(_, path)| path.parent() != member.parent());
        let mut files = Vec::new();
        for (index, path) in rule_files {
            options.progress.check()?;
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            files.push((name, text::decode(&self.unpack(index)?).into_owned()));
        }
        Ok(options.rules.clone().with_files(files))
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, FormatError> {
        let file = self.archive.by_index(index).map_err(broken)?;
        let (size, mut bytes) = (file.size(), Vec::new());
        self.room = self.room.checked_sub(size).ok_or(FormatError::UnpacksTooLarge)?;
        // The stated size may be a lie.
        match file.take(size + 1).read_to_end(&mut bytes).map_err(broken)? as u64 == size {
            true => Ok(bytes),
            false => Err(broken("a file in it is not of its stated size")),
        }
    }
}

/// Leaves out hidden files, such as those that macOS adds, and paths that would lead out of the bundle.
fn is_on_show(path: &Path) -> bool {
    path.components().all(|part| match part {
        Component::Normal(name) => !name.as_encoded_bytes().starts_with(b"."),
        _ => false,
    })
}

fn broken(cause: impl ToString) -> FormatError {
    FormatError::BrokenZip(cause.to_string())
}
