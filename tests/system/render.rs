//! The render pass: pixels read back against known cells.

use zivot::internals::*;

use crate::needs::Need;
use crate::support::{drawable_engine, library_cells};

tests! {
    needs [Need::Adapter];
    each_cell_is_drawn_in_its_place_and_a_torus_repeats,
    nothing_is_drawn_past_a_dead_edge,
    grid_lines_show_only_up_close_and_evenly,
    a_cell_far_from_the_origin_is_as_sharp_as_any,
    density_shows_as_brightness_and_does_not_shimmer,
    a_lone_glider_shows_at_every_distance_and_place,
    a_torus_thinner_than_a_pixel_keeps_its_density,
}

const SIDE: u32 = 120;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const COLOURS: Palette = Palette::NIGHT;

struct Studio {
    engine: GpuEngine,
    renderer: Renderer,
    camera: Camera,
}

struct Picture(Vec<u32>);

impl Picture {
    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        let [red, green, blue, _] = self.0[(y * SIDE + x) as usize].to_le_bytes();
        [red, green, blue]
    }

    /// Green grows steadily with density.
    fn greens(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|pixel| pixel.to_le_bytes()[1])
    }
}

impl Studio {
    fn new(grid: Grid, soup: Option<Soup>, cells: &Cells) -> Self {
        let engine = drawable_engine(grid);
        let renderer = Renderer::new(engine.gpu(), FORMAT);
        let camera = Camera::new(grid, Offset::new(SIDE.into(), SIDE.into()));
        let mut studio = Self { engine, renderer, camera };
        studio.arrange(soup, cells);
        studio
    }

    fn arrange(&mut self, soup: Option<Soup>, cells: &Cells) {
        self.engine.fill(soup).unwrap();
        self.engine.paint(cells, true).unwrap();
        self.engine.census().unwrap();
    }

    fn shoot(&mut self, centre: [f64; 2], pixels_per_cell: f64) -> Picture {
        self.camera.zoom(pixels_per_cell / self.camera.points_per_cell(), Offset::ZERO);
        let [x, y] =
            [0, 1].map(|axis| (centre[axis] - self.camera.centre()[axis]) * pixels_per_cell);
        self.camera.pan(Offset::new(x, y));

        let gpu = self.engine.gpu();
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let mut encoder = gpu.encoder();
        let mut pass = Renderer::begin_pass(
            &mut encoder,
            &target.create_view(&Default::default()),
            [255, 0, 255],
        );
        let viewport = Viewport { corner: [0; 2], size: [SIDE; 2], pixels_per_point: 1.0 };
        self.renderer.draw(&mut pass, &self.engine, &self.camera, viewport);
        drop(pass);
        gpu.run(encoder).unwrap();
        Picture(gpu.read_texels(&target, 0, SIDE).unwrap())
    }
}

/// Checks the middle of each cell's square, at three pixels a cell.
fn check_cells(grid: Grid, centre: Point) {
    let soup = Soup::default();
    let picture = Studio::new(grid, Some(soup), &Cells::default())
        .shoot([centre.x as f64, centre.y as f64], 3.0);
    for (column, row) in
        (0..SIDE / 3).flat_map(|row| (0..SIDE / 3).map(move |column| (column, row)))
    {
        let point = centre + Point::new(i64::from(column) - 20, i64::from(row) - 20);
        let expected = match grid.cell_at(point) {
            Some(cell) if soup.is_alive(cell) => COLOURS.alive,
            Some(_) => COLOURS.empty,
            None => COLOURS.outside,
        };
        assert_eq!(picture.at(3 * column + 1, 3 * row + 1), expected, "{point:?} on {grid:?}");
    }
}

fn each_cell_is_drawn_in_its_place_and_a_torus_repeats() {
    check_cells(Grid::new(33, 23, Edge::Torus), Point::new(4, -3));
    check_cells(Grid::new(70, 2100, Edge::Torus), Point::new(30, -20));
}

fn nothing_is_drawn_past_a_dead_edge() {
    check_cells(Grid::new(33, 23, Edge::Dead), Point::new(1, -3));
}

fn grid_lines_show_only_up_close_and_evenly() {
    let mut studio = Studio::new(Grid::new(200, 200, Edge::Torus), None, &Cells::default());
    let mut lines = |scale| {
        let picture = studio.shoot([0.0; 2], scale);
        (0..SIDE).filter(|&x| picture.at(x, 61) != COLOURS.empty).collect::<Vec<_>>()
    };
    assert!(lines(4.0).is_empty());
    // Every boundary falls exactly between two pixels, where rounding could go either way.
    for scale in 7..30 {
        assert_eq!(lines(scale.into()), Vec::from_iter((60 % scale..SIDE).step_by(scale as usize)));
    }
}

fn a_cell_far_from_the_origin_is_as_sharp_as_any() {
    let glider = library_cells("glider");
    let both = glider.iter().chain(glider.translated(Point::new(30_000, 0)).iter()).collect();
    let mut studio = Studio::new(Grid::new(65_536, 64, Edge::Torus), None, &both);
    let near = studio.shoot([1.37, 1.61], 29.0);
    assert!(near.greens().any(|green| green == COLOURS.alive[1]));
    assert!(near.0 == studio.shoot([30_001.37, 1.61], 29.0).0);
}

/// Stripes one cell wide are the worst case for sampling, which would see all or nothing.
fn density_shows_as_brightness_and_does_not_shimmer() {
    let grid = Grid::new(4096, 4096, Edge::Torus);
    let mut studio = Studio::new(grid, None, &Cells::default());
    let mut brightness = Vec::new();
    for word in [0x1111_1111, 0x5555_5555, u32::MAX] {
        let mut stripes = Cells::default();
        for y in -2048..2048 {
            (-64..64).for_each(|column| stripes.insert_word(Point::new(32 * column, y), word));
        }
        studio.arrange(None, &stripes);
        for cells_per_pixel in [4.0, 8.0, 13.0, 30.0] {
            let pictures =
                [0.0, 0.4, 1.0, 2.7].map(|shift| studio.shoot([shift; 2], 1.0 / cells_per_pixel));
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

fn a_lone_glider_shows_at_every_distance_and_place() {
    let grid = Grid::new(8191, 8009, Edge::Torus);
    let mut studio = Studio::new(grid, None, &Cells::default());
    // In the open, and on a corner that blocks of every size share.
    for (x, y) in [(3, 700), (0, 91)] {
        let centre = [x as f64 + 0.3, y as f64 + 0.8];
        let scales = [1.5, 3.0, 7.9, 8.0, 15.0, 16.0, 40.0, 130.0].map(|cells: f64| 1.0 / cells);
        studio.arrange(None, &library_cells("glider").translated(Point::new(x, y)));
        for scale in scales {
            let picture = studio.shoot(centre, scale);
            let around = (57..63).flat_map(|y| (57..63).map(move |x| (x, y)));
            let brightest = around.map(|(x, y)| picture.at(x, y)[1]).max().unwrap();
            assert!(brightest >= COLOURS.empty[1] + 45, "{brightest} at ({x}, {y}), scale {scale}");
        }
    }
}

fn a_torus_thinner_than_a_pixel_keeps_its_density() {
    let full = Soup { density: 1.0, seed: 0 };
    let mut studio = Studio::new(Grid::new(60_000, 3, Edge::Torus), Some(full), &Cells::default());
    for cells_per_pixel in [5.0, 400.0] {
        let picture = studio.shoot([0.0; 2], 1.0 / cells_per_pixel);
        assert!(picture.greens().all(|green| green == COLOURS.alive[1]), "{cells_per_pixel}");
    }
}
