//! A preview that is too slow for a frame, worked out in the background.

use std::time::Duration;

use bevy_egui::egui::Context;

use crate::jobs::Job;

const GLANCE: Duration = Duration::from_millis(30);

pub struct Pondered<K, V> {
    job: Option<(K, Job<V>)>,
    known: Option<(K, V)>,
}

impl<K, V> Default for Pondered<K, V> {
    fn default() -> Self {
        Self {
            job: None,
            known: None,
        }
    }
}

impl<K: PartialEq, V: Send + 'static> Pondered<K, V> {
    /// Call it in each frame that shows the preview. Whenever no job is running, `more` gets what
    /// is known for `key`, and gives the next piece of work, if any.
    pub fn work_on<W: FnOnce() -> V + Send + 'static>(
        &mut self,
        context: &Context,
        key: K,
        more: impl FnOnce(Option<&V>) -> Option<W>,
    ) {
        if let Some(value) = self.job.as_mut().and_then(|(_, job)| job.poll()) {
            self.known = self.job.take().map(|(key, _)| (key, value));
            context.request_repaint();
        }
        if self.job.is_none() {
            let known = self.known.as_ref().filter(|known| known.0 == key);
            self.job = more(known.map(|known| &known.1)).map(|work| (key, Job::short(work)));
        }
        if self.job.is_some() {
            context.request_repaint_after(GLANCE);
        }
    }

    /// The latest result, with what it was worked out for.
    pub fn latest(&self) -> Option<&(K, V)> {
        self.known.as_ref()
    }
}
