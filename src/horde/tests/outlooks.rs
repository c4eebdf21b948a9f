//! What a drag says of the swarm's next turn is what then happens.

use super::*;
use crate::horde::preview::{Outlook, Shelter};

fn outlook(scene: &Scene, model: ModelId, to: Spot) -> Outlook {
    let plan = preview::of_move(&scene.game, model, to, false)
        .unwrap()
        .plan;
    let mut outlook = Outlook::new(&scene.game, model, &plan);
    while !outlook.is_settled() {
        outlook = outlook.refined();
    }
    outlook
}

/// Ends the defenders' turn, and plays the swarm's up to its fights. Gives its events.
fn swarms_turn(game: &mut Game) -> Vec<Event> {
    let mut events = Events::recording();
    game.reserves.called = 2;
    while !game.is_over() && (game.side, game.stage) != (Attacker, Stage::Fights) {
        let command = game.automatic().unwrap_or(Command::Done);
        game.apply(&command, &mut events).unwrap();
    }
    events.take()
}

#[test]
fn the_odds_of_being_shot_and_charged_match_play() {
    let mut scene = Scene::bare(Defender, Phase::Movement);
    scene.order(Topic::Overwatch, Standing::Always);
    let squad = scene.file(Defender, "3 tactical", 0.0, -4.0);
    let decoy = scene.file(Defender, "2 terminator", 14.0, 0.0);
    let runners = scene.file(Attacker, "3 hormagaunt", 0.0, 14.0);
    let gunners = scene.file(Attacker, "2 hive-guard", -12.0, 12.0);
    let others = scene.file(Attacker, "2 genestealer", 12.0, 9.0);
    let (grabbed, to) = (scene.first(squad), spot(0.0, -0.5, 0));
    let outlook = outlook(&scene, grabbed, to);
    scene.command(Command::MoveSquad { grabbed, to }, &[]);

    const GAMES: u32 = 300;
    let (mut charged, mut fired_at, mut lost) = (0.0, 0.0, 0.0);
    for seed in 0..GAMES {
        let mut game = scene.game.clone();
        game.dice = crate::table::Dice::new(seed.into());
        let events = swarms_turn(&mut game);
        let happened = |is: &dyn Fn(&Event) -> bool| f64::from(events.iter().any(is));
        charged += happened(
            &|event| matches!(*event, Event::Moved { unit, kind: MoveKind::Charge, .. } if unit == runners),
        );
        fired_at += happened(
            &|event| matches!(*event, Event::Fired { unit, target, .. } if (unit, target) == (gunners, squad)),
        );
        lost += 3.0 - game.wounds_left(squad);
    }
    let [by_runners, by_gunners, by_others] =
        [runners, gunners, others].map(|brood| outlook.attacks(Some(brood)));
    // Three standard errors of the difference.
    for (said, sum, margin) in [
        (by_runners.charges, charged, 0.14),
        (by_gunners.fires, fired_at, 0.01),
        (by_gunners.wounds, lost, 0.2),
        (outlook.attacks(None).wounds, lost, 0.2),
    ] {
        let played = sum / f64::from(GAMES);
        assert!(
            played > 0.2 && (said - played).abs() < margin,
            "{said} against {played}"
        );
    }
    assert_eq!(
        (by_others.charges, by_others.other_prey),
        (0.0, Some(decoy))
    );
    let at_best = preview::threats(&scene.game, squad);
    let at_best = at_best
        .iter()
        .find(|threat| threat.unit == runners)
        .unwrap();
    assert!(at_best.chance > charged / f64::from(GAMES));
}

#[test]
fn a_drags_shots_and_shelter_are_those_of_the_volleys_that_follow() {
    let wall = "(kind: Wall, shape: Rectangle(6, 0.5), at: (6, 3), height: 5)";
    let woods = "(kind: Woods, shape: Rectangle(4, 4), at: (-4, 0))";
    let level = table_with(&format!("{wall}, {woods}"));
    for (x, shelter) in [
        (-4.0, Shelter::Cover(5)),
        (0.0, Shelter::Open),
        (5.0, Shelter::Hidden),
    ] {
        let mut scene = Scene::on(&level, Defender, Phase::Movement);
        let squad = scene.put(Defender, "1 tactical", &[spot(x, -3.0, 0)]);
        let brood = scene.put(Attacker, "1 warrior", &[spot(3.0, 14.0, 0)]);
        let (grabbed, to) = (scene.first(squad), spot(x, 0.0, 0));
        let outlook = outlook(&scene, grabbed, to);
        assert_eq!(outlook.shelter[&grabbed], shelter);
        scene.command(
            Command::MoveSquad { grabbed, to },
            if x < 0.0 { &[6, 6] } else { &[] },
        );

        scene.game.phase = Phase::Shooting;
        let ours = preview::of_volley(&scene.game, &Volley::new(squad, brood));
        assert_eq!(
            outlook.best_shot,
            ours.shots.is_ok().then_some((brood, ours.chain))
        );
        assert_eq!(outlook.firers.get(&brood), ours.shots.is_ok().then_some(&1));
        scene.game.side = Attacker;
        let theirs = preview::of_volley(&scene.game, &Volley::new(brood, squad));
        let played = match theirs.victims[..] {
            [] => Shelter::Hidden,
            [(_, save), ..] => save.map_or(Shelter::Open, Shelter::Cover),
        };
        assert_eq!(played, shelter);
    }
}

#[test]
fn a_drag_into_terrain_arrives_as_often_as_it_says() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
    let squad = scene.put(Defender, "1 tactical", &[spot(-12.0, 0.0, 0)]);
    let (grabbed, to) = (scene.first(squad), spot(-12.0, 3.5, 0));
    let preview = preview::of_move(&scene.game, grabbed, to, false).unwrap();
    let (needs, chance) = preview.terrain_roll.unwrap();
    assert_eq!(needs, 4);
    assert_sampled(&scene, chance, |game, events| {
        game.apply(&Command::MoveSquad { grabbed, to }, events)
            .unwrap();
        (game[grabbed].spot == preview.ghosts[0].spot).into()
    });
}
