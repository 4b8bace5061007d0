//! Where results and messages go.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::error::ErrorKind;

use crate::format::{Loss, Output, PendingFile, Snapshot, printable, resolved};
use crate::number::BigCount;
use crate::rule::Rule;
use crate::signals;
use crate::world::Document;

/// A reader of standard output gets what is written about this soon.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

static HAS_PIPE_BROKEN: AtomicBool = AtomicBool::new(false);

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

/// Whether writing to `output` would replace the file that `other` names, by whatever path or link.
/// As `other`, `-` stands for `stream`.
fn is_same_file(output: &Path, other: &Path, stream: &str) -> bool {
    let file = |path: &Path, stream: &str| {
        resolved(if is_standard_stream(path) { Path::new(stream) } else { path })
    };
    let output = file(output, "/dev/stdout");
    // Two outputs may share a device, such as /dev/null.
    output == file(other, stream) && (output.is_file() || !output.exists())
}

/// Whether two outputs would replace each other, or be mixed.
pub fn is_same_output(one: &Path, other: &Path) -> bool {
    let is_stdout = |path: &Path| is_standard_stream(path) || path == Path::new("/dev/stdout");
    (is_stdout(one) && is_stdout(other)) || is_same_file(one, other, "/dev/stdout")
}

/// Whether an output would replace the file that a `PATTERN` argument names.
pub fn replaces_input(output: &Path, pattern: &Path) -> bool {
    (pattern.is_file() || is_standard_stream(pattern))
        && is_same_file(output, pattern, "/dev/stdin")
}

/// Standard output, where a reader that has seen enough (`| head`) is no error.
pub struct Stdout;

impl Stdout {
    fn forgive<T>(result: io::Result<T>, pretended: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                HAS_PIPE_BROKEN.store(true, Ordering::Relaxed);
                Ok(pretended)
            }
            other => other,
        }
    }

    /// Whether its reader has gone.
    pub fn is_closed() -> bool {
        HAS_PIPE_BROKEN.load(Ordering::Relaxed) || signals::is_stdout_closed()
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
    /// With the time of its next flush.
    Stdout(BufWriter<Stdout>, Instant),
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
            Sink::Stdout(BufWriter::new(Stdout), Instant::now())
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
            Sink::Stdout(out, due) if Instant::now() >= *due => {
                *due = Instant::now() + FLUSH_INTERVAL;
                write(out).and_then(|()| out.flush())
            }
            Sink::Stdout(out, _) => write(out),
            Sink::File(out) => write(out),
        };
        written.with_context(|| self.complaint.clone())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let finished = match self.sink {
            Sink::Stdout(mut out, _) => out.flush(),
            Sink::File(out) => out.commit(),
        };
        finished.context(self.complaint)
    }
}

/// The option of every command that writes a pattern.
#[derive(Clone, Copy, clap::Args)]
pub struct LossArgs {
    /// Write the pattern even if that drops cells or states, or changes its future
    #[arg(long)]
    lossy: bool,
}

/// Where a pattern is to go, in the format that its extension picks.
pub struct PatternOutput<'a> {
    path: &'a Path,
    format: Output,
    may_lose: bool,
}

impl<'a> PatternOutput<'a> {
    /// Tries the path, so that one that cannot be written costs no wait.
    pub fn check(path: &'a Path, LossArgs { lossy }: LossArgs) -> anyhow::Result<Self> {
        let format =
            if is_standard_stream(path) { Ok(Output::default()) } else { Output::for_path(path) };
        let format = format.with_context(|| path.display().to_string())?;
        // Opening a pipe and closing it again would end its reader.
        if !path.exists() || path.is_file() || path.is_dir() {
            Destination::open(path)?;
        }
        Ok(Self { path, format, may_lose: lossy })
    }

    /// Refuses to replace the document's own file, if that holds more than was loaded.
    pub fn spare(&self, document: &Document) -> anyhow::Result<()> {
        let partial = document.origin.as_ref().filter(|origin| origin.is_partial);
        if !self.may_lose && partial.is_some_and(|origin| replaces_input(self.path, &origin.path)) {
            bail!(
                "{}: a part of this file was not loaded, and would be lost; write to another, or give --lossy",
                self.path.display()
            );
        }
        Ok(())
    }

    /// Refuses now what [`Self::write`] would refuse once the cells have been worked out.
    pub fn foresee(
        &self,
        rule: &Rule,
        generation: &BigCount,
        has_dying_cells: bool,
    ) -> anyhow::Result<()> {
        self.refuse(self.format.loss_at(rule, generation.parity(), has_dying_cells))
    }

    fn refuse(&self, loss: Option<Loss>) -> anyhow::Result<()> {
        match loss.filter(|_| !self.may_lose) {
            Some(loss) => {
                bail!("{}: {loss}; write .rle or .mc, or give --lossy", self.path.display())
            }
            None => Ok(()),
        }
    }

    pub fn write(self, snapshot: &Snapshot<'_>) -> anyhow::Result<()> {
        self.refuse(self.format.loss(snapshot))?;
        let mut destination = Destination::open(self.path)?;
        destination.write(|out| self.format.write(out, snapshot))?;
        destination.finish()?;
        if let Some(warning) = self.format.warning(snapshot) {
            tell("warning", &format!("{}: {warning}", self.path.display()));
        }
        Ok(())
    }
}

/// A count as a JSON number, with every digit however many there are.
pub struct JsonCount(pub BigCount);

impl serde::Serialize for JsonCount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = serde_json::value::RawValue::from_string(self.0.to_string());
        digits.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
