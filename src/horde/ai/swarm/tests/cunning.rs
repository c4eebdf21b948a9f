//! The cunning swarm, in scenes that the script plays differently.

use super::*;
use crate::horde::muster::{Force, fielded};
use crate::horde::rules::cover;
use crate::horde::state::{Duty, Errand, Swarm};

/// The same scene twice: for the script, and for the cunning swarm.
fn both<T>(level: &Arc<Level>, set: impl Fn(&mut Table) -> T) -> (Table, Table, T) {
    let (mut script, mut cunning) = (Table::on(level.clone()), Table::on(level.clone()));
    cunning.game.setup.attacker = Swarm::Cunning;
    set(&mut script);
    let units = set(&mut cunning);
    (script, cunning, units)
}

fn bare() -> Arc<Level> {
    Arc::new(Level::new(LevelFile::bare_table()).unwrap())
}

impl Table {
    fn reasons(&self, of: UnitId) -> String {
        let why = |event: &Event| match event {
            Event::Order { unit, why, .. } if *unit == of => Some(why.clone()),
            _ => None,
        };
        Vec::from_iter(self.heard.iter().filter_map(why)).join(" ")
    }

    fn chargers(&self) -> Vec<UnitId> {
        let charger = |event: &Event| match *event {
            Event::Order {
                unit,
                rule: OrderRule::Charge,
                ..
            } => Some(unit),
            _ => None,
        };
        self.heard.iter().filter_map(charger).collect()
    }
}

/// Marines at the foot of the ruin, and a few Genestealers beyond the north wall.
fn outnumbered(table: &mut Table) -> (UnitId, UnitId) {
    let squad = table.marines("tactical", 10, spot(0.0, -3.0, 0));
    (squad, table.brood("genestealer", 4, 4.0, 17.0))
}

#[test]
fn a_weak_swarm_masses_out_of_sight_but_not_for_ever() {
    let (mut script, mut table, (squad, brood)) = both(&LAST_STAND, outnumbered);
    for _ in 0..2 {
        table.play_turn();
        assert!(
            table.reasons(brood).contains("massing"),
            "{}",
            table.reasons(brood)
        );
        assert!(!cover::unit_sees(&table.game, squad, brood));
        script.play_through(Phase::Shooting);
    }
    assert!(cover::unit_sees(&script.game, squad, brood));
    table.play_turn();
    assert!(
        table.reasons(brood).starts_with("Moving at"),
        "{}",
        table.reasons(brood)
    );
}

#[test]
fn a_swarm_that_has_massed_goes_in() {
    let (_, mut table, (squad, brood)) = both(&LAST_STAND, outnumbered);
    table.play_turn();
    let hiding = table.game.distance(brood, squad);
    let more = table.brood("genestealer", 10, -4.0, 17.0);
    table.play_through(Phase::Shooting);
    assert!(table.game.distance(brood, squad) < hiding - 2.0);
    let along = format!("along with the {}", table.game[more].name);
    assert!(
        table.reasons(brood).contains(&along),
        "{}",
        table.reasons(brood)
    );
}

#[test]
fn a_small_brood_waits_for_a_larger_one_so_that_they_arrive_together() {
    let (mut script, mut table, (squad, van, main)) = both(&LAST_STAND, |table| {
        let squad = table.marines("tactical", 10, spot(0.0, -4.0, 0));
        let van = table.brood("hormagaunt", 6, 4.0, 14.5);
        (squad, van, table.brood("carnifex", 2, -20.0, 16.0))
    });
    let lead = |table: &Table| table.game.distance(main, squad) - table.game.distance(van, squad);
    table.play_through(Phase::Shooting);
    script.play_through(Phase::Shooting);
    assert!(
        table.reasons(van).contains("waits for the Carnifexes"),
        "{}",
        table.reasons(van)
    );
    assert!(
        lead(&table) < 3.0 && lead(&table) < lead(&script) - 3.0,
        "{} {}",
        lead(&table),
        lead(&script)
    );
}

#[test]
fn the_cheap_draw_the_overwatch_before_the_dear_charge() {
    let (mut script, mut table, (cheap, dear)) = both(&bare(), |table| {
        table.marines("tactical", 10, spot(0.0, 0.0, 0));
        let cheap = table.brood("hormagaunt", 8, 0.0, 12.0);
        (cheap, table.brood("genestealer", 10, 0.0, -8.0))
    });
    script.play_turn();
    table.play_turn();
    assert_eq!(script.chargers()[0], dear);
    assert_eq!(table.chargers(), [cheap, dear]);
    assert!(
        table.reasons(cheap).contains("soak up the overwatch"),
        "{}",
        table.reasons(cheap)
    );
    let fired_at = table.heard.iter().filter_map(|event| match event {
        Event::Fired {
            target,
            overwatch: true,
            ..
        } => Some(*target),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(fired_at.collect::<std::collections::BTreeSet<_>>()),
        [cheap]
    );
}

#[test]
fn shooters_charge_to_tie_up_guns_that_they_cannot_kill() {
    let (mut script, mut table, (squad, brood)) = both(&bare(), |table| {
        let squad = table.marines("tactical", 10, spot(0.0, 0.0, 0));
        table.brood("warrior", 1, 0.0, 20.0);
        (squad, table.brood("termagant", 20, 0.0, 8.0))
    });
    script.play_turn();
    table.play_turn();
    assert!(!script.has_charged(brood, squad));
    assert!(table.has_charged(brood, squad));
    assert!(
        table.reasons(brood).contains("to tie up their guns: "),
        "{}",
        table.reasons(brood)
    );
}

#[test]
fn each_killer_passes_the_nearest_target_for_the_one_that_suits_it() {
    let (mut script, mut table, [walker, scouts, monsters, gaunts]) = both(&bare(), |table| {
        [
            table.marines("dreadnought", 1, spot(-4.0, 0.0, 0)),
            table.marines("scout", 5, spot(4.0, 0.0, 0)),
            table.brood("carnifex", 1, 3.0, 10.0),
            table.brood("hormagaunt", 15, -3.0, -11.0),
        ]
    });
    script.play_through(Phase::Movement);
    table.play_through(Phase::Movement);
    assert_eq!(script.target(monsters), Some(scouts));
    assert_eq!(
        [monsters, gaunts].map(|unit| table.target(unit)),
        [Some(walker), Some(scouts)]
    );
    assert!(table.reasons(monsters).contains("of most use there"));
}

#[test]
fn an_upper_floor_is_no_refuge() {
    let (mut script, mut table, (above, brood)) = both(&LAST_STAND, |table| {
        table.marines("terminator", 5, spot(18.0, -18.0, 0));
        (
            table.marines("scout", 5, spot(0.0, 0.0, 1)),
            table.brood("hormagaunt", 15, -9.0, 0.0),
        )
    });
    script.play_through(Phase::Movement);
    table.play_through(Phase::Movement);
    assert_ne!(script.target(brood), Some(above));
    assert_eq!(table.target(brood), Some(above));
}

#[test]
fn errands_that_name_nobody_are_passed_over() {
    let (_, mut table, (squad, brood)) = both(&LAST_STAND, outnumbered);
    table.play_through(Phase::Movement);
    let nobody = UnitId(9_999);
    let errand = |unit, squad| Errand {
        unit,
        squad,
        duty: Duty::Await(nobody),
        percent: u16::MAX,
    };
    table.game.march.errands = vec![errand(brood, nobody), errand(nobody, squad)];
    table.play_on(Phase::Shooting);
    assert_eq!(table.rules(brood).last(), Some(&OrderRule::Run));
}

#[test]
fn every_horde_plays_whole_games_alike_with_reasons_or_without() {
    for (seed, horde) in (0..).zip(Force::hordes()) {
        let level = Arc::new(fielded(&LAST_STAND, None, Some(horde)).unwrap());
        let setup = Setup {
            seed,
            defender: Seat::Tactician,
            attacker: Swarm::Cunning,
            max_rounds: Some(20),
            ..Setup::default()
        };
        let [told, untold] = [Game::automatic, Game::unexplained].map(|next| {
            let mut game = Game::new(level.clone(), setup.clone());
            while let Some(command) = next(&game) {
                game.apply(&command, &mut Events::muted()).unwrap();
            }
            assert_eq!(game.tally.refused, 0);
            (game.outcome().unwrap(), game.reveals())
        });
        assert_eq!(told, untold);
        assert_eq!(told.0.reason, crate::horde::state::Ending::WipedOut);
    }
}
