//! Judging a path on which nothing new happens any more.
//!
//! Only the first script, with what it calls, has to end. Pilots and started scripts may loop or
//! listen for as long as the game lasts.

use std::collections::HashSet;

use downstage::data::{Playbook, ScriptLine};
use downstage::stage::Playable;
use downstage::stage::prelude::*;
use downstage::{WaitInfo, WaitKind};

use super::coverage::Coverage;
use crate::arguments::LONGEST;

/// Why a script is on a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The first script can never go on.
    Endless,
    /// The first script waits for what the player may yet do.
    UpToPlayer,
    /// The first script goes round a loop.
    Looping,
    /// Another script waits for what does not come on this path.
    Listening,
}

/// Whether a line waits for a button or for the game, neither of which `--choose` can stand in for.
pub fn needs_host(line: &ScriptLine) -> bool {
    matches!(line.verb.as_deref(), Some("waitbutton" | "handover"))
}

fn is_wait(line: &ScriptLine) -> bool {
    line.verb.as_deref().is_some_and(|verb| verb.starts_with("wait")) && !needs_host(line)
}

/// The first script and those that it is calling, by name.
fn called_scripts(director: &Director) -> HashSet<String> {
    let mut scripts = director.inspect().into_iter();
    scripts.find(|script| script.depth == 0 && script.name == "downstage");
    scripts.take_while(|script| script.depth > 0).map(|script| script.name).collect()
}

/// The waits that will end by themselves. One that outlasts the longest `run` counts as endless.
pub fn timers(director: &Director) -> Vec<WaitInfo> {
    let waits = director.inspect().into_iter().flat_map(|script| script.waits);
    waits.filter(|wait| wait.left.is_some_and(|left| left.as_secs_f64() <= LONGEST)).collect()
}

fn can_player_act(director: &mut Director, world: &mut World, coverage: &Coverage) -> bool {
    let has_player = world.query_mut::<&Playable>().into_iter().len() > 0;
    let stage = Stage::of(director);
    let can_set_off = (has_player || coverage.has_idle_handler()) && !stage.is_input_locked();
    can_set_off || stage.is_player_needed()
}

/// Gives lines by their index.
pub fn judge(
    director: &mut Director,
    world: &mut World,
    book: &Playbook,
    coverage: &Coverage,
) -> Vec<(Verdict, usize)> {
    let lines = coverage.probe.lines();
    let called = called_scripts(director);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for bookmark in book.bookmarks(director).iter().filter(|it| it.actor.is_none()) {
        let is_here = |at: &usize| {
            let line = &lines[*at];
            bookmark.lines.contains(&line.line) && line.file == bookmark.file
        };
        let list = if called.contains(&bookmark.script) { &mut own } else { &mut others };
        list.extend((0..lines.len()).filter(is_here));
    }
    let now = director.clock().now();
    let timers = timers(director);
    let is_repeating = |at: usize| {
        let is_here = |wait: &WaitInfo| wait.line == lines[at].line && wait.file == lines[at].file;
        // A slow loop may not have come round lately, but a `wait` for a time always ends.
        coverage.is_repeating(at, now)
            || is_wait(&lines[at])
                && timers.iter().any(|it| it.kind == WaitKind::Time && is_here(it))
    };
    let is_stuck_waiting = |at: &usize| is_wait(&lines[*at]) && !is_repeating(*at);
    let is_up_to_player = can_player_act(director, world, coverage);

    let mut verdicts = Vec::new();
    if !is_up_to_player {
        verdicts
            .extend(others.into_iter().filter(is_stuck_waiting).map(|at| (Verdict::Listening, at)));
    }
    let mut stuck: Vec<_> = own.iter().copied().filter(is_stuck_waiting).collect();
    if stuck.is_empty() {
        if let Some(at) = own.iter().rfind(|at| is_repeating(**at)) {
            verdicts.push((Verdict::Looping, *at));
        } else if !own.iter().any(|at| needs_host(&lines[*at])) {
            // It is in a verb that never ends, such as `follow`.
            let is_action = |at: &&usize| lines[**at].verb.as_ref().is_some_and(|it| it != "call");
            stuck.extend(own.iter().find(is_action));
        }
    }
    let verdict = if is_up_to_player { Verdict::UpToPlayer } else { Verdict::Endless };
    verdicts.extend(stuck.into_iter().map(|at| (verdict, at)));
    verdicts
}
