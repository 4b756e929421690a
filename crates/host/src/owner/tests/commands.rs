//! What commands do to a document, and what the owner reports of them.

use super::*;

#[test]
fn a_thread_and_slices_end_the_same() {
    let ends = [Threading::OwnThread, Threading::Caller].map(|threading| {
        let mut caller = TestClient::new(threading, GLIDER);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let stamp = HeldStamp {
            id: 1,
            pattern: Arc::new(pattern(GLIDER)),
            changes: vec![StampChange::Turn(TurnOrFlip::Clockwise), StampChange::Advance],
        };
        let mut command = || {
            let cell = Point::new(random.random_range(-9..9), random.random_range(-9..9));
            match random.random_range(0..14) {
                0 => DocumentCommand::Undo,
                1 => DocumentCommand::Redo,
                2 => DocumentCommand::GoTo(random.random_range(0..30).into()),
                3 => DocumentCommand::StepBack,
                4 => DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::Rectangle(Rect::spanning(
                    cell,
                    Point::default(),
                )))),
                5 => DocumentCommand::Edit(DocumentEdit::ChangeSelected(SelectionEdit::Move(cell))),
                6 => DocumentCommand::Edit(DocumentEdit::Place {
                    stamp: stamp.clone(),
                    centre: cell,
                    mode: PasteMode::Xor,
                }),
                7 => DocumentCommand::Replace(
                    new_id(),
                    DocumentContents::Soup(
                        Soup { percent: 40, seed: 1 },
                        Rect::centred(9, 9),
                        lifescope_world::document::DrawingSymmetry::None,
                    ),
                ),
                8 => DocumentCommand::Step,
                9 => DocumentCommand::StepBy(3),
                10 => DocumentCommand::Edit(DocumentEdit::ReplaceSelected(pattern(GLIDER).cells)),
                _ => dot(cell.x, cell.y),
            }
        };
        let seen = Vec::from_iter((0..400).map(|_| caller.ask([command()]).cells.values().to_vec()));
        (seen, caller.copy().pattern)
    });
    assert!(ends[0] == ends[1] && !ends[0].1.cells.is_empty());
}

#[test]
fn a_replaced_world_is_closed_with_its_last_state_before_the_next_opens() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let first = caller.view.revision.document;
    caller.ask([dot(9, 9), open("3o!"), DocumentCommand::Undo]);
    let [
        OwnerReport::Changed(_),
        OwnerReport::Closed(last, edit_status),
        OwnerReport::Opened(second),
        OwnerReport::Closed(..),
        OwnerReport::Opened(back),
    ] = &caller.reports[..]
    else {
        panic!("{:?}", caller.reports)
    };
    assert_eq!(
        (edit_status.revision.document, last.present.cells.population(), edit_status.is_edited),
        (first, 6.into(), true)
    );
    assert!(second.has_replaced(edit_status.revision) && back.document == first);
}

#[test]
fn a_command_for_an_old_revision_is_dropped() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let jump = |revision| DocumentCommand::IfStill(revision, Box::new(DocumentCommand::GoTo(8.into())));
    for change in [open(GLIDER), dot(9, 9)] {
        assert_eq!(caller.ask([change, jump(caller.view.revision)]).generation, 0);
        assert!(matches!(caller.reports.last(), Some(OwnerReport::Outdated)));
    }
    assert_eq!(caller.ask([jump(caller.view.revision)]).generation, 8);
}

#[test]
fn steps_wait_for_a_hold_and_a_question_and_only_so_many_are_owed() {
    let mut caller = TestClient::new(Threading::OwnThread, GLIDER);
    caller.is_held = true;
    assert_eq!(caller.ask([DocumentCommand::Run { generations: 100, most_owed: 7, grain: 1 }]).generation, 0);
    caller.is_held = false;
    let view = caller.ask([DocumentCommand::SetRule("B3/S23:T2,2".parse().unwrap())]);
    assert!(view.generation == 0 && view.would_crop.is_some());
    assert_eq!(caller.ask([DocumentCommand::RefuseCrop]).generation, 7);
}

#[test]
fn names_failures_and_limits_are_reported() {
    let mut caller = TestClient::new(Threading::Caller, &format!("#CXRLE Gen={}\nx = 3, y = 3\n{GLIDER}", u128::MAX));
    let pointed_at = Point::new(1, 2);
    caller.ask([
        DocumentCommand::NameObject(pointed_at),
        DocumentCommand::Edit(DocumentEdit::ChangeSelected(SelectionEdit::Invert)),
        DocumentCommand::Step,
    ]);
    let [
        OwnerReport::Object { cell, revision, object: Some(object) },
        OwnerReport::Failed(error),
        OwnerReport::Stopped(limit),
    ] = &caller.reports[..]
    else {
        panic!("{:?}", caller.reports)
    };
    assert_eq!((*cell, *revision, object.identity.name), (pointed_at, caller.view.revision, Some("Glider")));
    assert_eq!((error, limit), (&EditError::NothingSelected, &LimitError::TooLate));
}

#[test]
fn a_history_brings_back_the_design_and_its_edits() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    for command in [
        DocumentCommand::GoTo(4.into()),
        dot(9, 9),
        DocumentCommand::GoTo(20.into()),
        DocumentCommand::GoTo(8.into()),
        DocumentCommand::Rest,
    ] {
        caller.ask([command]);
    }
    let DocumentAnswer::DocumentHistory(history) = caller.answer(DocumentQuestion::DocumentHistory) else { panic!() };
    let before = caller.view.clone();
    assert!(history.is_in_order() && before.edit_status.has_run && before.edit_status.is_edited);
    assert!(
        !DocumentHistory { furthest: 7, ..history.clone() }.is_in_order()
            && DocumentHistory::of(pattern(GLIDER)).is_in_order()
    );

    let mut other = TestClient::new(Threading::Caller, "3o!");
    let view = other.ask([DocumentCommand::Replace(new_id(), DocumentContents::History(Box::new(history)))]);
    assert_eq!((view.generation, &view.span, view.cells.values()), (8, &(0..=20), before.cells.values()));
    assert_eq!(other.ask([DocumentCommand::Reset]).edited_generations, [4]);
    assert_eq!(other.copy().pattern.cells, pattern(GLIDER).cells);
    assert_eq!(other.ask([DocumentCommand::GoTo(4.into())]).population, 6);
    assert_eq!(other.copy().revision, other.view.revision);
}

#[test]
fn only_a_history_with_no_cells_and_no_words_is_blank() {
    let [empty, named, drawn] =
        ["x = 0, y = 0\n!", "#N Plan\nx = 0, y = 0\n!", GLIDER].map(|rle| DocumentHistory::of(pattern(rle)));
    let died_out = DocumentHistory { present: empty.present.clone(), ..drawn };
    assert!(empty.is_blank() && !named.is_blank() && !died_out.is_blank());
    assert_eq!(named.named_as_copy().description.name.unwrap(), "Plan (copy)");
}

#[test]
fn edits_that_leave_the_timeline_are_counted_once() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let dropped = |caller: &mut TestClient, commands: Vec<DocumentCommand>| {
        for command in commands {
            caller.ask([command]);
        }
        Vec::from_iter(
            caller
                .reports
                .drain(..)
                .filter_map(|report| if let OwnerReport::Dropped(count) = report { Some(count) } else { None }),
        )
    };
    let go = |generation: u128| DocumentCommand::GoTo(generation.into());
    assert_eq!(
        dropped(&mut caller, vec![go(4), dot(9, 9), go(8), dot(9, 9), dot(12, 9), go(12), DocumentCommand::Reset]),
        [0; 0]
    );
    let more = DocumentCommand::Edit(DocumentEdit::DrawOn {
        from: Point::new(9, 9),
        to: Point::new(12, 9),
        brush: Brush::default(),
    });
    assert_eq!(dropped(&mut caller, vec![dot(9, 9), more, DocumentCommand::Undo]), [2]);
    assert_eq!(caller.view.edited_generations, [4, 8]);
}

#[test]
fn a_reset_that_begins_a_new_run_counts_the_edit_that_it_leaves_from() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    caller.ask([DocumentCommand::GoTo(4.into())]);
    caller.ask([dot(9, 9), DocumentCommand::SetRule("HighLife".parse().unwrap()), DocumentCommand::Reset]);
    assert!(matches!(caller.reports.last(), Some(OwnerReport::Dropped(1))), "{:?}", caller.reports);
}

#[test]
fn every_edit_that_the_memory_cannot_hold_is_reported() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let soup = DocumentContents::Soup(Soup { percent: 40, seed: 1 }, Rect::centred(1000, 1000), DrawingSymmetry::None);
    let settings = EngineSettings { engine: Some(Engine::Tiles), memory: 16 << 20 };
    caller.ask([DocumentCommand::Configure(settings), DocumentCommand::Replace(new_id(), soup)]);
    for x in 0..36 {
        caller.ask([DocumentCommand::Step]);
        caller.ask([DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::Rectangle(Rect {
            x,
            y: 900,
            width: 1,
            height: 1,
        })))]);
        caller.ask([if x % 2 == 0 {
            dot(x, 900)
        } else {
            DocumentCommand::Edit(DocumentEdit::ChangeSelected(SelectionEdit::Invert))
        }]);
    }
    let forgotten = |report: &OwnerReport| if let OwnerReport::Forgot(count) = report { *count } else { 0 };
    let reported: usize = caller.reports.iter().map(forgotten).sum();
    assert!(reported > 0 && !caller.reports.iter().any(|report| matches!(report, OwnerReport::Dropped(_))));
    assert_eq!(reported + caller.view.edited_generations.len(), 36);
}

#[test]
fn cut_removes_just_what_it_copied() {
    let mut caller = TestClient::new(Threading::Caller, "bo4b3o$2bo17b3o$3o!");
    caller.ask([DocumentCommand::Edit(DocumentEdit::Select(SelectionRequest::Rectangle(Rect {
        x: 0,
        y: 0,
        width: 3,
        height: 3,
    })))]);
    caller.ask((0..24).map(|_| DocumentCommand::Edit(DocumentEdit::ChangeSelected(SelectionEdit::AdvanceInside))));
    let copy = caller.copy();
    assert_eq!(copy.selected_or_all().unwrap().cells.population(), 5);
    caller.ask([DocumentCommand::Edit(DocumentEdit::Erase(Box::new(copy.selection.unwrap())))]);
    assert_eq!(caller.copy().pattern.cells, pattern("6b3o$20b3o!").cells);
}

#[test]
fn a_transaction_is_one_step_of_undo_or_none() {
    let mut caller = TestClient::new(Threading::Caller, GLIDER);
    let row = |y| DocumentEdit::Draw {
        shape: DrawnShape::Line,
        from: Point::new(0, y),
        to: Point::new(2, y),
        brush: Brush::default(),
    };
    let transaction = |edits| DocumentCommand::Transaction { kind: EditKind::Placing, edits };
    assert_eq!(caller.ask([transaction(vec![row(6), row(9)])]).population, 11);
    assert_eq!(caller.ask([DocumentCommand::Undo]).population, 5);

    let before = caller.view.revision;
    let view = caller.ask([transaction(vec![row(6), DocumentEdit::ChangeSelected(SelectionEdit::Invert)])]);
    assert_eq!(
        (view.revision, view.population, (view.to_undo, view.to_redo)),
        (before, 5.into(), (None, Some(EditKind::Placing)))
    );
    assert!(matches!(caller.reports.last(), Some(OwnerReport::Failed(EditError::NothingSelected))));
}
