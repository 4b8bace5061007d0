//! Pictures for slides: loops, crops, marks, strips, SVG and video.

use std::path::Path;
use std::process::Command as Process;

use crate::prelude::*;
use zivot::export::Format;

use crate::commands::{Driver, rect};
use crate::export::{Image, render};
use crate::support::{library_cells, reference_after, refusal, succeed, without_adapters};
use crate::user::User;
use crate::x_server::eventually;

const COLOURS: Palette = Palette::NIGHT;
const LABELLED: &str = "x = 3, y = 1\n3o!\n#C [[ LABEL 1 -3 16 \"<b> & co\" ]]";

fn rendered<T>(arguments: &str, name: &str, read: impl Fn(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("labelled.rle"), LABELLED).unwrap();
    succeed(render(arguments, Path::new(name)).current_dir(folder.path()));
    read(&folder.path().join(name))
}

fn frames(arguments: &str) -> Vec<Image> {
    rendered(arguments, "a.gif", Image::of_gif).into_iter().map(|it| it.0).collect()
}

/// Counted from the top-left.
fn cells_of(image: &Image, side: usize) -> Cells {
    let size =
        Size::new((image.width / side) as u64, (image.pixels.len() / image.width / side) as u64);
    let grid = Grid { size, ..Grid::TORUS };
    image.cells(grid, COLOURS.alive).translated(Point::ORIGIN - grid.rect().top_left)
}

#[test]
fn a_loop_has_one_period_and_would_go_on_as_it_began() {
    for (pattern, period) in
        [("pulsar", 3), ("glider", 4), ("lwss --trails", 4), ("copperhead", 10), ("space-rake", 20)]
    {
        let first = frames(&format!("{pattern} --period --cell-size 4"));
        assert_eq!(first.len(), period, "{pattern}");
        let later =
            frames(&format!("{pattern} --period --cell-size 4 --generations {}", 7 * period));
        assert!(first[0] != first[1] && (pattern == "space-rake" || first == later), "{pattern}");
    }
}

#[test]
fn a_followed_ship_moves_against_the_view_by_its_speed() {
    let glider = library_cells("glider");
    let corner = |generation| {
        reference_after(Grid::OPEN, &Rule::LIFE, &glider, 0..generation).bounds().unwrap().top_left
    };
    let lefts = frames("glider --period --cell-size 4").into_iter().map(|image| {
        let alive = (0..).zip(&image.pixels).filter(|it| *it.1 == COLOURS.alive);
        alive.map(|it| it.0 % image.width as i64).min().unwrap()
    });
    let pixels_a_frame = corner(4).x - corner(0).x;
    let mut places = Vec::from_iter(
        lefts
            .zip(0..)
            .map(|(left, frame)| left - 4 * corner(frame).x + pixels_a_frame * frame as i64),
    );
    places.dedup();
    assert_eq!(places.len(), 1, "{places:?}");
}

#[test]
fn a_guns_loop_begins_once_its_stream_has_left_the_view() {
    let frames = frames("gosper-glider-gun --period --cell-size 1 --crop -40,-30,100,80");
    let (last, inner) = (cells_of(&frames[29], 1), rect(1, 1, 98, 78));
    let next = reference_after(Grid::OPEN, &Rule::LIFE, &last, 0..1);
    assert_eq!((frames.len(), next.inside(inner)), (30, cells_of(&frames[0], 1).inside(inner)));
}

#[test]
fn a_crop_has_just_its_cells_even_across_a_seam() {
    let grid = Grid::new(41, 30, Edge::Torus);
    let soup = grid.rect().cells().filter(|&cell| Soup::default().is_alive(cell)).collect();
    let (area, later) = (rect(15, -3, 11, 7), reference_after(grid, &Rule::LIFE, &soup, 0..2));
    let alive = area.cells().filter(|&cell| later.state_at(grid.wrapped(cell)) == 1);
    let expected: Cells = alive.map(|cell| cell - area.top_left).collect();
    let arguments = "--size 41x30 --generations 2 --crop 15,-3,11,7 --cell-size 3";
    let image = rendered(arguments, "a.png", Image::of_png);
    assert_eq!(
        (image.width, image.pixels.len(), image.count(COLOURS.alive)),
        (33, 33 * 21, 9 * expected.population() as usize)
    );
    assert_eq!(cells_of(&image, 3), expected);
    assert_eq!(
        cells_of(&rendered(arguments, "a.svg", |path| decoded(path).remove(0)), 3),
        expected
    );
}

/// As ffmpeg reads it.
fn decoded(path: &Path) -> Vec<Image> {
    let folder = tempfile::tempdir().unwrap();
    succeed(
        Process::new("ffmpeg")
            .arg("-i")
            .arg(path)
            .args(["-pix_fmt", "rgb24"])
            .arg(folder.path().join("%d.png")),
    );
    let paths = (1..).map(|number| folder.path().join(format!("{number}.png")));
    paths.take_while(|path| path.exists()).map(|path| Image::of_png(&path)).collect()
}

#[test]
fn a_video_has_the_frames_of_the_gif() {
    let arguments = "pentadecathlon --period --cell-size 13";
    let is_lit = |image: &Image, [x, y]: [usize; 2]| {
        image.pixels[(13 * y + 6) * image.width + 13 * x + 6][1] > 128
    };
    let lit = |frames: Vec<Image>| {
        Vec::from_iter(
            frames
                .iter()
                .map(|it| Vec::from_iter((0..121).map(|at| is_lit(it, [at % 11, at / 11])))),
        )
    };
    let expected = lit(frames(arguments));
    for name in ["-a b.mp4", "a.webm"] {
        assert_eq!(lit(rendered(arguments, &format!("./{name}"), decoded)), expected, "{name}");
    }
}

#[test]
fn a_strip_and_its_texts_are_in_the_svg_as_text() {
    let read = |path: &Path| (std::fs::read_to_string(path).unwrap(), decoded(path).remove(0));
    let (svg, image) = rendered(
        "labelled.rle --strip --frames 3 --every 5 --show-generation --labels --why --caption ]]></text><script>",
        "a.svg",
        read,
    );
    let texts = Vec::from_iter(
        svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()),
    );
    assert!(
        texts.ends_with(&[
            "&lt;b&gt; &amp; co",
            "0",
            "5",
            "10",
            "]]&gt;&lt;/text&gt;&lt;script&gt;"
        ]),
        "{texts:?}"
    );
    // In each phase, two cells are born and two die.
    assert_eq!(
        (svg.matches("<circle").count(), texts.iter().filter(|&&it| it == "3").count()),
        (12, 6)
    );
    assert!(image.count(COLOURS.death) > 0);
    let folder = tempfile::tempdir().unwrap();
    succeed(without_adapters(&mut render("glider", &folder.path().join("a.svg"))));
}

#[test]
fn marks_and_labels_are_drawn_only_if_wanted() {
    let marks = |image: Image| [COLOURS.death, COLOURS.label].map(|colour| image.count(colour) > 0);
    for (options, expected) in [
        ("--cell-size 30", [false; 2]),
        ("--why", [true, false]),
        ("--labels --crop all", [false, true]),
    ] {
        assert_eq!(
            marks(rendered(&format!("labelled.rle {options}"), "a.png", Image::of_png)),
            expected,
            "{options}"
        );
    }
    let (folder, mut driver) = (tempfile::tempdir().unwrap(), Driver::on_text(LABELLED));
    let path = folder.path().join("view.png");
    driver.act(Action::Scale(32)).act(Action::Toggle(Switch::Why));
    driver.apply(FileCommand::Export(Export::Picture, path.clone())).wait_for_files();
    assert_eq!(marks(Image::of_png(&path)), [true; 2]);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, cause) in [
        ("r-pentomino --period", "a.gif", "no period (identified as: methuselah"),
        ("pulsar --period --every 2", "a.gif", "must divide"),
        ("glider --strip", "a.gif", "a strip is a still"),
        ("glider --strip --frames 65", "a.png", "up to 64 frames"),
        ("glider --why --cell-size 5", "a.png", "room for its number"),
        ("glider --crop 0,0,999,9 --cell-size 9", "a.png", "up to 8192"),
        ("glider --trails", "a.svg", "no ages or trails"),
        ("--size 4000", "a.svg", "write a .png"),
        ("glider", "a.mp4", "need ffmpeg, which is not installed"),
    ] {
        let message = refusal(render(arguments, &folder.path().join(name)).env("PATH", ""));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_dialog_saves_the_loop_that_it_previews_of_a_ship_among_other_cells() {
    let text = "#CXRLE Pos=0,0\nx = 9, y = 9, rule = Life:T99,99\nbo$2bo$3o5$7b2o$7b2o!";
    let document =
        Document::of_pattern(read(text.as_bytes()).unwrap(), None, &Overrides::default());
    let (mut user, folder) =
        (User::launching(document.unwrap(), MemoryLimit::default()), tempfile::tempdir().unwrap());
    let place = |user: &User, x, y| user.app().camera().place_within(Point::new(x, y), [0.5; 2]);
    user.apply(Command::Do(Action::Use(Tool::Select)));
    for pointer in [
        Pointer::Press { place: place(&user, -2, -2), shift: false },
        Pointer::Drag(place(&user, 4, 4)),
        Pointer::Release,
    ] {
        user.apply(Command::Pointer(pointer));
    }
    user.apply(Command::Do(Action::Show(Dialog::Slide)));
    user.click("One period");
    user.enter_number("Pixels a cell", 8);
    eventually("the preview", || {
        user.wait();
        (!user.app().modals.slide.as_ref().unwrap().is_working()).then_some(())
    });
    assert!(user.sees("56×56 pixels, period 4, 4 frames"));
    let previewed = Vec::from_iter(
        user.app().modals.slide.as_ref().unwrap().frames.iter().map(|it| it.pixels.clone()),
    );
    user.click("Save…");
    let path = folder.path().join("ship.gif");
    user.apply(FileCommand::Export(Export::Slide(Format::Gif), path.clone()).into());
    eventually("the file", || path.exists().then_some(()));
    assert!(Image::of_gif(&path).into_iter().map(|it| it.0.pixels).eq(previewed));
}
