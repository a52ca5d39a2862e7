//! Finding the statements that nothing can reach.

use std::collections::BTreeMap;

use super::compile::Compiler;
use crate::data::program::code::{Address, Code, Op};
use crate::data::program::expression::Expression;

/// Whether each instruction, and then the script's end, can be reached.
fn reached(code: &Code) -> Vec<bool> {
    let mut reached = vec![false; code.ops.len() + 1];
    let mut to_visit = vec![0];
    if code.is_pilot {
        to_visit.extend(code.entries.iter().map(|(_, address)| *address));
    }
    // From the end of each statement that a `together` or a `first` waits for, to the block's end.
    let mut arm_ends = BTreeMap::<Address, Address>::new();
    while let Some(at) = to_visit.pop() {
        if std::mem::replace(&mut reached[at], true) {
            continue;
        }
        let Some((op, _)) = code.ops.get(at) else {
            continue;
        };
        match op {
            Op::Call(_) | Op::Count(..) => to_visit.push(at + 1),
            Op::Jump(to) => to_visit.push(*to),
            Op::JumpUnless(condition, to) => match &**condition {
                Expression::Value(value) => {
                    to_visit.push(if value.is_true() { at + 1 } else { *to })
                }
                _ => to_visit.extend([at + 1, *to]),
            },
            Op::Again(_, to) => to_visit.extend([at + 1, *to]),
            Op::Fork(fork) => {
                let listened = || fork.arms.iter().filter(|arm| arm.listened);
                arm_ends.extend(listened().map(|arm| (arm.end, fork.end)));
                to_visit.extend(fork.arms.iter().map(|arm| arm.start));
                if listened().next().is_none() {
                    to_visit.push(fork.end);
                }
            }
            Op::Choice(choice) => {
                to_visit.extend(choice.options.iter().map(|option| option.start));
                if !choice.options.iter().any(|option| option.is_always_open()) {
                    to_visit.push(choice.end);
                }
            }
            #[cfg(feature = "ink")]
            Op::Ink(_) => to_visit.push(at + 1),
            Op::Switch(_) => {}
            Op::Stop => to_visit.extend(arm_ends.get(&at)),
        }
    }
    reached
}

impl Compiler<'_> {
    /// Warns at the start of each stretch of statements that can never run.
    pub fn warn_of_unreachable(&mut self) {
        // A line with an error has left no proper instruction.
        if self.binder.problems.has_errors() {
            return;
        }
        let reached = reached(&self.code);
        let mut was_reached = true;
        for (address, span) in &self.statements {
            if was_reached && !reached[*address] {
                self.binder
                    .problems
                    .warning(self.binder.text, span.clone(), "nothing can reach this line")
                    .help("look above for a `stop`, a jump, or a loop with no `break`");
            }
            was_reached = reached[*address];
        }
    }
}
