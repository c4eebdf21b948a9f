//! From format 1 to format 2. It knew a level by a fingerprint of its text.

use std::collections::BTreeMap;

use super::Record;
use crate::files::{Home, Save, levels};

/// What the shipped levels went by, for records whose replays are gone.
const SHIPPED: [(&str, &str); 12] = [
    ("2a7f6fa730774f2d", "last-stand"),
    ("139840ad0f40bd7f", "even-odds"),
    ("13b8a87f25f023fd", "green-tide"),
    ("817dbc5dd83abd4c", "thirds"),
    ("7dce93353527b91b", "city"),
    ("9eeffe163efbcb3f", "canyon"),
    ("989f13897111e152", "no-mans-land"),
    ("d250320693656e11", "thicket"),
    ("70fe96ef7ba48667", "bulkheads"),
    ("23780a2ba674633e", "training-sim"),
    ("87af5a0afb04d0b4", "squadron-match"),
    ("41b3690161225007", "asteroid-field"),
];

/// Records whose level is nowhere to be found stay together under their old fingerprint.
pub fn rekey(records: &mut [Record], home: &Home) {
    let mut known: BTreeMap<String, String> = BTreeMap::new();
    for record in &*records {
        let old = &record.contest.content;
        if !known.contains_key(old) {
            let shipped = SHIPPED.iter().find(|level| level.0 == old);
            let level = match shipped {
                Some((_, id)) => levels::built_in()
                    .iter()
                    .find(|level| level.id() == *id)
                    .cloned(),
                None => Save::read(&record.replay(home))
                    .ok()
                    .map(|save| save.level()),
            };
            known.extend(level.map(|level| (old.clone(), level.fingerprint())));
        }
    }
    for contest in records.iter_mut().map(|record| &mut record.contest) {
        if let Some(new) = known.get(&contest.content) {
            contest.content.clone_from(new);
        }
    }
}
