//! Cells that a viewer's script adds to a run.

use lifescope::{Format, Pattern};

use super::{cells, read, states, warnings};

type Place = (i128, i128);

/// Under a rule in which nothing ever changes.
fn file(script: &str) -> String {
    format!("#C [[ {script} ]]\nx = 2, y = 1, rule = B/S012345678\n2o!")
}

fn after(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = pattern.to_universe().unwrap();
    universe.advance(generations).unwrap();
    Pattern::from(&universe)
}

/// Besides the file's own two, which it checks.
fn added(pattern: &Pattern, generations: u128) -> Vec<Place> {
    let mut all = Vec::from_iter(states(&after(pattern, generations)).into_iter().map(|(x, y, _)| (x, y)));
    let count = all.len();
    all.retain(|cell| ![(0, 0), (1, 0)].contains(cell));
    assert_eq!(all.len() + 2, count);
    all
}

#[test]
fn a_paste_lands_where_and_when_the_script_says() {
    let cases: [(&str, u128, &[Place]); 14] = [
        ("PASTE bo$o! 4 2", 0, &[(5, 2), (4, 3)]),
        ("PASTE bo $o! 4 2", 0, &[(5, 2), (4, 3)]),
        ("PASTE 2o$o! 5 5 RCW", 0, &[(4, 5), (5, 5), (5, 6)]),
        ("RLE a o! 2 0 PASTE a 0 5 FLIPX", 0, &[(-2, 5)]),
        ("XOFFSET 3 PASTE o! 0 5", 0, &[(-3, 5)]),
        ("PASTET 7 PASTE o! 0 5", 6, &[]),
        ("PASTET 7 PASTE o! 0 5", 7, &[(0, 5)]),
        ("PASTEMODE XOR PASTET 2 3 PASTE o! 0 5", 4, &[(0, 5)]),
        ("PASTEMODE XOR PASTET 2 3 PASTE o! 0 5", 5, &[]),
        ("RECIPE r 3 4 PASTEMODE 6 PASTET 2 r PASTE o! 0 5", 9, &[(0, 5)]),
        ("PASTET EVERY 10 5 25 PASTEDELTA 2 1 PASTE o! 0 5", 99, &[(0, 5), (2, 6), (4, 7)]),
        ("PASTET EVERY 10 PASTEDELTA 0 1 PASTE o! 0 5", 20, &[(0, 5), (0, 6), (0, 7)]),
        ("PASTE o! 0 5 XT 3 10 4 10", 19, &[(0, 5), (3, 5)]),
        ("PASTET 1 PASTE 3o! 0 5 PASTEMODE COPY PASTE obo! 0 5", 1, &[(0, 5), (2, 5)]),
    ];
    for (script, generation, expected) in cases {
        let pattern = read(file(script));
        assert_eq!((added(&pattern, generation), pattern.warnings()), (expected.to_vec(), &[][..]), "{script}");
    }
}

#[test]
fn a_stated_position_moves_the_cells_and_not_the_pastes() {
    assert_eq!(cells(format!("#CXRLE Pos=10,20\n{}", file("PASTE o! 1 2"))), [(1, 2), (10, 20), (11, 20)]);
}

#[test]
fn states_are_combined_bit_by_bit() {
    let pattern = read("#C [[ PASTEMODE XOR PASTE CAB! 0 0 ]]\nx = 3, y = 1, rule = WireWorld\nAAA!");
    assert_eq!(states(&pattern), [(0, 0, 2), (2, 0, 3)]);
}

#[test]
fn a_file_saved_at_any_generation_runs_on_as_the_world_would() {
    let long_row = "ob".repeat(60);
    let script = format!(
        "PASTEMODE XOR PASTET EVERY 4 PASTEDELTA 1 0 PASTE 2o! 0 5 PASTET 3 6 PASTE {long_row}o! -3 9 \
         PASTET 11 PASTE o! 5000000000 1"
    );
    for script in [script.clone(), format!("YOFFSET -2 {script}")] {
        let pattern = read(file(&script));
        for (format, generation) in
            [Format::Rle, Format::Macrocell].into_iter().flat_map(|format| [0, 3, 8].map(|at| (format, at)))
        {
            let saved = if generation == 0 { pattern.clone() } else { after(&pattern, generation) };
            let back = read(saved.write(format).unwrap());
            assert_eq!(added(&back, 14 - generation), added(&pattern, 14), "{format:?} at {generation}");
        }
    }
}

#[test]
fn whatever_is_not_carried_out_is_named_and_kept() {
    for (script, named) in [
        ("RLE g 3o! PASTET 5 PASTE g[4] 1 1", "PASTE g[4] 1 1"),
        ("PASTE RANDCELLS 8 8", "RANDCELLS"),
        ("PASTE unknown 1 1", "PASTE unknown"),
        ("PASTET soon PASTE o! 5 5", "PASTE o! 5 5"),
        ("PASTEMODE SOMEHOW PASTE o! 5 5", "PASTE o! 5 5"),
        ("PASTE 4000000000o! 5 5", "PASTE 4000000000o!"),
        ("PASTEMODE COPY PASTE o9999$9999bo! 5 5", "PASTE o9999"),
        ("KILLGLIDERS RANDOMIZE", "RANDOMIZE"),
        ("RANDOMIZE KILLGLIDERS", "KILLGLIDERS"),
        ("MAXGRIDSIZE 9", "MAXGRIDSIZE 9"),
    ] {
        let saved = read(file(script)).write(Format::Rle).unwrap();
        for text in [file(script), saved] {
            assert!(warnings(&text).contains(named), "{text}");
            assert_eq!(added(&read(&text), 9), [], "{text}");
        }
    }
    assert!(read(file("RLE g 3o! PASTET 5 PASTE g[4] 1 1")).write(Format::Rle).unwrap().contains("RLE g 3o!"));
}

/// Its timeline was run without them.
#[test]
fn a_stored_world_that_holds_a_viewers_pastes_runs_as_it_did() {
    let stored = read(file("")).write(Format::Macrocell).unwrap();
    let stored = stored.replace("#R ", "#C [[ PASTET 2 ]]\n#C [[ PASTE o! 5 5 ]]\n#R ");
    assert_eq!(added(&read(&stored), 9), []);
    assert!(read(&stored).write(Format::Macrocell).unwrap().contains("PASTET 2"));
}
