//! The words by which a case names ships, places, maneuvers, dice and choices.

use super::*;
use crate::dogfight::cards::dice::Change;

/// In the order of `Bearing::ALL`.
const BEARINGS: [&str; 14] = [
    "tl", "bl", "s", "br", "tr", "k", "sl", "sr", "rl", "rr", "x", "vl", "v", "vr",
];

pub fn pilot(name: &str) -> &str {
    match name {
        "X" => "rookiepilot",
        "T" => "academypilot",
        "B" => "bluesquadronpilot",
        "I" => "alphasquadronpilot",
        "K" => "wardensquadronpilot",
        "D" => "patrolleader",
        _ => name,
    }
}

pub fn spot(name: &str) -> Spot {
    match name {
        "near" => NEAR,
        "mid" => MID,
        "far" => FAR,
        "corner" => CORNER,
        "wing" => (100.0, 0.0, 0.0),
        "wing2" => (200.0, 0.0, 0.0),
        "wing3" => (300.0, 0.0, 0.0),
        "left" => (-100.0, 0.0, 0.0),
        "back" => (0.0, -100.0, 0.0),
        "back2" => (0.0, -200.0, 0.0),
        "fleeing" => (0.0, 200.0, 0.0),
        "beside" => (100.0, 200.0, 180.0),
        _ => {
            let mut numbers = name.split(',').map(|number| number.parse().expect(name));
            let mut next = || numbers.next().unwrap_or(0.0);
            (next(), next(), next())
        }
    }
}

pub fn maneuver(name: &str) -> Maneuver {
    let (bearing, speed) = name.split_at(name.len() - 1);
    let index = BEARINGS.iter().position(|known| *known == bearing);
    Maneuver::new(speed.parse().expect(name), Bearing::ALL[index.expect(name)])
}

pub fn of_maneuver(maneuver: Maneuver) -> String {
    format!("{}{}", BEARINGS[maneuver.bearing as usize], maneuver.speed)
}

pub fn token(name: &str) -> Option<Token> {
    ron::from_str(&(name[..1].to_uppercase() + &name[1..])).ok()
}

/// The side of a die that shows a face, whichever its colour.
pub fn side(face: char) -> Option<u8> {
    match face {
        'h' | 'e' => Some(1),
        'c' => Some(4),
        'f' => Some(5),
        'b' => Some(8),
        _ => None,
    }
}

/// The best first.
pub fn of_faces(faces: impl Iterator<Item = Face>) -> String {
    let mut faces = Vec::from_iter(faces);
    faces.sort_by_key(|face| u8::MAX - face.rank());
    faces.iter().map(|face| &face.name()[..1]).collect()
}

pub fn of_point(at: Vector) -> String {
    format!("{},{}", at.x.round() as i32, at.y.round() as i32)
}

pub fn plain(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

impl script::Table {
    pub fn letter(&self, ship: ShipId) -> String {
        let index = self.ids.iter().position(|id| *id == ship).unwrap();
        char::from(b'a' + index as u8).into()
    }

    pub fn label(&self, choice: Choice) -> String {
        if let Some(shift) = choice.shift() {
            let template = of_maneuver(shift.template);
            return match shift.hand {
                Some(hand) => format!("roll:{}:{template}", plain(hand)),
                None => format!("boost:{template}"),
            };
        }
        match choice {
            Choice::Accept => "yes".into(),
            Choice::Number(number) => format!("n{number}"),
            Choice::Face(face) => face.name().into(),
            Choice::Token(token) => plain(token),
            Choice::Arc(arc) | Choice::Act(Action::RotateArc(arc)) => format!("arc:{}", arc.name()),
            Choice::Slide(slide) => format!("slide:{slide}"),
            Choice::Place(point) => format!("drop:{}", of_point(point.at())),
            Choice::Fly(maneuver) => format!("fly:{}", of_maneuver(maneuver)),
            Choice::FlyAhead(maneuver) => format!("ahead:{}", of_maneuver(maneuver)),
            Choice::Ship(ship) => self.letter(ship),
            Choice::Card(card) | Choice::Act(Action::Card(card)) => card.id().into(),
            Choice::Act(Action::Slam(maneuver)) => format!("slam:{}", of_maneuver(maneuver)),
            Choice::Act(Action::Reinforce { fore }) => {
                format!("reinforce:{}", if fore { "fore" } else { "aft" })
            }
            Choice::Act(Action::Lock(ship)) => format!("lock:{}", self.letter(ship)),
            Choice::Act(action) => match action.target() {
                Some(ship) => format!("{}:{}", action.kind().id(), self.letter(ship)),
                None => action.kind().id().into(),
            },
            Choice::Attack { target, arms, arc } => {
                let from = arc.map_or("", |arc| arc.name());
                format!("fire:{}:{}:{from}", self.letter(target), arms.id())
            }
            Choice::Modify { modifier, dice } => {
                let Waiting::Choice(Prompt {
                    question: Question::Dice(stage),
                    ..
                }) = self.scene.game.waiting()
                else {
                    unreachable!("only a stage of the dice offers changes");
                };
                let pool = self.scene.battle().attack.as_ref().unwrap().pool(stage);
                let picked = (0..pool.faces.len()).filter(|&index| dice.has(index));
                let means = modifier.cost.card().map_or_else(
                    || format!("spend:{}", plain(modifier.cost)),
                    |card| card.id().into(),
                );
                match modifier.change {
                    Change::Remove(face) => format!("{means}:{}", face.name()),
                    change if change.is_reroll() && dice.is_empty() => format!("{means}:none"),
                    _ => format!("{means}:{}", of_faces(picked.map(|die| pool.faces[die]))),
                }
            }
            _ => plain(choice),
        }
    }
}
