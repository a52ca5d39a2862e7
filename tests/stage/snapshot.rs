//! All that a view shows, as text that two games can be compared by.

use downstage::stage::prelude::*;

/// One line for each kind of thing.
pub fn snapshot(director: &Director, world: &World) -> String {
    let view = View::new(director, world);
    let stage = view.stage();
    [
        format!("time {:?}", director.clock().now()),
        format!("figures {:?}", view.figures()),
        format!("gestures {:?}", view.gestures()),
        format!("particles {:?}", view.particles()),
        format!("dialogue {:?}", view.dialogue()),
        format!("barks {:?}", view.barks()),
        format!("huds {:?}", view.huds()),
        format!("routes {:?}", view.routes()),
        format!("triggers {:?} {:?}", view.trigger_areas(), view.talk_prompt()),
        format!("tiles {:?}", view.tile_layers([0.0; 2], [80.0; 2])),
        format!("camera {:?}", view.camera()),
        format!("screen {:?}", (view.fade(), view.flash(), view.letterbox(), view.caption())),
        format!("lanterns {:?}", view.lanterns()),
        format!("music {:?}", stage.music().collect::<Vec<_>>()),
        format!("input {:?}", (stage.is_input_locked(), stage.is_player_needed())),
        format!("handed over {:?}", stage.handed_over()),
    ]
    .join("\n")
}
