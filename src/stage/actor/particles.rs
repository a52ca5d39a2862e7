//! The verbs that give off particles.

use hecs::Entity;

use super::ext::ActorExt;
use crate::internal::{Loop, WeakEntity, forever, recorded};
use crate::stage::base::shared::SharedRc;
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::on_map::OnMap;
use crate::stage::parts::particles::{Effect, MAX_PARTICLES};
use crate::stage::state::with_stage;
use crate::{EntityExt, Outcome, Seconds, wait};

/// Returns whether the actor is there.
#[track_caller]
pub(crate) fn burst(actor: Entity, verb: &str, effect: &SharedRc<Effect>, count: usize) -> bool {
    let Some(at) = actor.position() else {
        warn_lacks(actor, verb, Need::Position);
        return false;
    };
    let is_elsewhere =
        |on: OnMap| with_stage(|stage| stage.scenery.current_key() != Some(on.key()));
    if actor.get().is_some_and(is_elsewhere) {
        return true;
    }
    if with_stage(|stage| stage.particles.add(effect, at, count)) < count {
        warn_once(format_args!(
            "`{verb}` leaves particles out, since {MAX_PARTICLES} are in the air"
        ));
    }
    true
}

pub(crate) async fn emit(actor: Entity, effect: SharedRc<Effect>, per_second: f32) -> Outcome {
    if per_second < 0.0 || per_second.is_nan() {
        warn_once(format_args!(
            "`emit` does nothing at a rate of {per_second}; give one from 0 up"
        ));
    }
    // Dense effects are born in batches, at most a hundred times a second.
    let batch = (per_second / 100.0).ceil().max(0.0);
    let gap = if batch == 0.0 { f64::INFINITY } else { (batch / per_second).to_secs() };
    let actor = WeakEntity::new(actor);
    // After a load, the particles in the air go on sharing it with those to come.
    let effect = recorded("effect", || effect);
    let run = async |bursts: &Loop| loop {
        bursts.next(&mut ()).await;
        if !recorded("emit", || burst(actor.or_dangling(), "emit", &effect, batch as usize)) {
            return;
        }
        wait(gap).await;
    };
    forever("emit", run).await;
    crate::stage::base::verb::give_up(Outcome::Gone).await
}
