//! The verbs for the set, the camera, the screen and sound.

use std::time::Duration;

use hecs::Entity;

use super::actors::tiles;
use crate::data::runtime::interpreter::Interpreter;
use crate::data::runtime::reports::warn;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{ArtName, Caller, MapName, SoundName};
use crate::internal::{effect, recorded};
use crate::stage::text::shown::ShownText;
use crate::stage::{self, ActorExt, CameraHold, Color, Glide, Say, Tile};
use crate::{ActionExt, Ease};

const SECOND: Duration = Duration::from_secs(1);
const HALF: Duration = Duration::from_millis(500);

/// The middle of a tile.
fn middle(at: [f32; 2]) -> [f32; 2] {
    tiles(at.map(|at| at + 0.5))
}

fn pan(
    Caller(caller): &Caller,
    time: Option<Duration>,
    pan: impl FnOnce(&CameraHold) -> Glide,
) -> Glide {
    let camera = take_camera(caller);
    let glide = timed(pan(&camera), time);
    effect(|| caller.holds.borrow_mut().camera = Some(camera));
    glide
}

/// Takes the script's hold on the camera from it, or else a new one.
fn take_camera(caller: &Interpreter) -> CameraHold {
    recorded("camera", || {
        caller.holds.borrow_mut().camera.take().unwrap_or_else(stage::take_camera)
    })
}

fn timed(pan: Glide, time: Option<Duration>) -> Glide {
    pan.over(time.unwrap_or(SECOND)).ease(Ease::InOutSine)
}

pub(crate) fn add(verbs: &mut Verbs) {
    add_camera(verbs);
    add_screen(verbs);

    verbs
        .add("settile", |x: i32, y: i32, frame: u32, solid: Option<bool>| {
            stage::set_tile(
                x,
                y,
                if solid == Some(true) { Tile::solid(frame) } else { Tile::open(frame) },
            )
        })
        .doc("X Y FRAME [SOLID]", "Changes a tile of the map; it is open unless SOLID is `true`.");
    verbs
        .add("changemap", |name: MapName| stage::change_map(&name))
        .doc("MAP", "Goes to another map. Actors stay where they are.");
    verbs
        .add("background", |art: ArtName| stage::set_background(&art))
        .doc("ART", "Changes the picture behind everything.");

    verbs
        .add("sound", |name: SoundName| drop(stage::play_sound(&name)))
        .doc("SOUND", "Plays a sound and goes straight on.");
    verbs
        .add("waitsound", |name: SoundName| stage::play_sound(&name))
        .doc("SOUND", "Plays a sound and waits for its end.");
    verbs
        .add("music", |name: SoundName, fade: Option<Duration>| {
            stage::play_music(&name, fade.unwrap_or_default())
        })
        .doc("SOUND [TIME]", "Loops music, fading it in and any other out.");
    verbs
        .add("stopmusic", |fade: Option<Duration>| stage::stop_music(fade.unwrap_or_default()))
        .help("Fades the music out.");

    verbs
        .add("lock", |Caller(caller): Caller| {
            caller.holds.borrow_mut().lock.replace(stage::lock_input())
        })
        .help("Keeps the player from acting, until `unlock` or the script's end.");
    verbs
        .add("unlock", |Caller(caller): Caller| {
            let lock = caller.holds.borrow_mut().lock.take();
            if lock.is_none() && stage::with_stage(|stage| stage.is_input_locked()) {
                warn(
                    "`unlock` cannot undo another script's `lock`; unlock it there, or end \
                    that script",
                );
            }
        })
        .help("Undoes this script's `lock`.");
}

fn add_camera(verbs: &mut Verbs) {
    verbs
        .add("camera", |who: Entity| stage::camera_follow(who))
        .help("Has the camera follow the actor from now on.")
        .or(|at: [f32; 2]| stage::camera_follow(middle(at)))
        .help("Has the camera rest on that tile from now on.");
    verbs
        .add("panto", |caller: Caller, who: Entity, time: Option<Duration>| {
            pan(&caller, time, |camera| camera.pan_to(who))
        })
        .help(
            "Pans to the actor, in 1 s by default, and stays until `panback` or the script's end.",
        )
        .or(|caller: Caller, at: [f32; 2], time: Option<Duration>| {
            pan(&caller, time, |camera| camera.pan_to(middle(at)))
        })
        .help("Pans to that tile.");
    verbs
        .add("panback", |caller: Caller, time: Option<Duration>| {
            let camera = take_camera(&caller.0);
            timed(camera.pan_back(), time).finally(move || drop(camera))
        })
        .help("Pans back to what the camera was following.");
    verbs
        .add("shake", |who: Entity, pixels: Option<f32>, time: Option<Duration>| {
            who.shake(pixels.unwrap_or(3.0), time.unwrap_or(HALF))
        })
        .doc("ACTOR [PIXELS] [TIME]", "Makes the actor tremble: by 3 pixels for 0.5 s by default.");
    verbs
        .add("quake", |pixels: Option<f32>, time: Option<Duration>| {
            stage::shake_camera(pixels.unwrap_or(3.0), time.unwrap_or(HALF))
        })
        .doc("[PIXELS] [TIME]", "Shakes the camera: by 3 pixels for 0.5 s by default.");
}

fn add_screen(verbs: &mut Verbs) {
    verbs
        .add("narrate", |Caller(caller): Caller, text: ShownText| {
            caller.begin_scene();
            Say::new(None, text)
        })
        .help("Says a line with no speaker.");
    verbs
        .add("caption", |text: ShownText, time: Option<Duration>| {
            stage::shown_caption(text, time.unwrap_or(2 * SECOND))
        })
        .help("Shows a title: for 2 s by default.");
    verbs
        .add("fadeout", |time: Option<Duration>, color: Option<Color>| {
            stage::fade_out(color.unwrap_or(Color::BLACK)).over(time.unwrap_or(HALF))
        })
        .help("Covers the scene: in 0.5 s and in black by default.");
    verbs
        .add("fadein", |time: Option<Duration>| stage::fade_in().over(time.unwrap_or(HALF)))
        .help("Uncovers the scene.");
    verbs
        .add("flash", |time: Option<Duration>, color: Option<Color>| {
            stage::flash(color.unwrap_or(Color::WHITE), time.unwrap_or(HALF))
        })
        .help("Flashes the screen: for 0.5 s and in white by default.");
    verbs
        .add("letterbox", |Caller(caller): Caller, on: Option<bool>| {
            let bars = on.unwrap_or(true).then(stage::letterbox);
            caller.holds.borrow_mut().bars = bars;
        })
        .help("Slides black bars in, until `letterbox false` or the script's end.");
}
