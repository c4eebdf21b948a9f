//! The page for choosing a level and its options.

use bevy_egui::egui::{self, Align, Key, Layout, Panel, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_file_dialog::FileDialog;

use crate::app::board;
use crate::app::launch::Launch;
use crate::app::notices::Notices;
use crate::app::widgets::{self, Control, icon};
use crate::app::{art, dogfight, horde, theme};
use crate::files::squads::SavedSquad;
use crate::files::{Draft, Level, Settings, levels};

const THUMBNAIL: f32 = 124.0;
const NARROWEST_CARD: f32 = 370.0;

pub struct NewGame {
    title: &'static str,
    levels: Vec<Level>,
    chosen: usize,
    seed: String,
    picker: Option<Box<FileDialog>>,
}

impl NewGame {
    pub fn horde() -> Self {
        Self::new("Horde Survival", |level| matches!(level, Level::Horde(_)))
    }

    pub fn dogfight() -> Self {
        Self::new("Training Sim", |level| matches!(level, Level::Dogfight(_)))
    }

    /// The page of this level's game, with the level chosen.
    pub fn on(level: &Level) -> Self {
        let mut page = match level {
            Level::Horde(_) => Self::horde(),
            Level::Dogfight(_) => Self::dogfight(),
        };
        match page
            .levels
            .iter()
            .position(|listed| listed.to_file() == level.to_file())
        {
            Some(listed) => page.chosen = listed,
            None => page.levels.insert(0, level.clone()),
        }
        page
    }

    fn new(title: &'static str, wanted: fn(&Level) -> bool) -> Self {
        Self {
            title,
            levels: levels::built_in()
                .iter()
                .filter(|level| wanted(level))
                .cloned()
                .collect(),
            chosen: 0,
            seed: String::new(),
            picker: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &mut bool,
        settings: &mut Settings,
        squads: &[SavedSquad],
        notices: &mut Notices,
    ) -> Option<Launch> {
        self.pick_file(ui.ctx(), settings, notices);
        Panel::top("new game")
            .frame(theme::panel())
            .exact_size(54.0)
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    *open = !Control::new("Back", "To the main menu. Escape does the same.")
                        .icon(icon::ARROW_LEFT)
                        .show(ui);
                    ui.add_space(8.0);
                    widgets::heading(ui, self.title);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if Control::new(
                            "Open a level file",
                            "Play a level that you made or were given.",
                        )
                        .icon(icon::FOLDER_OPEN)
                        .show(ui)
                        {
                            let mut picker =
                                widgets::file_dialog("Open a level", "Levels", &["ron"]);
                            picker.pick_file();
                            self.picker = Some(picker.into());
                        }
                    });
                });
            });
        let side = Panel::right("options")
            .frame(theme::panel().inner_margin(18))
            .resizable(false);
        let launch = side
            .exact_size(380.0)
            .show(ui, |ui| self.options(ui, settings, squads))
            .inner;
        let room = egui::Frame::new().fill(theme::ROOM).inner_margin(18);
        egui::CentralPanel::default().frame(room).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| self.cards(ui));
        });
        *open &= !widgets::escape(ui);
        launch
    }

    fn pick_file(
        &mut self,
        context: &egui::Context,
        settings: &mut Settings,
        notices: &mut Notices,
    ) {
        let Some(picker) = &mut self.picker else {
            return;
        };
        picker.update(context);
        let Some(path) = picker.take_picked() else {
            return;
        };
        match Level::load(&path) {
            Ok(level) => {
                settings.remember_file(&path);
                self.levels.insert(0, level);
                self.chosen = 0;
            }
            Err(error) => notices.error("The level could not be opened", error),
        }
    }

    fn cards(&mut self, ui: &mut Ui) {
        const GAP: f32 = 12.0;
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        let columns = ((ui.available_width() / NARROWEST_CARD) as usize).max(1);
        let width = (ui.available_width() + GAP) / columns as f32 - GAP - 0.5;
        ui.horizontal_wrapped(|ui| {
            for (index, level) in self.levels.iter().enumerate() {
                if card(ui, level, width, index == self.chosen) {
                    self.chosen = index;
                }
            }
        });
    }

    fn options(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        squads: &[SavedSquad],
    ) -> Option<Launch> {
        let level = self.levels[self.chosen].clone();
        let buttons = Panel::bottom("start")
            .frame(egui::Frame::NONE)
            .show_separator_line(false);
        let mut launch = buttons.show(ui, |ui| self.buttons(ui, &level)).inner;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                widgets::heading(ui, level.name());
                match &level {
                    Level::Horde(level) => horde::options::form(ui, level, settings),
                    Level::Dogfight(level) => {
                        launch =
                            dogfight::options_form(ui, level, settings, squads).or(launch.take());
                    }
                }
            });
        launch
    }

    fn buttons(&mut self, ui: &mut Ui, level: &Level) -> Option<Launch> {
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.label("Seed");
            let field = egui::TextEdit::singleline(&mut self.seed)
                .hint_text("a new one each game")
                .margin(5);
            ui.add(field.desired_width(f32::INFINITY)).on_hover_text(
                "The same seed sends the same dice, and the same waves whatever you do.",
            );
        });
        let typed = Some(self.seed.trim()).filter(|typed| !typed.is_empty());
        let seed = typed.map(str::parse::<u64>).transpose();
        let unreadable = seed
            .is_err()
            .then_some("A seed is a whole number, or empty.");
        let play = |watch: bool| Launch::Play {
            level: level.clone(),
            seed: seed.clone().ok().flatten(),
            watch,
        };
        let (width, mut launch) = (ui.available_width(), None);
        ui.horizontal(|ui| {
            let third = (width - 2.0 * ui.spacing().item_spacing.x) / 3.0;
            let watch = Control::new("Watch", "The computer plays both sides.")
                .icon(icon::EYE)
                .refused(unreadable);
            let edit =
                Control::new("Edit", "Open this level in the editor.").icon(icon::PENCIL_RULER);
            let lab = Control::new("Lab", "Run this level a thousand times.").icon(icon::FLASK);
            if watch.at_least(third, 30.0).show(ui) {
                launch = Some(play(true));
            }
            if edit.at_least(third, 30.0).show(ui) {
                launch = Some(Launch::Edit(Some(Draft {
                    file: level.to_file(),
                    path: None,
                })));
            }
            if lab.at_least(third, 30.0).show(ui) {
                launch = Some(Launch::Lab(level.clone()));
            }
        });
        let start = Control::new("Start", "Play this level.")
            .icon(icon::PLAY)
            .key(Key::Enter)
            .primary();
        start
            .refused(unreadable)
            .at_least(width, 42.0)
            .show(ui)
            .then(|| play(false))
            .or(launch)
    }
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, level: &Level, width: f32, chosen: bool) -> bool {
    const PADDING: f32 = 8.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, THUMBNAIL + 2.0 * PADDING), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, level.name()));
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let fill = if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let edge = if chosen {
        (2.0, theme::ACCENT)
    } else {
        (1.0, theme::EDGE)
    };
    ui.painter().rect(
        rect,
        theme::ROUNDING + 2,
        fill,
        edge,
        egui::StrokeKind::Inside,
    );
    let square = egui::Rect::from_min_size(
        rect.min + egui::Vec2::splat(PADDING),
        egui::Vec2::splat(THUMBNAIL),
    );
    let pixels = (THUMBNAIL * ui.pixels_per_point()) as u32;
    // The address tells a level read again from the one that it replaces.
    let picture = match level {
        Level::Horde(level) => board::texture(
            ui.ctx(),
            (std::sync::Arc::as_ptr(level), &level.id, pixels),
            || art::board(&level.file, pixels),
        ),
        Level::Dogfight(level) => board::texture(
            ui.ctx(),
            (std::sync::Arc::as_ptr(level), &level.id, pixels),
            || art::board(level.file(), pixels),
        ),
    };
    let fitted = egui::Rect::from_center_size(
        square.center(),
        picture.size_vec2() * THUMBNAIL / picture.size_vec2().max_elem(),
    );
    egui::Image::new(&picture)
        .corner_radius(theme::ROUNDING)
        .paint_at(ui, fitted);
    let text = rect.shrink(PADDING + 4.0).with_min_x(square.right() + 12.0);
    let painter = ui.painter_at(text);
    let name = painter.layout(
        level.name().into(),
        theme::bold(theme::LARGE),
        theme::TEXT,
        text.width(),
    );
    let blurb = painter.layout(
        level.blurb().into(),
        theme::plain(theme::BODY),
        theme::MUTED,
        text.width(),
    );
    painter.galley(
        text.min + vec2(0.0, name.size().y + 4.0),
        blurb,
        theme::MUTED,
    );
    painter.galley(text.min, name, theme::TEXT);
    response.clicked()
}
