//! Plays `examples/village`, and follows `docs/adventure.md`, through the command as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use serde_json::{Value, json};

const VILLAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village");
const TUTORIAL: &str = include_str!("../docs/adventure.md");

/// Runs the command in a folder, and returns its output. It must succeed with no warning.
fn downstage(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && errors.is_empty(), "downstage {arguments}\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// What `run` says of a game in which nothing went wrong.
fn run(folder: &Path, arguments: &str) -> Value {
    let output = downstage(folder, &format!("run {arguments} --json"));
    let game: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(game["reports"], json!([]));
    assert_eq!(game.get("blocked"), None);
    game
}

fn events<'a>(game: &'a Value, verb: &'a str) -> impl Iterator<Item = &'a Value> {
    game["events"].as_array().unwrap().iter().filter(move |event| event["verb"] == verb)
}

/// The scripts in which someone spoke, in their order.
fn conversations(game: &Value) -> Vec<&str> {
    let lines = events(game, "talk");
    let mut scripts: Vec<_> = lines.map(|line| line["script"].as_str().unwrap()).collect();
    scripts.dedup();
    scripts
}

#[test]
fn the_walkthrough_finishes_the_village_at_any_frame_rate() {
    let play = |fps: u32| {
        run(VILLAGE.as_ref(), &format!("adventure.scene --input walkthrough.input --fps {fps}"))
    };
    let (game, slow_game) = thread::scope(|scope| {
        let slow = scope.spawn(|| play(7));
        (play(60), slow.join().unwrap())
    });

    let story = [
        "opening",
        "osgood_confesses",
        "try_duchess",
        "barnaby_on_geese",
        "find_egg",
        "maud_gives_recipe",
        "hazel_names_price",
        "find_egg",
        "pip_asks_riddle",
        "mayor_confesses",
        "barnaby_confesses",
        "tell_the_bees",
        "bake_the_bun",
        "bribe_duchess",
        "hatch",
        "unlock_gate",
        "light_the_beacon",
        "ship_comes_in",
        "reunion",
        "morning_after",
        "mum_afterwards",
    ];
    assert_eq!(conversations(&game), story);
    assert_eq!((&game["stopped"], &game["endgame"]), (&json!("ended"), &json!(true)));
    assert_eq!(game["vars"]["mum_is_home"], true);
    assert_eq!(game["actors"]["Wren"]["items"]["plum"], 3);
    for verb in ["picture", "credits", "endgame"] {
        assert_eq!(events(&game, verb).count(), 1, "{verb}");
    }
    for actor in ["Maud", "Mum", "Gosling"] {
        assert_eq!(game["actors"][actor]["map"], "bakery", "{actor}");
    }
    for (key, value) in game.as_object().unwrap() {
        assert!(slow_game[key] == *value, "`{key}` differs at 7 fps");
    }
}

#[test]
fn the_village_is_whole_in_german_and_osgood_tells_his_story_in_ink() {
    let checked = downstage(VILLAGE.as_ref(), "check adventure.scene --lang de.po");
    assert!(checked.starts_with("de.po: 0 missing") && checked.lines().count() == 2, "{checked}");
    for (flags, farewell) in [("", "She'll see it"), ("--lang de.po", "Sie wird es sehen")] {
        let arguments = format!("adventure.scene --script osgood_waits --choose 1,2,2 {flags}");
        let game = run(VILLAGE.as_ref(), &arguments);
        let last = game["dialogue"].as_array().unwrap().last().unwrap();
        assert!(
            last["speaker"] == "Osgood" && last["text"].as_str().unwrap().starts_with(farewell)
        );
        assert_eq!(game["vars"]["knows_of_the_storm"], true);
    }
}

/// The code blocks of one language in a part of the tutorial.
fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).map(str::trim_start).collect()
}

/// A new folder with what the tutorial says to copy.
fn tutorial_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("adventure");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    for name in ["art", "sound"] {
        fs::create_dir_all(folder.join(name)).unwrap();
        for entry in fs::read_dir(Path::new(VILLAGE).join(name)).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.join(name).join(entry.file_name())).unwrap();
        }
    }
    for name in ["village.tsx", "bakery.tmx", "green.tmx"] {
        fs::copy(Path::new(VILLAGE).join(name), folder.join(name)).unwrap();
    }
    folder
}

#[test]
fn each_step_of_the_tutorial_runs_and_its_quest_can_be_won() {
    let folder = tutorial_folder();
    let steps: Vec<_> = TUTORIAL.split("\n## ").skip(1).collect();
    let [building @ .., testing, _] = &steps[..] else { panic!("the tutorial has no steps") };
    assert_eq!(building.len(), 5);

    let mut screenplay = String::new();
    let mut files = "";
    for step in building {
        for block in blocks(step, "scene") {
            if block.starts_with("# At the top") {
                screenplay.insert_str(0, block);
            } else {
                screenplay.push_str(block);
            }
        }
        if let Some((_, command)) = step.split_once("`downstage play ") {
            files = command.split('`').next().unwrap();
        }
        fs::write(folder.join("game.scene"), &screenplay).unwrap();
        run(&folder, &format!("{files} --for 12"));
    }

    fs::write(folder.join("quest.input"), blocks(testing, "input")[0]).unwrap();
    let arguments = blocks(testing, "sh")[0].strip_prefix("downstage run ").unwrap();
    let game = run(&folder, arguments);
    assert_eq!(conversations(&game), ["thank"]);
    assert_eq!(game["vars"], json!({"delivered": true}));
    assert_eq!(game["map"], "bakery");
    assert_eq!(game["stopped"], "ended");
}
