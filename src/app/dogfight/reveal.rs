//! How a ship's move came about: the chart and its dice, or its dial.
//! And the roll for sides.

use bevy_egui::egui::{Align2, Rect, RichText, Sense, StrokeKind, Ui, Vec2, vec2};

use super::animation::Move;
use super::dial::{self, Grid, Look};
use super::{look, marks, words};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Face};
use crate::dogfight::geometry::{Bearing, Maneuver};
use crate::dogfight::rules::ChartRoll;
use crate::dogfight::{self, BySide, Cause, Faction, Side};

const CELL: f32 = 18.0;
const DIE: f32 = 20.0;

/// `share` is how much of the latest event has been shown.
pub fn show(ui: &mut Ui, flown: &Move, share: f32) {
    let Move { ship, flight, .. } = flown;
    let told = if flown.is_under_way && share < flown.lead_in {
        share / flown.lead_in
    } else {
        1.0
    };
    let has_ruling = matches!(
        flown.cause,
        Cause::Chart(ChartRoll {
            ruling: Some(_),
            ..
        })
    );
    // The dice take as long as ever, which leaves the rest of the time for reading.
    let told = if has_ruling {
        (2.0 * told).min(1.0)
    } else {
        told
    };
    ui.spacing_mut().interact_size.y = 0.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal_top(|ui| {
        match &flown.cause {
            Cause::Chart(roll) => chart(ui, flown, roll, told),
            Cause::Dial(Some(_)) | Cause::TooStressed(_) => {
                let (cell, bearing) = (
                    dial::printed(ui, &ship.dial(), CELL).cell(flight.maneuver),
                    flight.maneuver.bearing,
                );
                dial::tile(ui.painter(), cell, bearing, flight.difficulty, Look::Set);
            }
            // The player knows their own dial, and the rest have none.
            Cause::Dial(None) | Cause::Ion | Cause::Reentry | Cause::Card(_) | Cause::Slam => {}
        }
        ui.vertical(|ui| {
            widgets::strong(ui, ship.short_name(), look::side_colour(ship.colours()));
            if let Cause::Chart(roll) = &flown.cause {
                chart_dice(ui, roll, told);
            }
            if told >= 0.8 || !matches!(flown.cause, Cause::Chart(_)) {
                outcome(ui, flown);
            }
        });
    });
}

fn outcome(ui: &mut Ui, Move { flight, cause, .. }: &Move) {
    let name = format!(
        "{}, {}",
        words::capitalised(flight.maneuver),
        flight.difficulty.name()
    );
    let small = |text: String, colour| RichText::new(text).small().color(colour);
    ui.label(small(name, dial::colour(flight.difficulty)).font(theme::bold(theme::SMALL)));
    // The bottom bar gives the reason in full.
    if let Cause::Chart(ChartRoll {
        ruling: Some(_),
        rolled,
        ..
    }) = cause
    {
        ui.label(small(
            format!("The mission overrules its {rolled}."),
            Tone::Caution.colour(),
        ));
    }
    if let Some((mishap, tone)) = marks::mishap(flight) {
        let cost = if flight.keeps_action() {
            "."
        } else {
            ": no action."
        };
        ui.label(small(format!("{mishap}{cost}"), tone.colour()));
    }
}

/// How many of a roll's dice have been thrown, when `told` of its time has passed.
fn thrown(roll: &ChartRoll, told: f32) -> usize {
    let dice = roll.speed_dice.len() + roll.column_dice.len();
    (((told / 0.7) * dice as f32).ceil() as usize).clamp(1, dice)
}

/// The speed die picks a row, and then the column die a cell. `told` runs from 0 to 1.
fn chart(ui: &mut Ui, flown: &Move, roll: &ChartRoll, told: f32) {
    let (thrown, dice) = (thrown(roll, told), thrown(roll, 1.0));
    let has_row = thrown >= roll.speed_dice.len();
    ui.vertical(|ui| {
        ui.add_space(12.0);
        let chart = dogfight::rules::chart::chart(&flown.ship);
        let grid = Grid::allocate(ui, dial::top_speed(&flown.ship.dial()), CELL);
        if has_row {
            ui.painter().rect_filled(
                grid.row(roll.rolled.speed),
                4,
                theme::ACCENT.gamma_multiply(0.14),
            );
        }
        for (maneuver, difficulty) in flown.ship.dial().maneuvers() {
            let look = match chart.get(maneuver) {
                _ if maneuver == flown.flight.maneuver && told >= 0.8 => Look::Set,
                Some(_) => Look::Plain,
                None => Look::Barred,
            };
            dial::tile(
                ui.painter(),
                grid.cell(maneuver),
                maneuver.bearing,
                difficulty,
                look,
            );
        }
        for bearing in Bearing::ALL {
            let top = grid.cell(Maneuver::new(u8::MAX, bearing)).center_top();
            ui.painter().text(
                top,
                Align2::CENTER_BOTTOM,
                bearing as u8 + 1,
                theme::bold(theme::SMALL),
                theme::MUTED,
            );
        }
        if thrown == dice {
            ui.painter().rect_stroke(
                grid.cell(roll.rolled),
                4,
                (2.0, theme::ACCENT),
                StrokeKind::Outside,
            );
        }
    });
}

fn chart_dice(ui: &mut Ui, roll: &ChartRoll, told: f32) {
    let thrown = thrown(roll, told);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.set_row_height(DIE);
        dice_thrown(ui, "Row", &roll.speed_dice, thrown);
        if let Some(thrown) = thrown.checked_sub(roll.speed_dice.len()) {
            let name = if roll.errand.is_some() {
                "steered"
            } else if roll.column_dice.is_empty() {
                "one move"
            } else {
                "column"
            };
            dice_thrown(ui, name, &roll.column_dice, thrown);
        }
    });
}

/// The die that counts is large, and those that fell on a blank are small and hollow.
fn dice_thrown(ui: &mut Ui, name: &str, faces: &[u8], thrown: usize) {
    widgets::note(ui, name);
    for (place, &face) in (1..).zip(faces).take(thrown) {
        let counts = place == faces.len();
        let side = if counts { DIE } else { 0.6 * DIE };
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        widgets::d6(ui.painter(), rect, Face::Pips(face, counts));
    }
}

/// The dice tumble, ties are rolled again, and the higher side is named.
pub fn roll_off(
    ui: &mut Ui,
    sides: BySide<Faction>,
    rolls: &[BySide<u8>],
    player: Side,
    share: f32,
) {
    const TUMBLING: f32 = 0.45;
    let throws = (share / 0.6).min(0.999) * rolls.len() as f32;
    let (roll, is_tumbling) = (rolls[throws as usize], throws.fract() < TUMBLING);
    ui.set_width(300.0);
    ui.vertical_centered(|ui| widgets::heading(ui, "The roll for sides"));
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            ui.vertical_centered(|ui| {
                widgets::strong(ui, sides.name(side), look::side_colour(sides.colours(side)));
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(76.0), Sense::hover());
                let passing = ((throws * 17.0) as u8 % 6 * 5 + side as u8 * 3) % 6 + 1;
                let hop = if is_tumbling {
                    vec2(0.0, -8.0 * (throws * 30.0).sin().abs())
                } else {
                    Vec2::ZERO
                };
                let die = Rect::from_center_size(rect.center() + hop, Vec2::splat(60.0));
                let counts = is_tumbling || roll[side] >= roll[side.other()];
                let face = if is_tumbling { passing } else { roll[side] };
                widgets::d6(ui.painter(), die, Face::Pips(face, counts));
            });
        }
    });
    let (verdict, colour) = match () {
        () if is_tumbling => (" ".into(), theme::MUTED),
        () if roll.south == roll.north => ("A tie: roll again".into(), theme::MUTED),
        () => (
            format!("You fly the {} side", sides.name(player)),
            look::side_colour(sides.colours(player)),
        ),
    };
    ui.vertical_centered(|ui| {
        ui.label(
            RichText::new(verdict)
                .font(theme::bold(theme::LARGE))
                .color(colour),
        )
    });
}
