//! The one palette and type scale.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, vec2,
};
use damascene_fonts_roboto::{ROBOTO_BOLD, ROBOTO_REGULAR};

use super::art;

/// The dark room around the table.
pub const ROOM: Color32 = Color32::from_rgb(art::ROOM[0], art::ROOM[1], art::ROOM[2]);
pub const PANEL: Color32 = Color32::from_rgb(18, 20, 28);
/// Cards and controls on a panel.
pub const RAISED: Color32 = Color32::from_rgb(29, 33, 45);
pub const HOVERED: Color32 = Color32::from_rgb(43, 49, 66);
pub const EDGE: Color32 = Color32::from_rgb(50, 56, 74);
pub const TEXT: Color32 = Color32::from_rgb(232, 228, 218);
pub const MUTED: Color32 = Color32::from_rgb(154, 160, 176);
/// Lamplight: what is selected, and the next thing to press.
pub const ACCENT: Color32 = Color32::from_rgb(240, 184, 84);
pub const CHOSEN: Color32 = Color32::from_rgb(74, 58, 30);

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 17.0;
pub const HEADING: f32 = 22.0;
pub const TITLE: f32 = 44.0;

pub const ROUNDING: u8 = 6;

/// Sprites and panels alike ask for colours, so the choice of palette is not in either's context.
static COLOUR_BLIND: AtomicBool = AtomicBool::new(false);

/// Colours that mean something. Each has a second value for the colour-blind palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Caution,
    Bad,
    Defender,
    Attacker,
    Rebel,
    Imperial,
    Scum,
}

impl Tone {
    pub fn colour(self) -> Color32 {
        let (usual, colour_blind) = match self {
            Self::Good => ([104, 211, 132], [86, 180, 233]),
            Self::Caution => ([245, 196, 84], [240, 228, 66]),
            Self::Bad => ([244, 98, 88], [240, 120, 20]),
            Self::Defender => ([108, 168, 255], [108, 168, 255]),
            Self::Attacker => ([200, 138, 244], [240, 160, 110]),
            Self::Rebel => ([255, 138, 92], [240, 170, 40]),
            Self::Imperial => ([112, 214, 200], [110, 170, 255]),
            Self::Scum => ([226, 204, 88], [226, 150, 214]),
        };
        let [red, green, blue] = if is_colour_blind() {
            colour_blind
        } else {
            usual
        };
        Color32::from_rgb(red, green, blue)
    }
}

pub fn is_colour_blind() -> bool {
    COLOUR_BLIND.load(Ordering::Relaxed)
}

pub fn use_colour_blind_palette(on: bool) {
    COLOUR_BLIND.store(on, Ordering::Relaxed);
}

/// A palette colour as a sprite's tint.
pub fn tint(colour: Color32) -> bevy::color::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    bevy::color::Color::srgba_u8(red, green, blue, alpha)
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// For bars and side panels. It has no fill, because the window is cleared to [`PANEL`].
pub fn panel() -> Frame {
    Frame::new().inner_margin(Margin::symmetric(12, 8))
}

/// For a group on a panel.
pub fn card() -> Frame {
    Frame::new()
        .fill(RAISED)
        .corner_radius(ROUNDING)
        .inner_margin(10)
}

/// For what floats over the board: prompts, dialogs and tips.
pub fn floating() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, EDGE))
        .corner_radius(ROUNDING + 4)
        .inner_margin(14)
        .shadow(SHADOW)
}

const SHADOW: Shadow = Shadow {
    offset: [0, 3],
    blur: 14,
    spread: 0,
    color: Color32::from_black_alpha(120),
};

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    // Zoom keys belong to the board; the interface has a setting of its own.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, plain(SMALL)),
            (TextStyle::Body, plain(BODY)),
            (TextStyle::Button, plain(BODY)),
            (TextStyle::Heading, bold(HEADING)),
            (TextStyle::Monospace, FontId::monospace(SMALL)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.icon_width = 17.0;
        style.spacing.icon_width_inner = 11.0;
        style.spacing.icon_spacing = 7.0;
        // Scroll bars stand in the margin, clear of the text.
        style.spacing.scroll.bar_outer_margin = -8.0;
        style.spacing.scroll.bar_width = 6.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        colour(&mut style.visuals);
    });
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    // The stock text face gives way; the icons and the other fallbacks stay behind ours.
    let fallbacks = fonts.families[&FontFamily::Proportional][1..].to_vec();
    for (family, name, face) in [
        (FontFamily::Proportional, "text", ROBOTO_REGULAR),
        (bold(BODY).family, "bold", ROBOTO_BOLD),
    ] {
        let face = Arc::new(FontData::from_static(face));
        fonts.font_data.insert(name.into(), face);
        let faces = std::iter::once(name.into()).chain(fallbacks.iter().cloned());
        fonts.families.insert(family, faces.collect());
    }
    fonts
}

fn colour(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.window_corner_radius = CornerRadius::same(ROUNDING + 4);
    visuals.window_shadow = SHADOW;
    visuals.popup_shadow = SHADOW;
    visuals.extreme_bg_color = ROOM;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep the window drawing while the player thinks.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PANEL, EDGE),
        (&mut widgets.inactive, RAISED, EDGE),
        (&mut widgets.hovered, HOVERED, MUTED),
        (&mut widgets.active, HOVERED, ACCENT),
        (&mut widgets.open, HOVERED, EDGE),
    ] {
        widget.weak_bg_fill = fill;
        widget.bg_fill = HOVERED;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.2, TEXT);
        widget.corner_radius = CornerRadius::same(ROUNDING - 2);
        widget.expansion = 0.0;
    }
}
