//! `lifescope identify` and `lifescope census`, as a script uses them.

use std::process::Command;

use serde_json::{Value, json};

/// The status, the output and the errors.
fn lifescope(arguments: &[&str]) -> (i32, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_lifescope")).args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

fn report(arguments: &[&str]) -> Value {
    let (status, output, errors) = lifescope(&[arguments, &["--json"]].concat());
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&output).unwrap()
}

#[test]
fn identify_reports_as_json() {
    let glider = json!({
        "kind": "spaceship", "period": "4", "dx": "1", "dy": "1", "apgcode": "xq4_153", "name": "Glider",
        "speed": "c/4 diagonal", "generation": null, "looked_to": null,
        "heat": "4.00", "volatility": null, "strict_volatility": null, "period_map": null,
    });
    assert_eq!(report(&["identify", "glider"]), glider);
    let methuselah = report(&["identify", "r-pentomino"]);
    assert_eq!([&methuselah["kind"], &methuselah["generation"]], ["settles", "1103"]);
    assert_eq!([&methuselah["apgcode"], &methuselah["period"]], [&Value::Null; 2]);
}

#[test]
fn identify_reports_in_words() {
    assert_eq!(lifescope(&["identify", "xs4_33"]).1, "Still life\nname     Block\napgcode  xs4_33\n");
}

#[test]
fn census_runs_until_the_world_settles() {
    let census = report(&["census", "r-pentomino"]);
    assert_eq!(census["objects"][0], json!({"apgcode": "xs4_33", "name": "Block", "count": "8"}));
    assert_eq!([&census["settled"], &census["unidentified"]], [&json!(true), &json!("0")]);
    assert_eq!(report(&["census", "r-pentomino", "--gens", "1,103"])["objects"], census["objects"]);
    assert_eq!(report(&["census", "r-pentomino", "--gens", "0"])["unidentified"], "1");
}

#[test]
fn census_says_when_the_world_has_not_settled() {
    let (status, output, errors) = lifescope(&["census", "gosper-glider-gun"]);
    assert!(status == 0 && output.contains("Glider"), "{output}");
    assert!(errors.starts_with("warning: the world has not settled and never will"), "{errors}");
    // The glider has a long way to go to the edge.
    let (status, _, errors) = lifescope(&["census", "glider", "--rule", "B3/S23:P1000000,1000000"]);
    assert!(status == 0 && errors.contains("not seen to settle by generation 100,000, which is the limit"), "{errors}");
}

#[test]
fn identify_says_how_far_it_looked() {
    let unknown = report(&["identify", "glider", "--rule", "B3/S23:P1000000,1000000"]);
    assert_eq!([&unknown["kind"], &unknown["looked_to"]], ["unknown", "100000"]);
    assert_eq!(unknown["generation"], Value::Null);
}

#[test]
fn the_memory_limit_binds_identify_and_census() {
    let explosion = ["r-pentomino", "--rule", "B1/S1234", "--memory", "16"];
    let (status, output, _) = lifescope(&[&["identify"], &explosion[..]].concat());
    assert!(status == 0 && output.contains("too many cells"), "{output}");
    let (status, _, errors) = lifescope(&[&["census", "--gens", "300"], &explosion[..]].concat());
    assert!(status == 1 && errors.contains("65,536 under this rule and memory limit"), "{errors}");
}

#[test]
fn other_families_are_analysed_or_say_why_not() {
    assert!(lifescope(&["identify", "wireworld-clock"]).1.contains("Oscillator, period 8"));
    assert!(lifescope(&["census", "star-wars-ship"]).1.contains("1  Star Wars ship"));
    assert!(lifescope(&["census", "triangular-glider"]).1.contains("1  Triangular glider"));
    let (status, output, errors) = lifescope(&["census", "glider", "--rule", "W45:T20,20", "--gens", "0"]);
    assert!((status, output.as_str()) == (1, "") && errors.contains("rule"), "{errors}");
}
