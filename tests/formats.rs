//! Reading and writing pattern files through the public library.

use lifescope::{Format, Pattern, Point, Rect, Rule, Universe, WriteError};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn cells(bytes: impl AsRef<[u8]>) -> Vec<(i128, i128)> {
    Pattern::read(bytes.as_ref()).unwrap().live_cells().map(|cell| (cell.x, cell.y)).collect()
}

fn universe(text: &str) -> Universe {
    Pattern::read(text.as_bytes()).unwrap().to_universe().unwrap()
}

#[test]
fn tidy_and_untidy_gliders_all_read_the_same() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let texts = [
        GLIDER.to_owned(),
        format!("\u{feff}{GLIDER}"),
        GLIDER.replace('\n', "\r"),
        GLIDER.replace('\n', "\r\n    "),
        GLIDER.replace(' ', "\u{a0}"),
        GLIDER.to_uppercase(),
        format!("My best find so far\n\n[code]{}[/code]\nEnjoy", GLIDER.trim()),
        format!("```\n{GLIDER}```"),
        "x=1,y=1,skip=2,fps=8,rule=23/3,\nb o $2\nbo$\n#C aside\n3o".to_owned(),
        "x = 3, y = 3\n.A$2.x$3A!".to_owned(),
        "bo$2bo$3o!".to_owned(),
        "!Name: Glider\n.O\n..O\nOOO\n".to_owned(),
        "\n.*.\n..*\n***".to_owned(),
    ];
    let files = texts.into_iter().map(String::into_bytes).chain([utf16(GLIDER), utf16(&format!("\u{feff}{GLIDER}"))]);
    for file in files {
        assert_eq!(cells(&file), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn empty_rows_count() {
    assert_eq!(cells("x = 0, y = 0\n2$o3$o!"), [(0, 2), (0, 5)]);
    assert_eq!(cells("!\n\nO\n\n.O"), [(0, 1), (1, 3)]);
}

#[test]
fn a_pattern_is_placed_as_golly_places_it() {
    let corner = |text| universe(text).bounds().map(|Rect { x, y, .. }| (x, y)).unwrap();
    assert_eq!(corner("x = 3, y = 1, rule = B3/S23:T10,7\n3o!"), (-1, 0));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:P10,7\n3o!"), (-5, -3));
    assert_eq!(corner("#CXRLE Pos=-9000000000,4 Gen=12\nx = 3, y = 1\n3o!"), (-9_000_000_000, 4));
    assert_eq!(corner("#P 5 5\nx = 3, y = 1\n3o!"), (0, 0));
}

#[test]
fn a_bad_file_gets_the_cause_and_the_line() {
    let cases = [
        ("  \n", "empty"),
        ("Hello there", "no pattern"),
        ("[M2] (golly)\n*$", "macrocell"),
        ("#Life 1.06\n0 0", "Life 1.06"),
        ("#C\nx = 1, y = 1, rule = B9/S\no!", "line 2: the rule \"B9/S\""),
        ("x = wide, y = 1\no!", "line 1: \"wide\""),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: \"1\" is not a valid position"),
        ("x = 1, y = 1\no$\no?o!", "line 3: \"?\""),
        ("x = 1, y = 1\noC!", "line 2: \"C\" is a state"),
        ("x = 1, y = 1\no0b!", "line 2: a count of 0"),
        ("x = 1, y = 1\no$12", "line 2: a count has no cell"),
        ("x = 1, y = 1\n1000000000000o!", "line 2: the world is too large"),
        ("x = 1, y = 1\n9999999999999999999999999999999999999999b!", "line 2: a count is too large"),
        ("!\n.O\n.\u{1b}", "line 3: \"?\""),
    ];
    for (text, cause) in cases {
        let message = Pattern::read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
}

#[test]
fn random_worlds_survive_a_round_trip() {
    for seed in 0..40 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut world = Universe::new("B36/S23".parse().unwrap());
        let origin = Point::new(random.random::<i128>() >> 20, random.random_range(-99..99));
        for _ in 0..random.random_range(1..40) {
            let start = origin + Point::new(random.random_range(0..300), random.random_range(0..70));
            (0..random.random_range(3..120)).for_each(|x| world.set_alive(start + Point::new(x, 0), true).unwrap());
        }
        world.advance(seed.into()).unwrap();
        let pattern = Pattern::from(&world);

        let rle = pattern.write(Format::Rle).unwrap();
        assert!(rle.lines().skip(2).all(|line| line.len() <= 70));
        assert_eq!(Pattern::read(rle.as_bytes()).unwrap(), pattern);

        let corner = world.bounds().map_or(Point::default(), |bounds| Point::new(bounds.x, bounds.y));
        let plain = Pattern::read(pattern.write(Format::Plaintext).unwrap().as_bytes()).unwrap();
        assert!(plain.live_cells().eq(pattern.live_cells().map(|cell| cell - corner)));
    }
}

#[test]
fn name_author_and_comments_survive_both_formats() {
    let pattern = Pattern::read(b"#N Dot\n#O Andr\xe9\n#C One\n#C\n#C Two\nx = 1, y = 1\no!").unwrap();
    let plain = pattern.write(Format::Plaintext).unwrap();
    assert_eq!(plain, "!Name: Dot\n!Author: André\n!One\n!\n!Two\nO\n");
    let rle = Pattern::read(plain.as_bytes()).unwrap().write(Format::Rle).unwrap();
    assert_eq!(rle, "#CXRLE Pos=0,0\n#N Dot\n#O André\n#C One\n#C\n#C Two\nx = 1, y = 1, rule = B3/S23\no!\n");
}

#[test]
fn an_empty_world_is_written_and_read() {
    let rle = Pattern::from(&Universe::new(Rule::default())).write(Format::Rle).unwrap();
    assert!(rle.ends_with("x = 0, y = 0, rule = B3/S23\n!\n") && cells(rle).is_empty());
}

#[test]
fn plaintext_refuses_a_picture_too_large_to_read_back() {
    let far_apart = Pattern::read(b"o99999999999bo!").unwrap();
    assert_eq!(far_apart.write(Format::Plaintext), Err(WriteError::TooLargeForPlaintext));
}

#[test]
fn no_damaged_file_panics() {
    let samples =
        [GLIDER, "#CXRLE Pos=-3,4 Gen=9\n#r 23/3\nx = 9, y = 9, rule = b3s23:T9,9\n12o$3b2o!", "!Name: x\n.O\n\nO*"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refused = 0;
    for round in 0..20_000 {
        let mut bytes = samples[round % samples.len()].as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let (at, from) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
            match random.random_range(0..3) {
                0 => bytes[at] = random.random(),
                1 => bytes.insert(at, bytes[from]),
                _ => drop(bytes.remove(at)),
            }
        }
        match Pattern::read(&bytes) {
            Ok(pattern) => pattern.to_universe().unwrap().advance(1).unwrap(),
            Err(_) => refused += 1,
        }
    }
    assert!((2000..18_000).contains(&refused), "the damage should lead both ways, but {refused} were refused");
}
