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
    let cases: [(&[&str], &str); 7] = [
        (&["run", "https://a.example/#v1.abc"], "is a link, not a file"),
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
fn a_glider_on_a_torus_jumps_ahead() {
    let after = |gens| report(&lifescope(&["run", "glider", "--rule", "B3/S23:T100,100", "--gens", gens, "--json"]));
    let (far, near) = (after("1000000000041"), after("41"));
    assert_eq!((&far["generation"], &far["bounds"]), (&json!("1000000000041"), &near["bounds"]));
}

#[test]
fn a_dash_sends_rle_to_standard_output_and_the_report_to_standard_error() {
    let finished = piped("3o!", &["run", "-", "--gens", "1", "--json", "-o", "-"]);
    assert_eq!(finished.output, "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n");
    assert_eq!(
        (finished.status, &serde_json::from_str::<Value>(&finished.errors).unwrap()["population"]),
        (0, &json!("3"))
    );
}

#[test]
fn saving_ends_quietly_when_its_reader_leaves() {
    let arguments = ["run", "gosper-glider-gun", "--gens", "1e6", "--json", "-o", "-"];
    let mut child = command(&arguments).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && serde_json::from_slice::<Value>(&done.stderr).is_ok());
}

/// Paths, pipes and signals.
#[cfg(target_os = "linux")]
mod on_linux {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;

    use super::*;

    /// A run that neither repeats nor grows.
    const ENDLESS: [&str; 5] = ["acorn", "--rule", "B2/S:T99,98", "--gens", "1e18"];
    const BLOCK: &str = "#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n";

    fn save_block(path: &Path) -> Finished {
        let finished = piped("2o$2o!", &["run", "-", "-o", path.to_str().unwrap()]);
        assert_eq!(finished.status, 0, "{}", finished.errors);
        finished
    }

    #[test]
    fn a_bad_path_is_refused_before_the_run() {
        for (subcommand, extension) in [("run", "rle"), ("render", "png")] {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(format!("{name}.{extension}"));
            fs::create_dir(path("folder")).unwrap();
            File::create(path("locked")).unwrap().set_permissions(Permissions::from_mode(0o444)).unwrap();
            symlink(path("loop"), path("loop")).unwrap();
            symlink("nowhere/target", path("lost")).unwrap();
            for (path, cause) in [
                (path("folder"), "names a folder"),
                (path("new").join(""), "names a folder"),
                (path("locked"), "read-only"),
                (path("loop"), "symbolic links"),
                (path("lost"), "folder does not exist"),
                (path(&"n".repeat(252)), "too long"),
                (folder.path().join("bare"), "extension"),
                (format!("/proc/a.{extension}").into(), "/proc/a."),
            ] {
                let finished = lifescope(&[&[subcommand][..], &ENDLESS, &["-o", path.to_str().unwrap()]].concat());
                assert!(finished.status == 1 && finished.errors.contains(cause), "{}", finished.errors);
            }
            assert_eq!(folder.path().read_dir().unwrap().count(), 4);
        }
    }

    #[test]
    fn a_save_takes_the_longest_name_follows_a_dangling_link_and_keeps_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [longest, link, target, usual] =
            [&"n".repeat(251), "link", "target", "usual"].map(|name| folder.path().join(format!("{name}.rle")));
        symlink("target.rle", &link).unwrap();
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        File::create(&usual).unwrap();
        for (named, written) in [(&longest, &longest), (&link, &target)] {
            save_block(named);
            assert_eq!((fs::read_to_string(written).unwrap().as_str(), mode(written)), (BLOCK, mode(&usual)));
            fs::set_permissions(written, Permissions::from_mode(0o640)).unwrap();
            save_block(named);
            assert_eq!(mode(written), 0o640);
        }
        assert!(link.is_symlink() && folder.path().read_dir().unwrap().count() == 4);
    }

    #[test]
    fn a_pipe_and_standard_output_are_written_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
            assert!(save_block(&pipe).output.contains("population"));
            assert_eq!(reader.join().unwrap(), BLOCK);
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());

        let finished = save_block(Path::new("/dev/stdout"));
        assert!(finished.output == BLOCK && finished.errors.contains("population"));

        let log = folder.path().join("log");
        fs::write(&log, "earlier\n").unwrap();
        let appending = File::options().append(true).open(&log).unwrap();
        let done = command(&["render", "block", "-o", "/dev/stdout"]).stdout(appending).output().unwrap();
        assert!(done.status.success() && fs::read(&log).unwrap().starts_with(b"earlier\n\x89PNG"));
    }

    /// Sends Ctrl+C once the program catches it and has written this much. Returns the errors.
    fn interrupt(arguments: &[&str], file_name: &str, bytes_written: u64) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(file_name);
        fs::write(&path, "old").unwrap();
        let mut child = command(arguments).arg("-o").arg(&path).spawn().unwrap();
        let process = child.id();
        let field = |file: &str, name: &str, radix| {
            let text = fs::read_to_string(format!("/proc/{process}/{file}")).unwrap();
            u64::from_str_radix(text.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim(), radix).unwrap()
        };
        let written = || {
            let open_files = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
            open_files.filter_map(|file| fs::metadata(file.path()).ok()).map(|file| file.len()).max().unwrap()
        };
        const SIGINT_BIT: u64 = 2;
        while field("status", "SigCgt:", 16) & SIGINT_BIT == 0 || written() < bytes_written {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {process}")]).status().unwrap().success());
        let done = child.wait_with_output().unwrap();
        assert_eq!(done.status.code(), Some(130));
        assert!(fs::read(path).unwrap() == b"old" && folder.path().read_dir().unwrap().count() == 1);
        String::from_utf8(done.stderr).unwrap()
    }

    #[test]
    fn ctrl_c_says_which_generation_was_reached_and_leaves_only_the_old_file() {
        let errors = interrupt(&[&["run"][..], &ENDLESS].concat(), "a.rle", 0);
        assert!(errors.starts_with("error: interrupted at generation "));
        interrupt(&["render", "acorn", "--rule", "B2/S:T600,599", "--gens", "1000"], "a.gif", 10_000);
    }
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_or_by_option_and_goes_along_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let rule = "@RULE Fading-7\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2000\n";
    std::fs::create_dir(path("rules")).unwrap();
    std::fs::write(path("rules/Fading-7.rule"), rule).unwrap();
    for name in ["dot.rle", "rules/dot.rle"] {
        std::fs::write(path(name), "x = 1, y = 1, rule = Fading-7\nA!").unwrap();
    }
    let missing = lifescope(&["run", &path("dot.rle")]);
    assert!(missing.status == 1 && missing.errors.contains("Fading-7.rule") && missing.errors.contains("--rules"));
    assert!(lifescope(&["run", "block", "--rules", &path("none")]).errors.contains("no such folder"));
    let (rules, file, saved) = (path("rules"), path("rules/Fading-7.rule:T5,5"), path("saved.mc"));
    let ways: [&[&str]; 3] =
        [&[&path("rules/dot.rle")], &[&path("dot.rle"), "--rule", &file], &[&path("dot.rle"), "--rules", &rules]];
    for way in ways {
        assert_eq!(
            report(&lifescope(&[&["run", "--gens", "1", "--json", "-o", &saved], way].concat()))["population"],
            "1"
        );
        assert_eq!(report(&lifescope(&["identify", &saved, "--json"]))["kind"], "dies");
    }
    assert!(lifescope(&["watch", &saved, "--gens", "0"]).output.contains(".2."));
}

#[test]
fn of_several_patterns_in_a_zip_one_is_chosen_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut zip, path) = (zip::ZipWriter::new(file.as_file()), file.path().to_str().unwrap());
    for (name, text) in [("ships/glider.rle", "bo$2bo$3o!"), ("block.cells", "OO\nOO")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for arguments in [&["run", path][..], &["run", path, "--entry", "other"]] {
        let refused = lifescope(arguments);
        assert!(
            refused.status == 1 && refused.errors.contains("\"ships/glider.rle\", \"block.cells\""),
            "{}",
            refused.errors
        );
    }
    assert_eq!(report(&lifescope(&["run", path, "--entry", "Glider.rle", "--json"]))["population"], "5");
}
