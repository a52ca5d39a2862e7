//! The registry of verbs that every data format calls.

mod actors;
mod argument;
mod closure;
mod flow;
mod pilot;
mod scene;
mod world;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

pub(super) use self::actors::literal;
pub use self::argument::Argument;
pub(super) use self::argument::{Arguments, Kind, Need, Parameter};
pub use self::closure::VerbFn;
pub(super) use self::closure::{Pending, Started};

use crate::stage::names::folded;

/// The verbs that data scripts may use. Each is a closure whose [`Argument`] types are checked at
/// load.
///
/// A closure that returns an action is waited for. Any other is instant, and if it returns an `Err`
/// that is a fault of the script.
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
pub struct Verbs(BTreeMap<String, Vec<Rc<Form>>>);

type Body = Box<dyn Fn(&mut Arguments<'_>) -> Started>;

/// One way to call a verb.
pub(super) struct Form {
    pub name: Arc<str>,
    /// Its name as it was registered.
    #[cfg(feature = "editor")]
    pub spelling: Arc<str>,
    pub parameters: Vec<Parameter>,
    pub body: Body,
    pub is_for_pilots: bool,
    parameter_names: Option<String>,
    help: String,
}

impl Form {
    pub fn usage(&self) -> String {
        let by_type = || self.parameters.iter().map(Parameter::usage).collect::<Vec<_>>().join(" ");
        format!("{} {}", self.name, self.parameter_names.clone().unwrap_or_else(by_type))
            .trim_end()
            .to_owned()
    }
}

impl Verbs {
    /// Every verb of the stage.
    pub fn new() -> Self {
        let mut verbs = Self::empty();
        for add in [flow::add, actors::add, scene::add, pilot::add, world::add] {
            add(&mut verbs);
        }
        verbs
    }

    /// No verb at all. Blocks, labels and `goto` still work.
    pub fn empty() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds a verb, in place of any of that name. Names ignore letter case.
    pub fn add<Types>(&mut self, name: &str, verb: impl VerbFn<Types>) -> NewVerb<'_> {
        let key = folded(name).into_owned();
        let (name, forms) = (Arc::from(name), self.0.entry(key).or_default());
        forms.clear();
        NewVerb { name, forms }.or(verb)
    }

    /// How each verb is called and what it does, by name. A verb with several forms comes once for each.
    pub fn iter(&self) -> impl Iterator<Item = (String, &str)> {
        self.0.values().flatten().map(|form| (form.usage(), &*form.help))
    }

    pub(super) fn forms(&self, name: &str) -> Option<&[Rc<Form>]> {
        self.0.get(&*folded(name)).map(Vec::as_slice)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Default for Verbs {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Verbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

/// The options of a verb that has just been added. Each applies to its latest form.
pub struct NewVerb<'a> {
    name: Arc<str>,
    forms: &'a mut Vec<Rc<Form>>,
}

impl NewVerb<'_> {
    fn change(self, change: impl FnOnce(&mut Form)) -> Self {
        self.forms.last_mut().and_then(Rc::get_mut).map(change);
        self
    }

    /// Says in a line what it does.
    pub fn help(self, help: &str) -> Self {
        self.change(|form| form.help = help.to_owned())
    }

    /// Names its arguments for the help, as in `"WHO HP [TIME]"`, in place of their types.
    pub fn arguments(self, names: &str) -> Self {
        self.change(|form| form.parameter_names = Some(names.to_owned()))
    }

    /// Makes it an auto-pilot verb. In a pilot its first argument, if that is an actor, is implied,
    /// and surplus trailing zeros are ignored.
    pub fn for_pilots(self) -> Self {
        self.change(|form| form.is_for_pilots = true)
    }

    /// Adds a form with other arguments. A line uses the first form that fits it.
    pub fn or<Types, F: VerbFn<Types>>(self, verb: F) -> Self {
        self.forms.push(Rc::new(Form {
            name: folded(&self.name).into(),
            #[cfg(feature = "editor")]
            spelling: self.name.clone(),
            parameters: F::parameters(),
            body: Box::new(move |arguments| verb.start(arguments)),
            is_for_pilots: false,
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
