//! Saving the core: a loaded game goes on exactly as one that never stopped.

mod random_trees;
mod rig;
