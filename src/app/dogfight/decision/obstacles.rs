//! Placing an obstacle before the ships deploy.

use bevy_egui::egui::{Align2, Key, Ui};

use super::{Decision, DecisionContext};
use crate::app::board::BoardView;
use crate::app::dogfight::{cards, marks, words};
use crate::app::play::Tip;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::geometry::{EDGE_MARGIN, Pose};
use crate::dogfight::state::crowding;
use crate::dogfight::{Command, Game, PilotLevel, ShipId, Side};
use crate::table::Vector;

const TURN: f32 = 30.0;

pub struct Laying {
    /// Any of the side's.
    ship: ShipId,
    /// An index into the obstacles that are left.
    chosen: usize,
    heading: f32,
    suggested: Command,
}

impl Laying {
    pub fn new(game: &Game, side: Side) -> Option<Self> {
        Some(Self {
            ship: game
                .battle()
                .ships
                .iter()
                .find(|ship| ship.side == side)?
                .id,
            chosen: 0,
            heading: 0.0,
            suggested: game.advice(PilotLevel::Veteran)?,
        })
    }
}

impl Decision for Laying {
    fn ship(&self) -> ShipId {
        self.ship
    }

    fn hint(&self, _: &Game) -> String {
        "Click inside the dashed square to place an obstacle, beyond range 1 of the others.".into()
    }

    fn next(&self, _: &Game) -> (Control, Vec<Command>) {
        (
            Control::new("Place one for me", "Put any of them in a legal place."),
            vec![self.suggested.clone()],
        )
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let battle = cx.game.battle();
        cards::heading(ui, "Place an obstacle", battle[self.ship].colours());
        widgets::note(
            ui,
            "The sides take turns, and either may pick any that is left.",
        );
        for (index, token) in battle.unplaced.iter().enumerate() {
            if Control::new(token.name(), "Place this one.")
                .selected(index == self.chosen)
                .show(ui)
            {
                self.chosen = index;
            }
        }
        let turn =
            Control::new("Turn it", format!("By {TURN} degrees.")).icon(icon::ARROW_CLOCKWISE);
        if turn.key(Key::E).show(ui) {
            self.heading += TURN;
        }
    }

    fn board(&mut self, _: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let room = battle.board() / 2.0 - EDGE_MARGIN;
        let square = [
            (1.0, 1.0),
            (1.0, -1.0),
            (-1.0, -1.0),
            (-1.0, 1.0),
            (1.0, 1.0),
        ];
        overlay.dashed(
            &square.map(|corner| Vector::from(corner) * room),
            (1.5, theme::MUTED),
        );
        let Some((point, &token)) = view.pointer.zip(battle.unplaced.get(self.chosen)) else {
            return;
        };
        let pose = Pose::new(point, self.heading);
        let placed = token.placed(pose);
        let fault = crowding(battle.board(), &battle.asteroids, &placed);
        marks::template(
            overlay,
            placed.outline(),
            fault.map_or(theme::TEXT, |_| Tone::Bad.colour()),
        );
        if let Some(fault) = fault {
            let under = overlay.at(point - Vector::Y * placed.radius());
            marks::words(
                overlay,
                under,
                Align2::CENTER_TOP,
                words::capitalised(fault),
                Tone::Bad.colour(),
            );
        }
        cx.orders
            .extend(view.clicked.map(|_| Command::Place { token, pose }));
    }

    fn tips(&self) -> &'static [Tip] {
        &[]
    }
}
