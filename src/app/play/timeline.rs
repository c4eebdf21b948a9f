//! A game as a row of beats, any of which can be seen again.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::Played;
use crate::app::theme;
use crate::table::{Events, History};

pub const HEIGHT: f32 = 14.0;
const KNOB: f32 = 5.0;
/// The room that a round's number needs.
const NUMBER_WIDTH: f32 = 24.0;
/// The first few beats of a game are not stretched over the whole strip.
const FEWEST_BEATS: usize = 40;

/// What a beat is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub title: String,
    /// The computer's reason, or more about it. It may be empty.
    pub why: String,
    pub colour: Color32,
    /// It is one of the game's great moments.
    pub is_dramatic: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// How many steps come before it.
    pub step: usize,
    pub round: u32,
    pub turn: usize,
    pub caption: Caption,
}

#[derive(Default)]
pub struct Timeline {
    beats: Vec<Beat>,
    /// If the latest step was a gathered one: the steps before its gathering, and after it.
    gathering: Option<(usize, usize)>,
}

impl Timeline {
    pub fn of<G: Played>(history: &History<G>) -> Self {
        let gathers = |game: &G, step: usize| {
            (history.steps().get(step)).is_some_and(|next| game.is_gathered(&next.command))
        };
        let (mut timeline, mut is_gathered) = (Self::default(), gathers(history.opening(), 0));
        history.replay(
            usize::MAX,
            &mut Events::recording(),
            |step, game, events| {
                timeline.add(step, game, &events, is_gathered);
                is_gathered = gathers(game, step);
            },
        );
        timeline
    }

    /// Takes in a step, after which there have been `steps`. A gathering is one beat.
    pub fn add<G: Played>(
        &mut self,
        steps: usize,
        game: &G,
        events: &[G::Event],
        is_gathered: bool,
    ) {
        let step = match self.gathering {
            Some((first, last)) if is_gathered && last + 1 == steps => first,
            _ => steps.saturating_sub(1),
        };
        self.gathering = is_gathered.then_some((step, steps));
        if self.beats.last().is_none_or(|last| last.step < step)
            && let Some(caption) = game.headline(events)
        {
            let round = game.round();
            self.beats.push(Beat {
                step,
                round,
                turn: game.turn(),
                caption,
            });
        }
    }

    pub fn truncate(&mut self, steps: usize) {
        self.beats.retain(|beat| beat.step < steps);
        self.gathering = None;
    }

    pub fn beats(&self) -> &[Beat] {
        &self.beats
    }

    /// The latest beat that has begun once so many steps have been played.
    pub fn beat_at(&self, steps: usize) -> Option<usize> {
        (self.beats.partition_point(|beat| beat.step < steps)).checked_sub(1)
    }

    /// Shows the strip after so many steps, and gives the beat that the player wants to go to.
    pub fn show(&self, ui: &mut Ui, steps: usize) -> Option<&Beat> {
        let size = vec2(ui.available_width(), HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Timeline"));
        let rail = rect.shrink2(vec2(KNOB, 0.0));
        let pitch = rail.width() / self.beats.len().max(FEWEST_BEATS) as f32;
        self.paint(
            ui,
            rail,
            pitch,
            self.beat_at(steps).map_or(0, |now| now + 1),
        );
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let index = ((pointer.x - rail.left()) / pitch) as usize;
        let beat = self.beats.get(index).or(self.beats.last())?;
        let is_pressed = response.interact_pointer_pos().is_some();
        response.on_hover_ui_at_pointer(|ui| {
            ui.label(format!("Round {}: {}", beat.round, beat.caption.title));
            ui.weak("Click or drag to look back. The game is not changed.");
        });
        Some(beat).filter(|beat| is_pressed && beat.step != steps)
    }

    fn paint(&self, ui: &Ui, rail: Rect, pitch: f32, begun: usize) {
        let (painter, y) = (ui.painter(), rail.center().y);
        let x = |beats: usize| rail.left() + pitch * beats as f32;
        painter.hline(rail.x_range(), y, (2.0, theme::RAISED));
        let (mut free_from, mut round) = (f32::MIN, 0);
        for (index, beat) in self.beats.iter().enumerate() {
            let strength = if index < begun { 0.85 } else { 0.3 };
            let stretch = x(index)..=x(index + 1) - (pitch / 4.0).min(1.0);
            painter.hline(
                stretch,
                y,
                (3.0, beat.caption.colour.gamma_multiply(strength)),
            );
        }
        for (index, beat) in self.beats.iter().enumerate() {
            if beat.caption.is_dramatic {
                painter.circle_filled(pos2(x(index) + pitch / 2.0, y), 3.5, theme::ACCENT);
            }
            if std::mem::replace(&mut round, beat.round) != beat.round && x(index) >= free_from {
                free_from = x(index) + NUMBER_WIDTH;
                let number =
                    painter.layout_no_wrap(round.to_string(), theme::bold(11.0), theme::TEXT);
                let plate = Align2::RIGHT_CENTER.anchor_size(pos2(x(index), y), number.size());
                painter.rect_filled(plate.expand2(vec2(2.0, 0.0)), 0.0, theme::PANEL);
                painter.galley(plate.min, number, theme::TEXT);
            }
        }
        painter.circle(pos2(x(begun), y), KNOB, theme::TEXT, (2.0, theme::PANEL));
    }
}
