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
