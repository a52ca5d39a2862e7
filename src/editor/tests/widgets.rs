//! The editor as a designer meets it: by pointer and keys.

use std::fs;

use eframe::egui::{self, Event, Modifiers, PointerButton, ViewportEvent, accesskit::Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use hecs::World;

use super::*;
use crate::Director;
use crate::data::{Door, Source};
use crate::editor::Window;
use crate::editor::widgets::App;
use crate::stage::{Button, Position, Stage};

struct Designer(Harness<'static, App>);

impl Designer {
    fn new(level: Level) -> Self {
        let builder = Harness::builder()
            .with_size([1400.0, 900.0])
            .with_step_dt(1.0 / 60.0)
            .with_max_steps(60);
        Self(builder.build_ui_state(|ui, app: &mut App| app.show(ui), App::new(level, Vec::new())))
    }

    fn level(&self) -> &Level {
        &self.0.state().bench.level
    }

    fn settle(&mut self) -> &mut Self {
        self.0.run_steps(4);
        self
    }

    /// The first of that name.
    fn click(&mut self, label: &str) -> &mut Self {
        self.0
            .get_all_by_label(label)
            .find(|node| egui_kittest::kittest::NodeT::accesskit_node(node).role() != Role::Label)
            .unwrap()
            .click();
        self.settle()
    }

    fn write(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.0.event(Event::Text(c.into()));
        }
        self.settle()
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).control(egui::Key::A).write(text)
    }

    fn press(&mut self, key: egui::Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    fn control(&mut self, key: egui::Key) -> &mut Self {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle()
    }

    /// Between two places in the world.
    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        let [from, to] = [from, to].map(|point| self.0.state().canvas.camera.on_screen(point));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [0.5, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        for event in [Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false)])
        {
            self.0.event(event);
        }
        self.settle()
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn areas(&self, kind: &str) -> Vec<[f64; 4]> {
        self.level().shapes(key(self.level(), kind)).iter().map(|shape| shape.area()).collect()
    }

    fn get(&self, kind: &str, name: &str) -> Option<String> {
        self.level().element(key(self.level(), kind))?.get(&[(name, 0)])
    }

    /// Asks the window to close, and says whether the editor held it open.
    fn is_kept_from_closing(&mut self) -> bool {
        self.0
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        self.0.step();
        let is_kept = self.0.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose);
        self.settle();
        is_kept
    }
}

fn fresh() -> Designer {
    Designer::new(Level::new(words(), None))
}

#[test]
fn a_door_and_a_trigger_are_built_and_saved_and_the_door_opens() {
    let folder = Folder::new("door");
    let mut designer = fresh();
    let path = folder.0.join("first.xml");
    designer.click("Door").drag([201.0, 111.0], [207.0, 161.0]);
    designer.click("TriggerArea").drag([96.0, 128.0], [128.0, 160.0]);
    designer.0.get_all_by_label("Add action").next().unwrap().click();
    designer.settle().click("door1: Open()");
    designer.drag([204.0, 130.0], [204.0, 130.0]).fill("Id", "gate").control(egui::Key::S);
    designer.fill("File name", path.to_str().unwrap()).press(egui::Key::Enter);
    assert_eq!(
        designer.get("TriggerArea", "OnEnter").unwrap(),
        r#"GetWorldElement("gate").Open()"#
    );
    assert_eq!(designer.areas("Door"), [[200.0, 112.0, 8.0, 48.0]]);

    let book = Playbook::new(Verbs::new());
    let mut director = Director::new();
    let mut world = World::new();
    assert_eq!(book.load([Source::file(path)]), Ok(Vec::new()));
    director.spawn(async move { book.set_up() });
    Stage::of(&mut director).press(Button::Right);
    let is_open = [0.5, 0.5].map(|dt| {
        director.tick(&mut world, dt);
        world.query_mut::<&Door>().into_iter().map(Door::is_open).collect::<Vec<_>>()
    });
    assert_eq!(is_open, [[false], [true]]);
}

#[test]
fn each_drag_and_each_stay_in_a_field_is_one_step_to_undo() {
    let mut designer = fresh();
    let mut states = vec![text(designer.level())];
    let deeds: [fn(&mut Designer) -> &mut Designer; 9] = [
        |it| it.click("Platform").drag([200.0, 96.0], [264.0, 112.0]),
        |it| it.drag([230.0, 104.0], [247.0, 121.0]),
        |it| it.drag([280.0, 120.0], [297.0, 120.0]),
        |it| it.click("Add Path"),
        |it| it.drag([216.0, 48.0], [121.0, 64.0]),
        |it| it.click("IsMoving"),
        |it| it.fill("Speed", "55.5"),
        |it| it.fill("Id", "lift").press(egui::Key::Enter),
        |it| it.control(egui::Key::D),
    ];
    for deed in deeds {
        states.push(text(deed(&mut designer).level()));
    }
    assert_eq!(designer.areas("Platform"), [[232.0, 128.0, 80.0, 16.0], [136.0, 80.0, 96.0, 48.0]]);
    assert_eq!(
        ["Id", "IsMoving", "Speed"].map(|name| designer.get("Platform", name).unwrap()),
        ["lift2", "true", "55.5"]
    );
    for state in states.iter().rev().skip(1) {
        assert_eq!(text(designer.control(egui::Key::Z).level()), *state);
    }
    assert_eq!(text(designer.control(egui::Key::Y).level()), states[1]);
}

#[test]
fn a_doors_areas_move_apart_and_together() {
    let mut designer = fresh();
    designer
        .click("TriggeredDoor")
        .drag([200.0, 112.0], [200.0, 112.0])
        .drag([170.0, 130.0], [154.0, 130.0]);
    assert_eq!(
        designer.areas("TriggeredDoor"),
        [[200.0, 112.0, 8.0, 48.0], [136.0, 112.0, 88.0, 48.0]]
    );
    designer.drag([204.0, 130.0], [204.0, 114.0]).press(egui::Key::ArrowRight);
    assert_eq!(
        designer.areas("TriggeredDoor"),
        [[208.0, 96.0, 8.0, 48.0], [144.0, 96.0, 88.0, 48.0]]
    );
    designer.drag([10.0, 80.0], [300.0, 170.0]).press(egui::Key::Delete);
    assert_eq!(
        designer.level().elements().map(|element| &*element.name).collect::<Vec<_>>(),
        ["Constants", "Platform"]
    );
}

#[test]
fn a_games_own_type_has_fields_that_are_checked_and_completed() {
    let mut designer = fresh();
    designer.click("Mine").drag([96.0, 96.0], [96.0, 96.0]).fill("Fuse", "2,5");
    assert!(designer.sees("`2,5` has a comma, and a number needs a point"));
    designer.control(egui::Key::A).press(egui::Key::Backspace).fill("OnBlast", "respwn()");
    assert!(designer.sees("did you mean `respawn`?"));
    designer.control(egui::Key::A).write("resp").press(egui::Key::Tab).write("'p").click("player");
    designer
        .control(egui::Key::Z)
        .click("OnBlast")
        .control(egui::Key::A)
        .write("Respawn('p")
        .press(egui::Key::Tab)
        .write(")");
    assert_eq!(
        ["Fuse", "OnBlast"].map(|name| designer.get("Mine", name)),
        [None, Some("Respawn('player')".into())]
    );
    assert!(designer.sees("No problems"));
}

#[test]
fn a_problem_leads_to_its_element_and_stops_play() {
    let mut designer = Designer::new(level(QUIRKY));
    designer.0.get_by_label_contains("lift Rust:").click();
    designer.settle();
    assert_eq!(designer.0.state().bench.selection, [key(designer.level(), "Platform")]);
    designer.click("Remove Rust").press(egui::Key::F5);
    assert!(designer.sees("cannot be played yet") && designer.0.state().trial.is_none());
    designer.click("OK").press(egui::Key::Delete).press(egui::Key::F5);
    assert!(designer.0.state().trial.is_some());
}

#[test]
fn constants_are_added_renamed_and_removed() {
    let mut designer = fresh();
    designer.click("Constants").click("Add constant").fill("Name 2", "gravity");
    assert!(designer.sees("another constant is called `gravity`"));
    designer.fill("Name 2", "JumpSpeed").fill("Value 2", "300").click("Remove Gravity");
    assert!(
        text(designer.level())
            .contains("<Constants>\n    <JumpSpeed>300</JumpSpeed>\n  </Constants>")
    );
}

#[test]
fn playing_moves_the_player_and_stopping_leaves_the_level_as_it_was() {
    let mut designer = fresh();
    designer.drag([40.0, 150.0], [40.0, 150.0]).click("▶ Play").0.key_down(egui::Key::ArrowRight);
    designer.0.run_steps(60);
    let world = &mut designer.0.state_mut().trial.as_mut().unwrap().world;
    assert!(world.query_mut::<&Position>().into_iter().any(|at| at.x > 100.0));
    designer.press(egui::Key::Delete).press(egui::Key::Escape);
    assert!(designer.0.state().trial.is_none() && !designer.level().is_changed());
    assert_eq!(
        designer.0.state().bench.checked.area_of(key(designer.level(), "Player")),
        Some([32.0, 144.0, 16.0, 16.0])
    );
}

#[test]
fn it_asks_before_dropping_work_its_own_or_anothers() {
    let folder = Folder::new("asks");
    let path = folder.with("level.xml", "<Level/>");
    let mut designer = Designer::new(Level::open(words(), &path).unwrap());
    assert!(!designer.is_kept_from_closing());
    assert!(designer.click("Event").is_kept_from_closing());
    designer.click("Cancel").control(egui::Key::N);

    folder.with("level.xml", "<Theirs/>");
    assert!(designer.click("Save").sees("has changed on disk"));
    designer.click("Cancel");
    assert_eq!(
        (&*fs::read_to_string(&path).unwrap(), designer.level().is_changed()),
        ("<Theirs/>", true)
    );
    designer.control(egui::Key::S).click("Overwrite");
    assert_eq!(fs::read(&path).unwrap(), designer.level().bytes());

    folder.with("other.xml", QUIRKY);
    designer.click("Event").control(egui::Key::O).click("Discard").click("other.xml").click("Open");
    assert_eq!(text(designer.level()), QUIRKY);
}

#[test]
fn a_button_stays_held_until_the_last_of_its_keys_comes_up() {
    let mut designer = fresh();
    designer.press(egui::Key::F5);
    let events = [
        (egui::Key::D, true),
        (egui::Key::ArrowRight, true),
        (egui::Key::D, false),
        (egui::Key::ArrowRight, false),
    ];
    let held = events.map(|(key, is_down)| {
        if is_down {
            designer.0.key_down(key)
        } else {
            designer.0.key_up(key)
        }
        let trial = designer.settle().0.state_mut().trial.as_mut().unwrap();
        Stage::of(&mut trial.director).held() == [Button::Right]
    });
    assert_eq!(held, [true, true, true, false]);
}

#[test]
fn pasting_what_is_not_xml_says_so() {
    let mut designer = fresh();
    designer.0.event(Event::Paste("<Door>".to_owned()));
    assert!(designer.settle().sees("Nothing was pasted") && !designer.level().is_changed());
}

#[test]
fn an_exit_that_did_not_ask_rescues_the_work_unless_it_was_discarded() {
    let folder = Folder::new("exit");
    let path = folder.with("level.xml", "<Level/>");
    let mut designer = Designer::new(Level::open(words(), &path).unwrap());
    designer.click("Event").control(egui::Key::Q).click("Discard");
    eframe::App::on_exit(&mut Window(Rc::new(designer.0.into_state().into())));
    assert_eq!(folder.names(), ["level.xml"]);

    let mut designer = Designer::new(Level::open(words(), &path).unwrap());
    let work = designer.click("Event").level().bytes();
    eframe::App::on_exit(&mut Window(Rc::new(designer.0.into_state().into())));
    assert_eq!(fs::read(folder.0.join("level.rescued-1.xml")).unwrap(), work);
    assert_eq!(fs::read_to_string(path).unwrap(), "<Level/>");
}
