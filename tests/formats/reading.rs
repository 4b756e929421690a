use lifescope::Rect;

use super::*;

/// The same five cells in each format.
pub const GLIDERS: [&str; 9] = [
    GLIDER,
    "bo$2bo$3o!",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ".*.\n..*\n***",
    "!\n.O\n2.O\n3O\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n",
    "[M2] (any)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
];

#[test]
fn every_format_reads_the_same_however_it_has_travelled() {
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for tidy in GLIDERS {
        let each_line =
            |start: &str, end: &str| tidy.lines().map(|line| format!("{start}{line}{end}")).collect::<String>();
        let texts = [
            tidy.to_owned(),
            format!("\u{feff}{tidy}\u{1a}"),
            each_line("", "\r"),
            each_line("    ", " \t\r\n"),
            each_line("> ", "\r\r\n"),
            each_line("", "<br />\n"),
            tidy.replace(' ', "\u{a0}"),
            tidy.to_uppercase(),
            format!("My best find so far\n\n{}\n\nIt moves, you see.\n", tidy.trim()),
            format!("Have a look: [CODE]{}[/CODE] Enjoy\n3o!", tidy.trim()),
            format!("Code: Select all\n```text\n{}\n```\n1 2 3\n", tidy.trim()),
            format!("<pre class=\"rle\"><code>{}\n</code></pre>", tidy.trim()),
        ];
        let encoded = [
            utf16(format!("\u{feff}{tidy}"), u16::to_le_bytes),
            utf16(format!("\u{feff}{tidy}"), u16::to_be_bytes),
            gzipped(gzipped(tidy)),
            [gzipped(&tidy[..4]), gzipped(&tidy[4..]), vec![0; 9]].concat(),
        ];
        for file in texts.into_iter().map(String::into_bytes).chain(encoded) {
            assert_eq!(cells(&file), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "{}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn the_oddities_of_real_files_are_read() {
    let odd = [
        "x=1,y=1,skip=2,fps=8,rule=23/3,\nb o $2\nbo$\n#C aside\n3o",
        "x = 3, y = 3\n.A$2.x$3A!",
        "x = 3, y = 3, rule = Life bo$2bo$ 3o!",
        "Try `bo$2bo$3o!`",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!",
        "   *\n    *\n  ***",
        ". O .\n. . O\nO O O",
        "1,0\n2,1\n0,2\n1,2\n2,2",
        "Box\n.O\n..O\nOOO",
        "*** Glider ***\n.O\n..O\nOOO",
        "1970-10-01\nbo$2bo$3o!",
        "bo\n$2bo$3o!",
        "x = 3, y = 3\nbz$2bo$3z!",
        "x = 3, y = 3\nrule = Life\nbo$2bo$3o!",
        ".A$2.A$\n3A!",
        ".A\n$2.A$3A!",
        ".O\n2.O\n3O",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "xq4_456",
        "[M2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5",
    ];
    for text in odd {
        assert_eq!(cells(text), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "{text}");
    }
    assert_eq!(cells("x = 0, y = 0\n2$o3$o!"), [(0, 2), (0, 5)]);
    assert_eq!(cells("!\n\nO\n\n.O"), [(0, 1), (1, 3)]);
    assert_eq!(cells("xs2_1yzx1"), [(0, 0), (43, 0)]);
    assert_eq!(
        states(&read("x = 0, y = 0, rule = /2/256\nB2p\nAyO!")),
        [(0, 0, 2), (1, 0, 25), (2, 0, 25), (3, 0, 255)]
    );
    assert_eq!(states(&read("#MCell\n#GAME Generations\n#RULE /2/30\n#L BaAaX")), [(0, 0, 2), (1, 0, 25), (2, 0, 1)]);
}

#[test]
fn a_header_out_of_shape_still_gives_its_rule() {
    let tidy = read("x = 3, y = 1, rule = B36/S23:T20,20\n3o!");
    for start in ["Look: x = 3, y = 1,", "y = 1, x = 3,"] {
        assert_eq!(read(format!("{start} rule = B36/S23:T20,20\n3o!")), tidy, "{start}");
    }
    assert_eq!(read("Rule=B36/S23\n3o!").rule().to_string(), "B36/S23");
}

#[test]
fn a_pattern_is_placed_as_golly_places_it() {
    let corner = |text| read(text).to_universe().unwrap().bounds().map(|Rect { x, y, .. }| (x, y)).unwrap();
    assert_eq!(corner("x = 3, y = 1, rule = B3/S23:T10,7\n3o!"), (-1, 0));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:P10,7\n3o!"), (-5, -3));
    assert_eq!(corner("#CXRLE Pos=-9000000000,4 Gen=12\nx = 3, y = 1\n3o!"), (-9_000_000_000, 4));
    assert_eq!(corner("#P 5 5\nx = 3, y = 1\n3o!"), (0, 0));
    assert_eq!(corner("#P 5 -7\n***"), (5, -7));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1"), (0, 1));
    assert_eq!(corner("#MCell\n#BOARD 20x10\n#L 3A"), (-1, 0));
}

#[test]
fn a_vast_macrocell_is_never_expanded() {
    let levels: String = (4..=100).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let mut blocks = read(format!("[M2]\n**$**$\n{levels}")).to_universe().unwrap();
    blocks.advance(1 << 90).unwrap();
    assert_eq!(blocks.population().to_f64(), 2_f64.powi(196));
    assert!(Pattern::from(&blocks).write(lifescope::Format::Rle).unwrap_err().to_string().contains("macrocell"));
}

#[test]
fn a_file_of_many_pages_keeps_its_cells_and_its_line_numbers() {
    let (rows, comment) = (30_000, format!("#C {}", "so far ".repeat(9)));
    for end in ["\n", "\r\n", "\r"] {
        let (top, body) = (format!("{comment}{end}").repeat(rows), format!("{}o${end}", "b".repeat(69)).repeat(rows));
        let pattern = read(format!("{top}x = 0, y = 0{end}{body}!{end}3o$o!"));
        assert!(states(&pattern).into_iter().eq((0..rows as i128).map(|y| (69, y, 1))));
        assert_eq!(pattern.warnings(), [format!("skipped line {}: \"3o$o!\"", 2 * rows + 3)]);
    }
}
