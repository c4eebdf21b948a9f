//! The game as a mission sees it.

use crate::horde::{Command, Event, Game};
use crate::mission::{Activity, Arrival, Boon, News, OnMission, Pick, Scene};
use crate::table::Vector;

impl OnMission for Game {
    fn scene(&self) -> Option<Scene<'_>> {
        None
    }
    fn news(_: &Event) -> Option<News> {
        None
    }
    fn pick(_: Pick) -> Command {
        Command::Step
    }
    fn footprint(&self, _: &Boon, _: Vector) -> Vec<Vector> {
        Vec::new()
    }
    fn coming(&self) -> Vec<Arrival> {
        Vec::new()
    }
    fn activity(&self) -> Option<Activity> {
        None
    }
}
