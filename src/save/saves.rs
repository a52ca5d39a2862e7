//! The list of what a game saves.

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use hecs::{ColumnBatchType, Component, EntityBuilder, EntityRef};

use crate::director::api::despawn::Watched;
use crate::director::api::director::Director;
use crate::director::api::take_over::AutoPilot;
use crate::director::executor::{Attached, current};
use crate::director::journal::Data;
use crate::director::journal::data::{Encoded, decode, encode};
use crate::director::journal::registry::{Codec, NamedScript, Registry};

/// What a game saves: its components, its resources and its scripts, each under a name.
///
/// The names are written to the save, so they must stay when the types are renamed. Each must be
/// used once for its kind. Those that begin with `downstage.` are ours. The example is in
/// [the module](crate::save).
#[derive(Clone)]
#[must_use = "give this to `Director::allow_saving`"]
pub struct Saves {
    pub(super) game: String,
    pub(super) version: u32,
    pub(super) refuses_changes: bool,
    pub(crate) registry: Registry,
    pub(super) columns: Vec<Column>,
    /// In the order in which they are loaded.
    pub(super) parts: Vec<Part>,
}

/// How one type of component gets out of a world and into one.
#[derive(Clone)]
pub(super) struct Column {
    pub type_id: TypeId,
    pub codec: Codec,
    pub encode: fn(&Codec, EntityRef<'_>) -> Encoded,
    pub add: fn(&Codec, &str, &mut EntityBuilder) -> Result<(), String>,
    pub add_type: fn(&mut ColumnBatchType),
}

type Load = Rc<dyn Fn(&str) -> Result<(), String>>;

/// State that is not in the world. Its closures can use the script functions.
#[derive(Clone)]
pub(crate) struct Part {
    pub name: String,
    /// `None` if there is nothing to save.
    pub save: Rc<dyn Fn() -> Option<Encoded>>,
    /// It is called before the replay, if the save has the part.
    pub load: Load,
    /// It is called last, as a script, whether or not the save has the part.
    pub after_load: Option<Rc<dyn Fn()>>,
    /// Gives the second director what the host would give it after a load, for `check`.
    pub carry_over: Option<fn(&Director, &mut Director)>,
}

impl Saves {
    /// A save is refused by a game of another name, or of a lower `version`.
    pub fn new(game: &str, version: u32) -> Self {
        let empty = Self {
            game: game.to_owned(),
            version,
            refuses_changes: false,
            registry: Registry::default(),
            columns: Vec::new(),
            parts: Vec::new(),
        };
        let attached = Codec::through("downstage.attached", Attached::encode, Attached::decode);
        empty
            .component_through::<Attached>(attached)
            .component::<AutoPilot>("downstage.auto_pilot")
            .component::<Watched>("downstage.watched")
    }

    /// Saves every component of this type. A field that a later release adds needs
    /// `#[serde(default)]`.
    ///
    /// # Panics
    /// If another type of component has this name.
    #[track_caller]
    pub fn component<C: Component + Data>(self, name: &str) -> Self {
        self.component_through::<C>(Codec::of::<C>(name))
    }

    #[track_caller]
    pub(crate) fn component_through<C: Component>(mut self, codec: Codec) -> Self {
        let type_id = TypeId::of::<C>();
        self.columns.retain(|column| column.type_id != type_id);
        assert!(
            self.columns.iter().all(|column| column.codec.name != codec.name),
            "two components are named {:?}; give `{}` another name",
            codec.name,
            type_name::<C>()
        );
        self.registry.components.insert(type_id, codec.clone());
        self.columns.push(Column {
            type_id,
            codec,
            encode: |codec, entity| (codec.encode)(&*entity.get::<&C>().ok_or("it has gone")?),
            add: |codec, text, builder| codec.read::<C>(text).map(|it| _ = builder.add(it)),
            add_type: |types| _ = types.add::<C>(),
        });
        self
    }

    /// Saves entities without this component, such as a GPU handle. The game adds it again after a
    /// load. A saved script can use it only inside [`side_effect`](super::side_effect).
    ///
    /// ```
    /// use downstage::{prelude::*, save::{self, Saves}};
    ///
    /// struct Texture;
    ///
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).leave_out::<Texture>());
    ///     director
    /// };
    /// let mut world = World::new();
    /// let sign = world.spawn((Texture,));
    /// let loaded = save::load(&set_up().save(&mut world)?, set_up)?;
    /// assert!(loaded.world.contains(sign) && !loaded.world.satisfies::<&Texture>(sign));
    /// # Ok::<(), save::Error>(())
    /// ```
    pub fn leave_out<C: Component>(mut self) -> Self {
        self.registry.left_out.insert(TypeId::of::<C>());
        self
    }

    /// Saves this resource. One that is not registered is the set-up's to give, and a saved script
    /// can use it only inside [`side_effect`](super::side_effect).
    ///
    /// ```
    /// use downstage::{prelude::*, save::{self, Saves}};
    ///
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).resource::<u32>("coins"));
    ///     director
    /// };
    /// let mut director = set_up();
    /// director.insert_resource(7_u32);
    /// let loaded = save::load(&director.save(&mut World::new())?, set_up)?;
    /// assert_eq!(loaded.director.resource::<u32>(), Some(&7));
    /// # Ok::<(), save::Error>(())
    /// ```
    ///
    /// # Panics
    /// If another resource has this name.
    #[track_caller]
    pub fn resource<R: Data + 'static>(mut self, name: &str) -> Self {
        self.registry.resources.insert(TypeId::of::<R>(), Codec::of::<R>(name));
        self.part(Part::of_resource::<R>(name))
    }

    #[track_caller]
    pub(crate) fn part(mut self, part: Part) -> Self {
        assert!(!self.has_part(&part.name), "two resources are named {:?}; rename one", part.name);
        self.parts.push(part);
        self
    }

    pub(crate) fn has_part(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }

    /// Names a script for [`saved`](super::saved). It resumes exactly where it was.
    ///
    /// # Panics
    /// If another script has this name.
    #[track_caller]
    pub fn script<A: Data + 'static, F: IntoFuture + 'static>(
        self,
        name: &str,
        script: impl Fn(A) -> F + 'static,
    ) -> Self {
        self.add_script(name, script, false)
    }

    /// Names a script that starts again from its top after a load, with its first arguments.
    ///
    /// It has no journal, so it costs nothing and may do anything. What it held, its branches, and
    /// the unnamed scripts that it started are gone after a load.
    ///
    /// ```
    /// use downstage::{prelude::*, save::{self, Saves, saved}};
    ///
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).restarting_script("nap", |()| wait(2.0)));
    ///     director
    /// };
    /// let (mut director, mut world) = (set_up(), World::new());
    /// director.spawn(saved("nap", ()));
    /// director.tick(&mut world, 1.5);
    ///
    /// let mut loaded = save::load(&director.save(&mut world)?, set_up)?;
    /// loaded.director.tick(&mut loaded.world, 1.5);
    /// assert_eq!(loaded.director.len(), 1, "the nap has begun again");
    /// # Ok::<(), save::Error>(())
    /// ```
    ///
    /// # Panics
    /// If another script has this name.
    #[track_caller]
    pub fn restarting_script<A: Data + 'static, F: IntoFuture + 'static>(
        self,
        name: &str,
        script: impl Fn(A) -> F + 'static,
    ) -> Self {
        self.add_script(name, script, true)
    }

    #[track_caller]
    fn add_script<A: Data + 'static, F: IntoFuture + 'static>(
        mut self,
        name: &str,
        script: impl Fn(A) -> F + 'static,
        restarts: bool,
    ) -> Self {
        let script = Rc::new(script);
        let own_name = name.to_owned();
        let make = Rc::new(move |arguments: &str| {
            let arguments: A = decode(arguments).map_err(|reason| {
                format!("the script `{own_name}` takes other arguments: {reason}")
            })?;
            let script = Rc::clone(&script);
            Ok(Box::pin(async move { drop(script(arguments).await) }) as _)
        });
        let named = NamedScript { make, restarts, site: Location::caller() };
        let other = self.registry.scripts.insert(name.to_owned(), named);
        assert!(other.is_none(), "two scripts are named {name:?}; rename one");
        self
    }

    /// Has a load fail if a script no longer fits its journal. By default the iteration or the
    /// statement that was under way starts again.
    ///
    /// ```
    /// use downstage::{prelude::*, save::{self, Error, Saves, saved, saved_loop}};
    ///
    /// let set_up = |secs: f32| {
    ///     let patrol = move |()| saved_loop((), async move |()| wait(secs).await);
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).script("patrol", patrol).refuse_changes());
    ///     director
    /// };
    /// let (mut director, mut world) = (set_up(2.0), World::new());
    /// director.spawn(saved("patrol", ()));
    /// director.tick(&mut world, 1.0);
    /// let bytes = director.save(&mut world)?;
    /// assert!(matches!(save::load(&bytes, || set_up(3.0)), Err(Error::Changed(_))));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn refuse_changes(self) -> Self {
        Self { refuses_changes: true, ..self }
    }
}

impl Part {
    pub fn of_resource<R: Data + 'static>(name: &str) -> Self {
        let load = |text: &str| {
            let value = Box::new(decode::<R>(text)?);
            let replaced = current::engine().resources().borrow_mut().insert(value);
            drop(replaced);
            Ok(())
        };
        Self {
            name: name.to_owned(),
            save: Rc::new(|| {
                let engine = current::engine();
                let resources = engine.resources().borrow();
                resources.get::<R>().map(encode)
            }),
            load: Rc::new(load),
            after_load: None,
            carry_over: None,
        }
    }
}

impl fmt::Debug for Saves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saves")
            .field("game", &self.game)
            .field("version", &self.version)
            .finish_non_exhaustive()
    }
}

impl Director {
    /// Lets this director be saved and loaded. Call it before spawning any script. The example is
    /// in [the module](crate::save).
    #[track_caller]
    pub fn allow_saving(&mut self, mut saves: Saves) {
        let mut registry = std::mem::take(&mut saves.registry);
        registry.extras.insert(TypeId::of::<Saves>(), Rc::new(saves) as Rc<dyn Any>);
        self.engine.allow_saving(registry, Location::caller());
    }

    /// Its `registry` has been taken out.
    pub(super) fn saves(&self) -> Option<Rc<Saves>> {
        self.engine.recorder()?.registry().extra()
    }
}
