//! Puts a miniature together from a name such as `horde/tactical+meltagun#c03020`: a body, its
//! arms, and its squad's colour.

use std::borrow::Cow;

use super::files::SHARED;
use super::{livery, mounts};

/// Where a body asks for the shared paints and parts. One without it is complete as it is.
const SHARED_HERE: &str = r#"<defs id="shared"/>"#;

/// A drawing's name, or a profile's `art`, without its arms and colour.
pub fn body_of(name: &str) -> &str {
    name.split(['+', '#']).next().unwrap_or(name)
}

/// The whole drawing that `name` asks for, given its body's file.
pub(super) fn dressed(body: &'static str, name: &str) -> Cow<'static, str> {
    if !body.contains(SHARED_HERE) {
        return body.into();
    }
    let (kit, colour) = name.split_once('#').unwrap_or((name, ""));
    let armed: String = mounts::filled(body, kit.split('+').skip(1));
    let arms: String = mounts::definitions(&armed);
    let whole: String = armed.replacen(SHARED_HERE, &(contents(SHARED).to_owned() + &arms), 1);
    livery::painted(whole, colour).into()
}

/// What is inside a file's `svg` element.
pub(super) fn contents(file: &str) -> &str {
    let inside: &str = file.split_once('>').map_or("", |(_, rest)| rest);
    inside.trim_end().trim_end_matches("</svg>")
}

#[cfg(test)]
mod tests {
    use super::super::drawings::source;
    use super::super::files::{ARMS, DRAWINGS};
    use super::super::{drawing, is_drawing};
    use super::*;

    fn pixels(name: &str) -> Vec<u8> {
        drawing(&format!("horde/{name}"), 24).unwrap().take()
    }

    fn bodies() -> impl Iterator<Item = &'static str> {
        let shared = DRAWINGS
            .iter()
            .filter(|(_, file)| file.contains(SHARED_HERE));
        shared.map(|(name, _)| name.trim_start_matches("horde/"))
    }

    #[test]
    fn a_name_is_known_by_its_body() {
        assert_eq!(body_of("tactical+meltagun#c03020"), "tactical");
        assert!(is_drawing("horde/rhino#c03020") && !is_drawing("horde/nobody+bolter"));
        assert!(drawing("horde/nobody+bolter", 24).is_none());
        assert_ne!(
            drawing("fallen/horde/tactical+lascannon", 24),
            drawing("fallen/horde/tactical", 24)
        );
    }

    #[test]
    fn what_is_not_understood_changes_nothing() {
        for rest in [
            "+", "+teapot", "+twin-", "#", "#red", "#12345", "#+12345", "#ééé",
        ] {
            assert!(
                pixels(&format!("tactical{rest}")) == pixels("tactical"),
                "{rest}"
            );
        }
        assert!(pixels("termagant+bolter#c03020") == pixels("termagant"));
    }

    #[test]
    fn every_body_takes_a_colour() {
        for body in bodies() {
            assert!(pixels(&format!("{body}#ff00ff")) != pixels(body), "{body}");
        }
    }

    /// The renderer skips a missing paint or part in silence.
    #[test]
    fn every_arm_has_a_bearer_and_nothing_refers_to_what_is_not_there() {
        let bare = |body: &str| source(&format!("horde/{body}")).unwrap();
        let borne = ARMS.iter().map(|(name, _)| {
            let id: &str = name.trim_start_matches("arms/");
            let mut armed = bodies().map(|body| bare(&format!("{body}+{id}#c03020")));
            armed
                .find(|whole| whole.contains(&format!("\"#arm-{id}\"")))
                .expect(id)
        });
        for whole in bodies().map(bare).chain(borne) {
            for rest in whole
                .split("url(#")
                .skip(1)
                .chain(whole.split("href=\"#").skip(1))
            {
                let id: &str = rest.split([')', '"']).next().unwrap();
                let found: usize = whole.matches(&format!(" id=\"{id}\"")).count();
                assert_eq!(found, usize::from(id != "arm-none"), "{id}");
            }
        }
    }

    #[test]
    fn a_kit_is_shown_by_what_stands_out_in_it() {
        for (kit, shown) in [
            ("tactical+bolt-pistol+bolter+frag-grenade", "tactical"),
            ("tactical+bolter+meltagun", "tactical+meltagun"),
            (
                "dreadnought+lascannon+frag-missile+krak-missile",
                "dreadnought+lascannon+missile-launcher",
            ),
            (
                "dreadnought+frag-missile+krak-missile",
                "dreadnought+missile-launcher",
            ),
            (
                "predator+autocannon+lascannon+lascannon",
                "predator+lascannon",
            ),
            (
                "sergeant+power-fist+plasma-pistol",
                "sergeant+plasma-pistol+power-fist",
            ),
            (
                "predator+twin-lascannon+heavy-bolter",
                "predator+heavy-bolter+twin-lascannon",
            ),
            (
                "leman-russ+lascannon+multi-melta",
                "leman-russ+multi-melta+lascannon",
            ),
        ] {
            assert!(pixels(kit) == pixels(shown), "{kit}");
        }
        assert!(pixels("dreadnought+twin-lascannon") != pixels("dreadnought+lascannon"));
    }
}
