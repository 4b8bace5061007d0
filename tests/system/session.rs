//! A session by itself, with no window, no thread and no adapter.

use std::time::{Duration, Instant};

use zivot::session::{Distance, Queries, Reply, Request};

use crate::prelude::*;
use crate::support::{assert_same_cells, reference_after, rule};

const GRID: Grid = Grid::new(150, 140, Edge::Torus);

fn engines() -> [Box<dyn Engine>; 2] {
    let limit = MemoryLimit::default();
    [Box::new(CpuEngine::new(limit)), Box::new(ReferenceEngine::new(limit))]
}

fn on_soup(engine: Box<dyn Engine>) -> Session {
    let overrides = Overrides { grid: Some(GRID), ..Overrides::default() };
    let document = Box::new(Document::of_soup(Soup::default(), &overrides));
    Session::new(engine, Opening::Document(document, None)).unwrap()
}

fn ask(session: &mut Session, request: Request) -> Reply {
    let reply = session.request(request, &Progress::default()).unwrap();
    while session.wait().is_some() {
        session.poll(Instant::now(), Duration::from_millis(5), &Progress::default()).unwrap();
    }
    reply
}

fn cells(session: &Session) -> Cells {
    session.world().cells().unwrap()
}

#[test]
fn requests_step_edit_and_undo_on_any_engine() {
    for mut session in engines().map(on_soup) {
        let start = cells(&session);
        ask(&mut session, Request::SetStepSize(7.into()));
        ask(&mut session, Request::Step(Distance::StepSize));
        let stepped = reference_after(GRID, &Rule::LIFE, &start, 0..7);
        assert_same_cells(&cells(&session), &stepped, "stepped");

        let area = Rect::centred(Size::new(31, 20));
        for request in
            [Request::BeginGesture("Select"), Request::Select(Some(area)), Request::EndGesture]
        {
            ask(&mut session, request);
        }
        ask(&mut session, Request::Selection(OnSelection::Invert));
        let inverse = Cells::filling(area).without(&stepped);
        let cell = inverse.iter().next().unwrap();
        session.set_queries(Queries { cell: Some(cell), ..Queries::default() });
        let status = session.status();
        assert_eq!(status.answers.selected_population, Some(inverse.exact_population()));
        assert_eq!((status.answers.cell, status.undo_name), (Some((cell, 1)), Some("Invert")));

        (0..3).for_each(|_| _ = ask(&mut session, Request::Undo));
        assert_same_cells(&cells(&session), &start, "undone");
    }
}

#[test]
fn another_engine_takes_over_with_the_cells_and_the_history() {
    let [first, second] = engines();
    let mut session = on_soup(first);
    let (start, brain) = (cells(&session), rule("Brian's Brain"));
    ask(&mut session, Request::GoTo(5.into()));
    ask(
        &mut session,
        Request::Switch { rule: Some(brain.clone().into()), grid: None, may_crop: false },
    );
    ask(&mut session, Request::GoTo(8.into()));
    session.move_to(second, &Progress::default()).unwrap();
    ask(&mut session, Request::GoTo(12.into()));
    let at_switch = reference_after(GRID, &Rule::LIFE, &start, 0..5);
    assert_same_cells(&cells(&session), &reference_after(GRID, &brain, &at_switch, 5..12), "on");
    ask(&mut session, Request::GoTo(3.into()));
    assert_same_cells(&cells(&session), &reference_after(GRID, &Rule::LIFE, &start, 0..3), "back");
    assert_eq!(session.status().engine.name, "reference");
}

#[test]
fn a_soup_that_is_cancelled_on_the_way_leaves_everything_as_it_was() {
    let [engine, _] = engines();
    let mut session = on_soup(engine);
    let (start, progress) = (cells(&session), Progress::default());
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.counts()[0] == 0 {
                std::thread::yield_now();
            }
            progress.cancel();
        });
        session.request(
            Request::Soup(Grid::new(65_536, 65_536, Edge::Torus), Soup::default()),
            &progress,
        )
    });
    let [done, total] = progress.counts();
    assert!(outcome.is_err() && done < total && total == 1 << 32);
    assert!(cells(&session) == start && session.status().undo_name.is_none());
}
