//! Screenplays, and the verbs that they call.

mod blocks;
mod declarations;
mod errors;
mod files;
mod mutations;
mod pilots;
mod reading;
mod scripts;
mod verbs;
