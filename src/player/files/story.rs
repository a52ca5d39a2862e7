//! The scripts that the command starts in a new game, and how a save knows them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::future::pending;
use std::rc::Rc;

use crate::data::Playbook;
use crate::player::console::print_status;
#[cfg(feature = "save")]
use crate::save::{Saves, saved, side_effect};
use crate::stage::Value;
use crate::stage::prelude::*;

/// The name of the first script, in reports and in saves.
const NAME: &str = "downstage";

/// All that the first script needs to know.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[derive(Debug)]
pub struct Opening {
    /// `None` if the files have no script.
    pub script: Option<String>,
    pub variables: Vec<(String, Value)>,
    /// It is a world with no script, which goes on for as long as it is played.
    pub is_endless: bool,
}

/// The resource that tells of the first script, even after a load.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[derive(Debug)]
pub struct Story {
    pub script: Script,
    pub has_faulted: bool,
}

impl Story {
    fn begin(director: &mut Director, script: Script) -> Script {
        let script = script.named(NAME);
        director.insert_resource(Self { script: script.handle(), has_faulted: false });
        script
    }
}

pub fn start(director: &mut Director, book: &Playbook, opening: Opening) -> Script {
    let script = director.spawn(play(book.clone(), opening));
    Story::begin(director, script)
}

/// Starts a game that is drawn, and so needs a backdrop.
pub fn start_drawn(director: &mut Director, book: &Playbook, opening: Opening) -> Script {
    let script = start(director, book, opening);
    director.spawn(add_backdrop());
    script
}

/// The same in a director that has these [`saves`].
#[cfg(feature = "save")]
pub fn start_saved(director: &mut Director, opening: Opening) -> Script {
    let script = director.spawn(saved(NAME, opening)).handle();
    director.spawn(saved("downstage.backdrop", ()));
    Story::begin(director, script)
}

#[cfg(feature = "save")]
pub fn saves(book: &Playbook) -> Saves {
    let (game, version) = book.game();
    let saves = Saves::new(&game, version).playbook(book);
    let book = book.clone();
    saves
        .resource::<Story>("downstage.story")
        .script(NAME, move |opening| play(book.clone(), opening))
        .script("downstage.backdrop", |()| add_backdrop())
}

async fn play(book: Playbook, opening: Opening) {
    book.set_up();
    // That has set the files' constants, over which the command line wins.
    side_effect(|| with_resource(|stage: &mut Stage| set_all(stage, &opening.variables)));
    let result = match opening.script {
        Some(script) => book.script(&script).await,
        None if opening.is_endless => pending().await,
        None => Ok(()),
    };
    if result == Err(Stopped::Faulted) {
        side_effect(|| with_resource(|story: &mut Story| story.has_faulted = true));
    }
}

async fn add_backdrop() {
    side_effect(|| with_resource(Stage::add_backdrop));
}

pub fn set_all(stage: &mut Stage, variables: &[(String, Value)]) {
    for (name, value) in variables {
        stage.set_var(name, value.clone());
    }
}

/// Stands in for the game that would run hand-overs. `announced` has those that the user has been
/// told of, since a scene may be set up many times.
pub fn answer_hand_overs(
    director: &mut Director,
    announced: Rc<RefCell<BTreeSet<String>>>,
) -> Script {
    director.spawn(answer_each(announced)).named("hand-overs")
}

/// Answers each hand-over in the instant that it is made, so that the frame rate changes nothing.
async fn answer_each(announced: Rc<RefCell<BTreeSet<String>>>) {
    loop {
        let need = with_resource(|stage: &mut Stage| {
            while let Some(what) = stage.handed_over() {
                if announced.borrow_mut().insert(what.to_owned()) {
                    print_status(format_args!(
                        "there is no game to run `{what}`, so its result is `true`"
                    ));
                }
                stage.hand_back(true);
            }
            stage.next_need()
        });
        need.await;
    }
}

/// With no saves there is no replay to keep the job out of.
#[cfg(not(feature = "save"))]
fn side_effect(job: impl FnOnce()) {
    job();
}
