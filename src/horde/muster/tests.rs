use super::force::Pick;
use super::*;
use crate::horde::army::{Catalogue, Profile, Rule};
use crate::horde::level::{Level, LevelFile};
use crate::horde::rules::arrivals::waves::picks;
use crate::horde::{Events, Side};
use crate::table::{Dice, Problem};

fn force(army: &str, squads: &str) -> Force {
    let text: String = format!(
        "Army(format: 1, name: \"Test\", army: \"{army}\", points: 3000, squads: [{squads}])"
    );
    ron::from_str(&text).unwrap()
}

fn causes(force: &Force) -> Vec<String> {
    force.problems().iter().map(Problem::to_string).collect()
}

fn on_mission(force: &Force) -> Level {
    fielded(&Level::last_stand(), Some(force), None).unwrap()
}

fn models(level: &Level, squad: usize) -> Vec<&Profile> {
    level.force[squad]
        .models
        .iter()
        .map(|&id| &level.catalogue[id])
        .collect()
}

#[test]
fn the_built_in_lists_pass_the_checks_on_a_files_own_units() {
    for list in List::built_in() {
        let own: Force = Force {
            units: list.units.clone(),
            ..Force::new("Own", list)
        };
        assert_eq!(own.list().err(), None, "{}", list.id);
    }
}

#[test]
fn every_option_can_be_taken_and_changes_its_squad() {
    for (list, unit) in List::built_in()
        .iter()
        .flat_map(|list| list.units.iter().map(move |unit| (list, unit)))
    {
        let ids: Vec<String> = unit.option_ids().collect();
        let mut plain: Squad = Squad {
            size: unit.size.1,
            ..Squad::of(unit)
        };
        let figures = |squad: &Squad| {
            let fitted: Fitted = list.fit(squad, None);
            assert_eq!(fitted.problems, [], "{}", unit.id);
            let each = fitted.models.into_iter();
            Vec::from_iter(each.map(|(count, it)| {
                (
                    count,
                    it.weapons,
                    it.rules,
                    it.save,
                    it.invulnerable,
                    it.abilities,
                )
            }))
        };
        for id in &ids {
            let mut squad: Squad = plain.clone();
            squad.take(id, 1);
            assert_ne!(figures(&squad), figures(&plain), "{} {id}", unit.id);
            // The leader's options need one.
            if ["boss-nob", "lord"].contains(&id.as_str()) {
                plain = squad;
            }
        }
    }
}

#[test]
fn squads_cost_what_the_books_say() {
    for (army, squad, points) in [
        (
            "marines",
            r#"(unit: "captain", options: ["power-sword"])"#,
            115,
        ),
        (
            "marines",
            r#"(unit: "tactical", size: 10, options: ["plasma-gun", "lascannon", "sergeant-power-fist"])"#,
            215,
        ),
        ("marines", r#"(unit: "command")"#, 115),
        (
            "marines",
            r#"(unit: "vanguard", options: ["jump-pack"])"#,
            175,
        ),
        ("guard", r#"(unit: "company-command")"#, 50),
        (
            "guard",
            r#"(unit: "infantry", options: ["flamer", "autocannon", "commissar"])"#,
            100,
        ),
        (
            "guard",
            r#"(unit: "veterans", options: ["lascannon", "carapace-armour"])"#,
            120,
        ),
        (
            "guard",
            r#"(unit: "heavy-weapons", options: ["3 lascannon"])"#,
            105,
        ),
        ("orks", r#"(unit: "gretchin", size: 20)"#, 80),
        (
            "orks",
            r#"(unit: "boyz", size: 20, options: ["2 rokkit", "boss-nob", "nob-power-klaw"])"#,
            175,
        ),
    ] {
        let force: Force = force(army, squad);
        assert_eq!(
            (force.points(), causes(&force)),
            (points, vec![]),
            "{squad}"
        );
    }
}

#[test]
fn what_is_not_allowed_has_a_plain_reason() {
    for (army, squad, cause) in [
        (
            "marines",
            r#"(unit: "tactical", options: ["flamer"])"#,
            "needs 10 models for its special weapon, and this has 5",
        ),
        (
            "marines",
            r#"(unit: "devastators", options: ["5 lascannon"])"#,
            "4 at most, so 5 are too many",
        ),
        (
            "marines",
            r#"(unit: "tactical", size: 11)"#,
            "squads[0].size: this unit has from 5 to 10 models, not 11",
        ),
        (
            "marines",
            r#"(unit: "tacticl")"#,
            "did you mean \"tactical\"?",
        ),
        (
            "marines",
            r#"(unit: "rhino", options: ["doser-blade"])"#,
            "did you mean \"dozer-blade\"?",
        ),
        (
            "marines",
            r#"(unit: "rhino", colour: "red")"#,
            "a colour is written like",
        ),
        (
            "orks",
            r#"(unit: "boyz", options: ["nob-power-klaw"])"#,
            "for the unit's leader, and it has none",
        ),
        (
            "necrns",
            r#"(unit: "warriors")"#,
            "did you mean \"necrons\"?",
        ),
    ] {
        let found: Vec<String> = causes(&force(army, squad));
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
    let dear: Force = Force {
        limit: 200,
        ..force("marines", r#"(unit: "land-raider")"#)
    };
    assert_eq!(
        causes(&dear),
        ["points: the force costs 250 points, which is 50 over the limit of 200"]
    );
}

#[test]
fn an_option_may_be_counted_in_several_ways() {
    for typed in [
        "2 Lascannon",
        " 2x Lascannon",
        "2 x Lascannon",
        "2 × Lascannon ",
    ] {
        let pick: Pick = typed.to_owned().try_into().unwrap();
        assert_eq!(String::from(pick), "2 Lascannon");
    }
    assert!(Pick::try_from("-1 flamer".to_owned()).is_err());
}

#[test]
fn options_and_colours_reach_the_models() {
    let squad: &str = r##"(unit: "infantry", colour: "#C03020", options: ["meltagun", "lascannon", "vox", "sergeant-power-sword"])"##;
    let level: Level = on_mission(&force("guard", squad));
    let models: Vec<&Profile> = models(&level, 0);
    let carrying = |id: &str| {
        models
            .iter()
            .filter(|model| model.weapons.iter().any(|own| own == id))
            .count()
    };
    assert_eq!(
        (
            models.len(),
            carrying("meltagun"),
            carrying("lascannon"),
            carrying("mortar")
        ),
        (9, 1, 1, 0)
    );
    assert!(
        models
            .iter()
            .all(|model| model.art().ends_with("#c03020") && model.has(Rule::CombinedSquads))
    );
    assert!(
        models
            .iter()
            .any(|model| model.art() == "guardsman+meltagun#c03020")
    );
    assert_eq!(
        Side::BOTH.map(|side| level.army(side).name),
        ["Guardsmen", "Tyranids"]
    );
}

#[test]
fn every_ready_made_force_meets_every_horde_on_a_small_zone_and_a_large() {
    let tide: LevelFile = ron::from_str(include_str!("../../../levels/green-tide.ron")).unwrap();
    let levels: [Level; 2] = [Level::last_stand(), Level::new(tide).unwrap()];
    for (index, force) in Force::ready_made().iter().enumerate() {
        assert_eq!(causes(force), [""; 0], "{}", force.name);
        assert!(
            force.points() * 100 >= force.limit * 95,
            "{}: {}",
            force.name,
            force.points()
        );
        for (level, horde) in levels
            .iter()
            .zip(Force::hordes().iter().cycle().skip(index))
        {
            let level: Level = fielded(level, Some(force), Some(horde)).unwrap();
            assert_eq!(level.force_points(), force.points());
        }
    }
}

#[test]
fn the_mission_with_its_own_horde_is_the_mission() {
    let mission: LevelFile = LevelFile::last_stand();
    assert_eq!(
        field(&mission, None, Some(&Force::hordes()[0])),
        Ok(mission)
    );
}

#[test]
fn a_second_force_leaves_nothing_of_the_first() {
    let (mission, [first, second]) = (
        LevelFile::last_stand(),
        [0, 1].map(|at| &Force::ready_made()[at]),
    );
    let once: LevelFile = field(&mission, Some(first), None).unwrap();
    assert_eq!(
        field(&once, Some(second), None),
        field(&mission, Some(second), None)
    );
}

#[test]
fn a_levels_own_figures_and_an_armys_do_not_change_each_other() {
    let mut tide: LevelFile =
        ron::from_str(include_str!("../../../levels/green-tide.ron")).unwrap();
    tide.weapons[0].strength = 9;
    let level: Level = fielded(
        &Level::new(tide).unwrap(),
        Some(&force("orks", r#"(unit: "boyz")"#)),
        None,
    )
    .unwrap();
    let catalogue: &Catalogue = &level.catalogue;
    let figures = |boy: &Profile| {
        (
            boy.has(Rule::MobRule),
            catalogue[boy.kit.guns[0]].strength,
            boy.art().to_owned(),
        )
    };
    assert_eq!(figures(models(&level, 0)[0]), (true, 4, "ork-boy".into()));
    assert_eq!(
        figures(&catalogue[level.waves[0][0][0].models[0]]),
        (false, 9, "ork-boy".into())
    );
}

#[test]
fn waves_scale_with_the_force_and_carry_their_fractions() {
    let level: Level = on_mission(&force(
        "marines",
        &[r#"(unit: "land-raider")"#; 4].join(","),
    ));
    let worth = |round: u32| {
        let wave = picks(
            &level,
            round,
            false,
            &mut Dice::new(1),
            &mut Events::muted(),
        );
        wave.iter().map(|pick| u32::from(pick.worth)).sum::<u32>()
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(worth), [1, 3, 5, 6, 7, 9, 11]);
}

#[test]
fn a_hull_cannot_come_in_a_wave() {
    let waves = vec![vec!["1 trukk".to_owned().try_into().unwrap()]];
    let found: Vec<String> = causes(&Force {
        waves,
        ..force("orks", "")
    });
    assert!(
        found.len() == 1 && found[0].starts_with("waves[0][0]: a Trukk has a hull"),
        "{found:?}"
    );
}

#[test]
fn a_random_force_is_legal_and_can_be_fielded() {
    for (seed, list) in (0..24).zip(List::built_in().iter().cycle()) {
        let force: Force = Force::random(list, 300 + 80 * seed, &mut Dice::new(seed.into()));
        assert_eq!(on_mission(&force).force_points(), force.points());
        assert_eq!(ron::from_str(&ron::to_string(&force).unwrap()), Ok(force));
    }
}

#[test]
fn chosen_armies_go_on_to_another_table() {
    let (force, horde) = (Force::ready_made().get(4), Force::hordes().get(2));
    let [mission, bare] =
        [LevelFile::last_stand(), LevelFile::bare_table()].map(|file| Level::new(file).unwrap());
    let moved: Level = carried(&fielded(&mission, force, horde).unwrap(), &bare).unwrap();
    assert_eq!(Ok(moved.file), field(&bare.file, force, horde));
}
