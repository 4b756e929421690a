//! `lifescope list`, and the names that it prints.

use std::process::Command;

use serde_json::{Value, json};

/// The status, the output and the errors.
fn lifescope(arguments: &[&str]) -> (i32, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_lifescope")).args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn the_table_is_aligned() {
    let expected = "\
PATTERN         NAME            KIND        FACTS
pentadecathlon  Pentadecathlon  oscillator  Period 15
karels-p15      Karel's p15     oscillator  Period 15
";
    assert_eq!(lifescope(&["list", "period", "15"]), (0, expected.to_owned(), String::new()));
    assert!(lifescope(&["list"]).1.lines().count() > 150);
}

#[test]
fn json_gives_a_slug_that_runs() {
    let report: Value = serde_json::from_str(&lifescope(&["list", "--json", "c/7", "ball"]).1).unwrap();
    let loafer = json!({
        "slug": "loafer", "name": "Loafer", "kind": "spaceship", "facts": "Period 7, c/7 orthogonal", "period": "7",
        "rule": "B3/S23", "finder": "Josh Ball, 2013", "summary": "Ambles along behind a loaf.",
    });
    assert_eq!(report, json!({ "patterns": [loafer] }));
    assert!(lifescope(&["run", "loafer", "--gens", "7e9"]).1.contains("population  20\n"));
}

#[test]
fn a_miss_points_to_the_whole_list() {
    for arguments in [["list", "unicorn"], ["run", "unicorn"]] {
        let (status, output, errors) = lifescope(&arguments);
        assert_eq!((status, output.as_str()), (1, ""));
        assert!(errors.contains("unicorn") && errors.contains("`lifescope list`"), "{errors}");
    }
}
