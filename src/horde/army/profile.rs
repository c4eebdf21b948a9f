//! What a model and a weapon are, as the data files and levels write them.

use serde::{Deserialize, Serialize};

use super::{Power, ProfileId, Rule, RuleSet, WeaponId};

pub const TEMPLATE_LENGTH: f32 = 8.25;
const MM_PER_INCH: f32 = 25.4;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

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
    /// The base's diameter in millimetres.
    pub base: f32,
    pub height: f32,
    #[serde(default)]
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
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

/// A profile's ids looked up, and its rules completed. The catalogue fills it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kit {
    /// Everything it can fire, throw or drop.
    pub guns: Vec<WeaponId>,
    pub melee: Option<WeaponId>,
    /// A grenade that it may clamp to a monster.
    pub clamped: Option<WeaponId>,
    pub two_weapons: bool,
    /// Its own rules, and those that its body, biomorphs and weapons bring.
    pub rules: RuleSet,
    pub spawns: Option<ProfileId>,
    pub sniper: Option<ProfileId>,
}

impl Profile {
    pub fn has(&self, rule: Rule) -> bool {
        self.kit.rules.has(rule)
    }

    pub fn radius(&self) -> f32 {
        self.base / (2.0 * MM_PER_INCH)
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
            Body::Walker { .. } => self.kit.guns.len(),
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
    pub kind: WeaponKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: f32,
    /// 0 for the bearer's own.
    #[serde(rename = "s", default, skip_serializing_if = "is_default")]
    pub strength: u8,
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
            Area::Template => TEMPLATE_LENGTH,
            _ => self.range,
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
        let (strength, ap) = (number(self.strength, " user"), number(self.ap, "-"));
        format!("{reach} S{strength} AP{ap}{kind}{area}")
    }
}
