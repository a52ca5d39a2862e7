//! Definitions, references, hover and the outline.

use serde_json::Value;

use crate::SHOP;
use crate::client::Client;

const MAP: &str = r#"<map version="1" orientation="orthogonal" width="2" height="2"
 tilewidth="16" tileheight="16"><objectgroup name="well">
 <object id="1" name="well" x="0" y="0" width="16" height="16"/>
</objectgroup></map>"#;
const WORLD: &str = r#"<World><Constants><Toll>3</Toll></Constants>
<TriggerArea Id="ford"><Area x="0" y="0" w="9" h="9"/>
<OnEnter>Add(crossings, Toll); Start("cheer")</OnEnter></TriggerArea></World>"#;

#[test]
fn each_kind_of_name_leads_to_its_definition() {
    let mut client = Client::with("definition", SHOP);
    for (piece, expected) in [
        ("portrait fa|ces", "1:faces"),
        ("faces on |town", "3:town"),
        ("Wren on town|", "3:town"),
        ("on talk B|aker", "8:Baker"),
        ("Baker s|ell Baker", "21:sell"),
        ("sell B|aker 7", "8:Baker"),
        ("has b|un", "11:bun"),
        ("x(W|ren)", "6:Wren"),
        ("in p|orch", "10:porch"),
        ("is t|ired", "17:tired"),
        ("Wren, c|oin", "16:coin"),
        ("(total) c|oin", "16:coin"),
        ("{t|otal:2}", "15:total"),
        ("(t|otal - 1)", "15:total"),
        ("setspeed t|otal", "15:total"),
        ("total, e|ach", "21:each"),
        ("choice k|eeper", "21:keeper"),
        ("goto t|op", "22:top"),
        ("knead a|gain", "33:again"),
    ] {
        let found = client.places("definition", "a.scene", piece);
        assert_eq!(found, [format!("a.scene:{expected}")], "{piece}");
    }
    for piece in ["\\{t|otal}", "Th|at is", "Sells b|read", "g|ive"] {
        assert_eq!(client.ask("definition", "a.scene", piece), Value::Null, "{piece}");
    }
}

#[test]
fn parameters_and_labels_belong_to_their_script_and_each_class_has_its_own_names() {
    let text = "script a gold\nset gold 1\nx: goto x\n\
        script b\nset Gold 2\nx: narrate \"{GOLD}\" oops \"\ncall gold\nscript gold";
    let mut client = Client::with("local", text);
    let mut references = |piece| client.places("references", "a.scene", piece);
    assert_eq!(references("set g|old"), ["a.scene:1:gold", "a.scene:2:gold"]);
    assert_eq!(references("set G|old"), ["a.scene:5:Gold", "a.scene:6:GOLD"]);
    assert_eq!(references("call g|old"), ["a.scene:7:gold", "a.scene:8:gold"]);
    assert_eq!(references("goto |x"), ["a.scene:3:x", "a.scene:3:x"]);
}

#[test]
fn a_name_is_found_however_its_accents_are_written_and_after_emoji() {
    let text = "\u{feff}actor Zoe\u{308}\r\nset café 1\r\ntalk Zoë “👩‍🚀 e\u{301} {cafe\u{301}}”\r\n";
    let mut client = Client::with("accents", text);
    let actor = client.places("references", "a.scene", "talk Z|oë");
    assert_eq!(actor, ["a.scene:1:Zoe\u{308}", "a.scene:3:Zoë"]);
    let variable = client.places("references", "a.scene", "{|cafe");
    assert_eq!(variable, ["a.scene:2:café", "a.scene:3:cafe\u{301}"]);
}

#[test]
fn names_are_found_in_all_of_a_games_screenplays_worlds_and_maps() {
    let root = "include \"cast.scene\"\ninclude \"acts/one.scene\"\ninclude \"green.tmx\"\n\
        include \"river.xml\"\nscript cheer\ntalk Ada \"Hurrah!\"";
    let one = "include \"../cast.scene\"\nscript one\nwalkto Ada well\nwarp Ada green ford\n\
        add crossings Toll\ncall cheer";
    let files = [
        ("game.scene", root),
        ("cast.scene", "actor Ada"),
        ("acts/one.scene", one),
        ("green.tmx", MAP),
        ("river.xml", WORLD),
        ("other.scene", "moveto Ada 1 1"),
    ];
    let mut client = Client::new("includes", &files);
    client.open("acts/one.scene");
    for (piece, expected) in [
        ("A|da", "cast.scene:1:Ada"),
        ("../c|ast", "cast.scene:1:"),
        ("ch|eer", "game.scene:5:cheer"),
        ("w|ell", "green.tmx:3:well"),
        ("gr|een", "green.tmx:1:"),
        ("f|ord", "river.xml:2:ford"),
        ("T|oll", "river.xml:1:Toll"),
    ] {
        assert_eq!(client.places("definition", "acts/one.scene", piece), [expected]);
    }
    assert_eq!(
        client.places("references", "acts/one.scene", "ch|eer"),
        ["game.scene:5:cheer", "acts/one.scene:6:cheer", "river.xml:3:cheer"]
    );
    assert_eq!(client.completions("acts/one.scene", "hide "), ["Ada", "well", "ford"]);
    assert_eq!(client.completions("acts/one.scene", "changemap "), ["green"]);
}

#[test]
fn hover_explains_verbs_keywords_functions_and_names() {
    let mut client = Client::with("hover", SHOP);
    let mut hover = |piece| client.ask("hover", "a.scene", piece)["contents"]["value"].clone();
    let help = |usage: &str, help: &str| format!("```scene\n{usage}\n```\n{help}");
    assert_eq!(hover("g|ive"), help("give ACTOR ITEM [COUNT]", "Gives it one or more of an item."));
    assert_eq!(hover("g|oto"), help("goto LABEL", "Jumps to a label of this script."));
    assert_eq!(hover("c|ount("), help("count(ACTOR, ITEM)", "How many of the item the actor has."));
    assert_eq!(
        hover("o|nce if"),
        help("once", "Offers this option only until it has been picked.")
    );
    assert_eq!(
        hover("pilot B|aker"),
        help("actor Baker portrait faces on town", "\nSells bread.\n\nactor `Baker`, a.scene:8")
    );
}

#[test]
fn the_outline_has_declarations_handlers_and_scripts_with_their_labels() {
    let mut client = Client::with("outline", SHOP);
    let outline = client.ask_at("documentSymbol", "a.scene", 0, 0);
    let show = |entry: &Value| {
        let [first, last] = ["start", "end"].map(|end| &entry["range"][end]["line"]);
        let labels = entry["children"].as_array().into_iter().flatten();
        let labels: String = labels.map(|label| format!(" {}", label["name"])).collect();
        format!("{} {first}-{last}{labels}", entry["name"]).replace('"', "")
    };
    let entries: Vec<_> = outline.as_array().unwrap().iter().map(show).collect();
    assert_eq!(
        entries.join(", "),
        "faces 0-0, bell 1-1, town 2-2, Wren 5-5, Baker 7-7, Old Tom 8-8, porch 9-9, bun 10-10, \
        on talk Baker 11-11, main 13-18, sell 20-28 top, knead 30-33 top again"
    );
}
