//! Telling what a file is.

use std::path::Path;

use super::{Limit, Text, uvtt};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Level,
    Army,
    Squad,
    Save,
    Map,
    Records,
    Settings,
    Run,
    Campaign,
    /// A campaign that is under way, or finished.
    CampaignSave,
    Unknown,
}

impl Kind {
    /// By what the file holds, and by its name only if that does not tell.
    pub fn of(path: &Path, text: Option<&Text>) -> Self {
        let opening = text.map_or("", Text::opening).to_lowercase();
        let fields = text.map(Text::fields).unwrap_or_default();
        let has = |field| fields.iter().any(|found| found == field);
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        match (opening.as_str(), extension.as_str()) {
            ("horde" | "dogfight", _) => Self::Level,
            ("army", _) => Self::Army,
            ("campaign", _) => Self::Campaign,
            (_, "ron") if has("battles") => Self::Campaign,
            ("{", _) if has("campaign") && has("summary") => Self::CampaignSave,
            (_, "ron") if has("army") && !has("board") => Self::Army,
            ("{", _) if has("game") && has("summary") => Self::Save,
            ("{", _) if has("run") && has("format") => Self::Run,
            ("{", _) if has("resolution") => Self::Map,
            ("{", _) if has("records") => Self::Records,
            ("{", _) if has("pilots") || has("faction") || has("container") => Self::Squad,
            ("(", _) if has("interface_scale") => Self::Settings,
            (_, "ron") => Self::Level,
            (_, "xws" | "xwc") => Self::Squad,
            (_, extension) if uvtt::EXTENSIONS.contains(&extension) => Self::Map,
            _ => Self::Unknown,
        }
    }

    pub fn name(self) -> &'static str {
        [
            "level", "army", "squad", "save", "map", "records", "settings", "run", "campaign",
            "save", "unknown",
        ][self as usize]
    }

    pub fn limit(self) -> Limit {
        match self {
            Self::Level => Limit::LEVEL,
            Self::Army | Self::Squad | Self::Settings | Self::Campaign => Limit::SMALL,
            Self::Map => Limit::MAP,
            Self::Save | Self::CampaignSave | Self::Records | Self::Run | Self::Unknown => {
                Limit::SAVE
            }
        }
    }
}
