//! What a scene is made of.

use std::path::PathBuf;
use std::rc::Rc;
use std::{fmt, io};

use hecs::World;

use crate::render::Font;
use crate::stage::Stage;
use crate::{Director, Script};

const MAX_SIDE: u32 = 8192;

type SetUp = Box<dyn Fn(&mut Director, &mut World) -> Script>;
type Prepare = Box<dyn Fn(&mut Director)>;
type Reload = Box<dyn Fn() -> Result<Vec<PathBuf>, String>>;
type Systems = Box<dyn Fn(&mut Stage, &mut World, f32)>;

/// A scene, and the program that shows it.
///
/// ```
/// use downstage::player::{Player, Recording};
/// use downstage::stage::prelude::*;
///
/// let player = Player::new("Dusk", [64, 48], |director, _| {
///     director.spawn(fade_out(Color::WHITE).over(1.0)).handle()
/// });
/// let path = std::env::temp_dir().join(format!("dusk-{}.gif", std::process::id()));
/// let faults = player.record(&path, &Recording::default().fps(10.0), |_| ())?;
/// assert!(faults == 0 && std::fs::read(&path)?.starts_with(b"GIF"));
/// # std::fs::remove_file(path)?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Player {
    pub(crate) title: String,
    pub(crate) size: [u32; 2],
    pub(crate) zoom: u8,
    pub(crate) font: Font,
    pub(crate) set_up: SetUp,
    pub(crate) systems: Systems,
    pub(crate) stand_in: Option<SetUp>,
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no files to watch"))]
    pub(crate) reload: Option<(Vec<PathBuf>, Reload)>,
    /// What every director gets, if the game can be saved.
    pub(crate) prepare: Option<Prepare>,
    /// The folder for its slots, in that case.
    pub(crate) slots_name: Option<String>,
    /// The save to start from, with its file.
    pub(crate) first_save: Option<(PathBuf, Rc<[u8]>)>,
    #[cfg(feature = "_shell")]
    pub(crate) front: super::front::Front,
}

impl Player {
    /// A scene that shows this width and height of the world. With its [zoom](Self::zoom), each
    /// must be from 1 to 8192.
    ///
    /// `set_up` fills a new director and world, and returns the script whose end is the scene's
    /// end. It is called again for each replay and each seek backwards, so it must give the same
    /// scene every time.
    pub fn new(
        title: &str,
        size: [u32; 2],
        set_up: impl Fn(&mut Director, &mut World) -> Script + 'static,
    ) -> Self {
        Self {
            title: title.to_owned(),
            size,
            zoom: 1,
            font: Font::default(),
            set_up: Box::new(set_up),
            systems: Box::new(|_, _, _| ()),
            stand_in: None,
            reload: None,
            prepare: None,
            slots_name: None,
            first_save: None,
            #[cfg(feature = "_shell")]
            front: Default::default(),
        }
    }

    /// Draws at this [zoom](crate::render::Renderer::zoom).
    #[must_use]
    pub fn zoom(self, zoom: u8) -> Self {
        Self { zoom: zoom.max(1), ..self }
    }

    /// Draws text in this font.
    #[must_use]
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// The game's own work, which runs after each tick with the frame's length. It should keep its
    /// state in the world, so that a replay starts afresh.
    #[must_use]
    pub fn systems(self, systems: impl Fn(&mut Stage, &mut World, f32) + 'static) -> Self {
        Self { systems: Box::new(systems), ..self }
    }

    /// Stands in for the person at the keys when a GIF is written or an input file is played. It is
    /// called after the set-up, and the GIF ends with the script that it returns.
    #[must_use]
    pub fn stand_in(self, start: impl Fn(&mut Director, &mut World) -> Script + 'static) -> Self {
        Self { stand_in: Some(Box::new(start)), ..self }
    }

    /// Has the window watch these files. When one changes it calls `reload`, which gives the files
    /// to watch from then on. The scene is then set up again and [returns](super::Playback::reload)
    /// to the same moment. After an error, which is shown, the old one plays on.
    #[must_use]
    pub fn watch(
        self,
        paths: Vec<PathBuf>,
        reload: impl Fn() -> Result<Vec<PathBuf>, String> + 'static,
    ) -> Self {
        Self { reload: Some((paths, Box::new(reload))), ..self }
    }

    pub(crate) fn check_size(&self) -> io::Result<()> {
        let size = self.frame_size();
        if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Ok(());
        }
        Err(io::Error::other(format!("a frame's sides must be from 1 to {MAX_SIDE}, not {size:?}")))
    }

    pub(crate) fn frame_size(&self) -> [u32; 2] {
        self.size.map(|side| side.saturating_mul(self.zoom.into()))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("title", &self.title)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
