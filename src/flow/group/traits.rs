//! What `join`, `select` and `alongside` accept.

use super::many::Many;
use super::member::{MaybeDone, Members, Rivals};

/// Actions for [`join`](crate::join): a tuple of up to 12, an array or a `Vec`.
pub trait Group: IntoMembers<Members: Members<All = Self::Outputs>> {
    /// All their values, in the same shape.
    type Outputs;
}

impl<G: IntoMembers> Group for G {
    type Outputs = <G::Members as Members>::All;
}

/// Actions for [`select`](crate::select): a tuple of up to 8, an array or a `Vec`.
pub trait Race: IntoMembers<Members: Rivals<First = Self::Winner>> {
    /// A [`Winner`](crate::Winner) for a tuple, and otherwise an index and a value.
    type Winner;
}

impl<G: IntoMembers<Members: Rivals>> Race for G {
    type Winner = <G::Members as Rivals>::First;
}

/// Actions for [`alongside`](crate::ActionExt::alongside): one, or a [`Group`]. `Kind` is inferred.
pub trait Company<Kind>: IntoCompany<Kind> {}

impl<C: IntoCompany<Kind>, Kind> Company<Kind> for C {}

pub trait IntoMembers {
    type Members: Members;

    fn into_members(self) -> Self::Members;
}

impl<F: IntoFuture> IntoMembers for Vec<F> {
    type Members = Many<F::IntoFuture, Vec<F::Output>>;

    fn into_members(self) -> Self::Members {
        Many::new(self, Some)
    }
}

impl<F: IntoFuture, const N: usize> IntoMembers for [F; N] {
    type Members = Many<F::IntoFuture, [F::Output; N]>;

    fn into_members(self) -> Self::Members {
        Many::new(self, |outputs| outputs.try_into().ok())
    }
}

pub struct One;
pub struct Several;

pub trait IntoCompany<Kind> {
    fn into_company(self) -> impl Members;
}

impl<F: IntoFuture> IntoCompany<One> for F {
    fn into_company(self) -> impl Members {
        MaybeDone::new(self)
    }
}

impl<G: IntoMembers> IntoCompany<Several> for G {
    fn into_company(self) -> impl Members {
        self.into_members()
    }
}
