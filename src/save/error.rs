//! Why a game cannot be saved or loaded.

use std::fmt;

use crate::director::diagnostics::Report;

/// Why a game cannot be saved or loaded. Its text names the cause, and is fit to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The director was not given to [`allow_saving`](crate::Director::allow_saving).
    NotAllowed,
    /// Everything that stands in the way of a save, each with its script and line.
    Unsavable(Vec<Report>),
    /// The bytes are no save, or are cut short or damaged.
    Damaged(String),
    /// The save is from the game of this name.
    OtherGame(String),
    /// The save is from a later release of the game or of Downstage.
    Newer(String),
    /// The game has changed so that the save no longer fits it.
    Changed(Vec<Report>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports = match self {
            Self::NotAllowed => {
                return f.write_str("this director cannot be saved or loaded; call `allow_saving`");
            }
            Self::Damaged(cause) => return write!(f, "the save is damaged: {cause}"),
            Self::OtherGame(game) => return write!(f, "the save is from another game, {game:?}"),
            Self::Newer(cause) => return write!(f, "the save is from a newer {cause}"),
            Self::Unsavable(reports) => {
                f.write_str("the game cannot be saved now:")?;
                reports
            }
            Self::Changed(reports) => {
                f.write_str("the save no longer fits the game:")?;
                reports
            }
        };
        for Report { name, file, line, message, .. } in reports {
            let message = message.strip_prefix("it cannot be saved: ").unwrap_or(message);
            write!(f, "\n  `{name}` ({file}:{line}): {message}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
