//! `lines`, `--lang` and ink through the command, and with gettext's own tools.

use serde_json::{Value, json};

use crate::rig::Folder;

const SCENE: &str = r#"include "sub/sign.xml"
actor Ada name "The \"baker\""
actor Ben
script main
talk Ada "Hi, {gold}.\nA\\B" id hi
choice Ben "Well?"
option "Well?"
end
script unplayed
set gold 1
set secret "kept"
set line "Stored."
caption "Dawn" 2s id dawn
bark Ben "Oi!"
hud h top "Well?"
rename Ben "Bennet"
narrate line
call pass "Passed." "coin"
script pass text item
give Ada item
call show text
script show text
narrate text"#;

fn game() -> Folder {
    let sign = "<Level>\n<Sign Text='Inn'><Position x='0' y='0'/></Sign></Level>";
    let rust = "#. From Rust\n#: src/main.rs:9\nmsgid \"Well?\"\nmsgstr \"\"";
    Folder::with(&[
        ("a.scene", SCENE),
        ("sub/sign.xml", sign),
        ("rust.pot", rust),
        ("ui.txt", "New\n\n"),
    ])
}

#[test]
fn lines_lists_every_text_with_its_place_and_speaker_and_always_in_the_same_bytes() {
    let folder = game();
    let arguments = "lines a.scene --merge rust.pot --merge ui.txt";
    let (status, pot, _) = folder.downstage(arguments);
    assert_eq!((status, folder.downstage(&format!("{arguments} -o a.pot")).0), (0, 0));
    assert_eq!(std::fs::read_to_string(folder.0.join("a.pot")).unwrap(), pot);
    let entries =
        pot.split("\n\n").skip(1).filter(|entry| !entry.contains("msgctxt \"downstage\""));
    let entries: Vec<_> =
        entries.map(|it| it.replace("\nmsgstr \"\"", "").replace('\n', " ")).collect();
    let expected = [
        r#"#. a name #: a.scene:2 msgid "The \"baker\"""#,
        r#"#. Ada #: a.scene:5 msgctxt "hi" msgid "" "Hi, {gold}.\n" "A\\B""#,
        r#"#. a name #: a.scene:6 msgid "Ben""#,
        "#. Ben #. an option #. text that is fixed to the screen #. From Rust #: a.scene:6 \
         #: a.scene:7 #: a.scene:15 #: src/main.rs:9 msgid \"Well?\"",
        r#"#. text that a script passes on to be shown #: a.scene:12 msgid "Stored.""#,
        r#"#. a caption #: a.scene:13 msgctxt "dawn" msgid "Dawn""#,
        r#"#. Ben, in a bubble #: a.scene:14 msgid "Oi!""#,
        r#"#. a name #: a.scene:16 msgid "Bennet""#,
        r#"#. text that a script passes on to be shown #: a.scene:18 msgid "Passed.""#,
        r#"#. a sign #: sub/sign.xml:2 msgid "Inn""#,
        r#"#: ui.txt:1 msgid "New""#,
    ];
    assert_eq!(entries, expected);
    assert!(pot.contains("msgctxt \"downstage\"\nmsgid \"paused\""));
}

#[test]
fn lines_replaces_no_input_and_no_translation() {
    let folder = game();
    folder.write("de.po", b"# Work");
    for output in ["a.scene", "sub/../rust.pot", "de.po"] {
        let before = std::fs::read(folder.0.join(output)).unwrap();
        assert_eq!(folder.downstage(&format!("lines a.scene --merge rust.pot -o {output}")).0, 2);
        assert_eq!(std::fs::read(folder.0.join(output)).unwrap(), before);
    }
}

#[test]
fn every_command_that_plays_takes_a_language() {
    let scene = "choice \"Well?\"\noption \"No\"\noption \"Yes\"\nassert false\nend";
    let po = "msgid \"Yes\"\nmsgstr \"Ja\"";
    let folder = Folder::with(&[("a.scene", scene), ("de.po", po), ("bad.po", "\nmsgid")]);
    let (_, out, _) = folder.downstage("run a.scene --lang de.po --json --choose Ja");
    let entry = json!({"t": 0.0, "speaker": null, "text": "Well?", "options": ["No", "Ja"], "picked": "Ja"});
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["dialogue"], json!([entry]));
    assert!(folder.downstage("explore a.scene --lang de.po").1.contains("--choose 2"));
    assert!(folder.downstage("check a.scene --lang de.po").1.contains("2 missing of 3"));
    let pictures = ["", " --lang de.po"].map(|lang| {
        folder.downstage(&format!("render a.scene --at 1 -o a.png{lang}"));
        std::fs::read(folder.0.join("a.png")).unwrap()
    });
    assert!(pictures[0] != pictures[1]);

    let (status, _, err) = folder.downstage("run a.scene --lang bad.po");
    assert!(status == 1 && err.contains("bad.po:2"), "{err}");
    assert_eq!(folder.downstage("run a.scene --lang de").0, 2);
}

#[test]
fn a_story_alone_runs_and_a_menu_that_loops_can_be_explored() {
    let ink = "VAR gold = 1\n-> menu\n=== menu ===\n{Hello|Again} # t\n+ [Stay] -> menu\n\
               * [Earn]\n  ~ gold = 5\n  -> menu\n+ {gold > 1} [Wait]\n  >>> waitfor bell\n  -> END\n\
               + {gold > 9} [Buy]\n  Never.\n  -> END";
    let folder = Folder::with(&[("a.ink", ink)]);
    let (status, out, _) = folder.downstage("run a.ink --json --choose Buy --set gold=10");
    let dialogue = json!([
        {"t": 0.0, "speaker": null, "text": "Hello", "tags": ["t"]},
        {"t": 1.25, "speaker": null, "text": "", "options": ["Stay", "Earn", "Wait", "Buy"], "picked": "Buy"},
        {"t": 2.25, "speaker": null, "text": "Never."},
    ]);
    assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["dialogue"]), (0, &dialogue));

    let (status, out, _) = folder.downstage("explore a.ink");
    let expected = "`menu` (a.ink:10) waits forever: nothing ends this `waitfor`\n  --choose 2,2\n\n\
                    never reached:\n  a.ink: 11-14\n";
    assert!(status == 1 && out.starts_with(expected) && !out.contains("did not finish"), "{out}");
}

#[test]
#[ignore = "it needs gettext"]
fn gettext_accepts_what_we_write_and_we_read_what_it_saves() {
    let folder = game();
    folder.downstage("lines a.scene -o a.pot");
    let steps = [
        ("msgfmt", "--check a.pot -o a.mo"),
        ("msginit", "--no-translator -l en_GB.UTF-8 -i a.pot -o en.po"),
        ("msgfilter", "--keep-header -i en.po -o old.po sed s/Well/Good/"),
    ];
    for (program, arguments) in steps {
        let (status, _, err) = folder.run(program, arguments);
        assert_eq!(status, 0, "{err}");
    }
    folder.write("a.scene", SCENE.replace("Bennet", "Bennett").replace("Oi!", "{gold}").as_bytes());
    folder.downstage("lines a.scene -o a.pot");
    assert_eq!(folder.run("msgmerge", "--previous --width=20 old.po a.pot -o en.po").0, 0);
    assert_eq!(folder.run("msgfmt", "--check en.po -o a.mo").0, 0);

    let (_, out, err) = folder.downstage("check a.scene --lang en.po");
    assert!(
        out.starts_with("en.po: 2 missing of 10 texts (1 fuzzy)") && err.is_empty(),
        "{out}{err}"
    );
    assert!(folder.downstage("run a.scene --lang en.po").1.contains("choice Ben \"Good?\""));
}
