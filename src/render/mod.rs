//! Draws the stage to an RGBA frame on the CPU, and saves frames as PNG or GIF.
//!
//! ```
//! use downstage::render::Renderer;
//! use downstage::stage::{Bitmap, prelude::*};
//!
//! let (mut director, mut world) = (Director::new(), World::new());
//! let mut dot = Bitmap::new([1, 1]);
//! dot.pixels_mut().fill([255; 4]);
//! Stage::of(&mut director).add_sheet("dot", Sheet::new(dot));
//! world.spawn((Position::new(3.0, 2.0), Sprite::new("dot").color(Color::hex(0xff8000))));
//!
//! let mut renderer = Renderer::new([8, 8]);
//! assert_eq!(renderer.draw(&View::new(&director, &world)).pixel(3, 2), [255, 128, 0, 255]);
//! ```

mod bark;
mod canvas;
mod credits;
mod dialogue;
mod files;
mod hud;
mod menu;
mod overlay;
mod picture;
mod prompt;
mod renderer;
mod scene;
#[cfg(feature = "_shell")]
pub(crate) mod sketch;
mod text;
mod text_box;

pub use files::gif::GifWriter;
pub use files::png::{read_png, write_png};
pub use renderer::Renderer;
pub use text::Font;
