//! Pictures that fill the screen, and rolling credits.

use std::fmt::Debug;
use std::panic::Location;
use std::sync::Arc;

use futures_core::FusedFuture;

use crate::stage::base::warnings::warn_once;
use crate::stage::parts::cards::{Credits, Picture};
use crate::stage::state::with_stage;
use crate::stage::view::View;
use crate::{ActionExt, Seconds, wait};

impl View<'_> {
    /// The picture to fit to the screen, on black. It goes over the fade and the letterbox, and
    /// beneath credits, captions and dialogue.
    ///
    /// ```
    /// use downstage::stage::{Bitmap, picture, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// Stage::of(&mut director).add_sheet("dawn", Sheet::new(Bitmap::new([320, 192])));
    /// director.spawn(picture("dawn", 3.0));
    /// director.tick(&mut world, 0.2);
    /// let shown = View::new(&director, &world).picture().unwrap();
    /// assert_eq!((&*shown.sheet, shown.alpha), ("dawn", 0.5));
    /// ```
    pub fn picture(&self) -> Option<Picture> {
        self.stage().screen.cards.picture()
    }

    /// The credits that are rolling. They go over any picture, and beneath captions and dialogue.
    ///
    /// ```
    /// use downstage::stage::{credits, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(credits("# Music\nThe wind", 8.0));
    /// director.tick(&mut world, 1.0);
    /// let rolling = View::new(&director, &world).credits().unwrap();
    /// assert_eq!((&*rolling.lines[0].text, rolling.lines[0].is_heading), ("Music", true));
    /// ```
    pub fn credits(&self) -> Option<Credits> {
        self.stage().screen.cards.credits()
    }
}

/// Shows the first frame of a sheet over the whole screen for `secs`, in place of any picture from
/// [`set_picture`]. It comes out of black and goes back to black within that time, so a row of
/// pictures never uncovers the scene. It goes at once if the action is dropped.
///
/// If the stage has no such sheet, it warns once, and still takes its time.
///
/// ```
/// use downstage::stage::{Bitmap, picture, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).add_sheet("dawn", Sheet::new(Bitmap::new([320, 192])));
/// director.spawn(picture("dawn", 3.0));
/// let seen = [2.0, 1.0].map(|dt| {
///     director.tick(&mut world, dt);
///     View::new(&director, &world).picture().is_some()
/// });
/// assert_eq!(seen, [true, false]);
/// ```
#[must_use = "actions do nothing unless awaited"]
#[track_caller]
pub fn picture<S: Seconds>(sheet: &str, secs: S) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    let sheet = Arc::<str>::from(sheet);
    let picture = async move {
        warn_if_missing(&sheet);
        let _claim =
            with_stage(|stage| stage.screen.cards.add_timed_picture(sheet, secs.to_secs()));
        wait(secs).await;
    };
    picture.located(Location::caller())
}

/// Cuts to a picture that stays until the next one, or with `None` takes any picture away. Like a
/// fade, it stays through a change of world and after the script has ended.
///
/// If the stage has no such sheet, it warns once.
///
/// ```
/// use downstage::stage::{Bitmap, prelude::*, set_picture};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).add_sheet("chart", Sheet::new(Bitmap::new([320, 192])));
/// director.spawn(async {
///     set_picture(Some("chart"));
///     say("The island lay to the west.").await;
///     set_picture(None);
/// });
/// director.tick(&mut world, 60.0);
/// assert_eq!(&*View::new(&director, &world).picture().unwrap().sheet, "chart");
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn set_picture(sheet: Option<&str>) {
    if let Some(sheet) = sheet {
        warn_if_missing(sheet);
    }
    with_stage(|stage| stage.screen.cards.set_picture(sheet.map(Arc::from)));
}

#[track_caller]
fn warn_if_missing(sheet: &str) {
    if with_stage(|stage| stage.sheet(sheet).is_none()) {
        warn_once(format_args!("there is no art `{sheet}` to show as a picture"));
    }
}

/// Rolls text up the screen over `secs`. It goes at once if the action is dropped.
///
/// Each line is translated by itself, and one that starts with `# ` is a heading. Braces and
/// brackets mean nothing. Blank lines are gaps, except at the start and the end.
///
/// ```
/// use downstage::stage::{credits, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(credits("# Music\nThe wind\n\nThank you for playing.", 20.0));
/// director.tick(&mut world, 5.0);
/// assert_eq!(View::new(&director, &world).credits().unwrap().progress, 0.25);
/// ```
#[must_use = "actions do nothing unless awaited"]
#[track_caller]
pub fn credits<S: Seconds>(text: &str, secs: S) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    let text = Arc::<str>::from(text);
    let credits = async move {
        let _claim = with_stage(|stage| {
            stage.screen.cards.add_credits(text, secs.to_secs(), &stage.language)
        });
        wait(secs).await;
    };
    credits.located(Location::caller())
}
