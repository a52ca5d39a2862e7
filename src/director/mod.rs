//! The executor, and everything that it is made of.
//!
//! Users write *scripts*. The executor's record of one running script is a *task*.
//!
//! Start with [`executor`], which names seven files to read. Each module uses only those above it:
//!
//! | Module | Holds |
//! |---|---|
//! | [`ids`] | the numbers that stand for tasks and clocks |
//! | [`time`] | the unit of time, timer queues and the tree of clocks |
//! | [`diagnostics`] | reports, wait records and traces, as plain data |
//! | [`journal`] | what each script was told, so that it can be saved |
//! | [`resources`] | the values that the host and its scripts share |
//! | [`tweens`] | the running tweens |
//! | [`parts`] | the other state that the executor is built from |
//! | [`executor`] | tasks, the run queue, wakers, polling and the tick |
//! | [`leaf`] | what an action calls in order to wait |
//! | [`api`] | the public handles and functions |
//! | [`services`] | what the other folders need besides |

pub(crate) mod api;
pub(crate) mod diagnostics;
pub(crate) mod executor;
pub(crate) mod ids;
pub(crate) mod journal;
pub(crate) mod leaf;
pub(crate) mod parts;
pub(crate) mod resources;
pub(crate) mod services;
pub(crate) mod time;
pub(crate) mod tweens;
