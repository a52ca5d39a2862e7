//! What every data script compiles to. These are types only: `compile` makes them, and `runtime`
//! runs them. Start with [`code`].

#[cfg(feature = "save")]
pub(crate) mod alignment;
pub(crate) mod code;
pub(crate) mod expression;
pub(crate) mod operand;
#[cfg(feature = "save")]
pub(crate) mod outline;
pub(crate) mod signature;
#[cfg(feature = "ink")]
pub(crate) mod story;
