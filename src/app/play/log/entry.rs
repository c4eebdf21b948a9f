//! One thing that happened: a sentence, and the reasons and dice that it opens into.

use super::line::{Effect, Key, Line, Phrase, Tie, Weapon};

/// A line inside an entry.
pub struct Detail {
    pub line: Line,
    /// How many lines of the same words were folded into it.
    times: usize,
}

impl Detail {
    pub fn words(&self) -> String {
        let Line { text, weapon, .. } = &self.line;
        match weapon {
            Some(weapon) => format!("{text} · {}", weapon.name),
            None if self.times > 1 && self.line.dice.is_empty() => {
                format!("{text} (×{})", self.times)
            }
            None => text.clone(),
        }
    }
}

/// An entry's words, in the parts that are set differently.
#[derive(Default)]
pub struct Sentence {
    pub who: String,
    pub deed: String,
    pub results: String,
}

#[cfg(test)]
impl Sentence {
    pub fn whole(&self) -> String {
        format!("{}{}{}", self.who, self.deed, self.results)
    }
}

#[derive(Default)]
pub struct Entry {
    /// How many commands had been played when its first line was written, and its last.
    pub first_step: usize,
    last_step: usize,
    /// Its verb, weight, stripe and topic, and the pieces of all its lines.
    pub whole: Line,
    pub details: Vec<Detail>,
    key: Option<Key>,
    who: Vec<String>,
    whom: Vec<String>,
    is_closed: bool,
    yields: bool,
    has_side_effect: bool,
    /// Kept so that only the entries in view are laid out.
    pub height: Option<f32>,
}

impl Entry {
    pub fn new(step: usize, tie: Tie) -> Self {
        Self {
            first_step: step,
            key: match tie {
                Tie::Starts(key) | Tie::Of(key) | Tie::Follows(key) => Some(key),
                Tie::Alone | Tie::Explains => None,
            },
            ..Self::default()
        }
    }

    pub fn takes(&self, step: usize, tie: Tie) -> bool {
        let is_same_step = step == self.last_step;
        match (tie, self.key) {
            (Tie::Of(key), Some(own)) => key == own && (is_same_step || !self.is_closed),
            (Tie::Follows(key), Some(own)) => key == own || is_same_step || !self.yields,
            _ => false,
        }
    }

    pub fn add(&mut self, step: usize, mut line: Line) {
        (self.last_step, self.height) = (step, None);
        self.is_closed |= line.effect == Effect::Closes;
        self.yields |= line.effect == Effect::Yields;
        self.has_side_effect |= line.effect == Effect::Digresses;
        let whole = &mut self.whole;
        let rank = |line: &Line| line.verb.as_ref().map(|verb| verb.rank);
        if rank(&line) > rank(whole) || whole.topic.is_none() {
            (whole.verb, whole.stripe) = (line.verb.take(), line.stripe);
            whole.topic.clone_from(&line.topic);
        }
        let is_first = whole.pieces.is_empty() && self.details.is_empty() && self.who.is_empty();
        whole.weight = if is_first {
            line.weight
        } else {
            whole.weight.max(line.weight)
        };
        add_new(&mut whole.pieces, line.pieces.iter().copied());
        add_new(&mut self.who, line.who.take());
        add_new(&mut self.whom, line.whom.take());
        for phrase in std::mem::take(&mut line.results) {
            if !(phrase.counts_dice && self.has_side_effect) {
                merge(&mut whole.results, phrase);
            }
        }
        if !line.text.is_empty() {
            self.add_detail(line);
        }
    }

    fn add_detail(&mut self, line: Line) {
        if let (Effect::Corrects, Some(last)) = (line.effect, self.details.last_mut())
            && last.line.effect != Effect::Corrects
        {
            last.line.weapon = None;
        }
        let folds = |line: &Line| line.effect == Effect::Folds;
        let latest = self.details.iter_mut().rev();
        let mut run = latest.take_while(|detail| folds(&line) && folds(&detail.line));
        match run.find(|detail| detail.line.text == line.text) {
            Some(twin) => {
                twin.line.dice.extend(line.dice);
                add_new(&mut twin.line.pieces, line.pieces);
                twin.times += 1;
            }
            None => self.details.push(Detail { line, times: 1 }),
        }
    }

    /// With nothing else to say, an entry says its first detail.
    fn is_bare(&self) -> bool {
        self.whole.verb.is_none() && self.whole.results.is_empty()
    }

    /// The details that its sentence does not already give.
    pub fn inside(&self) -> &[Detail] {
        match self.details.split_first() {
            Some((first, rest)) if self.is_bare() && first.line.dice.is_empty() => rest,
            _ => &self.details,
        }
    }

    pub fn sentence(&self) -> Sentence {
        if self.is_bare() {
            return Sentence {
                deed: self.details.first().map(Detail::words).unwrap_or_default(),
                ..Sentence::default()
            };
        }
        let mut sentence = Sentence {
            results: self.results(),
            ..Sentence::default()
        };
        let Some(verb) = &self.whole.verb else {
            return sentence;
        };
        let (whom, weapons) = (listed(&self.whom), listed(&self.weapons()));
        let mut parts = vec![verb.words.as_str()];
        if !whom.is_empty() {
            parts.extend([verb.link, &whom]);
        }
        if !weapons.is_empty() && !verb.is_mutual {
            parts.extend(["with", &weapons]);
        }
        parts.retain(|part| !part.is_empty());
        sentence.who = listed(&self.who);
        let before = if self.who.is_empty() { "" } else { " " };
        let after = if sentence.results.is_empty() {
            ""
        } else {
            ": "
        };
        sentence.deed = format!("{before}{}{after}", parts.join(" "));
        sentence
    }

    fn weapons(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        let weapons = (self.details.iter()).filter_map(|detail| detail.line.weapon.as_ref());
        add_new(&mut phrases, weapons.map(Weapon::phrase));
        phrases
    }

    fn results(&self) -> String {
        let mut named = self.who.first().filter(|_| self.whole.verb.is_some());
        let mut text = String::new();
        let mut phrases = Vec::from_iter(&self.whole.results);
        phrases.sort_by_key(|phrase| !phrase.counts_dice);
        for phrase in phrases {
            let (words, owner) = (phrase.words(), phrase.owner.as_ref());
            if words.is_empty() {
                continue;
            }
            let new_owner = owner.filter(|_| owner != named);
            if !text.is_empty() {
                text += if new_owner.is_some() { "; " } else { ", " };
            }
            text.extend(new_owner.map(|name| format!("{name} ")));
            text += &words;
            named = owner;
        }
        text
    }
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}

fn merge(results: &mut Vec<Phrase>, phrase: Phrase) {
    let is_like = |other: &Phrase| (&other.key, &other.owner) == (&phrase.key, &phrase.owner);
    match (results.iter().position(is_like), phrase.count) {
        (Some(index), Some(more)) => *results[index].count.get_or_insert(0) += more,
        (earlier, _) => {
            earlier.map(|index| results.remove(index));
            results.push(phrase);
        }
    }
}

/// Such as "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
