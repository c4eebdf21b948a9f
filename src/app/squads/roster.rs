//! The squad being built: its name, its running points, and each ship with its slots.

use bevy_egui::egui::{
    self, Align, Checkbox, ComboBox, DragValue, Layout, PopupCloseBehavior, Sense, TextEdit, Ui,
    vec2,
};

use super::Builder;
use super::picker::Offer;
use crate::app::dogfight::{cards, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::{Card, DeckKind, ObstacleToken, UpgradeCard};
use crate::dogfight::geometry::Pose;
use crate::dogfight::level::POINT_LIMITS;
use crate::dogfight::{Loadout, Ship, ShipId, Side, Squad};
use crate::table::{Problem, Vector};

const LONGEST_NAME: usize = 60;

enum Edit {
    Offer(Offer),
    Copy,
    Remove,
}

pub fn show(ui: &mut Ui, builder: &mut Builder) {
    head(ui, builder);
    points_bar(ui, builder);
    extras(ui, &mut builder.squad);
    if builder.squad.ships.is_empty() {
        ui.add_space(60.0);
        ui.vertical_centered(|ui| {
            ui.weak("No ships yet. Pick a pilot on the right, or start from a squad on the left.")
        });
    }
    let mut edited = None;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for index in 0..builder.squad.ships.len() {
                let edit = theme::card().show(ui, |ui| ship(ui, builder, index)).inner;
                edited = edit.map(|edit| (index, edit)).or(edited.take());
            }
        });
    match edited {
        Some((_, Edit::Offer(offer))) => {
            builder.offer = offer;
            builder.filter.clear_words();
        }
        Some((index, Edit::Copy)) => builder.squad.ships.push(builder.squad.ships[index].clone()),
        Some((index, Edit::Remove)) => {
            builder.offer = Offer::Pilots(builder.squad.ships.remove(index).pilot.ship)
        }
        None => {}
    }
}

fn head(ui: &mut Ui, builder: &mut Builder) {
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        widgets::chip(
            ui,
            builder.squad.faction.to_string(),
            look::side_colour(builder.squad.faction),
        );
        let name = TextEdit::singleline(&mut builder.squad.name)
            .hint_text("Squad name")
            .char_limit(LONGEST_NAME);
        let width = ui.available_width() - 170.0;
        ui.add(
            name.font(theme::bold(theme::LARGE))
                .margin(5)
                .desired_width(width),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::number_field(
                ui,
                DragValue::new(&mut builder.limit),
                POINT_LIMITS,
                [44.0, ui.spacing().interact_size.y],
            )
            .on_hover_text("The points limit. Drag it, or click and type.");
            ui.weak("of");
            widgets::heading(ui, builder.squad.points().to_string());
        });
    });
}

/// The damage deck and the obstacles that the squad brings.
fn extras(ui: &mut Ui, squad: &mut Squad) {
    ui.horizontal_wrapped(|ui| {
        let mut deck = squad.deck.unwrap_or_default();
        widgets::choice(
            ui,
            &mut deck,
            &DeckKind::BOTH.map(|deck| {
                (
                    deck,
                    deck.name(),
                    "The damage deck that this squad draws from.",
                )
            }),
        );
        if deck != squad.deck.unwrap_or_default() {
            squad.deck = Some(deck);
        }
        let title = format!("Obstacles: {} picked", squad.obstacles.len());
        ComboBox::from_id_salt("obstacles")
            .selected_text(title)
            .height(440.0)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show_ui(ui, |ui| {
                widgets::note(
                    ui,
                    "Any of the three that you leave open is picked at random.",
                );
                for token in ObstacleToken::all() {
                    let mut is_brought = squad.obstacles.contains(&token);
                    let has_room = is_brought || squad.obstacles.len() < ObstacleToken::PER_SQUAD;
                    if ui
                        .add_enabled(has_room, Checkbox::new(&mut is_brought, token.name()))
                        .changed()
                    {
                        squad.obstacles.retain(|other| *other != token);
                        squad.obstacles.extend(is_brought.then_some(token));
                    }
                }
            });
    });
}

/// One stretch for each ship.
fn points_bar(ui: &mut Ui, builder: &Builder) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, theme::RAISED);
    let spent = builder.squad.points();
    let colour = if spent > builder.limit {
        Tone::Bad.colour()
    } else {
        look::side_colour(builder.squad.faction)
    };
    let (per_point, mut left) = (rect.width() / spent.max(builder.limit) as f32, rect.left());
    for ship in &builder.squad.ships {
        let right = left + ship.points() as f32 * per_point;
        ui.painter()
            .rect_filled(rect.with_min_x(left).with_max_x(right - 2.0), 3, colour);
        left = right;
    }
}

fn ship(ui: &mut Ui, builder: &Builder, index: usize) -> Option<Edit> {
    let loadout = &builder.squad.ships[index];
    let pilot = loadout.pilot;
    let fitted = Ship::new(
        ShipId(0),
        Side::South,
        loadout,
        Pose::new(Vector::ZERO, 0.0),
    );
    let mut edit = None;
    ui.horizontal_top(|ui| {
        cards::portrait(ui, pilot.ship, fitted.skill(), pilot.faction, 64.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| {
                cards::name(
                    ui,
                    Card::Pilot(pilot),
                    cards::title(&pilot.name, pilot.unique),
                    theme::TEXT,
                );
                cards::stats(ui, cards::stats_of(&(&fitted).into()));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    edit = ship_buttons(ui, builder, loadout)
                });
            });
            if !pilot.text.is_empty() {
                widgets::note(ui, &pilot.text);
            }
            ui.horizontal_wrapped(|ui| {
                edit = slots(ui, builder, index).map(Edit::Offer).or(edit.take())
            });
        });
    });
    edit
}

fn ship_buttons(ui: &mut Ui, builder: &Builder, loadout: &Loadout) -> Option<Edit> {
    ui.spacing_mut().button_padding = vec2(5.0, 2.0);
    let remove = Control::new("Remove", "Take this ship out of the squad.")
        .icon_only(icon::TRASH)
        .show(ui);
    let mut doubled = builder.squad.clone();
    doubled.ships.push(loadout.clone());
    let refusal = doubled
        .problems(builder.limit, "")
        .into_iter()
        .find(Problem::is_error)
        .map(|problem| problem.cause);
    let copy = Control::new("Copy", "Add another ship like this one.")
        .icon_only(icon::COPY)
        .refused(refusal)
        .show(ui);
    ui.add_space(4.0);
    widgets::strong(ui, loadout.points().to_string(), theme::ACCENT);
    remove
        .then_some(Edit::Remove)
        .or(copy.then_some(Edit::Copy))
}

fn slots(ui: &mut Ui, builder: &Builder, ship: usize) -> Option<Offer> {
    let loadout = &builder.squad.ships[ship];
    let slots = loadout.slots();
    // An imported list may hold cards for which there is no slot.
    let strays = loadout.strays().into_iter();
    let strays = strays.map(|index| (loadout.upgrades[index].slot, Some(index)));
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 4.0;
    for (slot, replacing) in slots.iter().copied().chain(strays) {
        let fits = |card: UpgradeCard| card.slot == slot && loadout.suits(card);
        let control = match replacing.map(|index| loadout.upgrades[index]) {
            Some(card) => Control::new(
                format!("{} ({})", card.name, loadout.cost(card)),
                &card.text,
            )
            .icon(cards::slot_icon(slot)),
            None if UpgradeCard::all().any(fits) => {
                Control::new(slot.name(), "An empty slot. Click to fill it.")
                    .icon(icon::PLUS)
                    .quiet()
            }
            None => continue,
        };
        let offer = Offer::Upgrades {
            ship,
            slot,
            replacing,
        };
        if control.selected(builder.offer == offer).show(ui) {
            chosen = Some(offer);
        }
    }
    chosen
}
