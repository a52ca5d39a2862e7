//! A rig with a stage.

use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, Figure};

pub use crate::rig::*;

impl Rig {
    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.director, &self.world)
    }

    /// An actor whose sheet can wave.
    pub fn cast(&mut self, x: f32, y: f32) -> Entity {
        let sheet =
            Sheet::new(Bitmap::default()).frames([16, 16]).animation("Wave", [3, 4, 5], 0.1);
        self.stage().add_sheet("imp", sheet);
        self.world.spawn((Position::new(x, y), Sprite::new("imp")))
    }

    /// Sets a map of 16-pixel tiles in which `#` is solid.
    pub fn map(&mut self, rows: &str) {
        let tile = |letter| if letter == '#' { Tile::solid(1) } else { Tile::open(0) };
        self.stage()
            .add_map("map", TileMap::from_text("tiles", 16, &rows.replace(' ', "\n"), tile));
    }

    /// Presses a button and lets scripts answer.
    pub fn tap(&mut self, button: Button) {
        self.stage().press(button);
        self.stage().release(button);
        self.tick(0.0);
    }

    /// The dialogue box's lines as far as they are typed, or `-` if it is closed.
    pub fn text(&self) -> String {
        self.view().dialogue().map_or("-".to_owned(), |dialogue| dialogue.lines.join("|"))
    }

    pub fn figure(&self, actor: Entity) -> Figure {
        self.view().figures().into_iter().find(|figure| figure.entity == actor).unwrap()
    }

    /// What `read` gives after each of `count` ticks.
    pub fn watch<T>(
        &mut self,
        count: u32,
        dt: f64,
        mut read: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let step = |_| {
            self.tick(dt);
            read(self)
        };
        (0..count).map(step).collect()
    }
}

/// Logs how an action ended, and where its actor then stood.
pub async fn report(actor: Entity, action: impl IntoFuture<Output = Outcome>) {
    let outcome = action.await;
    let [x, y] = actor.position().unwrap_or([f32::NAN; 2]);
    log(format!("{outcome:?}({x},{y})"));
}

impl Rig {
    /// A solid actor on a tile.
    pub fn solid(&mut self, x: i16, y: i16) -> Entity {
        let actor = self.cast(f32::from(x) * 16.0, f32::from(y) * 16.0);
        self.world.insert_one(actor, Solid::new()).unwrap();
        actor
    }

    pub fn at(&self, actor: Entity) -> [f32; 2] {
        (*self.world.get::<&Position>(actor).unwrap()).into()
    }
}

/// Whether two actors of 16 pixels overlap.
pub fn overlap(a: [f32; 2], b: [f32; 2]) -> bool {
    (0..2).all(|i| (a[i] - b[i]).abs() < 15.95)
}

/// Panics if any two of these actors overlap, at any fiftieth of a second.
pub async fn keep_apart(actors: Vec<Entity>) {
    loop {
        let places: Vec<_> = actors.iter().filter_map(|actor| actor.position()).collect();
        for (index, a) in places.iter().enumerate() {
            for b in &places[..index] {
                assert!(!overlap(*a, *b), "{a:?} overlaps {b:?} at {:?}", now());
            }
        }
        wait(0.02).await;
    }
}
