//! The files in `assets/art`, each with its name. A new drawing needs only its word here.

macro_rules! embed {
    ($($folder:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($((
            concat!($folder, "/", $name),
            include_str!(concat!("../../../assets/art/", $folder, "/", $name, ".svg")),
        ),)*)*]
    };
}

pub const DRAWINGS: &[(&str, &str)] = embed! {
    "horde": [
        "captain", "tactical", "sergeant", "scout", "scout-sergeant", "terminator",
        "terminator-sergeant", "dreadnought", "termagant", "hormagaunt", "genestealer", "ymgarl",
        "hive-guard", "biovore", "spore-mine", "lictor", "warrior", "prime", "venomthrope",
        "zoanthrope", "tyrant-guard", "carnifex", "harpy", "tervigon", "tyrant", "swarmlord",
        "trygon", "trygon-prime", "ork-boy", "unknown",
        "chaplain", "librarian", "techmarine", "assault-marine", "sternguard", "vanguard",
        "apothecary", "standard-bearer", "assault-terminator", "venerable", "ironclad", "rhino",
        "razorback", "predator", "vindicator", "whirlwind", "land-raider", "chimera", "hellhound",
        "basilisk", "leman-russ", "demolisher", "trukk", "battlewagon", "guardsman",
        "guard-sergeant", "guard-veteran", "conscript", "storm-trooper", "platoon-commander",
        "company-commander", "commissar", "lord-commissar", "ratling", "ogryn", "weapon-team",
        "scout-sentinel", "armoured-sentinel", "nob", "warboss", "big-mek", "painboy", "meganob",
        "gretchin", "runtherd", "loota", "burna-boy", "tankbusta", "kommando", "stormboy",
        "warbiker", "deffkopta", "killa-kan", "deff-dread", "necron-warrior", "immortal",
        "flayed-one", "lychguard", "necron-lord", "overlord", "destroyer", "heavy-destroyer",
        "scarabs", "wraith", "spyder", "beacon", "turret", "crawler", "survivor", "nest",
        "obelisk",
    ],
    "dogfight": [
        "aggressor", "alphaclassstarwing", "arc-bullseye", "arc-rear", "arc-turret", "arc-wide",
        "arc170", "attackshuttle", "auzituckgunship", "awing", "base-large", "base-small",
        "bomblet", "bsf17bomber", "bwing", "cluster-mine", "conner-net", "ewing", "firespray31",
        "g1astarfighter", "hwk290", "ion-bomb", "jumpmaster5000", "kihraxzfighter", "kwing",
        "lambdaclassshuttle", "lancerclasspursuitcraft", "m12lkimogilafighter", "m3ainterceptor",
        "protectoratestarfighter", "proton-bomb", "proximity-mine", "quadjumper", "scurrgh6bomber",
        "seismic-charge", "sheathipedeclassshuttle", "starviper", "t70xwing", "thermal-detonator",
        "tieadvanced", "tieadvprototype", "tieaggressor", "tiebomber", "tiedefender", "tiefighter",
        "tiefofighter", "tieinterceptor", "tiephantom", "tiepunisher", "tiereaper", "tiesffighter",
        "tiesilencer", "tiestriker", "upsilonclassshuttle", "uwing", "vcx100", "vt49decimator",
        "xwing", "yt1300", "yt2400", "yv666", "ywing", "z95headhunter",
        "beacon", "container", "satellite", "shuttle", "turret",
    ],
    "effects": [
        "tracer", "bolt", "torpedo", "muzzle-flash", "flame", "blast", "explosion", "smoke",
        "splat", "scorch", "slash", "shield-flash", "psychic", "glow", "ring", "outline",
        "outline-large", "shell", "slug", "beam", "grenade", "canister", "beetle", "worms", "glob",
        "spike", "spore", "hook", "pod", "stingers", "lightning", "orb", "missile", "ion", "blade",
        "saw", "cleaver", "fist", "pincer", "talons", "scythes", "whip", "bonesword", "sabres",
        "tendrils", "shock", "knock", "spark", "splash", "shrapnel", "thorns", "spores",
        "discharge", "save-armour", "save-cover", "save-ward", "burn", "debris",
    ],
    "tokens": [
        "focus", "evade", "stress", "lock", "ion", "shield", "hull", "crit", "card", "cloak",
        "disabled", "tractor", "jam", "reinforce-fore", "reinforce-aft", "condition",
        "order", "shaken", "stunned", "immobilised", "smoke",
    ],
    "dice": [
        "attack-hit", "attack-crit", "attack-focus", "attack-blank", "defence-evade",
        "defence-focus", "defence-blank", "blue-evade", "blue-focus", "blue-blank",
    ],
    "terrain": ["tank", "scrap"],
    "menu": ["emblem"],
};

/// What a miniature can hold or wear. None is a drawing by itself.
pub const ARMS: &[(&str, &str)] = embed! {
    "arms": [
        "bolter", "bolt-pistol", "chainsword", "power-sword", "storm-bolter", "power-fist",
        "slugga", "choppa", "blade", "dreadnought-fist", "flamer", "heavy-flamer", "meltagun",
        "multi-melta", "plasma-pistol", "plasma-gun", "plasma-cannon", "heavy-bolter", "lascannon",
        "autocannon", "assault-cannon", "multi-laser", "missile-launcher", "mortar", "sniper-rifle",
        "shotgun", "lasgun", "laspistol", "hot-shot-lasgun", "grenade-launcher", "ripper-gun",
        "combi-flamer", "combi-melta", "combi-plasma", "cyclone", "hunter-killer", "shoota",
        "big-shoota", "dakkagun", "rokkit", "deffgun", "burna", "skorcha", "grotzooka", "blasta",
        "power-klaw", "big-choppa", "bosspole", "gauss-flayer", "gauss-blaster", "tesla-carbine",
        "gauss-cannon", "heavy-gauss-cannon", "particle-beamer", "staff-of-light", "warscythe",
        "force-sword", "power-axe", "force-axe", "power-maul", "force-staff", "relic-blade",
        "lightning-claw", "thunder-hammer", "chainfist", "storm-shield", "seismic-hammer",
        "servo-arm", "jump-pack", "vox", "dozer-blade",
    ],
};

/// The paints and parts that miniatures and arms have in common.
pub const SHARED: &str = include_str!("../../../assets/art/shared.svg");
