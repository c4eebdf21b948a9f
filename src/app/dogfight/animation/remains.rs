//! What a dogfight leaves adrift: each lost ship's wreck, and the scraps of each bomb.

use bevy::color::Color;

use crate::app::art::BASE_SHARE;
use crate::app::board::layer;
use crate::app::dogfight::look;
use crate::app::impact::remains::Mark;
use crate::dogfight::rules::Event;
use crate::dogfight::{Game, Happening};
use crate::table::Vector;

/// Faint, for a wreck is no obstacle.
const SCRAPS: Color = Color::srgba(0.7, 0.66, 0.6, 0.3);
const HULL: Color = Color::srgba(1.0, 0.92, 0.85, 0.6);

pub fn marks(game: &Game, events: &[Event]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for event in events {
        match event.what {
            Happening::BombExploded(bomb) => marks.push(scraps(bomb.at, 60.0)),
            Happening::Removed { ship, pose, blame } if !blame.fate.leaves_the_board() => {
                let ship = &game.battle()[ship];
                let width = ship.size().width();
                marks.push(scraps(pose.at(), 2.2 * width));
                marks.push(Mark {
                    drawing: format!("wrecked/{}", look::art(ship.pilot.ship)),
                    heading: pose.heading() + 25.0,
                    colour: HULL,
                    layer: layer::lying_on(0) + 0.2,
                    ..scraps(pose.at(), width / BASE_SHARE)
                });
            }
            _ => {}
        }
    }
    marks
}

fn scraps(at: Vector, size: f32) -> Mark {
    Mark {
        at,
        heading: at.element_sum() * 7.0,
        size,
        layer: layer::lying_on(0),
        colour: SCRAPS,
        deck: None,
        drawing: "effects/debris".to_owned(),
    }
}
