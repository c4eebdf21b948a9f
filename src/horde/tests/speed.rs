//! Jump packs, bikes and beasts, and where Scouts and Infiltrators may stand.

use super::*;

const WALL: &str = "(kind: Wall, at: (0, 3), shape: Rectangle(40, 0.5))";
const WOODS: &str = "(kind: Woods, at: (0, 5), shape: Rectangle(30, 4))";

fn mover(pieces: &str, roster: &str) -> (Scene, UnitId) {
    let mut scene = Scene::on(&table_with(pieces), Defender, Phase::Movement);
    let unit = scene.file(Defender, roster, 0.0, 0.0);
    (scene, unit)
}

/// Drags a unit north, and says how far its first model got.
#[track_caller]
fn drag(scene: &mut Scene, unit: UnitId, inches: f32, dice: &[u8]) -> f32 {
    let (grabbed, from) = (scene.first(unit), scene.game[scene.first(unit)].spot.at);
    scene.command(
        Command::MoveSquad {
            grabbed,
            to: Spot::ground(from + Vector::Y * inches),
        },
        dice,
    );
    (scene.game[grabbed].spot.at.y - from.y).round()
}

#[test]
fn a_jump_goes_12_inches_over_a_wall_in_one_chain() {
    let (mut scene, unit) = mover(WALL, "3 assault-marine");
    assert_eq!(drag(&mut scene, unit, 20.0, &[]), 12.0);
    assert!(scene.game[unit].turn.used.jump);
    scene.command(Command::Done, &[]);
    assert!(crate::horde::formation::coherent(&scene.game.bases(unit)));
}

#[test]
fn landing_in_woods_is_dangerous_and_passing_over_them_is_not() {
    for (inches, dice) in [(5.0, &[1, 1][..]), (11.0, &[])] {
        let (mut scene, unit) = mover(WOODS, "assault-marine");
        scene.file(Defender, "tactical", 10.0, -5.0);
        drag(&mut scene, unit, inches, &[]);
        scene.command(Command::Done, dice);
        assert_eq!(scene.size(unit), usize::from(dice.is_empty()));
    }
}

#[test]
fn packs_that_were_not_used_repeat_a_charge_and_hammer_home() {
    for (inches, dice) in [(2.0, &[1, 1, 6, 6][..]), (9.0, &[1, 1])] {
        let (mut scene, unit) = mover("", "assault-marine");
        let target = scene.file(Attacker, "flayed-one", 0.0, inches + 7.0);
        drag(&mut scene, unit, inches, &[]);
        scene.command(Command::Done, &[]);
        (scene.game.phase, scene.game.stage) = (Phase::Assault, Stage::Orders);
        scene.charge(unit, target, dice);
        assert_eq!(scene.game[unit].locked, dice.len() == 4);
        if scene.game[unit].locked {
            scene.fight(&[1; 7]);
            assert_eq!(scene.blows()[0], (unit, 10, 1));
        }
    }
}

#[test]
fn rokkit_packs_add_a_die_and_a_1_costs_a_boy() {
    let (mut scene, unit) = mover("", "2 stormboy");
    assert_eq!(drag(&mut scene, unit, 22.0, &[5]), 17.0);
    let (mut scene, unit) = mover("", "2 stormboy");
    drag(&mut scene, unit, 22.0, &[1, 1]);
    assert_eq!(scene.size(unit), 1);
}

#[test]
fn terrain_slows_neither_a_beast_nor_a_bike_but_tests_the_bike() {
    for (roster, dice) in [("scarabs", &[][..]), ("warbiker", &[2])] {
        let (mut scene, unit) = mover(WOODS, roster);
        assert_eq!(drag(&mut scene, unit, 20.0, &[]), 12.0);
        scene.command(Command::Done, dice);
    }
}

#[test]
fn a_jetbike_has_better_cover_the_faster_it_goes() {
    let (mut scene, unit) = mover("", "deffkopta");
    let cover = |scene: &Scene| rules::cover::own_cover(&scene.game, unit);
    assert_eq!(cover(&scene), 7);
    drag(&mut scene, unit, -10.0, &[]);
    scene.command(Command::Done, &[]);
    assert_eq!(cover(&scene), 5);
    (scene.game.phase, scene.game.stage) = (Phase::Shooting, Stage::Orders);
    scene.command(Command::Run { unit }, &[]);
    assert_eq!(
        (drag(&mut scene, unit, 30.0, &[]), cover(&scene)),
        (24.0, 4)
    );
}

#[test]
fn the_fast_fall_back_three_dice() {
    let (mut scene, unit) = mover("", "assault-marine");
    scene.play(&[2, 2, 2], |game, events| {
        rules::morale::fall_back(game, unit, events)
    });
    assert!(scene.game[scene.first(unit)].spot.at.length() > 5.9);
}

#[test]
fn scouts_and_infiltrators_deploy_beyond_the_zone() {
    for (roster, y, is_allowed) in [
        ("tactical", 13.0, false),
        ("deffkopta", 16.5, true),
        ("deffkopta", 17.5, false),
        ("ratling", 22.0, true),
    ] {
        let mut scene = Scene::bare(Defender, Phase::Deployment);
        let unit = scene.file(Defender, roster, 0.0, 0.0);
        let command = Command::MoveModel {
            model: scene.first(unit),
            to: spot(0.0, y, 0),
        };
        assert_eq!(
            scene.game.check(&command).is_ok(),
            is_allowed,
            "{roster} at {y}"
        );
    }
}

#[test]
fn an_infiltrating_attacker_keeps_18_inches_away_or_12_unseen() {
    for (pieces, y, is_allowed) in [
        ("", 17.0, false),
        ("", 19.0, true),
        (WALL, 13.0, true),
        (WALL, 11.0, false),
    ] {
        let (scene, _) = mover(pieces, "tactical");
        let base =
            scene.game.newcomers(Attacker, &[profile("kommando")])[0].moved_to(spot(0.0, y, 0));
        assert_eq!(
            rules::arrivals::may_infiltrate(&scene.game, &base, profile("kommando")),
            is_allowed
        );
    }
}

#[test]
fn a_bike_keeps_to_the_ground_floor_where_a_jetbike_lands_above() {
    for (roster, floor) in [("warbiker", 0), ("deffkopta", 1)] {
        let (scene, unit) = mover(
            "(kind: Ruin, at: (0, 5), shape: Rectangle(6, 6), floors: 2)",
            roster,
        );
        let plan =
            rules::movement::plan_move(&scene.game, scene.first(unit), spot(0.0, 4.0, 1), false)
                .unwrap();
        assert_eq!(plan.strides[0].end().floor, floor);
    }
}
