//! Chances as the player reads them.

/// Nearer than this to 0 or 1 is the rounding error of a sum of chances.
const ROUNDING: f64 = 1e-13;

/// Never 0% or 100% for what is neither impossible nor certain.
pub fn percent(chance: f64) -> String {
    match chance {
        rare if (ROUNDING..=0.005).contains(&rare) => "<1%".to_owned(),
        likely if (0.995..1.0 - ROUNDING).contains(&likely) => ">99%".to_owned(),
        _ => format!("{:.0}%", chance.abs() * 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_certain_is_100_and_only_the_impossible_is_0() {
        let tenths: f64 = [0.1; 10].iter().sum();
        let chances = [
            -1e-17,
            0.0,
            1e-9,
            0.005,
            0.5,
            0.995,
            1.0 - 1e-9,
            tenths,
            1.0,
        ];
        assert_eq!(
            chances.map(percent),
            [
                "0%", "0%", "<1%", "<1%", "50%", ">99%", ">99%", "100%", "100%"
            ]
        );
    }
}
