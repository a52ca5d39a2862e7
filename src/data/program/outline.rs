//! What a save remembers of a script's code: enough to find its place again after an edit.
//!
//! These hashes are a part of the save format. They cover what a statement says, and no address or
//! line, so that an edit changes only the marks of the statements that it touches.

use super::alignment::Mark;
use super::code::{Choice, Code, Op, Outline};
use super::expression::{Expression, Query};
use super::operand::Operand;
use crate::stage::Value;
use crate::util::StableHash;

impl Code {
    pub(crate) fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let marks = marks(self);
            let numbers = marks.iter().flat_map(|mark| <[u32; 3]>::from(*mark).map(u64::from));
            Outline { hash: numbers.fold(StableHash::new(), StableHash::number).finish(), marks }
        })
    }
}

fn marks(code: &Code) -> Vec<Mark> {
    let mark = |((op, _), context): (&(Op, u32), u32)| Mark {
        kind: (StableHash::new().text(kind(op)).finish() as u32 & 0xfffe)
            | u32::from(matches!(op, Op::Call(_))),
        wording: of_op(op).finish() as u32,
        context,
    };
    code.ops.iter().zip(contexts(code)).map(mark).collect()
}

fn kind(op: &Op) -> &str {
    match op {
        Op::Call(call) => &call.overload.name,
        Op::Jump(_) => "jump",
        Op::JumpUnless(..) => "if",
        Op::Count(..) => "repeat",
        Op::Again(..) => "again",
        Op::Fork(_) => "fork",
        Op::Choice(_) => "choice",
        Op::Switch(_) => "switch",
        #[cfg(feature = "ink")]
        Op::Ink(_) => "ink",
        Op::Stop => "stop",
    }
}

/// For each instruction, the sum of the hashes of the blocks round it.
fn contexts(code: &Code) -> impl Iterator<Item = u32> {
    // A block changes the sum only at its two ends, however long it is.
    let mut changes = vec![0_u32; code.ops.len() + 1];
    let mut enclose = |start: usize, end: usize, hash: StableHash| {
        if start < end && end < changes.len() {
            changes[start] = changes[start].wrapping_add(hash.finish() as u32);
            changes[end] = changes[end].wrapping_sub(hash.finish() as u32);
        }
    };
    for (at, (op, _)) in code.ops.iter().enumerate() {
        match op {
            Op::JumpUnless(_, end) | Op::Again(_, end) => enclose(at + 1, *end, of_op(op)),
            Op::Fork(fork) => {
                for (index, arm) in (0..).zip(&fork.arms) {
                    enclose(arm.start, arm.end, StableHash::new().number(index));
                }
            }
            Op::Choice(choice) => {
                let ends = choice.options.iter().skip(1).map(|next| next.start).chain([choice.end]);
                for (option, end) in choice.options.iter().zip(ends) {
                    enclose(option.start, end, of_operand(StableHash::new(), &option.text));
                }
            }
            _ => {}
        }
    }
    changes.into_iter().scan(0_u32, |sum, change| {
        *sum = sum.wrapping_add(change);
        Some(*sum)
    })
}

fn of_op(op: &Op) -> StableHash {
    let hash = StableHash::new().text(kind(op));
    match op {
        Op::Call(call) => call.operands.iter().fold(hash, of_operand),
        Op::JumpUnless(condition, _) => of_expression(hash, condition),
        Op::Count(_, times) => of_operand(hash, times),
        Op::Fork(fork) => {
            let hash = hash.number(fork.is_race.into());
            fork.arms.iter().fold(hash, |hash, arm| hash.number(arm.listened.into()))
        }
        Op::Choice(choice) => of_choice(hash, choice),
        Op::Switch(name) => hash.text(name),
        _ => hash,
    }
}

/// The answer is an index, so a menu is the same only with the same options.
fn of_choice(hash: StableHash, choice: &Choice) -> StableHash {
    let hash = choice.speaker.iter().chain(&choice.prompt).fold(hash, of_operand);
    choice.options.iter().fold(hash, |hash, option| {
        let hash = of_operand(hash, &option.text).number(option.once.is_some().into());
        option.condition.iter().fold(hash, of_expression)
    })
}

fn of_value(hash: StableHash, value: &Value) -> StableHash {
    hash.text(&value.to_string())
}

fn of_operand(hash: StableHash, operand: &Operand) -> StableHash {
    match operand {
        Operand::Value(value) => of_value(hash, value),
        Operand::Shown(text) => hash.text(text.written()),
        Operand::Computed(computed) => of_expression(hash, &computed.formula.expression),
        Operand::Variable(word)
        | Operand::Local(word, _)
        | Operand::Name(word)
        | Operand::Actor(word)
        | Operand::Timed(word, _)
        | Operand::Ease(word, _)
        | Operand::Credits(word, _)
        | Operand::Code(word, _) => hash.text(word),
        Operand::Myself | Operand::Entity(_) => hash.text("self"),
        Operand::Seconds(secs) => hash.number(secs.to_bits()),
        Operand::Facing(facing) => hash.text(&facing.to_string()),
        Operand::Color(color) => hash.number(u32::from_be_bytes(color.to_bytes()).into()),
    }
}

fn of_expression(hash: StableHash, expression: &Expression) -> StableHash {
    let of_all = |hash, parts: &[Expression]| parts.iter().fold(hash, of_expression);
    match expression {
        Expression::Value(value) => of_value(hash, value),
        Expression::Variable(name) => hash.text(name),
        Expression::Parameter(index) => hash.number(*index as u64),
        Expression::Actor(actor) => of_operand(hash, actor),
        Expression::Template(template, _) => hash.text(&template.written),
        Expression::Negate(inner) => of_expression(hash.text("-"), inner),
        Expression::Not(inner) => of_expression(hash.text("not"), inner),
        Expression::Chain(first, steps) => {
            steps.iter().fold(of_expression(hash, first), |hash, (operator, next)| {
                of_expression(hash.number(*operator as u64), next)
            })
        }
        Expression::Compare(sides, orders) => {
            let hash = orders.iter().fold(hash, |hash, holds| hash.number((*holds).into()));
            of_all(hash, &sides[..])
        }
        Expression::Any(parts) => of_all(hash.text("or"), parts),
        Expression::All(parts) => of_all(hash.text("and"), parts),
        Expression::Call(function, arguments) => of_all(hash.number(*function as u64), arguments),
        Expression::Query(query) => of_query(of_operand(hash, &query.0), &query.1),
        // Its key is the first line inside it, which has a mark of its own.
        Expression::FirstTime(_) => hash.text("once"),
    }
}

fn of_query(hash: StableHash, query: &Query) -> StableHash {
    match query {
        Query::Coordinate(axis) => hash.number(*axis as u64),
        Query::Count(item) => of_operand(hash.text("count"), item),
        Query::Has(count, item) => of_operand(of_expression(hash.text("has"), count), item),
        Query::InArea(area) => of_operand(hash.text("in"), area),
        Query::OnMap(map) => of_operand(hash.text("on"), map),
        Query::IsFlagged(flag) => of_operand(hash.text("is"), flag),
    }
}
