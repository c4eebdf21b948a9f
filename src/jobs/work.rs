//! Work that is plain data, so that a browser can send it to a worker.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Data: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Data for T {}

/// Each kind must be listed in `app::web`.
pub trait Work: Data {
    type Output: Data;

    fn run(self) -> Self::Output;
}
