//! Pictures and animations, from the workbench and from `zivot render`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::prelude::*;

use crate::commands::{Driver, rect};
use crate::support::{library_cells, reference_after, refusal, succeed, zivot};
use crate::x_server::eventually;

#[derive(PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn of_png(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// Each with its hundredths of a second.
    pub fn of_gif(path: &Path) -> Vec<(Self, u16)> {
        let frames =
            gif::DecodeOptions::new().read_info(File::open(path).unwrap()).unwrap().into_iter();
        let image = |frame: gif::Frame<'_>| {
            let colours = frame.palette.as_ref().unwrap().as_chunks().0;
            let pixels = frame.buffer.iter().map(|&index| colours[usize::from(index)]).collect();
            (Self { width: frame.width.into(), pixels }, frame.delay)
        };
        frames.map(|frame| image(frame.unwrap())).collect()
    }

    /// If it shows exactly the grid.
    pub fn cells(&self, grid: Grid, alive: [u8; 3]) -> Cells {
        let side = self.width / grid.size.width as usize;
        let is_alive = |cell: &Point| {
            let [x, y] = (*cell - grid.rect().top_left)
                .coordinates()
                .map(|it| it as usize * side + side / 2);
            self.pixels[y * self.width + x] == alive
        };
        grid.rect().cells().filter(is_alive).collect()
    }

    pub fn count(&self, colour: [u8; 3]) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }
}

const GRID: Grid = Grid::new(41, 30, Edge::Torus);

pub fn render(arguments: &str, output: &Path) -> std::process::Command {
    let mut command = zivot();
    command.arg("render").args(arguments.split(' ')).arg("--output").arg(output);
    command
}

fn soup_after(generations: u64) -> Cells {
    let soup = GRID.rect().cells().filter(|&cell| Soup::default().is_alive(cell)).collect();
    reference_after(GRID, &Rule::LIFE, &soup, 0..generations)
}

#[test]
fn a_rendered_grid_is_its_cells_in_every_theme() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.png");
    for (options, theme, width) in [
        ("--image-size 41x30", Theme::Night, 41),
        ("--theme paper", Theme::Paper, 779),
        ("--theme classic --image-size 82x60", Theme::Classic, 82),
        ("--theme colour-safe", Theme::ColourSafe, 779),
    ] {
        succeed(&mut render(&format!("--size 41x30 --generations 7 {options}"), &path));
        let image = Image::of_png(&path);
        assert_eq!(
            (image.width, image.cells(GRID, theme.palette().alive)),
            (width, soup_after(7)),
            "{options}"
        );
    }
}

#[test]
fn a_rendered_gif_has_a_frame_every_k_generations() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.gif");
    succeed(&mut render(
        "--size 41x30 --generations 2 --frames 4 --every 3 --image-size 123x90 --frame-rate 10",
        &path,
    ));
    let frames = Image::of_gif(&path)
        .into_iter()
        .map(|(image, delay)| (image.cells(GRID, Palette::NIGHT.alive), delay));
    assert!(frames.eq([2, 5, 8, 11].map(|generation| (soup_after(generation), 10))));
}

#[test]
fn a_rendered_gif_keeps_a_moving_pattern_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.gif");
    succeed(&mut render("glider --frames 5 --every 40 --image-size 400x400", &path));
    let frames = Image::of_gif(&path);
    // It crosses 43 cells, which get 8 pixels each, one of them for the line.
    let pixels = library_cells("glider").population() as usize * 7 * 7;
    assert!(frames.iter().map(|(image, _)| image.count(Palette::NIGHT.alive)).eq([pixels; 5]));
    assert!(frames[0].0.pixels != frames[4].0.pixels);
}

#[test]
fn rendering_refuses_with_the_cause_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, cause) in [
        ("glider", "a.jpg", ".png, .svg, .gif"),
        ("glider --frames 2", "a.png", "one frame"),
        ("glider --image-size 9000x9", "a.png", "up to 8192"),
        ("glider", "missing/a.png", "cannot be written"),
        ("--size 9000000", "a.gif", "would fit"),
        ("glider --frames 9 --every 2^1000", "a.gif", "cannot be counted past"),
    ] {
        assert!(
            refusal(&mut render(arguments, &folder.path().join(name))).contains(cause),
            "{cause}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// The blinker's middle grows old while its ends are born and die. The torus's seam is in view.
#[test]
fn ages_and_trails_stay_with_their_cells_as_the_view_moves() {
    let (folder, palette) = (tempfile::tempdir().unwrap(), Palette::NIGHT);
    let path = folder.path().join("view.png");
    for rule in ["Life:T40,40", "Life"] {
        let mut driver =
            Driver::on_text(&format!("#CXRLE Pos=16,0\nx = 3, y = 1, rule = {rule}\n3o!"));
        driver.act(Action::Toggle(Switch::Ages)).act(Action::Toggle(Switch::Trails));
        (0..70).for_each(|_| _ = driver.act(Action::StepOne));
        for command in [Command::Pan(Offset::new(93.0, -41.0)), Command::Do(Action::Scale(16))] {
            driver
                .apply(command)
                .apply(FileCommand::Export(Export::Picture, path.clone()))
                .wait_for_files();
            let image = Image::of_png(&path);
            let colour_of = |x, y| {
                let cell = rect(x, y, 1, 1);
                let place =
                    driver.place_of(cell.top_left + driver.app.camera().laps_in_view(cell)[0]);
                image.pixels[(place.y + 200.0) as usize * image.width + (place.x + 300.0) as usize]
            };
            let found = [(17, 0), (16, 0), (17, 1), (16, 1)].map(|(x, y)| colour_of(x, y));
            assert_eq!(
                found,
                [palette.ages[2], palette.ages[0], palette.trail, palette.empty],
                "{rule}"
            );
        }
    }
}

#[test]
fn a_recording_skips_no_generation() {
    let (mut driver, folder) = (Driver::on_soup("Life:T41,30"), tempfile::tempdir().unwrap());
    let path = folder.path().join("run.gif");
    driver.apply(Command::SetViewSize { size: Offset::new(164.0, 120.0), pixels_per_point: 2.0 });
    driver.act(Action::Scale(4)).apply(Command::SetSpeed(Speed::Limited(50.0)));
    driver.apply(FileCommand::Export(Export::Animation, path.clone()));
    eventually("six frames", || {
        driver.frame();
        (driver.app.recording.as_ref().unwrap().encoder.frames == 6).then_some(())
    });
    driver.act(Action::Pause);
    assert!(!path.exists());
    driver.act(Action::Export(Export::Animation)).wait_for_files();
    let frames = Image::of_gif(&path)
        .into_iter()
        .map(|(image, delay)| (image.cells(GRID, Palette::NIGHT.alive), delay));
    assert!(frames.eq((0..6).map(|frame| (soup_after(2 * frame), 4))));
}
