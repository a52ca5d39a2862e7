//! Saving the core: a loaded game goes on exactly as one that never stopped.
//!
//! `SEEDS=5000..9000` in the environment has the random tests use those seeds.

mod causes;
mod check;
mod damage;
mod edits;
mod kept_save;
#[path = "../core/pos.rs"]
mod pos;
mod random_trees;
mod resume;
mod rich_scene;
mod rig;
mod size;
