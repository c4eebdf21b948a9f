//! A level on the new-game page: its picture, its name and a line about it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::app::board::{Overlay, Viewport};
use crate::app::mission::marks;
use crate::app::widgets::icon;
use crate::app::{art, board, theme};
use crate::dogfight::Setup;
use crate::dogfight::level::AsteroidEntry;
use crate::files::records::Records;
use crate::files::{Draft, FileError, Level};
use crate::table::Vector;

const THUMBNAIL: f32 = 124.0;
const PADDING: f32 = 8.0;

#[derive(Clone)]
pub struct Card {
    pub level: Level,
    fingerprint: String,
    /// The file that it came from, unless it is built in.
    file: Option<PathBuf>,
}

impl Card {
    pub fn new(level: Level) -> Self {
        Self {
            fingerprint: level.fingerprint(),
            level,
            file: None,
        }
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            file: Some(path.to_owned()),
            ..Self::new(Level::load(path)?)
        })
    }

    /// Its own file to edit, or else a copy.
    pub fn draft(&self) -> Draft {
        let own = self.file.as_deref().and_then(|path| Draft::load(path).ok());
        own.unwrap_or_else(|| Draft {
            file: self.level.to_file(),
            path: None,
        })
    }

    pub fn is_a_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && (other.file.is_none() || self.file == other.file)
    }

    /// A level that scatters its asteroids is shown with those of the seed.
    fn picture(&self, context: &egui::Context, seed: u64) -> egui::TextureHandle {
        let pixels = (THUMBNAIL * context.pixels_per_point()) as u32;
        match &self.level {
            Level::Dogfight(level) if level.scatters() => {
                board::texture(context, (&self.fingerprint, pixels, seed), || {
                    let setup = Setup {
                        seed,
                        ..Setup::default()
                    };
                    let mut file = level.file().clone();
                    for rock in setup.asteroids(level) {
                        let corners = rock.outline().iter().map(|&corner| corner.into());
                        file.asteroids.push(AsteroidEntry::new(corners.collect()));
                    }
                    art::board(&file, pixels)
                })
            }
            level => board::texture(context, (&self.fingerprint, pixels), || {
                art::board(level, pixels)
            }),
        }
    }

    /// Says whether it was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        width: f32,
        chosen: bool,
        seed: u64,
        records: &Records,
    ) -> bool {
        let level = &self.level;
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, THUMBNAIL + 2.0 * PADDING), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, level.name()));
        if !ui.is_rect_visible(rect) {
            return false;
        }
        let fill = if response.hovered() {
            theme::HOVERED
        } else {
            theme::RAISED
        };
        let edge = if chosen {
            (2.0, theme::ACCENT)
        } else {
            (1.0, theme::EDGE)
        };
        ui.painter().rect(
            rect,
            theme::ROUNDING + 2,
            fill,
            edge,
            egui::StrokeKind::Inside,
        );
        let square = egui::Rect::from_min_size(
            rect.min + egui::Vec2::splat(PADDING),
            egui::Vec2::splat(THUMBNAIL),
        );
        let picture = self.picture(ui.ctx(), seed);
        let fitted = egui::Rect::from_center_size(
            square.center(),
            picture.size_vec2() * THUMBNAIL / picture.size_vec2().max_elem(),
        );
        egui::Image::new(&picture)
            .corner_radius(theme::ROUNDING)
            .paint_at(ui, fitted);
        if let Some(mission) = level.mission() {
            let rim: f32 = match level {
                Level::Horde(_) => art::MAT_RIM,
                Level::Dogfight(_) => art::STARFIELD_RIM,
            };
            let corner: Vector = level.board() / 2.0 + rim;
            let view: Viewport = Viewport::onto(fitted, (-corner, corner));
            marks::sketch(&Overlay::new(ui.painter_at(fitted), view), mission);
        }
        let text = rect.shrink(PADDING + 4.0).with_min_x(square.right() + 12.0);
        let painter = ui.painter_at(text);
        let name = painter.layout(
            level.name().into(),
            theme::bold(theme::LARGE),
            theme::TEXT,
            text.width(),
        );
        let blurb = painter.layout(
            level.blurb().into(),
            theme::plain(theme::BODY),
            theme::MUTED,
            text.width(),
        );
        painter.galley(
            text.min + vec2(0.0, name.size().y + 4.0),
            blurb,
            theme::MUTED,
        );
        painter.galley(text.min, name, theme::TEXT);
        if let Some(file) = self.file.as_deref().and_then(Path::file_name) {
            let file = file.display();
            let (words, font) = (format!("{} {file}", icon::FILE), theme::plain(theme::SMALL));
            painter.text(
                text.left_bottom(),
                egui::Align2::LEFT_BOTTOM,
                words,
                font,
                theme::ACCENT,
            );
        }
        if level.mission().is_some() && records.has_won(&self.fingerprint) {
            let (words, font) = (
                format!("{} Won", icon::CHECK_CIRCLE),
                theme::bold(theme::SMALL),
            );
            painter.text(
                text.right_top(),
                egui::Align2::RIGHT_TOP,
                words,
                font,
                theme::Tone::Good.colour(),
            );
        }
        response.clicked()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_keeps_a_players_file_and_copies_a_built_in_level() {
        let level = crate::files::levels::built_in()[0].clone();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Iron Gate.ron");
        level.to_file().write(&path).unwrap();
        assert_eq!(Card::load(&path).unwrap().draft().path, Some(path));
        assert_eq!(Card::new(level).draft().path, None);
    }
}
