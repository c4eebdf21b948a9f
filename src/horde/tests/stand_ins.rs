//! The computer's own defenders, and the attackers' answers to them.

use super::*;
use crate::horde::muster::{self, Force, List};
use crate::table::Dice;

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
        let advice = Some(ai::stand_ins::command(&scene.game, Seat::Tactician));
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
        let advice = Some(ai::stand_ins::command(&scene.game, Seat::Tactician));
        assert_eq!(advice == Some(Command::Answer(Answer::Yes)), is_safe);
    }
}

/// Plays the defenders' orders of this phase, and gives them.
fn orders(scene: &mut Scene, seat: Seat) -> Vec<Command> {
    let mut given: Vec<Command> = Vec::new();
    loop {
        let command: Command = advice(scene, seat).bare().clone();
        if command == Command::Done && matches!(scene.game.waiting(), Waiting::Orders(_)) {
            return given;
        }
        scene.game.apply(&command, &mut Events::muted()).unwrap();
        given.push(command);
        assert!(given.len() < 100, "{given:?}");
    }
}

fn deployed(name: &str) -> Scene {
    let force: Option<&Force> = Force::ready_made().iter().find(|force| force.name == name);
    let level: Level = muster::fielded(&MISSION, Some(force.unwrap()), None).unwrap();
    let mut scene: Scene = Scene {
        game: Game::new(Arc::new(level), Setup::default()),
        told: Vec::new(),
    };
    orders(&mut scene, Seat::Tactician);
    scene
}

/// A loaded transport that points north, and an enemy ahead of it.
fn convoy(phase: Phase, hull: &str, squad: &str, enemy: &str, y: f32) -> (Scene, UnitId, UnitId) {
    let mut scene: Scene = Scene::bare(Defender, phase);
    let transport: UnitId = scene.put(Defender, hull, &[spot(0.0, -10.0, 0)]);
    let unit: UnitId = scene.file(Defender, squad, 10.0, 0.0);
    rules::roster::seat(&mut scene.game, unit, Some(transport));
    scene.file(Attacker, enemy, 0.0, y);
    (scene, transport, unit)
}

#[test]
fn the_tactician_loads_transports_combines_squads_and_matches_leaders_to_them() {
    assert_eq!(deployed("Armoured Spearhead").game.riders().len(), 2);
    let platoon: Game = deployed("Line Platoon").game;
    assert!(platoon.units(Defender).any(|unit| unit.models.len() > 15));
    let strike: Game = deployed("First Strike").game;
    let led: &Unit = strike
        .units(Defender)
        .find(|unit| unit.rules.has(Rule::Litanies))
        .unwrap();
    assert!(strike.all_have(led.id, Rule::Jump));
}

#[test]
fn a_transport_drives_until_its_squad_is_in_range_and_then_lets_it_out() {
    let (mut scene, transport, unit) = convoy(
        Phase::Movement,
        "1 razorback",
        "5 tactical",
        "2 necron-warrior",
        21.0,
    );
    let given: Vec<Command> = orders(&mut scene, Seat::Tactician);
    assert!(matches!(given[0], Command::MoveSquad { .. }), "{given:?}");
    assert_eq!(scene.game[transport].pace, Pace::Combat);
    let (mut scene, ..) = convoy(
        Phase::Movement,
        "1 razorback",
        "5 tactical",
        "2 necron-warrior",
        10.0,
    );
    orders(&mut scene, Seat::Tactician);
    assert_eq!(scene.game[unit].aboard, None);
}

#[test]
fn passengers_fire_from_fire_points() {
    for seat in [Seat::Hold, Seat::Tactician] {
        let (mut scene, _, unit) = convoy(
            Phase::Shooting,
            "1 chimera",
            "5 guardsman",
            "12 ork-boy",
            5.0,
        );
        let fires =
            |command: &Command| matches!(command, Command::Shoot(volley) if volley.unit == unit);
        assert!(orders(&mut scene, seat).iter().any(fires));
    }
}

#[test]
fn a_tank_turns_its_front_to_the_guns_and_keeps_its_own_steady() {
    for seat in [Seat::Hold, Seat::Tactician] {
        let mut scene: Scene = Scene::bare(Defender, Phase::Movement);
        let tank: UnitId = scene.put(Defender, "1 chimera", &[spot(0.0, 0.0, 0)]);
        scene.put(Attacker, "1 hormagaunt", &[spot(-19.0, 0.0, 0)]);
        scene.put(Attacker, "1 loota", &[spot(20.0, 0.0, 0)]);
        orders(&mut scene, seat);
        assert_eq!(
            (scene.game[scene.first(tank)].facing, scene.game[tank].pace),
            (90.0, Pace::Still)
        );
    }
}

#[test]
fn a_tank_with_little_to_fire_makes_smoke_or_repairs() {
    let mut scene: Scene = Scene::bare(Defender, Phase::Shooting);
    let unit: UnitId = scene.put(Defender, "1 rhino", &[spot(0.0, -15.0, 0)]);
    scene.file(Attacker, "3 loota", 0.0, 15.0);
    assert_eq!(advice(&mut scene, Seat::Hold), Command::Smoke { unit });
    scene.unit(unit).immobilised = true;
    assert_eq!(
        advice(&mut scene, Seat::Tactician),
        Command::Repair { unit }
    );
}

#[test]
fn a_machine_spirit_fires_a_second_volley() {
    let mut scene: Scene = Scene::bare(Defender, Phase::Shooting);
    scene.put(Defender, "1 land-raider", &[spot(0.0, 0.0, 0)]);
    scene.put(Attacker, "1 tervigon", &[spot(-15.0, 0.0, 0)]);
    scene.put(Attacker, "1 tervigon", &[spot(15.0, 0.0, 0)]);
    let given: Vec<Command> = orders(&mut scene, Seat::Hold);
    assert_eq!(
        given
            .iter()
            .filter(|command| matches!(command, Command::Shoot(_)))
            .count(),
        2
    );
}

#[test]
fn a_tank_shocks_only_those_who_may_break() {
    for (enemy, shocks) in [("12 gretchin", true), ("12 shoota-boy", false)] {
        let mut scene: Scene = Scene::bare(Defender, Phase::Movement);
        scene.put(Defender, "1 rhino", &[spot(0.0, 0.0, 0)]);
        scene.file(Attacker, enemy, 0.0, 6.0);
        let advice: Command = advice(&mut scene, Seat::Tactician);
        assert_eq!(
            matches!(advice, Command::TankShock { .. }),
            shocks,
            "{enemy}"
        );
    }
}

#[test]
fn officers_give_their_orders_before_anybody_fires() {
    for seat in [Seat::Hold, Seat::Tactician] {
        let (mut scene, unit, _) =
            Scene::facing(Defender, Phase::Shooting, "8 guardsman", "10 ork-boy", 10.0);
        let officer: UnitId = scene.file(Defender, "1 platoon-commander", 3.0, 0.0);
        assert_eq!(
            advice(&mut scene, seat),
            Command::Direct {
                officer,
                unit,
                order: Directive::RankFire
            }
        );
    }
}

#[test]
fn a_heavy_weapon_with_a_shot_stands_where_a_rifle_would_give_ground() {
    for (squad, stands) in [("2 weapon-team", true), ("4 guardsman", false)] {
        let (mut scene, unit, _) =
            Scene::facing(Defender, Phase::Movement, squad, "5 ork-boy", 15.0);
        assert_eq!(
            advice(&mut scene, Seat::Tactician) == Command::Pass { unit },
            stands,
            "{squad}"
        );
    }
}

#[test]
fn a_melta_gun_picks_armour_from_a_crowd() {
    let mut scene: Scene = Scene::bare(Defender, Phase::Shooting);
    let unit: UnitId = scene.put(Defender, "1 venerable", &[spot(0.0, 0.0, 0)]);
    scene.file(Attacker, "5 gretchin", -5.0, 6.0);
    let dread: UnitId = scene.file(Attacker, "1 deff-dread", 5.0, 8.0);
    assert_eq!(
        advice(&mut scene, Seat::Tactician),
        Command::Shoot(Volley::new(unit, dread))
    );
}

#[test]
fn a_melta_gun_walks_into_range_of_a_monster() {
    let mut file: LevelFile = LevelFile::bare_table();
    file.profiles.push(army::Profile {
        id: "gunner".into(),
        weapons: vec!["meltagun".into()],
        ..BARE.catalogue[profile("guard-veteran")].clone()
    });
    let level: Arc<Level> = Arc::new(Level::new(file).unwrap());
    let mut scene: Scene = Scene::on(&level, Defender, Phase::Movement);
    let mut put = |side: Side, id: &str, y: f32| {
        rules::roster::enlist(
            &mut scene.game,
            side,
            id,
            &[(level.catalogue.profile_id(id).unwrap(), spot(0.0, y, 0))],
        )
    };
    let (unit, monster): (UnitId, UnitId) = (
        put(Defender, "gunner", -6.0),
        put(Attacker, "tervigon", 12.0),
    );
    orders(&mut scene, Seat::Tactician);
    assert!(scene.game.distance(unit, monster) <= 12.0);
}

#[test]
fn troops_who_are_made_for_it_go_out_to_meet_the_enemy() {
    for (squad, gap, kind) in [
        ("10 ork-boy", 11.0, MoveKind::Move),
        ("5 assault-marine", 16.0, MoveKind::Jump),
    ] {
        let (mut scene, unit, enemy) =
            Scene::facing(Defender, Phase::Movement, squad, "5 hormagaunt", gap);
        let given: Vec<Command> = orders(&mut scene, Seat::Tactician);
        assert!(
            matches!(&given[0], Command::Move(order) if order.kind == kind),
            "{given:?}"
        );
        assert!(scene.game.distance(unit, enemy) < 6.0);
    }
}

#[test]
fn the_tactician_calls_the_waaagh_for_a_long_charge() {
    let (mut scene, unit, _) =
        Scene::facing(Defender, Phase::Assault, "10 nob", "5 hormagaunt", 7.5);
    scene.game.round = 2;
    assert_eq!(
        advice(&mut scene, Seat::Tactician),
        Command::Waaagh { unit }
    );
}

#[test]
fn an_attacker_challenges_where_he_gains_and_hides_from_a_better() {
    for (marines, orks, issues) in [
        (
            "1 captain with 3 guardsman",
            "1 klaw-warboss with 3 ork-boy",
            true,
        ),
        (
            "1 captain with 3 tactical",
            "1 klaw-nob with 3 ork-boy",
            false,
        ),
    ] {
        let (mut scene, ..) = Scene::brawl(marines, orks);
        scene.fight(&[]);
        assert_eq!(
            scene.game.waiting(),
            Waiting::Attacker(Choice::Duel { from: None })
        );
        let answer: Command = scene.game.unexplained().unwrap();
        assert_eq!(answer != Command::Answer(Answer::No), issues, "{orks}");
    }
}

#[test]
fn only_a_model_with_a_fair_chance_stands_before_a_tank() {
    for (mob, stands) in [("11 tankbusta", true), ("11 shoota-boy", false)] {
        let mut scene: Scene = Scene::bare(Defender, Phase::Movement);
        let unit: UnitId = scene.put(Defender, "1 hellhound", &[spot(0.0, 0.0, 0)]);
        scene.file(Attacker, mob, 0.0, 6.0);
        let shock: Command = Command::TankShock {
            unit,
            toward: Vector::new(0.0, 6.0),
        };
        scene.game.apply(&shock, &mut Events::muted()).unwrap();
        let answer: Command = scene.game.unexplained().unwrap();
        assert_eq!(
            matches!(answer, Command::Answer(Answer::Model(_))),
            stands,
            "{mob}"
        );
    }
}

#[test]
fn any_force_plays_any_horde_without_a_refusal() {
    const MOST_COMMANDS: usize = 5000;
    for seed in 0..12 {
        let list: &List = &List::built_in()[seed % List::built_in().len()];
        let force: Force = Force::random(list, 600, &mut Dice::new(seed as u64));
        let level: Level =
            muster::fielded(&MISSION, Some(&force), Some(&Force::hordes()[seed % 3])).unwrap();
        let setup: Setup = Setup {
            seed: seed as u64,
            defender: if seed % 5 == 0 {
                Seat::Hold
            } else {
                Seat::Tactician
            },
            start_round: 3,
            max_rounds: Some(6),
            ..Setup::default()
        };
        let mut game: Game = Game::new(Arc::new(level), setup);
        for _ in 0..MOST_COMMANDS {
            let Some(command) = game.automatic() else {
                break;
            };
            let result = game.apply(&command, &mut Events::muted());
            assert_eq!(result, Ok(()), "{command:?} in game {seed}");
        }
        assert!(game.is_over() && game.tally.refused == 0, "game {seed}");
    }
}
