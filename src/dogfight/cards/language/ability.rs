//! What a card may say: a standing change, or a sentence that acts in a window.

use serde::{Deserialize, Serialize};

use super::{Amount, Effect, Maneuvers, Rule, Test, Window};
use crate::dogfight::cards::dice::{Change, Stage};
use crate::dogfight::cards::{BarAction, Difficulty, Slot, Token};
use crate::dogfight::geometry::Bearing;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Ability {
    Bonus(Stat, i8),
    Extra(Stat, Amount),
    AddAction(BarAction),
    Recolour(Maneuvers, Difficulty),
    Rule(Rule),
    /// More templates of one speed.
    Templates(Placement, u8, Vec<Bearing>),
    Weapon(Weapon),
    /// So many tokens, to be discarded in their card's place, on the ship's other cards of these slots.
    Stock(u8, Vec<Slot>),
    /// One such token on every card of this slot in the squad.
    StockSquad(Slot),
    Must(Sentence),
    May(Sentence),
    Action(Sentence),
    /// A way to change dice, once in each attack.
    Dice(Sentence),
    /// A standing ability that holds while its ship passes the tests.
    If(Vec<Test>, Box<Ability>),
    /// A standing ability of every ship that passes the tests.
    Aura(Vec<Test>, Box<Ability>),
    /// A standing ability of the other ship in an attack.
    Foe(Box<Ability>),
    /// Holds on this side of a dual card.
    Front(Box<Ability>),
    Back(Box<Ability>),
    /// Holds from the round after a damage card was dealt.
    Delayed(Box<Ability>),
}

impl Ability {
    pub fn sentence(&self) -> Option<&Sentence> {
        match self {
            Self::Must(sentence)
            | Self::May(sentence)
            | Self::Action(sentence)
            | Self::Dice(sentence) => Some(sentence),
            _ => None,
        }
    }

    /// What it says, without the words on when and for whom that holds.
    pub fn core(&self) -> &Self {
        match self {
            Self::If(_, inner)
            | Self::Aura(_, inner)
            | Self::Foe(inner)
            | Self::Front(inner)
            | Self::Back(inner)
            | Self::Delayed(inner) => inner.core(),
            _ => self,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sentence {
    /// For `Must` and `May`.
    pub at: Option<Window>,
    /// For `Dice`.
    pub stage: Option<Stage>,
    /// The ships whose windows and dice stages count: by default, only its own.
    pub of: Vec<Test>,
    /// Tests of the card's own ship.
    pub when: Vec<Test>,
    pub once: Option<Span>,
    /// All of these must be possible.
    pub pay: Vec<Effect>,
    pub change: Option<Change>,
    /// How many dice a `Reroll` takes, if that is counted.
    pub count: Option<Amount>,
    /// The price is paid for each die.
    pub per_die: bool,
    /// The first of these must be possible.
    pub then: Vec<Effect>,
    /// What happens if it is declined.
    pub otherwise: Vec<Effect>,
    /// For `Dice`: the stage cannot end until the change has been made.
    pub compulsory: bool,
    /// For an `Action` that begins with `Either`: each way is an action of its own.
    pub each_way: bool,
}

impl Default for Sentence {
    fn default() -> Self {
        Self {
            at: None,
            stage: None,
            of: vec![Test::Me],
            when: Vec::new(),
            once: None,
            pay: Vec::new(),
            change: None,
            count: None,
            per_die: false,
            then: Vec::new(),
            otherwise: Vec::new(),
            compulsory: false,
            each_way: false,
        }
    }
}

impl Sentence {
    /// Its prices and effects, with all that they hold.
    pub fn effects(&self) -> Vec<&Effect> {
        let mut all = Vec::new();
        for effect in self.pay.iter().chain(&self.then).chain(&self.otherwise) {
            effect.list_into(&mut all);
        }
        all
    }

    /// Whether it only asks if its card's standing abilities are to hold.
    pub fn is_waiver(&self) -> bool {
        self.then.is_empty() && !self.otherwise.is_empty()
    }

    pub fn is_attack(&self) -> bool {
        matches!(
            self.then.first(),
            Some(Effect::Attack(_) | Effect::LastAttack(_))
        )
    }
}

/// How long something lasts, from the shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Span {
    Attack,
    Phase,
    Round,
    NextRound,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stat {
    Skill,
    Primary,
    Agility,
    Hull,
    Shields,
    AttackDice,
    DefenceDice,
    /// Damage beyond the one point that every damage card is worth.
    Damage,
    /// Actions in the action step.
    Actions,
    /// Ships that it may hold locks on at once.
    Locks,
    /// Tokens that it may not spend.
    Frozen(Token),
}

/// What a template is laid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Placement {
    Roll,
    Boost,
    Decloak,
    Drop,
    /// A drop from the front of the base.
    DropAhead,
    /// The same, for bombs on a timer only.
    Launch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub dice: u8,
    pub range: (u8, u8),
    #[serde(default)]
    pub turret: bool,
    #[serde(default)]
    pub needs: Option<Need>,
    /// What it needs is spent.
    #[serde(default)]
    pub spends: bool,
    /// The card is discarded as it is fired.
    #[serde(default)]
    pub discards: bool,
    #[serde(default)]
    pub twice: bool,
    /// What a hit does, whatever the dice show.
    #[serde(default)]
    pub damage: Option<u8>,
    /// It is meant for the attack that its own card grants, and is a last resort in any other.
    #[serde(default)]
    pub reactive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Need {
    Lock,
    Focus,
}
