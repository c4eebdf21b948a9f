//! The rivals' styles, and what they learn.

use super::creature_of_habit::{play, wins};
use super::*;
use crate::dogfight::ai::reading::Reading;
use crate::dogfight::words::Debrief;
use crate::table::History;

const RIVALS: [PilotLevel; 4] = [
    PilotLevel::Jouster,
    PilotLevel::Flanker,
    PilotLevel::Blocker,
    PilotLevel::Sniper,
];

/// A person's X-wing has yet to set its first dial against a rival who knows this much.
fn planning(rival: PilotLevel, dossier: Dossier) -> History<Game> {
    let seats = BySide {
        south: Seat::Person,
        north: Seat::Computer(rival),
    };
    let mut history = History::new(Game::new(
        training_sim(),
        Setup {
            seats,
            dossier,
            ..Setup::default()
        },
    ));
    while history.game().waiting() != Waiting::Dials(Side::South) {
        let game = history.game();
        let command = game
            .automatic()
            .or_else(|| game.advice(PilotLevel::Veteran));
        history
            .step(command.unwrap(), &mut Events::muted())
            .unwrap();
    }
    history
}

fn set_dial(history: &mut History<Game>, maneuver: Maneuver) {
    let dial = DialSetting {
        ship: ShipId(0),
        maneuver,
        thought: None,
    };
    history
        .step(Command::SetDials(vec![dial]), &mut Events::muted())
        .unwrap();
}

fn play_round(history: &mut History<Game>) {
    while history.game().round() == 1 {
        let game = history.game();
        let command = game
            .automatic()
            .or_else(|| game.advice(PilotLevel::Veteran));
        history
            .step(command.unwrap(), &mut Events::muted())
            .unwrap();
    }
}

#[test]
fn a_cue_goes_by_the_nearest_enemy_and_stress_comes_first() {
    let mut battle = planning(PilotLevel::Jouster, Dossier::default())
        .game()
        .battle()
        .clone();
    battle.ships[0].pose = (0.0, 0.0, 0.0).into();
    battle.ships[2].pose = (400.0, 400.0, 0.0).into();
    for (enemy, cue) in [
        ((0.0, -200.0, 0.0), Cue::Chased),
        ((0.0, -200.0, 180.0), Cue::Passed),
        ((0.0, 200.0, 180.0), Cue::HeadOn),
        ((0.0, 200.0, 0.0), Cue::Chasing),
        ((-400.0, 400.0, 0.0), Cue::Far),
    ] {
        battle.ships[1].pose = enemy.into();
        assert_eq!(Cue::of(&battle, &battle.ships[0]), cue);
    }
    battle.ships[0].stress = 1;
    assert_eq!(Cue::of(&battle, &battle.ships[0]), Cue::Stressed);
}

#[test]
fn a_dial_is_noted_only_once_it_is_revealed() {
    let (mut history, dial) = (
        planning(PilotLevel::Jouster, Dossier::default()),
        Maneuver::new(1, BankLeft),
    );
    set_dial(&mut history, dial);
    assert_eq!(Reading::of(&history).dossier.sightings, []);
    play_round(&mut history);
    let seen = Sighting {
        cue: Cue::Far,
        reply: Reply::Left,
        dial,
        times: 1,
    };
    assert_eq!(Reading::of(&history).dossier.sightings, [seen]);
}

#[test]
fn a_rival_expects_a_habit_says_so_and_is_fooled_when_it_is_broken() {
    let usual = Maneuver::new(1, BankLeft);
    let sightings = vec![Sighting {
        cue: Cue::Far,
        reply: Reply::Left,
        dial: usual,
        times: 12,
    }];
    let round = |pilot| {
        let mut history = planning(
            pilot,
            Dossier {
                games: 4,
                sightings: sightings.clone(),
            },
        );
        set_dial(&mut history, Maneuver::new(4, Straight));
        play_round(&mut history);
        (
            Reading::of(&history).guesses[0].expected,
            Debrief::of(&history),
        )
    };
    let (expected, debrief) = round(PilotLevel::Blocker);
    assert_eq!((expected.maneuver, expected.habit), (usual, Some(Cue::Far)));
    let Debrief { read, fooled, .. } = debrief.unwrap();
    assert_eq!(read[0], "On the approach, you break left: 12 times in 13.");
    assert!(
        fooled[0].contains("flew a straight 4, not the left bank 1"),
        "{fooled:?}"
    );

    let (expected, debrief) = round(PilotLevel::Ace);
    assert_eq!((expected.habit, debrief), (None, None));
    assert_ne!(expected.maneuver, usual);
}

#[test]
fn each_rival_gives_reasons_in_its_own_style_and_in_no_other() {
    let styles = [
        [Aim::Joust, Aim::NextPass],
        [Aim::GoWide, Aim::Flank],
        [Aim::Rush, Aim::Crowd],
        [Aim::Wait, Aim::StandOff],
    ];
    for (rival, own) in RIVALS.into_iter().zip(styles) {
        let history = play(&training_sim(), rival, &Dossier::default(), 1);
        let events = history.steps().iter().flat_map(|step| &step.events);
        let aims = Vec::from_iter(events.filter_map(|event| match event.what {
            Happening::Flew {
                cause: Cause::Dial(Some(thought)),
                ..
            } => Some(thought.aim),
            _ => None,
        }));
        for style in styles {
            assert_eq!(
                aims.iter().any(|aim| style.contains(aim)),
                style == own,
                "{rival:?}"
            );
        }
    }
}

#[test]
fn every_rival_sets_up_any_squad_on_either_side() {
    for (seed, rival) in (0..40).zip(RIVALS.into_iter().cycle()) {
        let mut game = random_game(seed, seats(rival, rival), 1);
        while !matches!(game.waiting(), Waiting::Dials(_) | Waiting::Over) {
            let command = game.automatic().unwrap();
            assert_eq!(game.apply(&command, &mut Events::muted()), Ok(()), "{seed}");
        }
    }
}

#[test]
#[ignore = "a measurement: over 3,000 games"]
fn ten_games_against_fixed_habits_are_worth_five_points() {
    let rows = RIVALS.map(|rival| wins(&training_sim(), rival, 1001, 8));
    for (rival, [fresh, taught]) in RIVALS.into_iter().zip(rows) {
        println!(
            "{}: {fresh:.1}% fresh, {taught:.1}% after ten games",
            rival.id()
        );
    }
    let gains = rows.map(|[fresh, taught]| taught - fresh);
    assert!(gains.iter().sum::<f64>() / 4.0 >= 5.0, "{gains:?}");
}
