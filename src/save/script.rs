//! What a saved script calls.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::panic::Location;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use crate::action::frame::FrameStep;
use crate::director::journal::entry::Event;
use crate::director::journal::named::{ByName, Saved};
use crate::director::journal::recorder::{Recorder, label};
use crate::director::journal::{self, Body, Data, Loop};
use crate::director::leaf;
use crate::util::BoxFuture;

/// The script that was registered under `name`, for [`spawn`](crate::spawn),
/// [`attach`](crate::EntityExt::attach) and [`branch`](crate::branch).
///
/// A script that begins so is saved, and so are the scripts that it spawns. It has a fault if the
/// name is unknown, or if the arguments are not the ones that it takes. The example is in
/// [the module](crate::save).
#[track_caller]
pub fn saved(name: &str, arguments: impl Data + 'static) -> Saved {
    Saved {
        by_name: ByName::new(name.to_owned(), arguments),
        site: Location::caller(),
        running: None,
    }
}

fn make(ByName { name, arguments }: &ByName) -> Result<BoxFuture<'static>, String> {
    let recorder = Recorder::current().ok_or("`saved` needs a director that allows saving")?;
    let script = recorder.registry().scripts.get(name).cloned();
    let unknown = || format!("there is no script {name:?}; register it with `Saves::script`");
    (script.ok_or_else(unknown)?.make)(&arguments()?)
}

impl Future for Saved {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = &mut *self;
        let running = match &mut this.running {
            Some(running) => running,
            none => match journal::unrecorded(|| make(&this.by_name)) {
                Ok(future) => none.insert(future),
                Err(reason) => return leaf::at_site(this.site, || leaf::fail(reason)),
            },
        };
        running.as_mut().poll(cx)
    }
}

/// A loop whose finished iterations leave the journal, so that it can run forever.
///
/// `state` is all that one iteration hands to the next, and is saved as it was at the start of the
/// one under way. `body` returns `()` to go on, or `ControlFlow` as in
/// [`each_frame`](crate::each_frame). In a script that is not saved this is a plain loop.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use downstage::prelude::*;
/// use downstage::save::saved_loop;
///
/// let volley = saved_loop(0_u32, async |shots| {
///     *shots += 1;
///     wait(0.4).await;
///     if *shots == 3 { ControlFlow::Break(*shots) } else { ControlFlow::Continue(()) }
/// });
/// assert_eq!(Director::new().run(&mut World::new(), volley), Ok(3));
/// ```
///
/// The body cannot change what it has captured, since that would not be saved:
///
/// ```compile_fail,E0594
/// let mut shots = 0;
/// downstage::save::saved_loop((), async |()| shots += 1);
/// ```
#[track_caller]
pub fn saved_loop<S: Data, T, R: FrameStep<T>>(
    mut state: S,
    body: impl AsyncFn(&mut S) -> R,
) -> impl Future<Output = T> {
    let site = Location::caller();
    async move {
        let iterations = Loop::begin("saved_loop", 0);
        let run = async {
            loop {
                iterations.next(&mut state).await;
                if let ControlFlow::Break(output) = body(&mut state).await.into_flow() {
                    return output;
                }
                // A body that never waits is then a runaway, and does not hang the game.
                poll_fn(|cx| {
                    ready!(leaf::enter(site, cx));
                    leaf::charge_instant()
                })
                .await;
            }
        };
        let mut run = Body { own: &iterations, future: pin!(Some(run)) };
        let output = poll_fn(|cx| run.poll(cx)).await;
        iterations.keep_last_iteration();
        output
    }
}

/// Runs `job` once, and saves its result. A load gives that result and does not run it again.
///
/// It is for [`with_world`](crate::with_world), for what is outside the game, such as the wall
/// clock or `println!`, and for a large resource. `job` must not change the script's locals, and a
/// script that it spawns needs [`saved`].
///
/// ```
/// use downstage::prelude::*;
/// use downstage::save::side_effect;
///
/// async fn hatch() -> Entity {
///     side_effect(|| with_world(|world| world.spawn(())))
/// }
///
/// let mut world = World::new();
/// let chick = Director::new().run(&mut world, hatch()).unwrap();
/// assert!(world.contains(chick));
/// ```
#[track_caller]
pub fn side_effect<O: Data>(job: impl FnOnce() -> O) -> O {
    journal::recorded("side_effect", job)
}

/// Whether to run code that a patch has added.
///
/// It is false only while a load replays a script that had passed this point before the patch. So
/// an old save goes on without the new code, and everything else gets it.
///
/// ```
/// use downstage::prelude::*;
/// use downstage::save::patched;
///
/// async fn greet() {
///     if patched("bow first") {
///         wait(0.5).await;
///     }
///     wait(2.0).await;
/// }
///
/// let mut director = Director::new();
/// director.run(&mut World::new(), greet()).unwrap();
/// assert!(director.clock().now().as_secs_f32() >= 2.5);
/// ```
#[must_use = "put the new code in `if patched(..)`"]
pub fn patched(name: &str) -> bool {
    let Some(recorder) = Recorder::if_on() else {
        return true;
    };
    let own = label(name, 0);
    if journal::is_replaying() {
        return recorder
            .take_optional(|event, _| matches!(event, Event::Patched(it) if *it == own));
    }
    recorder.push(Event::Patched(own), None);
    true
}
