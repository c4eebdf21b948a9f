//! Setting dials, on the dial itself or by pointing at where a maneuver ends.

use bevy_egui::egui::{Align, CursorIcon, Key, Layout, RichText, Ui, Vec2, vec2};

use super::{Decision, DecisionContext, ship_tab};
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::coach::Threats;
use crate::app::dogfight::dial::{self, Warning};
use crate::app::dogfight::{cards, look, marks, tips, words};
use crate::app::play::Tip;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::Difficulty;
use crate::dogfight::geometry::{Base, Hand, Maneuver, Template};
use crate::dogfight::rules::Flight;
use crate::dogfight::{Battle, Command, DialSetting, Game, Ship, ShipId, Side};
use crate::table::Vector;

const CELL: f32 = 36.0;
/// The verdict on a maneuver keeps this height, so that nothing under it moves.
const VERDICT: f32 = 46.0;
/// How near a landing spot the pointer picks it, in interface points.
const SNAP: f32 = 16.0;

pub struct Planning {
    dials: Vec<(ShipId, Option<Maneuver>)>,
    chosen: usize,
    /// On the dial this frame, or on the board in the last one.
    hovered: Option<Maneuver>,
    pointed_at: Option<Maneuver>,
    threats: Option<Threats>,
    is_first_round: bool,
}

impl Planning {
    pub fn new(game: &Game, side: Side, earlier: &[DialSetting]) -> Option<Self> {
        let battle = game.battle();
        let mut ships: Vec<&Ship> = battle.dialled(side).collect();
        ships.sort_by_key(|ship| battle.moving_rank(ship));
        let set = |ship: &Ship| {
            earlier
                .iter()
                .find(|dial| dial.ship == ship.id)
                .map(|dial| dial.maneuver)
        };
        (!ships.is_empty()).then(|| Self {
            threats: None,
            is_first_round: battle.round == 1,
            chosen: ships
                .iter()
                .position(|ship| set(ship).is_none())
                .unwrap_or(0),
            dials: ships.into_iter().map(|ship| (ship.id, set(ship))).collect(),
            hovered: None,
            pointed_at: None,
        })
    }

    /// Friends who move no later are taken to be where their dials put them, and everyone else
    /// where they stand.
    fn flight(&self, battle: &Battle, ship: &Ship, maneuver: Maneuver) -> Flight {
        let expected = |other: &Ship| {
            let dial = self
                .dials
                .iter()
                .find(|(id, _)| *id == other.id)
                .and_then(|(_, dial)| *dial);
            let is_ahead = battle.moving_rank(other) <= battle.moving_rank(ship);
            let flown = dial
                .filter(|_| is_ahead)
                .map(|dial| battle.flight(other, dial).template.landing());
            (other.id, flown.unwrap_or(other.base()))
        };
        let others: Vec<_> = battle
            .flying()
            .filter(|other| other.id != ship.id)
            .map(expected)
            .collect();
        let difficulty = ship.difficulty(maneuver).unwrap_or(Difficulty::White);
        battle
            .flight_among(ship.base(), maneuver, difficulty, others.into_iter())
            .by(ship)
    }

    /// Sets the chosen ship's dial, and goes on to the next ship that has none.
    fn set(&mut self, maneuver: Maneuver, cx: &mut DecisionContext) {
        let ship = &cx.game.battle()[self.ship()];
        if !cx.game.battle().may_dial(ship, maneuver) {
            cx.refusal = Some(
                crate::dogfight::Refusal::Stressed {
                    ship: ship.name(),
                    maneuver,
                }
                .to_string(),
            );
            return;
        }
        self.dials[self.chosen].1 = Some(maneuver);
        self.chosen = self
            .dials
            .iter()
            .position(|(_, dial)| dial.is_none())
            .unwrap_or(self.chosen);
    }

    fn tabs(&mut self, ui: &mut Ui, cx: &DecisionContext) {
        let battle = cx.game.battle();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for (index, &(id, set)) in self.dials.iter().enumerate() {
                let flight = set.map(|set| self.flight(battle, &battle[id], set));
                if ship_tab::show(
                    ui,
                    &battle[id],
                    flight.as_ref(),
                    cx.routine.sign(id),
                    index == self.chosen,
                ) {
                    self.chosen = index;
                }
            }
        });
    }

    fn squad_buttons(&mut self, ui: &mut Ui, battle: &Battle) {
        let next = Control::new("Next ship", "Show the next ship's dial.")
            .icon_only(icon::CARET_RIGHT)
            .key(Key::N);
        if next.show(ui) {
            self.chosen = (self.chosen + 1) % self.dials.len();
        }
        let before = self
            .chosen
            .checked_sub(1)
            .and_then(|before| self.dials[before].1);
        let model = self.dials[self.chosen].1.or(before);
        let tip = format!(
            "Give {} to every ship that has no dial yet and can fly it.",
            model.map_or("the last maneuver".into(), |model| model.to_string())
        );
        let copy = Control::new("Same for the rest", tip)
            .icon_only(icon::COPY)
            .key(Key::A);
        let any_left = self.dials.iter().any(|(_, dial)| dial.is_none());
        if copy
            .only_if(model.is_some(), "Set one dial first.")
            .only_if(any_left, "Every dial is set.")
            .show(ui)
        {
            for (id, dial) in &mut self.dials {
                *dial = dial.or(model.filter(|model| battle[*id].can_fly(*model)));
            }
            self.chosen = self
                .dials
                .iter()
                .position(|(_, dial)| dial.is_none())
                .unwrap_or(self.chosen);
        }
    }

    fn verdict(&self, ui: &mut Ui, cx: &DecisionContext) {
        let battle = cx.game.battle();
        let ship = &battle[self.ship()];
        let Some(maneuver) = self.hovered.or(self.dials[self.chosen].1) else {
            dial::legend(ui);
            if cx.coached {
                widgets::note(
                    ui,
                    "Arrows: each enemy's likeliest moves. Point at one for its chances. The wash: their aim.",
                );
            } else {
                widgets::note(ui, "! warns of a bump, a rock, a mine or the edge.");
            }
            return;
        };
        let flight = self.flight(battle, ship, maneuver);
        let name = format!(
            "{}, {}",
            words::capitalised(maneuver),
            flight.difficulty.name()
        );
        widgets::strong(ui, name, dial::colour(flight.difficulty));
        let (text, tone) = consequence(battle, ship, &flight);
        ui.label(
            RichText::new(text)
                .small()
                .color(tone.map_or(theme::MUTED, Tone::colour)),
        );
    }

    /// A dot where each maneuver ends. Returns the one under the pointer.
    fn spots(
        &self,
        overlay: &Overlay,
        ship: &Ship,
        battle: &Battle,
        pointer: Option<Vector>,
    ) -> Option<Maneuver> {
        let mut nearest: Option<(f32, Maneuver)> = None;
        for (maneuver, difficulty) in ship
            .dial()
            .maneuvers()
            .filter(|(maneuver, _)| battle.may_dial(ship, *maneuver))
        {
            // One that turns round ends where a plain one does, so its spot stands to one side.
            let aside = if maneuver.bearing.turns_round() {
                overlay.units(14.0) * maneuver.bearing.hand().map_or(1.0, Hand::sign)
            } else {
                0.0
            };
            let landing = battle.flight(ship, maneuver).template.landing();
            let spot = landing.at() + ship.pose.right() * aside;
            if landing.is_on(battle.board()) {
                overlay.name(spot, || format!("End of {maneuver}"));
                dial::dot(&overlay.painter, overlay.at(spot), difficulty);
            } else {
                dial::cross(&overlay.painter, overlay.at(spot));
            }
            let distance = pointer.map_or(f32::INFINITY, |pointer| {
                overlay.points(pointer.distance(spot))
            });
            if distance < nearest.map_or(SNAP, |(least, _)| least) {
                nearest = Some((distance, maneuver));
            }
        }
        nearest.map(|(_, maneuver)| maneuver)
    }
}

impl Decision for Planning {
    fn ship(&self) -> ShipId {
        self.dials[self.chosen].0
    }

    fn hint(&self, game: &Game) -> String {
        match self.dials[self.chosen].1 {
            None => format!(
                "Pick a maneuver for {}, on its dial or by its dot on the board.",
                game.battle()[self.ship()].name()
            ),
            Some(_) => {
                "Change any dial that you like, then fly. The lowest pilot skill moves first."
                    .into()
            }
        }
    }

    fn next(&self, game: &Game) -> (Control, Vec<Command>) {
        let unset = self.dials.iter().find(|(_, dial)| dial.is_none());
        let refusal =
            unset.map(|(ship, _)| format!("{} needs a maneuver.", game.battle()[*ship].name()));
        let control = Control::new("Fly", "Lock in the dials and start the Activation phase.")
            .refused(refusal);
        (
            control,
            vec![Command::SetDials(self.dials().unwrap_or_default())],
        )
    }

    fn dials(&self) -> Option<Vec<DialSetting>> {
        let set = self
            .dials
            .iter()
            .filter_map(|&(ship, dial)| Some(DialSetting::new(ship, dial?)));
        Some(set.collect())
    }

    fn reach(&self, game: &Game) -> Vec<Base> {
        let (ship, dial) = (
            &game.battle()[self.ship()],
            game.battle()[self.ship()].dial(),
        );
        let ends = dial
            .legal(ship.stress)
            .map(|(maneuver, _)| Template::new(ship.base(), maneuver).landing());
        ends.collect()
    }

    fn warning(&self, game: &Game) -> Option<String> {
        let battle = game.battle();
        let flees = |&(ship, dial): &(ShipId, Option<Maneuver>)| {
            let (ship, flight) = (&battle[ship], self.flight(battle, &battle[ship], dial?));
            let name = ship.name();
            if flight.off_board {
                return Some(format!("{name} will leave the board, and be lost."));
            }
            let blocker = battle[battle.saved_by_a_bump(ship, &flight)?].name();
            Some(format!(
                "{name} will leave the board, and be lost, if {blocker} moves out of its way."
            ))
        };
        let perils = Vec::from_iter(self.dials.iter().filter_map(flees));
        (!perils.is_empty()).then(|| perils.join(" "))
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let battle = cx.game.battle();
        ui.horizontal(|ui| {
            let ship = &battle[self.ship()];
            cards::heading(ui, ship.name(), ship.colours());
            if self.dials.len() > 1 {
                ui.spacing_mut().button_padding = vec2(5.0, 2.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.squad_buttons(ui, battle)
                });
            }
        });
        if self.dials.len() > 1 {
            self.tabs(ui, cx);
        }
        let ship = &battle[self.ship()];
        let warning = |maneuver| match ship.can_fly(maneuver) {
            true => marks::mishap(&self.flight(battle, ship, maneuver))
                .map(|(_, tone)| Warning::Hazard(tone)),
            false if battle.may_dial(ship, maneuver) => Some(Warning::Hazard(Tone::Bad)),
            false => Some(Warning::Barred),
        };
        let pointed = dial::settable(ui, &ship.dial(), CELL, self.dials[self.chosen].1, warning);
        self.hovered = pointed.hovered.or(self.pointed_at);
        ui.scope(|ui| {
            ui.set_min_height(VERDICT);
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            self.verdict(ui, cx);
        });
        cx.routine.buttons(ui, battle, ship);
        if let Some(maneuver) = pointed.clicked {
            self.set(maneuver, cx);
            self.hovered = None;
            ui.request_repaint();
        }
    }

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let ship = &battle[self.ship()];
        if cx.coached {
            let enemy = view
                .pointer
                .and_then(|point| marks::ship_at(overlay, battle.enemies_of(ship), point));
            self.threats
                .get_or_insert_with(|| Threats::to(cx.game, ship.side))
                .draw(overlay, battle, enemy.map(|enemy| enemy.id));
        }
        for &(id, dial) in self
            .dials
            .iter()
            .filter(|(id, _)| *id != ship.id || self.hovered.is_some())
        {
            dial.into_iter().for_each(|dial| {
                marks::flight(
                    overlay,
                    &battle[id],
                    &self.flight(battle, &battle[id], dial),
                    0.45,
                )
            });
        }
        if let Some(maneuver) = self.hovered.or(self.dials[self.chosen].1) {
            let flight = self.flight(battle, ship, maneuver);
            marks::arcs(
                overlay,
                ship,
                &flight.end,
                look::side_colour(ship.colours()),
            );
            marks::flight(overlay, ship, &flight, 1.0);
            if let Some(threats) = self.threats.as_ref().filter(|_| cx.coached) {
                threats.weigh(overlay, battle, ship, &flight.end);
            }
        }
        for drifting in battle.friends_of(ship).filter(|friend| friend.is_ionised()) {
            marks::flight(overlay, drifting, &battle.drift(drifting), 0.45);
            marks::heading(
                overlay,
                &drifting.base(),
                "Ionised: it drifts",
                cards::shield_colour(),
            );
        }
        marks::brackets(overlay, &ship.base(), theme::ACCENT);
        let own = self.dials.iter().map(|(id, _)| &battle[*id]);
        let other = view
            .pointer
            .and_then(|point| marks::ship_at(overlay, own, point))
            .map(|ship| ship.id);
        let pointed_at = self.spots(
            overlay,
            ship,
            battle,
            view.pointer.filter(|_| other.is_none()),
        );
        if std::mem::replace(&mut self.pointed_at, pointed_at) != pointed_at {
            ui.request_repaint();
        }
        if pointed_at.is_some() || other.is_some() {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        if view.clicked.is_some() {
            self.chosen = self
                .dials
                .iter()
                .position(|(id, _)| Some(*id) == other)
                .unwrap_or(self.chosen);
            pointed_at
                .into_iter()
                .for_each(|maneuver| self.set(maneuver, cx));
        }
    }

    fn tips(&self) -> &'static [Tip] {
        if self.is_first_round {
            &[tips::DIAL]
        } else {
            &[tips::DIAL, tips::STRESS, tips::ENEMY]
        }
    }
}

/// The worst that a flight leads to.
fn consequence(battle: &Battle, ship: &Ship, flight: &Flight) -> (String, Option<Tone>) {
    let text = match flight.difficulty {
        _ if !ship.can_fly(flight.maneuver) => {
            let text = match battle.may_dial(ship, flight.maneuver) {
                true => "Stressed: it flies this red maneuver only if a card lets it.",
                false => "A stressed ship cannot fly a red maneuver.",
            };
            return (text.into(), Some(Tone::Bad));
        }
        _ if flight.off_board => "It leaves the board, and is lost.".into(),
        _ if let Some(blocker) = battle.saved_by_a_bump(ship, flight) => {
            let blocker = battle[blocker].name();
            let text = format!("It leaves the board, and is lost, unless it bumps {blocker}.");
            return (text, Some(Tone::Bad));
        }
        _ if flight.mines > 0 => "It sets off a mine.".into(),
        _ if flight.ends_on_asteroid => {
            "It lands on an asteroid: no action, no attack, and a die for damage.".into()
        }
        _ if !flight.asteroids.is_empty() && flight.bumped => {
            "It clips an asteroid and bumps: no action, and a die for damage.".into()
        }
        _ if !flight.asteroids.is_empty() => {
            "It clips an asteroid: no action, and a die for damage.".into()
        }
        _ if flight.debris > 0 => {
            "It meets debris: a stress token, and a die for a critical hit.".into()
        }
        _ if flight.bumped => {
            let other = flight
                .touching
                .first()
                .map_or("a ship".into(), |other| battle[*other].name());
            format!("It bumps {other}, if that is there by then, and loses its action.")
        }
        Difficulty::Red => "It gains a stress token, so it takes no action.".into(),
        Difficulty::Green if ship.stress > 0 => "It sheds a stress token.".into(),
        Difficulty::White if ship.stress > 0 => "It stays stressed, so it takes no action.".into(),
        Difficulty::Green | Difficulty::White => "The way is clear, as things stand.".into(),
    };
    (text, marks::mishap(flight).map(|(_, tone)| tone))
}
