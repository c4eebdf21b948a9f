mod files;
mod rules;
mod saves;

use std::path::Path;
use std::sync::Arc;

use super::{Campaign, Run, Seats};
use crate::files::{Casualty, Company, Killer, Limit, Met, Playable, Story, Text, either};
use crate::table::Dice;

/// A small campaign, with its level beside it.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/2");

fn sample_text() -> String {
    std::fs::read_to_string(Path::new(SAMPLES).join("campaign.ron")).unwrap()
}

fn beside_the_sample(ron: &str) -> Text {
    Text::new(format!("{SAMPLES}/campaign.ron"), ron, Limit::SMALL).unwrap()
}

fn sample() -> Arc<Campaign> {
    Campaign::parse(&beside_the_sample(&sample_text())).unwrap()
}

fn computers(run: &Run) -> Seats {
    match run.file().game {
        super::Mode::Horde => Seats::Horde(crate::horde::Setup {
            defender: crate::horde::Seat::Hold,
            ..Default::default()
        }),
        super::Mode::Dogfight => Seats::Dogfight(Default::default()),
    }
}

/// A battle that has begun, and whose result a test writes.
struct Result {
    story: Story,
}

impl Result {
    fn of(run: &mut Run, battle: usize, is_won: bool) -> Self {
        run.begin(battle).unwrap();
        let game = run.game(battle, &computers(run)).unwrap();
        let mut story = either!(game, game => game.story());
        (story.winner, story.rounds) = (Some(usize::from(!is_won)), 6);
        let cast = run.cast(battle).into_iter().flatten();
        story.company = Vec::from_iter(cast.map(|post| Company {
            name: run.roster()[post].name.clone(),
            size: 1,
        }));
        Self { story }
    }

    fn loss(mut self, side: usize, name: &str, by: &str) -> Self {
        self.story.casualties.push(Casualty {
            round: 3,
            side,
            name: name.into(),
            species: "Ship".into(),
            at: Default::default(),
            by: Some(Killer {
                name: by.into(),
                species: "Ship".into(),
            }),
            cause: "Enemy fire".into(),
            fled: false,
        });
        self
    }

    fn bonus(mut self, name: &str) -> Self {
        self.story.met.push(Met {
            round: 3,
            name: name.into(),
            is_bonus: true,
        });
        self
    }

    fn count(self, run: &mut Run, faces: &[u8]) {
        let mut dice = Dice::new(1);
        dice.script(faces.iter().copied());
        run.conclude_with(&self.story, false, dice);
    }
}
