//! The player's settings in the window: their dialog, their effect, and keeping them.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use bevy_egui::egui::{self, Key, Modifiers, Slider, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::notices::Notices;
use super::screen::{self, Panels, Screen};
use super::widgets::{self, Control, icon};
use super::{HAS_SOUND, theme};
use crate::files::settings::{ANIMATION_SPEEDS, INTERFACE_SCALES, VOLUMES};
use crate::files::{Home, Settings};

/// The window that the panels are sized for. A larger one gets a larger interface.
const DESIGN_SIZE: Vec2 = Vec2::new(1600.0, 900.0);
/// The least room, in points, that the panels fit in.
const LEAST_ROOM: Vec2 = Vec2::new(1100.0, 620.0);
/// The same for the screens that have a narrow layout.
const LEAST_NARROW_ROOM: Vec2 = Vec2::new(390.0, 700.0);

/// Where the player's files live.
#[derive(Resource, Deref)]
pub struct Folders(pub Home);

/// The settings. Change them freely: they are written once the mouse button is up.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Preferences {
    #[deref]
    settings: Settings,
    written: Settings,
    open: bool,
}

impl Preferences {
    /// The button that opens the dialog.
    pub fn button(&mut self, ui: &mut Ui) {
        let control = Control::new("Settings", "Interface scale, colours, motion and sound.");
        self.open |= control.icon_only(icon::GEAR).key(Key::F2).show(ui);
    }

    pub fn mute_button(&mut self, ui: &mut Ui) {
        let (label, sign) = match self.is_muted {
            true => ("Unmute", icon::SPEAKER_SLASH),
            false => ("Mute", icon::SPEAKER_HIGH),
        };
        let mute = Control::new(label, "The volume is in the settings.").icon_only(sign);
        self.is_muted ^= HAS_SOUND && mute.show(ui);
    }

    /// Whether the game may move the camera by itself.
    pub fn moves_camera(&self) -> bool {
        self.camera_follows_action && !self.reduced_motion
    }

    pub fn open(&mut self) {
        self.open = true;
    }
}

pub(super) fn plugin(app: &mut App) {
    let home = Home::find();
    let settings = Settings::load(&home).unwrap_or_else(|error| {
        let mut notices = app.world_mut().resource_mut::<Notices>();
        notices.error("The settings could not be read", error);
        Settings::default()
    });
    app.insert_resource(Folders(home))
        .insert_resource(Preferences {
            written: settings.clone(),
            settings,
            open: false,
        })
        .add_systems(
            EguiPrimaryContextPass,
            (
                apply.in_set(Panels::Theme),
                dialog.in_set(Panels::Dialogs),
                keep.in_set(Panels::Camera),
            ),
        );
}

fn usual_zoom(window: &Window) -> f32 {
    let quarters = (window.size() / DESIGN_SIZE).min_element() * 4.0;
    quarters.floor().max(4.0) / 4.0
}

/// The interface scale at which the panels only just fit.
fn largest_scale(window: &Window, screen: Screen) -> f32 {
    let can_be_narrow = matches!(screen, Screen::Menu | Screen::Horde | Screen::Dogfight);
    match can_be_narrow && window.width() < widgets::NARROW.min(window.height()) {
        true => (window.size() / LEAST_NARROW_ROOM).min_element(),
        false => (window.size() / LEAST_ROOM).min_element().max(0.3) / usual_zoom(window),
    }
}

fn apply(
    mut contexts: EguiContexts,
    preferences: Res<Preferences>,
    screen: Res<State<Screen>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    theme::use_colour_blind_palette(preferences.colour_blind_palette);
    // Rescaling under a dragged slider would move it away from the pointer.
    if !context.input(|input| input.pointer.any_down()) {
        let scale = preferences
            .interface_scale
            .min(largest_scale(&window, **screen));
        context.set_zoom_factor(usual_zoom(&window) * scale);
    }
    let mode = if preferences.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
    Ok(())
}

fn dialog(
    mut contexts: EguiContexts,
    mut preferences: ResMut<Preferences>,
    screen: Res<State<Screen>>,
    window: Single<&Window, With<PrimaryWindow>>,
) -> Result {
    let ui = screen::root(&mut contexts)?;
    preferences.full_screen ^= widgets::pressed(&ui, Modifiers::NONE, Key::F11);
    if preferences.open {
        let (done, dismissed) = widgets::dialog(ui.ctx(), "Settings", 400.0, |ui| {
            form(ui, &mut preferences, largest_scale(&window, **screen));
            ui.add_space(8.0);
            Control::new("Done", "Settings are kept as you change them.")
                .key(Key::Enter)
                .primary()
                .show(ui)
        });
        preferences.open = !(done || dismissed);
    }
    Ok(())
}

/// egui's slider senses only drags, and would miss a trackpad's tap, which is over within a frame.
fn slider(ui: &mut Ui, name: &str, slider: Slider, enabled: bool) -> egui::Response {
    ui.label(name);
    let track = ui.add_enabled(enabled, slider.show_value(false));
    track.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Slider, enabled, format!("{name} slider"))
    });
    track.interact(egui::Sense::click())
}

fn form(ui: &mut Ui, settings: &mut Settings, largest_scale: f32) {
    ui.spacing_mut().slider_width = ui.available_width() - 210.0;
    egui::Grid::new("sliders")
        .spacing([14.0, 8.0])
        .show(ui, |ui| {
            let scale = Slider::new(&mut settings.interface_scale, INTERFACE_SCALES).step_by(0.05);
            slider(ui, "Interface scale", scale, true)
                .on_hover_text("The size of text and panels, as far as the window has room.");
            ui.label(format!("{:.2}×", settings.interface_scale));
            ui.end_row();
            let speed = Slider::new(&mut settings.animation_speed, ANIMATION_SPEEDS);
            slider(
                ui,
                "Animation speed",
                speed.logarithmic(true).step_by(0.25),
                true,
            )
            .on_hover_text("How fast turns play. Holding Shift speeds them up further.");
            ui.label(format!("{:.2}×", settings.animation_speed));
            ui.end_row();
            let volume = Slider::new(&mut settings.volume, VOLUMES).step_by(0.05);
            slider(ui, "Volume", volume, HAS_SOUND)
                .on_hover_text("Dice, shots and explosions.")
                .on_disabled_hover_text(
                    "This copy was built without sound. Build it with --features sound.",
                );
            ui.label(format!("{:.0}%", 100.0 * settings.volume));
            ui.end_row();
        });
    if settings.interface_scale > largest_scale {
        let limit = format!("This window has room for a scale of {largest_scale:.2}× at most.");
        ui.colored_label(theme::Tone::Caution.colour(), limit);
    }
    for (value, label, tip) in [
        (
            &mut settings.camera_follows_action,
            "The camera follows the action",
            "The director frames each beat, until you move the camera yourself.",
        ),
        (
            &mut settings.stands_fast,
            "Stand fast without asking",
            "Ending a phase does not ask about squads that have not moved or charged.",
        ),
        (
            &mut settings.reduced_motion,
            "Reduced motion",
            "The camera stays still and nothing plays behind the menu.",
        ),
        (
            &mut settings.colour_blind_palette,
            "Colour-blind palette",
            "Blue and orange in place of green and red. The rules still call them green and red.",
        ),
        (
            &mut settings.full_screen,
            "Full screen",
            "F11 switches it at any time.",
        ),
    ] {
        widgets::toggle(ui, value, label, tip);
    }
    let guides = Control::new(
        "Show the guides again",
        "The next game of each mission is explained step by step.",
    );
    if guides
        .only_if(
            !settings.guides_seen.is_empty(),
            "You have not closed any guide yet.",
        )
        .show(ui)
    {
        settings.guides_seen.clear();
    }
}

fn keep(
    mut preferences: ResMut<Preferences>,
    folders: Res<Folders>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut notices: ResMut<Notices>,
) {
    if preferences.settings != preferences.written && !mouse.pressed(MouseButton::Left) {
        preferences.written = preferences.settings.clone();
        if let Err(error) = preferences.save(&folders) {
            notices.error("The settings could not be saved", error);
        }
    }
}
