//! `lifescope search`, as a script uses it.

use std::process::Command;

use lifescope::Pattern;
use serde_json::Value;

/// The status, the output and the errors.
fn search(arguments: &[&str]) -> (i32, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_lifescope")).arg("search").args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads_and_each_soup_makes_its_object() {
    let on = |threads| search(&["--rule", "b3s23", "--soups", "200", "--seed", "9", "--json", "--threads", threads]);
    let (status, output, _) = on("1");
    assert!(status == 0 && output == on("3").1);
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!([&report["soups"], &report["unsettled"], &report["objects"][0]["name"]], ["200", "0", "Block"]);
    for object in report["objects"].as_array().unwrap() {
        let soup = Pattern::read(object["soup"].as_str().unwrap().as_bytes()).unwrap();
        let census = soup.settled().unwrap().unwrap().census().unwrap();
        assert!(
            census.rows.iter().any(|row| row.identity.apgcode.as_deref() == object["apgcode"].as_str()),
            "{object}"
        );
    }
}

#[test]
fn the_folder_gets_each_find_with_its_soup() {
    let folder = tempfile::tempdir().unwrap();
    let (status, output, _) = search(&["--soups", "20", "-o", folder.path().to_str().unwrap()]);
    assert!(status == 0 && output.contains("Glider"), "{output}");
    let read = |name: &str| Pattern::read(&std::fs::read(folder.path().join(name)).unwrap()).unwrap();
    assert_eq!(read("xq4_153.rle").identify().unwrap().name, Some("Glider"));
    assert!(read("xq4_153-soup.rle").live_cells().count() > 90 && folder.path().join("search.json").is_file());
}

#[test]
fn what_cannot_be_searched_is_refused_with_the_reason() {
    for (arguments, reason) in [
        (["--symmetry", "C6"], "does not suit this rule's grid"),
        (["--soups", "2^60"], "the limit is 2^48 soups"),
        (["--rule", "B9/S"], "B9"),
        (["-o", "-"], "takes a folder"),
    ] {
        let (status, output, errors) = search(&arguments);
        assert!(status != 0 && output.is_empty() && errors.contains(reason), "{errors}");
    }
}
