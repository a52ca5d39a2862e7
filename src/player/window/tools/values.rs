//! The variables and items, as the inspector lists them.

use crate::player::playback::Playback;
use crate::stage::{Items, Name, Value};

/// A line is cut to this many characters, so that one long text does not push the rest out.
const LONGEST: usize = 32;

/// Each line, and whether it is a heading.
pub(super) fn lines(playback: &Playback<'_>) -> Vec<(String, bool)> {
    let mut lines = Vec::new();
    let view = playback.view();
    let variables = view.stage().vars().map(|(name, value)| match value {
        Value::Text(text) => format!("{name} = {text:?}"),
        other => format!("{name} = {other}"),
    });
    add_section(&mut lines, "variables".to_owned(), variables);

    let mut query = playback.world().query::<(&Name, &Items)>();
    let mut owners: Vec<_> = query.iter().collect();
    owners.sort_by_key(|(name, _)| name.as_str());
    for (name, items) in owners {
        let items = items.iter().map(|(item, count)| format!("{count} {item}"));
        add_section(&mut lines, format!("{} has", name.as_str()), items);
    }
    lines
}

/// A section with nothing in it has no heading either.
fn add_section(
    lines: &mut Vec<(String, bool)>,
    heading: String,
    all: impl Iterator<Item = String>,
) {
    let mut all = all.peekable();
    if all.peek().is_some() {
        lines.push((cut(heading), true));
        lines.extend(all.map(|line| (cut(line), false)));
    }
}

fn cut(mut line: String) -> String {
    if let Some((end, _)) = line.char_indices().nth(LONGEST) {
        line.replace_range(end.., "…");
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::Player;
    use crate::stage::prelude::*;

    #[test]
    fn variables_come_first_and_an_actor_with_nothing_is_left_out() {
        let player = Player::new("", [8, 8], |director, _| {
            director.spawn(async {
                set_var("hero", "Wren");
                set_var("gold", 3);
                spawn_actor("Wren", Sprite::new(""), [0.0; 2]).give("coin", 2);
                spawn_actor("Ada", Sprite::new(""), [0.0; 2]).give("coin", 0);
            })
        });
        let found: Vec<_> = lines(&Playback::new(&player)).into_iter().map(|line| line.0).collect();
        assert_eq!(found, ["variables", "gold = 3", "hero = \"Wren\"", "Wren has", "2 coin"]);
    }
}
