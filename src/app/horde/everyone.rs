//! Everyone fire: each unit's target on the board and in the panel, before a die is rolled.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align, Context, Layout, RichText, Ui};

use super::footprint::Footprint;
use super::officers::Officers;
use super::pondered::Pondered;
use super::{HordeSession, inches};
use crate::app::board::Overlay;
use crate::app::memo::Memo;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::horde::preview::{self, Chain, FireOrder, Firing, Silence, Wish};
use crate::horde::rules::shooting;
use crate::horde::{CHARGE_RANGE, Game, Phase, Side, UnitId, Volley, Waiting};
use crate::table::{Vector, percent};

/// With more units than this the plan scrolls, and only the selected unit's arrow has a label.
const FEW: usize = 6;
const LIST_HEIGHT: f32 = 170.0;

#[derive(Default)]
pub struct Everyone {
    pub wishes: BTreeMap<UnitId, Wish>,
    /// The plan that is being carried out.
    pub firing: Option<Firing>,
    pub officers: Officers,
    is_large_force: bool,
    /// Empty unless the player is giving the Shooting phase's orders.
    plan: Vec<FireOrder>,
    planned: Memo<(u64, BTreeMap<UnitId, Wish>), Vec<FireOrder>>,
    odds: Pondered<(u64, Vec<Volley>), Vec<Odds>>,
    revision: u64,
    /// The brood under the pointer in a list of targets.
    pointed: Option<UnitId>,
}

struct Odds {
    /// As "4 bolter, 1 flamer".
    weapons: String,
    chain: Chain,
    forbids_charge: bool,
}

impl Odds {
    fn of(game: &Game, volley: &Volley) -> Self {
        let preview = preview::of_volley(game, volley);
        let shots = preview.shots.unwrap_or_default();
        let mut names = Vec::from_iter(shots.iter().map(|shot| &game[shot.weapon].name));
        names.sort_unstable();
        let alike = names.chunk_by(|a, b| a == b);
        let counts = alike.map(|names| format!("{}× {}", names.len(), names[0].to_lowercase()));
        Self {
            weapons: Vec::from_iter(counts).join(", "),
            chain: preview.chain,
            forbids_charge: game[volley.unit].aboard.is_none()
                && game.distance(volley.unit, volley.target) <= CHARGE_RANGE
                && shots.iter().any(|shot| shooting::braces(game, shot)),
        }
    }
}

/// What a volley should do: its kills, or its wounds on what has more than one.
pub fn harm(game: &Game, target: UnitId, chain: &Chain) -> String {
    match game[game[target].profile].wounds {
        _ if game.is_vehicle(target) => format!("{:.1} hull points", chain.unsaved),
        1 => format!("{:.1} kills", chain.kills),
        _ => format!("{:.1} wounds", chain.unsaved),
    }
}

pub fn button() -> Control {
    let tip = "Give any proposed orders, fire every volley in the plan, and end the phase. A unit whose proposed target is destroyed first takes the next best.";
    Control::new("Everyone fire", tip).icon(icon::CROSSHAIR)
}

impl Everyone {
    pub fn keep_up(&mut self, context: &Context, session: &HordeSession, is_commanding: bool) {
        let (game, revision) = (session.game(), session.revision());
        self.plan.clear();
        self.officers.proposed.clear();
        self.is_large_force = preview::force(game, game.side()).len() > FEW;
        if !is_commanding || game.wanted() != Waiting::Orders(Phase::Shooting) {
            return;
        }
        self.wishes.retain(|_, wish| match wish {
            Wish::Fire(volley) => game.living_unit(volley.target).is_ok(),
            Wish::Hold => true,
        });
        let key = (revision, self.wishes.clone());
        let plan = self
            .planned
            .get(key, || preview::fire_plan(game, &self.wishes));
        (self.plan, self.revision) = (plan.clone(), revision);
        let volleys = Vec::from_iter(self.volleys().cloned());
        self.officers.keep_up(game, revision, &volleys);
        self.odds
            .work_on(context, (revision, volleys.clone()), |known| {
                let game = known.is_none().then(|| game.clone())?;
                Some(move || Vec::from_iter(volleys.iter().map(|volley| Odds::of(&game, volley))))
            });
    }

    pub fn volleys(&self) -> impl Iterator<Item = &Volley> {
        self.plan
            .iter()
            .filter_map(|order| order.volley.as_ref().ok())
    }

    /// Whether any unit has a target, or has been told to hold.
    pub fn has_rows(&self) -> bool {
        self.plan
            .iter()
            .any(|order| order.volley.is_ok() || order.is_chosen)
    }

    /// Whether the plan has a volley to fire, or an order to give.
    pub fn has_work(&self) -> bool {
        self.volleys().next().is_some() || !self.officers.proposed.is_empty()
    }

    /// Whether the plan shows that a unit will not fire, as the player wants or for want of a target.
    pub fn is_silent(&self, unit: UnitId) -> bool {
        let is_silent =
            |order: &FireOrder| matches!(order.volley, Err(Silence::Held | Silence::NoTarget));
        self.plan
            .iter()
            .any(|order| order.unit == unit && is_silent(order))
    }

    pub fn target_of(&self, unit: UnitId) -> Option<UnitId> {
        match self.wishes.get(&unit) {
            Some(Wish::Fire(volley)) => Some(volley.target),
            _ => Some(self.volleys().find(|volley| volley.unit == unit)?.target),
        }
    }

    pub fn is_long(&self) -> bool {
        self.is_large_force
    }

    pub fn fire(&mut self) {
        self.firing = Some(Firing::new(&self.plan).after(&self.officers.proposed));
    }

    fn odds_of(&self, volley: &Volley) -> Option<&Odds> {
        let ((revision, volleys), odds) = self.odds.latest()?;
        let index = volleys.iter().position(|known| known == volley)?;
        (*revision == self.revision).then(|| &odds[index])
    }

    /// An arrow from each unit to its target, with what it fires and what that should do.
    pub fn draw(&mut self, overlay: &Overlay, game: &Game, selected: Option<UnitId>) {
        let middle = |unit: UnitId| {
            let places = game
                .members(unit)
                .map(|model| game.vantage(model.id).spot.at);
            places.sum::<Vector>() / game[unit].models.len() as f32
        };
        for model in self
            .pointed
            .take()
            .into_iter()
            .flat_map(|brood| game.members(brood))
        {
            Footprint::of(model).outline(overlay, 0.0, (2.5, theme::TEXT));
        }
        let count = self.volleys().count() as f32;
        let mut labels = Vec::new();
        for (volley, index) in self.volleys().zip(1_u16..) {
            let (from, goal) = (middle(volley.unit), middle(volley.target));
            // It ends on a base, since a brood's middle may be bare ground.
            let bases = game
                .members(volley.target)
                .map(|model| (model.spot.at, model.radius));
            let nearest = bases.min_by(|a, b| a.0.distance(goal).total_cmp(&b.0.distance(goal)));
            let (at, radius) = nearest.unwrap_or((goal, 0.0));
            let to = at - (at - from).clamp_length_max(radius);
            let colour = match selected == Some(volley.unit) {
                true => theme::ACCENT,
                false => super::tone(game[volley.unit].side).colour(),
            };
            overlay.line(from, to, (4.5, theme::ROOM.gamma_multiply(0.5)));
            overlay.arrow(&[from, to], (2.2, colour));
            overlay.disc(from, overlay.units(3.5), colour);
            let name = &game[volley.unit].name;
            let words = self.odds_of(volley).map_or(name.clone(), |odds| {
                let harm = harm(game, volley.target, &odds.chain);
                format!("{name}: {harm}\n{}", odds.weapons)
            });
            let along = 0.25 + 0.65 * f32::from(index) / (count + 1.0);
            if !self.is_long() || selected == Some(volley.unit) {
                labels.push((from.lerp(to, along), words, colour));
            }
            for model in game.members(volley.unit).chain(game.members(volley.target)) {
                overlay.keep_clear(Footprint::of(game.vantage(model.id)).on_screen(overlay));
            }
        }
        // Last, so that none hides a party to another volley, or lies under its arrow.
        for (at, words, colour) in labels {
            overlay.label(at, words, colour);
        }
    }

    /// A row for each unit. Gives a change that the player made: a wish, or none for the proposal.
    pub fn rows(&mut self, ui: &mut Ui, game: &Game) -> Option<(UnitId, Option<Wish>)> {
        if !self.is_long() {
            return self.all_rows(ui, game);
        }
        let list: egui::ScrollArea = egui::ScrollArea::vertical()
            .id_salt("fire plan")
            .max_height(LIST_HEIGHT);
        list.show(ui, |ui| self.all_rows(ui, game)).inner
    }

    fn all_rows(&mut self, ui: &mut Ui, game: &Game) -> Option<(UnitId, Option<Wish>)> {
        let mut change = None;
        for order in self.plan.clone() {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
                ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
                ui.spacing_mut().interact_size.y = 22.0;
                let wish = self.row(ui, game, &order);
                change = wish.map(|wish| (order.unit, wish)).or(change.take());
            });
        }
        change
    }

    fn row(&mut self, ui: &mut Ui, game: &Game, order: &FireOrder) -> Option<Option<Wish>> {
        let (unit, name) = (order.unit, &game[order.unit].name);
        if let (Err(silence), false) = (&order.volley, order.is_chosen) {
            // Most of a horde has no shot.
            if game.side() == Side::Attacker {
                return None;
            }
            widgets::note(
                ui,
                format!("{name}: {}.", silence.to_string().to_lowercase()),
            );
            return None;
        }
        let (mut change, is_held) = (None, order.volley == Err(Silence::Held));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hold = Control::new(
                    format!("Hold fire: {name}"),
                    "Leave it out when everyone fires.",
                );
                if hold.icon_only(icon::HAND_PALM).selected(is_held).show(ui) {
                    change = Some((!is_held).then_some(Wish::Hold));
                }
                change = self.list_targets(ui, game, unit).or(change.take());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = RichText::new(name).font(theme::bold(theme::SMALL));
                    ui.add(egui::Label::new(name).truncate());
                });
            });
        });
        let words = match &order.volley {
            Err(Silence::Refused(refusal)) => {
                let words = RichText::new(format!("It will not fire. {refusal}.")).small();
                ui.label(words.color(Tone::Bad.colour()));
                return change;
            }
            Err(silence) => format!("{silence}."),
            Ok(volley) => self.odds_of(volley).map_or("…".into(), |odds| {
                format!(
                    "{}: {}, {} no harm{}{}",
                    odds.weapons,
                    harm(game, volley.target, &odds.chain),
                    percent(odds.chain.chance_of_none),
                    if volley.focus.is_some() {
                        ". Focus Fire"
                    } else {
                        ""
                    },
                    if odds.forbids_charge {
                        ". It then cannot charge"
                    } else {
                        ""
                    },
                )
            }),
        };
        widgets::note(ui, words);
        change
    }

    fn list_targets(&mut self, ui: &mut Ui, game: &Game, unit: UnitId) -> Option<Option<Wish>> {
        let (target, mut change) = (self.target_of(unit), None);
        let list = egui::ComboBox::from_id_salt(("target", unit))
            .width(118.0)
            .truncate();
        let name = target.map_or("Nobody", |target| &game[target].name);
        let shown = list
            .selected_text(RichText::new(name).small())
            .show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if ui
                    .selectable_label(!self.wishes.contains_key(&unit), "As proposed")
                    .clicked()
                {
                    change = Some(None);
                }
                for brood in preview::targets(game, unit) {
                    let (name, count) = (&game[brood].name, game[brood].models.len());
                    let words = format!(
                        "{name} ×{count}, {}",
                        inches(preview::range(game, unit, brood))
                    );
                    let entry = ui.selectable_label(target == Some(brood), words);
                    self.pointed = entry.hovered().then_some(brood).or(self.pointed);
                    if entry.clicked() {
                        change = Some(Some(Wish::Fire(Volley::new(unit, brood))));
                    }
                }
            });
        let label = format!("Target of {}", game[unit].name);
        (shown.response)
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, &label));
        change
    }
}
