//! How a tween finds its value in a component.

use std::marker::PhantomData;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::home::Home;

/// The way from a component to the value that a tween changes, as made by
/// [`tween`](crate::EntityExt::tween) and its kin. It appears in bounds only.
pub trait Lens: Access<Self::Value> {
    /// What is tweened.
    type Value: Clone + PartialEq + 'static;
}

pub trait Access<V>: 'static {
    /// A component, or a resource.
    type Component: 'static;
    type Home: Home<Owner = Self::Component>;

    fn read(&self, component: &mut Self::Component) -> V;
    fn write(&self, component: &mut Self::Component, value: V);
    fn spans(&self, component: &mut Self::Component) -> Spans;
    fn lerp(&self, from: &V, to: &V, t: f32) -> V;
}

/// The addresses of a tween's fields. They are compared for overlap only.
pub type Spans = SmallVec<[Range<usize>; 2]>;

fn span<V>(field: &mut V) -> Range<usize> {
    let start = std::ptr::from_mut(field).addr();
    start..start + size_of::<V>()
}

/// How many bytes two sets of fields share.
pub(crate) fn overlap(a: &Spans, b: &Spans) -> usize {
    let pairs =
        a.iter().flat_map(|a| b.iter().map(move |b| a.start.max(b.start)..a.end.min(b.end)));
    pairs.map(|shared| shared.len()).sum()
}

/// One field. Closures that capture nothing take no room in a row.
pub(crate) struct FieldLens<H, V, P, B> {
    /// Finds what is tweened in the component.
    pub field: P,
    pub lerp: B,
    pub types: PhantomData<fn(H) -> V>,
}

impl<H, V, P, B> Lens for FieldLens<H, V, P, B>
where
    Self: Access<V>,
    V: Clone + PartialEq + 'static,
{
    type Value = V;
}

impl<H, V, P, B> Access<V> for FieldLens<H, V, P, B>
where
    H: Home,
    V: Clone + 'static,
    P: Fn(&mut H::Owner) -> &mut V + 'static,
    B: Fn(&V, &V, f32) -> V + 'static,
{
    type Component = H::Owner;
    type Home = H;

    fn read(&self, component: &mut H::Owner) -> V {
        (self.field)(component).clone()
    }

    #[inline]
    fn write(&self, component: &mut H::Owner, value: V) {
        *(self.field)(component) = value;
    }

    fn spans(&self, component: &mut H::Owner) -> Spans {
        smallvec![span((self.field)(component))]
    }

    #[inline]
    fn lerp(&self, from: &V, to: &V, t: f32) -> V {
        (self.lerp)(from, to, t)
    }
}

/// Several fields, as one array.
pub(crate) struct FieldsLens<H, V, P, B, const N: usize> {
    /// Finds what is tweened in the component.
    pub field: P,
    pub lerp: B,
    pub types: PhantomData<fn(H) -> V>,
}

impl<H, V, P, B, const N: usize> Lens for FieldsLens<H, V, P, B, N>
where
    Self: Access<[V; N]>,
    V: Clone + PartialEq + 'static,
{
    type Value = [V; N];
}

impl<H, V, P, B, const N: usize> Access<[V; N]> for FieldsLens<H, V, P, B, N>
where
    H: Home,
    V: Clone + 'static,
    P: Fn(&mut H::Owner) -> [&mut V; N] + 'static,
    B: Fn(&[V; N], &[V; N], f32) -> [V; N] + 'static,
{
    type Component = H::Owner;
    type Home = H;

    fn read(&self, component: &mut H::Owner) -> [V; N] {
        (self.field)(component).map(|field| field.clone())
    }

    #[inline]
    fn write(&self, component: &mut H::Owner, values: [V; N]) {
        for (field, value) in (self.field)(component).into_iter().zip(values) {
            *field = value;
        }
    }

    fn spans(&self, component: &mut H::Owner) -> Spans {
        (self.field)(component).into_iter().map(span).collect()
    }

    #[inline]
    fn lerp(&self, from: &[V; N], to: &[V; N], t: f32) -> [V; N] {
        (self.lerp)(from, to, t)
    }
}
