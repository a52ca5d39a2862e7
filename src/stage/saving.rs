//! The stage in a save: its components, its state, and the scripts that it starts by itself.

use std::panic::Location;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::actor::animator::{ANIMATIONS, start_updating};
use super::actor::pilot::Pilot;
use super::actor::walk::ground::OpensByItself;
use super::base::names::NameMap;
use super::components::animation::Animations;
use super::components::cast::{Items, Name, Playable, ShownName, Solid};
use super::components::gestures::Gestures;
use super::components::on_map::OnMap;
use super::components::placement::Placement;
use super::components::position::Position;
use super::components::sprite::Sprite;
use super::components::tracked::Tracked;
use super::components::walks::Walks;
use super::parts::audio::MusicState;
use super::parts::camera::Camera;
use super::parts::dialogue::Dialogue;
use super::parts::hand_overs::HandOvers;
use super::parts::huds::Huds;
use super::parts::input::Input;
use super::parts::particles::Particles;
use super::parts::requests::Requests;
use super::parts::rng::Rng;
use super::parts::scenery::SavedScenery;
use super::parts::scenes::Scenes;
use super::parts::screen::Screen;
use super::parts::triggers::TriggerSystem;
use super::physics::collider::Shapes;
use super::physics::{Body, Collider, ForceField, Sensor};
use super::screen::hud::{HUD, start_hud};
use super::state::{Stage, TRIGGERS, with_stage, with_stage_unrecorded};
use super::story::bark::{BARK, show_bark};
use super::trigger::system::start_triggers;
use super::values::facing::Facing;
use super::values::value::Value;
use crate::internal::{
    Encoded, EpochWatch, IfChanged, PlayerNeeds, WeakEntity, after_replay, decode, encode,
};
use crate::save::{Part, Saves};
use crate::toolkit::try_with_resource;
use crate::{Director, Signal};

const STAGE: &str = "downstage.stage";

impl Saves {
    /// Saves the stage and its components: the dialogue, the camera, the screen, music, particles,
    /// variables, dice, triggers and changed tiles.
    ///
    /// The set-up gives the rest again: bindings, sheets, maps, sounds, the language, and settings
    /// such as the typing speed. Sounds that are playing and buttons that are held are not saved.
    ///
    /// ```
    /// use downstage::save::{self, Saves, saved};
    /// use downstage::stage::prelude::*;
    ///
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).stage().script("greet", |()| say("Welcome!")));
    ///     director
    /// };
    /// let (mut director, mut world) = (set_up(), World::new());
    /// director.spawn(saved("greet", ()));
    /// director.tick(&mut world, 0.1);
    ///
    /// let loaded = save::load(&director.save(&mut world)?, set_up)?;
    /// assert_eq!(View::new(&loaded.director, &loaded.world).dialogue().unwrap().lines, ["Welc"]);
    /// # Ok::<(), save::Error>(())
    /// ```
    #[track_caller]
    pub fn stage(self) -> Self {
        if self.has_part(STAGE) {
            return self;
        }
        let site = Location::caller();
        let part = Part {
            name: STAGE.to_owned(),
            save: Rc::new(|| try_with_resource(|stage: &mut Stage| stage.save())),
            load: Rc::new(|text| {
                let saved = decode(text)?;
                with_stage_unrecorded(|stage| stage.restore(saved))
            }),
            after_load: Some(Rc::new(|| {
                try_with_resource(|stage: &mut Stage| {
                    stage.screen.release_unheld_letterbox();
                    stage.huds.remove_abandoned();
                });
            })),
            carry_over: Some(carry_over),
        };
        add_components(self)
            .part(part)
            .call(ANIMATIONS, IfChanged::CallAgain, move |()| done(|| start_updating(site)))
            .call(BARK, IfChanged::CallAgain, move |bark| done(|| show_bark(bark, site)))
            .call(HUD, IfChanged::CallAgain, move |hud| done(|| start_hud(hud, site)))
            .call(TRIGGERS, IfChanged::CallAgain, move |()| done(|| start_triggers(site)))
    }
}

/// For a call that cannot fail.
pub(crate) fn done(call: impl FnOnce()) -> Result<(), String> {
    call();
    Ok(())
}

fn add_components(saves: Saves) -> Saves {
    #[cfg(any(feature = "data", feature = "render"))]
    let saves = saves.component::<super::components::placement::TextBox>("downstage.text_box");
    saves
        .component::<Animations>("downstage.animations")
        .component::<Body>("downstage.body")
        .component::<Collider>("downstage.collider")
        .component::<Facing>("downstage.facing")
        .component::<ForceField>("downstage.force_field")
        .component::<Gestures>("downstage.gestures")
        .component::<Items>("downstage.items")
        .component::<Name>("downstage.name")
        .component::<OnMap>("downstage.on_map")
        .component::<OpensByItself>("downstage.opens_by_itself")
        .component::<Pilot>("downstage.pilot")
        .component::<Placement>("downstage.placement")
        .component::<Playable>("downstage.playable")
        .component::<Position>("downstage.position")
        .component::<Sensor>("downstage.sensor")
        .component::<Shapes>("downstage.shapes")
        .component::<ShownName>("downstage.shown_name")
        .component::<Solid>("downstage.solid")
        .component::<Sprite>("downstage.sprite")
        .component::<Tracked>("downstage.tracked")
        .component::<Walks>("downstage.walks")
}

fn carry_over(old: &Director, new: &mut Director) {
    if let Some(old) = old.resource::<Stage>() {
        Stage::of(new).carry_over_from(old);
    }
}

/// Declares [`SavedStage`] with the fields that a stage has as they are, and the same with
/// references, so that a save need not clone them.
macro_rules! saved_stage {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Deserialize)]
        struct SavedStage {
            $($field: $type,)*
            scenery: SavedScenery,
            triggers: TriggerSystem,
            last_sound: u64,
            language: Option<String>,
        }

        impl Stage {
            fn save(&mut self) -> Encoded {
                #[derive(Serialize)]
                struct Borrowed<'a> {
                    $($field: &'a $type,)*
                    scenery: SavedScenery,
                    triggers: &'a TriggerSystem,
                    last_sound: u64,
                    language: Option<&'a str>,
                }

                self.huds.note_scripts();
                let last_sound = *self.sounds.last_id_mut();
                encode(&Borrowed {
                    $($field: &self.$field,)*
                    scenery: self.scenery.save(),
                    triggers: &self.triggers.borrow(),
                    last_sound,
                    language: self.language_code(),
                })
            }
        }
    };
}

saved_stage! {
    vars: NameMap<Value>,
    dialogue: Dialogue,
    camera: Camera,
    screen: Screen,
    huds: Huds,
    music: MusicState,
    input: Input,
    hand_overs: HandOvers,
    requests: Requests,
    scenes: Scenes,
    rng: Rng,
    signals: NameMap<Signal>,
    actors: NameMap<WeakEntity>,
    map_changed: Signal<String>,
    next_change: Option<Signal>,
    player_needed: Signal,
    question_asked: Signal<usize>,
    particles: Particles,
}

impl Stage {
    fn language_code(&self) -> Option<&str> {
        self.translation().map(|translation| translation.language())
    }

    /// Takes a saved game's state, and keeps what the set-up has given.
    fn restore(&mut self, saved: SavedStage) -> Result<(), String> {
        // With no `..` here, a field that is saved cannot be forgotten.
        let SavedStage {
            vars,
            dialogue,
            mut camera,
            screen,
            huds,
            music,
            input,
            hand_overs,
            requests,
            scenes,
            rng,
            signals,
            actors,
            map_changed,
            next_change,
            player_needed,
            question_asked,
            particles,
            scenery,
            triggers,
            last_sound,
            language,
        } = saved;
        self.scenery.restore(scenery)?;
        let has_new_answers = self.dialogue.restore(dialogue);
        camera.set_size(self.camera.size());
        self.camera = camera;
        self.vars = vars;
        self.screen = screen;
        self.screen.cards.translate(&self.language);
        self.huds = huds;
        self.music = music;
        self.input = input;
        self.hand_overs = hand_overs;
        self.requests = requests;
        self.scenes = scenes;
        self.rng = rng;
        self.signals = signals;
        self.actors = actors;
        self.map_changed = map_changed;
        self.next_change = next_change;
        self.question_asked = question_asked;
        self.particles = particles;
        self.triggers.replace(triggers);
        *self.sounds.last_id_mut() = last_sound;
        // The director must emit the saved signal from now on.
        self.player_needed = player_needed;
        self.player_needs = None;
        self.watch(EpochWatch::current(), PlayerNeeds::current());

        after_replay(move || {
            with_stage(|stage| {
                stage.triggers.borrow_mut().finish_loading();
                if stage.language_code() != language.as_deref() {
                    stage.set_translation(stage.translation().cloned());
                    stage.huds.request_text();
                }
                if has_new_answers {
                    stage.dialogue.ask_again();
                }
            });
        });
        Ok(())
    }
}
