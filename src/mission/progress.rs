//! What has happened in a mission. It is only a list of news, so a replay rebuilds it from events.

use serde::{Deserialize, Serialize};

use super::{Boon, Deed, Mission, Unit, is_same_name};
use crate::table::Vector;

/// A `usize` is an index into the mission's lists, and a `u32` a piece's id. Saves keep these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Opened(usize),
    /// A round counted toward an objective to survive or to hold.
    Counted(usize),
    Met(usize),
    Failed(usize),
    /// An objective no longer counts.
    Dropped(usize),
    /// An event of the mission.
    Happened(usize),
    Scanned {
        marker: usize,
        by: u32,
    },
    Taken {
        marker: usize,
        by: u32,
    },
    /// Its carrier is gone.
    Fell {
        marker: usize,
        at: Vector,
    },
    Delivered {
        marker: usize,
        by: u32,
    },
    /// The game takes this piece off the board, unharmed.
    Extracted {
        piece: u32,
        objective: usize,
    },
    /// The game waits for a [`Pick`].
    Offered,
    Picked(Pick),
    /// The game ends.
    Decided(Verdict),
}

/// An answer to the choice between waves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// `None` keeps the supply for a later round.
    pub offer: Option<usize>,
    /// Where a barricade or a barrage goes.
    pub at: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The objectives are met.
    Won,
    /// An event said so.
    WonBy(usize),
    LostBy(usize),
    /// This objective can no longer be met.
    Failed(usize),
    OutOfTime,
    NobodyLeft,
}

impl Verdict {
    pub fn is_win(self) -> bool {
        matches!(self, Self::Won | Self::WonBy(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No event has added it yet.
    Secret,
    /// An earlier step comes first.
    Later,
    Open,
    Met,
    Failed,
    Dropped,
}

/// The news so far, each with its round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress(Vec<(u32, News)>);

impl Progress {
    pub fn note(&mut self, round: u32, news: News) {
        self.0.push((round, news));
    }

    pub fn dated(&self) -> &[(u32, News)] {
        &self.0
    }

    pub fn news(&self) -> impl DoubleEndedIterator<Item = News> + Clone {
        self.0.iter().map(|&(_, news)| news)
    }

    pub fn has(&self, news: News) -> bool {
        self.news().any(|told| told == news)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.0.last() {
            Some(&(_, News::Decided(verdict))) => Some(verdict),
            _ => None,
        }
    }

    pub fn is_choosing(&self) -> bool {
        matches!(self.0.last(), Some((_, News::Offered)))
    }

    /// The deeds of the events so far, in order.
    pub fn deeds<'a>(&self, mission: &'a Mission) -> impl DoubleEndedIterator<Item = &'a Deed> {
        self.news().flat_map(move |news| news.deeds(mission))
    }

    pub fn status(&self, mission: &Mission, objective: usize) -> Status {
        let told = self.news().rev().find_map(|news| match news {
            News::Opened(it) if it == objective => Some(Status::Open),
            News::Met(it) if it == objective => Some(Status::Met),
            News::Failed(it) if it == objective => Some(Status::Failed),
            News::Dropped(it) if it == objective => Some(Status::Dropped),
            _ => None,
        });
        told.unwrap_or_else(|| {
            let name: &str = &mission.objectives[objective].name;
            let adds = |deed: &Deed| matches!(deed, Deed::Add(it) if is_same_name(it, name));
            match mission.is_secret(objective) && !self.deeds(mission).any(adds) {
                true => Status::Secret,
                false => Status::Later,
            }
        })
    }

    /// The points that objectives have paid, less those spent.
    pub fn supply(&self, mission: &Mission) -> u32 {
        self.news().fold(0, |supply: u32, news| match news {
            News::Met(objective) => supply + u32::from(mission.objectives[objective].supply),
            News::Picked(Pick { offer: Some(_), .. }) => supply.saturating_sub(1),
            _ => supply,
        })
    }

    /// Whether a unit has been sent for, or was there from the start.
    pub fn is_called(&self, mission: &Mission, unit: &Unit) -> bool {
        !mission.is_reserve(unit) || self.news().any(|news| news.calls(mission, unit))
    }

    /// The indices of the offers that can still be had.
    pub fn offers<'a>(&'a self, mission: &'a Mission) -> impl Iterator<Item = usize> + 'a {
        (0..mission.offers.len()).filter(|&offer| match &mission.offers[offer].boon {
            Boon::Squad(name) => (mission.units.iter())
                .any(|unit| is_same_name(&unit.name, name) && !self.is_called(mission, unit)),
            _ => true,
        })
    }

    /// Why a pick cannot be made on a board of this size, if it cannot.
    pub fn refuses(&self, mission: &Mission, pick: Pick, board: Vector) -> Option<&'static str> {
        let is_on_offer = |offer: usize| self.offers(mission).any(|open| open == offer);
        if !self.is_choosing() {
            Some("there is nothing to choose now")
        } else if !pick.offer.is_none_or(is_on_offer) {
            Some("that is not on offer")
        } else if !pick.at.abs().cmple(board / 2.0).all() {
            Some("that place is off the board")
        } else {
            None
        }
    }

    /// The indices of the units that this news brings on. Ask before noting it.
    pub fn newly_called(&self, mission: &Mission, news: News) -> Vec<usize> {
        let is_new = |unit: &Unit| news.calls(mission, unit) && !self.is_called(mission, unit);
        Vec::from_iter((0..mission.units.len()).filter(|&unit| is_new(&mission.units[unit])))
    }
}

impl News {
    pub fn fits(self, mission: &Mission) -> bool {
        match self {
            Self::Opened(objective)
            | Self::Counted(objective)
            | Self::Met(objective)
            | Self::Failed(objective)
            | Self::Dropped(objective)
            | Self::Extracted { objective, .. }
            | Self::Decided(Verdict::Failed(objective)) => objective < mission.objectives.len(),
            Self::Happened(event)
            | Self::Decided(Verdict::WonBy(event) | Verdict::LostBy(event)) => {
                event < mission.events.len()
            }
            Self::Scanned { marker, .. }
            | Self::Taken { marker, .. }
            | Self::Delivered { marker, .. } => marker < mission.markers.len(),
            Self::Fell { marker, at } => marker < mission.markers.len() && at.is_finite(),
            Self::Picked(pick) => {
                pick.offer.is_none_or(|offer| offer < mission.offers.len()) && pick.at.is_finite()
            }
            Self::Offered | Self::Decided(_) => true,
        }
    }

    pub fn deeds(self, mission: &Mission) -> &[Deed] {
        match self {
            Self::Happened(event) => &mission.events[event].deeds,
            _ => &[],
        }
    }

    /// What it bought, and where that goes.
    pub fn boon(self, mission: &Mission) -> Option<(&Boon, Vector)> {
        match self {
            Self::Picked(Pick { offer, at }) => Some((&mission.offers[offer?].boon, at)),
            _ => None,
        }
    }

    fn calls(self, mission: &Mission, unit: &Unit) -> bool {
        let is_it = |name: &String| is_same_name(name, &unit.name);
        matches!(self.boon(mission), Some((Boon::Squad(name), _)) if is_it(name))
            || (self.deeds(mission).iter())
                .any(|deed| matches!(deed, Deed::Reinforce(name) if is_it(name)))
    }
}
