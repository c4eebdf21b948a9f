//! Every article, and the search through them.

use std::ops::Index;

use super::article::{Article, Game};
use super::{cards, units};
use crate::files::{Level, levels};
use crate::horde;
use crate::table::{nearest_name, plain_id};

pub struct Book {
    articles: Vec<Article>,
    keys: Vec<Keys>,
}

/// An article as a search sees it.
struct Keys {
    /// The title and then the aliases, as plain ids.
    names: Vec<String>,
    words: String,
}

impl Book {
    /// The level `in_play` gives the wave table, and its profiles and weapons take the place of
    /// any with the same id.
    pub fn new(in_play: Option<&horde::Level>) -> Self {
        let shipped = levels::built_in().iter().filter_map(|level| match level {
            Level::Horde(level) => Some(&**level),
            Level::Dogfight(_) => None,
        });
        let levels: Vec<&horde::Level> = in_play.into_iter().chain(shipped).collect();
        let catalogues: Vec<_> = levels.iter().map(|level| &level.catalogue).collect();
        let core: Vec<Article> =
            written(include_str!("../../../assets/reference/horde.ron")).collect();
        let mut listed = units::articles(&catalogues);
        // A special rule with a whole article of its own needs no second one.
        listed.retain(|entry| core.iter().all(|article| article.title != entry.title));
        let horde = core
            .into_iter()
            .chain(levels.first().map(|level| units::wave_table(level)))
            .chain(listed);
        let dogfight = written(include_str!("../../../assets/reference/dogfight.ron"))
            .chain(cards::articles());
        let dogfight = dogfight.map(|article| Article {
            game: Game::Dogfight,
            ..article
        });
        let articles: Vec<Article> = horde.chain(dogfight).collect();
        let keys = articles.iter().map(|article| Keys {
            names: [&article.title]
                .into_iter()
                .chain(&article.aliases)
                .map(|name| plain_id(name))
                .collect(),
            words: article.words(),
        });
        Self {
            keys: keys.collect(),
            articles,
        }
    }

    /// A game's articles, in the order of its contents.
    pub fn contents(&self, game: Game) -> Vec<usize> {
        (0..self.articles.len())
            .filter(|&page| self[page].game == game)
            .collect()
    }

    /// The article of this title or alias, from `game` if it has one.
    pub fn find(&self, name: &str, game: Game) -> Option<usize> {
        let name = plain_id(name);
        let named = self.keys.iter().enumerate().filter_map(|(page, keys)| {
            let alias = keys.names.iter().position(|known| *known == name)?;
            Some((self[page].game != game, alias > 0, page))
        });
        named.min().map(|(.., page)| page)
    }

    /// The articles that hold every word of `query`: the best first, and `game`'s before the
    /// other's. If there are none, the one whose title it may be a slip for.
    pub fn search(&self, query: &str, game: Game) -> Vec<usize> {
        let (name, query) = (plain_id(query), query.to_lowercase());
        let words: Vec<&str> = query.split_whitespace().collect();
        let ranked = self.keys.iter().enumerate().filter_map(|(page, keys)| {
            let rank = keys.rank(&name, &words)?;
            Some((rank == Match::Text, self[page].game != game, rank, page))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        if ranked.is_empty() {
            let nearest = nearest_name(
                &query,
                self.articles.iter().map(|article| article.title.as_str()),
            );
            return nearest
                .and_then(|title| self.find(title, game))
                .into_iter()
                .collect();
        }
        ranked.into_iter().map(|(.., page)| page).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Name,
    StartOfTitle,
    PartOfName,
    Text,
}

impl Keys {
    fn rank(&self, name: &str, words: &[&str]) -> Option<Match> {
        let named = |test: fn(&str, &str) -> bool| {
            !name.is_empty() && self.names.iter().any(|known| test(known, name))
        };
        if named(|known, name| known == name) {
            Some(Match::Name)
        } else if !named(|known, name| known.contains(name)) {
            words
                .iter()
                .all(|word| self.words.contains(word))
                .then_some(Match::Text)
        } else if self.names[0].starts_with(name) {
            Some(Match::StartOfTitle)
        } else {
            Some(Match::PartOfName)
        }
    }
}

impl Index<usize> for Book {
    type Output = Article;

    fn index(&self, page: usize) -> &Article {
        &self.articles[page]
    }
}

fn written(source: &str) -> impl Iterator<Item = Article> {
    let sections: Vec<(String, Vec<Article>)> =
        ron::from_str(source).expect("the built-in reference parses");
    sections.into_iter().flat_map(|(section, articles)| {
        articles.into_iter().map(move |article| Article {
            section: section.clone(),
            ..article
        })
    })
}
