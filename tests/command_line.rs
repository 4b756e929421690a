//! The program, as a shell or a script uses it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Finished {
    status: i32,
    output: String,
    errors: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn piped(input: &str, arguments: &[&str]) -> Finished {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
}

fn lifescope(arguments: &[&str]) -> Finished {
    piped("", arguments)
}

fn report(finished: &Finished) -> Value {
    assert_eq!(finished.status, 0, "{}", finished.errors);
    serde_json::from_str(&finished.output).unwrap()
}

#[test]
fn run_reports_as_json() {
    let expected = json!({
        "generation": "1103", "population": "116", "rule": "B3/S23", "engine": "tiles",
        "bounds": {"x": "-240", "y": "-258", "width": "501", "height": "525"},
    });
    let finished =
        lifescope(&["run", "r-pentomino", "--gens", "1,103", "--json", "--threads", "3", "--engine", "tiles"]);
    assert_eq!((report(&finished), finished.errors.as_str()), (expected, ""));
    assert_eq!(report(&piped("o!", &["run", "-", "--gens", "1", "--json"]))["bounds"], Value::Null);
}

#[test]
fn a_saved_run_carries_on_from_its_own_generation() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("half way.rle");
    let saved = saved.to_str().unwrap();
    assert!(lifescope(&["run", "acorn", "--gens", "2^8", "-o", saved]).output.contains("generation  256"));
    assert!(std::fs::read_to_string(saved).unwrap().contains("#N Acorn"));
    let in_one_go = report(&lifescope(&["run", "acorn", "--gens", "1256", "--json", "--engine", "hashlife"]));
    assert_eq!(
        report(&lifescope(&["run", saved, "--gens", "1e3", "--json", "--engine", "hashlife", "-o", saved])),
        in_one_go
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn plaintext_warns_that_it_loses_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("out.cells");
    let finished = piped("3o!", &["run", "-", "--rule", "HighLife", "-o", saved.to_str().unwrap()]);
    assert!(finished.errors.contains("B36/S23"));
    assert_eq!(std::fs::read_to_string(saved).unwrap(), "!\nOOO\n");
}

#[test]
fn a_rule_with_edges_centres_the_pattern_and_counts_what_does_not_fit() {
    let finished = piped("10o!", &["run", "-", "--rule", "2333:P6,6", "--json"]);
    assert_eq!(report(&finished)["bounds"], json!({"x": "-3", "y": "0", "width": "6", "height": "1"}));
    assert!(finished.errors.starts_with("warning: 4 cells did not fit"));
    let placed = piped("#CXRLE Pos=1,1\nx = 1, y = 1\no!", &["run", "-", "--rule", "b3s23:T6", "--json"]);
    assert_eq!(report(&placed)["bounds"]["x"], "1");
}

#[test]
fn bad_input_is_one_line_and_status_one() {
    let cases: [(&[&str], &str); 6] = [
        (&["run", "no-such-thing"], "no such file or built-in pattern"),
        (&["run", "missing.rle"], "missing.rle"),
        (&["run", "-"], "empty"),
        (&["watch", "glider", "--rule", "B9/S"], "B9/S"),
        (&["run", "glider", "-o", "out.png"], ".rle, .mc"),
        (&["run", "glider", "-o", "no/such/folder.rle"], "folder does not exist"),
    ];
    for (arguments, cause) in cases {
        let Finished { status, output, errors } = lifescope(arguments);
        assert!(status == 1 && output.is_empty() && errors.lines().count() == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn bad_usage_is_status_two() {
    for arguments in [&["run"][..], &["run", "glider", "--gens", "soon"], &["run", "glider", "--threads", "0"]] {
        assert_eq!(lifescope(arguments).status, 2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_points_to_the_subcommands() {
    let Finished { status, errors, .. } = lifescope(&[]);
    assert!(status == 1 && errors.lines().count() == 1 && errors.contains("lifescope run"), "{errors}");
}

#[test]
fn watch_shows_the_beacon_blinking_on_its_board() {
    let finished = lifescope(&["watch", "beacon", "--rule", "B3/S23:P6,6", "--gens", "10", "--delay", "0"]);
    let frames: Vec<&str> = finished.output.split_terminator("\n\n").collect();
    assert_eq!(frames.len(), 11);
    assert_eq!(frames[9], "Generation 9, population 6\n......\n.**...\n.*....\n....*.\n...**.\n......");
    assert_eq!(frames[10], "Generation 10, population 8\n......\n.**...\n.**...\n...**.\n...**.\n......");
}

#[test]
fn watch_ends_quietly_when_its_reader_leaves() {
    let mut child = command(&["watch", "glider", "--delay", "0"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn the_extension_picks_the_format_and_a_failed_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (name, start) in
        [("a.mc", &b"[M2]"[..]), ("a.LIF", b"#Life 1.06"), ("a.rle.gz", b"\x1f\x8b"), ("a.rle", b"#CXRLE")]
    {
        assert_eq!(lifescope(&["run", "xq4_153", "-o", &path(name)]).status, 0);
        assert!(std::fs::read(path(name)).unwrap().starts_with(start));
        assert_eq!(report(&lifescope(&["run", &path(name), "--json"]))["population"], "5");
    }
    let refused = lifescope(&["run", "gosper-glider-gun", "--gens", "2^60", "-o", &path("a.rle")]);
    assert!(refused.status == 1 && refused.errors.contains("macrocell"));
    assert_eq!(report(&lifescope(&["run", &path("a.rle"), "--json"]))["population"], "5");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_world_past_the_memory_limit_is_saved_as_far_as_it_got() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("far.mc");
    let (saved, rule) = (saved.to_str().unwrap(), "B1/S012345678");
    let stopped =
        piped("o!", &["run", "-", "--rule", rule, "--gens", "1e9", "--engine", "tiles", "--memory", "16", "-o", saved]);
    let reached = report(&lifescope(&["run", saved, "--json"]));
    let generation = reached["generation"].as_str().unwrap();
    assert!(
        stopped.status == 1 && stopped.errors.replace(',', "").contains(&format!("stopped at generation {generation}"))
    );
    assert_eq!(
        report(&piped("o!", &["run", "-", "--rule", rule, "--gens", generation, "--json"]))["population"],
        reached["population"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_says_which_generation_was_reached() {
    let child = command(&["run", "glider", "--rule", "B3/S23:T99", "--gens", "1e18"]).spawn().unwrap();
    // The handler is in place once the kernel lists SIGINT among the caught signals.
    let catches_it =
        |status: String| status.lines().any(|line| line.starts_with("SigCgt") && line.ends_with(['2', '3', '6', '7']));
    while !catches_it(std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap()) {
        std::thread::yield_now();
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let done = child.wait_with_output().unwrap();
    assert!(done.status.code() == Some(130) && done.stderr.starts_with(b"error: interrupted at generation "));
}
