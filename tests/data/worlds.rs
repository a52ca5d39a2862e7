//! XML worlds: how they are read, and their code.

use downstage::data::{Playbook, Properties, Reaction, Source};
use downstage::stage::prelude::*;

use crate::reading::*;

const WORLD: &str = r#"<World>
  <Player><Position type ="Vector2"><x>0</x><y>8</y></Position></Player>
  <Platform>
    <Id type="String">tram</Id>
    <Position><x>0</x><y>90</y></Position>
    <Path><point><x>0</x><y>90</y></point><point><x>500</x><y>90</y></point></Path>
    <IsMoving type="bool">false</IsMoving><Speed>10</Speed>
  </Platform>
  <Door><Id>hatch</Id><ClosedCollisionArea><x>0</x><y>60</y><w>6</w><h>9</h></ClosedCollisionArea></Door>
  <TriggerArea>
    <Area type="Rectangle"><x>64</x><y>0</y><w>128</w><h>16</h></Area>
    <OnEnter>GetWorldElement("tram").SetIsMoving(true); GetWorldElement("hatch").Open()</OnEnter>
    <OnExit>
      GetWorldElement("tram").SetIsMoving(false)
      TimedScript("GetWorldElement('hatch').Close()", 2.5)
    </OnExit>
  </TriggerArea>
</World>
"#;

fn walk_through(xml: impl Into<Vec<u8>>) -> (String, [f32; 2], bool) {
    let mut reading = Reading::with(Playbook::new(verbs()));
    assert_eq!(reading.book.load([Source::new("w.xml", xml)]), Ok(vec![]));
    reading.start("movetox player 256");
    (0..70).for_each(|_| _ = reading.tick(0.1));
    let names: Vec<_> = reading
        .world
        .query_mut::<&Name>()
        .into_iter()
        .map(|name| name.as_str().to_owned())
        .collect();
    let named = |wanted: &str| names.iter().find(|name| name.eq_ignore_ascii_case(wanted)).unwrap();
    let log = reading.log().to_lowercase().replace("&apos;", "'");
    (log, reading.at(named("tram")), reading.is_open(named("hatch")))
}

#[test]
fn xml_as_people_save_it_gives_the_clean_files_result() {
    let expected = "movetox player 256@0, setismoving tram true@1, open hatch@1, setismoving tram false@3, \
        timedscript getworldelement('hatch').close() 2.5@3, close hatch@5.5";
    let utf16 = format!("\u{feff}<?xml version='1.0' encoding='UTF-16'?>{WORLD}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let typed = [
        WORLD.to_owned(),
        WORLD.to_uppercase(),
        WORLD.to_lowercase(),
        WORLD.replace("</Door>", "</dOOR >"),
        format!(
            "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE World>{}",
            WORLD.replace('\n', "\r\n")
        ),
        WORLD.replace("<World>", "").replace("</World>", ""),
        WORLD.replace("World>", "Stage1>"),
        WORLD.replace("><", ">\n\t<!-- a <b> -->\n<"),
        WORLD.replace("<x>", "<x>\n\u{a0} ").replace("</Id>", " \n</Id>"),
        WORLD.replace("<OnExit>", "<OnExit><![CDATA[").replace("</OnExit>", "]]></OnExit>"),
        WORLD.replace("(\"", "(&quot;").replace("\")", "&#34;)").replace("\",", "&#x22;,"),
        WORLD
            .replace("(\"tram\")", "(“tram”)\n")
            .replace("2.5", "2.5f")
            .replace("(true)", " ( True ) "),
        WORLD.replace("<Position><x>0</x><y>90</y></Position>", "<Position x='0' y=' 90 '/>"),
    ];
    for xml in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            walk_through(xml.clone()),
            (expected.to_owned(), [20.0, 90.0], false),
            "{}",
            String::from_utf8_lossy(&xml)
        );
    }
}

#[test]
fn each_mistake_has_one_message_at_its_place_even_inside_code() {
    let area = |inside: &str| {
        format!("<TriggerArea><Area x='0' y='0' w='1' h='1'/>\n{inside}</TriggerArea>")
    };
    let cases = [
        ("<W><Dor/></W>".to_owned(), "1:5 there is no element `Dor` (did you mean `Door`?)"),
        (
            "<Player>\n<Positon x='1' y='1'/></Player>".into(),
            "2:2 `Player` has no property `Positon` (did you mean `Position`?)",
        ),
        ("<Player/>".into(), "1:2 `Player` needs `Position`"),
        ("<Player><Position><x>1</x></Position></Player>".into(), "1:10 `Position` needs `y`"),
        (
            "<Player><Position>1 2</Position></Player>".into(),
            "1:19 `Position` holds properties, and this text is in none",
        ),
        (
            "<Player><Position x='0,5' y='1'/></Player>".into(),
            "1:22 `0,5` has a comma, and a number needs a point",
        ),
        (
            "<Player><Position x='NaN' y='1'/></Player>".into(),
            "1:22 expected a number of up to a billion, found `NaN`",
        ),
        (
            "<Player><Position type='float' x='0' y='1'/></Player>".into(),
            "1:25 `Position` is a `Vector2`, not `float`",
        ),
        ("<W>\n<Door>\n</W>".into(), "2:2 `<Door>` has no closing tag"),
        ("<W>\n<Door>".into(), "2:2 `<Door>` has no closing tag"),
        (
            "<Event Id='a'/>\n<Event Id='A'/>".into(),
            "2:12 there is already an element with the id `A`",
        ),
        ("<Event Id='a'><Link Event='nobody'/></Event>".into(), "1:28 there is no event `nobody`"),
        (
            "<Constants><Gravity>lots</Gravity></Constants>".into(),
            "1:21 expected a number of up to a billion, found `lots`",
        ),
        (
            "<!DOCTYPE W [<!ENTITY x SYSTEM 'Cargo.toml'>]>\n<Constants><a>&x;</a></Constants>"
                .into(),
            "2:15 there is no entity `&x;`",
        ),
        (area("<Once>yes</Once>"), "2:7 expected `true` or `false`, found `yes`"),
        (area("<Once>true</Once><once>true</once>"), "2:19 `Once` is given twice"),
        (area("<By>nobody</By>"), "2:5 there is no actor `nobody`"),
        (area("<If>a < 3</If>"), "2:7 this `<` starts no element"),
        (area("<If>a & b</If>"), "2:7 a plain `&` is not allowed in XML"),
        (
            area("<If>a &lt;</If>"),
            "2:7 expected a number, text, `true`, `false` or a variable after this",
        ),
        (
            area("<OnEnter>TurnOnLihgts()</OnEnter>"),
            "2:10 there is no verb `TurnOnLihgts` (did you mean `turnonlights`?)",
        ),
        (area("<Id>t</Id><OnEnter>Open('t')</OnEnter>"), "2:25 `t` is no door"),
        (area("<OnEnter>Wait(1</OnEnter>"), "2:14 this `(` is not closed"),
        (area("<OnEnter>Lock() Unlock()</OnEnter>"), "2:17 `Unlock` does not belong here"),
        (
            area("<OnEnter>TimedScript(&quot;Wait(1); Hide('x')&quot;, 1)</OnEnter>"),
            "2:42 there is no actor `x`",
        ),
        (
            area("<OnExit>TimedScript(\"TimedScript(\\\"Wiat(1)\\\", 1)\", 1)</OnExit>"),
            "2:36 there is no verb `Wiat` (did you mean `wait`?)",
        ),
        ("<a>".repeat(99_999), "1:194 elements may nest at most 64 deep"),
    ];
    for (xml, expected) in cases {
        assert_eq!(diagnose(Source::new("w.xml", &*xml)), [expected], "{xml}");
    }
    let twice = Playbook::new(verbs())
        .load([Source::new("w.xml", "<Event Id='a'/>\n<Event Id='A'/>")])
        .unwrap_err()
        .to_string();
    assert!(twice.contains("w.xml:2:12") && twice.contains("w.xml:1:12"), "{twice}");
}

#[test]
fn a_bad_file_leaves_the_world_untouched_and_a_good_one_replaces_its_elements() {
    let mut reading = Reading::of_world(WORLD);
    let count = reading.world.len();
    reading.book.load([Source::new("w.xml", WORLD.replace("Close", "Clos"))]).unwrap_err();
    reading.set_up();
    assert_eq!((reading.world.len(), reading.at("tram")), (count, [0.0, 90.0]));
    reading.book.load([Source::new("w.xml", WORLD.replace("<y>90", "<y>70"))]).unwrap();
    reading.set_up();
    assert_eq!((reading.world.len(), reading.at("tram")), (count, [0.0, 70.0]));
}

#[test]
fn constants_become_variables_even_from_a_file_of_their_own() {
    let mut reading = Reading::of_world(
        "<Constants><Lives>3</Lives><Hard>TRUE</Hard><Code type='string'>007</Code><Name>Ann &amp; Bo</Name><Start x='1' y='2.5'/></Constants>",
    );
    let vars: Vec<_> =
        reading.stage().vars().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(
        vars,
        ["Code=007", "Hard=true", "Lives=3", "Name=Ann & Bo", "Start.x=1", "Start.y=2.5"]
    );
}

#[test]
fn a_timed_script_outlives_its_trigger_and_warns_if_its_element_is_gone() {
    let mut reading = Reading::of_world(
        r#"<Player><Position x="0" y="0"/></Player><Door Id="d"><ClosedCollisionArea x="50" y="0" w="1" h="1"/></Door>
        <TriggerArea Id="t"><Area x="0" y="0" w="9" h="9"/><OnEnter>
        RemoveWorldElement("t"); TimedScript("Mark(1); GetWorldElement('d').Open()", 2); Remove(d)</OnEnter></TriggerArea>"#,
    );
    assert_eq!(
        reading.tick(1.0).tick(3.0).reports(),
        ["`t.OnEnter` (w.xml:3) warns: `d` is not on the stage"]
    );
    assert!(reading.log().ends_with("remove d@0, 1@2, open d@2"));
}

#[test]
fn events_and_links_make_a_graph() {
    let mut reading = Reading::of_world(
        "<Event Id='Rumble'><code>Wait(2); Mark(1)</code><Link Event='dust' At='Start' Delay='0.5'/><Link Event='DOOR'/></Event>
        <Event Id='dust' code='Mark(2)'/><Event Id='door' code='Mark(3)'/>",
    );
    reading.start("startevent rumble");
    assert_eq!(reading.tick(5.0).log(), "startevent Rumble@0, 2@0.5, 1@2, 3@2");
    assert_eq!(reading.book.graph().to_dot().matches("\"Rumble\" -> ").count(), 2);
}

#[test]
fn by_if_once_and_interact_decide_when_a_trigger_fires() {
    let mut reading = Reading::of_world(
        "<Player><Position x='0' y='0'/></Player><Player><Position x='0' y='0'/></Player>
        <TriggerArea><Area x='32' y='0' w='9' h='9'/><OnEnter>Mark(1)</OnEnter></TriggerArea>
        <TriggerArea By='cat, player2'><Area x='32' y='0' w='9' h='9'/><OnEnter>Mark(2)</OnEnter></TriggerArea>
        <TriggerArea Once='true' If='self has key'><Area x='32' y='0' w='9' h='9'/><OnInteract>Mark(3)</OnInteract></TriggerArea>
        <Event Id='e' code='Spawn(cat); Give(cat, key)'/>",
    );
    reading.start(
        "moveto player 2 0 | moveto player2 2 0 | wait 1.5s | moveto cat 2 0 | give player key",
    );
    for _ in 0..4 {
        reading.tick(1.0).stage().press(Button::Confirm);
    }
    let marks: Vec<_> =
        reading.log().split(", ").filter(|entry| !entry.contains(' ')).map(str::to_owned).collect();
    assert_eq!(marks, ["1@0", "2@0", "1@0", "2@1.5", "3@2"]);
}

#[test]
fn a_game_adds_an_element_type_and_gets_its_properties_typed() {
    let book = Playbook::new(verbs());
    book.add_element("Turret", |own: &mut Properties<'_>| {
        let (shots, on_fire): (u32, Reaction) = (own.required("Shots"), own.required("OnFire"));
        move |me| {
            let on_fire = on_fire.clone();
            async move {
                for _ in 0..shots {
                    on_fire.run(me).await;
                }
            }
        }
    });
    let error = book.load([Source::new("w.xml", "<Turret Shots='-1' OnFire=''/>")]).unwrap_err();
    assert_eq!(error.diagnostics[0].message, "expected a whole number from 0 up, found `-1`");
    book.load([Source::new("w.xml", "<turret Id='gun' Shots='2' OnFire='Wait(1); Hide(self)'/>")])
        .unwrap();
    let mut reading = Reading::with(book);
    reading.set_up();
    assert_eq!(reading.tick(5.0).log(), "hide gun@1, hide gun@2");
}
