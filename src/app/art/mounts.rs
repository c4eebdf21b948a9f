//! Puts the drawings in `assets/art/arms` on a body's mounts. A mount is a group that says what it
//! takes and ends with what it holds: `<g data-takes="gun pistol"><use href="#arm-bolter"/></g>`.

use super::files::ARMS;
use super::outfit::contents;

const MOUNT: &str = r#"<g data-takes=""#;
const HELD: &str = r##"<use href="#arm-"##;
/// On a mount that is not seen until it is filled, such as a sponson.
const HIDDEN: &str = r#" display="none""#;

/// Weapons that are drawn as another, such as the kinds of shot that share a launcher.
const ALIASES: [(&str, &str); 10] = [
    ("single-heavy-flamer", "heavy-flamer"),
    ("dread-klaw", "power-klaw"),
    ("special-ammunition", "bolter"),
    ("frag-missile", "missile-launcher"),
    ("krak-missile", "missile-launcher"),
    ("cyclone-frag", "cyclone"),
    ("cyclone-krak", "cyclone"),
    ("launched-frag", "grenade-launcher"),
    ("launched-krak", "grenade-launcher"),
    ("guard-shotgun", "shotgun"),
];

struct Arm<'a> {
    /// As the drawing's name has it.
    asked: &'a str,
    id: &'static str,
    /// Its file's `class`.
    kinds: &'static str,
    is_twin: bool,
}

impl<'a> Arm<'a> {
    fn find(asked: &'a str) -> Option<Self> {
        let single: &str = asked.strip_prefix("twin-").unwrap_or(asked);
        let alias = ALIASES.iter().find(|&&(weapon, _)| weapon == single);
        let wanted: &str = alias.map_or(single, |&(_, id)| id);
        let (id, file) = files().find(|&(id, _)| id == wanted)?;
        let (kinds, _) = file.split_once(r#"class=""#)?.1.split_once('"')?;
        Some(Self {
            asked,
            id,
            kinds,
            is_twin: single != asked,
        })
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds.split(' ').any(|own| own == kind)
    }

    /// The lowest chooses first. Standard issue yields to anything else, and a walker's fist
    /// claims its side before a second gun can.
    fn turn(&self) -> (bool, bool, bool) {
        (self.is("plain"), !self.is("limb"), self.is("pistol"))
    }

    /// Lower is better: 0 if the mount takes this very arm, or else its kind's place in the list.
    fn fit(&self, mount: &str) -> Option<usize> {
        let mut takes = mount.split_once('"')?.0.split(' ');
        let is_named = |word: &str| word == self.asked || (word == self.id && !self.is_twin);
        if takes.clone().any(is_named) {
            return Some(0);
        }
        takes.position(|word| self.is(word))
    }

    fn put_on(&self, mount: &str) -> Option<String> {
        let (before, held) = mount.split_once(HELD)?;
        let (_, after) = held.split_once("/>")?;
        let id: &str = self.id;
        let arm: String = if self.is_twin {
            format!(
                r#"{HELD}{id}" transform="matrix(.8 0 0 1 -15 0)"/>{HELD}{id}" transform="matrix(-.8 0 0 1 15 0)"/>"#
            )
        } else {
            format!(r#"{HELD}{id}"/>"#)
        };
        Some(before.replacen(HIDDEN, "", 1) + &arm + after)
    }
}

fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    ARMS.iter()
        .map(|&(name, file)| (name.trim_start_matches("arms/"), file))
}

/// The body with each arm on the free mount that fits it best, and the topmost of equals.
pub fn filled<'a>(body: &str, ids: impl Iterator<Item = &'a str>) -> String {
    let mut arms: Vec<Arm> = Vec::new();
    for arm in ids.filter_map(Arm::find) {
        let is_other_shot = |other: &Arm| {
            other.id == arm.id && other.is_twin == arm.is_twin && other.asked != arm.asked
        };
        if !arms.iter().any(is_other_shot) {
            arms.push(arm);
        }
    }
    arms.sort_by_key(Arm::turn);
    let mut pieces: Vec<String> = body.split(MOUNT).map(str::to_owned).collect();
    let mut free: Vec<usize> = (1..pieces.len()).rev().collect();
    for arm in arms {
        let fits = free
            .iter()
            .filter_map(|&mount| Some((arm.fit(&pieces[mount])?, mount)));
        if let Some((_, mount)) = fits.min_by_key(|&(fit, _)| fit)
            && let Some(armed) = arm.put_on(&pieces[mount])
        {
            pieces[mount] = armed;
            free.retain(|&other| other != mount);
        }
    }
    pieces.join(MOUNT)
}

/// The drawings of the arms that a body holds.
pub fn definitions(body: &str) -> String {
    let held = files().filter(|(id, _)| body.contains(&format!("#arm-{id}\"")));
    held.map(|(id, file)| format!(r#"<defs><g id="arm-{id}">{}</g></defs>"#, contents(file)))
        .collect()
}
