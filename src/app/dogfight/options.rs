//! The dogfight's part of the new-game page.

use std::sync::Arc;

use bevy_egui::egui::{Align, ComboBox, Layout, Ui};

use super::{cards, look, words};
use crate::app::launch::Launch;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::{Level, PilotLevel, Side, Squad};
use crate::files::squads::SavedSquad;
use crate::files::{DogfightSettings, Settings};

/// Returns the launch that opens the squad builder, if the player asks for it.
pub fn options_form(
    ui: &mut Ui,
    level: &Arc<Level>,
    settings: &mut Settings,
    saved: &[SavedSquad],
) -> Option<Launch> {
    let mut choices = settings.dogfight(level);
    let mut launch = None;
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, "Squads");
    for side in Side::BOTH {
        if squad_row(ui, level, &mut choices, side, saved) {
            launch = Some(Launch::Build(level.clone(), side));
        }
    }
    widgets::section(ui, "You fly");
    let name = |side| level.factions().name(side);
    let sides = [
        (
            None,
            "As the die falls",
            "Each side rolls a die and you fly the higher, as in the mission.",
        ),
        (Some(Side::South), name(Side::South), "From the south edge."),
        (Some(Side::North), name(Side::North), "From the north edge."),
    ];
    widgets::choice(ui, &mut choices.side, &sides);
    widgets::section(ui, "Against");
    pilots(ui, &mut choices.enemy, "");
    widgets::note(ui, choices.enemy.blurb());
    widgets::section(ui, "Options");
    ui.spacing_mut().interact_size.y = 18.0;
    ui.add_enabled_ui(level.asteroids().is_empty(), |ui| {
        ui.checkbox(&mut choices.options.asteroids, "Scatter six asteroids")
            .on_hover_text("They cost a ship its action and may damage it, and they give cover.")
            .on_disabled_hover_text("This level has asteroids of its own.");
    });
    let tip = "You pick its actions, targets and dice changes, as the mission allows. Its moves stay its own.";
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
            side_name(ui, level, side);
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

fn side_name(ui: &mut Ui, level: &Level, side: Side) {
    let sides = level.factions();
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
    let chosen = choices
        .squad(level, side)
        .map_or(own.clone(), |squad| named(&squad.name, squad));
    let row = ui.horizontal(|ui| {
        side_name(ui, level, side);
        let list = ComboBox::from_id_salt(side.id())
            .selected_text(chosen)
            .truncate();
        let list = list.width(ui.available_width() - 84.0).height(400.0);
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - 84.0);
            list.show_ui(ui, |ui| {
                ui.selectable_value(&mut choices.squads[side], None, own);
                let all = saved
                    .iter()
                    .filter_map(|saved| saved.squad.as_ref())
                    .chain(Squad::ready_made());
                for squad in all.filter(|squad| level.allows(squad, side)) {
                    ui.selectable_value(
                        &mut choices.squads[side],
                        Some(squad.clone()),
                        named(&squad.name, squad),
                    );
                }
            })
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
    ui.horizontal(|ui| {
        ui.add_space(64.0);
        cards::line_up(
            ui,
            choices.squad(level, side).unwrap_or(level.squad(side)),
            24.0,
        );
    });
    row.inner
}
