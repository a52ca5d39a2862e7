//! The actions that speak, and their options.

use std::panic::Location;

use hecs::Entity;

use super::speech::{Destination, Line, Starter};
use crate::Seconds;
use crate::internal::spawn_at;
use crate::stage::base::verb::{Plan, Verb, verb};
use crate::stage::parts::dialogue::typing::TypingSpeed;
use crate::stage::text::shown::ShownText;
use crate::util::StableHash;

#[track_caller]
fn starter(action: impl IntoFuture + 'static) -> Starter {
    let site = Location::caller();
    Box::new(move || drop(spawn_at(site, action)))
}

struct SayPlan(Line);

impl Plan for SayPlan {
    type Output = ();
    const NAME: &str = "say";

    async fn run(self) {
        self.0.speak().await;
    }
}

impl Plan for Line {
    type Output = usize;
    const NAME: &str = "ask";

    /// The answer is an index, so it means nothing among other options.
    fn arguments(&self) -> u64 {
        let add = |hash: StableHash, option: &ShownText| hash.text(option.written());
        self.options.iter().fold(StableHash::new(), add).finish()
    }

    async fn run(self) -> usize {
        self.speak().await
    }
}

verb! {
    /// A line of dialogue, from [`say`] or [`ActorExt::say`](crate::stage::ActorExt::say).
    ///
    /// It waits its turn for the box, fills in `{variables}` (`{{` is a brace), wraps and pages the
    /// text, types it out, and ends when its last page is dismissed. Dropping it closes the box.
    /// While its script is paused it takes no presses, and steps aside for any other line.
    Say(SayPlan) => ()
}

impl Say {
    #[track_caller]
    pub(crate) fn new(speaker: Option<Entity>, text: ShownText) -> Self {
        Self(Verb::new(SayPlan(Line { speaker, text, ..Line::default() })))
    }

    /// Gives it a field, whose text goes there.
    pub(crate) fn filling(self, destination: Destination) -> Self {
        Self(self.0.with(|plan| plan.0.field = Some(destination)))
    }

    /// Shows this sheet in place of the speaker's usual [portrait](crate::stage::Sprite::portrait).
    pub fn portrait(self, sheet: &str) -> Self {
        Self(self.0.with(|plan| plan.0.portrait = Some(sheet.into())))
    }

    /// Types it at this many graphemes a second, in place of the [stage's
    /// speed](crate::stage::Stage::set_typing_speed).
    pub fn typing_speed(self, speed: f32) -> Self {
        Self(self.0.with(|plan| plan.0.typing = Some(TypingSpeed::new(speed))))
    }

    /// Closes by itself this long after it gets the box, unless the player is quicker. Its pages
    /// share the time.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let script = async { say("Look out, it's going to-").close_after(0.8).await; now() };
    /// assert_eq!(Director::new().run(&mut World::new(), script).unwrap().as_millis(), 800);
    /// ```
    pub fn close_after(self, secs: impl Seconds) -> Self {
        Self(self.0.with(|plan| plan.0.limit = Some(secs.to_secs())))
    }

    /// Gives it an id, which tells equal texts apart in a [translation](crate::stage::Translation),
    /// and names its [voice clip](crate::stage::Stage::set_voices).
    pub fn id(self, id: &str) -> Self {
        Self(self.0.with(|plan| plan.0.text.set_id(id)))
    }

    #[cfg(feature = "ink")]
    pub(crate) fn tagged(self, tags: Vec<String>) -> Self {
        Self(self.0.with(|plan| plan.0.tags = tags))
    }

    /// Spawns an action as the line gets the box.
    #[track_caller]
    pub fn starting(self, action: impl IntoFuture + 'static) -> Self {
        let start = starter(action);
        Self(self.0.with(|plan| plan.0.on_show.push(start)))
    }
}

verb! {
    /// A line with options, from [`ask`] or [`ActorExt::ask`](crate::stage::ActorExt::ask). It
    /// gives the index of the one picked, or 0 if there are none.
    ///
    /// Unless an answer is [queued](crate::stage::Stage::queue_answers) it waits for the player,
    /// even on auto-play, and a skip stops at it.
    Ask(Line) => usize
}

impl Ask {
    #[track_caller]
    pub(crate) fn new(
        speaker: Option<Entity>,
        text: &str,
        options: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let options = options.into_iter().map(|option| ShownText::parse(&option.into()));
        Self::of(speaker, ShownText::parse(text), options.collect())
    }

    #[track_caller]
    pub(crate) fn of(speaker: Option<Entity>, text: ShownText, options: Vec<ShownText>) -> Self {
        Self(Verb::new(Line { speaker, text, options, ..Line::default() }))
    }

    /// Shows this sheet in place of the speaker's usual [portrait](crate::stage::Sprite::portrait).
    pub fn portrait(self, sheet: &str) -> Self {
        Self(self.0.with(|line| line.portrait = Some(sheet.into())))
    }

    /// Types it at this many graphemes a second, in place of the [stage's
    /// speed](crate::stage::Stage::set_typing_speed).
    pub fn typing_speed(self, speed: f32) -> Self {
        Self(self.0.with(|line| line.typing = Some(TypingSpeed::new(speed))))
    }

    /// Gives the question an [id](Say::id).
    pub fn id(self, id: &str) -> Self {
        Self(self.0.with(|line| line.text.set_id(id)))
    }

    /// `tags` has a list for each option.
    #[cfg(feature = "ink")]
    pub(crate) fn tagged(self, tags: Vec<Vec<String>>) -> Self {
        Self(self.0.with(|line| line.option_tags = tags))
    }

    /// Starts with the option of this index selected. A [time limit](Self::time_limit) picks it.
    pub fn default_option(self, option: usize) -> Self {
        Self(self.0.with(|line| line.default_option = option))
    }

    /// Picks the [default option](Self::default_option) if there is no answer in this time, which
    /// counts from when the question would be typed out. A skip still stops at it.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let question = ask("Jump?", ["Yes", "No"]).default_option(1).time_limit(3.0);
    /// assert_eq!(Director::new().run(&mut World::new(), question), Ok(1));
    /// ```
    pub fn time_limit(self, secs: impl Seconds) -> Self {
        Self(self.0.with(|line| line.limit = Some(secs.to_secs())))
    }

    /// Spawns an action if the option with this index is picked.
    #[track_caller]
    pub fn starting(self, option: usize, action: impl IntoFuture + 'static) -> Self {
        let start = starter(action);
        Self(self.0.with(|line| line.on_pick.push((option, start))))
    }
}

/// A line from the narrator.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).set_var("gold", 3);
/// let line = director.spawn(say("You have {gold} gold."));
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).dialogue().unwrap().lines, ["You have 3 gold."]);
///
/// Stage::of(&mut director).press(Button::Confirm);
/// director.tick(&mut world, 0.0);
/// assert!(!line.is_running());
/// ```
#[track_caller]
pub fn say(text: &str) -> Say {
    Say::new(None, ShownText::parse(text))
}

/// A question from the narrator.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).set_auto_play(true);
/// Stage::of(&mut director).queue_answers([1]);
/// assert_eq!(director.run(&mut World::new(), ask("Open it?", ["Yes", "No"])), Ok(1));
/// ```
#[track_caller]
pub fn ask(text: &str, options: impl IntoIterator<Item: Into<String>>) -> Ask {
    Ask::new(None, text, options)
}

/// A line from the narrator with a field, which sets a variable to the text that the player
/// [types](crate::stage::Stage::type_text), without the spaces at its ends.
///
/// The variable keeps its value if the field is left empty, or if the line closes by itself, as it
/// does on auto-play and in a skip. One that holds a number takes only a number.
///
/// ```
/// use downstage::stage::{ask_text, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(ask_text("hero", "What is your name?"));
/// director.tick(&mut world, 1.0);
/// Stage::of(&mut director).type_text("Wren");
/// Stage::of(&mut director).press(Button::Confirm);
/// director.tick(&mut world, 0.0);
/// assert_eq!(Stage::of(&mut director).var("hero").to_string(), "Wren");
/// ```
#[track_caller]
pub fn ask_text(variable: &str, text: &str) -> Say {
    say(text).filling(Destination::Variable(variable.to_owned()))
}
