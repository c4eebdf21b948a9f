//! The words that explain the expert's orders.

use super::judgement::{Merit, Merits, Scales};
use crate::horde::formation::shortest;
use crate::horde::ids::UnitId;
use crate::horde::state::{Battle, Command, Idea};

pub const STAYS: &str = "staying put, as nowhere in reach is better";
pub const CLOSES_IN: &str = "closing in on an enemy that it should beat";
pub const DETACHES: &str =
    "its leader tries to get clear, to be one more unit for the enemy to hunt down";

/// A command, and the unit and the words that say why.
pub struct Order {
    pub command: Command,
    pub why: Option<(UnitId, &'static str)>,
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self { command, why: None }
    }
}

impl Order {
    pub fn explained(self, battle: &Battle) -> Command {
        // A roll is followed by the move that it was for.
        let is_roll: bool = matches!(
            self.command,
            Command::RollTerrain { .. } | Command::FirePacks { .. }
        );
        match self.why.filter(|_| !is_roll) {
            Some((unit, why)) => self
                .command
                .because(format!("{}: {why}.", battle[unit].name)),
            None => self.command,
        }
    }
}

/// The merit that does most to make a place better than where the unit stands.
pub fn ground(scales: &Scales, here: &Merits, there: &Merits) -> &'static str {
    let gains = there.0.iter().filter_map(|&(merit, amount)| {
        let more: f32 = amount - here.of(merit);
        let words: &str = match (merit, more > 0.0) {
            (Merit::Charged | Merit::Wiped | Merit::AllWiped, false) => {
                "getting out of the way of a charge"
            }
            (Merit::Shot, false) => "getting away from the guns",
            (Merit::FriendsHurt | Merit::FriendsWiped, false) => {
                "drawing the attack on to itself, to spare the others"
            }
            (Merit::InReach | Merit::Looming, false) => "keeping its distance",
            (Merit::Lure | Merit::Decoy, true) => "leading the enemy away from the others",
            (Merit::Screening, true) => {
                "taking the lowest floor, which the script must clear first"
            }
            (Merit::Screened, true) => {
                "getting above a friend whom the script must deal with first"
            }
            (Merit::Cover | Merit::CoverFromGuns, true) => "taking cover",
            (Merit::OutOfSight, true) => "getting out of sight of the guns",
            (Merit::Height, true) | (Merit::OnTheGround, false) => {
                "climbing, since each floor lengthens a charge"
            }
            (Merit::OnTheGround, true) | (Merit::Height, false) => {
                "going down, to be the one that the enemy comes for"
            }
            (Merit::Strayed, true) => "going out as bait",
            (Merit::Strayed, false) => "falling back on the strongpoint",
            (Merit::Apart, true) | (Merit::Stacked | Merit::Rejoins, false) => {
                "spreading out, so that one attack cannot take two units"
            }
            (Merit::Apart, false) => "closing up with the others",
            (Merit::NearEdge, false) => "keeping clear of the edges, where the waves come on",
            (Merit::Dangerous, false) => "leaving dangerous ground",
            (Merit::FieldOfFire, true) => "moving to where it can see a target",
            (Merit::CloseRange, true) => "closing to short range",
            (Merit::CloseRange, false) => "opening the range",
            _ => return None,
        };
        Some((words, more * scales[merit])).filter(|gain| gain.1 > 0.0)
    });
    shortest(gains, |gain| -gain.1).map_or("shifting its ground", |gain| gain.0)
}

/// The merit that counts most for a volley, a run or a charge.
pub fn attack(scales: &Scales, merits: &Merits) -> &'static str {
    let gains = merits
        .0
        .iter()
        .filter(|own| own.1 != 0.0)
        .filter_map(|&(merit, amount)| {
            let words: &str = match merit {
                Merit::Threat => "firing where it takes away the most danger",
                Merit::Points => "firing where it does the most damage",
                Merit::Finishes => "firing at the unit that it can cut down furthest",
                Merit::Silences => "firing at guns that will never come to it",
                Merit::Breaks => "firing to force a morale test",
                Merit::Nearness => "firing at what is close",
                Merit::Runs => "running, since better ground is worth more than its fire",
                Merit::HoldsForCharge => "keeping itself free to charge",
                Merit::ChargeMargin | Merit::ChargeByTheBook if amount > 0.0 => {
                    "charging, since it should have the better of the fight"
                }
                Merit::ChargeSafe => "charging, since nobody can fire into a fight",
                Merit::ChargeGuns => "charging to tie up those guns",
                _ => return None,
            };
            Some((words, amount * scales[merit]))
        });
    shortest(gains, |gain| -gain.1).map_or("striking first", |gain| gain.0)
}

/// For the order that a plan's idea is about.
pub fn planned(idea: Idea) -> &'static str {
    match idea {
        Idea::Focus(_) => "joining the fire on one target, which did best when tried",
        Idea::Charge { .. } => "going for a charge, which did best when tried",
        Idea::Stay(_) => "staying put, which did better than moving when tried",
        _ => "this move did best when tried against the enemy's reply",
    }
}

pub fn idea(battle: &Battle, idea: Idea) -> String {
    let name = |unit: UnitId| &battle[unit].name;
    match idea {
        Idea::None => "each unit does what suits it best".to_owned(),
        Idea::ByTheBook => "keep out of reach, and fire at the worst threats".to_owned(),
        Idea::Rush => "everyone runs for the objective".to_owned(),
        Idea::Press => "press on, firing".to_owned(),
        Idea::StandFast => "everyone stands and fires".to_owned(),
        Idea::Go { unit, to } => {
            let from = battle[battle[unit].models[0]].spot;
            let way: &str = match to.floor.cmp(&from.floor) {
                std::cmp::Ordering::Less => "a move downstairs",
                std::cmp::Ordering::Greater => "a move upstairs",
                std::cmp::Ordering::Equal => "new ground",
            };
            format!("{way} for {}, and the rest to suit", name(unit))
        }
        Idea::Stay(unit) => format!("no move for {}, and the rest to suit", name(unit)),
        Idea::Focus(target) => format!("all fire on {}", name(target)),
        Idea::Charge { unit, target } => format!("a charge by {} on {}", name(unit), name(target)),
    }
}
