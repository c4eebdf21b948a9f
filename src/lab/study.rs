//! The lab's long tasks as plain data, so that any thread or worker can be given one.

use serde::{Deserialize, Serialize};

use super::tune::{Report, Search};
use super::worth::{self, Worth};
use super::{Batch, LabError, Played, Progress, Trial};
use crate::files::Level;
use crate::files::notebook::Seating;
use crate::jobs::Data;

pub trait Study: Data {
    /// What it tells as it goes.
    type News: Data;

    fn carry_out(self, progress: &Progress, tell: impl FnMut(Self::News)) -> Result<(), LabError>;
}

#[derive(Serialize, Deserialize)]
pub struct Games(pub Level, pub Seating, pub Batch);

impl Study for Games {
    type News = Played;

    fn carry_out(self, progress: &Progress, mut tell: impl FnMut(Played)) -> Result<(), LabError> {
        Trial::seated(&self.0, self.1).run(self.2, false, progress, |played| {
            tell(played);
            Ok(())
        })
    }
}

/// The same games with every piece, and then without each.
#[derive(Serialize, Deserialize)]
pub struct Weighing(pub Games);

impl Study for Weighing {
    type News = Worth;

    fn carry_out(self, progress: &Progress, tell: impl FnMut(Worth)) -> Result<(), LabError> {
        let Games(level, seating, batch) = self.0;
        worth::weigh(&level, seating, batch, progress, tell)
    }
}

impl Study for Search {
    type News = Report;

    fn carry_out(self, progress: &Progress, mut tell: impl FnMut(Report)) -> Result<(), LabError> {
        self.run(progress, |report| tell(report.clone())).map(drop)
    }
}
