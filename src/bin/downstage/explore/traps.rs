//! Finding a question after which the story only ever asks more.

use std::collections::HashMap;

use super::way::Way;

/// The states in which a question is asked, and how they lead to each other.
#[derive(Default)]
pub struct Questions {
    /// Each state's index, by its fingerprint. They count up, so shorter ways have lower ones.
    indices: HashMap<u128, usize>,
    states: Vec<State>,
    /// Those with an answer that leads to no more questions.
    exits: Vec<usize>,
}

struct State {
    answers: Vec<usize>,
    /// The states that lead to it.
    sources: Vec<usize>,
}

impl Questions {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Notes that a state follows another. Gives its index if it is new.
    pub fn add(
        &mut self,
        fingerprint: u128,
        from: Option<usize>,
        answers: &[usize],
    ) -> Option<usize> {
        let new = self.states.len();
        let index = *self.indices.entry(fingerprint).or_insert(new);
        if index == new {
            self.states.push(State { answers: answers.to_vec(), sources: Vec::new() });
        }
        self.states[index].sources.extend(from);
        (index == new).then_some(new)
    }

    pub fn add_exit(&mut self, from: Option<usize>) {
        self.exits.extend(from);
    }

    /// The shortest way to a state that leads to no exit. It means that only once all are known.
    pub fn trap(mut self) -> Option<Way> {
        let mut has_way_out = vec![false; self.states.len()];
        while let Some(index) = self.exits.pop() {
            if !std::mem::replace(&mut has_way_out[index], true) {
                self.exits.extend(&self.states[index].sources);
            }
        }
        let index = has_way_out.iter().position(|has| !has)?;
        Some(Way { answers: self.states.swap_remove(index).answers, length: None })
    }
}
