//! From format 1 to format 2. It knew a level by a fingerprint of its text.

use std::collections::BTreeMap;

use super::Record;
use crate::files::{Home, Save, levels};

/// The levels that were shipped with it: each one's id, what it went by, and its fingerprint now.
const SHIPPED: [(&str, &str, &str); 12] = [
    ("last-stand", "2a7f6fa730774f2d", "7e20d0b2db7ce835"),
    ("even-odds", "139840ad0f40bd7f", "d86422af353616c5"),
    ("green-tide", "13b8a87f25f023fd", "a4059a1e5cd21c97"),
    ("thirds", "817dbc5dd83abd4c", "8b5f77670870dfd8"),
    ("city", "7dce93353527b91b", "952829589adb801f"),
    ("canyon", "9eeffe163efbcb3f", "5e9a6cc3e855e4bc"),
    ("no-mans-land", "989f13897111e152", "095dc44cf00eccbb"),
    ("thicket", "d250320693656e11", "9a04349fea3e2b91"),
    ("bulkheads", "70fe96ef7ba48667", "a23e7ff398be7571"),
    ("training-sim", "23780a2ba674633e", "c71bd99b77b82a55"),
    ("squadron-match", "87af5a0afb04d0b4", "55d570ce3391cf07"),
    ("asteroid-field", "41b3690161225007", "441711c83aa3700e"),
];

/// Whether a fingerprint is that of a shipped level that has since been rebuilt.
pub fn is_rebuilt(content: &str) -> bool {
    let then = SHIPPED.iter().find(|level| level.2 == content);
    let now = then.and_then(|then| levels::built_in().iter().find(|level| level.id() == then.0));
    now.is_some_and(|level| level.fingerprint() != content)
}

/// Records whose level is nowhere to be found stay together under their old fingerprint.
pub fn rekey(records: &mut [Record], home: &Home) {
    let mut known: BTreeMap<String, String> = BTreeMap::new();
    for record in &*records {
        let old = &record.contest.content;
        if !known.contains_key(old) {
            let new = match SHIPPED.iter().find(|level| level.1 == old) {
                Some(level) => Some(level.2.to_owned()),
                None => {
                    (Save::read(&record.replay(home)).ok()).map(|save| save.level().fingerprint())
                }
            };
            known.extend(new.map(|new| (old.clone(), new)));
        }
    }
    for contest in records.iter_mut().map(|record| &mut record.contest) {
        if let Some(new) = known.get(&contest.content) {
            contest.content.clone_from(new);
        }
    }
}
