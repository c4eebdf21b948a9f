//! Select all, cut, copy and paste. Pieces travel as the text that a level's file holds, so they
//! can go between levels, windows and a text editor.

use bevy_egui::egui::{Event, Key, Modifiers, Ui};

use super::arrange::{self, Frame};
use super::design::LevelDesign;
use super::grouping;
use super::tools::Toolbox;
use crate::app::widgets;
use crate::files::{Limit, Text};
use crate::horde::terrain::Piece;
use crate::table::Vector;

/// What is pasted lands at the `pointer`, or where it stood if that is not over the board.
pub fn design(
    ui: &Ui,
    pointer: Option<Vector>,
    toolbox: &mut Toolbox,
    design: &mut LevelDesign,
) -> Result<(), String> {
    let reachable = ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    if !reachable || ui.ctx().text_edit_focused() || toolbox.is_dragging() {
        return Ok(());
    }
    if widgets::pressed(ui, Modifiers::COMMAND, Key::A) {
        toolbox.select((0..design.pieces.len()).filter(|&index| !design.pieces[index].locked));
    }
    let is_pasting = widgets::pasted(ui.ctx()).is_some();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy | Event::Cut if !toolbox.selection.is_empty() => {
                ui.ctx().copy_text(copied(design, &toolbox.selection));
                if event == Event::Cut && !design.is_any_locked(&toolbox.selection) {
                    toolbox.delete(design);
                }
            }
            Event::Text(text) | Event::Paste(text) if is_pasting => {
                let first = design.pieces.len();
                *design = pasted(design, &text)?;
                toolbox.select(first..design.pieces.len());
                if let Some((to, frame)) =
                    pointer.zip(Frame::around(&design.pieces, &toolbox.selection))
                {
                    let (step, half) = (design.limits().snap, design.board() / 2.0);
                    let by = ((to.clamp(-half, half) - frame.centre) / step).round() * step;
                    let pasted = design.pieces[first..].iter_mut();
                    pasted.for_each(|piece| arrange::shift(piece, by));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn copied(design: &LevelDesign, chosen: &[usize]) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(1);
    let pieces: Vec<&Piece> = chosen.iter().map(|&index| &design.pieces[index]).collect();
    ron::ser::to_string_pretty(&pieces, layout).expect("a piece is plain data")
}

fn pasted(design: &LevelDesign, text: &str) -> Result<LevelDesign, String> {
    let pieces = Text::new("the clipboard", text, Limit::SMALL).and_then(|text| text.ron());
    let pieces: Vec<Piece> = pieces.map_err(|_| "The clipboard holds no pieces.")?;
    if let Some(refusal) = design.refuses_more(pieces.len()) {
        return Err(refusal);
    }
    let mut fuller = design.clone();
    grouping::add_copies(&mut fuller.pieces, pieces);
    let fits = fuller.can_be_shown().then_some(fuller);
    fits.ok_or_else(|| "Those pieces are nowhere near this board.".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_paste_into_another_level_and_other_text_is_refused() {
        let mut from = LevelDesign::blank_horde();
        from.surprise(1);
        let text = copied(&from, &[0, 2]);
        let to = pasted(&LevelDesign::blank_horde(), &text).unwrap();
        assert_eq!(to.pieces, [from.pieces[0].clone(), from.pieces[2].clone()]);
        for text in [
            "a shopping list",
            "[(kind: Rock, at: (NaN, 0), shape: Oval(1, 1))]",
        ] {
            assert!(pasted(&from, text).is_err(), "{text}");
        }
    }
}
