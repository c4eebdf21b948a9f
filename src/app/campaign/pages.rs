//! The campaign's reading matter: the battles ahead, the aftermath of one, and the chronicle.

use bevy_egui::egui::{Color32, RichText, ScrollArea, Ui};

use crate::app::charts;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::campaign::chronicle::{Entry, Mood, Passage};
use crate::campaign::{Reward, Run, Stage, Tiding, Turn};
use crate::files::either;
use crate::mission::Join;

/// A battle that can be fought next, or is under way.
pub struct Prospect {
    pub battle: usize,
    /// The posts of those who would fight it.
    pub cast: Vec<usize>,
    /// Each with its sign and that sign's colour.
    facts: Vec<(&'static str, Color32, String)>,
}

impl Prospect {
    pub fn all(run: &Run) -> Vec<Self> {
        let battles: Vec<usize> = match run.stage() {
            Stage::Map => run.ahead(),
            Stage::Battle(battle) => vec![battle],
            Stage::Aftermath | Stage::Over => Vec::new(),
        };
        battles.into_iter().map(|it| Self::of(run, it)).collect()
    }

    fn of(run: &Run, battle: usize) -> Self {
        let mut facts: Vec<(&str, Color32, String)> = Vec::new();
        if let Some(mission) = run.campaign().level(battle).mission() {
            let all = mission.objectives.iter().enumerate();
            let main =
                all.filter(|(index, it)| it.join != Join::Bonus && !mission.is_secret(*index));
            let names = Vec::from_iter(main.map(|(_, it)| it.name.as_str()));
            let blurb: &str = either!(run.campaign().level(battle), level => &level.blurb);
            let task: String = if blurb.is_empty() {
                names.join("  ·  ")
            } else {
                blurb.into()
            };
            facts.push((icon::TARGET, theme::ACCENT, task));
        }
        let (name, round) = (
            run.file().rival.iter().map(|it| &it.name),
            run.file().battles[battle].rival,
        );
        for name in name.filter(|_| round > 0) {
            facts.push((
                icon::SKULL,
                Tone::Attacker.colour(),
                format!("{name} comes in round {round}."),
            ));
        }
        let strength: u32 = run.strength(battle);
        let next = run.file().threats.iter().map(|it| it.strength).min();
        facts.extend(
            match (run.threat(battle), next) {
                (Some(it), _) => Some(format!(
                    "The enemy answers your strength of {strength}: {}.",
                    it.words()
                )),
                (None, Some(next)) => Some(format!(
                    "Your strength is {strength}. At {next}, the enemy sends more."
                )),
                (None, None) => None,
            }
            .map(|words| (icon::TREND_UP, Tone::Caution.colour(), words)),
        );
        let cast: Vec<usize> = run.cast(battle).into_iter().flatten().collect();
        let names = Vec::from_iter(cast.iter().map(|&post| run.roster()[post].name.as_str()));
        facts.extend(
            (!names.is_empty()).then(|| (icon::USERS_THREE, theme::MUTED, names.join(", "))),
        );
        Self {
            battle,
            cast,
            facts,
        }
    }
}

fn tale(ui: &mut Ui, words: &str) {
    if !words.is_empty() {
        ui.label(RichText::new(words).italics().color(theme::TEXT));
    }
}

fn signed(ui: &mut Ui, sign: &str, colour: Color32, words: &str) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.colored_label(colour, sign);
        ui.vertical(|ui| ui.label(words));
    });
}

/// Cards side by side, or one under another where there is no room.
fn abreast(ui: &mut Ui, count: usize, mut card: impl FnMut(&mut Ui, usize)) {
    let columns: usize = if widgets::is_narrow(ui) {
        1
    } else {
        count.max(1)
    };
    ui.columns(columns, |all| {
        for index in 0..count {
            all[index % columns].vertical(|ui| card(ui, index));
        }
    });
}

pub fn prospects(ui: &mut Ui, run: &Run, all: &[Prospect], picked: &mut usize) {
    if run.chapters().is_empty() {
        ui.add_space(2.0);
        tale(ui, &run.file().prologue);
    }
    let number: usize = run.chapters().len() + 1;
    widgets::section(
        ui,
        &match (run.stage(), all.len()) {
            (Stage::Battle(_), _) => format!("Battle {number} is under way"),
            (_, 1) => format!("Battle {number}"),
            _ => format!("Battle {number}: choose your ground"),
        },
    );
    abreast(ui, all.len(), |ui, index| {
        let (prospect, is_picked): (&Prospect, bool) = (&all[index], *picked == index);
        let battle = &run.file().battles[prospect.battle];
        let colour: Color32 = if is_picked {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        let is_clicked: bool = widgets::tile(ui, &battle.name, is_picked, true, |ui| {
            ui.label(
                RichText::new(&battle.name)
                    .font(theme::bold(theme::LARGE))
                    .color(colour),
            );
            tale(ui, &battle.before);
            ui.add_space(4.0);
            for (sign, colour, words) in &prospect.facts {
                signed(ui, sign, *colour, words);
            }
        });
        if is_clicked {
            *picked = index;
        }
    });
}

pub fn aftermath(ui: &mut Ui, run: &Run, picked: &mut Option<Reward>) {
    if let Some(chapter) = run.chapters().last() {
        entry(ui, &run.entry(chapter));
    }
    let rewards: Vec<Reward> = run.rewards();
    if !rewards.is_empty() {
        widgets::section(ui, "There is time for one of these");
    }
    abreast(ui, rewards.len(), |ui, index| {
        let reward: Reward = rewards[index];
        let is_picked: bool = *picked == Some(reward);
        let sign: &str = [icon::FIRST_AID, icon::CARET_DOUBLE_UP, icon::WRENCH][reward as usize];
        let is_clicked: bool = widgets::tile(ui, reward.name(), is_picked, true, |ui| {
            let colour: Color32 = if is_picked {
                theme::ACCENT
            } else {
                theme::TEXT
            };
            widgets::strong(ui, format!("{sign}  {}", reward.name()), colour);
            for words in run.reward_words(reward) {
                widgets::note(ui, words);
            }
        });
        if is_clicked {
            *picked = Some(reward);
        }
    });
}

pub fn entry(ui: &mut Ui, entry: &Entry) {
    let (size, colour): (f32, Color32) = match entry.mood {
        Mood::Plain => (theme::LARGE, theme::TEXT),
        Mood::Won => (theme::HEADING, Tone::Good.colour()),
        Mood::Lost => (theme::HEADING, Tone::Bad.colour()),
        Mood::Ending => (theme::HEADING + 6.0, theme::ACCENT),
    };
    theme::card().inner_margin(14).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(
            RichText::new(&entry.title)
                .font(theme::bold(size))
                .color(colour),
        );
        widgets::note(ui, &entry.note);
        for passage in &entry.passages {
            match passage {
                Passage::Tale(words) => tale(ui, words),
                Passage::Account(words) => drop(ui.colored_label(theme::MUTED, words)),
                Passage::Deed(words) => signed(ui, icon::SWORD, theme::MUTED, words),
                Passage::Tiding(Tiding(turn, words)) => {
                    let (sign, colour): (&str, Color32) = sign_of(*turn);
                    signed(ui, sign, colour, words);
                }
            }
        }
    });
}

pub fn sign_of(turn: Turn) -> (&'static str, Color32) {
    match turn {
        Turn::Death => (icon::SKULL, Tone::Bad.colour()),
        Turn::Wound => (icon::DROP, Tone::Bad.colour()),
        Turn::Recovery => (icon::FIRST_AID, Tone::Good.colour()),
        Turn::Rank => (icon::CARET_DOUBLE_UP, theme::ACCENT),
        Turn::Honour => (icon::MEDAL, theme::ACCENT),
        Turn::Upgrade => (icon::WRENCH, Tone::Defender.colour()),
        Turn::Recruit => (icon::USER_PLUS, theme::MUTED),
    }
}

pub fn chronicle(ui: &mut Ui, run: &Run) {
    if run.chapters().is_empty() {
        let advice: &str = "Each battle's story is kept here, with everyone's deeds.";
        return charts::vacancy(ui, icon::SCROLL, "Nothing is written yet", advice);
    }
    ScrollArea::vertical()
        .id_salt("chronicle")
        .auto_shrink(false)
        .show(ui, |ui| {
            tale(ui, &run.file().prologue);
            for (heading, entries) in run.chronicle() {
                widgets::section(ui, heading);
                entries.iter().for_each(|it| entry(ui, it));
            }
        });
}
