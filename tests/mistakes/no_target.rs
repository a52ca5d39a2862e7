// error: this tween has no target
// error: add `.to(value)`

use downstage::prelude::*;

fn main() {
    let door = Entity::DANGLING;
    Director::new().spawn(async move { door.tween(|x: &mut f32| x).await });
}
