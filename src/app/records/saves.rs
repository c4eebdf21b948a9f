//! The games that are under way.

use bevy_egui::egui::{Align, Layout, RichText, Ui};

use super::{Entry, Request, cell, list, local_time};
use crate::app::widgets::{self, Control, icon};
use crate::app::{charts, theme};
use crate::files::saves::shelf::SavedGame;

pub(super) fn show(ui: &mut Ui, saves: &[SavedGame]) -> Option<Request> {
    if saves.is_empty() {
        let advice = "A game saves itself after every step, and waits here until you finish it.";
        charts::vacancy(ui, icon::FLOPPY_DISK, "No game is under way", advice);
        return None;
    }
    widgets::heading(ui, "Saved games");
    ui.add_space(6.0);
    list(ui, saves.len(), |ui, index| row(ui, &saves[index]))
}

fn row(ui: &mut Ui, game: &SavedGame) -> Option<Request> {
    let actions: [(Control, fn(_) -> Request); 3] = [
        (
            Control::new("Delete", "Remove this saved game.").icon_only(icon::TRASH),
            |path| Request::Delete(Entry::Save(path)),
        ),
        (
            Control::new("Replay", "Watch it from the start.").icon(icon::FILM_STRIP),
            Request::Replay,
        ),
        (
            Control::new("Continue", "Play on from where it was left.").icon(icon::PLAY),
            Request::Resume,
        ),
    ];
    let request = actions.into_iter().fold(None, |request, (control, make)| {
        control
            .show(ui)
            .then(|| make(game.path.clone()))
            .or(request)
    });
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let bold = |text: &str| RichText::new(text).font(theme::bold(theme::BODY));
        let quiet = |text: String| RichText::new(text).color(theme::MUTED);
        let Some(summary) = &game.summary else {
            cell(
                ui,
                220.0,
                bold(&game.path.file_name().unwrap_or_default().to_string_lossy()),
            );
            return cell(
                ui,
                360.0,
                quiet("It cannot be read. Continue tries the save before it.".into()),
            );
        };
        let standing = match summary.round {
            _ if let Some(standing) = &summary.campaign => standing.clone(),
            _ if summary.is_over => "Finished".to_owned(),
            0 => "Set-up".to_owned(),
            round => format!("Round {round}"),
        };
        cell(ui, 220.0, bold(&summary.level));
        cell(ui, 90.0, standing);
        cell(ui, 120.0, quiet(format!("seed {}", summary.seed)));
        cell(ui, 150.0, quiet(local_time(game.saved)));
    });
    request
}
