//! The registry of verbs that every data format calls.

pub(crate) mod argument;
pub(crate) mod builtin;
pub(crate) mod closure;
mod deferred;

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::program::signature::{Overload, VerbTable};
use super::runtime::library::VerbBodies;
use crate::stage::base::names::folded;

pub use self::argument::Argument;
pub use self::closure::VerbFn;

/// The verbs that data scripts may use. Each is a closure whose [`Argument`] types are checked at
/// load.
///
/// A closure that returns an action is waited for. Any other is instant, and if it returns an `Err`
/// that is a fault of the script. Give an action that can fail an
/// [`or_fail`](crate::ActionExt::or_fail) for the same effect.
///
/// ```
/// use std::time::Duration;
/// use downstage::data::Verbs;
/// use downstage::stage::prelude::*;
///
/// struct Health(u32);
///
/// let mut verbs = Verbs::new();
/// verbs.add("heal", |who: Entity, hp: u32| who.with(|health: &mut Health| health.0 += hp));
/// verbs.add("doze", |time: Option<Duration>| wait(time.unwrap_or(Duration::from_secs(1))))
///     .help("Does nothing for a while.");
/// assert!(verbs.iter().any(|(usage, _)| usage == "doze [TIME]"));
/// ```
#[derive(Clone)]
pub struct Verbs {
    pub(crate) table: VerbTable,
    pub(crate) bodies: VerbBodies,
}

impl Verbs {
    /// No verb at all. Blocks, labels and `goto` still work.
    pub fn empty() -> Self {
        Self { table: VerbTable::default(), bodies: VerbBodies::new() }
    }

    /// Adds a verb, in place of any of that name. Names ignore letter case.
    pub fn add<Types>(&mut self, name: &str, verb: impl VerbFn<Types>) -> NewVerb<'_> {
        let overloads = self.table.overloads_mut(name);
        for replaced in overloads.drain(..) {
            self.bodies.remove(replaced.id);
        }
        NewVerb { name: name.into(), overloads, bodies: &mut self.bodies }.or(verb)
    }

    /// How each verb is called and what it does, by name. A verb with several forms comes once for
    /// each.
    pub fn iter(&self) -> impl Iterator<Item = (String, &str)> {
        self.table.iter().map(|overload| (overload.usage(), &*overload.help))
    }
}

impl fmt::Debug for Verbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.table.names()).finish()
    }
}

/// The options of a verb that has just been added. Each applies to its latest form.
pub struct NewVerb<'a> {
    name: Arc<str>,
    overloads: &'a mut Vec<Rc<Overload>>,
    bodies: &'a mut VerbBodies,
}

impl NewVerb<'_> {
    fn change(self, change: impl FnOnce(&mut Overload)) -> Self {
        if let Some(latest) = self.overloads.last_mut().and_then(Rc::get_mut) {
            change(latest);
        }
        self
    }

    /// Says in a line what it does.
    pub fn help(self, help: &str) -> Self {
        self.change(|overload| overload.help = help.to_owned())
    }

    /// Names its arguments for the help, as in `"WHO HP [TIME]"`, in place of their types.
    pub fn arguments(self, names: &str) -> Self {
        self.change(|overload| overload.parameter_names = Some(names.to_owned()))
    }

    /// Makes it an auto-pilot verb. In a pilot its first argument, if that is an actor, is implied,
    /// and surplus trailing zeros are ignored.
    pub fn for_pilots(self) -> Self {
        self.change(|overload| overload.is_for_pilots = true)
    }

    /// Adds a form with other arguments. A line uses the first form that fits it.
    pub fn or<Types, F: VerbFn<Types>>(self, verb: F) -> Self {
        self.overloads.push(Rc::new(Overload {
            name: folded(&self.name).into(),
            #[cfg(feature = "editor")]
            spelling: self.name.clone(),
            parameters: F::parameters(),
            id: self.bodies.insert(Rc::new(move |arguments| verb.start(arguments))),
            is_for_pilots: false,
            starts_script: false,
            makes_request: false,
            keeps_names: false,
            parameter_names: None,
            help: String::new(),
        }));
        self
    }

    fn doc(self, arguments: &str, help: &str) -> Self {
        self.arguments(arguments).help(help)
    }
}

impl fmt::Debug for NewVerb<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NewVerb({})", self.name)
    }
}
