//! The dialog of standing orders, for the whole force or for one unit.

use bevy_egui::egui::{self, Key, Ui};

use super::selection::Selection;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control};
use crate::horde::{Command, Game, Side, Standing, Topic, Unit};

pub const HOLDING: &str = "No phase waits for it to move or charge, though you can still tell it to. It fires with everyone.";

const CHOICES: [(Standing, &str, &str); 4] = [
    (
        Standing::WhenItPays,
        "When it pays",
        "When the wounds saved are worth more points than the fire lost next turn. Unless it holds and fires, it must also save half a wound.",
    ),
    (
        Standing::Always,
        "Always",
        "Do it whenever the chance comes.",
    ),
    (Standing::Never, "Never", "Let the chance pass."),
    (Standing::Ask, "Ask", "Stop and ask each time."),
];

/// Returns the commands for a change, if the player made one.
pub fn dialog(context: &egui::Context, game: &Game, selection: &mut Selection) -> Vec<Command> {
    let everyone = || {
        game.units(Side::Defender)
            .chain(game.riders().iter().map(|&unit| &game[unit]))
    };
    let mut commands = Vec::new();
    let (done, dismissed) = widgets::dialog(context, "Standing orders", 720.0, |ui| {
        let chosen = &mut selection.instructing;
        chosen.take_if(|unit| game.unit_in_play(*unit).is_err());
        let force = (None, "Whole force", "A change here is made for every unit.");
        let each = everyone().map(|unit| {
            (
                Some(unit.id),
                unit.name.as_str(),
                "Orders for this unit alone.",
            )
        });
        let names = Vec::from_iter([force].into_iter().chain(each));
        let list: egui::ScrollArea = egui::ScrollArea::vertical()
            .id_salt("units")
            .max_height(70.0);
        list.show(ui, |ui| widgets::choice(ui, chosen, &names));
        ui.separator();
        let is_meant = |unit: &&Unit| chosen.is_none_or(|chosen| chosen == unit.id);
        let units = Vec::from_iter(everyone().filter(is_meant));
        let height = context.content_rect().height() - 250.0;
        egui::ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                commands.extend(holding(ui, &units));
                for topic in Topic::ALL {
                    commands.extend(answering(ui, game, topic, &units, chosen.is_none()));
                }
            });
        ui.add_space(8.0);
        let done = Control::new("Done", "Close the standing orders.");
        done.key(Key::Enter).primary().show(ui)
    });
    selection.editing_standing_orders = !(done || dismissed);
    commands
}

fn holding(ui: &mut Ui, units: &[&Unit]) -> Vec<Command> {
    let mut holds = units.iter().all(|unit| unit.orders.holds);
    let others = units.iter().filter(move |unit| unit.orders.holds != holds);
    let choices = [
        (
            true,
            if units.len() > 1 {
                "Every unit holds"
            } else {
                "It holds"
            },
            "Stay put, and charge only when told to.",
        ),
        (false, "Await orders", "Each phase waits for it."),
    ];
    if !row(
        ui,
        ("Hold and fire", HOLDING),
        others.copied(),
        &mut holds,
        &choices,
    ) {
        return Vec::new();
    }
    let changed = units.iter().filter(|unit| unit.orders.holds != holds);
    Vec::from_iter(changed.map(|unit| Command::Instruct {
        unit: unit.id,
        orders: unit.orders.holding(holds),
    }))
}

fn answering(
    ui: &mut Ui,
    game: &Game,
    topic: Topic,
    units: &[&Unit],
    is_for_all: bool,
) -> Vec<Command> {
    let usual = game.standing_orders().get(topic);
    let shown = match units {
        [unit] if !is_for_all => game.standing_of(unit.id, topic),
        _ => usual,
    };
    let others = units
        .iter()
        .filter(|unit| game.standing_of(unit.id, topic) != shown);
    let choices = Vec::from_iter(CHOICES.into_iter().filter(|choice| choice.0.suits(topic)));
    let mut standing = shown;
    if !row(
        ui,
        (topic.name(), topic.explanation()),
        others.copied(),
        &mut standing,
        &choices,
    ) {
        return Vec::new();
    }
    let own = (!is_for_all && standing != usual).then_some(standing);
    let changed = units.iter().filter(|unit| unit.orders.get(topic) != own);
    let each = changed.map(|unit| Command::Instruct {
        unit: unit.id,
        orders: unit.orders.with(topic, own),
    });
    Vec::from_iter(each.chain(is_for_all.then_some(Command::SetStanding { topic, standing })))
}

/// `others` have a different order from the one shown. Says whether a choice was pressed.
fn row<'a, T: PartialEq + Copy>(
    ui: &mut Ui,
    (name, explanation): (&str, &str),
    others: impl Iterator<Item = &'a Unit>,
    value: &mut T,
    choices: &[(T, &str, &str)],
) -> bool {
    let row = ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.set_width(400.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            widgets::strong(ui, name, theme::TEXT);
            widgets::note(ui, explanation);
            let others = Vec::from_iter(others.map(|unit| unit.name.as_str())).join(", ");
            if !others.is_empty() {
                let words = egui::RichText::new(format!("Ordered otherwise: {others}.")).small();
                ui.label(words.color(Tone::Caution.colour()));
            }
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        let before = *value;
        let mut is_pressed = false;
        for &(choice, label, tip) in choices {
            if Control::new(label, tip).selected(before == choice).show(ui) {
                (*value, is_pressed) = (choice, true);
            }
        }
        is_pressed
    });
    row.inner
}
