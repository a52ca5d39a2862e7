//! What `save`, `load`, `endgame` and `quit` mean for a path.

use std::collections::BTreeSet;

use downstage::root_clock;
use downstage::stage::Request;
use downstage::stage::prelude::*;

/// Takes each request in the instant that it is made.
///
/// `quit` and `endgame` end the path. So does a load of a slot that the path has saved in, since the
/// game goes back to a moment from which every way on is explored already.
pub async fn take_requests() {
    let mut slots = BTreeSet::new();
    loop {
        while let Some(request) = with_resource(Stage::take_request) {
            match request {
                Request::Save(slot) => {
                    slots.insert(slot.to_lowercase());
                }
                Request::Load(slot) if !slots.contains(&slot.to_lowercase()) => {}
                _ => return root_clock().cancel_all(),
            }
        }
        with_resource(|stage: &mut Stage| stage.next_need()).await;
    }
}
