use super::*;
use crate::app::play::{Session, testing};
use crate::table::{Players, Rules};
use crate::{dogfight, horde};

/// Lets the computer play up to a round, and calls `after` once each event's line is in the log.
fn watch<G: Played>(
    mut game: G,
    last_round: u32,
    mut after: impl FnMut(&G, &G::Event, &Log),
) -> Log {
    let (mut log, mut step) = (Log::default(), 0);
    while let Some(command) = game.automatic().filter(|_| game.round() <= last_round) {
        let mut events = Events::recording();
        game.apply(&command, &mut events).unwrap();
        step += 1;
        for event in events.take() {
            log.extend(step, game.line(&event));
            after(&game, &event, &log);
        }
    }
    log
}

fn latest(log: &Log) -> String {
    let last = log.entries.last();
    last.map_or_else(String::new, |entry| entry.sentence().whole())
}

/// The sum of the numbers in phrases such as "3 Termagants slain".
fn slain(text: &str) -> usize {
    let phrases = text.split([':', ',', ';']);
    let counts = phrases.filter(|phrase| phrase.ends_with(" slain"));
    counts
        .filter_map(|phrase| phrase.split_whitespace().next()?.parse::<usize>().ok())
        .sum()
}

fn dice(log: &Log) -> usize {
    let details = log.entries.iter().flat_map(Entry::inside);
    details.map(|detail| detail.line.dice.len()).sum()
}

fn horde() -> horde::Game {
    testing::last_stand(horde::Seat::Tactician, 1)
}

#[test]
fn the_hordes_log_counts_each_death_once_as_it_is_shown_and_keeps_every_die() {
    let (mut deaths, mut rolled, mut fights) = (0, 0, 0);
    let log = watch(horde(), 9, |game, event, log| match event {
        horde::Event::Casualty {
            fate: horde::Fate::Slain,
            ..
        } => {
            deaths += 1;
            assert_eq!(
                log.texts().iter().map(|text| slain(text)).sum::<usize>(),
                deaths
            );
        }
        horde::Event::Roll(roll) => rolled += roll.dice.len(),
        horde::Event::Fired {
            unit,
            target,
            weapon,
            overwatch: false,
            ..
        } => {
            let text = latest(log).to_lowercase();
            for name in [&game[*unit].name, &game[*target].name, &game[*weapon].name] {
                assert!(text.contains(&name.to_lowercase()), "{name}: {text}");
            }
        }
        horde::Event::Notice {
            notice: horde::Notice::FightResult { .. },
            ..
        } => fights += 1,
        _ => {}
    });
    assert!(deaths > 20 && fights > 0);
    assert_eq!(dice(&log), rolled);
    let texts = log.texts();
    let told = texts.iter().filter(|text| text.contains(" fought "));
    assert_eq!(told.count(), fights);
}

#[test]
fn a_dogfights_log_has_an_entry_for_each_maneuver_with_its_action_and_for_each_attack() {
    let (mut flights, mut attacks) = (0, 0);
    let game = testing::training_sim(dogfight::PilotLevel::Veteran);
    let log = watch(game, 30, |game, event, log| match event.what {
        dogfight::Happening::Flew { .. } => flights += 1,
        dogfight::Happening::Acted { ship, .. } => {
            let flew = format!("{} flies", game.battle()[ship].name());
            assert!(latest(log).starts_with(&flew), "{}", latest(log));
        }
        dogfight::Happening::Declared(..) => attacks += 1,
        dogfight::Happening::DiceRolled { .. } => {
            assert!(latest(log).contains(" attacks "));
            assert!(!latest(log).contains("lands") && !latest(log).contains("misses"));
        }
        _ => {}
    });
    let count = |verb| {
        log.texts()
            .iter()
            .filter(|text| text.contains(verb))
            .count()
    };
    assert!(attacks > 0);
    assert_eq!((count(" flies "), count(" attacks ")), (flights, attacks));
}

#[test]
fn a_truncated_log_is_as_it_was_even_in_the_middle_of_an_entry() {
    let mut then = std::collections::BTreeMap::new();
    let mut log = watch(horde(), 3, |_, _, log| {
        then.extend(log.lines.last().map(|(step, _)| (*step, log.texts())));
    });
    assert!(log.entries.len() < then.len(), "some entries span steps");
    for (step, texts) in then.into_iter().rev() {
        log.truncate(step);
        assert_eq!(log.texts(), texts);
    }
}

#[test]
fn an_entry_points_at_both_parties_and_a_detail_at_its_own() {
    let mut log = watch(horde(), 9, |_, _, _| {});
    let is_deadly = |entry: &Entry| {
        let text = entry.sentence().whole();
        text.starts_with("Tactical Squad") && text.contains(" fired at ") && slain(&text) > 0
    };
    let volley = log.entries.iter().position(is_deadly).unwrap();
    log.click(volley, 0);
    let all = log.picked().unwrap().1.pieces.clone();
    log.click(volley, 1);
    let own = &log.picked().unwrap().1.pieces;
    assert!(own.len() < all.len() && own.iter().all(|piece| all.contains(piece)));
    log.click(volley, 0);
    assert!(log.picked().is_none());
}

#[test]
fn a_march_enters_the_log_only_once_it_has_been_shown() {
    let (mut session, mut arrivals) = (Session::new(horde()), 0);
    let told = |session: &Session<horde::Game>| {
        let texts = session.log.texts().into_iter();
        texts.filter(|text| text.contains(" came on ")).count()
    };
    while session.game().round() < 3 {
        while let Some(event) = session.next_event(|_, _| true) {
            assert!(told(&session) <= arrivals);
            arrivals += usize::from(matches!(event, horde::Event::Arrived { .. }));
        }
        session.settle();
        let game = session.game();
        session.take_step(game.stage(&game.automatic().unwrap()));
        assert!(told(&session) <= arrivals);
    }
    assert!(arrivals >= 2 && told(&session) == arrivals);
}
