//! A mission as a level file has it. Lengths are the game's own, and parts refer to each other by name.

use serde::{Deserialize, Serialize};

use crate::table::{Area, Edge, is_default, plain_id};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mission {
    #[serde(skip_serializing_if = "is_default")]
    pub briefing: String,
    /// What the ending says after a win, and after a loss.
    #[serde(skip_serializing_if = "is_default")]
    pub victory: String,
    #[serde(skip_serializing_if = "is_default")]
    pub defeat: String,
    /// It is lost if this round ends before it is won.
    pub rounds: u32,
    pub objectives: Vec<Objective>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<Marker>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Wave>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// The enemy's arrivals are shown a round early.
    #[serde(skip_serializing_if = "is_default")]
    pub forewarned: bool,
    /// What a point of supply buys between rounds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<Offer>,
    /// With any, the mission is a lesson.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tips: Vec<Tip>,
}

impl Default for Mission {
    fn default() -> Self {
        Self {
            briefing: String::new(),
            victory: String::new(),
            defeat: String::new(),
            rounds: 12,
            objectives: Vec::new(),
            zones: Vec::new(),
            markers: Vec::new(),
            units: Vec::new(),
            waves: Vec::new(),
            events: Vec::new(),
            forewarned: false,
            offers: Vec::new(),
            tips: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    #[serde(default, skip_serializing_if = "is_default")]
    pub join: Join,
    pub name: String,
    pub goal: Goal,
    /// The points of supply that meeting it pays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: u8,
}

/// How an objective joins those before it. `And` binds closest, and `Then` loosest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Join {
    #[default]
    And,
    Or,
    Then,
    /// It is open from the start, and neither wins nor loses the mission.
    Bonus,
}

/// A `count` of 0 means all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    /// Last this many rounds.
    Survive { rounds: u32 },
    /// Keep this many alive until the mission is won.
    Protect {
        who: Who,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    Destroy {
        who: Who,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    /// End this many rounds with a piece in the zone, and no enemy there.
    Hold { zone: String, rounds: u32 },
    /// Have this many in the zone at once.
    Reach {
        #[serde(default, skip_serializing_if = "is_default")]
        who: Who,
        zone: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    /// Whoever ends a round in the zone leaves the board, and this many must.
    Extract {
        #[serde(default, skip_serializing_if = "is_default")]
        who: Who,
        zone: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    /// Bring a unit to the zone alive.
    Escort { unit: String, zone: String },
    /// Carry markers into the zone.
    Fetch {
        marker: String,
        zone: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    /// End a round beside each of this many markers.
    Scan {
        marker: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    /// All of the player's that can move.
    #[default]
    Player,
    Enemy,
    /// Every unit, squad or pilot of this name.
    Named(String),
}

/// The player has the first seat: the defenders', or the south's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    Player,
    #[default]
    Enemy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    pub shape: Area,
}

/// Several may share a name, and are then counted together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub name: String,
    pub at: (f32, f32),
}

/// Models, ships or a thing. It is there from the start, unless an event or an offer brings it.
/// Several may share a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    pub side: Team,
    /// In the game's own words: "9 tactical with 1 sergeant", or "2 academypilot".
    pub what: String,
    pub place: Place,
    /// A heading, for a unit that is put `At` a place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Orders,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// A point for each model or ship in turn. Any that are left gather round the last.
    At(Vec<(f32, f32)>),
    Edge(Edge),
}

/// What the computer does with a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Orders {
    /// Whatever serves its side, given the objectives.
    #[default]
    Free,
    Hunt(Who),
    /// Stay by a zone, and fight whoever comes.
    Guard(String),
    /// Make for a zone.
    GoTo(String),
}

/// The horde's waves from this round until the next entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    pub round: u32,
    /// Without one, each is worth its round's number as usual. 0 sends none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worth: Option<u32>,
    /// Without any, they come by the level's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<Edge>,
}

/// It happens once at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub when: Trigger,
    #[serde(rename = "do")]
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    /// As it begins.
    Round(u32),
    Entered {
        who: Who,
        zone: String,
    },
    Lost {
        who: Who,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    Met(String),
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Deed {
    /// Brings on the units of this name.
    Reinforce(String),
    Order {
        who: Who,
        orders: Orders,
    },
    Say(String),
    /// Reveals an objective, which until then neither shows nor counts.
    Add(String),
    Drop(String),
    /// Ends the game, for this reason.
    Win(String),
    Lose(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub name: String,
    pub boon: Boon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Boon {
    /// The units of this name. They can be had once.
    Squad(String),
    Barricade,
    Barrage,
}

/// A lesson's card, shown while the player is at an activity and an objective is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    pub during: Activity,
    /// Empty for any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: String,
    pub title: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Deploying,
    /// Setting dials, in a dogfight.
    Moving,
    /// Choosing an action, in a dogfight.
    Acting,
    Shooting,
    /// Changing dice, in a dogfight.
    Rolling,
    Charging,
    /// The computer is playing.
    Watching,
}

/// Whether two names are one, whatever their case, spaces and punctuation.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.chars().filter(|letter| letter.is_alphanumeric());
        kept.flat_map(char::to_lowercase)
    }
    one == other || (letters(one).eq(letters(other)) && !plain_id(one).is_empty())
}

impl Mission {
    pub fn is_lesson(&self) -> bool {
        !self.tips.is_empty()
    }

    pub fn zone(&self, name: &str) -> Option<Area> {
        let found = self.zones.iter().find(|it| is_same_name(&it.name, name));
        found.map(|zone| zone.shape)
    }

    pub fn objective(&self, name: &str) -> Option<usize> {
        (self.objectives.iter()).position(|it| is_same_name(&it.name, name))
    }

    /// The indices of the markers of this name.
    pub fn markers_named(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.markers.len()).filter(move |&index| is_same_name(&self.markers[index].name, name))
    }

    pub fn deeds(&self) -> impl Iterator<Item = &Deed> {
        self.events.iter().flat_map(|event| &event.deeds)
    }

    /// Whether a unit stays off the board until an event or an offer brings it.
    pub fn is_reserve(&self, unit: &Unit) -> bool {
        let is_it = |name: &String| is_same_name(name, &unit.name);
        (self.deeds()).any(|deed| matches!(deed, Deed::Reinforce(name) if is_it(name)))
            || (self.offers.iter()).any(|it| matches!(&it.boon, Boon::Squad(name) if is_it(name)))
    }

    /// Whether an objective waits for an event to add it.
    pub fn is_secret(&self, objective: usize) -> bool {
        let name: &str = &self.objectives[objective].name;
        (self.deeds()).any(|deed| matches!(deed, Deed::Add(added) if is_same_name(added, name)))
    }

    /// The steps in order. Each is a list of ways to complete it, and each way a list of objectives.
    pub fn steps(&self) -> Vec<Vec<Vec<usize>>> {
        let mut steps: Vec<Vec<Vec<usize>>> = Vec::new();
        for (index, objective) in self.objectives.iter().enumerate() {
            match (objective.join, steps.last_mut()) {
                (Join::Bonus, _) => {}
                (Join::Then, _) | (_, None) => steps.push(vec![vec![index]]),
                (Join::Or, Some(step)) => step.push(vec![index]),
                (Join::And, Some(step)) => {
                    step.last_mut().into_iter().for_each(|way| way.push(index))
                }
            }
        }
        steps
    }

    /// The entry that governs a round's wave, if one does.
    pub fn wave(&self, round: u32) -> Option<&Wave> {
        let begun = self.waves.iter().filter(|wave| wave.round <= round);
        begun.max_by_key(|wave| wave.round)
    }
}

impl Goal {
    pub fn zone(&self) -> Option<&str> {
        match self {
            Self::Hold { zone, .. }
            | Self::Reach { zone, .. }
            | Self::Extract { zone, .. }
            | Self::Escort { zone, .. }
            | Self::Fetch { zone, .. } => Some(zone),
            _ => None,
        }
    }

    pub fn marker(&self) -> Option<&str> {
        match self {
            Self::Fetch { marker, .. } | Self::Scan { marker, .. } => Some(marker),
            _ => None,
        }
    }

    /// The pieces that it is about, and how many of them.
    pub fn subject(&self) -> Option<(Who, u32)> {
        match self {
            Self::Protect { who, count }
            | Self::Destroy { who, count }
            | Self::Reach { who, count, .. }
            | Self::Extract { who, count, .. } => Some((who.clone(), *count)),
            Self::Escort { unit, .. } => Some((Who::Named(unit.clone()), 1)),
            _ => None,
        }
    }

    pub fn is_protect(&self) -> bool {
        matches!(self, Self::Protect { .. })
    }
}
