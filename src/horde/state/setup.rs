//! What is chosen before a game starts.

use serde::{Deserialize, Serialize};

use crate::horde::army::Rule;
use crate::horde::level::{Level, harm};
use crate::table::is_default;

/// The last round that a game may start in. Its wave is already over a thousand models at worst.
pub const LATEST_START_ROUND: u32 = 60;

impl Level {
    /// The last round that a game of it may start in. A mission is played from its first.
    pub fn latest_start(&self) -> u32 {
        self.mission().map_or(LATEST_START_ROUND, |_| 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub seed: u64,
    pub options: Options,
    #[serde(rename = "marines")]
    pub defender: Seat,
    #[serde(rename = "tyranids", skip_serializing_if = "is_default")]
    pub attacker: Swarm,
    pub start_round: u32,
    /// The game stops when the round of this number ends.
    pub max_rounds: Option<u32>,
}

impl Setup {
    /// On some levels the defenders cannot fall, so a game that nobody plays has an end of its own.
    pub fn last_round(&self) -> Option<u32> {
        const UNATTENDED_ROUNDS: u32 = 100;
        let unattended = self.start_round.saturating_add(UNATTENDED_ROUNDS - 1);
        self.max_rounds.or(
            (self.defender != Seat::Person && self.attacker != Swarm::Person).then_some(unattended),
        )
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: 0,
            options: Options::default(),
            defender: Seat::Person,
            attacker: Swarm::Script,
            start_round: 1,
            max_rounds: None,
        }
    }
}

/// Who commands the defenders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    #[default]
    Person,
    /// Keeps its ground and fires for the best expected result.
    Hold,
    /// Moves, uses the floors, picks targets by threat and counter-charges.
    Tactician,
    /// Tries plans for each turn on copies of the game, and follows the best.
    Expert,
}

impl Seat {
    #[cfg(test)]
    pub const ALL: [Self; 4] = [Self::Person, Self::Hold, Self::Tactician, Self::Expert];

    pub fn name(self) -> &'static str {
        ["person", "hold", "tactician", "expert"][self as usize]
    }
}

/// Who commands the attackers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swarm {
    /// The mission's own rules for them, to the letter.
    #[default]
    Script,
    /// Plays the same waves to win.
    Cunning,
    Person,
}

impl Swarm {
    pub fn name(self) -> &'static str {
        ["script", "cunning", "person"][self as usize]
    }
}

/// The mission's optional readings. All are off in the mission as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub harder_opening: bool,
    pub one_side_per_cell: bool,
    pub sniper_scouts: bool,
    pub zoanthropes_shoot: bool,
    pub instinctive_behaviour: bool,
}

/// One option, as the new-game screen shows it.
pub struct Switch<'a> {
    pub name: &'static str,
    pub explanation: &'static str,
    pub on: &'a mut bool,
}

impl Options {
    pub fn switches(&mut self) -> [Switch<'_>; 5] {
        let switch = |name, explanation, on| Switch {
            name,
            explanation,
            on,
        };
        [
            switch(
                "Harder opening",
                "Rounds 1 to 6 roll for their worth as later rounds do: in Last Stand, about 150 Tyranids instead of 64.",
                &mut self.harder_opening,
            ),
            switch(
                "Broods arrive together",
                "The units of one table entry share an edge, instead of each rolling its own.",
                &mut self.one_side_per_cell,
            ),
            switch(
                "Sniper Scouts",
                "The Scouts carry sniper rifles instead of bolters.",
                &mut self.sniper_scouts,
            ),
            switch(
                "Zoanthropes keep back",
                "Zoanthropes halt and fire like the other shooters, instead of charging.",
                &mut self.zoanthropes_shoot,
            ),
            switch(
                "Instinctive Behaviour",
                "Broods out of synapse range test Leadership, or else lurk or feed.",
                &mut self.instinctive_behaviour,
            ),
        ]
    }

    /// For each switch, whether a level has any model that it would change.
    pub fn bearing_on(level: &Level) -> [bool; 5] {
        let (catalogue, swarm) = (&level.catalogue, harm::swarm_of(level));
        let mut force = level.force.iter().flat_map(|squad| &squad.models);
        let mut guns = swarm.iter().flat_map(|profile| &profile.kit.guns);
        [
            true,
            true,
            force.any(|&id| catalogue[id].kit.sniper.is_some()),
            guns.any(|&gun| catalogue[gun].has(Rule::Psychic)),
            swarm
                .iter()
                .any(|profile| profile.kit.rules.has_any(&[Rule::Lurk, Rule::Feed])),
        ]
    }

    /// The names of the options that are on.
    pub fn changes(mut self) -> Vec<String> {
        let on = self.switches().into_iter().filter(|switch| *switch.on);
        on.map(|switch| switch.name.to_owned()).collect()
    }
}
