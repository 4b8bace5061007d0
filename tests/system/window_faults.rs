//! The real window, when its device, its memory or its disk gives out.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowId;

use crate::harness::launch_of;
use crate::prelude::{
    Desktop, Document, MemoryLimit, Overrides, Palette, UserEvent, WindowHandler, find,
};

use crate::support::{own_process, succeed};
use crate::window::{wait_for_pixels, wait_for_text};
use crate::x_server::{Process, XServer, eventually};

const ALIVE: [u8; 3] = Palette::NIGHT.alive;
/// The borders of notices, and where those are.
const NEWS: [u8; 3] = [104, 222, 190];
const ERROR: [u8; 3] = [255, 148, 138];
const NOTICES: [usize; 4] = [400, 40, 1200, 100];

/// With 16 pixels a cell, and no grid lines.
fn open(x: &XServer, command: &mut Command) -> (Process, String) {
    let (process, window) = x.open(command.stderr(Stdio::piped()));
    x.xdotool(&format!("windowmove {window} 0 0 key 6 l"));
    (process, window)
}

fn wait_for_cells(x: &XServer, cells: usize) {
    wait_for_pixels(x, ALIVE, |count| count == cells * 16 * 16);
}

fn wait_for_notice(x: &XServer, colour: [u8; 3]) {
    eventually("a notice", || (x.count_pixels(NOTICES, colour) > 200).then_some(()));
}

/// The program's own window. Insert destroys its device, and Pause does what a lost surface calls for.
struct FaultInjection(WindowHandler);

impl ApplicationHandler<UserEvent> for FaultInjection {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let (WindowEvent::KeyboardInput { event, .. }, Some(painter)) =
            (&event, self.0.painter())
        {
            match event.logical_key {
                _ if !event.state.is_pressed() => {}
                Key::Named(NamedKey::Insert) => {
                    painter.gpu.device.destroy();
                    // A real loss is reported at once, and this kind once the queue has run dry.
                    while painter.gpu.wait().is_ok() {}
                }
                Key::Named(NamedKey::Pause) => painter.renew_surface().unwrap(),
                _ => {}
            }
        }
        self.0.window_event(event_loop, id, event);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.0.user_event(event_loop, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.0.about_to_wait(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.0.exiting(event_loop);
    }
}

/// It ends the process as the program does.
fn run_window_with_faults() {
    let beacon =
        Document::of_pattern(find("beacon").unwrap().pattern.clone(), None, &Overrides::default());
    let launch = launch_of(beacon.unwrap(), MemoryLimit::default(), Desktop::default());
    let event_loop = EventLoop::with_user_event().with_any_thread(true).build().unwrap();
    let mut window = FaultInjection(WindowHandler::new(launch, None, event_loop.create_proxy()));
    event_loop.run_app(&mut window).unwrap();
    eprintln!("{:#}", window.0.outcome.unwrap_err());
    std::process::exit(1);
}

/// The beacon has 6 and 8 cells in turn.
#[test]
fn a_lost_device_or_surface_is_rebuilt_until_that_is_no_use() {
    let Some(child) = own_process() else { return run_window_with_faults() };
    let x = XServer::start();
    let mut command = x.program(child.get_program().to_str().unwrap());
    command.args(child.get_args()).env("ZIVOT_TEST_CHILD", "1").env("WINIT_X11_SCALE_FACTOR", "1");
    let (mut process, _) = open(&x, command.stdout(Stdio::null()));
    x.xdotool("key period");
    wait_for_cells(&x, 8);
    let lettering = || x.count_pixels([0, 0, 500, 36], [244, 248, 252]);
    let letters = lettering();
    x.xdotool("key Insert");
    wait_for_notice(&x, NEWS);
    wait_for_cells(&x, 8);
    assert!(letters > 0 && lettering() == letters);
    x.xdotool("key Pause period");
    eventually("another notice", || (x.count_pixels(NOTICES, NEWS) == 0).then_some(()));
    wait_for_cells(&x, 6);
    eventually("it to give up", || {
        x.xdotool("key Insert");
        process.0.try_wait().unwrap()
    });
    let (code, errors) = process.outcome();
    assert!(
        code == Some(1)
            && errors.contains("did not help")
            && !errors.contains("panicked")
            && !errors.contains("still in use"),
        "{errors}"
    );
}

/// A software adapter's memory is the process's own, so a limit on that makes it run out for real.
#[test]
fn a_size_that_there_is_no_memory_for_is_refused() {
    let x = XServer::start();
    let arguments = ["beacon", "--paused", "--size", "32", "--adapter", "llvmpipe"];
    let (process, _) = open(&x, &mut x.zivot(&arguments));
    x.xdotool("key period");
    wait_for_cells(&x, 8);
    let limit = format!("--as={}", (process.mebibytes("VmSize") + 700) << 20);
    succeed(Command::new("prlimit").args([&limit, "--pid", &process.0.id().to_string()]));
    x.xdotool("mousemove 254 288 click 1 sleep 1");
    eventually("the refusal", || {
        x.xdotool("mousemove 274 390 click 1 sleep 1");
        (x.count_pixels(NOTICES, ERROR) > 200).then_some(())
    });
    x.xdotool("key period");
    wait_for_cells(&x, 6);
    x.xdotool("key ctrl+q");
    assert_eq!(process.outcome(), (Some(0), String::new()));
}

/// A write past the limit on a file's size kills the process there and then.
#[test]
fn a_kill_during_an_autosave_leaves_the_one_before() {
    let x = XServer::start();
    let (process, _) = open(&x, &mut x.zivot(&["block", "--paused"]));
    wait_for_cells(&x, 4);
    x.xdotool("key F2 sleep 0.5 mousemove 500 200 mousedown 1 mousemove 644 200 mouseup 1");
    let folder = x.folder().join("zivot/autosave");
    wait_for_text(&folder, "10o!");
    wait_for_text(&x.folder().join("zivot"), "\"grid_lines\": false");
    let files_ending = |ending: &str| -> Vec<Vec<u8>> {
        let paths = fs::read_dir(&folder).unwrap().flatten().map(|entry| entry.path());
        paths
            .filter(|it| it.extension().unwrap() == ending)
            .map(|it| fs::read(it).unwrap())
            .collect()
    };
    let before = files_ending("json");
    succeed(Command::new("prlimit").args([
        "--fsize=100",
        "--core=0",
        "--pid",
        &process.0.id().to_string(),
    ]));
    x.xdotool("mousemove 500 600 click 1");
    assert_eq!(process.outcome().0, None);
    assert_eq!((files_ending("json"), files_ending("part")[0].len()), (before, 100));
}

#[test]
fn a_read_only_config_folder_is_left_as_it_is() {
    let x = XServer::start();
    let (folder, settings) =
        (x.folder().join("config/zivot"), r#"{"version": 1, "minimap": false}"#);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("settings.json"), settings).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let mut command = x.program("setpriv");
    // Root may write anywhere, unless it gives that up.
    if folder.metadata().unwrap().uid() == 0 {
        command.args(["--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
    }
    command.args([env!("CARGO_BIN_EXE_zivot"), "block", "--paused"]);
    command.env("XDG_CONFIG_HOME", x.folder().join("config")).env("WINIT_X11_SCALE_FACTOR", "1");
    let (process, _) = open(&x, &mut command);
    wait_for_notice(&x, ERROR);
    wait_for_cells(&x, 4);
    x.xdotool("key ctrl+q");
    assert_eq!(process.outcome().0, Some(0));
    assert_eq!(fs::read_to_string(folder.join("settings.json")).unwrap(), settings);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn it_runs_on_opengl() {
    let x = XServer::start();
    let (_process, _) = open(&x, x.zivot(&["beacon", "--paused"]).env("WGPU_BACKEND", "gl"));
    wait_for_cells(&x, 6);
    x.xdotool("key period");
    wait_for_cells(&x, 8);
}
