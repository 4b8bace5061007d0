use super::*;
use crate::engine::{MemoryLimit, ReferenceEngine};
use crate::format;
use crate::grid::{Edge, Point, Rect, Size};
use crate::library;

fn scene(rle: &str, size: &str) -> Result<(Scene, Option<String>), WorldError> {
    let overrides = Overrides { size: size.parse().ok(), ..Overrides::default() };
    Scene::of_pattern(&format::read(rle.as_bytes()).unwrap(), &overrides)
}

fn world(scene: Scene) -> World {
    World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene).unwrap()
}

fn cells(world: &World) -> Cells {
    world.engine().cells().unwrap()
}

#[test]
fn patterns_go_where_golly_puts_them() {
    let corner = |rle| {
        let (scene, warning) = scene(rle, "20x10").unwrap();
        let corner = scene.start.drawn.bounds().unwrap().top_left;
        (corner.x, corner.y, warning.is_some())
    };
    assert_eq!(corner("x = 3, y = 1\n3o!"), (-1, 0, false));
    assert_eq!(corner("x = 9, y = 6\n$b3o!"), (-3, -2, false));
    assert_eq!(corner("x = 1, y = 1\n4o!"), (-2, 0, false));
    assert_eq!(corner("#CXRLE Pos=6,-5\nx = 4, y = 1\nb3o!"), (7, -5, false));
    assert_eq!(corner("#CXRLE Pos=7,-5\nx = 4, y = 1\nb3o!"), (-1, 0, true));
}

#[test]
fn a_pattern_larger_than_the_grid_is_refused_with_both_sizes() {
    let message = scene("21o!", "20x10").unwrap_err().to_string();
    assert!(message.contains("21×1") && message.contains("20×10"), "{message}");
}

#[test]
fn a_pattern_with_no_size_starts_at_the_origin_of_the_open_plane() {
    let scene = scene("x = 5, y = 3\n$b3o!", "").unwrap().0;
    assert_eq!(scene.grid, Grid::OPEN);
    assert_eq!(scene.start.drawn.bounds().unwrap().top_left, Point::new(1, 1));
}

#[test]
fn a_pattern_with_an_edge_but_no_size_gets_room() {
    let overrides = Overrides { edge: Some(Edge::Torus), ..Overrides::default() };
    for (rle, width) in [("o!", 2048), ("o4000bo!", 5120)] {
        let pattern = format::read(rle.as_bytes()).unwrap();
        let grid = Scene::of_pattern(&pattern, &overrides).unwrap().0.grid;
        assert_eq!(grid, Grid::new(width, 2048, Edge::Torus));
    }
}

#[test]
fn resizing_keeps_a_glider_on_the_seam_whole() {
    let mut world = world(scene("bo$2bo$3o!", "20").unwrap().0);
    let glider = cells(&world);
    world.advance(40, None).unwrap();
    world.reshape(Grid::new(50, 50, Edge::Torus)).unwrap();
    assert_eq!(cells(&world), glider.translated(Point::new(10, 10)));
    world.reshape(Grid::new(5, 5, Edge::Dead)).unwrap();
    assert_eq!((cells(&world), world.generation()), (glider, &40.into()));
}

#[test]
fn a_grid_too_small_for_the_cells_gets_the_middle_of_them() {
    let mut world = world(scene("9o$o3bo3bo$9o!", "20").unwrap().0);
    let middle = Rect::centred(Size::new(3, 9));
    let kept = cells(&world).inside(middle);
    world.reshape(Grid::new(3, 9, Edge::Dead)).unwrap();
    assert_eq!((kept.population(), cells(&world)), (7, kept));
}

#[test]
fn a_rule_with_b0_and_no_background_never_gets_an_open_grid() {
    let (rule, rle) = ("R2,C3,S1,B0".parse().unwrap(), "x = 1, y = 1, rule = R2,C3,S1,B0\no!");
    let engine = Box::new(ReferenceEngine::new(MemoryLimit::default()));
    assert!(matches!(World::new(engine, &scene(rle, "").unwrap().0), Err(WorldError::NeedsBounds)));
    let opened =
        world(scene(rle, "9").unwrap().0).reshape(Grid::with_open_zeros(0, 9, Edge::Torus));
    assert!(matches!(opened, Err(WorldError::NeedsBounds)));
    let switched = world(scene("o!", "").unwrap().0).set_rule(rule);
    assert!(matches!(switched, Err(WorldError::NeedsBounds)));
}

#[test]
fn the_generation_counter_stops_at_its_limit() {
    let text = format!("#CXRLE Gen={}\n3o!", BigCount::last_generation() - 1);
    let mut world = world(scene(&text, "8").unwrap().0);
    assert!(matches!(world.advance(2, None), Err(WorldError::EndOfTime)));
    assert_eq!(world.advance(1, None).unwrap(), 1);
}

/// Populations, periods and displacements are the published ones.
#[test]
fn library_patterns_do_what_they_are_known_to() {
    let periodic = [
        ("block", 4, 1, (0, 0)),
        ("beehive", 6, 1, (0, 0)),
        ("loaf", 7, 1, (0, 0)),
        ("boat", 5, 1, (0, 0)),
        ("bi-block", 8, 1, (0, 0)),
        ("blinker", 3, 2, (0, 0)),
        ("toad", 6, 2, (0, 0)),
        ("beacon", 6, 2, (0, 0)),
        ("pulsar", 48, 3, (0, 0)),
        ("glider", 5, 4, (-1, -1)),
        ("lightweight spaceship", 9, 4, (-2, 0)),
        ("gosper glider gun", 36, 30, (0, 0)),
        ("puffer 1", 44, 128, (0, -64)),
        ("blinker puffer 1", 37, 8, (-4, 0)),
        ("space rake", 65, 20, (10, 0)),
    ];
    for (name, population, period, (dx, dy)) in periodic {
        let overrides = Overrides { size: Some(Size::new(64, 192)), ..Overrides::default() };
        let mut world =
            world(Scene::of_pattern(&library::find(name).unwrap().pattern, &overrides).unwrap().0);
        assert_eq!(world.population().unwrap(), population, "{name}");
        let expected = cells(&world).translated(Point::new(dx, dy));
        world.advance(period, None).unwrap();
        let found: Vec<Point> = cells(&world).iter().collect();
        assert!(expected.iter().all(|cell| found.contains(&cell)), "{name}");
        let kind = library::find(name).unwrap().category.kind().unwrap();
        let emits = ["Guns", "Puffers"].contains(&kind.heading);
        assert_eq!(found.len() as u64 > population, emits, "{name}");
    }
}
