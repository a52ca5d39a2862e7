//! Carrying a plan out as a script.

use std::pin::Pin;

use downstage::leave_world;
use downstage::stage::prelude::*;
use downstage::stage::{
    Anchor, Body, ShownName, ask_text, bark, hud, hud_with, map_changes, physics, remove_hud,
    set_hud_visible, update_huds,
};
use downstage::toolkit::*;

use crate::ledger::{self, Claim, Noted, Volume, inject_fault, side_effect};
use crate::level::{self, Transform};
use crate::plan::{Actor, Fault, Guard, HUDS, MAPS, Show, Step, Steps, Verb};

/// Triggers that move actors could set each other off forever.
const FIRINGS: u32 = 2;

fn cast(actor: Actor) -> Entity {
    ledger::visit(|ledger| ledger.cast[actor])
}

fn script(index: usize) -> Script {
    ledger::visit(|ledger| ledger.scripts[index % ledger.scripts.len()].clone())
}

/// Lets the host and other scripts pause or cancel this one.
pub fn remember(script: Script) {
    ledger::visit(|ledger| ledger.scripts.push(script));
}

/// A script that the host starts.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Root {
    Physics,
    Exit,
    Plan(Steps),
}

pub async fn run(root: Root) {
    match root {
        Root::Physics => physics().await,
        Root::Exit => Trigger::new([900.0, 0.0], [16.0; 2]).once().on_enter(|_| async {}).await,
        Root::Plan(steps) => perform(&steps).await,
    }
}

fn perform(steps: &Steps) -> Pin<Box<dyn Future<Output = ()>>> {
    let steps = steps.clone();
    Box::pin(async move {
        for step in steps.iter() {
            add_var("steps", 1);
            perform_step(step).await;
        }
    })
}

async fn perform_step(step: &Step) {
    match *step {
        Step::Wait(secs) => wait(secs).await,
        Step::Say(actor) => _ = answered(Claim::Line, cast(actor).say("Hello there.")).await,
        Step::Ask(actor) => {
            let noted = answered(Claim::Question, cast(actor).ask("Well?", ["Yes", "No"])).await;
            if !noted.saw_confirm() {
                ledger::fail("a question was answered while its script was paused");
            }
        }
        Step::AskText => _ = answered(Claim::Line, ask_text("hero", "Your name?")).await,
        Step::Hud(name) => hud(HUDS[name], Anchor::Top, "{steps}"),
        Step::HideHud(name) => set_hud_visible(HUDS[name], false),
        Step::RemoveHud(name) => remove_hud(HUDS[name]),
        Step::HandOver => _ = answered(Claim::HandOver, hand_over("battle")).await,
        Step::NextPress => _ = answered(Claim::Press, next_press()).await,
        Step::Act(actor, verb) => act(cast(actor), verb).await,
        Step::Fault(actor, fault) => panic_in(cast(actor), fault).await,
        Step::TimedSay(actor, secs) => {
            answered(Claim::Line, cast(actor).say("Quick!").typing_speed(9.0).close_after(secs))
                .await;
        }
        Step::TimedAsk(actor, secs) => {
            let question = cast(actor).ask("Now?", ["Yes", "No"]).default_option(1);
            answered(Claim::Question, question.time_limit(secs)).await;
        }
        Step::Voice => {
            let _voice = (play_sound("voice").volume(0.5).stop_on_drop(), Noted::new(Claim::Voice));
            wait(0.5).await;
        }
        Step::Show(what) => show(what).await,
        Step::WaitUntilTime(secs) => wait_until_time(secs).await,
        Step::Duck(secs) => {
            _ = tween_resource(|it: &mut Volume| &mut it.0).to(0.2).over(secs).yoyo().await
        }
        Step::Unless(secs, ref steps) => {
            _ = perform(steps).unless(|| now().as_secs_f32() > secs).await
        }
        Step::Cancel(index) => script(index).cancel(),
        Step::LeaveWorld => leave_world(level::replace).await,
        Step::Holding(guard, ref steps) => hold(guard, steps).await,
        Step::Join(ref a, ref b) => _ = join((perform(a), perform(b))).await,
        Step::Select(ref a, ref b) => _ = select((perform(a), perform(b))).await,
        Step::Timeout(secs, ref steps) => _ = perform(steps).timeout(secs).await,
        Step::Queue(ref steps) => Queue::new().push(perform(steps)).clone().await,
        Step::Branch(ref steps) => remember(branch(perform(steps))),
        Step::Spawn { clock, ref steps } => {
            let clock = ledger::visit(|ledger| ledger.clocks[clock].clone());
            remember(spawn(perform(steps)).on_clock(&clock));
        }
        Step::Pilot(actor, ref steps) => {
            let actor = cast(actor);
            let steps = perform(steps);
            // A pilot holds its actor from this call on.
            let noted = Noted::new(Claim::Hold(actor));
            let key = noted.key();
            let pilot = actor.pilot(steps.finally(move || drop(noted)));
            ledger::visit(|ledger| {
                if let Some(entry) = ledger.entries.get_mut(&key) {
                    entry.script = pilot.clone();
                }
            });
            remember(pilot);
            // Let it get going, so that a take-over finds it in the middle of something.
            wait(0.05).await;
        }
        Step::Trigger { by, corner, ref steps } => {
            let mut trigger = Trigger::new(corner, [40.0; 2]);
            if let Some(actor) = by {
                trigger = trigger.by(cast(actor));
            }
            let trigger = trigger.on_enter(handler(steps)).on_exit(handler(steps));
            remember(spawn(trigger.on_interact(handler(steps))));
        }
        Step::Talk(actor, ref steps) => {
            let (npc, mut talk) = (cast(actor), handler(steps));
            remember(spawn(Trigger::around(npc).on_talk(move |player| {
                let talk = talk(player);
                async move {
                    let _held = [Claim::Lock, Claim::Hold(npc)].map(Noted::new);
                    talk.await;
                }
            })));
        }
    }
}

async fn answered(claim: Claim, action: impl IntoFuture) -> Noted {
    let noted = Noted::new(claim);
    action.await;
    ledger::visit(|ledger| ledger.answers += 1);
    noted
}

fn handler(steps: &Steps) -> impl FnMut(Entity) -> Pin<Box<dyn Future<Output = ()>>> + use<> {
    let steps = steps.clone();
    let key = ledger::visit(|ledger| {
        ledger.firings.push(0);
        ledger.firings.len() - 1
    });
    move |who| {
        if ledger::visit(|ledger| ledger.strangers.contains(&who)) {
            ledger::fail("a trigger handed its script a stranger");
        }
        let firings = ledger::visit(|ledger| {
            ledger.firings[key] += 1;
            ledger.firings[key]
        });
        if firings <= FIRINGS { perform(&steps) } else { Box::pin(async {}) }
    }
}

async fn hold(guard: Guard, steps: &Steps) {
    match guard {
        Guard::Lock => {
            let _held = (lock_input(), Noted::new(Claim::Lock));
            perform(steps).await;
        }
        Guard::Permit => {
            let wanted = Noted::new(Claim::WantsPermit);
            let permit = ledger::visit(|ledger| ledger.permits.clone()).unwrap().acquire().await;
            drop(wanted);
            let _held = (permit, Noted::new(Claim::Permit));
            perform(steps).await;
        }
        Guard::Pause(index) => {
            let _held = script(index).pause_guard();
            // If it has paused itself, it stops here, before it picks an actor of this world.
            wait(0.0).await;
            perform(steps).await;
        }
        Guard::Cancel(index) => {
            let _held = script(index).cancel_on_drop();
            perform(steps).await;
        }
        Guard::Letterbox => {
            let _held = letterbox();
            perform(steps).await;
        }
        Guard::TakeOver(actor) => {
            let _held = (cast(actor).take_over(), Noted::new(Claim::Hold(cast(actor))));
            perform(steps).await;
        }
    }
}

async fn act(actor: Entity, verb: Verb) {
    let place = || actor.tween(|it: &mut Transform| &mut it.at);
    match verb {
        Verb::Walk(to) => _ = actor.walk_to(to).await,
        Verb::WalkToActor(other) => _ = actor.walk_to(cast(other)).await,
        Verb::Chase(other) => _ = actor.chase(cast(other)).timeout(1.0).await,
        Verb::Glide(to) => _ = actor.move_to(to).over(0.5).await,
        Verb::Jump(to) => _ = actor.jump_to(to, 8.0, 0.5).await,
        Verb::Place(at) => actor.place(at),
        Verb::Emote => _ = actor.emote("!").await,
        Verb::Shake => _ = actor.shake(2.0, 0.5).await,
        Verb::Animate => _ = actor.animate("wave").await,
        Verb::Emit => _ = actor.emit(Effect::new(), 20.0).timeout(1.0).await,
        Verb::WaitForFlag => _ = actor.wait_for_flag("rung").timeout(0.5).await,
        Verb::CameraFollow => camera_follow(actor),
        Verb::CameraPan => {
            let camera = take_camera();
            camera.pan_to(actor).over(0.5).await;
            camera.pan_back().over(0.25).await;
        }
        Verb::Despawn => actor.despawn(),
        Verb::AwaitDespawn => _ = actor.despawned().timeout(1.0).await,
        Verb::Steer(to) => {
            let steer = actor.each_frame(move |it: &mut Transform, dt| {
                it.at = Lerp::lerp(&it.at, &to, dt.min(1.0))
            });
            let arrives = actor.until(move |it: &Transform| Distance::distance(&it.at, &to) < 9.0);
            arrives.alongside(steer).await;
        }
        Verb::Bob(to) => {
            _ = actor
                .move_to(to)
                .over(0.1)
                .ease(Ease::Spring(0.3))
                .yoyo()
                .looping()
                .timeout(1.0)
                .await
        }
        Verb::Curve(to) => {
            _ = place().curve_through([[32.0; 2], to]).at_speed(99.0).repeat(2).await
        }
        Verb::Punch => _ = place().punch([4.0; 2], 3).over(0.25).await,
        Verb::Swap(other) => {
            actor.with_pair(cast(other), |a: &mut Transform, b: &mut Transform| {
                std::mem::swap(&mut a.at, &mut b.at)
            });
        }
        Verb::Warp(map, at) => downstage::stage::warp(actor, MAPS[map], at),
        Verb::Follow(other) => _ = actor.follow(cast(other)).timeout(1.0).await,
        Verb::SetSolid => actor.set_solid(true),
        Verb::Bark => bark(actor, "Hey!", 0.5),
        Verb::Rename => actor.set(ShownName::new("Stranger")),
        Verb::Hide => actor.hide(),
        Verb::Turn => {
            let x = actor.tween(|it: &mut Transform| &mut it.at[0]);
            x.from(70.0).turn_to_radians(1.0).over(0.25).ease(Ease::Steps(3)).await;
        }
        Verb::Insert(at) => {
            actor.insert((Transform { at, is_broken: false }, Facing::East));
            signal("moved").emit(());
        }
        Verb::WalkPath(first, second) => _ = actor.walk_path([first, second]).await,
        Verb::WalkToTarget(other) => {
            actor.set_target(cast(other));
            actor.walk_to_target().await;
        }
        Verb::Forward => _ = actor.walk_forward(8.0).await,
        Verb::Ring => actor.set_flag("rung", !actor.flag("rung")),
        Verb::SetActive(is_active) => actor.set_flag("active", is_active),
        Verb::SetState => actor.set_state("wave"),
        Verb::Fade => {
            _ = join((actor.fade(0.5).over(0.5), actor.tint(Color::BLACK).over(0.25))).await
        }
        Verb::Burst => actor.burst(Effect::new(), 3),
        Verb::Give => {
            if !actor.take("coin", 2) {
                actor.give("coin", actor.count("coin") + 1);
            }
        }
        Verb::Fall => {
            let mut body = Body::new([8.0; 2]);
            body.velocity = [40.0, 20.0];
            actor.set(body);
            let lands = async move { wait(0.25).finally(move || _ = actor.remove::<Body>()).await };
            actor.attach(lands);
        }
        Verb::SayStarting(to) => {
            let line = say("One.\nTwo.\nThree.\nFour, {steps}.");
            answered(Claim::Line, line.starting(pan_to(to))).await;
        }
        Verb::Listen => {
            let exists = |(): &()| {
                side_effect(|| try_with_world(|world| world.contains(actor))) == Some(true)
            };
            signal("moved").next_where(exists).timeout(1.0).await;
        }
    }
}

async fn pan_to(point: [f32; 2]) {
    take_camera().pan_to(point).over(0.25).await;
}

async fn show(what: Show) {
    match what {
        Show::Fade => {
            fade_out(Color::BLACK).over(0.25).await;
            fade_in().over(0.25).await;
        }
        Show::Flash => flash(Color::WHITE, 0.25).await,
        Show::Caption => caption("Step {steps}", 0.5).await,
        Show::Quake => shake_camera(4.0, 0.5).await,
        Show::Music(true) => play_music(["day", "night"][random_below(2)], 0.5),
        Show::Music(false) => stop_music(0.5),
        Show::Chime => {
            play_sound("chime").await;
        }
        Show::Wall(point) => {
            let [x, y] = point.map(|pixels| pixels as i32 / 16);
            let is_open = get_tile(x, y) == Some(Tile::EMPTY);
            set_tile(x, y, if is_open { Tile::solid(1) } else { Tile::EMPTY });
        }
        Show::Map(map) => change_map(MAPS[map]),
        Show::AwaitMap => _ = map_changes().next().timeout(1.0).await,
        Show::Dice => wait(random(0.0..0.5)).await,
        Show::HudWith => {
            hud_with(HUDS[0], Anchor::Top, || var("steps").to_string());
            update_huds().await;
        }
    }
}

async fn panic_in(actor: Entity, fault: Fault) {
    match fault {
        Fault::Script => inject_fault(),
        Fault::Guard => wait(0.25).finally(inject_fault).await,
        Fault::TweenLerp => {
            let x = actor.tween_with(|it: &mut Transform| &mut it.at[0], |_, _, _| inject_fault());
            x.to(0.0).over(0.5).await;
        }
        Fault::EachFrame => each_frame(|_| inject_fault::<()>()).await,
        Fault::BulkFrame => _ = actor.each_frame(|_: &mut Transform, _| inject_fault::<()>()).await,
        Fault::TriggerCondition => {
            let trigger = Trigger::new([0.0; 2], [99.0; 2]).when(|_| inject_fault());
            trigger.on_enter(|_| async {}).timeout(1.0).await;
        }
    }
}
