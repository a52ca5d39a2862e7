//! The verbs for time, variables, signals and other scripts.

use std::time::Duration;

use hecs::Entity;

use super::Verbs;
use super::argument::{AnyScriptName, BareWord, Caller, Label, PilotName, ScriptName, Variable};
use crate::data::cue::{self, Tie};
use crate::data::word::Word;
use crate::stage::{
    PilotExt, Value, add_var, hand_over, next_press, random_below, scene, set_var, signal,
    wait_for_player,
};
use crate::{ActionExt, Stopped, wait};

pub(super) fn add(verbs: &mut Verbs) {
    verbs
        .add("wait", |time: Duration| wait(time))
        .for_pilots()
        .doc("TIME", "Lets time pass.")
        .or(|who: Entity, flag: BareWord| async move { who.wait_for_flag(&flag).await })
        .for_pilots()
        .doc("ACTOR FLAG", "Waits until the flag is set on the actor.");
    verbs.add("delay", |time: Duration| wait(time)).for_pilots().help("Lets time pass.");

    verbs.add("set", |name: Variable, value: Value| set_var(&name, value)).help("Sets a variable.");
    verbs
        .add("add", |name: Variable, amount: f64| add_var(&name, amount))
        .help("Adds to a variable.");
    verbs
        .add("random", |name: Variable, low: i32, high: i32| {
            let roll = random_below((low.abs_diff(high) as usize).saturating_add(1));
            set_var(&name, f64::from(low.min(high)) + roll as f64);
        })
        .doc(
            "VARIABLE LOW HIGH",
            "Sets a variable to a whole number from LOW to HIGH, by the seed.",
        );

    verbs
        .add("emit", |name: Word| signal(&name).emit(()))
        .doc("SIGNAL", "Resumes the scripts that wait for the signal.");
    verbs
        .add("waitfor", |name: Word| signal(&name).next())
        .doc("SIGNAL", "Waits until the signal is next emitted.");
    verbs
        .add("waitbutton", |into: Option<Variable>| async move {
            let button = wait_for_player(next_press()).await;
            into.inspect(|name| set_var(name, format!("{button:?}").to_lowercase()));
        })
        .help("Waits for a press: `up`, `down`, `left`, `right`, `confirm` or `back`.");
    verbs
        .add("handover", |what: Word, into: Option<Variable>| async move {
            let result = hand_over(&what).await;
            into.inspect(|name| set_var(name, result));
        })
        .help("Has the game run a battle, a shop or the like, and waits for the result.");

    verbs
        .add("call", |Caller(caller): Caller, name: ScriptName| async move {
            let _scene = (!caller.cursor.borrow().code.is_pilot).then(scene);
            let callee = async { cue::start(&caller.book, &name, Tie::Branch) }.or_fail().await;
            caller.callee_faulted.set(callee.await.flatten() == Err(Stopped::Faulted));
        })
        .help("Runs a script and waits for its end.");
    verbs
        .add("start", |Caller(caller): Caller, name: ScriptName| {
            cue::start(&caller.book, &name, Tie::Free)
        })
        .help("Starts a script that runs by itself.");
    verbs
        .add("cancel", |name: AnyScriptName| cue::cancel(&name))
        .help("Ends every running copy of a script.");
    verbs
        .add(
            "pilot",
            |Caller(caller): Caller, who: Entity, name: PilotName, label: Option<Label>| {
                cue::start(&caller.book, &name, Tie::Pilot(who, label.as_deref()))
            },
        )
        .help("Starts a script as the actor's auto-pilot, in place of any older one.");
}
