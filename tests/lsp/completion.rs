//! What is offered as a line is typed.

use crate::SHOP;
use crate::client::Client;

#[test]
fn each_place_offers_the_names_that_fit_there() {
    let mut client = Client::with("names", SHOP);
    let actors = "Wren Baker \"Old Tom\" porch bun";
    let functions = "abs count floor max min random round x y";
    for (line, expected) in [
        ("talk ", actors),
        ("talk \"Ol", "Wren Baker Old Tom porch bun"),
        ("walkto Wren 3 ", "total"),
        ("call ", "main sell knead"),
        ("call sell 1 ", &format!("{actors} total")),
        ("call sell \"", "Wren Baker Old Tom porch bun coin bell faces town"),
        ("goto ", "top again"),
        ("pilot Baker sell ", "top"),
        ("set to", "total"),
        ("sound ", "bell"),
        ("hide ", &format!("{actors} purse")),
        ("wait ", &format!("total {actors} until tired")),
        ("portrait Wren ", "faces"),
        ("take Wren ", "bun coin"),
        ("slide Wren 1 2 3s ", "linear in out inout back bounce elastic"),
        ("if Wren ", "and or has in on is"),
        ("if Wren has 2 ", "bun coin"),
        ("if Wren is ", "tired"),
        ("wait until Wren on ", "town"),
        ("set a = 1 + count(", actors),
        ("narrate \"😀 {1 + ", &format!("true false not total {actors} {functions}")),
        ("option \"Go.\" ", "if once"),
        ("on ", "talk enter exit take arrive press"),
        ("on press back ", "main sell knead"),
        ("actor Cat portrait ", "faces"),
        ("narrate \"Plain ", ""),
        ("wait 1s # talk ", ""),
        ("script ", ""),
    ] {
        assert_eq!(client.completions("a.scene", line).join(" "), expected, "{line}");
    }
}

#[test]
fn a_line_starts_with_a_verb_or_a_keyword() {
    let mut client = Client::with("verbs", "");
    for line in ["", "  wa", "top: ", "meanwhile "] {
        let offered = client.completions("a.scene", line);
        for word in ["walkto", "while", "include"] {
            assert!(offered.iter().any(|offer| offer == word), "{line}: {word}");
        }
    }
}

#[test]
fn parameters_are_offered_only_in_their_script() {
    let mut client = Client::with("parameters", "actor Ada\nscript a\nscript b who");
    assert_eq!(client.completions("a.scene", "talk "), ["who", "Ada"]);
    client.change("a.scene", "actor Ada\nscript a who\nscript b");
    assert_eq!(client.completions("a.scene", "talk "), ["Ada"]);
}

#[test]
fn a_completion_replaces_the_whole_of_what_was_typed() {
    let mut client = Client::with("replace", "set old-café 1\nnarrate \"😀 {old-cafe\u{301}}\"");
    let items = client.ask("completion", "a.scene", "\u{301}|}");
    let range = &items[0]["textEdit"]["range"];
    assert_eq!(client.show("a.scene", range), "a.scene:2:old-cafe\u{301}");
}

#[test]
fn include_offers_the_files_that_can_be_loaded() {
    let files = ["a.scene", "b.scene", "notes.txt", "maps/town.tmx"].map(|name| (name, ""));
    let mut client = Client::new("files", &files);
    client.open("a.scene");
    assert_eq!(client.completions("a.scene", "include "), ["\"b.scene\"", "\"maps/\""]);
    assert_eq!(client.completions("a.scene", "include \"maps/t"), ["maps/town.tmx"]);
}

#[test]
fn a_title_a_picture_and_credits_offer_art_sounds_and_text_files() {
    let text = "art sky \"sky.png\"\nsound air \"air.ogg\"\n";
    let mut client = Client::new("cards", &[("a.scene", text), ("b.scene", ""), ("end.txt", "")]);
    client.open("a.scene");
    for (line, expected) in [
        ("title \"A\" ", "art music"),
        ("title \"A\" art ", "sky"),
        ("title \"A\" art sky music ", "air"),
        ("picture ", "none sky"),
        ("credits ", "\"end.txt\""),
    ] {
        assert_eq!(client.completions("a.scene", line).join(" "), expected, "{line}");
    }
    client.change("a.scene", "credits \"end.txt\" 9s");
    assert_eq!(client.ask("definition", "a.scene", "e|nd")[0]["uri"], client.uri("end.txt"));
}
