//! Catagolue's objects, and the lists of the 5S project.

use super::{GLIDER, cells, read, refusal, shape, states};

#[test]
fn an_object_brings_its_rule() {
    for text in [
        "xq4_153/b36s23",
        "xq4_153/B36/S23",
        "https://example.org/object/xq4_153/b36s23",
        "Look at this:\nexample.org/object/xq4_153/b36s23/?from=here#top\n",
    ] {
        let pattern = read(text);
        assert_eq!((pattern.rule().to_string(), cells(text)), ("B36/S23".to_owned(), cells("xq4_153")), "{text}");
    }
    assert_eq!(states(&read("xq1_03_3/g3b2s")), [(0, 0, 2), (1, 0, 1), (0, 1, 2), (1, 1, 1)]);
    assert_eq!(states(&read("xs4_33/g4b2s345")), [(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]);
    assert!(refusal("xq4_153/b9s23").contains("b9s23"));
    assert!(refusal("example.org/object/yl144_1_16_afb5/b3s23").contains("yl144"));
}

#[test]
fn a_line_of_a_list_opens_however_it_was_saved() {
    for text in [
        "5, B36/S23, 1, 1, 4, bo$2bo$3o!",
        "5,B36/S23,1,1,4,bo$2bo$3o!,,",
        "My ships\n\n# All diagonal\n5\tb36/s23\t1\t1\t4\tbo$2bo$3o!\tthe usual one\r\n",
        "5; B36/S23; -1; 1; 4; bo$2bo$3o!",
        "\"5\",\"B36/S23\",\"1\",\"1\",\"4\",\"bo$2bo$3o!\"",
    ] {
        let pattern = read(text);
        assert_eq!(
            (pattern.name(), pattern.rule().to_string()),
            (Some("c/4 diagonal"), "B36/S23".to_owned()),
            "{text}"
        );
        assert_eq!(shape(text), shape(GLIDER));
    }
    assert_eq!(
        read("3, R2,C2,S6-9,B7-8, 2, 1, 6, 3o!").rule().to_string(),
        read("x=0,y=0,rule=R2,C2,S6-9,B7-8\n!").rule().to_string()
    );
}

#[test]
fn a_list_of_several_names_them_and_a_bad_rule_names_its_line() {
    let message = refusal("5, B3/S23, 2, 0, 5, 3o!\n4, B2/S, 1, 2, 6, 2o!\n3, B3/S23, 0, 0, 2, 3o!\n");
    assert!(message.contains("3 patterns") && message.ends_with(r#""2c/5", "(2,1)c/6", "p2""#), "{message}");
    assert!(refusal("# One\n\n5, B9/S23, 1, 1, 4, bo$2bo$3o!").starts_with("line 3: "));
}
