//! The one script that follows the actors, and wakes only the triggers that they touch.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use hecs::Entity;

use super::area::Area;
use super::grid::Grid;
use crate::stage::cast::{Playable, with_default};
use crate::stage::input::Button;
use crate::stage::state::with_stage;
use crate::stage::view::View;
use crate::{ActionExt, Script, Signal, each_frame, root_clock, spawn, with_world};

/// Marks an actor that some trigger answers to.
#[derive(Default)]
pub(crate) struct Tracked {
    /// It counts for the triggers that answer to anyone.
    pub is_anyone: bool,
    /// It has not been teleported since the last look.
    pub unbroken: bool,
}

#[cfg(feature = "data")]
impl Tracked {
    pub fn include(actor: Entity) {
        with_default(actor, |tracked: &mut Self| tracked.is_anyone = true);
    }
}

/// What a trigger has yet to deal with. It says where to look and not what happened, so it stays
/// small and true however long the trigger is paused.
#[derive(Default)]
pub(super) struct News {
    /// The actors to look at, each with the last frame in which it passed right through.
    pub actors: Vec<(Entity, Option<u64>)>,
    /// The press to answer, and who made it.
    pub press: Option<(u64, Entity)>,
}

/// Whom a trigger answers to.
pub(super) enum By {
    Players,
    #[cfg_attr(not(feature = "data"), expect(dead_code, reason = "only data files use it"))]
    Anyone,
    These(Vec<Entity>),
}

struct Entry {
    area: Area,
    by: By,
    news: News,
    bell: Signal,
}

#[derive(Clone, Copy)]
struct Sighting {
    at: [f32; 2],
    playable: bool,
    is_anyone: bool,
}

impl Entry {
    fn answers_to(&self, actor: Entity, sighting: Sighting) -> bool {
        match &self.by {
            By::Players => sighting.playable,
            By::Anyone => sighting.is_anyone,
            By::These(actors) => actors.contains(&actor),
        }
    }

    fn tell(&mut self, actor: Entity, passed: Option<u64>) {
        match self.news.actors.iter_mut().find(|(known, _)| *known == actor) {
            Some(known) => known.1 = passed,
            None => self.news.actors.push((actor, passed)),
        }
        self.bell.emit(());
    }
}

#[derive(Default)]
pub(in crate::stage) struct Lookout {
    entries: BTreeMap<u64, Entry>,
    grid: Grid,
    last_key: u64,
    /// The entries up to this key have been looked at before.
    looked: u64,
    seen: BTreeMap<Entity, Sighting>,
    pub(super) frame: u64,
    /// The last press, until a trigger has answered it or the frame ends.
    pub(super) press: Option<u64>,
    presses: u64,
    script: Option<Script>,
}

pub(in crate::stage) type SharedLookout = Rc<RefCell<Lookout>>;

/// The tracked actors in a fixed order, and whether each has moved without a teleport.
fn survey() -> Vec<(Entity, Sighting, bool)> {
    let position = with_stage(|stage| Rc::clone(&stage.bindings.position.both));
    let mut all = with_world(|world| {
        let new: Vec<_> = world
            .query_mut::<Entity>()
            .with::<&Playable>()
            .without::<&Tracked>()
            .into_iter()
            .collect();
        new.into_iter().for_each(|player| _ = world.insert_one(player, Tracked::default()));
        let mut tracked = world.query::<(Entity, &mut Tracked, Option<&Playable>)>();
        let sight = |(actor, tracked, playable): (Entity, &mut Tracked, Option<&Playable>)| {
            let (at, playable) = (position.read(world, actor)?, playable.is_some());
            Some((
                actor,
                Sighting { at, playable, is_anyone: playable || tracked.is_anyone },
                std::mem::replace(&mut tracked.unbroken, true),
            ))
        };
        tracked.iter().filter_map(sight).collect::<Vec<_>>()
    });
    all.sort_by_key(|(actor, ..)| *actor);
    all
}

impl Lookout {
    fn look(&mut self, actors: Vec<(Entity, Sighting, bool)>) {
        (self.frame, self.press) = (self.frame + 1, None);
        let has_new = self.looked < self.last_key;
        let mut before = std::mem::take(&mut self.seen);
        for (actor, now, unbroken) in actors {
            let then = before.remove(&actor);
            if has_new || then.is_none_or(|then| then.at != now.at || then.playable != now.playable)
            {
                self.follow(actor, then, Some(now), unbroken);
            }
            self.seen.insert(actor, now);
        }
        before.into_iter().for_each(|(actor, then)| self.follow(actor, Some(then), None, false));
        self.looked = self.last_key;
    }

    /// Tells the triggers that a move concerns, in the order that it meets them.
    fn follow(
        &mut self,
        actor: Entity,
        then: Option<Sighting>,
        now: Option<Sighting>,
        unbroken: bool,
    ) {
        let sweep = then.zip(now).filter(|_| unbroken);
        let mut keys = Vec::new();
        match sweep {
            Some((then, now)) => self.grid.near([then.at, now.at], &mut keys),
            None => {
                then.into_iter().chain(now).for_each(|end| self.grid.near([end.at; 2], &mut keys))
            }
        }
        keys.sort_unstable();
        keys.dedup();
        let meet = |key: u64| {
            let entry = self.entries.get(&key)?;
            let holds = |end: Sighting| entry.answers_to(actor, end) && entry.area.contains(end.at);
            let is_old = key <= self.looked;
            let swept = || {
                let (then, now) =
                    sweep.filter(|(_, now)| is_old && entry.answers_to(actor, *now))?;
                entry.area.entered_at(then.at, now.at)
            };
            match (is_old && then.is_some_and(holds), now.is_some_and(holds)) {
                (true, true) => None,
                (true, false) => Some((-1.0, key, false)),
                (false, true) => Some((swept().unwrap_or(1.0), key, false)),
                (false, false) => Some((swept()?, key, true)),
            }
        };
        let mut met: Vec<_> = keys.into_iter().filter_map(meet).collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, key, passed) in met {
            self.entries
                .entry(key)
                .and_modify(|entry| entry.tell(actor, passed.then_some(self.frame)));
        }
    }

    fn offer_press(&mut self, actors: Vec<(Entity, Sighting, bool)>) {
        self.presses += 1;
        self.press = Some(self.presses);
        for (actor, now, _) in actors {
            let mut keys = Vec::new();
            self.grid.near([now.at; 2], &mut keys);
            keys.sort_unstable();
            for key in keys {
                if let Some(entry) = self.entries.get_mut(&key)
                    && entry.answers_to(actor, now)
                    && entry.area.contains(now.at)
                    && entry.news.press.is_none_or(|(press, _)| press != self.presses)
                {
                    entry.news.press = Some((self.presses, actor));
                    entry.bell.emit(());
                }
            }
        }
    }
}

impl View<'_> {
    /// The corners of each trigger's area, for a debugging display.
    pub fn trigger_areas(&self) -> Vec<Vec<[f32; 2]>> {
        self.stage().lookout.borrow().entries.values().map(|entry| entry.area.outline()).collect()
    }
}

async fn keep_watch(lookout: SharedLookout) {
    let mut presses = with_stage(|stage| stage.input.unlocked.listen());
    let interact = async {
        while let Some(button) = presses.next().await {
            if button == Button::Confirm {
                let actors = survey();
                lookout.borrow_mut().offer_press(actors);
            }
        }
    };
    let watch = each_frame(|_| {
        if lookout.borrow().entries.is_empty() {
            return ControlFlow::Break(());
        }
        let actors = survey();
        lookout.borrow_mut().look(actors);
        ControlFlow::Continue(())
    });
    watch.alongside(interact).await;
}

/// A trigger's place with the lookout, which it leaves when dropped.
pub(super) struct Post {
    pub lookout: SharedLookout,
    key: u64,
}

impl Post {
    pub fn new(area: Area, by: By, bell: Signal) -> Self {
        if let By::These(actors) = &by {
            actors.iter().for_each(|actor| _ = with_default(*actor, |_: &mut Tracked| ()));
        }
        let shared = with_stage(|stage| Rc::clone(&stage.lookout));
        if !shared.borrow().script.as_ref().is_some_and(Script::is_running) {
            let script =
                spawn(keep_watch(Rc::clone(&shared))).named("triggers").on_clock(&root_clock());
            shared.borrow_mut().script = Some(script);
        }
        let lookout = &mut *shared.borrow_mut();
        lookout.last_key += 1;
        lookout.grid.insert(lookout.last_key, area.bounds());
        lookout.entries.insert(lookout.last_key, Entry { area, by, news: News::default(), bell });
        Self { lookout: Rc::clone(&shared), key: lookout.last_key }
    }

    pub fn take_news(&self) -> News {
        let mut lookout = self.lookout.borrow_mut();
        lookout
            .entries
            .get_mut(&self.key)
            .map(|entry| std::mem::take(&mut entry.news))
            .unwrap_or_default()
    }

    /// Whether the actor was inside at the last look.
    pub fn holds(&self, actor: Entity) -> bool {
        let lookout = self.lookout.borrow();
        let found = lookout.entries.get(&self.key).zip(lookout.seen.get(&actor));
        found.is_some_and(|(entry, now)| {
            entry.answers_to(actor, *now) && entry.area.contains(now.at)
        })
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        let mut lookout = self.lookout.borrow_mut();
        if let Some(Entry { area, .. }) = lookout.entries.remove(&self.key) {
            lookout.grid.remove(self.key, area.bounds());
        }
    }
}
