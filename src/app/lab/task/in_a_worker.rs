//! A task in a browser's worker. That cannot be asked to stop, so it is ended from outside.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{BETWEEN_FRAMES, CRASHED, Ending, Wake};
use crate::clock;
use crate::jobs::{self, Heard, Sent, Work, lock};
use crate::lab::Progress;
use crate::lab::study::Study;

#[derive(Serialize, Deserialize)]
pub struct Studying<S>(S);

impl<S: Study> Work for Studying<S> {
    type Output = Ending;

    fn run(self) -> Ending {
        let ended = self
            .0
            .carry_out(&Progress::default(), |news| jobs::tell(&news));
        ended.map_err(|error| error.to_string())
    }
}

struct End {
    store: Option<Box<dyn FnOnce() -> Ending + Send>>,
    ended: Option<Ending>,
    wake: Wake,
}

impl End {
    fn reach(&mut self, ended: Ending) {
        if let Some(store) = self.store.take() {
            self.ended = Some(store().and(ended));
            (self.wake)();
        }
    }
}

pub struct Runner {
    sent: Sent,
    end: Arc<Mutex<End>>,
}

impl Runner {
    pub fn start<S: Study>(
        study: S,
        progress: Arc<Progress>,
        wake: Wake,
        mut take: impl FnMut(S::News) + 'static,
        store: impl FnOnce() -> Ending + Send + 'static,
    ) -> Self {
        let end = Arc::new(Mutex::new(End {
            store: Some(Box::new(store)),
            ended: None,
            wake: wake.clone(),
        }));
        let (its_end, mut woken) = (end.clone(), clock::uptime());
        let sent = Sent::new(&Studying(study), true, move |heard| {
            match heard {
                Heard::Tick => progress.count_game(),
                Heard::News(news) => take(jobs::unpack(news)),
                Heard::End(ended) => lock(&its_end).reach(ended.unwrap_or(Err(CRASHED.into()))),
            }
            if clock::uptime() > woken + BETWEEN_FRAMES {
                woken = clock::uptime();
                wake();
            }
        });
        Self { sent, end }
    }

    pub fn cancel(&self) {
        self.sent.stop();
        lock(&self.end).reach(Ok(()));
    }

    pub fn poll(&mut self) -> Option<Ending> {
        lock(&self.end).ended.take()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel();
    }
}
