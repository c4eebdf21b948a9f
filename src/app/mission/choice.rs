//! The choice between waves: a card for each offer, and aiming one that needs a place.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Ui};

use crate::app::board::{BoardView, Overlay};
use crate::app::play::Played;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::mission::{Boon, Offer, Pick, Scene};
use crate::table::Vector;

const WIDTH: f32 = 250.0;

#[derive(Default)]
pub struct Choice {
    /// The offer that is being aimed.
    offer: Option<usize>,
    /// Where the player has clicked, and where they point.
    pinned: Option<Vector>,
    pointer: Option<Vector>,
}

fn refusal<G: Played>(game: &G, pick: Pick) -> Option<String> {
    game.check(&G::pick(pick)).err().map(|it| it.to_string())
}

fn sign(boon: &Boon) -> &'static str {
    match boon {
        Boon::Squad(_) => icon::USERS_THREE,
        Boon::Barricade => icon::BARRICADE,
        Boon::Barrage => icon::BOMB,
    }
}

impl Choice {
    fn aimed(&self) -> Option<Pick> {
        let (offer, at): (usize, Vector) = self.offer.zip(self.pinned)?;
        Some(Pick {
            offer: Some(offer),
            at,
        })
    }

    /// The pick that was aimed. Whatever is chosen next starts from the cards.
    pub fn confirm(&mut self) -> Option<Pick> {
        std::mem::take(self).aimed()
    }

    /// The bottom bar's hint and button.
    pub fn prompt<G: Played>(&self, game: &G) -> (String, Option<Control>) {
        let Some((scene, offer)) = game.scene().zip(self.offer) else {
            return (
                "Spend a point of supply on one of the cards, or keep it.".into(),
                None,
            );
        };
        let Offer { name, boon } = &scene.mission.offers[offer];
        let (hint, refused): (&str, Option<String>) = match self.aimed() {
            Some(pick) => ("confirm it, or click somewhere else.", refusal(game, pick)),
            None => (
                "click the board where it should go.",
                Some("Click the board first.".into()),
            ),
        };
        let confirm: Control = Control::new("Confirm", "Spend the supply on this place.");
        (
            format!("{name}: {hint} Escape goes back to the cards."),
            Some(confirm.icon(sign(boon)).refused(refused)),
        )
    }

    pub fn point(&mut self, view: &mut BoardView) {
        if self.offer.is_some() {
            self.pointer = view.pointer.take();
            if let Some(at) = view.clicked.take() {
                self.pinned = Some(at);
                view.response.ctx.request_repaint();
            }
            view.drag_started = None;
        }
    }

    /// Gives a pick that needs no place, once it is made.
    pub fn show<G: Played>(&mut self, ui: &Ui, overlay: &Overlay, game: &G) -> Option<Pick> {
        let (scene, board) = (game.scene()?, overlay.rect());
        let Some(offer) = self.offer else {
            return widgets::floating(ui.ctx(), "offers", board, Align2::RIGHT_CENTER, |ui| {
                self.cards(ui, game, &scene)
            });
        };
        self.footprints(overlay, game, &scene, offer);
        let back: Control = Control::new("Back to the cards", "Escape does the same.");
        let is_back: bool =
            widgets::floating(ui.ctx(), "aiming", board, Align2::LEFT_BOTTOM, |ui| {
                back.icon(icon::ARROW_LEFT).show(ui)
            });
        if is_back || widgets::escape(ui) {
            *self = Self::default();
            ui.request_repaint();
        }
        None
    }

    fn footprints<G: Played>(&self, overlay: &Overlay, game: &G, scene: &Scene, offer: usize) {
        if self.pointer.is_some() {
            overlay.painter.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let pointer: Option<Vector> = self.pointer.filter(|&at| Some(at) != self.pinned);
        let (Offer { name, boon }, offer) = (&scene.mission.offers[offer], Some(offer));
        for (at, strength) in [(pointer, 0.6), (self.pinned, 1.0)] {
            let Some(at) = at else { continue };
            let refused: Option<String> = refusal(game, Pick { offer, at });
            let tone: Tone = if refused.is_some() {
                Tone::Bad
            } else {
                Tone::Good
            };
            let colour: Color32 = tone.colour().gamma_multiply(strength);
            let outline: Vec<Vector> = game.footprint(boon, at);
            overlay.fill(&outline, colour.gamma_multiply(0.3));
            overlay.outline(&outline, (2.0, colour));
            let top: f32 = outline.iter().map(|it| it.y).fold(at.y, f32::max);
            let above = overlay.at(Vector::new(at.x, top + overlay.units(4.0)));
            if let Some(words) = refused.or((strength == 1.0).then(|| name.clone())) {
                overlay.label_at(above, Align2::CENTER_BOTTOM, words, tone.colour());
            }
        }
    }

    fn cards<G: Played>(&mut self, ui: &mut Ui, game: &G, scene: &Scene) -> Option<Pick> {
        let offers: &[Offer] = &scene.mission.offers;
        ui.set_width(WIDTH);
        let supply: u32 = scene.progress.supply(scene.mission);
        let title: String = format!("{}  Supply {supply}. Each card costs 1.", icon::COINS);
        widgets::strong(ui, title, theme::ACCENT);
        let mut chosen: Option<usize> = None;
        for (index, Offer { name, boon }) in offers.iter().enumerate() {
            let is_left: bool = scene.progress.offers(scene.mission).any(|it| it == index);
            let is_clicked: bool = widgets::tile(ui, name, false, is_left, |ui| {
                widgets::strong(ui, format!("{}  {name}", sign(boon)), theme::TEXT);
                widgets::note(
                    ui,
                    if is_left {
                        game.boon_words(boon)
                    } else {
                        "Already sent.".into()
                    },
                );
            });
            chosen = chosen.or(is_clicked.then_some(index));
        }
        let keep: Control = Control::new(
            "Keep the supply",
            "You are asked again after the next round.",
        );
        if keep.show(ui) {
            return Some(Pick::default());
        }
        self.offer = chosen.filter(|&offer| offers[offer].boon.needs_a_place());
        chosen.inspect(|_| ui.request_repaint())?;
        self.offer.is_none().then(|| Pick {
            offer: chosen,
            ..Pick::default()
        })
    }
}
