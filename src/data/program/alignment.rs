//! Finding where each instruction of an older version of a script is now, as a diff would.
//!
//! It is better to find no place than a wrong one, since a load can then say so.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Past this product of their lengths, two stretches that differ are not compared.
const MAX_WORK: usize = 1 << 28;

/// Stands for one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub(crate) struct Mark {
    /// Its verb or keyword. Only a verb's is odd.
    pub kind: u32,
    /// All that it says.
    pub wording: u32,
    /// The options, conditions and arms that it is inside.
    pub context: u32,
}

impl From<[u32; 3]> for Mark {
    fn from([kind, wording, context]: [u32; 3]) -> Self {
        Self { kind, wording, context }
    }
}

impl From<Mark> for [u32; 3] {
    fn from(Mark { kind, wording, context }: Mark) -> Self {
        [kind, wording, context]
    }
}

impl Mark {
    pub fn is_verb(self) -> bool {
        self.kind % 2 == 1
    }
}

/// Where an instruction is in the new version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Same(usize),
    /// It has changed or has gone, and this is what stands in its place.
    Changed(usize),
    Gone,
}

/// A stretch of the old version, and the stretch of the new one that has replaced it.
#[derive(Clone)]
struct Gap {
    old: Range<usize>,
    new: Range<usize>,
}

struct Aligner<'a> {
    old: &'a [Mark],
    new: &'a [Mark],
    places: Vec<Place>,
    /// Which of the new instructions are the same as an old one.
    is_taken: Vec<bool>,
}

/// The place of each old instruction, and then of the old end.
pub(crate) fn align(old: &[Mark], new: &[Mark]) -> Vec<Place> {
    let (places, is_taken) = (vec![Place::Gone; old.len()], vec![false; new.len()]);
    let mut aligner = Aligner { old, new, places, is_taken };
    // Two branches often have the same lines, so the context counts for as long as it can.
    let whole = Gap { old: 0..old.len(), new: 0..new.len() };
    let gaps = aligner.match_in_order(&whole, |mark| (mark.wording, mark.context));
    aligner.match_moved();
    for gap in gaps {
        for rest in aligner.match_in_order(&gap, |mark| mark.wording) {
            aligner.guess(&rest);
        }
    }
    aligner.places.push(Place::Same(new.len()));
    aligner.places
}

impl Aligner<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        if self.places[old] == Place::Gone && !self.is_taken[new] {
            self.places[old] = Place::Same(new);
            self.is_taken[new] = true;
        }
    }

    /// Pairs the instructions whose keys a diff finds equal, and returns the gaps between them.
    fn match_in_order<K: Hash + Ord>(&mut self, gap: &Gap, key: fn(&Mark) -> K) -> Vec<Gap> {
        let old: Vec<_> = self.old[gap.old.clone()].iter().map(key).collect();
        let new: Vec<_> = self.new[gap.new.clone()].iter().map(key).collect();
        if is_too_different(&old, &new) {
            return Vec::new();
        }
        let shift = |range: Range<usize>, by: usize| range.start + by..range.end + by;
        let (mut gaps, mut is_open): (Vec<Gap>, _) = (Vec::new(), false);
        let mut reached = (gap.old.start, gap.new.start);
        for op in capture_diff_slices(Algorithm::Patience, &old, &new) {
            let (tag, old, new) = op.as_tag_tuple();
            let (old, new) = (shift(0..old.len(), reached.0), shift(0..new.len(), reached.1));
            reached = (old.end, new.end);
            match gaps.last_mut() {
                _ if tag == DiffTag::Equal => old.zip(new).for_each(|(a, b)| self.pair(a, b)),
                Some(last) if is_open => (last.old.end, last.new.end) = reached,
                _ => gaps.push(Gap { old, new }),
            }
            is_open = tag != DiffTag::Equal;
        }
        gaps
    }

    /// Pairs what has only been moved, such as the options of a menu.
    fn match_moved(&mut self) {
        let key = |mark: Mark| (mark.wording, mark.context);
        let mut left: HashMap<_, [VecDeque<usize>; 2]> = HashMap::new();
        for at in (0..self.old.len()).filter(|at| self.places[*at] == Place::Gone) {
            left.entry(key(self.old[at])).or_default()[0].push_back(at);
        }
        for at in (0..self.new.len()).filter(|at| !self.is_taken[*at]) {
            left.entry(key(self.new[at])).or_default()[1].push_back(at);
        }
        for [old, new] in left.into_values().filter(|[old, new]| old.len() == new.len()) {
            for (old, new) in old.into_iter().zip(new) {
                self.pair(old, new);
            }
        }
    }

    /// Finds a place for what has been reworded or removed, if there is just one.
    fn guess(&mut self, gap: &Gap) {
        let (old, new) = (&self.old[gap.old.clone()], &self.new[gap.new.clone()]);
        let kinds = |marks: &[Mark]| marks.iter().map(|mark| mark.kind).collect::<Vec<_>>();
        let is_only_reworded = kinds(old) == kinds(new);
        let has_neighbours = old.len() < self.old.len();
        // With a block in the gap, its start may be in another branch.
        let is_straight = old.iter().all(|mark| mark.is_verb());
        let [only_old, only_new] = [old, new].map(only_of_their_kind);

        for (offset, mark) in old.iter().enumerate() {
            let is_in_context = |offset: &usize| new[*offset].context == mark.context;
            let namesake = only_old.get(&mark.kind).and(only_new.get(&mark.kind)).copied();
            let found = if is_only_reworded {
                Some(offset)
            } else if let Some(found) = namesake.filter(is_in_context)
                && (has_neighbours || !mark.is_verb())
            {
                Some(found)
            } else if is_straight && has_neighbours && new.is_empty() {
                Some(0)
            } else if is_straight && offset == 0 && (has_neighbours || old.len() == 1) {
                new.first().map(|_| 0).filter(is_in_context)
            } else {
                None
            };
            let place = &mut self.places[gap.old.start + offset];
            if let Some(found) = found.filter(|_| *place == Place::Gone) {
                *place = Place::Changed(gap.new.start + found);
            }
        }
    }
}

/// A diff takes time by the square of what differs, and a damaged save may make that anything.
fn is_too_different<K: PartialEq>(old: &[K], new: &[K]) -> bool {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    (old.len() - tail).saturating_mul(new.len() - tail) > MAX_WORK
}

/// The offset of each instruction that is the only one of its kind.
fn only_of_their_kind(marks: &[Mark]) -> HashMap<u32, usize> {
    let mut offsets = HashMap::<_, Option<usize>>::new();
    for (offset, mark) in marks.iter().enumerate() {
        offsets.entry(mark.kind).and_modify(|only| *only = None).or_insert(Some(offset));
    }
    offsets.into_iter().filter_map(|(kind, only)| Some((kind, only?))).collect()
}
