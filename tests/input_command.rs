//! `--input` and `--record`, run as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

const WORLD: &str = "<Level><Player Id='red'><Position x='0' y='0'/></Player></Level>";
const QUESTION: &str = "choice \"Go?\" | option \"Yes\" | set n 1 | option \"No\" | set n 2 | end";

/// A test's own folder, in which the command runs with no display.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("input").join(name);
        if path.exists() {
            fs::remove_dir_all(&path).unwrap();
        }
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, lines: &str) -> &Self {
        fs::write(self.0.join(name), lines.replace(" | ", "\n")).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    /// The exit status, the standard output and the standard error.
    fn downstage(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(variable);
        }
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    /// Runs a screenplay with an input file, and checks that the frame rate changes nothing.
    fn run(&self, scene: &str, input: &str, more: &str) -> Value {
        self.write("a.scene", scene).write("a.input", input);
        let [first, others @ ..] = [60, 1, 7, 144].map(|fps| {
            let call = format!("run a.scene {more} --json --input a.input --fps {fps}");
            let (_, out, err) = self.downstage(&call);
            serde_json::from_str::<Value>(&out).expect(&err)
        });
        for other in others {
            assert_eq!(other, first, "{scene}; {input}; {more}");
        }
        first
    }
}

#[test]
fn a_run_lasts_until_the_file_and_the_script_have_ended_or_the_player_is_missed() {
    let folder = Folder::new("ends");
    let cases = [
        ("wait 2s", "wait 1s", "", "ended", 2.0),
        ("wait 2s", "wait 3s", "", "ended", 3.0),
        ("script main", "up 1.5s", "", "ended", 1.5),
        ("", "", "", "ended", 0.0),
        ("narrate \"Hi\"", "wait 9s", "", "input", 9.0),
        ("wait 2s | narrate \"Hi\"", "wait 1s", "", "input", 2.0),
        ("wait 2.001s | waitbutton", "confirm", "", "input", 2.001),
        ("narrate \"Hi\"", "wait 1s | confirm 0s", "", "ended", 1.0),
        ("wait 1s | narrate \"Hi\"", "wait 1s | confirm 1s", "", "input", 2.0),
        ("wait 702s", "wait 700s", "", "ended", 702.0),
        ("loop | wait 7s | end", "wait 5s", "", "time", 605.0),
        ("wait 1s", "wait 9s", "--for 2", "time", 2.0),
        ("wait 1s", "wait 1s", "--for 2", "time", 2.0),
        ("narrate \"Hi\"", "", "--for 2", "input", 2.0),
        ("loop | end", "wait 1s", "", "fault", 1.0),
    ];
    for (scene, input, more, stopped, end) in cases {
        let output = folder.run(scene, input, more);
        let found = (&output["stopped"], &output["end"]);
        assert_eq!(found, (&json!(stopped), &json!(end)), "{scene}; {input}; {more}");
    }
    folder.write("a.scene", "narrate \"Hi\"");
    let (_, out, _) = folder.downstage("run a.scene --input a.input");
    assert!(out.contains("1.000  waiting for the player; the input file has ended"), "{out}");
}

#[test]
fn a_world_with_no_script_is_played_for_as_long_as_the_file() {
    let folder = Folder::new("world");
    folder.write("a.xml", WORLD);
    let output = folder.run("", "right 1s | skip | down+secondup 1s | wait 0.5s", "a.xml");
    assert_eq!((&output["stopped"], &output["end"]), (&json!("ended"), &json!(2.5)));
    for axis in ["x", "y"] {
        let at = output["actors"]["red"][axis].as_f64().unwrap();
        assert!((at - 90.0).abs() < 1.0, "{output}");
    }
}

#[test]
fn presses_answer_dialogue_prompts_and_questions() {
    let folder = Folder::new("presses");
    let cases = [
        (
            "waitbutton a | waitbutton b",
            "secondup | secondup",
            "",
            json!({"a": "secondup", "b": "secondup"}),
        ),
        ("narrate \"A longer line\" | set n 1", "confirm", "", json!({})),
        ("narrate \"A longer line\" | set n 1", "confirm | confirm", "", json!({"n": 1})),
        (QUESTION, "wait 1s | down | confirm", "", json!({"n": 2})),
        (QUESTION, "wait 9s | confirm", "--choose 2", json!({"n": 2})),
        (QUESTION, "wait 9s", "--choose 2", json!({})),
        (QUESTION, "skip", "--choose 2", json!({"n": 2})),
        (QUESTION, "skip", "", json!({})),
        ("wait 0.3s | handover battle a | handover shop b", "", "", json!({"a": true, "b": true})),
    ];
    for (scene, input, more, vars) in cases {
        assert_eq!(folder.run(scene, input, more)["vars"], vars, "{scene}; {input}; {more}");
    }
}

#[test]
fn a_skip_takes_none_of_the_file_s_time() {
    let folder = Folder::new("skips");
    let scene = "script main | call intro | waitbutton | set n 1 | script intro | wait 30s";
    for (input, more) in
        [("wait 1s | skip | wait 2s | back 1s", ""), ("wait 3s | back 1s", "--skip-at 1")]
    {
        let output = folder.run(scene, input, more);
        assert_eq!((&output["events"][3]["t"], &output["end"]), (&json!(32.0), &json!(33.0)));
    }
    assert_eq!(folder.run(scene, "skip | back", "--for 10")["end"], 10.0);
}

#[test]
fn a_skip_that_finds_no_end_changes_nothing_and_warns() {
    let folder = Folder::new("endless");
    let scene = "loop | wait 1s | add n 1 | end";
    let mut skipped = folder.run(scene, "wait 1.5s | skip | wait 1s", "--for 3");
    let reports = std::mem::replace(&mut skipped["reports"], json!([]));
    assert_eq!(skipped, folder.run(scene, "wait 2.5s", "--for 3"));
    let message = "there is no scene to skip, so the skip does nothing";
    let warning = json!({"kind": "warning", "script": "input", "message": message, "file": "a.input", "line": 2});
    assert_eq!(reports, json!([warning]));
}

#[test]
fn render_shows_what_the_presses_did() {
    let folder = Folder::new("render");
    folder.write("a.scene", "fadeout 0 black | waitbutton | fadeout 2s white");
    folder.write("a.input", "wait 1.25s | confirm");
    assert_eq!(folder.downstage("render a.scene --input a.input -o a.png --at 1.75 --fps 7").0, 0);
    let picture = downstage::render::read_png(&folder.read("a.png")[..]).unwrap();
    assert_eq!(picture.pixel(9, 9), [64, 64, 64, 255]);

    folder.write("a.scene", "narrate \"Hi\"").write("a.input", "wait 1.9s");
    let (status, _, err) = folder.downstage("render a.scene --input a.input -o a.gif --fps 2");
    assert!(status == 0 && err.contains("waiting for the player after"), "{err}");
    let gif = folder.read("a.gif");
    let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    assert_eq!(frames.into_iter().map(|frame| frame.unwrap().delay).sum::<u16>(), 350);
}

#[test]
fn bad_files_and_outputs_are_refused_and_nothing_is_replaced() {
    let folder = Folder::new("refused");
    folder.write("a.scene", "wait 1").write("a.gif", "up").write("bad.input", "up | up 3");
    let mut cases = vec![
        ("run a.scene --input bad.input", 1, "bad.input:2:4"),
        ("run a.scene --input none.input", 1, "cannot read none.input"),
        ("run a.scene --input a.gif --trace ./a.gif", 2, "would replace the input"),
        ("render a.scene --input a.gif -o ./a.gif", 2, "would replace the input"),
        ("play a.scene --record ./a.scene", 2, "would replace the input"),
        ("play a.scene --record none/a.input", 1, "cannot write none/a.input"),
        ("play a.scene --record .", 1, "it is a folder"),
    ];
    // Other systems always have a display.
    if cfg!(target_os = "linux") {
        cases.push(("play a.scene --record a.gif", 1, "nothing to record"));
    }
    for (call, status, message) in cases {
        let (found, _, err) = folder.downstage(call);
        assert!(found == status && err.contains(message), "{call}: {found} {err}");
    }
    assert_eq!((folder.read("a.scene"), folder.read("a.gif")), ("wait 1".into(), "up".into()));
    assert_eq!(folder.0.read_dir().unwrap().count(), 3);
}

#[test]
fn a_run_names_the_map_on_screen() {
    let folder = Folder::new("maps");
    let maps = "map street | row \"..\" | end | map shop | row \"..\" | end";
    assert_eq!(folder.run(&format!("{maps} | changemap shop"), "", "")["map"], "shop");
    assert!(folder.downstage("run a.scene").1.contains("\nthe map is shop\n"));
    assert_eq!(folder.run("wait 1", "", "").get("map"), None);
}

#[test]
fn type_fills_in_a_field_and_warns_if_none_is_open() {
    let folder = Folder::new("type");
    let scene = "input hero \"Name?\"";
    for (input, hero) in [
        ("type Ada King # bare | confirm", "Ada King"),
        (r#"TYPE "a#\"\\" | confirm"#, r#"a#"\"#),
        ("type Adx | back | type a | confirm", "Ada"),
    ] {
        let output = folder.run(scene, input, "");
        assert_eq!((&output["vars"]["hero"], &output["reports"]), (&json!(hero), &json!([])));
        assert_eq!(output["dialogue"][0]["typed"], hero);
    }
    let report = &folder.run("wait 1s", "wait 0.5s | type Ada", "")["reports"][0];
    assert_eq!(report["message"], "no `input` is open, so this text is not typed");
    assert_eq!(report["line"], 2);
    for (input, error) in [("type", "needs some text"), ("type \"Ada", "no closing quote")] {
        let (status, _, err) =
            folder.write("a.input", input).downstage("run a.scene --input a.input");
        assert!(status == 1 && err.contains(error), "{err}");
    }
}
