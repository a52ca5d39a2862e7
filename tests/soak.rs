//! A day of script time, full of comings, goings and faults, leaves memory flat. This binary counts
//! allocations.

use allocation_counter::measure;
use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;
use downstage::{ReportKind, current_script};

const SCENE: &str = "script visit
spawn guest 1 1
pilot guest pace
first
  talk guest \"Visit {visits}.\"
  waitfor bell
  meanwhile sparkle guest
end
add visits 1
remove guest

script pace
top: MovePix 8
GotoStep top";

async fn live(me: Entity, other: Entity, fate: usize) {
    let (_lock, _bars, _hold) = (lock_input(), letterbox(), other.take_over());
    let _guard = defer(move || other.give("coin", 1));
    branch(Trigger::new([0.0; 2], [32.0; 2]).by(me).on_enter(|who| who.emote('!')));
    branch(me.follow(other)).on_clock(&current_clock().child());
    play_sound("step");
    select((me.fade(0.0).over(random(0.1..4.0)), signal("bell").next(), wait(7200.0))).await;
    match fate {
        // Unlike `panic!`, this prints nothing for the test runner to keep.
        0 => std::panic::resume_unwind(Box::new("down")),
        1 => async { None::<()> }.or_fail().await,
        2 => me.despawn(),
        3 => current_script().pause(),
        _ => {}
    }
    wait(f32::INFINITY).await;
}

async fn crowd(book: Playbook) {
    let host = spawn_actor("host", Sprite::new("host"), [48.0; 2]);
    for number in 0_u32.. {
        let me = spawn_actor(&format!("n{number}"), Sprite::new("extra"), [random(0.0..64.0), 0.0]);
        let script = me.attach(live(me, host, random_below(5)));
        spawn(async move {
            wait(random(0.0..3.0)).await;
            script.cancel();
            wait(0.5).await;
            me.despawn();
        });
        if number % 5 == 0 {
            spawn(book.script("visit"));
        }
        (number % 7 == 0).then(|| signal("bell").emit(()));
        wait(0.5).await;
    }
}

#[test]
fn a_day_of_spawning_cancelling_despawning_and_faults_leaves_memory_flat() {
    let (mut director, mut world, book) =
        (Director::new(), World::new(), Playbook::new(Verbs::new()));
    book.load([Source::new("day.scene", SCENE)]).unwrap();
    Stage::of(&mut director).set_auto_play(true);
    director.spawn(crowd(book));

    let (mut held, mut faults) = (0, [0; 2]);
    let hourly = [(); 24].map(|()| {
        let hour = measure(|| {
            for _ in 0..3600 * 4 {
                director.tick(&mut world, 0.25);
                for report in director.reports() {
                    faults[0] += u32::from(report.kind == ReportKind::Panic);
                    faults[1] += u32::from(report.kind == ReportKind::Failed);
                }
            }
        });
        held += hour.bytes_current;
        held
    });
    println!("bytes held after each hour: {hourly:?}; panics and failures: {faults:?}");
    assert!(hourly.iter().all(|held| *held < hourly[1] + 64 * 1024), "{hourly:?}");
    assert!(
        faults.iter().all(|count| *count > 5000)
            && Stage::of(&mut director).var("visits").number() > 30_000.0
    );
}
