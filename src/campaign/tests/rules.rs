use super::{Result, computers, sample};
use crate::campaign::sim::Trek;
use crate::campaign::veteran::Lot;
use crate::campaign::{Mode, Reward, Run, Stage, Veteran, built_in, chronicle};
use crate::dogfight::Ship;
use crate::files::Level;
use crate::horde::army::Rule;
use crate::lab::{Progress, Trial};

fn ships(run: &Run, battle: usize) -> Vec<Ship> {
    let Trial::Dogfight(game) = run.game(battle, &computers(run)).unwrap() else {
        panic!("it is a dogfight");
    };
    game.battle().ships.to_vec()
}

fn names(run: &Run, battle: usize) -> Vec<String> {
    ships(run, battle).iter().map(Ship::name).collect()
}

#[test]
fn the_casualty_roll_is_worse_for_each_wound_and_better_after_a_rest() {
    let deaths = |wounds, is_rested| {
        let veteran = Veteran {
            wounds,
            is_rested,
            ..Veteran::default()
        };
        (1..=6)
            .filter(|&face| veteran.lot(face) == Lot::Dead)
            .count()
    };
    assert_eq!(
        [
            deaths(0, true),
            deaths(0, false),
            deaths(1, false),
            deaths(2, false)
        ],
        [0, 1, 2, 3]
    );
    assert_eq!(
        Veteran::default().odds_words(),
        "If they fall: dead 1 in 6, wounded 3 in 6"
    );
}

#[test]
fn the_dead_are_replaced_and_the_wounded_fly_damaged_on_the_road_of_the_loss() {
    let mut run = Run::new(sample(), 1);
    let result = Result::of(&mut run, 0, false).loss(0, "Ash", "The Baron");
    result
        .loss(0, "Cadet Birch", "The Baron")
        .count(&mut run, &[3, 1]);
    assert_eq!(run.fallen()[0].name, "Cadet Birch");
    assert_eq!(
        run.fallen()[0].deeds,
        ["First Watch: no kills, and fell to The Baron in round 3. Did not come back."]
    );
    run.go_on(Some(Reward::Refit)).unwrap();
    assert_eq!(run.ahead(), [2]);
    assert!(run.begin(1).is_err());
    let health = ships(&run, 2)
        .into_iter()
        .take(2)
        .map(|it| (it.name(), it.hull()));
    assert_eq!(
        Vec::from_iter(health),
        [("Ash".to_owned(), 2), ("Cadet Elm".to_owned(), 3)]
    );
}

#[test]
fn a_mauled_squad_can_be_wounded_but_not_killed_and_one_that_fled_does_not_roll() {
    let mut run = Run::new(sample(), 1);
    let mut result = Result::of(&mut run, 0, true)
        .loss(0, "Ash", "x")
        .loss(0, "Cadet Birch", "x");
    (
        result.story.company[0].size,
        result.story.casualties[1].fled,
    ) = (2, true);
    result.count(&mut run, &[1, 1]);
    assert_eq!(
        (
            run.roster()[0].wounds,
            run.roster()[1].wounds,
            run.fallen().len()
        ),
        (1, 0, 0)
    );
}

#[test]
fn rank_honours_and_upgrades_reach_the_ship_and_the_enemy_answers_them() {
    let mut run = Run::new(sample(), 1);
    assert!(!names(&run, 0).contains(&"Outrider".into()));
    Result::of(&mut run, 0, true)
        .loss(1, "Academy Pilot 1", "Ash")
        .count(&mut run, &[]);
    let mut refitted = run.clone();
    run.go_on(Some(Reward::Drill)).unwrap();
    let ash = ships(&run, 1)
        .into_iter()
        .find(|it| it.name() == "Ash")
        .unwrap();
    assert_eq!(
        (ash.skill(), ash.upgrades()[0].id.as_str()),
        (3, "predator")
    );
    assert!(names(&run, 1).contains(&"Outrider".into()));

    refitted.go_on(Some(Reward::Refit)).unwrap();
    let shields = ships(&refitted, 1).into_iter().take(2).map(|it| it.shields);
    assert_eq!(Vec::from_iter(shields), [3, 3]);
}

#[test]
fn whoever_is_held_back_sits_out_and_heals() {
    let mut run = Run::new(sample(), 1);
    run.roster[0].wounds = 2;
    run.hold_back(0, true);
    assert_eq!(names(&run, 0)[..2], ["Cadet Birch", "Cedar"]);
    Result::of(&mut run, 0, true).count(&mut run, &[]);
    assert_eq!((run.roster()[0].wounds, run.roster()[0].experience), (1, 0));
    run.go_on(Some(Reward::Rest)).unwrap();
    assert!(run.roster()[0].wounds == 0 && run.roster()[0].is_rested);
}

#[test]
fn the_rival_comes_back_stronger_and_remembers() {
    let mut run = Run::new(sample(), 1);
    let baron = |run: &Run, battle| {
        ships(run, battle)
            .into_iter()
            .find(|it| it.name() == "The Baron")
    };
    assert_eq!(baron(&run, 0).unwrap().skill(), 1);
    let result = Result::of(&mut run, 0, true).loss(1, "The Baron", "Cadet Birch");
    result.bonus("Bring down The Baron").count(&mut run, &[]);
    run.go_on(Some(Reward::Rest)).unwrap();
    assert!(baron(&run, 1).is_none());
    assert_eq!(baron(&run, 2).unwrap().skill(), 3);
    assert_eq!(
        run.rival_words(2).unwrap(),
        "You last met at First Watch, where The Baron fell to Cadet Birch. He has a new ship."
    );
    Result::of(&mut run, 2, false).count(&mut run, &[]);
    assert!(run.rewards().is_empty());
    run.go_on(None).unwrap();
    assert_eq!(
        run.epilogue(),
        ["There is a large form.", "The Baron writes a book."]
    );
}

#[test]
fn a_win_teaches_more_than_a_loss_and_resigning_teaches_nothing() {
    let gained =
        [(true, "objective"), (false, "failed"), (false, "resigned")].map(|(is_won, ending)| {
            let mut run = Run::new(sample(), 1);
            let mut result = Result::of(&mut run, 0, is_won);
            result.story.ending = ending;
            result.count(&mut run, &[]);
            run.roster()[0].experience
        });
    assert_eq!(gained, [2, 1, 0]);
}

#[test]
fn a_battle_counts_once_and_a_reward_is_taken_once() {
    let mut run = Run::new(sample(), 1);
    let result = Result::of(&mut run, 0, true);
    run.conclude(&result.story, false);
    let counted = run.clone();
    run.conclude(&result.story, false);
    assert!(run.go_on(None).is_err() && run.begin(1).is_err());
    assert_eq!(run, counted);
    run.go_on(Some(Reward::Drill)).unwrap();
    assert!(run.go_on(Some(Reward::Drill)).is_err());
}

#[test]
fn a_new_name_must_be_nobody_elses_and_stays_text_in_the_chronicle() {
    let mut run = Run::new(sample(), 1);
    for name in [
        "",
        "!!",
        "cedar",
        "The Baron",
        "Outrider",
        "Rookie Pilot",
        &"x".repeat(37),
    ] {
        assert!(run.rename(0, name).is_err(), "{name}");
    }
    run.rename(0, " <script>Zed</script> ").unwrap();
    Result::of(&mut run, 0, true)
        .loss(1, "x", "<script>Zed</script>")
        .count(&mut run, &[]);
    let html = chronicle::html(&run);
    assert!(html.contains("<h3>&lt;script&gt;Zed") && html.contains("1 kill, and came through"));
    assert!(!html.contains("<script") && !html.contains("http"));
}

#[test]
fn a_squads_rank_wounds_and_honours_are_in_its_profiles_alone() {
    let campaign = built_in()
        .iter()
        .find(|it| it.file.game == Mode::Horde)
        .unwrap();
    let mut run = Run::new(campaign.clone(), 1);
    let (place, post) = (run.cast(0).into_iter().enumerate())
        .find_map(|(place, post)| Some((place, post?)))
        .unwrap();
    let level = |run: &Run| match run.level(0).unwrap() {
        Level::Horde(level) => level,
        Level::Dogfight(_) => panic!("it is a horde"),
    };
    let before = level(&run);
    let veteran = &mut run.roster[post];
    (veteran.experience, veteran.wounds, veteran.honours) = (7, 1, vec![0]);
    let after = level(&run);
    let [was, is] = [&before, &after].map(|level| &level.catalogue[level.force[place].models[0]]);
    assert_eq!(
        (
            is.weapon_skill - was.weapon_skill,
            is.ballistic_skill - was.ballistic_skill
        ),
        (1, 1)
    );
    assert!(is.has(Rule::OwnAbilities) && is.art() == was.art());
    assert_eq!(
        is.abilities.last().unwrap().name,
        campaign.file.honours[0].name
    );
    assert_eq!(after.force[place].name, run.roster()[post].name);
    assert_eq!(&after.catalogue[before.force[place].models[0]], was);
    assert_eq!(
        after.army(crate::horde::Side::Defender),
        before.army(crate::horde::Side::Defender)
    );
}

#[test]
fn the_same_seed_and_choices_give_the_same_run_which_is_sound_at_its_end() {
    let campaign = sample();
    let trek = Trek {
        seats: computers(&Run::new(campaign.clone(), 0)),
        campaign,
        preferred: vec!["drill".into()],
        with_log: false,
    };
    for seed in 0..6 {
        let [run, again] =
            [(); 2].map(|()| trek.play(seed, &Progress::default()).unwrap().unwrap().run);
        assert_eq!((run.stage(), run.soundness()), (Stage::Over, Ok(())));
        assert_eq!(run.chapters()[0].reward, Some(Reward::Drill));
        assert_eq!(run, again);
    }
}

/// Every road, with a roster that has all that it can earn.
#[test]
fn each_built_in_campaign_has_five_to_seven_battles_on_every_path_and_fields_its_best() {
    for campaign in built_in() {
        let file = &campaign.file;
        let mut paths = vec![vec![0]];
        while let Some(path) = paths.pop() {
            let last = *path.last().unwrap();
            if last >= file.battles.len() {
                let levels = path[..path.len() - 1]
                    .iter()
                    .map(|&it| &file.battles[it].level);
                let different = std::collections::BTreeSet::from_iter(levels).len();
                assert!(
                    (5..=7).contains(&different) && different == path.len() - 1,
                    "{path:?}"
                );
            }
            let roads = file.roads().into_iter().filter(|road| road.from == last);
            paths.extend(roads.map(|road| [&path[..], &[road.to]].concat()));
        }
        let mut run = Run::new(campaign.clone(), 1);
        for it in &mut run.roster {
            (it.experience, it.wounds, it.honours, it.upgrades) = (99, 2, vec![0, 1], vec![0, 1]);
        }
        for battle in 0..file.battles.len() {
            assert!(
                run.cast(battle).iter().flatten().count() >= 2,
                "{}",
                file.battles[battle].name
            );
            run.level(battle).unwrap();
        }
        assert!(file.endings.len() >= 3);
    }
}

#[test]
fn a_pilot_who_has_sat_out_flies_next_but_does_not_take_the_leaders_ship() {
    let campaign = (built_in().iter())
        .find(|it| it.file.game == Mode::Dogfight)
        .unwrap();
    let mut run = Run::new(campaign.clone(), 1);
    assert_eq!(run.cast(0), [Some(0), Some(1), Some(2)]);
    run.roster[..3].iter_mut().for_each(|it| it.battles = 1);
    assert_eq!(run.cast(0), [Some(0), Some(3), Some(2)]);
}

#[test]
fn the_least_threat_sends_more_in_every_battle_of_the_horde_campaign() {
    let campaign = (built_in().iter())
        .find(|it| it.file.game == Mode::Horde)
        .unwrap();
    let run = Run::new(campaign.clone(), 1);
    for battle in 0..campaign.file.battles.len() {
        let sent = |per_cent| match run.level_with(battle, &[], per_cent).unwrap() {
            Level::Horde(level) => {
                let rounds = 1..=level.mission().unwrap().rounds;
                rounds.map(|round| level.worth_of(round)).sum::<usize>()
            }
            Level::Dogfight(_) => panic!("it is a horde"),
        };
        assert!(sent(campaign.file.threats[0].waves) > sent(0), "{battle}");
    }
    let mut strong = run.clone();
    strong.roster.iter_mut().for_each(|it| it.experience = 99);
    assert!(run.threat(0).is_none() && strong.threat(0).is_some());
}
