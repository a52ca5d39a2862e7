//! The conditions of `if` and `option`.

use super::operand::Operand;

pub(crate) enum Condition {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    IsTrue(Operand),
    /// With whether it holds when the left is less, equal and greater.
    Compare(Operand, [bool; 3], Operand),
    Has(Operand, Operand),
}
