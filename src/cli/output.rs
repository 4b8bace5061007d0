//! Where results and messages go.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use clap::error::ErrorKind;

use crate::format::{Output, PendingFile, Snapshot, printable};

/// Says something on standard error. Text from files cannot steer the terminal through it.
pub fn tell(kind: &str, message: &str) {
    writeln!(io::stderr(), "{kind}: {}", printable(message)).ok();
}

/// A failure whose causes are on standard error.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub struct AlreadyTold;

/// Fails as wrong usage, for options that cannot go together.
pub fn conflict(message: &str) -> anyhow::Result<()> {
    Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).into())
}

/// Facts in two columns, one a line.
pub fn labelled<'a>(facts: impl Iterator<Item = (&'a str, String)>) -> String {
    let lines = facts.map(|(label, fact)| format!("{label:11} {fact}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Standard output, where a reader that has seen enough (`| head`) is no error.
pub struct Stdout;

impl Stdout {
    fn forgive<T>(result: io::Result<T>, pretended: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(pretended),
            other => other,
        }
    }

    pub fn print(text: &str) -> anyhow::Result<()> {
        writeln!(Self, "{text}").context("standard output cannot be written")
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::forgive(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::forgive(io::stdout().flush(), ())
    }
}

enum Sink {
    Stdout(BufWriter<Stdout>),
    File(PendingFile),
}

/// A file that is written whole or not at all, or `-` for standard output.
pub struct Destination {
    sink: Sink,
    complaint: String,
}

impl Destination {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let complaint = format!("{} cannot be written", path.display());
        let sink = if is_standard_stream(path) {
            Sink::Stdout(BufWriter::new(Stdout))
        } else {
            Sink::File(PendingFile::create(path).context(complaint.clone())?)
        };
        Ok(Self { sink, complaint })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let written = match &mut self.sink {
            Sink::Stdout(out) => write(out),
            Sink::File(out) => write(out),
        };
        written.with_context(|| self.complaint.clone())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let finished = match self.sink {
            Sink::Stdout(mut out) => out.flush(),
            Sink::File(out) => out.commit(),
        };
        finished.context(self.complaint)
    }
}

/// Where a pattern is to go, in the format that its extension picks.
pub struct PatternOutput<'a> {
    path: &'a Path,
    format: Output,
}

impl<'a> PatternOutput<'a> {
    /// Tries the path, so that one that cannot be written costs no wait.
    pub fn check(path: &'a Path) -> anyhow::Result<Self> {
        let format =
            if is_standard_stream(path) { Ok(Output::default()) } else { Output::for_path(path) };
        let format = format.with_context(|| path.display().to_string())?;
        // Opening a pipe and closing it again would end its reader.
        if !path.exists() || path.is_file() || path.is_dir() {
            Destination::open(path)?;
        }
        Ok(Self { path, format })
    }

    pub fn write(self, snapshot: &Snapshot<'_>) -> anyhow::Result<()> {
        let mut destination = Destination::open(self.path)?;
        destination.write(|out| self.format.write(out, snapshot))?;
        destination.finish()?;
        if let Some(warning) = self.format.warning(snapshot) {
            tell("warning", &format!("{}: {warning}", self.path.display()));
        }
        Ok(())
    }
}
