//! `title` and `view`.

use downstage::render::Renderer;

use crate::rig::*;

#[test]
fn a_view_has_the_least_zoom_at_which_text_is_easy_to_read() {
    for (line, size, zoom) in [
        ("", [320, 192], 2),
        ("view 160 144", [160, 144], 3),
        ("view 480 270", [480, 270], 2),
        ("view 640 360", [640, 360], 1),
        ("view 64 64", [64, 64], 6),
        ("view 100 400", [100, 400], 4),
        ("view 2048 2048", [2048, 2048], 1),
    ] {
        let book = Playbook::new(Verbs::new());
        book.load([source("a.scene", line)]).unwrap();
        assert_eq!((book.view_size(), book.zoom()), (size, zoom));
    }
}

#[test]
fn mistakes_are_errors_with_their_place() {
    let no_title = "1:7 expected the title in quotes, with no variable in it";
    for (lines, expected) in [
        ("view 63 100", "1:6 expected a whole number from 64 to 2048, found `63`"),
        ("view 320 192.5", "1:10 expected a whole number from 64 to 2048"),
        ("view 320", "1:6 expected a whole number from 64 to 2048 after this"),
        ("view 2048 64", "1:6 one side of a view may be at most 4 times the other"),
        ("title Well", no_title),
        (r#"title " ""#, no_title),
        (r#"title "{name}""#, no_title),
        (r#"title "A" font x"#, "1:11 expected `art` or `music`, found `font`"),
        (r#"title "A" art sky"#, "1:15 there is no art `sky`"),
        (r#"title "A" music ari | sound air "a.ogg""#, "1:17 there is no sound `ari`"),
        (r#"title "A" art a art a | art a "a.png""#, "1:17 this title has `art` twice"),
        (r#"wait 1s | title "A""#, "2:1 `title` is a declaration"),
        ("wait 1s | view 320 192", "2:1 `view` is a declaration"),
    ] {
        let found = problems_of(lines);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{lines}: {found:?}");
    }
}

#[test]
fn files_must_agree_and_the_error_names_both() {
    let load = |first: &str, second: &str| {
        let art = source("art.scene", r#"art sky "s.png""#);
        Playbook::new(Verbs::new()).load([source("a.scene", first), source("b.scene", second), art])
    };
    assert_eq!(
        load(r#"title "A" art sky | view 99 99"#, r#"view 99 99 | title "A" art SKY"#),
        Ok(vec![])
    );
    for (first, second) in [
        (r#"title "A""#, r#"title "B""#),
        (r#"title "A""#, r#"title "A" art sky"#),
        ("view 320 192", "view 320 180"),
    ] {
        let error = load(first, second).unwrap_err().to_string();
        assert!(error.contains("a.scene:1") && error.contains("b.scene:1"), "{error}");
    }
}

#[test]
fn the_title_is_listed_for_translators() {
    let book = Playbook::new(Verbs::new());
    book.load([source("a.scene", r#"title "The Well""#)]).unwrap();
    let entry = "#. the game's title\n#: a.scene:1\nmsgid \"The Well\"";
    assert!(book.lines([]).unwrap().contains(entry));
}

#[test]
fn text_is_measured_against_the_declared_view() {
    let warnings = |view: &str| {
        let book = Playbook::new(Verbs::new());
        Renderer::new([320, 192]).zoom(2).check_text(&book);
        let lines = format!(r#"{view} | moveto Ada 0 0 | settext Ada "{}""#, "word ".repeat(15));
        problems(&book, [source("a.scene", &lines)]).len()
    };
    assert_eq!(["", "view 640 192"].map(warnings), [1, 0]);
}
