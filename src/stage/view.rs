//! The stage as a renderer needs it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hecs::{Entity, World};

use super::components::gestures::Gestures;
use super::components::on_map::OnMap;
use super::components::placement::Placement;
#[cfg(feature = "render")]
use super::components::placement::TextBox;
use super::components::sprite::Sprite;
use super::parts::particles::Particle;
use super::state::Stage;
use super::values::art::Sheet;
use super::values::color::Color;
use super::values::facing::{Facing, YAxis};
use super::values::shape::{Bounds, moved};
use crate::Director;

/// Everything there is to draw at this moment, with bindings, animations and shakes worked out.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let bat = world.spawn((Position::new(0.0, 0.0), Sprite::new("bat")));
/// director.spawn(bat.move_x(40.0).over(2.0));
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).figures()[0].position, [20.0, 0.0]);
/// ```
pub struct View<'a> {
    stage: MaybeOwned<'a>,
    pub(super) world: &'a World,
    pub(super) time: Duration,
}

/// A director that has not used its stage yet shows a blank one.
enum MaybeOwned<'a> {
    Borrowed(&'a Stage),
    Blank(Box<Stage>),
}

/// A sprite to draw, from [`View::figures`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Whose it is.
    pub entity: Entity,
    /// Where its top-left corner is drawn.
    pub position: [f32; 2],
    /// The name of its [`Sheet`](super::Sheet).
    pub sheet: Arc<str>,
    /// The frame of that sheet.
    pub frame: u32,
    /// Whether it is mirrored left to right.
    pub flipped: bool,
    /// Whether it is mirrored top to bottom.
    pub upside_down: bool,
    /// A width and height that it repeats to fill.
    pub repeat: Option<[f32; 2]>,
    /// Its size against the sheet's.
    pub scale: f32,
    /// What its pixels are multiplied by.
    pub color: Color,
    /// Its [layer](Sprite::layer).
    pub layer: i32,
    /// How many layers of a Tiled map it is in front of the actors' own, or behind if negative.
    /// Figures of one `layer` are in order of this.
    pub depth: i32,
    /// Whether `position` is on the screen, and not in the world.
    pub fixed: bool,
    /// Which way it looks. `frame` and `flipped` allow for that already.
    pub facing: Facing,
    /// Its [text](Sprite::text).
    pub text: Option<Arc<str>>,
    /// The symbol in a bubble over its head.
    pub emote: Option<Arc<str>>,
}

/// What shows on an actor that the game draws by itself, from [`View::gestures`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// Whose it is.
    pub entity: Entity,
    /// How far from its position to draw it, for a jump or a shake.
    pub offset: [f32; 2],
    /// The symbol in a bubble over its head.
    pub emote: Option<Arc<str>>,
}

/// Where a figure comes among those of its layer and depth. The first field that differs decides.
struct Rank {
    /// The negative layer of a level's element that has been lifted over the map, or else 0.
    tier: i32,
    foot: f32,
    /// Its number in a Tiled map. What is not from one comes last.
    index: u32,
}

impl<'a> View<'a> {
    /// Looks at a director's stage between ticks.
    pub fn new(director: &'a Director, world: &'a World) -> Self {
        let stage = director
            .resource()
            .map_or_else(|| MaybeOwned::Blank(Box::default()), MaybeOwned::Borrowed);
        Self { stage, world, time: director.clock().now() }
    }

    /// The stage itself, for its sheets.
    pub fn stage(&self) -> &Stage {
        match &self.stage {
            MaybeOwned::Borrowed(stage) => stage,
            MaybeOwned::Blank(stage) => stage,
        }
    }

    /// The visible sprites, from back to front.
    pub fn figures(&self) -> Vec<Figure> {
        self.figures_on(moved([[0.0; 2], self.stage().camera.size()], self.camera()))
    }

    /// The same, with parallax and repeated images worked out for this part of the world.
    pub(crate) fn figures_on(&self, screen: Bounds) -> Vec<Figure> {
        let stage = self.stage();
        let map = stage.map();
        let is_tiled = map.is_some_and(|map| map.layers().is_some());
        let mut found = Vec::new();
        let mut sheets = stage.sheet_finder();
        let mut query = self.world.query::<(Entity, &Sprite, Option<&OnMap>, Option<&Placement>)>();
        for (entity, sprite, on, placement) in &mut query {
            if sprite.visible && self.shows(on) {
                let (foot, mut figure) = self.figure(entity, sprite, sheets(&sprite.sheet));
                let mut rank = Rank { tier: 0, foot, index: u32::MAX };
                if sprite.is_over_map && sprite.layer < 0 && map.is_some() {
                    rank.tier = std::mem::take(&mut figure.layer);
                }
                if sprite.fixed && is_tiled {
                    // What is fixed to the screen is not under a roof.
                    figure.depth = i32::MAX;
                }
                let placement = placement.filter(|placement| {
                    !sprite.fixed && Some(&placement.map) == stage.scenery.current_key()
                });
                found.push((figure, rank, placement.map(|placement| Box::new(placement.clone()))));
            }
        }
        // A game's bindings may borrow the sprites themselves.
        drop(query);

        let mut order = Vec::with_capacity(found.len());
        let mut figures = Vec::with_capacity(found.len());
        for (mut figure, mut rank, placement) in found {
            let Some(at) = stage.bindings.position.read(self.world, figure.entity) else {
                continue;
            };
            figure.position = [0, 1].map(|i| figure.position[i] + at[i]);
            let color = stage.bindings.color.read(self.world, figure.entity);
            figure.color = color.map_or(figure.color, Color::from).clamped();
            rank.foot = (rank.foot + at[1]) * stage.y_axis.down();
            if let Some(placement) = placement {
                let foot = placement.foot.map(|foot| (foot + at[1]) * stage.y_axis.down());
                rank.foot = foot.unwrap_or(f32::NEG_INFINITY);
                rank.index = placement.index;
                let size = sheets(&figure.sheet).map(Sheet::frame_size).unwrap_or_default();
                let size = size.map(|side| side as f32 * figure.scale);
                let (position, repeat) = placement.on_screen(figure.position, size, screen);
                figure.position = position;
                figure.repeat = repeat.or(figure.repeat);
                figure.depth = placement.depth;
            }
            let level = (figure.layer, figure.depth, rank.tier);
            order.push((level, rank.foot, (rank.index, figure.entity), figures.len()));
            figures.push(Some(figure));
        }
        order.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then_with(|| a.2.cmp(&b.2))
        });
        order.into_iter().filter_map(|(.., index)| figures[index].take()).collect()
    }

    /// How a figure's text fills its box, if it is a text object of a Tiled map.
    #[cfg(feature = "render")]
    pub(crate) fn text_box(&self, figure: &Figure) -> Option<TextBox> {
        self.world.get::<&TextBox>(figure.entity).ok().map(|style| *style)
    }

    /// Whether an entity with this component, or with none, is on the map on screen.
    pub(super) fn shows(&self, on: Option<&OnMap>) -> bool {
        on.is_none_or(|on| Some(on.key()) == self.stage().scenery.current_key())
    }

    fn figure(&self, entity: Entity, sprite: &Sprite, sheet: Option<&Sheet>) -> (f32, Figure) {
        let stage = self.stage();
        let offset = sprite.gestures.offset(stage.y_axis);
        let facing = (stage.bindings.facing.read)(self.world, entity).unwrap_or_default();

        let (frame, mirrored) = sheet
            .map_or((sprite.frame, false), |sheet| sprite.current_frame(sheet, facing, self.time));
        let figure = Figure {
            entity,
            position: [0, 1].map(|i| sprite.offset[i] + offset[i]),
            sheet: Arc::clone(&sprite.sheet),
            frame,
            flipped: sprite.flipped != mirrored,
            upside_down: sprite.upside_down,
            repeat: sprite.repeat,
            scale: sprite.scale,
            color: sprite.color,
            layer: sprite.layer,
            depth: 0,
            fixed: sprite.fixed,
            facing,
            text: sprite.text_in(&stage.language),
            emote: sprite.gestures.emotes.newest().cloned(),
        };
        // With y up, its position is at its feet already.
        let height = if stage.y_axis == YAxis::Down { sprite.size_in(sheet)[1] } else { 0.0 };
        (sprite.offset[1] + height, figure)
    }

    /// The emotes, jumps and shakes under way of actors with no [`Sprite`], in the order of their
    /// entities.
    ///
    /// Those verbs work on such an actor if it has the component that
    /// [`bind_visible`](super::bind_visible) or [`bind_animation`](super::bind_animation) names.
    ///
    /// ```
    /// use downstage::stage::{bind_visible, prelude::*};
    ///
    /// struct Model { visible: bool }
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// bind_visible(&mut director, |model: &mut Model, visible| model.visible = visible);
    /// let guard = world.spawn((Model { visible: true },));
    /// director.spawn(guard.emote("!"));
    /// director.tick(&mut world, 0.1);
    /// assert_eq!(View::new(&director, &world).gestures()[0].emote.as_deref(), Some("!"));
    /// ```
    pub fn gestures(&self) -> Vec<Gesture> {
        let mut all = Vec::new();
        let mut query = self.world.query::<(Entity, &Gestures, Option<&OnMap>)>();
        for (entity, gestures, _) in query.iter().filter(|(.., on)| self.shows(*on)) {
            let offset = gestures.offset(self.stage().y_axis);
            let emote = gestures.emotes.newest().cloned();
            if offset != [0.0; 2] || emote.is_some() {
                all.push(Gesture { entity, offset, emote });
            }
        }
        all.sort_by_key(|gesture| gesture.entity);
        all
    }

    /// The live particles, from back to front.
    pub fn particles(&self) -> Vec<Particle> {
        let mut particles: Vec<_> = self.stage().particles.now().collect();
        particles.sort_by_key(|particle| particle.layer);
        particles
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("time", &self.time).finish_non_exhaustive()
    }
}
