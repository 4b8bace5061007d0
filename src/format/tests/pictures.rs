//! PNG images.

use png::BitDepth::*;
use png::ColorType::*;

use super::*;
use crate::grid::Rect;
use crate::library::LIBRARY;

fn image(
    colour: png::ColorType,
    depth: png::BitDepth,
    [width, height]: [u32; 2],
    data: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn pixels(cells: &Cells, area: Rect, alive: &[u8], dead: &[u8]) -> Vec<u8> {
    area.cells()
        .flat_map(|cell| if cells.state_at(cell) == 1 { alive } else { dead })
        .copied()
        .collect()
}

fn read_as(alive: Alive, bytes: &[u8]) -> Cells {
    ReadOptions { alive: Some(alive), ..ReadOptions::default() }.read(bytes).unwrap().cells
}

#[test]
fn a_margin_or_transparency_shows_the_background() {
    let glider = cells(&GLIDER).translated(Point::new(1, 1));
    let area = Rect { top_left: Point::ORIGIN, size: Size::new(5, 5) };
    let in_colours = |alive: &[u8], dead: &[u8]| pixels(&glider, area, alive, dead);
    for bytes in [
        image(Grayscale, One, [5, 5], &[0, 0x20, 0x10, 0x70, 0]),
        image(Grayscale, Eight, [5, 5], &in_colours(&[0], &[255])),
        image(Grayscale, Sixteen, [5, 5], &in_colours(&[255, 255], &[0, 0])),
        image(Rgb, Eight, [5, 5], &in_colours(&[0, 200, 0], &[9; 3])),
        image(Rgba, Eight, [5, 5], &in_colours(&[0, 0, 0, 255], &[0; 4])),
    ] {
        assert_eq!(parse(&bytes).unwrap().cells, glider);
        assert!(refusal(&bytes[..50]).contains("PNG"));
    }
    let mostly_opaque = image(GrayscaleAlpha, Eight, [3, 1], &[255, 255, 255, 255, 0, 0]);
    assert_eq!(parse(mostly_opaque).unwrap().cells, cells(&[(0, 0), (1, 0)]));
    assert!(refusal(image(Grayscale, Eight, [3, 1], &[0, 255, 128])).contains("pixel (2, 0)"));
}

#[test]
fn a_tight_glider_or_block_needs_its_colour_named() {
    let glider = image(Grayscale, Eight, [3, 3], &[255, 0, 255, 255, 255, 0, 0, 0, 0]);
    let block = image(Grayscale, Eight, [2, 2], &[0; 4]);
    assert!(
        [&glider, &block].iter().all(|it| refusal(it).contains("--alive dark or --alive light"))
    );
    assert_eq!(read_as(Alive::Dark, &glider), cells(&GLIDER));
    assert_eq!(read_as(Alive::Light, &glider), cells(&[(0, 0), (2, 0), (0, 1), (1, 1)]));
    assert_eq!([Alive::Dark, Alive::Light].map(|it| read_as(it, &block).population()), [4, 0]);
}

#[test]
fn no_picture_of_a_library_pattern_is_misread() {
    let mut loaded = 0;
    for entry in LIBRARY.iter().filter(|entry| entry.pattern.cells.planes() == 1) {
        let cells = &entry.pattern.cells;
        for (margin, [ink, paper]) in
            [0, 1, 5].into_iter().flat_map(|it| [(it, [0, 255]), (it, [255, 0])])
        {
            let area = Grid::OPEN.widened(cells.bounds().unwrap(), margin);
            let sides = area.size.sides().map(|side| side as u32);
            let bytes = image(Grayscale, Eight, sides, &pixels(cells, area, &[ink], &[paper]));
            let expected = cells.translated(Point::ORIGIN - area.top_left);
            match parse(&bytes) {
                Ok(pattern) => {
                    assert_eq!(pattern.cells, expected, "{}, margin {margin}", entry.name());
                    loaded += 1;
                }
                Err(error) => assert!(error.needs_live_colour(), "{}", entry.name()),
            }
            assert_eq!(
                read_as(if ink == 0 { Alive::Dark } else { Alive::Light }, &bytes),
                expected
            );
        }
    }
    assert!(loaded > 4 * LIBRARY.len());
}

#[test]
fn a_palette_is_used_only_if_it_is_whole() {
    let with_palette = |bytes: usize| {
        let mut image = Vec::new();
        let mut encoder = png::Encoder::new(&mut image, 3, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter((0..bytes).map(|byte| byte as u8)));
        encoder.write_header().unwrap().write_image_data(&[0, 1, 0]).unwrap();
        ReadOptions { alive: Some(Alive::Light), ..ReadOptions::default() }.read(&image[..])
    };
    assert_eq!(with_palette(6).unwrap().cells, cells(&[(1, 0)]));
    for bytes in [1, 7, 10, 771] {
        assert!(with_palette(bytes).unwrap_err().to_string().contains("PNG"), "{bytes}");
    }
}
