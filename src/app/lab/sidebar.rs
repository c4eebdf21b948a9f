//! The lab's controls: the plan, the run, the games to watch and the pin.

use bevy_egui::egui::{Key, ProgressBar, ScrollArea, Ui};

use super::run::{Findings, Run};
use super::{Lab, verdict};
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::levels::Scoring;
use crate::files::records::counted;

const BUTTON_HEIGHT: f32 = 36.0;

pub enum Request {
    Run,
    Cancel,
    Pin,
    Unpin,
    Watch(u64),
}

/// While a file dialog covers the screen, Enter belongs to it.
pub(super) fn show(ui: &mut Ui, lab: &mut Lab, is_covered: bool) -> Option<Request> {
    let scrolled = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if is_covered {
            ui.disable();
        }
        let running = lab.run.as_ref().filter(|run| run.is_running());
        ui.add_enabled_ui(running.is_none(), |ui| lab.plan.form(ui, &lab.level));
        ui.add_space(6.0);
        let mut request = match running {
            Some(run) => progress(ui, run),
            None => start(ui),
        };
        let findings = lab.run.as_ref().map(Run::findings);
        let findings = findings
            .as_deref()
            .filter(|findings| findings.results.games() > 0);
        if let Some(findings) = findings {
            request = landmarks(ui, findings, lab.fetching.is_some()).or(request);
        }
        pin(ui, lab.pinned.as_ref(), findings, running.is_some()).or(request)
    });
    scrolled.inner
}

fn start(ui: &mut Ui) -> Option<Request> {
    let run = Control::new("Run", "Play the games, on every core.")
        .icon(icon::PLAY)
        .key(Key::Enter);
    run.primary()
        .at_least(ui.available_width(), BUTTON_HEIGHT)
        .show(ui)
        .then_some(Request::Run)
}

fn progress(ui: &mut Ui, run: &Run) -> Option<Request> {
    let row = ui.horizontal(|ui| {
        let cancel =
            Control::new("Cancel", "Stop, and keep the results so far.").icon_only(icon::STOP);
        let cancelled = cancel.at_least(BUTTON_HEIGHT, BUTTON_HEIGHT).show(ui);
        let bar =
            ProgressBar::new(run.played() as f32 / run.games as f32).desired_height(BUTTON_HEIGHT);
        ui.add(bar.corner_radius(theme::ROUNDING).text(format!(
            "{} of {}",
            run.played(),
            run.games
        )));
        cancelled
    });
    row.inner.then_some(Request::Cancel)
}

fn landmarks(ui: &mut Ui, findings: &Findings, is_fetching: bool) -> Option<Request> {
    let results = &findings.results;
    widgets::section(ui, &format!("Watch the {}", results.level.side_names()[0]));
    let unit = if results.level.scoring() == Scoring::Kills {
        "kill"
    } else {
        "round"
    };
    let mut request = None;
    for game in results.landmarks() {
        let what = match (results.level.scoring(), game.name) {
            (Scoring::Wins, "best") => "Quickest win".to_owned(),
            (Scoring::Wins, "worst") => "Quickest loss".to_owned(),
            (_, name) => format!("Their {name} game"),
        };
        let label = format!("{what}: {}", counted(game.value, unit));
        let watch = Control::new(label, format!("Replay the game with seed {}.", game.seed))
            .icon(icon::FILM_STRIP);
        if watch
            .only_if(!is_fetching, "A game is being made ready.")
            .at_least(ui.available_width(), 0.0)
            .show(ui)
        {
            request = Some(Request::Watch(game.seed));
        }
    }
    request
}

fn pin(
    ui: &mut Ui,
    pinned: Option<&Findings>,
    present: Option<&Findings>,
    is_running: bool,
) -> Option<Request> {
    widgets::section(ui, "Compare");
    let is_pinned = pinned
        .zip(present)
        .is_some_and(|(pinned, present)| present.is_same_as(pinned));
    let buttons = ui.horizontal(|ui| {
        let pin = Control::new(
            "Pin this result",
            "Keep it, and measure later runs against it on the same seeds.",
        )
        .icon(icon::PUSH_PIN)
        .only_if(present.is_some(), "Run some games first.")
        .only_if(!is_running, "Wait for the run to end, or cancel it.")
        .only_if(!is_pinned, "It is pinned already.");
        let pin = pin.show(ui).then_some(Request::Pin);
        let unpin = pinned.is_some() && Control::new("Unpin", "Forget the pinned result.").show(ui);
        pin.or(unpin.then_some(Request::Unpin))
    });
    if let Some(pinned) = pinned {
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            verdict::show(ui, pinned, present.filter(|_| !is_pinned));
        });
    }
    buttons.inner
}
