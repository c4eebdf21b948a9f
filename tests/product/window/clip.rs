//! A stretch of a game, saved as an animated picture.

use std::fs;

use super::driver::Window;

#[test]
fn a_beat_is_saved_as_a_gif_and_the_game_is_left_as_it_was() {
    let arguments = ["play", "last-stand", "--seed", "7", "--watch"];
    let Some(mut window) = Window::open(&arguments, "(reduced_motion: true)") else {
        return;
    };
    window.wait_for("Round 1");
    window.click("Pause");
    // A wave's roll is a still picture.
    while window.look().shows("The dice pick") {
        window.click("Step");
        window.wait("the step to end", |sight| sight.featured.is_empty());
    }
    let path = window.home().join("last-stand-clip.gif");
    let film = |window: &mut Window, stretch: &str| {
        for control in ["Save a clip", stretch, "Small", "Choose a file"] {
            window.click(control);
        }
        window.wait_for("File name");
        window.key("Return");
    };
    film(&mut window, "This beat");
    window.wait_for("Wrote");
    let bytes = fs::read(&path).unwrap();
    let decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (640, 340));
    let frames = Vec::from_iter(decoder.into_iter().map(Result::unwrap));
    let hundredths: u16 = frames.iter().map(|frame| frame.delay).sum();
    assert!(frames.len() > 3 && (180..800).contains(&hundredths));
    assert!(frames.iter().all(|frame| frame.palette.is_none()));
    let first = std::collections::BTreeSet::from_iter(frames[0].buffer.iter());
    assert!(first.len() > 50, "the first frame is blank");
    let sight = window.wait_for("Take over from here");
    assert!(sight.control("Resume").is_some() && !sight.shows("Looking back"));

    // The file is not replaced unasked, nor by a clip that is cancelled.
    film(&mut window, "Whole game");
    window.click("Overwrite");
    window.wait_for("Making the clip");
    window.key("Escape");
    window.wait_for("The clip was cancelled");
    assert_eq!(fs::read(&path).unwrap(), bytes);
}
