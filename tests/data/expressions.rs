//! Expressions, wherever they may stand.

use downstage::stage::Value;

use crate::reading::*;

/// What each expression gives, or else the one report.
fn value_of(expression: &str) -> String {
    let mut reading = Reading::new(&format!(
        "actor Ada at 3 1.5 | give Ada coin 4 | set six 6 | set half 0.5s | set my-name \"Bo\" | \
         set v = {expression}"
    ));
    match &reading.tick(0.0).reports()[..] {
        [] => reading.stage().var("v").to_string(),
        [report] => report.split_once("(a.scene:6) ").expect(report).1.to_owned(),
        several => panic!("{several:?}"),
    }
}

#[test]
fn signs_comparisons_and_functions_give_these_values() {
    let cases = [
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("10 - 4 - 3", "3"),
        ("7 / 2", "3.5"),
        ("-7 % 3", "2"),
        ("7 % -3", "-2"),
        ("-six + - (1 + 1) - -1", "-7"),
        ("six − 1", "5"),
        ("my-name + 1 + 2", "Bo12"),
        ("1 + 2 + my-name", "3Bo"),
        ("never + true", "1"),
        ("1 + 1 == 2 and not six < 2 or 1 / 0", "true"),
        ("never and 1 / 0", "false"),
        ("min(six, 2 * 2, 9) + max(-1,-2)", "3"),
        ("min(x, (2))", "0"),
        ("abs(-2) + floor(-0.5) + round(2.5)", "4"),
        ("floor(0.29 * 100)", "29"),
        ("-max(1, 2)", "-2"),
        ("random(3, 3)", "3"),
        ("count(Ada, coin) + count(Ada, \"co\" + \"in\")", "8"),
        ("x(Ada) + y(Ada)", "4.5"),
        ("half * 3 + 200ms", "1.7s"),
        ("2s / half", "4"),
        ("max(half, 2s) % 1.5s + never", "0.5s"),
        ("half < 600ms", "true"),
        ("\"in \" + half", "in 0.5s"),
        ("\"{six / 4:2} {2.5:0} {-0.001:2} {half:1} {my-name:2}\"", "1.50 3 0.00 0.5s Bo"),
        (
            "\"{count(Ada, 'coin') * 2} {count(Ada, \\\"coin\\\")} {never} {w=0.5} {a b}\"",
            "8 4 0 0 0",
        ),
    ];
    for (expression, expected) in cases {
        assert_eq!(value_of(expression), expected, "{expression}");
    }
}

#[test]
fn a_wrong_sum_is_a_fault_on_its_line_and_an_overflow_warns() {
    let cases = [
        ("1 / (six - 6)", "division by zero"),
        ("1 % 0", "division by zero"),
        ("\"{1 / 0}\"", "division by zero"),
        ("half + 1", "cannot add the duration 0.5s and the number 1"),
        ("half > 1", "cannot compare the duration 0.5s and the number 1"),
        ("min(1, half)", "cannot compare the number 1 and the duration 0.5s"),
        ("half * half", "cannot multiply two durations"),
        ("my-name - 1", "cannot subtract the text `Bo`"),
        ("random(1, half)", "`random` needs whole numbers"),
        ("1e308 * 10", "warns: this number overflows"),
    ];
    for (expression, expected) in cases {
        let found = value_of(expression);
        assert!(found.contains(expected), "{expression}: {found}");
    }
}

#[test]
fn a_variable_with_the_whole_name_wins_in_braces_once_it_is_set() {
    assert_plays(
        "set a 1 | mark \"{a + 1} {a:1}\" | set \"a + 1\" 9 | set \"a:1\" 8 | mark \"{a + 1} {a:1}\"",
        "set a 1@0, 2 1.0@0, set a + 1 9@0, set a:1 8@0, 9 8@0",
    );
}

#[test]
fn brackets_make_any_argument() {
    assert_plays(
        "set n 2 | moveto Ada (n + 1) (n) | face Ada (\"we\" + \"st\") | repeat (n - 1) | \
         give (\"Ada\") (\"gem\" + n) max(n, 3) | end | wait (n * 15) | mark count(Ada, gem2) n (n)",
        "set n 2@0, moveto Ada 3 2@0, face Ada west@0, give Ada gem2 3@0, 3 2 2@0.5",
    );
}

#[test]
fn a_duration_keeps_its_unit_and_a_plain_number_still_counts_frames() {
    assert_plays(
        "set d 0.5s | wait d | mark 1 | add d 250ms | wait (2 * d) | mark 2 | set n 30 | wait n | mark d",
        "set d 0.5s@0, 1@0.5, add d 0.25s@0.5, 2@2, set n 30@2, 0.75s@2.5",
    );
    let mut reading = Reading::new("set d 2s | moveto Ada d 1");
    assert!(reading.tick(0.0).reports()[0].contains("`d` holds the duration 2s"));
    assert_eq!(
        (reading.stage().var("d").number(), reading.stage().var("d")),
        (2.0, Value::Duration(2.0))
    );
    assert!(Reading::new("set d 2s | add d 1").tick(0.0).reports()[0].contains("cannot add"));
}

#[test]
fn dice_roll_as_the_verb_does_and_only_once_though_the_verb_is_observed() {
    let rolls = |line: &str| {
        let mut reading =
            Reading::new(&format!("repeat 5 | {line} | set all = all + \" \" + r | end"));
        reading.tick(0.0).stage().var("all")
    };
    assert_eq!(rolls("set r = random(1, 99)"), rolls("random r 1 99"));
    assert_eq!(rolls("set r \"{random(99, 1)}\""), rolls("random r 1 99"));
}

#[test]
fn conditions_ask_about_items_areas_maps_and_flags() {
    let holds = |condition: &str| {
        let mut reading = Reading::new(&format!(
            "map hall | row \"......\" | end | map loft | row \"..\" | end | actor Ada at 2.6 0 | \
             actor Bo on loft at 3 0 | area rug 3 0 2 1 on hall | give Ada coin 3 | give Ada 7 | \
             setflag Ada tired | set n 4 | set v = {condition}"
        ));
        assert_eq!(reading.tick(0.0).reports(), [""; 0], "{condition}");
        reading.stage().var("v").is_true()
    };
    let true_ones = ["Ada has 3 coin", "Ada has (n - 1) coin and Ada has coin", "Ada has 7 and n"];
    let more = ["Ada in rug", "Ada on hall", "Bo on loft", "Ada is tired", "Bo is not tired"];
    for condition in true_ones.into_iter().chain(more) {
        assert!(holds(condition), "{condition}");
    }
    for condition in
        ["Ada has (n) coin", "Ada has 3 or never", "Bo in rug", "Bo on hall", "Bo is tired"]
    {
        assert!(!holds(condition), "{condition}");
    }
}

#[test]
fn wait_until_ends_at_the_instant_of_the_change_or_at_the_next_step_of_a_walk() {
    assert_plays(
        "moveto Ada 0 0 | together | do | wait 0.505s | add n 2 | wait 0.1s | give Ada key | \
         walkto Ada 4 0 | end | do | wait until n > 1 | mark 1 | wait until Ada has key | mark 2 | \
         wait until x(Ada) >= 2 | mark 3 | wait until true | mark 4 | end | end",
        "moveto Ada 0 0@0, add n 2@0.505, 1@0.505, give Ada key@0.605, walkto Ada 4 0@0.605, \
         2@0.605, 3@1.116666, 4@1.116666",
    );
}

#[test]
fn wait_until_hears_the_host_and_waits_out_a_pause() {
    let mut reading = Reading::of_files(&[]);
    let script = reading.start("wait until ready | mark 1");
    reading.tick(1.0).log();
    script.pause();
    reading.stage().set_var("ready", true);
    assert_eq!(reading.tick(1.0).log(), "");
    script.resume();
    assert_eq!(reading.tick(1.0).log(), "1@2");
}

#[test]
fn a_failed_assert_and_a_fault_in_an_option_name_their_lines() {
    let mut reading = Reading::new("set n 1 | assert n == 1 | assert n > 1 | mark 1");
    let reports = reading.tick(0.0).reports();
    assert!(
        reports[0].contains("(a.scene:3)") && reports[0].ends_with("`n > 1` failed"),
        "{reports:?}"
    );
    assert!(!reading.log().contains(", 1@0"));
    let mut reading = Reading::new("choice | option \"a\" | option \"b\" if 1 / 0 | end");
    assert!(reading.tick(0.0).reports()[0].contains("(a.scene:3)"));
}

#[test]
fn a_worlds_code_has_expressions_between_its_commas() {
    let mut reading = Reading::of_world(
        "<Player Id='p'><Position x='0' y='0'/></Player><TriggerArea If='x(self) + 1 &gt; 0'>\
         <Area x='0' y='0' w='9' h='9'/><OnEnter>Set(n, 2 * 3); Set(m = n - 1); Mark(n - 1, -1, max(n, 9));\
         GetWorldElement('p').Give(coin, n / 2); Wait(n / 4); Assert(p has 3 coin); Mark('{m * 2}')\
         </OnEnter></TriggerArea>",
    );
    assert_eq!(
        reading.tick(2.0).log(),
        "set n 6@0, set m 5@0, 5 -1 9@0, give p coin 3@0, assert p has 3 coin@1.5, 10@1.5"
    );
}

#[test]
fn a_fault_in_a_triggers_condition_is_reported_once_and_the_trigger_goes_on() {
    let mut reading = Reading::of_world(
        "<Constants n='0'/><Player><Position x='0' y='0'/></Player>\n<TriggerArea If='1 / n' \
         OnInteract='Mark(1)'><Area x='0' y='0' w='9' h='9'/></TriggerArea>",
    );
    let confirm = downstage::stage::Button::Confirm;
    let reports = reading.tick(0.1).tap(confirm).tap(confirm).reports();
    assert!(reports.len() == 1 && reports[0].contains("(w.xml:2)"), "{reports:?}");
    reading.stage().set_var("n", 1);
    assert_eq!(reading.tap(confirm).deeds(), "1");
}

#[test]
fn lines_that_loaded_before_there_were_expressions_read_as_they_did() {
    assert_plays(
        "set * 2 | set min 3 | set until 30 | if * < min | mark * min | end | moveto until 0 0 | \
         setflag until a * b | wait until a | wait until | give until 3 | if until has 3 | mark 1 | end",
        "set * 2@0, set min 3@0, set until 30@0, 2 3@0, moveto until 0 0@0, setflag until a * b@0, \
         give until 3@0.5, 1@0.5",
    );
}

#[test]
fn mistakes_in_expressions_are_named_with_their_places() {
    let cases = [
        ("set v = 2*3", "1:9 `2*3` is neither a number nor a name"),
        ("set v = 2 -1", "1:11 expected `and`, `or` or a comparison, found `-1`"),
        ("set v = 2 +", "1:11 expected a number, text, `true`, `false` or a variable after this"),
        ("set v = mni(1, 2)", "1:9 there is no function `mni` (did you mean `min`?)"),
        ("set v = min(1 2)", "1:9 `min` takes 2 or more arguments, with commas between, not 1"),
        ("set v = abs(1", "1:12 this `(` is not closed"),
        ("wait (1 + 2", "1:6 this `(` is not closed"),
        ("wait (", "1:6 this `(` is not closed"),
        ("set v = x(Bob)", "1:11 there is no actor `Bob`"),
        ("set (\"v\") 1", "1:5 expected a variable's name, found `(…)`"),
        ("assert", "1:1 expected a number, text, `true`, `false` or a variable after this"),
    ];
    for (line, expected) in cases {
        assert_eq!(diagnose(source("a.scene", line)), [expected], "{line}");
    }
    for open in ["(", "- ", "abs("] {
        let deep = format!("set v = {}1{}", open.repeat(999), ")".repeat(999));
        assert!(diagnose(source("a.scene", &deep))[0].contains("at most 64 deep"), "{open}");
    }
    assert_eq!(value_of(&format!("0{}", " + 1".repeat(4000))), "4000");
}

/// Plain numbers take a shorter way when nobody observes the verbs.
#[test]
fn arithmetic_gives_the_same_values_and_reports_whether_or_not_it_is_observed() {
    let scene = "set n 1 | set t \"a\" | set d 1s | start waiter | wait 1s | repeat 9 | \
                 set n = (n * 7 + 1) % -5 / 2 | add n 0.1 | end | add t 2 | set d = d + d | \
                 set big 1e308 | add big 1e308 | set big = big * 2 / 4 | set n = n / (n - n)";
    let scene = format!("script main | {scene} | script waiter | wait until n != 1 | set woke n");
    let observed = Reading::new(&scene);
    let mut plain = Reading::with(downstage::data::Playbook::new(verbs()));
    plain.book = downstage::data::Playbook::new(verbs());
    plain.start(&scene);
    let [observed, plain] = [observed, plain].map(|mut reading| {
        reading.tick(2.0);
        let variables: Vec<_> = reading.stage().vars().map(|it| format!("{it:?}")).collect();
        (variables, reading.reports())
    });
    assert_eq!((observed.0.len(), observed.1.len()), (5, 3), "{observed:?}");
    assert_eq!(observed, plain);
}
