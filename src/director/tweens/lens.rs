//! How a tween finds its value in a component.

use std::marker::PhantomData;
use std::ops::Range;

use hecs::Component;
use smallvec::{SmallVec, smallvec};

/// The way from a component to the value that a tween changes, as made by
/// [`tween`](crate::EntityExt::tween) and its kin. It appears in bounds only.
pub trait Lens: Access<Self::Value> {
    /// What is tweened.
    type Value: Clone + PartialEq + 'static;
}

pub trait Access<V>: 'static {
    type Component: Component;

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
pub(super) fn overlap(a: &Spans, b: &Spans) -> usize {
    let pairs =
        a.iter().flat_map(|a| b.iter().map(move |b| a.start.max(b.start)..a.end.min(b.end)));
    pairs.map(|shared| shared.len()).sum()
}

/// One field. Closures that capture nothing take no room in a row.
pub(crate) struct Field<C, V, P, B>(pub P, pub B, pub PhantomData<fn(C) -> V>);

impl<C, V, P, B> Lens for Field<C, V, P, B>
where
    Self: Access<V>,
    V: Clone + PartialEq + 'static,
{
    type Value = V;
}

impl<C, V, P, B> Access<V> for Field<C, V, P, B>
where
    C: Component,
    V: Clone + 'static,
    P: Fn(&mut C) -> &mut V + 'static,
    B: Fn(&V, &V, f32) -> V + 'static,
{
    type Component = C;

    fn read(&self, component: &mut C) -> V {
        self.0(component).clone()
    }

    #[inline]
    fn write(&self, component: &mut C, value: V) {
        *self.0(component) = value;
    }

    fn spans(&self, component: &mut C) -> Spans {
        smallvec![span(self.0(component))]
    }

    #[inline]
    fn lerp(&self, from: &V, to: &V, t: f32) -> V {
        self.1(from, to, t)
    }
}

/// Several fields, as one array.
pub(crate) struct Fields<C, V, P, B, const N: usize>(pub P, pub B, pub PhantomData<fn(C) -> V>);

impl<C, V, P, B, const N: usize> Lens for Fields<C, V, P, B, N>
where
    Self: Access<[V; N]>,
    V: Clone + PartialEq + 'static,
{
    type Value = [V; N];
}

impl<C, V, P, B, const N: usize> Access<[V; N]> for Fields<C, V, P, B, N>
where
    C: Component,
    V: Clone + 'static,
    P: Fn(&mut C) -> [&mut V; N] + 'static,
    B: Fn(&[V; N], &[V; N], f32) -> [V; N] + 'static,
{
    type Component = C;

    fn read(&self, component: &mut C) -> [V; N] {
        self.0(component).map(|field| field.clone())
    }

    #[inline]
    fn write(&self, component: &mut C, values: [V; N]) {
        for (field, value) in self.0(component).into_iter().zip(values) {
            *field = value;
        }
    }

    fn spans(&self, component: &mut C) -> Spans {
        self.0(component).into_iter().map(span).collect()
    }

    #[inline]
    fn lerp(&self, from: &[V; N], to: &[V; N], t: f32) -> [V; N] {
        self.1(from, to, t)
    }
}
