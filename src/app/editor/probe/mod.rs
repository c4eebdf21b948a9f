//! The sight probe on the board: the eyes, the shading and the target under the pointer.

mod shaded;

use bevy_egui::egui::{self, Align2};

pub use shaded::{Reading, shade};

use self::shaded::{Question, Shader};
use super::design::LevelDesign;
use super::lineup::Lineup;
use crate::app::board::{self, BoardView, Note, Overlay};
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::army::Profile;
use crate::horde::sight::{self, Body};
use crate::horde::survey::{self, Exposure};
use crate::horde::terrain::{MOST_FLOORS, Spot};
use crate::horde::{ModelId, describe_trace};
use crate::table::Vector;

/// The height of the Marine whose eye it is.
const WATCHER: f32 = 1.4;
const EYE_RADIUS: f32 = 13.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Watchers {
    #[default]
    Force,
    OneEye,
}

#[derive(Default)]
pub struct Probe {
    /// It shades the board whatever the tool.
    pub is_on: bool,
    pub watchers: Watchers,
    /// The one eye's place. None for the middle of the deployment zone.
    at: Option<Vector>,
    /// The floor asked for. The eye takes the highest that exists, up to this.
    floor: Option<u8>,
    shader: Shader,
}

impl Probe {
    pub fn reading(&self) -> Option<&Reading> {
        self.shader.reading()
    }

    /// The probe as the tool in hand: the pointer puts the one eye, on the floor in view.
    pub fn steer(&mut self, view: &BoardView, floor: Option<u8>) {
        self.floor = floor;
        let put = view.clicked.or(view.pointer.filter(|_| view.dragging));
        let terrain = self.shader.question().map(|question| &question.terrain);
        let has_room =
            |&at: &Vector| terrain.is_some_and(|terrain| terrain.can_stand(Spot::ground(at), 0.0));
        if let Some(at) = put.filter(has_room) {
            (self.at, self.watchers) = (Some(at), Watchers::OneEye);
        }
    }

    /// Brings the shading up to date. `force` is where the defenders stand, if they can deploy.
    pub fn follow(
        &mut self,
        context: &egui::Context,
        design: &LevelDesign,
        target: &Profile,
        force: Option<(&Lineup, &[Spot])>,
    ) {
        let Some(file) = design.horde() else { return };
        let watchers = match (self.watchers, force) {
            (Watchers::Force, Some((lineup, spots))) => {
                let heights = (0..).map(|id| lineup.game.profile(ModelId(id)).height);
                spots.iter().copied().zip(heights).collect()
            }
            (Watchers::Force, None) => return self.shader = Shader::default(),
            (Watchers::OneEye, _) => {
                let at = self.at.unwrap_or(file.deployment.centre());
                vec![(Spot::new(at, self.floor.unwrap_or(MOST_FLOORS)), WATCHER)]
            }
        };
        self.shader.follow(context, design, watchers, target);
    }

    /// The shading, which goes under the board's other marks.
    pub fn draw(&self, overlay: &Overlay) {
        self.shader.draw(overlay);
    }

    /// The one eye and the blind spot, and the target if there is a `pointer`.
    pub fn draw_over(&self, overlay: &Overlay, pointer: Option<Vector>) {
        let (Some(question), Some(reading)) = (self.shader.question(), self.reading()) else {
            return;
        };
        let eye = question
            .eyes
            .first()
            .filter(|_| self.watchers == Watchers::OneEye);
        if let Some(spot) = reading.blind_spot {
            overlay.label(
                spot.middle,
                format!("{}  Blind spot", icon::EYE_SLASH),
                theme::TEXT,
            );
        }
        let is_elsewhere =
            |at: &Vector| eye.is_none_or(|eye| at.distance(eye.at) > overlay.units(EYE_RADIUS));
        if let Some(at) = pointer
            .filter(is_elsewhere)
            .filter(|&at| question.terrain.on_board(at, 0.0))
        {
            draw_target(overlay, question, at);
        }
        if let Some(at) = eye.map(|eye| overlay.at(eye.at)) {
            let (painter, font) = (&overlay.painter, theme::plain(theme::LARGE));
            painter.circle(at, EYE_RADIUS, Tone::Defender.colour(), (2.0, theme::ROOM));
            painter.text(at, Align2::CENTER_CENTER, icon::EYE, font, theme::ROOM);
        }
    }
}

/// The line from the eye that sees the most of it, or the nearest if none sees any.
fn draw_target(overlay: &Overlay, question: &Question, at: Vector) {
    let Question {
        terrain,
        eyes,
        target,
        ..
    } = question;
    let (spot, radius) = (Spot::ground(at), target.radius());
    let Some(nearest) = (0..eyes.len()).min_by_key(|&index| eyes[index].at.distance(at).to_bits())
    else {
        return;
    };
    let (exposure, best) = survey::best_view(terrain, eyes, nearest, target, spot);
    let eye = eyes[best];
    let trace = sight::trace(
        terrain,
        &[],
        eye,
        Body::new(terrain, spot, radius, target.height),
    );
    let cause = describe_trace(terrain, None, &trace);
    let (verdict, cause) = match exposure {
        Exposure::Hidden if eyes.len() > 1 => (
            "hidden from all".into(),
            cause.map(|cause| cause + ", from the nearest"),
        ),
        Exposure::Hidden => ("hidden".into(), cause),
        Exposure::Covered(save) if trace.view.cover_save() == Some(save) => {
            ("in cover".into(), cause)
        }
        Exposure::Covered(save) => (
            format!("{save}+ cover"),
            Some("From the ground that it stands on".into()),
        ),
        Exposure::Open | Exposure::NoRoom => ("in the open".into(), None),
    };
    overlay.disc(at, radius, Tone::Attacker.colour().gamma_multiply(0.6));
    overlay.ring(at, radius, (1.5, theme::TEXT));
    if exposure == Exposure::NoRoom {
        let above = overlay.at(at + Vector::Y * radius) - egui::vec2(0.0, 6.0);
        return overlay.label_at(above, Align2::CENTER_BOTTOM, "No room", theme::MUTED);
    }
    let mut note = Note::default();
    note.heading(
        format!("{} at {:.1}\": {verdict}", target.name, at.distance(eye.at)),
        theme::TEXT,
    );
    cause.into_iter().for_each(|cause| note.line(cause));
    board::trace::line(overlay, &trace);
    board::trace::explain(overlay, (terrain, &[]), &trace, note, &[]);
}
