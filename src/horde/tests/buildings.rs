//! Walls, floors, roofs, ladders and walkways, and the big models that hide others.

use super::*;
use crate::horde::formation::Obstruction;
use crate::horde::rules::{assault, cover, movement};
use crate::horde::sight::Blocker;
use crate::horde::terrain::random;
use crate::table::Dice;

/// Eight inches square. Its north wall has a window at x = -2 and a door at x = 2, and its upper
/// floor a hole round (-2, -2).
fn house(more: &str) -> Arc<Level> {
    table_with(&format!(
        "(kind: Ruin, at: (0, 0), shape: Rectangle(8, 8), floors: 2, {more}
          slabs: [(floor: 1, holes: [[(-3, -3), (-1, -3), (-1, -1), (-3, -1)]])],
          walls: [
            (from: (-4, 4), to: (4, 4), openings: [(kind: Window, at: 2, width: 1.5), (kind: Door, at: 6, width: 2)]),
            (from: (4, 4), to: (4, -4)), (from: (4, -4), to: (-4, -4)), (from: (-4, -4), to: (-4, 4)),
          ])"
    ))
}

/// A Marine and a Genestealer.
fn pair(
    level: &Arc<Level>,
    side: Side,
    phase: Phase,
    marine: Spot,
    enemy: Spot,
) -> (Scene, UnitId, UnitId) {
    let mut scene = Scene::on(level, side, phase);
    let squad = scene.put(Defender, "1 tactical", &[marine]);
    let brood = scene.put(Attacker, "1 genestealer", &[enemy]);
    (scene, squad, brood)
}

/// Whether the Genestealer sees the Marine, the Marine's cover, and what is in the way.
fn look(level: &Arc<Level>, marine: Spot, enemy: Spot) -> (bool, u8, Option<Blocker>) {
    let (scene, squad, brood) = pair(level, Attacker, Phase::Shooting, marine, enemy);
    let (from, to) = (scene.first(brood), scene.first(squad));
    let save = cover::cover_save(
        &scene.game,
        to,
        &Origin::Firers([from].into_iter().collect()),
        false,
        7,
    );
    let stop = cover::trace(&scene.game, from, to).stop;
    (
        cover::sees(&scene.game, from, to),
        save,
        stop.map(|stop| stop.by),
    )
}

#[test]
fn a_wall_hides_a_window_gives_cover_and_a_doorway_gives_none() {
    let (level, wall) = (house(""), Some(Blocker::Wall { piece: 0 }));
    let at = |x| look(&level, spot(x, 3.3, 0), spot(x, 12.0, 0));
    assert_eq!(
        [at(0.0), at(-2.0), at(2.0)],
        [(false, 4, wall), (true, 4, wall), (true, 7, None)]
    );
    assert_eq!(
        look(&level, spot(0.0, 0.0, 0), spot(2.0, 2.0, 0)),
        (true, 7, None)
    );
}

#[test]
fn a_floor_hides_what_is_under_it_except_through_a_hole() {
    let (level, floor) = (house(""), Blocker::Floor { piece: 0, floor: 1 });
    assert_eq!(
        look(&level, spot(2.0, 2.0, 0), spot(2.0, 2.0, 1)),
        (false, 4, Some(floor))
    );
    assert!(!look(&level, spot(2.0, 2.0, 1), spot(2.0, 0.0, 0)).0);
    assert!(look(&level, spot(-2.0, -2.0, 0), spot(-2.0, -0.7, 1)).0);
    assert!(!level.terrain.has_floor(spot(-2.0, -2.0, 1)));
}

#[test]
fn the_floor_above_can_be_charged_unseen_but_not_the_far_side_of_a_wall() {
    let charge = |marine, enemy| {
        let (scene, squad, brood) = pair(&house(""), Attacker, Phase::Assault, marine, enemy);
        assault::can_charge(&scene.game, brood, squad).map(|roll| roll.needs)
    };
    assert_eq!(charge(spot(2.0, 2.0, 1), spot(2.0, -1.0, 0)), Ok(6));
    assert_eq!(
        charge(spot(2.0, 0.0, 0), spot(7.0, 0.0, 0)),
        Err(Refusal::Unseen)
    );
}

#[test]
fn a_shell_bursts_on_a_roof() {
    for (roof, hits) in [("", true), ("roof: true,", false)] {
        let mut scene = Scene::on(&house(roof), Attacker, Phase::Shooting);
        let squad = scene.put(Defender, "1 tactical", &[spot(1.0, 1.0, 1)]);
        let guns = scene.put(Attacker, "1 biovore", &[spot(0.0, 20.0, 0)]);
        let (mean, _) = sample(&scene, 300, |game, events| {
            declare(game, Volley::new(guns, squad));
            wounds_lost(game, squad, events)
        });
        assert_eq!(mean > 0.0, hits);
    }
}

/// The length of a lone Marine's move, and whether it must be rolled for.
fn walk(level: &Arc<Level>, from: Spot, to: Spot) -> Result<(f32, bool), Refusal> {
    let (scene, squad, _) = pair(level, Defender, Phase::Movement, from, spot(20.0, 20.0, 0));
    let plan = movement::plan_move(&scene.game, scene.first(squad), to, true)?;
    let stride = &plan.strides[0];
    assert!(
        stride.end().floor == to.floor && stride.end().at.distance(to.at) < 0.01,
        "{stride:?}"
    );
    Ok((
        (level.terrain.path_length(&stride.path) * 10.0).round() / 10.0,
        plan.needs_roll,
    ))
}

#[test]
fn an_intact_building_is_difficult_only_at_its_walls_and_stairs() {
    let level = house("difficult: false,");
    assert_eq!(
        walk(&level, spot(2.0, 6.0, 0), spot(2.0, 1.0, 0)),
        Ok((5.0, false))
    );
    assert_eq!(
        walk(&level, spot(-2.0, 6.0, 0), spot(-2.0, 1.0, 0)),
        Ok((5.0, true))
    );
    assert_eq!(
        walk(&level, spot(2.0, 1.0, 0), spot(2.0, 1.0, 1)),
        Ok((3.0, true))
    );
    assert_eq!(
        walk(&house(""), spot(2.0, 6.0, 0), spot(2.0, 1.0, 0)),
        Ok((5.0, true))
    );
}

#[test]
fn a_unit_at_a_ladder_is_not_slowed_by_its_building() {
    let level = house("ladders: [(3.5, 0)],");
    assert_eq!(
        walk(&level, spot(2.5, 0.0, 0), spot(0.0, 0.0, 1)),
        Ok((5.5, false))
    );
    assert_eq!(
        walk(&level, spot(1.5, 0.0, 0), spot(0.0, 0.0, 1)),
        Ok((4.5, true))
    );
}

#[test]
fn a_model_walks_round_a_hole_and_not_over_it() {
    let level = house("");
    let (length, _) = walk(&level, spot(-2.0, -0.5, 1), spot(-2.0, -3.5, 1)).unwrap();
    assert!((3.5..6.0).contains(&length), "{length}");
    let (scene, squad, _) = pair(
        &level,
        Defender,
        Phase::Movement,
        spot(-2.0, -0.5, 1),
        spot(20.0, 20.0, 0),
    );
    let path = [spot(-2.0, -0.5, 1), spot(-2.0, -3.5, 1)]
        .into_iter()
        .collect();
    let stride = formation::Stride {
        model: scene.first(squad),
        path,
    };
    assert_eq!(
        scene
            .game
            .crowd()
            .check(squad, &[stride], 6.0, formation::Manner::Walk),
        Err(Obstruction::NoFloor)
    );
}

#[test]
fn a_walkway_joins_two_ruins_over_open_ground() {
    let level = table_with(
        "(kind: Ruin, at: (-6, 0), shape: Rectangle(6, 8), floors: 2),
         (kind: Ruin, at: (6, 0), shape: Rectangle(6, 8), floors: 2),
         (kind: Walkway, at: (0, 0), shape: Rectangle(6, 2))",
    );
    let route = level
        .paths()
        .field(0.5, &[spot(4.0, 3.0, 1)])
        .route(spot(-4.0, 3.0, 1))
        .unwrap();
    assert!(
        route.iter().all(|spot| spot.floor == 1) && level.terrain.path_length(&route) < 12.5,
        "{route:?}"
    );
    assert_eq!(
        walk(&level, spot(-2.0, 0.0, 1), spot(2.0, 0.0, 1)),
        Ok((4.0, false))
    );
    assert_eq!(
        walk(&level, spot(0.0, -3.0, 0), spot(0.0, 2.0, 0)),
        Ok((5.0, false))
    );
    assert!(!look(&level, spot(0.0, 0.0, 1), spot(1.0, 0.0, 0)).0);
}

#[test]
fn a_solid_wall_is_seen_through_at_a_window_and_passed_at_a_door() {
    let level = table_with(
        "(kind: Wall, at: (0, 14), shape: Rectangle(12, 0.3),
          openings: [(kind: Window, at: 3, width: 2), (kind: Door, at: 9, width: 2)])",
    );
    let at = |x| look(&level, spot(x, 13.0, 0), spot(x, 20.0, 0));
    assert_eq!(
        [-3.0, 0.0, 3.0].map(|x| (at(x).0, at(x).1)),
        [(true, 4), (false, 4), (true, 7)]
    );
    let is_open = |x| {
        level
            .paths()
            .is_open(Vector::new(x, 12.0), Vector::new(x, 16.0), 0, 0.5)
    };
    assert_eq!([-3.0, 0.0, 3.0].map(is_open), [false, false, true]);
}

#[test]
fn a_monster_hides_other_units_and_not_its_own() {
    let (mut scene, squad, brood) = pair(
        &BARE,
        Defender,
        Phase::Shooting,
        spot(0.0, 0.0, 0),
        spot(0.0, 12.0, 0),
    );
    let (marine, stealer) = (scene.first(squad), scene.first(brood));
    scene.put(Attacker, "1 warrior", &[spot(0.0, 4.0, 0)]);
    assert!(cover::sees(&scene.game, marine, stealer));
    let monsters = scene.put(
        Attacker,
        "2 carnifex",
        &[spot(0.0, 7.0, 0), spot(0.0, 9.5, 0)],
    );
    assert!(
        !cover::sees(&scene.game, marine, stealer) && !cover::sees(&scene.game, stealer, marine)
    );
    assert_eq!(
        cover::trace(&scene.game, marine, stealer)
            .blocked()
            .unwrap()
            .by,
        Blocker::Model(scene.first(monsters))
    );
    assert!(cover::sees(
        &scene.game,
        marine,
        scene.game[monsters].models[1]
    ));
    scene.unit(monsters).swooping = true;
    assert!(cover::sees(&scene.game, marine, stealer));
}

#[test]
fn a_walker_hides_what_is_behind_it_and_so_does_its_wreck() {
    let (mut scene, squad, brood) = pair(
        &BARE,
        Attacker,
        Phase::Shooting,
        spot(0.0, 0.0, 0),
        spot(0.0, 12.0, 0),
    );
    let walker = scene.put(Defender, "1 dreadnought", &[spot(0.0, 3.0, 0)]);
    assert!(!cover::unit_sees(&scene.game, brood, squad));
    let model = scene.first(walker);
    rules::roster::remove(
        &mut scene.game,
        model,
        Fate::Wrecked,
        None,
        &mut Events::muted(),
    );
    assert!(!cover::unit_sees(&scene.game, brood, squad));
}

#[test]
fn from_the_edge_of_last_stands_top_floor_a_wall_hides_a_warrior_and_shows_a_carnifex() {
    let level = Arc::new(Level::last_stand());
    for way in [1.0, -1.0] {
        for x in [-5.5, -3.75, 0.0, 3.75, 5.5] {
            for (id, is_seen) in [("warrior", false), ("carnifex", true)] {
                let mut scene = Scene::on(&level, Defender, Phase::Shooting);
                let hugging = way * (12.25 + level.catalogue[profile(id)].radius());
                let squad = scene.put(Defender, "1 tactical", &[spot(x, way * 5.5, 2)]);
                let brood = scene.put(
                    Attacker,
                    &format!("1 {id}"),
                    &[spot(3.75_f32.copysign(x), hugging, 0)],
                );
                assert_eq!(
                    cover::unit_sees(&scene.game, squad, brood),
                    is_seen,
                    "{id} from {x}, {way}"
                );
            }
        }
    }
}

/// The swarm's one unit makes its move.
fn advance(scene: &mut Scene) -> String {
    let mut events = Events::recording();
    (scene.game.stage, scene.game.reserves.called) = (Stage::Orders, 1);
    while scene.game.phase == Phase::Movement && scene.game.stage == Stage::Orders {
        let command = scene.game.automatic().unwrap();
        scene.game.apply(&command, &mut events).unwrap();
    }
    let whys = events.take().into_iter().filter_map(|event| match event {
        Event::Order { why, .. } => Some(why),
        _ => None,
    });
    whys.collect()
}

#[test]
fn the_swarm_takes_a_door_that_is_not_far_out_of_its_way() {
    let level = house("difficult: false,");
    let (mut scene, _, brood) = pair(
        &level,
        Attacker,
        Phase::Movement,
        spot(0.0, -2.0, 0),
        spot(0.0, 7.0, 0),
    );
    let why = advance(&mut scene);
    assert!(why.contains("doorways"), "{why}");
    assert!(
        level.terrain.in_ruin(scene.game[scene.first(brood)].spot)
            && scene.game[brood].turn.terrain_roll.is_none()
    );
}

#[test]
fn the_swarm_skirts_dangerous_ground() {
    let level = table_with("(kind: Hazard, at: (0.5, 14), shape: Oval(3, 3))");
    let mut scene = Scene::on(&level, Attacker, Phase::Movement);
    scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
    let brood = scene.put(Attacker, "1 hormagaunt", &[spot(0.0, 17.0, 0)]);
    advance(&mut scene);
    assert!(scene.game.risks.is_empty() && scene.game[scene.first(brood)].spot.at.y < 12.5);
}

#[test]
fn a_shooter_steps_aside_to_see_in_at_a_window() {
    let mut scene = Scene::on(&house(""), Attacker, Phase::Movement);
    let squad = scene.put(Defender, "1 tactical", &[spot(-0.3, 3.0, 0)]);
    let brood = scene.put(Attacker, "1 termagant", &[spot(-0.3, 11.0, 0)]);
    assert!(!cover::unit_sees(&scene.game, brood, squad));
    let why = advance(&mut scene);
    assert!(cover::unit_sees(&scene.game, brood, squad), "{why}");
}

#[test]
fn no_order_is_refused_on_any_heap_of_terrain() {
    let games = 24;
    let mut played = 0;
    for seed in 0..games {
        let dice = &mut Dice::new(seed);
        let terrain = [
            random::table(2, 4, 8.0, dice),
            random::table(1, 12, 20.0, dice),
        ]
        .concat();
        let Ok(level) = Level::new(LevelFile {
            terrain,
            ..LevelFile::bare_table()
        }) else {
            continue;
        };
        let defender = [Seat::Hold, Seat::Tactician][seed as usize % 2];
        let mut game = Game::new(
            level.into(),
            Setup {
                seed,
                defender,
                ..Setup::default()
            },
        );
        while let Some(command) = game.automatic().filter(|_| game.round() <= 8) {
            let mut events = Events::recording();
            let result = game.apply(&command, &mut events);
            assert!(
                result.is_ok() && game.tally.refused == 0,
                "seed {seed}: {result:?} {command:?} {:?}",
                events.take()
            );
        }
        played += 1;
    }
    assert!(played > games * 3 / 4);
}
