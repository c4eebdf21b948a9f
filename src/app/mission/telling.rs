//! A mission's news as lines of the log, beats of the timeline and notices over the board.

use bevy_egui::egui::Color32;

use crate::app::play::log::{Tie, Weight};
use crate::app::play::{Caption, Line};
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::mission::{Deed, News, OnMission, Scene};

/// The article of the rules reference.
pub const TOPIC: &str = "Missions with objectives";
/// How long the game stops for a piece of news, at normal speed.
const PAUSE: f32 = 0.9;

pub struct Notice {
    pub sign: &'static str,
    pub text: String,
    pub colour: Color32,
    pub is_story: bool,
}

impl Notice {
    pub fn story(line: &str) -> Self {
        Self {
            sign: icon::QUOTES,
            text: line.to_owned(),
            colour: theme::TEXT,
            is_story: true,
        }
    }
}

fn tone(news: News) -> Tone {
    match news {
        News::Failed(_) | News::Fell { .. } => Tone::Bad,
        News::Decided(verdict) if !verdict.is_win() => Tone::Bad,
        News::Opened(_) | News::Dropped(_) | News::Happened(_) | News::Picked(_) => Tone::Caution,
        _ => Tone::Good,
    }
}

/// What is worth saying over the board. The ending gives the verdict.
pub fn notices(scene: &Scene, news: News) -> Vec<Notice> {
    let sign: &str = match news {
        News::Happened(_) => {
            let said = |deed: &Deed| match deed {
                Deed::Say(line) => Some(Notice::story(line)),
                _ => None,
            };
            return Vec::from_iter(news.deeds(scene.mission).iter().filter_map(said));
        }
        News::Opened(_) => icon::FLAG_BANNER,
        News::Counted(_) => icon::FLAG,
        News::Met(_) => icon::CHECK_CIRCLE,
        News::Failed(_) => icon::X_CIRCLE,
        News::Dropped(_) => icon::MINUS_CIRCLE,
        News::Scanned { .. } => icon::BROADCAST,
        News::Taken { .. } | News::Fell { .. } | News::Delivered { .. } => icon::PACKAGE,
        News::Picked(pick) if pick.offer.is_some() => icon::COINS,
        News::Picked(_) | News::Extracted { .. } | News::Offered | News::Decided(_) => {
            return Vec::new();
        }
    };
    Vec::from_iter(scene.words(news).map(|text| Notice {
        sign,
        text,
        colour: tone(news).colour(),
        is_story: false,
    }))
}

/// Whether the mission has a verdict, whose line then ends the log in place of the game's own.
pub fn is_decided(game: &impl OnMission) -> bool {
    game.scene()
        .is_some_and(|it| it.progress.verdict().is_some())
}

/// The log's line for news. `game` is as the step that told it left it.
pub fn line(game: &impl OnMission, news: News) -> Option<Line> {
    let piece: Option<u32> = match news {
        News::Scanned { by, .. } | News::Taken { by, .. } | News::Delivered { by, .. } => Some(by),
        _ => None,
    };
    Some(Line {
        text: game.scene()?.words(news)?,
        tie: Tie::Alone,
        weight: match news {
            News::Met(_) | News::Failed(_) | News::Decided(_) => Weight::Heading,
            _ => Weight::Plain,
        },
        stripe: Some(tone(news)),
        pieces: Vec::from_iter(piece),
        topic: Some(TOPIC.into()),
        ..Line::default()
    })
}

/// What a step is called on the timeline, if its news outweighs what else it would be called.
pub fn headline<G: OnMission>(
    game: &G,
    events: &[G::Event],
    other: Option<Caption>,
) -> Option<Caption> {
    let caption = |news: News| {
        Some(Caption {
            title: game.scene()?.words(news)?,
            why: String::new(),
            colour: tone(news).colour(),
            is_dramatic: matches!(news, News::Met(_) | News::Failed(_) | News::Decided(_)),
        })
    };
    let news = events.iter().filter_map(G::news);
    let told = (news.filter(|news| !matches!(news, News::Opened(_)))).filter_map(caption);
    (other.into_iter().chain(told)).min_by_key(|caption| !caption.is_dramatic)
}

/// The seconds that an event holds the screen for, as news.
pub fn pause<G: OnMission>(game: &G, event: &G::Event) -> f32 {
    let news: Option<News> =
        G::news(event).filter(|it| !matches!(it, News::Opened(_) | News::Picked(_)));
    let is_told = |news: News| {
        game.scene()
            .is_some_and(|it| !notices(&it, news).is_empty())
    };
    if news.is_some_and(is_told) {
        PAUSE
    } else {
        0.0
    }
}
