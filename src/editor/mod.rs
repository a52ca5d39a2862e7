//! A level editor, which writes XML worlds.
//!
//! It knows the element types and verbs of the book that it is given, so a game's own appear in it
//! with no more code:
//!
//! ```no_run
//! use downstage::data::{Playbook, Properties, Verbs};
//! use downstage::editor::Editor;
//! use downstage::stage::prelude::*;
//!
//! let book = Playbook::new(Verbs::new());
//! book.add_element("Mine", |own: &mut Properties<'_>| {
//!     let ([x, y], fuse) = (own.required("Position"), own.or("Fuse", 3.0_f32));
//!     move |mine: Entity| {
//!         mine.set(Position::new(x, y));
//!         wait(fuse).finally(move || mine.despawn())
//!     }
//! });
//! Editor::new(&book).edit("level.xml")?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod document;
#[cfg(test)]
mod tests;
mod widgets;

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui::{Ui, ViewportBuilder};

use self::document::Level;
use self::widgets::App;
use crate::data::Playbook;
use crate::data::authoring::Vocabulary;
use crate::player::console::print_status;
use crate::player::window::quiet::{PanicFilter, catch_silently};

/// The editor's window, before it is opened.
#[derive(Debug)]
#[must_use = "the editor opens with `edit`"]
pub struct Editor {
    book: Playbook,
    others: Vec<PathBuf>,
}

impl Editor {
    /// An editor for levels that use this book's verbs and element types. Its files are left out.
    pub fn new(book: &Playbook) -> Self {
        Self { book: book.clone(), others: Vec::new() }
    }

    /// Screenplays and constants that the level is checked and played with. They are not changed.
    pub fn beside(self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { others: files.into_iter().map(Into::into).collect(), ..self }
    }

    /// Opens a level, or starts one if there is no such file, and returns when the window closes.
    ///
    /// # Errors
    /// If the file is not well-formed XML, or there can be no window. If the window fails, or one
    /// of the game's element types panics, unsaved work goes to a new file that the error names.
    pub fn edit(self, path: impl AsRef<Path>) -> io::Result<()> {
        let words = Rc::new(Vocabulary::of(&self.book));
        let path = path.as_ref();
        let level = match path.try_exists() {
            Ok(false) => Level::new(words, Some(path)),
            _ => Level::open(words, path).map_err(io::Error::other)?,
        };
        let app = Rc::new(RefCell::new(App::new(level, self.others)));
        app.borrow_mut().has_sound = true;
        let window = Box::new(Window(Rc::clone(&app)));
        let _filter = PanicFilter::install();
        let ended =
            catch_silently(|| eframe::run_native("Downstage", options(), Box::new(|_| Ok(window))));
        ended.map_err(|reason| {
            let app = &mut *app.borrow_mut();
            io::Error::other(match app.title.is_empty() {
                true => format!("the editor needs a display and a graphics driver: {reason}"),
                false => format!(
                    "the editor stopped: {reason}{}",
                    app.rescue().map(|note| format!("\n{note}")).unwrap_or_default()
                ),
            })
        })
    }
}

fn options() -> eframe::NativeOptions {
    eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_inner_size([1400.0, 800.0])
            .with_min_inner_size([800.0, 500.0]),
        // The default menu takes Cmd+Q and quits with no close request. Without the menu, the keys
        // reach the editor's own Quit, which asks about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            builder.with_default_menu(false);
        })),
        ..Default::default()
    }
}

struct Window(Rc<RefCell<App>>);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.borrow_mut().show(ui);
    }

    /// Quitting from the Dock of macOS, or logging out, ends the process right after this call.
    fn on_exit(&mut self) {
        if let Some(note) = self.0.borrow_mut().rescue() {
            print_status(note);
        }
    }
}
