// error: this tween has no duration
// error: add `.over(secs)`

use downstage::prelude::*;

fn main() {
    let door = Entity::DANGLING;
    Director::new().spawn(async move { door.tween(|x: &mut f32| x).to(1.0).await });
}
