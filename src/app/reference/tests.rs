use super::article::{Block, Game, runs};
use super::book::Book;
use crate::app::art;
use crate::dogfight::cards::{DamageCard, PilotCard, ShipCard, UpgradeCard};
use crate::horde::army::{Catalogue, Profile, Rule};
use crate::horde::{Level, LevelFile};

fn pages(book: &Book) -> Vec<usize> {
    [book.contents(Game::Horde), book.contents(Game::Dogfight)].concat()
}

fn titles(book: &Book, query: &str, game: Game) -> Vec<String> {
    book.search(query, game)
        .into_iter()
        .map(|page| book[page].title.clone())
        .collect()
}

#[test]
fn every_link_leads_to_an_article_of_the_same_game() {
    let book = Book::new(None);
    for article in pages(&book).into_iter().map(|page| &book[page]) {
        let links = article.body.iter().flat_map(|block| match block {
            Block::Text(text) | Block::Ruling(text) => runs(text),
            Block::Related(_, entries) => entries
                .iter()
                .map(|(title, _)| (title.clone(), true))
                .collect(),
            _ => Vec::new(),
        });
        for (link, _) in links.filter(|(_, is_link)| *is_link) {
            let game = book.find(&link, article.game).map(|page| book[page].game);
            assert_eq!(
                game,
                Some(article.game),
                "{} links to {link}",
                article.title
            );
        }
    }
}

#[test]
fn every_article_is_found_by_its_title_and_has_a_picture_that_exists() {
    let book = Book::new(None);
    for page in pages(&book) {
        let article = &book[page];
        assert_eq!(
            book.find(&article.title, article.game),
            Some(page),
            "{}",
            article.title
        );
        assert!(
            article.art.is_empty() || art::is_drawing(&article.art),
            "{}",
            article.art
        );
    }
}

#[test]
fn everything_on_a_card_can_be_looked_up() {
    let (book, catalogue) = (Book::new(None), Catalogue::built_in());
    let horde = (catalogue
        .profiles()
        .iter()
        .map(|profile| profile.name.as_str()))
    .chain(
        catalogue
            .weapons()
            .iter()
            .map(|weapon| weapon.name.as_str()),
    )
    .chain(Rule::ALL.iter().map(|rule| rule.name()));
    let dogfight = (ShipCard::all().map(|card| card.get().name.as_str()))
        .chain(PilotCard::all().map(|card| card.get().name.as_str()))
        .chain(UpgradeCard::all().map(|card| card.get().name.as_str()))
        .chain(DamageCard::all().map(|card| card.get().name.as_str()));
    let horde = horde.map(|name| (name, Game::Horde));
    for (name, game) in horde.chain(dogfight.map(|name| (name, Game::Dogfight))) {
        assert_eq!(
            book.find(name, game).map(|page| book[page].title.as_str()),
            Some(name)
        );
    }
}

#[test]
fn a_name_that_both_games_use_opens_the_one_being_played() {
    let book = Book::new(None);
    for game in [Game::Horde, Game::Dogfight] {
        assert_eq!(book[book.find("deployment", game).unwrap()].game, game);
    }
}

#[test]
fn a_search_puts_names_before_mentions_and_forgives_a_slip() {
    let book = Book::new(None);
    let found = titles(&book, "OVERWATCH", Game::Horde);
    assert_eq!(found[0], "Overwatch");
    assert!(found.contains(&"Charge".to_owned()));
    assert_eq!(titles(&book, "k turn", Game::Horde)[0], "Maneuvers");
    assert_eq!(titles(&book, "carnifx", Game::Dogfight), ["Carnifex"]);
    assert!(titles(&book, "zzzqqq", Game::Horde).is_empty());
}

#[test]
fn the_level_in_play_has_its_own_figures() {
    let usual = Catalogue::built_in();
    let changed = Profile {
        points: 77,
        ..usual[usual.profile_id("termagant").unwrap()].clone()
    };
    let file = LevelFile {
        profiles: vec![changed],
        ..LevelFile::last_stand()
    };
    let book = Book::new(Some(&Level::new(file).unwrap()));
    assert_eq!(titles(&book, "worth 77 points", Game::Horde), ["Termagant"]);
}

#[test]
fn the_wave_table_names_what_arrives() {
    let book = Book::new(None);
    let words = book[book.find("Wave table", Game::Horde).unwrap()].words();
    assert!(words.contains("3 venomthropes, 20 hormagaunts"), "{words}");
}
