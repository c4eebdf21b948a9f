//! What holds in any game, whatever is asked of it.

use super::*;
use crate::table::Dice;

fn snapshot(game: &Game) -> String {
    serde_json::to_string(game).unwrap()
}

fn asking_everything(level: &Arc<Level>, seed: u64) -> Game {
    let mut options = Options::default();
    for (bit, switch) in options.switches().into_iter().enumerate() {
        *switch.on = seed >> bit & 1 == 1;
    }
    let start_round = 1 + (seed % 3) as u32 * 4;
    let mut game = Game::new(
        level.clone(),
        Setup {
            seed,
            options,
            start_round,
            max_rounds: Some(start_round + 4),
            ..Setup::default()
        },
    );
    for topic in Topic::ALL {
        game.standing.set(topic, Standing::Ask);
    }
    game
}

/// Mostly an order to a Marine unit, and now and then nonsense.
fn any_command(game: &Game, dice: &mut Dice) -> Command {
    let mut any_unit = |side| match (dice.pick(12), game.roster(side)) {
        (0, _) | (_, []) => UnitId(dice.pick(game.units.len() + 2) as u32),
        (_, roster) => roster[dice.pick(roster.len())],
    };
    let (unit, target, other) = (any_unit(Defender), any_unit(Attacker), any_unit(Defender));
    let model = game.living_unit(unit).map_or(ModelId(9999), |unit| {
        unit.models[dice.pick(unit.models.len())]
    });
    let from = game
        .living_model(model)
        .map_or(Vector::NAN, |model| model.spot.at);
    let to = Spot::new(
        from + Vector::new(dice.between(-8.0, 8.0), dice.between(-8.0, 8.0)),
        [0, 0, 1, 2, 200][dice.pick(5)],
    );
    let mut any_weapon = || (dice.pick(3) == 0).then(|| WeaponId([1, 5, 6, 999][dice.pick(4)]));
    let volley = Volley {
        weapon: any_weapon(),
        grenade: any_weapon(),
        aim: (dice.pick(4) == 0).then_some(to),
        focus: (dice.pick(6) == 0).then_some(5),
        ..Volley::new(unit, target)
    };
    match dice.pick(22) {
        0..4 => Command::MoveSquad { grabbed: model, to },
        4 => Command::MoveModel { model, to },
        5 => Command::TakeBack,
        6 => Command::RollTerrain { unit },
        7 => Command::Run { unit },
        8..12 => Command::Shoot(volley),
        12..15 => Command::Charge { unit, target },
        15 => Command::Attach {
            character: ModelId(0),
            unit: other,
        },
        16 => Command::Detach {
            character: ModelId(0),
        },
        17 => Command::CombatSquads { unit },
        18 => [
            Command::Pass { unit },
            Command::DeployDefault,
            Command::Step,
            Command::Face {
                model,
                heading: dice.pick(720) as u16,
            },
        ][dice.pick(4)]
        .clone(),
        19 => Command::Answer([Answer::Yes, Answer::No, Answer::Model(model)][dice.pick(3)]),
        _ => Command::Done,
    }
}

fn assert_no_overlap(game: &Game) {
    let bases = game.crowd().bases().to_vec();
    for (index, base) in bases.iter().enumerate() {
        assert!(game.terrain().can_stand(base.spot, base.radius), "{base:?}");
        assert!(
            !bases[..index].iter().any(|other| other.crowds(base, -0.01)),
            "{base:?}"
        );
    }
}

/// Plays at random until the game ends. `watch` sees the game before each accepted command.
fn play_at_random(game: &mut Game, mut watch: impl FnMut(&Game, &Command)) {
    let (mut dice, mut events) = (
        Dice::stream(game.setup.seed, "player", 0),
        Events::recording(),
    );
    for _ in 0..50_000 {
        if game.is_over() {
            return;
        }
        let command = game
            .automatic()
            .unwrap_or_else(|| any_command(game, &mut dice));
        if let Err(refusal) = game.check(&command) {
            let before = dice.pick(10).eq(&0).then(|| snapshot(game));
            assert_eq!(game.apply(&command, &mut events), Err(refusal));
            assert!(
                events.take().is_empty() && before.is_none_or(|before| before == snapshot(game))
            );
            continue;
        }
        watch(game, &command);
        assert_eq!(game.apply(&command, &mut events), Ok(()), "{command:?}");
        assert_eq!(
            rules::soundness::validate(game),
            Ok(()),
            "after {command:?}"
        );
        let told = events.take();
        assert_eq!(game.tally.refused, 0, "{told:?}");
        for event in told {
            assert!(narrate(game, &event).is_none_or(|line| !line.text.is_empty()));
            if matches!(event, Event::PhaseEnded { .. }) {
                assert_no_overlap(game);
            }
        }
    }
    panic!("seed {} never ended", game.setup.seed);
}

#[test]
fn random_commands_never_panic_and_a_refused_one_changes_nothing() {
    let mut asked = Vec::new();
    for (seed, level) in (0..24).zip(horde_levels().iter().cycle()) {
        play_at_random(&mut asking_everything(level, seed), |game, _| {
            if let Waiting::Answer(question) = game.waiting() {
                assert!(question.text(game).ends_with('?'));
                assert!(
                    question
                        .answers(game)
                        .iter()
                        .all(|answer| game.check(&Command::Answer(answer.0)).is_ok())
                );
                asked.push(question.topic);
            }
        });
    }
    assert!(
        [
            Topic::Overwatch,
            Topic::LookOutSir,
            Topic::GoToGround,
            Topic::CombatTactics
        ]
        .iter()
        .all(|topic| asked.contains(topic))
    );
}

#[test]
fn any_profile_can_fight_for_either_side() {
    let force = [
        "1 tervigon",
        "2 ymgarl",
        "2 biovore",
        "1 harpy",
        "1 spore-mine",
        "2 zoanthrope",
        "1 swarmlord with 2 tyrant-guard",
        "2 lictor",
        "2 venomthrope",
    ];
    let waves = [
        "2 dreadnought",
        "5 tactical with 1 captain",
        "3 sniper-scout + 2 spore-mine",
        "2 harpy + 3 terminator",
    ];
    let file = LevelFile {
        force: force
            .map(|models| level::Squad {
                places: Vec::new(),
                name: String::new(),
                models: models.parse().unwrap(),
            })
            .to_vec(),
        waves: vec![
            waves
                .map(|cell| cell.to_owned().try_into().unwrap())
                .to_vec(),
        ],
        ..LevelFile::last_stand()
    };
    let level = Arc::new(Level::new(file).unwrap());
    for seed in 0..12 {
        let mut game = asking_everything(&level, seed);
        game.setup.defender = Seat::ALL[seed as usize / 4];
        play_at_random(&mut game, |_, _| {});
        assert!(!game.tally.deaths.is_empty());
    }
}

#[test]
fn what_is_offered_is_accepted() {
    for seed in 0..6 {
        play_at_random(&mut asking_everything(&MISSION, seed), |game, command| {
            assert!(
                judged(game).is_none_or(|advice| game.check(&advice).is_ok()),
                "{:?}",
                judged(game)
            );
            match *command {
                Command::MoveSquad { grabbed, to } => {
                    let (preview, mut after) = (
                        preview::of_move(game, grabbed, to, false).unwrap(),
                        game.clone(),
                    );
                    after.apply(command, &mut Events::muted()).unwrap();
                    assert!(
                        preview.plan.needs_roll
                            || preview
                                .ghosts
                                .iter()
                                .all(|ghost| after[ghost.model].spot == ghost.spot)
                    );
                }
                Command::Shoot(ref volley) => assert!(
                    (0.0..=1.000_001)
                        .contains(&preview::of_volley(game, volley).chain.chance_of_none)
                ),
                Command::Charge { unit, target } => {
                    assert!(preview::of_charge(game, unit, target).unwrap().chance > 0.0)
                }
                _ => {}
            }
        });
    }
}

#[test]
fn a_suggested_move_takes_the_model_that_it_names_to_the_floor_that_it_names() {
    let mut climbs = 0;
    for seed in 0..40 {
        play_at_random(&mut asking_everything(&MISSION, seed), |game, _| {
            let Some(advice) = judged(game) else {
                return;
            };
            let mut after = game.clone();
            assert_eq!(after.apply(&advice, &mut Events::muted()), Ok(()));
            if let Command::MoveSquad { grabbed, to } = advice {
                assert_eq!(after[grabbed].spot.floor, to.floor, "seed {seed}");
                climbs += u32::from(game[grabbed].spot.floor != to.floor);
            }
        });
    }
    assert!(climbs > 20, "{climbs}");
}

#[test]
fn no_order_of_the_computers_is_refused_on_any_level() {
    let generated = (0..12).map(|seed| {
        let file = generator::surprise(&LevelFile::last_stand(), seed);
        Arc::new(Level::new(file).unwrap())
    });
    for level in horde_levels().into_iter().chain(generated) {
        for (seed, defender) in (0..6).zip([Seat::Hold, Seat::Tactician].into_iter().cycle()) {
            let setup = Setup {
                seed,
                defender,
                max_rounds: Some(12),
                ..Setup::default()
            };
            let mut game = Game::new(level.clone(), setup);
            while let Some(command) = game.automatic() {
                game.apply(&command, &mut Events::muted()).unwrap();
            }
            assert_eq!(game.tally.refused, 0, "{}, seed {seed}", level.id);
        }
    }
}

#[test]
fn a_refused_order_of_the_computers_is_counted_and_told() {
    let (scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 termagant", 20.0);
    let (mut game, mut events) = (scene.game, Events::recording());
    let too_far = Command::Shoot(Volley::new(brood, squad));
    assert_eq!(game.apply_or_forfeit(&too_far, &mut events), Ok(()));
    assert_eq!((game.tally.refused, game[brood].turn.passed), (1, true));
    assert!(matches!(&events.take()[..], [Event::Remark(why)] if why.contains("beyond the reach")));
}

#[test]
fn saving_and_loading_at_any_step_changes_nothing_that_follows() {
    for seed in [1, 2] {
        let mut game = asking_everything(&MISSION, seed);
        let (mut twin, mut steps) = (game.clone(), 0);
        play_at_random(&mut game, |game, command| {
            steps += 1;
            if steps % 7 == 0 || game.question.is_some() || game.free_move().is_some() {
                twin = reloaded(&twin);
                assert_eq!(snapshot(&twin), snapshot(game));
            }
            twin.apply(command, &mut Events::muted()).unwrap();
        });
        assert_eq!(snapshot(&twin), snapshot(&game));
    }
}

#[test]
fn a_stand_in_can_take_over_at_any_moment() {
    let mut steps = 0;
    play_at_random(&mut asking_everything(&MISSION, 4), |game, _| {
        steps += 1;
        if steps % 11 == 0 || game.moving.is_some() {
            let (mut game, mut events) = (game.clone(), Events::muted());
            game.apply(&Command::TakeSeat(Seat::ALL[1 + steps % 2]), &mut events)
                .unwrap();
            for _ in 0..8 {
                assert!(game.automatic().map_or(game.is_over(), |command| {
                    game.apply(&command, &mut events).is_ok()
                }));
            }
        }
    });
}

#[test]
fn a_damaged_game_is_refused() {
    let sound = Game::new(MISSION.clone(), Setup::default());
    let damage: [fn(&mut Game); 5] = [
        |game| game.models[3].unit = UnitId(99),
        |game| game.models[3].spot.at.x = 1e9,
        |game| game.units[1].models.push(ModelId(99)),
        |game| game.rosters[1].push(UnitId(1)),
        |game| game.agenda.push_back(Task::Burst(ModelId(99))),
    ];
    for (case, damage) in damage.into_iter().enumerate() {
        let mut game = sound.clone();
        damage(&mut game);
        assert!(rules::soundness::validate(&game).is_err(), "case {case}");
    }
}
