//! Asking where a file should go, and then making and writing it off the frame's path.

use std::io::Cursor;
use std::path::PathBuf;

use bevy_egui::egui::Context;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::art::Pixmap;
use super::file_dialog::FileDialog;
use super::notices::Notices;
use crate::files::{FileError, safe_file_name, write_atomically};
use crate::jobs::Job;

type Maker = Box<dyn FnOnce() -> Result<Vec<u8>, String> + Send + Sync>;

#[derive(Default)]
pub struct Export {
    dialog: Option<FileDialog>,
    make: Option<Maker>,
    writing: Vec<Job<Result<PathBuf, FileError>>>,
    /// Where the last file went.
    folder: Option<PathBuf>,
}

impl Export {
    /// `kind` is a name such as "Battle report".
    pub fn ask(
        &mut self,
        kind: &str,
        level_name: &str,
        extension: &'static str,
        make: impl FnOnce() -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) {
        let name = safe_file_name(&format!("{level_name} {kind}"));
        let (title, name) = (format!("Export: {kind}"), format!("{name}.{extension}"));
        let mut dialog = FileDialog::save(&title, kind, &[extension], &name);
        if let Some(folder) = &self.folder {
            dialog = dialog.starting_in(folder.clone());
        }
        self.dialog = Some(dialog);
        self.make = Some(Box::new(make));
    }

    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn update(&mut self, context: &Context, notices: &mut Notices) {
        if let Some(path) = FileDialog::browse(context, &mut self.dialog)
            && let Some(make) = self.make.take()
        {
            self.folder = path.parent().map(PathBuf::from);
            self.writing.push(Job::long(move || write(path, make)));
        }
        self.writing.retain_mut(|job| {
            context.request_repaint();
            match job.poll() {
                None => return true,
                Some(Ok(path)) => notices.done(format!("Wrote {}", path.display())),
                Some(Err(error)) => notices.error("The file could not be exported", error),
            }
            false
        });
    }
}

fn write(path: PathBuf, make: Maker) -> Result<PathBuf, FileError> {
    let bytes = make().map_err(|cause| FileError::new(path.display(), cause))?;
    write_atomically(&path, bytes)?;
    Ok(path)
}

/// A PNG keeps the picture's transparency, and any other format drops it.
pub fn encode(pixmap: &Pixmap, format: ImageFormat) -> Result<Vec<u8>, String> {
    let plain = RgbaImage::from_fn(pixmap.width(), pixmap.height(), |x, y| {
        let pixel = pixmap.pixels()[(y * pixmap.width() + x) as usize].demultiply();
        Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    });
    let image = match format {
        ImageFormat::Png => DynamicImage::from(plain),
        _ => DynamicImage::from(plain).into_rgb8().into(),
    };
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, format)
        .map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}
