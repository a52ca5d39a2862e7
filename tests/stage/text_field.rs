//! The field of `ask_text`.

use downstage::stage::prelude::*;
use downstage::stage::{ask_text, skip_scene};

use crate::set::*;

fn asking() -> (Rig, Script) {
    let mut rig = Rig::new();
    rig.stage().set_var("hero", "Wren");
    let script = rig.director.spawn(ask_text("hero", "Your name?"));
    rig.tick(0.0);
    (rig, script)
}

fn field(rig: &Rig) -> Option<String> {
    rig.view().dialogue()?.field.map(|field| format!("{}/{}", field.text, field.default))
}

fn hero(rig: &mut Rig) -> String {
    rig.stage().var("hero").to_string()
}

#[test]
fn typing_shows_at_once_and_backspace_takes_a_whole_grapheme() {
    let (mut rig, script) = asking();
    assert_eq!(field(&rig), None);
    assert!(rig.stage().type_text(" Zoe\u{308}"));
    assert_eq!(field(&rig).unwrap(), " Zoe\u{308}/Wren");
    rig.tap(Button::Back);
    assert!(!rig.stage().type_text("ra\n "));
    rig.tick(60.0);
    assert_eq!((field(&rig).unwrap(), hero(&mut rig)), (" Zora /Wren".into(), "Wren".into()));
    rig.tap(Button::Confirm);
    assert_eq!((hero(&mut rig), script.is_running()), ("Zora".into(), false));
    assert!(!rig.stage().wants_text() && !rig.stage().type_text("x"));
}

#[test]
fn a_field_holds_a_hundred_characters() {
    let (mut rig, _) = asking();
    let taken = [99, 2, 1].map(|count| rig.stage().type_text(&"é".repeat(count)));
    assert_eq!(taken, [true, false, false]);
    assert_eq!(rig.view().dialogue().unwrap().field.unwrap().text, "é".repeat(100));
}

#[test]
fn the_variable_is_kept_unless_text_is_confirmed() {
    let endings: [fn(&mut Rig, &Script); 4] = [
        |_, script| script.cancel(),
        |rig, _| rig.stage().set_auto_play(true),
        |rig, script| _ = skip_scene(&mut rig.director, &mut rig.world, script, |_, _| ()),
        |rig, _| {
            for button in [Button::Back, Button::Back, Button::Confirm] {
                rig.tap(button);
            }
        },
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let (mut rig, script) = asking();
        rig.stage().type_text("A");
        end(&mut rig, &script);
        rig.tick(2.0);
        let state = (hero(&mut rig), script.is_running(), field(&rig));
        assert_eq!(state, ("Wren".into(), false, None), "ending {index}");
    }
}

#[test]
fn a_paused_field_takes_nothing_and_comes_back_as_it_was_in_another_world() {
    let (mut rig, script) = asking();
    rig.stage().type_text("A");
    script.pause();
    rig.director.spawn(say("Paused."));
    rig.tick(1.0);
    assert!(!rig.stage().wants_text() && !rig.stage().type_text("x"));
    rig.tap(Button::Confirm);
    rig.director.leave_world(&mut rig.world);
    script.resume();
    rig.tick(0.0);
    rig.stage().type_text("da");
    rig.tap(Button::Confirm);
    assert_eq!(hero(&mut rig), "Ada");
}
