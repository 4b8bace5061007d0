//! The render pass: pixels read back against known cells.

use crate::prelude::*;

use crate::support::{drawable_engine, gpu, library_cells};

const SIDE: u32 = 120;
const COLOURS: Palette = Palette::NIGHT;

struct Easel {
    gpu: Gpu,
    engine: Box<dyn Engine>,
    renderer: Renderer,
    screen: Offscreen,
    camera: Camera,
    rule: Rule,
}

struct Picture(Vec<[u8; 3]>);

impl Picture {
    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.0[(y * SIDE + x) as usize]
    }

    /// Green grows steadily with density.
    fn greens(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|pixel| pixel[1])
    }
}

impl Easel {
    fn new(grid: Grid, soup: Option<Soup>, cells: &Cells) -> Self {
        let gpu = gpu();
        let mut engine = drawable_engine(&gpu, MemoryLimit::default());
        engine.randomise(grid, States::TWO, None).unwrap();
        let screen = Offscreen::new(&gpu, [SIDE; 2]).unwrap();
        let camera = Camera::new(grid, Offset::new(SIDE.into(), SIDE.into()));
        let mut easel = Self {
            renderer: Renderer::new(&gpu).unwrap(),
            gpu,
            engine,
            screen,
            camera,
            rule: Rule::LIFE,
        };
        easel.arrange(soup, cells);
        easel
    }

    fn arrange(&mut self, soup: Option<Soup>, cells: &Cells) {
        self.engine.randomise(self.engine.grid(), States::TWO, soup).unwrap();
        self.engine.paint(cells, true).unwrap();
        self.engine.stats().unwrap();
    }

    fn shoot(&mut self, centre: [f64; 2], pixels_per_cell: f64) -> Picture {
        self.shoot_near(Point::ORIGIN, centre, pixels_per_cell)
    }

    fn shoot_near(&mut self, cell: Point, [x, y]: [f64; 2], pixels_per_cell: f64) -> Picture {
        self.camera.frame_cells(Some(Rect::from_corners(cell, cell).into()), 0);
        self.camera.zoom(pixels_per_cell / self.camera.points_per_cell(), Offset::ZERO);
        let [right, down] = self.camera.sightline().fractions;
        self.camera.pan(Offset::new((x - right) * pixels_per_cell, (y - down) * pixels_per_cell));
        self.picture()
    }

    fn cells(&self) -> std::sync::Arc<CellTextures> {
        let raster = self.engine.raster(&self.camera.area(1.0).with_margin());
        CellTextures::of(raster.unwrap(), &self.gpu).unwrap()
    }

    fn picture(&self) -> Picture {
        let (viewport, traces) = (Viewport::whole([SIDE; 2]), Traces::default());
        let drawing = self.renderer.drawing(
            (&self.cells(), &self.rule),
            &self.camera,
            viewport,
            Look::default(),
            &traces,
            None,
        );
        self.screen.draw(&[drawing.unwrap()], COLOURS.outside).unwrap();
        Picture(self.screen.picture().unwrap().pixels)
    }
}

/// Checks the middle of each cell's square, at three pixels a cell.
fn check_cells(grid: Grid, centre: Point) {
    let soup = Soup::default();
    let picture = Easel::new(grid, Some(soup), &Cells::default())
        .shoot([centre.x as f64, centre.y as f64], 3.0);
    for (column, row) in
        (0..SIDE / 3).flat_map(|row| (0..SIDE / 3).map(move |column| (column, row)))
    {
        let point = centre + Point::new(i64::from(column) - 20, i64::from(row) - 20);
        let expected = match grid.cell_at(point) {
            Some(cell) if soup.is_alive(cell) && grid.rect().contains(cell) => COLOURS.alive,
            Some(_) => COLOURS.empty,
            None => COLOURS.outside,
        };
        assert_eq!(picture.at(3 * column + 1, 3 * row + 1), expected, "{point:?} on {grid:?}");
    }
}

#[test]
fn each_cell_is_drawn_in_its_place_and_a_torus_repeats() {
    check_cells(Grid::new(33, 23, Edge::Torus), Point::new(4, -3));
    check_cells(Grid::new(70, 2100, Edge::Torus), Point::new(30, -20));
}

#[test]
fn nothing_is_drawn_past_a_dead_edge() {
    check_cells(Grid::new(33, 23, Edge::Dead), Point::new(1, -3));
}

#[test]
fn grid_lines_show_only_up_close_and_evenly() {
    let mut easel = Easel::new(Grid::new(200, 200, Edge::Torus), None, &Cells::default());
    let mut lines = |scale| {
        let picture = easel.shoot([0.0; 2], scale);
        (0..SIDE).filter(|&x| picture.at(x, 61) != COLOURS.empty).collect::<Vec<_>>()
    };
    assert!(lines(4.0).is_empty());
    // Every boundary falls exactly between two pixels, where rounding could go either way.
    for scale in 7..30 {
        assert_eq!(lines(scale.into()), Vec::from_iter((60 % scale..SIDE).step_by(scale as usize)));
    }
}

#[test]
fn a_cell_far_from_the_origin_is_as_sharp_as_any() {
    let glider = library_cells("glider");
    let both = glider.iter().chain(glider.translated(Point::new(30_000, 0)).iter()).collect();
    let mut easel = Easel::new(Grid::new(65_536, 64, Edge::Torus), None, &both);
    let near = easel.shoot([1.37, 1.61], 29.0);
    assert!(near.greens().any(|green| green == COLOURS.alive[1]));
    assert!(near.0 == easel.shoot([30_001.37, 1.61], 29.0).0);
}

/// Stripes one cell wide are the worst case for sampling, which would see all or nothing.
#[test]
fn density_shows_as_brightness_and_does_not_shimmer() {
    let grid = Grid::new(4096, 4096, Edge::Torus);
    let mut easel = Easel::new(grid, None, &Cells::default());
    let mut brightness = Vec::new();
    for word in [0x1111_1111, 0x5555_5555, u32::MAX] {
        let mut stripes = Cells::default();
        for y in -2048..2048 {
            (-64..64)
                .for_each(|column| stripes.set_bits(Point::new(32 * column, y), word.into(), 1));
        }
        easel.arrange(None, &stripes);
        for cells_per_pixel in [4.0, 8.0, 13.0, 30.0] {
            let pictures =
                [0.0, 0.4, 1.0, 2.7].map(|shift| easel.shoot([shift; 2], 1.0 / cells_per_pixel));
            let greens = || pictures.iter().flat_map(Picture::greens);
            let (least, most) = (greens().min().unwrap(), greens().max().unwrap());
            assert!(most - least <= 1, "{word:x} at {cells_per_pixel}: {least} to {most}");
            if cells_per_pixel == 13.0 {
                brightness.push(least);
            }
        }
    }
    assert!(brightness.is_sorted_by(|one, next| one < next), "{brightness:?}");
    assert_eq!(brightness[2], COLOURS.alive[1]);
}

#[test]
fn a_lone_glider_shows_at_every_distance_and_place() {
    let grid = Grid::new(8191, 8009, Edge::Torus);
    let mut easel = Easel::new(grid, None, &Cells::default());
    // In the open, and on a corner that blocks of every size share.
    for (x, y) in [(3, 700), (0, 91)] {
        let centre = [x as f64 + 0.3, y as f64 + 0.8];
        let scales = [1.5, 3.0, 7.9, 8.0, 15.0, 16.0, 40.0, 130.0].map(|cells: f64| 1.0 / cells);
        easel.arrange(None, &library_cells("glider").translated(Point::new(x, y)));
        for scale in scales {
            let picture = easel.shoot(centre, scale);
            let around = (57..63).flat_map(|y| (57..63).map(move |x| (x, y)));
            let brightest = around.map(|(x, y)| picture.at(x, y)[1]).max().unwrap();
            assert!(brightest >= COLOURS.empty[1] + 45, "{brightest} at ({x}, {y}), scale {scale}");
        }
    }
}

#[test]
fn a_torus_thinner_than_a_pixel_keeps_its_density() {
    let full = Soup { density: 1.0, seed: 0 };
    let mut easel = Easel::new(Grid::new(60_000, 3, Edge::Torus), Some(full), &Cells::default());
    for cells_per_pixel in [5.0, 400.0] {
        let picture = easel.shoot([0.0; 2], 1.0 / cells_per_pixel);
        assert!(picture.greens().all(|green| green == COLOURS.alive[1]), "{cells_per_pixel}");
    }
}

#[test]
fn the_open_plane_and_tubes_are_drawn_in_place() {
    check_cells(Grid::new(300, 270, Edge::Open), Point::new(-135, 125));
    for edge in [Edge::Torus, Edge::Dead] {
        check_cells(Grid::with_open_zeros(0, 23, edge), Point::new(1020, 3));
        check_cells(Grid::with_open_zeros(140, 0, edge), Point::new(60, -130));
    }
}

/// The grid's blocks line up with the plane's, and its edges are out of sight.
#[test]
fn the_open_plane_looks_as_a_large_grid_does_at_every_distance() {
    let mut soup = crate::support::reference_engine();
    soup.randomise(
        Grid::new(700, 500, Edge::Dead),
        States::TWO,
        Some(Soup { density: 0.2, seed: 3 }),
    )
    .unwrap();
    let (cells, far) = (soup.cells().unwrap(), Point::new(5 << 57, -(5 << 57)));
    let mut bounded = Easel::new(Grid::new(32_768, 32_768, Edge::Dead), None, &cells);
    let mut open = Easel::new(Grid::OPEN, None, &cells.translated(far));
    for cells_per_pixel in [0.0625, 1.0, 5.5, 8.0, 21.0, 64.0, 127.0, 128.0, 260.0] {
        let (centre, scale) = ([300.25, -200.5], 1.0 / cells_per_pixel);
        let (expected, found) = (bounded.shoot(centre, scale), open.shoot_near(far, centre, scale));
        let worst =
            expected.greens().zip(found.greens()).map(|(one, other)| one.abs_diff(other)).max();
        assert!(worst <= Some(1), "{worst:?} at {cells_per_pixel}");
        assert!(found.greens().any(|green| green > 100));
    }
}

#[test]
fn cells_at_opposite_ends_of_the_plane_show_together() {
    for (grid, end) in [
        (Grid::OPEN, Point::new(1 << 60, 1 << 60)),
        (Grid::with_open_zeros(0, 68, Edge::Torus), Point::new(1 << 60, 0)),
    ] {
        let glider = library_cells("glider");
        let both: Cells = glider
            .translated(end)
            .iter()
            .chain(glider.translated(Point::ORIGIN - end).iter())
            .collect();
        let mut easel = Easel::new(grid, None, &both);
        easel.camera.frame_cells(both.exact_bounds(), 0);
        let picture = easel.picture();
        let lit: Vec<_> =
            (0..SIDE).filter(|&at| picture.at(at, at)[1] > COLOURS.empty[1] + 20).collect();
        assert!(lit.iter().all(|at| !(8..112).contains(at)), "{lit:?}");
        assert!(lit[0] < 8 && lit[lit.len() - 1] >= 112, "{lit:?}");
    }
}

#[test]
fn each_state_has_its_colour_near_and_far() {
    let mut easel = Easel::new(Grid::new(64, 64, Edge::Torus), None, &Cells::default());
    let ageing =
        [("/2/3", 1), ("/2/3", 2), ("/2/7", 2), ("/2/7", 6), ("/2/256", 100), ("/2/256", 255)];
    for (text, state) in
        ageing.into_iter().chain([("WireWorld", 3), ("LifeSuper", 2), ("LifeSuper", 21)])
    {
        easel.rule = text.parse().unwrap();
        let (states, mut cells) = (easel.rule.states, Cells::default());
        (0..16 * 1024).for_each(|at| {
            cells.set_bits(Point::new(at % 16 * 64 - 512, at / 16 - 512), u64::MAX, state)
        });
        for edge in [Edge::Dead, Edge::Open] {
            let grid = Grid::new(8192, 8192, edge);
            easel.engine.load(grid, states, &cells).unwrap();
            easel.engine.stats().unwrap();
            easel.camera.set_grid(grid);
            for cells_per_pixel in [0.3, 3.3, 9.0, 70.0] {
                let (found, expected) = (
                    easel.shoot([0.0; 2], 1.0 / cells_per_pixel).at(60, 60),
                    COLOURS.of_state(state, &easel.rule),
                );
                let is_close = (0..3).all(|part| found[part].abs_diff(expected[part]) <= 1);
                assert!(
                    is_close,
                    "state {state} of {states} at {cells_per_pixel}: {found:?}, not {expected:?}"
                );
            }
        }
    }
}

/// Hexagons one wide have their middles at (x − y/2, y × √3/2). Each pixel belongs to the nearest.
#[test]
fn hexagons_are_drawn_where_the_pointer_finds_them() {
    const SCALE: f64 = 14.0;
    for grid in
        [Grid::new(7, 5, Edge::Torus), Grid::new(7, 5, Edge::Dead), Grid::new(300, 300, Edge::Open)]
    {
        let mut easel = Easel::new(grid, Some(Soup::default()), &Cells::default());
        easel.camera.set_lattice(Lattice::Hexagons);
        let (picture, mut checked) = (easel.shoot([0.5; 2], SCALE), 0);
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let place = Offset::new(f64::from(x) - 59.5, f64::from(y) - 59.5);
            let distance = |cell: Point| {
                let (column, row) = (cell.x as f64, cell.y as f64);
                (SCALE * (column - row / 2.0) - place.x)
                    .hypot(SCALE * row * 0.75f64.sqrt() - place.y)
            };
            let mut cells =
                Vec::from_iter((0..19 * 19).map(|at| Point::new(at % 19 - 9, at / 19 - 9)));
            cells.select_nth_unstable_by(1, |&one, &other| {
                distance(one).total_cmp(&distance(other))
            });
            assert_eq!(easel.camera.cell_at(place), cells[0], "at ({x}, {y})");
            // Sides are smoothed, and have lines on them.
            if distance(cells[1]) - distance(cells[0]) > 2.1 {
                let expected = match grid.cell_at(cells[0]) {
                    Some(cell) if Soup::default().is_alive(cell) => COLOURS.alive,
                    Some(_) => COLOURS.empty,
                    None => COLOURS.outside,
                };
                assert_eq!(picture.at(x, y), expected, "at ({x}, {y}) on {grid:?}");
                checked += 1;
            }
        }
        assert!(checked > SIDE * SIDE / 2);
    }
}

/// The colour of youth has far more red than that of old age.
#[test]
fn an_old_cell_between_pixels_has_no_young_rim() {
    let mut easel = Easel::new(Grid::new(64, 64, Edge::Torus), None, &library_cells("block"));
    easel.shoot([0.07, 0.13], 5.0);
    let cells = easel.cells();
    let (Easel { renderer, screen, camera, .. }, mut traces) = (easel, Traces::default());
    for generation in 0..70 {
        let stamp = Stamp { generation: generation.into(), ..Stamp::default() };
        traces.update(&renderer, &cells, &camera, stamp).unwrap();
    }
    let look = Look { ages: true, ..Look::default() };
    let drawing = renderer.drawing(
        (&cells, &Rule::LIFE),
        &camera,
        Viewport::whole([SIDE; 2]),
        look,
        &traces,
        None,
    );
    screen.draw(&[drawing.unwrap()], COLOURS.outside).unwrap();
    let reddest = screen.picture().unwrap().pixels.into_iter().max();
    assert_eq!(reddest, Some(COLOURS.ages[2]));
}

/// The view is of a small part of the grid, at the corner where all four seams meet.
#[test]
fn a_large_torus_is_drawn_across_its_seams() {
    check_cells(Grid::new(1000, 900, Edge::Torus), Point::new(499, -450));
}

/// Far out, HashLife's blocks start a row lower than the tiles' do, so a pixel may differ a little.
#[test]
fn hashlife_draws_what_the_tiles_do_at_any_distance() {
    let patch = Symmetry::None.fill(Size::new(700, 500), Soup { density: 0.2, seed: 3 });
    let cells = patch
        .translated(Point::new(-300, -100))
        .overlaid(&library_cells("glider").translated(Point::new(9000, 1)));
    let mut easel = Easel::new(Grid::OPEN, None, &cells);
    let zooms = [3.0, 0.3, 0.1, 0.03, 0.005, 0.0009, 0.0001];
    let on_tiles = zooms.map(|zoom| easel.shoot([0.0, 0.0], zoom));
    easel.engine = Box::new(HashLifeEngine::new(MemoryLimit::default()));
    easel.arrange(None, &cells);
    for (zoom, expected) in zooms.into_iter().zip(on_tiles) {
        let found = easel.shoot([0.0, 0.0], zoom);
        let apart = found.greens().zip(expected.greens()).filter(|(a, b)| a.abs_diff(*b) > 40);
        let lit = expected.greens().filter(|&green| green > COLOURS.empty[1] + 40).count();
        assert!(lit > 0 && apart.count() <= if zoom > 0.2 { 0 } else { lit / 8 }, "{zoom}");
    }

    let close = easel.shoot([0.0, 0.0], 3.0).0;
    let far = zivot::grid::BigPoint([BigCount::power_of_two(900).signed() * 10, (-70).into()]);
    easel.arrange(None, &cells.translated_far(&far));
    easel.camera.look_at(far.clone(), [0.0; 2], 3.0);
    assert!(easel.picture().0 == close);
    easel.camera.look_at(far, [0.0; 2], 1e-280);
    assert!(easel.picture().greens().any(|green| green > COLOURS.empty[1] + 40));
}
