//! The scopes of one director, and when each is dropped.
//!
//! A live script can be made again only by replaying the code that spawned it. So it *pins* every
//! scope above it. A finished iteration, or a root, is dropped as soon as nothing pins it.

use serde::{Deserialize, Serialize};

use super::entry::{NO_SCOPE, Number, Role, Scope, Tally};
use super::handles::HandleId;
use crate::util::RisingMap;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Scopes {
    /// A scope's number is greater than its parent's.
    all: RisingMap<Box<Scope>>,
    last_number: Number,
}

impl Scopes {
    pub fn next_number(&mut self) -> Number {
        self.last_number += 1;
        self.last_number
    }

    pub fn get(&self, id: Number) -> Option<&Scope> {
        self.all.get(id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: Number) -> Option<&mut Scope> {
        self.all.get_mut(id).map(Box::as_mut)
    }

    /// Parents come before their children.
    pub fn iter(&self) -> impl Iterator<Item = (Number, &Scope)> {
        self.all.iter().map(|(id, scope)| (id, &**scope))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Scope> {
        self.all.iter_mut().map(|(_, scope)| &mut **scope)
    }

    /// A scope and those above it, innermost first.
    pub fn ancestors(&self, id: Number) -> impl Iterator<Item = (Number, &Scope)> {
        let find = |id| Some((id, self.get(id)?));
        std::iter::successors(find(id), move |(_, scope)| find(scope.parent))
    }

    pub fn add(&mut self, parent: Number, role: Role) -> Number {
        let id = self.next_number();
        let tally = Tally::default();
        let scope = Scope { parent, role, entries: Vec::new(), branches: Vec::new(), tally };
        self.all.push(id, Box::new(scope));
        id
    }

    pub fn pin(&mut self, mut id: Number) {
        while let Some(scope) = self.get_mut(id) {
            scope.tally.pins += 1;
            if scope.tally.pins > 1 {
                return;
            }
            id = scope.parent;
        }
    }

    pub fn unpin(&mut self, mut id: Number) {
        while let Some(scope) = self.get_mut(id) {
            scope.tally.pins = scope.tally.pins.saturating_sub(1);
            if scope.tally.pins > 0 {
                return;
            }
            let parent = scope.parent;
            self.drop_if_unneeded(id);
            id = parent;
        }
    }

    /// Whether this is an iteration that its loop has moved on from.
    pub fn is_past_iteration(&self, id: Number) -> bool {
        let parent = self.get(id).and_then(|scope| self.get(scope.parent));
        matches!(parent, Some(Scope { role: Role::Loop { current, .. }, .. }) if *current != Some(id))
    }

    fn drop_if_unneeded(&mut self, id: Number) {
        let Some(scope) = self.get(id).filter(|scope| scope.tally.pins == 0) else {
            return;
        };
        if scope.parent == NO_SCOPE || self.is_past_iteration(id) {
            self.remove(id);
        }
    }

    /// Removes a scope and all beneath it. Returns the branches that they started by name.
    pub fn remove(&mut self, id: Number) -> Vec<HandleId> {
        let parent = self.get(id).map_or(NO_SCOPE, |scope| scope.parent);
        if let Some(parent) = self.get_mut(parent) {
            parent.tally.iterations.remove(&id);
        }
        let mut branches = Vec::new();
        // A chain of scripts that spawn each other may be too deep for recursion.
        let mut to_remove = Vec::new();
        let mut next = Some(id);
        while let Some(id) = next {
            if let Some(scope) = self.all.remove(id) {
                to_remove.extend(scope.entries.iter().filter_map(|entry| entry.event.child()));
                to_remove.extend(scope.tally.iterations);
                branches.extend(scope.branches);
            }
            next = to_remove.pop();
        }
        branches
    }

    /// Forgets what has happened in a scope. Returns the branches that it started by name.
    pub fn clear(&mut self, id: Number) -> Vec<HandleId> {
        let Some(scope) = self.get_mut(id) else {
            return Vec::new();
        };
        scope.tally.causes.clear();
        let mut branches = std::mem::take(&mut scope.branches);
        for entry in std::mem::take(&mut scope.entries) {
            if let Some(child) = entry.event.child() {
                branches.extend(self.remove(child));
            }
        }
        branches
    }

    /// Ends a loop's current iteration, and starts `next` if there is one.
    pub fn advance(&mut self, of_loop: Number, next: Option<Role>) -> Option<Number> {
        self.get(of_loop)?;
        let next = next.map(|role| self.add(of_loop, role));
        let scope = self.get_mut(of_loop)?;
        scope.tally.iterations.extend(next);
        if let Role::Loop { current, .. } = &mut scope.role
            && let Some(ended) = std::mem::replace(current, next)
        {
            self.drop_if_unneeded(ended);
        }
        next
    }

    /// Notes that a loop has ended or has been dropped.
    pub fn end_loop(&mut self, id: Number, keeps_last_iteration: bool) {
        if !keeps_last_iteration {
            self.advance(id, None);
        }
        let Some(scope) = self.get_mut(id) else {
            return;
        };
        if let Role::Loop { is_over, .. } = &mut scope.role {
            *is_over = true;
        }
        if scope.tally.iterations.is_empty() {
            self.all.remove(id);
        }
    }

    /// Gives a script's ending its place among the polls, unless it has one.
    pub fn date_ending(&mut self, id: Number) -> Number {
        let now = self.next_number();
        match self.get_mut(id).map(|scope| &mut scope.role) {
            Some(Role::Script { ended_at, .. }) => *ended_at.get_or_insert(now),
            _ => now,
        }
    }

    /// Notes that a script has ended. One with a fault is not replayed unless a child needs that,
    /// since it would have the fault again.
    pub fn end_script(&mut self, id: Number, has_faulted: bool) {
        self.date_ending(id);
        if has_faulted && self.get(id).is_some_and(|scope| scope.tally.pins == 1) {
            self.clear(id);
        }
        self.pass_on_size(id);
        self.unpin(id);
    }

    /// Counts an ended script's history towards those that keep it: its last live child, or else its
    /// spawner. Otherwise a script that respawns itself would grow with no warning.
    fn pass_on_size(&mut self, id: Number) {
        let Some(scope) = self.get(id) else {
            return;
        };
        let children = scope.entries.iter().filter_map(|entry| entry.event.child());
        let is_live = |child: &Number| self.get(*child).is_some_and(|it| it.tally.pins > 0);
        let heir = children.rev().find(is_live).unwrap_or(scope.parent);
        let Tally { bytes, is_known_large, .. } = scope.tally;
        if let Some(heir) = self.get_mut(heir) {
            heir.tally.bytes += bytes;
            heir.tally.is_known_large |= is_known_large;
        }
    }

    /// Checks scopes that were read from a file, and lists each loop's iterations.
    pub fn index(&mut self) -> Result<(), String> {
        let mut iterations = Vec::new();
        for (id, scope) in self.iter() {
            let parent = self.get(scope.parent).map(|parent| &parent.role);
            let fits = match (&scope.role, parent) {
                (Role::Call { .. }, _) => scope.parent == NO_SCOPE,
                (Role::Iteration { .. }, Some(Role::Loop { .. })) => {
                    iterations.push((scope.parent, id));
                    true
                }
                (Role::Iteration { .. }, _) | (_, None | Some(Role::Loop { .. })) => false,
                (Role::Script { .. } | Role::Loop { .. }, Some(_)) => true,
            };
            let mut children = scope.entries.iter().filter_map(|entry| entry.event.child());
            let owns_children =
                children.all(|child| self.get(child).is_none_or(|it| it.parent == id));
            if !fits || !owns_children || scope.parent >= id || id > self.last_number {
                return Err("its journals do not form a tree".to_owned());
            }
        }
        if self.last_number > Number::MAX / 4 {
            return Err("its journals are numbered too high".to_owned());
        }
        for (of_loop, id) in iterations {
            if let Some(scope) = self.get_mut(of_loop) {
                scope.tally.iterations.insert(id);
            }
        }
        Ok(())
    }

    /// Pins the scopes of the scripts that a load keeps, ends the others, and drops what is then
    /// not needed.
    pub fn keep_only(&mut self, is_kept: impl Fn(HandleId) -> bool) {
        let now = self.next_number();
        let mut kept = Vec::new();
        for (id, scope) in self.all.iter_mut() {
            match &mut scope.role {
                Role::Script { status, ended_at: None } if is_kept(*status) => kept.push(id),
                Role::Script { ended_at: ended_at @ None, .. } => *ended_at = Some(now),
                _ => {}
            }
        }
        for id in kept {
            self.pin(id);
        }
        let may_go = |scope: &Scope| match scope.role {
            Role::Call { .. } | Role::Iteration { .. } => scope.tally.pins == 0,
            Role::Script { .. } | Role::Loop { .. } => false,
        };
        let unpinned: Vec<_> = self.iter().filter(|(_, it)| may_go(it)).map(|(id, _)| id).collect();
        for id in unpinned {
            self.drop_if_unneeded(id);
        }
    }
}
