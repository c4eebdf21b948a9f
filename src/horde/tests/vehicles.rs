//! Hulls: their shape, speeds, arcs, armour and tank shocks.

use proptest::prelude::*;

use super::*;
use crate::horde::formation::Hull;
use crate::table::shapes;

/// A hull in the middle of a bare table, pointing north, and an enemy.
fn tank(
    side: Side,
    phase: Phase,
    kind: &str,
    enemy: &str,
    x: f32,
    y: f32,
) -> (Scene, UnitId, UnitId) {
    let models: [(&str, &str, &[&str], &[Rule]); 2] = [
        (
            "gunship",
            "predator",
            &[
                "autocannon",
                "heavy-bolter@left",
                "heavy-bolter@right",
                "lascannon@hull",
            ],
            &[],
        ),
        (
            "dozer",
            "rhino",
            &[],
            &[Rule::DozerBlade, Rule::ExtraArmour],
        ),
    ];
    let mut scene = Scene::on(&table_for(&models), side, phase);
    let tank = scene.put(Defender, kind, &[spot(0.0, 0.0, 0)]);
    let enemy = scene.file(Attacker, enemy, x, y);
    (scene, tank, enemy)
}

#[track_caller]
fn drive(scene: &mut Scene, tank: UnitId, x: f32, y: f32) {
    scene.command(
        Command::MoveSquad {
            grabbed: scene.first(tank),
            to: spot(x, y, 0),
        },
        &[],
    );
}

fn go_on_to_shoot(scene: &mut Scene) {
    scene.command(Command::Done, &[]);
    (scene.game.phase, scene.game.stage) = (Phase::Shooting, Stage::Orders);
}

proptest! {
    #[test]
    fn a_hull_measures_as_its_outline_does(heading in 0.0_f32..360.0, x in -9.0_f32..9.0, y in -9.0_f32..9.0) {
        let hull = Hull::new(Vector::ONE, shapes::toward(heading) * 2.3, 1.5);
        let (point, corners) = (Vector::new(x, y), hull.corners());
        prop_assert!((hull.gap_to(point).max(0.0) - shapes::distance_to(&corners, point)).abs() < 1e-3);
        prop_assert!(hull.discs().iter().all(|disc| hull.gap_to(disc.0) <= 1e-3 - disc.1));
        prop_assert!(hull.surround(0.5, 0.3).iter().all(|&at| (hull.gap_to(at) - 0.5).abs() < 1e-3));
    }
}

#[test]
fn range_is_measured_from_the_rectangle() {
    let (scene, rhino, orks) = tank(Defender, Phase::Shooting, "rhino", "ork-boy", 0.0, 10.0);
    assert!((scene.game.distance(rhino, orks) - 7.7).abs() < 1e-3);
    assert!((scene.game.distance(orks, rhino) - 7.7).abs() < 1e-3);
}

#[test]
fn the_facings_meet_on_the_diagonals() {
    let (scene, russ, _) = tank(
        Attacker,
        Phase::Shooting,
        "leman-russ",
        "ork-boy",
        0.0,
        10.0,
    );
    let shot = crate::horde::army::Attack::automatic(8, 3);
    for (x, y, armour) in [
        (6.0, 10.0, 14),
        (8.0, 10.0, 13),
        (-8.0, -10.0, 13),
        (6.0, -10.0, 10),
    ] {
        assert_eq!(
            rules::damage::armour_against(&scene.game, scene.first(russ), &shot, Vector::new(x, y)),
            Some(armour)
        );
    }
}

#[test]
fn each_gun_fires_only_in_its_own_arc() {
    for (x, y, guns) in [(3.0, 15.0, 3), (-15.0, 0.0, 2), (0.0, -15.0, 1)] {
        let (scene, gunship, orks) = tank(Defender, Phase::Shooting, "gunship", "ork-boy", x, y);
        assert_eq!(
            scene.shots(&Volley::new(gunship, orks)).len(),
            guns,
            "at {x}, {y}"
        );
    }
}

#[test]
fn speed_leaves_fewer_guns_steady() {
    for (inches, steady) in [(0.0, 3), (6.0, 1), (7.0, 0)] {
        let (mut scene, gunship, orks) =
            tank(Defender, Phase::Movement, "gunship", "ork-boy", 3.0, 22.0);
        if inches > 0.0 {
            drive(&mut scene, gunship, 0.0, inches);
        }
        go_on_to_shoot(&mut scene);
        let shots = scene.shots(&Volley::new(gunship, orks));
        assert_eq!(
            (shots.len(), shots.iter().filter(|shot| shot.2 == 3).count()),
            (3, steady)
        );
    }
}

#[test]
fn a_heavy_tank_is_slow_and_its_ordnance_shakes_its_other_guns() {
    let (mut scene, unit, orks) = tank(
        Defender,
        Phase::Movement,
        "leman-russ",
        "5 tactical",
        0.0,
        16.0,
    );
    drive(&mut scene, unit, 0.0, 12.0);
    assert!((scene.game[scene.first(unit)].spot.at.y - 6.0).abs() < 0.1);
    go_on_to_shoot(&mut scene);
    assert_eq!(
        scene.shots(&Volley::new(unit, orks)),
        [
            (weapon("battle-cannon"), 1, 1),
            (weapon("heavy-bolter"), 3, 6)
        ]
    );
    assert_eq!(scene.refusal(Command::Run { unit }), Refusal::Unable);
}

#[test]
fn flat_out_needs_no_roll() {
    for (kind, inches) in [("rhino", 6), ("hellhound", 12)] {
        let (mut scene, unit, _) = tank(Defender, Phase::Shooting, kind, "ork-boy", 0.0, 20.0);
        scene.command(Command::Run { unit }, &[]);
        assert_eq!(scene.game[unit].turn.run_roll(), Some(inches));
    }
}

#[test]
fn a_machine_spirit_fires_one_gun_at_a_second_target() {
    let (mut scene, raider, near) = tank(
        Defender,
        Phase::Shooting,
        "land-raider",
        "ork-boy",
        -15.0,
        0.0,
    );
    let far = scene.file(Attacker, "ork-boy", 15.0, 0.0);
    scene.shoot(raider, near, &[3, 1]);
    scene.shoot(raider, far, &[3, 1]);
    assert_eq!(
        scene.refusal(Command::Shoot(Volley::new(raider, far))),
        Refusal::Fired
    );
}

#[test]
fn a_hull_stops_an_inch_from_the_enemy_and_turns_only_where_it_has_room() {
    let (mut scene, rhino, orks) = tank(Defender, Phase::Movement, "rhino", "ork-boy", 0.0, 8.0);
    scene.put(Defender, "tactical", &[spot(2.1, 0.0, 0)]);
    let model = scene.first(rhino);
    assert!(matches!(
        scene.refusal(Command::Face { model, heading: 90 }),
        Refusal::Obstructed(_)
    ));
    drive(&mut scene, rhino, 0.0, 6.0);
    assert!((1.0..1.4).contains(&scene.game.distance(rhino, orks)));
}

#[test]
fn a_hull_blocks_sight_and_paths() {
    let (mut scene, _, orks) = tank(
        Defender,
        Phase::Movement,
        "land-raider",
        "ork-boy",
        8.0,
        2.0,
    );
    let squad = scene.put(Defender, "tactical", &[spot(-2.6, 2.5, 0)]);
    let model = scene.first(squad);
    assert!(!rules::cover::sees(&scene.game, model, scene.first(orks)));
    let plan = rules::movement::plan_move(&scene.game, model, spot(2.6, 2.5, 0), true).unwrap();
    assert!(plan.strides[0].path.iter().any(|spot| spot.at.y > 3.4));
}

#[test]
fn difficult_terrain_immobilises_a_hull_on_a_1_unless_its_blade_saves_it() {
    for (kind, dice) in [("rhino", &[1][..]), ("dozer", &[1, 2])] {
        let (scene, ..) = tank(Defender, Phase::Movement, kind, "ork-boy", 20.0, 20.0);
        let terrain =
            ron::from_str("[(kind: Woods, at: (0, 6), shape: Rectangle(30, 4))]").unwrap();
        let level = Arc::new(
            Level::new(LevelFile {
                terrain,
                ..scene.game.level().file.clone()
            })
            .unwrap(),
        );
        let mut scene = Scene::on(&level, Defender, Phase::Movement);
        let unit = scene.put(Defender, kind, &[spot(0.0, 0.0, 0)]);
        drive(&mut scene, unit, 0.0, 12.0);
        scene.command(Command::Done, dice);
        assert_eq!(scene.game[unit].immobilised, dice.len() == 1);
    }
}

#[test]
fn smoke_gives_cover_once_and_a_rhino_mends_itself_on_a_6() {
    let (mut scene, unit, orks) = tank(Defender, Phase::Shooting, "rhino", "rokkit-boy", 0.0, 20.0);
    let mut mending = scene.clone();
    mending.unit(unit).immobilised = true;
    mending.command(Command::Repair { unit }, &[6]);
    assert!(!mending.game[unit].immobilised);
    scene.command(Command::Smoke { unit }, &[]);
    scene.next_turn(&[]);
    scene.game.phase = Phase::Shooting;
    scene.shoot(orks, unit, &[5, 3, 5]);
    assert_eq!(scene.needed(Purpose::Cover), [5]);
    scene.next_turn(&[]);
    scene.game.phase = Phase::Shooting;
    assert_eq!(scene.refusal(Command::Smoke { unit }), Refusal::UsedUp);
}

#[test]
fn the_damage_table_heeds_a_vehicles_rules() {
    let cases: [(&str, &[u8], Damage); 4] = [
        ("rhino", &[3], Damage::Stunned),
        ("dozer", &[3], Damage::Shaken),
        ("basilisk", &[2], Damage::Stunned),
        ("venerable", &[6, 1], Damage::Shaken),
    ];
    for (kind, roll, damage) in cases {
        let (mut scene, unit, orks) =
            tank(Attacker, Phase::Shooting, kind, "rokkit-boy", 0.0, 20.0);
        scene.shoot(orks, unit, &[&[5, 6], roll].concat());
        assert!(scene.noticed(Notice::Damaged(damage)), "{kind}");
    }
}

#[test]
fn a_wrecked_hull_is_terrain_of_its_own_shape() {
    let (mut scene, unit, orks) = tank(
        Attacker,
        Phase::Shooting,
        "rhino",
        "3 rokkit-boy",
        0.0,
        15.0,
    );
    scene.file(Defender, "tactical", 15.0, 0.0);
    scene.shoot(orks, unit, &[5, 5, 5, 3, 3, 3]);
    let is_rough = |x, y| scene.game.terrain().is_difficult_at(spot(x, y, 0));
    assert!(is_rough(1.4, 2.2) && !is_rough(1.6, 0.0));
}

#[test]
fn blows_strike_a_hulls_rear_and_hold_nobody() {
    for (pace, dice) in [
        (Pace::Still, &[6, 1, 1, 1][..]),
        (Pace::Combat, &[3, 2, 2, 2, 6]),
    ] {
        let (mut scene, russ, orks) =
            tank(Attacker, Phase::Assault, "leman-russ", "ork-boy", 1.2, 5.0);
        scene.unit(russ).pace = pace;
        scene.charge(orks, russ, &[2, 2]);
        assert!(scene.game.distance(orks, russ) < 0.01);
        scene.fight(dice);
        assert_eq!(scene.wounds(russ), [2]);
        assert!(!scene.game[russ].locked && !scene.game[orks].locked);
    }
}

#[test]
fn scarabs_eat_armour_before_they_roll_against_it() {
    let (mut scene, rhino, scarabs) = tank(Attacker, Phase::Assault, "rhino", "scarabs", 0.0, 4.0);
    scene.charge(scarabs, rhino, &[2, 2]);
    scene.fight(&[4, 4, 1, 1, 1, 5, 1, 1, 1, 1]);
    assert!(scene.noticed(Notice::Pierced {
        armour: 8,
        glances: 1,
        penetrations: 0
    }));
}

#[test]
fn a_tank_shock_scatters_a_unit_that_fails_its_test() {
    let (mut scene, unit, orks) = tank(Defender, Phase::Movement, "rhino", "ork-boy", 0.0, 6.0);
    assert_eq!(
        scene.refusal(Command::TankShock {
            unit,
            toward: Vector::new(10.0, 0.0)
        }),
        Refusal::NobodyInTheWay
    );
    scene.command(
        Command::TankShock {
            unit,
            toward: Vector::new(0.0, 8.0),
        },
        &[6, 6, 4, 4],
    );
    assert!(scene.game[orks].falling_back && scene.game[scene.first(unit)].spot.at.y > 7.8);
    assert_eq!(
        scene.refusal(Command::MoveSquad {
            grabbed: scene.first(unit),
            to: spot(0.0, 0.0, 0)
        }),
        Refusal::Halted
    );
}

#[test]
fn a_unit_that_holds_steps_aside_or_stands_for_death_or_glory() {
    let (mut scene, unit, orks) = tank(Defender, Phase::Movement, "rhino", "rokkit-boy", 0.0, 7.0);
    scene.command(
        Command::TankShock {
            unit,
            toward: Vector::new(0.0, 8.0),
        },
        &[1, 1],
    );
    scene.game = reloaded(&scene.game);
    let hero = Answer::Model(scene.first(orks));
    for (answer, dice, lives, is_through) in [
        (Answer::No, &[][..], 1, true),
        (hero, &[1], 0, true),
        (hero, &[6, 3], 1, false),
    ] {
        let mut scene = scene.clone();
        scene.command(Command::Answer(answer), dice);
        assert_eq!(
            (
                scene.size(orks),
                scene.game[scene.first(unit)].spot.at.y > 7.8
            ),
            (lives, is_through)
        );
        assert!(scene.game.distance(unit, orks) >= 0.99);
    }
}

#[test]
fn a_ram_hits_both_vehicles() {
    // Armour 14, 9" and a tank make Strength 8; the Dread's 12 and the 9" make 5, too weak to roll.
    let (mut scene, unit, dread) = tank(
        Defender,
        Phase::Movement,
        "land-raider",
        "deff-dread",
        0.0,
        14.0,
    );

    let model = scene.first(dread);
    scene.game.model_mut(model).facing = 180.0;
    scene.command(
        Command::TankShock {
            unit,
            toward: Vector::new(0.0, 12.0),
        },
        &[4],
    );
    assert_eq!(scene.wounds(dread), [2]);
    assert!(scene.noticed(Notice::Harmless { strength: 5 }));
}
