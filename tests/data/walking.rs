//! Screenplays that walk past doors.

use crate::reading::*;

const PLAYER: &str = r#"<Player><Position x="16" y="32"/></Player>"#;
const GATE: &str = r#"<Id>gate</Id><ClosedCollisionArea x="64" y="32" w="16" h="16"/>"#;

/// Walks the player through a wall that has a gate, and gives the log and the reports.
fn walk_past(door: &str, second_row: &str, first: &str) -> (String, Vec<String>) {
    let rows = ["....#...", second_row, "........", "....#..."].map(|row| format!("row {row:?}"));
    let rows = rows.join(" | ");
    let scene =
        format!("map a | {rows} | end | script main | {first} | walkto player 6 2 | mark 0");
    let world = format!("<Level>{PLAYER}{door}</Level>");
    let mut reading = Reading::of_files(&[("a.scene", &scene), ("a.xml", &world)]);
    reading.play("main").tick(5.0);
    assert_eq!(reading.at("player"), [96.0, 32.0]);
    (reading.log().rsplit(", ").next().unwrap().to_owned(), reading.reports())
}

#[test]
fn a_closed_door_is_walked_round_or_else_through_with_a_warning() {
    let door = format!("<Door>{GATE}</Door>");
    assert_eq!(walk_past(&door, "........", "wait 0s"), ("0@1.75".to_owned(), vec![]));
    assert_eq!(walk_past(&door, "........", "open gate"), ("0@1.25".to_owned(), vec![]));
    let (log, reports) = walk_past(&door, "....#...", "wait 0s");
    assert_eq!((&*log, reports.len()), ("0@1.25", 1));
    assert!(
        reports[0].contains("a.scene:9") && reports[0].contains("through `gate`"),
        "{reports:?}"
    );
}

#[test]
fn a_door_that_opens_by_itself_is_not_in_the_way() {
    let area = r#"<TriggerArea x="40" y="24" w="64" h="32"/>"#;
    let door = format!("<TriggeredDoor>{GATE}{area}</TriggeredDoor>");
    assert_eq!(walk_past(&door, "........", "wait 0s"), ("0@1.25".to_owned(), vec![]));
}
