//! What the release returns as `impl Trait` keeps its auto traits, which `api.txt` cannot show.
//! `Unpin` matters most, since `futures::select_biased!` needs it. The compiler makes these checks,
//! and no closure here is called.
//!
//! Each call was compiled against the release, commit 04881cb, once for each of `Unpin`, `Send` and
//! `Sync`, and stands here with all those that held. To check a new line, copy this file into a
//! checkout of that commit and run `cargo check --test auto_traits`. `.ci/test_api.py` checks that
//! this file names every released function that returns `impl Trait`.
//!
//! These had none of the three, so there is nothing to keep:
//! - `leave_world`, `EventGraph::serve`, `Queue::serve`, `Playbook::script` and `Reaction::run`
//! - `caption`, `flash`, `hand_over`, `next_press`, `physics` and `shake_camera`
//! - an actor's `jump`, `jump_to`, `emote`, `shake` and `emit`
//! - a pilot's `walk_to`, `walk_path`, `chase`, `follow`, `walk_forward`, `walk_to_target` and
//!   `wait_for_flag`

use std::cell::Cell;
use std::future::ready;
use std::marker::PhantomPinned;
use std::panic::Location;
use std::rc::Rc;
use std::time::Duration;

use downstage::prelude::*;

/// Has none of the three traits.
type Pinned = (PhantomPinned, Rc<()>);

fn is_unpin<T: Unpin>(_make: impl FnOnce() -> T) {}

fn is_unpin_send_sync<T: Unpin + Send + Sync>(_make: impl FnOnce() -> T) {}

/// Stands for an argument of any type.
fn any<T>() -> T {
    unreachable!("the closures in this file are never called")
}

/// A closure that has none of the three traits.
fn pinned_closure<T>() -> impl FnMut() -> T {
    let pinned = Pinned::default();
    move || {
        let _captured = &pinned;
        any()
    }
}

#[test]
fn waits_are_unpin() {
    is_unpin(|| wait(1.0_f32));
    is_unpin(|| wait(1.0_f64));
    is_unpin(|| wait(Duration::ZERO));
    is_unpin(wait_frame);
    is_unpin(|| wait_frames(2));
}

#[test]
fn actions_are_unpin_whatever_their_closure_holds() {
    is_unpin(|| until(pinned_closure()));
    is_unpin(|| wait(1.0).finally(pinned_closure()));
    is_unpin(|| {
        let mut step = pinned_closure::<()>();
        each_frame(move |_| step())
    });
}

#[test]
fn waits_for_a_signal_are_unpin_whatever_it_carries() {
    is_unpin(|| any::<&Signal<Pinned>>().next());
    is_unpin(|| any::<&mut Listener<Pinned>>().next());
}

#[test]
fn an_adapter_is_unpin_if_its_action_is() {
    is_unpin(|| needs_player(wait(1.0)));
    is_unpin(|| wait(1.0).timeout(1.0));
    is_unpin(|| wait(1.0).located(Location::caller()));
    is_unpin(|| wait(1.0).at_line(any(), 1, any()));
    is_unpin(|| any::<Script>().or_fail());
}

#[test]
fn a_group_in_a_tuple_is_unpin_if_its_members_are() {
    is_unpin(|| join((wait(1.0), wait_frame())));
    is_unpin(|| select((wait(1.0), wait_frame())));
    is_unpin(|| wait(1.0).alongside(wait_frame()));
    is_unpin(|| wait(1.0).alongside((wait_frame(), wait(1.0))));
}

#[test]
fn a_group_is_unpin_whatever_its_members_return() {
    let member = || ready(Pinned::default());
    is_unpin(|| join((member(), member())));
    is_unpin(|| select((member(), member())));
    is_unpin(|| member().alongside(member()));
    is_unpin(|| member().timeout(1.0));
}

#[test]
fn a_group_in_an_array_or_a_vector_is_always_unpin() {
    let member = || async { Pinned::default() };
    is_unpin(|| join([member()]));
    is_unpin(|| join(vec![member()]));
    is_unpin(|| select([member()]));
    is_unpin(|| select(vec![member()]));
    is_unpin(|| wait(1.0).alongside([member()]));
    is_unpin(|| wait(1.0).alongside(vec![member()]));
}

#[test]
fn a_tween_is_unpin_and_can_change_threads_until_it_has_a_duration() {
    let field = || any::<Entity>().tween(|x: &mut f32| x);
    is_unpin_send_sync(field);
    is_unpin_send_sync(|| field().to(1.0));
    is_unpin(|| field().to(1.0).over(1.0));

    let field = || any::<Entity>().tween_with(|x: &mut f32| x, f32::lerp);
    is_unpin_send_sync(field);
    is_unpin_send_sync(|| field().to(1.0));
    is_unpin(|| field().to(1.0).over(1.0));

    let fields = || any::<Entity>().tween_fields(|x: &mut f32| [x]);
    is_unpin_send_sync(fields);
    is_unpin_send_sync(|| fields().to([1.0]));
    is_unpin(|| fields().to([1.0]).over(1.0));
}

/// `api.txt` lists a generic type's auto traits without their conditions.
#[test]
fn handles_are_always_unpin_and_are_sync_if_their_value_is_send() {
    is_unpin(any::<Script<Pinned>>);
    is_unpin(any::<Signal<Pinned>>);
    is_unpin(any::<Listener<Pinned>>);
    is_unpin_send_sync(any::<Script<Cell<u8>>>);
    is_unpin_send_sync(any::<Signal<Cell<u8>>>);
    is_unpin_send_sync(any::<Listener<Cell<u8>>>);
}

#[cfg(feature = "stage")]
#[test]
fn what_the_stage_returns_keeps_its_traits() {
    use downstage::stage::{Items, Stage};

    is_unpin(|| any::<&Stage>().next_need());
    is_unpin(|| any::<&Stage>().music());
    is_unpin_send_sync(|| any::<&Stage>().vars());
    is_unpin_send_sync(|| any::<&Items>().iter());
}

#[cfg(feature = "data")]
#[test]
fn the_list_of_verbs_is_unpin() {
    is_unpin(|| any::<&downstage::data::Verbs>().iter());
}
