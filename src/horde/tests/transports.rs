//! Passengers: getting in, riding, firing and getting out.

use super::*;

/// A squad aboard a transport in the middle of the table, and an enemy 15" north.
fn ride(side: Side, phase: Phase, kind: &str, roster: &str, enemy: &str) -> (Scene, [UnitId; 3]) {
    let mut scene = Scene::bare(side, phase);
    let transport = scene.put(Defender, kind, &[spot(0.0, 0.0, 0)]);
    let squad = scene.file(Defender, roster, 0.0, -5.0);
    rules::roster::seat(&mut scene.game, squad, Some(transport));
    let enemy = scene.file(Attacker, enemy, 0.0, 15.0);
    (scene, [transport, squad, enemy])
}

#[test]
fn a_transport_takes_what_it_has_seats_for() {
    let cases = [
        ("rhino", "10 tactical", Ok(())),
        ("rhino", "terminator", Err(Refusal::WrongCargo)),
        ("land-raider", "6 terminator", Ok(())),
        (
            "land-raider",
            "7 terminator",
            Err(Refusal::TooMany {
                needed: 14,
                seats: 12,
            }),
        ),
        ("land-raider", "assault-marine", Err(Refusal::WrongCargo)),
        ("predator", "tactical", Err(Refusal::NoHold)),
    ];
    for (kind, roster, result) in cases {
        let mut scene = Scene::bare(Defender, Phase::Deployment);
        let (transport, unit) = (
            scene.put(Defender, kind, &[spot(0.0, 0.0, 0)]),
            scene.file(Defender, roster, 8.0, 5.0),
        );
        assert_eq!(
            scene.game.check(&Command::Embark { unit, transport }),
            result
        );
    }
}

#[test]
fn a_squad_walks_to_a_door_leaves_the_board_and_rides_along() {
    let mut scene = Scene::bare(Defender, Phase::Movement);
    let transport = scene.put(Defender, "chimera", &[spot(0.0, 0.0, 0)]);
    let [unit, ahead] = [-6.0, 7.0].map(|y| scene.file(Defender, "3 guardsman", 0.0, y));
    assert_eq!(
        scene.refusal(Command::Embark {
            unit: ahead,
            transport
        }),
        Refusal::FarFromDoor
    );
    scene.command(Command::Embark { unit, transport }, &[]);
    assert_eq!(scene.game.models().count(), 4);
    scene.command(
        Command::MoveSquad {
            grabbed: scene.first(transport),
            to: spot(5.0, 0.0, 0),
        },
        &[],
    );
    assert_eq!(
        scene.game[scene.first(unit)].spot,
        scene.game[scene.first(transport)].spot
    );
    assert_eq!(
        scene.refusal(Command::Disembark {
            unit,
            toward: Vector::ZERO
        }),
        Refusal::Moved
    );
    assert_eq!(rules::soundness::validate(&reloaded(&scene.game)), Ok(()));
}

#[test]
fn passengers_get_out_near_a_door_unless_it_went_too_fast() {
    let (mut scene, [rhino, unit, _]) =
        ride(Defender, Phase::Movement, "rhino", "10 tactical", "ork-boy");
    let out = Command::Disembark {
        unit,
        toward: Vector::new(9.0, 0.0),
    };
    scene.command(
        Command::MoveSquad {
            grabbed: scene.first(rhino),
            to: spot(0.0, 7.0, 0),
        },
        &[],
    );
    assert_eq!(scene.refusal(out.clone()), Refusal::TooFast);
    scene.command(Command::TakeBack, &[]);
    let mut shown = scene.game.clone();
    scene.command(out, &[]);
    assert!(
        scene
            .game
            .members(unit)
            .all(|model| model.moved && model.spot.at.distance(Vector::new(1.5, 0.0)) <= 6.0)
    );
    assert_eq!(
        scene.refusal(Command::MoveSquad {
            grabbed: scene.first(rhino),
            to: spot(0.0, 3.0, 0)
        }),
        Refusal::Halted
    );
    assert!(scene.told.iter().all(|event| shown.show(event)));
    assert_eq!(shown.bases(unit), scene.game.bases(unit));
    assert_eq!(shown.roster(Defender), scene.game.roster(Defender));
}

#[test]
fn only_an_assault_vehicle_lets_them_charge() {
    for (kind, result) in [
        ("rhino", Err(Refusal::JustOut)),
        ("land-raider", Ok(())),
        ("trukk", Ok(())),
    ] {
        let (mut scene, [_, unit, _]) =
            ride(Defender, Phase::Movement, kind, "5 tactical", "ork-boy");
        scene.command(
            Command::Disembark {
                unit,
                toward: Vector::new(0.0, 9.0),
            },
            &[],
        );
        assert_eq!(rules::assault::check_charger(&scene.game, unit), result);
    }
}

#[test]
fn as_many_passengers_fire_as_there_are_fire_points() {
    for (kind, firers) in [("rhino", 2), ("chimera", 5), ("trukk", 8)] {
        let (scene, [_, squad, orks]) =
            ride(Defender, Phase::Shooting, kind, "8 tactical", "ork-boy");
        assert_eq!(scene.shots(&Volley::new(squad, orks)).len(), firers);
    }
    let (scene, [_, squad, orks]) = ride(
        Defender,
        Phase::Shooting,
        "razorback",
        "5 tactical",
        "ork-boy",
    );
    assert_eq!(
        scene.refusal(Command::Shoot(Volley::new(squad, orks))),
        Refusal::NoFirePoints
    );
}

#[test]
fn speed_and_damage_spoil_the_passengers_fire() {
    let (mut scene, [rhino, squad, orks]) =
        ride(Defender, Phase::Shooting, "rhino", "tactical", "ork-boy");
    scene.clone().shoot(squad, orks, &[3, 1]);
    scene.unit(rhino).pace = Pace::Cruising;
    assert_eq!(scene.shots(&Volley::new(squad, orks))[0].2, 6);
    scene.unit(rhino).stunned = Until(9);
    assert_eq!(
        scene.refusal(Command::Shoot(Volley::new(squad, orks))),
        Refusal::Stunned
    );
}

#[test]
fn passengers_cannot_be_shot_at_but_fire_overwatch() {
    let (mut scene, [rhino, squad, orks]) =
        ride(Attacker, Phase::Shooting, "rhino", "tactical", "rokkit-boy");
    assert_eq!(
        scene.refusal(Command::Shoot(Volley::new(orks, squad))),
        Refusal::Aboard
    );
    scene.game.phase = Phase::Assault;
    scene.order(Topic::Overwatch, Standing::Always);
    let near = scene.file(Attacker, "ork-boy", 0.0, 6.0);
    scene.charge(near, rhino, &[6, 1, 4]);
    assert_eq!(scene.size(near), 0);
}

#[test]
fn a_wreck_spills_its_passengers_who_test_for_pinning() {
    let (mut scene, [rhino, squad, orks]) = ride(
        Attacker,
        Phase::Shooting,
        "rhino",
        "10 tactical",
        "3 rokkit-boy",
    );
    let wreck = scene.game[scene.first(rhino)].hull().unwrap();
    scene.shoot(orks, rhino, &[5, 5, 5, 3, 3, 3, 6, 6]);
    assert!(scene.noticed(Notice::Pinned) && scene.game.outcome.is_none());
    assert_eq!(
        scene
            .game
            .members(squad)
            .filter(|model| (0.4..3.0).contains(&wreck.gap_to(model.spot.at)))
            .count(),
        10
    );
}

#[test]
fn an_explosion_hits_each_passenger_at_strength_4() {
    let (mut scene, [rhino, squad, orks]) = ride(
        Attacker,
        Phase::Shooting,
        "rhino",
        "2 tactical",
        "rokkit-boy",
    );
    scene.shoot(orks, rhino, &[5, 6, 6, 1, 4, 3, 1, 1, 1]);
    assert_eq!(
        (scene.needed(Purpose::Wound), scene.size(squad)),
        (vec![4], 1)
    );
}

#[test]
fn a_trukk_may_fall_apart_and_harm_nobody() {
    let (mut scene, [trukk, mob, orks]) = ride(
        Attacker,
        Phase::Shooting,
        "trukk",
        "5 ork-boy",
        "rokkit-boy",
    );
    scene.shoot(orks, trukk, &[5, 6, 6, 5]);
    assert_eq!(
        (scene.fates(), scene.game.roster(Defender)),
        (vec![Fate::Wrecked], &[mob][..])
    );
}

#[test]
fn a_poor_terrain_roll_still_lets_the_whole_squad_out() {
    let mut scene = Scene::on(
        &table_with("(kind: Woods, at: (0, -8), shape: Rectangle(30, 10))"),
        Defender,
        Phase::Movement,
    );
    let transport = scene.put(Defender, "chimera", &[spot(0.0, 0.0, 0)]);
    let unit = scene.file(Defender, "12 guardsman", 10.0, 10.0);
    rules::roster::seat(&mut scene.game, unit, Some(transport));
    scene.command(
        Command::Disembark {
            unit,
            toward: Vector::new(0.0, -9.0),
        },
        &[1, 1],
    );
    assert_eq!(
        scene
            .game
            .members(unit)
            .filter(|model| (-8.0..-2.3).contains(&model.spot.at.y))
            .count(),
        12
    );
}
