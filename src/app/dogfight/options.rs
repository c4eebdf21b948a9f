//! The dogfight's part of the new-game page.

use std::sync::Arc;

use bevy_egui::egui::{Align, ComboBox, DragValue, Layout, RichText, Ui, WidgetInfo, WidgetType};

use super::{cards, look, rivals, words};
use crate::app::launch::Launch;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::{BySide, Draw, Faction, Level, PilotLevel, Side, Squad};
use crate::files::squads::SavedSquad;
use crate::files::{DogfightSettings, Settings};

/// Returns the launch that opens the squad builder, if the player asks for it.
pub fn options_form(
    ui: &mut Ui,
    level: &Arc<Level>,
    settings: &mut Settings,
    saved: &[SavedSquad],
    seed: u64,
) -> Option<Launch> {
    let mut choices = settings.dogfight(level);
    let mut launch = None;
    ui.spacing_mut().item_spacing.y = 4.0;
    let has_mission: bool = level.mission().is_some();
    if !has_mission {
        launch = sides(ui, level, &mut choices, saved, seed);
    }
    let factions = choices.sides(level);
    let name = |side| factions.name(side);
    widgets::section(ui, "Against");
    ui.add_enabled_ui(!choices.two_players, |ui| {
        pilots(ui, &mut choices.enemy, "");
        widgets::note(ui, choices.enemy.blurb());
        rivals::introduce(ui, choices.enemy);
    });
    widgets::section(ui, "Options");
    ui.spacing_mut().interact_size.y = 18.0;
    if !has_mission {
        match_options(ui, level, &mut choices);
    }
    let tip =
        "A second person flies the other side. Each sets their dials while the other looks away.";
    widgets::toggle(
        ui,
        &mut choices.two_players,
        "Two players at this screen",
        tip,
    );
    let tip = "You pick its actions, targets and dice changes, as the Training Sim allows. Its moves stay its own.";
    widgets::toggle(
        ui,
        &mut choices.options.choose_for_enemy,
        "Make the enemy's choices myself",
        tip,
    );
    aids(ui, settings);
    widgets::section(ui, "When you watch");
    ui.spacing_mut().interact_size.y = 26.0;
    for side in Side::BOTH {
        ui.horizontal(|ui| {
            side_name(ui, factions, side);
            pilots(
                ui,
                &mut choices.watched[side],
                &format!("It flies the {} side. ", name(side)),
            );
        });
    }
    if choices != settings.dogfight(level) {
        *settings.dogfight_mut(level) = choices;
    }
    launch
}

/// Each side's squad, and which of them the player flies.
fn sides(
    ui: &mut Ui,
    level: &Arc<Level>,
    choices: &mut DogfightSettings,
    saved: &[SavedSquad],
    seed: u64,
) -> Option<Launch> {
    let mut launch: Option<Launch> = None;
    widgets::section(ui, "Squads");
    for side in Side::BOTH {
        if squad_row(ui, level, choices, side, saved) {
            launch = Some(Launch::Build(level.clone(), side));
        }
        ui.horizontal(|ui| {
            ui.add_space(64.0);
            ui.vertical(|ui| {
                faction_row(ui, level, choices, side);
                ships(ui, level, choices, side, seed);
            });
        });
    }
    widgets::section(ui, "You fly");
    let factions = choices.sides(level);
    let name = |side| factions.name(side);
    let sides = [
        (
            None,
            "As the die falls",
            "Each side rolls a die and you fly the higher, as in the Training Sim.",
        ),
        (Some(Side::South), name(Side::South), "From the south edge."),
        (Some(Side::North), name(Side::North), "From the north edge."),
    ];
    widgets::choice(ui, &mut choices.side, &sides);
    launch
}

/// What can be switched on and off in the middle of a game.
pub fn aids(ui: &mut Ui, settings: &mut Settings) {
    let tip = "Shows where the enemy may end up, the odds of each shot, and what the ace would have flown in your seat. A coached game sets no record.";
    widgets::toggle(ui, &mut settings.coach, "Coach", tip);
    let tip = "You say which of your ships of equal skill goes first. Otherwise they go in an order that avoids bumps.";
    widgets::toggle(
        ui,
        &mut settings.orders_equal_ships,
        "Ask who goes first",
        tip,
    );
    let tip = "You are asked even what has one sensible answer: an only shot, a free reroll, an action with no enemy near.";
    widgets::toggle(ui, &mut settings.asks_everything, "Ask everything", tip);
}

fn match_options(ui: &mut Ui, level: &Level, choices: &mut DogfightSettings) {
    const USUAL_LIMIT: u8 = 12;
    let (mut always, fixed) = match level.scatters() {
        true => (true, "This level scatters new ones for every game."),
        false => (false, "This level has asteroids of its own."),
    };
    let is_open = level.asteroids().is_empty() && !always;
    ui.add_enabled_ui(is_open, |ui| {
        let scatters = match is_open {
            true => &mut choices.options.asteroids,
            false => &mut always,
        };
        ui.checkbox(scatters, "Scatter six asteroids")
            .on_hover_text("They cost a ship its action and may damage it, and they give cover.")
            .on_disabled_hover_text(fixed);
    });
    let options = &mut choices.options;
    ui.add_enabled_ui(level.asteroids().is_empty(), |ui| {
        let tip = "The sides take turns to place the six that their squads bring.";
        widgets::toggle(
            ui,
            &mut options.place_obstacles,
            "Place obstacles in turn",
            tip,
        );
    });
    ui.horizontal(|ui| {
        let (mut is_limited, mut last) = (options.round_limit.is_some(), options.round_limit.unwrap_or(USUAL_LIMIT));
        let tip = "As at a tournament: the side that has destroyed more points wins, and a large ship at half its hull and shields is worth half.";
        widgets::toggle(ui, &mut is_limited, "Score after a last round", tip);
        if is_limited {
            ui.add(DragValue::new(&mut last).range(1..=99));
        }
        options.round_limit = is_limited.then_some(last);
    });
}

/// Of a squad that is drawn.
fn faction_row(ui: &mut Ui, level: &Level, choices: &mut DogfightSettings, side: Side) {
    if choices.drawn[side].is_some() {
        let mut faction = choices.sides(level)[side];
        widgets::choice(
            ui,
            &mut faction,
            &Faction::ALL.map(|faction| (faction, faction.plural(), "Draw it from this faction.")),
        );
        choices.factions[side] = Some(faction).filter(|&faction| faction != level.factions()[side]);
    }
}

fn side_name(ui: &mut Ui, sides: BySide<Faction>, side: Side) {
    ui.scope(|ui| {
        ui.set_min_width(58.0);
        widgets::strong(ui, sides.name(side), look::side_colour(sides.colours(side)));
    });
}

fn pilots(ui: &mut Ui, level: &mut PilotLevel, purpose: &str) {
    let texts = PilotLevel::ALL.map(|level| {
        (
            level,
            words::capitalised(level.id()),
            format!("{purpose}{}", level.blurb()),
        )
    });
    widgets::choice(
        ui,
        level,
        &texts
            .each_ref()
            .map(|(level, name, tip)| (*level, name.as_str(), tip.as_str())),
    );
}

/// Says whether the player asked for the builder.
fn squad_row(
    ui: &mut Ui,
    level: &Level,
    choices: &mut DogfightSettings,
    side: Side,
    saved: &[SavedSquad],
) -> bool {
    const OWN: &str = "The level's own";
    let named = |name: &str, squad: &Squad| format!("{name} ({})", squad.points());
    let own = named(OWN, level.squad(side));
    let drawn = |draw: Draw| format!("{} squad", draw.name());
    let mut picked = (choices.drawn[side], choices.squad(level, side).cloned());
    let before = picked.clone();
    let chosen = match &picked {
        (Some(draw), _) => drawn(*draw),
        (None, Some(squad)) => named(&squad.name, squad),
        (None, None) => own.clone(),
    };
    let row = ui.horizontal(|ui| {
        side_name(ui, choices.sides(level), side);
        let list = ComboBox::from_id_salt(side.id())
            .selected_text(chosen)
            .truncate();
        let list = list.width(ui.available_width() - 84.0).height(400.0);
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - 84.0);
            let list = list.show_ui(ui, |ui| {
                ui.selectable_value(&mut picked, (None, None), own);
                for (draw, tip) in [
                    (Draw::Random, "A legal squad of these points, from the seed."),
                    (
                        Draw::Hidden,
                        "A random squad. Unless you fly it, you see each ship only once it is deployed.",
                    ),
                ] {
                    ui.selectable_value(&mut picked, (Some(draw), None), drawn(draw))
                        .on_hover_text(tip);
                }
                let all = saved
                    .iter()
                    .filter_map(|saved| saved.squad.as_ref())
                    .chain(Squad::ready_made());
                let mut all = Vec::from_iter(all.filter(|squad| level.allows(squad)));
                all.sort_by_key(|squad| (squad.faction != level.factions()[side], squad.faction as u8));
                for squad in all {
                    let name = RichText::new(named(&squad.name, squad)).color(look::side_colour(squad.faction));
                    let entry = ui.selectable_value(&mut picked, (None, Some(squad.clone())), name);
                    entry.on_hover_ui(|ui| cards::line_up(ui, squad, 32.0));
                }
            });
            let label = format!("{} squad", level.factions().name(side));
            list.response
                .widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, &label));
        });
        let build = Control::new(
            "Build",
            format!(
                "Open the {} squad in the builder, or import one.",
                level.factions().name(side)
            ),
        )
        .icon(icon::CARDS);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| build.show(ui))
            .inner
    });
    if picked != before {
        (choices.drawn[side], choices.squads[side]) = picked;
    }
    row.inner
}

/// What a side will fly with this seed, unless that is hidden.
fn ships(ui: &mut Ui, level: &Level, choices: &DogfightSettings, side: Side, seed: u64) {
    let setup = choices.setup(level, seed, false);
    if setup.drawn[side] == Some(Draw::Hidden) {
        let points = setup.budget(level);
        widgets::note(
            ui,
            format!("Up to {points} points, unseen until they deploy."),
        );
        return;
    }
    let squad = setup.squad(level, side);
    cards::line_up(ui, &squad, 24.0);
    if squad.is_outlawed() {
        widgets::note(ui, "Legal only before the errata.");
    }
    if setup.drawn[side].is_some() {
        let pilots = Vec::from_iter(squad.ships.iter().map(|ship| &ship.pilot.name[..]));
        let cards = squad.ships.iter().map(|ship| {
            let upgrades = ship.upgrades.iter().map(|card| format!(", {}", card.name));
            format!("{}{}", ship.pilot.name, String::from_iter(upgrades))
        });
        widgets::note(ui, format!("{} ({})", pilots.join(", "), squad.points()))
            .on_hover_text(Vec::from_iter(cards).join("\n"));
    }
}
