//! Borrows the system's fonts for names in scripts that the game's own fonts lack.
//!
//! Nothing is searched or loaded until such a letter is on screen.

use std::collections::HashSet;

use ab_glyph::{Font, FontRef};
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, Context, FontData, FontId, FullOutput, Shape};
use fontdb::{Database, FaceInfo, Style, Weight};

/// Each font is held in memory, and one for Chinese is some 20 MB.
const MOST_FONTS: usize = 6;

#[derive(Default)]
pub struct FallbackFonts {
    system: Option<Database>,
    /// Whether or not a font was found for them.
    met: HashSet<char>,
    borrowed: HashSet<fontdb::ID>,
}

impl egui::Plugin for FallbackFonts {
    fn debug_name(&self) -> &'static str {
        "fallback fonts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let texts = output.shapes.iter().filter_map(|shown| match &shown.shape {
            Shape::Text(text) => Some(text.galley.text()).filter(|text| !text.is_ascii()),
            _ => None,
        });
        for letter in texts.flat_map(str::chars) {
            let is_new = !letter.is_ascii() && letter.is_alphabetic() && self.met.insert(letter);
            if is_new && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter)) {
                self.borrow_for(context, letter);
            }
        }
    }
}

impl FallbackFonts {
    fn borrow_for(&mut self, context: &Context, letter: char) -> Option<()> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = Database::new();
            system.load_system_fonts();
            system
        });
        let mut faces = Vec::from_iter(system.faces());
        faces.sort_by_key(|face| (!self.borrowed.contains(&face.id), oddness(face)));
        let face = faces.into_iter().find(|face| {
            system.with_face_data(face.id, |bytes, index| draws(bytes, index, letter)) == Some(true)
        })?;
        if self.borrowed.len() >= MOST_FONTS || !self.borrowed.insert(face.id) {
            return None;
        }
        let data = system.with_face_data(face.id, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.to_vec())
        })?;
        let families = context.fonts(|fonts| fonts.families());
        let behind_ours = families.into_iter().map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        });
        let name = format!("system {}", face.id);
        context.add_font(FontInsert::new(&name, data, behind_ours.collect()));
        context.request_repaint();
        Some(())
    }
}

/// A plain face without serifs comes first, to sit well beside ours.
fn oddness(face: &FaceInfo) -> (bool, u16, bool, bool) {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        !face.post_script_name.contains("Sans"),
        face.monospaced,
    )
}

fn draws(bytes: &[u8], index: u32, letter: char) -> bool {
    FontRef::try_from_slice_and_index(bytes, index).is_ok_and(|font| {
        let glyph = font.glyph_id(letter);
        glyph.0 != 0 && font.outline(glyph).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_the_fonts_lack_is_drawn_from_the_next_frame() {
        let mut system = Database::new();
        system.load_font_data(damascene_fonts_roboto::ROBOTO_REGULAR.to_vec());
        let context = Context::default();
        context.add_plugin(FallbackFonts {
            system: Some(system),
            ..FallbackFonts::default()
        });
        let mut drawn = Vec::new();
        for name in ["Hue", "Huế 京", "Huế 京"] {
            let mut output = context.run_ui(egui::RawInput::default(), |ui| {
                ui.label(name);
                drawn.push(ui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), 'ế')));
            });
            output.textures_delta.clear();
        }
        assert_eq!(drawn, [false, false, true]);
    }
}
