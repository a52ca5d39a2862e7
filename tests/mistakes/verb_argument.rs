// error: a screenplay cannot
// error: a verb may take `Entity`, `f32`

use downstage::data::Verbs;

fn main() {
    Verbs::new().add("heal", |_amount: u8| ());
}
