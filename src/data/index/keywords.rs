//! The help for the words of the language that are not verbs.

/// How a word is used, with the word first, and what it does.
pub(crate) struct Keyword(pub &'static str, pub &'static str);

impl Keyword {
    pub fn word(&self) -> &'static str {
        self.0.split([' ', '(']).next().unwrap_or_default()
    }
}

/// The words that start a line.
pub(crate) const STATEMENTS: &[Keyword] = &[
    Keyword("actor NAME [OPTION…]", "Declares an actor."),
    Keyword("animation ART NAME TIME FRAME…", "Declares an animation, with the time of a frame."),
    Keyword("area NAME X Y WIDTH HEIGHT [on MAP]", "Declares a rectangle of tiles for `on` lines."),
    Keyword("art NAME \"FILE.png\" [WIDTH HEIGHT]", "Declares a picture, or a sheet of frames."),
    Keyword("break", "Leaves the innermost loop."),
    Keyword("choice [[ACTOR] TEXT]", "Shows a menu of the `option` lines below, up to `end`."),
    Keyword("continue", "Goes on with the next turn of the innermost loop."),
    Keyword("do", "Makes one statement of those up to `end`."),
    Keyword("door NAME [on MAP] [at X Y] [art ART]", "Declares a door, which blocks until opened."),
    Keyword("else [if CONDITION]", "Starts the lines that run if no branch above it did."),
    Keyword("end", "Closes the innermost block."),
    Keyword("first", "Runs each statement up to `end` at once, until one of them ends."),
    Keyword("font \"FILE\"", "Declares a font. Those declared first are tried first."),
    Keyword("game \"NAME\" [VERSION]", "Names the game, for its saves and slots."),
    Keyword("goto LABEL", "Jumps to a label of this script."),
    Keyword("gotoscript SCRIPT", "Goes on in another pilot."),
    Keyword("gotostep STEP", "Jumps to a label, or to a top-level statement by its number."),
    Keyword("if CONDITION", "Runs the lines up to `else` or `end` if the condition holds."),
    Keyword("include \"FILE\"", "Loads a screenplay, world or map, by its path from this file."),
    Keyword("item NAME [on MAP] [at X Y] [art ART]", "Declares something for a player to pick up."),
    Keyword("key \"LETTER\" FRAME [solid]", "Says which tile a letter of this map stands for."),
    Keyword("language CODE", "Says what language the game is written in."),
    Keyword("loop", "Repeats the lines up to `end` forever."),
    Keyword("map NAME [ART]", "Declares a map of the `key` and `row` lines up to `end`."),
    Keyword("markup on", "Has square brackets read as markup in this file's text."),
    Keyword("meanwhile STATEMENT", "In `together` or `first`, runs it without waiting for it."),
    Keyword("on EVENT NAME SCRIPT [VALUE…] [if CONDITION]", "Runs a script at each such event."),
    Keyword("once", "Runs the lines up to `end` only the first time in the game."),
    Keyword("option TEXT [once] [if CONDITION]", "Starts one answer of a `choice`."),
    Keyword("repeat COUNT", "Runs the lines up to `end` that many times."),
    Keyword("row \"LETTERS\"", "Adds a row of tiles to this map."),
    Keyword("script NAME [PARAMETER…]", "Starts a script, which goes on up to the next one."),
    Keyword("stop", "Ends this script."),
    Keyword("tile PIXELS", "Sets the side of a tile."),
    Keyword("title \"TEXT\" [art ART] [music SOUND]", "Gives the game a title screen."),
    Keyword("together", "Runs each statement up to `end` at once, until all of them end."),
    Keyword("view WIDTH HEIGHT", "Sets how many pixels of the world the screen shows."),
    Keyword("voices \"FOLDER\"", "Names the folder with a clip for each line's `id`."),
    Keyword("while CONDITION", "Repeats the lines up to `end` as long as the condition holds."),
];

pub(crate) const FUNCTIONS: &[Keyword] = &[
    Keyword("abs(NUMBER)", "The number without its sign."),
    Keyword("count(ACTOR, ITEM)", "How many of the item the actor has."),
    Keyword("floor(NUMBER)", "The number, rounded down."),
    Keyword("max(A, B…)", "The greatest number."),
    Keyword("min(A, B…)", "The least number."),
    Keyword("random(LOW, HIGH)", "A whole number from LOW to HIGH, by the seed."),
    Keyword("round(NUMBER)", "The nearest whole number."),
    Keyword("x(ACTOR)", "How far to the right the actor is, in tiles."),
    Keyword("y(ACTOR)", "How far down the actor is, in tiles."),
];

/// The words in the middle of a line.
pub(crate) const OPERATORS: &[Keyword] = &[
    Keyword("and CONDITION", "Holds if both sides do."),
    Keyword("has [COUNT] ITEM", "Holds if the actor before it has that many, or else any."),
    Keyword("if CONDITION", "Makes this line count only if the condition holds."),
    Keyword("in AREA", "Holds if the actor before it is in the area."),
    Keyword("is FLAG", "Holds if the flag is set on the actor before it."),
    Keyword("not CONDITION", "Holds if the condition does not."),
    Keyword("on MAP", "Says or asks which map the actor is on."),
    Keyword("once", "Offers this option only until it has been picked."),
    Keyword("or CONDITION", "Holds if either side does."),
    Keyword("until CONDITION", "Waits until the condition holds."),
];
