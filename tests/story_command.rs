//! What the command tells of a story, and how it is steered through one.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const SHOP: &str = r#"actor Ada name "The baker" at 4 6
narrate "{gold} gold."
choice Ada "Bread?"
option "Yes, please."
  give Ada coin 2
option "1,000 loaves"
option "No."
end
choice "Sure?"
option "No."
option "Yes."
end"#;

/// The exit status, the standard output and the standard error.
fn downstage(test: &str, scene: &str, arguments: &[&str]) -> (i32, String, String) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("story-{test}.scene"));
    std::fs::write(&path, scene).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
    let output = command.args(arguments).arg(path).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(test: &str, scene: &str, arguments: &[&str]) -> Value {
    let (_, out, err) = downstage(test, scene, &[&["run", "--json"], arguments].concat());
    serde_json::from_str(&out).expect(&err)
}

#[test]
fn the_json_has_each_line_and_menu_and_the_items() {
    let output = run("json", SHOP, &["--choose", "1", "--set", "gold=5"]);
    let options = ["Yes, please.", "1,000 loaves", "No."];
    let expected = json!([
        { "t": 0.0, "speaker": null, "text": "5 gold." },
        { "t": 1.35, "speaker": "The baker", "text": "Bread?", "options": options, "picked": "Yes, please." },
        { "t": 2.65, "speaker": null, "text": "Sure?", "options": ["No.", "Yes."], "picked": null },
    ]);
    assert_eq!(output["dialogue"], expected);
    assert_eq!(output["actors"]["Ada"]["items"], json!({ "coin": 2 }));
}

#[test]
fn the_timeline_has_each_choice_and_what_was_picked() {
    let (_, out, _) = downstage("text", SHOP, &["run", "--choose", "1,2"]);
    let expected = r#"   0.000  main  narrate "0 gold."
   1.350  main  choice The baker "Bread?"  [1 "Yes, please.", 2 "1,000 loaves", 3 "No."]
   2.650  main  picked 1 "Yes, please."
   2.650  main  give Ada coin 2
   2.650  main  choice "Sure?"  [1 "No.", 2 "Yes."]
   3.900  main  picked 2 "Yes."
   3.900  the script ended

Ada is at 64, 96, facing south
Ada has 2 coin
"#;
    assert_eq!(out, expected);
}

#[test]
fn choose_takes_numbers_and_texts() {
    let cases: [(&[&str], _); 5] = [
        (&["3, 2"], json!(["No.", "Yes."])),
        (&["yes, please.,no."], json!(["Yes, please.", "No."])),
        (&["1\\,000 loaves,2"], json!(["1,000 loaves", "Yes."])),
        (&["No.", "--choose", "Yes."], json!(["No.", "Yes."])),
        (&["No.,Maybe"], json!(["No.", null])),
    ];
    for (answers, expected) in cases {
        let output = run("choose", SHOP, &[&["--choose"], answers].concat());
        assert_eq!(json!([1, 2].map(|line| &output["dialogue"][line]["picked"])), expected);
    }
    let warning = &run("choose", SHOP, &["--choose", "3,Maybe"])["reports"][0];
    assert_eq!(warning["message"], r#"cannot pick "Maybe", since the options are ["No.", "Yes."]"#);
}

#[test]
fn set_reads_each_kind_of_value() {
    let settings = ["a=-1.5", "b=TRUE", "c=Ada = King", "d=\"7\"", "e=", "f=nan"];
    let arguments: Vec<_> = settings.into_iter().flat_map(|setting| ["--set", setting]).collect();
    let expected =
        json!({ "a": -1.5, "b": true, "c": "Ada = King", "d": "7", "e": "", "f": "nan" });
    assert_eq!(run("set", "wait 1", &arguments)["vars"], expected);
    for wrong in ["gold", "=3"] {
        assert_eq!(downstage("set", "wait 1", &["run", "--set", wrong]).0, 2);
    }
}

#[test]
fn a_still_shows_a_hud_as_of_its_very_moment() {
    let still = |name: &str, scene: &str| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("story-{name}.png"));
        let arguments = ["render", "--at", "1.005", "-o", path.to_str().unwrap()];
        assert_eq!(downstage(name, scene, &arguments).0, 0);
        std::fs::read(path).unwrap()
    };
    let live = still("live", "hud n top \"{n}\"\nwait 1.005s\nset n 7");
    assert!(live == still("fixed", "hud n top \"7\"") && live != still("none", "wait 1"));
}

/// Each warning of `check`, after its line and column.
fn warnings(test: &str, scene: &str) -> Vec<String> {
    let (status, _, err) = downstage(test, scene, &["check"]);
    assert_eq!(status, 0, "{err}");
    let brief = |warning: &str| {
        let mut lines = warning.lines();
        let message = lines.next().unwrap();
        assert!(warning.contains("help: "), "{warning}");
        format!("{} {message}", lines.next().unwrap().split_once(".scene:").unwrap().1)
    };
    err.split("warning: ").skip(1).map(brief).collect()
}

#[test]
fn check_finds_letters_that_the_font_lacks_in_all_that_is_shown() {
    let scene = r#"actor Ada name "井"
set 戸 "枯"
talk Ada "Größe, Ωμέγα, да ♥ {戸}\n"
choice "井戸が枯れてしまった。"
option "戸井戸"
end
hud h top "井"
emote Ada 井"#;
    let expected = [
        "1:16 the font has no `井` (U+4E95)",
        "4:8 the font has no `井`, `戸`, `が`, `枯`, `れ`, `て`, `し`, `ま` and more",
        "5:8 the font has no `戸`, `井`",
        "7:11 the font has no `井` (U+4E95)",
        "8:11 the font has no `井` (U+4E95)",
    ];
    assert_eq!(warnings("letters", scene), expected);
}

#[test]
fn check_finds_text_that_is_too_long_for_its_bubble() {
    let frog = "I saw a frog by the pond, and it was as large as a cartwheel, honest it was!";
    let scene = format!(
        "actor a\nsettext a \"{frog}\"\nemote a \"{frog}\"\nbark a \"{frog} {frog}\"\n\
         bark a \"{frog}\"\nemote a \"Hello there\"\nsettext a \"Inn\"\ntalk a \"{frog} {frog}\""
    );
    let expected = [
        "2:11 this text is too long for one line, and `settext` does not wrap it",
        "3:9 this text is too long for an emote's bubble",
        "4:8 this text is too long for its bubble: it takes 5 lines, and 4 fit",
    ];
    assert_eq!(warnings("bubble", &scene), expected);
}
