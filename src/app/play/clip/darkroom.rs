//! The job that turns pictures of the window into a clip's file.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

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

/// Dropped before `Exposure::End`, it writes nothing.
pub struct Darkroom {
    exposures: Sender<Exposure>,
    backlog: Arc<AtomicUsize>,
    pub job: Job<Result<Print, FileError>>,
}

impl Darkroom {
    /// The clip is no wider than `width`. If there is a file at `path`, the player has agreed to lose it.
    pub fn open(path: PathBuf, width: u32) -> Self {
        let ((exposures, received), backlog) = (mpsc::channel(), Arc::new(AtomicUsize::new(0)));
        let left = backlog.clone();
        let job = Job::long(move || {
            let place = path.display().to_string();
            let failed = |cause: &dyn Error| FileError::new(&place, cause.to_string());
            // A bad path is found before the work is done.
            storage::Spool::create(&path).map_err(|cause| failed(&cause))?;
            let may_replace = storage::exists(&path);
            let (bytes, is_cut) = develop(&received, &left, width, MOST_MEGABYTES * 1_000_000)
                .map_err(|cause| failed(&*cause))?;
            let path = match may_replace || !storage::exists(&path) {
                true => path,
                false => path.with_file_name(storage::unique_name("clip", "gif")),
            };
            write_atomically(&path, &bytes)?;
            Ok(Print {
                path,
                bytes: bytes.len(),
                is_cut,
            })
        });
        Self {
            exposures,
            backlog,
            job,
        }
    }

    pub fn send(&self, exposure: Exposure) {
        self.backlog.fetch_add(1, Ordering::Relaxed);
        // If the job has ended, its result says why.
        self.exposures.send(exposure).ok();
    }

    /// The pictures that it has yet to deal with.
    pub fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }
}

/// The file, and whether it was cut short at `most_bytes`.
fn develop(
    exposures: &Receiver<Exposure>,
    backlog: &AtomicUsize,
    width: u32,
    most_bytes: usize,
) -> Result<(Vec<u8>, bool), Box<dyn Error>> {
    let mut reel: Option<(Reel, URect)> = None;
    let is_cut = loop {
        match exposures.recv()? {
            Exposure::Picture(window, part) => {
                let (pixels, size) =
                    reduced(&window, part, width).ok_or("the window's picture cannot be read")?;
                let (reel, first) = match &mut reel {
                    Some(begun) => begun,
                    None => reel.insert((Reel::new(size.x as u16, size.y as u16)?, part)),
                };
                if *first != part {
                    return Err("the window changed size while the clip was being made".into());
                }
                reel.add(pixels)?;
                if reel.bytes_so_far() >= most_bytes {
                    break true;
                }
            }
            Exposure::Lost => reel.iter_mut().for_each(|(reel, _)| reel.hold(FRAME_DELAY)),
            Exposure::End => break false,
        }
        backlog.fetch_sub(1, Ordering::Relaxed);
    };
    let (reel, _) = reel.ok_or("the window gave no pictures")?;
    Ok((reel.finish()?, is_cut))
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
        let (sender, received) = mpsc::channel();
        let backlog = AtomicUsize::new(exposures.len());
        exposures
            .into_iter()
            .for_each(|it| sender.send(it).unwrap());
        drop(sender);
        develop(&received, &backlog, 16, most_bytes).map_err(|cause| cause.to_string())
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
