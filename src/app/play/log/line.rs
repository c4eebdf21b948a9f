//! What one event adds to the log. Several such lines make the entry for a thing that happened.

use crate::app::theme::Tone;
use crate::app::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Nothing came of it, or it only prepares something else.
    Quiet,
    #[default]
    Plain,
    /// Someone was lost.
    Grave,
    /// A round or a turn begins, or the game ends.
    Heading,
}

#[derive(Clone, Debug)]
pub enum Die {
    D6(widgets::Face),
    /// The name of its drawing.
    Drawn(String),
}

/// Tells things that happen apart: a kind, and whose it is.
pub type Key = (&'static str, u32);

/// Which entry a line belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tie {
    /// One of its own, which nothing joins. With no text it is not shown, and only ends the last.
    #[default]
    Alone,
    /// The one that the next line of its step goes to, whose reason it is. Else one of its own.
    Explains,
    /// A new one.
    Starts(Key),
    /// The last one if that has this key, or else a new one.
    Of(Key),
    /// The last one, whatever it is, if that takes more. Or else a new one.
    Follows(Key),
}

/// What else a line does to its entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    /// It may be merged into an earlier line of the same words, as one of twenty saves.
    Folds,
    /// A later step's line with the same key is of something new, such as the next fight.
    Closes,
    /// A later step's line follows this entry only if it has the same key.
    Yields,
    /// Its weapon replaces the one that the line before it assumed.
    Corrects,
    /// The dice that follow are of a side effect, and are not counted with the entry's own.
    Digresses,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Shown, with the weapon and the dice, when its entry is opened. It may be empty.
    pub text: String,
    pub dice: Vec<Die>,
    pub tie: Tie,
    pub effect: Effect,
    // These five make the entry's sentence.
    pub who: Option<String>,
    pub verb: Option<Verb>,
    pub whom: Option<String>,
    pub weapon: Option<Weapon>,
    pub results: Vec<Phrase>,
    pub weight: Weight,
    /// Whose line it is, as a stripe beside it.
    pub stripe: Option<Tone>,
    /// It enters the log when its event has played, and not as that begins.
    pub late: bool,
    /// The models or ships to highlight when the line is picked.
    pub pieces: Vec<u32>,
    /// What to look up in the rules reference.
    pub topic: Option<String>,
}

/// An entry takes the first of its lines' verbs that has the highest rank.
#[derive(Clone, Debug)]
pub struct Verb {
    pub rank: u8,
    pub words: String,
    /// What goes before the target, if there is one.
    pub link: &'static str,
    /// Both sides do it, so the weapons in its details are not all the doer's.
    pub is_mutual: bool,
}

impl Verb {
    pub fn new(rank: u8, words: impl Into<String>, link: &'static str) -> Self {
        let words = words.into();
        Self {
            rank,
            words,
            link,
            is_mutual: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    /// How many are fired. Blades are not counted.
    pub count: Option<usize>,
}

impl Weapon {
    /// As a sentence has it: "9 bolters", "power fist", "Warp Lance".
    pub fn phrase(&self) -> String {
        let is_title = self.name.chars().skip(1).any(char::is_uppercase);
        let name = match is_title {
            true => self.name.clone(),
            false => self.name.to_lowercase(),
        };
        match self.count.filter(|_| !is_title && !name.ends_with('s')) {
            Some(1) => format!("1 {name}"),
            Some(count) => format!("{count} {name}s"),
            None => name,
        }
    }
}

/// One thing that came of it. A later phrase with the same key and owner adds to a count, and
/// replaces anything else.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub(super) key: String,
    /// Whom it is said of. The name is left out where it has just been given.
    pub(super) owner: Option<String>,
    pub(super) count: Option<usize>,
    /// For none, one and more. The first `#` stands for the count.
    forms: [String; 3],
    pub(super) counts_dice: bool,
}

impl Phrase {
    pub fn said(words: impl Into<String>) -> Self {
        let words = words.into();
        Self {
            count: None,
            ..Self::counted(1, words, "")
        }
    }

    pub fn counted(count: usize, one: impl Into<String>, many: impl Into<String>) -> Self {
        let one = one.into();
        Self {
            key: one.clone(),
            count: Some(count),
            forms: [String::new(), one, many.into()],
            ..Self::default()
        }
    }

    /// A count of dice that passed, with words for none.
    pub fn dice(count: usize, forms: [&str; 3]) -> Self {
        Self {
            forms: forms.map(str::to_owned),
            counts_dice: true,
            ..Self::counted(count, forms[1], "")
        }
    }

    pub fn keyed(self, key: impl Into<String>) -> Self {
        let key = key.into();
        Self { key, ..self }
    }

    pub fn of(self, owner: impl Into<String>) -> Self {
        let owner = Some(owner.into());
        Self { owner, ..self }
    }

    pub(super) fn words(&self) -> String {
        match self.count {
            Some(count) => self.forms[count.min(2)].replacen('#', &count.to_string(), 1),
            None => self.forms[1].clone(),
        }
    }
}
