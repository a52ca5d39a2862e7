//! The verbs that set variables and test conditions.

use crate::data::runtime::arithmetic::{increased, roll};
use crate::data::text::diagnostic::quoted;
use crate::data::verbs::Verbs;
use crate::data::verbs::deferred::{Amount, Asserted, Assigned, Deferred, Variable};
use crate::internal::{GridStep, Loop, compacted};
use crate::select;
use crate::stage::{Value, with_stage};

/// An `Err` is a fault in working the condition out.
pub(super) async fn wait_until(condition: Deferred) -> Result<(), String> {
    let may_change_unseen = condition.formula().is_some_and(|it| it.reads_world || it.is_random);
    let test = async |tests: &Loop| loop {
        tests.next(&mut ()).await;
        if condition.holds()? {
            return Ok(());
        }
        let change = with_stage(|stage| stage.next_change()).next();
        if may_change_unseen {
            // As with triggers, a fixed grid keeps the frame rate from changing the moment.
            select((change, GridStep::after_now().wait().reached())).await;
        } else {
            change.await;
        }
    };
    compacted("wait until", 0, test).await
}

pub(crate) fn add(verbs: &mut Verbs) {
    verbs
        .add("set", |variable: Variable, value: Value| variable.set(value))
        .help("Sets a variable.")
        .or(|variable: Variable, Assigned(value): Assigned| variable.set(value))
        .help("Sets a variable to what an expression gives.");
    verbs
        .add("add", |variable: Variable, Amount(amount): Amount| {
            increased(&variable.get(), &amount).map(|sum| variable.set(sum))
        })
        .help("Adds to a variable.");
    verbs
        .add("random", |variable: Variable, low: i32, high: i32| variable.set(roll(low, high)))
        .doc(
            "VARIABLE LOW HIGH",
            "Sets a variable to a whole number from LOW to HIGH, by the seed.",
        );
    verbs
        .add("assert", |Asserted(condition): Asserted| {
            if condition.holds()? {
                return Ok(());
            }
            Err(format!("the assertion {} failed", quoted(&condition.written())))
        })
        .help("Is a fault unless the condition holds.");
}
