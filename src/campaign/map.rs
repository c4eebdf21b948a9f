//! A campaign's battles and endings as a map, read from left to right.

use super::CampaignFile;

/// A stop is a battle's index, or an ending's after all of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Road {
    pub from: usize,
    pub to: usize,
    pub after_win: bool,
    pub after_loss: bool,
}

#[derive(Clone, Debug)]
pub struct Map {
    pub roads: Vec<Road>,
    /// The stops in each. The last holds the endings.
    pub columns: Vec<Vec<usize>>,
}

impl CampaignFile {
    pub fn stop(&self, name: &str) -> Option<usize> {
        let ending = || Some(self.battles.len() + self.ending(name)?);
        self.battle(name).or_else(ending)
    }

    pub fn stop_name(&self, stop: usize) -> &str {
        match self.battles.get(stop) {
            Some(battle) => &battle.name,
            None => &self.endings[stop - self.battles.len()].name,
        }
    }

    /// The stops that a battle's result leads to.
    pub fn after(&self, battle: usize, is_won: bool) -> Vec<usize> {
        let names = self.battles[battle].sequel(is_won).next.iter();
        names.filter_map(|name| self.stop(name)).collect()
    }

    pub fn roads(&self) -> Vec<Road> {
        let leaving = |from: usize| {
            let [won, lost]: [Vec<usize>; 2] = [true, false].map(|won| self.after(from, won));
            (0..self.battles.len() + self.endings.len()).map(move |to| Road {
                from,
                to,
                after_win: won.contains(&to),
                after_loss: lost.contains(&to),
            })
        };
        let all = (0..self.battles.len()).flat_map(leaving);
        all.filter(|road| road.after_win || road.after_loss)
            .collect()
    }

    /// For each stop, whether some way of one road or more leads there from this one.
    pub fn beyond(&self, stop: usize) -> Vec<bool> {
        let roads: Vec<Road> = self.roads();
        let mut reached: Vec<bool> = vec![false; self.battles.len() + self.endings.len()];
        let mut open: Vec<usize> = vec![stop];
        while let Some(from) = open.pop() {
            for road in roads.iter().filter(|road| road.from == from) {
                if !std::mem::replace(&mut reached[road.to], true) {
                    open.push(road.to);
                }
            }
        }
        reached
    }

    /// Each battle stands one column after the latest that leads to it.
    pub fn map(&self) -> Map {
        let (roads, battles): (Vec<Road>, usize) = (self.roads(), self.battles.len());
        let mut depths: Vec<usize> = vec![0; battles];
        for _ in 0..battles {
            for road in roads.iter().filter(|road| road.to < battles) {
                depths[road.to] = depths[road.to].max(depths[road.from] + 1);
            }
        }
        let last: usize = depths.iter().copied().max().unwrap_or(0);
        let column = |depth: usize| (0..battles).filter(|&it| depths[it] == depth).collect();
        let mut columns: Vec<Vec<usize>> = (0..=last).map(column).collect();
        columns.push((battles..battles + self.endings.len()).collect());
        Map { roads, columns }
    }
}

impl Map {
    /// The most stops in any column.
    pub fn rows(&self) -> usize {
        self.columns.iter().map(Vec::len).max().unwrap_or(1)
    }

    /// Where a stop is drawn, as shares of the width and the height.
    pub fn place(&self, stop: usize) -> (f32, f32) {
        let found = self.columns.iter().enumerate().find_map(|(column, stops)| {
            let row: usize = stops.iter().position(|&it| it == stop)?;
            Some((
                (column as f32 + 0.5) / self.columns.len() as f32,
                (row as f32 + 0.5) / stops.len() as f32,
            ))
        });
        found.unwrap_or_default()
    }
}
