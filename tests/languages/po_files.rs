//! Reading `.po` files, and checking them against a game.

use downstage::data::Source;
use downstage::stage::Translation;

use crate::rig::{Folder, Game, problems};

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let po = "# A note\nmsgid \"\"\nmsgstr \"\"\n\"Language: de_DE\\n\"\n\n#| msgid \"a\"\nmsgid \"\"\n\
              \"a\\n\" \"b\"\nmsgstr \"\"\n  \"\\\"\\303\\xa4\\\\\"\n\"\\t!\"\n\nmsgid \"c\"\n\
              msgid_plural \"cs\"\nmsgstr[0] \"d\"\nmsgstr[1] \"ds\"";
    let utf16 = format!("\u{feff}{po}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{feff}{}", po.replace('\n', "\r\n")).into_bytes();
    for bytes in [po.as_bytes().to_vec(), marked, utf16] {
        let translation = Translation::load(Source::new("german.po", bytes)).unwrap();
        assert_eq!(translation.language(), "de_DE");
        let mut game = Game::new();
        game.stage().set_translation(Some(translation));
        assert_eq!(["a\nb", "c"].map(|text| game.stage().translate(text)), ["\"ä\\\t!", "d"]);
    }
}

#[test]
fn a_damaged_file_is_an_error_with_its_line() {
    let cases = [
        ("msgid \"b\"\nmsgstr \"x", "4 this text has no closing quote"),
        ("msgid \"b\"\nmsgstr \"", "4 this text has no closing quote"),
        ("msgid \"b\"\nmsgstr \"x\"y\"", "4 `y\"` is outside the quotes; write `\\\"` for a quote"),
        ("msgid \"b\"\nmsgstr", "4 expected text in double quotes"),
        ("msgid \"b\"\n\nmsgid \"c\"\nmsgstr \"\"", "3 this entry has no `msgstr`"),
        ("msgid \"b\"", "3 this entry has no `msgstr`"),
        ("msgstr \"y\"", "3 `msgstr` does not belong here"),
        ("<<<<<<< HEAD", "3 `<<<<<<< HEAD` does not belong here"),
        ("msgid \"b\"\nmsgstr[1000000] \"\"", "4 `msgstr[1000000]` does not belong here"),
        ("msgid \"\\q\"", "3 `\\q` means nothing in text; write `\\\\` for a backslash"),
        ("msgid \"a\"\nmsgstr \"y\"", "3 this text has an entry already"),
    ];
    for (rest, expected) in cases {
        let po = format!("msgid \"a\"\nmsgstr \"x\"\n{rest}");
        assert_eq!(problems(&[("de.po", &po)]), [format!("de.po:{expected}")]);
    }
}

#[test]
fn no_cut_of_a_file_panics_or_is_refused_without_a_place() {
    let po =
        "#, fuzzy\nmsgctxt \"é\"\nmsgid \"\\x41\\101\"\nmsgid_plural \"\"\nmsgstr[0] \"\\n\"\n#é";
    for end in 0..po.len() {
        for bytes in [&po.as_bytes()[..end], &po.as_bytes()[end..]] {
            if let Err(error) = Translation::load(Source::new("de.po", bytes)) {
                assert!(error.diagnostics[0].line > 0, "{error}");
            }
        }
    }
}

#[test]
fn each_flaw_of_a_translation_is_named_at_its_line() {
    let long = "очень ".repeat(15);
    let cases = [
        ("{n} a", "{m} a {n}", "this translation has `{m}`, and the original does not"),
        ("{n} a", "a", "this translation lacks the original's `{n}`"),
        ("[b]a[/b]", "a", "this translation lacks the original's `[b]` markup"),
        ("a", "[pause 1s]a", "this translation has `[pause]` markup, and the original does not"),
        ("[b]a[/b]", "[b]a", "this translation has bad markup: `[b]` has no `[/b]`"),
        (
            "{n}",
            "[plural n|one:{n}|other:b]",
            "this plural lacks the form `many`, which a count of 0 needs",
        ),
        ("a", "井", "the font has no `井` (U+4E95)"),
        ("a", &long, "this option does not fit on one line of the menu"),
        ("[plural n|one:a|other:b]", "c", ""),
        ("[i]a[/i] {n}", "{ N } [i]b[/i] [i]c[/i]", ""),
    ];
    for (text, translated, flaw) in cases {
        let scene = format!("markup on\nset n 1\nchoice\noption \"{text}\"\nend");
        let po = format!("\nmsgid \"{text}\"\nmsgstr \"{translated}\"");
        let expected = Vec::from_iter((!flaw.is_empty()).then(|| format!("ru.po:3 {flaw}")));
        assert_eq!(problems(&[("a.scene", &scene), ("ru.po", &po)]), expected);
    }
}

#[test]
fn markup_in_the_translation_of_a_file_that_has_none_is_named() {
    let found =
        problems(&[("a.scene", "narrate \"a\""), ("de.po", "msgid \"a\"\nmsgstr \"[i]b[/i]\"")]);
    assert_eq!(found, ["de.po:2 this translation has markup, which is shown as it is written"]);
}

#[test]
fn what_is_missing_is_counted_once_for_each_text() {
    let scene = "narrate \"a\"\nnarrate \"b\"\nnarrate \"b\"\nnarrate \"c\"\nnarrate \"\"";
    let po = "msgid \"a\"\nmsgstr \"x\"\n#, fuzzy\nmsgid \"c\"\nmsgstr \"z\"";
    let (book, _) = Folder::with(&[("a.scene", scene), ("de.po", po)]).load(&["a.scene", "de.po"]);
    assert_eq!(
        book.progress()[0],
        "de.po: 2 missing of 3 texts (1 fuzzy), at a.scene:2, a.scene:4"
    );
    assert_eq!(
        problems(&[("german.po", "")]),
        ["german.po:1 `german` is no language that we know"]
    );
}
