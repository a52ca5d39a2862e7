//! Random edits survive a save, and undo to the bytes that they began with.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::data::authoring::FieldKind;
use crate::editor::document::{Element, Grip};

const TEXTS: [&str; 10] = [
    "",
    "gate",
    "lift",
    "7.5",
    "true",
    "a < b & \"c\" 'd' ]]>",
    "Open(\"gate\")\nClose('gate')",
    "</x>",
    "дверь\t😀",
    "&amp;",
];

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick<T>(&mut self, all: impl IntoIterator<Item = T>) -> Option<T> {
        let all: Vec<_> = all.into_iter().collect();
        let index = self.below(all.len().max(1));
        all.into_iter().nth(index)
    }

    fn point(&mut self) -> [f64; 2] {
        [(); 2].map(|()| self.below(2000) as f64 / 4.0 - 100.0)
    }
}

fn edit(level: &mut Level, dice: &mut Dice) -> Option<()> {
    let element = dice.pick(level.elements().cloned());
    let text = dice.pick(TEXTS)?;
    let point = dice.point();
    let Some(element) = element.filter(|_| dice.below(5) > 0) else {
        let (kind, _) = dice.pick(level.words.types.clone())?;
        level.place(&kind, point, (dice.below(2) == 0).then_some([24.0, 8.0]));
        return Some(());
    };
    let key = element.key;
    let field = dice.pick(level.fields(&element).to_vec());
    match dice.below(12) {
        0 => level.shift(key, point),
        1 => level.delete(key),
        2 => {
            level.paste(&level.copy(&[key]), point);
        }
        3 => {
            let _ = level.rename(key, dice.pick(["", "gate", "hatch", "Ωmega", "a b"])?);
        }
        4 => level.add_constant(),
        5 if element.is("Constants") => {
            let _ = level.rename_constant(key, dice.below(3), text);
        }
        5 | 6 => level.drag(
            key,
            &dice.pick(level.shapes(key))?,
            dice.pick([Grip::Whole, Grip::Edges([-1, 1])])?,
            point,
        ),
        7 => field.map(|field| level.edit(key, |element, _| element.remove(&[(field.name, 0)])))?,
        8 => field.map(|field| {
            level
                .edit(key, |element, _| element.start_field(&field, [point[0], point[1], 8.0, 8.0]))
        })?,
        9 => level.undo(),
        _ => {
            let name = field.filter(|field| !matches!(field.kind, FieldKind::Groups(_)))?.name;
            level.edit(key, |element, line_end| element.set(&[(name, 0)], text, line_end));
            assert_eq!(level.element(key)?.get(&[(name, 0)]).unwrap_or_default(), text);
        }
    }
    Some(())
}

/// All that it says, whatever its spelling.
fn meaning(element: &Element) -> String {
    let attributes: Vec<_> =
        element.attributes.iter().map(|it| (&it.name, element.get(&[(&it.name, 0)]))).collect();
    let children: Vec<_> = element.children().map(|child| meaning(child)).collect();
    format!("{} {attributes:?} {:?} [{}]", element.name, element.text(), children.join(" "))
}

#[test]
fn random_edits_are_saved_whole_and_undone_whole() {
    let folder = Folder::new("random");
    let seeds = std::env::var("SEEDS").map_or(700, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let start = dice
            .pick([
                QUIRKY,
                QUIRKY,
                "<Level/>",
                "",
                "<!-- bare -->\n<Event id='a'/>",
                "<Event id='a'/><Weather/>",
            ])
            .unwrap();
        let original = dice.pick(spellings(start)).unwrap();
        let path = folder.with("level.xml", &original);
        let mut level = Level::open(words(), &path).unwrap();
        for _ in 0..dice.below(40) {
            edit(&mut level, &mut dice);
            if dice.below(4) > 0 {
                level.end_step();
            }
        }
        assert_eq!(level.save(&path, false), Ok(()), "seed {seed}");

        let describe = |level: &Level| {
            let shapes =
                level.elements().map(|element| (meaning(element), level.shapes(element.key)));
            (shapes.collect::<Vec<_>>(), problems(level))
        };
        let saved = level.bytes();
        let opened = Level::open(words(), &path).unwrap();
        assert_eq!(describe(&opened), describe(&level), "seed {seed}");
        let steps = std::iter::from_fn(|| level.can_undo().then(|| level.undo())).count();
        assert_eq!(level.bytes(), original, "seed {seed}");
        for _ in 0..steps {
            level.redo();
        }
        assert_eq!((level.bytes(), level.is_changed()), (saved, false), "seed {seed}");
    }
}
