//! A replay's timeline, with a mark where each round begins.

use bevy_egui::egui::{Align2, Key, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::app::theme;
use crate::app::widgets::{Control, icon};
use crate::table::{Events, History, Rules};

const HEIGHT: f32 = 36.0;
const KNOB: f32 = 7.0;
/// The room that a round's number needs.
const NUMBER_WIDTH: f32 = 24.0;

#[derive(Default)]
pub struct Timeline {
    steps: usize,
    /// Each round, after the number of steps that come before it.
    rounds: Vec<(usize, u32)>,
}

impl Timeline {
    pub fn of<G: Rules>(recorded: &History<G>) -> Self {
        let (mut rounds, mut latest) = (Vec::new(), recorded.opening().round());
        let mark = |step: usize, game: &G, _| {
            if std::mem::replace(&mut latest, game.round()) != game.round() {
                rounds.push((step, game.round()));
            }
        };
        recorded.replay(usize::MAX, &mut Events::muted(), mark);
        Self {
            steps: recorded.steps().len(),
            rounds,
        }
    }

    /// Gives the step that the player wants to see, if that is not `now`.
    pub fn show(&self, ui: &mut Ui, now: usize) -> Option<usize> {
        let back = Control::new("Step back", "Go back one step.")
            .icon_only(icon::SKIP_BACK)
            .key(Key::Comma)
            .only_if(now > 0, "This is the start.");
        let stepped_back = back.show(ui).then(|| now - 1);
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), HEIGHT),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Timeline"));
        let rail = rect.shrink2(vec2(2.0 * KNOB, 0.0));
        self.paint(ui, rail, now);
        let pointed = response.interact_pointer_pos().map(|pointer| {
            let share = ((pointer.x - rail.left()) / rail.width()).clamp(0.0, 1.0);
            (share * self.steps as f32).round() as usize
        });
        response.on_hover_text(format!(
            "Step {now} of {}. Click or drag to any moment; the numbers are rounds.",
            self.steps
        ));
        stepped_back.or(pointed).filter(|&wanted| wanted != now)
    }

    fn paint(&self, ui: &Ui, rail: Rect, now: usize) {
        let (painter, y) = (ui.painter(), rail.top() + 12.0);
        let x = |step: usize| rail.left() + rail.width() * step as f32 / self.steps.max(1) as f32;
        painter.hline(rail.x_range(), y, (4.0, theme::EDGE));
        painter.hline(rail.left()..=x(now), y, (4.0, theme::ACCENT));
        let mut free_from = f32::MIN;
        for &(step, round) in &self.rounds {
            if x(step) >= free_from {
                free_from = x(step) + NUMBER_WIDTH;
                painter.vline(x(step), y - 5.0..=y + 7.0, (1.0, theme::MUTED));
                let font = theme::plain(theme::SMALL);
                painter.text(
                    pos2(x(step), y + 9.0),
                    Align2::CENTER_TOP,
                    round,
                    font,
                    theme::MUTED,
                );
            }
        }
        painter.circle(pos2(x(now), y), KNOB, theme::TEXT, (2.0, theme::PANEL));
    }
}
