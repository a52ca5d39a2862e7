//! Ending a run that nobody attends, at an exact instant.

use std::future::pending;

use downstage::player::input_ended;
use downstage::root_clock;
use downstage::stage::prelude::*;
use downstage::stage::update_huds;

use crate::arguments::Unattended;
use crate::production::Ending;

/// The seconds after which a script that has not ended is stopped. With an input file, they count
/// from its end.
pub const LIMIT: f64 = 600.0;
/// No signal tells of a new line of dialogue, so it is looked for this often.
const LOOK_EVERY: f64 = 1.0 / 60.0;

/// Stops all time at the instant that the run is over. So what comes out does not depend on where
/// that falls in a frame.
pub fn supervise(
    director: &mut Director,
    scene: Script<Ending>,
    options: &Unattended,
) -> Script<Ending> {
    let length = options.length;
    let has_input = options.input.is_some();
    let need = Stage::of(director).next_need();
    director
        .spawn(async move {
            match length {
                Some(length) => wait(length).await,
                None if has_input => {
                    input_ended().await;
                    select((scene.handle(), player_awaited(), wait(LIMIT))).await;
                }
                None => {
                    select((scene.handle(), need, wait(LIMIT))).await;
                }
            }
            end_of_instant().await;
            let is_waiting = with_resource(|stage: &mut Stage| {
                if has_input { stage.is_waiting_for_player() } else { stage.is_player_needed() }
            });
            update_huds().await;
            root_clock().pause();
            match scene.take_result() {
                Some(Ok(Ending::Fault) | Err(_)) => Ending::Fault,
                Some(Ok(ending)) if length.is_none() => ending,
                _ if is_waiting => Ending::Input,
                _ => Ending::Time,
            }
        })
        .named(if has_input { "input" } else { "auto-play" })
}

/// Lets everything else in this instant happen first.
async fn end_of_instant() {
    pending::<()>().timeout(0.0).await;
}

/// Waits until a script waits for a press.
async fn player_awaited() {
    loop {
        end_of_instant().await;
        if with_resource(Stage::is_waiting_for_player) {
            return;
        }
        let need = with_resource(|stage: &mut Stage| stage.next_need());
        select((need, wait(LOOK_EVERY))).await;
    }
}
