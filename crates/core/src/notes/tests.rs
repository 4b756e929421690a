use std::sync::Arc;

use glam::DVec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::format::{Format, Pattern};

/// A glider whose top left cell is two columns and a row in from the file's corner, which is at 100, 200.
fn with_script(script: &str) -> Pattern {
    let comments = String::from_iter(script.lines().map(|line| format!("#C {line}\n")));
    Pattern::read(format!("#CXRLE Pos=100,200 Gen=8\n{comments}x = 5, y = 4\n$3bo$4bo$2b3o!").as_bytes()).unwrap()
}

fn notes_of(script: &str) -> Notes {
    Notes::clone(&with_script(script).description.notes)
}

fn at(x: i128, y: i128) -> Position {
    Position::middle_of(Point::new(x, y))
}

fn written_and_read(pattern: &Pattern, format: Format) -> Pattern {
    Pattern::read(pattern.write(format).unwrap().as_bytes()).unwrap()
}

const EVERYTHING: &str = r#"A glider. [[ X -3 Y 1.5 ZOOM -4 AUTOSTART GPS 20 STEP 3 STOP 40 LOOP 90 THEME 6 GRID OFF ]]
[[ COLOR ALIVE Red COLOUR 2 1 2 3 TRACK 1/4 .25 ANGLE 30 LABELSHADOW OFF
COLOR LABEL #ffa500 LABELSIZE 30 LABELALPHA .5 LABELANGLE 330 LABELT 2 50 4 LABELTRACK 0 -1/3 LABELVIEWDIST 20 ]]
[[ LABELZOOMRANGE 1 64 LABELALIGN LEFT LABEL 3 -1.25 8 FIXED "Say \"hi\" ]] [[ to\n\\ #G" ]]
[[ COLOR LABEL 240 240 240 LABELT ALL LABELTRACK FIXED LABEL 0 0 1/2 "plain" ]]
[[ ARROWSIZE 3 0.2 ARROW 0 0 4 4 2 FIXED POLYLINE 0 0 4 0 4 4 3 FIXED POLYFILL 0 0 4 0 4 4 3 FIXED ]]
[[ T 30 X 5 LINEAR ALL "On the way" PAUSE 2 ZOOM 16 POI POIT 12 POIPLAY GPS 5 X 1 THEME Fire "Here\nand why" ]]
That is all."#;

#[test]
fn labels_count_from_the_files_corner_and_the_camera_from_its_middle() {
    let pattern = with_script(EVERYTHING);
    assert_eq!(pattern.description.comments, "A glider.\nThat is all.\n");
    assert!(pattern.warnings.is_empty());
    let notes = &pattern.description.notes;
    let [label, plain, arrow, outline, filled] = &notes.annotations[..] else { panic!() };
    assert_eq!(label.kind, AnnotationKind::Label("Say \"hi\" ]] [[ to\n\\ #G".to_owned()));
    assert_eq!(label.points, [at(103, 198).plus(DVec2::new(0.0, 0.75))]);
    let style = AnnotationStyle {
        colour: Some([255, 165, 0]),
        opacity: 0.5,
        size: 30.0,
        angle: 330.0,
        alignment: TextAlignment::Left,
        zoom_range: Some(ZoomRange { furthest: 1.0, closest: 64.0 }),
        view_distance: Some(20.0),
        lifetime: Some(Lifetime { first: 10, last: 58, fade: 4 }),
        velocity: Velocity::new(Point::new(0, -1), 3),
        ..AnnotationStyle::OF_LABELS
    };
    assert_eq!(label.style, style);
    // It is not fixed, so it goes along with the camera.
    assert_eq!(notes.seen_at(plain, 8 + 40).points, [at(110, 210)]);
    assert_eq!((plain.zoom, plain.style.colour, plain.style.lifetime), (0.5, None, None));
    assert_eq!((&arrow.points[..], arrow.style.head), (&[at(100, 200), at(104, 204)][..], 0.2));
    assert_eq!((outline.anchor(), &filled.kind), (at(102, 202), &AnnotationKind::FilledOutline));

    let opening = CameraView { centre: at(99, 203).plus(DVec2::new(0.0, 0.5)), zoom: 0.25, aspect: 1.0 };
    assert_eq!(notes.opening_view, Some(opening));
    let playback = notes.playback;
    assert_eq!((playback.stops_at, playback.loops_at), (Some(48), Some(98)));
    assert!(playback.starts_running && playback.rate.unwrap().per_second() == 60.0);
    assert_eq!((notes.colours.theme.unwrap().name(), notes.colours.has_grid_lines), ("Inverse", Some(false)));
    assert_eq!(notes.colours.own[&ColourTarget::Alive], [255, 0, 0]);

    let [waypoint, pause, place] = &notes.places[..] else { panic!() };
    assert_eq!((waypoint.arrival, waypoint.generation, waypoint.is_steady), (Arrival::WithTheRun, Some(38), true));
    assert_eq!((pause.arrival, pause.view.centre.cell().x, pause.view.zoom), (Arrival::AfterPause(2.0), 107, 16.0));
    assert_eq!((&place.name[..], &place.caption[..], place.view.zoom), ("Here", "and why", 0.25));
    assert_eq!((place.generation, place.runs, place.rate.unwrap().per_second()), (Some(20), Some(true), 15.0));
    assert_eq!(Vec::from_iter(notes.commands_not_understood()), ["ANGLE 30", "LABELSHADOW OFF", "THEME Fire"]);
}

#[test]
fn every_format_keeps_the_notes_on_their_cells() {
    let pattern = with_script(EVERYTHING);
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(written_and_read(&pattern, format).description, pattern.description, "{format:?}");
    }
    // These two lose the generation, and the first also the position.
    for format in [Format::Plaintext, Format::Life106] {
        let read = written_and_read(&pattern, format);
        let scripts = [&read, &pattern].map(|pattern| {
            let text = pattern.write(Format::Rle).unwrap();
            text.split_once('\n').unwrap().1.to_owned()
        });
        assert_eq!(scripts[0], scripts[1], "{format:?}");
    }
}

#[test]
fn a_label_stays_with_its_ship_when_a_later_generation_is_saved() {
    let start = with_script(r#"[[ LABELTRACK 1/4 1/4 LABELT 0 9 0 LABEL 3 2 8 "Glider" POI POIT 4 ]]"#);
    let mut universe = start.to_universe().unwrap();
    universe.advance(1 << 70).unwrap();
    let later = Pattern { description: start.description, ..Pattern::from(&universe) };
    let text = later.write(Format::Rle).unwrap();
    assert!(text.contains(r#"LABEL 1 1 8 "Glider" ]]"#), "{text}");
    // LifeViewer knows nothing of a time before the file's own.
    assert!(text.contains("{lifescope LABELT -") && text.contains("{lifescope POI POIT -"), "{text}");
    let notes = written_and_read(&later, Format::Rle).description.notes;
    assert_eq!(notes.seen_at(&notes.annotations[0], 8).points, [at(103, 202)]);
    assert_eq!(notes.places[0].generation, Some(12));
}

#[test]
fn what_the_viewer_cannot_express_is_kept_from_it() {
    let mut pattern = with_script("");
    let far = at(1 << 100, -(1 << 61)).plus(DVec2::new(0.07, 0.5));
    let view = CameraView { centre: far, zoom: 3.5e-17, aspect: 1.75 };
    let notes = Notes {
        generation: 8,
        annotations: vec![Annotation::new(AnnotationKind::Label("a [[ STOP 1 ]] }".to_owned()), vec![far], 4.0)],
        places: vec![Place { rate: Some(PlaybackRate::of(1e9)), ..Place::new("Far".to_owned(), view) }],
        ..Notes::default()
    };
    pattern.description.notes = Arc::new(notes);
    assert!(!pattern.write(Format::Rle).unwrap().contains("[["));
    assert_eq!(written_and_read(&pattern, Format::Rle).description, pattern.description);
}

#[test]
fn prose_with_brackets_stays_prose() {
    for prose in ["See [[glider]].", "[[ 1, 2 ]] and [[ see also ]]", "[[ ZOOM 4 is never closed", "{{cite}} }"] {
        let pattern = with_script(prose);
        assert!(pattern.description.notes.is_empty());
        assert_eq!(pattern.description.comments, format!("{prose}\n"));
    }
}

#[test]
fn a_command_with_a_slip_is_kept_and_costs_no_other() {
    let notes = notes_of(r#"[[ LABEL 1 "no zoom" ZOOM big LINEAR X TITLE "A" PASTE g 1 2 RCW LABEL 1 2 3 "good" ]]"#);
    let mut kept = Vec::from_iter(notes.commands_not_understood());
    kept.sort();
    assert_eq!(kept, [r#"LABEL 1 "no zoom""#, "LINEAR X", "PASTE g 1 2 RCW", r#"TITLE "A""#, "ZOOM big"]);
    assert_eq!((notes.annotations.len(), notes.places.len(), notes.opening_view), (1, 0, None));
}

#[test]
fn a_loop_of_tracking_is_as_long_as_the_bold_lines_take_to_repeat() {
    assert_eq!(notes_of("[[ TRACKLOOP 4 1/4 1/4 ]]").playback.loops_at, Some(8 + 40));
    assert_eq!(notes_of("[[ TRACKLOOP 4 1/4 1/4 GRIDMAJOR 0 ]]").playback.loops_at, Some(8 + 4));
}

#[test]
fn notes_past_the_limit_are_told_of_and_kept() {
    let pattern = with_script(&"[[ LABEL 1 2 3 \"a\" ]]\n".repeat(MOST_ANNOTATIONS + 2));
    let notes = &pattern.description.notes;
    assert_eq!((notes.annotations.len(), notes.surplus_commands.len()), (MOST_ANNOTATIONS, 2));
    assert!(pattern.warnings[0].contains("10,000 labels"), "{:?}", pattern.warnings);
    assert_eq!(pattern.write(Format::Rle).unwrap().matches("LABEL ").count(), MOST_ANNOTATIONS + 2);
}

#[test]
fn notes_move_with_a_pattern_that_is_centred_in_new_edges() {
    let pattern = Pattern::read(b"#C [[ LABEL 11 1 8 \"Block\" ]]\nx = 12, y = 2\n10b2o$10b2o!").unwrap();
    let centred = pattern.under(&"B3/S23:T20,20".parse().unwrap()).unwrap();
    assert_eq!(centred.description.notes.annotations[0].points, [at(0, 0)]);
    assert_eq!(centred.cells.bounds().unwrap().last(), Point::new(0, 0));
}

#[test]
fn no_jumble_of_commands_panics_or_changes_once_it_has_been_written() {
    let extremes = "1e308 -1e308 1/0 NaN 170141183460469231731687303715884105727 -9223372036854775808 999999999/7 \"";
    let words = Vec::from_iter(EVERYTHING.split_whitespace().chain(extremes.split(' ')));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..2000 {
        let mut script = Vec::from_iter(EVERYTHING.split_whitespace());
        for _ in 0..8 {
            let index = random.random_range(0..script.len());
            script[index] = words[random.random_range(0..words.len())];
        }
        let pattern = with_script(&script.join(" "));
        let again = written_and_read(&pattern, Format::Rle);
        assert_eq!(again.cells, pattern.cells);
        let has_only_commands = pattern.description.notes.commands_not_understood().count() <= 3
            && !pattern.description.comments.contains("[[");
        if has_only_commands {
            // A broken command is kept, but need not stay beside the same annotation.
            let drawn = |pattern: &Pattern| {
                let annotations = pattern.description.notes.annotations.iter().cloned();
                Vec::from_iter(annotations.map(|annotation| Annotation { other_commands: Vec::new(), ..annotation }))
            };
            assert_eq!(drawn(&again), drawn(&pattern), "{script:?}");
        }
    }
}

#[test]
fn a_command_of_style_that_is_not_understood_stays_after_the_labels_that_it_came_after() {
    let file = "#C [[ LABEL 1 1 4 \"A\" LABELSHADOW OFF ]]\nx = 1, y = 1\no!";
    let written = Pattern::read(file.as_bytes()).unwrap().write(Format::Rle).unwrap();
    assert!(written.find("LABELSHADOW").unwrap() > written.find("LABEL 1").unwrap());
}
