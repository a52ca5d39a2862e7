// error: is not a length of time
// error: write `2.0` for two seconds

use downstage::prelude::*;

fn main() {
    Director::new().spawn(async { wait(2).await });
}
