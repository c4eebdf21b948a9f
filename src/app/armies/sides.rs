//! Choosing a force and a horde for a level.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use super::options::named;
use super::sentence;
use crate::app::{theme, widgets};
use crate::files::armies::{self, Duty};
use crate::files::{Home, Level};
use crate::horde::LevelFile;
use crate::horde::muster::{self, Force};

const OWN: &str = "The level's own";

/// What takes the place of a level's own force and horde.
#[derive(Clone, Default, PartialEq)]
pub struct Sides {
    pub force: Option<Force>,
    pub horde: Option<Force>,
}

struct Entry {
    army: Force,
    /// The heading that it stands under.
    group: String,
    words: String,
    refusal: Option<String>,
}

impl Sides {
    /// The level with them in it, or why they do not fit.
    pub fn on(&self, level: &Level) -> Result<Level, String> {
        match level {
            Level::Horde(level) if *self != Self::default() => {
                muster::fielded(level, self.force.as_ref(), self.horde.as_ref())
                    .map(|level| Level::Horde(level.into()))
                    .map_err(|problems| {
                        problems
                            .first()
                            .map(|first| sentence(&first.cause))
                            .unwrap_or_default()
                    })
            }
            _ => Ok(level.clone()),
        }
    }

    /// A labelled list, which leaves `spare` of its row free. Says whether the choice changed.
    pub fn row(&mut self, ui: &mut Ui, duty: Duty, level: &LevelFile, spare: f32) -> bool {
        let (chosen, own): (&mut Option<Force>, &str) = match duty {
            Duty::Defend => (&mut self.force, &level.force_name),
            Duty::Attack => (&mut self.horde, &level.horde_name),
        };
        let own: &str = if own.is_empty() { OWN } else { own };
        let label = egui::Label::new(egui::RichText::new(title(duty)).color(theme::MUTED));
        ui.add_sized([44.0, ui.spacing().interact_size.y], label);
        let shown: String = chosen.as_ref().map_or(own, |army| &army.name).to_owned();
        let picked: Option<Option<Force>> =
            list(ui, duty, &shown, Some(own), ui.available_width() - spare);
        picked.map(|picked| *chosen = picked).is_some()
    }
}

fn title(duty: Duty) -> &'static str {
    match duty {
        Duty::Defend => "Force",
        Duty::Attack => "Horde",
    }
}

/// A list that puts its choice straight into a level that is being edited.
pub fn replace(ui: &mut Ui, duty: Duty, file: &mut LevelFile) {
    let prompt: String = format!("Put in a {}", title(duty).to_lowercase());
    let Some(Some(army)) = list(ui, duty, &prompt, None, 170.0) else {
        return;
    };
    let [force, horde] = [Duty::Defend, Duty::Attack].map(|seat| (seat == duty).then_some(&army));
    // Only an army's own problems could stop it, and the list offers none that has any.
    if let Ok(fielded) = muster::field(file, force, horde) {
        *file = fielded;
    }
}

/// Returns what was picked: an army, or none for the level's own.
fn list(
    ui: &mut Ui,
    duty: Duty,
    shown: &str,
    own: Option<&str>,
    width: f32,
) -> Option<Option<Force>> {
    let (id, mut picked): (egui::Id, Option<Option<Force>>) =
        (egui::Id::new(("armies", duty)), None);
    let list = egui::ComboBox::from_id_salt(id)
        .selected_text(shown)
        .width(width)
        .height(520.0)
        .truncate();
    let room: egui::Vec2 = egui::vec2(width, ui.spacing().interact_size.y);
    let opened = ui.allocate_ui(room, |ui| {
        list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 23.0;
            // The files are read once each time that it opens.
            let entries: Arc<Vec<Entry>> = ui
                .data(|data| data.get_temp(id))
                .unwrap_or_else(|| entries(duty).into());
            ui.data_mut(|data| data.insert_temp(id, entries.clone()));
            if own.is_some_and(|own| ui.selectable_label(own == shown, own).clicked()) {
                picked = Some(None);
            }
            for group in entries.chunk_by(|first, second| first.group == second.group) {
                widgets::section(ui, &group[0].group);
                for entry in group.iter().filter(|entry| line(ui, entry, shown)) {
                    picked = Some(Some(entry.army.clone()));
                }
            }
        })
    });
    if opened.inner.inner.is_none() {
        ui.data_mut(|data| data.remove::<Arc<Vec<Entry>>>(id));
    }
    named(opened.inner.response, title(duty));
    picked
}

fn line(ui: &mut Ui, entry: &Entry, shown: &str) -> bool {
    let button = egui::Button::selectable(entry.army.name == shown, &entry.words);
    let mut line: egui::Response = ui.add_enabled(entry.refusal.is_none(), button);
    if let Some(refusal) = &entry.refusal {
        line = line.on_disabled_hover_text(refusal);
    } else if !entry.army.blurb.is_empty() {
        line = line.on_hover_text(&entry.army.blurb);
    }
    line.clicked()
}

fn entries(duty: Duty) -> Vec<Entry> {
    let entry = |army: Force, group: String, refusal: Option<String>| Entry {
        words: match duty {
            Duty::Defend => format!("{} ({})", army.name, army.points()),
            Duty::Attack => army.name.clone(),
        },
        army,
        group,
        refusal,
    };
    let saved = armies::list(&Home::find())
        .into_iter()
        .flat_map(|saved| saved.army);
    let saved = saved.filter(|army| duty.suits(army)).map(|army| {
        let refusal: Option<String> = army
            .problems()
            .first()
            .map(|problem| sentence(&problem.cause));
        entry(army, "Yours".into(), refusal)
    });
    let built_in = duty.built_in().iter().map(|army| {
        let list = army.list().ok().filter(|_| duty == Duty::Defend);
        entry(
            army.clone(),
            list.map_or("Built in".into(), |list| list.name),
            None,
        )
    });
    saved.chain(built_in).collect()
}
