//! `lifescope script`.

use std::process::{Command, Output};

fn run(name: &str, text: &str, arguments: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::write(folder.path().join("beside.rle"), "x = 3, y = 3\nb2o$2o$bo!").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    command.arg("script").arg(folder.path().join(name)).args(arguments).output().unwrap()
}

#[test]
fn a_script_takes_answers_finds_files_beside_it_and_keeps_its_two_outputs_apart() {
    let script = "local g = golly() g.open('beside.rle') g.run(g.getstring('How long?')) \
                  print(g.getpop(), g.getstring('Where?'), io.open('beside.rle'):read(5)) g.show('done') g.exit() print(1)";
    let done = run("a.lua", script, &["--answer", "1103", "--answer", "-5"]);
    let [printed, shown] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((done.status.code(), printed.trim_end(), shown.trim_end()), (Some(0), "116\t-5\tx = 3", "done"));
}

#[test]
fn a_failure_names_its_cause() {
    for (name, script, words) in [
        ("a.lua", "local g = golly()\ng.getstring('Who?')", "a.lua:2: getstring: the script asks \"Who?\""),
        ("a.py", "import golly", "python3 -m lifescope"),
    ] {
        let done = run(name, script, &[]);
        let errors = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(1) && errors.contains(words), "{errors}");
    }
}
