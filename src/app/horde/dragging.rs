//! A squad being dragged: where it would stand, and what that would mean.

use bevy_egui::egui::{self, Align2, Color32, emath::Rot2, pos2};

use super::danger::{self, Danger};
use super::floors::exploded::Surfaces;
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
        (view, pane): (&BoardView, Option<u8>),
        surfaces: &Surfaces,
        session: &HordeSession,
        selection: &mut Selection,
        floors: &mut Floors,
    ) -> Option<Command> {
        let (model, offset) = selection.held?;
        if !view.dragging {
            selection.held = None;
        }
        let (game, pointer) = (session.game(), view.pointer?);
        let to = floors.landing(
            game.terrain(),
            pointer + offset,
            game[model].spot.floor,
            pane,
        );
        floors.drop = Some(to);
        let context = &view.response.ctx;
        let alone = selection.one_model || context.input(|input| input.modifiers.command);
        context.set_cursor_icon(egui::CursorIcon::Grabbing);
        let mut lowest = f32::MIN;
        let (words, tone) = match self.0.get((session.revision(), model, to, alone), || {
            preview::of_move(game, model, to, alone)
        }) {
            Ok(preview) => {
                let plan = &preview.plan;
                let danger = danger::of(game, plan.unit, plan.kind, &plan.strides);
                draw(&view.overlay, game, model, preview);
                for ghost in &preview.ghosts {
                    let base = view.overlay.around(ghost.spot.at, game[ghost.model].radius);
                    lowest = lowest.max(base.bottom());
                    let is_at_risk = danger.iter().any(|at| at.models.contains(&ghost.model));
                    for overlay in surfaces.of(ghost.spot.floor) {
                        draw_ghost(overlay, game, ghost, is_at_risk);
                    }
                }
                summary(game, preview, danger)
            }
            Err(refusal) => {
                for overlay in surfaces.of(to.floor) {
                    overlay.ring(to.at, game[model].radius, (2.0, Tone::Bad.colour()));
                }
                (format!("{}  {refusal}", icon::PROHIBIT), Tone::Bad.colour())
            }
        };
        // The label keeps below the ghosts, and on the board while the pointer is over a pane.
        let hand = context.pointer_latest_pos().unwrap_or_default();
        let below = (hand.y + 34.0).max(lowest + 6.0);
        let beside = view.overlay.rect().clamp(pos2(hand.x + 26.0, below));
        view.overlay.label_at(beside, Align2::LEFT_TOP, words, tone);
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

fn draw_ghost(overlay: &Overlay, game: &Game, ghost: &Ghost, is_at_risk: bool) {
    let (profile, centre) = (game.profile(ghost.model), overlay.at(ghost.spot.at));
    let side = overlay.points(2.0 * profile.radius() / art::BASE_SHARE);
    let picture = board::texture_of(overlay.painter.ctx(), &super::art(profile), side.min(256.0));
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, pos2(1.0, 1.0));
    let mut mesh = egui::Mesh::with_texture(picture.id());
    let rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(side));
    mesh.add_rect_with_uv(rect, whole, Color32::from_white_alpha(130));
    mesh.rotate(Rot2::from_angle(ghost.facing.to_radians()), centre);
    overlay.painter.add(mesh);
    let (tone, sign) = match ghost.cover {
        _ if !ghost.linked => (Tone::Bad.colour(), icon::LINK_BREAK),
        _ if is_at_risk => (Tone::Caution.colour(), icon::WARNING),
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

fn summary(game: &Game, preview: &MovePreview, danger: Option<Danger>) -> (String, Color32) {
    let ghosts = &preview.ghosts;
    let moved = ghosts
        .iter()
        .filter(|ghost| preview.plan.models.contains(&ghost.model));
    let footing = floors::footing(game.terrain(), moved.map(|ghost| ghost.spot));
    let mut lines = vec![match preview.plan.kind {
        MoveKind::Place => footing,
        _ => format!("{} left  ·  {footing}", inches(preview.left)),
    }];
    let covered = ghosts.iter().filter_map(|ghost| ghost.cover);
    lines.push(match (covered.clone().count(), covered.max()) {
        (count, Some(save)) if count == ghosts.len() => format!("{}  {save}+ cover", icon::SHIELD),
        (count, Some(save)) => format!(
            "{}  {count} of {} in {save}+ cover",
            icon::SHIELD,
            ghosts.len()
        ),
        (_, None)
            if ghosts
                .iter()
                .any(|ghost| game.terrain().in_ruin(ghost.spot)) =>
        {
            "Cover only where the ruin hides it".to_owned()
        }
        (_, None) => "In the open".to_owned(),
    });
    if let Some(danger) = &danger {
        lines.push(match danger.models.len() {
            1 => danger.warning("one model"),
            count => danger.warning(&format!("each of {count} models")),
        });
    }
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
        match danger {
            _ if !preview.coherent => Tone::Bad.colour(),
            Some(_) => Tone::Caution.colour(),
            None => theme::TEXT,
        },
    )
}
