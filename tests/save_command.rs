//! Saving and loading through the command, as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
const INN: &str = r#"actor Ada at 0 0 | set gold 5 | walkto Ada 4 0 |
    choice "Stay?" | option "Yes" | add gold -2 | option "No" | end |
    choice "Eat?" | option "Soup" | add gold -1 | option "Nothing" | end | wait 1s"#;

struct Folder(PathBuf);

impl Folder {
    /// A new folder with these files, in which `|` ends a line.
    fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("saves").join(name));
        if folder.0.exists() {
            fs::remove_dir_all(&folder.0).unwrap();
        }
        fs::create_dir_all(&folder.0).unwrap();
        for (name, text) in files {
            folder.write(name, text.replace('|', "\n"));
        }
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    /// The exit status, the standard output and the standard error.
    fn downstage(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
        command.current_dir(&self.0).env("XDG_DATA_HOME", self.0.join("data"));
        let output = command.args(arguments.split_whitespace()).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    /// What a run that succeeds prints.
    fn run(&self, arguments: &str) -> Value {
        let (status, out, err) = self.downstage(&format!("run {arguments} --json"));
        assert_eq!(status, 0, "run {arguments}\n{err}\n{out}");
        serde_json::from_str(&out).unwrap()
    }

    /// The standard error of a call that fails with this status.
    fn refusal(&self, expected: i32, arguments: &str) -> String {
        let (status, _, err) = self.downstage(arguments);
        assert_eq!(status, expected, "{arguments}\n{err}");
        err
    }
}

fn list<'a>(run: &'a Value, key: &str) -> &'a [Value] {
    run[key].as_array().unwrap()
}

fn verbs(run: &Value) -> String {
    let events = list(run, "events").iter();
    let verbs = events.map(|event| format!("{} {}", event["t"], event["verb"].as_str().unwrap()));
    verbs.collect::<Vec<_>>().join(", ")
}

/// Checks that two runs in a row are the same game as one.
fn assert_joins(first: &Value, second: &Value, whole: &Value) {
    assert_eq!([list(first, "events"), list(second, "events")].concat(), list(whole, "events"));
    for key in ["end", "stopped", "actors", "vars", "reports"] {
        assert_eq!(second[key], whole[key], "{key}");
    }
}

fn check_saves(arguments: &str) {
    let (status, _, err) =
        Folder(EXAMPLES.into()).downstage(&format!("run {arguments} --check-saves"));
    assert!(status == 0 && err.starts_with("no difference"), "{arguments}\n{err}");
}

#[test]
fn the_villages_walkthrough_is_the_same_with_a_load_after_every_frame() {
    check_saves("village/adventure.scene --input village/walkthrough.input --fps 0.3");
}

#[test]
fn every_other_example_is_the_same_with_a_load_after_every_frame() {
    let folder = Folder::with("check", &[]);
    folder.write("jump.input", "right 1s\nright+up 500ms\nright 2s\nleft+up 1s\nconfirm\nwait 1s");
    check_saves("screenplays/pen.scene --for 12 --fps 7");
    check_saves("screenplays/throne.scene --choose 2 --fps 7");
    check_saves("screenplays/throne.scene --choose 1 --fps 3 --skip-at 2");
    check_saves("village/adventure.scene --script osgood_waits --choose 1,2,2 --fps 1");
    fs::copy(format!("{EXAMPLES}/platformer/level.xml"), folder.0.join("level.xml")).unwrap();
    let (status, _, err) =
        folder.downstage("run level.xml --input jump.input --fps 13 --check-saves");
    assert!(status == 0 && err.contains("no difference"), "{err}");
}

/// The save was made 71 seconds into the walkthrough, at a menu in a script with parameters. Every
/// later release must load it.
#[cfg(feature = "ink")]
#[test]
fn the_villages_save_in_the_first_format_plays_on_in_any_language() {
    let play = |flags: &str| {
        let load = "--load ../tests/files/village-1.save --choose 2,1,4 --for 12";
        Folder(EXAMPLES.into()).run(&format!("village/adventure.scene {load} {flags}"))
    };
    let picks = |run: &Value| -> Vec<_> {
        list(run, "dialogue").iter().map(|line| line["picked"].clone()).take(3).collect()
    };
    let (english, german) = (play(""), play("--lang village/de.po"));
    assert_eq!(picks(&english), ["One more, please.", "Pay.", "That's all, thank you."]);
    assert_eq!(picks(&german), ["Noch eins, bitte.", "Bezahlen.", "Das ist alles, danke."]);
    for run in [english, german] {
        assert_eq!(run["actors"]["Wren"]["items"]["plum"], 2);
        assert_eq!(run["reports"], json!([]));
    }
}

#[test]
fn a_run_goes_on_from_its_save_and_for_counts_from_there() {
    let folder = Folder::with("for", &[]);
    fs::copy(format!("{EXAMPLES}/screenplays/pen.scene"), folder.0.join("pen.scene")).unwrap();
    let first = folder.run("pen.scene --for 2.35 --save a.save");
    let second = folder.run("pen.scene --for 3 --load a.save --save a.save --fps 7");
    assert_joins(&first, &second, &folder.run("pen.scene --for 5.35"));
    assert_eq!(folder.run("pen.scene --for 1 --load a.save")["end"], 6.35);

    for arguments in ["-o a.png --at 0.65 --load a.save", "-o b.png --at 6"] {
        assert_eq!(folder.downstage(&format!("render pen.scene {arguments}")).0, 0);
    }
    assert!(folder.read("a.png") == folder.read("b.png"));
}

#[test]
fn choose_answers_the_open_menu_and_a_save_keeps_no_answers() {
    let folder = Folder::with("choose", &[("inn.scene", INN)]);
    let first = folder.run("inn.scene --choose 1 --save menu.save");
    let unanswered = folder.run("inn.scene --load menu.save");
    assert_eq!((&unanswered["stopped"], &unanswered["end"]), (&json!("input"), &first["end"]));
    let second = folder.run("inn.scene --load menu.save --choose Soup");
    assert_joins(&first, &second, &folder.run("inn.scene --choose 1,1"));
    assert_eq!(second["dialogue"][0]["picked"], "Soup");

    folder.run("inn.scene --choose 1,1 --for 0.5 --save walk.save");
    assert_eq!(folder.run("inn.scene --load walk.save")["stopped"], "input");
    assert_eq!(folder.run("inn.scene --load walk.save --choose 2,2")["vars"]["gold"], 5);
}

#[test]
fn a_world_that_was_saved_on_auto_play_ends_with_an_input_file() {
    let level = "<Player><Position x='0' y='0'/></Player>";
    let folder = Folder::with("world", &[("level.xml", level), ("walk.input", "right 1s")]);
    folder.run("level.xml --for 2 --save a.save");
    let run = folder.run("level.xml --load a.save --input walk.input");
    assert_eq!((&run["stopped"], &run["end"]), (&json!("ended"), &json!(3.0)));
    assert_eq!(run["actors"], folder.run("level.xml --input walk.input")["actors"]);
}

#[test]
fn a_save_that_is_refused_gives_status_1_and_the_cause() {
    let files = [
        ("one.scene", "game \"well\" 1 | wait 9s"),
        ("two.scene", "game \"well\" 2 | wait 9s"),
        ("other.scene", "wait 9s"),
    ];
    let folder = Folder::with("refused", &files);
    folder.run("one.scene --for 1 --save one.save");
    folder.run("two.scene --load one.save --for 1 --save two.save");
    let bytes = folder.read("one.save");
    folder.write("short.save", &bytes[..bytes.len() - 9]);
    fs::File::create(folder.0.join("huge.save")).unwrap().set_len(300 << 20).unwrap();

    assert!(folder.refusal(1, "run other.scene --load one.save").contains("well"));
    assert!(folder.refusal(1, "run one.scene --load two.save").contains("version"));
    assert!(folder.refusal(1, "run one.scene --load huge.save").contains("256 MiB"));
    fs::remove_file(folder.0.join("huge.save")).unwrap();
    for command in ["run --save one.save", "render -o a.gif", "play"] {
        for save in ["short.save", "missing.save", "other.scene"] {
            let err = folder.refusal(1, &format!("{command} one.scene --load {save}"));
            assert!(err.starts_with(&format!("error: cannot load {save}: ")), "{err}");
        }
    }
    assert!(folder.refusal(1, "run one.scene --save no/a.save").contains("cannot write"));
    assert_eq!(folder.read("one.save"), bytes);
    assert!(folder.refusal(1, "check one.scene two.scene").contains("another name or version"));
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with("outputs", &[("a.scene", "wait 9s"), ("a.input", "wait 1s")]);
    folder.run("a.scene --for 1 --save save.gif");
    for arguments in [
        "run a.scene --save ./a.scene",
        "run a.scene --input a.input --save a.input",
        "run a.scene --load save.gif --trace save.gif",
        "render a.scene --load save.gif -o save.gif",
        "play a.scene --load save.gif --record save.gif",
    ] {
        assert!(folder.refusal(2, arguments).contains("would replace the input"));
    }
}

#[test]
fn a_save_loads_after_its_folder_has_moved_and_an_edit_is_a_warning() {
    let scene = "game \"inn\" | narrate \"Dawn.\" | set is_up true";
    let old = Folder::with("old-place", &[("first-name.scene", scene)]);
    let (status, ..) = old.downstage("run ../old-place/first-name.scene --for 0.5 --save a.save");
    assert_eq!(status, 0);
    let new = Folder::with("new-place", &[("inn.scene", scene)]);
    new.write("a.save", old.read("a.save"));
    fs::remove_dir_all(&old.0).unwrap();
    let run = new.run("inn.scene --load a.save");
    assert_eq!((&run["vars"]["is_up"], &run["reports"]), (&json!(true), &json!([])));

    new.write("inn.scene", scene.replace("Dawn", "Dusk").replace('|', "\n"));
    let run = new.run("inn.scene --load a.save");
    assert_eq!(run["reports"][0]["kind"], "warning");
    assert_eq!(run["dialogue"][0]["text"], "Dusk.");
}

#[test]
fn the_verbs_take_no_time_and_a_load_goes_on_after_its_save() {
    let scene = r#"wait 0.25s | save Bridge | wait 0.5s | choice "Now?" | option "Fight" |
        load bridge | option "Go home" | quit | end | set unreached true"#;
    let folder = Folder::with("verbs", &[("a.scene", scene)]);
    let run = folder.run("a.scene --choose 1,1,2");
    let expected = "0.0 wait, 0.25 save, 0.25 wait, 1.95 load, 0.25 wait, 1.95 load, 0.25 wait, \
        1.95 quit";
    assert_eq!(verbs(&run), expected);
    assert_eq!((&run["stopped"], &run["vars"]), (&json!("quit"), &json!({})));
    let picked: Vec<_> = list(&run, "dialogue").iter().map(|line| &line["picked"]).collect();
    assert_eq!(picked, ["Fight", "Fight", "Go home"]);
    for flags in ["--fps 0.3", "--fps 144", "--skip-at 0.1", "--fps 7 --check-saves"] {
        assert_eq!(folder.run(&format!("a.scene --choose 1,1,2 {flags}")), run, "{flags}");
    }
    assert!(!folder.0.join("data").exists());

    let (status, out, _) = folder.downstage("explore a.scene");
    assert!(status == 0 && out.contains("never reached"), "{out}");
}

#[test]
fn an_empty_slot_warns_and_a_game_that_loads_forever_still_stops() {
    let files = [
        ("loop.scene", "load nothing | set n 1 | save (n) | wait 2s | load 1"),
        ("spin.scene", "save a | load a"),
        ("idle.input", "wait 3s"),
    ];
    let folder = Folder::with("loops", &files);
    let run = folder.run("loop.scene --for 5");
    assert_eq!((&run["stopped"], &run["end"]), (&json!("time"), &json!(1.0)));
    let warning = "cannot load `nothing`: nothing has been saved there";
    assert_eq!(
        (&run["reports"][0]["message"], &run["reports"][0]["line"]),
        (&json!(warning), &json!(1))
    );
    assert_eq!(folder.run("loop.scene --input idle.input --fps 1")["stopped"], "time");
    assert!(folder.refusal(1, "run spin.scene").contains("while no time passed"));
}
