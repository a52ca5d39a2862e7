//! Each kind of action goes on exactly, wherever it is saved.

mod clocks;
mod frames;
mod groups;
mod guards;
mod host;
mod runners;
mod scripts;
mod signals;
mod tweens;
mod world;
