//! The orders that are given by pointing at a place: getting out of a transport, and a tank shock.

use bevy_egui::egui::{self, Color32};

use super::footprint::Footprint;
use super::{HordeSession, danger, dragging, inches, marks};
use crate::app::board::{BoardView, Overlay};
use crate::app::memo::Memo;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::formation::Stride;
use crate::horde::level::ground_save;
use crate::horde::rules::vehicles::{self, Course};
use crate::horde::terrain::Spot;
use crate::horde::{Command, Game, Ghost, Model, MoveKind, Refusal, UnitId};
use crate::table::{Vector, shapes};

#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    GetOut,
    Shock,
}

impl Errand {
    pub fn is_open_to(self, game: &Game, unit: UnitId) -> Result<(), Refusal> {
        match self {
            Self::GetOut => vehicles::can_disembark(game, unit).map(drop),
            Self::Shock => vehicles::can_shock(game, unit),
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::GetOut => "click where it is to get out, or press Escape.",
            Self::Shock => "click beyond an enemy to drive straight through it, or press Escape.",
        }
    }
}

/// The game's revision, the unit and the pointer.
type Pointed = (u64, UnitId, Vector);

#[derive(Default)]
pub struct Errands {
    exit: Memo<Pointed, Result<Vec<Stride>, Refusal>>,
    course: Memo<Pointed, Result<Course, Refusal>>,
}

impl Errands {
    /// Draws the order as it would go, and returns its command on a click.
    pub fn show(
        &mut self,
        view: &BoardView,
        session: &HordeSession,
        unit: UnitId,
        errand: Errand,
    ) -> Option<Command> {
        let (game, overlay, toward): (&Game, &Overlay, Vector) =
            (session.game(), &view.overlay, view.pointer?);
        let key: Pointed = (session.revision(), unit, toward);
        let (outcome, command): (Result<String, &Refusal>, Command) = match errand {
            Errand::GetOut => {
                let plan = self
                    .exit
                    .get(key, || vehicles::plan_disembarking(game, unit, toward));
                (
                    plan.as_ref()
                        .map(|strides| draw_exit(overlay, game, strides)),
                    Command::Disembark { unit, toward },
                )
            }
            Errand::Shock => {
                let tank: &Model = game.members(unit).next()?;
                overlay.dashed(
                    &[tank.spot.at, toward],
                    (1.0, theme::TEXT.gamma_multiply(0.6)),
                );
                let plan = self
                    .course
                    .get(key, || vehicles::plan_shock(game, unit, toward));
                (
                    plan.as_ref()
                        .map(|course| draw_course(overlay, game, tank, course)),
                    Command::TankShock { unit, toward },
                )
            }
        };
        match outcome {
            Ok(words) => dragging::say_beside_pointer(overlay, words, theme::TEXT),
            Err(refusal) => dragging::say_beside_pointer(
                overlay,
                format!("{}  {refusal}", icon::PROHIBIT),
                Tone::Bad.colour(),
            ),
        }
        view.response
            .ctx
            .set_cursor_icon(egui::CursorIcon::Crosshair);
        view.clicked.map(|_| command)
    }
}

fn draw_exit(overlay: &Overlay, game: &Game, strides: &[Stride]) -> String {
    for stride in strides {
        let (model, spot) = (stride.model, stride.end());
        let ghost: Ghost = Ghost {
            model,
            spot,
            facing: stride.heading().unwrap_or(game[model].facing),
            distance: game.terrain().path_length(&stride.path),
            cover: ground_save(game.terrain(), spot, game.profile(model)),
            linked: true,
        };
        overlay.line(
            stride.path[0].at,
            spot.at,
            (1.2, theme::TEXT.gamma_multiply(0.45)),
        );
        dragging::draw_ghost(overlay, game, &ghost, false, ghost.cover.is_some());
    }
    format!("{}  Click to get out here", icon::SIGN_OUT)
}

fn draw_course(overlay: &Overlay, game: &Game, tank: &Model, course: &Course) -> String {
    let (way, colour): (Vector, Color32) = (course.end - tank.spot.at, Tone::Caution.colour());
    let ghost: Ghost = Ghost {
        model: tank.id,
        spot: Spot::ground(course.end),
        facing: shapes::heading_of(way),
        distance: way.length(),
        cover: None,
        linked: true,
    };
    let swept: Footprint = Footprint {
        half_length: tank.half_length + ghost.distance / 2.0,
        ..Footprint::of(tank).placed(tank.spot.at + way / 2.0, ghost.facing)
    };
    swept.outline(overlay, 0.0, (1.2, colour));
    overlay.arrow(&[tank.spot.at, course.end], (3.0, theme::ACCENT));
    dragging::draw_ghost(overlay, game, &ghost, false, false);
    let scattered = course.victims.iter().map(|victim| (victim.0, "In its way"));
    for (unit, fate) in scattered.chain(course.rammed.map(|model| (game[model].unit, "Rammed"))) {
        for model in game.members(unit) {
            Footprint::of(model).outline(overlay, 1.0, (2.0, colour));
        }
        marks::tag(overlay, game, unit, fate, colour);
    }
    let path = [tank.spot, ghost.spot].into_iter().collect();
    let risk: Option<danger::Danger> = danger::of(
        game,
        tank.unit,
        MoveKind::Move,
        &[Stride {
            model: tank.id,
            path,
        }],
    );
    let warning: String = risk.map_or_else(String::new, |risk| {
        format!("\n{}", risk.warning("the tank"))
    });
    format!(
        "{}  Click to drive {} straight ahead{warning}",
        icon::CARET_DOUBLE_RIGHT,
        inches(ghost.distance)
    )
}
