//! The drop-downs by which one part of a mission refers to another. Most can make a new one.

use bevy_egui::egui::Ui;

use super::{Form, Variant};
use crate::app::editor::fields;
use crate::app::widgets;
use crate::files::drafting::Role;
use crate::mission::{LAST_ROUNDS, Noun, Orders, Team, Who, is_same_name};

const WIDTH: f32 = 150.0;
const MOST_COUNTED: u32 = 9999;

const ORDERS: [Variant<Orders>; 4] = [
    (
        "Fight freely",
        "Whatever serves its side, given the objectives.",
        |it| *it == Orders::Free,
        |_| Orders::Free,
    ),
    (
        "Hunt",
        "Go after these before any others.",
        |it| matches!(it, Orders::Hunt(_)),
        |_| Orders::Hunt(Who::Player),
    ),
    (
        "Guard",
        "Stay by a zone, and fight whoever comes.",
        |it| matches!(it, Orders::Guard(_)),
        |draft| Orders::Guard(draft.any(Noun::Zone)),
    ),
    (
        "Make for",
        "Go to a zone.",
        |it| matches!(it, Orders::GoTo(_)),
        |draft| Orders::GoTo(draft.any(Noun::Zone)),
    ),
];

/// Each name once, and then the line that makes another, which is None.
fn options(names: Vec<String>, noun: Noun) -> Vec<(Option<String>, String)> {
    let is_first = |&(index, name): &(usize, &String)| {
        !names[..index].iter().any(|other| is_same_name(other, name))
    };
    let known = names.iter().enumerate().filter(is_first);
    let new = (None, format!("A new {}", noun.word()));
    (known.map(|(_, name)| (Some(name.clone()), name.clone())))
        .chain([new])
        .collect()
}

impl Form<'_> {
    pub(super) fn reference(&mut self, ui: &mut Ui, noun: Noun, name: &mut String) {
        let names = self
            .draft
            .mission
            .names(noun)
            .into_iter()
            .map(str::to_owned);
        let label = format!("Which {}", noun.word());
        if let Some(picked) = fields::pick(ui, &label, name, WIDTH, options(names.collect(), noun))
        {
            *name = picked.unwrap_or_else(|| self.draft.add(noun));
        }
    }

    /// One of the units or squads that could play a role.
    pub(super) fn unit_for(&mut self, ui: &mut Ui, role: Role, name: &mut String) {
        let options = options(self.draft.fit_for(role), Noun::Unit);
        if let Some(picked) = fields::pick(ui, "Which unit", name, WIDTH, options) {
            *name = picked.unwrap_or_else(|| self.draft.add_unit(role));
        }
    }

    /// As `unit_for`, or a whole side. Without a role it may be anyone.
    pub(super) fn who(&mut self, ui: &mut Ui, label: &str, role: Option<Role>, who: &mut Who) {
        let sides = [(Team::Player, Who::Player), (Team::Enemy, Who::Enemy)].into_iter();
        let sides = sides.filter(|(team, _)| role.is_none_or(|role| role.team() == *team));
        let names: Vec<String> = match role {
            Some(role) => self.draft.fit_for(role),
            None => [Role::Ward, Role::Target]
                .map(|role| self.draft.fit_for(role))
                .concat(),
        };
        let named = options(names, Noun::Unit).into_iter();
        let options = (sides.map(|(_, who)| (Some(who.clone()), who.words().to_owned())))
            .chain(named.map(|(name, words)| (name.map(Who::Named), words)));
        if let Some(picked) = fields::pick(ui, label, who.words(), WIDTH, options) {
            let new = || Who::Named(self.draft.add_unit(role.unwrap_or(Role::Target)));
            *who = picked.unwrap_or_else(new);
        }
    }

    /// The orders for a unit of a side, or of either.
    pub(super) fn orders(&mut self, ui: &mut Ui, side: Option<Team>, orders: &mut Orders) {
        self.variant(ui, "Orders", orders, &ORDERS);
        match orders {
            Orders::Free => {}
            Orders::Hunt(who) => {
                let prey: Option<Role> = side.map(|side| match side {
                    Team::Player => Role::Target,
                    Team::Enemy => Role::Ward,
                });
                if side == Some(Team::Player) && *who == Who::Player {
                    *who = Who::Enemy;
                }
                self.who(ui, "Prey", prey, who);
            }
            Orders::Guard(zone) | Orders::GoTo(zone) => self.reference(ui, Noun::Zone, zone),
        }
    }
}

/// "All of", or "3 of".
pub fn how_many(ui: &mut Ui, count: &mut u32) {
    let mut is_all: bool = *count == 0;
    if widgets::toggle(ui, &mut is_all, "all", "Every one, or only so many.") {
        *count = u32::from(!is_all);
    }
    if !is_all {
        fields::count(ui, "How many", count, 1..=MOST_COUNTED);
    }
    fields::label(ui, "of");
}

pub fn rounds(ui: &mut Ui, rounds: &mut u32) {
    fields::label(ui, "for");
    fields::count(ui, "Rounds", rounds, LAST_ROUNDS);
    fields::label(ui, "rounds");
}
