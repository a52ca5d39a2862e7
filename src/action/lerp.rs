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
pub trait Distance {
    /// How far apart two values are. For arrays it is the straight-line distance.
    fn distance(from: &Self, to: &Self) -> f32;
}

/// A value that can be tweened [`by`](crate::TweenField::by) an amount: anything with `+`, and
/// arrays of such. `Kind` is inferred.
pub trait Offset<Kind>: sealed::Sum<Kind> {}

impl<T: sealed::Sum<Kind>, Kind> Offset<Kind> for T {}

pub(super) mod sealed {
    use std::ops::Add;

    #[derive(Debug)]
    pub struct Plain;

    pub trait Sum<Kind> {
        fn sum(a: &Self, b: &Self) -> Self;
    }

    impl<T: Add<Output = T> + Clone> Sum<Plain> for T {
        fn sum(a: &Self, b: &Self) -> Self {
            a.clone() + b.clone()
        }
    }

    impl<T: Sum<Kind>, Kind, const N: usize> Sum<[Kind; 1]> for [T; N] {
        fn sum(a: &Self, b: &Self) -> Self {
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
        let squares =
            from.iter().zip(to).map(|(from, to)| f64::from(T::distance(from, to)).powi(2));
        squares.sum::<f64>().sqrt() as f32
    }
}

#[cfg(feature = "glam")]
macro_rules! glam_types {
    ($($name:ident: $lerp:ident, $distance:ident;)*) => {$(
        impl Lerp for glam::$name {
            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                Self::$lerp(*from, *to, t.into())
            }
        }

        impl Distance for glam::$name {
            fn distance(from: &Self, to: &Self) -> f32 {
                Self::$distance(*from, *to) as f32
            }
        }
    )*};
}
#[cfg(feature = "glam")]
glam_types! {
    Vec2: lerp, distance;
    Vec3: lerp, distance;
    Vec3A: lerp, distance;
    Vec4: lerp, distance;
    Quat: slerp, angle_between;
}
