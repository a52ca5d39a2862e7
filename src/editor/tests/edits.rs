//! Edits to a level: each changes only its own bytes, and can be undone.

use super::*;
use crate::data::authoring::FieldKind;
use crate::editor::document::Grip;

#[test]
fn an_edit_touches_only_its_own_bytes() {
    let mut level = level(QUIRKY);
    level.shift(key(&level, "Platform"), [0.0, 8.0]);
    level.shift(key(&level, "Player"), [-4.0, 0.5]);
    let expected = QUIRKY
        .replace("<y>160<", "<y>168<")
        .replace("y=\"160\"", "y=\"168\"")
        .replace("x=\"0\" y='40'", "x=\"-4\" y='40.5'");
    assert_eq!(text(&level), expected);
}

#[test]
fn every_type_is_placed_sound_and_deleted_without_a_trace() {
    let mut level = Level::new(words(), None);
    let before = text(&level);
    for (kind, _) in &words().types {
        let key = level.place(kind, [64.0, 32.0], Some([24.0, 16.0]));
        let checked = level.check(&[]);
        assert_eq!(checked.problems, [], "{kind}");
        assert_eq!(
            checked.area_of(key).map(|[x, y, ..]| [x, y]),
            (&**kind != "Event").then_some([64.0, 32.0]),
            "{kind}"
        );
        level.delete(key);
        assert_eq!(text(&level), before);
    }
}

#[test]
fn what_is_added_is_laid_out_like_its_neighbours() {
    let mut level = level("<L>\r\n\t<Event id='a'/>\r\n</L>");
    level.place("Checkpoint", [1.0, 2.0], None);
    let added =
        "\t<Checkpoint>\r\n\t\t<Position><x>1</x><y>2</y></Position>\r\n\t</Checkpoint>\r\n";
    assert_eq!(text(&level), format!("<L>\r\n\t<Event id='a'/>\r\n{added}</L>"));
}

#[test]
fn markup_in_text_stays_text() {
    let nasty = "</Text> <b> & &amp; \"q\" 'r' ]]> <!-- é";
    for xml in [
        "<Sign><Position x='0' y='0'/></Sign>",
        "<Sign Text='a'><Position x='0' y='0'/></Sign>",
        "<Sign Text=\"a\"><Position x='0' y='0'/></Sign>",
    ] {
        let mut edited = level(xml);
        edited
            .edit(key(&edited, "Sign"), |sign, line_end| sign.set(&[("Text", 0)], nasty, line_end));
        let mut checked = level(edited.bytes()).check(&[]);
        assert_eq!(checked.problems, []);
        let sprites = checked.world.query_mut::<&crate::stage::Sprite>().into_iter();
        assert_eq!(sprites.map(|sprite| sprite.text.as_deref()).collect::<Vec<_>>(), [Some(nasty)]);
    }
}

#[test]
fn renaming_follows_the_id_into_nested_code_and_leaves_prose_alone() {
    let mut level = level(QUIRKY);
    let door = key(&level, "Door");
    let trigger = key(&level, "TriggerArea");
    assert_eq!(level.rename(door, "LIFT"), Err("another element is called `LIFT`".into()));
    assert_eq!(level.rename(door, ""), Err("code uses this id".into()));
    assert!(level.rename(door, "a\"b").is_err());
    assert_eq!(text(&level), QUIRKY);
    assert_eq!(level.rename(door, "hatch"), Ok(()));
    assert_eq!(
        ["OnEnter", "OnExit"].map(|name| level
            .element(trigger)
            .unwrap()
            .get(&[(name, 0)])
            .unwrap()),
        [
            r#"GetWorldElement("hatch").Open(); talk(self, "the gate <opens>")"#,
            r#"TimedScript("GetWorldElement('hatch').Close()", 5)"#
        ]
    );
    assert_eq!(level.links(), [(trigger, door)]);
}

#[test]
fn renaming_follows_links_conditions_and_lists() {
    let xml = "<L><Player><Position x='0' y='0'/></Player><Event id='a'><Link Event='b'/></Event><Event id='b'/>\
        <TriggerArea By='player' If='player has player' OnEnter='StartEvent(\"b\")'><Area x='0' y='0' w='1' h='1'/></TriggerArea></L>";
    let mut level = level(xml);
    level.rename(key(&level, "Event"), "c").unwrap();
    level.rename(key(&level, "Player"), "hero").unwrap();
    let expected =
        xml.replace("'b'", "'c'").replace("\"b\"", "\"c\"").replace("='player", "='hero");
    assert_eq!(text(&level), expected.replace("</Player>", "<Id>hero</Id></Player>"));
    // The item shares the actor's old name and keeps it. This level never gives it.
    let problems = problems(&level);
    assert_eq!(problems.len(), 1, "{problems:?}");
    assert!(problems[0].starts_with("nothing gives the item `player`"), "{problems:?}");
}

#[test]
fn a_copied_trigger_acts_on_the_copied_door() {
    let mut level = level(QUIRKY);
    let old = [key(&level, "Door"), key(&level, "TriggerArea")];
    let new = level.paste(&level.copy(&old), [16.0, 0.0]);
    assert_eq!(level.links(), [(old[1], old[0]), (new[1], new[0])]);
    assert_eq!(level.with_id("gate2"), Some(new[0]));
    assert_eq!(level.check(&[]).area_of(new[0]), Some([316.0, 120.0, 6.0, 40.0]));
    assert_eq!(level.paste("not <xml", [0.0; 2]).len(), 0);
}

#[test]
fn a_drag_past_the_far_edge_gives_no_negative_size() {
    let mut level = level(QUIRKY);
    let door = key(&level, "Door");
    level.drag(door, &level.shapes(door)[0], Grip::Edges([1, 0]), [290.0, 0.0]);
    assert_eq!(level.shapes(door)[0].area(), [290.0, 120.0, 10.0, 40.0]);
}

#[test]
fn problems_know_their_element_and_property_however_the_file_is_saved() {
    for bytes in spellings(&QUIRKY.replace("Close()", "Clos()")) {
        let level = level(bytes);
        let found: Vec<_> = level
            .check(&[])
            .problems
            .into_iter()
            .map(|problem| (problem.key, problem.field))
            .collect();
        let expected = [("Platform", "Rust"), ("Weather", ""), ("TriggerArea", "OnExit")];
        assert_eq!(
            found,
            expected.map(|(kind, field)| (Some(key(&level, kind)), field.to_owned()))
        );
    }
}

#[test]
fn verbs_and_ids_are_completed_where_each_fits() {
    let level = level(QUIRKY);
    let offers = |before: &str| {
        let (start, found) = level.completions(&FieldKind::Code, before);
        found.iter().map(|offer| format!("{}{}", &before[..start], offer.text)).collect::<Vec<_>>()
    };
    assert_eq!(offers("getw"), ["GetWorldElement("]);
    assert_eq!(offers("Open(\""), ["Open(\"player\"", "Open(\"lift\"", "Open(\"gate\""]);
    assert_eq!(offers("x('lift').seti"), ["x('lift').SetIsMoving("]);
    assert_eq!(offers("TimedScript(\"turnof"), ["TimedScript(\"TurnOffLights("]);
    assert_eq!([offers("Open(\"gate\""), offers(""), offers("é")].concat(), [""; 0]);
}

#[test]
fn an_element_that_panics_as_it_is_built_shows_as_a_problem() {
    let book = Playbook::new(Verbs::new());
    book.add_element("Dud", |_: &mut Properties<'_>| {
        |_: Entity| -> std::future::Ready<()> { panic!("no fuse") }
    });
    let words = Rc::new(Vocabulary::of(&book));
    let level =
        Level::read(words, Path::new("level.xml"), b"<Level><Dud/></Level>".into()).unwrap();
    assert!(matches!(&problems(&level)[..], [only] if only.contains("no fuse")));
}
