//! Moves that are no maneuver: barrel rolls, boosts, and the like.

use serde::{Deserialize, Serialize};

use super::{Base, Bearing, Hand, Maneuver, Template};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// The side that the template is laid against. `None` is the front.
    pub hand: Option<Hand>,
    /// As it is seen looking out from that side.
    pub template: Maneuver,
    /// How much further ahead a roll ends: any amount within `Size::roll_play`.
    pub slide: f32,
}

impl Shift {
    pub fn roll(hand: Hand, slide: f32) -> Self {
        Self {
            hand: Some(hand),
            template: Maneuver::DRIFT,
            slide,
        }
    }

    pub fn ahead(template: Maneuver) -> Self {
        Self {
            hand: None,
            template,
            slide: 0.0,
        }
    }

    pub fn is_plain(self) -> bool {
        match self.hand {
            Some(_) => self.template == Maneuver::DRIFT,
            None => self.template.speed == 1 && Bearing::BOOSTS.contains(&self.template.bearing),
        }
    }

    /// Each end of a roll's template takes half the slide.
    fn laid(self, start: Base) -> Template {
        let Some(hand) = self.hand else {
            return Template::new(start, self.template);
        };
        let pose = start
            .pose
            .advanced(Vector::Y * self.slide / 2.0, 90.0 * hand.sign());
        Template::new(start.placed(pose), self.template)
    }

    pub fn from(self, start: Base) -> Reposition {
        let end = match self.hand {
            None => self.laid(start).landing(),
            Some(hand) if self.is_plain() => start.rolled(hand, self.slide),
            Some(hand) => {
                let landed = self.laid(start).landing().pose;
                let upright = landed.advanced(Vector::ZERO, -90.0 * hand.sign());
                start.placed(upright.advanced(Vector::Y * self.slide / 2.0, 0.0))
            }
        };
        Reposition {
            shift: self,
            start,
            end,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reposition {
    pub shift: Shift,
    pub start: Base,
    pub end: Base,
}

impl Reposition {
    /// The outline of the template.
    pub fn outline(&self) -> Vec<Vector> {
        match self.shift.hand {
            Some(hand) if self.shift.is_plain() => {
                self.start.roll_template(hand, self.shift.slide).to_vec()
            }
            _ => {
                let template = self.shift.laid(self.start);
                template.outline(template.length())
            }
        }
    }
}
