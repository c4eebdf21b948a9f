//! Naming a file, and writing it whole or not at all.

use std::path::Path;

use super::FileError;
use crate::storage;

const LONGEST_NAME_BYTES: usize = 100;

pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    storage::write(path, bytes.as_ref(), None).map_err(|error| FileError::writing(path, &error))
}

/// A name as part of a file's name on any platform: letters and digits of any script, and hyphens.
pub fn safe_file_name(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut safe = words.join("-").to_lowercase();
    safe.truncate(safe.floor_char_boundary(LONGEST_NAME_BYTES));
    let device = safe.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match device {
        _ if safe.is_empty() => "untitled".to_owned(),
        // Windows keeps these names for devices.
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => safe + "-file",
        _ => safe,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder_or_name_a_device() {
        assert_eq!(safe_file_name("../../The <Last> Stand"), "the-last-stand");
        assert_eq!(safe_file_name("Последний бой"), "последний-бой");
        assert_eq!(safe_file_name("COM1"), "com1-file");
        assert_eq!(safe_file_name("?*"), "untitled");
        assert_eq!(safe_file_name(&"戦".repeat(500)).len(), 99);
    }
}
