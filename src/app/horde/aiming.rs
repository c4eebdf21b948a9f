//! A shot or a charge before it is made: its lines on the board, and its odds.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::floors::exploded::Surfaces;
use super::{HordeSession, danger, fire_lines, inches};
use crate::app::memo::Memo;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::horde::army::Rule;
use crate::horde::preview;
use crate::horde::rules::assault::ChargeRoll;
use crate::horde::rules::shooting;
use crate::horde::sight::Blocker;
use crate::horde::terrain::Spot;
use crate::horde::{
    ChargePreview, Command, Game, MoveKind, Refusal, UnitId, Volley, VolleyPreview, blocker_name,
};
use crate::table::shapes::tidy;
use crate::table::{Vector, percent};

/// A template or blast follows the pointer while it is this near the target, in inches.
const AIMING_REACH: f32 = 2.5;
const WIDTH: f32 = 380.0;

#[derive(Default)]
pub struct Aiming {
    volley: Memo<(u64, Volley), VolleyPreview>,
    charge: Memo<(u64, UnitId, UnitId), Result<ChargePreview, Refusal>>,
}

impl Aiming {
    /// Draws an attack's preview. A template or blast is aimed at `pointer` if it can be, which
    /// changes the command; that is what the result says.
    pub fn show(
        &mut self,
        ui: &Ui,
        surfaces: &Surfaces,
        session: &HordeSession,
        attack: &mut Command,
        pointer: Option<Vector>,
    ) -> bool {
        let (game, revision) = (session.game(), session.revision());
        let board = surfaces.board.rect();
        if let Command::Shoot(Volley { target, .. }) | Command::Charge { target, .. } = *attack {
            for model in game.members(target) {
                surfaces
                    .board
                    .keep_clear(surfaces.board.around(model.spot.at, model.radius));
            }
        }
        match attack {
            Command::Shoot(volley) => {
                volley.aim = pointer.and_then(|pointer| aim(game, volley, pointer));
                let preview = self.volley.get((revision, volley.clone()), || {
                    preview::of_volley(game, volley)
                });
                fire_lines::draw(surfaces, game, volley, preview);
                caption(ui, board, game, volley.unit, volley.target, |ui| {
                    volley_odds(ui, game, volley, preview)
                });
                volley.aim.is_some()
            }
            &mut Command::Charge { unit, target } => {
                let preview = self.charge.get((revision, unit, target), || {
                    preview::of_charge(game, unit, target)
                });
                if let Ok(charge) = preview {
                    draw_way(surfaces, game, charge);
                }
                let strides = Vec::from_iter(preview.iter().map(|charge| charge.lead.clone()));
                let risk = danger::of(game, unit, MoveKind::Charge, &strides);
                caption(ui, board, game, unit, target, |ui| {
                    charge_odds(ui, game, preview);
                    if let Some(risk) = risk {
                        ui.colored_label(
                            Tone::Caution.colour(),
                            risk.warning("a model that crosses it"),
                        );
                    }
                });
                false
            }
            _ => false,
        }
    }
}

/// The closest charger's way, with its climbs and where it ends, and any way that meets terrain.
fn draw_way(surfaces: &Surfaces, game: &Game, charge: &ChargePreview) {
    let (board, path) = (&surfaces.board, &charge.lead.path);
    let flat = |way: &[Spot]| Vec::from_iter(way.iter().map(|spot| spot.at));
    if let Some((way, piece)) = &charge.hindrance {
        board.dashed(&flat(way), (2.0, Tone::Caution.colour()));
        let words = format!(
            "{}  Difficult: {}",
            icon::DICE_FIVE,
            piece_name(game, *piece)
        );
        board.label(way[0].at, words, Tone::Caution.colour());
    }
    board.arrow(&flat(path), (3.0, theme::ACCENT));
    let (end, radius) = (charge.lead.end(), game[charge.lead.model].radius);
    for overlay in surfaces.of(end.floor) {
        overlay.dashed_ring(end.at, radius, (1.8, theme::ACCENT));
    }
    for leg in path.windows(2).filter(|leg| leg[0].floor != leg[1].floor) {
        let height = tidy(game.terrain().rise(leg[0], leg[1]));
        let way = if leg[0].floor < leg[1].floor {
            "up"
        } else {
            "down"
        };
        board.label(
            leg[0].at,
            format!("{}  {height}\" {way}", icon::STAIRS),
            theme::ACCENT,
        );
    }
    let words = format!("Needs {}: {}", charge.roll.needs, percent(charge.chance));
    board.label(path[0].at.midpoint(end.at), words, theme::ACCENT);
}

fn piece_name(game: &Game, piece: usize) -> String {
    blocker_name(game.terrain(), None, Blocker::Piece { piece })
}

fn aim(game: &Game, volley: &Volley, pointer: Vector) -> Option<Spot> {
    let off_by = |spot: Spot| spot.at.distance(pointer);
    let nearest = game
        .members(volley.target)
        .min_by(|a, b| off_by(a.spot).total_cmp(&off_by(b.spot)))?;
    let aim = Some(Spot::new(pointer, nearest.spot.floor))
        .filter(|_| off_by(nearest.spot) <= nearest.radius + AIMING_REACH);
    let shots = shooting::plan_volley(
        game,
        &Volley {
            aim,
            ..volley.clone()
        },
    )
    .ok()?;
    aim.filter(|_| shots.iter().any(|shot| shot.marker.is_some()))
}

fn caption(
    ui: &Ui,
    board: egui::Rect,
    game: &Game,
    unit: UnitId,
    target: UnitId,
    body: impl FnOnce(&mut Ui),
) {
    widgets::caption(ui.ctx(), "odds", board, Align2::CENTER_TOP, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = format!(
            "{}  {}  {}",
            game[unit].name,
            icon::ARROW_RIGHT,
            game[target].name
        );
        widgets::strong(
            ui,
            format!("{title},  {}", inches(preview::range(game, unit, target))),
            theme::TEXT,
        );
        body(ui);
    });
}

/// Large figures, each over its name.
fn figures(ui: &mut Ui, figures: &[(String, &str)]) {
    ui.columns(figures.len(), |columns| {
        for (column, (figure, name)) in columns.iter_mut().zip(figures) {
            column.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(
                    RichText::new(figure)
                        .font(theme::bold(theme::LARGE))
                        .color(theme::ACCENT),
                );
                widgets::note(ui, *name);
            });
        }
    });
}

fn refused(ui: &mut Ui, refusal: &Refusal) {
    ui.colored_label(Tone::Bad.colour(), format!("{}  {refusal}", icon::PROHIBIT));
}

fn volley_odds(ui: &mut Ui, game: &Game, volley: &Volley, preview: &VolleyPreview) {
    let shots = match &preview.shots {
        Ok(shots) => shots,
        Err(refusal) => {
            refused(ui, refusal);
            if let Some(arm) = volley.grenade.or(volley.weapon) {
                widgets::note(
                    ui,
                    format!("{} is chosen. Escape puts it away.", game[arm].name),
                );
            }
            return;
        }
    };
    let chain = preview.chain;
    let has_marker = shots.iter().any(|shot| shot.marker.is_some());
    let mean = |number: f64| format!("{number:.1}");
    figures(
        ui,
        &[
            (
                chain.shots.to_string(),
                if has_marker { "fired" } else { "shots" },
            ),
            (mean(chain.hits), "hits"),
            (mean(chain.wounds), "wounds"),
            (mean(chain.unsaved), "unsaved"),
            (mean(chain.kills), "kills"),
            (percent(chain.chance_of_none), "no harm"),
        ],
    );
    let firing = preview.lines.iter().filter(|line| line.fires).count();
    let mut weapons: Vec<&str> = shots
        .iter()
        .map(|shot| game[shot.weapon].name.as_str())
        .collect();
    weapons.sort_unstable();
    weapons.dedup();
    let cover = match (volley.focus, preview.victims.len()) {
        (Some(_), 0) => "Focus Fire leaves no model to hurt.".to_owned(),
        (Some(_), count) => format!(
            "Focus Fire leaves {count} of {} to hurt. {}",
            game[volley.target].models.len(),
            cover(game, volley, preview)
        ),
        (None, _) => cover(game, volley, preview),
    };
    widgets::note(
        ui,
        format!(
            "{firing} of {} can fire: {}. {cover}",
            preview.lines.len(),
            weapons.join(", ").to_lowercase()
        ),
    );
    let is_near = game[volley.unit].aboard.is_none()
        && game.distance(volley.unit, volley.target) <= crate::horde::CHARGE_RANGE;
    if is_near && shots.iter().any(|shot| shooting::braces(game, shot)) {
        widgets::note(
            ui,
            "After Rapid Fire or Heavy weapons the unit cannot charge.",
        );
    }
    if game[volley.unit].aboard.is_some() {
        widgets::note(
            ui,
            "They fire from their transport, and those with the best shots take its fire points.",
        );
    }
    let mut sides: Vec<u8> = shots.iter().filter_map(|shot| shot.armour).collect();
    sides.sort_unstable();
    sides.dedup();
    if !sides.is_empty() {
        let sides: Vec<String> = sides.iter().map(u8::to_string).collect();
        widgets::note(
            ui,
            format!("From here the shots strike armour {}.", sides.join(" and ")),
        );
    }
    if game[volley.target].swooping {
        widgets::note(
            ui,
            format!(
                "It is swooping: snap shots only. The chance of grounding it is {}, and the crash is counted.",
                percent(chain.grounding)
            ),
        );
    }
    if chain.is_sampled {
        widgets::note(
            ui,
            "The last three figures are means of trial volleys, with every rule in play.",
        );
    }
    if has_marker {
        widgets::note(
            ui,
            "A marker hits every base under it. It takes the best aim, or once you have clicked follows the pointer near the target. A click or Enter fires it as shown.",
        );
    }
}

fn cover(game: &Game, volley: &Volley, preview: &VolleyPreview) -> String {
    let mut saves = Vec::from_iter(preview.victims.iter().filter_map(|&(_, cover)| cover));
    if saves.is_empty() {
        return "Those that can be hit have no cover.".into();
    }
    let target = &game[volley.target];
    saves.sort_unstable();
    let alike = saves.chunk_by(|a, b| a == b);
    let counts = Vec::from_iter(alike.map(|saves| format!("{}+ for {}", saves[0], saves.len())));
    let is_burnt = preview
        .shots
        .iter()
        .flatten()
        .any(|shot| !shot.attack.allows_cover);
    format!(
        "Cover saves: {} of the {} that can be hit{}. Each takes its best from any firer{}.",
        counts.join(" and "),
        preview.victims.len(),
        if is_burnt {
            "; none against a weapon that ignores cover"
        } else {
            ""
        },
        match (
            target.rules.has(Rule::Stealth),
            game.lasts(target.gone_to_ground)
        ) {
            (true, true) => ", bettered by Stealth and going to ground",
            (true, false) => ", bettered by Stealth",
            (false, true) => ", bettered by going to ground",
            (false, false) => "",
        }
    )
}

fn charge_odds(ui: &mut Ui, game: &Game, preview: &Result<ChargePreview, Refusal>) {
    let charge = match preview {
        Ok(charge) => charge,
        Err(refusal) => return refused(ui, refusal),
    };
    figures(
        ui,
        &[
            (percent(charge.chance), "to reach"),
            (format!("{:.1}", charge.overwatch), "overwatch loss"),
            (format!("{:.1}", charge.dealt), "wounds dealt"),
            (format!("{:.1}", charge.taken), "wounds taken"),
        ],
    );
    order_of_blows(ui, &charge.steps);
    if charge.is_slowed {
        widgets::note(
            ui,
            "Without assault grenades, a charge through terrain strikes at Initiative 1.",
        );
    }
    ui.label(&charge.sum);
    let open = ChargeRoll {
        through_terrain: false,
        ..charge.roll
    };
    let mut dice = match &charge.hindrance {
        Some((_, piece)) if charge.roll.is_sure_footed => format!(
            "It is not slowed by {}. On 2D6 that is {}.",
            piece_name(game, *piece),
            percent(charge.roll.chance())
        ),
        Some((_, piece)) => format!(
            "A charger crosses {}, so it takes the lowest two of 3D6: {}, against {} in the open.",
            piece_name(game, *piece),
            percent(charge.roll.chance()),
            percent(open.chance())
        ),
        None => format!("On 2D6 that is {}.", percent(charge.roll.chance())),
    };
    if charge.roll.fleet {
        dice += " That counts Fleet's second roll.";
    }
    if charge.roll.jumps && !charge.roll.fleet {
        dice += " That counts its jump packs' second roll.";
    }
    if charge.overwatch > 0.0 {
        dice += " The chance above allows for overwatch.";
    }
    widgets::note(ui, dice + " The wounds are means of trial fights.");
}

fn order_of_blows(ui: &mut Ui, [own, theirs]: &[RangeInclusive<u8>; 2]) {
    let (order, colour) = if theirs.start() > own.end() {
        ("They strike first", Tone::Caution.colour())
    } else if own.start() > theirs.end() {
        ("You strike first", theme::TEXT)
    } else if theirs.end() > own.start() {
        (
            "Some of theirs strike before some of yours",
            Tone::Caution.colour(),
        )
    } else if own == theirs {
        ("The blows land together", theme::TEXT)
    } else {
        ("None of theirs strike before yours", theme::TEXT)
    };
    let [own, theirs] = [own, theirs].map(|steps| match (steps.start(), steps.end()) {
        (last, first) if last == first => first.to_string(),
        (last, first) => format!("{last}–{first}"),
    });
    ui.colored_label(
        colour,
        format!("{order}. Your Initiative is {own}, and theirs is {theirs}."),
    );
}
