//! A pilot with fixed habits, for the rivals to learn.

use std::sync::Arc;

use crate::dogfight::ai::reading::Reading;
use crate::dogfight::geometry::{Bearing, Maneuver};
use crate::dogfight::*;
use crate::table::{Events, History, Players};

/// It breaks left when chased, K-turns after a pass, and clears stress with a straight 2.
fn habit(cue: Cue) -> Option<Maneuver> {
    match cue {
        Cue::Chased => Some(Maneuver::new(2, Bearing::TurnLeft)),
        Cue::Passed => Some(Maneuver::new(4, Bearing::Koiogran)),
        Cue::Stressed => Some(Maneuver::new(2, Bearing::Straight)),
        _ => None,
    }
}

/// The veteran's command, but for its habits wherever they keep well clear of the edge.
fn command(game: &Game) -> Command {
    let (mut command, battle) = (game.advice(PilotLevel::Veteran).unwrap(), game.battle());
    if let Command::SetDials(dials) = &mut command {
        for dial in dials {
            let ship = &battle[dial.ship];
            let is_sane = |usual: &Maneuver| {
                ship.dial()
                    .legal(ship.stress)
                    .any(|(legal, _)| legal == *usual)
                    && battle.flight(ship, *usual).end.clearance(battle.board()) > 80.0
            };
            let usual = habit(Cue::of(battle, ship)).filter(is_sane);
            (dial.maneuver, dial.thought) = (usual.unwrap_or(dial.maneuver), None);
        }
    }
    command
}

/// A whole game, in which it has the person's seat. The rival has the south on even seeds.
pub fn play(level: &Arc<Level>, rival: PilotLevel, dossier: &Dossier, seed: u64) -> History<Game> {
    let mut seats = BySide::from_fn(|_| Seat::Person);
    seats[Side::BOTH[seed as usize % 2]] = Seat::Computer(rival);
    let setup = Setup {
        seed,
        seats,
        dossier: dossier.clone(),
        ..Setup::default()
    };
    let mut history = History::new(Game::new(level.clone(), setup));
    while history.game().outcome().is_none() {
        let game = history.game();
        let next = game.automatic().unwrap_or_else(|| command(game));
        history.step(next, &mut Events::muted()).unwrap();
    }
    history
}

/// What a rival knows after these games, each played with what the earlier ones taught it.
pub fn taught(level: &Arc<Level>, rival: PilotLevel, seeds: std::ops::Range<u64>) -> Dossier {
    let mut dossier = Dossier::default();
    for seed in seeds {
        dossier.add(&Reading::of(&play(level, rival, &dossier, seed)).dossier);
    }
    dossier
}

/// The percentages that a rival wins fresh and after ten games, on the same seeds. It is taught
/// anew for each fifty of them.
pub fn wins(level: &Arc<Level>, rival: PilotLevel, first: u64, fifties: u64) -> [f64; 2] {
    let mut wins = [0.0; 2];
    for start in (0..fifties).map(|batch| first + 60 * batch) {
        let dossiers = [Dossier::default(), taught(level, rival, start..start + 10)];
        for seed in start + 10..start + 60 {
            for (wins, dossier) in wins.iter_mut().zip(&dossiers) {
                let winner = play(level, rival, dossier, seed)
                    .game()
                    .outcome()
                    .unwrap()
                    .winner;
                *wins += f64::from(winner == Some(Side::BOTH[seed as usize % 2]));
            }
        }
    }
    wins.map(|wins| 2.0 * wins / fifties as f64)
}
