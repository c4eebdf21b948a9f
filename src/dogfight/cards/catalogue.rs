//! Handles to the built-in cards. A handle is copied freely, and stored as the card's id.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Condition, Damage, Pilot, ShipType, Upgrade};
use crate::table::{Problem, plain_id};

/// Parses a file that is built into the program, and that the tests have therefore read.
pub fn read_asset<T: DeserializeOwned>(name: &str, text: &str) -> T {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .from_str(text)
        .unwrap_or_else(|error| panic!("assets/dogfight/{name}: {error}"))
}

macro_rules! handle {
    ($handle:ident, $card:ty, $kind:literal, $file:literal, $is_card:expr) => {
        #[derive(Clone, Copy)]
        pub struct $handle(&'static $card);

        impl $handle {
            /// Every card of this kind.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                Self::with_things().filter($is_card)
            }

            /// The same, and the things that only a mission can field.
            pub fn with_things() -> impl Iterator<Item = Self> + Clone {
                static CARDS: LazyLock<Vec<$card>> = LazyLock::new(|| {
                    read_asset(
                        $file,
                        include_str!(concat!("../../../assets/dogfight/", $file)),
                    )
                });
                CARDS.iter().map(Self)
            }

            /// The card with this id, or else a problem at `field` that suggests the nearest.
            pub fn find(id: &str, field: &str) -> Result<Self, Problem> {
                let loosely = || {
                    let plain = plain_id(id);
                    Self::with_things().find(|card| plain_id(&card.id) == plain)
                };
                Self::with_things()
                    .find(|card| card.id == id)
                    .or_else(loosely)
                    .ok_or_else(|| {
                        let known = Self::with_things().map(|card| card.get().id.as_str());
                        Problem::unknown(field, $kind, id, known)
                    })
            }

            pub fn get(self) -> &'static $card {
                self.0
            }
        }

        impl Deref for $handle {
            type Target = $card;

            fn deref(&self) -> &$card {
                self.0
            }
        }

        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl fmt::Debug for $handle {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(&self.id)
            }
        }

        impl Serialize for $handle {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(&self.id)
            }
        }

        impl<'de> Deserialize<'de> for $handle {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::find(&String::deserialize(input)?, "").map_err(D::Error::custom)
            }
        }
    };
}

handle!(ShipCard, ShipType, "ship", "ships.ron", |ship| !ship
    .is_thing());
handle!(PilotCard, Pilot, "pilot", "pilots.ron", |pilot| !pilot
    .ship
    .is_thing());
handle!(UpgradeCard, Upgrade, "upgrade", "upgrades.ron", |_| true);
handle!(DamageCard, Damage, "damage card", "damage.ron", |_| true);
handle!(
    ConditionCard,
    Condition,
    "condition",
    "conditions.ron",
    |_| true
);
