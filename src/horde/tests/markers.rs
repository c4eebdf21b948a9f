//! Templates, blasts, barrages and spore mines.

use super::*;

fn frag(squad: UnitId, brood: UnitId) -> Volley {
    Volley {
        grenade: Some(weapon("frag-grenade")),
        ..Volley::new(squad, brood)
    }
}

fn blasts(scene: &Scene) -> Vec<(Vector, Spot)> {
    let blast = |event: &Event| match *event {
        Event::Blast { aimed, landed, .. } => Some((aimed, landed)),
        _ => None,
    };
    scene.told.iter().filter_map(blast).collect()
}

#[test]
fn a_template_hits_every_base_that_it_touches_and_allows_no_cover() {
    let (mut scene, walker, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 dreadnought",
        "10 termagant",
        3.0,
    );
    scene.file(Attacker, "1 venomthrope", 5.0, 5.0);
    // The storm bolter misses; five of the file are within 8.25".
    scene.shoot(walker, brood, &[1, 1, 2, 2, 2, 2, 2]);
    assert_eq!(scene.size(brood), 5);
}

#[test]
fn a_template_may_not_touch_a_friend_or_reach_two_floors() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let walker = scene.put(Defender, "1 dreadnought", &[spot(0.0, -4.0, 0)]);
    scene.put(Defender, "1 scout", &[spot(0.0, -1.0, 0)]);
    let [ground, first, top] =
        [0, 1, 2].map(|floor| scene.put(Attacker, "1 termagant", &[spot(0.0, 2.0, floor)]));
    let aimed = |brood, floor| {
        rules::shooting::check_volley(
            &scene.game,
            &Volley {
                aim: Some(spot(0.0, 2.0, floor)),
                ..Volley::new(walker, brood)
            },
        )
    };
    assert_eq!(aimed(ground, 0), Err(Refusal::FriendUnderMarker));
    assert_eq!(aimed(first, 1), Ok(()));
    assert_eq!(aimed(top, 2), Err(Refusal::NothingUnderTemplate));
}

#[test]
fn the_drawn_template_is_the_one_that_hits() {
    let (scene, walker, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 dreadnought",
        "1 termagant",
        3.0,
    );
    let outline = template_outline(Vector::ZERO, Vector::Y);
    for (x, y) in (-12..=12).flat_map(|x| (0..40).map(move |y| (x as f32 / 4.0, y as f32 / 4.0))) {
        let mut game = scene.game.clone();
        game.model_mut(scene.first(brood)).spot = spot(x, y, 0);
        let gap = crate::table::shapes::distance_to(&outline, Vector::new(x, y))
            - game[scene.first(brood)].radius;
        let is_hit = !rules::shooting::under_template(
            &game,
            scene.first(walker),
            Spot::ground(
                game[scene.first(walker)].spot.at + Vector::Y * game[scene.first(walker)].radius,
            ),
            Vector::Y,
        )
        .is_empty();
        assert!(gap.abs() < 0.02 || is_hit == (gap < 0.0), "at {x}, {y}");
    }
}

#[test]
fn a_blast_stays_on_a_hit_and_otherwise_moves_by_two_dice_less_skill() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "3 termagant", 6.0);
    let mut scattered = scene.clone();
    scene.fire(frag(squad, brood), &[5, 4, 4, 3, 5, 6]);
    assert_eq!(scene.size(brood), 2);
    scattered.fire(frag(squad, brood), &[4, 6, 6]);
    let (aimed, landed) = blasts(&scattered)[0];
    assert!((aimed.distance(landed.at) - 8.0).abs() < 1e-3);
}

#[test]
fn a_blast_cannot_be_aimed_at_a_friend_or_snap_fired() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 termagant", 6.0);
    let mut shy = scene.clone();
    scene.put(Defender, "1 scout", &[spot(1.9, 6.5, 0)]);
    assert_eq!(
        rules::shooting::check_volley(&scene.game, &frag(squad, brood)),
        Err(Refusal::FriendUnderMarker)
    );
    shy.unit(squad).falling_back = true;
    assert_eq!(
        rules::shooting::check_volley(&shy.game, &frag(squad, brood)),
        Err(Refusal::NoSnapShot)
    );
}

#[test]
fn a_twin_linked_blast_scatters_again_and_a_wound_pins() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "2 tactical", "1 harpy", 19.0);
    scene.shoot(brood, squad, &[1, 6, 6, 5, 2, 1, 1, 5, 4]);
    assert_eq!(scene.size(squad), 1);
    assert!(scene.noticed(Notice::ScattersAgain));
    assert!(scene.noticed(Notice::Pinned));
}

#[test]
fn a_barrage_lands_on_the_top_floor_whichever_it_aims_at() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let below = scene.put(Defender, "1 terminator", &[spot(0.0, 0.0, 0)]);
    let above = scene.put(Defender, "2 scout", &[spot(2.0, 0.0, 2), spot(0.5, 0.0, 2)]);
    let brood = scene.put(Attacker, "1 biovore", &[spot(22.0, 0.0, 0)]);
    scene.shoot(brood, below, &[5, 4, 1, 3, 2, 2]);
    assert_eq!(
        scene.game[above].models,
        [ModelId(1)],
        "the wound comes from the marker's centre"
    );
    assert_eq!(
        (scene.size(below), scene.needed(Purpose::Pinning)),
        (1, vec![8])
    );
}

#[test]
fn a_blind_barrage_deducts_no_skill_and_later_markers_touch_the_first() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 terminator", &[spot(4.0, 8.0, 0)]);
    let brood = scene.put(
        Attacker,
        "2 biovore",
        &[spot(4.0, 13.5, 0), spot(4.0, 15.5, 0)],
    );
    scene.game.dice.script([1, 1, 1, 1, 1]);
    let mut events = Events::recording();
    declare(&mut scene.game, Volley::new(brood, squad));
    rules::turn::work(&mut scene.game, &mut events);
    scene.told = events.take();
    let [(aimed, first), (_, second)] = blasts(&scene)[..] else {
        panic!("two markers")
    };
    assert!(
        (aimed.distance(first.at) - 2.0).abs() < 1e-3
            && (first.at.distance(second.at) - 5.0).abs() < 1e-3
    );
}

fn mines(game: &Game) -> Vec<UnitId> {
    game.roster(Attacker)
        .iter()
        .copied()
        .filter(|&unit| game.is_mine(unit))
        .collect()
}

#[test]
fn a_barrage_that_lands_far_from_any_enemy_leaves_a_mine_for_each_gun() {
    let mut scene = Scene::bare(Attacker, Phase::Shooting);
    let squad = scene.file(Defender, "1 tactical", 0.0, 0.0);
    let brood = scene.file(Attacker, "3 biovore", 20.0, 15.0);
    scene.shoot(brood, squad, &[1, 6, 6]);
    assert_eq!(
        mines(&scene.game)
            .iter()
            .map(|&mine| scene.size(mine))
            .collect::<Vec<_>>(),
        [1, 1, 1]
    );
}

#[test]
fn a_barrage_on_the_roof_over_an_enemy_leaves_no_mines() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 tactical", &[spot(-1.0, 0.0, 0)]);
    let brood = scene.put(Attacker, "1 biovore", &[spot(20.0, 20.0, 0)]);
    scene.shoot(brood, squad, &[1, 3, 3]);
    assert_eq!(mines(&scene.game), []);
}

#[test]
fn going_to_ground_is_asked_once_for_a_whole_barrage() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 scout", &[spot(0.0, 0.0, 2)]);
    let brood = scene.put(
        Attacker,
        "2 biovore",
        &[spot(20.0, 20.0, 0), spot(20.0, 18.0, 0)],
    );
    scene.order(Topic::GoToGround, Standing::Ask);
    scene.shoot(brood, squad, &[6, 4, 6, 4]);
    assert_eq!(
        scene.game.question.as_ref().map(|asked| asked.number),
        Some(2)
    );
    scene.command(Command::Answer(Answer::No), &[4, 4]);
    assert_eq!((scene.asked(), scene.size(squad)), (None, 1));
}

#[test]
fn a_mine_drifts_and_bursts_on_an_enemy_or_vanishes_on_a_friend() {
    let (mut scene, squad, mine) =
        Scene::facing(Defender, Phase::Assault, "2 scout", "1 spore-mine", 5.0);
    let mut blocked = scene.clone();
    scene.next_turn(&[5, 6, 4, 1]);
    assert_eq!(
        (scene.fates(), scene.size(squad)),
        (vec![Fate::Burst, Fate::Slain], 1)
    );
    blocked.file(Attacker, "1 termagant", 0.0, 2.5);
    blocked.next_turn(&[5, 6]);
    assert_eq!(
        (
            blocked.fates(),
            blocked.size(mine),
            blocked.game.tally.kills
        ),
        (vec![Fate::Vanished], 0, 0)
    );
}

#[test]
fn a_mine_bursts_on_a_wall_when_wounded_and_when_a_move_ends_near_it() {
    let mut walled = Scene::on(&MISSION, Defender, Phase::Assault);
    walled.put(Defender, "1 scout", &[spot(4.0, 0.0, 0)]);
    walled.put(Attacker, "1 spore-mine", &[spot(4.0, 15.0, 0)]);
    walled.next_turn(&[5, 6]);
    assert_eq!(walled.fates(), [Fate::Burst]);
    let (mut shot, squad, mine) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 tactical",
        "1 spore-mine",
        13.0,
    );
    shot.shoot(squad, mine, &[3, 2]);
    assert_eq!(shot.fates(), [Fate::Burst]);
    let (mut near, ..) =
        Scene::facing(Defender, Phase::Movement, "1 tactical", "1 spore-mine", 1.9);
    near.end_phase(&[1]);
    assert_eq!(near.fates(), [Fate::Burst]);
}

#[test]
fn cysts_fall_once_a_game() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 harpy", 8.0);
    let harpy = scene.first(brood);
    scene.play(&[3, 5, 1, 5, 1], |game, _| {
        rules::shooting::drop_bombs(game, harpy, Some(squad))
    });
    assert_eq!(blasts(&scene).len(), 2);
    assert_eq!(rules::shooting::bombs(&scene.game, harpy), None);
}

#[test]
fn the_scatter_die_points_where_its_marker_goes() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 biovore", 19.0);
    scene.shoot(brood, squad, &[1, 4, 4]);
    let Some(Goal::Arrow(Some(heading))) = scene.rolls().next().map(|roll| roll.goal) else {
        panic!("no arrow was rolled");
    };
    let moved = scene.told.iter().find_map(|event| match *event {
        Event::Blast { aimed, landed, .. } => Some(landed.at - aimed),
        _ => None,
    });
    let shown = crate::table::shapes::toward(heading.into()) * 5.0;
    assert!(moved.unwrap().distance(shown) < 0.05);
}
