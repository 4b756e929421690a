//! What views hold.

use super::*;

#[test]
fn what_has_not_changed_is_not_made_again() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    caller.gets_updates_unencoded = true;
    caller.view_request.ghost =
        Some(GhostRequest::Stamp(HeldStamp::new(1, Arc::new(pattern("3o!"))), Point::new(5, 5)));
    caller.view_request.explained_area = Some(Rect::centred(5, 5));
    caller.view_request.overview_size = Some((9, 9));
    let parts = |view: &DocumentView| {
        let (ghost, explanations): (&Arc<GhostView>, &Arc<CellExplanations>) =
            (view.ghost.as_ref().unwrap(), view.explanations.as_ref().unwrap());
        let overview: &Arc<Overview> = view.overview.as_ref().unwrap();
        [
            Arc::as_ptr(&view.cells).addr(),
            Arc::as_ptr(ghost).addr(),
            Arc::as_ptr(explanations).addr(),
            Arc::as_ptr(overview).addr(),
        ]
    };
    let first = caller.ask([]).clone();
    assert_eq!(
        parts(caller.ask([DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::All)), DocumentCommand::Undo])),
        parts(&first)
    );
    let after_edit = parts(caller.ask([dot(9, 9)]));
    assert_eq!(std::array::from_fn(|part| after_edit[part] == parts(&first)[part]), [false, true, false, false]);
}

#[test]
fn a_view_goes_with_a_ship_for_as_long_as_it_is_there() {
    let mut caller = TestClient::new(Threading::Caller, "bo$2bo$3o999$1001b2o$1001b2o!");
    let ship = task::finish(TrackedShip::at(&caller.copy().pattern, Point::new(1, 2), 1 << 30)).unwrap();
    caller.view_request.following = Some(FollowedShip { ship: Arc::new(ship), seen_at: 0 });
    let view = caller.ask([DocumentCommand::GoTo(2001.into())]);
    assert!(
        matches!(view.ship, Some(ShipSighting { is_there: true, .. })) && view.cells.values().iter().sum::<u8>() == 5
    );
    assert!(matches!(
        caller.ask([DocumentCommand::GoTo(5000.into())]).ship,
        Some(ShipSighting { is_there: false, .. })
    ));
}

#[test]
fn a_view_tells_of_the_run_and_its_edits() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let settings = EngineSettings { engine: Some(Engine::HashLife), ..EngineSettings::default() };
    caller.ask([DocumentCommand::Configure(settings), DocumentCommand::GoTo(4.into())]);
    let view = caller.ask([
        dot(9, 9),
        DocumentCommand::Edit(DocumentEdit::Describe(PatternDescription::typed("Mine", "", ""))),
        DocumentCommand::GoTo(6.into()),
    ]);
    assert_eq!((view.population, view.span.clone(), &view.edited_generations[..]), (5.into(), 0..=6, &[4][..]));
    assert_eq!((view.engine, view.description.name.as_deref(), view.jump), (Engine::HashLife, Some("Mine"), None));
    assert!(view.bytes > 0 && !view.is_at_start && view.to_undo.map(EditKind::label) == Some("the description"));

    let view = caller.ask([
        DocumentCommand::Step,
        DocumentCommand::Pause,
        DocumentCommand::GoTo(99.into()),
        DocumentCommand::CancelJump,
    ]);
    assert_eq!(view.generation, 6);
    let view = caller.ask([DocumentCommand::Reset]);
    assert_eq!((view.is_at_start, view.bounds), (true, Some(Rect { x: 0, y: 0, width: 3, height: 3 })));
    let view = caller.ask([
        DocumentCommand::SetRule("HighLife".parse().unwrap()),
        DocumentCommand::Replace(new_id(), DocumentContents::Empty),
    ]);
    assert_eq!((view.bounds, view.rule.name()), (None, Some("HighLife")));
}

#[test]
fn each_way_of_selecting_and_filling_reaches_the_view() {
    let mut caller = TestClient::new(Threading::Caller, "5o$o3bo$5o8$2o$2o!");
    let corners = [(-1, 9), (3, 9), (3, 13), (-1, 13)].map(|(x, y)| Point::new(x, y));
    for selecting in [SelectionRequest::Lasso(corners.to_vec(), 0), SelectionRequest::ObjectAt(Point::new(0, 10))] {
        let selection = caller.ask([DocumentCommand::Edit(DocumentEdit::Select(selecting))]).selection.clone().unwrap();
        assert!(
            !selection.is_rectangle() && selection.contains(Point::new(1, 11)) && !selection.contains(Point::new(0, 0))
        );
    }
    let block = caller.view.selection.clone().unwrap();
    let full = SelectionEdit::Fill(Soup { percent: 100, seed: 0 });
    assert_eq!(caller.ask([DocumentCommand::Edit(DocumentEdit::ChangeSelected(full))]).population, 12 + 16);
    let middle = Point::new(2, 1);
    let nothing = DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::Nothing));
    let view = caller.ask([
        nothing,
        DocumentCommand::Edit(DocumentEdit::Erase(Box::new(block))),
        DocumentCommand::Edit(DocumentEdit::Flood { cell: middle, state: 1 }),
    ]);
    assert_eq!((view.population, view.cells.state(middle), &view.selection), (15.into(), Some(1), &None));
    let brush = Brush { symmetry: DrawingSymmetry::BothMirrors, ..Brush::default() };
    assert_eq!(
        caller
            .ask([DocumentCommand::Edit(DocumentEdit::DrawOn { from: Point::new(9, 9), to: Point::new(10, 9), brush })])
            .population,
        23
    );
    assert!(
        matches!(caller.reports.last(), Some(OwnerReport::Changed(ReportedChange::Edited { outside })) if *outside == 0)
    );
}

#[test]
fn a_view_request_gets_ghosts_explanations_and_an_overview() {
    let mut caller = TestClient::new(Threading::Caller, "3o!");
    let brush = Brush { symmetry: DrawingSymmetry::TopBottom, ..Brush::default() };
    let line = GhostRequest::Shape { shape: DrawnShape::Line, from: Point::new(0, 5), to: Point::new(1, 5), brush };
    for (ghost, expected) in [
        (line, vec![(0, -5), (1, -5), (0, 5), (1, 5)]),
        (GhostRequest::Selection(Point::new(0, 7)), vec![(0, 7), (1, 7), (2, 7)]),
    ] {
        caller.view_request.ghost = Some(ghost);
        let GhostView { blocks, corner } =
            &**caller.ask([DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::All))]).ghost.as_ref().unwrap();
        let shown = blocks.values().iter().enumerate().filter(|(_, value)| **value != 0).map(|(index, _)| index);
        let cell = |index| {
            (
                (corner.0 + index % blocks.frame().width) as i128 - 20,
                (corner.1 + index / blocks.frame().width) as i128 - 20,
            )
        };
        assert_eq!(Vec::from_iter(shown.map(cell)), expected);
    }
    let row = Rect { x: 0, y: 0, width: 3, height: 1 };
    caller.view_request.explained_area = Some(row);
    caller.view_request.overview_size = Some((9, 9));
    let view = caller.ask([]);
    let (explanations, overview) = (view.explanations.as_ref().unwrap(), view.overview.as_ref().unwrap());
    assert_eq!(
        (explanations.area, Vec::from_iter(explanations.cells.iter().map(|cell| cell.neighbours))),
        (row, vec![Some(1), Some(2), Some(1)])
    );
    assert_eq!((overview.bounds, overview.blocks.values()), (row, &[1, 1, 1][..]));
}

#[test]
fn a_replay_fills_the_gap_that_a_jump_leaves() {
    let mut caller = TestClient::new(Threading::Caller, "b2o$2o$bo!");
    caller.view_request.wants_log = true;
    assert!(caller.ask([DocumentCommand::GoTo(200.into())]).log_has_gaps);
    let DocumentAnswer::PopulationReplay(replay) = caller.answer(DocumentQuestion::PopulationReplay) else { panic!() };
    let view = caller.ask([DocumentCommand::AddSamples(task::finish(replay.sample_populations()))]);
    assert!(!view.log_has_gaps && view.log.as_ref().unwrap().samples().count() == 201);
}

#[test]
fn the_ghost_of_triangles_is_where_they_will_land() {
    let triangles = "x = 0, y = 0, rule = R1,C0,S3-5,B4,NL:T22,20\n";
    let mut caller = TestClient::new(Threading::Caller, &format!("{triangles}!"));
    let stamp = HeldStamp::new(1, Arc::new(pattern(&format!("{triangles}o!"))));
    let ghost_cell = |caller: &mut TestClient, ghost: GhostRequest| {
        caller.view_request.ghost = Some(ghost);
        let GhostView { blocks, corner } = &**caller.ask([]).ghost.as_ref().unwrap();
        let (index, width) = (blocks.values().iter().position(|&value| value != 0).unwrap(), blocks.frame().width);
        Point::new((corner.0 + index % width) as i128 - 20, (corner.1 + index / width) as i128 - 20)
    };
    for centre in [Point::new(3, 2), Point::new(4, 2)] {
        let shown = ghost_cell(&mut caller, GhostRequest::Stamp(stamp.clone(), centre));
        let place = DocumentCommand::Edit(DocumentEdit::Place { stamp: stamp.clone(), centre, mode: PasteMode::Or });
        assert_eq!(
            caller
                .ask([place, DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::All))])
                .bounds
                .unwrap()
                .corner(),
            shown
        );
        // The grid's corner is at -11,-10, and the stamp's cell was in it.
        assert_eq!((shown.x + shown.y).rem_euclid(2), 1);

        let shown = ghost_cell(&mut caller, GhostRequest::Selection(centre));
        let view = caller.ask([DocumentCommand::Edit(DocumentEdit::ChangeSelected(SelectionEdit::Move(centre)))]);
        assert_eq!(view.bounds.unwrap().corner(), shown);
        caller.ask([DocumentCommand::Undo, DocumentCommand::Undo]);
    }
}

#[test]
fn an_answer_does_not_wait_for_a_view_and_the_view_still_comes() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    caller.view_request.interval = Duration::from_secs(3600);
    caller.ask([]);
    let commands = vec![DocumentCommand::Ask(QuestionId(7), DocumentQuestion::Copy)];
    caller.handle.send(OwnerRequest { commands, view_request: caller.view_request.clone(), is_held: false });
    let update = caller.handle.update_by(None).unwrap();
    assert!(
        update.state.is_none() && matches!(update.reports[..], [OwnerReport::Answer { question: QuestionId(7), .. }])
    );

    let mut caller = TestClient::new(Threading::OwnThread, GLIDER);
    caller.view_request.interval = Duration::from_millis(20);
    caller.ask([]);
    assert_eq!(caller.copy().pattern.cells.population(), 5);
}
