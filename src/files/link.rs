//! A level, a squad or a game to beat, packed into a web address. All but `?play=` goes after the
//! `#`, which a browser sends to no server.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::records::Score;
use super::{DogfightSettings, FileError, Level, Limit, Save, Text, levels, safe_file_name, xws};
use crate::dogfight::{self, Squad};
use crate::horde::{self, LATEST_START_ROUND};
use crate::table::{History, is_default};

/// In characters. Every browser takes an address of this length.
pub const LONGEST: usize = 32_000;
const NAME: &str = "The link";
const BROKEN: &str = "it is cut short or damaged; ask for it again";

/// What a score depends on, besides the level and the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    Horde {
        options: horde::Options,
        start_round: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        attacker: horde::Swarm,
        /// A stand-in only where a person attacks.
        #[serde(default, skip_serializing_if = "is_default")]
        defender: horde::Seat,
    },
    Dogfight(Box<DogfightSettings>),
}

impl Terms {
    /// Whoever opens the link defends, unless the game is a person's attack on a stand-in.
    pub fn of_horde(setup: &horde::Setup) -> Self {
        Self::Horde {
            options: setup.options,
            start_round: setup.start_round,
            attacker: setup.attacker,
            defender: match setup.attacker {
                horde::Swarm::Person => setup.defender,
                _ => horde::Seat::Person,
            },
        }
    }
}

/// A level to look at or, with a seed, to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub level: Level,
    pub seed: Option<u64>,
    /// Without them, the player's own.
    pub terms: Option<Terms>,
    pub to_beat: Option<Score>,
}

#[derive(Debug)]
pub enum Link {
    /// As the command line's `play`.
    Play {
        level: Level,
        seed: Option<u64>,
        watch: bool,
    },
    Invitation(Invitation),
    /// XWS, to be imported like any other.
    Squad(Text),
}

impl Invitation {
    pub fn to(level: Level) -> Self {
        Self {
            level,
            seed: None,
            terms: None,
            to_beat: None,
        }
    }

    /// To the same game, with its score if a person made that unaided.
    pub fn to_repeat(save: &Save) -> Self {
        let terms = match save {
            Save::Horde(history) => Terms::of_horde(history.opening().setup()),
            Save::Dogfight(history) => {
                Terms::Dogfight(DogfightSettings::of(history.opening().setup()).into())
            }
        };
        let is_scored = |&side: &usize| !save.is_assisted() && save.contest(side).has_records();
        let side = save.person().filter(is_scored);
        Self {
            level: save.level(),
            seed: Some(save.summary().seed),
            terms: Some(terms),
            to_beat: side.map(|side| save.score(side)),
        }
    }

    /// The game at its start, if the seed and the terms are given.
    pub fn game(&self) -> Option<Save> {
        match (&self.level, self.terms.as_ref()?, self.seed?) {
            (
                Level::Horde(level),
                &Terms::Horde {
                    options,
                    start_round,
                    attacker,
                    defender,
                },
                seed,
            ) => {
                let setup = horde::Setup {
                    seed,
                    options,
                    start_round: start_round.clamp(1, LATEST_START_ROUND),
                    attacker,
                    defender,
                    ..Default::default()
                };
                Some(History::new(horde::Game::new(level.clone(), setup)).into())
            }
            (Level::Dogfight(level), Terms::Dogfight(choices), seed) => {
                let setup = choices.setup(level, seed, false);
                Some(History::new(dogfight::Game::new(level.clone(), setup)).into())
            }
            _ => None,
        }
    }

    /// What follows the site's address.
    pub fn tail(&self) -> String {
        let json = |value| pack(&serde_json::to_string(&value).expect("it is plain data"));
        let file = self.level.to_file();
        let built_in = levels::built_in()
            .iter()
            .find(|known| known.to_file() == file);
        let parts = [
            Some(match built_in {
                Some(level) => format!("#table={}", level.id()),
                None => format!("#level={}", pack(&file.to_ron())),
            }),
            self.seed.map(|seed| format!("&seed={seed}")),
            (self.terms.clone()).map(|terms| format!("&game={}", json((terms, self.to_beat)))),
        ];
        parts.into_iter().flatten().collect()
    }
}

pub fn squad_tail(squad: &Squad) -> String {
    format!("#squad={}", pack(&xws::write(squad)))
}

impl Link {
    /// `None` if the text is no link of this program's, whatever site it names.
    pub fn parse(text: &str) -> Option<Result<Self, FileError>> {
        let text = text.trim().trim_matches(['<', '>', '"']);
        let (site, tail) = text.split_once(['?', '#'])?;
        let parts = tail
            .split('#')
            .map(|part| form_urlencoded::parse(part.as_bytes()));
        let plain =
            |(key, value): (std::borrow::Cow<str>, _)| (key.to_lowercase(), String::from(value));
        let fields = BTreeMap::from_iter(parts.flatten().map(plain));
        let is_ours = ["play", "table", "level", "squad"].map(|key| fields.contains_key(key));
        (is_ours.contains(&true) && !site.contains(char::is_whitespace)).then(|| {
            match tail.len() > LONGEST {
                true => Err(refuse(format!(
                    "it is longer than the limit of {LONGEST} characters"
                ))),
                false => Self::of(&fields),
            }
        })
    }

    fn of(fields: &BTreeMap<String, String>) -> Result<Self, FileError> {
        let unpacked = |key: &str, limit| fields.get(key).map(|it| unpack(it, limit)).transpose();
        let seed = fields
            .get("seed")
            .map(|seed| seed.trim().parse())
            .transpose();
        let seed = seed.map_err(|_| refuse("its seed is not a whole number"))?;
        if let Some(squad) = unpacked("squad", Limit::SMALL)? {
            return Ok(Self::Squad(squad));
        } else if let Some(name) = fields.get("play") {
            let (level, watch) = (built_in(name)?, fields.contains_key("watch"));
            return Ok(Self::Play { level, seed, watch });
        }
        let level = match unpacked("level", Limit::LEVEL)? {
            Some(text) => {
                let file = super::LevelFile::parse(&text)?;
                let id = safe_file_name(file.name());
                Level::new(file, &id).map_err(|problems| text.refuse(&problems))?
            }
            None => built_in(&fields["table"])?,
        };
        let game = unpacked("game", Limit::SMALL)?.map(|text| text.exact_json());
        let (terms, to_beat) = game.transpose()?.unwrap_or((None, None));
        Ok(Self::Invitation(Invitation {
            level,
            seed,
            terms,
            to_beat,
        }))
    }
}

fn refuse(cause: impl Into<String>) -> FileError {
    FileError::new(NAME, cause)
}

/// Never a path: a link must not reach the player's files.
fn built_in(name: &str) -> Result<Level, FileError> {
    let unknown = || refuse(format!("there is no built-in level \"{name}\""));
    Level::parse(&levels::built_in_text(Path::new(name)).ok_or_else(unknown)?)
}

fn pack(text: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = packer
        .write_all(text.as_bytes())
        .and_then(|()| packer.finish());
    URL_SAFE_NO_PAD.encode(packed.expect("memory takes any write"))
}

fn unpack(packed: &str, limit: Limit) -> Result<Text, FileError> {
    // Mail breaks long lines, and a sentence may end just after a link.
    let packed = packed.replace(
        |sign: char| sign.is_whitespace() || ".,)".contains(sign),
        "",
    );
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| refuse(BROKEN))?;
    let (mut unpacker, mut bytes) = (
        ZlibDecoder::new(&packed[..]).take(limit.bytes() + 1),
        Vec::new(),
    );
    unpacker
        .read_to_end(&mut bytes)
        .map_err(|_| refuse(BROKEN))?;
    Text::new(NAME, bytes, limit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::LevelFile;

    fn opened(tail: &str) -> Result<Link, String> {
        let link = Link::parse(&format!(" <https://example.org/games/{tail}>\n")).unwrap();
        link.map_err(|error| error.to_string())
    }

    fn invitation(tail: &str) -> Invitation {
        match opened(tail).unwrap() {
            Link::Invitation(invitation) => invitation,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_query_does_what_the_command_line_does_and_reaches_no_file() {
        let Ok(Link::Play { level, seed, watch }) = opened("?play=Last+Stand&seed=7&watch") else {
            panic!("it is a link to play");
        };
        assert_eq!((level.id(), seed, watch), ("last-stand", Some(7), true));
        let error = opened("?play=levels/city.ron").unwrap_err();
        assert!(error.contains("no built-in level"), "{error}");
        assert!(opened("?play=city&seed=x").unwrap_err().contains("seed"));
        assert!(Link::parse("https://example.org/?page=2#top").is_none());
        assert!(Link::parse("Horde(blurb: \"why? play=safe\")").is_none());
    }

    #[test]
    fn every_level_once_edited_fits_a_link_and_comes_back_whole() {
        for level in levels::built_in() {
            assert_eq!(
                Invitation::to(level.clone()).tail(),
                format!("#table={}", level.id())
            );
            let mut file = level.to_file();
            let name = "<b>Côte & 戦</b>".to_owned();
            match &mut file {
                LevelFile::Horde(file) => file.name = name,
                LevelFile::Dogfight(file) => file.name = name,
            }
            let tail = Invitation::to(Level::new(file.clone(), "mine").unwrap()).tail();
            assert_eq!(invitation(&format!("{tail}.")).level.to_file(), file);
            for cut in [1, 4, 5, tail.len() / 2] {
                let error = opened(&tail[..tail.len() - cut]).unwrap_err();
                assert!(error.contains("cut short"), "{cut}: {error}");
            }
        }
    }

    #[test]
    fn a_link_to_a_game_gives_that_game_and_its_score() {
        let mut choices = DogfightSettings::default();
        (choices.enemy, choices.drawn.north) =
            (dogfight::PilotLevel::Ace, Some(dogfight::Draw::Hidden));
        let options = horde::Options {
            sniper_scouts: true,
            ..Default::default()
        };
        for (id, terms) in [
            (
                "city",
                Terms::Horde {
                    options,
                    start_round: 4,
                    attacker: horde::Swarm::Cunning,
                    defender: horde::Seat::Person,
                },
            ),
            ("squadron-match", Terms::Dogfight(choices.into())),
        ] {
            let first = Invitation {
                seed: Some(u64::MAX),
                terms: Some(terms),
                ..Invitation::to(built_in(id).unwrap())
            };
            let game = first.game().unwrap();
            let second = invitation(&Invitation::to_repeat(&game).tail());
            assert_eq!(second.game().unwrap().to_json(), game.to_json());
            assert_eq!(second.to_beat, game.person().map(|side| game.score(side)));
        }
    }

    #[test]
    fn a_link_to_a_persons_attack_keeps_both_seats_and_has_no_score() {
        let setup = horde::Setup {
            attacker: horde::Swarm::Person,
            defender: horde::Seat::Expert,
            ..Default::default()
        };
        let Level::Horde(level) = built_in("city").unwrap() else {
            panic!("it is a horde")
        };
        let game: Save = History::new(horde::Game::new(level, setup)).into();
        let opened = invitation(&Invitation::to_repeat(&game).tail());
        assert_eq!(
            (opened.game().unwrap().to_json(), opened.to_beat),
            (game.to_json(), None)
        );
    }

    #[test]
    fn the_limits_hold_after_unpacking() {
        let tail = format!("#squad={}", pack(&" ".repeat(5 << 20)));
        assert!(opened(&tail).unwrap_err().contains("limit of 4 MB"));
        let tail = format!("#level={}", "A".repeat(LONGEST));
        assert!(opened(&tail).unwrap_err().contains("32000 characters"));
        let mut file = horde::LevelFile::last_stand();
        file.board = (1e9, 1e9);
        let tail = format!("#level={}", pack(&LevelFile::Horde(file.into()).to_ron()));
        assert!(opened(&tail).unwrap_err().contains("board"));
    }
}
