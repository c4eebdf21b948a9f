//! The buttons for the selected unit's orders in each phase.

use bevy_egui::egui::{Key, Ui};

use super::floors::View;
use super::selection::Selection;
use super::{Floors, floors, standing};
use crate::app::widgets::{self, Control, icon};
use crate::horde::army::{Rule, WeaponId, WeaponKind};
use crate::horde::rules::{movement, shooting};
use crate::horde::terrain::Spot;
use crate::horde::{Command, Game, Model, MoveKind, Phase, Refusal, Side, UnitId, Waiting};
use crate::table::shapes::tidy;
use crate::table::{Rules, Vector};

/// Collects the command of whichever button is pressed.
struct Buttons<'a> {
    ui: &'a mut Ui,
    game: &'a Game,
    given: Option<Command>,
}

impl Buttons<'_> {
    /// The rules say whether it is enabled, and why not.
    fn offer(&mut self, control: Control, command: Command) {
        if control
            .refused(self.game.check(&command).err())
            .show(self.ui)
        {
            self.given = Some(command);
        }
    }
}

pub fn show(
    ui: &mut Ui,
    game: &Game,
    unit: UnitId,
    selection: &mut Selection,
    floors: &mut Floors,
) -> Option<Command> {
    let mut given = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut buttons = Buttons { ui, game, given: None };
        if movement::due_move(game, unit).is_ok() {
            moving(&mut buttons, unit, selection, floors);
        }
        match game.waiting() {
            Waiting::Orders(Phase::Deployment) => organising(&mut buttons, unit),
            Waiting::Orders(Phase::Movement) => {
                if movement::is_difficult(game, unit, &[]) && game[unit].turn.terrain_roll.is_none() {
                    let tip = "It starts in difficult terrain, so it moves the best of its dice. Roll now to see how far; otherwise they are rolled when it moves.";
                    buttons.offer(Control::new("Roll move", tip).icon(icon::DICE_FIVE), Command::RollTerrain { unit });
                }
                organising(&mut buttons, unit);
            }
            Waiting::Orders(Phase::Shooting) if game[unit].turn.run_roll().is_none() => {
                let run = Control::new("Run", "Move D6\" instead of firing. It cannot charge afterwards.");
                buttons.offer(run.icon(icon::PERSON_SIMPLE_RUN).key(Key::R), Command::Run { unit });
            }
            _ => {}
        }
        if matches!(game.waiting(), Waiting::Orders(phase) if phase != Phase::Deployment) {
            let pass = Control::new("Stand down", "It does nothing more in this phase.").icon(icon::HAND_PALM);
            buttons.offer(pass.key(Key::X), Command::Pass { unit });
        }
        if matches!(game.waiting(), Waiting::Orders(_)) {
            let orders = game[unit].orders;
            let hold = Control::new("Hold and fire", format!("A standing order. {}", standing::HOLDING));
            let hold = hold.icon(icon::PUSH_PIN).key(Key::H).selected(orders.holds);
            buttons.offer(hold, Command::Instruct { unit, orders: orders.holding(!orders.holds) });
        }
        given = buttons.given;
    });
    if shooting::can_shoot(game, unit).is_ok() {
        weapons(ui, game, unit, selection);
    }
    given
}

fn moving(buttons: &mut Buttons, unit: UnitId, selection: &mut Selection, floors: &mut Floors) {
    let game = buttons.game;
    let Some(leader) = game.members(unit).next() else {
        return;
    };
    climbing(buttons, unit, floors);
    if game.profile(leader.id).is_walker() {
        turning(buttons, leader);
    }
    if game[unit].models.len() > 1 {
        let alone = Control::new(
            "One model",
            "Drag single models, not the whole squad. Holding Ctrl does the same.",
        );
        selection.one_model ^= alone
            .icon(icon::USER)
            .key(Key::O)
            .selected(selection.one_model)
            .show(buttons.ui);
    }
    if game.unit_being_moved() == Some(unit) && game.phase() != Phase::Deployment {
        let back = Control::new("Take back", "Put it back where this move began.")
            .icon(icon::ARROW_COUNTER_CLOCKWISE);
        buttons.offer(back.key(Key::Backspace), Command::TakeBack);
    }
}

/// To the next floor up or down that there is, led by the model that is nearest the squad's middle.
fn climbing(buttons: &mut Buttons, unit: UnitId, floors: &mut Floors) {
    let (game, terrain) = (buttons.game, buttons.game.terrain());
    let places = game.members(unit).map(|model| model.spot.at);
    let middle = places.sum::<Vector>() / game[unit].models.len() as f32;
    let ways = [0, 1].map(|way| {
        let each = game.members(unit);
        let able =
            each.filter_map(|model| Some((model, floors::neighbours(terrain, model.spot)[way]?)));
        let astray = |(model, _): &(&Model, Spot)| model.spot.at.distance(middle);
        able.min_by(|a, b| astray(a).total_cmp(&astray(b)))
    });
    if ways.iter().all(Option::is_none) {
        return;
    }
    let controls = [
        (
            "Climb",
            icon::CARET_DOUBLE_UP,
            Key::PageUp,
            "There is no floor above it.",
        ),
        (
            "Descend",
            icon::CARET_DOUBLE_DOWN,
            Key::PageDown,
            "It is on the ground.",
        ),
    ];
    for ((label, sign, key, refusal), way) in controls.into_iter().zip(ways) {
        let cost = way.map_or(0.0, |(model, to)| terrain.rise(game.origin(model.id), to));
        let is_too_short = movement::due_move(game, unit)
            .is_ok_and(|(kind, allowance)| kind != MoveKind::Place && allowance < cost);
        let tip = way.map_or("To the next floor.".to_owned(), |(_, to)| {
            format!(
                "To {}, for {}\" of its move.",
                floors::name(to.floor),
                tidy(cost)
            )
        });
        let control = Control::new(label, tip).icon(sign).key(key);
        let control = control.only_if(way.is_some(), refusal);
        let is_pressed = control
            .only_if(!is_too_short, "That is more than this move.")
            .show(buttons.ui);
        if let Some((model, to)) = way.filter(|_| is_pressed) {
            if let View::Floor(in_view) = &mut floors.view {
                *in_view = to.floor;
            }
            let grabbed = model.id;
            buttons.given = Some(Command::MoveSquad { grabbed, to });
        }
    }
}

/// A walker turns from one point of the compass to the next.
fn turning(buttons: &mut Buttons, walker: &Model) {
    const STEP: f32 = 45.0;
    let point = walker.facing / STEP;
    for (label, sign, key, to) in [
        (
            "Turn left",
            icon::ARROW_BEND_UP_LEFT,
            Key::A,
            (point - 0.1).floor(),
        ),
        (
            "Turn right",
            icon::ARROW_BEND_UP_RIGHT,
            Key::D,
            (point + 0.1).ceil(),
        ),
    ] {
        let tip = "Shots strike the armour that faces them. Turning costs no movement.";
        let (model, heading) = (walker.id, (to * STEP).rem_euclid(360.0) as u16);
        buttons.offer(
            Control::new(label, tip).icon(sign).key(key),
            Command::Face { model, heading },
        );
    }
}

/// Splitting squads, and characters joining and leaving them.
fn organising(buttons: &mut Buttons, unit: UnitId) {
    let game = buttons.game;
    let split = Command::CombatSquads { unit };
    if game.phase() == Phase::Deployment && game.check(&split) != Err(Refusal::CannotSplit) {
        buttons.offer(
            Control::new("Combat Squads", "Split into two squads of five.")
                .icon(icon::ARROWS_SPLIT),
            split,
        );
    }
    for character in game[unit]
        .models
        .iter()
        .copied()
        .filter(|&model| game.profile(model).has(Rule::IndependentCharacter))
    {
        let name = &game.profile(character).name;
        if game[character].home != unit {
            let leave = Control::new(
                format!("Detach {name}"),
                "He becomes a unit of his own. Move him over 2\" away, or he joins again.",
            );
            buttons.offer(leave.icon(icon::USER_MINUS), Command::Detach { character });
            continue;
        }
        for host in game.units(Side::Defender) {
            let attach = Command::Attach {
                character,
                unit: host.id,
            };
            if game.check(&attach) != Err(Refusal::CannotJoin) {
                let join = Control::new(
                    format!("Join {}", host.name),
                    format!("The {name} moves, fires and fights as one of them."),
                );
                buttons.offer(join.icon(icon::USER_PLUS), attach);
            }
        }
    }
}

/// The choice of weapons, where there is one.
fn weapons(ui: &mut Ui, game: &Game, unit: UnitId, selection: &mut Selection) {
    let guns = shooting::arsenal(game, unit);
    let is_sidearm =
        |gun: WeaponId| matches!(game[gun].kind, WeaponKind::Pistol | WeaponKind::Grenade);
    let has_choice = game[unit].models.iter().any(|&model| {
        let own = game.weapons(model);
        let long = own.filter(|&gun| guns.contains(&gun) && !is_sidearm(gun));
        long.count() > game.profile(model).weapons_per_turn()
    });
    let others = guns.iter().filter(|&&gun| has_choice || is_sidearm(gun));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &gun in others {
            let (weapon, chosen) = (&game[gun], &mut selection.weapons);
            let (slot, effect) = match weapon.kind {
                WeaponKind::Grenade => (
                    &mut chosen.grenade,
                    "One model throws it instead of firing.",
                ),
                WeaponKind::Pistol => (
                    &mut chosen.weapon,
                    "Fire pistols only, and the squad may still charge.",
                ),
                _ => (
                    &mut chosen.weapon,
                    "Fire it, in place of the likeliest to harm.",
                ),
            };
            let chosen = *slot == Some(gun);
            if Control::new(&weapon.name, format!("{}. {effect}", weapon.summary()))
                .selected(chosen)
                .show(ui)
            {
                *slot = (!chosen).then_some(gun);
            }
        }
    });
    if selection.enemy.is_some() {
        ui.vertical(|ui| {
            widgets::note(ui, "Focus Fire");
            let choices = [
                (None, "Off", "Wounds go to the closest models."),
                (Some(7), "Open", "Only models with no cover can be hurt."),
                (
                    Some(6),
                    "6+",
                    "Only models with a 6+ cover save or worse can be hurt.",
                ),
                (
                    Some(5),
                    "5+",
                    "Only models with a 5+ cover save or worse can be hurt.",
                ),
                (
                    Some(4),
                    "4+",
                    "Only models with a 4+ cover save or worse can be hurt.",
                ),
            ];
            widgets::choice(ui, &mut selection.weapons.focus, &choices);
        });
    }
}
