//! Articles on the horde's profiles, weapons, special rules and powers, made from its catalogue.

use super::article::{Article, Block};
use crate::app::horde::{characteristics, hold};
use crate::horde::army::{
    Area, Body, Catalogue, Power, Profile, Role, Rule, RuleSet, Weapon, WeaponKind,
};
use crate::horde::level::{Level, Muster};
use crate::table::plain_id;

/// A profile and the catalogue that its weapons are in.
type Listed<'a> = (&'a Profile, &'a Catalogue);

/// Where catalogues share a name, the first one's entry stands.
pub fn articles(catalogues: &[&Catalogue]) -> Vec<Article> {
    let listed = catalogues
        .iter()
        .flat_map(|&all| all.profiles().iter().map(move |profile| (profile, all)));
    let profiles = distinct(listed, |(profile, _)| profile.id.clone());
    // A force's models are the listed ones with other arms, which need no page of their own.
    let pictured = distinct(profiles.iter().copied(), |(profile, _)| {
        (
            profile.name.clone(),
            profile.wounds,
            profile.weapon_skill,
            profile.ballistic_skill,
            profile.leadership,
        )
    });
    let mut weapons = distinct(catalogues.iter().flat_map(|all| all.weapons()), |weapon| {
        weapon.id.clone()
    });
    weapons.sort_by_key(|weapon| &weapon.name);
    let mut rules = Rule::ALL.to_vec();
    rules.sort_by_key(|rule| rule.name());
    let powers = distinct(
        profiles.iter().flat_map(|(profile, _)| &profile.powers),
        |power| **power,
    );

    let mut articles: Vec<Article> = pictured.into_iter().map(model).collect();
    articles.extend(weapons.iter().map(|entry| weapon(entry, &profiles)));
    articles.extend(
        rules
            .into_iter()
            .map(|entry| rule(entry, &profiles, &weapons)),
    );
    articles.extend(powers.into_iter().map(|&entry| power(entry, &profiles)));
    merged(articles)
}

/// Things of one name, such as the Scout and the rule Scout, share a page.
fn merged(articles: Vec<Article>) -> Vec<Article> {
    let mut pages: Vec<(String, Article)> = Vec::new();
    for article in articles {
        let name: String = plain_id(&article.title);
        match pages.iter_mut().find(|page| page.0 == name) {
            Some((_, page)) => {
                page.body.push(Block::Quote(format!(
                    "Also of this name, among the {}:",
                    article.section.to_lowercase()
                )));
                page.body.extend(article.body);
            }
            None => pages.push((name, article)),
        }
    }
    pages.into_iter().map(|page| page.1).collect()
}

pub fn wave_table(level: &Level) -> Article {
    let unit = |muster: &Muster| {
        let kinds = muster.models.chunk_by(PartialEq::eq).map(|models| {
            format!(
                "{} {}",
                models.len(),
                level.catalogue[models[0]].name_for(models.len())
            )
        });
        kinds.collect::<Vec<_>>().join(" with ")
    };
    let mut rows = vec![vec![
        "Worth".to_owned(),
        "One of these, at even odds".to_owned(),
    ]];
    for (worth, cells) in (1..).zip(&level.waves) {
        let cells = cells
            .iter()
            .map(|cell| cell.iter().map(unit).collect::<Vec<_>>().join(", "));
        rows.push(vec![
            format!("{worth}"),
            cells.collect::<Vec<_>>().join("\n"),
        ]);
    }
    let body = [
        Block::Quote(level.file.name.clone()),
        Block::Text("What each selection of a [wave] can bring in this level.".into()),
        Block::Table(rows),
    ];
    Article::new("The level", "Wave table", "", body)
}

fn distinct<T, K: PartialEq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut keys: Vec<K> = Vec::new();
    let is_new = |item: &T| {
        let own: K = key(item);
        let is_new: bool = !keys.contains(&own);
        keys.extend(is_new.then_some(own));
        is_new
    };
    items.filter(is_new).collect()
}

fn model((profile, catalogue): Listed) -> Article {
    let carried = distinct(catalogue.carried_by(profile).into_iter(), |&id| id).into_iter();
    let weapons = carried.map(|id| (catalogue[id].name.clone(), catalogue[id].summary()));
    let powers = profile
        .powers
        .iter()
        .map(|power| (power.name().into(), power.explanation().into()));
    let body = [
        Block::Figures(characteristics(profile)),
        Block::Text(nature(profile)),
        Block::Related("Weapons".into(), weapons.collect()),
        Block::Related("Psychic powers".into(), powers.collect()),
        special_rules(profile.kit.rules),
    ];
    let own = profile.abilities.iter().map(|ability| {
        Block::Quote(
            format!("{} {}", ability.name, ability.explanation())
                .trim()
                .to_owned(),
        )
    });
    let body = body.into_iter().chain(own);
    let article = Article::new(
        "Models",
        &profile.name,
        &format!("horde/{}", profile.art()),
        body,
    );
    Article {
        aliases: vec![profile.name_for(2)],
        ..article
    }
}

fn nature(profile: &Profile) -> String {
    let body = match profile.body {
        Body::Infantry => "Infantry",
        Body::Monster => "A [monster]",
        Body::FlyingMonster => "A [flying monster]",
        Body::Walker { .. } => "A [walker]",
        Body::Vehicle { .. } => "A [vehicle]",
    };
    let script = match profile.role {
        Role::Rusher => "",
        Role::Shooter => " It plays as a [shooter].",
        Role::Spawner => " It plays as a [spawner].",
        Role::Flyer => " It plays as a [flyer].",
        Role::Infiltrator => " It arrives by [ambush].",
        Role::Mine => " It follows the rules for [spore mines].",
    };
    let footing: String = match profile.has_hull() {
        true => format!("{}\" wide and {}\" long", profile.hull.0, profile.hull.1),
        false => format!("on a {} mm base", profile.base),
    };
    let mut text: String = format!("{body}, {}\" tall, {footing}", profile.height);
    if profile.points > 0 {
        text += &format!(", worth {} points", profile.points);
    }
    text = format!("{text}.{script}");
    if let Some(hold) = hold(profile) {
        text += &format!(" It is a [transport]. {hold}");
    }
    if profile.synapse > 0.0 {
        text += &format!(" Its [synapse] reaches {}\".", profile.synapse);
    }
    if profile.mastery > 0 {
        text += &format!(" It is a [psyker] of mastery {}.", profile.mastery);
    }
    text
}

fn special_rules(rules: RuleSet) -> Block {
    let lines = rules
        .iter()
        .filter(|&rule| rule != Rule::OwnAbilities)
        .map(|rule| (rule.name().into(), rule.explanation().into()));
    Block::Related("Special rules".into(), lines.collect())
}

fn models(heading: &str, profiles: &[Listed], wanted: impl Fn(Listed) -> bool) -> Block {
    let names = profiles
        .iter()
        .filter(|&&listed| wanted(listed))
        .map(|(profile, _)| profile.name.clone());
    Block::Related(
        heading.into(),
        distinct(names.map(|name| (name, String::new())), Clone::clone),
    )
}

fn weapon(weapon: &Weapon, profiles: &[Listed]) -> Article {
    let (art, rules) = match (weapon.kind, weapon.area) {
        (WeaponKind::Melee, _) => ("effects/slash", "See [fight] and [saves]."),
        (_, Area::Template) => ("effects/flame", "See [templates] and [saves]."),
        (_, Area::Blast | Area::LargeBlast) => ("effects/explosion", "See [blasts] and [saves]."),
        (_, Area::Single) => (
            "effects/muzzle-flash",
            "See [shooting], [weapon types] and [saves].",
        ),
    };
    let body = [
        Block::Figures(vec![("Profile", weapon.summary())]),
        Block::Text(rules.into()),
        special_rules(weapon.rules),
        models("Carried by", profiles, |(profile, all)| {
            let kit = &profile.kit;
            kit.guns
                .iter()
                .chain(&kit.melee)
                .any(|&id| all[id].id == weapon.id)
                || profile.weapons.contains(&weapon.id)
        }),
    ];
    Article::new("Weapons", &weapon.name, art, body)
}

fn rule(rule: Rule, profiles: &[Listed], weapons: &[&Weapon]) -> Article {
    let weapons = weapons.iter().filter(|weapon| weapon.has(rule));
    let body = [
        Block::Quote(rule.explanation().into()),
        models("Models", profiles, |(profile, _)| profile.has(rule)),
        Block::Related(
            "Weapons".into(),
            weapons
                .map(|weapon| (weapon.name.clone(), weapon.summary()))
                .collect(),
        ),
    ];
    Article::new("Special rules", rule.name(), "", body)
}

fn power(power: Power, profiles: &[Listed]) -> Article {
    let body = [
        Block::Quote(power.explanation().into()),
        Block::Text("It needs a [psychic test].".into()),
        models("Known by", profiles, |(profile, _)| {
            profile.powers.contains(&power)
        }),
    ];
    Article::new("Powers", power.name(), "effects/psychic", body)
}
