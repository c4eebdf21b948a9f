//! Morale, falling back, regrouping, synapse and instinct.

use super::*;

fn lose(scene: &mut Scene, unit: UnitId, count: usize) {
    for _ in 0..count {
        let model = scene.first(unit);
        scene.game.slay(model);
    }
}

fn mauled(losses: usize) -> (Scene, UnitId) {
    let (mut scene, _, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "8 termagant", 3.0);
    lose(&mut scene, brood, losses);
    (scene, brood)
}

#[test]
fn losing_a_quarter_in_a_phase_takes_a_test_and_failing_it_falls_back() {
    mauled(1).0.end_phase(&[]);
    let (mut scene, brood) = mauled(2);
    let (model, from) = (scene.first(brood), scene.game[scene.first(brood)].spot.at);
    scene.end_phase(&[3, 4, 2, 3]);
    let moved = scene.game[model].spot.at - from;
    assert!(
        scene.game[brood].falling_back && moved.y > 3.0 && moved.length() <= 5.01,
        "{moved}"
    );
}

#[test]
fn a_unit_that_reaches_the_edge_is_gone_but_not_killed() {
    let (mut scene, brood) = mauled(2);
    scene.play(&[6, 6, 6, 6], |game, _| {
        game.follow_with(Task::Morale {
            unit: brood,
            penalty: 0,
        })
    });
    let killed = |tally: &Tally| (tally.kills, tally.points_killed);
    let before = killed(&scene.game.tally);
    scene.next_turn(&[6, 6, 6, 6]);
    assert_eq!(scene.fates(), [Fate::Fled; 6]);
    assert_eq!(killed(&scene.game.tally), before);
    assert_eq!(
        scene
            .game
            .tally
            .deaths
            .iter()
            .filter(|death| death.fled)
            .count(),
        6
    );
}

#[test]
fn a_unit_that_is_boxed_in_is_destroyed() {
    let mut scene = Scene::bare(Defender, Phase::Shooting);
    let ring: Vec<Spot> = (0..7_u8)
        .map(|step| Spot::ground(crate::table::shapes::toward(f32::from(step) * 360.0 / 7.0) * 2.5))
        .collect();
    scene.put(Defender, "7 tactical", &ring);
    let brood = scene.put(Attacker, "1 termagant", &[spot(0.0, 0.0, 0)]);
    scene.play(&[6; 4], |game, _| {
        game.follow_with(Task::Morale {
            unit: brood,
            penalty: 0,
        })
    });
    assert_eq!(scene.fates(), [Fate::Trapped]);
}

#[test]
fn a_double_one_always_passes() {
    let (mut scene, brood) = mauled(2);
    scene.play(&[1, 1], |game, _| {
        game.follow_with(Task::Morale {
            unit: brood,
            penalty: 9,
        })
    });
    assert!(!scene.game[brood].falling_back);
}

#[test]
fn a_regrouped_brood_only_snap_fires_and_a_remnant_needs_a_double_one() {
    let (mut scene, brood) = mauled(6);
    scene.unit(brood).falling_back = true;
    let mut remnant = scene.clone();
    scene.next_turn(&[3, 3]);
    assert_eq!(
        rules::movement::can_move(&scene.game, brood),
        Err(Refusal::Regrouped)
    );
    scene.game.phase = Phase::Shooting;
    assert_eq!(
        rules::shooting::plan_volley(&scene.game, &Volley::new(brood, UnitId(0))).unwrap()[0]
            .attack
            .hit
            .needs,
        6
    );
    lose(&mut remnant, brood, 1);
    remnant.next_turn(&[1, 2, 1, 1]);
    assert!(remnant.game[brood].falling_back);
}

#[test]
fn marines_may_give_way_on_purpose_then_regroup_and_act_as_usual() {
    let (mut scene, squad, _) =
        Scene::facing(Attacker, Phase::Shooting, "4 tactical", "1 termagant", 10.0);
    scene.order(Topic::CombatTactics, Standing::Ask);
    scene.order(Topic::FreeMove, Standing::Ask);
    lose(&mut scene, squad, 1);
    scene.end_phase(&[]);
    scene.command(Command::Answer(Answer::Yes), &[2, 2]);
    assert!(scene.game[squad].falling_back);
    scene.next_turn(&[]);
    assert_eq!(
        scene.game.waiting(),
        Waiting::FreeMove {
            unit: squad,
            kind: MoveKind::Regroup,
            allowance: 3.0
        }
    );
    scene.command(Command::Done, &[]);
    assert_eq!(
        rules::movement::due_move(&scene.game, squad),
        Ok((MoveKind::Move, 6.0))
    );
}

#[test]
fn synapse_reaches_twelve_inches_or_the_swarmlords_eighteen() {
    for (leader, gap, fearless) in [
        ("1 warrior", 12.0, true),
        ("1 warrior", 12.1, false),
        ("1 swarmlord", 18.0, true),
    ] {
        let mut scene = Scene::bare(Defender, Phase::Shooting);
        let brood = scene.put(
            Attacker,
            "1 termagant",
            &[spot(0.0, -scene.game[profile("termagant")].radius(), 0)],
        );
        scene.file(Attacker, leader, 0.0, gap);
        assert_eq!(
            rules::conditions::is_fearless(&scene.game, brood),
            fearless,
            "{leader} at {gap}"
        );
    }
}

#[test]
fn synapse_regroups_a_brood_without_a_test() {
    let (mut scene, brood) = mauled(7);
    scene.unit(brood).falling_back = true;
    scene.file(Attacker, "1 warrior", 5.0, 12.0);
    scene.next_turn(&[]);
    assert!(!scene.game[brood].falling_back);
}

#[test]
fn instinct_is_tested_only_with_the_option_and_out_of_synapse() {
    let (mut scene, squad, lurkers) =
        Scene::facing(Defender, Phase::Assault, "1 tactical", "1 termagant", 8.0);
    let feeder = scene.file(Attacker, "1 trygon", 6.0, 5.0);
    scene.clone().next_turn(&[]);
    scene.game.setup.options.instinctive_behaviour = true;
    let mut led = scene.clone();
    led.file(Attacker, "1 warrior", 0.0, 15.0);
    led.next_turn(&[]);
    scene.next_turn(&[3, 4, 4, 5]);
    assert_eq!(
        (
            rules::movement::can_move(&scene.game, lurkers),
            rules::movement::can_move(&scene.game, feeder)
        ),
        (Err(Refusal::Instinct), Ok(()))
    );
    scene.game.phase = Phase::Shooting;
    assert_eq!(
        rules::shooting::check_volley(&scene.game, &Volley::new(feeder, squad)),
        Err(Refusal::Instinct)
    );
    assert_eq!(
        rules::shooting::check_volley(&scene.game, &Volley::new(lurkers, squad)),
        Ok(())
    );
}

#[test]
fn a_round_counts_once_the_marines_turn_ends() {
    let (mut scene, squad, _) =
        Scene::facing(Defender, Phase::Assault, "1 tactical", "1 termagant", 20.0);
    scene.end_phase(&[]);
    scene.command(Command::Step, &[]);
    scene.play(&[], |game, events| {
        rules::roster::destroy(game, squad, Fate::Slain, None, events)
    });
    assert_eq!(
        (
            scene.game.round(),
            scene.game.outcome().unwrap().rounds_survived
        ),
        (2, 1)
    );
    assert_eq!(scene.game.check(&Command::Resign), Err(Refusal::Over));
}
