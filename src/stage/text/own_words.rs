//! The words that the player's window and menus show, for a translator.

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
pub(crate) const OPEN_MENU: &str = "menu";
pub(crate) const PAUSED: &str = "paused";
pub(crate) const SAVED: &str = "saved";
pub(crate) const LOADED: &str = "loaded";
pub(crate) const NEEDS_PLAYER: &str = "the scene needs you here";
pub(crate) const SCENE_PAUSED: &str = "the scene's script is paused";
pub(crate) const NO_SCENE: &str = "there is no scene to skip";

pub(crate) const CONTINUE: &str = "Continue";
pub(crate) const NEW_GAME: &str = "New game";
pub(crate) const SAVE_GAME: &str = "Save";
pub(crate) const LOAD_GAME: &str = "Load";
pub(crate) const SETTINGS: &str = "Settings";
pub(crate) const QUIT_GAME: &str = "Quit";
pub(crate) const BACK: &str = "Back";
pub(crate) const MORE: &str = "More";
pub(crate) const TO_TITLE: &str = "To the title screen";
pub(crate) const ASK_QUIT: &str = "What is not saved will be lost.";
pub(crate) const ASK_REPLACE: &str = "Replace this saved game?";
pub(crate) const REPLACE: &str = "Replace";
pub(crate) const EMPTY: &str = "Empty";
pub(crate) const LANGUAGE: &str = "Language";
pub(crate) const TEXT_SPEED: &str = "Text speed";
pub(crate) const MUSIC: &str = "Music";
pub(crate) const SOUNDS: &str = "Sounds";
pub(crate) const VOICES: &str = "Voices";
pub(crate) const FULL_SCREEN: &str = "Full screen";
pub(crate) const SLOW: &str = "Slow";
pub(crate) const NORMAL: &str = "Normal";
pub(crate) const FAST: &str = "Fast";
pub(crate) const INSTANT: &str = "At once";
pub(crate) const ON: &str = "On";
pub(crate) const OFF: &str = "Off";
pub(crate) const CANNOT_SAVE: &str = "The game could not be saved.";
pub(crate) const CANNOT_LOAD: &str = "The game could not be loaded.";
pub(crate) const CANNOT_KEEP: &str = "Games and settings cannot be stored.";

const MENU: &str = "An item of the title screen or the menu.";
const SETTING: &str = "The name of a setting.";
const PACE: &str = "A text speed.";
const SWITCH: &str = "Whether the game fills the screen.";
const FAILURE: &str = "The cause follows it, in English.";
const KEY_HINT: &str = "What a key does. It stands after the key's name, so keep it short.";
const CANNOT_SKIP: &str = "Why the skip key did nothing.";

/// Each with a note for the translator.
pub(crate) const ALL: [(&str, &str); 45] = [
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
    (CONTINUE, MENU),
    (NEW_GAME, MENU),
    (SAVE_GAME, MENU),
    (LOAD_GAME, MENU),
    (SETTINGS, MENU),
    (QUIT_GAME, MENU),
    (BACK, MENU),
    (MORE, "It leads to the next page of saved games."),
    (TO_TITLE, MENU),
    (ASK_QUIT, "It stands over the choices for quitting."),
    (ASK_REPLACE, "It stands over Replace and Back."),
    (REPLACE, MENU),
    (EMPTY, "A slot with no saved game."),
    (OPEN_MENU, KEY_HINT),
    (LANGUAGE, SETTING),
    (TEXT_SPEED, SETTING),
    (MUSIC, SETTING),
    (SOUNDS, SETTING),
    (VOICES, SETTING),
    (FULL_SCREEN, SETTING),
    (SLOW, PACE),
    (NORMAL, PACE),
    (FAST, PACE),
    (INSTANT, PACE),
    (ON, SWITCH),
    (OFF, SWITCH),
    (CANNOT_SAVE, FAILURE),
    (CANNOT_LOAD, FAILURE),
    (CANNOT_KEEP, FAILURE),
];

/// One of these words, as it is shown.
#[cfg(feature = "_shell")]
pub(crate) fn translated<'a>(
    translation: Option<&'a super::translation::Translation>,
    word: &'a str,
) -> &'a str {
    translation.and_then(|translation| translation.get(Some(ID), word)).unwrap_or(word)
}
