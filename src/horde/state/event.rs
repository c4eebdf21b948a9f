//! What a game tells as it is played.

use serde::{Deserialize, Serialize};

use super::{Directive, Form, Instinct, Outcome, Phase};
use crate::horde::army::{Power, ProfileId, Purpose, Rule, WeaponId};
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::Spot;
use crate::mission::News;
use crate::table::Vector;

pub type Events = crate::table::Events<Event>;

/// Saves keep these, so a change to one needs a migration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    PhaseBegan {
        round: u32,
        side: Side,
        phase: Phase,
    },
    PhaseEnded {
        side: Side,
        phase: Phase,
        locked: Vec<UnitId>,
        /// For the battle log. A history leaves them out.
        #[serde(skip)]
        models: Vec<Figure>,
    },
    /// The picks in the order rolled.
    Wave {
        round: u32,
        picks: Vec<WavePick>,
    },
    /// New models, each where its first move starts. That move follows.
    Arrived {
        unit: UnitId,
        name: String,
        models: Vec<Figure>,
    },
    /// Models come to the board in a unit that is in play: out of a transport, up from the dead, or
    /// newly built. Each is where its move starts, and that move follows.
    Returned {
        unit: UnitId,
        models: Vec<Figure>,
    },
    /// A unit leaves the board for a transport.
    Embarked {
        unit: UnitId,
        transport: UnitId,
        models: Vec<ModelId>,
    },
    /// A decision of the swarm's script.
    Order {
        unit: UnitId,
        rule: OrderRule,
        target: Option<ModelId>,
        /// One plain sentence.
        why: String,
        /// The way that it means to go; it may be empty.
        route: Vec<Spot>,
    },
    Moved {
        unit: UnitId,
        kind: MoveKind,
        allowance: f32,
        strides: Vec<Stride>,
    },
    /// A vehicle turns on the spot.
    Turned {
        model: ModelId,
        facing: f32,
    },
    Roll(Roll),
    /// One kind of weapon fires: each line runs from a firer to the model that it aims at.
    Fired {
        unit: UnitId,
        target: UnitId,
        weapon: WeaponId,
        overwatch: bool,
        lines: Vec<(ModelId, ModelId)>,
    },
    /// A template is laid. `shooting::template_outline` gives its shape.
    Template {
        model: ModelId,
        tip: Spot,
        direction: Vector,
        hit: Vec<ModelId>,
    },
    /// A blast marker lands, or a mine or a walker blows up.
    Blast {
        unit: UnitId,
        aimed: Vector,
        landed: Spot,
        radius: f32,
        hit: Vec<ModelId>,
    },
    Cast {
        model: ModelId,
        power: Power,
        target: UnitId,
    },
    /// Blows at one Initiative step: each line runs from an attacker to the model nearest it.
    Struck {
        unit: UnitId,
        target: UnitId,
        initiative: u8,
        attacks: u16,
        lines: Vec<(ModelId, ModelId)>,
    },
    /// It lost wounds and lives.
    Wounded {
        model: ModelId,
        lost: u8,
        left: u8,
    },
    Healed {
        model: ModelId,
        gained: u8,
        left: u8,
    },
    /// Any way of leaving the board.
    Casualty {
        model: ModelId,
        fate: Fate,
        by: Option<UnitId>,
    },
    Notice {
        unit: UnitId,
        notice: Notice,
    },
    /// A line for the log that concerns no piece, such as why a brood found no room.
    Remark(String),
    Mission(News),
    Ended(Outcome),
}

/// A model as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: ModelId,
    pub unit: UnitId,
    pub side: Side,
    pub profile: ProfileId,
    pub spot: Spot,
    pub facing: f32,
    pub wounds: u8,
    pub locked: bool,
}

/// A cell of the wave table. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WavePick {
    pub worth: u8,
    pub row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderRule {
    Advance,
    SeekCover,
    Run,
    Charge,
    Shoot,
    HoldToShoot,
    Lurk,
    Spawn,
    Swoop,
    Glide,
    Ambush,
    Enter,
    Consolidate,
    Cast,
    /// It has nothing to do, or no way to do it.
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    Enter,
    Move,
    Run,
    Charge,
    PileIn,
    Consolidate,
    FallBack,
    Regroup,
    HitAndRun,
    Swoop,
    Glide,
    Drift,
    /// The Movement phase's move, over everything.
    Jump,
    Disembark,
    /// A Ramshackle vehicle's last.
    Swerve,
    /// Put down directly: the path is one spot.
    Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub purpose: Purpose,
    pub unit: Option<UnitId>,
    /// D6 faces, as rolled.
    pub dice: Vec<u8>,
    pub goal: Goal,
    /// Why these dice replace some of those just rolled, if they do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<Reroll>,
}

/// What gives dice a second roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reroll {
    Rule(Rule),
    /// Those who watch a duel cheer their champion on.
    Onlookers,
    /// The die picked a worth, a cell or an edge that is not there.
    NoSuchPlace,
}

impl Reroll {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Onlookers => "Onlookers",
            Self::NoSuchPlace => "Too high",
        }
    }
}

/// How a roll is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Each die passes on this or more.
    AtLeast(u8),
    /// Each die passes on this or less.
    AtMost(u8),
    /// The dice together pass on this or less.
    TotalAtMost(u8),
    /// The dice give this number: inches, hits, models or a line of a table.
    Gives(u8),
    /// A scatter die: a hit, or else an arrow with this heading.
    Arrow(Option<u16>),
}

impl Goal {
    pub fn needs(self) -> Option<u8> {
        match self {
            Self::AtLeast(needs) | Self::AtMost(needs) | Self::TotalAtMost(needs) => Some(needs),
            Self::Arrow(_) => Some(SCATTER_HIT),
            Self::Gives(_) => None,
        }
    }
}

impl Roll {
    /// Whether the die with this face passed; `None` where there is no passing.
    pub fn passes(&self, face: u8) -> Option<bool> {
        match self.goal {
            Goal::AtLeast(needs) => Some(face >= needs),
            Goal::AtMost(needs) => Some(face <= needs),
            Goal::TotalAtMost(needs) => Some(self.dice.iter().sum::<u8>() <= needs),
            Goal::Arrow(degrees) => Some(degrees.is_none()),
            Goal::Gives(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Slain,
    InstantDeath,
    Wrecked,
    Exploded,
    SweptAway,
    Fled,
    /// It fell back with nowhere to go, or was charged while fleeing.
    Trapped,
    Burst,
    /// A mine touched a friend or left the board.
    Vanished,
    /// By a tank.
    Crushed,
    Executed,
    /// A mission takes it off alive. It is neither a death nor a loss.
    Extracted,
}

/// Something that happened to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Split {
        other: UnitId,
    },
    Joined {
        character: ModelId,
    },
    Left {
        character: ModelId,
    },
    WentToGround,
    Pinned,
    Broke {
        on_purpose: bool,
    },
    Regrouped,
    SteppedIn {
        character: ModelId,
        squadmate: ModelId,
    },
    /// Nobody that they could reach was left.
    WoundsLost {
        count: u16,
    },
    /// Only models with this cover save or worse can be hurt by its volley.
    FocusedFire {
        cover: u8,
    },
    ScattersAgain,
    /// Whose dice come next, in a volley that is rolled in parts.
    Fires {
        profile: ProfileId,
    },
    /// Models return to where their move began.
    TakenBack,
    /// So many precise hits roll to wound apart from the rest.
    Precise {
        count: u16,
    },
    /// A precise hit goes to this model.
    Picked {
        model: ModelId,
    },
    /// So many of its rolls to wound were Rending sixes.
    Rent {
        count: u16,
    },
    /// What its hits did to this armour.
    Pierced {
        armour: u8,
        glances: u16,
        penetrations: u16,
    },
    /// Its hits are too weak to roll for.
    Harmless {
        strength: u8,
    },
    Damaged(Damage),
    ImmobilisedAgain,
    HammerOfWrath {
        model: ModelId,
    },
    Grounded,
    Perils {
        model: ModelId,
    },
    Denied,
    Instinct(Instinct),
    Form(Form),
    Granted(Rule),
    Rampage,
    Backlash,
    Spent,
    DeclaredCharge {
        target: UnitId,
        needs: u8,
    },
    ChargeFailed {
        rolled: u8,
        needs: u8,
    },
    Duel {
        challenger: ModelId,
        champion: ModelId,
    },
    /// So many of its models strike at another step than their own.
    OutOfStep {
        count: u16,
        initiative: u8,
        cause: Tempo,
    },
    /// Whose blows the next dice are, where a unit's differ or are a grenade's.
    Strikes {
        profile: ProfileId,
        weapon: Option<WeaponId>,
    },
    Smashes {
        model: ModelId,
    },
    /// Wounds caused, by `side as usize`.
    FightResult {
        score: [u16; 2],
    },
    /// It was caught as it fled, and fights on.
    Caught,
    Combined {
        other: UnitId,
    },
    Ordered {
        officer: ModelId,
        order: Directive,
    },
    Disobeyed,
    Waaagh,
    Smoke,
    Repaired,
    /// A failed test is taken again by this rule.
    SecondChance(Rule),
    Afraid,
    /// Its character refuses a challenge, and neither strikes nor leads.
    Refused {
        challenger: ModelId,
        shamed: ModelId,
    },
    /// An Entropic strike takes so many points of armour, or with none a save.
    Stripped {
        model: ModelId,
        points: u8,
    },
    Overheats {
        model: ModelId,
    },
    ForceWeapon {
        model: ModelId,
    },
    Reanimated {
        count: u16,
    },
    Built {
        by: ModelId,
    },
    TankShock,
    Stands {
        model: ModelId,
    },
    Rams {
        target: UnitId,
    },
    /// The terrain roll leaves it short of a door.
    Stranded,
    BailsOut,
}

/// What changes the Initiative that a model strikes at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tempo {
    Whip,
    Terrain,
    Screech,
    Ram,
    Daze,
    Bomb,
}

/// A line of the walker's damage table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Damage {
    Shaken,
    Stunned,
    WeaponDestroyed(WeaponId),
    Immobilised,
    Explodes,
}

/// A scatter die shows a hit on two of its faces.
pub const SCATTER_HIT: u8 = 5;

/// Tells of something that happened to a unit.
pub fn notify(events: &mut Events, unit: UnitId, notice: Notice) {
    events.tell(|| Event::Notice { unit, notice });
}
