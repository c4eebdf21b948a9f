//! Words on the board. They are drawn last, when all that they must keep clear of is known.

use bevy_egui::egui::{Align2, Color32, Context, Id, Painter, Pos2, Rect, Vec2, vec2};

use crate::app::theme;
use crate::app::widgets::Clearance;

const PADDING: Vec2 = vec2(6.0, 3.0);
const WIDEST: f32 = 300.0;
/// One that had to go further than this from its point has a line back to it.
const LEADER_FROM: f32 = 22.0;

#[derive(Clone)]
pub(super) struct Label {
    pub painter: Painter,
    pub room: Rect,
    pub at: Pos2,
    pub anchor: Align2,
    pub text: String,
    pub colour: Color32,
}

impl Label {
    pub fn queue(self) {
        let context = self.painter.ctx().clone();
        context.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<Self>>(Id::NULL)
                .push(self)
        });
    }

    fn draw(self) {
        let (painter, name) = (&self.painter, Id::new(&self.text));
        let words = painter.layout(self.text, theme::bold(theme::SMALL), self.colour, WIDEST);
        let wanted = (self.anchor).anchor_size(self.at, words.size() + 2.0 * PADDING);
        let lozenge = Clearance::with(painter.ctx(), |clearance| {
            clearance.place_label(name, wanted, self.room)
        });
        if lozenge.distance_to_pos(self.at) > LEADER_FROM {
            let thread = (1.0, self.colour.gamma_multiply(0.55));
            painter.line_segment([lozenge.clamp(self.at), self.at], thread);
        }
        let fill = theme::ROOM.gamma_multiply(0.86 * f32::from(self.colour.a()) / 255.0);
        painter.rect_filled(lozenge, theme::ROUNDING, fill);
        painter.galley(lozenge.min + PADDING, words, self.colour);
    }
}

pub(super) fn draw_all(context: &Context) {
    let queued: Option<Vec<Label>> = context.data_mut(|data| data.remove_temp(Id::NULL));
    queued.into_iter().flatten().for_each(Label::draw);
}
