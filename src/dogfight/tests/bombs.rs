//! Seismic charges and proximity mines.

use super::*;
use crate::dogfight::cards::BombKind;
use crate::dogfight::state::Bomb;
use crate::dogfight::state::Reason;

const MINER: (&str, Spot) = ("bountyhunter proximitymines", ORIGIN);
/// Side by side, both on the miner's mine.
const LEFT: Spot = (-25.0, -113.0, 0.0);
const RIGHT: Spot = (25.0, -113.0, 0.0);

#[test]
fn seismic_charges_go_off_when_every_ship_has_moved() {
    let mut scene = Scene::new(&[
        ("bountyhunter seismiccharges", ORIGIN),
        ("rookiepilot", (135.4, -95.0, 90.0)),
        ("rookiepilot", (-135.6, -95.0, 270.0)),
    ]);
    scene.fly(0, 2, Straight).accept().pass();
    assert_eq!(
        (
            scene.battle().bombs[0].at,
            scene[0].upgrades().len(),
            scene[1].shields
        ),
        (Vector::new(0.0, -95.0), 0, 2)
    );
    scene.combat();
    assert_eq!(
        (
            [0, 1, 2].map(|ship| scene[ship].shields),
            scene.battle().bombs.len()
        ),
        ([4, 1, 2], 0)
    );
}

#[test]
fn a_charge_is_measured_from_its_sides_and_corners_at_any_heading() {
    for heading in [0.0, 30.0, 135.0] {
        let scene = Scene::new(&[("bountyhunter", (0.0, 0.0, heading))]);
        let charge = Bomb::behind(&scene[0], BombKind::Charge);
        // The token spans 15.5 to each side, and from 80 to 110 behind the large ship's centre.
        let reaches = |x: f32, y: f32| {
            let pose = scene[0].pose.advanced(Vector::new(x, y), 0.0);
            charge.is_near(&Base {
                pose,
                size: Size::Small,
            })
        };
        assert!(reaches(0.0, -229.9) && !reaches(0.0, -230.1));
        assert!(reaches(135.4, -95.0) && !reaches(135.6, -95.0));
        assert!(reaches(95.4, -209.9) && !reaches(95.6, -210.1));
        for point in charge.blast() {
            assert_near(
                crate::table::shapes::distance_to(&charge.corners(), point),
                100.0,
            );
        }
    }
}

#[test]
fn a_mine_is_68_across_and_centred_33_beyond_the_template() {
    for (x, y, is_on) in [
        (53.9, -113.0, true),
        (54.1, -113.0, false),
        (0.0, -166.9, true),
        (0.0, -167.1, false),
    ] {
        let mut scene = Scene::new(&[MINER, ("rookiepilot", (x, y, 0.0))]);
        scene.red(&[Hit; 3]).arrive(0).act_card("proximitymines");
        let left = (scene[1].health(), scene.battle().bombs.len());
        assert_eq!(left, if is_on { (2, 0) } else { (5, 1) }, "{x} {y}");
    }
}

#[test]
fn a_proximity_mine_waits_for_a_base_or_a_template() {
    // The template is 20 wide.
    for (y, shields, mines) in [(-156.9, 0, 0), (-157.1, 2, 1)] {
        let mut scene = Scene::new(&[MINER, ("rookiepilot", (-100.0, y, 90.0))]);
        scene.arrive(0).act_card("proximitymines").next_round();
        scene.red(&[Hit, Crit, Focus]).fly(1, 4, Straight);
        assert_eq!(
            (scene[1].shields, scene.battle().bombs.len(), scene.asked()),
            (shields, mines, Some(1))
        );
    }
}

#[test]
fn a_barrel_roll_sets_off_a_mine() {
    let mut scene = Scene::new(&[MINER, ("academypilot", (100.0, -120.0, 0.0))]);
    scene
        .arrive(0)
        .act_card("proximitymines")
        .red(&[Hit, Blank, Blank])
        .arrive(1)
        .act(roll(Hand::Left, 0.0));
    assert_eq!(scene[1].hull(), 2);
}

#[test]
fn the_owner_picks_which_ship_on_a_mine_sets_it_off() {
    for (victim, health) in [(1, [2, 5]), (2, [5, 2])] {
        let mut scene = Scene::new(&[MINER, ("rookiepilot", LEFT), ("rookiepilot", RIGHT)]);
        scene.red(&[Hit; 3]).arrive(0).act_card("proximitymines");
        let both = [1, 2].map(|ship| Choice::Ship(scene.id(ship)));
        assert_eq!((scene.asked(), scene.options()), (Some(0), both.to_vec()));
        let saved = serde_json::to_string(&scene.game).unwrap();
        let loaded = serde_json::from_str::<Game>(&saved)
            .unwrap()
            .with_level(scene.game.level().clone());
        assert_eq!(
            (loaded.validate(), loaded.waiting()),
            (Ok(()), scene.game.waiting())
        );
        scene.pick(victim);
        assert_eq!([1, 2].map(|ship| scene[ship].health()), health);
        assert_eq!(scene.battle().bombs, []);
    }
}

#[test]
fn every_pilot_mines_the_enemy_with_most_to_lose_or_the_friend_with_least() {
    for (first, second, damage, reason) in [
        ("rookiepilot", "rookiepilot", 2, Reason::MostHarm),
        ("academypilot", "rookiepilot", 0, Reason::MostHarm),
        ("darthvader", "academypilot", 0, Reason::LeastHarm),
    ] {
        for level in PilotLevel::LADDER {
            let mut scene = Scene::new(&[MINER, (first, LEFT), (second, RIGHT)]);
            scene[2].facedown = damage;
            scene.arrive(0).act_card("proximitymines");
            let (ship, choice) = (scene.id(0), Choice::Ship(scene.id(2)));
            let advice = scene.game.advice(level).unwrap();
            assert_eq!(advice, Command::Decide(choice, reason), "{first} {level:?}");
            let mut events = Events::recording();
            scene.game.apply(&advice, &mut events).unwrap();
            let told = &events.take()[0];
            assert_eq!(
                told.what,
                Happening::Decided {
                    ship,
                    choice,
                    reason
                }
            );
            assert!(
                narrate(told, scene.battle())
                    .unwrap()
                    .text
                    .contains(reason.text())
            );
        }
    }
}

#[test]
fn a_veteran_drops_a_mine_on_an_enemy_but_not_on_a_friend() {
    for (under, beside, drops) in [
        ("rookiepilot", "academypilot", true),
        ("academypilot", "rookiepilot", false),
    ] {
        let [near, also_near] = [-90.0, 90.0].map(|x| (beside, (x, -113.0, 180.0)));
        let mut scene = Scene::new(&[MINER, (under, LEFT), near, also_near]);
        (1..4).for_each(|ship| scene[ship].round.moved = true);
        let advice = scene.arrive(0).game.advice(PilotLevel::Veteran);
        let is_drop = matches!(
            advice,
            Some(Command::Decide(Choice::Act(Action::Card(_)), _))
        );
        assert_eq!(is_drop, drops, "{advice:?}");
    }
}
