//! The dogfight and the squad builder, worked with the mouse.

use super::driver::{Sight, Widget, Window};

pub const QUICK: &str =
    r#"(reduced_motion: true, animation_speed: 8.0, guides_seen: ["dogfight"])"#;
/// A move that ends further out than this, in millimetres, may leave no way back.
const SAFE_REACH: f32 = 370.0;
const MOST_DECISIONS: usize = 600;

fn pieces(sight: &Sight) -> impl Iterator<Item = &Widget> {
    sight.widgets.iter().filter(|widget| widget.role == "Image")
}

/// The dot of the maneuver that points most nearly at an enemy, and stays clear of the edge.
fn chasing_spot(sight: &Sight, own: &str, enemy: &str) -> (f32, f32) {
    let centre = sight.pixel(0.0, 0.0);
    let place = |name: &str| {
        pieces(sight)
            .find(|piece| piece.label.starts_with(name))
            .map(|piece| piece.at)
    };
    let (from, quarry) = (place(own).unwrap(), place(enemy).unwrap_or(centre));
    let bearing = |to: (f32, f32)| (to.1 - from.1).atan2(to.0 - from.0);
    let cost = |spot: &Widget| {
        let aim = (bearing(spot.at) - bearing(quarry)).cos();
        let out = (spot.at.0 - centre.0)
            .abs()
            .max((spot.at.1 - centre.1).abs())
            / sight.scale;
        let turned = if spot.label.contains("Koiogran") {
            aim + 0.5
        } else {
            -aim
        };
        turned
            + (out - SAFE_REACH).max(0.0)
            + (spot.at.0 - from.0).hypot(spot.at.1 - from.1) / sight.scale / 800.0
    };
    let spots = pieces(sight).filter(|piece| piece.label.starts_with("End of"));
    let best = spots.min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.or(sight.control("straight 2")).unwrap().at
}

#[test]
fn a_training_sim_is_played_to_its_end() {
    let settings = QUICK.replacen('(', "(asks_everything: true, ", 1);
    let Some(mut window) = Window::open(&["play", "training-sim", "--seed", "2"], &settings) else {
        return;
    };
    let sight = window.wait("deployment", |sight| {
        sight.control("Turning handle").is_some()
    });
    assert!(sight.shows("You fly Rebel"));
    window.drag(
        sight.control("Rookie Pilot").unwrap().at,
        sight.pixel(-120.0, 0.0),
    );
    let sight = window.look();
    let (dropped, wanted) = (
        sight.control("Rookie Pilot").unwrap().at,
        sight.pixel(-120.0, -377.2),
    );
    assert!(
        (dropped.0 - wanted.0).hypot(dropped.1 - wanted.1) < 3.0,
        "the drag stops at the zone's edge"
    );
    window.click("Deploy");

    let answers = [
        "Fly anyway",
        "Fly",
        "Focus",
        "Fire",
        "Spend focus",
        "Spend evade",
        "Keep the dice",
        "No action",
    ];
    let mut given = Vec::new();
    while given.len() < MOST_DECISIONS {
        let due = |sight: &Sight| {
            answers
                .into_iter()
                .find(|answer| sight.control(answer).is_some())
        };
        let is_over = |sight: &Sight| sight.control("Same seed again").is_some();
        let sight = window.wait("a decision", |sight| {
            is_over(sight) || sight.shows("Pick a maneuver") || due(sight).is_some()
        });
        match due(&sight) {
            _ if is_over(&sight) => break,
            Some(answer) => {
                window.click(answer);
                given.push(answer);
            }
            None => window.click_at(chasing_spot(&sight, "Rookie Pilot", "Academy Pilot")),
        }
    }
    for answer in ["Fly", "Focus", "Fire"] {
        assert!(given.contains(&answer), "never got to {answer}: {given:?}");
    }
    let sight = window.wait_for("Same seed again");
    assert!(
        ["Won in", "Lost in", "Drawn after"]
            .iter()
            .any(|end| sight.shows(end))
    );
    assert!(
        std::fs::read_to_string(window.home().join("records.json"))
            .unwrap()
            .contains("Training Sim")
    );
}

/// The four X-wings of a Squadron Match, whatever the roll for sides would give.
fn as_rebels() -> String {
    QUICK.replacen(
        '(',
        r#"(sorties: {"squadron-match": (side: Some(rebel))}, "#,
        1,
    )
}

/// Deploys as proposed, and waits for the first dial.
fn deploy(window: &mut Window) -> Sight {
    loop {
        let sight = window.wait("deployment or a dial", |sight| {
            sight.control("Deploy").is_some() || sight.shows("Pick a maneuver")
        });
        if sight.shows("Pick a maneuver") {
            return sight;
        }
        window.click("Deploy");
    }
}

fn dials(sight: &Sight) -> usize {
    let tabs = sight
        .widgets
        .iter()
        .filter(|widget| widget.label.starts_with("Dial of"));
    tabs.count()
}

#[test]
fn a_round_with_no_enemy_in_range_takes_the_dials_and_one_input() {
    for seed in ["1", "2", "3"] {
        let Some(mut window) =
            Window::open(&["play", "squadron-match", "--seed", seed], &as_rebels())
        else {
            return;
        };
        assert_eq!(dials(&deploy(&mut window)), 4);
        let (mut dial_clicks, mut other_inputs) = (0, 0);
        loop {
            let is_next_round = |sight: &Sight| sight.control("Round 2").is_some();
            let sight = window.wait("something to do", |sight| {
                sight.shows("Pick a maneuver")
                    || sight.control("Fly").is_some()
                    || sight.shows(": choose")
            });
            if is_next_round(&sight) {
                assert!(sight.shows("4 choices were made for you last round"));
                break;
            } else if sight.shows("Pick a maneuver") {
                window.click("straight 1");
                dial_clicks += 1;
            } else {
                window.key("Return");
                other_inputs += 1;
            }
        }
        assert_eq!((dial_clicks, other_inputs), (4, 1), "seed {seed}");
    }
}

#[test]
fn a_ship_told_to_ask_asks_on_a_card_and_the_coach_reviews_the_first_round() {
    let Some(mut window) = Window::open(&["play", "squadron-match", "--seed", "1"], &as_rebels())
    else {
        return;
    };
    deploy(&mut window);
    window.click("Coach");
    window.click("Ask");
    window.click("straight 1");
    window.click("Same for the rest");
    window.click("Fly");
    let sight = window.wait_for("Rookie 1: choose an action");
    assert!(
        !sight.shows("Coach") && sight.shows("Card of Luke"),
        "the panel is a rail"
    );
    window.click("No action");
    window.wait_for("an ace would have flown");
    window.wait_for("3 choices were made for you last round");
}

#[test]
fn a_long_roster_scrolls_and_leaves_the_dial_where_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (path, ships) = (folder.path().join("swarms.ron"), |pilot: &str| {
        format!("(pilot: \"{pilot}\"),").repeat(16)
    });
    let (rebels, imperials) = (ships("prototypepilot"), ships("academypilot"));
    let level = format!(
        "Dogfight(format: 1, name: \"Swarms\", board: (1200.0, 914.4), deployment: 100.0, points: 300, \
         rebel: [{rebels}], imperial: [{imperials}])"
    );
    std::fs::write(&path, level).unwrap();
    let Some(mut window) = Window::open(&["play", path.to_str().unwrap(), "--seed", "1"], QUICK)
    else {
        return;
    };
    assert_eq!(dials(&deploy(&mut window)), 16);
    let places = |sight: &Sight| {
        let line = sight.control("Card of Academy Pilot 2");
        (sight.control("straight 2").unwrap().at, line.unwrap().at)
    };
    let (dial, line) = places(&window.look());
    window.hover(line);
    window.scroll_down();
    let sight = window.wait("the roster to scroll", |sight| places(sight).1 != line);
    assert_eq!(places(&sight).0, dial);
}

#[test]
fn a_squad_is_built_saved_imported_and_flown() {
    let Some(mut window) = Window::open(&[], QUICK) else {
        return;
    };
    window.click("Squads");
    window.click("Search the cards");
    window.type_text("wedge");
    window.click("Wedge Antilles");
    window.wait_for("Wedge Antilles is unique");
    window.click("Elite");
    window.click("Search the cards");
    window.type_text("determination");
    window.click("Determination");
    window.wait_for("Legal, with 70 points to spare");
    window.click("Save");
    window.wait_for("Saved My Rebel squad");
    let saved = std::fs::read_to_string(window.home().join("squads/my-rebel-squad.xws")).unwrap();
    assert!(
        saved.contains("wedgeantilles") && saved.contains("determination"),
        "{saved}"
    );

    window.click("Import");
    window.wait_for("Paste a list");
    window.type_text(r#"{"faction":"imperial","pilots":[{"name":"soontirfel","ship":"tieinterceptor","upgrades":{"mod":["flakscreen"]}}]}"#);
    window.click("Read the list");
    window.wait_for("flakscreen");
    window.click("Fly without them");
    window.wait_for("Legal, with 73 points to spare");
    window.click("Fly this squad");
    window.click("Start");
    let is_placing = |sight: &Sight| sight.shows("Deploy Soontir Fel");
    if !is_placing(&window.wait("the bid", |sight| {
        is_placing(sight) || sight.control("Take it").is_some()
    })) {
        window.click("Take it");
    }
    window.wait_for("Deploy Soontir Fel");
}
