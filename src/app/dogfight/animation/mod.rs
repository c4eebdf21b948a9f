//! A step's events, played on the ships.

mod director;
mod fire;
pub mod flight;
pub mod pacing;
pub mod remains;
mod settle;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub use director::headline;
pub use flight::{Move, fade_templates};
pub use settle::{clear, settle};

use super::cards;
use super::starships::Starships;
use super::tray::Tray;
use crate::app::board::{AnimationTime, Callout, Viewport};
use crate::app::cue::Cue;
use crate::app::mission;
use crate::app::preferences::Preferences;
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::Card;
use crate::dogfight::geometry::MAX_RANGE;
use crate::dogfight::state::Whereabouts;
use crate::dogfight::{Battle, BySide, Game, Happening, Phase, ShipId, Side, Token};
use crate::mission::{Boon, News};
use crate::table::Vector;

/// Millimetres of board that the camera keeps round the action.
const CAMERA_MARGIN: f32 = 110.0;

/// Events that pass in fewer seconds than this would pile their words on one another.
const SHORTEST_CALLOUT: f32 = 0.2;

/// What the panels show while a step plays.
#[derive(Resource, Default)]
pub struct Animation {
    /// The phase of the event being shown, which the game may have left already.
    pub phase: Option<Phase>,
    /// The ship whose turn it is.
    pub actor: Option<ShipId>,
    /// The ships of the beat on show.
    pub featured: Vec<ShipId>,
    /// The camera is on its way to them, and the beat waits for it.
    pub is_leading_in: bool,
    pub roll_off: Option<(Vec<BySide<u8>>, Side)>,
    /// This round's moves, the latest last.
    pub moves: Vec<Move>,
    pub tray: Option<Tray>,
    /// The last round in which anyone fired.
    last_shot: Option<u32>,
    /// Seconds since the latest event began, and how many it has.
    clock: (f32, f32),
}

impl Animation {
    /// After a jump, which may have landed in the middle of an attack.
    fn resuming(battle: &Battle) -> Self {
        Self {
            tray: Tray::of(battle),
            ..default()
        }
    }

    /// An event of this length begins, so the last one comes to rest.
    pub fn begin_event(&mut self, seconds: f32) {
        (self.clock, self.roll_off) = ((0.0, seconds), None);
        for earlier in &mut self.moves {
            earlier.is_under_way = false;
        }
        self.tray.iter_mut().for_each(Tray::rest);
    }

    pub fn is_rolling_off(&self) -> bool {
        self.roll_off.is_some() && self.share() < 1.0
    }

    /// How much of the latest event has been shown, from 0 to 1.
    pub fn share(&self) -> f32 {
        let (elapsed, length) = self.clock;
        if elapsed < length {
            elapsed / length
        } else {
            1.0
        }
    }
}

pub fn run_clock(mut animation: ResMut<Animation>, time: Res<AnimationTime>) {
    animation.clock.0 += time.seconds;
}

#[derive(SystemParam)]
pub struct Animator<'w, 's> {
    pub starships: Starships<'w, 's>,
    pub animation: ResMut<'w, Animation>,
    viewport: ResMut<'w, Viewport>,
    images: ResMut<'w, Assets<Image>>,
    preferences: Res<'w, Preferences>,
    pub cues: MessageWriter<'w, Cue>,
}

/// Shows every ship, and for a person all the board that their next move can reach.
fn show_overview(viewport: &mut Viewport, preferences: &Preferences, game: &Game) {
    const REACH: [Vector; 3] = [
        Vector::new(0.0, 0.7),
        Vector::new(0.3, 0.3),
        Vector::new(-0.3, 0.3),
    ];
    let ships = || game.battle().flying();
    let own = ships().filter(|ship| Some(ship.side) == game.player());
    let reach = own.flat_map(|ship| REACH.map(|way| ship.pose.point(way * MAX_RANGE)));
    let points = ships()
        .map(|ship| ship.pose.at())
        .chain(reach)
        .chain(mission::places(game));
    if preferences.moves_camera() {
        viewport.frame(points, CAMERA_MARGIN);
    }
}

/// Where this news calls a barrage down, if it does.
fn barrage(game: &Game, news: News) -> Option<Vector> {
    let (boon, at): (&Boon, Vector) = news.boon(game.level().mission()?)?;
    (*boon == Boon::Barrage).then_some(at)
}

impl Animator<'_, '_> {
    /// Shows an event that needs no template.
    pub fn show(&mut self, game: &Game, what: Happening, seconds: f32) {
        match what {
            Happening::RolledOff { rolls, player } => {
                self.cues.write(Cue::Dice);
                self.animation.roll_off = Some((rolls, player));
            }
            Happening::Deployed { ship, pose } => {
                self.starships.put(ship, pose, Whereabouts::Flying)
            }
            Happening::PhaseBegan(phase) => self.begin_phase(game, phase),
            Happening::Used { ship, card, .. } => self.call_out(ship, card.name(), theme::ACCENT),
            Happening::Tokens {
                ship,
                token,
                before,
                now,
            } => self.show_tokens(ship, token, before, now),
            Happening::Locked { ship, target, .. } => self.show_lock(ship, target),
            Happening::Unlocked { ship, target } => self
                .starships
                .change(ship, |shown| shown.locks.retain(|held| *held != target)),
            Happening::Rolled {
                ship,
                cause,
                colour,
                faces,
            } => {
                self.cues.write(Cue::Dice);
                self.animation.tray = Some(Tray::hazard(ship, cause, colour, faces));
            }
            Happening::NoShot { ship, .. } => self.call_out(ship, "No shot", theme::MUTED),
            Happening::Declared(shot, cards, declared) => {
                self.take_aim(game, shot, cards, declared.as_deref())
            }
            Happening::DiceRolled { colour, pool, .. } => {
                self.show_dice(game, |tray| tray.roll(colour, pool))
            }
            Happening::DiceChanged {
                stage,
                modifier,
                before,
                now,
                ..
            } => {
                self.show_dice(game, |tray| {
                    tray.change(stage.colour(), modifier, &before, now)
                });
            }
            Happening::Resolved {
                shot, hits, crits, ..
            } => self.show_fire(&shot, hits, crits, seconds),
            Happening::Damaged { ship, card, hull } => self.show_damage(ship, card, hull),
            Happening::Flipped { ship, card, hull } => self.starships.change(ship, |shown| {
                shown.remove_critical(card);
                shown.hull = hull;
            }),
            Happening::Mended { ship, hull } => {
                self.starships.change(ship, |shown| shown.hull = hull)
            }
            Happening::Discarded {
                ship,
                card: Card::Upgrade(card),
            } => self.starships.change(ship, |shown| shown.discard(card)),
            Happening::Discarded {
                ship,
                card: Card::Condition(card),
            } => self
                .starships
                .change(ship, |shown| shown.remove_condition(card)),
            Happening::Assigned { ship, card, by } => {
                self.starships.change(ship, |shown| shown.assign(card, by));
                self.call_out(ship, &card.name, Tone::Caution.colour());
            }
            Happening::Exposed { ship, card, hull } => self.show_damage(ship, Some(card), hull),
            Happening::Shifted {
                ship,
                kind,
                from,
                to,
            } => self.show_shift(ship, kind, from, to, seconds),
            Happening::ArcTurned { ship, arc } => {
                self.starships.change(ship, |shown| shown.mobile = arc)
            }
            Happening::DialSeen { ship, maneuver } => {
                self.call_out(ship, format!("Dial: {maneuver}"), theme::ACCENT)
            }
            Happening::BombDropped { bomb, .. } => self.starships.drop_bomb(bomb),
            Happening::BombExploded(bomb) => self.show_blast(bomb),
            Happening::Lingers { ship } => {
                self.call_out(ship, "Destroyed, but fights on", Tone::Bad.colour())
            }
            Happening::Removed { ship, pose, blame } => {
                self.show_loss(ship, pose, blame.fate.leaves_the_board())
            }
            Happening::Ended(_) => self.animation.tray = None,
            Happening::Mission(news) if let Some(at) = barrage(game, news) => self.show_barrage(at),
            Happening::Mission(News::Extracted { piece, .. }) => {
                let ship = ShipId(piece as u8);
                self.call_out(ship, "Got out", theme::ACCENT);
                self.starships
                    .put(ship, game.battle()[ship].pose, Whereabouts::Extracted);
            }
            Happening::Flew { .. }
            | Happening::Acted { .. }
            | Happening::Launched { .. }
            | Happening::Decided { .. }
            | Happening::Paid { .. }
            | Happening::Obstacles(_)
            | Happening::Restored { .. }
            | Happening::Turned { .. }
            | Happening::Stocked { .. }
            | Happening::Scored { .. }
            | Happening::Discarded { .. }
            | Happening::Mission(_)
            | Happening::Picking(_)
            | Happening::Seated { .. } => {}
        }
    }

    fn begin_phase(&mut self, game: &Game, phase: Phase) {
        (self.animation.phase, self.animation.actor) = (Some(phase), None);
        if phase == Phase::Activation {
            self.animation.moves.clear();
        } else if phase == Phase::Planning {
            self.animation.tray = None;
            if game.player().is_some() {
                show_overview(&mut self.viewport, &self.preferences, game);
            }
        }
    }

    fn show_tokens(&mut self, ship: ShipId, token: Token, before: u8, now: u8) {
        self.starships
            .change(ship, |shown| *shown.tokens_mut(token) = now);
        let (text, colour) = match (token, now > before) {
            (Token::Shield, false) => return self.flash_shield(ship),
            (Token::Shield, true) => ("Shield back", cards::shield_colour()),
            (Token::Focus, true) => ("Focus", Tone::Good.colour()),
            (Token::Evade, true) => ("Evade", Tone::Good.colour()),
            (Token::Stress, true) => ("Stress", Tone::Bad.colour()),
            (Token::Stress, false) => ("Stress shed", Tone::Good.colour()),
            (Token::Ion, true) => ("Ion", cards::shield_colour()),
            (Token::Cloak | Token::Fore | Token::Aft, true) => (token.name(), Tone::Good.colour()),
            (Token::Disabled | Token::Tractor | Token::Jam, true) => {
                (token.name(), Tone::Caution.colour())
            }
            (_, false) => return,
        };
        self.call_out(ship, super::words::capitalised(text), colour);
    }

    fn call_out(&mut self, ship: ShipId, text: impl Into<String>, colour: Color32) {
        let (_, seconds) = self.animation.clock;
        if let Some(base) = self
            .starships
            .base(ship)
            .filter(|_| seconds >= SHORTEST_CALLOUT)
        {
            self.starships.commands.spawn(Callout::new(
                base.at() + Vector::Y * base.extent(),
                text,
                colour,
            ));
        }
    }
}
