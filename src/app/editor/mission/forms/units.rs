//! The units that a mission adds to either side: what they are, where, and under what orders.

use bevy_egui::egui::Ui;

use super::{Form, edit, room};
use crate::app::editor::mission::squads;
use crate::app::editor::props::Prop;
use crate::app::editor::{fields, floor_name};
use crate::app::{board, widgets};
use crate::dogfight::cards::{PilotCard, UpgradeCard};
use crate::dogfight::{Loadout, MOST_SKILL};
use crate::files::drafting::{Figure, Part, Stock};
use crate::horde::level::limits::MOST_GROUPS_IN_UNIT;
use crate::mission::{Deed, Event, Noun, Place, Team, Trigger, Unit, is_same_name};
use crate::table::{Edge, Vector};

impl Form<'_> {
    pub fn units(&mut self, ui: &mut Ui) {
        let note: &str = "Troops, ships and fixed things for either side, beside the level's own.";
        if self.heading(
            ui,
            ["Units", "Add a unit", note],
            room(&self.draft.mission.units),
        ) {
            self.draft.add(Noun::Unit);
        }
        let card = |form: &mut Self, ui: &mut Ui, index| form.card(ui, Prop(Noun::Unit, index));
        self.list(ui, ("units", fields::CARD_WIDTH), |it| &mut it.units, card);
    }

    pub(super) fn unit(&mut self, ui: &mut Ui, index: usize) {
        let before: Unit = self.draft.mission.units[index].clone();
        edit(
            self,
            |it| &mut it.units,
            index,
            |form, unit| {
                let sides = [
                    (Team::Player, "Yours", "The player commands it."),
                    (Team::Enemy, "The enemy's", "The computer commands it."),
                ];
                widgets::choice(ui, &mut unit.side, &sides);
                what(ui, unit, form.draft.stock);
                form.place(ui, unit);
                form.arrival(ui, unit);
                if form.draft.stock.moves(unit) {
                    widgets::section(ui, "Orders, when the computer has it");
                    ui.horizontal_wrapped(|ui| form.orders(ui, Some(unit.side), &mut unit.orders));
                }
            },
        );
        let units: &mut Vec<Unit> = &mut self.draft.mission.units;
        let unit: Unit = units[index].clone();
        if (unit.side, &unit.orders) != (before.side, &before.orders) {
            let is_mate =
                |it: &&mut Unit| it.side == before.side && is_same_name(&it.name, &unit.name);
            for mate in units.iter_mut().filter(is_mate) {
                (mate.side, mate.orders) = (unit.side, unit.orders.clone());
            }
        }
    }

    fn place(&mut self, ui: &mut Ui, unit: &mut Unit) {
        widgets::section(ui, "Place");
        let words = |edge: Option<Edge>| match edge {
            Some(edge) => format!("Over the {} edge", edge.name()),
            None => "On the board".to_owned(),
        };
        let own: Option<Edge> = match unit.place {
            Place::Edge(edge) => Some(edge),
            Place::At(_) => None,
        };
        let options = std::iter::once(None).chain(Edge::ALL.map(Some));
        let options = options.map(|edge| (edge, words(edge)));
        match fields::pick(ui, "Place", &words(own), 190.0, options) {
            Some(Some(edge)) => unit.place = Place::Edge(edge),
            Some(None) if own.is_some() => self.draft.put_down(unit),
            _ => {}
        }
        let stock: &Stock = self.draft.stock;
        let stands = Vec::from_iter(stock.stands(unit).into_iter().map(|(at, _)| at.into()));
        let Place::At(points) = &mut unit.place else {
            return;
        };
        let mut is_exact: bool = points.len() > 1;
        let tip: &str = "Otherwise they gather round one point.";
        if stands.len() > 1 && widgets::toggle(ui, &mut is_exact, "A place for each", tip) {
            *points = stands;
            points.truncate(if is_exact { usize::MAX } else { 1 });
        }
        if points.is_empty() {
            points.push(Vector::ZERO.into());
        }
        fields::grid(ui, "points", |ui| {
            for at in points {
                fields::point(ui, at, self.origin, self.limits);
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            fields::number(ui, "Facing", &mut unit.facing, -360.0..=360.0, "°");
            if stock.is_horde || unit.floor > 0 {
                let floors = [0, 1, 2].map(|floor| (floor, floor_name(floor)));
                fields::pick_value(ui, "Floor", &mut unit.floor, &floors);
            }
        });
    }

    fn arrival(&mut self, ui: &mut Ui, unit: &Unit) {
        let (events, most): (usize, usize) = room(&self.draft.mission.events);
        let tip: &str = "Make an event that brings it on in round 2. The Events page changes when.";
        if self.draft.mission.is_reserve(unit) {
            widgets::note(ui, "It waits for an event or an offer to bring it on.");
        } else if fields::add(ui, "Bring it on later", tip, events, most) {
            let when = Trigger::Round(self.draft.mission.rounds.min(2));
            let deeds: Vec<Deed> = vec![Deed::Reinforce(unit.name.clone())];
            self.draft.mission.events.push(Event { when, deeds });
        }
    }
}

fn what(ui: &mut Ui, unit: &mut Unit, stock: &Stock) {
    let (before, extras): (Vec<Part>, Vec<&str>) = stock.parts(&unit.what);
    let mut extras = Vec::from_iter(extras.into_iter().map(str::to_owned));
    let mut parts: Vec<Part> = before.clone();
    let mut removed: Option<usize> = None;
    for (index, part) in parts.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                let spare: f32 = if before.len() > 1 { 44.0 } else { 0.0 };
                pick_part(ui, part, stock, spare);
                if before.len() > 1 && fields::remove(ui, "Remove these", before.len()) {
                    removed = Some(index);
                }
            });
        });
    }
    if let Some(index) = removed {
        parts.remove(index);
    }
    let tip: &str = "A leader, or others of another kind, in the same unit.";
    if stock.is_horde
        && stock.moves(unit)
        && fields::add(ui, "Add others", tip, parts.len(), MOST_GROUPS_IN_UNIT)
    {
        parts.extend(parts.last().map(|last| Part {
            count: 1,
            ..last.clone()
        }));
    }
    let mut is_refitted: bool = false;
    if let (false, [part]) = (stock.is_horde, &parts[..]) {
        extras.retain(|_| part.profile == before[0].profile);
        is_refitted = refit(ui, &part.profile, &mut extras);
    }
    if parts != before || is_refitted {
        unit.what = Stock::what(&parts, &extras);
        if let Place::At(points) = &mut unit.place {
            points.truncate(parts.iter().map(|part| usize::from(part.count)).sum());
        }
        if !stock.moves(unit) {
            unit.orders = Default::default();
        }
    }
}

/// A pilot's upgrades, extra skill and damage. Says whether they changed.
fn refit(ui: &mut Ui, pilot: &str, extras: &mut Vec<String>) -> bool {
    let Ok(pilot) = PilotCard::find(pilot, "") else {
        return false;
    };
    let cards = extras
        .iter()
        .filter_map(|id| UpgradeCard::find(id, "").ok());
    let mut ship = Loadout {
        pilot,
        upgrades: cards.collect(),
    };
    let upgrades: Vec<UpgradeCard> = ship.upgrades.clone();
    if !pilot.ship.is_thing() {
        squads::upgrades(ui, &mut ship);
    }
    let mut is_changed: bool = ship.upgrades != upgrades;
    let mut words = Vec::from_iter(ship.upgrades.iter().map(|card| card.id.clone()));
    ui.horizontal(|ui| {
        for (word, name) in [("skill", "Extra skill"), ("damage", "Damage")] {
            let given = |extra: &String| extra.strip_prefix(word)?.trim().parse().ok();
            let mut number: u8 = extras.iter().find_map(given).unwrap_or(0);
            is_changed |= fields::number(ui, name, &mut number, 0..=MOST_SKILL, "");
            words.extend((number > 0).then(|| format!("{word} {number}")));
        }
    });
    if is_changed {
        *extras = words;
    }
    is_changed
}

fn pick_part(ui: &mut Ui, part: &mut Part, stock: &Stock, spare: f32) {
    let figure: Option<&Figure> = stock.figure(&part.profile);
    let art: &str = figure.map_or("horde/unknown", |figure| &figure.art);
    ui.add(board::portrait(ui.ctx(), art, 30.0));
    fields::count(ui, "How many", &mut part.count, 1..=stock.most_models);
    let shown: &str = figure.map_or(&part.profile, |figure| &figure.name);
    let options = (stock.figures.iter()).map(|figure| (&figure.id, figure.name.clone()));
    if let Some(id) = fields::pick(ui, "What", shown, ui.available_width() - spare, options) {
        part.profile.clone_from(id);
    }
}
