use super::*;
use crate::dogfight::dice::{Modifier, Picked};

#[test]
fn range_1_adds_an_attack_die_and_range_3_a_defence_die() {
    let dice =
        [NEAR, MID, FAR].map(|spot| Scene::duel("rookiepilot", "academypilot", spot).dice(0));
    assert_eq!(dice, [(4, 3), (3, 3), (3, 4)]);
}

#[test]
fn asteroids_add_one_die_and_ships_none() {
    let mut scene = Scene::new(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", MID),
        ("rookiepilot", NEAR),
    ]);
    assert_eq!(scene.dice(0), (3, 3));
    assert_eq!(
        scene.rock(0.0, 50.0, 22.0).rock(0.0, 150.0, 22.0).dice(0),
        (3, 4)
    );
}

#[test]
fn among_equal_lines_the_attacker_takes_a_clear_one() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    assert_eq!(
        scene
            .rock(-15.0, 100.0, 10.0)
            .rock(15.0, 100.0, 10.0)
            .dice(0),
        (3, 3)
    );
    assert!(scene.shots(0)[0].line.from.x.abs() < 5.0);
}

#[test]
fn a_turret_fires_all_round_and_a_firespray_astern_but_its_cannon_does_not() {
    assert_eq!(
        Scene::duel("outerrimsmuggler", "academypilot", (-150.0, 0.0, 0.0)).dice(0),
        (3, 3)
    );
    assert!(
        Scene::duel("bountyhunter", "rookiepilot", (-150.0, 0.0, 0.0))
            .shots(0)
            .is_empty()
    );
    let astern = Scene::duel("bountyhunter ioncannon", "rookiepilot", (0.0, -200.0, 0.0)).shots(0);
    assert!(matches!(astern[..], [shot] if shot.arms == Arms::Primary && shot.range == 2));
}

#[test]
fn evades_cancel_hits_before_crits() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    scene
        .red(&[Hit, Crit, Blank])
        .green(&[Evade, Blank, Blank])
        .deck(&["stunnedpilot"])
        .attack();
    assert_eq!(
        (scene.landed(), scene[1].facedown, scene[1].faceup().count()),
        (vec![(0, 1)], 0, 1)
    );
}

#[test]
fn hits_take_the_shields_before_crits_do() {
    let mut scene = Scene::duel("academypilot", "rookiepilot", NEAR);
    scene
        .red(&[Crit, Hit, Hit])
        .green(&[Blank; 2])
        .deck(&["stunnedpilot"])
        .attack();
    assert_eq!(
        (
            scene[1].shields,
            scene[1].facedown,
            scene[1].faceup().count()
        ),
        (0, 0, 1)
    );
}

#[test]
fn tokens_change_dice_once_each() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", NEAR);
    (scene[0].focus, scene[1].focus, scene[1].evade) = (2, 1, 2);
    scene
        .lock(0, 1)
        .red(&[Focus, Focus, Blank, Blank, Hit, Focus])
        .green(&[Focus, Blank, Blank])
        .attack();
    scene.spend("focus").spend("lock");
    assert_eq!(scene.asked(), Some(1));
    scene.spend("evade").spend("focus");
    assert_eq!(scene.landed(), [(1, 0)]);
    assert_eq!(
        (
            scene[0].focus,
            scene[0].locks.len(),
            scene[1].focus,
            scene[1].evade
        ),
        (1, 0, 0, 1)
    );
}

#[test]
fn an_evade_token_goes_beyond_the_dice() {
    let mut scene = Scene::duel("academypilot", "hansolo", (0.0, 220.0, 0.0));
    scene[1].evade = 1;
    assert_eq!(
        scene
            .red(&[Hit, Hit])
            .green(&[Evade])
            .attack()
            .spend("evade")
            .landed(),
        [(0, 0)]
    );
}

#[test]
fn a_lock_rerolls_any_dice_but_none_twice() {
    let mut scene = Scene::duel("hortonsalm", "academypilot", MID);
    scene
        .lock(0, 1)
        .red(&[Blank, Hit, Blank, Crit])
        .green(&[Evade; 3])
        .attack()
        .spend("hortonsalm");
    let reroll = |dice| Choice::Modify {
        modifier: Modifier::LOCK,
        dice: Picked(dice),
    };
    assert_eq!(
        [0b01, 0b100].map(|dice| scene.check(reroll(dice))),
        [const { Err(Refusal::WrongDice) }; 2]
    );
    assert_eq!(scene.check(reroll(0)), Ok(()));
    assert_eq!(scene.choose(reroll(0b10)).landed(), [(0, 0)]);
}

#[test]
fn excess_cards_are_dealt_and_a_rookies_victim_never_fires_back() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", NEAR);
    scene
        .red(&[Hit; 4])
        .green(&[Blank; 3])
        .combat()
        .fire(1, Arms::Primary);
    assert_eq!((scene.landed().len(), scene[1].facedown), (1, 4));
    assert_eq!(
        scene.game.outcome(),
        Some(Outcome {
            winner: Some(Side::South),
            rounds: 1,
            reason: Ending::WipedOut
        })
    );
    let killers: Vec<_> = scene
        .game
        .tally()
        .losses
        .iter()
        .map(|loss| loss.by)
        .collect();
    assert_eq!(
        killers
            .iter()
            .filter(|&&by| by == Some(scene.id(0)))
            .count(),
        1
    );
}

#[test]
fn a_ship_killed_at_its_own_skill_fires_back_with_its_new_crits_and_both_may_die() {
    let mut scene = Scene::duel("tempestsquadronpilot", "rookiepilot", NEAR);
    for ship in 0..2 {
        (scene[ship].shields, scene[ship].facedown) = (0, 2);
    }
    scene
        .red(&[Crit, Blank, Blank])
        .green(&[Blank; 2])
        .deck(&["weaponmalfunction"])
        .combat()
        .fire(1, Arms::Primary);
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 3])
        .fire(0, Arms::Primary);
    assert_eq!(scene.landed(), [(0, 1), (3, 0)]);
    assert_eq!(scene.game.outcome().unwrap().winner, None);
}

#[test]
fn a_ship_kept_for_simultaneous_fire_goes_even_without_a_target() {
    let mut scene = Scene::new(&[
        ("tempestsquadronpilot", ORIGIN),
        ("rookiepilot", (0.0, 100.0, 0.0)),
        ("academypilot", WING),
        ("prototypepilot", (80.0, 300.0, 0.0)),
    ]);
    scene.game.battle_mut().initiative = Side::North;
    (scene[1].shields, scene[1].facedown) = (0, 2);
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 2])
        .combat()
        .fire(1, Arms::Primary);
    assert_eq!(
        (scene.asked(), scene[1].is_alive(), scene.targets(2)),
        (Some(2), false, vec![3])
    );
}

#[test]
fn the_damage_deck_is_rebuilt_from_its_discards() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    for _ in 0..40 {
        let whole = Ship::new(
            scene.id(1),
            Side::North,
            &loadout("academypilot"),
            MID.into(),
        );
        scene[1] = whole;
        scene[1].whereabouts = state::Whereabouts::Flying;
        scene[1].facedown = 2;
        scene.red(&[Crit, Blank, Blank]).green(&[Blank; 3]).attack();
    }
    let faceup = scene
        .heard()
        .iter()
        .filter(|what| matches!(what, Happening::Damaged { card: Some(_), .. }));
    assert_eq!(faceup.count(), 40);
}

#[test]
fn a_ship_with_an_enemy_in_range_and_no_shot_says_why() {
    use crate::dogfight::rules::Hindrance;
    let excuse = |scene: &mut Scene| {
        let own = scene.id(0);
        scene.combat().heard().iter().find_map(|what| match *what {
            Happening::NoShot { ship, cause } if ship == own => Some(cause),
            _ => None,
        })
    };
    let duel = |spot| Scene::duel("rookiepilot", "academypilot", spot);
    assert_eq!(excuse(&mut duel(MID)), None);
    assert_eq!(excuse(&mut duel(CORNER)), None);
    assert_eq!(excuse(&mut duel(WING)), Some(Hindrance::OutOfArc));
    assert_eq!(
        excuse(duel(MID).rock(0.0, 0.0, 30.0)),
        Some(Hindrance::OnAsteroid)
    );
    let mut scene = duel((0.0, 40.0, 180.0));
    let enemy = scene.id(1);
    scene[0].touching.push(enemy);
    assert_eq!(excuse(&mut scene), Some(Hindrance::Touching(enemy)));
}
