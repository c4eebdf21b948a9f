//! The computer's own Marines.

use super::*;

fn finished(seat: Seat, seed: u64, events: &mut Events) -> Game {
    let mut game = Game::new(
        MISSION.clone(),
        Setup {
            seed,
            defender: seat,
            ..Setup::default()
        },
    );
    while let Some(command) = game.automatic() {
        game.apply(&command, events).unwrap();
    }
    game
}

fn advice(scene: &mut Scene, seat: Seat) -> Command {
    scene.game.setup.defender = seat;
    scene.game.automatic().unwrap()
}

#[test]
fn the_tactician_outlasts_hold() {
    let rounds = |seat| {
        (0..60)
            .map(|seed| {
                finished(seat, seed, &mut Events::muted())
                    .tally
                    .rounds_survived
            })
            .sum::<u32>()
    };
    let (hold, tactician) = (rounds(Seat::Hold), rounds(Seat::Tactician));
    assert!(tactician > hold + 15, "{tactician} against {hold}");
}

#[test]
fn hold_never_moves_of_its_own_will() {
    let mut events = Events::recording();
    let game = finished(Seat::Hold, 3, &mut events);
    let walks = |event: &Event| matches!(event, Event::Moved { unit, kind: MoveKind::Move | MoveKind::Run | MoveKind::Charge, .. } if game[*unit].side == Defender);
    assert!(game.tally.kills > 0 && !events.take().iter().any(walks));
}

#[test]
fn a_game_is_the_same_told_or_untold() {
    for seat in [Seat::Hold, Seat::Tactician] {
        let [told, untold] =
            [Events::recording(), Events::muted()].map(|mut events| finished(seat, 5, &mut events));
        assert_eq!((&told.models, &told.dice), (&untold.models, &untold.dice));
    }
}

#[test]
fn hold_fires_for_points_and_the_tactician_at_the_threat() {
    let (mut scene, squad, gaunts) = Scene::facing(
        Defender,
        Phase::Shooting,
        "5 terminator",
        "10 hormagaunt",
        9.0,
    );
    let biovores = scene.file(Attacker, "3 biovore", 15.0, 10.0);
    assert_eq!(
        advice(&mut scene, Seat::Hold),
        Command::Shoot(Volley::new(squad, biovores))
    );
    assert_eq!(
        advice(&mut scene, Seat::Tactician),
        Command::Shoot(Volley::new(squad, gaunts))
    );
}

#[test]
fn hold_throws_a_krak_grenade_when_it_beats_a_bolter() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 hive-guard", 7.0);
    let grenade = Some(weapon("krak-grenade"));
    assert_eq!(
        advice(&mut scene, Seat::Hold),
        Command::Shoot(Volley {
            grenade,
            ..Volley::new(squad, brood)
        })
    );
}

#[test]
fn the_tactician_charges_only_what_it_would_beat() {
    for (roster, charges) in [("3 warrior", true), ("20 toxic-genestealer", false)] {
        let (mut scene, unit, target) =
            Scene::facing(Defender, Phase::Assault, "5 terminator", roster, 3.0);
        assert_eq!(
            advice(&mut scene, Seat::Tactician) == Command::Charge { unit, target },
            charges,
            "{roster}"
        );
    }
}

#[test]
fn the_tactician_climbs_away_from_a_charge() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
    let unit = scene.put(Defender, "1 captain", &[spot(-4.0, 0.0, 0)]);
    scene.put(Attacker, "1 genestealer", &[spot(6.0, 0.0, 0)]);
    assert_eq!(
        advice(&mut scene, Seat::Tactician),
        Command::RollTerrain { unit }
    );
    scene.command(Command::RollTerrain { unit }, &[6, 6]);
    assert!(
        matches!(advice(&mut scene, Seat::Tactician), Command::MoveSquad { to, .. } if to.floor > 0)
    );
}

#[test]
fn no_base_of_the_default_deployment_hides_another() {
    let game = Game::new(MISSION.clone(), Setup::default());
    let crowd = game.crowd();
    let hides = |base: &formation::Base| {
        crowd
            .bases()
            .iter()
            .any(|other| other.id != base.id && other.gap(base) < -0.01)
    };
    assert!(!crowd.bases().iter().any(hides));
}

#[test]
fn the_tactician_does_not_duel_a_lone_monster_that_its_fists_would_maul() {
    for (marines, duels) in [
        ("1 terminator-sergeant with 5 terminator", false),
        ("1 sergeant with 1 tactical", true),
    ] {
        let (mut scene, ..) = Scene::brawl(marines, "1 tervigon");
        scene.order(Topic::Challenge, Standing::Ask);
        scene.fight(&[]);
        let Waiting::Answer(question) = scene.game.waiting() else {
            panic!("no challenge was offered");
        };
        assert!(question.text(&scene.game).contains("nothing to strike"));
        let advice = ai::suggest(&scene.game);
        assert_eq!(advice != Some(Command::Answer(Answer::No)), duels);
    }
}

#[test]
fn the_tactician_does_not_fall_back_toward_a_near_edge_and_the_question_warns_of_it() {
    for (north, is_safe) in [(0.0, true), (20.0, false)] {
        let (mut scene, squad, _) = Scene::brawl("2 tactical", "2 hormagaunt");
        for model in &mut scene.game.models {
            model.spot.at.y -= north;
        }
        let question = Question::new(Topic::CombatTactics, squad, None);
        assert_eq!(question.text(&scene.game).contains("The edge"), !is_safe);
        scene.game.question = Some(question);
        let advice = ai::suggest(&scene.game);
        assert_eq!(advice == Some(Command::Answer(Answer::Yes)), is_safe);
    }
}
