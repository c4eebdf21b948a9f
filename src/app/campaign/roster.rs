//! Those who fight: their names, ranks, honours and wounds, and the fallen.

use bevy_egui::egui::{
    self, Align, Color32, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui,
};

use super::pages::sign_of;
use crate::app::board;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::campaign::{RANKS, Run, Turn, Veteran};

const PORTRAIT: f32 = 38.0;

pub enum Request {
    Rename(usize),
    HoldBack(usize, bool),
}

pub struct Renaming {
    post: usize,
    name: String,
    refusal: Option<String>,
}

impl Renaming {
    pub fn of(run: &Run, post: usize) -> Self {
        Self {
            post,
            name: run.roster()[post].name.clone(),
            refusal: None,
        }
    }
}

/// The dialog, while there is one. Says whether a name has changed.
pub fn rename(context: &egui::Context, open: &mut Option<Renaming>, run: &mut Run) -> bool {
    let Some(renaming) = open else {
        return false;
    };
    let (is_asked, is_dismissed) = widgets::dialog(context, "A new name", 320.0, |ui| {
        let field = ui.add(TextEdit::singleline(&mut renaming.name).desired_width(f32::INFINITY));
        field.request_focus();
        if let Some(refusal) = &renaming.refusal {
            ui.colored_label(theme::Tone::Caution.colour(), refusal);
        }
        let button = Control::new("Take this name", "Escape keeps the old one.").primary();
        button.show(ui) || ui.input(|input| input.key_pressed(Key::Enter))
    });
    widgets::drop_keys(context);
    if is_asked {
        renaming.refusal = run.rename(renaming.post, &renaming.name).err();
    }
    let is_renamed: bool = is_asked && renaming.refusal.is_none();
    open.take_if(|_| is_renamed || is_dismissed);
    is_renamed
}

/// `fighting` is the posts of those who go to the battle that is picked, if one is.
pub fn show(ui: &mut Ui, run: &Run, fighting: Option<&[usize]>) -> Option<Request> {
    let mut request: Option<Request> = None;
    ScrollArea::vertical()
        .id_salt("roster")
        .auto_shrink(false)
        .show(ui, |ui| {
            widgets::capitals(ui, "The roster");
            for veteran in run.living() {
                let sits_out: bool = fighting.is_some_and(|posts| !posts.contains(&veteran.post));
                theme::card().inner_margin(8).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
                    ui.spacing_mut().interact_size.y = 0.0;
                    request = head(ui, run, veteran, sits_out).or(request.take());
                    marks(ui, run, veteran, sits_out);
                });
            }
            if !run.fallen().is_empty() {
                widgets::section(ui, "The fallen");
            }
            for veteran in run.fallen() {
                let name = RichText::new(format!("{}  {}", icon::SKULL, veteran.name));
                let deeds: String = format!("{}\n{}", veteran.record(), veteran.deeds.join("\n"));
                ui.label(name.color(theme::MUTED)).on_hover_text(deeds);
            }
        });
    request
}

fn head(ui: &mut Ui, run: &Run, veteran: &Veteran, sits_out: bool) -> Option<Request> {
    let mut request: Option<Request> = None;
    ui.horizontal(|ui| {
        let portrait = board::portrait(ui.ctx(), &run.campaign().picture(veteran.post), PORTRAIT);
        ui.add(portrait.tint(Color32::from_gray(if sits_out { 110 } else { 255 })));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding = egui::vec2(4.0, 3.0);
            if run.is_in_camp() {
                let tip: &str =
                    "It fights only where nobody else can. Sitting a battle out heals a wound.";
                let hold =
                    Control::new(format!("Hold back {}", veteran.name), tip).icon_only(icon::BED);
                if hold.quiet().selected(veteran.is_held_back).show(ui) {
                    request = Some(Request::HoldBack(veteran.post, !veteran.is_held_back));
                }
                let rename = Control::new(
                    format!("Rename {}", veteran.name),
                    "Give it a name of your own.",
                );
                if rename.icon_only(icon::PENCIL_SIMPLE).quiet().show(ui) {
                    request = Some(Request::Rename(veteran.post));
                }
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(2.0);
                ui.add(
                    Label::new(RichText::new(&veteran.name).font(theme::bold(theme::BODY)))
                        .truncate(),
                );
                let next = RANKS.get(usize::from(veteran.rank()) + 1);
                let next = next.map(|(rank, needed)| format!(" {rank} takes {needed}."));
                let tip = format!(
                    "Experience: {}.{}",
                    veteran.experience,
                    next.unwrap_or_default()
                );
                widgets::note(ui, veteran.record()).on_hover_text(tip);
            });
        });
    });
    request
}

fn marks(ui: &mut Ui, run: &Run, veteran: &Veteran, sits_out: bool) {
    let mut marks: Vec<(Turn, String, String)> = Vec::new();
    for (index, award) in veteran.awards(run.file()).enumerate() {
        let turn: Turn = if index < veteran.honours.len() {
            Turn::Honour
        } else {
            Turn::Upgrade
        };
        marks.push((turn, award.name.clone(), award.explanation()));
    }
    marks.extend((veteran.wounds > 0).then(|| {
        let tip: &str = "Each wound weakens it, and makes its casualty roll one worse.";
        let words: &str = if veteran.wounds > 1 {
            "Badly wounded"
        } else {
            "Wounded"
        };
        (Turn::Wound, words.into(), tip.into())
    }));
    let rested = (
        Turn::Recovery,
        "Rested".into(),
        "Its next casualty roll is one better.".into(),
    );
    marks.extend(veteran.is_rested.then_some(rested));
    if !marks.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (turn, name, tip) in marks {
                let (sign, colour): (&str, Color32) = sign_of(turn);
                widgets::chip(ui, format!("{sign} {name}"), colour).on_hover_text(tip);
            }
        });
    }
    let bonuses: String = veteran.bonus_words(run.file().game);
    if !bonuses.is_empty() {
        ui.label(RichText::new(bonuses).small());
    }
    if sits_out {
        widgets::note(ui, "Sits this battle out");
    } else if run.ending().is_none() {
        widgets::note(ui, veteran.odds_words());
    }
}
