//! A squad being dragged: where it would stand, and what that would mean.

use bevy_egui::egui::{self, Align2, Color32, emath::Rot2, pos2};

use super::danger::{self, Danger};
use super::floors::exploded::Surfaces;
use super::footprint::Footprint;
use super::pondered::Pondered;
use super::selection::Selection;
use super::transport;
use super::{Floors, HordeSession, floors, inches, marks, prospects};
use crate::app::art;
use crate::app::board::{self, BoardView, Overlay};
use crate::app::memo::Memo;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::army::Rule;
use crate::horde::preview::{self, Outlook, Shelter};
use crate::horde::rules::movement;
use crate::horde::terrain::Spot;
use crate::horde::{Battle, Command, Game, Ghost, ModelId, Move, MoveKind, MovePreview, Refusal};
use crate::horde::{Pace, UnitId};
use crate::table::Rules;
use crate::table::{Vector, percent};

/// The game's revision, the model, whether it goes alone, and where to.
type Drag = ((u64, ModelId, bool), Spot);

#[derive(Default)]
pub struct Dragging {
    preview: Memo<Drag, Result<MovePreview, Refusal>>,
    outlook: Pondered<Drag, Outlook>,
    /// Why the unit cannot get into the transport under the pointer.
    boarding: Memo<(u64, UnitId, UnitId), Option<Refusal>>,
}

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
        let context = &view.response.ctx;
        context.set_cursor_icon(egui::CursorIcon::Grabbing);
        let unit: UnitId = game[model].unit;
        if let Some(transport) = transport::under(game, unit, pointer).filter(|_| pane.is_none()) {
            let boarding: Command = Command::Embark { unit, transport };
            let refusal: &Option<Refusal> = self
                .boarding
                .get((session.revision(), unit, transport), || {
                    game.check(&boarding).err()
                });
            transport::draw_boarding(&view.overlay, game, transport, refusal.as_ref());
            return view.drag_stopped.then_some(boarding);
        }
        let to = floors.landing(
            game.terrain(),
            pointer + offset,
            game[model].spot.floor,
            pane,
        );
        floors.drop = Some(to);
        let alone = selection.one_model || context.input(|input| input.modifiers.command);
        let drag = ((session.revision(), model, alone), to);
        let preview = self
            .preview
            .get(drag, || preview::of_move(game, model, to, alone));
        let bombing: Option<Command> = preview.as_ref().ok().and_then(|preview| {
            let plan = &preview.plan;
            let bombs: Option<UnitId> = Some(movement::bombed_by(game, plan)?);
            Some(Command::Move(Move {
                unit,
                kind: plan.kind,
                strides: plan.strides.clone(),
                bombs,
            }))
        });
        let (words, tone) = match preview {
            Ok(preview) => {
                let plan = &preview.plan;
                self.outlook.work_on(context, drag, |known| {
                    let is_tried: bool = super::is_scripted(game);
                    let is_due = !game.roster(game[unit].side.enemy()).is_empty()
                        && known.is_none_or(|known| is_tried && !known.is_settled());
                    let (known, game, plan) =
                        is_due.then(|| (known.cloned(), game.clone(), plan.clone()))?;
                    Some(move || match known {
                        Some(known) => known.refined(),
                        None if is_tried => Outlook::new(&game, model, &plan),
                        None => Outlook::untried(&game, model, &plan),
                    })
                });
                let latest = self.outlook.latest().filter(|(known, _)| known.0 == drag.0);
                let outlook = latest.map(|(_, outlook)| outlook);
                let danger = danger::of(game, plan.unit, plan.kind, &plan.strides);

                draw(&view.overlay, game, model, preview, outlook);
                for ghost in &preview.ghosts {
                    let is_at_risk = danger.iter().any(|at| at.models.contains(&ghost.model));
                    let shelter = outlook.and_then(|outlook| outlook.shelter.get(&ghost.model));
                    let is_sheltered =
                        shelter.map_or(ghost.cover.is_some(), |&shelter| shelter != Shelter::Open);
                    for overlay in surfaces.of(ghost.spot.floor) {
                        draw_ghost(overlay, game, ghost, is_at_risk, is_sheltered);
                    }
                }
                let (mut lines, tone) = summary(game, preview, outlook, danger);
                if let Some((known, outlook)) = latest {
                    lines.extend(prospects::of_turn(game, plan.kind, outlook, *known == drag));
                }
                (lines.join("\n"), tone)
            }
            Err(refusal) => {
                for overlay in surfaces.of(to.floor) {
                    Footprint::of(&game[model])
                        .placed(to.at, game[model].facing)
                        .outline(overlay, 0.0, (2.0, Tone::Bad.colour()));
                }
                (format!("{}  {refusal}", icon::PROHIBIT), Tone::Bad.colour())
            }
        };
        say_beside_pointer(&view.overlay, words, tone);

        view.drag_stopped.then_some(bombing.unwrap_or(if alone {
            Command::MoveModel { model, to }
        } else {
            Command::MoveSquad { grabbed: model, to }
        }))
    }
}

/// The label keeps on the board while the pointer is over a pane.
pub fn say_beside_pointer(overlay: &Overlay, words: String, colour: Color32) {
    let hand: egui::Pos2 = overlay
        .painter
        .ctx()
        .pointer_latest_pos()
        .unwrap_or_default();
    let beside: egui::Pos2 = overlay.rect().clamp(pos2(hand.x + 26.0, hand.y + 34.0));
    overlay.name_at(beside, || words.clone());
    overlay.label_at(beside, Align2::LEFT_TOP, words, colour);
}

fn draw(
    overlay: &Overlay,
    game: &Game,
    grabbed: ModelId,
    preview: &MovePreview,
    outlook: Option<&Outlook>,
) {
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
    for &enemy in game.roster(game[preview.plan.unit].side.enemy()) {
        let (words, tone) = prospects::of_brood(game, enemy, preview, outlook);
        marks::tag(overlay, game, enemy, words, tone);
    }
}

/// A model's picture, faint, where it is not yet.
pub fn draw_shade(
    overlay: &Overlay,
    battle: &Battle,
    model: ModelId,
    at: Vector,
    facing: f32,
) -> Footprint {
    let (profile, centre) = (battle.profile(model), overlay.at(at));
    let footprint: Footprint = Footprint::of(&battle[model]).placed(at, facing);

    overlay.keep_clear(footprint.on_screen(overlay));
    let side = overlay.points(footprint.span() / art::BASE_SHARE);
    let picture = board::texture_of(overlay.painter.ctx(), &super::art(profile), side.min(256.0));
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, pos2(1.0, 1.0));
    let mut mesh = egui::Mesh::with_texture(picture.id());
    let rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(side));
    mesh.add_rect_with_uv(rect, whole, Color32::from_white_alpha(130));
    mesh.rotate(Rot2::from_angle(facing.to_radians()), centre);
    overlay.painter.add(mesh);
    footprint
}

pub fn draw_ghost(
    overlay: &Overlay,
    game: &Game,
    ghost: &Ghost,
    is_at_risk: bool,
    is_sheltered: bool,
) {
    let footprint: Footprint = draw_shade(overlay, game, ghost.model, ghost.spot.at, ghost.facing);
    let (tone, sign) = match is_sheltered {
        _ if !ghost.linked => (Tone::Bad.colour(), icon::LINK_BREAK),
        _ if is_at_risk => (Tone::Caution.colour(), icon::WARNING),
        true => (Tone::Good.colour(), ""),
        false => (theme::TEXT, ""),
    };
    footprint.outline(overlay, 0.0, (1.8, tone));
    overlay.painter.text(
        overlay.at(ghost.spot.at),
        Align2::CENTER_CENTER,
        sign,
        theme::bold(theme::BODY),
        tone,
    );
}

fn summary(
    game: &Game,
    preview: &MovePreview,
    outlook: Option<&Outlook>,
    danger: Option<Danger>,
) -> (Vec<String>, Color32) {
    let ghosts = &preview.ghosts;
    let moved = ghosts
        .iter()
        .filter(|ghost| preview.plan.models.contains(&ghost.model));
    let footing = floors::footing(game.terrain(), moved.map(|ghost| ghost.spot));
    let mut lines = vec![match preview.plan.kind {
        MoveKind::Place => footing,
        _ => format!("{} left  ·  {footing}", inches(preview.left)),
    }];
    lines.extend(gait(game, preview));
    lines.extend(movement::bombed_by(game, &preview.plan).map(|under| {
        format!(
            "{}  Bombs {} on the way, which makes the move final",
            icon::BOMB,
            game[under].name
        )
    }));
    lines.push(prospects::cover(game, preview, outlook));
    if let Some(danger) = &danger {
        lines.push(match danger.models.len() {
            1 => danger.warning("one model"),
            count => danger.warning(&format!("each of {count} models")),
        });
    }
    if let Some((needs, chance)) = preview.terrain_roll {
        lines.push(format!(
            "{}  Difficult terrain: it needs a {needs}, {}",
            icon::DICE_FIVE,
            percent(chance)
        ));
    }
    if !preview.coherent {
        lines.push(format!("{}  Out of coherency", icon::LINK_BREAK));
    }
    (
        lines,
        match danger {
            _ if !preview.coherent => Tone::Bad.colour(),
            Some(_) => Tone::Caution.colour(),
            None => theme::TEXT,
        },
    )
}

/// What a hull's speed, or a jump, costs the unit later in the turn.
fn gait(game: &Game, preview: &MovePreview) -> Option<String> {
    let (plan, rocket) = (&preview.plan, icon::ROCKET_LAUNCH);
    if let Some((pace, steady)) = preview.speed {
        let speed: &str = if pace == Pace::Combat {
            "Combat speed"
        } else {
            "Cruising"
        };
        let guns: String = match steady {
            0 => "every gun only snap fires".into(),
            1 => "one gun stays steady, and the rest snap fire".into(),
            usize::MAX => "every gun stays steady".into(),
            count => format!("{count} guns stay steady, and the rest snap fire"),
        };
        let riders: &str = match (game.passengers(plan.unit), pace) {
            (None, _) => "",
            (_, Pace::Combat) => "\nIts passengers may still get out",
            _ => "\nIts passengers stay aboard, and only snap fire",
        };
        return Some(format!("{}  {speed}: {guns}{riders}", icon::GAUGE));
    }
    let has_packs: bool = game.all_have(plan.unit, Rule::Jump);
    match plan.kind {
        MoveKind::Glide => Some(format!(
            "{}  Glides, and may charge. Drag over 12\" ahead to swoop",
            icon::BIRD
        )),
        MoveKind::Swoop => Some(format!(
            "{}  Swoops: only snap shots hit it, and it cannot charge",
            icon::BIRD
        )),
        MoveKind::Jump if plan.needs_roll => {
            Some(format!("{rocket}  Jumps, and rolls for D6\" more"))
        }
        MoveKind::Jump if has_packs => Some(format!(
            "{rocket}  Jumps, so its packs will not help a charge"
        )),
        MoveKind::Jump => Some(format!("{rocket}  Flies over everything")),
        MoveKind::Move if has_packs => Some(format!(
            "{}  Walks, and keeps its packs for a charge",
            icon::PERSON_SIMPLE_WALK
        )),
        _ => None,
    }
}
