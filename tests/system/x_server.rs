//! An X server of the test's own, and the real program on it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::succeed;

/// Generous, since this bounds a hang and measures nothing.
const PATIENCE: Duration = Duration::from_secs(90);

/// Ends its process when dropped, so that a failed test leaves none behind.
pub struct Process(pub Child);

impl Process {
    /// A line of its status, such as `VmRSS`.
    pub fn mebibytes(&self, field: &str) -> u64 {
        mebibytes_of(self.0.id(), field)
    }

    pub fn signal(&self, name: &str) {
        crate::signals::send(name, &self.0);
    }

    /// Waits for it to end by itself, and returns its exit code and what it wrote to a piped standard error.
    pub fn outcome(mut self) -> (Option<i32>, String) {
        let code = eventually("the exit", || self.0.try_wait().unwrap()).code();
        (code, std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap())
    }
}

pub fn mebibytes_of(process: u32, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct XServer {
    _process: Process,
    display: String,
    folder: tempfile::TempDir,
}

impl XServer {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1400x900x24",
            "-fbdir",
        ]);
        let mut process = Process(
            command
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut number = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _process: process, display: format!(":{}", number.trim()), folder }
    }

    /// Where programs keep their files.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn zivot(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_zivot"));
        command.args(arguments).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .current_dir(self.folder());
        // No dialog may open on the desktop of whoever runs the tests.
        let no_bus = format!("unix:path={}/no-bus", self.folder().display());
        command.env("DBUS_SESSION_BUS_ADDRESS", no_bus);
        command
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.folder())));
        command
    }

    pub fn open(&self, command: &mut Command) -> (Process, String) {
        self.open_as("Zivot", command)
    }

    /// Starts the program, and gives its window the keyboard.
    pub fn open_as(&self, title: &str, command: &mut Command) -> (Process, String) {
        let process = Process(command.spawn().unwrap());
        let window = eventually("a window", || {
            let found = self
                .xdotool_command(&format!("search --onlyvisible --name {title}"))
                .output()
                .unwrap()
                .stdout;
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        (process, window)
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        succeed(&mut self.xdotool_command(arguments))
    }

    pub fn type_text(&self, text: &str) {
        succeed(self.xdotool_command("type --delay 0").arg(text));
    }

    fn xdotool_command(&self, arguments: &str) -> Command {
        let mut command = Command::new("xdotool");
        command.args(arguments.split(' ')).env("DISPLAY", &self.display);
        command
    }

    pub fn wait_for_title(&self, window: &str, title: &str) {
        eventually(title, || {
            (self.xdotool(&format!("getwindowname {window}")).trim() == title).then_some(())
        });
    }

    /// How many pixels in a rectangle of the screen have exactly this colour.
    pub fn count_pixels(
        &self,
        [left, top, right, bottom]: [usize; 4],
        [red, green, blue]: [u8; 3],
    ) -> usize {
        // Xvfb keeps the screen in an XWD file, whose pixels come last.
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1400 * 900 * 4..].as_chunks::<4>().0;
        let rows = pixels.chunks(1400).take(bottom).skip(top);
        rows.flat_map(|row| &row[left..right])
            .filter(|pixel| pixel[..3] == [blue, green, red])
            .count()
    }
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
