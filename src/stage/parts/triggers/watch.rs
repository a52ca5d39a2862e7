//! Following the actors, and telling the triggers that they enter, leave or pass through.
//!
//! *Observing* an actor notes where it is and who moved it. *Testing* it compares the way that it
//! has come with the triggers. What scripts move is tested only at the steps of a fixed grid of
//! time, so the frame rate changes nothing. What the host moves is tested at the frame end.

use std::collections::BTreeMap;

use super::bounce::Hops;
use super::entry::{ActorChange, ActorSample, Entry, TriggerKey};
use super::{Entries, TriggerSystem};
use crate::internal::{GridStep, WeakEntity};
use crate::stage::base::guard::Panicked;
use crate::stage::components::tracked::{Arrival, Tracked, Waypoint};

/// When the actors are looked at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// As the watch begins in mid-frame.
    Start,
    /// Before any script has run, so that every change is the host's.
    TickStart,
    Step(GridStep),
    FrameEnd,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Mover {
    Host,
    #[default]
    Script,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Seen {
    /// As it was last tested.
    tested: Option<ActorSample>,
    /// As it was last observed. `None` once it is gone.
    latest: Option<ActorSample>,
    /// The corners and teleports between the two.
    trail: Vec<Waypoint>,
    /// Its trail begins wherever a look happened to find it, which depends on the frame rate.
    is_found_late: bool,
    has_moved: bool,
    last_mover: Mover,
    inside: Vec<TriggerKey>,
    /// The newest trigger at its last test. Newer ones were not there as it moved.
    last_key: TriggerKey,
    /// [`Watch::version`] at its last test.
    version: u64,
    /// The last look that found it.
    found_in: u64,
    hops: Hops,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Watch {
    seen: BTreeMap<WeakEntity, Seen>,
    looks: u64,
    /// The look with which the watch last began.
    first_look: u64,
    /// Goes up when a trigger comes or moves, since actors at rest may then be inside it.
    version: u64,
    /// The last version that did not come at the host's bidding.
    timed_version: u64,
}

/// A straight stretch of an actor's way.
struct Leg<'a> {
    ends: [[f32; 2]; 2],
    /// It says which map the leg is on.
    sample: &'a ActorSample,
}

impl Watch {
    pub fn looks(&self) -> u64 {
        self.looks
    }

    pub fn note_change(&mut self, is_timed: bool) {
        self.version += 1;
        if is_timed {
            self.timed_version = self.version;
        }
    }

    pub fn forget_actors(&mut self) {
        self.seen.clear();
        self.first_look = self.looks + 1;
    }
}

impl TriggerSystem {
    /// Starts a look. Observe every tracked actor next, and then finish it.
    pub fn begin_look(&mut self) {
        self.watch.looks += 1;
    }

    pub fn observe(
        &mut self,
        moment: Moment,
        actor: WeakEntity,
        sample: Result<ActorSample, Panicked>,
        tracked: &mut Tracked,
    ) {
        let seen = self.watch.seen.entry(actor).or_default();
        seen.found_in = self.watch.looks;
        // It stays where it was last seen, so that it does not seem to leave.
        let Ok(now) = sample else {
            return;
        };
        let is_new = seen.latest.is_none();
        if is_new {
            seen.last_key = self.entries.last_key;
            seen.is_found_late =
                !tracked.is_scripted && matches!(moment, Moment::Step(_) | Moment::FrameEnd);
        }
        if self.watch.looks == self.watch.first_look {
            // A teleport from before the watch began matters only if the actor is still there.
            tracked.trail.retain(|point| point.at == now.at);
        }
        tracked.is_watched = true;

        let rested_at = seen.latest.as_ref().map(|latest| latest.at);
        let is_move =
            |point: &Waypoint| point.arrival != Arrival::Moved || Some(point.at) != rested_at;
        let has_trail = tracked.trail.iter().any(is_move);
        for point in tracked.trail.drain(..) {
            if seen.trail.last() != Some(&point) {
                seen.trail.push(point);
            }
        }
        if !has_trail && seen.latest.as_ref() == Some(&now) {
            return;
        }
        let is_scripted = has_trail || (is_new && tracked.is_scripted);
        seen.last_mover = Mover::Script;
        if matches!(moment, Moment::Start | Moment::TickStart) {
            seen.trail.push(Waypoint { at: now.at, arrival: Arrival::Moved });
        }
        if moment == Moment::TickStart && !is_scripted {
            seen.last_mover = Mover::Host;
        }
        seen.has_moved = true;
        seen.latest = Some(now);
    }

    /// Tests the actors that are due at this moment. Returns whether there were any.
    pub fn finish_look(&mut self, moment: Moment) -> bool {
        let Self { entries, watch, .. } = self;
        let mut has_anchor_moved = false;
        for (actor, seen) in &mut watch.seen {
            if seen.found_in != watch.looks && seen.latest.take().is_some() {
                seen.has_moved = true;
                seen.trail.clear();
                let is_hosts = moment == Moment::TickStart;
                seen.last_mover = if is_hosts { Mover::Host } else { Mover::Script };
            }
            if seen.has_moved && seen.is_due(moment) {
                let place = seen.latest.as_ref().map(|now| (now.at, now.map.as_ref()));
                has_anchor_moved |= entries.follow(*actor, place);
            }
        }
        if has_anchor_moved {
            watch.note_change(moment != Moment::FrameEnd);
        }

        let mut has_tested = false;
        watch.seen.retain(|actor, seen| {
            let is_outdated = seen.has_moved || seen.version < watch.version;
            let meets_timed =
                matches!(moment, Moment::Step(_)) && seen.version < watch.timed_version;
            let needs_test = meets_timed || (is_outdated && seen.is_due(moment));
            if !needs_test {
                return true;
            }
            has_tested = true;
            seen.test(*actor, entries, moment, watch.looks);
            seen.version = watch.version;
            seen.latest.is_some()
        });
        has_tested
    }
}

impl Seen {
    fn is_due(&self, moment: Moment) -> bool {
        match moment {
            Moment::Start | Moment::TickStart => false,
            Moment::Step(_) => self.last_mover == Mover::Script,
            Moment::FrameEnd => self.last_mover == Mover::Host,
        }
    }

    fn legs(&self) -> Vec<Leg<'_>> {
        let Some(now) = self.latest.as_ref().filter(|_| !self.is_found_late) else {
            return Vec::new();
        };
        let last_warp = self.trail.iter().rposition(|point| point.arrival == Arrival::Warped);
        let end = Waypoint { at: now.at, arrival: Arrival::Moved };
        let mut from = self.tested.as_ref().map(|then| then.at);
        let mut legs = Vec::new();
        for (index, point) in self.trail.iter().chain([&end]).enumerate() {
            if let Some(from) = from.filter(|from| *from != point.at)
                && point.arrival == Arrival::Moved
            {
                let is_before_warp = last_warp.is_some_and(|warp| index < warp);
                let sample = self.tested.as_ref().filter(|_| is_before_warp).unwrap_or(now);
                legs.push(Leg { ends: [from, point.at], sample });
            }
            from = Some(point.at);
        }
        legs
    }

    /// How far along its way the actor is first inside a trigger: a leg's index, and a share of it.
    fn entered_at(actor: WeakEntity, legs: &[Leg<'_>], entry: &Entry) -> Option<(usize, f32)> {
        let met = legs.iter().enumerate().filter(|(_, leg)| entry.answers_to(actor, leg.sample));
        met.filter_map(|(index, leg)| {
            Some((index, entry.area.entered_at(leg.ends[0], leg.ends[1])?))
        })
        .next()
    }

    /// Tells the triggers that its way concerns, in the order that it meets them.
    fn test(&mut self, actor: WeakEntity, entries: &mut Entries, moment: Moment, look: u64) {
        let legs = self.legs();
        let mut keys = self.inside.clone();
        let ends = self.latest.iter().map(|now| [now.at; 2]);
        for bounds in legs.iter().map(|leg| leg.ends).chain(ends) {
            entries.near(bounds, &mut keys);
        }
        let landing = self.trail.iter().rfind(|point| point.arrival != Arrival::Moved).copied();

        let mut inside = Vec::new();
        let mut met = Vec::new();
        for (key, entry) in keys.iter().filter_map(|key| entries.by_key.get_key_value(key)) {
            let is_inside = self.latest.as_ref().is_some_and(|now| entry.holds(actor, now));
            if is_inside {
                inside.push(*key);
            }
            let is_warped_in = landing.is_some_and(|point| {
                point.arrival == Arrival::Warped && entry.area.contains(point.at)
            });
            let swept = || {
                let counts = *key <= self.last_key && !is_warped_in;
                Self::entered_at(actor, &legs, entry).filter(|_| counts)
            };
            // Those that it leaves come first, and those that it is only put in come last.
            let order = match (self.inside.contains(key), is_inside) {
                (true, true) => None,
                (true, false) => Some((0, -1.0)),
                (false, true) => swept().or(Some((legs.len(), 0.0))),
                (false, false) => swept(),
            };
            if let Some(order) = order {
                let has_passed = !is_inside && !self.inside.contains(key);
                let passed_in = has_passed.then_some(look);
                met.push((order, *key, ActorChange { actor, is_inside, is_warped_in, passed_in }));
            }
        }
        met.sort_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let was_placed = landing.is_some_and(|point| point.arrival == Arrival::Placed);
        for (_, key, change) in met {
            if was_placed
                && change.is_inside
                && let Moment::Step(step) = moment
            {
                self.hops.note(key, step, entries);
            }
            if let Some(entry) = entries.by_key.get_mut(&key) {
                entry.tell(change);
            }
        }
        self.inside = inside;
        self.tested.clone_from(&self.latest);
        self.trail.clear();
        self.has_moved = false;
        self.is_found_late = false;
        self.last_key = entries.last_key;
    }
}

#[cfg(feature = "data")]
impl TriggerSystem {
    /// Whether any trigger may answer to an actor that is no player.
    pub fn may_answer_to(&self, actor: WeakEntity) -> bool {
        self.entries.by_key.values().any(|entry| match &entry.by {
            super::entry::By::Players => false,
            super::entry::By::Anyone => true,
            super::entry::By::These(actors) => actors.contains(&actor),
        })
    }

    /// Adds which triggers there are, who is in them, and the moves that are yet to be tested.
    pub fn digest(
        &self,
        epoch: crate::internal::WorldEpoch,
        extras: &std::collections::HashSet<hecs::Entity>,
        digest: &mut crate::stage::base::digest::Digest,
    ) {
        let entries = &self.entries.by_key;
        for entry in entries.values() {
            digest.add(&entry.label);
        }
        // Keys only count up, so a trigger's place in the list stands for it.
        let rank = |key: &TriggerKey| entries.range(..key).count();
        for (actor, seen) in &self.watch.seen {
            if actor.get_in(epoch).is_some_and(|actor| extras.contains(&actor)) {
                continue;
            }
            let tested = seen.tested.as_ref().map(|then| (then.at, &then.map));
            let inside: Vec<_> = seen.inside.iter().map(rank).collect();
            let id = actor.get_in(epoch).map(|actor| actor.id());
            digest.add((id, tested, &seen.trail, seen.has_moved, inside));
        }
    }
}
