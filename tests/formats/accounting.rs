//! Every line is cells, a header or a comment, or else a message names it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

const HOMEMADE: [&str; 7] = [
    "3 3\n0 1 0\n0 0 1\n1 1 1",
    "-#-\n--#\n###",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
    "[[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]]",
    "xq4_153",
    "#R\n1 0\n2 1\n#I :row\n#B row\n#P 0 2\n***\n#E",
    "x = 3, y = 3\nbo$\n2bo$\n3o!",
];

/// Whether a warning has the line's number, or a range that holds it.
fn names_line(warning: &str, line: usize) -> bool {
    let number = |rest: &str| rest.split(|digit: char| !digit.is_ascii_digit()).next()?.parse::<usize>().ok();
    let numbers: Vec<usize> = warning.split("line ").skip(1).filter_map(number).collect();
    numbers.first().zip(numbers.last()).is_some_and(|(first, last)| (first..=last).contains(&&line))
}

#[test]
fn a_line_added_anywhere_changes_the_pattern_or_is_named() {
    // Each has a live cell or a word, and so cannot mean nothing.
    let strays = [
        "some words",
        "rule: B36/S23",
        "OO.O",
        "4o$4o!",
        "40 50",
        "1,1,0,1",
        "@@",
        "xs4_33",
        "[1, 1, 1, 1]",
        "(70, 8)",
        "?",
        "x = 9, y = 9, rule = B36/S23",
        "}else{",
        "é",
        "<b>bold</b>",
        "12 monkeys",
    ];
    let files: Vec<&str> = reading::GLIDERS.into_iter().chain(HOMEMADE).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut named = 0;
    for _ in 0..6000 {
        let mut lines: Vec<&str> = files[random.random_range(0..files.len())].lines().collect();
        let before = read(lines.join("\n"));
        assert_eq!(before.warnings(), [""; 0]);
        let line = random.random_range(0..=lines.len()) + 1;
        lines.insert(line - 1, strays[random.random_range(0..strays.len())]);
        let text = lines.join("\n");
        let Ok(after) = Pattern::read(text.as_bytes()) else { continue };
        let is_named = after.warnings().iter().any(|warning| names_line(warning, line));
        // Of two headers, the warning names the second.
        assert!(is_named || after != before || warnings(&text).contains("second header"), "{text}");
        named += usize::from(is_named);
    }
    assert!(named > 1000, "only {named} lines were named");
}

#[test]
fn warnings_quote_what_was_left_and_stay_few() {
    assert_eq!(warnings("See [code]3o![/code]"), "skipped part of line 1: \"See [code]\"");
    assert_eq!(warnings("3o! 2o$2o!"), "skipped part of line 1: \"2o$2o!\"");
    assert_eq!(warnings("> ```text\n> x = 3, y = 1\n> 3o!<br>\n> ```"), "");
    assert_eq!(warnings("x = 3, y = 1\n3o!\nIt blinks."), "");
    assert!(warnings("x = 3, y = 1, rul = B36/S23\n3o!").contains("unknown field \"rul\""));
    assert!(warnings("x = 3, y = 3\nbo$2bo").contains("cut short"));
    let noisy = read(format!("#MCell\n{}", "#L A$\n\u{1b}stray\n".repeat(100)));
    assert_eq!(noisy.warnings().len(), 6);
    assert!((0..100).all(|row| noisy.warnings().iter().any(|warning| names_line(warning, 3 + 2 * row))));
    assert!(!noisy.warnings().concat().contains('\u{1b}'));
}

#[test]
fn a_file_with_no_cells_says_so() {
    for text in ["x = 3, y = 3\n3b!", "#Life 1.06", "[M2]", "!Only a comment", "...\n...", "0 0 0\n0 0 0", "#MCell"] {
        assert!(warnings(text).contains("no cells"), "{text}");
    }
}

#[test]
fn a_viewer_command_that_adds_cells_is_named() {
    assert!(warnings("x = 1, y = 1\no!\n#C [[ RLE a 3o!\n#C PASTE a[4] 5 5 ]]").contains("PASTE"));
    assert!(warnings("x = 1, y = 1\no! [[ RANDOMIZE ]]").contains("RANDOMIZE"));
    assert_eq!(warnings("#C PASTE this\nx = 1, y = 1\no!\n[[ ZOOM 4 LABEL 0 0 4 \"PASTE\" ]]"), "");
}
