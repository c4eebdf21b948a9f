//! The files and streams that commands write.

use crate::program::Folder;

const LEVEL: &str = include_str!("../../levels/last-stand.ron");
const MAP: &str = r#"{"resolution": {"map_size": {"x": 10, "y": 10}}}"#;
const SIM: &str = "sim training-sim --games 2";

#[test]
fn only_a_commands_own_kind_of_output_is_replaced_unasked() {
    let folder = Folder::new();
    folder.write("map.dd2vtt", MAP);
    folder.output(&format!("{SIM} --csv csv --log log --save save"));
    let played = folder
        .read("save")
        .replace(r#"{"Computer":"chart"}"#, r#""Person""#);
    let files = [
        ("level", LEVEL.to_owned()),
        ("notes", "Buy more glue.".to_owned()),
        ("csv", folder.read("csv")),
        (
            "annotated",
            folder.read("csv").replacen('\n', ",my notes\n", 1),
        ),
        ("log", folder.read("log")),
        ("save", folder.read("save")),
        ("played", played),
        ("empty", String::new()),
    ];
    for (command, own) in [
        ("sim training-sim --games 1 --seed 9 --csv", "csv"),
        ("sim training-sim --games 1 --seed 9 --log", "log"),
        ("sim training-sim --games 1 --seed 9 --save", "save"),
        ("import map.dd2vtt -o", ""),
    ] {
        for (kind, content) in &files {
            folder.write("out", content);
            if *kind == own || content.is_empty() {
                folder.output(&format!("{command} out"));
            } else {
                folder.assert_refused(&format!("{command} out"), 1, "--overwrite");
                assert!(folder.read("out") == *content, "{command} over {kind}");
                folder.output(&format!("{command} out --overwrite"));
            }
            assert!(folder.read("out") != *content, "{command} over {kind}");
        }
    }
}

#[test]
fn a_dash_is_standard_output_and_holds_nothing_else() {
    let folder = Folder::new();
    for option in ["--csv", "--log", "--save"] {
        folder.output(&format!("{SIM} {option} file --overwrite"));
        let ran = folder.run(&format!("{SIM} {option} -"));
        assert!(ran.out == folder.read("file") && ran.err.contains("Rebels win"));
    }
    assert!(!folder.path("-").exists());
    folder.assert_refused(&format!("{SIM} --csv - --log -"), 2, "only one");
    folder.assert_refused(&format!("{SIM} --csv - --json"), 2, "only one");
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use super::*;

    /// What a line of shell prints on standard output and error. `$0` is the program.
    fn shell(folder: &Folder, line: &str) -> [String; 2] {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_emptychair")]);
        let output = shell.current_dir(folder.path("")).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn a_redirected_descriptor_is_added_to() {
        let folder = Folder::new();
        folder.output(&format!("{SIM} --csv one.csv"));
        for redirection in ["/dev/stdout >>", "/dev/fd/1 >>", "/dev/fd/3 3>>"] {
            folder.write("all.csv", "old\n");
            shell(
                &folder,
                &format!("\"$0\" {SIM} --csv {redirection} all.csv"),
            );
            assert_eq!(
                folder.read("all.csv"),
                format!("old\n{}", folder.read("one.csv"))
            );
        }
    }

    #[test]
    fn a_reader_that_has_seen_enough_ends_the_run_quietly_unless_a_file_is_wanted() {
        let folder = Folder::new();
        let run = |options| {
            let sim = format!("\"$0\" sim training-sim --log /dev/stdout {options}");
            shell(&folder, &format!("({sim}; echo $? > status) | head -1"))
        };
        let [out, err] = run("--games 10000000");
        assert!(out.starts_with(r#"{"event":"start""#));
        assert_eq!([err, folder.read("status")], ["", "0\n"]);
        run("--games 300 --csv a.csv");
        assert_eq!(folder.read("a.csv").lines().count(), 301);
    }

    #[test]
    fn commands_can_be_piped_together() {
        let folder = Folder::new();
        folder.write("map.dd2vtt", MAP);
        let line = r#""$0" import - -o - < map.dd2vtt | "$0" check -"#;
        assert_eq!(shell(&folder, line)[0], "-: ok (level)\n");
    }

    #[test]
    fn a_sim_that_is_stopped_leaves_no_file() {
        for (signal, status) in [("INT", 130), ("TERM", 143), ("KILL", 137)] {
            let folder = Folder::new();
            let mut sim = folder.command("sim training-sim --games 10000000 --log a.jsonl --csv -");
            let mut sim = sim
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let mut rows = BufReader::new(sim.stdout.take().unwrap()).lines();
            rows.nth(1).unwrap().unwrap();
            shell(&folder, &format!("kill -{signal} {}", sim.id()));
            rows.for_each(drop);
            let ended = sim.wait().unwrap();
            assert_eq!(
                ended.code().or(ended.signal().map(|signal| 128 + signal)),
                Some(status)
            );
            assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
        }
    }
}
