//! Chances as the player reads them.

/// Nearer than this to 0 or 1 is the rounding error of a sum of chances.
const ROUNDING: f64 = 1e-13;

/// Never 0% or 100% for what is neither impossible nor certain.
pub fn percent(chance: f64) -> String {
    percent_to(chance, 0)
}

/// As `percent`, with this many decimal places.
pub fn percent_to(chance: f64, places: u8) -> String {
    let (step, places) = (0.1_f64.powi(places.into()), usize::from(places));
    match chance.abs() * 100.0 {
        rare if chance >= ROUNDING && rare <= step / 2.0 => format!("<{step:.places$}%"),
        likely if chance < 1.0 - ROUNDING && likely >= 100.0 - step / 2.0 => {
            format!(">{:.places$}%", 100.0 - step)
        }
        share => format!("{share:.places$}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_places_keep_the_same_promise() {
        let shares = [0.0, 0.0004, 0.25, 0.9996, 1.0].map(|share| percent_to(share, 1));
        assert_eq!(shares, ["0.0%", "<0.1%", "25.0%", ">99.9%", "100.0%"]);
    }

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
