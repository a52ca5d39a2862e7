//! Reports that name a line of a data file, and no line of this library.

use std::any::Any;
use std::error::Error;
use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;

use crate::ActionExt;
use crate::internal::warn_once;
use crate::util::CallSite;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct FileLine {
    pub file: Arc<str>,
    pub line: u32,
}

impl FileLine {
    pub fn new(file: &Arc<str>, line: u32) -> Self {
        Self { file: Arc::clone(file), line }
    }

    /// Runs an action so that the script's reports name this line.
    pub async fn run<F: IntoFuture>(self, action: F) -> F::Output {
        action.at_line(&self.file, self.line, &Arc::default()).await
    }
}

/// Warns once for the line of a data file that the running script is carrying out.
#[track_caller]
pub(crate) fn warn(message: impl Display) {
    warn_once(Location::caller(), message);
}

/// Warns of an `Err` that a game's action gave, since no data script can look at it.
///
/// The action may give a value of any type, so only the usual types of error can be recognised.
/// `site` is named if the script is on no line of a data file.
pub(crate) fn warn_of_error(output: &dyn Any, site: CallSite) {
    fn message<E: Display + 'static>(output: &dyn Any) -> Option<String> {
        output.downcast_ref::<Result<(), E>>()?.as_ref().err().map(E::to_string)
    }
    let error = message::<String>(output)
        .or_else(|| message::<&str>(output))
        .or_else(|| message::<Box<dyn Error>>(output))
        .or_else(|| message::<Box<dyn Error + Send + Sync>>(output))
        .or_else(|| message::<std::io::Error>(output));
    if let Some(error) = error {
        warn_once(site, format_args!("the game's code gave an error: {error}"));
    }
}
