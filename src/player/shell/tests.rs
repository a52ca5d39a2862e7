//! The menus, worked by keys and by the pointer, with time stepped by hand.

use std::cell::Cell;
use std::io;

use super::page::Item;
use super::*;
use crate::data::{Playbook, Source, Verbs};
use crate::player::keys::KeyPress;
use crate::player::saving::storage::Memory;
use crate::save::Saves;
use crate::stage::{Sound, Translation};

const COUNTER: &str = "set n 0 | loop | wait 1s | add n 1 | end";

/// `|` ends a line.
fn player(screenplay: &str) -> Player {
    let book = Playbook::new(Verbs::new());
    book.load([Source::new("game.scene", screenplay.replace('|', "\n"))]).unwrap();
    let saves = Saves::new("game", 1).playbook(&book);
    let prepare = move |director: &mut Director| {
        Stage::of(director).add_sound("hum", Sound::new(Mixer::RATE, vec![[0.5; 2]; 48_000]));
        saves.clone()
    };
    Player::new("Hello", [320, 192], move |director, _| {
        director.spawn(book.script("main")).handle()
    })
    .zoom(2)
    .saves("game", prepare)
}

#[derive(Default)]
struct Disk {
    files: Memory,
    is_full: Cell<bool>,
}

impl Storage for Disk {
    fn read(&self, key: &str) -> io::Result<Rc<[u8]>> {
        self.files.read(key)
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.get() {
            Err(io::Error::other("full"))
        } else {
            self.files.write(key, bytes)
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }
}

fn open<'p>(player: &'p Player, disk: &Rc<Disk>) -> Shell<'p> {
    let storage = Rc::clone(disk);
    Shell::new(
        player,
        Platform { storage, mixer: Some(Mixer::new()), language: None, can_quit: true },
    )
}

/// Driving a shell.
impl Shell<'_> {
    pub(crate) fn pass(&mut self, secs: f64) {
        for _ in 0..(secs * 10.0).round() as u32 {
            self.advance(MAX_DT);
        }
    }

    pub(crate) fn tap(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.key_down(KeyPress { code, text: None, is_repeat: false });
            self.key_up(code);
            self.advance(Duration::ZERO);
            self.advance(Duration::ZERO);
        }
    }

    fn items(&self) -> Vec<String> {
        let describe = |item: &Item| match item {
            Item::Button(word) => (*word).to_owned(),
            Item::Choice(word, value) => format!("{word} {value}"),
            Item::Volume(word, volume) => format!("{word} {volume}"),
            Item::Slot(label, card) => format!("{label}{}", if card.is_some() { "*" } else { "" }),
        };
        self.menus().page.iter().flat_map(|page| &page.items).map(describe).collect()
    }

    /// Clicks on each of these items in turn, and lets any curtain close.
    pub(crate) fn pick(&mut self, labels: &[&str]) {
        for label in labels {
            let items = self.items();
            let index = items.iter().position(|item| item.starts_with(label));
            let index = index.unwrap_or_else(|| panic!("no {label} in {items:?}"));
            self.draw();
            let mut points = (0..640 * 384).map(|at| [(at % 640) as f32, (at / 640) as f32]);
            let point = points.find(|point| self.painter.item_at(*point) == Some((index, None)));
            self.click_at(point.unwrap());
            for _ in 0..3 {
                if self.screen() != Screen::Playing {
                    self.advance(MAX_DT);
                }
            }
        }
    }

    pub(crate) fn var(&mut self, name: &str) -> String {
        Stage::of(self.game.as_mut().unwrap().director()).var(name).to_string()
    }

    pub(crate) fn line(&self) -> String {
        self.game.as_ref().unwrap().view().dialogue().unwrap().lines.concat()
    }

    fn notice(&self) -> Option<&'static str> {
        self.menus().notice.as_ref().map(|(word, _)| *word)
    }

    fn loudness(&mut self) -> f32 {
        let mut samples = [[0.0; 2]; 2000];
        self.mixer.as_mut().unwrap().mix(&mut samples);
        (samples[1999][0] * 1000.0).round() / 1000.0
    }
}

#[test]
fn the_menu_stops_the_games_time_exactly_and_lets_go_of_its_keys() {
    let (player, disk) = (player(COUNTER), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pass(5.0);
    assert_eq!(shell.items(), ["New game", "Settings", "Quit"]);
    shell.pick(&["New game"]);
    shell.key_down(KeyPress { code: "KeyD", text: Some("d"), is_repeat: false });
    shell.pass(2.9);
    shell.tap("KeyP KeyR F1 F5 Escape");
    assert_eq!(shell.items(), ["Continue", "Save", "Load", "Settings", "Quit"]);
    shell.pass(60.0);
    shell.tap("Escape");
    assert_eq!((shell.screen(), shell.var("n")), (Screen::Playing, "2".to_owned()));
    shell.pass(0.1);
    assert_eq!(shell.var("n"), "3");
    assert_eq!(shell.game.as_ref().unwrap().view().stage().held(), []);
    assert_eq!(disk.list("game"), [""; 0]);
    shell.tap("Escape ArrowUp Enter Enter");
    assert!(shell.has_quit);
}

#[test]
fn a_slot_has_a_picture_and_a_time_and_loads_on_another_day() {
    let (player, disk) = (player(&format!("fadeout 0 $FF0000 | {COUNTER}")), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    shell.pass(2.0);
    shell.tap("Escape");
    shell.pick(&["Save", "5", "Back", "Continue"]);
    shell.pass(3.0);
    shell.tap("Escape");
    shell.pick(&["Save", "5", "Back", "2"]);
    assert_eq!(shell.items(), ["1", "2*", "3", "4", "5*", "6", "Back"]);
    let cards = cards::read_all(&*disk, "game");
    let picture = cards[0].picture.as_ref().unwrap().bitmap();
    assert_eq!((picture.size(), picture.pixel(80, 48)), ([160, 96], [255, 0, 0, 255]));
    assert!(cards[0].time > cards[1].time && cards[1].time.is_some());

    for extension in ["save", "card"] {
        let bytes = disk.read(&format!("game/menu-5.{extension}")).unwrap();
        disk.write(&format!("game/menu-6.{extension}"), &bytes).unwrap();
    }
    shell.pick(&["Back", "Save"]);
    assert_eq!(shell.items()[5], "6*");

    let mut next_day = open(&player, &disk);
    next_day.pick(&["Continue"]);
    assert_eq!(next_day.var("n"), "5");
    next_day.tap("Escape");
    next_day.pick(&["Load", "5"]);
    next_day.pass(1.0);
    assert_eq!(next_day.var("n"), "3");
}

#[test]
fn endgame_forgets_all_but_slots_and_settings_and_continue_starts_no_new_game() {
    let story = "save auto | set n 1 | wait 1s | set n 2 | save auto | wait 1s | endgame | set n 3";
    let (player, disk) = (player(story), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["Settings", "Text speed", "Back", "New game"]);
    shell.pass(2.5);
    assert_eq!((shell.screen(), shell.game.is_none()), (Screen::Title, true));
    shell.pick(&["Load"]);
    assert_eq!(shell.items(), ["auto*", "Back"]);
    let saved = disk.read("game/auto.save").unwrap();
    shell.pick(&["Back", "Continue"]);
    assert_eq!((shell.var("n"), disk.read("game/auto.save").unwrap()), ("2".to_owned(), saved));
    shell.pass(1.5);
    shell.pick(&["Settings"]);
    assert_eq!(shell.items()[0], "Text speed Fast");
    shell.pick(&["Back", "New game"]);
    assert_eq!(shell.var("n"), "1");
}

#[test]
fn settings_act_at_once_and_are_remembered() {
    let mut german = Translation::new("de");
    german.insert(None, "Hello", "Hallo");
    german.insert(None, "One two three.", "Eins zwei drei.");
    let player = player("narrate \"One two three.\"").languages("en", [german]);
    let disk = Rc::default();
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    shell.pass(0.2);
    assert_eq!(shell.line(), "One two ");
    shell.tap("Escape");
    shell.pick(&["Settings"]);
    shell.tap("ArrowRight ArrowDown ArrowLeft ArrowDown ArrowLeft ArrowLeft ArrowUp ArrowUp");
    shell.tap("ArrowUp ArrowUp Enter Escape Escape");
    shell.pass(1.0);
    assert_eq!((shell.title(), &*shell.line()), ("Hallo", "Eins zwei drei."));

    let mut next_day = open(&player, &disk);
    next_day.pick(&["Settings"]);
    let expected =
        "Language Deutsch, Text speed Slow, Music 8, Sounds 10, Voices 10, Full screen On";
    assert_eq!(next_day.items()[..6].join(", "), expected);
    next_day.pick(&["Back", "New game"]);
    next_day.pass(0.2);
    assert_eq!(next_day.line(), "Eins");

    let language = Some("de-AT".to_owned());
    let platform =
        Platform { storage: Rc::new(Disk::default()), mixer: None, language, can_quit: true };
    assert_eq!(Shell::new(&player, platform).title(), "Hallo");
}

#[test]
fn sounds_follow_their_volume_and_wait_while_the_menu_is_open() {
    let player = player("sound hum | wait 9s").title_music(Sound::new(8000, [[0.2; 2]; 8000]));
    let disk = Rc::new(Disk::default());
    disk.write("game/settings.json", b"\xEF\xBB\xBF{\"sounds\": 5, \"later\": 1}").unwrap();
    let mut shell = open(&player, &disk);
    shell.pass(1.0);
    let mut heard = vec![shell.loudness()];
    shell.pick(&["New game"]);
    heard.push(shell.loudness());
    for _ in 0..2 {
        shell.tap("Escape");
        heard.push(shell.loudness());
    }
    assert_eq!(heard, [0.2, 0.125, 0.0, 0.125]);
}

#[test]
fn the_pointer_hurries_a_line_and_picks_only_what_it_is_on() {
    let story = r#"narrate "Well met." | choice "Tea?" | option "Yes" | set n 1 | option "No" |
        set n 2 | option "Later" | set n 3 | end"#;
    let (player, disk) = (player(story), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    let click = |shell: &mut Shell<'_>, point| {
        shell.draw();
        shell.click_at(point);
        shell.advance(Duration::ZERO);
        shell.advance(Duration::ZERO);
    };
    for expected in ["Well met.", "", "Tea?", "Tea?"] {
        click(&mut shell, [20.0, 20.0]);
        assert_eq!(shell.line(), expected);
    }
    shell.point_at([600.0, 255.0]);
    assert_eq!(shell.game.as_ref().unwrap().view().dialogue().unwrap().selected, 2);
    click(&mut shell, [600.0, 233.0]);
    assert_eq!(shell.var("n"), "2");
}

#[test]
fn a_scene_is_skipped_and_a_script_with_no_end_is_left_as_it_was() {
    let (player, disk) = (player(&format!("lock | wait 99s | unlock | {COUNTER}")), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    shell.tap("Tab");
    shell.pass(2.5);
    shell.tap("Tab");
    assert_eq!((&*shell.var("n"), shell.notice()), ("2", Some(own_words::NO_SCENE)));
    shell.pass(0.5);
    assert_eq!(shell.var("n"), "3");
}

#[test]
fn a_fault_is_logged_once_and_the_game_goes_on() {
    let story = "script main | set n 0 | loop | start bad | wait 1s | add n 1 | end |
        script bad | set x (1 / 0)";
    let (player, disk) = (player(story), Rc::<Disk>::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    shell.pass(3.0);
    let log = String::from_utf8(disk.read("game/faults.log").unwrap().to_vec()).unwrap();
    assert!(log.lines().count() == 1 && log.contains("game.scene:"), "{log}");
    assert_eq!((&*shell.var("n"), shell.faults), ("3", 4));
}

#[test]
fn a_full_disk_and_damaged_files_are_told_of_and_lose_nothing() {
    let (player, disk) = (player(COUNTER), Rc::<Disk>::default());
    for name in ["settings.json", "torn.save", "torn.card"] {
        disk.write(&format!("game/{name}"), b"{\xff").unwrap();
    }
    let mut shell = open(&player, &disk);
    shell.pick(&["Continue"]);
    assert_eq!((shell.screen(), shell.notice()), (Screen::Title, Some(own_words::CANNOT_LOAD)));
    shell.pick(&["New game"]);
    shell.pass(1.0);
    shell.tap("Escape");
    shell.pick(&["Save", "1"]);
    let saved = disk.read("game/menu-1.save").unwrap();
    disk.is_full.set(true);
    shell.pick(&["1", "Replace"]);
    assert_eq!(shell.notice(), Some(own_words::CANNOT_SAVE));
    shell.pick(&["Back", "Settings", "Full screen"]);
    assert_eq!((shell.notice(), shell.wants_full_screen()), (Some(own_words::CANNOT_KEEP), true));
    shell.pick(&["Back", "Load", "torn", "Back", "Continue"]);
    shell.pass(1.0);
    assert_eq!((&*shell.var("n"), disk.read("game/menu-1.save").unwrap()), ("2", saved));
}

#[test]
fn more_slots_than_fit_are_on_further_pages_and_a_tiny_frame_still_draws() {
    let saves: String = (1..=8).map(|slot| format!("save {slot} | ")).collect();
    let (mut player, disk) = (player(&format!("{saves} endgame")), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    shell.pass(1.0);
    shell.pick(&["Load", "More"]);
    assert_eq!(shell.items(), ["2*", "1*", "More", "Back"]);
    drop(shell);

    player.size = [1, 1];
    let mut shell = open(&player, &disk);
    for keys in ["ArrowDown", "ArrowDown Enter", "Escape ArrowDown Enter"] {
        shell.tap(keys);
        assert_eq!(shell.draw().size(), [2, 2]);
    }
}

#[test]
fn a_setting_leaves_a_translation_of_the_games_own_alone() {
    let (player, disk) = (player("wait 1s | narrate \"Yes.\""), Rc::default());
    let mut shell = open(&player, &disk);
    shell.pick(&["New game"]);
    let mut german = Translation::new("de");
    german.insert(None, "Yes.", "Ja.");
    Stage::of(shell.game.as_mut().unwrap().director()).set_translation(Some(german));
    shell.set_full_screen(true);
    shell.pass(2.0);
    assert_eq!(shell.line(), "Ja.");
}
