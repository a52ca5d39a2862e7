//! Finding what a save loses, by playing a game with and without loads.

use std::collections::BTreeMap;
use std::fmt;

use hecs::World;

use super::file::{self, Body};
use super::read::{Loaded, load};
use crate::director::api::director::Director;
use crate::director::diagnostics::Report;
use crate::director::time::to_duration;

/// How much of two long values is shown, on each side of where they part.
const SHOWN: usize = 60;

/// Where [`check`] found that a loaded game differs from one that never stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The frame after which it showed, counting from 0.
    pub frame: usize,
    /// The first value that differs, or why the game could not be saved or loaded.
    pub message: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after frame {}: {}", self.frame, self.message)
    }
}

impl std::error::Error for Mismatch {}

/// Plays a game twice for `count` frames: straight, and with a save and a load after every frame.
///
/// It finds what [`save`](Director::save) cannot see, such as the wall clock, a static, or a `Cell`
/// that one iteration of a loop hands to the next. `set_up` is as for [`load`], and `new_game`
/// starts a game on its director. `frame` gives the input of the frame with that number, and ticks.
///
/// ```
/// use downstage::prelude::*;
/// use downstage::save::{self, Saves, saved};
///
/// async fn count_down(_: ()) {
///     let mut left = 5;
///     // A load runs only the first and the last test again, so this counter is lost.
///     until(|| { left -= 1; left == 0 }).await;
/// }
///
/// let set_up = || {
///     let mut director = Director::new();
///     director.allow_saving(Saves::new("fuse", 1).script("count down", count_down));
///     director
/// };
/// let new_game = |director: &mut Director, _: &mut World| drop(director.spawn(saved("count down", ())));
/// let frame = |director: &mut Director, world: &mut World, _| director.tick(world, 0.1);
/// assert_eq!(save::check(set_up, new_game, frame, 10).unwrap_err().frame, 3);
/// ```
///
/// # Errors
/// The first frame after which the two games differ, or at which a save or a load fails.
pub fn check(
    set_up: impl Fn() -> Director,
    new_game: impl Fn(&mut Director, &mut World),
    frame: impl Fn(&mut Director, &mut World, usize),
    count: usize,
) -> Result<(), Mismatch> {
    let start = || {
        let (mut director, mut world) = (set_up(), World::new());
        new_game(&mut director, &mut world);
        (director, world)
    };
    let (mut straight, mut stopped) = (start(), start());
    for number in 0..count {
        let fail = |message: String| Mismatch { frame: number, message };
        let play = |(director, world): &mut (Director, World)| {
            frame(director, world, number);
            let bytes = director.save(world).map_err(|error| fail(error.to_string()))?;
            Ok((bytes, director.reports()))
        };
        let (expected, expected_reports) = play(&mut straight)?;
        let (found, reports) = play(&mut stopped)?;
        if let Some(message) =
            difference(&expected, &found).or_else(|| in_reports(&expected_reports, &reports))
        {
            return Err(fail(message));
        }
        let Loaded { mut director, world, restarted } =
            load(&found, &set_up).map_err(|error| fail(error.to_string()))?;
        if let Some(report) = restarted.first() {
            return Err(fail(format!("a script does not replay as it ran: {report}")));
        }
        for part in director.saves().iter().flat_map(|saves| &saves.parts) {
            if let Some(carry_over) = part.carry_over {
                carry_over(&stopped.0, &mut director);
            }
        }
        stopped = (director, world);
    }
    Ok(())
}

fn in_reports(expected: &[Report], found: &[Report]) -> Option<String> {
    // A handle that has been through a save no longer knows the line that made it.
    let list = |reports: &[Report]| {
        format!("{:?}", reports.iter().map(|it| (&it.name, &it.message)).collect::<Vec<_>>())
    };
    let (expected, found) = (list(expected), list(found));
    (expected != found).then(|| describe("the list of reports", Some(&expected), Some(&found)))
}

/// Names the first value that differs between two saves of a game: its time, a component, a
/// resource, or what a script waits for. [`check`] is built on it.
///
/// ```
/// use downstage::prelude::*;
/// use downstage::save::{Saves, difference};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.allow_saving(Saves::new("coins", 1).resource::<u32>("coins"));
/// director.insert_resource(1_u32);
/// let before = director.save(&mut world)?;
/// director.insert_resource(2_u32);
/// let after = director.save(&mut world)?;
/// assert_eq!(difference(&before, &before), None);
/// assert_eq!(difference(&before, &after).unwrap(), "`coins` is 2, and should be 1");
/// # Ok::<(), downstage::save::Error>(())
/// ```
#[doc(hidden)]
pub fn difference(expected: &[u8], found: &[u8]) -> Option<String> {
    let (expected, found) = match (file::read(expected), file::read(found)) {
        (Ok(expected), Ok(found)) => (expected, found),
        (Err(error), _) | (_, Err(error)) => return Some(error.to_string()),
    };
    let (own, other) = (values(&expected), values(&found));
    let lookup: [BTreeMap<_, _>; 2] =
        [&own, &other].map(|all| all.iter().map(|(name, text)| (name, &**text)).collect());
    for (name, _) in own.iter().chain(&other) {
        let [expected, found] = lookup.each_ref().map(|all| all.get(name).copied());
        if !expected.zip(found).is_some_and(|(expected, found)| is_same(expected, found)) {
            return Some(describe(name, expected, found));
        }
    }
    // What only the host holds is in one of the two saves alone.
    let shared = expected.handles.objects.iter();
    let mut pairs = shared.filter_map(|(id, own)| Some((id, own, found.handles.objects.get(id)?)));
    let (id, own, other) = pairs.find(|(_, own, other)| !is_same(own, other))?;
    Some(describe(&format!("the shared object {id}"), Some(own), Some(other)))
}

fn values(body: &Body) -> Vec<(String, String)> {
    let mut values =
        vec![("the time".to_owned(), format!("{:?}", to_duration(body.engine.clocks.now)))];
    for archetype in &body.world.archetypes {
        for (entity, texts) in &archetype.rows {
            values.push((format!("entity {entity:?}"), "there".to_owned()));
            for (name, text) in archetype.components.iter().zip(texts) {
                values.push((format!("the `{name}` of entity {entity:?}"), text.clone()));
            }
        }
    }
    values.extend(body.parts.iter().map(|(name, text)| (format!("`{name}`"), text.clone())));
    // One that starts again is meant to differ.
    for task in body.engine.tasks.iter().filter(|task| task.resumes()) {
        let name = task.name.as_deref().unwrap_or("unnamed");
        values.push((format!("the script `{name}` ({})", task.status), task.describe()));
    }
    values
}

/// A hash map lists its entries in another order in each run.
fn is_same(one: &str, other: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    let parsed = |text: &str| ron::from_str::<ron::Value>(text).ok();
    one == other
        || (sorted(one) == sorted(other) && parsed(one).is_some_and(|it| Some(it) == parsed(other)))
}

fn describe(name: &str, expected: Option<&str>, found: Option<&str>) -> String {
    let [expected, found] = [expected, found].map(|text| text.unwrap_or("missing"));
    let alike = expected.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
    let skipped = alike.saturating_sub(SHOWN);
    let part = |text: &str| {
        let shown: String = text.chars().skip(skipped).take(2 * SHOWN).collect();
        let is_cut = text.chars().nth(skipped + 2 * SHOWN).is_some();
        format!("{}{shown}{}", if skipped > 0 { "…" } else { "" }, if is_cut { "…" } else { "" })
    };
    format!("{name} is {}, and should be {}", part(found), part(expected))
}
