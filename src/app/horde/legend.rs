//! What the piece of terrain under the pointer does.

use std::time::Duration;

use super::HordeSession;
use super::marks::MiniatureQuery;
use crate::app::board::{self, Note, Overlay};
use crate::app::memo::Memo;
use crate::app::theme;
use crate::horde::describe_piece;
use crate::horde::terrain::{Feature, Kind, Terrain};
use crate::table::{Vector, shapes};

/// Seconds for which the pointer rests on a piece first, so that crossing one shows nothing.
const REST: f32 = 0.35;
/// While the game plays on, a pointer that has lain this long is not being looked at.
const FORGOTTEN: f32 = 5.0;
/// A thin piece can be pointed at from this many points away.
const REACH: f32 = 3.0;
const MOST_PIECES: usize = 2;

#[derive(Default)]
pub struct Legend {
    shown: Vec<usize>,
    words: Memo<Vec<usize>, Vec<Vec<String>>>,
}

impl Legend {
    pub fn show(
        &mut self,
        overlay: &Overlay,
        session: &HordeSession,
        pointer: Option<Vector>,
        miniatures: &MiniatureQuery,
    ) {
        let (context, terrain) = (overlay.painter.ctx(), session.game().terrain());
        let under =
            pointer.map_or_else(Vec::new, |at| pieces_at(terrain, at, overlay.units(REACH)));
        let rested = context.input(|input| input.pointer.time_since_last_movement());
        let is_waiting = session.awaits_player() || session.is_finished();
        if under.is_empty() || (!is_waiting && rested > FORGOTTEN) {
            return self.shown.clear();
        }
        if under != self.shown && rested < REST {
            self.shown.clear();
            return context.request_repaint_after(Duration::from_secs_f32(REST - rested));
        }
        let pieces = || under.iter().map(|&piece| &terrain.pieces()[piece]);
        let words = (self.words).get(under.clone(), || pieces().map(describe_piece).collect());
        let mut note = Note::default();
        for (piece, lines) in pieces().zip(words) {
            let title = match piece.title() == piece.kind.title() {
                true => piece.title().to_owned(),
                false => format!("{} ({})", piece.title(), piece.kind.name()),
            };
            note.heading(title, theme::TEXT);
            lines.iter().for_each(|line| note.line(line));
        }
        let outline = terrain.pieces()[under[0]].outline();
        overlay.outline(&outline, (1.0, theme::TEXT.gamma_multiply(0.6)));
        let (low, high) = shapes::bounds(outline);
        let piece = overlay.around(low, 0.0).union(overlay.around(high, 0.0));
        let models = miniatures.iter();
        let models = models.map(|(model, at)| overlay.around(board::position(at), model.radius));
        let hand = pointer.map(|at| overlay.around(at, 0.0).expand(16.0));
        let clear = Vec::from_iter(models.chain([piece.expand(6.0)]).chain(hand));
        note.show(overlay, piece.center(), &clear);
        self.shown = under;
    }
}

/// The uppermost pieces at a point, from the top down.
fn pieces_at(terrain: &Terrain, at: Vector, reach: f32) -> Vec<usize> {
    let features = terrain.features().iter();
    let mut under: Vec<&Feature> = features.filter(|part| part.is_within(at, reach)).collect();
    let tier = |part: &Feature| match part.kind {
        Kind::Walkway => 5,
        _ if part.blocks_movement => 4,
        Kind::Road => 3,
        Kind::Ruin => 1,
        Kind::Hill | Kind::Plateau => 0,
        _ => 2,
    };
    under.sort_by_key(|part| std::cmp::Reverse((tier(part), part.piece)));
    under.dedup_by_key(|part| part.piece);
    under
        .iter()
        .take(MOST_PIECES)
        .map(|part| part.piece)
        .collect()
}
