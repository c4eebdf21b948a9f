//! The table cannot drift from the rules: after each step it is made to match them.

use bevy::prelude::*;

use super::{Animator, show_overview};
use crate::app::board::{Callout, Effect, Scenery};
use crate::app::horde::{HordeSession, banner, takes_orders};
use crate::horde::Side;

/// Makes the entities match the game, once a step has been shown.
pub fn settle(
    mut session: ResMut<HordeSession>,
    mut animator: Animator,
    mut scenery: ResMut<Scenery>,
    in_motion: Query<Entity, Or<(With<Effect>, With<Callout>)>>,
) {
    let Some(jumped) = session.settle() else {
        return;
    };
    let game = session.game();
    if jumped {
        for entity in &in_motion {
            animator.miniatures.commands.entity(entity).try_despawn();
        }
        (*animator.animation, *animator.director) = default();
        show_overview(&mut animator.viewport, &animator.preferences, game);
    }
    if takes_orders(game)
        && game.side() == Side::Attacker
        && !std::mem::replace(&mut animator.animation.is_handed_back, true)
    {
        animator.animation.orders.clear();
        show_overview(&mut animator.viewport, &animator.preferences, game);
    }
    let animation = &mut animator.animation;
    animation.status = banner::status(game);
    animation.settled = Some(game.clone());
    animation.settle_duels(game);
    let mut wanted = Scenery::horde(
        game.terrain().size(),
        game.level().file.mat.as_ref(),
        game.terrain().pieces(),
    );
    (wanted.floor, wanted.cuts) = (scenery.floor, scenery.cuts.clone());
    scenery.set_if_neq(wanted);
    animator.miniatures.match_game(game, jumped);
}
