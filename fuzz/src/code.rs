//! Code strings, in a trigger that fires at once. What follows a `|` is its condition.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let (code, condition) = text.split_once('|').unwrap_or((&text, ""));
    let world = format!(
        "<Player><Position x='0' y='0'/></Player><Event Id='e'/>
        <Door Id='gate'><ClosedCollisionArea x='50' y='0' w='8' h='8'/></Door>
        <Platform Id='lift'><Position x='0' y='50'/></Platform>
        <TriggerArea><Area x='0' y='0' w='9' h='9'/><code>{code}</code><If>{condition}</If></TriggerArea>"
    );
    downstage_fuzz::load_and_play("a.xml", world.as_bytes());
});
