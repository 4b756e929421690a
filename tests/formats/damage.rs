use lifescope::Format;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_bad_file_gets_the_cause_and_the_line() {
    let cases = [
        ("  \n", "empty"),
        ("Hello there", "no pattern"),
        ("PK\x03\x04", "zip"),
        ("#C\nx = 1, y = 1, rule = B9/S\no!", "line 2: the rule \"B9/S\""),
        ("x = 1, y = 1, rule = NoSuchRule\nA!", "NoSuchRule.rule"),
        ("x = 1, y = 1, rule = R5,C0,M1,S34..580,B34..45,NM\no!", "survival counts outside"),
        ("#MCell 4\n#GAME User DLL\n#RULE Hodge\n#L A", "\"User DLL\", which is not supported"),
        ("x = wide, y = 1\no!", "line 1: \"wide\""),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: \"1\" is not a valid position"),
        ("x = 1, y = 1\no$\no?o!", "line 3: \"?\""),
        ("x = 1, y = 1, rule = Life\noC!", "line 2: state 3 is too high"),
        ("x = 1, y = 1\no0b!", "line 2: a count of 0"),
        ("x = 1, y = 1\no$12", "line 2: a count has no cell"),
        ("x = 1, y = 1\n1000000000000o!", "line 2: the world is too large"),
        ("x = 1, y = 1\n9999999999999999999999999999999999999999b!", "line 2: a count is too large"),
        ("!\n.O\n.\u{1b}", "line 3: \"?\""),
        ("!\n.O\nsome words\n.O", "line 3: \"s\""),
        ("#Life 1.06\n0 0\n1 one", "line 3: \"1 one\""),
        (".O@\n..O\nOOO", "line 1: \"@\""),
        ("A title\n…O\n…O\n.O", "line 2: \"…\""),
        ("bo$2bo$3o?\nobo$3o!", "line 1: \"?\""),
        ("1 0x\n2 1\n0 2", "line 1: \"1 0x\""),
        ("[M2]\n*$\n4 0 0 0 2", "line 3: square 2"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: a square of level 5"),
        ("[M2]\n........*$", "line 2: a macrocell leaf"),
        ("[M2]\n1 0 0 0 2", "line 2: state 2"),
        ("xs6_69", "promises 6 cells"),
        ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "grows"),
        ("zz_EXPLOSIVE", "holds no cells"),
        (".A$2.B$3A!", "state 2 needs a rule"),
        ("import golly as g\ng.putcells(g.parse(\n3o$o!\n))", "line 1: it is a script"),
        ("x\0 \0=\0 \0y\0", "save it as UTF-8"),
        ("0 1 0\n0 2 1\n1 1 1", "line 2: \"2\" is not a cell of this grid"),
        ("!\n.O.\n#.#\n.O.", "line 3: \"#\""),
    ];
    for (text, cause) in cases {
        let message = Pattern::read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
    assert!(Pattern::read(&gzipped(GLIDER)[..30]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_refusal_at_a_limit_names_the_limit() {
    let titled = |lines| format!("{}{GLIDER}", "Some words\n".repeat(lines));
    assert_eq!(cells(titled(500)).len(), 5);
    assert!(refusal(titled(501)).contains("limit of 500 lines"));
    let packed = |layers| (0..layers).fold(GLIDER.as_bytes().to_vec(), |bytes, _| gzipped(bytes));
    assert_eq!(cells(packed(3)).len(), 5);
    assert!(refusal(packed(4)).contains("limit of 3 layers"));
    assert!(refusal(format!("x = 1, y = 1, rule = B{}\no!", "3".repeat(1000))).contains("limit of 1,000 bytes"));
}

#[test]
fn no_damaged_file_panics_and_whatever_opens_can_be_run_and_saved() {
    let others = [
        "#CXRLE Pos=-3,4 Gen=9\n#r 23/3\nx = 9, y = 9, rule = 2-a/34/26:K9*,9\n12A$3.pA!",
        "Look [code]xq4_153[/code]",
        "3 3\n0,1,0\n0,0,1\n1,1,1\n",
        "g = {\"a\": [[0, 1],\n[true, 1.0]], \"b\": [\"·█\"]} // é",
        "+--+\n|# |  <- top\n| #|\n\n| #|\n",
        "x,y\n(1, 2) (-3, 4)\n9 9\n",
        "é;X;y;alive;rule\n0;1;2;\"1\";/2/3\n1;3,0;4;0;\nend",
        ",0,1\n0,1,0\n1,1,1\n",
        "{\"rule\": \"/2/3\", \"width\": 2, \"a\": {\"cells\": [[1, 2], [0, 1]], \"b\": [\".é\"]}}",
        "[{\"x\": {\"0\": 1}, \"y\": {\"0\": 2}}, {\"x\": 1, \"y\": 2}]",
        "#I :a 1 2 3 -1\n#R 1 1\n0 0\n#B a\n#I :b\n#E\n#B b\n#P\n* *\n#E",
        "[M2]\n#R LifeHistory\n#G 7\n1 0 6 0 1\n2 1 0 0 1\n3 2 2 0 0\n4 3 0 0 3\n5 4 4 4 4\n6 5 0 5 0",
        "#MCell\n#GAME Generations\n#RULE /2/3\n#BOARD 9x7\n#WRAP 1\n#L 2AB$.A",
    ];
    let samples: Vec<Vec<u8>> =
        reading::GLIDERS.iter().chain(&others).map(|&text| text.into()).chain([gzipped(GLIDER)]).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refused = 0;
    for round in 0..20_000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..random.random_range(1..4) {
            let (at, from) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
            match random.random_range(0..3) {
                0 => bytes[at] = random.random(),
                1 => bytes.insert(at, bytes[from]),
                _ => {
                    bytes.remove(at);
                }
            }
        }
        match Pattern::read(&bytes) {
            Ok(pattern) => {
                pattern.to_universe().unwrap().advance(1).unwrap();
                assert_eq!(states(&read(pattern.write(Format::Macrocell).unwrap())), states(&pattern));
            }
            Err(_) => refused += 1,
        }
    }
    assert!((2000..18_000).contains(&refused), "the damage should lead both ways, but {refused} were refused");
}
