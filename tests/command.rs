//! The `downstage` command, run as a user would.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

const THRONE: &str = "examples/screenplays/throne.scene";

/// The exit status, the standard output and the standard error.
fn downstage(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_downstage")).args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(arguments: &[&str]) -> (i32, Value) {
    let (status, out, err) = downstage(&[&["run", "--json"], arguments].concat());
    (status, serde_json::from_str(&out).expect(&err))
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn file(name: &str, lines: &str) -> String {
    std::fs::write(scratch(name), lines.replace(" | ", "\n")).unwrap();
    scratch(name).display().to_string()
}

#[test]
fn run_prints_the_fixed_json_and_text_stays_text() {
    let scene = file(
        "json.scene",
        r#"script 1 | moveto Smith 4 6 | set Gold 3 | wait 30 | set say "<\"\\\n&" | walkto SMITH 4 5.5"#,
    );
    let event = |t: f64, verb, args| json!({ "t": t, "script": "1", "verb": verb, "args": args });
    let expected = json!({
        "end": 0.625, "stopped": "ended",
        "events": [
            event(0.0, "moveto", json!(["Smith", 4, 6])), event(0.0, "set", json!(["Gold", 3])), event(0.0, "wait", json!([0.5])),
            event(0.5, "set", json!(["say", "<\"\\\n&"])), event(0.5, "walkto", json!(["Smith", 4, 5.5])),
        ],
        "actors": { "Smith": { "x": 64.0, "y": 88.0, "facing": "north" } },
        "vars": { "Gold": 3, "say": "<\"\\\n&" },
        "reports": [],
    });
    assert_eq!(run(&[&scene]), (0, expected));
}

#[test]
fn the_examples_give_the_same_output_at_any_frame_rate() {
    for scene in [
        &[THRONE, "--choose", "2"][..],
        &[THRONE],
        &["examples/screenplays/pen.scene"],
        &["examples/screenplays/pen.scene", "--for", "6.01"],
    ] {
        let outputs = ["1", "7", "60", "144"].map(|fps| run(&[scene, &["--fps", fps]].concat()));
        assert!(outputs.iter().all(|output| *output == outputs[0]), "{scene:?}");
        assert_eq!((outputs[0].0, &outputs[0].1["reports"]), (0, &json!([])));
    }
}

#[test]
fn a_run_says_why_and_exactly_when_it_stopped() {
    let (short, endless) =
        (file("short.scene", "wait 1.25s"), file("endless.scene", "loop | wait 7s | end"));
    let faulty = file("faulty.scene", "wait 0.3s | loop | end");
    let cases: [(&[&str], _, _, _); 7] = [
        (&[&short], 0, "ended", 1.25),
        (&[&short, "--for", "3"], 0, "time", 3.0),
        (&[&endless, "--fps", "1"], 0, "time", 600.0),
        (&[THRONE], 0, "input", 12.1),
        (&[THRONE, "--choose", "3"], 0, "ended", 18.6),
        (&[&faulty], 1, "fault", 0.3),
        (&[&file("empty.scene", "")], 0, "ended", 0.0),
    ];
    for (arguments, status, stopped, end) in cases {
        let (found, output) = run(arguments);
        assert_eq!(
            (found, &output["stopped"], &output["end"]),
            (status, &json!(stopped), &json!(end)),
            "{arguments:?}"
        );
    }
    let report = json!({ "kind": "runaway", "script": "main", "message": "100000 steps with no time passing", "file": "faulty.scene", "line": 3 });
    assert_eq!(run(&[&faulty]).1["reports"], json!([report]));
}

#[test]
fn files_share_their_scripts_and_the_seed_decides_the_dice() {
    let files = [
        file("one.scene", "call roll"),
        file("two.scene", "script roll | random n 1 1000000 | script other | set n 0"),
    ];
    let n = |more: &[&str]| run(&[&[&*files[0], &files[1]], more].concat()).1["vars"]["n"].clone();
    assert_eq!((n(&[]), n(&["--script", "OTHER"])), (n(&["--seed", "0"]), json!(0)));
    assert_ne!(n(&[]), n(&["--seed", "1"]));
}

#[test]
fn the_timeline_reads_as_a_table() {
    let (_, out, _) =
        downstage(&["run", &file("table.scene", r#"moveto a 1 1 | talk a "Hi there" | add n 1"#)]);
    let expected = "   0.000  main  moveto a 1 1\n   0.000  main  talk a \"Hi there\"\n   1.400  main  add n 1\n   1.400  the script ended\n\na is at 16, 16, facing south\nn = 1\n";
    assert_eq!(out, expected);
}

#[test]
fn load_errors_are_status_1_and_wrong_calls_2() {
    let cases: [(&[&str], _, _); 10] = [
        (&["check", THRONE], 0, ""),
        (&["check", &file("typo.scene", "wiat 1")], 1, "typo.scene:1:1"),
        (&["run", "none.scene"], 1, "cannot read none.scene"),
        (&["run", THRONE, "--script", "quarel"], 1, "did you mean `quarrel`?"),
        (&["render", THRONE, "-o", "none/out.gif"], 1, "cannot write none/out.gif"),
        (&["run"], 2, "<FILE>"),
        (&["run", THRONE, "--fps", "0"], 2, "from 0.01 to 10000"),
        (&["run", THRONE, "--for", "0,5"], 2, "not a comma"),
        (&["run", THRONE, "--choose", "0"], 2, "options count from 1"),
        (&["render", THRONE, "-o", "out.png"], 2, "needs `--at SECS`"),
    ];
    for (arguments, status, message) in cases {
        let (found, _, err) = downstage(arguments);
        assert!(
            found == status && err.contains(message) && err.is_empty() == message.is_empty(),
            "{arguments:?}: {found} {err}"
        );
    }
}

#[test]
fn render_writes_a_png_of_an_exact_moment_and_a_gif_of_the_right_length() {
    let scene = file("fade.scene", "fadeout 0 black | fadeout 2s white");
    let [png, gif] = ["fade.png", "fade.gif"].map(|name| scratch(name).display().to_string());
    assert_eq!(downstage(&["render", &scene, "-o", &png, "--at", "0.5", "--fps", "7"]).0, 0);
    assert_eq!(
        downstage::render::read_png(std::fs::File::open(png).unwrap()).unwrap().pixel(9, 9),
        [64, 64, 64, 255]
    );

    assert_eq!(downstage(&["render", &scene, "-o", &gif, "--for", "0.5"]).0, 0);
    let frames = gif::DecodeOptions::new().read_info(std::fs::File::open(gif).unwrap()).unwrap();
    assert_eq!(frames.into_iter().map(|frame| frame.unwrap().delay).sum::<u16>(), 53);
}

#[test]
fn help_has_examples_and_verbs_are_listed() {
    for command in ["play", "check", "run", "render", "edit"] {
        assert!(downstage(&[command, "--help"]).1.contains(&format!("\n  downstage {command} ")));
    }
    assert_eq!(
        downstage(&["verbs"]).1.lines().count(),
        downstage::data::Verbs::new().iter().count()
    );
}

#[test]
fn a_world_shows_in_the_json_and_its_events_as_a_graph() {
    let level = "examples/platformer/level.xml";
    let (status, output) =
        run(&[level, &file("walk.scene", "movetox red 100 | setismoving lift true | wait 1s")]);
    let actors = &output["actors"];
    assert_eq!(
        (status, &actors["porch"]["open"], &actors["lift"]),
        (0, &json!(true), &json!({ "x": 576.0, "y": 120.0, "facing": "south", "moving": true }))
    );
    assert_eq!(run(&[level, "--for", "1"]).1["stopped"], "time");
    assert!(
        downstage(&["graph", level]).1.contains(r#""rumble" -> "rockfall" [label="start + 0.2 s""#)
    );
}

#[test]
fn skipping_at_any_moment_changes_no_event_and_shortens_a_gif() {
    let watched = run(&[THRONE, "--choose", "2"]);
    for at in ["0", "3.33", "12.5", "99"] {
        assert_eq!(run(&[THRONE, "--choose", "2", "--skip-at", at]), watched, "{at}");
    }
    let (scene, gif) =
        (file("long.scene", "fadeout 60s"), scratch("long.gif").display().to_string());
    assert_eq!(downstage(&["render", &scene, "-o", &gif, "--skip-at", "0.2", "--fps", "10"]).0, 0);
    let frames = gif::DecodeOptions::new().read_info(std::fs::File::open(gif).unwrap()).unwrap();
    assert!(
        (120..150).contains(&frames.into_iter().map(|frame| frame.unwrap().delay).sum::<u16>())
    );
}

#[test]
fn a_trace_names_each_verb_with_its_line() {
    let trace = scratch("trace.json");
    run(&[&file("traced.scene", "wait 1s | narrate \"Hi\""), "--trace", trace.to_str().unwrap()]);
    let trace: Value = serde_json::from_slice(&std::fs::read(trace).unwrap()).unwrap();
    let is_line = |event: &&Value| {
        event["name"] == "narrate" && event["args"] == json!({ "file": "traced.scene", "line": 2 })
    };
    let span = trace["traceEvents"].as_array().unwrap().iter().find(is_line).unwrap();
    assert_eq!((&span["ts"], &span["dur"]), (&json!(1_000_000), &json!(1_100_000)));
}

#[test]
fn edit_refuses_a_broken_file_or_says_how_to_get_the_editor() {
    let (status, _, error) = downstage(&["edit", &file("unclosed.xml", "<Level><Door></Level>")]);
    let expected =
        if cfg!(feature = "editor") { "has no closing tag" } else { "--features editor" };
    assert!(status == 1 && error.contains(expected), "{error}");
}
