//! Undo and redo turn to the page, or the floor, that they change.

use super::Editor;
use super::design::LevelDesign;
use super::document::Document;
use super::mission::Page;
use super::tools::Tool;
use crate::files::LevelFile;
use crate::horde::terrain::Piece;
use crate::mission::Mission;

impl Editor {
    pub(super) fn step(&mut self, step: fn(&mut Document)) {
        let before = self.document.design.clone();
        step(&mut self.document);
        let after = &self.document.design;
        let (pages, kind) = (changed_pages(&before, after), |page: Option<Page>| {
            page.as_ref().map(std::mem::discriminant)
        });
        let shown = pages.iter().find(|&&page| kind(page) == kind(self.page));
        self.page = *shown.or(pages.first()).unwrap_or(&self.page);
        if before.pieces.len() != after.pieces.len() && !self.toolbox.is_drawing() {
            // The numbers of the selected pieces may now be those of others.
            self.toolbox.selection.clear();
        }
        let props = |design: &LevelDesign| {
            let mission = design.mission.mission();
            mission.map(|it| [it.zones.len(), it.markers.len(), it.units.len()])
        };
        if before.mission.name() != after.mission.name() || props(&before) != props(after) {
            self.toolbox.select(None);
        }
        if let (Tool::Build, &[index]) = (self.toolbox.tool(), &self.toolbox.selection[..])
            && let Some((old, new)) = before.pieces.get(index).zip(after.pieces.get(index))
        {
            let is_changed = |&floor: &u8| differ_on(old, new, floor);
            if !self.toolbox.floor.as_ref().is_some_and(is_changed) {
                self.toolbox.floor = new.levels().find(is_changed).or(self.toolbox.floor);
            }
            self.toolbox.work.let_go();
        }
    }
}

fn differ_on(old: &Piece, new: &Piece, floor: u8) -> bool {
    let [old, new] = [old, new].map(|piece| {
        let walls = piece.walls.iter().filter(|wall| wall.floor == floor);
        (
            Vec::from_iter(walls),
            piece.slabs.iter().find(|slab| slab.floor == floor),
        )
    });
    old != new
}

/// The first place at which two lists differ.
fn difference<T: PartialEq>(old: &[T], new: &[T]) -> Option<usize> {
    (0..old.len().max(new.len())).find(|&index| old.get(index) != new.get(index))
}

fn changed_in_mission(old: &Mission, new: &Mission) -> impl Iterator<Item = Option<Page>> {
    let places: bool = (&old.zones, &old.markers) != (&new.zones, &new.markers);
    let [was, is] = [old, new].map(|it| {
        (
            (it.rounds, &it.objectives),
            [&it.briefing, &it.victory, &it.defeat],
            (it.forewarned, &it.waves, &it.offers),
        )
    });
    let pages = [
        (places || old.units != new.units, None),
        (places, Some(Page::Places)),
        (old.units != new.units, Some(Page::Units)),
        (was.0 != is.0, Some(Page::Objectives)),
        (was.1 != is.1, Some(Page::Story)),
        (old.events != new.events, Some(Page::Events)),
        (was.2 != is.2, Some(Page::BetweenRounds)),
        (old.tips != new.tips, Some(Page::Tips)),
    ];
    (pages.into_iter()).filter_map(|(is_changed, page)| is_changed.then_some(page))
}

/// Every page that shows a difference, the likeliest to have made it first. None is the layout.
fn changed_pages(before: &LevelDesign, after: &LevelDesign) -> Vec<Option<Page>> {
    let pages = match (&before.mission, &after.mission) {
        (LevelFile::Horde(old), LevelFile::Horde(new)) => {
            let [was, is] = [old, new].map(|file| {
                let squads = file.force.iter().map(|squad| (&squad.name, &squad.models));
                Vec::from_iter(squads)
            });
            let cell = |worth: usize| {
                let cells = old.waves.get(worth).zip(new.waves.get(worth));
                let row = cells.and_then(|(old, new)| difference(old, new));
                Page::Waves {
                    worth,
                    row: row.unwrap_or(0),
                }
            };
            vec![
                difference(&old.weapons, &new.weapons).map(Page::Weapons),
                difference(&old.profiles, &new.profiles).map(Page::Profiles),
                (was != is).then_some(Page::Force),
                (old.objective != new.objective).then_some(Page::Objectives),
                difference(&old.waves, &new.waves).map(cell),
            ]
        }
        (LevelFile::Dogfight(old), LevelFile::Dogfight(new)) => {
            let [was, is] = [old, new].map(|file| (file.points, &file.south, &file.north));
            vec![(was != is).then_some(Page::Force)]
        }
        _ => Vec::new(),
    };
    let mut pages: Vec<Option<Page>> = pages.into_iter().filter(Option::is_some).collect();
    match [before, after].map(|design| design.mission.mission()) {
        [Some(old), Some(new)] => pages.extend(changed_in_mission(old, new)),
        [None, None] => {}
        _ => pages.push(Some(Page::Objectives)),
    }
    if before.pieces != after.pieces || (pages.is_empty() && before != after) {
        pages.insert(0, None);
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_and_redo_turn_to_the_page_that_they_change() {
        let mut editor = Editor::default();
        editor.document.design.pieces = crate::horde::LevelFile::last_stand().terrain;
        editor.document.commit();
        if let LevelFile::Horde(file) = &mut editor.document.design.mission {
            file.waves[3][1].0[0].0[0].count = 2;
        }
        let cell = Some(Page::Waves { worth: 3, row: 1 });
        let steps: [fn(&mut Document); 4] = [
            Document::undo,
            Document::undo,
            Document::redo,
            Document::redo,
        ];
        for (step, page) in steps.into_iter().zip([cell, None, None, cell]) {
            editor.step(step);
            assert!(editor.page == page);
        }
    }
}
