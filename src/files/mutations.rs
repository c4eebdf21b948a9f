//! A damaged file of any kind gives an error, or a game that runs.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::samples::{self, play, play_on, seeded};
use super::{Level, Limit, Save, Text, levels, uvtt, xws};
use super::{Playable, either};
use crate::dogfight::{BySide, Squad};
use crate::table::Events;
use crate::table::History;
use crate::{dogfight, horde};

const STEPS: usize = 120;
const MAP: &str = r#"{"format": 0.3, "image": "",
  "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 30, "y": 24}, "pixels_per_grid": 64},
  "line_of_sight": [[{"x": 4, "y": 4}, {"x": 12, "y": 4}, {"x": 12, "y": 9}]],
  "objects_line_of_sight": [[{"x": 24, "y": 18}, {"x": 26, "y": 18}, {"x": 25, "y": 21}, {"x": 24, "y": 18}]],
  "portals": [{"bounds": [{"x": 12, "y": 9}, {"x": 12, "y": 11}], "closed": true}]}"#;

#[derive(Clone, Debug)]
enum Damage {
    /// One number becomes another. Most files still parse after this, so it reaches the deepest.
    Number(Index, &'static str),
    /// One word or number becomes another from the same file.
    Swap(Index, Index),
    /// What lies between two commas goes.
    Drop(Index),
    Repeat(Index),
    Byte(Index, u8),
    Cut(Index),
}

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let numbers = [
        "0",
        "1",
        "2",
        "3",
        "7",
        "-1",
        "40",
        "255",
        "65535",
        "4294967295",
        "0.001",
        "1e30",
        "-1e39",
        "NaN",
    ];
    let index = any::<Index>;
    let one = prop_oneof![
        8 => (index(), select(numbers.to_vec())).prop_map(|(at, number)| Damage::Number(at, number)),
        3 => (index(), index()).prop_map(|(to, from)| Damage::Swap(to, from)),
        2 => index().prop_map(Damage::Drop),
        2 => index().prop_map(Damage::Repeat),
        1 => (index(), any::<u8>()).prop_map(|(at, byte)| Damage::Byte(at, byte)),
        1 => index().prop_map(Damage::Cut),
    ];
    prop::collection::vec(one, 1..=2)
}

impl Damage {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let runs = |bytes: &[u8], belongs: fn(&u8) -> bool| {
            let runs = bytes
                .split(|byte| !belongs(byte))
                .filter(|run| !run.is_empty());
            let range = |run: &[u8]| {
                let start = run.as_ptr().addr() - bytes.as_ptr().addr();
                start..start + run.len()
            };
            Vec::from_iter(runs.map(range))
        };
        let pick = |at: &Index, belongs| {
            let runs = runs(bytes, belongs);
            runs.get(at.index(runs.len().max(1)))
                .cloned()
                .unwrap_or(0..0)
        };
        let entry = |at| {
            let entry = pick(at, |byte| *byte != b',');
            entry.start..(entry.end + 1).min(bytes.len())
        };
        let anywhere = |at: &Index| at.index(bytes.len() + 1);
        let (range, new) = match self {
            Self::Number(at, number) => (
                pick(at, |byte| byte.is_ascii_digit() || *byte == b'.'),
                number.as_bytes().to_vec(),
            ),
            Self::Swap(to, from) => (
                pick(to, u8::is_ascii_alphanumeric),
                bytes[pick(from, u8::is_ascii_alphanumeric)].to_vec(),
            ),
            Self::Drop(at) => (entry(at), Vec::new()),
            Self::Repeat(at) => (entry(at), bytes[entry(at)].repeat(2)),
            Self::Byte(at, byte) => (anywhere(at)..anywhere(at), vec![*byte]),
            Self::Cut(at) => (anywhere(at)..bytes.len(), Vec::new()),
        };
        bytes.splice(range, new);
    }
}

fn damaged(bytes: impl Into<Vec<u8>>, damage: &[Damage]) -> Vec<u8> {
    let mut bytes = bytes.into();
    damage.iter().for_each(|damage| damage.apply(&mut bytes));
    bytes
}

fn play_level(level: Level) {
    let setup = horde::Setup {
        defender: horde::Seat::Hold,
        max_rounds: Some(2),
        ..Default::default()
    };
    match level {
        Level::Horde(level) => play(History::new(horde::Game::new(level, setup)), STEPS),
        Level::Dogfight(level) => play(
            History::new(dogfight::Game::new(level, Default::default())),
            STEPS,
        ),
    };
}

fn tell_again<G: Playable>(history: &History<G>) {
    history.replay(usize::MAX, &mut Events::recording(), |_, game, events| {
        events
            .iter()
            .for_each(|event| game.log_event(event, &mut Vec::new()));
    });
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_level(level in select(levels::built_in()), damage in damage()) {
        let text = Text::new("level", damaged(level.to_file().to_ron(), &damage), Limit::LEVEL);
        match text.and_then(|text| Level::parse(&text)) {
            Ok(level) => play_level(level),
            Err(error) => prop_assert!(error.to_string().starts_with("level: ")),
        }
    }

    #[test]
    fn a_damaged_save(game in samples::games(), steps in 0..STEPS, damage in damage()) {
        // Most of a save is its level and its opening, and the present position matters more.
        let whole = String::from_utf8(play_on(game, steps).to_json()).unwrap();
        let (head, present) = whole.split_at(whole.rfind("\"checkpoint\":").unwrap());
        let (start, steps) = head.split_at(head.find("\"steps\":").unwrap());
        let position = [head.into(), damaged(present, &damage)].concat();
        let past = [start.into(), damaged(steps, &damage), present.into()].concat();
        for bytes in [position, past, damaged(whole.as_str(), &damage)] {
            match Text::new("save", bytes, Limit::SAVE).and_then(|text| Save::parse(&text)) {
                Ok(save) => either!(play_on(save, STEPS), history => tell_again(&history)),
                Err(error) => prop_assert!(error.to_string().starts_with("save: ")),
            }
        }
    }

    #[test]
    fn a_damaged_squad(squad in select(Squad::ready_made()), damage in damage()) {
        let Ok(Level::Dogfight(level)) = Level::load("squadron-match") else { panic!("it is built in") };
        let text = Text::new("squad", damaged(xws::write(&squad), &damage), Limit::SMALL);
        match text.and_then(|text| xws::read_legal(&text, level.file().points)) {
            Ok(squad) => {
                let squads = BySide::from_fn(|side| (side.default_faction() == squad.faction).then(|| squad.clone()));
                play(History::new(dogfight::Game::new(level, dogfight::Setup { squads, ..Default::default() })), STEPS);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("squad: ")),
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_map(damage in damage()) {
        let text = Text::new("map", damaged(MAP, &damage), Limit::MAP);
        match text.and_then(|text| uvtt::import(&text, uvtt::Options::default())) {
            Ok(import) => play_level(Level::Horde(horde::Level::new(import.level).unwrap().into())),
            Err(error) => prop_assert!(error.to_string().starts_with("map: ")),
        }
    }
}
