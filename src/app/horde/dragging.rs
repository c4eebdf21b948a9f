//! A squad being dragged: where it would stand, and what that would mean.

use bevy_egui::egui::{self, Align2, Color32, Ui, emath::Rot2, vec2};

use super::selection::Selection;
use super::{Floors, HordeSession, floors, inches, marks};
use crate::app::art;
use crate::app::board::{self, BoardView, Overlay};
use crate::app::memo::Memo;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::preview;
use crate::horde::terrain::Spot;
use crate::horde::{Command, Game, Ghost, ModelId, MoveKind, MovePreview, Refusal, Side};
use crate::table::percent;

#[derive(Default)]
pub struct Dragging(Memo<(u64, ModelId, Spot, bool), Result<MovePreview, Refusal>>);

impl Dragging {
    /// Draws the move as it would be made, and returns its command when the button is let go.
    pub fn show(
        &mut self,
        ui: &Ui,
        view: &BoardView,
        session: &HordeSession,
        selection: &mut Selection,
        floors: &Floors,
    ) -> Option<Command> {
        let (model, offset) = selection.held?;
        if !view.dragging {
            selection.held = None;
        }
        let (game, pointer) = (session.game(), view.pointer?);
        let to = floors.landing(game.terrain(), pointer + offset, game[model].spot.floor);
        let alone = selection.one_model || ui.input(|input| input.modifiers.command);
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        let (words, tone) = match self.0.get((session.revision(), model, to, alone), || {
            preview::of_move(game, model, to, alone)
        }) {
            Ok(preview) => {
                draw(&view.overlay, game, model, preview);
                summary(model, preview)
            }
            Err(refusal) => {
                view.overlay
                    .ring(to.at, game[model].radius, (2.0, Tone::Bad.colour()));
                (format!("{}  {refusal}", icon::PROHIBIT), Tone::Bad.colour())
            }
        };
        view.overlay.label_at(
            view.overlay.at(pointer) + vec2(26.0, 34.0),
            Align2::LEFT_TOP,
            words,
            tone,
        );
        view.drag_stopped.then_some(if alone {
            Command::MoveModel { model, to }
        } else {
            Command::MoveSquad { grabbed: model, to }
        })
    }
}

fn draw(overlay: &Overlay, game: &Game, grabbed: ModelId, preview: &MovePreview) {
    if preview.plan.kind != MoveKind::Place {
        overlay.dashed_ring(
            game.origin(grabbed).at,
            preview.plan.allowance,
            (1.0, theme::TEXT.gamma_multiply(0.6)),
        );
        for stride in &preview.plan.strides {
            let way: Vec<_> = stride.path.iter().map(|spot| spot.at).collect();
            overlay.path(&way, (1.2, theme::TEXT.gamma_multiply(0.45)));
        }
    }
    preview
        .ghosts
        .iter()
        .for_each(|ghost| draw_ghost(overlay, game, ghost));
    for &enemy in game.roster(Side::Attacker) {
        let seen = if preview.sees.contains(&enemy) {
            icon::EYE
        } else {
            icon::EYE_SLASH
        };
        match preview.threats.iter().find(|threat| threat.unit == enemy) {
            Some(threat) if threat.has_prey_below => {
                let words = format!("{seen}  must clear the floors below first");
                marks::tag(overlay, game, enemy, words, Tone::Caution.colour());
            }
            Some(threat) => {
                let warning = format!(
                    "{seen}  {} can charge you, at best {}",
                    icon::WARNING,
                    percent(threat.chance)
                );
                marks::tag(overlay, game, enemy, warning, Tone::Bad.colour());
            }
            None => marks::tag(overlay, game, enemy, seen, theme::TEXT),
        }
    }
}

fn draw_ghost(overlay: &Overlay, game: &Game, ghost: &Ghost) {
    let (profile, centre) = (game.profile(ghost.model), overlay.at(ghost.spot.at));
    let side = overlay.points(2.0 * profile.radius() / art::BASE_SHARE);
    let picture = board::texture_of(overlay.painter.ctx(), &super::art(profile), side.min(256.0));
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
    let mut mesh = egui::Mesh::with_texture(picture.id());
    let rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(side));
    mesh.add_rect_with_uv(rect, whole, Color32::from_white_alpha(130));
    mesh.rotate(Rot2::from_angle(ghost.facing.to_radians()), centre);
    overlay.painter.add(mesh);
    let (tone, sign) = match ghost.cover {
        _ if !ghost.linked => (Tone::Bad.colour(), icon::LINK_BREAK),
        Some(_) => (Tone::Good.colour(), ""),
        None => (theme::TEXT, ""),
    };
    overlay.ring(ghost.spot.at, profile.radius(), (1.8, tone));
    overlay.painter.text(
        centre,
        Align2::CENTER_CENTER,
        sign,
        theme::bold(theme::BODY),
        tone,
    );
}

fn summary(grabbed: ModelId, preview: &MovePreview) -> (String, Color32) {
    let ghosts = &preview.ghosts;
    let floor = ghosts
        .iter()
        .find(|ghost| ghost.model == grabbed)
        .map_or(0, |ghost| ghost.spot.floor);
    let mut lines = vec![match preview.plan.kind {
        MoveKind::Place => floors::name(floor).to_owned(),
        _ => format!("{} left  ·  {}", inches(preview.left), floors::name(floor)),
    }];
    let covered = ghosts.iter().filter_map(|ghost| ghost.cover);
    lines.push(match (covered.clone().count(), covered.max()) {
        (count, Some(save)) if count == ghosts.len() => format!("{}  {save}+ cover", icon::SHIELD),
        (count, Some(save)) => format!(
            "{}  {count} of {} in {save}+ cover",
            icon::SHIELD,
            ghosts.len()
        ),
        (_, None) => "In the open".to_owned(),
    });
    if preview.plan.needs_roll {
        lines.push(format!(
            "{}  Difficult terrain: it may fall short",
            icon::DICE_FIVE
        ));
    }
    if !preview.coherent {
        lines.push(format!("{}  Out of coherency", icon::LINK_BREAK));
    }
    (
        lines.join("\n"),
        if preview.coherent {
            theme::TEXT
        } else {
            Tone::Bad.colour()
        },
    )
}
