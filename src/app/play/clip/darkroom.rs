//! The job that turns pictures of the window into a clip's file.

use std::error::Error;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use resvg::tiny_skia::{self, BlendMode, FilterQuality, IntRect, PixmapPaint, PixmapRef};

use super::palette::Colour;
use super::reel::{FRAME_DELAY, Reel};
use crate::app::art::Pixmap;
use crate::files::{FileError, write_atomically};
use crate::jobs::Job;
use crate::storage;

/// A clip is kept in memory until it is whole, and stops when it is this large.
pub const MOST_MEGABYTES: usize = 100;

pub enum Exposure {
    /// The window, and the part of it that is wanted.
    Picture(Box<Image>, URect),
    /// The window gave none, as when it is minimised.
    Lost,
    End,
}

pub struct Print {
    pub path: PathBuf,
    pub bytes: usize,
    /// It reached `MOST_MEGABYTES` before its end.
    pub is_cut: bool,
}

type Outcome = Result<Print, FileError>;

/// Dropped before `Exposure::End`, it writes nothing.
pub struct Darkroom {
    waiting: Vec<Exposure>,
    /// It is away while a job has it.
    film: Option<Film>,
    job: Option<Job<(Film, Option<Outcome>)>>,
}

impl Darkroom {
    /// The clip is no wider than `width`. If there is a file at `path`, the player has agreed to lose it.
    pub fn open(path: PathBuf, width: u32) -> Self {
        let film = Film::new(path, width, MOST_MEGABYTES * 1_000_000);
        let job = Job::long(move || {
            let failure = storage::check_writable(&film.path).err();
            let failure = failure.map(|cause| Err(FileError::writing(&film.path, &cause)));
            (film, failure)
        });
        Self {
            waiting: Vec::new(),
            film: None,
            job: Some(job),
        }
    }

    pub fn send(&mut self, exposure: Exposure) {
        self.waiting.push(exposure);
    }

    /// The pictures that it has yet to begin on.
    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// Call it every frame. Says, once, what came of the clip.
    pub fn poll(&mut self) -> Option<Outcome> {
        if let Some((film, outcome)) = self.job.as_mut().and_then(Job::poll) {
            (self.film, self.job) = (Some(film), None);
            if outcome.is_some() {
                return outcome;
            }
        }
        let mut film = self.film.take_if(|_| !self.waiting.is_empty())?;
        let exposures = std::mem::take(&mut self.waiting);
        self.job = Some(Job::long(move || {
            let outcome = film.develop(exposures);
            (film, outcome)
        }));
        None
    }
}

struct Film {
    path: PathBuf,
    may_replace: bool,
    width: u32,
    most_bytes: usize,
    /// With the part of the window that its first picture showed.
    reel: Option<(Reel, URect)>,
}

impl Film {
    fn new(path: PathBuf, width: u32, most_bytes: usize) -> Self {
        Self {
            may_replace: storage::exists(&path),
            path,
            width,
            most_bytes,
            reel: None,
        }
    }

    /// Writes the file, once it is whole or too large to go on.
    fn develop(&mut self, exposures: Vec<Exposure>) -> Option<Outcome> {
        let made = (exposures.into_iter()).find_map(|exposure| self.add(exposure).transpose())?;
        let made = made.map_err(|cause| FileError::new(self.path.display(), cause.to_string()));
        Some(made.and_then(|(bytes, is_cut)| {
            let path = match self.may_replace || !storage::exists(&self.path) {
                true => self.path.clone(),
                false => self
                    .path
                    .with_file_name(storage::unique_name("clip", "gif")),
            };
            write_atomically(&path, &bytes)?;
            let bytes = bytes.len();
            Ok(Print {
                path,
                bytes,
                is_cut,
            })
        }))
    }

    /// At the end, gives the file and whether it was cut short.
    fn add(&mut self, exposure: Exposure) -> Result<Option<(Vec<u8>, bool)>, Box<dyn Error>> {
        let is_cut = match exposure {
            Exposure::Picture(window, part) => {
                let (pixels, size) = reduced(&window, part, self.width)
                    .ok_or("the window's picture cannot be read")?;
                let (reel, first) = match &mut self.reel {
                    Some(begun) => begun,
                    None => self
                        .reel
                        .insert((Reel::new(size.x as u16, size.y as u16)?, part)),
                };
                if *first != part {
                    return Err("the window changed size while the clip was being made".into());
                }
                reel.add(pixels)?;
                if reel.bytes_so_far() < self.most_bytes {
                    return Ok(None);
                }
                true
            }
            Exposure::Lost => {
                (self.reel.iter_mut()).for_each(|(reel, _)| reel.hold(FRAME_DELAY));
                return Ok(None);
            }
            Exposure::End => false,
        };
        let (reel, _) = self.reel.take().ok_or("the window gave no pictures")?;
        Ok(Some((reel.finish()?, is_cut)))
    }
}

fn reduced(window: &Image, part: URect, width: u32) -> Option<(Vec<Colour>, UVec2)> {
    use TextureFormat::{Bgra8Unorm, Rgba8Unorm};
    let (red, blue) = match window.texture_descriptor.format.remove_srgb_suffix() {
        Rgba8Unorm => (0, 2),
        Bgra8Unorm => (2, 0),
        _ => return None,
    };
    let whole = PixmapRef::from_bytes(window.data.as_ref()?, window.width(), window.height())?;
    let part = IntRect::from_xywh(
        part.min.x as i32,
        part.min.y as i32,
        part.width(),
        part.height(),
    )?;
    let mut picture = whole.clone_rect(part)?;
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        blend_mode: BlendMode::Source,
        ..default()
    };
    while picture.width() > width {
        // By no more than half at a time, so that no pixel is passed over.
        let next = width.max(picture.width() / 2);
        let scale = next as f32 / picture.width() as f32;
        let mut smaller = Pixmap::new(next, (picture.height() as f32 * scale) as u32)?;
        let place = tiny_skia::Transform::from_scale(scale, scale);
        smaller.draw_pixmap(0, 0, picture.as_ref(), &paint, place, None);
        picture = smaller;
    }
    let pixels = picture.data().as_chunks::<4>().0.iter();
    let pixels = pixels.map(|pixel| [pixel[red], pixel[1], pixel[blue]]);
    Some((
        pixels.collect(),
        UVec2::new(picture.width(), picture.height()),
    ))
}

#[cfg(test)]
mod tests {
    use bevy::render::render_resource::{Extent3d, TextureDimension};

    use super::*;

    fn picture(width: u32, blue: u8) -> Exposure {
        let size = Extent3d {
            width,
            height: 40,
            ..default()
        };
        let format = TextureFormat::Bgra8UnormSrgb;
        let window = Image::new_fill(
            size,
            TextureDimension::D2,
            &[blue, 2, 2, 255],
            format,
            default(),
        );
        Exposure::Picture(window.into(), URect::new(0, 8, width, 40))
    }

    fn developed(exposures: Vec<Exposure>, most_bytes: usize) -> Result<(Vec<u8>, bool), String> {
        let folder = tempfile::tempdir().unwrap();
        let mut film = Film::new(folder.path().join("clip.gif"), 16, most_bytes);
        let print = film.develop(exposures).ok_or("no end")?;
        let print = print.map_err(|cause| cause.to_string())?;
        Ok((std::fs::read(print.path).unwrap(), print.is_cut))
    }

    #[test]
    fn a_picture_is_cropped_and_reduced_and_a_clip_stops_whole_at_its_limit() {
        for (most_bytes, frames) in [(usize::MAX, 2), (1, 1)] {
            let exposures = vec![picture(64, 250), picture(64, 2), Exposure::End];
            let (bytes, is_cut) = developed(exposures, most_bytes).unwrap();
            let decoder = gif::Decoder::new(&bytes[..]).unwrap();
            assert_eq!((decoder.width(), decoder.height()), (16, 8));
            assert_eq!(decoder.global_palette().unwrap()[..3], [2, 2, 250]);
            assert_eq!(
                (decoder.into_iter().flatten().count(), is_cut),
                (frames, frames == 1)
            );
        }
    }

    #[test]
    fn a_cancelled_clip_or_a_resized_window_gives_no_file() {
        assert!(developed(vec![picture(64, 2)], usize::MAX).is_err());
        let resized = developed(
            vec![picture(64, 2), picture(80, 2), Exposure::End],
            usize::MAX,
        );
        assert!(resized.unwrap_err().contains("changed size"));
    }
}
