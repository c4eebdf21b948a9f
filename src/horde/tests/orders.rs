//! Standing orders, phases that are skipped, and everyone firing.

use std::collections::BTreeMap;

use super::*;
use crate::horde::preview::{Firing, Next, Silence, Wish};

fn hold(scene: &mut Scene, unit: UnitId) {
    let orders = UnitOrders::default().holding(true);
    scene.command(Command::Instruct { unit, orders }, &[]);
}

fn skip_of(scene: &Scene) -> Option<String> {
    preview::idle_phase(&scene.game).map(|done| done.remark().unwrap().to_owned())
}

#[test]
fn a_units_own_order_outranks_the_forces_and_is_saved() {
    let (mut scene, unit, brood) =
        Scene::facing(Attacker, Phase::Assault, "1 tactical", "1 carnifex", 11.5);
    let orders = UnitOrders::default().with(Topic::Overwatch, Some(Standing::Ask));
    scene.command(Command::Instruct { unit, orders }, &[]);
    scene.game = reloaded(&scene.game);
    scene.charge(brood, unit, &[]);
    assert_eq!(scene.asked(), Some(Topic::Overwatch));

    let refusal = |unit, orders| scene.game.check(&Command::Instruct { unit, orders });
    assert_eq!(refusal(brood, orders), Err(Refusal::NotYours));
    assert_eq!(refusal(UnitId(99), orders), Err(Refusal::Gone));
    let unsuited = orders.with(Topic::Challenge, Some(Standing::WhenItPays));
    assert_eq!(refusal(unit, unsuited), Err(Refusal::NoSuchAnswer));
}

#[test]
fn both_combat_squads_keep_the_squads_orders() {
    let mut scene = Scene::bare(Defender, Phase::Deployment);
    scene.game = Game::new(MISSION.clone(), Setup::default());
    let splits = |&unit: &UnitId| scene.game.check(&Command::CombatSquads { unit }).is_ok();
    let unit = scene
        .game
        .roster(Defender)
        .iter()
        .copied()
        .find(splits)
        .unwrap();
    hold(&mut scene, unit);
    scene.command(Command::CombatSquads { unit }, &[]);
    assert_eq!(
        scene
            .game
            .units(Defender)
            .filter(|unit| unit.orders.holds)
            .count(),
        2
    );
}

/// The answer that is given for a squad in the open, with this many wounds to save at AP2.
fn ducks(marines: &str, gap: f32, wounds: u16, holds: bool) -> Command {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, marines, "9 genestealer", gap);
    scene.order(Topic::GoToGround, Standing::WhenItPays);
    scene.unit(squad).orders.holds = holds;
    let origin = Origin::Firers([scene.first(brood)].into_iter().collect());
    let attack = army::Attack {
        allows_cover: true,
        ..army::Attack::automatic(4, 2)
    };
    let mut wounds = Wounds::new(squad, brood, origin).with(wounds, attack);
    wounds.may_duck = true;
    scene.play(&[], |game, _| game.follow_with_all(wounds.into_task()));
    let answer = scene.game.automatic().unwrap();
    assert_eq!(scene.game.check(&answer), Ok(()));
    scene.order(Topic::GoToGround, Standing::Ask);
    assert_eq!(scene.game.automatic(), None);
    answer
}

#[test]
fn a_unit_goes_to_ground_when_the_saving_outweighs_its_fire_and_its_move() {
    for (marines, gap, wounds, holds, answer, why) in [
        ("10 tactical", 3.0, 2, true, Answer::No, "points of fire"),
        ("4 tactical", 23.0, 4, true, Answer::Yes, "pays"),
        ("1 sergeant", 20.0, 1, false, Answer::No, "cost its move"),
        (
            "1 sergeant",
            20.0,
            1,
            true,
            Answer::Yes,
            "for 0 points of fire",
        ),
    ] {
        let command = ducks(marines, gap, wounds, holds);
        assert!(command.remark().unwrap().contains(why), "{command:?}");
        assert_eq!(command.bare(), &Command::Answer(answer));
    }
}

#[test]
fn only_a_unit_that_is_boxed_in_is_not_asked_whether_to_fall_back() {
    for is_ringed in [false, true] {
        let mut scene = Scene::bare(Attacker, Phase::Shooting);
        let unit = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
        let ring = (0..8_u8)
            .map(|step| Spot::ground(crate::table::shapes::toward(f32::from(step) * 45.0) * 2.0));
        let ring = Vec::from_iter(ring.take(if is_ringed { 8 } else { 1 }));
        scene.put(Attacker, "8 termagant", &ring);
        scene.order(Topic::CombatTactics, Standing::Ask);
        scene.play(&[], |game, _| {
            game.follow_with(Task::Morale { unit, penalty: 0 })
        });
        assert_eq!(scene.asked(), Some(Topic::CombatTactics));
        assert_eq!(
            scene.game.unexplained(),
            is_ringed.then_some(Command::Answer(Answer::No))
        );
    }
}

#[test]
fn a_phase_is_skipped_only_when_no_unit_has_a_choice() {
    for phase in [Phase::Movement, Phase::Shooting, Phase::Assault] {
        let (mut scene, squad, _) =
            Scene::facing(Defender, phase, "2 terminator", "1 warrior", 5.0);
        assert_eq!(skip_of(&scene), None);
        hold(&mut scene, squad);
        let skip = skip_of(&scene);
        assert_eq!(
            skip.is_some_and(|why| why.contains("hold and fire")),
            phase != Phase::Shooting
        );
        scene.unit(squad).locked = true;
        assert!(skip_of(&scene).unwrap().contains("skipped: no unit can"));
    }
}

#[test]
fn a_unit_that_could_run_keeps_the_shooting_phase_open() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 carnifex", 15.0);
    let idle = scene.file(Defender, "1 sergeant", 5.0, 0.0);
    scene.shoot(squad, brood, &[1]);
    assert_eq!(skip_of(&scene), None);
    hold(&mut scene, idle);
    assert!(skip_of(&scene).is_some());
    // Or a force that holds, with nothing in sight, would play on unasked for ever.
    scene.game.wipe_out(squad);
    assert_eq!(skip_of(&scene), None);
}

/// Two squads, a lone Genestealer that is worth most to both, and some Termagants.
fn firing_line() -> (Scene, [UnitId; 2], [UnitId; 2]) {
    let mut scene = Scene::bare(Defender, Phase::Shooting);
    let squads = [-3.0, 3.0].map(|x| scene.file(Defender, "1 tactical", x, 0.0));
    let broods = [("1 genestealer", -3.0), ("3 termagant", 3.0)]
        .map(|(roster, x)| scene.file(Attacker, roster, x, 16.0));
    (scene, squads, broods)
}

fn targets_in(plan: &[preview::FireOrder]) -> Vec<Result<UnitId, Silence>> {
    Vec::from_iter(
        plan.iter()
            .map(|order| order.volley.clone().map(|volley| volley.target)),
    )
}

#[test]
fn the_plan_follows_wishes_and_leaves_a_doomed_brood_to_the_others() {
    let (mut scene, [first, second], [prize, other]) = firing_line();
    let plan = |scene: &Scene, wishes: &[(UnitId, Wish)]| {
        targets_in(&preview::fire_plan(
            &scene.game,
            &wishes.iter().cloned().collect(),
        ))
    };
    assert_eq!(plan(&scene, &[]), [Ok(prize), Ok(prize)]);
    let wishes = [
        (first, Wish::Hold),
        (second, Wish::Fire(Volley::new(second, other))),
    ];
    assert_eq!(plan(&scene, &wishes), [Err(Silence::Held), Ok(other)]);
    let many = scene.file(Defender, "5 terminator", -8.0, 2.0);
    let wishes = [(many, Wish::Fire(Volley::new(many, prize)))];
    assert_eq!(plan(&scene, &wishes), [Ok(other), Ok(other), Ok(prize)]);
}

#[test]
fn a_unit_whose_target_is_gone_takes_the_next_unless_the_player_chose_it() {
    for (is_chosen, has_other) in [(false, true), (true, true), (false, false)] {
        let (mut scene, [first, second], [prize, other]) = firing_line();
        if !has_other {
            scene.game.wipe_out(other);
        }
        let wish = is_chosen.then(|| (second, Wish::Fire(Volley::new(second, prize))));
        let mut firing = Firing::new(&preview::fire_plan(&scene.game, &BTreeMap::from_iter(wish)));
        let volley = Command::Shoot(Volley::new(first, prize));
        assert_eq!(firing.next(&scene.game), Next::Order(volley.clone()));
        scene.command(volley, &[6, 6]);
        match firing.next(&scene.game) {
            Next::Ask(why) => assert!(is_chosen && why.contains("that you chose is gone")),
            Next::Order(command) => {
                assert!(
                    !is_chosen
                        && command
                            .remark()
                            .unwrap()
                            .contains("its target is destroyed")
                );
                let (expected, dice) = match has_other {
                    true => (Command::Shoot(Volley::new(second, other)), &[1][..]),
                    false => (Command::Pass { unit: second }, &[][..]),
                };
                assert_eq!(command.bare(), &expected);
                scene.command(command, dice);
                assert_eq!(firing.next(&scene.game), Next::End);
            }
            Next::End => panic!("the second squad was forgotten"),
        }
    }
}

#[test]
fn a_held_unit_keeps_the_phase_open() {
    let (mut scene, [first, second], [prize, _]) = firing_line();
    let mut firing = Firing::new(&preview::fire_plan(
        &scene.game,
        &[(second, Wish::Hold)].into(),
    ));
    firing.next(&scene.game);
    scene.shoot(first, prize, &[1]);
    assert_eq!(
        firing.next(&scene.game),
        Next::Ask("1 tactical: it can still fire.".into())
    );
}

/// Plays as the window does for a player who holds and fires. Gives the clicks of each round,
/// and whether it had a fight.
fn clicks_by_round(seed: u64) -> BTreeMap<u32, (Vec<String>, bool)> {
    let setup = Setup {
        seed,
        max_rounds: Some(6),
        ..Setup::default()
    };
    let mut game = Game::new(Arc::new(Level::last_stand()), setup);
    let (mut rounds, mut firing) = (BTreeMap::<u32, (Vec<String>, bool)>::new(), None::<Firing>);
    while !game.is_over() {
        let (clicks, fought) = rounds.entry(game.round).or_default();
        *fought |= game.all_units().any(|unit| unit.locked);
        let command = if let Some(command) = game.automatic() {
            command
        } else if let Waiting::Answer(question) = game.waiting() {
            clicks.push(format!("{:?}", question.topic));
            Command::Answer(Answer::No)
        } else if let Some(mut plan) = firing.take() {
            match plan.next(&game) {
                Next::Order(command) => {
                    firing = Some(plan);
                    command
                }
                Next::End => Command::Done,
                Next::Ask(_) => continue,
            }
        } else if let Some(done) = preview::idle_phase(&game) {
            done
        } else if let (Waiting::FreeMove { .. }, Phase::Movement) = (game.waiting(), game.phase) {
            // The click that ends the phase passes over a regrouping move too.
            Command::Done
        } else {
            clicks.push(format!("{:?}", game.waiting()));
            let plan = preview::fire_plan(&game, &BTreeMap::new());
            if plan.iter().any(|order| order.volley.is_ok()) {
                firing = Some(Firing::new(&plan));
                continue;
            }
            Command::Done
        };
        game.apply(&command, &mut Events::muted()).unwrap();
    }
    rounds
}

#[test]
fn every_order_given_for_a_player_is_legal_and_a_round_without_a_fight_takes_four_clicks() {
    for seed in 0..4 {
        let rounds = clicks_by_round(seed);
        assert!(
            rounds
                .values()
                .all(|(clicks, fought)| *fought || clicks.len() <= 4),
            "{seed}: {rounds:?}"
        );
    }
}
