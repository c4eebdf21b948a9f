//! The table cannot drift from the rules: after each step it is made to match them.

use bevy::prelude::*;

use super::flight::LaidTemplate;
use super::{Animation, Animator, show_overview};
use crate::app::board::{Callout, Effect, Scenery};
use crate::app::dogfight::DogfightSession;
use crate::app::dogfight::starships::{BombToken, Starship};
use crate::dogfight::Phase;

type InMotion = Or<(With<Effect>, With<Callout>, With<LaidTemplate>)>;

/// Makes the entities match the game, once a step has been shown.
pub fn settle(
    mut session: ResMut<DogfightSession>,
    mut animator: Animator,
    mut scenery: ResMut<Scenery>,
    in_motion: Query<Entity, InMotion>,
) {
    let Some(jumped) = session.settle() else {
        return;
    };
    let battle = session.game().battle();
    if jumped {
        for entity in &in_motion {
            animator.starships.commands.entity(entity).try_despawn();
        }
        *animator.animation = Animation::resuming(battle);
        if battle.phase != Phase::Deployment {
            show_overview(
                &mut animator.viewport,
                &animator.preferences,
                session.game(),
            );
        }
    }
    let rocks = battle
        .asteroids
        .iter()
        .map(|rock| (rock.outline().to_vec(), rock.is_debris));
    scenery.set_if_neq(Scenery::dogfight(battle.board(), rocks));
    animator.animation.phase = Some(battle.phase);
    animator.starships.match_game(battle);
}

/// Clears the table when a game goes, or gives way to another.
pub fn clear(
    _: On<Discard, DogfightSession>,
    mut commands: Commands,
    mut scenery: ResMut<Scenery>,
    mut animation: ResMut<Animation>,
    pieces: Query<Entity, Or<(With<Starship>, With<BombToken>, InMotion)>>,
) {
    pieces
        .iter()
        .for_each(|entity| commands.entity(entity).try_despawn());
    (*scenery, *animation) = default();
}
