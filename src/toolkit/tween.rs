//! More ways to say where a tween starts, where it goes, and how often.

use std::f32::consts::TAU;
use std::marker::PhantomData;

use super::routes::{self, Bends};
use crate::action::lerp::sealed::Sum;
use crate::action::lerp::{Distance, Lerp, Offset};
use crate::action::tween::{Tween, TweenField, TweenTarget};
use crate::director::leaf::Target;
use crate::director::time::Seconds;
use crate::director::tweens::{FieldLens, InResources, Lens, Playback, RESOURCES, Repeats};

/// Begins a [`Tween`] of a field of a [resource](crate::Director::insert_resource).
///
/// It follows the same rules as a tween of a component, and goes on across a change of world.
///
/// ```
/// use downstage::toolkit::*;
///
/// struct Music { volume: f32 }
///
/// let mut director = Director::new();
/// director.insert_resource(Music { volume: 1.0 });
/// director.spawn(tween_resource(|music: &mut Music| &mut music.volume).to(0.0).over(2.0));
/// director.tick(&mut World::new(), 0.5);
/// assert_eq!(director.resource::<Music>().unwrap().volume, 0.75);
/// ```
pub fn tween_resource<R, V>(
    field: impl Fn(&mut R) -> &mut V + 'static,
) -> TweenField<impl Lens<Value = V>>
where
    R: 'static,
    V: Lerp + Clone + PartialEq + 'static,
{
    let lens = FieldLens::<InResources<R>, V, _, _> { field, lerp: V::lerp, types: PhantomData };
    TweenField::new(RESOURCES, lens)
}

/// Has a tween, or a move or fade on the stage, play more than once.
///
/// The options can come in any order, and have no effect once it has started. A duration or a speed
/// is that of one way.
///
/// ```
/// use downstage::toolkit::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let lift = world.spawn((0.0_f32,));
/// let ride = lift.tween(|height: &mut f32| height).to(8.0).over(1.0).yoyo().repeat(2);
/// let script = director.spawn(async { ride.await; now().as_secs() });
/// director.tick(&mut world, 3.25);
/// assert_eq!(*world.get::<&f32>(lift).unwrap(), 6.0);
/// director.tick(&mut world, 9.0);
/// assert_eq!(script.take_result(), Some(Ok(4)));
/// ```
pub trait RepeatExt: sealed::HasPlayback {
    /// Goes there and back. The way back is the way there in reverse, ease and all.
    #[must_use = "actions do nothing unless awaited"]
    fn yoyo(self) -> Self {
        Self::change_playback(self, |playback| playback.is_yoyo = true)
    }

    /// Plays this many times in all, each from the same start. Zero times takes no time.
    #[must_use = "actions do nothing unless awaited"]
    fn repeat(self, times: u32) -> Self {
        Self::change_playback(self, |playback| playback.repeats = Repeats::Times(times))
    }

    /// Repeats until it is dropped, as by [`alongside`](crate::ActionExt::alongside). One of no
    /// length holds its last value.
    ///
    /// If it is replaced or its entity goes, it ends with the round under way. Rounds of under 0.1
    /// s count together.
    #[must_use = "actions do nothing unless awaited"]
    fn looping(self) -> Self {
        Self::change_playback(self, |playback| playback.repeats = Repeats::Forever)
    }
}

impl<L: Lens> RepeatExt for Tween<L> {}

/// Gives a tween a start value of its own, which it writes as it starts.
///
/// It can come anywhere in the chain. With no target, the tween goes to what the field held.
///
/// ```
/// use downstage::toolkit::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let title = world.spawn((100.0_f32,));
/// director.spawn(title.tween(|x: &mut f32| x).from(-60.0).over(2.0));
/// director.tick(&mut world, 1.0);
/// assert_eq!(*world.get::<&f32>(title).unwrap(), 20.0);
/// ```
pub trait TweenFromExt<L: Lens>: sealed::IsTweenStep {
    /// The next step of the chain.
    type Next;

    /// Starts from `value`, and not from what the field holds.
    fn from(self, value: L::Value) -> Self::Next;
}

impl<L: Lens> TweenFromExt<L> for TweenField<L> {
    type Next = TweenStart<L>;

    fn from(self, value: L::Value) -> TweenStart<L> {
        TweenStart(self.aim(Target::Current).from(value))
    }
}

impl<L: Lens> TweenFromExt<L> for TweenTarget<L> {
    type Next = Self;

    fn from(mut self, value: L::Value) -> Self {
        self.from = Some(value);
        self
    }
}

impl<L: Lens> TweenFromExt<L> for Tween<L> {
    type Next = Self;

    fn from(self, value: L::Value) -> Self {
        self.with_plan(|plan| plan.from = Some(value))
    }
}

/// A field and the value that it starts [`from`](TweenFromExt::from).
#[must_use = "a tween needs `.over(..)` or `.at_speed(..)`"]
pub struct TweenStart<L: Lens>(TweenTarget<L>);

impl<L: Lens> TweenStart<L> {
    /// Goes to `target`.
    pub fn to(self, target: L::Value) -> TweenTarget<L> {
        sealed::Aims::aim_at(self, Target::To(target))
    }

    /// Goes to the start value plus `change`.
    pub fn by<Kind>(self, change: L::Value) -> TweenTarget<L>
    where
        L::Value: Offset<Kind>,
    {
        sealed::Aims::aim_at(self, Target::By(change, Sum::sum))
    }

    /// Goes to what the field held, in this time.
    #[track_caller]
    pub fn over(self, secs: impl Seconds) -> Tween<L> {
        self.0.over(secs)
    }

    /// Goes to what the field held, at this speed.
    #[track_caller]
    pub fn at_speed(self, speed: f32) -> Tween<L>
    where
        L::Value: Distance,
    {
        self.0.at_speed(speed)
    }
}

impl<L: Lens> std::fmt::Debug for TweenStart<L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("TweenStart").field(&self.0).finish()
    }
}

/// Targets besides [`to`](TweenField::to) and [`by`](TweenField::by).
pub trait TweenRouteExt<L: Lens>: sealed::Aims<L> {
    /// Goes through these points in straight lines, at an even speed, and ends on the last.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let bee = world.spawn(([0.0_f32; 2],));
    /// let path = [[30.0, 0.0], [30.0, 10.0]];
    /// director.spawn(bee.tween(|at: &mut [f32; 2]| at).through(path).at_speed(10.0));
    /// director.tick(&mut world, 3.5);
    /// assert_eq!(*world.get::<&[f32; 2]>(bee).unwrap(), [30.0, 5.0]);
    /// ```
    fn through(self, points: impl IntoIterator<Item = L::Value>) -> TweenTarget<L>
    where
        L::Value: Lerp + Distance,
    {
        Self::aim_at(self, routes::path(points.into_iter().collect(), Bends::Sharp))
    }

    /// Like [`through`](Self::through), on a smooth curve. A path that ends at its start is smooth
    /// there too, so it can loop.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let bee = world.spawn(([0.0_f32; 2],));
    /// let arch = [[10.0, 10.0], [20.0, 0.0]];
    /// director.spawn(bee.tween(|at: &mut [f32; 2]| at).curve_through(arch).over(2.0));
    /// director.tick(&mut world, 0.75);
    /// let [x, y] = *world.get::<&[f32; 2]>(bee).unwrap();
    /// assert!(y > x, "it bulges out from the straight line");
    /// ```
    fn curve_through(self, points: impl IntoIterator<Item = L::Value>) -> TweenTarget<L>
    where
        L::Value: Lerp + Distance,
    {
        Self::aim_at(self, routes::path(points.into_iter().collect(), Bends::Smooth))
    }

    /// Turns to an angle in degrees, the short way round, and ends on exactly `angle`.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let turret = world.spawn((350.0_f32,));
    /// let turn = turret.tween(|aim: &mut f32| aim).turn_to_degrees(10.0).at_speed(20.0);
    /// director.run(&mut world, turn).unwrap();
    /// assert_eq!(director.clock().now().as_secs(), 1);
    /// ```
    fn turn_to_degrees(self, angle: f32) -> TweenTarget<L>
    where
        L: Lens<Value = f32>,
    {
        Self::aim_at(self, routes::turn(angle, 360.0))
    }

    /// Like [`turn_to_degrees`](Self::turn_to_degrees), in radians.
    fn turn_to_radians(self, angle: f32) -> TweenTarget<L>
    where
        L: Lens<Value = f32>,
    {
        Self::aim_at(self, routes::turn(angle, TAU))
    }

    /// Swings out by `amount`, and to and fro with less each time: `swings` in all. It ends exactly
    /// where it began.
    ///
    /// Unlike other tweens it also goes back there if it is dropped, or if another punch replaces
    /// it. So a hail of hits leaves nothing askew.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let mut world = World::new();
    /// let score = world.spawn((1.0_f32,));
    /// let pop = move || score.tween(|scale: &mut f32| scale).punch(0.3, 3).over(0.4);
    /// let two_hits = join((pop(), async move { wait(0.1).await; pop().await }));
    /// Director::new().run(&mut world, two_hits).unwrap();
    /// assert_eq!(*world.get::<&f32>(score).unwrap(), 1.0);
    /// ```
    fn punch<Kind>(self, amount: L::Value, swings: u32) -> TweenTarget<L>
    where
        L::Value: Lerp + Distance + Offset<Kind>,
    {
        Self::aim_at(self, routes::punch(amount, swings))
    }
}

impl<L: Lens> TweenRouteExt<L> for TweenField<L> {}
impl<L: Lens> TweenRouteExt<L> for TweenStart<L> {}

pub(crate) mod sealed {
    use super::{Lens, Playback, Target, Tween, TweenField, TweenStart, TweenTarget};

    pub trait HasPlayback: Sized {
        fn change_playback(action: Self, change: impl FnOnce(&mut Playback)) -> Self;
    }

    impl<L: Lens> HasPlayback for Tween<L> {
        fn change_playback(tween: Self, change: impl FnOnce(&mut Playback)) -> Self {
            tween.with_plan(|plan| change(&mut plan.playback))
        }
    }

    pub trait IsTweenStep {}

    impl<L> IsTweenStep for TweenField<L> {}
    impl<L: Lens> IsTweenStep for TweenTarget<L> {}
    impl<L: Lens> IsTweenStep for Tween<L> {}

    pub trait Aims<L: Lens>: Sized {
        fn aim_at(step: Self, target: Target<L::Value>) -> TweenTarget<L>;
    }

    impl<L: Lens> Aims<L> for TweenField<L> {
        fn aim_at(field: Self, target: Target<L::Value>) -> TweenTarget<L> {
            field.aim(target)
        }
    }

    impl<L: Lens> Aims<L> for TweenStart<L> {
        fn aim_at(TweenStart(mut start): Self, target: Target<L::Value>) -> TweenTarget<L> {
            start.target = target;
            start
        }
    }
}
