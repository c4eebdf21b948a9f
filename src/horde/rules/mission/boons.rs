//! The choice between waves, and the barricade and the barrage that it buys.

use crate::horde::army::{Attack, Purpose, Rule, RuleSet, Test};
use crate::horde::formation::{middle, shortest};
use crate::horde::ids::{Models, Side, UnitId};
use crate::horde::rules::{damage, rolls, shooting};
use crate::horde::state::{Battle, Event, Events, Game, Origin, Refusal, Task, Wounds};
use crate::horde::terrain::{Piece, Spot};
use crate::mission::{Boon, News, Pick};
use crate::table::{Vector, shapes};

pub const BARRAGE_RADIUS: f32 = 4.0;
pub const BARRAGE_HITS: u8 = 3;
pub const SHELL: Attack = Attack {
    rules: RuleSet::NONE.with(Rule::Barrage),
    allows_cover: true,
    is_wide: true,
    ..Attack::automatic(6, 4)
};

pub fn check_pick(battle: &Battle, pick: Pick) -> Result<(), Refusal> {
    let mission = battle.level.mission().ok_or(Refusal::NotNow)?;
    let cause: Option<&str> = battle
        .progress
        .refuses(mission, pick, battle.terrain().size());
    cause.map_or(Ok(()), |cause| Err(Refusal::Unoffered(cause)))
}

pub fn pick(game: &mut Game, pick: Pick, events: &mut Events) {
    let news: News = News::Picked(pick);
    super::tell(game, news, events);
    if pick.offer.is_some() {
        game.follow_with(Task::Judge);
    }
    if let Some((Boon::Barrage, at)) = game.level.mission().and_then(|mission| news.boon(mission)) {
        shell(game, at, events);
    }
}

/// The player's unit whose middle is nearest, and that middle.
fn nearest_squad(battle: &Battle, at: Vector) -> Option<(UnitId, Vector)> {
    let squads = battle.roster(Side::Defender).iter();
    let middles = squads.filter_map(|&unit| Some((unit, middle(&battle.bases(unit))?.spot.at)));
    shortest(middles, |squad| squad.1.distance(at))
}

/// It lies broadside to the player's nearest unit.
pub fn barricade_at(battle: &Battle, at: Vector) -> Piece {
    let behind: Vector = nearest_squad(battle, at).map_or(Vector::ZERO, |squad| squad.1);
    Piece::barricade(at, shapes::heading_of(at - behind))
}

/// The enemies that a barrage may hit, on every floor. The guns spare a unit that is in a fight.
pub fn under_barrage(battle: &Battle, at: Vector) -> Models {
    let free = battle
        .units(Side::Attacker)
        .filter(|unit| !unit.locked && !unit.swooping);
    (free.flat_map(|unit| battle.members(unit.id)))
        .filter(|model| model.is_under(Spot::new(at, model.spot.floor), BARRAGE_RADIUS))
        .map(|model| model.id)
        .collect()
}

/// The nearest unit calls it down, and has the kills.
fn shell(game: &mut Game, at: Vector, events: &mut Events) {
    let Some((unit, _)) = nearest_squad(game, at) else {
        return;
    };
    let (under, landed): (Models, Spot) = (under_barrage(game, at), Spot::ground(at));
    events.tell(|| Event::Blast {
        unit,
        aimed: at,
        landed,
        radius: BARRAGE_RADIUS,
        hit: under.to_vec(),
    });
    let mut tasks: Vec<Task> = Vec::new();
    for (first, count) in shooting::by_unit(game, &under) {
        let test: Test = Test::on(BARRAGE_HITS);
        let hits: u16 = rolls::roll_test(game, Purpose::Hit, unit, count, test, events).count;
        let wounds: Wounds = Wounds::new(game[first].unit, unit, Origin::Marker(landed));
        tasks.extend(damage::hits_from(game, wounds, SHELL, hits, events));
    }
    game.follow_with_all(tasks);
}
