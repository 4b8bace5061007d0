//! MP4 and WebM, which `ffmpeg` encodes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::Format;
use crate::format::printable;
use crate::view::Picture;

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Without this flag, a console would open beside the window.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}

pub fn check_ffmpeg() -> io::Result<()> {
    ffmpeg().arg("-version").status().map(drop).map_err(explained)
}

fn explained(error: io::Error) -> io::Error {
    io::Error::other(match error.kind() {
        io::ErrorKind::NotFound => {
            "MP4 and WebM need ffmpeg, which is not installed; install it, or write a GIF"
                .to_owned()
        }
        _ => format!("ffmpeg cannot be started: {error}"),
    })
}

/// A running `ffmpeg`. It writes to a folder of its own, so no name of the user's is ever in its command.
pub struct VideoWriter {
    process: Child,
    video: PathBuf,
    log: PathBuf,
    _folder: TempDir,
}

impl VideoWriter {
    pub fn new(format: Format, [width, height]: [u32; 2], frame_rate: f64) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("zivot-").tempdir()?;
        let [video, log] =
            [format.extension(), "log"].map(|it| folder.path().join("video").with_extension(it));
        // Players want even sides, and take a large picture's colours for BT.709.
        let [right, bottom] = [width % 2, height % 2];
        let filters = format!(
            "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom},scale=out_color_matrix=bt709"
        );
        let quality = if format == Format::Mp4 {
            "-crf 14 -movflags +faststart"
        } else {
            "-crf 20 -b:v 0 -cpu-used 4"
        };
        let arguments = format!(
            "-v error -f rawvideo -pixel_format rgb24 -video_size {width}x{height} -framerate {frame_rate} -i - \
             -vf {filters} -colorspace bt709 -pix_fmt yuv420p {quality}"
        );
        let mut command = ffmpeg();
        command
            .args(arguments.split(' '))
            .arg(&video)
            .stdin(Stdio::piped())
            .stderr(File::create(&log)?);
        Ok(Self { process: command.spawn().map_err(explained)?, video, log, _folder: folder })
    }

    pub fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let input = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(picture.pixels.as_flattened()).or_else(|error| self.wait().and(Err(error)))
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.wait()?;
        io::copy(&mut File::open(&self.video)?, out).map(drop)
    }

    fn wait(&mut self) -> io::Result<()> {
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        let log = String::from_utf8_lossy(&fs::read(&self.log)?).into_owned();
        let cause = log.lines().next().map_or(status.to_string(), printable);
        Err(io::Error::other(format!("ffmpeg failed: {cause}")))
    }
}

impl Drop for VideoWriter {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
