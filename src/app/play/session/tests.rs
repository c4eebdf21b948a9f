use super::*;
use crate::app::play::testing::{last_stand, training_sim};
use crate::dogfight::PilotLevel;
use crate::horde::{Answer, Command, Game, Phase, Seat, Side, Waiting};
use crate::table::{Players, Rules};

/// Offers the next step its turn, as the `Turn` schedule does.
fn offer_step<G: Played>(session: &mut Session<G>, game: &G) {
    let next = game.automatic();
    session.take_step(next.map(|command| game.stage(&command)).unwrap_or_default());
}

/// Shows what is queued and takes one step. Says whether anything happened.
fn tick(session: &mut Session<Game>) -> bool {
    let before = session.progress;
    while session.next_event(|_, _| true).is_some() {
        session.hold(0.1);
        session.pass_time(0.1);
    }
    session.pass_time(f32::INFINITY);
    session.settle();
    let game = session.game().clone();
    offer_step(session, &game);
    session.progress != before
}

/// Until the session waits for something.
fn play_on(session: &mut Session<Game>) {
    while tick(session) {}
}

fn steps<G: Played>(session: &Session<G>) -> usize {
    session.history().steps().len()
}

fn commands<G: Played>(session: &Session<G>) -> Vec<G::Command> {
    let steps = session.history().steps().iter();
    steps.map(|step| step.command.clone()).collect()
}

fn played() -> Session<Game> {
    let mut session = Session::new(last_stand(Seat::Person, 1));
    play_on(&mut session);
    session
}

fn watched() -> Session<Game> {
    Session::new(last_stand(Seat::Hold, 1))
}

fn decline(session: &mut Session<Game>) {
    let command = match session.game().waiting() {
        Waiting::Answer(_) => Command::Answer(Answer::No),
        _ => Command::Done,
    };
    session.order(command).unwrap();
}

/// A person who ends every phase at once, up to their Movement phase in the second round.
fn second_round() -> Session<Game> {
    let mut session = played();
    while session.game().round() < 2 || session.game().waiting() != Waiting::Orders(Phase::Movement)
    {
        decline(&mut session);
        play_on(&mut session);
    }
    session
}

fn pieces(session: &Session<Game>) -> Vec<crate::table::Vector> {
    Vec::from_iter(session.game().models().map(|model| model.spot.at))
}

/// A move that rolls no dice.
fn sidestep(session: &Session<Game>) -> Command {
    let model = session.game().models_of(Side::Defender).next().unwrap();
    let mut to = model.spot;
    to.at.x += 1.0;
    Command::MoveSquad {
        grabbed: model.id,
        to,
    }
}

#[test]
fn an_order_changes_the_game_at_once_and_is_shown_afterwards() {
    let mut session = played();
    let (before, revision) = (pieces(&session), session.revision());
    assert!(session.awaits_player() && !session.is_running());
    session.order(sidestep(&session)).unwrap();
    assert_ne!(pieces(&session), before);
    assert_ne!(session.revision(), revision);
    assert!(!session.awaits_player() && session.is_running());
    assert_eq!(session.settle(), None);
    while session.next_event(|_, _| true).is_some() {}
    assert_eq!([session.settle(), session.settle()], [Some(false), None]);
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut session = played();
    let before = (steps(&session), session.revision());
    let unit = session.game().roster(Side::Defender)[0];
    assert!(session.order(Command::Run { unit }).is_err());
    assert_eq!((steps(&session), session.revision()), before);
    assert!(session.awaits_player());
}

#[test]
fn a_refused_command_of_the_computers_is_a_fault_and_is_not_tried_again() {
    let game = training_sim(PilotLevel::Chart);
    let command = crate::dogfight::Command::SetDials(Vec::new());
    let (stage, refusal) = (game.stage(&command), game.check(&command).unwrap_err());
    let mut session = Session::new(game);
    session.go_on_with(command);
    for fault in [Some(refusal.to_string()), None] {
        session.settle();
        session.take_step(stage);
        assert_eq!((steps(&session), session.fault.take()), (0, fault));
    }
}

#[test]
fn undo_and_redo_jump_and_take_the_log_along() {
    let mut session = played();
    let state = |session: &Session<Game>| (pieces(session), session.log.texts());
    let before = state(&session);
    session.order(sidestep(&session)).unwrap();
    play_on(&mut session);
    let after = state(&session);
    session.undo();
    assert_eq!((state(&session), session.settle()), (before, Some(true)));
    session.redo();
    assert_eq!((state(&session), session.settle()), (after, Some(true)));
    assert!(!session.history().is_assisted());
}

#[test]
fn the_computer_plays_its_turn_and_that_cannot_be_undone() {
    let mut session = second_round();
    assert!(session.awaits_player());
    assert!(!session.game().roster(Side::Attacker).is_empty());
    let before = steps(&session);
    session.undo();
    assert_eq!(steps(&session), before);
}

#[test]
fn nothing_happens_until_an_event_has_had_its_time() {
    let mut session = watched();
    while session.coming().next().is_none() {
        assert!(tick(&mut session));
    }
    let (before, game) = (steps(&session), session.game().clone());
    session.hold(1.0);
    session.pass_time(0.75);
    offer_step(&mut session, &game);
    assert!(session.next_event(|_, _| true).is_none());
    assert_eq!(steps(&session), before);
    session.pass_time(0.25);
    assert!(session.next_event(|_, _| false).is_none());
    assert!(session.next_event(|_, _| true).is_some());
}

#[test]
fn a_pause_or_a_dialog_holds_the_computer_and_lets_the_window_rest() {
    for (paused, covered) in [(true, false), (false, true)] {
        let mut session = watched();
        (session.paused, session.covered) = (paused, covered);
        play_on(&mut session);
        assert_eq!((steps(&session), session.is_running()), (0, false));
        (session.paused, session.covered) = (false, false);
        tick(&mut session);
        assert_eq!(steps(&session), 1);
    }
}

#[test]
fn stepping_goes_on_to_the_first_step_with_something_to_show() {
    let mut free = watched();
    while free.coming().next().is_none() {
        assert!(tick(&mut free));
    }
    let mut session = watched();
    (session.paused, session.stepping) = (true, true);
    play_on(&mut session);
    assert_eq!(steps(&session), steps(&free));
}

#[test]
fn skipping_shows_nothing_and_leaves_the_same_game_and_log() {
    let (shown, mut skipped) = (second_round(), played());
    while steps(&skipped) < steps(&shown) {
        decline(&mut skipped);
        skipped.skip();
        while tick(&mut skipped) {
            assert!(skipped.is_still());
        }
        assert!(skipped.awaits_player() && !skipped.is_skipping());
    }
    assert_eq!(commands(&skipped), commands(&shown));
    assert_eq!(skipped.log.texts(), shown.log.texts());
}

#[test]
fn a_skip_in_a_watched_game_ends_with_the_round() {
    let mut session = watched();
    while session.game().round() < 1 {
        assert!(tick(&mut session));
    }
    session.skip();
    while session.is_skipping() {
        assert!(tick(&mut session));
    }
    assert_eq!(session.game().round(), 2);
}

#[test]
fn a_resumed_game_has_its_log() {
    let live = second_round();
    let resumed = Session::resume(live.history().clone());
    assert!(!live.log.texts().is_empty());
    assert_eq!(resumed.log.texts(), live.log.texts());
}

#[test]
fn a_replay_shows_the_game_again_and_can_be_scrubbed() {
    let live = second_round();
    let mut replay = Session::replay(live.history().clone());
    assert_eq!(steps(&replay), 0);
    for _ in 0..2 {
        play_on(&mut replay);
        assert_eq!(pieces(&replay), pieces(&live));
        assert_eq!(replay.log.texts(), live.log.texts());
        assert!(!replay.awaits_player() && !replay.is_kept());
        replay.go_to(1).unwrap();
        assert_eq!((steps(&replay), replay.settle()), (1, Some(true)));
    }
}

#[test]
fn going_back_past_a_roll_is_assisted_in_a_game_and_from_a_replay() {
    let mut live = second_round();
    let mut replay = Session::replay(live.history().clone());
    assert!(!live.history().is_assisted());
    live.go_to(1).unwrap();
    replay.go_to(1).unwrap();
    replay.take_over(None).unwrap();
    for session in [live, replay] {
        assert_eq!(steps(&session), 1);
        assert!(session.is_kept() && session.history().is_assisted());
    }
}

#[test]
fn taking_a_seat_in_a_watched_game_is_assisted() {
    let mut session = watched();
    let (_, seat) = session.game().free_seats().remove(0);
    session.take_over(Some(seat)).unwrap();
    play_on(&mut session);
    assert!(session.awaits_player() && session.history().is_assisted());
}

#[test]
fn help_marks_only_a_game_that_a_person_is_still_playing() {
    let mut over = played();
    over.order(over.game().resign()).unwrap();
    for (mut session, is_marked) in [(played(), true), (watched(), false), (over, false)] {
        session.mark_assisted();
        assert_eq!(session.history().is_assisted(), is_marked);
    }
}

#[test]
fn a_test_play_is_assisted_and_not_kept() {
    let mut session = played();
    assert!(session.is_kept());
    session.make_test_play();
    assert!(!session.is_kept() && session.history().is_assisted());
}

#[test]
fn a_long_think_goes_to_the_background_and_gives_the_same_command() {
    let mut game = training_sim(PilotLevel::Ace);
    while !game.thinks_long() {
        game.apply(&game.automatic().unwrap(), &mut Events::muted())
            .unwrap();
    }
    let command = game.automatic().unwrap();
    let stage = game.stage(&command);
    let mut session = Session::new(game);
    session.settle();
    session.take_step(stage);
    assert_eq!((steps(&session), session.is_running()), (0, true));
    while steps(&session) == 0 {
        session.take_step(stage);
        std::thread::yield_now();
    }
    assert_eq!(commands(&session), [command]);
}

#[test]
fn looking_back_changes_nothing_of_a_live_game() {
    let mut session = second_round();
    session.order(sidestep(&session)).unwrap();
    play_on(&mut session);
    let state = |session: &Session<Game>| {
        let history = session.history();
        let marks = (
            history.can_undo(),
            history.is_assisted(),
            session.live_revision,
        );
        (
            commands(session),
            pieces(session),
            session.log.texts(),
            marks,
        )
    };
    let before = state(&session);
    for returns_at_once in [true, false] {
        session.look_back(3);
        assert_eq!((steps(&session), session.awaits_player()), (3, false));
        assert!(session.is_kept());
        let Save::Horde(saved) = session.save() else {
            panic!("it is a horde game");
        };
        assert_eq!(saved.steps().len(), before.0.len());
        if returns_at_once {
            session.go_live();
        }
        play_on(&mut session);
        assert!(session.awaits_player());
        assert_eq!(state(&session), before);
    }
}

#[test]
fn a_beat_is_seen_again_and_then_the_game_waits() {
    let mut session = second_round();
    let beats = session.timeline().beats().to_vec();
    assert_eq!(beats, Timeline::of(session.history()).beats());
    for (index, pair) in beats.windows(2).enumerate() {
        session.see_again(index);
        assert_eq!(steps(&session), pair[0].step);
        play_on(&mut session);
        assert_eq!((steps(&session), session.paused), (pair[1].step, true));
    }
    session.go_live();
    play_on(&mut session);
    assert!(beats.len() > 3 && session.awaits_player() && !session.paused);
}
