//! The rivals in the window: what one is told as a game opens, what it takes away, and its dossier.

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{DogfightSession, words};
use crate::app::notices::Notices;
use crate::app::preferences::Folders;
use crate::app::screen::Panels;
use crate::app::widgets::{self, Control, icon};
use crate::app::{charts, theme};
use crate::clock;
use crate::dogfight::words::Debrief;
use crate::dogfight::{Cue, Dossier, Game, PilotLevel, Rival, Setup};
use crate::files::Home;
use crate::files::rivals::{self, Memory, REMEMBERED};
use crate::table::Rules;

/// The new-game page has no files, so it leaves its request for a dossier in egui's memory.
const WANTED: &str = "dossier";

/// The game on the table has ended, and its rival has been told.
#[derive(Resource, Default)]
struct Noted(bool);

struct OpenDossier {
    pilot: PilotLevel,
    dossier: Dossier,
    asks_to_wipe: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Noted>()
        .add_observer(brief)
        .add_systems(Update, learn.run_if(resource_exists::<DogfightSession>))
        .add_systems(EguiPrimaryContextPass, show_dossier.in_set(Panels::Over));
}

fn recall(home: &Home, pilot: PilotLevel, notices: &mut Notices) -> Dossier {
    let Memory { dossier, faults } = rivals::recall(home, pilot);
    if !faults.is_empty() {
        let faults: Vec<String> = faults.iter().map(ToString::to_string).collect();
        notices.error(
            "Some of a rival's notes could not be read",
            faults.join("\n"),
        );
    }
    dossier
}

/// Every new game comes through here, whether from the menu, a link or the last game's ending.
fn brief(
    _: On<Insert, DogfightSession>,
    mut session: ResMut<DogfightSession>,
    mut noted: ResMut<Noted>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    noted.0 = false;
    let (history, game): (_, &Game) = (session.history(), session.game());
    let is_new: bool = session.is_kept()
        && history.steps().is_empty()
        && game.round() == 0
        && !history.is_assisted();
    if let Some(pilot) = game.rival_met().filter(|_| is_new) {
        let setup: Setup = Setup {
            dossier: recall(&folders, pilot, &mut notices),
            ..game.setup().clone()
        };
        *session = DogfightSession::new(Game::new(game.level().clone(), setup));
    }
}

fn learn(
    session: Res<DogfightSession>,
    mut noted: ResMut<Noted>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let has_ended: bool = session.is_kept() && session.whole().game().is_over();
    if !std::mem::replace(&mut noted.0, has_ended)
        && has_ended
        && let Err(error) = rivals::learn(&folders, session.whole(), clock::now())
    {
        notices.error("The rival's notes could not be saved", error);
    }
}

/// For the new-game page: who a rival is, and the way to its dossier.
pub(super) fn introduce(ui: &mut Ui, pilot: PilotLevel) {
    let Some(rival) = pilot.rival() else {
        return;
    };
    widgets::note(ui, rival.character());
    let label: String = format!("What {} knows", rival.name());
    let tip: &str = "The habits that it has seen in your dials. You can wipe them.";
    if Control::new(label, tip).icon(icon::EYE).show(ui) {
        ui.data_mut(|data| data.insert_temp(Id::new(WANTED), pilot));
    }
}

fn show_dossier(
    mut contexts: EguiContexts,
    mut open: Local<Option<OpenDossier>>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) -> Result {
    let context: &egui::Context = contexts.ctx_mut()?;
    if let Some(pilot) = context.data_mut(|data| data.remove_temp(Id::new(WANTED))) {
        let dossier: Dossier = recall(&folders, pilot, &mut notices);
        *open = Some(OpenDossier {
            pilot,
            dossier,
            asks_to_wipe: false,
        });
    }
    let Some((rival, shown)) = open.as_mut().and_then(|it| Some((it.pilot.rival()?, it))) else {
        return Ok(());
    };
    if shown.asks_to_wipe {
        let title: String = format!("Wipe what {} knows?", rival.name());
        let consequence: &str = "Its next game starts from nothing, and this cannot be undone. Your records and saved games stay as they are.";
        let answer: Option<bool> = widgets::confirm(context, &title, consequence, "Wipe it");
        shown.asks_to_wipe = answer.is_none();
        if answer == Some(true) {
            if let Err(error) = rivals::forget(&folders, shown.pilot) {
                notices.error("The rival's notes could not be wiped", error);
            }
            shown.dossier = recall(&folders, shown.pilot, &mut notices);
        }
        return Ok(());
    }
    let title: String = format!("{}, the {}", rival.name(), shown.pilot.id());
    let (closed, dismissed): (bool, bool) = widgets::dialog(context, &title, 460.0, |ui| {
        dossier(ui, rival, &shown.dossier);
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let close: bool = Control::new("Close", "Escape does the same.")
                .primary()
                .show(ui);
            shown.asks_to_wipe = Control::new("Wipe", "Make it forget every game with you.")
                .icon(icon::TRASH)
                .only_if(!shown.dossier.is_empty(), "It knows nothing of you.")
                .show(ui);
            close
        });
        buttons.inner
    });
    if closed || dismissed {
        *open = None;
    }
    Ok(())
}

fn dossier(ui: &mut Ui, rival: Rival, dossier: &Dossier) {
    ui.label(rival.character());
    widgets::section(ui, "How to beat it");
    ui.label(rival.weakness());
    widgets::section(ui, "What it knows of you");
    let games: String = words::counted(dossier.games as usize, "game", "games");
    let basis: String = match dossier.games as usize {
        0 => "Nothing yet. It notes the dials that you reveal in each game that you finish.".into(),
        1..=REMEMBERED => format!("From {games}. A habit that it counts on turns gold."),
        _ => {
            format!("From the last {REMEMBERED} of {games}. A habit that it counts on turns gold.")
        }
    };
    widgets::note(ui, basis);
    ui.spacing_mut().item_spacing.y = 3.0;
    for seen in Cue::ALL.into_iter().filter_map(|cue| dossier.leaning(cue)) {
        let name: String = format!(
            "{}, you {}",
            words::capitalised(seen.cue.text()),
            seen.reply.text(seen.cue)
        );
        let figure: String = format!("{} of {}", seen.times, seen.out_of);
        let colour: egui::Color32 = if seen.is_habit() {
            theme::ACCENT
        } else {
            theme::MUTED
        };
        charts::meter(
            ui,
            &name,
            &figure,
            seen.times as f32 / seen.out_of as f32,
            colour,
        );
    }
}

/// For the ending: what the rival read in the player, and where they fooled it.
pub fn debrief(ui: &mut Ui, debrief: &Debrief) {
    let name: &str = debrief.rival.name();
    let cards: [(String, &[String]); 2] = [
        (format!("What {name} read in you"), &debrief.read),
        (format!("Where you fooled {name}"), &debrief.fooled),
    ];
    let card = |ui: &mut Ui, (title, lines): &(String, &[String])| {
        charts::titled(ui, title, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.set_min_height(64.0);
            // A column would stretch a wrapped line to its width.
            ui.vertical(|ui| {
                for line in *lines {
                    ui.small(line);
                }
            });
        });
    };
    if widgets::is_narrow(ui) {
        cards.iter().for_each(|it| card(ui, it));
    } else {
        ui.columns(2, |columns| {
            columns
                .iter_mut()
                .zip(&cards)
                .for_each(|(ui, it)| card(ui, it))
        });
    }
}
