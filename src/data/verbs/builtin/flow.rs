//! The verbs for time, signals and other scripts.

use std::time::Duration;

use hecs::Entity;

use super::values::wait_until;
use crate::data::runtime::playing;
use crate::data::runtime::start::{self, Owner};
use crate::data::text::word::Word;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{AnyScriptName, BareWord, Caller, Label, PilotName, ScriptName};
use crate::data::verbs::deferred::{Awaited, Passed, Variable};
use crate::stage::{PilotExt, hand_over, next_press, scene, signal};
use crate::{ActionExt, Stopped, needs_player, wait};

fn start_script(
    Caller(caller): &Caller,
    name: &str,
    owner: Owner,
    arguments: Vec<Passed>,
) -> Result<start::Launched, String> {
    let arguments = arguments.into_iter().map(|Passed(operand)| operand).collect();
    start::start(&caller.library, name, owner, Some(caller), arguments)
}

async fn call(caller: Caller, name: ScriptName, arguments: Vec<Passed>) {
    let is_pilot = caller.0.cursor.borrow().code.is_pilot;
    let _scene = (!is_pilot).then(scene);
    let callee = async { start_script(&caller, &name, Owner::Branch, arguments) }.or_fail().await;
    caller.0.callee_faulted.set(callee.ending().await == Err(Stopped::Faulted));
}

pub(crate) fn add(verbs: &mut Verbs) {
    verbs
        .add("wait", |time: Duration| wait(time))
        .for_pilots()
        .doc("TIME", "Lets time pass.")
        .or(|who: Entity, flag: BareWord| async move { who.wait_for_flag(&flag).await })
        .for_pilots()
        .doc("ACTOR FLAG", "Waits until the flag is set on the actor.")
        .or(|Awaited(condition): Awaited| wait_until(condition).or_fail())
        .help("Waits until the condition holds.");
    verbs.add("delay", |time: Duration| wait(time)).for_pilots().help("Lets time pass.");

    verbs
        .add("emit", |name: Word| signal(&name).emit(()))
        .doc("SIGNAL", "Resumes the scripts that wait for the signal.");
    verbs
        .add("waitfor", |name: Word| signal(&name).next())
        .doc("SIGNAL", "Waits until the signal is next emitted.");
    verbs
        .add("waitbutton", |into: Option<Variable>| async move {
            let button = needs_player(next_press()).await;
            if let Some(variable) = into {
                variable.set(format!("{button:?}").to_lowercase());
            }
        })
        .help("Waits for a press: `up`, `down`, `left`, `right`, `confirm` or `back`.");
    verbs
        .add("handover", |what: Word, into: Option<Variable>| async move {
            let result = hand_over(&what).await;
            if let Some(variable) = into {
                variable.set(result);
            }
        })
        .help("Has the game run a battle, a shop or the like, and waits for the result.");

    verbs
        .add("call", |caller: Caller, name: ScriptName| call(caller, name, Vec::new()))
        .help("Runs a script and waits for its end.")
        .or(call)
        .help("The same, for a script with parameters.");
    verbs
        .add("start", |caller: Caller, name: ScriptName| {
            start_script(&caller, &name, Owner::Free, Vec::new())
        })
        .help("Starts a script that runs by itself.")
        .or(|caller: Caller, name: ScriptName, arguments: Vec<Passed>| {
            start_script(&caller, &name, Owner::Free, arguments)
        })
        .help("The same, for a script with parameters.");
    verbs
        .add("cancel", |Caller(caller): Caller, name: AnyScriptName| {
            playing::cancel(&caller.library, &name)
        })
        .help("Ends every running copy of a script.");
    verbs
        .add(
            "pilot",
            |Caller(caller): Caller, who: Entity, name: PilotName, label: Option<Label>| {
                start::start(
                    &caller.library,
                    &name,
                    Owner::Pilot(who, label.as_deref().map(Word::from)),
                    None,
                    Vec::new(),
                )
            },
        )
        .help("Starts a script as the actor's auto-pilot, in place of any older one.");
}
