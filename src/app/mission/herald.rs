//! A mission's news over the board, each piece for as long as it takes to read.

use std::time::Duration;

use bevy_egui::egui::{Align2, Context, Label, Rect, RichText};

use super::telling::{self, Notice};
use crate::app::{theme, widgets};
use crate::clock;
use crate::mission::{News, Scene};

const WIDEST: f32 = 400.0;
const MOST_AT_ONCE: usize = 4;
const LEAST_SECONDS: f32 = 4.5;
const LETTERS_A_SECOND: f32 = 16.0;

#[derive(Default)]
pub struct Herald {
    /// How much of the news has been taken in.
    heard: usize,
    /// Each with the time that it goes, once it has been on screen.
    notices: Vec<(Notice, Option<Duration>)>,
}

impl Herald {
    pub fn say(&mut self, line: &str) {
        self.notices
            .extend((!line.is_empty()).then(|| (Notice::story(line), None)));
    }

    /// `is_old` passes over all that has happened so far.
    pub fn catch_up(&mut self, scene: &Scene, is_old: bool) {
        let dated: &[(u32, News)] = scene.progress.dated();
        let heard: usize = std::mem::replace(&mut self.heard, dated.len());
        let Some(fresh) = dated.get(heard..) else {
            return self.notices.clear();
        };
        // The briefing gives the first objectives, and a jump may pass over many rounds.
        let is_news = |&&(round, news): &&(u32, News)| {
            !is_old && round + 1 >= scene.round && !(round == 0 && matches!(news, News::Opened(_)))
        };
        let told = (fresh.iter().filter(is_news)).flat_map(|it| telling::notices(scene, it.1));
        self.notices.extend(told.map(|notice| (notice, None)));
        // Lesser news gives way to a line of the story.
        while self.notices.len() > MOST_AT_ONCE {
            let lesser = self.notices.iter().position(|it| !it.0.is_story);
            self.notices.remove(lesser.unwrap_or(0));
        }
    }

    pub fn show(&mut self, context: &Context, board: Rect) {
        let now: Duration = clock::uptime();
        let letters: usize = self.notices.iter().map(|it| it.0.text.len()).sum();
        let reading = Duration::from_secs_f32(LEAST_SECONDS + letters as f32 / LETTERS_A_SECOND);
        (self.notices).retain_mut(|(_, until)| *until.get_or_insert(now + reading) > now);
        let Some(next) = self.notices.iter().filter_map(|it| it.1).min() else {
            return;
        };
        context.request_repaint_after(next - now);
        widgets::caption(context, "herald", board, Align2::CENTER_TOP, |ui| {
            ui.set_max_width(WIDEST.min(board.width() - 40.0));
            for (notice, _) in &self.notices {
                let text = RichText::new(format!("{}  {}", notice.sign, notice.text));
                let text: RichText = match notice.is_story {
                    true => text.size(theme::BODY + 1.0),
                    false => text.font(theme::bold(theme::BODY)),
                };
                ui.add(Label::new(text.color(notice.colour)).wrap());
            }
        });
    }
}
