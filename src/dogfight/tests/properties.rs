//! What must hold in every game, whoever plays it and however badly.

use super::*;
use crate::dogfight::dice::{Modifier, Picked};
use crate::dogfight::state::Reason;

fn json(game: &Game) -> String {
    serde_json::to_string(game).unwrap()
}

/// A veteran's flying, so that there is a fight, with any of the options at every prompt.
fn wayward(game: &Game, dice: &mut Dice) -> Option<Command> {
    match game.waiting() {
        Waiting::Choice(prompt) => {
            let declines = prompt.options.last() == Some(&Choice::Pass) && dice.pick(4) > 0;
            Some(Command::Choose(
                prompt.options[dice.pick(prompt.options.len() - usize::from(declines))],
            ))
        }
        _ => game.advice(PilotLevel::Veteran),
    }
}

fn nonsense(dice: &mut Dice) -> Command {
    let ship = ShipId(dice.pick(20) as u8);
    let number = [0.0, 19.0, -431.0, 1e30, f32::NAN, f32::NEG_INFINITY][dice.pick(6)];
    let maneuver = Maneuver::new(dice.pick(8) as u8, Bearing::ALL[dice.pick(6)]);
    let card = UpgradeCard::all().nth(dice.pick(39)).unwrap();
    let choices = [
        Choice::Accept,
        Choice::Ship(ship),
        Choice::Fly(maneuver),
        Choice::Card(Card::Upgrade(card)),
        Choice::Act(Action::Lock(ship)),
        Choice::Act(Action::Boost(maneuver.bearing)),
        Choice::Act(Action::Card(Card::Upgrade(card))),
        Choice::Act(roll(Hand::Left, number)),
        Choice::attack(ship, Arms::Secondary(card)),
        Choice::Modify {
            modifier: Modifier::LOCK,
            dice: Picked(dice.pick(64) as u16),
        },
    ];
    let choice = choices[dice.pick(choices.len())];
    let seat = [
        Seat::Person,
        Seat::CHART,
        Seat::Computer(PilotLevel::Veteran),
    ][dice.pick(3)];
    match dice.pick(12) {
        0 => Command::Step,
        1 => Command::Deploy {
            ship,
            pose: (number, dice.between(-500.0, 500.0), number).into(),
        },
        2 => Command::SetDials(vec![DialSetting::new(ship, maneuver)]),
        3 => Command::Sit {
            side: Side::BOTH[dice.pick(2)],
            seat,
        },
        4 => Command::Decide(choice, Reason::Helps),
        _ => Command::Choose(choice),
    }
}

fn assert_orderly(battle: &Battle) {
    for ship in battle.flying() {
        assert!(ship.base().is_on(battle.board()) && ship.shields <= ship.full_shields());
        assert!(
            battle
                .flying()
                .all(|other| other.id == ship.id || !other.base().overlaps(&ship.base()))
        );
        assert!(
            ship.touching.iter().all(
                |&other| battle[other].touching.contains(&ship.id) && battle[other].is_flying()
            )
        );
        assert!(ship.locks.iter().all(|&target| battle[target].is_alive()));
        assert!(ship.hull() > 0 || battle.phase != Phase::Planning);
    }
}

#[test]
fn every_option_is_accepted_and_worded_and_the_table_stays_orderly() {
    for seed in 0..40 {
        let (mut game, dice) = (
            random_game(seed, BySide::from_fn(|_| Seat::Person), 12),
            &mut Dice::new(seed),
        );
        let mut events = Events::recording();
        while let Some(command) = wayward(&game, dice) {
            if let Waiting::Choice(prompt) = game.waiting() {
                let mut labels = Vec::new();
                assert!(
                    (prompt.options.len() > 1
                        || matches!(prompt.options, [Choice::Act(Action::Roll { .. })]))
                        && !words::question(game.battle(), &prompt).text.is_empty()
                );
                for &choice in prompt.options {
                    game.clone()
                        .apply(&Command::Choose(choice), &mut Events::muted())
                        .unwrap();
                    let label = words::label(game.battle(), &prompt, choice);
                    assert!(!labels.contains(&label), "{label:?} twice in {prompt:?}");
                    labels.push(label);
                }
            }
            game.apply(&command, &mut events).unwrap();
            assert_orderly(game.battle());
            assert_eq!(game.validate(), Ok(()));
        }
        let lines = events
            .take()
            .into_iter()
            .filter_map(|event| narrate(&event, game.battle()));
        assert!(lines.count() > 20);
    }
}

#[test]
fn a_refused_command_changes_nothing_and_none_panics() {
    for seed in 0..6 {
        let (mut game, dice) = (
            random_game(seed, BySide::default(), 6),
            &mut Dice::new(seed),
        );
        while let Some(command) = wayward(&game, dice) {
            game.apply(&command, &mut Events::muted()).unwrap();
            let before = json(&game);
            let refused = (0..8).all(|_| {
                game.apply(&nonsense(dice), &mut Events::recording())
                    .is_err()
            });
            assert!(!refused || json(&game) == before);
            assert_orderly(game.battle());
        }
    }
}

#[test]
fn saving_and_loading_at_every_step_changes_nothing() {
    for seed in 0..4 {
        let mut game = random_game(
            seed,
            seats(PilotLevel::Veteran, PilotLevel::LADDER[seed as usize % 2]),
            7,
        );
        let mut loaded = game.clone();
        while let Some(command) = game.automatic() {
            loaded = serde_json::from_str::<Game>(&json(&loaded))
                .unwrap()
                .with_level(game.level().clone());
            assert_eq!(
                (loaded.waiting(), loaded.automatic()),
                (game.waiting(), Some(command.clone()))
            );
            game.apply(&command, &mut Events::muted()).unwrap();
            loaded.apply(&command, &mut Events::recording()).unwrap();
        }
        assert_eq!(json(&loaded), json(&game));
    }
}

#[test]
fn a_damaged_save_is_refused_or_plays_on() {
    let (mut refused, mut played) = (0, 0);
    for seed in 0..30 {
        let (mut game, dice) = (
            random_game(seed, seats(PilotLevel::Veteran, PilotLevel::Veteran), 6),
            &mut Dice::new(seed),
        );
        while let Some(command) = game.automatic().filter(|_| game.battle().attack.is_none()) {
            game.apply(&command, &mut Events::muted()).unwrap();
        }
        let saved = json(&game);
        let digits: Vec<_> = saved
            .match_indices(|letter: char| letter.is_ascii_digit())
            .map(|(at, _)| at)
            .collect();
        for _ in 0..10 {
            let (mut damaged, at) = (saved.clone(), digits[dice.pick(digits.len())]);
            damaged.replace_range(at..=at, ["0", "9", "31", "255"][dice.pick(4)]);
            match serde_json::from_str::<Game>(&damaged)
                .ok()
                .filter(|game| game.validate().is_ok())
            {
                Some(mut game) => {
                    play_on(&mut game, &mut Events::recording());
                    played += 1;
                }
                None => refused += 1,
            }
        }
    }
    assert!(refused > 0 && played > 0);
}

#[test]
fn every_level_answers_every_prompt_until_the_game_is_won() {
    let [chart, veteran, ace] = PilotLevel::LADDER;
    for (pair, games) in [
        ((chart, chart), 150),
        ((veteran, chart), 40),
        ((ace, veteran), 2),
        ((chart, ace), 2),
    ] {
        for seed in 0..games {
            let mut game = random_game(seed, seats(pair.0, pair.1), 1000);
            play_on(&mut game, &mut Events::muted());
            assert_eq!(
                game.outcome().unwrap().reason,
                Ending::WipedOut,
                "{pair:?} {seed}"
            );
        }
    }
}

#[test]
fn no_pilot_is_refused_in_a_shipped_level() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let texts = folder.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let levels: Vec<_> = texts
        .filter(|text| text.contains("Dogfight("))
        .map(|text| level(&text))
        .collect();
    assert!(levels.len() >= 3);
    for level in levels {
        for (seed, south) in (0..).zip(PilotLevel::LADDER) {
            for north in PilotLevel::LADDER {
                let seats = seats(south, north);
                let mut game = new_game(level.clone(), seed, seats);
                play_on(&mut game, &mut Events::muted());
                assert!(game.is_over(), "{} {seats:?}", level.id);
            }
        }
    }
}

/// A person can lead a game where no pilot would, and then ask for advice or give up the seat.
#[test]
fn no_advice_is_refused_however_the_game_has_been_played() {
    for seed in 0..60 {
        let mut game = random_game(seed, BySide::from_fn(|_| Seat::Person), 12);
        let dice = &mut Dice::new(seed);
        // The ace takes a hundred times as long.
        let advisers = if seed < 4 { 3 } else { 2 };
        while let Some(command) = wayward(&game, dice) {
            for &level in &PilotLevel::LADDER[..advisers] {
                let advice = game.advice(level).unwrap();
                assert_eq!(game.check(&advice), Ok(()), "{seed} {level:?} {advice:?}");
            }
            game.apply(&command, &mut Events::muted()).unwrap();
        }
    }
}

#[test]
fn a_game_grows_by_no_more_than_its_tally_of_each_round() {
    let numbers = |game: &Game| json(game).matches(',').count();
    for seed in 0..20 {
        let mut game = random_game(seed, BySide::default(), 10_000);
        // Locks, damage cards and a loss for each ship.
        let most = numbers(&game) + 30 * game.battle().ships.len();
        while let Some(command) = game.automatic() {
            game.apply(&command, &mut Events::muted()).unwrap();
            if game.waiting() == Waiting::Step(None) || game.is_over() {
                assert!(numbers(&game) <= most + 2 * game.round() as usize, "{seed}");
            }
        }
    }
}
