//! The judge: what follows for the mission from how the table stands.

use super::{
    Deed, Fate, Goal, Join, MarkerState, News, Piece, Progress, Scene, Status, Trigger, Verdict,
    Who,
};

/// When a game asks the judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Moment {
    /// Before deployment, and after each phase.
    PhaseEnds,
    /// After its last phase, in place of `PhaseEnds`.
    RoundEnds,
    /// After `RoundEnds`, and after deployment, if the game goes on. The choice is offered here.
    BetweenRounds,
    RoundBegins,
}

impl Scene<'_> {
    /// All the news of this moment, in order. The game notes each, and acts on it.
    pub fn judge(&self, moment: Moment) -> Vec<News> {
        let mut progress: Progress = self.progress.clone();
        let mut pieces: Vec<Piece> = self.pieces.clone();
        let known: usize = progress.dated().len();
        // A round counts only for the objectives that were open as it ended.
        let was_open: Vec<usize> = match moment {
            Moment::RoundEnds => self.open().map(|(objective, _)| objective).collect(),
            _ => Vec::new(),
        };
        while progress.verdict().is_none() && !progress.is_choosing() {
            let scene = Scene::new(self.mission, &progress, self.round, pieces.clone());
            let fresh: &[(u32, News)] = &progress.dated()[known..];
            let Some(news) = scene.next(moment, &was_open, fresh) else {
                break;
            };
            for unit in progress.newly_called(self.mission, news) {
                let called = Who::Named(self.mission.units[unit].name.clone());
                (pieces.iter_mut())
                    .filter(|piece| piece.fate == Fate::Reserve && called.includes(piece))
                    .for_each(|piece| piece.fate = Fate::Coming);
            }
            progress.note(self.round, news);
        }
        progress.news().skip(known).collect()
    }

    /// Events come before the verdict, so that one can change the objective that would end the game.
    fn next(&self, moment: Moment, was_open: &[usize], fresh: &[(u32, News)]) -> Option<News> {
        let is_fresh = |news: News| fresh.iter().any(|&(_, told)| told == news);
        let round_end =
            |&objective: &usize| (self.round_end(objective)).filter(|&news| !is_fresh(news));
        (self.ordered())
            .or_else(|| self.fallen_marker())
            .or_else(|| self.open().find_map(|(_, goal)| self.carrying(goal)))
            .or_else(|| was_open.iter().find_map(round_end))
            .or_else(|| self.settled())
            .or_else(|| self.triggered())
            .or_else(|| self.stepped())
            .or_else(|| self.ending(moment))
    }

    /// What an event has ordered and is not yet done.
    fn ordered(&self) -> Option<News> {
        let mut events = self.progress.news().filter_map(|news| match news {
            News::Happened(event) => Some(event),
            _ => None,
        });
        events.find_map(|event| {
            (self.mission.events[event].deeds.iter()).find_map(|deed| match deed {
                Deed::Drop(name) => (self.mission.objective(name))
                    .filter(|&it| !matches!(self.status(it), Status::Met | Status::Dropped))
                    .map(News::Dropped),
                Deed::Win(_) => Some(News::Decided(Verdict::WonBy(event))),
                Deed::Lose(_) => Some(News::Decided(Verdict::LostBy(event))),
                _ => None,
            })
        })
    }

    fn fallen_marker(&self) -> Option<News> {
        (0..self.mission.markers.len()).find_map(|marker| {
            let MarkerState::Carried(by) = self.marker(marker) else {
                return None;
            };
            let gone = self.piece(by).filter(|it| it.fate != Fate::Present)?;
            Some(News::Fell {
                marker,
                at: gone.at,
            })
        })
    }

    /// The player's nearest piece that can handle a marker where it lies.
    fn beside(&self, marker: usize) -> Option<u32> {
        let MarkerState::Lying(at) = self.marker(marker) else {
            return None;
        };
        (self.present(&Who::Player))
            .filter(|piece| piece.is_able && piece.at.distance(at) <= piece.reach)
            .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
            .map(|piece| piece.id)
    }

    fn carrying(&self, goal: &Goal) -> Option<News> {
        let Goal::Fetch { marker, zone, .. } = goal else {
            return None;
        };
        (self.mission.markers_named(marker)).find_map(|marker| match self.marker(marker) {
            MarkerState::Carried(by) => (self.inside(&Who::Player, zone).any(|it| it.id == by))
                .then_some(News::Delivered { marker, by }),
            _ => self.beside(marker).map(|by| News::Taken { marker, by }),
        })
    }

    fn round_end(&self, objective: usize) -> Option<News> {
        if self.status(objective) != Status::Open {
            return None;
        }
        match &self.mission.objectives[objective].goal {
            Goal::Survive { .. } => self.has_force().then_some(News::Counted(objective)),
            Goal::Hold { zone, .. } => {
                (self.claims(zone) == [true, false]).then_some(News::Counted(objective))
            }
            Goal::Scan { marker, .. } => (self.mission.markers_named(marker))
                .filter(|&marker| !self.is_scanned(marker))
                .find_map(|marker| {
                    Some(News::Scanned {
                        marker,
                        by: self.beside(marker)?,
                    })
                }),
            Goal::Extract { who, zone, .. } => {
                (self.inside(who, zone).next()).map(|piece| News::Extracted {
                    piece: piece.id,
                    objective,
                })
            }
            _ => None,
        }
    }

    /// An objective that is met, or that too few are left for. One of a later step can fail already.
    fn settled(&self) -> Option<News> {
        (self.mission.objectives.iter().enumerate()).find_map(|(index, objective)| {
            let status: Status = self.status(index);
            if !matches!(status, Status::Open | Status::Later) {
                return None;
            }
            let (done, needed): (u32, u32) = self.tally(index);
            if status == Status::Open && done >= needed && !objective.goal.is_protect() {
                return Some(News::Met(index));
            }
            let (who, _) = objective.goal.subject()?;
            let may_come: u32 = self.count(&who, &[Fate::Reserve, Fate::Coming, Fate::Present]);
            let most: u32 = match objective.goal {
                Goal::Destroy { .. } => return None,
                Goal::Protect { .. } => done,
                Goal::Extract { .. } => done + may_come,
                _ => may_come,
            };
            (most < needed).then_some(News::Failed(index))
        })
    }

    fn triggered(&self) -> Option<News> {
        let told = |name: &str, news: fn(usize) -> News| {
            (self.mission.objective(name)).is_some_and(|it| self.progress.has(news(it)))
        };
        let is_due = |when: &Trigger| match when {
            Trigger::Round(round) => self.round >= *round,
            Trigger::Entered { who, zone } => {
                self.round > 0 && self.inside(who, zone).next().is_some()
            }
            Trigger::Lost { who, count: 0 } => {
                self.count(who, &[Fate::Lost]) > 0 && self.living(who) == 0
            }
            Trigger::Lost { who, count } => self.count(who, &[Fate::Lost]) >= *count,
            Trigger::Met(name) => told(name, News::Met),
            Trigger::Failed(name) => told(name, News::Failed),
        };
        (self.mission.events.iter().enumerate())
            .find(|&(index, event)| {
                !self.progress.has(News::Happened(index)) && is_due(&event.when)
            })
            .map(|(index, _)| News::Happened(index))
    }

    /// Opens the step that is due, and decides the mission once its steps do.
    fn stepped(&self) -> Option<News> {
        let objectives = &self.mission.objectives;
        let is = |objective: usize, status: Status| self.status(objective) == status;
        let is_kept = |it: usize| objectives[it].goal.is_protect() && is(it, Status::Open);
        let bonus = (0..objectives.len())
            .find(|&it| objectives[it].join == Join::Bonus && is(it, Status::Later));
        if let Some(bonus) = bonus {
            return Some(News::Opened(bonus));
        }
        let mut steps: Vec<Vec<Vec<usize>>> = self.mission.steps();
        for step in &mut steps {
            for way in step.iter_mut() {
                way.retain(|&it| !is(it, Status::Secret) && !is(it, Status::Dropped));
            }
            step.retain(|way| !way.is_empty());
        }
        steps.retain(|step| !step.is_empty());
        for step in &steps {
            let failure = |way: &Vec<usize>| way.iter().copied().find(|&it| is(it, Status::Failed));
            if let Some(failures) = step.iter().map(failure).collect::<Option<Vec<usize>>>() {
                return Some(News::Decided(Verdict::Failed(failures[0])));
            }
        }
        let mut has_met: bool = false;
        for step in &steps {
            let mut all = step.iter().flatten().copied();
            if let Some(due) = all.clone().find(|&it| is(it, Status::Later)) {
                return Some(News::Opened(due));
            }
            let is_met = |way: &Vec<usize>| way.iter().any(|&it| is(it, Status::Met));
            // What must only be protected completes no step that has anything else to do.
            let is_idle: bool = all.clone().all(is_kept);
            let done: &Vec<usize> = step.iter().find(|way| {
                way.iter().all(|&it| is(it, Status::Met) || is_kept(it)) && (is_idle || is_met(way))
            })?;
            if let Some(spare) = all.find(|it| !done.contains(it) && is(*it, Status::Open)) {
                return Some(News::Dropped(spare));
            }
            has_met |= is_met(done);
        }
        let kept = (0..objectives.len()).find(|&it| is_kept(it));
        has_met.then(|| kept.map_or(News::Decided(Verdict::Won), News::Met))
    }

    fn has_force(&self) -> bool {
        self.count(&Who::Player, &[Fate::Present, Fate::Coming]) > 0
    }

    fn ending(&self, moment: Moment) -> Option<News> {
        let can_buy = || {
            self.progress.supply(self.mission) > 0
                && self.progress.offers(self.mission).next().is_some()
        };
        match moment {
            _ if !self.has_force() => Some(News::Decided(Verdict::NobodyLeft)),
            Moment::RoundEnds if self.round >= self.mission.rounds => {
                Some(News::Decided(Verdict::OutOfTime))
            }
            Moment::BetweenRounds if can_buy() => Some(News::Offered),
            _ => None,
        }
    }
}
