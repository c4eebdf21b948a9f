//! The plain objective and the defending force, and the list of models that any unit is edited as.

use bevy_egui::egui::Ui;

use super::{known_profiles, same_id};
use crate::app::armies::sides;
use crate::app::editor::fields;
use crate::app::{board, widgets};
use crate::files::armies::Duty;
use crate::horde::LevelFile;
use crate::horde::army::Profile;
use crate::horde::level::limits::{
    LONGEST_NAME, MOST_GROUPS_IN_UNIT, MOST_KILLS, MOST_MODELS_IN_UNIT, MOST_SQUADS,
};
use crate::horde::level::{Group, Objective, Roster, Squad};

pub fn show(ui: &mut Ui, file: &mut LevelFile) {
    ui.horizontal(|ui| sides::replace(ui, Duty::Defend, file));
    let known = known_profiles(file);
    ui.horizontal(|ui| {
        widgets::heading(ui, "The defenders");
        widgets::note(
            ui,
            strength(file.force.iter().map(|squad| &squad.models), &known),
        );
        if fields::add(
            ui,
            "Add a squad",
            "One more unit for the defence.",
            file.force.len(),
            MOST_SQUADS,
        ) {
            let models = Roster::of(5, "tactical");
            file.force.push(Squad {
                places: Vec::new(),
                name: String::new(),
                models,
            });
        }
    });
    let count = file.force.len();
    cards(ui, &mut file.force, |ui, squad| {
        let removed = ui.horizontal(|ui| {
            fields::text(
                ui,
                "Squad name",
                &mut squad.name,
                LONGEST_NAME,
                ui.available_width() - 44.0,
            );
            fields::remove(ui, "Remove the squad", count)
        });
        roster(ui, &mut squad.models, &known);
        removed.inner
    });
}

/// How a level without a mission is scored.
pub fn objective(ui: &mut Ui, objective: &mut Objective) {
    let mut for_kills = *objective != Objective::Survive;
    let options = [
        (
            false,
            "Survive",
            "There is no victory: the score is the rounds survived.",
        ),
        (
            true,
            "Kill",
            "The score is kills, and the game is won at a number of them.",
        ),
    ];
    let last_goal = ui.id().with("goal");
    if widgets::choice(ui, &mut for_kills, &options) {
        *objective = if for_kills {
            Objective::Kill(ui.data(|data| data.get_temp(last_goal)).unwrap_or(100))
        } else {
            Objective::Survive
        };
    }
    if let Objective::Kill(kills) = objective {
        fields::number(ui, "Kills to win", kills, 1..=MOST_KILLS, "");
        ui.data_mut(|data| data.insert_temp(last_goal, *kills));
    }
}

/// A card for each item, in as many columns as fit. `card` says whether to remove its item.
pub fn cards<T>(ui: &mut Ui, items: &mut Vec<T>, mut card: impl FnMut(&mut Ui, &mut T) -> bool) {
    let mut removed = None;
    fields::cards(ui, items.len(), fields::CARD_WIDTH, |ui, index| {
        removed = removed.or(card(ui, &mut items[index]).then_some(index));
    });
    if let Some(index) = removed {
        items.remove(index);
    }
}

pub fn find<'a>(known: &'a [Profile], id: &str) -> Option<&'a Profile> {
    let exact = known.iter().find(|profile| profile.id == id);
    exact.or_else(|| known.iter().find(|profile| same_id(&profile.id, id)))
}

/// Such as "22 models, 665 points".
pub fn strength<'a>(units: impl Iterator<Item = &'a Roster>, known: &[Profile]) -> String {
    let (mut models, mut points) = (0, 0);
    for group in units.flat_map(|unit| &unit.0) {
        let each = find(known, &group.profile).map_or(0, |profile| profile.points);
        models += u64::from(group.count);
        points += u64::from(group.count) * u64::from(each);
    }
    format!(
        "{models} model{}, {points} points",
        if models == 1 { "" } else { "s" }
    )
}

pub fn roster(ui: &mut Ui, roster: &mut Roster, known: &[Profile]) {
    let (count, mut removed) = (roster.0.len(), None);
    for (index, models) in roster.0.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                group(ui, models, known);
                removed =
                    removed.or(fields::remove(ui, "Remove these models", count).then_some(index));
            });
        });
    }
    if let Some(index) = removed {
        roster.0.remove(index);
    }
    if fields::add(
        ui,
        "Add models",
        "A leader, or others of another profile, in the same unit.",
        count,
        MOST_GROUPS_IN_UNIT,
    ) && let Some(last) = roster.0.last()
    {
        roster.0.push(Group {
            count: 1,
            ..last.clone()
        });
    }
}

fn group(ui: &mut Ui, group: &mut Group, known: &[Profile]) {
    let profile = find(known, &group.profile);
    ui.add(board::portrait(
        ui.ctx(),
        &format!("horde/{}", profile.map_or("unknown", Profile::art)),
        30.0,
    ));
    fields::count(
        ui,
        "Models",
        &mut group.count,
        1..=MOST_MODELS_IN_UNIT as u16,
    );
    let shown = profile.map_or(&group.profile, |profile| &profile.name);
    let fielded = known.iter().filter(|profile| !profile.is_mine());
    let options = fielded.map(|profile| (profile.id.clone(), profile.name.clone()));
    if let Some(id) = fields::pick(ui, "Profile", shown, ui.available_width() - 44.0, options) {
        group.profile = id;
    }
}
