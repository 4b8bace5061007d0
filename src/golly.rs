//! Where an installed Golly keeps its files.

use std::env;
use std::path::PathBuf;

/// The folder of an installed Golly's Lua scripts and packages.
pub fn lua_folder() -> Option<PathBuf> {
    folders().into_iter().map(|it| it.join("Scripts").join("Lua")).rfind(|it| it.is_dir())
}

/// The folders that may hold Golly's `Rules`, `Patterns` and `Scripts`, the user's own first. Only those
/// that exist are given.
pub fn folders() -> Vec<PathBuf> {
    let in_home = [".golly", "Library/Application Support/Golly", "AppData/Roaming/Golly"];
    let own = env::home_dir().into_iter().flat_map(|home| in_home.map(|path| home.join(path)));
    let shared = ["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from);
    // On Windows and macOS, Golly is a folder with its version in its name.
    let programs = env::var_os("ProgramFiles").map(PathBuf::from);
    let unpacked = (programs.into_iter().chain([PathBuf::from("/Applications")]))
        .filter_map(|folder| folder.read_dir().ok())
        .flat_map(|entries| entries.flatten())
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
    own.chain(shared).chain(unpacked.map(|entry| entry.path())).filter(|it| it.is_dir()).collect()
}
