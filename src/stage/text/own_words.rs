//! The words that the player's window shows, for a translator.

/// The `msgctxt` that keeps them apart from a story's.
pub(crate) const ID: &str = "downstage";

pub(crate) const SKIP: &str = "skip";
pub(crate) const PAUSE: &str = "pause";
pub(crate) const STEP: &str = "step";
pub(crate) const SEEK: &str = "seek";
pub(crate) const SPEED: &str = "speed";
pub(crate) const INSPECT: &str = "inspect";
pub(crate) const REPLAY: &str = "replay";
pub(crate) const SAVE: &str = "save";
pub(crate) const LOAD: &str = "load";
pub(crate) const QUIT: &str = "quit";
pub(crate) const PAUSED: &str = "paused";
pub(crate) const SAVED: &str = "saved";
pub(crate) const LOADED: &str = "loaded";
pub(crate) const NEEDS_PLAYER: &str = "the scene needs you here";
pub(crate) const SCENE_PAUSED: &str = "the scene's script is paused";
pub(crate) const NO_SCENE: &str = "there is no scene to skip";

const KEY_HINT: &str = "What a key does. It stands after the key's name, so keep it short.";
const CANNOT_SKIP: &str = "Why the skip key did nothing.";

/// Each with a note for the translator.
pub(crate) const ALL: [(&str, &str); 16] = [
    (SKIP, KEY_HINT),
    (PAUSE, KEY_HINT),
    (STEP, KEY_HINT),
    (SEEK, KEY_HINT),
    (SPEED, KEY_HINT),
    (INSPECT, KEY_HINT),
    (REPLAY, KEY_HINT),
    (SAVE, KEY_HINT),
    (LOAD, KEY_HINT),
    (QUIT, KEY_HINT),
    (PAUSED, "It stands beside the clock."),
    (SAVED, "It shows for a moment after the save key."),
    (LOADED, "It shows for a moment after the load key."),
    (NEEDS_PLAYER, CANNOT_SKIP),
    (SCENE_PAUSED, CANNOT_SKIP),
    (NO_SCENE, CANNOT_SKIP),
];
