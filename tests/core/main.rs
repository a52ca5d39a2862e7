//! The executor's rules, through its public API. Time is stepped by hand.

mod access;
mod cancel;
mod clocks;
mod combinators;
mod despawn;
mod directors;
mod easing;
mod faults;
mod frames;
mod futures_crate;
mod graph;
mod handed_on;
mod inspect;
mod list;
mod order;
mod queue;
mod random_trees;
mod rig;
mod runaway;
mod signals;
mod skip;
mod take_over;
mod time;
mod tween_conflicts;
mod tweens;
