// error: `Mood` cannot be tweened
// error: use `tween_with(field, lerp)`

use downstage::prelude::*;

#[derive(Clone, PartialEq)]
struct Mood;

fn main() {
    let _ = Entity::DANGLING.tween(|mood: &mut Mood| mood);
}
