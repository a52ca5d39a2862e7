//! Reading and translating a file of credits.

use std::fs;
use std::sync::Arc;

use downstage::stage::Translation;

use crate::rig::*;

const ROLL: &str = r#"credits "c.txt" 9s"#;

fn lines_of(book: &Playbook) -> Vec<String> {
    Game::start(book).0.tick(1.0).credit_lines()
}

#[test]
fn text_stays_text_in_every_encoding() {
    let text = "\r\n# Café \r\n\r\n {gold} [b]x\\n\r\n#1 fan\r\n # no heading\r\n\r\n";
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &wide] {
        let path = folder(&[("c.txt", bytes)]).join("a.scene");
        let book = Playbook::new(Verbs::new());
        assert_eq!(problems(&book, [source(path, &format!("markup on | {ROLL}"))]), [""; 0]);
        assert_eq!(lines_of(&book), ["<Café>", "", "{gold} [b]x\\n", "#1 fan", "# no heading"]);
    }
}

#[test]
fn each_screenplay_finds_the_file_beside_it_and_a_reload_reads_it_again() {
    let inner = format!("script inner\n{ROLL}");
    let folder =
        folder(&[("c.txt", b"top"), ("in/c.txt", b"in"), ("in/b.scene", inner.as_bytes())]);
    let main = format!(r#"include "in/b.scene" | script main | {ROLL} | call inner"#);
    let book = Playbook::new(Verbs::new());
    let load = || book.load([source(folder.join("a.scene"), &main)]).unwrap();
    load();
    assert!(["c.txt", "in/c.txt"].iter().all(|name| book.paths().contains(&folder.join(name))));
    let (mut game, _) = Game::start(&book);
    assert_eq!([1.0, 9.0].map(|dt| game.tick(dt).credit_lines()), [["top"], ["in"]]);

    fs::write(folder.join("c.txt"), "new").unwrap();
    load();
    assert_eq!(lines_of(&book), ["new"]);
}

#[test]
fn a_file_that_cannot_be_read_warns_and_its_name_rolls() {
    let many = "a\n".repeat(100_001);
    let folder = folder(&[("old.txt", b"a\ncaf\xe9"), ("many.txt", many.as_bytes())]);
    fs::File::create(folder.join("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (name, cause) in [
        ("lost.txt", ""),
        (".", "it is not a file"),
        ("old.txt", "line 2: the text here is not UTF-8"),
        ("many.txt", "it has more than the limit of 100,000 lines"),
        ("huge.txt", "it is larger than the limit of 64 MiB"),
    ] {
        let book = Playbook::new(Verbs::new());
        let found = problems(&book, [source(folder.join("a.scene"), &ROLL.replace("c.txt", name))]);
        let expected = format!("1:9 cannot read `{name}`: {cause}");
        assert!(found.len() == 1 && found[0].starts_with(&expected), "{found:?}");
        assert_eq!(book.paths().len(), 2);
        assert_eq!(lines_of(&book), [name]);
    }
}

#[test]
fn the_name_must_be_written_out_and_the_time_given() {
    let path = folder(&[("c.txt", b"a")]).join("a.scene");
    for (lines, expected) in [
        ("credits c 9s", "1:9 expected a file's name in quotes, found `c`"),
        ("script s f | credits f 9s", "2:9 expected a file's name in quotes, found `f`"),
        (r#"credits ("c" + ".txt") 9s"#, "1:9 expected a file's name in quotes"),
        (r#"credits "c.txt""#, "1:1 `credits` needs more: a duration"),
        (r#"credits "c.txt" 30"#, "1:17 a bare duration counts frames"),
        (
            r#"timedscript "credits('c.txt', 9)" 1s"#,
            "1:22 `c.txt` cannot be read at load from here",
        ),
    ] {
        let found = problems(&Playbook::new(Verbs::new()), [source(&path, lines)]);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{lines}: {found:?}");
    }
}

#[test]
fn each_line_is_listed_for_translators_and_changes_language_as_it_rolls() {
    let path = folder(&[("c.txt", b"# Cast\n\nThe {goose}")]).join("a.scene");
    let book = Playbook::new(Verbs::new());
    book.load([source(path, ROLL)]).unwrap();
    let pot = book.lines([]).unwrap();
    assert!(pot.contains("#. a line of the credits\n#: c.txt:1\nmsgid \"Cast\""), "{pot}");
    assert!(pot.contains("#: c.txt:3\nmsgid \"The {goose}\""), "{pot}");

    let (mut game, _) = Game::start(&book);
    let before = game.tick(1.0).credits().unwrap();
    let later = game.tick(1.0).credits().unwrap();
    assert!(Arc::ptr_eq(&before.lines, &later.lines));
    let mut german = Translation::new("de");
    german.insert(None, "The {goose}", "Die {Gans}");
    game.stage().set_translation(Some(german));
    assert_eq!(game.credit_lines(), ["<Cast>", "", "Die {Gans}"]);
    assert_eq!(game.credits().unwrap().progress, later.progress);

    book.load([Source::new("de.po", "msgid \"Cast\"\nmsgstr \"Rollen\"")]).unwrap();
    assert_eq!(lines_of(&book), ["<Rollen>", "", "The {goose}"]);
}

#[test]
fn a_letter_that_no_font_has_is_reported_in_the_text_file() {
    let path = folder(&[("c.txt", "a\n井".as_bytes())]).join("a.scene");
    let book = Playbook::new(Verbs::new());
    downstage::render::Renderer::new([320, 192]).check_text(&book);
    let warnings = book.load([source(&path, ROLL)]).unwrap();
    assert_eq!((&warnings[0].file, warnings[0].line), (&path.with_file_name("c.txt"), 2));
}

#[test]
fn a_worlds_code_can_roll_them() {
    let folder = folder(&[("c.txt", b"Fin")]);
    let world = "<Event Id='end'><code>Credits(\"c.txt\", 9)</code></Event>";
    let book = Playbook::new(Verbs::new());
    let sources = [source(folder.join("w.xml"), world), source("a.scene", "startevent end")];
    assert_eq!(problems(&book, sources), [""; 0]);
    assert_eq!(lines_of(&book), ["Fin"]);
}

#[cfg(feature = "ink")]
#[test]
fn an_ink_story_can_roll_them() {
    let path = folder(&[("c.txt", b"Fin")]).join("s.ink");
    let book = Playbook::new(Verbs::new());
    assert_eq!(problems(&book, [source(path, &format!(">>> {ROLL} | -> END"))]), [""; 0]);
    assert_eq!(lines_of(&book), ["Fin"]);
}
