//! Opens whatever is dropped on the window, pasted into it or picked: a level, an army, a squad, a
//! save, a map, a bundle or a link.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::launch::Launch;
use super::notices::Notices;
use super::preferences::{Folders, Preferences};
use super::screen::{Navigator, Panels, Screen};
use super::sharing::Challenge;
use super::{play, widgets};
use crate::campaign::{Campaign, store::Saved};
use crate::files::bundle::{self, Imported};
use crate::files::link::{Invitation, Link};
use crate::files::records::counted;
use crate::files::saves::shelf;
use crate::files::{Draft, FileError, Kind, Level, LevelFile, Limit, Save, Text, armies};

#[derive(Message, Clone)]
pub enum Open {
    File(PathBuf),
    /// Text that means nothing to the program is passed over.
    Text(String),
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Open>()
        .add_systems(Update, (notice_drops, open).chain())
        .add_systems(EguiPrimaryContextPass, notice_pastes.in_set(Panels::Theme));
}

fn notice_drops(mut drops: MessageReader<FileDragAndDrop>, mut opens: MessageWriter<Open>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            opens.write(Open::File(path_buf.clone()));
        }
    }
}

fn notice_pastes(mut contexts: EguiContexts, mut opens: MessageWriter<Open>) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(text) = widgets::pasted(context).filter(|text| is_openable(text)) {
        let is_text =
            |event: &egui::Event| matches!(event, egui::Event::Text(_) | egui::Event::Paste(_));
        context.input_mut(|input| input.events.retain(|event| !is_text(event)));
        opens.write(Open::Text(text));
    }
    Ok(())
}

fn pasted(text: &str) -> Option<(Kind, Text)> {
    let text = Text::new("What was pasted", text, Limit::LEVEL).ok()?;
    let kind = Kind::of(Path::new(""), Some(&text));
    matches!(
        kind,
        Kind::Level | Kind::Army | Kind::Squad | Kind::Save | Kind::Campaign | Kind::CampaignSave
    )
    .then_some((kind, text))
}

fn is_openable(text: &str) -> bool {
    Link::parse(text).is_some() || pasted(text).is_some()
}

#[derive(SystemParam)]
struct Opener<'w> {
    screen: Res<'w, State<Screen>>,
    folders: Res<'w, Folders>,
    preferences: ResMut<'w, Preferences>,
    notices: ResMut<'w, Notices>,
    challenge: ResMut<'w, Challenge>,
    navigator: Navigator<'w>,
    launches: MessageWriter<'w, Launch>,
}

fn open(mut opens: MessageReader<Open>, mut opener: Opener) {
    for open in opens.read() {
        let opened = match open {
            Open::File(path) => opener.file(path),
            Open::Text(text) if let Some(link) = Link::parse(text) => {
                link.map(|it| opener.link(it))
            }
            Open::Text(text) => {
                pasted(text).map_or(Ok(()), |(kind, text)| opener.text(kind, text, None))
            }
        };
        if let Err(error) = opened {
            opener.notices.error("It could not be opened", error);
        }
    }
}

impl Opener<'_> {
    /// The editor and the builder may hold unsaved work, so only what they can take opens there.
    fn may_open(&mut self, taker: Option<Screen>) -> bool {
        let place = match **self.screen {
            now if Some(now) == taker => return true,
            Screen::Editor => "editor",
            Screen::Squads => "squad builder",
            Screen::Armies => "army builder",
            _ => return true,
        };
        self.notices
            .refuse(format!("Leave the {place} to open that."));
        false
    }

    fn file(&mut self, path: &Path) -> Result<(), FileError> {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case(bundle::EXTENSION) {
            return self.bundle(path);
        }
        let text = Text::read(path, Kind::of(path, None).limit())?;
        self.text(Kind::of(path, Some(&text)), text, Some(path))
    }

    fn text(&mut self, kind: Kind, text: Text, path: Option<&Path>) -> Result<(), FileError> {
        text.check(kind.limit())?;
        match (kind, path) {
            (Kind::Level, _) => {
                let (file, path) = (LevelFile::parse(&text)?, path.map(PathBuf::from));
                self.level(Level::parse(&text).ok(), Draft { file, path });
            }
            (Kind::Army, _) if self.may_open(Some(Screen::Armies)) => {
                self.launches
                    .write(Launch::BuildArmy(Some(armies::open(&text)?.into())));
            }
            (Kind::Squad, _) => self.link(Link::Squad(text)),
            (Kind::Save, _) if self.may_open(None) => {
                let save = Save::parse(&text)?;
                self.launches
                    .write(match save.person().is_some() && !save.summary().is_over {
                        true => {
                            play::go_on_with(shelf::adopt(&self.folders, save), &mut self.notices)
                        }
                        false => Launch::Replay(save.into()),
                    });
            }
            (Kind::Map, Some(path)) if self.may_open(Some(Screen::Editor)) => {
                self.launches.write(Launch::ImportMap(path.into()));
            }
            (Kind::Campaign, _) if self.may_open(None) => {
                self.launches
                    .write(Launch::campaign(Campaign::parse(&text)?));
            }
            (Kind::CampaignSave, _) if self.may_open(None) => {
                let saved: Box<Saved> = Saved::parse(&text)?.into();
                self.launches.write(Launch::Campaign {
                    saved,
                    watch: false,
                });
            }
            (Kind::Army | Kind::Save | Kind::Map | Kind::Campaign | Kind::CampaignSave, _) => {}
            _ => {
                return Err(text.error(
                    "this is not a level, a campaign, an army, a squad, a save, a map or a bundle",
                ));
            }
        }
        Ok(())
    }

    /// One that cannot be played opens in the editor, to be mended.
    fn level(&mut self, playable: Option<Level>, draft: Draft) {
        if !self.may_open(Some(Screen::Editor)) {
            return;
        }
        self.launches
            .write(match playable.filter(|_| **self.screen != Screen::Editor) {
                Some(level) => {
                    (draft.path.iter()).for_each(|path| self.preferences.remember_file(path));
                    Launch::Choose(level)
                }
                None => Launch::Edit(Some(draft)),
            });
    }

    fn link(&mut self, link: Link) {
        match link {
            Link::Squad(text) if self.may_open(Some(Screen::Squads)) => {
                self.launches.write(Launch::ImportSquad(text));
            }
            Link::Invitation(Invitation {
                level, seed: None, ..
            }) => {
                let file = level.to_file();
                self.level(Some(level), Draft { file, path: None });
            }
            Link::Invitation(invitation) if self.may_open(None) => match invitation.game() {
                Some(game) => {
                    self.challenge
                        .take_up(&game, invitation.to_beat, &mut self.notices);
                    let resumed = shelf::adopt(&self.folders, game);
                    self.launches
                        .write(play::go_on_with(resumed, &mut self.notices));
                }
                None => self.link(Link::Play {
                    level: invitation.level,
                    seed: invitation.seed,
                    watch: false,
                }),
            },
            Link::Play { level, seed, watch } if self.may_open(None) => {
                self.launches.write(Launch::Play {
                    level,
                    seed,
                    watch,
                    start_round: 1,
                });
            }
            _ => {}
        }
    }

    fn bundle(&mut self, path: &Path) -> Result<(), FileError> {
        let imported = bundle::import(&self.folders, path)?;
        let Imported {
            added,
            renamed,
            known,
            records,
            settings,
            mut faults,
        } = imported;
        let mut lines = vec![format!(
            "Added {} and {}.",
            counted(added as u64, "file"),
            counted(records as u64, "record")
        )];
        lines.extend((known > 0).then(|| format!("Already here: {known}.")));
        lines.extend(
            (renamed > 0).then(|| format!("Renamed, so as to replace nothing: {renamed}.")),
        );
        match settings.map(|new| bundle::adopt_settings(&self.folders, &mut self.preferences, new))
        {
            Some(Ok(())) => lines.push("Its settings are now in use.".into()),
            Some(Err(fault)) => faults.push(fault),
            None => {}
        }
        lines.extend(faults.iter().map(|fault| format!("Left out: {fault}")));
        self.notices.error("Imported", lines.join("\n"));
        // These list the files as they are entered.
        if let screen @ (Screen::Menu | Screen::Records) = **self.screen {
            self.navigator.go(screen);
        }
        Ok(())
    }
}
