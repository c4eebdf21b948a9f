//! What a model and a weapon are, as the data files and levels write them.

use serde::{Deserialize, Serialize};

use super::{Ability, Hold, Kit, Power, Rule, RuleSet};
use crate::table::is_default;

pub const TEMPLATE_LENGTH: f32 = 8.25;
/// How far from its firer a torrent's template may start.
pub const TORRENT: f32 = 12.0;
const MM_PER_INCH: f32 = 25.4;

fn one() -> u8 {
    1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Body {
    #[default]
    Infantry,
    Monster,
    FlyingMonster,
    /// A vehicle with this armour. Its wounds are hull points.
    Walker {
        front: u8,
        side: u8,
        rear: u8,
    },
    /// The same with a rectangular hull, which neither charges nor strikes back.
    Vehicle {
        front: u8,
        side: u8,
        rear: u8,
    },
}

/// Which part of the swarm's script a species follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Closes through cover, runs and charges.
    #[default]
    Rusher,
    /// Halts once most of a squad is in range, and never charges.
    Shooter,
    /// Keeps to cover while it can give birth.
    Spawner,
    /// Swoops straight in, then glides to charge.
    Flyer,
    /// Appears on the board instead of entering, then rushes.
    Infiltrator,
    /// Drifts, and bursts with its weapon.
    Mine,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub id: String,
    pub name: String,
    /// The name of a unit of several, where adding an "s" would be wrong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plural: String,
    /// The picture's id, where it is not the profile's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Body,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    #[serde(rename = "ws")]
    pub weapon_skill: u8,
    #[serde(rename = "bs")]
    pub ballistic_skill: u8,
    #[serde(rename = "s")]
    pub strength: u8,
    #[serde(rename = "t")]
    pub toughness: u8,
    #[serde(rename = "w")]
    pub wounds: u8,
    #[serde(rename = "i")]
    pub initiative: u8,
    #[serde(rename = "a")]
    pub attacks: u8,
    #[serde(rename = "ld")]
    pub leadership: u8,
    /// The armour save; 0 for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: u8,
    /// The invulnerable save; 0 for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invulnerable: u8,
    /// The base's diameter in millimetres. A hull has none.
    #[serde(default)]
    pub base: f32,
    /// A `Vehicle`'s width and length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hull: (f32, f32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Hold,
    pub height: f32,
    #[serde(default)]
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// How far its synapse reaches; 0 for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub synapse: f32,
    /// Psychic powers and psychic weapons that it may use each turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mastery: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Power>,
    /// The profile that it gives birth to, or that its barrages leave behind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawns: String,
    /// The profile that stands in for it when the sniper option is on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sniper: String,
    #[serde(skip)]
    pub kit: Kit,
}

impl Profile {
    pub fn has(&self, rule: Rule) -> bool {
        self.kit.rules.has(rule)
    }

    /// Its base's, or half of its hull's width.
    pub fn radius(&self) -> f32 {
        match self.has_hull() {
            true => self.hull.0 / 2.0,
            false => self.base / (2.0 * MM_PER_INCH),
        }
    }

    /// Half of its hull's length; 0 on a round base.
    pub fn half_length(&self) -> f32 {
        if self.has_hull() {
            self.hull.1 / 2.0
        } else {
            0.0
        }
    }

    pub fn art(&self) -> &str {
        if self.art.is_empty() {
            &self.id
        } else {
            &self.art
        }
    }

    /// The name for this many of them.
    pub fn name_for(&self, count: usize) -> String {
        match (count, self.plural.as_str()) {
            (1, _) => self.name.clone(),
            (_, "")
                if ["s", "x", "ch", "sh"]
                    .iter()
                    .any(|end| self.name.ends_with(end)) =>
            {
                format!("{}es", self.name)
            }
            (_, "") => format!("{}s", self.name),
            (_, plural) => plural.to_owned(),
        }
    }

    pub fn is_walker(&self) -> bool {
        matches!(self.body, Body::Walker { .. })
    }

    pub fn has_hull(&self) -> bool {
        matches!(self.body, Body::Vehicle { .. })
    }

    /// A walker, or a vehicle with a hull.
    pub fn is_vehicle(&self) -> bool {
        self.armour().is_some()
    }

    /// A vehicle's front, side and rear.
    pub fn armour(&self) -> Option<[u8; 3]> {
        match self.body {
            Body::Walker { front, side, rear } | Body::Vehicle { front, side, rear } => {
                Some([front, side, rear])
            }
            Body::Infantry | Body::Monster | Body::FlyingMonster => None,
        }
    }

    /// Whether it may move more than 6" without wings.
    pub fn is_fast(&self) -> bool {
        self.has_hull()
            || self
                .kit
                .rules
                .has_any(&[Rule::Jump, Rule::Bike, Rule::Beast])
    }

    /// Whether it cannot leave the ground floor.
    pub fn is_grounded(&self) -> bool {
        self.has_hull()
            || (self.has(Rule::Bike) && !self.has(Rule::Jetbike))
            || (self.has(Rule::Machine) && !self.has(Rule::Fixed))
    }

    /// Whether it may pass over terrain and models.
    pub fn leaps(&self) -> bool {
        self.kit.rules.has_any(&[Rule::Jump, Rule::Jetbike])
    }

    pub fn is_monster(&self) -> bool {
        matches!(self.body, Body::Monster | Body::FlyingMonster)
    }

    pub fn flies(&self) -> bool {
        self.body == Body::FlyingMonster
    }

    pub fn is_mine(&self) -> bool {
        self.role == Role::Mine
    }

    /// How many weapons it may fire in a turn.
    pub fn weapons_per_turn(&self) -> usize {
        match self.body {
            Body::Infantry => 1,
            Body::Monster | Body::FlyingMonster => 2,
            Body::Walker { .. } | Body::Vehicle { .. } => self.kit.guns.len(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponKind {
    #[default]
    Assault,
    Pistol,
    RapidFire,
    Heavy,
    /// One model in a unit may throw it instead of firing.
    Grenade,
    /// D3 markers, dropped once a game on a unit flown over.
    Bomb,
    Melee,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// It rolls to hit.
    #[default]
    Single,
    Template,
    Blast,
    LargeBlast,
}

impl Area {
    pub fn blast_radius(self) -> Option<f32> {
        match self {
            Self::Blast => Some(1.5),
            Self::LargeBlast => Some(2.5),
            Self::Single | Self::Template => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: String,
    pub name: String,
    /// The gun that this is one way to fire, if there are several. A profile lists that id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: String,
    pub kind: WeaponKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: f32,
    /// A barrage needs sight of a target that is nearer than this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_range: f32,
    /// 0 for the bearer's own.
    #[serde(rename = "s", default, skip_serializing_if = "is_default")]
    pub strength: u8,
    /// The bearer's Strength is doubled, before anything is added.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubles: bool,
    /// What it adds to the bearer's Strength.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adds: u8,
    /// 0 for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ap: u8,
    #[serde(default = "one")]
    pub shots: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Area,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
}

impl Weapon {
    pub fn has(&self, rule: Rule) -> bool {
        self.rules.has(rule)
    }

    pub fn reach(&self) -> f32 {
        match self.area {
            Area::Template if self.has(Rule::Torrent) => TORRENT + TEMPLATE_LENGTH,
            Area::Template => TEMPLATE_LENGTH,
            _ => self.range,
        }
    }

    /// Its shots, or the mean of those that it rolls for.
    pub fn usual_shots(&self) -> u8 {
        if self.has(Rule::RandomShots) {
            2
        } else {
            self.shots
        }
    }

    pub fn needs_sight(&self) -> bool {
        !self.has(Rule::Barrage) && !self.has(Rule::Homing)
    }

    /// Its line on a unit card, such as `24" S4 AP5 Rapid Fire`.
    pub fn summary(&self) -> String {
        let reach = match (self.kind, self.area) {
            (WeaponKind::Melee, _) => "Melee".to_owned(),
            (WeaponKind::Bomb, _) => "Dropped".to_owned(),
            (_, Area::Template) => "Template".to_owned(),
            _ if self.min_range > 0.0 => format!("{}-{}\"", self.min_range, self.range),
            _ => format!("{}\"", self.range),
        };
        let number = |value: u8, none: &str| match value {
            0 => none.to_owned(),
            _ => value.to_string(),
        };
        let shots = match self.shots {
            1 => String::new(),
            shots => format!(" {shots}"),
        };
        let kind = match self.kind {
            WeaponKind::Assault => format!(" Assault {}", self.shots),
            WeaponKind::Heavy if self.has(Rule::Ordnance) => format!(" Ordnance {}", self.shots),
            WeaponKind::Heavy if self.has(Rule::RandomShots) => " Heavy D3".to_owned(),
            WeaponKind::Heavy => format!(" Heavy {}", self.shots),
            WeaponKind::Pistol => format!(" Pistol{shots}"),
            WeaponKind::RapidFire => format!(" Rapid Fire{shots}"),
            WeaponKind::Grenade => format!(" Grenade{shots}"),
            WeaponKind::Bomb | WeaponKind::Melee => String::new(),
        };
        let area = match self.area {
            Area::Blast => ", Blast",
            Area::LargeBlast => ", Large Blast",
            Area::Single | Area::Template => "",
        };
        let strength: String = match (self.doubles, self.adds) {
            (true, _) => " x2".into(),
            (false, 0) => number(self.strength, " user"),
            (false, more) => format!(" +{more}"),
        };
        let ap: String = number(self.ap, "-");
        format!("{reach} S{strength} AP{ap}{kind}{area}")
    }
}
