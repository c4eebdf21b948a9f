//! Slow work that follows a changing question without holding up the window.

use bevy_egui::egui;

use crate::jobs::Job;

/// The latest answer. One question is worked on at a time, and those it outlasts are skipped.
pub struct Background<Question, Answer> {
    answered: Option<(Question, Answer)>,
    working: Option<Job<(Question, Answer)>>,
}

impl<Question, Answer> Default for Background<Question, Answer> {
    fn default() -> Self {
        Self {
            answered: None,
            working: None,
        }
    }
}

impl<Question: PartialEq + Send + 'static, Answer: Send + 'static> Background<Question, Answer> {
    /// Call it every frame. Says whether the answer is to this very question.
    pub fn ask(
        &mut self,
        context: &egui::Context,
        question: Question,
        design: fn(&Question) -> Answer,
    ) -> bool {
        if let Some(done) = self.working.as_mut().and_then(Job::poll) {
            (self.answered, self.working) = (Some(done), None);
        }
        if self
            .answered
            .as_ref()
            .is_some_and(|(asked, _)| *asked == question)
        {
            return true;
        }
        self.working.get_or_insert_with(|| {
            Job::short(move || {
                let answer = design(&question);
                (question, answer)
            })
        });
        context.request_repaint();
        false
    }

    /// For when the caller cannot do with an answer to an earlier question.
    pub fn insist(&mut self, question: Question, design: fn(&Question) -> Answer) {
        if self
            .answered
            .as_ref()
            .is_none_or(|(asked, _)| *asked != question)
        {
            let answer = design(&question);
            (self.answered, self.working) = (Some((question, answer)), None);
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answered.as_ref().map(|(_, answer)| answer)
    }
}
