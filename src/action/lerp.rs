//! What a value must know to be tweened.

/// A value that [`tween`](crate::EntityExt::tween) can blend.
///
/// It is implemented for numbers and arrays, and with the `glam` feature for glam's vectors and
/// quaternions. For a foreign type use [`tween_with`](crate::EntityExt::tween_with).
///
/// ```
/// use downstage::Lerp;
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Volume(f32);
///
/// impl Lerp for Volume {
///     fn lerp(from: &Self, to: &Self, t: f32) -> Self {
///         Volume(Lerp::lerp(&from.0, &to.0, t))
///     }
/// }
/// assert_eq!(Lerp::lerp(&Volume(0.0), &Volume(4.0), 0.25), Volume(1.0));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tweened, since it does not implement `Lerp`",
    note = "tween a number inside it, implement `downstage::Lerp` for it, or use `tween_with(field, lerp)`",
    note = "for glam's types, turn on the feature `glam`"
)]
pub trait Lerp {
    /// `from` at 0 and `to` at 1. Some easings take `t` a little outside that range.
    fn lerp(from: &Self, to: &Self, t: f32) -> Self;
}

/// A value that can be tweened [`at_speed`](crate::TweenTarget::at_speed).
///
/// ```
/// use downstage::prelude::*;
///
/// assert_eq!(Distance::distance(&[0.0_f32, 0.0], &[3.0, 4.0]), 5.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no speed, since it does not implement `Distance`",
    note = "use `.over(secs)`, or implement `downstage::Distance` for it"
)]
pub trait Distance {
    /// How far apart two values are. For arrays it is the straight-line distance.
    fn distance(from: &Self, to: &Self) -> f32;
}

/// A value that can be tweened [`by`](crate::TweenField::by) an amount: anything with `+`, and
/// arrays of such. `Kind` is inferred.
///
/// Integers and durations stop at their type's limits. A glam quaternion is turned by the amount,
/// about the parent's axes, and goes there the short way round.
pub trait Offset<Kind>: sealed::Sum<Kind> {}

impl<T: sealed::Sum<Kind>, Kind> Offset<Kind> for T {}

pub(crate) mod sealed {
    use std::any::Any;
    use std::ops::Add;
    use std::time::Duration;

    #[derive(Debug)]
    pub struct Plain;

    pub trait Sum<Kind> {
        fn sum(a: &Self, b: &Self) -> Self
        where
            Self: 'static;
    }

    /// Applies `sum`, if `T` is `Known`. Rust has no specialisation, and an impl for `Known` beside
    /// the one for everything with `+` would make `Kind` ambiguous. The compiler folds the test
    /// away.
    fn sum_as<Known: Copy + 'static, T: Clone + 'static>(
        a: &T,
        b: &T,
        sum: fn(Known, Known) -> Known,
    ) -> Option<T> {
        let a = (a as &dyn Any).downcast_ref()?;
        let b = (b as &dyn Any).downcast_ref()?;
        (&sum(*a, *b) as &dyn Any).downcast_ref().cloned()
    }

    impl<T: Add<Output = T> + Clone> Sum<Plain> for T {
        fn sum(a: &Self, b: &Self) -> Self
        where
            Self: 'static,
        {
            macro_rules! saturate {
                ($($known:ty)*) => {$(
                    if let Some(sum) = sum_as(a, b, <$known>::saturating_add) {
                        return sum;
                    }
                )*};
            }
            saturate!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize Duration);
            #[cfg(feature = "glam")]
            if let Some(turned) = sum_as(a, b, |from: glam::Quat, turn| (turn * from).normalize()) {
                return turned;
            }
            a.clone() + b.clone()
        }
    }

    impl<T: Sum<Kind>, Kind, const N: usize> Sum<[Kind; 1]> for [T; N] {
        fn sum(a: &Self, b: &Self) -> Self
        where
            Self: 'static,
        {
            std::array::from_fn(|i| T::sum(&a[i], &b[i]))
        }
    }
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Lerp for $float {
            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                from + (to - from) * Self::from(t)
            }
        }

        impl Distance for $float {
            fn distance(from: &Self, to: &Self) -> f32 {
                (to - from).abs() as f32
            }
        }
    )*};
}
floats!(f32 f64);

macro_rules! integers {
    ($($integer:ty)*) => {$(
        /// Rounds to the nearest value, and stops at the type's limits.
        impl Lerp for $integer {
            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                let (from, to) = (*from as i128, *to as i128);
                let change = ((to - from) as f64 * f64::from(t)).round() as i128;
                from.saturating_add(change).clamp(Self::MIN as i128, Self::MAX as i128) as Self
            }
        }

        impl Distance for $integer {
            fn distance(from: &Self, to: &Self) -> f32 {
                from.abs_diff(*to) as f32
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        std::array::from_fn(|i| T::lerp(&from[i], &to[i], t))
    }
}

impl<T: Distance, const N: usize> Distance for [T; N] {
    fn distance(from: &Self, to: &Self) -> f32 {
        let parts = from.iter().zip(to).map(|(from, to)| f64::from(T::distance(from, to)));
        parts.map(|part| part * part).sum::<f64>().sqrt() as f32
    }
}

#[cfg(feature = "glam")]
mod glam_types {
    use glam::{Quat, Vec2, Vec3, Vec3A, Vec4};

    use super::{Distance, Lerp};

    macro_rules! vectors {
        ($($vector:ty)*) => {$(
            impl Lerp for $vector {
                #[inline]
                fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                    Self::lerp(*from, *to, t)
                }
            }

            impl Distance for $vector {
                fn distance(from: &Self, to: &Self) -> f32 {
                    Self::distance(*from, *to)
                }
            }
        )*};
    }
    vectors!(Vec2 Vec3 Vec3A Vec4);

    /// Turns at a steady speed, the short way round.
    impl Lerp for Quat {
        // glam's `slerp` uses the standard library's sine, whose bits depend on the target.
        fn lerp(from: &Self, to: &Self, t: f32) -> Self {
            let to = if from.dot(*to) < 0.0 { -*to } else { *to };
            let arc = <Self as Distance>::distance(from, &to) / 2.0;
            if arc == 0.0 {
                return *from;
            }
            (*from * libm::sinf((1.0 - t) * arc) + to * libm::sinf(t * arc)) / libm::sinf(arc)
        }
    }

    /// The angle of the short way round, in radians.
    impl Distance for Quat {
        fn distance(from: &Self, to: &Self) -> f32 {
            // Unlike an arc cosine, this is precise for small angles.
            let turn = from.conjugate() * *to;
            2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs())
        }
    }
}
