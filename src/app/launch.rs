//! What the command line or a screen asks the window to open, and closing it again.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use crate::campaign::{Campaign, Run, store::Saved};
use crate::dogfight;
use crate::files::saves::Slot;
use crate::files::{Draft, Level, Save, Text};
use crate::horde::muster::Force;
pub use crate::table::fresh_seed;

/// The plugin of the screen concerned reads each of these.
#[derive(Message, Clone)]
pub enum Launch {
    Menu,
    /// The new-game page, on this level.
    Choose(Level),
    /// The list of campaigns: those under way, the built-in ones and the player's own.
    Campaigns,
    /// A campaign in a file of its own. With `watch`, the computer starts its first battle.
    Campaign {
        saved: Box<Saved>,
        watch: bool,
    },
    /// A campaign's save, which it goes on writing to.
    ResumeCampaign(PathBuf),
    /// The squad builder, on one side's squad for this level.
    Build(Arc<dogfight::Level>, dogfight::Side),
    /// The army builder, on this force or as it was left.
    BuildArmy(Option<Box<Force>>),
    /// The horde's new-game page, with this force chosen.
    Field(Box<Force>),
    /// A new game with the player's current options. Without a seed it takes a fresh one.
    Play {
        level: Level,
        seed: Option<u64>,
        watch: bool,
        /// A horde's first round.
        start_round: u32,
    },
    /// A new game to the letter of its level, whatever options are chosen, with its seed if it has one.
    Mission(Level, Option<u64>),
    /// A saved game, which goes on saving to its file.
    Resume(Box<Save>, Arc<Slot>),
    Replay(Box<Save>),
    Edit(Option<Draft>),
    /// The editor, with this Universal VTT map to import.
    ImportMap(PathBuf),
    /// The squad builder, with this XWS to import.
    ImportSquad(Text),
    Lab(Level),
    /// The lab, at its search for a layout.
    Tune(Level),
    /// The editor, with a layout from the lab as a step to undo. If another level is open there,
    /// the step is from `before`.
    Adopt {
        before: Level,
        after: Level,
    },
}

impl Launch {
    /// A new run of a campaign.
    pub fn campaign(campaign: Arc<Campaign>) -> Self {
        let saved = Saved {
            run: Run::new(campaign, fresh_seed()),
            battle: None,
        };
        Self::Campaign {
            saved: saved.into(),
            watch: false,
        }
    }
}

/// The request to close the window, which a screen with unsaved work may hold up.
#[derive(Resource, Default)]
pub struct Closing {
    pub asked: bool,
    /// While this is set, whoever set it must ask the player, and then clear one of the two.
    pub held: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Launch>()
        .init_resource::<Closing>()
        .add_systems(PreUpdate, notice_request)
        .add_systems(Last, close);
}

fn notice_request(mut requests: MessageReader<WindowCloseRequested>, mut closing: ResMut<Closing>) {
    closing.asked |= requests.read().count() > 0;
}

pub fn close(closing: Res<Closing>, mut exit: MessageWriter<AppExit>) {
    if closing.asked && !closing.held {
        exit.write(AppExit::Success);
    }
}
