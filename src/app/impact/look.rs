//! How each weapon looks, from `assets/art/weapons.ron`, and the effects that make up its shot.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use crate::app::board::Effect;
use crate::app::cue::Cue;
use crate::table::{Vector, shapes};

/// The least time in which the eye catches a burst.
const BURST: f32 = 0.3;
const TRAIL_PUFFS: u8 = 6;
const JET_PUFFS: u8 = 9;
/// In inches.
const TWINS_APART: f32 = 0.3;

pub static LOOKS: LazyLock<Looks> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/art/weapons.ron")).expect("the looks parse")
});

#[derive(Deserialize)]
#[serde(bound = "'de: 'static")]
pub struct Looks {
    pub guns: Rack,
    pub blades: Rack,
    pub ships: Rack,
}

#[derive(Deserialize, Deref)]
#[serde(transparent, bound = "'de: 'static")]
pub struct Rack(Vec<Look>);

impl Rack {
    /// A twin weapon without a look of its own has the single one's, from two barrels.
    pub fn find(&self, name: &str) -> Option<Look> {
        let listed = |name: &str| self.iter().find(|look| look.name == name).copied();
        listed(name).or_else(|| {
            let single: Look = listed(name.strip_prefix("twin-")?)?;
            Some(Look {
                barrels: single.barrels.max(2),
                apart: single.apart.max(TWINS_APART),
                ..single
            })
        })
    }

    /// One that the program itself names.
    pub fn named(&self, name: &str) -> Look {
        self.find(name).expect("the look is built in")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Flight {
    Straight,
    /// Thrown high, tumbling.
    Lob,
    Weave,
    /// One wide bend.
    Curve,
    /// The whole line at once.
    Beam,
    /// The same, in jagged lengths.
    Arc,
    /// A stream that widens.
    Jet,
    /// A blade's sweep across its target.
    Swing,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Also that of its sound.
    pub name: &'static str,
    /// This, `trail` and `burst` are drawings in `effects/`.
    pub shot: &'static str,
    pub trail: &'static str,
    pub burst: &'static str,
    pub colour: u32,
    pub size: f32,
    pub flight: Flight,
    /// The shot has a white core.
    pub hot: bool,
    /// Each shot is this many, side by side and this far `apart`.
    pub barrels: u8,
    pub apart: f32,
    /// The most shots in an attack, however many dice it rolls.
    pub rounds: u8,
    /// The sound of its blast.
    pub lands: &'static str,
    /// Its blast leaves a stain of its colour, and no soot.
    pub stains: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            name: "",
            shot: "",
            trail: "",
            burst: "spark",
            colour: 0xff_ffff,
            size: 1.0,
            flight: Flight::Straight,
            hot: false,
            barrels: 1,
            apart: 0.0,
            rounds: u8::MAX,
            lands: "explosion",
            stains: false,
        }
    }
}

fn effect(drawing: &str, at: Vector, size: f32, seconds: f32) -> Effect {
    Effect::new(format!("effects/{drawing}"), at, size, seconds)
}

impl Look {
    pub fn tint(&self) -> Color {
        let [_, red, green, blue] = self.colour.to_be_bytes();
        Color::srgb_u8(red, green, blue)
    }

    /// The flash and the sound of firing.
    pub fn report(&self, commands: &mut Commands, muzzle: Vector, way: Vector, delay: f32) {
        let flash = match self.shot {
            "shell" | "tracer" | "slug" | "missile" if !self.hot => "muzzle-flash",
            _ => "glow",
        };
        effect(flash, muzzle, self.size * 0.6, 0.12)
            .facing(shapes::heading_of(way))
            .tinted(self.tint())
            .sounding(Cue::Weapon(self.name))
            .flourish()
            .after(delay)
            .spawn(commands);
    }

    /// Sends one shot on its way, and says when it arrives.
    pub fn fly(
        &self,
        commands: &mut Commands,
        [from, to]: [Vector; 2],
        delay: f32,
        seconds: f32,
    ) -> f32 {
        let across = (to - from).normalize_or_zero().perp() * self.apart;
        for barrel in 0..self.barrels {
            let aside = across * (f32::from(barrel) - f32::from(self.barrels - 1) / 2.0);
            let hand = if barrel % 2 == 0 { 1.0 } else { -1.0 };
            for (part, wait) in self.parts(from + aside, to + aside * 0.3, hand, seconds) {
                let part = part.after(delay + wait);
                if self.hot {
                    part.clone().core().spawn(commands);
                }
                part.tinted(self.tint()).spawn(commands);
            }
        }
        match self.flight {
            Flight::Beam | Flight::Arc => delay,
            _ => delay + seconds,
        }
    }

    /// The sprites of one shot, each with the time that it waits.
    fn parts(&self, from: Vector, to: Vector, hand: f32, seconds: f32) -> Vec<(Effect, f32)> {
        let shot = effect(self.shot, from, self.size, seconds);
        let length = from.distance(to);
        let flying = match self.flight {
            Flight::Straight | Flight::Swing => shot.flying_to(to),
            Flight::Lob => shot.flying_to(to).lobbed().turning(500.0),
            Flight::Weave => shot.flying_to(to).swaying(hand * self.size * 0.45, 3.0),
            Flight::Curve => shot.flying_to(to).swaying(length * 0.25, 1.0),
            Flight::Beam => return vec![(shot.reaching(to), 0.0)],
            Flight::Arc => {
                let links = (length / self.size).ceil().max(1.0);
                let joint = |link: u8| from.lerp(to, f32::from(link) / links);
                let link = |link: u8| {
                    let bolt = effect(self.shot, joint(link), self.size, seconds * 0.6);
                    (bolt.reaching(joint(link + 1)), 0.0)
                };
                return (0..links as u8).map(link).collect();
            }
            Flight::Jet => {
                let puff = |puff: u8| {
                    let aside = (to - from).perp() * (f32::from(puff) * 2.4).sin() * 0.12;
                    let tongue = shot.clone().flying_to(from.lerp(to, 0.87) + aside);
                    let wait = seconds * f32::from(puff) / f32::from(JET_PUFFS);
                    (tongue.growing(0.3, 1.3), wait)
                };
                return (0..JET_PUFFS).map(puff).collect();
            }
        };
        let puffs = (1..=TRAIL_PUFFS).filter(|_| !self.trail.is_empty());
        let puff = |puff: u8| {
            let share = f32::from(puff) / f32::from(TRAIL_PUFFS + 1);
            let puff = effect(self.trail, flying.place(share), self.size * 0.3, 0.5);
            (puff.growing(0.5, 1.2).flourish(), seconds * (share + 0.06))
        };
        let mut parts: Vec<(Effect, f32)> = puffs.map(puff).collect();
        parts.push((flying, 0.0));
        parts
    }

    /// A blow, from this way.
    pub fn strike(
        &self,
        commands: &mut Commands,
        at: Vector,
        way: Vector,
        delay: f32,
        seconds: f32,
    ) {
        let heading = shapes::heading_of(way);
        let blow = effect(self.shot, at - way * 0.3, self.size, seconds);
        let blow = match self.flight {
            Flight::Swing => blow.facing(heading - 45.0).turning(90.0),
            _ => blow.facing(heading).growing(0.5, 1.1),
        };
        blow.tinted(self.tint())
            .sounding(Cue::Weapon(self.name))
            .after(delay)
            .spawn(commands);
    }

    /// What a hit looks like, this wide.
    pub fn burst(&self, at: Vector, size: f32, seconds: f32) -> Effect {
        let burst = effect(self.burst, at, size, seconds.max(BURST))
            .facing(at.element_sum() * 997.0)
            .growing(0.35, 1.0);
        match self.burst {
            // It has colours of its own.
            "explosion" => burst,
            _ => burst.tinted(self.tint()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::art;

    #[test]
    fn a_twin_gun_is_the_single_one_with_two_barrels() {
        let twin: Look = LOOKS.guns.named("twin-lascannon");
        assert_eq!((twin.name, twin.barrels), ("lascannon", 2));
        assert_eq!(LOOKS.blades.named("twin-talons").name, "twin-talons");
        assert_eq!(LOOKS.guns.find("twin-peashooter"), None);
    }

    #[test]
    fn every_look_has_its_drawings_and_is_unlike_any_other() {
        let all = [&LOOKS.guns[..], &LOOKS.blades, &LOOKS.ships].concat();
        for (index, look) in all.iter().enumerate() {
            let trail = Some(look.trail).filter(|trail| !trail.is_empty());
            for drawing in [look.shot, look.burst].into_iter().chain(trail) {
                let name = format!("effects/{drawing}");
                assert!(art::names().any(|known| known == name), "{name}");
            }
            for other in &all[..index] {
                assert_ne!(look.name, other.name);
                assert_ne!((look.shot, look.colour), (other.shot, other.colour));
            }
        }
    }
}
