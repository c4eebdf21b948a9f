//! The four named pilots. How each flies is in `ai::ace::style`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Jouster,
    Flanker,
    Blocker,
    Sniper,
}

impl Rival {
    pub fn name(self) -> &'static str {
        ["Lance", "Vesper", "Anvil", "Heron"][self as usize]
    }

    pub fn character(self) -> &'static str {
        match self {
            Self::Jouster => "Lance has never seen the point of going round anything.",
            Self::Flanker => "Vesper is never the ship that you were watching.",
            Self::Blocker => "Anvil works out where you want to be, and parks there.",
            Self::Sniper => "Heron stands very still, a long way off, until you are close enough.",
        }
    }

    /// How to punish its style.
    pub fn weakness(self) -> &'static str {
        match self {
            Self::Jouster => {
                "It flies straight and then K-turns. Step out of its lane, and catch it stressed."
            }
            Self::Flanker => {
                "It splits its squad. Turn everything on one part before the other arrives."
            }
            Self::Blocker => {
                "It rushes in to where you would land. Go slower than it expects, and fire at range 1."
            }
            Self::Sniper => {
                "It creeps out of a corner and shuns range 1. Close fast, and pin it to the edge."
            }
        }
    }
}
