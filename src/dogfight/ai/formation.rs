//! What a squad's cards gain from its ships keeping together, and the block that it sets up in.

use crate::dogfight::cards::{Ability, Card, Effect, Part, Rule, Test};
use crate::dogfight::geometry::{Base, RANGE_BAND, Size};
use crate::dogfight::state::{Battle, Ship, ShipId, Side};
use crate::table::Vector;

/// Between bases in a block, in their widths: the least that lets them all bank together, and a little more.
pub const GAP: f32 = 0.55;
/// Between the two rows of a block, which then just fit the usual zone.
const ROW_GAP: f32 = 19.0;
/// Up to this many ships set up in one row.
const ONE_ROW: usize = 3;

/// A card's claim on the friends of the ship that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bond {
    pub range: u8,
    /// The points that a friend in range is worth in a round of fighting.
    pub worth: f32,
    /// It helps every friend in range, rather than one of them.
    pub helps_all: bool,
    /// It is of no use to a friend whose skill is as high.
    needs_lesser: bool,
}

impl Bond {
    fn of(ship: &Ship, card: Card, ability: &'static Ability) -> Option<Self> {
        // The range within which some tests want a friend.
        let reach = |tests: &[Test]| {
            let range = tests.iter().find_map(|test| {
                if let Test::Range(_, far) = test {
                    Some(*far)
                } else {
                    None
                }
            });
            range.filter(|_| tests.contains(&Test::Friend))
        };
        let guards = |effect: &Effect| matches!(effect, Effect::Lasting(_, lasting) if **lasting == Ability::Rule(Rule::Guards));
        let (range, worth, helps_all, needs_lesser) = match (ability, ability.sentence()) {
            (Ability::Aura(tests, _), _) => (reach(tests)?, 0.4, true, false),
            (_, Some(sentence)) if !ship.may_use(Part::whole(card, sentence)) => return None,
            (Ability::Dice(sentence), _) => (reach(&sentence.of)?, 1.0, true, false),
            (_, Some(sentence)) => match sentence.then.first()? {
                effect if guards(effect) => (1, 0.7, true, false),
                Effect::Pick(tests, effects) | Effect::PickUpTo(_, tests, effects)
                    if let Some(range) = reach(tests) =>
                {
                    (
                        range,
                        0.8,
                        false,
                        tests.contains(&Test::Lesser) || effects.contains(&Effect::ShareSkill),
                    )
                }
                _ => (reach(&sentence.of)?, 0.2, true, false),
            },
            (_, None) => return None,
        };
        Some(Self {
            range,
            worth,
            helps_all,
            needs_lesser,
        })
    }

    pub fn all(ship: &Ship) -> impl Iterator<Item = Self> {
        let abilities = ship.abilities().iter();
        abilities.filter_map(|&(card, ability)| Self::of(ship, card, ability))
    }

    pub fn suits(&self, holder: &Ship, friend: &Ship) -> bool {
        friend.side == holder.side
            && friend.id != holder.id
            && !(self.needs_lesser && friend.skill() >= holder.skill())
    }

    /// From 1 for a friend in range and on the same course, to 0 for one that has gone its own way.
    pub fn closeness(&self, holder: &Base, friend: &Base) -> f32 {
        /// This far out of range, a friend is too far off to come back soon.
        const ASTRAY: f32 = 250.0;
        let beyond = holder.gap(friend) - f32::from(self.range) * RANGE_BAND;
        let near = if beyond <= 0.0 {
            1.0
        } else {
            0.7 * (1.0 - beyond / ASTRAY).max(0.0)
        };
        let alike = holder.pose.ahead().dot(friend.pose.ahead()).max(0.0);
        near * 1_f32.midpoint(alike)
    }
}

/// How strongly a ship's cards draw its friends to it.
pub fn pull(battle: &Battle, holder: &Ship) -> f32 {
    let suited = |bond: &Bond| battle.ships.iter().any(|friend| bond.suits(holder, friend));
    let bonds = Bond::all(holder).filter(suited);
    bonds.map(|bond| bond.worth / f32::from(bond.range)).sum()
}

/// A side's `ranks`, or `None` if no card rewards a block.
pub fn block(battle: &Battle, side: Side) -> Option<Vec<(ShipId, Vector)>> {
    let ships: Vec<&Ship> = battle
        .ships
        .iter()
        .filter(|ship| ship.side == side)
        .collect();
    ships.iter().find(|ship| pull(battle, ship) > 0.0)?;
    Some(ranks(battle, ships, GAP))
}

/// Each ship's place in a block: across from the middle, and back from the front edge.
pub fn ranks(battle: &Battle, mut ships: Vec<&Ship>, gap: f32) -> Vec<(ShipId, Vector)> {
    // Those who move first stand in front, so that nobody runs into a friend.
    ships.sort_by_key(|ship| battle.moving_rank(ship));
    let row_depth = Size::Small.width() + ROW_GAP;
    let has_two_rows = ships.len() > ONE_ROW
        && ships.iter().all(|ship| ship.size() == Size::Small)
        && battle.level.file().deployment >= row_depth + Size::Small.width();
    let in_front = ships.len().div_ceil(1 + usize::from(has_two_rows));
    let mut places = Vec::new();
    for (row, back) in ships.chunks_mut(in_front).zip([0.0, row_depth]) {
        row.sort_by(|a, b| pull(battle, b).total_cmp(&pull(battle, a)));
        // The strongest pull takes the middle, and the rest go to each side in turn.
        let (left, right) = (row.iter().skip(1).step_by(2), row.iter().step_by(2));
        let room = |ship: &Ship| (1.0 + gap) * ship.size().width();
        let mut edge = -row.iter().map(|ship| room(ship)).sum::<f32>() / 2.0;
        for ship in left.rev().chain(right) {
            let place = Vector::new(edge + room(ship) / 2.0, back + ship.size().half());
            places.push((ship.id, place));
            edge += room(ship);
        }
    }
    places
}
