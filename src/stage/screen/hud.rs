//! Text that is fixed to the screen, and always up to date.
//!
//! Only a script can read the world and the game's resources, so each hud has a script that works
//! its text out at the end of every frame.

use std::cell::RefCell;
use std::fmt::Debug;
use std::future::pending;
use std::ops::ControlFlow;
use std::panic::Location;

use futures_core::FusedFuture;

use crate::internal::{
    Loop, begin_effect, compacted, named_call, recorded, require_director, spawn_at,
};
use crate::stage::base::shared::SharedRc;
use crate::stage::base::warnings::warn_once;
use crate::stage::parts::huds::Hud;
use crate::stage::state::{Stage, filled_in, with_stage};
use crate::stage::text::shown::ShownText;
use crate::stage::text::styled::StyledText;
use crate::stage::values::anchor::Anchor;
use crate::stage::view::View;
use crate::util::CallSite;
use crate::{ActionExt, Winner, each_frame, now, root_clock, select};

impl View<'_> {
    /// The huds that are not hidden, oldest first. They belong over the scene and beneath the fade.
    pub fn huds(&self) -> Vec<Hud> {
        self.stage().huds.visible()
    }
}

/// Fixes a text to the screen, in place of any hud of that name. Its `{variables}` stay up to date.
///
/// It stays until [`remove_hud`], through a change of world and after the script has ended.
///
/// ```
/// use downstage::stage::{Anchor, hud, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { hud("purse", Anchor::TopLeft, "Gold: {gold}") });
/// director.tick(&mut world, 0.1);
/// Stage::of(&mut director).set_var("gold", 7);
/// director.tick(&mut world, 0.1);
/// assert_eq!(View::new(&director, &world).huds()[0].text, "Gold: 7");
/// ```
#[track_caller]
pub fn hud(name: &str, anchor: Anchor, text: &str) {
    require_director();
    let site = Location::caller();
    named_call(HUD, (name.to_owned(), anchor, text.to_owned()), |hud| start_hud(hud, site));
}

pub(crate) const HUD: &str = "downstage.hud";

pub(crate) fn start_hud((name, anchor, text): (String, Anchor, String), site: CallSite) {
    let text = ShownText::parse(&text);
    if let Ok(updates) = add_hud(&name, anchor, move || Ok(filled_in(text.clone()))) {
        spawn_hud(updates.located(site));
    }
}

/// Like [`hud`], with a closure that gives the text. It is called at once, and then in a script at
/// the end of every frame.
///
/// ```
/// use downstage::stage::{Anchor, hud_with, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { hud_with("clock", Anchor::Top, || format!("{} s", now().as_secs())) });
/// director.tick(&mut world, 3.0);
/// assert_eq!(View::new(&director, &world).huds()[0].text, "3 s");
/// ```
#[track_caller]
pub fn hud_with(name: &str, anchor: Anchor, mut text: impl FnMut() -> String + 'static) {
    if let Ok(updates) = add_hud(name, anchor, move || Ok(StyledText::plain(&text()))) {
        spawn_hud(updates.located(Location::caller()));
    }
}

/// Adds a hud now, and gives the action that keeps it up to date until it is gone. After an error
/// the hud keeps the last text that it had.
#[track_caller]
pub(crate) fn add_hud<T: FnMut() -> Result<StyledText, String>>(
    name: &str,
    anchor: Anchor,
    mut text: T,
) -> Result<impl Future<Output = Result<(), String>> + use<T>, String> {
    require_director();
    let shown = recorded("hud", || text().map(|text| SharedRc::new(RefCell::new(text))))?;
    let mut requests = with_stage(|stage| stage.huds.set(name, anchor, shown.clone())).listen();
    Ok(compacted("hud", 0, async move |updates: &Loop| {
        // The rest of this instant may change the text too, and the frame may be ending already.
        let mut waits_for_frame = false;
        loop {
            updates.next(&mut waits_for_frame).await;
            let settled = async move {
                if waits_for_frame {
                    select((each_frame(|_| ControlFlow::Break(())), change_in_this_instant()))
                        .await;
                }
                end_of_instant().await;
            };
            if let Winner::First(None) = select((requests.next(), settled)).await {
                return Ok(());
            }
            recorded("update", || text().map(|text| *shown.borrow_mut() = text))?;
            waits_for_frame = true;
        }
    }))
}

/// Runs the action from [`add_hud`] where no pause of the calling script's clock can stop it.
#[track_caller]
pub(crate) fn spawn_hud(updates: impl Future + 'static) {
    spawn_at(Location::caller(), updates).on_clock(&root_clock()).named("hud");
}

/// Another script may have waited for the end of the instant too, and change a value after the hud
/// has read it. Later changes are left to the end of their frame.
async fn change_in_this_instant() {
    let instant = now();
    let change = with_stage(Stage::next_change).next();
    change.await;
    if now() != instant {
        pending::<()>().await;
    }
}

/// A timeout of zero comes after everything else in its instant.
async fn end_of_instant() {
    pending::<()>().timeout(0.0).await;
}

/// Shows or hides a hud. It warns if there is none of that name.
///
/// ```
/// use downstage::stage::{Anchor, hud, prelude::*, set_hud_visible};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     hud("hint", Anchor::Bottom, "Find the well");
///     set_hud_visible("hint", false);
/// });
/// director.tick(&mut world, 0.1);
/// assert_eq!(View::new(&director, &world).huds(), []);
/// ```
#[track_caller]
pub fn set_hud_visible(name: &str, is_visible: bool) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if !with_stage(|stage| stage.huds.set_visible(name, is_visible)) {
        warn_missing(name);
    }
}

/// Takes a hud off the screen. It warns if there is none of that name.
///
/// ```
/// use downstage::stage::{Anchor, hud, prelude::*, remove_hud};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     hud("hint", Anchor::Bottom, "Find the well");
///     remove_hud("hint");
/// });
/// director.tick(&mut world, 0.1);
/// assert!(director.is_empty());
/// ```
#[track_caller]
pub fn remove_hud(name: &str) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    if !with_stage(|stage| stage.huds.remove(name)) {
        warn_missing(name);
    }
}

#[track_caller]
fn warn_missing(name: &str) {
    warn_once(format_args!("there is no hud `{name}` now; make it with `hud` first"));
}

/// Brings every hud up to date, in no time. A script needs this only before it pauses the root
/// clock, since that frame then has no end at which the huds could do it themselves.
///
/// ```
/// use downstage::stage::{Anchor, hud, prelude::*, update_huds};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async {
///     hud("lives", Anchor::Top, "{lives}");
///     wait(1.0).await;
///     set_var("lives", 2);
///     update_huds().await;
///     downstage::root_clock().pause();
/// });
/// director.tick(&mut world, 9.0);
/// assert_eq!(View::new(&director, &world).huds()[0].text, "2");
/// ```
#[track_caller]
#[doc(hidden)]
pub fn update_huds() -> impl FusedFuture<Output = ()> + Debug {
    let update = async {
        if with_stage(|stage| stage.huds.request_text()) {
            end_of_instant().await;
        }
    };
    update.located(Location::caller())
}
