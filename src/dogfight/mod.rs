//! The dogfight: the rules, the cards and the pilots. Lengths are millimetres.
