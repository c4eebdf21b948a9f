//! The seed of the day is the date in figures, so it needs no server and names its own day.

use jiff::civil::Date;

use crate::clock;

/// No earlier date had a seed.
const FIRST_YEAR: i16 = 2025;

pub fn today() -> Date {
    clock::local(clock::now()).date()
}

pub fn seed_of(day: Date) -> u64 {
    let [year, month, day]: [u64; 3] =
        [day.year(), day.month().into(), day.day().into()].map(|part| part.unsigned_abs().into());
    year * 10_000 + month * 100 + day
}

/// The day whose seed this is, if that has come anywhere in the world.
pub fn day_of(seed: u64, today: Date) -> Option<Date> {
    let year: i16 = (seed / 10_000).try_into().ok()?;
    let day: Date = Date::new(year, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()?;
    (year >= FIRST_YEAR && day <= today.tomorrow().ok()?).then_some(day)
}

/// "seed 7", or "seed 20261231, the seed of the day for 31 Dec 2026".
pub fn describe(seed: u64) -> String {
    match day_of(seed, today()) {
        Some(day) => format!(
            "seed {seed}, the seed of the day for {}",
            day.strftime("%-d %b %Y")
        ),
        None => format!("seed {seed}"),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_days_seed_names_that_day_and_no_other_seed_names_any() {
        let today = date(2026, 3, 9);
        assert_eq!(seed_of(today), 20_260_309);
        for day in [date(2025, 12, 31), today, date(2026, 3, 10)] {
            assert_eq!(day_of(seed_of(day), today), Some(day));
        }
        for seed in [0, 101, 991_231, 20_260_230, 20_260_311, u64::MAX] {
            assert_eq!(day_of(seed, today), None, "{seed}");
        }
    }
}
