//! Declaring a charge, overwatch, and the roll.

use super::*;

fn charged(marines: &str, swarm: &str, gap: f32) -> (Scene, UnitId, UnitId) {
    Scene::facing(Attacker, Phase::Assault, marines, swarm, gap)
}

#[test]
fn a_charge_that_rolls_short_moves_nobody() {
    let (mut scene, squad, brood) = charged("1 tactical", "2 warrior", 7.0);
    let (before, mut lucky) = (scene.game.bases(brood), scene.clone());
    scene.charge(brood, squad, &[3, 3]);
    assert_eq!(
        (scene.game.bases(brood), scene.game[brood].locked),
        (before, false)
    );
    assert_eq!(
        rules::assault::can_charge(&scene.game, brood, squad),
        Err(Refusal::Charged)
    );
    lucky.charge(brood, squad, &[3, 4]);
    assert!(
        lucky.game[squad].locked
            && lucky
                .game
                .in_contact(lucky.first(brood), lucky.first(squad))
    );
}

#[test]
fn some_units_may_not_charge() {
    let cases: [(fn(&mut Unit), Refusal); 6] = [
        (
            |unit| unit.turn.shooting = Shooting::Running(1),
            Refusal::Ran,
        ),
        (
            |unit| unit.turn.arrival = Some(Arrival::Entered),
            Refusal::JustArrived,
        ),
        (
            |unit| unit.turn.arrival = Some(Arrival::Ambush),
            Refusal::JustArrived,
        ),
        (|unit| unit.falling_back = true, Refusal::FallingBack),
        (|unit| unit.gone_to_ground = Until(9), Refusal::GoneToGround),
        (|unit| unit.swooping = true, Refusal::Swooping),
    ];
    for (change, refusal) in cases {
        let (mut scene, squad, brood) = charged("1 tactical", "1 lictor", 5.0);
        change(scene.unit(brood));
        assert_eq!(
            rules::assault::can_charge(&scene.game, brood, squad),
            Err(refusal)
        );
    }
    let (scene, walker, brood) = charged("1 dreadnought", "1 hormagaunt", 5.0);
    assert_eq!(
        rules::assault::can_charge(&scene.game, brood, walker),
        Err(Refusal::CannotHurt)
    );
}

#[test]
fn a_dormant_brood_may_charge_as_it_wakes() {
    let (mut scene, squad, brood) = charged("1 tactical", "1 ymgarl", 5.0);
    scene.unit(brood).turn.arrival = Some(Arrival::Ambush);
    assert!(rules::assault::can_charge(&scene.game, brood, squad).is_ok());
}

#[test]
fn overwatch_snap_fires_once_a_turn_and_its_kills_lengthen_the_charge() {
    let (mut scene, squad, brood) = charged("1 tactical", "2 termagant", 5.0);
    let second = scene.file(Attacker, "1 termagant", 4.0, 3.0);
    scene.order(Topic::Overwatch, Standing::Ask);
    scene.charge(brood, squad, &[]);
    scene.command(Command::Answer(Answer::Yes), &[6, 5, 3, 3, 3]);
    assert!(scene.noticed(Notice::ChargeFailed {
        rolled: 6,
        needs: 7
    }));
    scene.charge(second, squad, &[1, 1]);
    scene.end_phase(&[]);
}

#[test]
fn a_unit_that_is_falling_back_fires_overwatch() {
    let (mut scene, squad, brood) = charged("1 tactical", "1 termagant", 5.0);
    scene.order(Topic::Overwatch, Standing::Always);
    scene.unit(squad).falling_back = true;
    scene.charge(brood, squad, &[6, 5, 3]);
    assert_eq!(scene.size(brood), 0);
}

#[test]
fn a_charge_that_drops_onto_the_rim_of_another_base_is_never_refused() {
    for step in 0..40_u8 {
        let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
        let radius = scene.game[profile("genestealer")].radius();
        let brood = scene.put(Attacker, "1 genestealer", &[spot(0.0, 0.0, 1)]);
        let apart = 2.0 * radius - 0.11 + 0.0005 * f32::from(step);
        scene.put(Attacker, "1 genestealer", &[spot(apart, 0.0, 0)]);
        let squad = scene.put(Defender, "1 tactical", &[spot(2.0, 4.0, 0)]);
        scene.charge(brood, squad, &[6, 6, 6]);
        assert!(scene.game[brood].locked);
    }
}

#[test]
fn a_template_in_overwatch_scores_a_d3() {
    let (mut scene, walker, brood) = charged("1 dreadnought", "3 genestealer", 10.0);
    scene.order(Topic::Overwatch, Standing::Always);
    scene.charge(brood, walker, &[1, 1, 5, 3, 3, 3]);
    assert_eq!(scene.size(brood), 0);
}

#[test]
fn a_monster_through_cover_keeps_the_lowest_two_of_three() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
    let squad = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
    let brood = scene.put(Attacker, "1 carnifex", &[spot(8.67, 0.0, 0)]);
    scene.charge(brood, squad, &[6, 4, 2]);
    assert!(scene.noticed(Notice::ChargeFailed {
        rolled: 6,
        needs: 7
    }));
    assert_eq!(scene.game[scene.first(brood)].spot, spot(8.67, 0.0, 0));
}

#[test]
fn charging_through_terrain_strikes_last_without_grenades_unless_the_target_is_down() {
    for (roster, is_down, last) in [
        ("1 genestealer", false, true),
        ("1 lictor", false, false),
        ("1 genestealer", true, false),
    ] {
        let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
        let squad = scene.put(Defender, "1 tactical", &[spot(4.0, 0.0, 0)]);
        let brood = scene.put(Attacker, roster, &[spot(8.0, 0.0, 0)]);
        scene.unit(squad).gone_to_ground = Until(9 * u32::from(is_down));
        scene.charge(brood, squad, &[6; 3]);
        let attacks = 2 + usize::from(scene.game[scene.game[brood].profile].attacks);
        scene.fight(&vec![2; attacks]);
        assert_eq!(
            scene
                .blows()
                .iter()
                .find(|blows| blows.0 == brood)
                .unwrap()
                .1,
            if last { 1 } else { 6 },
            "{roster}"
        );
    }
}

#[test]
fn a_charger_whose_base_must_enter_a_ruin_charges_through_terrain() {
    for (x, through_terrain) in [(5.3, true), (5.7, false)] {
        let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
        let squad = scene.put(Defender, "1 tactical", &[spot(x, 4.0, 0)]);
        let monster = scene.put(Attacker, "1 carnifex", &[spot(8.5, 4.0, 0)]);
        let roll = rules::assault::can_charge(&scene.game, monster, squad).unwrap();
        assert_eq!(roll.through_terrain, through_terrain, "{x}");
    }
}

#[test]
fn fleet_rolls_again_the_dice_that_give_the_best_chance() {
    for (dice, reaches) in [
        (&[5, 1, 3][..], true),
        (&[1, 2, 4, 3], false),
        (&[4, 4], true),
    ] {
        let (mut scene, squad, brood) = charged("1 tactical", "1 genestealer", 8.0);
        scene.charge(brood, squad, dice);
        assert_eq!(scene.game[brood].locked, reaches, "{dice:?}");
    }
}

#[test]
fn a_full_floor_is_fought_from_the_one_below() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
    let grid: Vec<Spot> = (0..49)
        .map(|index| spot((index % 7 - 3) as f32, (index / 7 - 3) as f32, 1))
        .collect();
    let squad = scene.put(Defender, "49 tactical", &grid);
    let brood = scene.put(Attacker, "1 genestealer", &[spot(0.0, 0.0, 0)]);
    assert_eq!(
        rules::assault::can_charge(&scene.game, brood, squad)
            .unwrap()
            .needs,
        3
    );
    scene.charge(brood, squad, &[1, 2, 6]);
    assert_eq!(
        (
            scene.game[brood].locked,
            scene.game[scene.first(brood)].spot.floor
        ),
        (true, 0)
    );
}

#[test]
fn a_fleeing_unit_that_is_charged_regroups_or_is_destroyed() {
    for (dice, left) in [([1, 1, 6, 6, 3, 3], 2), ([1, 1, 6, 6, 3, 4], 0)] {
        let (mut scene, squad, brood) =
            Scene::facing(Defender, Phase::Assault, "1 tactical", "2 termagant", 5.0);
        scene.unit(brood).falling_back = true;
        scene.charge(squad, brood, &dice);
        assert_eq!(
            (scene.size(brood), scene.game[squad].locked),
            (left, left > 0)
        );
    }
}

#[test]
fn a_spore_cloud_is_dangerous_to_charge_and_its_brood_gives_no_bonus() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Assault, "2 tactical", "1 venomthrope", 3.0);
    scene.charge(squad, brood, &[6, 6, 2, 1, 2]);
    assert_eq!(scene.size(squad), 1);
    scene.fight(&[1; 3]);
    assert_eq!(scene.blows(), [(brood, 3, 2), (squad, 1, 1)]);
}

#[test]
fn move_through_cover_passes_dangerous_terrain() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Assault, "2 scout", "1 venomthrope", 3.0);
    scene.charge(squad, brood, &[6, 6]);
    assert!(scene.game[squad].locked);
}

#[test]
fn a_squad_that_is_down_slows_none_of_its_chargers() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
    let squad = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
    scene.unit(squad).gone_to_ground = Until(9);
    for x in [4.0, -4.0] {
        let brood = scene.put(Attacker, "1 genestealer", &[spot(x, 0.0, 0)]);
        scene.charge(brood, squad, &[6; 3]);
        assert_eq!(
            scene.game[brood].turn.charge,
            Charge::Reached {
                target: squad,
                slowed: false
            }
        );
    }
}

#[test]
fn a_charge_that_rolled_for_open_ground_wraps_round_without_entering_terrain() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
    let squad = scene.put(Defender, "1 tactical", &[spot(6.2, 0.0, 0)]);
    let file: Vec<Spot> = (0..8)
        .map(|n| spot(7.8 + 1.1 * (n / 4) as f32, 1.1 * (n % 4) as f32 - 1.65, 0))
        .collect();
    let brood = scene.put(Attacker, "8 genestealer", &file);
    let crosses = |through_terrain| {
        let strides = scene
            .game
            .crowd()
            .charge(brood, squad, 12.0, through_terrain)
            .unwrap();
        strides
            .iter()
            .any(|stride| rules::movement::crosses_difficult(&scene.game, &stride.path))
    };
    assert!(crosses(true) && !crosses(false));
    scene.charge(brood, squad, &[6, 6]);
    let is_inside =
        |model: &Model| rules::movement::crosses_difficult(&scene.game, &[model.spot; 2]);
    assert!(scene.game[brood].locked && !scene.game.members(brood).any(is_inside));
}

#[test]
fn the_preview_of_a_charge_knows_who_strikes_first() {
    for (marines, swarm, steps) in [
        ("1 terminator", "1 lictor", [1..=1, 6..=6]),
        ("1 tactical", "1 carnifex", [4..=4, 1..=1]),
        ("1 tactical", "1 venomthrope", [1..=4, 3..=3]),
    ] {
        let (scene, squad, brood) = Scene::facing(Defender, Phase::Assault, marines, swarm, 3.0);
        assert_eq!(
            preview::of_charge(&scene.game, squad, brood).unwrap().steps,
            steps,
            "{swarm}"
        );
    }
}
