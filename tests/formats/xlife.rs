use super::*;

#[test]
fn sections_add_up_each_at_its_offset() {
    let text = "#N Parts\n#R\n -1 0\n#R 10 20\n1 1\n#A\n3 3\n#P 0 30\n* *\n\n *\n#P 0 40\n.*\n\n*.";
    assert_eq!(cells(text), [(-1, 0), (3, 3), (11, 21), (0, 30), (2, 30), (1, 32), (1, 40), (0, 41)]);
    assert_eq!((warnings(text), read(text).name()), (String::new(), Some("Parts")));
    assert_eq!(read("#Life 1.05\n#R 23/36\n#P\n*").rule().to_string(), "B36/S23");
}

#[test]
fn an_include_moves_turns_and_flips_its_block() {
    let placed = |fields: &str| cells(format!("#I :dot {fields}\n#B dot\n#R\n2 1\n#E"));
    assert_eq!(placed(""), [(2, 1)]);
    assert_eq!(placed("10 20"), [(12, 21)]);
    assert_eq!(placed("10 20 1"), [(9, 22)]);
    assert_eq!(placed("0 0 -1 1 0"), [(1, -2)]);
    assert_eq!(placed("0 0 0 -1"), [(2, -1)]);
    assert_eq!(placed("0 0 2 -1"), [(-2, 1)]);
    let nested = "#B inner\n#P 1 0\n*\n#E\n#B outer\n#I :inner 5 0 1\n#E\n#I :outer 0 100 1\n#R\n7 7";
    assert_eq!((cells(nested), warnings(nested)), (vec![(7, 7), (-1, 105)], String::new()));
    assert_eq!(cells("#B only\n#P\n**\n#E"), [(0, 0), (1, 0)]);
}

#[test]
fn what_cannot_be_placed_is_named() {
    let doubling: String = (0..40).map(|n| format!("#B b{n}\n#I :b{0}\n#I :b{0} 1 0\n#E\n", n + 1)).collect();
    let cases = [
        ("#I guns:p30 0 0", "line 1: #I needs another file, \"guns:p30\""),
        ("#I :a 0 0 0 1 4\n#B a\n#P\n*\n#E", "later generation"),
        ("#P\n*\n#I :nothing", "line 3: #I names \"nothing\", which no #B"),
        ("#I :a\n#B a\n#I :a 1 1\n#E", "includes itself"),
        ("#B a\n#P\n*\n#E\n#B b\n#P\n*\n#E", "2 patterns"),
        ("#U wires\n#P\n*", "\"#U wires\" is not supported"),
        (&format!("#I :b0\n{doubling}#B b40\n#P\n*\n#E"), "limit of 1,000,000"),
    ];
    for (text, cause) in cases {
        assert!(refusal(text).contains(cause), "{text:?} gave {:?}", refusal(text));
    }
    assert!(warnings("#P\n*\n#B spare\n#P\n**\n#E").contains("line 3: skipped the #B block \"spare\""));
    assert!(warnings("#I :a 0 0 1 -1\n#B a\n#P\n*\n#E").contains("either order"));
}
