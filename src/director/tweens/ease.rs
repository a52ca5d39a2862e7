//! How a tween speeds up and slows down.

use std::f32::consts::{FRAC_PI_2, TAU};

/// A curve from a tween's share of time to its share of the way.
///
/// Whatever the curve, a finished tween leaves exactly its target.
///
/// ```
/// use downstage::Ease;
///
/// assert_eq!(Ease::InQuad.apply(0.5), 0.25);
/// assert_eq!(Ease::Steps(2).apply(0.75), 0.5);
/// assert!(Ease::CubicBezier(0.0, 0.0, 0.58, 1.0).apply(0.5) > 0.5);
/// assert_eq!(Ease::Custom(|t| (t * 4.0).floor() / 4.0).apply(0.6), 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Ease {
    /// A steady speed.
    #[default]
    Linear,
    /// Starts like a square.
    InQuad,
    /// Ends like a square.
    OutQuad,
    /// Starts and ends like a square.
    InOutQuad,
    /// Starts like a cube.
    InCubic,
    /// Ends like a cube.
    OutCubic,
    /// Starts and ends like a cube.
    InOutCubic,
    /// Starts like a fourth power.
    InQuart,
    /// Ends like a fourth power.
    OutQuart,
    /// Starts and ends like a fourth power.
    InOutQuart,
    /// Starts like a fifth power.
    InQuint,
    /// Ends like a fifth power.
    OutQuint,
    /// Starts and ends like a fifth power.
    InOutQuint,
    /// Starts like a sine wave.
    InSine,
    /// Ends like a sine wave.
    OutSine,
    /// Starts and ends like a sine wave.
    InOutSine,
    /// Starts like an exponential.
    InExpo,
    /// Ends like an exponential.
    OutExpo,
    /// Starts and ends like an exponential.
    InOutExpo,
    /// Starts like a quarter circle.
    InCirc,
    /// Ends like a quarter circle.
    OutCirc,
    /// Starts and ends like a quarter circle.
    InOutCirc,
    /// Starts like a small overshoot.
    InBack,
    /// Ends like a small overshoot.
    OutBack,
    /// Starts and ends like a small overshoot.
    InOutBack,
    /// Starts like a spring.
    InElastic,
    /// Ends like a spring.
    OutElastic,
    /// Starts and ends like a spring.
    InOutElastic,
    /// Starts like a bouncing ball.
    InBounce,
    /// Ends like a bouncing ball.
    OutBounce,
    /// Starts and ends like a bouncing ball.
    InOutBounce,
    /// A curve of your own. It should give 0 at 0 and 1 at 1, and depend on nothing else.
    Custom(fn(f32) -> f32),
    /// As CSS's `cubic-bezier(x1, y1, x2, y2)`. The two x are clamped to 0..=1.
    CubicBezier(f32, f32, f32, f32),
    /// A spring that is let go, and settles as the tween ends. With a bounce of 0 it does not
    /// overshoot; with 0.5 it does by a sixth of the way. The bounce is clamped to 0..=0.9.
    Spring(f32),
    /// This many equal jumps, the last at the end, as CSS's `steps`. Zero counts as one.
    Steps(u32),
}

impl Ease {
    /// The curve's value at `t`, which is clamped to 0..=1.
    pub fn apply(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::CubicBezier(x1, y1, x2, y2) => cubic_bezier([x1, x2], [y1, y2], t),
            Self::Spring(bounce) => spring(bounce, t),
            Self::Steps(count) => steps(count, t),
            _ => self.curve().map_or(t, |curve| curve(t)),
        }
    }

    /// Whether it has numbers of its own, and so is no plain function.
    #[inline]
    pub(crate) fn has_numbers(self) -> bool {
        matches!(self, Self::CubicBezier(..) | Self::Spring(_) | Self::Steps(_))
    }

    /// `None` if it is linear or has numbers.
    #[inline]
    pub(crate) fn curve(self) -> Option<fn(f32) -> f32> {
        Some(match self {
            Self::Linear | Self::CubicBezier(..) | Self::Spring(_) | Self::Steps(_) => return None,
            Self::InQuad => quad,
            Self::OutQuad => |t| mirrored(quad, t),
            Self::InOutQuad => |t| both_ends(quad, t),
            Self::InCubic => cubic,
            Self::OutCubic => |t| mirrored(cubic, t),
            Self::InOutCubic => |t| both_ends(cubic, t),
            Self::InQuart => quart,
            Self::OutQuart => |t| mirrored(quart, t),
            Self::InOutQuart => |t| both_ends(quart, t),
            Self::InQuint => quint,
            Self::OutQuint => |t| mirrored(quint, t),
            Self::InOutQuint => |t| both_ends(quint, t),
            Self::InSine => sine,
            Self::OutSine => |t| mirrored(sine, t),
            Self::InOutSine => |t| both_ends(sine, t),
            Self::InExpo => expo,
            Self::OutExpo => |t| mirrored(expo, t),
            Self::InOutExpo => |t| both_ends(expo, t),
            Self::InCirc => circ,
            Self::OutCirc => |t| mirrored(circ, t),
            Self::InOutCirc => |t| both_ends(circ, t),
            Self::InBack => back,
            Self::OutBack => |t| mirrored(back, t),
            Self::InOutBack => |t| both_ends(back, t),
            Self::InElastic => elastic,
            Self::OutElastic => |t| mirrored(elastic, t),
            Self::InOutElastic => |t| both_ends(elastic, t),
            Self::InBounce => bounce,
            Self::OutBounce => |t| mirrored(bounce, t),
            Self::InOutBounce => |t| both_ends(bounce, t),
            Self::Custom(curve) => curve,
        })
    }
}

fn mirrored(curve: impl Fn(f32) -> f32, t: f32) -> f32 {
    1.0 - curve(1.0 - t)
}

fn both_ends(curve: impl Fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 { curve(2.0 * t) / 2.0 } else { 1.0 - curve(2.0 - 2.0 * t) / 2.0 }
}

fn quad(t: f32) -> f32 {
    t * t
}

fn cubic(t: f32) -> f32 {
    quad(t) * t
}

fn quart(t: f32) -> f32 {
    quad(quad(t))
}

fn quint(t: f32) -> f32 {
    quart(t) * t
}

fn sine(t: f32) -> f32 {
    1.0 - libm::sinf((1.0 - t) * FRAC_PI_2)
}

/// Doubles ten times on the way, and is lowered to start at zero.
fn expo(t: f32) -> f32 {
    (libm::exp2f(10.0 * t) - 1.0) / 1023.0
}

fn circ(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

/// Pulls back by a tenth of the way.
fn back(t: f32) -> f32 {
    const PULL: f32 = 1.70158;
    t * t * (t + PULL * (t - 1.0))
}

fn elastic(t: f32) -> f32 {
    const PERIOD: f32 = 0.3;
    expo(t) * libm::cosf((1.0 - t) * TAU / PERIOD)
}

/// Arcs under one gravity, each twice as long as the one before; the last is cut at its top.
fn bounce(t: f32) -> f32 {
    let x = t * 11.0;
    let (top, half_width) = match x {
        ..1.0 => (0.5, 0.5),
        ..3.0 => (2.0, 1.0),
        ..7.0 => (5.0, 2.0),
        _ => (11.0, 4.0),
    };
    (quad(half_width) - quad(x - top)) / 16.0
}

/// `xs` and `ys` are those of the two inner control points.
fn cubic_bezier(xs: [f32; 2], ys: [f32; 2], t: f32) -> f32 {
    let along = |[first, second]: [f32; 2], s: f64| {
        let inner = (1.0 - s) * f64::from(first) + s * f64::from(second);
        3.0 * (1.0 - s) * s * inner + s * s * s
    };
    if t == 0.0 || t == 1.0 {
        return t;
    }
    if xs.iter().any(|x| x.is_nan()) {
        return f32::NAN;
    }
    // With both x in 0..=1 the curve never turns back, so bisection finds the one point at `t`.
    // Newton's method is quicker, but fails where the curve is vertical.
    let xs = xs.map(|x| x.clamp(0.0, 1.0));
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        if along(xs, middle) < f64::from(t) {
            low = middle;
        } else {
            high = middle;
        }
    }
    along(ys, f64::midpoint(low, high)) as f32
}

/// A damped oscillator that starts at rest.
fn spring(bounce: f32, t: f32) -> f32 {
    /// The swings shrink by e to this power on the way.
    const DECAY: f32 = 7.0;
    // At a bounce of 0 the formula divides by zero. Its limit is as good as this.
    let damping_ratio = 1.0 - bounce.clamp(1e-4, 0.9);
    let frequency = DECAY * (1.0 - quad(damping_ratio)).sqrt() / damping_ratio;
    let way_left = |t: f32| {
        let (sin, cos) = libm::sincosf(frequency * t);
        libm::expf(-DECAY * t) * (cos + DECAY / frequency * sin)
    };
    // A real spring never quite arrives.
    (1.0 - way_left(t)) / (1.0 - way_left(1.0))
}

fn steps(count: u32, t: f32) -> f32 {
    let count = count.max(1) as f32;
    // A time that is exactly on a step may have been rounded down.
    let t = t * (1.0 + 2.0 * f32::EPSILON);
    ((t * count).floor() / count).min(1.0)
}
