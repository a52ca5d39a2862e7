//! Errors and warnings, as files are typed and saved.

use serde_json::json;

use crate::client::Client;

const NONE: [&str; 0] = [];

#[test]
fn an_error_comes_as_it_is_typed_and_goes_when_it_is_fixed() {
    let mut client = Client::with("typed", "wait 1s");
    assert_eq!(client.marked("a.scene"), NONE);
    client.change("a.scene", "wait 1s\n  wiat 2s");
    let expected = json!({
        "severity": 1, "source": "downstage",
        "message": "there is no verb `wiat`\ndid you mean `wait`?",
        "range": { "start": { "line": 1, "character": 2 }, "end": { "line": 1, "character": 6 } },
    });
    assert_eq!(client.published("a.scene"), [expected]);
    client.change("a.scene", "sound bell");
    assert_eq!(client.published("a.scene")[0]["severity"], 2);
    client.close("a.scene");
    assert_eq!(client.marked("a.scene"), NONE);
}

#[test]
fn the_right_text_is_marked_after_accents_emoji_and_any_line_end() {
    let text =
        "\u{feff}hide Rene\u{301}e\r\nset a \"👩‍🚀e\u{301}\" e\u{301}😀\r\nwait 1s\u{2028}wiat\r\n";
    let mut client = Client::with("marked", text);
    assert_eq!(
        client.marked("a.scene"),
        ["a.scene:1:Rene\u{301}e", "a.scene:2:e\u{301}😀", "a.scene:3:wiat"]
    );
}

#[test]
fn a_second_place_is_passed_on() {
    let mut client = Client::with("related", "actor Ada\nactor ADA");
    let related = &client.published("a.scene")[0]["relatedInformation"][0];
    assert_eq!(client.show("a.scene", &related["location"]["range"]), "a.scene:1:Ada");
    assert_eq!(related["message"], "the first is here");
}

#[test]
fn names_from_the_game_are_no_errors_and_are_offered() {
    let text = "# from the game: heal hero\nheal hero 5\nhide hero\nhael hero";
    let mut client = Client::with("given", text);
    assert_eq!(client.marked("a.scene"), ["a.scene:4:hael"]);
    assert_eq!(client.completions("a.scene", "hide "), ["heal", "hero"]);
}

#[test]
fn art_is_read_again_only_when_its_file_changes() {
    let mut client = Client::new("art", &[("a.scene", "art a \"a.png\""), ("a.png", "")]);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1).write_header().unwrap();
    encoder.write_image_data(&[0]).unwrap();
    encoder.finish().unwrap();
    let path = client.path("a.png");
    std::fs::write(&path, &png).unwrap();
    client.open("a.scene");
    assert_eq!(client.marked("a.scene"), NONE);

    // With its length and time as they were, only decoding could find this damage.
    let damaged = client.path("damaged");
    std::fs::write(&damaged, vec![0; png.len()]).unwrap();
    let time = path.metadata().unwrap().modified().unwrap();
    std::fs::File::open(&damaged).unwrap().set_modified(time).unwrap();
    std::fs::rename(damaged, path).unwrap();
    client.change("a.scene", "art a \"a.png\" # typed");
    assert_eq!(client.marked("a.scene"), NONE);

    client.save("a.png", "no picture");
    assert_eq!(client.marked("a.scene"), ["a.scene:1:\"a.png\""]);
}

#[test]
fn each_of_a_thousand_errors_in_five_thousand_lines_is_marked() {
    let script = |n| format!("script s{n}\nset v{n} 1\nadd v{n} 1\nwait 1s\ncall z{n}\n");
    let mut client = Client::with("large", &(0..1000).map(script).collect::<String>());
    let expected: Vec<_> = (0..1000).map(|n| format!("a.scene:{}:z{n}", 5 * n + 5)).collect();
    assert_eq!(client.marked("a.scene"), expected);
}

#[test]
fn an_included_file_is_checked_in_its_game_with_unsaved_text_in_place_of_the_disks() {
    let files = [
        ("story/game.scene", "include \"../cast.scene\"\ninclude \"../acts/one.scene\""),
        ("cast.scene", "actor Ada"),
        ("acts/one.scene", "script one\nhide Ada"),
    ];
    let mut client = Client::new("game", &files);
    client.open("acts/one.scene");
    assert_eq!(client.marked("acts/one.scene"), NONE);
    client.open("cast.scene");
    client.change("cast.scene", "actor Adah");
    assert_eq!(client.marked("acts/one.scene"), ["acts/one.scene:2:Ada"]);
    client.close("cast.scene");
    assert_eq!(client.marked("acts/one.scene"), NONE);
}

#[test]
fn a_file_that_is_not_open_is_followed_on_disk() {
    let mut client = Client::with("disk", "include \"b.scene\"\nscript a");
    assert_eq!(client.marked("a.scene"), ["a.scene:1:\"b.scene\""]);
    // Renamed into place, so that the server cannot see it half written.
    client.save("b.new", "script b\nwiat");
    std::fs::rename(client.path("b.new"), client.path("b.scene")).unwrap();
    assert_eq!(client.published("b.scene")[0]["range"]["start"]["line"], 1);
    assert_eq!(client.marked("a.scene"), NONE);
}

#[test]
fn files_that_include_each_other_have_each_error_once() {
    let files = [
        ("a.scene", "include \"b.scene\"\nscript a\ncall b\nwiat"),
        ("b.scene", "include \"./a.scene\"\nscript b"),
    ];
    let mut client = Client::new("cycle", &files);
    client.open("b.scene");
    client.open("a.scene");
    assert_eq!(client.marked("a.scene"), ["a.scene:4:wiat"]);
    assert_eq!(client.marked("b.scene"), NONE);
}

#[test]
fn the_sample_of_the_other_tests_is_a_sound_screenplay() {
    let mut client = Client::with("sample", crate::SHOP);
    let errors: Vec<_> =
        client.published("a.scene").into_iter().filter(|one| one["severity"] == 1).collect();
    assert_eq!(json!(errors), json!([]));
}
