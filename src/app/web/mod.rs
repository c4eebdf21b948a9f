//! The ways into the program from a page and from its workers.

mod page;

use wasm_bindgen::prelude::wasm_bindgen;

use super::board::ground::PaintGround;
use super::board::props::PaintProp;

use super::lab::task::in_a_worker::Studying;
use super::play::Think;
use crate::coach::{Advise, Leg, Piece};
use crate::files::Level;
use crate::files::notebook::Seating;
use crate::jobs::trade;
use crate::lab::study::{Games, Weighing};
use crate::lab::tune::Search;
use crate::lab::{Batch, Progress, Trial};
use crate::{browser, dogfight, horde};

fn report_crashes() {
    std::panic::set_hook(Box::new(|panic| browser::crash(&panic.to_string())));
}

#[wasm_bindgen]
pub fn start() {
    report_crashes();
    let mut app = super::window();
    app.add_plugins((super::screens, page::plugin));
    app.run();
}

#[wasm_bindgen]
pub fn work(name: &str, work: &[u8]) -> Vec<u8> {
    report_crashes();
    let trades = [
        trade::<PaintGround>(),
        trade::<PaintProp>(),
        trade::<Think<dogfight::Game>>(),
        trade::<Think<horde::Game>>(),
        trade::<super::horde::Consult>(),
        trade::<Advise<dogfight::Game>>(),
        trade::<Piece<horde::Game>>(),
        trade::<Piece<dogfight::Game>>(),
        trade::<Leg<horde::Game>>(),
        trade::<Leg<dogfight::Game>>(),
        trade::<crate::lab::matchups::Bout>(),
        trade::<Studying<Games>>(),
        trade::<Studying<Weighing>>(),
        trade::<Studying<Search>>(),
    ];
    let found = trades.into_iter().find(|trade| trade.0 == name);
    found.expect("every kind of work is listed").1(work)
}

/// What `sim --log` writes for a built-in level, so that the browser's tests can compare the two.
/// `seating` is JSON, as in the notebook.
#[wasm_bindgen(js_name = battleLog)]
pub fn battle_log(
    level: &str,
    seating: &str,
    first_seed: u64,
    games: u64,
) -> Result<Vec<u8>, String> {
    let level = Level::load(level).map_err(|error| error.to_string())?;
    let seating: Seating = serde_json::from_str(seating).map_err(|error| error.to_string())?;
    let (batch, mut log) = (
        Batch {
            games,
            first_seed,
            jobs: None,
        },
        Vec::new(),
    );
    let run = Trial::seated(&level, seating).run(batch, true, &Progress::default(), |played| {
        log.extend(played.log);
        Ok(())
    });
    run.map(|()| log).map_err(|error| error.to_string())
}
