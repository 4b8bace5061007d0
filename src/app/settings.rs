//! The choices that are kept from run to run, and their file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::files::store::{self, Loaded};
use crate::history::HistoryLimit;
use crate::session::PasteMode;
use crate::view::Look;

const VERSION: u32 = 1;
/// Lets a burst of changes end first.
const WRITE_DELAY: Duration = Duration::from_secs(1);

/// Where the pointer holds a paste.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Anchor {
    #[default]
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
    Middle,
}

impl Anchor {
    pub const ALL: [Self; 5] =
        [Self::TopLeft, Self::TopRight, Self::BottomRight, Self::BottomLeft, Self::Middle];
}

/// The window's shape. The size is in points, and is the last that it had while not maximised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowShape {
    pub width: u32,
    pub height: u32,
    pub maximised: bool,
}

/// The lasting choices. A field that a file lacks has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    pub look: Look,
    pub minimap: bool,
    pub graph: bool,
    pub logarithmic_graph: bool,
    pub pause_when_settled: bool,
    pub space_steps: bool,
    pub paste_mode: PasteMode,
    pub paste_anchor: Anchor,
    pub history_mebibytes: u64,
    pub window: WindowShape,
    pub tour_offered: bool,
    /// Those that the library lists.
    pub pattern_folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            minimap: true,
            graph: false,
            logarithmic_graph: false,
            pause_when_settled: false,
            space_steps: false,
            paste_mode: PasteMode::default(),
            paste_anchor: Anchor::default(),
            history_mebibytes: HistoryLimit::default().mebibytes,
            window: WindowShape { width: 1280, height: 800, maximised: false },
            tour_offered: false,
            pattern_folders: Vec::new(),
        }
    }
}

/// The file of settings, and what it was last given.
#[derive(Default)]
pub struct SettingsFile {
    /// None if settings are not kept.
    path: Option<PathBuf>,
    written: Settings,
    /// The same, unless the last write failed.
    offered: Settings,
    /// When other settings were first seen.
    changed_at: Option<Instant>,
}

impl SettingsFile {
    /// Also returns what the user should be told, if the file could not be used.
    pub fn load(folder: Option<&Path>) -> (Self, Option<String>) {
        let Some(path) = folder.map(|folder| folder.join("settings.json")) else {
            return Default::default();
        };
        let (path, written, trouble) = match store::load(&path, VERSION) {
            Loaded::Whole(settings) => (Some(path), settings, None),
            Loaded::Absent => (Some(path), Settings::default(), None),
            Loaded::Unusable(why) => {
                // One that is still there must not be overwritten.
                let is_gone = !fs::exists(&path).unwrap_or(true);
                (is_gone.then_some(path), Settings::default(), Some(why))
            }
        };
        (
            Self { path, offered: written.clone(), written, changed_at: None },
            trouble.map(|why| format!("the settings are the defaults, because {why}")),
        )
    }

    pub fn settings(&self) -> &Settings {
        &self.offered
    }

    /// How long [`Self::write_if_due`] can be put off; none if it has nothing to do.
    pub fn wait(&self, settings: &Settings) -> Option<Duration> {
        (self.offered != *settings).then_some(WRITE_DELAY / 2)
    }

    pub fn write_if_due(&mut self, settings: &Settings, now: Instant) -> io::Result<()> {
        self.changed_at = self.wait(settings).and(self.changed_at.or(Some(now)));
        if self.changed_at.is_some_and(|at| now >= at + WRITE_DELAY) {
            self.write(settings)
        } else {
            Ok(())
        }
    }

    /// Only what has changed here is written, since another window may have changed the rest. A
    /// failure is not tried again until the settings change.
    pub fn write(&mut self, settings: &Settings) -> io::Result<()> {
        let has_changed = std::mem::replace(&mut self.offered, settings.clone()) != *settings;
        let Some(path) = self.path.as_ref().filter(|_| has_changed) else { return Ok(()) };
        let old = fields_of(&self.written)?;
        let mut fields = match store::load(path, VERSION) {
            Loaded::Whole(theirs) => fields_of(&theirs)?,
            Loaded::Unusable(why) if path.exists() => return Err(io::Error::other(why)),
            Loaded::Absent | Loaded::Unusable(_) => old.clone(),
        };
        fields.extend(fields_of(settings)?.into_iter().filter(|(name, new)| old[name] != *new));
        store::save(path, VERSION, &fields)?;
        self.written = settings.clone();
        Ok(())
    }
}

fn fields_of(settings: &Settings) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_value(serde_json::to_value(settings)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::Theme;

    const VERSION_1: &str = r#"{
        "version": 1, "theme": "colour-safe", "grid_lines": false, "ages": true, "trails": true,
        "minimap": false, "graph": true, "logarithmic_graph": true, "pause_when_settled": true,
        "space_steps": true, "paste_mode": "xor", "paste_anchor": "bottom-left",
        "history_mebibytes": 64, "window": {"width": 900, "height": 700, "maximised": true},
        "tour_offered": true
    }"#;

    fn load(text: &str) -> (tempfile::TempDir, SettingsFile, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.json"), text).unwrap();
        let (file, trouble) = SettingsFile::load(Some(folder.path()));
        (folder, file, trouble)
    }

    #[test]
    fn version_1_opens_whole_and_is_written_back_the_same() {
        let (folder, mut file, trouble) = load(VERSION_1);
        let settings = file.settings().clone();
        assert_eq!(
            (trouble, settings.look.theme, settings.look.seam),
            (None, Theme::ColourSafe, true)
        );
        file.write(&Settings::default()).unwrap();
        file.write(&settings).unwrap();
        let written = fs::read_to_string(folder.path().join("settings.json")).unwrap();
        let json = |text| serde_json::from_str::<serde_json::Value>(text).unwrap();
        let mut expected = json(VERSION_1);
        (expected["pattern_folders"], expected["icons"]) = (json("[]"), json("true"));
        assert_eq!(json(&written), expected);
        assert_eq!(load(r#"{"version": 1}"#).1.settings(), &Settings::default());
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let (folder, mut first, _) = load(r#"{"version": 1}"#);
        let open = || SettingsFile::load(Some(folder.path())).0;
        let mut second = open();
        first.write(&Settings { graph: true, ..Settings::default() }).unwrap();
        second.write(&Settings { space_steps: true, ..Settings::default() }).unwrap();
        assert_eq!(
            open().settings(),
            &Settings { graph: true, space_steps: true, ..Settings::default() }
        );
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_later_one_is_left_alone() {
        for (text, kept_as) in [
            (&VERSION_1[..40], "settings.json.damaged"),
            (r#"{"version": 1, "theme": 7}"#, "settings.json.damaged"),
            (r#"{"version": 2, "theme": 7}"#, "settings.json"),
        ] {
            let (folder, mut file, trouble) = load(text);
            assert!(trouble.unwrap().contains(kept_as) && file.settings() == &Settings::default());
            file.write(&Settings { graph: true, ..Settings::default() }).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
