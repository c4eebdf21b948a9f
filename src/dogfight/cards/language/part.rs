//! A place in a card's text, which a game in progress can hold and a save can store.

use std::{fmt, ptr};

use serde::{Deserialize, Serialize};

use super::{Ability, Effect, Sentence};
use crate::dogfight::cards::Card;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Part {
    pub card: Card,
    pub sentence: &'static Sentence,
    /// `None` is the whole sentence.
    pub effect: Option<&'static Effect>,
}

impl Part {
    pub fn whole(card: Card, sentence: &'static Sentence) -> Self {
        Self {
            card,
            sentence,
            effect: None,
        }
    }

    /// The span and the ability of a `Lasting` effect.
    pub fn lasting(&self) -> Option<(super::Span, &'static Ability)> {
        match self.effect? {
            Effect::Lasting(span, ability) => Some((*span, ability)),
            _ => None,
        }
    }
}

impl Card {
    /// Its sentences, and then those that its lasting effects grant.
    pub fn sentences(self) -> Vec<&'static Sentence> {
        let own = self
            .abilities()
            .iter()
            .filter_map(|ability| ability.core().sentence());
        let granted = own
            .clone()
            .flat_map(Sentence::effects)
            .filter_map(|effect| match effect {
                Effect::Lasting(_, ability) => ability.sentence(),
                _ => None,
            });
        own.chain(granted).collect()
    }

    pub fn effects(self) -> impl Iterator<Item = &'static Effect> {
        self.sentences().into_iter().flat_map(Sentence::effects)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.sentence, other.sentence)
            && self.effect.map(ptr::from_ref) == other.effect.map(ptr::from_ref)
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Stored::from(*self).fmt(out)
    }
}

/// The card, the index of the sentence, and that of the effect among all that the sentence holds.
#[derive(Debug, Serialize, Deserialize)]
struct Stored(Card, usize, Option<usize>);

impl From<Part> for Stored {
    fn from(part: Part) -> Self {
        let sentence = part
            .card
            .sentences()
            .iter()
            .position(|own| ptr::eq(*own, part.sentence));
        let index = |effect: &Effect| {
            part.sentence
                .effects()
                .iter()
                .position(|own| ptr::eq(*own, effect))
        };
        Self(
            part.card,
            sentence.unwrap_or_default(),
            part.effect.and_then(index),
        )
    }
}

impl TryFrom<Stored> for Part {
    type Error = String;

    fn try_from(Stored(card, sentence, effect): Stored) -> Result<Self, String> {
        let unknown = || format!("{} has no such ability", card.name());
        let sentence = *card.sentences().get(sentence).ok_or_else(unknown)?;
        let effect = effect.map(|index| sentence.effects().get(index).copied().ok_or_else(unknown));
        Ok(Self {
            card,
            sentence,
            effect: effect.transpose()?,
        })
    }
}
