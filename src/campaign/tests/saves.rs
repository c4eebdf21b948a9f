use std::path::{Path, PathBuf};

use super::{Result, SAMPLES, computers, sample};
use crate::campaign::store::{self, Kept, Saved};
use crate::campaign::{Reward, Run, Stage};
use crate::files::saves::{is_campaign, shelf};
use crate::files::{Home, Limit, Save, Text, bundle, either};
use crate::table::{Events, Players};

fn play_on(mut save: Save, steps: usize) -> Save {
    either!(&mut save, history => for _ in 0..steps {
        let Some(command) = history.game().automatic() else { break };
        history.step(command, &mut Events::muted()).unwrap();
    });
    save
}

/// In the middle of its second battle.
fn under_way(home: &Home) -> (Kept, PathBuf) {
    let mut run = Run::new(sample(), 7);
    let result = Result::of(&mut run, 0, true)
        .loss(1, "The Baron", "Ash")
        .bonus("Bring down The Baron");
    result
        .loss(0, "Cadet Birch", "The Baron")
        .count(&mut run, &[1]);
    run.go_on(Some(Reward::Refit)).unwrap();
    let mut kept = Kept::new(home, Saved { run, battle: None });
    kept.begin(2, &computers(&kept.run)).unwrap();
    let (save, slot) = kept.battle().unwrap();
    slot.write(&play_on(save, 20)).unwrap();
    (kept, slot.path().to_owned())
}

fn steps(kept: &Kept) -> usize {
    kept.battle().unwrap().0.verify().unwrap()
}

fn finish(kept: &mut Kept, home: &Home) {
    while kept.run.stage() != Stage::Over {
        match kept.run.stage() {
            Stage::Map => kept
                .begin(kept.run.ahead()[0], &computers(&kept.run))
                .unwrap(),
            Stage::Battle(_) => assert!(kept.follow(play_on(kept.battle().unwrap().0, usize::MAX))),
            _ => kept.run.go_on(Some(Reward::Rest)).unwrap(),
        }
        kept.write(home).unwrap();
    }
}

#[test]
fn it_goes_on_in_mid_battle_and_a_crash_at_the_end_neither_loses_nor_repeats_that_battle() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let (first, path) = under_way(&home);
    let summary = shelf::list(&home)[0].summary.clone().unwrap();
    assert_eq!(
        (summary.level.as_str(), summary.campaign.as_deref()),
        ("Picket Duty", Some("battle 2"))
    );
    let (copy, news) = Kept::resume(&home, &path).unwrap();
    assert!(news.is_some() && copy.battle().unwrap().1.path() != path);
    drop(first);

    let (kept, _) = Kept::resume(&home, &path).unwrap();
    assert_eq!(steps(&kept), 20);
    let (save, slot) = kept.battle().unwrap();
    slot.write(&play_on(save, usize::MAX)).unwrap();
    drop((kept, slot));

    let (mut kept, _) = Kept::resume(&home, &path).unwrap();
    let ended = kept.battle().unwrap().0;
    assert!(kept.follow(ended.clone()) && !kept.follow(ended));
    kept.write(&home).unwrap();
    let Saved { run, battle } = Saved::read(&path).unwrap();
    assert!(run.chapters().len() == 2 && run.chapters()[1].is_assisted && battle.is_none());
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let (kept, path) = under_way(&home);
    kept.write(&home).unwrap();
    drop(kept);
    std::fs::write(&path, "{\"form").unwrap();
    assert!(is_campaign(&path));
    let (kept, news) = Kept::resume(&home, &path).unwrap();
    assert!(steps(&kept) == 20 && news.unwrap().contains("damaged-1"));
}

#[test]
fn a_run_is_in_a_bundle_and_ends_among_the_chronicles() {
    let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (here, there) = (Home::at(from.path()), Home::at(to.path()));
    finish(&mut under_way(&here).0, &here);
    assert!(shelf::list(&here).is_empty());
    under_way(&here);
    let zip = to.path().join("all.zip");
    std::fs::write(&zip, bundle::export(&here).unwrap()).unwrap();
    bundle::import(&there, &zip).unwrap();
    let stages = store::list(&there)
        .into_iter()
        .map(|it| Kept::resume(&there, &it.path).unwrap().0.run.stage());
    assert_eq!(Vec::from_iter(stages), [Stage::Battle(2), Stage::Over]);
}

#[test]
fn the_stored_run_is_written_as_it_was_read_and_plays_to_its_end() {
    let path = Path::new(SAMPLES).join("campaign-run.json");
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut kept = Kept::new(&home, Saved::read(&path).unwrap());
    kept.write(&home).unwrap();
    assert!(std::fs::read(&shelf::list(&home)[0].path).unwrap() == std::fs::read(path).unwrap());
    finish(&mut kept, &home);
    assert_eq!(kept.run.fallen()[0].name, "Cadet Birch");
}

#[test]
fn a_run_that_does_not_fit_its_campaign_is_refused() {
    let stored = std::fs::read_to_string(Path::new(SAMPLES).join("campaign-run.json")).unwrap();
    for (old, new) in [
        ("{\"Battle\":2}", "{\"Battle\":9}"),
        ("{\"Battle\":2}", "{\"Battle\":1}"),
        ("{\"Battle\":2}", "\"Over\""),
        ("\"post\":0", "\"post\":5"),
        ("\"honours\":[0]", "\"honours\":[3]"),
        ("\"wounds\":0", "\"wounds\":200"),
        ("\"battle\":0", "\"battle\":4"),
        (
            "\"levels\":{\"campaign-level.ron\"",
            "\"levels\":{\"other.ron\"",
        ),
    ] {
        let text = Text::new("run", stored.replacen(old, new, 1), Limit::SAVE).unwrap();
        let error = Saved::parse(&text).err().expect(new).to_string();
        assert!(error.contains("the save is damaged"), "{error}");
    }
}

#[test]
#[ignore = "writes the stored run; run it only before that format is released"]
fn write_the_stored_run() {
    let folder = tempfile::tempdir().unwrap();
    let (_, path) = under_way(&Home::at(folder.path()));
    std::fs::copy(path, Path::new(SAMPLES).join("campaign-run.json")).unwrap();
}
