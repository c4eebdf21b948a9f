//! Names each beat of a round, and points the camera at it.

use super::Animator;
use crate::app::board::{CAMERA_SECONDS, Callout, Shot};
use crate::app::dogfight::{DogfightSession, look};
use crate::app::play::Caption;
use crate::dogfight::geometry::{Base, MAX_RANGE};
use crate::dogfight::{Event, Game, Happening, Phase, Shifting, ShipId};
use crate::mission::News;
use crate::table::Vector;

/// Millimetres round a beat's ships, which leaves room for their tags.
const MARGIN: f32 = 45.0;
/// The least that a shot shows, across and down.
const WIDE: Vector = Vector::new(975.0, 0.0);
const NEAR: Vector = Vector::new(0.0, 420.0);
const CLOSE_UP: Vector = Vector::new(0.0, 280.0);

/// What a step is called on the timeline: a ship's loss, or else how the step began.
pub fn headline(game: &Game, events: &[Event]) -> Option<Caption> {
    let told = events.iter().filter_map(|event| caption(game, &event.what));
    told.min_by_key(|caption| !caption.is_dramatic)
}

fn caption(game: &Game, what: &Happening) -> Option<Caption> {
    let name = |ship: ShipId| game.battle()[ship].name();
    let (ship, title, why) = match *what {
        Happening::Flew {
            ship,
            ref flight,
            ref why,
            ..
        } => (
            ship,
            format!("{} flies a {}", name(ship), flight.maneuver),
            why.clone(),
        ),
        Happening::Declared(shot, ..) => {
            let title = format!("{} attacks {}", name(shot.attacker), name(shot.defender));
            let obstructed = if shot.obstructed { ", obstructed" } else { "" };
            (
                shot.attacker,
                title,
                format!("Range {}{obstructed}.", shot.range),
            )
        }
        Happening::Removed {
            ship, ref blame, ..
        } => {
            let end = if blame.fate.leaves_the_board() {
                "flies off the board"
            } else {
                "is destroyed"
            };
            (ship, format!("{} {end}", name(ship)), String::new())
        }
        _ => return None,
    };
    Some(Caption {
        title,
        why,
        colour: look::side_colour(game.battle()[ship].colours()),
        is_dramatic: matches!(what, Happening::Removed { .. }),
    })
}

impl Animator<'_, '_> {
    /// Call it when an event is due. Says whether that may be shown now, or must wait for the camera.
    pub fn cue(&mut self, session: &mut DogfightSession) -> bool {
        if std::mem::take(&mut self.animation.is_leading_in) {
            self.viewport.arrive();
            return true;
        }
        let Some(what) = session.coming().next().map(|event| &event.what) else {
            return true;
        };
        if matches!(what, Happening::PhaseBegan(Phase::Activation)) && !session.is_studied() {
            self.viewport.release();
        }
        let (caption, shot) = (caption(session.game(), what), self.shot(what));
        let shot = shot.filter(|_| self.preferences.moves_camera());
        if shot.is_some() || matches!(what, Happening::PhaseBegan(_)) {
            session
                .caption
                .take_if(|earlier| earlier.is_dramatic || shot.is_none());
        }
        if caption.as_ref().is_some_and(|next| !next.is_dramatic) {
            // The last ship's words and dice would be taken for the next one's.
            self.starships
                .commands
                .run_system_cached(Callout::clear_all);
            (self.animation.tray, self.animation.actor) = (None, None);
        }
        session.caption = caption.or(session.caption.take());
        self.animation.is_leading_in = shot.is_some_and(|shot| self.viewport.direct(&shot));
        if self.animation.is_leading_in {
            session.hold(CAMERA_SECONDS);
        }
        !self.animation.is_leading_in
    }

    /// What to show of an event that begins a beat, whose ships it also notes.
    fn shot(&mut self, what: &Happening) -> Option<Shot> {
        let disc = |base: Base| (base.at(), base.size.radius());
        let (ships, mut subject, least) = match *what {
            Happening::Flew {
                ship, ref flight, ..
            } => {
                let way = flight.outline().into_iter().map(|corner| (corner, 0.0));
                (vec![ship], way.chain([disc(flight.end)]).collect(), WIDE)
            }
            Happening::Acted { ship, from, to, .. } | Happening::Shifted { ship, from, to, .. }
                if from != to =>
            {
                (
                    vec![ship],
                    vec![disc(self.starships.base(ship)?.placed(to))],
                    WIDE,
                )
            }
            Happening::Shifted {
                ship,
                kind: Shifting::Arrival,
                to,
                ..
            } => (
                Vec::new(),
                vec![disc(self.starships.base(ship)?.placed(to))],
                WIDE,
            ),
            Happening::Mission(News::Extracted { piece, .. }) => {
                (vec![ShipId(piece as u8)], Vec::new(), WIDE)
            }
            Happening::Declared(shot, ..) => (vec![shot.attacker, shot.defender], Vec::new(), NEAR),
            Happening::BombExploded(bomb) => (Vec::new(), vec![(bomb.at, MAX_RANGE / 3.0)], NEAR),
            Happening::Removed { ship, .. } => (vec![ship], Vec::new(), CLOSE_UP),
            Happening::PhaseBegan(_) => {
                self.animation.featured.clear();
                return None;
            }
            _ => return None,
        };
        subject.extend(
            ships
                .iter()
                .filter_map(|&ship| self.starships.base(ship))
                .map(disc),
        );
        // A maneuver is read against the ships that it passes, the nearest first.
        let (ahead, shown) = (subject.first()?.0, self.starships.shown());
        let others = shown
            .iter()
            .filter(|ship| ship.is_flying() && least == WIDE);
        let mut context = Vec::from_iter(others.map(|ship| ship.pose.at()));
        context.sort_by(|a, b| a.distance(ahead).total_cmp(&b.distance(ahead)));
        self.animation.featured = ships;
        Some(Shot {
            subject,
            context,
            margin: MARGIN,
            least,
        })
    }
}
