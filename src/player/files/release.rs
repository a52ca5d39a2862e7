//! Making a finished game of its files.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use hecs::World;

use super::story::{self, Opening};
use super::{GameFiles, title_of};
use crate::Director;
use crate::data::text::diagnostic::Problems;
use crate::data::text::po::Po;
use crate::data::{LoadError, Playbook};
use crate::player::console::print_status;
use crate::player::front::{Languages, Wording};
use crate::player::options::Player;
use crate::stage::{Stage, Value};

/// How a finished game starts.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// By default it is the first.
    pub script: Option<String>,
    pub seed: u64,
    pub variables: Vec<(String, Value)>,
    /// The author is trying the game, and wants to see its warnings and the translation that they
    /// have named, whatever the settings say.
    pub is_trial: bool,
    /// Print each verb as it starts.
    pub traces: bool,
}

/// The book in the language that is in use.
struct Shelf {
    files: GameFiles,
    launch: Launch,
    /// Each language's translation, as an index into those of the files.
    languages: Vec<Option<usize>>,
    current: RefCell<(Option<usize>, Playbook)>,
}

impl Shelf {
    fn book(&self) -> Playbook {
        self.current.borrow().1.clone()
    }

    fn select(&self, language: usize) -> Result<Wording, LoadError> {
        let wanted = self.languages[language];
        if self.current.borrow().0 != wanted {
            self.current.replace((wanted, self.files.load_for(wanted, &self.launch)?));
        }
        let book = self.book();
        let title = title_of(&book);
        Ok(Wording { title, translation: book.translation(), fonts: book.fonts() })
    }

    fn opening(&self) -> Opening {
        let book = self.book();
        let script = self.launch.script.clone().or_else(|| book.scripts().into_iter().next());
        let is_endless = script.is_none() && book.has_world();
        Opening { script, variables: self.launch.variables.clone(), is_endless }
    }

    fn start(&self, director: &mut Director) -> crate::Script {
        let stage = Stage::of(director);
        stage.set_seed(self.launch.seed);
        story::set_all(stage, &self.launch.variables);
        cfg_select! {
            feature = "save" => story::start_saved(director, self.opening()),
            _ => {
                story::answer_hand_overs(director, Rc::default());
                story::start_drawn(director, &self.book(), self.opening())
            }
        }
    }
}

impl GameFiles {
    /// The game with its title screen, its menus and its languages.
    pub fn release(&self, launch: Launch) -> Result<Player, Box<dyn Error>> {
        let first = (launch.is_trial && !self.translations.is_empty()).then_some(0);
        let book = self.load_for(first, &launch)?;
        let (codes, languages): (Vec<_>, Vec<_>) = self.languages(&book)?.into_iter().unzip();
        let forced = first.and_then(|_| languages.iter().position(|index| *index == first));
        let current = RefCell::new((first, book.clone()));
        let shelf = Rc::new(Shelf { files: self.clone(), launch, languages, current });
        if let Some(script) = shelf.opening().script {
            book.check(&script)?;
        }

        let title_screen = book.title_screen();
        let title = title_of(&book);
        let for_set_up = Rc::clone(&shelf);
        let set_up = move |director: &mut Director, _: &mut World| for_set_up.start(director);
        let mut player = Player::new(&title, book.view_size(), set_up).zoom(book.zoom());
        player.slots_name = Some(book.game().0);
        #[cfg(feature = "save")]
        {
            let shelf = Rc::clone(&shelf);
            let announced = Rc::default();
            player = player.saves(&book.game().0, move |director| {
                story::answer_hand_overs(director, Rc::clone(&announced)).unsaved();
                story::saves(&shelf.book())
            });
        }
        let select = Box::new(move |index| shelf.select(index).map_err(|error| error.to_string()));
        player.front.art = title_screen.art;
        player.front.music = title_screen.music;
        player.front.languages = Some(Languages { codes, forced, select });
        Ok(player.release(true))
    }

    fn load_for(&self, translation: Option<usize>, launch: &Launch) -> Result<Playbook, LoadError> {
        let (book, problems) = self.read(translation.map(|index| &self.translations[index]));
        for warning in problems.finish()?.iter().filter(|_| launch.is_trial) {
            print_status(format_args!("{warning}\n"));
        }
        if launch.traces {
            book.observe(|step| {
                let arguments: Vec<_> = step.arguments.iter().map(Value::to_string).collect();
                let time = step.time.as_nanos() as f64 / 1e9;
                print_status(serde_json::json!([time, step.script, step.verb, arguments]));
            });
        }
        Ok(book)
    }

    /// Each language's code and translation. The first is the one that the game is written in,
    /// which may have a translation too, for our own words.
    pub(super) fn languages(
        &self,
        book: &Playbook,
    ) -> Result<Vec<(String, Option<usize>)>, LoadError> {
        let mut languages = vec![(book.source_language(), None)];
        let mut problems = Problems::default();
        for (index, path) in self.translations.iter().enumerate() {
            let text = self.source(path, &mut problems).and_then(|file| file.decode(&mut problems));
            let Some((text, po)) = text.and_then(|text| {
                let po = Po::read(&text, &mut problems)?;
                Some((text, po))
            }) else {
                continue;
            };
            match languages.iter_mut().find(|(code, _)| code.eq_ignore_ascii_case(&po.language)) {
                None => languages.push((po.language, Some(index))),
                Some((_, own @ None)) => *own = Some(index),
                Some((code, Some(other))) => {
                    let other = self.translations[*other].display();
                    let message = format!("{other} is a translation into `{code}` too");
                    problems.error(&text, 0..0, message).help("correct its `Language:` line");
                }
            }
        }
        problems.finish().map(|_| languages)
    }
}

#[cfg(all(test, feature = "save", feature = "ink"))]
mod tests {
    use super::*;
    use crate::data::assets;
    use crate::player::saving::storage::Memory;
    use crate::player::shell::{Platform, Shell};

    #[test]
    fn a_change_of_language_in_play_keeps_the_game_and_changes_the_ink_story() {
        let po = "msgid \"Inn\"\nmsgstr \"Gasthaus\"\n\nmsgid \"Hello.\"\nmsgstr \"Hallo.\"";
        let scene = "title \"Inn\"\ninclude \"a.ink\"\nset n 7\nnarrate \"Hello.\"\ncall tale";
        let files = [
            ("a.scene", scene),
            ("a.ink", "== tale\nOnce.\n-> END"),
            ("a.de.ink", "== tale\nEinmal.\n-> END"),
            ("de.po", po),
        ];
        let files =
            assets::Memory::new(files.map(|(path, text)| (path.into(), text.as_bytes().into())));
        let game = GameFiles::new(Rc::new(files), vec!["a.scene".into()], vec!["de.po".into()]);
        let player = game.release(Launch::default()).unwrap();
        let storage = Rc::new(Memory::default());
        let mut shell =
            Shell::new(&player, Platform { storage, mixer: None, language: None, can_quit: true });
        shell.pick(&["New game"]);
        let mut seen = Vec::new();
        for keys in ["", "Enter"] {
            shell.pass(1.0);
            shell.tap(keys);
            shell.pass(1.0);
            seen.push(format!("{}: {}", shell.title(), shell.line()));
            shell.tap("Escape");
            shell.pick(&["Settings", "Language", "Back", "Continue"]);
        }
        assert_eq!(seen, ["Inn: Hello.", "Gasthaus: Einmal."]);
        assert_eq!((&*shell.var("n"), shell.title()), ("7", "Inn"));
    }
}
