//! The profiles and weapons that a level can choose among, as the editor's lists name them.

use crate::horde::LevelFile;
use crate::horde::army::{Catalogue, Profile, Weapon};
use crate::table::plain_id;

pub fn same_id(first: &str, second: &str) -> bool {
    first == second || plain_id(first) == plain_id(second)
}

pub fn known_profiles(file: &LevelFile) -> Vec<Profile> {
    known(
        &file.profiles,
        Catalogue::built_in().profiles(),
        |profile| (&profile.id, &profile.name),
        |profile, mark| {
            profile.name.insert_str(0, mark);
            if !profile.plural.is_empty() {
                profile.plural.insert_str(0, mark);
            }
        },
    )
}

pub fn known_weapons(file: &LevelFile) -> Vec<Weapon> {
    known(
        &file.weapons,
        Catalogue::built_in().weapons(),
        |weapon| (&weapon.id, &weapon.name),
        |weapon, mark| weapon.name.insert_str(0, mark),
    )
}

/// A level's own entries, then the built-in ones that they do not replace. It does not wait for
/// them to be sound, as the catalogue would. An own entry is marked if another has its name.
fn known<T: Clone>(
    own: &[T],
    built_in: &[T],
    id_and_name: fn(&T) -> (&String, &String),
    mark: fn(&mut T, &str),
) -> Vec<T> {
    let is_kept = |entry: &&T| {
        let id = id_and_name(entry).0;
        !own.iter().any(|mine| same_id(id_and_name(mine).0, id))
    };
    let kept: Vec<&T> = built_in.iter().filter(is_kept).collect();
    let marked = own.iter().enumerate().map(|(index, entry)| {
        let is_namesake = |other: &T| id_and_name(other).1.trim() == id_and_name(entry).1.trim();
        let mut entry = entry.clone();
        match own[..index].iter().filter(|mine| is_namesake(mine)).count() {
            0 if kept.iter().copied().any(is_namesake) => mark(&mut entry, "Your "),
            0 => {}
            earlier => mark(&mut entry, &format!("Your no. {} ", earlier + 1)),
        }
        entry
    });
    marked.chain(kept.iter().copied().cloned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_can_be_told_apart() {
        let mut file = LevelFile::last_stand();
        let built_in = Catalogue::built_in();
        let gaunt = &built_in[built_in.profile_id("termagant").unwrap()];
        for id in ["termagant-2", "termagant-3"] {
            let id = id.to_owned();
            file.profiles.push(Profile {
                id,
                ..gaunt.clone()
            });
        }
        let names = |file: &LevelFile| -> Vec<String> {
            let names = known_profiles(file).into_iter().map(|it| it.name_for(2));
            names.filter(|name| name.contains("Termagant")).collect()
        };
        assert_eq!(
            names(&file),
            ["Your Termagants", "Your no. 2 Termagants", "Termagants"]
        );
        file.profiles = vec![gaunt.clone()];
        assert_eq!(names(&file), ["Termagants"]);
    }
}
