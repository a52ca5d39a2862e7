//! Pairs, bundles, and access that may fail.

use std::panic::{AssertUnwindSafe, catch_unwind};

use downstage::toolkit::*;

use crate::rig::*;

#[test]
fn a_pair_sees_both_entities_tweens_as_of_now() {
    assert_at_any_rate(1, "Some((2.5, 5.0))@0.25 Some((7, 5.0))@0.25", |rig| {
        let (a, b) = (rig.world.spawn((Pos::default(), 7_u8)), rig.actor());
        rig.spawn(join((a.tween(x).to(10.0).over(1.0), b.tween(x).to(20.0).over(1.0))));
        rig.spawn(async move {
            wait(0.25).await;
            log(format!("{:?}", a.with_pair(b, |a: &mut Pos, b: &mut Pos| (a.x, b.x))));
            log(format!("{:?}", a.with_pair(b, |a: &mut u8, b: &mut Pos| (*a, b.x))));
        });
    });
}

#[test]
fn a_pair_is_none_if_a_half_is_missing_or_both_are_one() {
    let mut rig = Rig::new();
    let (a, b) = (rig.world.spawn((Pos::default(), 7_u8)), rig.actor());
    let script = async move {
        [
            a.with_pair(a, |_: &mut Pos, _: &mut u8| ()),
            a.with_pair(a, |_: &mut Pos, _: &mut Pos| ()),
            a.with_pair(b, |_: &mut u8, _: &mut u8| ()),
            a.with_pair(Entity::DANGLING, |_: &mut u8, _: &mut Pos| ()),
        ]
    };
    assert_eq!(rig.run(script), Ok([Some(()), None, None, None]));
}

#[test]
fn a_bundle_replaces_only_the_tweens_on_its_own_components() {
    assert_at_any_rate(1, "(Replaced, Done) Some(-1.0) Some(9.0) Some('!')@1", |rig| {
        let actor = rig.world.spawn((Pos::default(), 0.0_f64));
        rig.spawn(async move {
            let other = actor.tween(|value: &mut f64| value).to(9.0).over(1.0);
            let insert = async {
                wait(0.5).await;
                actor.insert((Pos { x: -1.0, y: 0.0 }, '!'));
                Entity::DANGLING.insert(('?',));
            };
            let ends = join((actor.tween(x).to(9.0).over(1.0), other)).alongside(insert).await;
            let at = actor.get::<Pos>().map(|at| at.x);
            log(format!("{ends:?} {at:?} {:?} {:?}", actor.get::<f64>(), actor.get::<char>()));
        });
    });
}

#[test]
fn trying_gives_none_outside_a_script_when_missing_and_when_nested() {
    let read = || try_with_resource(|value: &mut u8| *value);
    assert_eq!(read(), None);
    let script = async move {
        let missing = read();
        init_resource(|| 4_u8);
        [missing, with_resource(|_: &mut u8| read()), with_world(|_| read())]
    };
    assert_eq!(Rig::new().run(script), Ok([None, None, Some(4)]));
}

#[test]
fn lend_owned_puts_back_what_it_displaced_even_after_a_panic() {
    let mut director = Director::new();
    director.insert_resource("own");
    let lent = director.lend_owned("lent", |director| director.resource::<&str>().copied());
    assert_eq!(lent, ("lent", Some("lent")));
    let panics = AssertUnwindSafe(|| director.lend_owned("lent", |_| panic!("on purpose")));
    assert!(catch_unwind(panics).is_err());
    assert_eq!(director.resource(), Some(&"own"));
}
