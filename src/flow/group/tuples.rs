//! Tuples of members.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project::pin_project;

use super::member::{Goal, MaybeDone, Members, Rivals};
use super::traits::IntoMembers;
use crate::director::leaf::GroupBudget;

/// Which member of a [`select`](crate::select) ended first, with its value. A `match` needs arms
/// only for as many members as there were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner<
    A,
    B = Infallible,
    C = Infallible,
    D = Infallible,
    E = Infallible,
    F = Infallible,
    G = Infallible,
    H = Infallible,
> {
    /// The first member won.
    First(A),
    /// The second member won.
    Second(B),
    /// The third member won.
    Third(C),
    /// The fourth member won.
    Fourth(D),
    /// The fifth member won.
    Fifth(E),
    /// The sixth member won.
    Sixth(F),
    /// The seventh member won.
    Seventh(G),
    /// The eighth member won.
    Eighth(H),
}

impl IntoMembers for () {
    type Members = Self;

    fn into_members(self) {}
}

impl Members for () {
    type All = Self;

    fn poll(self: Pin<&mut Self>, _: Goal, _: &mut Context<'_>, _: &mut GroupBudget) -> Poll<()> {
        Poll::Ready(())
    }

    fn take_all(self: Pin<&mut Self>) -> Option<()> {
        Some(())
    }
}

macro_rules! group {
    ($name:ident: $($index:tt $member:ident),*) => {
        #[pin_project]
        pub struct $name<$($member: Future),*>($(#[pin] MaybeDone<$member>),*);

        impl<$($member: IntoFuture),*> IntoMembers for ($($member,)*) {
            type Members = $name<$($member::IntoFuture),*>;

            fn into_members(self) -> Self::Members {
                $name($(MaybeDone::new(self.$index)),*)
            }
        }

        impl<$($member: Future),*> Members for $name<$($member),*> {
            type All = ($($member::Output,)*);

            #[inline]
            fn poll(
                self: Pin<&mut Self>,
                goal: Goal,
                cx: &mut Context<'_>,
                steps: &mut GroupBudget,
            ) -> Poll<()> {
                let this = self.project();
                let mut result = Poll::Ready(());
                $(match ready!(this.$index.advance(cx, steps)) {
                    true if goal == Goal::First => return Poll::Ready(()),
                    true => {}
                    false => result = Poll::Pending,
                })*
                result
            }

            fn take_all(self: Pin<&mut Self>) -> Option<Self::All> {
                let this = self.project();
                Some(($(this.$index.take_all()?,)*))
            }
        }
    };
}

macro_rules! race {
    ($name:ident: $($index:tt $member:ident $variant:ident),*) => {
        group!($name: $($index $member),*);

        impl<$($member: Future),*> Rivals for $name<$($member),*> {
            type First = Winner<$($member::Output),*>;

            fn take_first(self: Pin<&mut Self>) -> Option<Self::First> {
                let this = self.project();
                None$(.or_else(|| this.$index.take_all().map(Winner::$variant)))*
            }
        }
    };
}

race!(Tuple1: 0 A First);
race!(Tuple2: 0 A First, 1 B Second);
race!(Tuple3: 0 A First, 1 B Second, 2 C Third);
race!(Tuple4: 0 A First, 1 B Second, 2 C Third, 3 D Fourth);
race!(Tuple5: 0 A First, 1 B Second, 2 C Third, 3 D Fourth, 4 E Fifth);
race!(Tuple6: 0 A First, 1 B Second, 2 C Third, 3 D Fourth, 4 E Fifth, 5 F Sixth);
race!(Tuple7: 0 A First, 1 B Second, 2 C Third, 3 D Fourth, 4 E Fifth, 5 F Sixth, 6 G Seventh);
race!(Tuple8: 0 A First, 1 B Second, 2 C Third, 3 D Fourth, 4 E Fifth, 5 F Sixth, 6 G Seventh,
    7 H Eighth);
group!(Tuple9: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H, 8 I);
group!(Tuple10: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H, 8 I, 9 J);
group!(Tuple11: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H, 8 I, 9 J, 10 K);
group!(Tuple12: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H, 8 I, 9 J, 10 K, 11 L);
