//! The verbs for time, variables, signals and other scripts.

use std::time::Duration;

use hecs::Entity;

use crate::data::runtime::playing;
use crate::data::runtime::start::{self, Owner};
use crate::data::text::word::Word;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{
    AnyScriptName, BareWord, Caller, Label, PilotName, ScriptName, Variable,
};
use crate::stage::{
    PilotExt, Value, add_var, hand_over, next_press, random_below, scene, set_var, signal,
};
use crate::{ActionExt, Stopped, needs_player, wait};

pub(crate) fn add(verbs: &mut Verbs) {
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
            let button = needs_player(next_press()).await;
            if let Some(name) = into {
                set_var(&name, format!("{button:?}").to_lowercase());
            }
        })
        .help("Waits for a press: `up`, `down`, `left`, `right`, `confirm` or `back`.");
    verbs
        .add("handover", |what: Word, into: Option<Variable>| async move {
            let result = hand_over(&what).await;
            if let Some(name) = into {
                set_var(&name, result);
            }
        })
        .help("Has the game run a battle, a shop or the like, and waits for the result.");

    verbs
        .add("call", |Caller(caller): Caller, name: ScriptName| async move {
            let _scene = (!caller.cursor.borrow().code.is_pilot).then(scene);
            let start =
                async { start::start(&caller.library, &name, Owner::Branch, Some(&caller)) };
            let callee = start.or_fail().await;
            caller.callee_faulted.set(callee.await.flatten() == Err(Stopped::Faulted));
        })
        .help("Runs a script and waits for its end.");
    verbs
        .add("start", |Caller(caller): Caller, name: ScriptName| {
            start::start(&caller.library, &name, Owner::Free, Some(&caller))
        })
        .help("Starts a script that runs by itself.");
    verbs
        .add("cancel", |Caller(caller): Caller, name: AnyScriptName| {
            playing::cancel(&caller.library, &name)
        })
        .help("Ends every running copy of a script.");
    verbs
        .add(
            "pilot",
            |Caller(caller): Caller, who: Entity, name: PilotName, label: Option<Label>| {
                start::start(&caller.library, &name, Owner::Pilot(who, label.as_deref()), None)
            },
        )
        .help("Starts a script as the actor's auto-pilot, in place of any older one.");
}
