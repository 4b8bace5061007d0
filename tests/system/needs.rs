//! What a test needs from the machine, and what happens when that is missing.

use std::sync::LazyLock;

use libtest_mimic::{Completion, Trial};
use zivot::internals::Gpu;

#[derive(Clone, Copy)]
pub enum Need {
    Adapter,
    Program(&'static str),
}

impl Need {
    fn what_is_missing(self) -> Option<String> {
        static HAS_ADAPTER: LazyLock<bool> = LazyLock::new(|| Gpu::headless(None).is_ok());
        match self {
            Self::Adapter => (!*HAS_ADAPTER).then(|| "no graphics adapter".to_owned()),
            Self::Program(name) => {
                let path = std::env::var_os("PATH").unwrap_or_default();
                let is_there =
                    std::env::split_paths(&path).any(|folder| folder.join(name).is_file());
                (!is_there).then(|| format!("{name} is not installed"))
            }
        }
    }
}

pub fn trial(module: &str, name: &str, needs: &'static [Need], test: fn()) -> Trial {
    let module = module.trim_start_matches("system::");
    Trial::ignorable_test(format!("{module}::{name}"), move || {
        match needs.iter().find_map(|need| need.what_is_missing()) {
            Some(missing) if std::env::var_os("ZIVOT_TEST_ALL").is_some() => Err(missing.into()),
            Some(missing) => {
                Ok(Completion::ignored_with(format!("not run: {missing}; see scripts/test")))
            }
            None => {
                test();
                Ok(Completion::Completed)
            }
        }
    })
}
