//! Something worked out from the rest of a value, and kept.

use std::sync::OnceLock;

/// It plays no part in equality, and a copy starts without it, since the copy may be changed.
#[derive(Debug)]
pub struct Known<T>(OnceLock<T>);

impl<T> Known<T> {
    pub fn get(&self, work_out: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(work_out)
    }
}

impl<T> Default for Known<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Clone for Known<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Known<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
