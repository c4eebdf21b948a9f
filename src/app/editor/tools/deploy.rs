//! Putting the defenders where a game will start them.

use bevy_egui::egui::{Align2, Color32, CursorIcon, vec2};

use super::{Grip, ToolContext, Toolbox};
use crate::app::art;
use crate::app::board::Overlay;
use crate::app::editor::design::LevelDesign;
use crate::app::editor::floor_name;
use crate::app::editor::lineup::Lineup;
use crate::app::theme::{self, Tone};
use crate::files::LevelFile;
use crate::horde::ModelId;
use crate::horde::terrain::Spot;
use crate::table::{Vector, shapes};

impl Toolbox {
    pub(super) fn deploy(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        lineup: &Lineup,
    ) -> Result<(), String> {
        let (game, alone) = (&lineup.game, self.one_model != cx.keys.command);
        if let Some(from) = cx.view.drag_started
            && let Some(model) = self.model_at(cx, lineup, from)
        {
            self.grab(from, design, Grip::Model(model));
        }
        let mut outcome = Ok(());
        let held = match self.dragged(cx, design) {
            Some((Grip::Model(model), from, to)) => {
                let Spot { at, floor } = game[model].spot;
                let to = game
                    .terrain()
                    .landing(Spot::new(at + to - from, self.floor.unwrap_or(floor)));
                match (lineup.moved(model, to, alone), &mut design.mission) {
                    (Ok((spots, force)), LevelFile::Horde(file)) if cx.view.drag_stopped => {
                        (file.force, self.deploying) = (force, Some(spots));
                    }
                    (Ok((spots, _)), _) => {
                        cx.readout(floor_name(to.floor).into());
                        self.deploying = Some(spots);
                    }
                    (Err(refusal), _) if cx.view.drag_stopped => outcome = Err(refusal),
                    (Err(refusal), _) => {
                        cx.overlay
                            .ring(to.at, game[model].radius, (2.0, Tone::Bad.colour()));
                        cx.warn(refusal);
                    }
                }
                cx.cursor(CursorIcon::Grabbing);
                Some(model)
            }
            _ => cx.view.pointer.and_then(|at| self.model_at(cx, lineup, at)),
        };
        let spots = self.deploying.clone().unwrap_or_else(|| lineup.spots());
        draw_force(cx.overlay, lineup, &spots, self.floor, true);
        if let Some(model) = held {
            let unit = &game[game[model].unit];
            for &mate in unit.models.iter().filter(|&&mate| !alone || mate == model) {
                cx.overlay.ring(
                    spots[mate.0 as usize].at,
                    game[mate].radius,
                    (2.0, theme::ACCENT),
                );
            }
            if !self.is_dragging() {
                let name = if alone {
                    &game.profile(model).name
                } else {
                    &unit.name
                };
                cx.readout(format!("{name}  ·  {}", floor_name(game[model].spot.floor)));
                cx.cursor(CursorIcon::Grab);
            }
        }
        outcome
    }

    /// Of models above one another, that on the floor in view, or else the highest.
    fn model_at(&self, cx: &ToolContext, lineup: &Lineup, at: Vector) -> Option<ModelId> {
        let near = lineup
            .models()
            .filter(|model| model.spot.at.distance(at) <= model.radius + cx.slop() / 2.0);
        let found = near.max_by_key(|model| {
            let distance = model.spot.at.distance(at);
            (
                distance <= model.radius,
                Some(model.spot.floor) == self.floor,
                model.spot.floor,
                !distance.to_bits(),
            )
        });
        found.map(|model| model.id)
    }
}

/// Models that are not on the floor in view are faint, or left out.
pub fn draw_force(
    overlay: &Overlay,
    lineup: &Lineup,
    spots: &[Spot],
    floor: Option<u8>,
    shows_all: bool,
) {
    let game = &lineup.game;
    let mut models = Vec::from_iter((0..).map(ModelId).zip(spots));
    models.retain(|(_, spot)| shows_all || Some(spot.floor) == floor);
    models.sort_by_key(|(_, spot)| (Some(spot.floor) == floor, spot.floor));
    for (model, spot) in models {
        let (profile, radius) = (game.profile(model), game[model].radius);
        let strength = if floor.is_none_or(|floor| floor == spot.floor) {
            1.0
        } else {
            0.45
        };
        let heading = shapes::heading_of(spot.at - game.level().deployment.centre());
        let (name, side) = (
            format!("horde/{}", profile.art()),
            2.0 * radius / art::BASE_SHARE,
        );
        overlay.drawing(
            &name,
            spot.at,
            heading,
            side,
            Color32::WHITE.gamma_multiply(strength),
        );
        overlay.ring(
            spot.at,
            radius,
            (1.2, Tone::Defender.colour().gamma_multiply(strength)),
        );
        overlay.name(spot.at, || format!("{} {}", profile.name, model.0 + 1));
        if spot.floor > 0 && overlay.points(radius) > 9.0 {
            let at = overlay.at(spot.at) + vec2(0.8, -0.8) * overlay.points(radius);
            overlay.painter.circle_filled(at, 6.0, theme::ROOM);
            let (number, colour) = (spot.floor + 1, theme::TEXT.gamma_multiply(strength));
            overlay
                .painter
                .text(at, Align2::CENTER_CENTER, number, theme::bold(10.0), colour);
        }
    }
}
