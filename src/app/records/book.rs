//! The record book: the contests down one side, and the chosen one's ranking beside them.

use bevy_egui::egui::{
    Align, Button, Context, Image, Layout, Panel, RichText, ScrollArea, TextFormat, Ui, Vec2,
    text::LayoutJob, vec2,
};

use super::{Entry, Request, cell, list, local_time};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::app::{art, board, charts, coach};
use crate::files::records::{Contest, Record, Records, Verdict, counted};
use crate::files::{Home, levels};

const CONTESTS_WIDTH: f32 = 250.0;
const PICTURE_SIZE: f32 = 138.0;

#[derive(Default)]
pub(super) struct Book {
    records: Records,
    /// Each with a line that tells it from others of the same name.
    contests: Vec<(Contest, String)>,
    chosen: Option<Contest>,
    /// The fingerprints of the built-in levels.
    shipped: Vec<String>,
}

impl Book {
    pub fn open(&mut self, records: Records) {
        let contests = records.contests();
        let shipped: Vec<String> = levels::built_in()
            .iter()
            .map(levels::Level::fingerprint)
            .collect();
        let describe = |contest: &&Contest| {
            let mut line = contest.terms();
            let reads_alike =
                |other: &&Contest| other.options != contest.options && other.terms() == line;
            if contests.iter().any(reads_alike) {
                line = contest.exact_terms();
            }
            let is_namesake =
                |other: &&Contest| other.level == contest.level && other.content != contest.content;
            if contest.has_earlier_layout() {
                line += ", earlier layout";
            } else if contests.iter().any(is_namesake) && !shipped.contains(&contest.content) {
                line += &format!(
                    ", layout {}",
                    contest.content.chars().take(4).collect::<String>()
                );
            }
            ((*contest).clone(), line)
        };
        self.contests = contests.iter().map(describe).collect();
        let kept = self
            .chosen
            .take()
            .filter(|chosen| contests.contains(&chosen));
        self.chosen = kept.or(contests.first().copied().cloned());
        self.records = records;
        self.shipped = shipped;
    }

    pub fn contests(&mut self, ui: &mut Ui) {
        if self.contests.is_empty() {
            return;
        }
        Panel::left("contests")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(CONTESTS_WIDTH)
            .show(ui, |ui| {
                widgets::section(ui, "Levels");
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (contest, terms) in &self.contests {
                        let mut label = LayoutJob::default();
                        label.append(
                            &contest.level,
                            0.0,
                            TextFormat::simple(theme::bold(theme::BODY), theme::TEXT),
                        );
                        label.append(
                            &format!("\n{terms}"),
                            0.0,
                            TextFormat::simple(theme::plain(theme::SMALL), theme::MUTED),
                        );
                        let button = Button::new(label)
                            .right_text("")
                            .wrap()
                            .selected(self.chosen.as_ref() == Some(contest));
                        let response = ui.add(button.min_size(vec2(ui.available_width(), 48.0)));
                        if response
                            .on_hover_text(
                                "An edited level, or other options, has records of its own.",
                            )
                            .clicked()
                        {
                            self.chosen = Some(contest.clone());
                        }
                    }
                });
            });
    }

    pub fn ranking(&self, ui: &mut Ui, home: &Home) -> Option<Request> {
        let Some(contest) = &self.chosen else {
            let advice = "Finish a game, and its score and its replay are kept here.";
            charts::vacancy(ui, icon::TROPHY, "No records yet", advice);
            return None;
        };
        let ranking = self.records.ranking(contest);
        ui.horizontal_top(|ui| {
            ui.add(self.picture(ui.ctx(), contest));
            ui.add_space(6.0);
            ui.vertical(|ui| {
                widgets::heading(ui, &contest.level);
                ui.horizontal(|ui| {
                    ui.weak(contest.terms());
                    if contest.has_earlier_layout() {
                        widgets::chip(ui, "Earlier layout", Tone::Caution.colour()).on_hover_text(
                            "This level has since been rebuilt, and new games on it are ranked apart.",
                        );
                    }
                });
                self.tiles(ui, contest, &ranking);
            });
        });
        ui.add_space(6.0);
        list(ui, ranking.len(), |ui, place| {
            let record = ranking[place];
            let delete = Control::new("Delete", "Remove this record and its replay.");
            let deleted = (delete.icon_only(icon::TRASH).show(ui))
                .then(|| Request::Delete(Entry::Record(record.clone().into())));
            let replay = Control::new("Replay", "Watch this game, or take it over at any point.");
            let request = replay
                .icon(icon::FILM_STRIP)
                .show(ui)
                .then(|| Request::Replay(record.replay(home)));
            let review: Option<Request> =
                (coach::review_button().show(ui)).then(|| Request::Review(record.replay(home)));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                row(ui, place, record)
            });
            request.or(review).or(deleted)
        })
    }

    /// The board of a built-in level. Any other level is only in its replays, so it gets the emblem.
    fn picture(&self, context: &Context, contest: &Contest) -> Image<'static> {
        let Some(index) = self
            .shipped
            .iter()
            .position(|content| *content == contest.content)
        else {
            return board::portrait(context, "menu/emblem", PICTURE_SIZE);
        };
        let paint = || art::board(&levels::built_in()[index], PICTURE_SIZE as u32 * 2);
        let texture = board::texture(context, ("record", index), paint);
        Image::new(&texture)
            .fit_to_exact_size(Vec2::splat(PICTURE_SIZE))
            .corner_radius(theme::ROUNDING)
    }

    fn tiles(&self, ui: &mut Ui, contest: &Contest, ranking: &[&Record]) {
        let best = ranking.first().filter(|best| best.can_be_best());
        let is_decided =
            |it: &&Record| !matches!(it.score.verdict, Verdict::Survived | Verdict::Killed);
        let is_won_or_lost: bool = ranking.iter().any(is_decided);
        let assisted = ranking.iter().filter(|record| record.assisted).count();
        ui.columns_const(|[left, middle, right]| {
            let (score, date) = match best {
                Some(best) if best.has_earlier_rules() => {
                    (best.score.to_string(), "under earlier rules".to_owned())
                }
                Some(best) => (best.score.to_string(), local_time(best.date)),
                None => (
                    "None yet".to_owned(),
                    match is_won_or_lost {
                        true => "only an unassisted win sets one".to_owned(),
                        false => "an assisted game sets none".to_owned(),
                    },
                ),
            };
            charts::tile(left, "Record", &score, theme::ACCENT, &date);
            charts::tile(
                middle,
                "Games",
                &ranking.len().to_string(),
                theme::TEXT,
                &format!("{assisted} assisted"),
            );
            if is_won_or_lost {
                let [won, lost, drawn] = [Verdict::Won, Verdict::Lost, Verdict::Drawn]
                    .map(|verdict| self.records.count(contest, verdict));
                charts::tile(
                    right,
                    "Won and lost",
                    &format!("{won} – {lost}"),
                    theme::TEXT,
                    &format!("{drawn} drawn"),
                );
            } else {
                let kills: u64 = ranking
                    .iter()
                    .map(|record| u64::from(record.score.kills))
                    .sum();
                charts::tile(
                    right,
                    "Kills",
                    &kills.to_string(),
                    theme::TEXT,
                    "in all these games",
                );
            }
        });
    }
}

fn row(ui: &mut Ui, place: usize, record: &Record) {
    let quiet = |text: String| RichText::new(text).color(theme::MUTED);
    let rank = match place {
        0 if record.can_be_best() => RichText::new(icon::TROPHY)
            .size(theme::LARGE)
            .color(theme::ACCENT),
        _ => quiet((place + 1).to_string()),
    };
    cell(ui, 30.0, rank);
    cell(
        ui,
        170.0,
        RichText::new(record.score.to_string()).font(theme::bold(theme::BODY)),
    );
    cell(ui, 80.0, counted(record.score.kills, "kill"));
    cell(ui, 104.0, quiet(format!("seed {}", record.seed)));
    cell(ui, 150.0, quiet(local_time(record.date)));
    if record.assisted {
        widgets::chip(ui, "Assisted", Tone::Caution.colour())
            .on_hover_text("This game was rewound, taken over or played with help.");
    }
    if record.has_earlier_rules() {
        widgets::chip(ui, "Earlier rules", theme::MUTED)
            .on_hover_text("This game began under rules that have since been corrected.");
    }
}
