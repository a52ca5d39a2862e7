//! Screenplays resume exactly.

use crate::rig::*;

#[test]
fn loops_conditions_and_dice() {
    let text = "
        repeat 2
          repeat 2
            wait 0.4s
            add n 1
          end
          once
            note \"first\"
          end
          random roll 1 1000
          note n
        end
        while n < 6
          wait 0.3s
          add n 1
        end
        note n";
    scene(screenplay(text), 3).gives("first@0.8 2@0.8 4@1.6 6@2.2");
}

#[test]
fn arms_side_by_side() {
    let text = "
        together
          wait 1.1s
          do
            wait 0.3s
            note \"short\"
          end
          meanwhile loop
            wait 0.5s
            note \"tick\"
          end
        end
        first
          wait until gone
          do
            wait 0.6s
            set gone true
            wait 9s
          end
        end
        note \"end\"";
    scene(screenplay(text), 3).gives("short@0.3 tick@0.5 tick@1 end@1.7");
}

#[test]
fn calls_parameters_and_cancelling() {
    let text = "
        actor Ann at 0 0
        script main
        start ticker
        call greet Ann 2
        cancel ticker
        wait 1s
        note \"end\"
        script greet who times
        add times 1
        wait 0.6s
        walkto who 2 0
        note times
        note who
        script ticker
        loop
          wait 0.5s
          note \"tick\"
        end";
    scene(screenplay(text), 3).gives("tick@0.5 tick@1 3@1.1 Ann@1.1 end@2.1");
}

#[test]
fn a_fault_still_ends_every_caller() {
    let text = "script main\n call middle\n note \"never\"
        script middle\n call inner\n note \"never\"
        script inner\n wait 0.6s\n note \"last\"\n assert gold > 0";
    scene(screenplay(text), 1).with_reports(1).gives("last@0.6");
}

#[test]
fn lines_menus_and_typed_text() {
    let text = "
        actor Ann at 0 0
        script main
        talk Ann \"Good evening to you.\"
        repeat 2
          choice \"Well?\"
          option \"Tea\" once
            note \"tea\"
          option \"Cake\"
            note \"cake\"
          end
        end
        input name \"Name?\"
        note name";
    scene(screenplay(text), 5)
        .taps(Button::Confirm, &[1000, 2000, 3000, 4500])
        .at(3750, |game| _ = game.stage().type_text("Jo"))
        .at(4250, |game| _ = game.stage().type_text("e"))
        .gives(
            "\"Good evening to you.\" \"Well?\" picked:Tea tea@2 \"Well?\" picked:Cake cake@3 \
             \"Name?\" \"Name?\" Joe@4.5",
        );
}

#[test]
fn what_a_script_holds_comes_back_and_goes_with_it() {
    let text = "
        actor Ann at 0 0
        actor Bob at 9 9
        script main
        pilot Ann pace
        wait 0.3s
        call scene
        note \"free\"
        script scene
        lock
        letterbox
        takeover Ann
        panto Bob 0.4s
        quake 2 0.3s
        panback 0.4s
        panto Bob 0.2s
        script pace
        loop
          walkto self 4 0
          note \"there\"
          walkto self 0 0
        end";
    scene(screenplay(text), 3).gives("free@1.6 there@2.3");
}

#[test]
fn a_hud_and_timed_code_outlive_their_script() {
    let text = "
        script main
        call show 7
        repeat 3
          wait 0.5s
          add gold 1
        end
        script show bonus
        hud purse top_left \"{gold} and {bonus}\"
        timedscript \"note(bonus)\" 1.2s
        set bonus 8
        wait 0.3s";
    scene(screenplay(text), 2).gives("7@1.2");
}

#[test]
fn handlers_doors_and_items() {
    let text = "
        actor Ann at 0 0 player
        actor Bob at 4 0
        item key at 1 0
        area mat 2 0 1 1
        on take key got
        on enter mat trod
        on talk Bob chat
        on press back menu
        script main
        walkto Ann 3 0
        script got\n note \"got\"
        script trod\n wait 0.5s\n note \"trod\"
        script chat\n talk Bob \"Hello.\"\n note \"chatted\"
        script menu\n wait 0.3s\n note \"menu\"";
    scene(screenplay(text), 4)
        .taps(Button::Confirm, &[1500, 2500])
        .taps(Button::Back, &[3000, 3250])
        .gives("got@0.008333333 trod@0.883333333 \"Hello.\" chatted@2.5 menu@3.3");
}

#[test]
fn a_games_own_verbs_and_scripts() {
    let mut verbs = verbs();
    verbs.add("census", || log(format!("{} here", downstage::with_world(|world| world.len()))));
    verbs.add("nap", |secs: f64| async move {
        wait(secs).await;
        save::side_effect(|| log("half".to_owned()));
        wait(secs).await;
    });
    let book = Playbook::new(verbs);
    book.add_script("native", || wait(0.4));
    let text = "actor Ann at 0 0\n script main\n census\n nap 0.3\n call native\n note \"end\"";
    book.load([Source::new("test.scene", text)]).unwrap();
    scene(book, 2).gives("1 here half end@1");
}

#[test]
fn a_book_that_is_not_registered_is_named_as_the_cause() {
    let (mut game, other) = (Game::new(&screenplay("wait 1s")), screenplay("wait 1s"));
    game.director.spawn(other.script("main"));
    game.play(0.25);
    let error = game.director.save(&mut game.world).unwrap_err().to_string();
    assert!(error.contains("it has no name"), "{error}");
}

#[test]
fn endless_scripts_do_not_make_a_save_grow() {
    let text = "
        actor Ann at 0 0
        script main
        hud clock top \"{laps}\"
        pilot Ann pace
        start relay
        script relay
        wait 0.7s
        add laps 1
        start relay
        script pace
        loop
          walkto self 3 0
          bark self \"Hm.\"
          walkto self 0 0
        end";
    let mut game = Game::new(&screenplay(text));
    let early = game.play(30.0).save().len();
    let late = game.play(900.0).save().len();
    assert!(late < early * 5 / 4, "{early} bytes, and then {late}");
    assert_eq!(game.reports(), [""; 0]);
}

#[test]
fn a_line_is_shown_in_the_language_that_it_is_loaded_in() {
    let text = "set n 3\n narrate \"I have {n} pies.\"\n note \"end\"";
    let po = "msgid \"\"\nmsgstr \"Language: de\\n\"\n\n\
              msgid \"I have {n} pies.\"\nmsgstr \"Ich habe {n} Kuchen.\"\n";
    let mut game = Game::new(&screenplay(text));
    let mut game = game.play(0.25).patch(&book(&[("test.scene", text), ("de.po", po)])).unwrap();
    game.play(2.0);
    let shown = View::new(&game.director, &game.world).dialogue().unwrap().lines;
    assert_eq!((shown, &game.restarted), (vec!["Ich habe 3 Kuchen.".to_owned()], &vec![]));
    game.tap(Button::Confirm).play(0.25);
    assert_eq!(events(), "end@2.25");
}

#[test]
fn a_pilot_that_goes_on_as_another() {
    let text = "
        actor Ann at 0 0
        script main
        pilot Ann early
        wait 1.7s
        cancel late
        script early
        repeat 2
          wait 0.3s
        end
        gotoscript late
        script late
        repeat 9
          wait 0.5s
          note \"late\"
        end
        script unused
        pilot Ann late";
    scene(screenplay(text), 3).gives("late@1.1 late@1.6");
}

#[test]
fn a_map_that_was_left_keeps_its_changed_tiles() {
    let text = "
        actor Ann at 0 0 player
        map hall
          key \"#\" 1 solid
          row \".#.\"
        end
        map yard
          row \"...\"
        end
        on arrive yard arrived
        script main
        changemap hall
        settile 1 0 0
        wait 0.3s
        warp Ann yard 0 0
        wait 0.6s
        warp Ann hall 0 0
        walkto Ann 2 0
        note \"through\"
        script arrived
        note \"yard\"";
    scene(screenplay(text), 2).gives("yard@0.3 through@1.4");
}
