//! The buttons for the selected unit's orders in each phase.

use bevy_egui::egui::{Key, Ui};

use super::errands::Errand;
use super::floors::View;
use super::selection::Selection;
use super::{Floors, floors, standing};
use super::{officers, powers, transport};
use crate::app::widgets::{self, Control, icon};
use crate::horde::army::{Rule, WeaponId, WeaponKind};
use crate::horde::rules::{movement, shooting};
use crate::horde::terrain::Spot;
use crate::horde::{Command, Game, Model, MoveKind, Phase, Refusal, Side, UnitId, Waiting};
use crate::horde::{Unit, rules};
use crate::table::shapes::tidy;
use crate::table::{Rules, Vector};

/// Collects the command of whichever button is pressed.
pub struct Buttons<'a> {
    pub ui: &'a mut Ui,
    pub game: &'a Game,
    given: Option<Command>,
}

impl Buttons<'_> {
    /// The rules say whether it is enabled, and why not.
    pub fn offer(&mut self, control: Control, command: Command) {
        if control
            .refused(self.game.check(&command).err())
            .show(self.ui)
        {
            self.given = Some(command);
        }
    }

    /// A switch for an order that the next click on the board completes.
    pub fn errand(
        &mut self,
        control: Control,
        unit: UnitId,
        errand: Errand,
        selection: &mut Selection,
    ) {
        let is_on: bool = selection.errand == Some(errand);
        let control: Control = control
            .selected(is_on)
            .refused(errand.is_open_to(self.game, unit).err());
        if control.show(self.ui) {
            selection.select(unit);
            selection.errand = (!is_on).then_some(errand);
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
    let is_defender: bool = game[unit].side == Side::Defender;
    if game[unit].rules.has(Rule::Fixed) && is_defender && shooting::can_shoot(game, unit).is_err()
    {
        return None;
    }
    let mut given = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut buttons = Buttons {
            ui,
            game,
            given: None,
        };
        if movement::due_move(game, unit).is_ok() {
            moving(&mut buttons, unit, selection, floors);
        }
        match game.wanted() {
            Waiting::Orders(Phase::Deployment) => organising(&mut buttons, unit),
            Waiting::Orders(Phase::Movement) => {
                driving(&mut buttons, unit, selection);
                if is_defender {
                    organising(&mut buttons, unit);
                }
            }
            Waiting::Orders(Phase::Shooting) => instead_of_firing(&mut buttons, unit),
            _ => {}
        }
        if matches!(game.wanted(), Waiting::Orders(_)) {
            transport::buttons(&mut buttons, unit, selection);
            powers::buttons(&mut buttons, unit);
        }
        if rules::officers::can_waaagh(game, unit).is_ok()
            && matches!(game.wanted(), Waiting::Orders(_))
        {
            let call: Control = Control::new(Rule::Waaagh.name(), Rule::Waaagh.explanation());
            buttons.offer(call.icon(icon::MEGAPHONE), Command::Waaagh { unit });
        }

        if matches!(game.wanted(), Waiting::Orders(phase) if phase != Phase::Deployment) {
            let pass = Control::new("Stand down", "It does nothing more in this phase.")
                .icon(icon::HAND_PALM);
            buttons.offer(pass.key(Key::X), Command::Pass { unit });
        }
        if is_defender && matches!(game.wanted(), Waiting::Orders(_)) {
            let orders = game[unit].orders;
            let hold = Control::new(
                "Hold and fire",
                format!("A standing order. {}", standing::HOLDING),
            );
            let hold = hold.icon(icon::PUSH_PIN).key(Key::H).selected(orders.holds);
            buttons.offer(
                hold,
                Command::Instruct {
                    unit,
                    orders: orders.holding(!orders.holds),
                },
            );
        }
        given = buttons.given;
    });
    let order: Option<Command> = officers::buttons(ui, game, unit);
    if shooting::can_shoot(game, unit).is_ok() {
        weapons(ui, game, unit, selection);
    }
    given.or(order)
}

/// The Movement phase's dice, and a tank shock.
fn driving(buttons: &mut Buttons, unit: UnitId, selection: &mut Selection) {
    let game: &Game = buttons.game;
    if game[unit].aboard.is_some() {
        return;
    }
    if movement::is_difficult(game, unit, &[])
        && game[unit].turn.terrain_roll.is_none()
        && !movement::is_sure_footed(game, unit)
        && !(game.flies(unit) && game[unit].side == Side::Attacker)
    {
        let tip: &str = "It starts in difficult terrain, so it moves the best of its dice. Roll now to see how far; otherwise they are rolled when it moves.";
        buttons.offer(
            Control::new("Roll move", tip).icon(icon::DICE_FIVE),
            Command::RollTerrain { unit },
        );
    }
    if movement::must_fire_packs(game, unit) {
        let tip: &str = "Roll now to see how far it jumps; otherwise the die is rolled when it does. A 1 wounds one of the unit.";
        buttons.offer(
            Control::new("Fire packs", tip).icon(icon::ROCKET_LAUNCH),
            Command::FirePacks { unit },
        );
    }
    if game[unit].rules.has(Rule::Tank) && game[unit].side == Side::Defender {
        let tip: &str = "In place of a move, drive straight through the enemy. Each unit in the way tests morale, and a vehicle is rammed.";
        buttons.errand(
            Control::new("Tank shock", tip).icon(icon::CARET_DOUBLE_RIGHT),
            unit,
            Errand::Shock,
            selection,
        );
    }
}

fn instead_of_firing(buttons: &mut Buttons, unit: UnitId) {
    let game: &Game = buttons.game;
    if game[unit].turn.run_roll().is_none() && game[unit].aboard.is_none() {
        let run: Control = match movement::boost(game, unit) {
            Some(inches) if game.has_hull(unit) => Control::new(
                "Flat out",
                format!("Drive {inches}\" more. Neither it nor its passengers fire."),
            )
            .icon(icon::GAUGE),
            Some(inches) => Control::new(
                "Boost",
                format!(
                    "Move {inches}\" instead of firing, for 4+ cover. It cannot charge afterwards."
                ),
            )
            .icon(icon::GAUGE),
            None => Control::new(
                "Run",
                "Move D6\" instead of firing. It cannot charge afterwards.",
            )
            .icon(icon::PERSON_SIMPLE_RUN),
        };
        buttons.offer(run.key(Key::R), Command::Run { unit });
    }
    if game[unit].rules.has(Rule::SmokeLaunchers) {
        let smoke: Control = Control::new("Smoke", Rule::SmokeLaunchers.explanation());
        buttons.offer(smoke.icon(icon::CLOUD), Command::Smoke { unit });
    }
    if game[unit].rules.has(Rule::Repair) && game[unit].immobilised {
        let repair: Control = Control::new("Repair", Rule::Repair.explanation());
        buttons.offer(repair.icon(icon::WRENCH), Command::Repair { unit });
    }
}

fn moving(buttons: &mut Buttons, unit: UnitId, selection: &mut Selection, floors: &mut Floors) {
    let game = buttons.game;
    let Some(leader) = game.members(unit).next() else {
        return;
    };
    if !game.has_hull(unit) {
        climbing(buttons, unit, floors);
    }
    if game.profile(leader.id).is_vehicle() {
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

/// A walker turns from one point of the compass to the next. A hull turns by less, to bring its
/// guns to bear.
fn turning(buttons: &mut Buttons, vehicle: &Model) {
    let step: f32 = if vehicle.hull().is_some() { 30.0 } else { 45.0 };
    let point: f32 = vehicle.facing / step;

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
        let (model, heading) = (vehicle.id, (to * step).rem_euclid(360.0) as u16);
        buttons.offer(
            Control::new(label, tip).icon(sign).key(key),
            Command::Face { model, heading },
        );
    }
}

/// Splitting squads, and characters joining and leaving them.
fn organising(buttons: &mut Buttons, unit: UnitId) {
    let game = buttons.game;
    if game[unit].aboard.is_some() {
        return;
    }
    if game.phase() == Phase::Deployment && game[unit].rules.has(Rule::CombinedSquads) {
        combining(buttons, unit);
    }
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
        for host in neighbours(game, unit, |host| !game.is_vehicle(host.id)) {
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

/// The other defending units that `suit`. A large army's buttons are for the nearest few.
fn neighbours(game: &Game, unit: UnitId, suits: impl Fn(&Unit) -> bool) -> Vec<&Unit> {
    const MOST: usize = 4;
    let mut others: Vec<&Unit> = game
        .units(Side::Defender)
        .filter(|other| other.id != unit && suits(other))
        .collect();
    others.sort_by_cached_key(|other| game.distance(unit, other.id).to_bits());
    others.truncate(MOST);
    others.sort_by_key(|other| other.id);
    others
}

fn combining(buttons: &mut Buttons, unit: UnitId) {
    for other in neighbours(buttons.game, unit, |other| {
        other.rules.has(Rule::CombinedSquads)
    }) {
        let tip: &str =
            "The two squads become one for the whole battle, and one order serves both.";
        let combine: Control = Control::new(format!("Combine with {}", other.name), tip);
        buttons.offer(
            combine.icon(icon::ARROWS_MERGE),
            Command::Combine {
                unit,
                other: other.id,
            },
        );
    }
}

/// The choice of weapons, where there is one.
fn weapons(ui: &mut Ui, game: &Game, unit: UnitId, selection: &mut Selection) {
    let guns = shooting::arsenal(game, unit);
    let is_sidearm =
        |gun: WeaponId| matches!(game[gun].kind, WeaponKind::Pistol | WeaponKind::Grenade);
    let others = guns.iter().filter(|&&gun| is_sidearm(gun));
    let has_choice: bool = super::guns::has_choice(game, unit);

    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &gun in others {
            let (weapon, chosen) = (&game[gun], &mut selection.weapons);
            let (slot, effect) = match weapon.kind {
                WeaponKind::Grenade => (
                    &mut chosen.grenade,
                    "One model throws it instead of firing.",
                ),
                _ => (
                    &mut chosen.weapon,
                    "Fire pistols only, and the squad may still charge.",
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
        powers::switches(ui, game, unit, &mut selection.weapons.powers);
        if has_choice {
            let choose: Control = Control::new(
                "Choose guns",
                "Say what each kind of model fires, or have it hold its fire.",
            );
            selection.choosing_guns ^= choose
                .icon(icon::SLIDERS_HORIZONTAL)
                .selected(selection.choosing_guns)
                .show(ui);
        }
    });
    if has_choice && selection.choosing_guns {
        super::guns::show(ui, game, unit, &mut selection.weapons.picks);
    }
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
