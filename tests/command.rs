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
        "actors": { "Smith": { "x": 64.0, "y": 88.0, "facing": "north", "items": {} } },
        "dialogue": [],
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
fn a_blocked_walk_shows_in_the_text_and_in_the_json() {
    let scene = file(
        "blocked.scene",
        "actor a at 0 0 | map m | row \".#.\" | end | wait 1s | walkto a 2 0",
    );
    let (status, out, _) = downstage(&["run", &scene]);
    let lines = "   1.000  main  walkto a 2 0\n   1.100  main  walkto a 2 0  (ended blocked)\n";
    assert!(status == 0 && out.contains(lines), "{out}");
    let walk = json!({ "t": 1.0, "script": "main", "verb": "walkto", "args": ["a", 2, 0] });
    let (_, output) = run(&[&scene]);
    // A walk that cannot start takes 0.1 s, so that a loop of them does not spin.
    let blocked = json!({ "t": 1.1, "script": "main", "verb": "walkto", "args": ["a", 2, 0] });
    assert_eq!(output["blocked"], json!([blocked]));
    assert_eq!((&output["events"][1], &output["events"][2]), (&walk, &Value::Null));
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
        (
            0,
            &json!(true),
            &json!({ "x": 576.0, "y": 120.0, "facing": "south", "moving": true, "items": {} })
        )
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

/// An empty folder for one test.
#[cfg(unix)]
fn folder(name: &str) -> PathBuf {
    let path = scratch(name);
    if path.exists() {
        std::fs::remove_dir_all(&path).unwrap();
    }
    std::fs::create_dir(&path).unwrap();
    path
}

#[cfg(unix)]
fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[cfg(unix)]
#[test]
fn no_output_replaces_a_file_that_was_read_under_any_spelling() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let folder = folder("inputs");
    let at = |name: &str| format!("{}/{name}", folder.display());
    fs::create_dir(at("sub")).unwrap();
    symlink(&folder, at("here")).unwrap();
    fs::copy("examples/screenplays/art/queen.png", at("queen.png")).unwrap();
    fs::copy("examples/screenplays/art/queen.png", at("tiles.png")).unwrap();
    fs::copy("examples/screenplays/bell.wav", at("bell.wav")).unwrap();
    fs::write(at("a.scene"), "art queen \"queen.png\"\nsound bell \"bell.wav\"\nwait 1").unwrap();
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="tiles.png" width="16" height="16"/></tileset>"#;
    fs::write(at("t.tsx"), tileset).unwrap();
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/><layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    fs::write(at("m.tmx"), map).unwrap();

    let [scene, map] = ["a.scene", "m.tmx"].map(at);
    let refused = |command: &[&str], output: &str, status| {
        let (found, _, err) = downstage(&[command, &[&at(output), &scene, &map]].concat());
        let reason = if status == 2 { "would replace the input" } else { "cannot write" };
        assert!(found == status && err.contains(reason), "{command:?} {output}: {found} {err}");
    };
    let trace = ["run", "--trace"];
    for input in ["a.scene", "m.tmx", "t.tsx", "tiles.png", "queen.png", "bell.wav"] {
        let before = fs::read(at(input)).unwrap();
        let [soft, hard] = ["soft.gif", "hard.png"].map(|name| format!("{input}-{name}"));
        symlink(input, at(&soft)).unwrap();
        fs::hard_link(at(input), at(&hard)).unwrap();
        for output in [input, &format!("sub/../{input}"), &format!("here/./{input}"), &soft, &hard]
        {
            refused(&trace, output, 2);
        }
        refused(&["render", "-o"], &soft, 2);
        refused(&["render", "--at", "0", "-o"], &hard, 2);
        for output in [format!("{input}/"), format!("{input}/."), format!("none/../{input}")] {
            refused(&trace, &output, 1);
        }
        assert!(fs::read(at(input)).unwrap() == before, "{input}");
    }
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_and_touches_no_neighbour() {
    let folder = folder("links");
    let at = |name: &str| format!("{}/{name}", folder.display());
    let scene = file("linked.scene", "wait 1");
    std::fs::write(at("link.gif.part"), "keep").unwrap();
    std::os::unix::fs::symlink("real", at("link.gif")).unwrap();
    // The link's target is missing the first time, and there the second.
    for (command, start) in [(["render", "-o"], b"GI"), (["run", "--trace"], b"{\"")] {
        assert_eq!(
            downstage(&[command[0], &scene, "--for", "0", command[1], &at("link.gif")]).0,
            0
        );
        assert!(std::fs::read(at("real")).unwrap().starts_with(start));
        assert!(folder.join("link.gif").is_symlink());
    }
    assert_eq!(std::fs::read(at("link.gif.part")).unwrap(), b"keep");
    assert_eq!(names_in(&folder), ["link.gif", "link.gif.part", "real"]);
}

#[cfg(unix)]
#[test]
fn a_render_has_nothing_on_disk_for_an_interrupt_to_leave_behind() {
    use downstage::player::{Player, Recording};

    let folder = folder("interrupted");
    let path = folder.join("out.gif");
    std::fs::write(&path, "old").unwrap();
    let player =
        Player::new("", [8, 8], |director, _| director.spawn(downstage::wait(1.0)).handle());
    let look = |_| {
        assert_eq!(names_in(&folder), ["out.gif"]);
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
    };
    assert_eq!(player.record(&path, &Recording::default(), look).unwrap(), 0);
    assert!(std::fs::read(&path).unwrap().starts_with(b"GIF"));

    let player = player.watch(vec![folder.join("./out.gif")], || Ok(Vec::new()));
    let error = player.record(&path, &Recording::default(), |_| ()).unwrap_err();
    assert!(error.to_string().contains("would replace the input"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_trace_can_go_to_the_standard_output_even_if_that_is_a_file() {
    let scene = file("streamed.scene", "wait 1");
    let arguments = ["run", &scene, "--trace", "/dev/stdout"];
    let piped = downstage(&arguments).1;
    assert!(piped.contains("traceEvents") && piped.contains("the script ended"));
    let log = std::fs::File::create(scratch("streamed.log")).unwrap();
    Command::new(env!("CARGO_BIN_EXE_downstage")).args(arguments).stdout(log).status().unwrap();
    assert_eq!(std::fs::read_to_string(scratch("streamed.log")).unwrap(), piped);
}

#[cfg(unix)]
#[test]
fn a_file_too_large_for_memory_is_also_replaced_whole_or_not_at_all() {
    use std::io::{self, Read};

    const SIZE: u64 = 65 << 20;
    let folder = folder("large");
    let path = folder.join("out");
    std::fs::write(&path, "old").unwrap();
    for (outcome, length) in [(Err(io::Error::other("stopped")), 3), (Ok(()), SIZE)] {
        let written = downstage::player::write_file(&path, |out| {
            io::copy(&mut io::repeat(7).take(SIZE), out)?;
            outcome
        });
        assert_eq!(written.is_ok(), length == SIZE);
        assert_eq!(path.metadata().unwrap().len(), length);
        assert_eq!(names_in(&folder), ["out"]);
    }
    std::fs::remove_file(path).unwrap();
}
