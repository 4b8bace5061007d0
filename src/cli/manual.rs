//! `zivot completions` and `zivot man`, which both describe the command line itself.

use std::path::PathBuf;

use anyhow::Context;

use super::output::{Destination, Stdout};

/// The arguments of `zivot completions`.
#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

/// The arguments of `zivot man`.
#[derive(clap::Args)]
pub struct ManArgs {
    /// Where to write zivot.1 and a page for each command; it is made if need be
    folder: PathBuf,
}

pub fn completions(args: &CompletionsArgs, mut zivot: clap::Command) -> anyhow::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut zivot, "zivot", &mut script);
    Stdout::print(String::from_utf8_lossy(&script).trim_end())
}

pub fn man(ManArgs { folder }: &ManArgs, zivot: clap::Command) -> anyhow::Result<()> {
    let mut zivot = zivot.disable_help_subcommand(true);
    zivot.build();
    std::fs::create_dir_all(folder)
        .with_context(|| format!("{} cannot be made", folder.display()))?;
    for command in [&zivot].into_iter().chain(zivot.get_subcommands()) {
        let page = clap_mangen::Man::new(command.clone())
            .source(concat!("zivot ", env!("CARGO_PKG_VERSION")));
        let mut file = Destination::open(&folder.join(page.get_filename()))?;
        file.write(|out| page.render(out))?;
        file.finish()?;
    }
    Ok(())
}
