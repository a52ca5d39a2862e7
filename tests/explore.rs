//! `downstage explore`, run as a user would.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Files in a folder of their own, in which ` | ` parts the lines.
struct Story {
    folder: PathBuf,
    files: Vec<&'static str>,
}

fn story(lines: &str) -> Story {
    Story::of(&[("a.scene", lines)])
}

impl Story {
    fn of(files: &[(&'static str, &str)]) -> Self {
        let test = std::thread::current().name().unwrap().to_owned();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("explore").join(test);
        std::fs::create_dir_all(&folder).unwrap();
        for (name, lines) in files {
            std::fs::write(folder.join(name), lines.replace(" | ", "\n")).unwrap();
        }
        Self { folder, files: files.iter().map(|(name, _)| *name).collect() }
    }

    /// The exit status, the standard output and the standard error.
    fn downstage(&self, verb: &str, flags: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
        command.current_dir(&self.folder).arg(verb).args(&self.files);
        let output = command.args(flags.split_whitespace()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    /// The exit status and the lines of output. Each fault is checked against `run`.
    fn explore(&self, flags: &str) -> (i32, Vec<String>) {
        let (status, out, err) = self.downstage("explore", flags);
        assert!(!out.is_empty(), "{err}");
        let lines: Vec<_> = out.lines().filter(|it| !it.is_empty()).map(str::to_owned).collect();
        for pair in lines.windows(2).filter(|pair| pair[0].contains(") failed: ")) {
            let way = pair[1].replace("before any choice", "");
            let (status, _, err) = self.downstage("run", &format!("{flags} {way}"));
            assert!(status == 1 && err.contains(&pair[0]), "{pair:?} is not in {err}");
        }
        (status, lines)
    }

    /// The way to each fault and endless wait, after the number of its line.
    fn ways(&self, flags: &str) -> Vec<String> {
        let (_, lines) = self.explore(flags);
        let is_broken = |line: &str| line.contains(") failed: ") || line.contains("waits forever");
        let found = lines.windows(2).filter(|pair| is_broken(&pair[0])).map(|pair| {
            let number = pair[0].split([':', ')']).nth(1).unwrap();
            format!("{number} {}", pair[1].trim())
        });
        found.collect()
    }

    fn run(&self, flags: &str) -> Value {
        let (_, out, err) = self.downstage("run", &format!("--json {flags}"));
        serde_json::from_str(&out).expect(&err)
    }
}

const FAULT: &str = "assert false";
const PAUSE: &str = r#"choice | option "Go on." | end"#;

#[test]
fn a_sound_story_passes_and_its_unreached_lines_are_ranges_by_file() {
    let main = r#"script main | choice | option "A" | set a 1 | option "B" if false | set a 2 | set a 3
        end | if a == 5 | goto out | end | call other | out: | stop | set a 4"#;
    let other = "script other | wait 1s | script unused | wait 1s | # a comment | wait 2s";
    let (status, lines) = Story::of(&[("a.scene", main), ("b.scene", other)]).explore("");
    let summary = "played 2 paths through 1 state: 0 faults, 0 endless waits";
    assert_eq!(lines, ["never reached:", "  a.scene: 6-7, 10, 15", "  b.scene: 4-6", summary]);
    assert_eq!(status, 0);
}

#[test]
fn each_fault_is_shown_once_by_its_shortest_way() {
    let story = story(&format!(
        r#"loop | choice | option "Key" | set key true | option "Door" | if key | {FAULT} | end
        option "Cellar" if key | choice | option "Back" | option "Down" | {FAULT} | end | end | end"#
    ));
    assert_eq!(story.ways(""), ["7 --choose 1,2", "13 --choose 1,3,2"]);
    assert_eq!(story.explore("").0, 1);
}

#[test]
fn a_menu_that_loops_is_finite() {
    let story = story(
        r#"moveto Ada 1 1 | loop | choice Ada "Well?" | option "Walk" | walkto Ada 3 1 | walkto Ada 1 1
        option "Again" | remove Ada | spawn Ada 1 1 | option "Bye" | stop | end | end"#,
    );
    let summary = "played 7 paths through 2 states: 0 faults, 0 endless waits";
    assert_eq!(story.explore(""), (0, vec![summary.to_owned()]));
}

#[test]
fn a_menu_is_finite_beside_a_patrol_a_player_and_triggers() {
    let story = story(
        r#"actor Wren player at 1 1 | actor Guard at 3 3 | area porch 8 8 1 1 | item bun at 9 9
        on enter porch hello | script main | pilot Guard patrol
        loop | choice "Well?" | option "Stay" | end | end
        script patrol | loop | movetox 64 | movetox 48 | end | script hello | wait 1s"#,
    );
    assert_eq!(story.explore("").0, 0);
}

#[test]
fn a_routine_makes_new_states_only_if_something_can_notice_it() {
    let with = |extra: &str| {
        story(&format!(
            r#"actor Cook at 1 1 speed 37 | actor Cat at 5 5 | script main | pilot Cook work | pilot Cat nap
            loop | choice "Well?" | option "Stay" | end | {extra} | end
            script work | loop | walkto self 7 2 | wait 1.013s | emote self ! | walkto self 1 1 | end
            script nap | loop | wait 7.77s | jump self | end"#
        ))
    };
    let (status, lines) = with("").explore("");
    assert_eq!(status, 0);
    assert!(lines[2].starts_with("played 2 paths through 1 state"), "{lines:?}");
    let ways = with("assert x(Cook) < 6").ways("");
    assert!(ways.len() == 1 && ways[0].contains("--choose 1,1"), "{ways:?}");
}

#[test]
fn a_menu_with_no_way_out_is_listed() {
    let with = |last: &str| {
        let inner = format!(r#"loop | choice | option "x" | option "y" | {last} | end | end"#);
        story(&format!(r#"choice | option "a" | option "b" | {inner} | end"#)).explore("")
    };
    let (status, lines) = with("wait 1s");
    assert_eq!(status, 0);
    assert_eq!(lines[..2], ["no answers lead out of the menus from here on:", "  --choose 2"]);
    assert!(with("break").1[0].starts_with("played"));
}

/// Both options come to one question, and only the second has done what then leads to the fault.
#[test]
fn states_that_a_script_can_tell_apart_are_not_merged() {
    let cast = r#"map room | row "..." | end | map yard | row "..." | end
        actor A at 0 0 | actor B | door Gate at 9 9"#;
    let is_slow = "first | do | walkto A 2 0 | set quick true | end | wait 1s | end | if not quick";
    let is_blocked = "walkto A 2 0 | if x(A) < 2";
    let cases = [
        ("set v 1", "set v 2", "if v == 2"),
        ("", "give A key", "if A has key"),
        ("", "setflag A angry", "if A is angry"),
        ("", "moveto A 1 0", "if x(A) > 0"),
        ("", "face A east", "movepix A 8 | if x(A) > 0"),
        ("", "setspeed A 1", is_slow),
        ("", "settile 1 0 1 true", is_blocked),
        ("", "changemap yard", "if A on yard"),
        ("", "random v 1 9 | set v 0", "random v 1 1000000 | if v != FIRST"),
        ("start fuse 9s", "start fuse 4s", "wait 3s | if bang"),
        ("start echo 1", "start echo 2", "emit go | wait 1s | if heard == 2"),
        ("call later 1", "call later 2", "wait 9s | if v == 2"),
        ("", "call greet | set v 0", "call greet | if v == 0"),
        ("start glide 8", "start glide 16", "wait 9s | if x(A) == 1"),
    ];
    let first = story("random v 1 1000000").run("")["vars"]["v"].to_string();
    for (one, other, test) in cases {
        let test = test.replace("FIRST", &first);
        let story = story(&format!(
            r#"{cast} | script main | set v 0 | choice | option "1" | {one} | option "2" | {other} | end
            {PAUSE} | {test} | {FAULT} | end
            script fuse time | wait time | set bang true
            script echo word | waitfor go | set heard word
            script greet | once | set v 1 | end
            script later n | timedscript "Set(v, n)" 5s
            script glide to | together | slide A to 0 5s | set to 0 | end"#
        ));
        let ways = story.ways("");
        assert!(ways.len() == 1 && ways[0].ends_with(" --choose 2,1"), "{other}: {ways:?}");
    }
}

#[test]
fn a_question_is_told_apart_by_its_caller_and_its_turn() {
    let story = story(&format!(
        r#"script main | choice | option "1" | call ask | option "2" | repeat 3 | call ask | end
        {FAULT} | end | script ask | {PAUSE}"#
    ));
    assert_eq!(story.ways(""), ["9 --choose 2,1,1,1"]);
}

#[test]
fn a_question_that_is_cut_short_still_uses_up_an_answer() {
    let story = story(&format!(
        r#"first | {PAUSE} | set v 0 | end | choice | option "1" | option "2" | {FAULT} | end"#
    ));
    assert_eq!(story.ways(""), ["10 --choose 1,2"]);
}

#[test]
fn a_wide_search_finds_its_one_broken_path_and_every_line() {
    let step = r#"choice | option "0" | set n = n * 2 | option "1" | set n = n * 2 + 1 | end"#;
    let story = story(&format!(
        "set n 0 | repeat 8 | {step} | end | if n == 178 | {FAULT} | else if n == 255 | wait 1s | end"
    ));
    let (status, lines) = story.explore("");
    let summary = "played 511 paths through 255 states: 1 fault, 0 endless waits";
    assert_eq!(
        (status, &lines[1..]),
        (1, &["  --choose 2,1,2,2,1,1,2,1", summary].map(String::from)[..])
    );
}

#[test]
fn a_door_that_was_opened_is_another_state() {
    let story = story(&format!(
        r#"map room | row "..." | end | actor A at 0 0 | door Gate at 1 0 | script main
        choice | option "1" | open Gate | option "2" | end | {PAUSE}"#
    ));
    let summary = "played 5 paths through 3 states: 0 faults, 0 endless waits";
    assert_eq!(story.explore("").1, [summary]);
}

#[test]
fn a_wait_that_nothing_ends_is_endless_even_beside_a_busy_pilot() {
    let story = story(
        r#"script main | moveto G 1 1 | pilot G patrol | choice | option "Ring" | start ring
        option "Do not" | end | call listen
        script listen | waitfor bell | script ring | wait 900s | emit bell
        script patrol | loop | wait 9s | add turns 1 | end"#,
    );
    let (status, lines) = story.explore("");
    let message = "`listen` (a.scene:11) waits forever: nothing ends this `waitfor`";
    assert_eq!((status, &lines[0][..], &lines[1][..]), (1, message, "  --choose 2"));
    assert_eq!(story.ways("").len(), 1);
    assert_eq!(story.run("--choose 2")["stopped"], "time");
}

#[test]
fn conditions_flags_and_verbs_that_never_end_are_endless_waits() {
    for line in ["wait until never > 1", "wait A ready", "follow A B", "sparkle A"] {
        let story = story(&format!("moveto A 1 1 | moveto B 2 1 | set never 0 | {line}"));
        assert_eq!(story.ways("--patience 20"), ["4 before any choice"], "{line}");
    }
}

#[test]
fn a_started_script_is_stuck_only_if_no_path_lets_it_go_on() {
    let story = story(
        r#"script main | start chime | start ghost | choice | option "1" | option "2" | emit bell | end
        script chime | loop | waitfor bell | add rings 1 | end
        script ghost | waitfor midnight | add hauntings 1"#,
    );
    assert_eq!(story.ways(""), ["15 --choose 1 --for 1"]);
}

#[test]
fn a_loop_that_turns_a_few_times_and_then_sticks_is_an_endless_wait() {
    let story = story(
        "script main | start ring | repeat 4 | waitfor bell | end
        script ring | repeat 3 | wait 2s | emit bell | end",
    );
    assert_eq!(story.ways(""), ["4 before any choice"]);
}

#[test]
fn a_loop_is_no_endless_wait() {
    let (status, lines) = story("loop | wait 1s | add turns 1 | end").explore("");
    let note = "  `main` (a.scene:2) was still looping when `--patience` ran out";
    assert_eq!((status, &lines[..2]), (0, &["not tried:".to_owned(), note.to_owned()][..]));
}

#[test]
fn what_only_a_player_or_the_game_can_do_is_listed_and_is_no_failure() {
    let story = story(
        r#"actor Wren player at 1 1 | actor Baker at 5 5 | on talk Baker greet | script main
        choice | option "1" | waitbutton | option "2" | handover battle | option "3" | waitfor fed
        end | set done true | script greet | emit fed"#,
    );
    let expected = [
        "not tried:",
        "  `greet` (a.scene:3) is a handler that no choice sets off",
        "  `main` (a.scene:7) waits for a button",
        "  `main` (a.scene:9) hands over to the game",
        "  `main` (a.scene:11) waits for something that the player may do",
        "never reached, though what was not tried may lead there:",
        "  a.scene: 13-15",
        "played 4 paths through 1 state: 0 faults, 0 endless waits",
    ];
    assert_eq!(story.explore("--patience 5"), (0, expected.map(str::to_owned).to_vec()));
}

#[test]
fn a_player_who_is_locked_out_cannot_end_a_wait() {
    let story = story("actor Wren player at 1 1 | script main | lock | waitfor fed");
    assert_eq!(story.ways("--patience 5"), ["4 before any choice"]);
}

#[test]
fn a_fault_past_where_run_stops_by_itself_comes_with_for() {
    let after_end = format!("script main | start late | script late | {PAUSE} | {FAULT}");
    assert_eq!(story(&after_end).ways(""), ["7 --choose 1 --for 1"]);
    assert_eq!(story(&format!("wait 700.5s | {FAULT}")).ways(""), ["2 --for 701"]);
    let past_button = format!("first | waitbutton | wait 2.5s | end | {FAULT}");
    assert_eq!(story(&past_button).ways(""), ["5 --for 3"]);
}

#[test]
fn a_worlds_code_is_followed_and_its_idle_triggers_are_listed() {
    let world = r#"<World> | <Player><Position x="0" y="0"/></Player>
        <TriggerArea Id="near" OnEnter="Set(near, true)"><Area x="32" y="0" w="16" h="16"/></TriggerArea>
        <TriggerArea Id="far" OnEnter="Set(far, true)"><Area x="320" y="0" w="16" h="16"/></TriggerArea>
        </World>"#;
    let scene = format!(
        r#"choice | option "Stay" | option "Go" | walkto player 4 0 | end | if near | {FAULT} | end"#
    );
    let story = Story::of(&[("a.scene", &scene), ("w.xml", world)]);
    assert_eq!(story.ways(""), ["7 --choose 2"]);
    let note = "  `far.OnEnter` (w.xml:4) is a handler that no choice sets off";
    assert_eq!(story.explore("").1[2..4], ["not tried:", note]);
}

#[test]
fn at_a_limit_it_says_that_it_did_not_finish_and_lists_no_lines() {
    let story = story(r#"loop | choice | option "More" | add gold 1 | end | end | set done true"#);
    let expected = [
        "played 5 paths through 5 states: 0 faults, 0 endless waits",
        "did not finish: it stopped at `--budget 5`, on paths of 5 choices",
    ];
    assert_eq!(story.explore("--budget 5"), (3, expected.map(str::to_owned).to_vec()));
    let (status, lines) = story.explore("--time-limit 0.1");
    assert!(status == 3 && lines[1].contains("`--time-limit 0.1`"), "{lines:?}");
    assert_eq!(story.downstage("explore", "--budget 0").0, 2);
}

#[test]
fn a_fault_fails_a_search_that_did_not_finish() {
    let story = story(&format!(
        r#"loop | choice | option "1" | add n 1 | option "2" | {FAULT} | end | end"#
    ));
    let (status, out, _) = story.downstage("explore", "--budget 9");
    assert!(status == 1 && out.contains("--choose 2\n") && out.contains("did not finish"), "{out}");
}

#[test]
fn it_takes_the_script_the_seed_and_variables() {
    let story = story(&format!(
        "script main | set gold 0 | script shop | if gold > 5 | {FAULT} | end
        script dice | random roll 1 2 | if roll == 2 | {FAULT} | end"
    ));
    assert_eq!(story.ways("--script shop"), [""; 0]);
    assert_eq!(story.ways("--script shop --set gold=9"), ["5 before any choice"]);
    let counts = (0..6).map(|seed| story.ways(&format!("--script dice --seed {seed}")).len());
    assert_eq!(counts.collect::<std::collections::BTreeSet<_>>(), [0, 1].into());
}

#[test]
fn a_warning_is_shown_with_its_way_and_is_no_failure() {
    let story =
        story(r#"moveto A 1 1 | choice | option "1" | option "2" | remove A | end | hide A"#);
    let (status, _, err) = story.downstage("explore", "");
    let warning = "`main` (a.scene:7) warns: `A` is not on the stage\n  --choose 2\n\n";
    assert_eq!((status, &err[..]), (0, warning));
}

#[test]
fn a_path_ends_at_endgame() {
    let (status, lines) = story(&format!("{PAUSE} | endgame | {FAULT}")).explore("");
    assert!(status == 0 && lines.iter().any(|line| line.contains("never reached")), "{lines:?}");
}
