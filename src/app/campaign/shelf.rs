//! The list of campaigns: those under way, those to begin, and the chronicles of finished ones.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};

use super::camp::Desk;
use super::map;
use crate::app::file_dialog::FileDialog;
use crate::app::launch::Launch;
use crate::app::records::{local_time, page};
use crate::app::widgets::{self, Control, icon};
use crate::app::{charts, theme};
use crate::campaign::{self, Campaign, CampaignFile, Mode, store};
use crate::files::saves::shelf::{self, SavedGame};
use crate::files::{FileError, Home};

const THUMBNAIL: f32 = 104.0;

pub enum Request {
    Leave,
    Launch(Launch),
    Open(PathBuf),
}

struct Stock {
    runs: Vec<SavedGame>,
    own: Vec<(PathBuf, Result<CampaignFile, FileError>)>,
}

#[derive(Default)]
pub struct Shelf {
    /// It is read again whenever the list comes back.
    stock: Option<Stock>,
    picker: Option<FileDialog>,
    deleting: Option<PathBuf>,
}

impl Shelf {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Request> {
        let mut request = FileDialog::browse(ui.ctx(), &mut self.picker).map(Request::Open);
        self.confirm_deletion(ui.ctx(), desk);
        let is_left: bool = charts::top_bar(ui, "Campaigns", |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let open = Control::new(
                    "Open a file",
                    "A campaign that someone wrote, or a saved one.",
                );
                if open.icon(icon::FOLDER_OPEN).show(ui) {
                    self.picker = Some(FileDialog::open(
                        "Open a campaign",
                        "Campaigns",
                        &["ron", "json"],
                    ));
                }
            });
        });
        let stock: &Stock = self.stock.get_or_insert_with(|| Stock {
            runs: store::list(desk.home),
            own: campaign::players_own(desk.home),
        });
        let deleting: &mut Option<PathBuf> = &mut self.deleting;
        page(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                request = [
                    runs(ui, "Under way", &stock.runs, false, deleting),
                    offers(ui, &stock.own, desk.home),
                    runs(ui, "Chronicles", &stock.runs, true, deleting),
                    request.take(),
                ]
                .into_iter()
                .flatten()
                .next();
            });
        });
        request.or(is_left.then_some(Request::Leave))
    }

    fn confirm_deletion(&mut self, context: &egui::Context, desk: &mut Desk) {
        let ask = |_| {
            widgets::confirm(
                context,
                "Delete this campaign?",
                "Its roster and its chronicle cannot be brought back.",
                "Delete it",
            )
        };
        if let Some(answer) = self.deleting.as_ref().and_then(ask)
            && let Some(path) = self.deleting.take().filter(|_| answer)
        {
            self.stock = None;
            if let Err(error) = shelf::delete(&path) {
                desk.notices.error("It could not be deleted", error);
            }
        }
    }
}

/// Those that are finished, or those that are not.
fn runs(
    ui: &mut Ui,
    title: &str,
    all: &[SavedGame],
    are_over: bool,
    deleting: &mut Option<PathBuf>,
) -> Option<Request> {
    let is_listed =
        |run: &&SavedGame| run.summary.as_ref().is_some_and(|it| it.is_over) == are_over;
    let mut request: Option<Request> = None;
    for (index, run) in all.iter().filter(is_listed).enumerate() {
        if index == 0 {
            widgets::section(ui, title);
        }
        let (name, standing): (String, String) = match &run.summary {
            Some(it) => (it.level.clone(), it.campaign.clone().unwrap_or_default()),
            None => (
                run.path
                    .file_name()
                    .unwrap_or_default()
                    .display()
                    .to_string(),
                "damaged".into(),
            ),
        };
        let row = [ui.available_width() - 20.0, 28.0].into();
        theme::card().show(ui, |ui| {
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                if Control::new("Delete", "Remove this campaign.")
                    .icon_only(icon::TRASH)
                    .show(ui)
                {
                    *deleting = Some(run.path.clone());
                }
                let open: Control = match are_over {
                    true => Control::new("Read", "Its map, its ending and its chronicle.")
                        .icon(icon::SCROLL),
                    false => Control::new("Continue", "From where you left it.")
                        .icon(icon::PLAY)
                        .primary(),
                };
                if open.show(ui) {
                    request = Some(Request::Launch(Launch::ResumeCampaign(run.path.clone())));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::strong(ui, name, theme::TEXT);
                    let words = RichText::new(format!("{standing}  ·  {}", local_time(run.saved)));
                    ui.add(egui::Label::new(words.color(theme::MUTED)).truncate());
                });
            });
        });
    }
    request
}

fn offers(
    ui: &mut Ui,
    own: &[(PathBuf, Result<CampaignFile, FileError>)],
    home: &Home,
) -> Option<Request> {
    let mut request: Option<Request> = None;
    widgets::section(ui, "Begin a campaign");
    for campaign in campaign::built_in() {
        if offer(ui, &campaign.file, Some(campaign)) {
            request = Some(Request::Launch(Launch::campaign(campaign.clone())));
        }
    }
    for (path, file) in own {
        let is_clicked: bool = match file {
            Ok(file) => offer(ui, file, None),
            Err(error) => widgets::tile(ui, &error.file, false, true, |ui| {
                ui.colored_label(theme::Tone::Caution.colour(), error.to_string());
            }),
        };
        if is_clicked {
            request = Some(Request::Open(path.clone()));
        }
    }
    if !crate::app::IS_IN_A_BROWSER {
        widgets::note(
            ui,
            format!(
                "Campaigns that you put in {} are listed here too.",
                home.campaigns().display()
            ),
        );
    }
    request
}

/// A file's levels are read only when it is begun, so it has no picture.
fn offer(ui: &mut Ui, file: &CampaignFile, built_in: Option<&Arc<Campaign>>) -> bool {
    widgets::tile(ui, &file.name, false, true, |ui| {
        ui.horizontal_top(|ui| {
            if let Some(campaign) = built_in {
                let picture = map::thumbnail(ui.ctx(), campaign, 0, THUMBNAIL);
                let image =
                    egui::Image::new(&picture).fit_to_exact_size(egui::Vec2::splat(THUMBNAIL));
                ui.add(image.corner_radius(theme::ROUNDING));
                ui.add_space(6.0);
            }
            ui.vertical(|ui| {
                widgets::heading(ui, &file.name);
                ui.label(&file.blurb);
                let game: &str = match file.game {
                    Mode::Horde => "Horde Survival",
                    Mode::Dogfight => "Dogfight",
                };
                widgets::note(
                    ui,
                    format!(
                        "{game}  ·  Battles on its map: {}  ·  Endings: {}",
                        file.battles.len(),
                        file.endings.len()
                    ),
                );
            });
        });
    })
}
