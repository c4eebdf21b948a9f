//! The guide to a first dogfight.

use crate::app::play::Tip;

pub const GUIDE: &str = "dogfight";

pub const DEPLOYMENT: Tip = Tip {
    title: "Take your place",
    text: "Unless a briefing says otherwise, destroy every enemy ship to win. Yours start inside the dashed zone: drag them about, or press Deploy to keep them as they are.",
};

pub const DIAL: Tip = Tip {
    title: "Set your dial",
    text: "You pick your move without knowing the enemy's. Point at a maneuver to see where it ends, click it, then press Fly. A ship of yours that leaves the board is lost; only the chart's pilots may come back.",
};

pub const STRESS: Tip = Tip {
    title: "Red and green",
    text: "A red maneuver (a diamond) gives stress, which bars actions and more red maneuvers until a green one (a circle) sheds it. The U-shaped Koiogran turn is red, and turns you about.",
};

pub const ENEMY: Tip = Tip {
    title: "Know your enemy",
    text: "The log says how each enemy came by its move. Click a ship for its card and its dial, or switch on the coach to see where it may go.",
};

pub const ACTION: Tip = Tip {
    title: "One action",
    text: "After its move a ship takes one action. Focus helps in attack and in defence, and is seldom wrong. Torpedoes need a target lock. You are asked only when it may matter; the row under the dial changes that.",
};

pub const ATTACK: Tip = Tip {
    title: "Open fire",
    text: "The highest pilot skill, PS on a ship's tag, fires first, at one ship in its arc within range 3. Range 1 adds a red die, and range 3 a green one.",
};

pub const DICE: Tip = Tip {
    title: "Change the dice",
    text: "Each green evade cancels one red hit. A focus result counts only if you spend a focus token. The bright button offers what a sensible pilot would do.",
};
