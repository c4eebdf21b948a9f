//! The sentence with which an event says why a ship flew as it did.

use super::{Cause, ChartRoll, Flight, Ruling};
use crate::dogfight::state::{Aim, Battle, Errand, Job, Motive, ShipId, Thought};

pub fn maneuver(battle: &Battle, flight: &Flight, cause: &Cause) -> String {
    match cause {
        Cause::Dial(None) => "It was on the dial.".into(),
        Cause::Dial(Some(thinking)) => thought(battle, thinking),
        Cause::Chart(roll) => {
            let rolled: String = match roll.errand.and_then(|it| errand(battle, it)) {
                Some(task) => format!(
                    "{task} The chart gave speed {}, and it steered.",
                    roll.rolled.speed
                ),
                None => format!("The chart gave a {} ({}).", roll.rolled, chart_dice(roll)),
            };
            roll.ruling
                .map_or(rolled.clone(), |rule| format!("{rolled} {}", ruling(rule)))
        }
        Cause::TooStressed(red) => {
            format!("Its {red} is red and it is stressed, so it flies straight on.")
        }
        Cause::Ion => "It is ionised, so it drifts.".into(),
        Cause::Reentry if flight.off_board => {
            "Its way back is blocked, so it waits another round.".into()
        }
        Cause::Reentry => "It comes back where it left, with its fastest straight.".into(),
        Cause::Slam => "It uses its SLAM.".into(),
        Cause::Card(card) => format!("It uses {}.", card.name()),
    }
}

/// `None` if it names what the game does not have.
fn errand(battle: &Battle, errand: Errand) -> Option<String> {
    let mission = battle.level.mission()?;
    let zone = |index: u8| Some(&mission.zones.get(usize::from(index))?.name);
    let objective = |index: u8| Some(&mission.objectives.get(usize::from(index))?.name);
    let ship = |id: ShipId| Some(battle.ships.get(id.index())?.name());
    let job: String = match errand.job {
        Job::Reach(index) => format!("make for {}", zone(index)?),
        Job::Stay(index) => format!("hold {}", zone(index)?),
        Job::Visit(index) => format!("reach {}", mission.markers.get(usize::from(index))?.name),
        Job::Hunt(id) => format!("hunt {}", ship(id)?),
        Job::Cover(id) => format!("cover {}", ship(id)?),
    };
    Some(match errand.motive {
        Motive::Meet(index) => format!("Its task was to {job}, for \"{}\".", objective(index)?),
        Motive::Foil(index) => format!("Its task was to {job}, to foil \"{}\".", objective(index)?),
        Motive::Decide => format!("Its task was to {job}, which could decide the mission."),
        Motive::Orders => format!("Its orders were to {job}."),
    })
}

fn chart_dice(roll: &ChartRoll) -> String {
    let listed = |dice: &[u8]| {
        let mut faces: Vec<String> = dice.iter().map(u8::to_string).collect();
        let kept = faces.pop().unwrap_or_default();
        if faces.is_empty() {
            return kept;
        }
        format!("{kept}, once {} had found no maneuver", faces.join(" and "))
    };
    match &roll.column_dice[..] {
        [] => format!(
            "speed die {}; that row has one maneuver",
            listed(&roll.speed_dice)
        ),
        columns => format!(
            "speed die {}; column die {}",
            listed(&roll.speed_dice),
            listed(columns)
        ),
    }
}

pub fn ruling(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Koiogran => "That would leave no enemy in its arc, so it turns round.",
        Ruling::ShortestTurn => {
            "That would leave the board, so it takes the shortest turn that stays on."
        }
        Ruling::Leaves => "No turn keeps it on the board, so it leaves and comes back next round.",
    }
}

pub fn thought(battle: &Battle, thought: &Thought) -> String {
    let task: Option<String> = thought.errand.and_then(|it| errand(battle, it));
    let mut text: String = task.map(|task| task + " ").unwrap_or_default();
    text.push_str(match thought.aim {
        Aim::Formation(_) => "It aimed to hold",
        Aim::Attack => "It went for a shot",
        Aim::Block => "It went to stand in the enemy's way",
        Aim::ClearStress => "It went to shed its stress",
        Aim::TurnAround => "It turned to face the fight",
        Aim::Dodge => "It went to keep out of the enemy's arcs",
        Aim::Close => "It went for position",
        Aim::StayOnBoard => "It kept clear of the edge",
        Aim::Joust => "It went straight down the enemy's throat",
        Aim::NextPass => "It came about for another pass",
        Aim::GoWide => "It kept wide, to come in from the side",
        Aim::Flank => "It went for the enemy's flank",
        Aim::Rush => "It rushed in to take the enemy's room",
        Aim::Crowd => "It crowded the enemy's nose",
        Aim::Wait => "It held back, to let the enemy come",
        Aim::StandOff => "It kept the enemy at long range",
    });
    if let Aim::Formation(leader) = thought.aim
        && let Some(leader) = battle.ships.get(leader.index())
    {
        text += &format!(" {}'s formation", leader.short_name());
    }
    if let Some((expects, enemy)) = thought
        .expects
        .and_then(|expects| Some((expects, battle.ships.get(expects.ship.index())?)))
    {
        text += &match expects.chance {
            Some(chance) => format!(
                ", and thought a {} likeliest from {} ({chance}%)",
                expects.maneuver,
                enemy.name()
            ),
            None => format!(
                ", and expected a {} from {}",
                expects.maneuver,
                enemy.name()
            ),
        };
        if let Some(cue) = expects.habit {
            text += &format!(", a habit that it has seen {}", cue.text());
        }
    }
    text.push('.');
    if let Some(exchange) = thought.exchange.filter(|&exchange| exchange != (0, 0)) {
        let [dealt, taken] = <[u8; 2]>::from(exchange).map(|tenths| f32::from(tenths) / 10.0);
        text += &format!(" It reckoned to deal {dealt:.1} damage and take {taken:.1}.");
    }
    text
}
