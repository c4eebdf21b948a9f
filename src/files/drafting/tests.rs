use super::*;
use crate::files::levels::built_in;
use crate::files::themes::Theme;
use crate::files::{Level, Limit, Text, sheet};
use crate::horde;
use crate::mission::{Deed, Event, Goal, Trigger, Who};

fn blanks() -> [LevelFile; 2] {
    [
        LevelFile::Horde(horde::LevelFile::bare_table().into()),
        LevelFile::Dogfight(Box::default()),
    ]
}

fn started(mut file: LevelFile, idea: Idea) -> LevelFile {
    *file.mission_mut() = Some(idea.start(&Stock::of(&file)));
    file
}

fn drafted(file: &mut LevelFile, change: impl FnOnce(&mut Drafter)) {
    let stock = Stock::of(file);
    change(&mut Drafter::new(
        file.mission_mut().as_mut().unwrap(),
        &stock,
    ));
}

fn faults(file: &LevelFile) -> Vec<String> {
    let problems = file.problems().into_iter();
    let own = problems.filter(|it| it.is_error() || it.field.starts_with("mission"));
    own.map(|it| format!("{}: {it}", file.name())).collect()
}

fn text(ron: &str) -> Text {
    Text::new("typed.ron", ron, Limit::LEVEL).unwrap()
}

fn example() -> &'static str {
    let manual = include_str!("../../../docs/mission-files.md");
    manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("ron\n")
}

#[test]
fn every_starter_is_sound_in_both_games() {
    let tables = ["last-stand", "canyon", "asteroid-field", "training-sim"];
    let tables = tables.map(|name| Level::load(name).unwrap().to_file());
    let mut all = Vec::new();
    for file in blanks().into_iter().chain(tables) {
        for idea in Idea::ALL {
            let file = started(file.clone(), idea);
            assert_eq!(Idea::of(&file.mission().unwrap().objectives[0].goal), idea);
            all.extend(faults(&file).iter().map(|it| format!("{idea:?} on {it}")));
        }
    }
    assert_eq!(all, [""; 0]);
}

#[test]
fn whatever_a_form_adds_is_sound() {
    for blank in blanks() {
        let mut file = started(blank, Idea::Survive);
        drafted(&mut file, |draft| {
            for idea in Idea::ALL {
                draft.add_objective(idea);
            }
            for noun in [Noun::Zone, Noun::Marker, Noun::Unit] {
                draft.add(noun);
                draft.duplicate(noun, draft.mission.names(noun).len() - 1);
            }
            let deeds = vec![
                Deed::Reinforce(draft.reserve(Role::Relief)),
                Deed::Add(draft.later_objective()),
            ];
            let when = Trigger::Round(2);
            draft.mission.events.push(Event { when, deeds });
        });
        assert_eq!(faults(&file), [""; 0]);
    }
}

#[test]
fn trying_one_goal_after_another_leaves_no_litter() {
    let mut file = started(blanks()[0].clone(), Idea::Escort);
    let first = file.clone();
    drafted(&mut file, |draft| {
        for idea in [Idea::Hold, Idea::Survive, Idea::Extract, Idea::Escort] {
            draft.change_goal(0, idea);
        }
    });
    assert_eq!(file, first);
}

#[test]
fn a_mission_follows_the_name_of_a_squad() {
    let mut before = started(blanks()[0].clone(), Idea::Survive);
    let protect = |name: &str| Goal::Protect {
        who: Who::Named(name.into()),
        count: 0,
    };
    drafted(&mut before, |it| it.mission.set_goal(0, protect("Scouts")));
    let mut after = before.clone();
    if let LevelFile::Horde(file) = &mut after {
        file.force[2].name = "Rangers".into();
    }
    follow_names(&before, &mut after);
    let objective = &after.mission().unwrap().objectives[0];
    assert_eq!(objective.goal, protect("Rangers"));
    assert_eq!(objective.name, "Protect Rangers");
}

#[test]
fn a_generated_table_keeps_the_mission_and_leaves_it_room() {
    let themes = [
        Theme::Horde(horde::generator::Theme::City),
        Theme::Asteroids,
    ];
    for (blank, theme) in blanks().into_iter().zip(themes) {
        let mut file = started(blank, Idea::Destroy);
        drafted(&mut file, |draft| _ = draft.add_objective(Idea::Scan));
        let table = theme.generate(&file, 3).unwrap();
        assert_eq!(table.mission(), file.mission());
        assert!(Stock::of(&table).obstacles.len() > 2);
        assert_eq!(faults(&table), [""; 0]);
    }
}

#[test]
fn the_manuals_example_is_sound_and_is_written_an_entry_to_a_line() {
    let file = LevelFile::parse(&text(example())).unwrap();
    assert_eq!(faults(&file), [""; 0]);
    let written = file.to_ron();
    let entries = |ron: &str| ron.matches("\n            (").count();
    assert_eq!([entries(&written), entries(example())], [21, 21]);
    let line = "\n            (when: Round(5), do: [Reinforce(\"Stalkers\")]),\n";
    assert!(written.contains(line), "{written}");
}

#[test]
fn a_mission_is_read_back_as_it_was_written() {
    let mut awkward = blanks().map(|blank| started(blank, Idea::Escort));
    for file in &mut awkward {
        file.mission_mut().as_mut().unwrap().briefing = "\"Go\" \\ // é\n    ),\n\tnow".into();
    }
    let shipped = built_in().iter().map(Level::to_file);
    let example = LevelFile::parse(&text(example())).unwrap();
    for file in shipped.chain(awkward).chain([example]) {
        assert_eq!(LevelFile::parse(&text(&file.to_ron())).unwrap(), file);
    }
}

#[test]
fn a_mission_may_be_typed_in_any_case_and_a_fault_is_given_its_line() {
    let loose = (example().replace("Escort(unit:", "escort(Unit:"))
        .replace("do: [Reinforce", "DO: [reinforce")
        .replace("Guard(\"Gate\")", "guard(\"Gate\")")
        .replace("Round(5)", "round(5.0)");
    assert_eq!(
        LevelFile::parse(&text(&loose)).unwrap(),
        LevelFile::parse(&text(example())).unwrap()
    );
    for (right, wrong, cause) in [
        (
            "Hold(zone: \"Yard\"",
            "Hold(zone: \"Yrad\"",
            "did you mean \"Yard\"",
        ),
        (
            "Reinforce(\"Stalkers\")",
            "Reinforce(\"Nobody\")",
            "no unit \"Nobody\"",
        ),
        ("Guard(\"Gate\")", "Guard(\"Door\")", "no zone \"Door\""),
        ("at: (8, 2)", "at: (NaN, 2)", "off the board"),
        ("\"1 nest\"", "\"1 nets\"", "did you mean \"nest\""),
        ("Destroy(who", "Destory(who", "did you mean \"Destroy\""),
    ] {
        let line = example().lines().position(|it| it.contains(right)).unwrap() + 1;
        let typed = text(&example().replace(right, wrong));
        let refuse = |file: LevelFile| typed.refuse(&file.problems());
        let error = LevelFile::parse(&typed)
            .map_or_else(|it| it, refuse)
            .to_string();
        let is_placed = error.contains(&format!("typed.ron: line {line},"));
        assert!(is_placed && error.contains(cause), "{error}");
    }
}

#[test]
fn the_sheet_shows_a_mission_and_its_names_stay_text() {
    let file = LevelFile::parse(&text(&example().replace("Yard", "<i>Yard"))).unwrap();
    let page = sheet::html(&Level::new(file, "").unwrap());
    for part in [
        "Bring Engineers to Gate alive.",
        "&lt;i&gt;Yard</td><td class='words'>Within 6″ of W 24″, S 24″",
        "Valve</td><td class='words'>E 16″, N 22″",
        "1 × Nest</td><td class='words'>E 8″, N 8″, facing 225°",
        "Over the west edge. It comes later.",
        ">Z2</text>",
        ">M2</text>",
        ">U4</text>",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<i>"));
}
