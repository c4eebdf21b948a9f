//! Scenes on the mission's table, each played for one Tyranid turn or a few.

mod games;
mod waves;

use std::sync::{Arc, LazyLock};

use super::*;
use crate::horde::terrain::Edge;
use crate::horde::Level;

static LAST_STAND: LazyLock<Arc<Level>> = LazyLock::new(|| Arc::new(Level::last_stand()));
