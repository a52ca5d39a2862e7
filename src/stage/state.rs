//! The resource that holds the stage's state.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::base::names::NameMap;
use super::base::warnings::warn_once;
use super::parts::audio::{MusicState, Sounds};
use super::parts::bindings::Bindings;
use super::parts::camera::Camera;
use super::parts::dialogue::Dialogue;
use super::parts::fonts::DeclaredFonts;
use super::parts::hand_overs::HandOvers;
use super::parts::huds::Huds;
use super::parts::input::Input;
use super::parts::particles::Particles;
use super::parts::requests::Requests;
use super::parts::rng::{Rng, SCRIPTS};
use super::parts::scenery::Scenery;
use super::parts::scenes::Scenes;
use super::parts::screen::Screen;
use super::parts::triggers::SharedTriggers;
use super::text::language::Language;
use super::text::shown::ShownText;
use super::text::styled::StyledText;
use super::values::art::Sheet;
use super::values::facing::YAxis;
use super::values::value::Value;
use crate::internal::{
    Data, EpochWatch, PlayerNeeds, WeakEntity, WorldEpoch, effect, is_journaled, recorded,
    require_director, unrecorded, with_resource_or,
};
use crate::util::unit;
use crate::{Director, Signal};

/// The stage's state, apart from what lives in actors' components. It is a resource of the
/// director, added on first use, so it outlasts a change of world.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).set_var("gold", 3);
/// director.spawn(async { add_var("gold", 2) });
/// director.tick(&mut world, 0.0);
/// assert_eq!(Stage::of(&mut director).var("gold").number(), 5.0);
/// ```
#[derive(Default)]
pub struct Stage {
    // Each part keeps its own state to itself, and knows nothing of the stage.
    pub(super) bindings: Bindings,
    pub(super) y_axis: YAxis,
    pub(crate) scenery: Scenery,
    pub(super) camera: Camera,
    pub(super) screen: Screen,
    pub(super) huds: Huds,
    pub(super) particles: Particles,
    pub(super) sounds: Sounds,
    pub(super) music: MusicState,
    pub(super) input: Input,
    pub(super) dialogue: Dialogue,
    pub(crate) language: Language,
    #[cfg_attr(
        not(any(feature = "data", feature = "render")),
        expect(dead_code, reason = "files declare them, and our renderer reads them")
    )]
    pub(crate) fonts: DeclaredFonts,
    pub(super) hand_overs: HandOvers,
    pub(crate) requests: Requests,
    pub(super) scenes: Scenes,
    pub(super) triggers: SharedTriggers,
    pub(super) rng: Rng,

    pub(crate) vars: NameMap<Value>,
    pub(super) signals: NameMap<Signal>,
    /// Where each name was last found.
    pub(super) actors: NameMap<WeakEntity>,

    /// Emitted with the name of each map that comes on screen.
    pub(super) map_changed: Signal<String>,
    /// What the next change of a variable, an item, a flag or a place emits, if anyone waits for it.
    pub(super) next_change: Option<Signal>,
    /// Emitted as a script comes to need the player.
    pub(super) player_needed: Signal,
    /// Emitted with the number of options as a question shows them.
    pub(super) question_asked: Signal<usize>,
    // These two are `None` until a director or a script first uses the stage.
    pub(super) player_needs: Option<Rc<PlayerNeeds>>,
    epoch: Option<EpochWatch>,
}

impl Stage {
    /// The director's stage.
    pub fn of(director: &mut Director) -> &mut Self {
        if director.resource::<Self>().is_none() {
            director.insert_resource(Self::default());
        }
        let epoch = EpochWatch::of(director);
        let needs = PlayerNeeds::of(director);
        let stage: &mut Self = director.resource_mut().expect("the stage was just added");
        stage.watch(epoch, needs);
        stage
    }

    /// Ties the stage to a director. What it was told to follow is in that director's world.
    pub(super) fn watch(&mut self, epoch: EpochWatch, needs: Rc<PlayerNeeds>) {
        if !self.player_needs.as_ref().is_some_and(|known| Rc::ptr_eq(known, &needs)) {
            let signal = self.player_needed.clone();
            needs.on_need(move || signal.emit(()));
            self.player_needs = Some(needs);
        }
        self.camera.carry_over(self.epoch(), epoch.get());
        self.epoch = Some(epoch);
    }

    /// Which world the entities that the stage is given now belong to.
    pub(super) fn epoch(&self) -> WorldEpoch {
        self.epoch.as_ref().map(EpochWatch::get).unwrap_or_default()
    }

    /// Says that the game's y points up. North, jumps and the Up button then go towards greater y.
    ///
    /// A position, an area and the camera are still given by the corner with the least x and y,
    /// which is now the bottom left, and a map's row 0 is at the bottom. This is for a game that
    /// draws by itself: our renderer has y down.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// Stage::of(&mut director).set_y_up(true);
    /// let mut world = World::new();
    /// let hero = world.spawn((Position::new(0.0, 0.0), Facing::North));
    /// director.run(&mut world, hero.walk_forward(16.0)).unwrap();
    /// assert_eq!(world.get::<&Position>(hero).unwrap().y, 16.0);
    /// ```
    pub fn set_y_up(&mut self, is_up: bool) {
        self.y_axis = if is_up { YAxis::Up } else { YAxis::Down };
    }

    /// Starts [`random`](super::random) and the particles afresh. The seed is 0 until this is
    /// called.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = Rng::new(seed, SCRIPTS);
        self.particles.set_seed(seed);
    }

    /// Adds or replaces the sheet that sprites know by this name.
    pub fn add_sheet(&mut self, name: &str, sheet: Sheet) {
        self.scenery.add_sheet(name, sheet);
    }

    /// The sheet with this name.
    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.scenery.sheet(name)
    }

    /// Like [`sheet`](Self::sheet), and quick for a run of one name.
    pub(crate) fn sheet_finder<'a>(&'a self) -> impl FnMut(&Arc<str>) -> Option<&'a Sheet> {
        let mut last: Option<(Arc<str>, _)> = None;
        move |name| match &last {
            Some((known, sheet)) if known == name => *sheet,
            _ => last.insert((Arc::clone(name), self.sheet(name))).1,
        }
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").finish_non_exhaustive()
    }
}

/// The call that starts the trigger system. A game's saves have it if they have the stage.
pub(crate) const TRIGGERS: &str = "downstage.triggers";

/// Lends the stage to a closure, and adds it first if there is none.
///
/// A replay does not run the closure, and gives what it returned before. So it must not change what
/// it has captured.
#[track_caller]
pub(crate) fn with_stage<O: Data + 'static>(access: impl FnOnce(&mut Stage) -> O) -> O {
    if is_journaled() { with_stage_journaled(access) } else { lend_stage(access) }
}

#[cold]
#[track_caller]
fn with_stage_journaled<O: Data + 'static>(access: impl FnOnce(&mut Stage) -> O) -> O {
    #[cfg(feature = "save")]
    crate::internal::require_call(TRIGGERS, "it uses the stage; register that with `Saves::stage`");
    let access = || with_stage_unrecorded(access);
    match unit() {
        Some(nothing) => {
            effect(|| drop(access()));
            nothing
        }
        None => recorded("stage", access),
    }
}

/// The same, but a replay runs the closure too. It is for what the game's set-up gives, such as the
/// bindings, and for use inside a step that is recorded as a whole.
#[track_caller]
pub(crate) fn with_stage_unrecorded<O>(access: impl FnOnce(&mut Stage) -> O) -> O {
    require_director();
    unrecorded(|| lend_stage(access))
}

#[track_caller]
fn lend_stage<O>(access: impl FnOnce(&mut Stage) -> O) -> O {
    with_resource_or(
        || Some(Stage::default()),
        |stage: &mut Stage| {
            if stage.epoch.is_none() {
                stage.watch(EpochWatch::current(), PlayerNeeds::current());
            }
            access(stage)
        },
    )
}

/// A text that keeps the values which its variables have now.
#[track_caller]
pub(crate) fn fixed(mut text: ShownText) -> ShownText {
    let (text, result) = with_stage(|stage| {
        let result = stage.language.fix(&mut text, &stage.vars);
        (text, result)
    });
    if let Err(flaw) = result {
        warn_once(format_args!("showed bad markup as it is written: {flaw}"));
    }
    text
}

/// A text as it would be shown now.
#[track_caller]
pub(crate) fn filled_in(text: ShownText) -> StyledText {
    let text = fixed(text);
    with_stage(|stage| stage.language.fill_in(&text))
}
