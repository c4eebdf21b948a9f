//! Pile-ins in whole games, against a search that tries every point of a fine grid.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::*;
use crate::horde::formation::Base;

const PITCH: f32 = 0.06;
/// Each step of the search goes to a point this many or fewer away on each axis.
const STRIDE: i32 = 3;
/// The search keeps this far inside the rules, which a model may be placed up to.
const MARGIN: f32 = 0.02;

/// Whether a model could get from `start` to a free spot that `suits`, as the others now stand.
fn has_way(
    game: &Game,
    board: &[Base],
    foes: &[Base],
    start: Base,
    suits: impl Fn(&Base) -> bool,
) -> bool {
    let near = board
        .iter()
        .filter(|other| other.id != start.id && other.gap(&start) < 3.1);
    let near: Vec<&Base> = near.collect();
    let is_goal = |base: &Base| {
        let is_in_the_way = |other: &&Base| {
            let is_bystander = other.side != base.side && !foes.contains(other);
            other.crowds(base, if is_bystander { 0.04 } else { 0.0 })
        };
        suits(base)
            && !near.iter().any(is_in_the_way)
            && game.terrain().can_stand(base.spot, base.radius)
    };
    let at = |(x, y): (i32, i32)| start.spot.at + Vector::new(x as f32, y as f32) * PITCH;
    let base = |cell| start.moved_to(Spot::new(at(cell), start.spot.floor));
    let square =
        |reach: i32| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
    let climbs = (0..3).filter(|floor: &u8| floor.abs_diff(start.spot.floor) == 1);
    if climbs
        .into_iter()
        .map(|floor| Spot::new(start.spot.at, floor))
        .any(|spot| game.terrain().rise(start.spot, spot) <= 3.0 && is_goal(&start.moved_to(spot)))
    {
        return true;
    }
    if !square(50).any(|cell| at(cell).distance(start.spot.at) < 3.0 && is_goal(&base(cell))) {
        return false;
    }
    let slides = |from: Vector, to: Vector| {
        let blocks = |other: &&Base| {
            other.unit != start.unit
                && other.spot.floor == start.spot.floor
                && terrain::paths::squared_miss(from, to, other.spot.at)
                    < (other.radius + start.radius).powi(2)
        };
        !near.iter().any(blocks)
            && game.terrain().on_board(to, start.radius)
            && game
                .level
                .paths()
                .is_open(from, to, start.spot.floor, start.radius)
    };
    let mut best = BTreeMap::from([((0, 0), 0.0_f32)]);
    let mut open = BinaryHeap::from([Reverse((0, (0, 0)))]);
    while let Some(Reverse((bits, cell))) = open.pop() {
        let along = f32::from_bits(bits);
        if along > best[&cell] {
            continue;
        }
        if is_goal(&base(cell)) {
            return true;
        }
        for next in square(STRIDE).map(|(x, y)| (cell.0 + x, cell.1 + y)) {
            let way = along
                + game
                    .terrain()
                    .path_length(&[base(cell).spot, base(next).spot]);
            if way < best.get(&next).map_or(3.0 - MARGIN, |best| best - 1e-4)
                && slides(at(cell), at(next))
            {
                best.insert(next, way);
                open.push(Reverse((way.to_bits(), next)));
            }
        }
    }
    false
}

/// Of the models free to pile in: their number, those that missed contact, and those left unengaged.
fn misses(game: &Game) -> [u32; 3] {
    let mut counts = [0; 3];
    for fight in game.fights() {
        for &unit in fight.units.iter().filter(|&&unit| game[unit].is_alive()) {
            let mut enemies = fight.units.to_vec();
            enemies.retain(|&other| game[other].side != game[unit].side);
            let foes: Vec<Base> = enemies
                .iter()
                .flat_map(|&enemy| game.bases(enemy))
                .collect();
            let touches = |base: &Base| foes.iter().any(|foe| foe.touches(base));
            let crowd = game.crowd();
            let strides = crowd.pile_in(&game[unit].models, &enemies, 3.0);
            assert_eq!(
                crowd.check(unit, &strides, 3.0, formation::Manner::Assault),
                Ok(())
            );
            let mates = crowd.unit_after(unit, &strides);
            let others = crowd.bases().iter().filter(|base| base.unit != unit);
            let board: Vec<Base> = others.chain(&mates).copied().collect();
            let front: Vec<Base> = mates.iter().copied().filter(touches).collect();
            let is_engaged = |base: &Base| front.iter().any(|mate| mate.linked(base));
            for (start, end) in game
                .bases(unit)
                .into_iter()
                .zip(&mates)
                .filter(|pair| !touches(&pair.0))
            {
                counts[0] += 1;
                counts[1] +=
                    u32::from(!touches(end) && has_way(game, &board, &foes, start, touches));
                counts[2] +=
                    u32::from(!is_engaged(end) && has_way(game, &board, &foes, start, is_engaged));
            }
        }
    }
    counts
}

#[test]
fn every_model_that_could_reach_the_enemy_or_the_second_rank_does() {
    let mut counts = [0; 3];

    for (seed, level) in (0..54).zip(horde_levels().iter().cycle()) {
        let setup = Setup {
            seed,
            defender: Seat::Hold,
            max_rounds: Some(9),
            ..Setup::default()
        };
        let mut game = Game::new(level.clone(), setup);
        while let Some(command) = game.automatic() {
            // A third of the models are taken off, as losses would open gaps.
            if game.stage == Stage::Fights && game.fights.iter().all(|fight| !fight.fought) {
                let mut thinned = game.clone();
                for model in game.models().filter(|model| model.id.0 % 3 == 0) {
                    rules::roster::remove(
                        &mut thinned,
                        model.id,
                        Fate::Fled,
                        None,
                        &mut Events::muted(),
                    );
                }
                let found = misses(&thinned);
                counts = std::array::from_fn(|kind| counts[kind] + found[kind]);
            }
            game.apply(&command, &mut Events::muted()).unwrap();
        }
    }

    assert!(counts[0] > 300 && counts[1..] == [0, 0], "{counts:?}");
}
