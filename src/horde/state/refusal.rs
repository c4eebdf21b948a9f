//! Why an order is illegal, in the words that the player reads.

use super::Phase;
use crate::horde::formation::Obstruction;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over")]
    Over,
    #[error("The game is not waiting for that")]
    NotNow,
    #[error("Answer the question first")]
    Unanswered,
    #[error("That is not one of the answers")]
    NoSuchAnswer,
    #[error("That can only be done in the {} phase", .0.name())]
    WrongPhase(Phase),
    #[error("That is not on the board")]
    Gone,
    #[error("That is not a unit of the side whose turn it is")]
    NotYours,
    #[error("That is not an enemy")]
    NotAnEnemy,
    #[error("That is not a place on the board")]
    Nowhere,
    #[error("Every base must be wholly inside the deployment zone")]
    OutsideZone,
    #[error("There is no room for the unit there")]
    NoRoom,
    #[error("Each model must come on from the edge that its unit arrives by")]
    NotFromEdge,
    #[error("Call this round's wave first")]
    WaveUncalled,
    #[error("The flight does not pass over that unit")]
    NotFlownOver,
    #[error("The command names something that is not in this game")]
    Unknown,
    #[error("There is no way to get there")]
    NoWay,
    #[error("{0}")]
    Obstructed(#[from] Obstruction),
    #[error("{unit} must end in one chain, with gaps of 2\" at most")]
    Incoherent { unit: String },
    #[error("Its move left it out of coherency, so it can only run to close up")]
    MustCloseUp,
    #[error("That move needs a roll for difficult terrain first")]
    TerrainUnrolled,
    #[error("It has already rolled for difficult terrain")]
    TerrainRolled,
    #[error("No unit is being moved")]
    NothingMoved,
    #[error("Roll to run first")]
    RunUnrolled,
    #[error("Only a squad of ten with Combat Squads can split")]
    CannotSplit,
    #[error("Only an independent character can join or leave a unit")]
    NotIndependent,
    #[error("A character can only join other infantry")]
    CannotJoin,
    #[error("It is not with another unit")]
    NotJoined,
    #[error("Only a vehicle has a facing")]
    NoFacing,
    #[error("It is locked in a fight")]
    Locked,
    #[error("It is falling back")]
    FallingBack,
    #[error("It has gone to ground")]
    GoneToGround,
    #[error("It has only just regrouped")]
    Regrouped,
    #[error("It is immobilised")]
    Immobilised,
    #[error("It is stunned")]
    Stunned,
    #[error("It is swooping")]
    Swooping,
    #[error("It has only just arrived")]
    JustArrived,
    #[error("It is acting on instinct")]
    Instinct,
    #[error("It has already moved")]
    Moved,
    #[error("It has run this turn")]
    Ran,
    #[error("It has already fired")]
    Fired,
    #[error("It has already charged")]
    Charged,
    #[error("It was told to do nothing more this phase")]
    Passed,
    #[error("It fired rapid-fire or heavy weapons, so it cannot charge")]
    Braced,
    #[error("It can only charge the unit that it shot at")]
    ShotAnother,
    #[error("It has no such weapon")]
    NoWeapon,
    #[error("It cannot do that")]
    Unable,
    #[error("The target is locked in a fight")]
    TargetLocked,
    #[error("The target is swooping overhead")]
    TargetSwooping,
    #[error("The target cannot be seen")]
    Unseen,
    #[error("{distance:.1}\" is beyond the reach of {reach}\"")]
    OutOfRange { distance: f32, reach: f32 },
    #[error("The target is outside the gun's arc of fire")]
    OutOfArc,
    #[error("Blasts and templates cannot be snap fired")]
    NoSnapShot,
    #[error("The marker would touch a friend")]
    FriendUnderMarker,
    #[error("The template would touch none of the target")]
    NothingUnderTemplate,
    #[error("It cannot hurt that vehicle")]
    CannotHurt,
    #[error("There is no way into contact within 12\"")]
    NoContact,
    #[error("Nothing is in its reach")]
    NoTarget,
    #[error("It is inside a transport")]
    Aboard,
    #[error("It is not inside a transport")]
    NotAboard,
    #[error("That vehicle carries no passengers")]
    NoHold,
    #[error("That transport has passengers already")]
    Occupied,
    #[error("That transport cannot carry such models")]
    WrongCargo,
    #[error("It needs {needed} places, and the transport has {seats}")]
    TooMany { needed: usize, seats: u8 },
    #[error("Every model must get within 2\" of a door")]
    FarFromDoor,
    #[error("The transport has moved more than 6\"")]
    TooFast,
    #[error("It has just got out of a transport")]
    JustOut,
    #[error("It has stopped for this turn")]
    Halted,
    #[error("The transport has no fire points")]
    NoFirePoints,
    #[error("It has used that already")]
    UsedUp,
    #[error("Roll for its rokkit packs first")]
    PacksUnrolled,
    #[error("No enemy is in the tank's way")]
    NobodyInTheWay,
    #[error("Orders come first, before any other unit fires or runs")]
    OrdersFirst,
    #[error("That officer has no more orders to give")]
    NoOrdersLeft,
    #[error("Only a senior officer gives that order")]
    TooJunior,
    #[error("That unit takes no orders, or has had one")]
    TakesNoOrder,
    #[error("Only squads with Combined Squads can join, up to 50 models")]
    CannotCombine,
    #[error("It cannot be called in the first round")]
    TooEarly,
    #[error("It is fixed where it stands")]
    Fixed,
    #[error("The mission has placed it, so it starts there")]
    Placed,
    #[error("That cannot be chosen: {0}")]
    Unoffered(&'static str),
}

/// The first refusal whose condition holds.
pub fn refuse_if<const N: usize>(reasons: [(bool, Refusal); N]) -> Result<(), Refusal> {
    reasons
        .into_iter()
        .find(|reason| reason.0)
        .map_or(Ok(()), |reason| Err(reason.1))
}
