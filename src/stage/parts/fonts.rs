//! The fonts that files declare. The stage only passes them on to our renderer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// Their files' bytes, in order of preference. Clones are the same list, so that the function
/// which measures text can know of a font that is declared later.
pub(crate) type DeclaredFonts = Rc<RefCell<Vec<Arc<[u8]>>>>;
