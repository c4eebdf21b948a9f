//! The `sight` command.

use serde_json::json;

use crate::program::Folder;

#[test]
fn sight_says_what_is_seen_how_much_is_hidden_and_the_cover() {
    let folder = Folder::new();
    let look = |from: &str, to: &str| {
        let answer = folder.json(&format!("sight last-stand --from {from} --to {to}"));
        json!([
            answer["visible"],
            answer["hidden"] == 1.0,
            answer["cover"],
            answer["behind"]
        ])
    };
    let edge = "tactical@3.75,5.5,2";
    assert_eq!(
        look(edge, "warrior@3.75,13.04,0"),
        json!([false, true, 4, "the wall"])
    );
    assert_eq!(
        look(edge, "carnifex@3.75,13.44,0"),
        json!([true, false, 4, "the wall"])
    );
    assert_eq!(
        look("tactical@-12,-9,0", "termagant@-12,0,0"),
        json!([true, false, 5, null])
    );
    assert_eq!(
        look("tactical@0,0,0", "termagant@2,2,0"),
        json!([true, false, null, null])
    );
    assert_eq!(
        look("tactical@0,2,2", "termagant@0,2,0"),
        json!([false, true, 4, "floor 3 of the ruin"])
    );
}

#[test]
fn sight_names_what_is_wrong_with_a_question() {
    let folder = Folder::new();
    for (level, from, status, cause) in [
        ("last-stand", "tactical@5,0,2", 1, "no floor"),
        ("last-stand", "tactical@30,0,0", 1, "on the board"),
        ("last-stand", "tacticle@0,0,0", 1, "tactical"),
        ("training-sim", "tactical@0,0,0", 1, "dogfight"),
        ("last-stand", "tactical@0,0", 2, "PROFILE@X,Y,FLOOR"),
        ("last-stand", "tactical@nan,0,0", 2, "inches"),
    ] {
        folder.assert_refused(
            &format!("sight {level} --from {from} --to scout@9,9,0"),
            status,
            cause,
        );
    }
}
