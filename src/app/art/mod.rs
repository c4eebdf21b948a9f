//! Everything that is drawn on the table, as plain pixels. Nothing here needs a window, so it can
//! all be painted on any thread.

mod board;
mod canvas;
mod caption;
mod drawings;
mod fallen;
mod figures;
mod files;
mod grain;
mod ink;
mod light;
mod livery;
mod mat;
mod mounts;
mod outfit;
mod rim;
mod space;
mod template;
mod terrain;
#[cfg(test)]
mod tests;

pub use board::{Layout, board, floor_plan, swatch};
pub use canvas::Picture;
pub use caption::captioned;
pub use drawings::{BASE_SHARE, drawing, is_drawing, names};
pub use mat::{MAT_RIM, map, map_picture, mat};
pub use outfit::body_of;
pub use resvg::tiny_skia::Pixmap;
pub use rim::ROOM;
pub use space::{STARFIELD_RIM, starfield};
pub use template::template;
pub use terrain::{Place, asteroid, indoors, layers, piece};
