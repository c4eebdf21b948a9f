//! Orders that have not been given, as ghosts and arrows on the board and as lines to read.

mod dogfight;
mod horde;

use bevy_egui::egui::{Color32, RichText, Ui};

use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::coach::Coached;
use crate::table::Vector;

pub trait Sketched: Coached {
    /// These commands, from this position.
    fn sketch(&self, commands: &[Self::Command]) -> Sketch;
}

#[derive(Default)]
pub struct Sketch {
    ghosts: Vec<Ghost>,
    /// Moves and shots.
    arrows: Vec<Vec<Vector>>,
    /// Short words, each by its place.
    tags: Vec<(Vector, String)>,
    /// What is done, and why. Either may be empty.
    lines: Vec<(String, String)>,
}

/// A piece where it would stand.
struct Ghost {
    outline: Vec<Vector>,
    /// Its name, heading and size. An obstacle has none.
    drawing: Option<(String, f32, f32)>,
}

pub fn colour() -> Color32 {
    Tone::Good.colour()
}

impl Ghost {
    fn at(&self) -> Vector {
        self.outline.iter().sum::<Vector>() / self.outline.len() as f32
    }
}

impl Sketch {
    pub fn draw(&self, overlay: &Overlay) {
        for ghost in &self.ghosts {
            let at: Vector = ghost.at();
            overlay.fill(&ghost.outline, colour().gamma_multiply(0.2));
            if let Some((name, heading, size)) = &ghost.drawing {
                let tint: Color32 = Color32::WHITE.gamma_multiply(0.6);
                overlay.drawing(name, at, *heading, *size, tint);
            }
            overlay.outline(&ghost.outline, (1.5, colour()));
            overlay.keep_clear(overlay.around(at, at.distance(ghost.outline[0])));
        }
        for arrow in &self.arrows {
            overlay.path(arrow, (5.0, theme::ROOM.gamma_multiply(0.6)));
            overlay.arrow(arrow, (2.5, colour()));
        }
        for (at, text) in &self.tags {
            overlay.label(*at, text, colour());
        }
    }

    /// Faintly, under the advice.
    pub fn draw_as_played(&self, overlay: &Overlay) {
        let stroke: (f32, Color32) = (1.5, Tone::Bad.colour());
        for Ghost { outline, .. } in &self.ghosts {
            overlay.dashed(&[&outline[..], &outline[..1]].concat(), stroke);
        }
        for arrow in &self.arrows {
            overlay.arrow(arrow, stroke);
        }
    }

    pub fn explain(&self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (what, why) in &self.lines {
                if !what.is_empty() {
                    ui.label(RichText::new(what).small().color(theme::TEXT));
                }
                if !why.is_empty() {
                    widgets::note(ui, why);
                }
            }
        });
    }
}
