"""Edits the release's own listing, and checks what the comparison says of each edit."""

import re
import unittest

import api
import api_items
import released
from api_compare import breaks, feature_breaks

LISTING = released.read("api.txt")


def edited(old: str, new: str) -> str:
    assert old in LISTING, f"the release's listing has no {old!r}"
    return LISTING.replace(old, new, 1)


class Comparison(unittest.TestCase):
    def fails(self, old: str, new: str, *expected: str):
        found = [message.splitlines()[0] for message in breaks(LISTING, edited(old, new))]
        self.assertEqual(found, [f"downstage::{message}" for message in expected])

    def passes(self, old: str, new: str):
        self.fails(old, new)

    def test_the_release_keeps_its_own_api(self):
        self.assertEqual(breaks(LISTING, LISTING), [])

    def test_no_line_of_a_type_or_trait_can_go_unnoticed(self):
        traits = api_items.traits(LISTING)
        for path, lines in api_items.sections(LISTING):
            whole = api_items.read("\n".join([f"# {path}", *lines]), traits)
            for index, line in enumerate(lines):
                is_header = line.startswith("  impl") and lines[index + 1 :][:1] != []
                is_header = is_header and lines[index + 1].startswith("    ")
                if index == 0 or is_header or " Drop for " in line or lines.count(line) > 1:
                    continue
                rest = "\n".join([f"# {path}", *lines[:index], *lines[index + 1 :]])
                self.assertLess(set(api_items.read(rest, traits)), set(whole), line)

    def test_a_removal_fails(self):
        self.fails("# downstage::now\npub fn now() -> Duration\n", "", "now: removed")
        self.fails("    pub fn cancel_all(&self)\n", "", "Clock, cancel_all: removed")
        self.fails("Start, Finish,", "Start,", "At, variant Finish: removed")
        self.fails("pub depth: usize, ", "", "ScriptInfo, field depth: removed")
        self.fails("  impl Hash for At\n", "", "At, impl Hash for At: removed")
        self.fails("  is Send + Unpin", "  is Unpin", "player::Mixer, Send: removed")
        self.fails("pub use crate::wait;\n", "", "prelude::wait: removed")
        self.fails("pub use hecs;\n", "pub use other;\n", "hecs: removed")

    def test_a_retyping_fails(self):
        self.fails("fn actor(name: &str)", "fn actor(name: String)", "stage::actor: retyped")
        self.fails("fn now() -> Duration", "fn now() -> f64", "now: retyped")
        self.fails("fn now()", "fn now(clock: Clock)", "now: retyped")
        self.fails("fn cancel_all(&self)", "fn cancel_all(&mut self)", "Clock, cancel_all: retyped")
        self.fails("fn with_world<O>", "fn with_world<O, P>", "with_world: retyped")
        self.fails("pub depth: usize", "pub depth: u32", "ScriptInfo, field depth: retyped")
        self.fails("Number(f64)", "Number(f32)", "stage::Value, variant Number: retyped")
        self.fails("RATE: u32", "RATE: u64", "player::Mixer, RATE: retyped")
        self.fails("struct Script<T = ()>", "struct Script<T>", "Script: retyped")
        self.fails("Target = str", "Target = String", "data::Word, impl Deref for Word, Target: retyped")

    def test_a_new_bound_fails(self):
        self.fails("fn with_world<O>", "fn with_world<O: Send>", "with_world: now needs $F0: Send")
        self.fails("where T: Clone", "where T: Clone + Send", "Signal, emit: now needs $T0: Send")
        self.fails("message: impl Display)", "message: impl Display + Send)", "report_warning: now needs argument 1: Send")
        self.fails("impl<T> Listener<T>", "impl<T: Send> Listener<T>", "Listener, next: now needs $T0: Send")
        self.fails("struct TweenField<L>", "struct TweenField<L: Lens>", "TweenField: now needs $T0: Lens")
        self.fails("impl<T> Clone for Signal<T>", "impl<T: Clone> Clone for Signal<T>", "Signal, impl Clone for Signal<$T0>: now needs $T0: Clone")
        self.fails("pub trait Lerp", "pub trait Lerp: Clone", "Lerp: now needs Self: Clone")
        self.fails("impl<T: Take> Argument", "impl<T: Take + Send> Argument", "data::Argument, impl Argument for $T0: now needs $T0: Send")

    def test_a_lost_guarantee_fails(self):
        self.fails("const fn rgb", "fn rgb", "stage::Color, rgb: no longer true: const")
        self.fails(" + Debug + use<S>", " + Debug", "wait: no longer true: result: use<$F0>")
        self.fails("Seconds: Copy + Measured", "Seconds: Measured", "Seconds: no longer true: Self: Copy")
        self.fails("pub trait Lerp", "pub trait Lerp: Sealed", "Lerp: no longer true: users can implement it")

    def test_a_type_whose_members_users_can_list_gains_none(self):
        color = "stage::Color: no longer true: users can list all its members (field a, field b, field g, field r)"
        self.fails("pub a: f32, }", "pub a: f32, pub glow: f32, }", color)
        self.fails("pub a: f32, }", "pub a: f32, /* private fields */ }", color)
        self.fails("pub struct Color", "#[non_exhaustive] pub struct Color", color)
        self.fails("waiting_on: String,", "waiting_on: String, line: u32,", "Skipped, variant Limit: retyped")
        [winner] = breaks(LISTING, edited("Eighth(H),", "Eighth(H), Nobody,"))
        self.assertIn("Winner: no longer true: users can list all its members", winner)

    def test_a_released_trait_gains_no_method(self):
        line = "    fn exists(self) -> bool\n"
        self.fails(line, line + "    fn blink(self)\n", "EntityExt: now needs a new member `blink`")

    def test_a_released_prelude_gains_no_name(self):
        line = "pub use super::tile;\n"
        self.fails(line, line + "pub use physics;\n", "stage::prelude::physics: added to a released prelude")
        self.fails(line, line + "pub use toolkit::*;\n", "stage::prelude::toolkit::*: added to a released prelude")
        inlined = "# downstage::prelude::blink\npub fn blink()\n\n# downstage::now"
        self.fails("# downstage::now", inlined, "prelude::blink: added to a released prelude")

    def test_additions_pass(self):
        self.passes("  impl Hash for At\n", "  impl Hash for At\n  impl Ord for At\n")
        self.passes("  impl Lerp for f64\n", "  impl Lerp for f64\n  impl Lerp for Duration\n")
        self.passes("Start, Finish,", "Start, Finish, Cancel,")
        self.passes("pub depth: usize,", "pub depth: usize, pub age: Duration,")
        self.passes("pub upside_down: bool, pub repeat: Option<[f32; 2]>, pub scale: f32, pub offset", "pub upside_down: bool, pub angle: f32, pub repeat: Option<[f32; 2]>, pub scale: f32, pub offset")
        self.passes("pub struct Solid;", "pub struct Solid { pub layer: u8, }")
        self.passes("    pub fn cancel_all(&self)\n", "    pub fn cancel_all(&self)\n    pub fn scale(&self) -> f32\n")
        self.passes("  is Send + Unpin", "  is Send + Sync + Unpin")
        self.passes("pub fn now()", "pub const fn now()")
        self.passes("# downstage::now", "# downstage::toolkit::prelude::*\npub use blink;\n\n# downstage::now")

    def test_a_looser_bound_passes(self):
        self.passes("impl<T: 'static> Script<T>", "impl<T> Script<T>")
        self.passes("value: T) where T: Clone", "value: T)")

    def test_a_method_may_move_to_another_block(self):
        self.passes("  impl Playbook\n    pub fn set_up", "    pub fn set_up")
        self.passes("    pub fn is_empty(&self) -> bool\n", "  impl Director\n    pub fn is_empty(&self) -> bool\n")
        self.passes("  impl View<'_>\n    pub fn routes", "    pub fn routes")
        self.fails("    pub fn on_clock", "  impl<T: 'static> Script<T>\n    pub fn on_clock", "Script, on_clock: now needs $T0: 'static")

    def test_another_spelling_passes(self):
        self.passes("fn actor(name: &str)", "fn actor(who: &str)")
        self.passes("fn child(&self) -> Self", "fn child(&self) -> Clock")
        self.passes("<R: 'static>(make: impl FnOnce() -> R)", "<T>(make: impl FnOnce() -> T) where T: 'static")
        self.passes("impl Debug for View<'_>", "impl<'a> Debug for View<'a>")
        self.passes("  is Send + Unpin", "  impl Unpin for Mixer\n  is Send")

    def test_private_names_do_not_matter(self):
        self.passes("pub use super::ActorExt;", "pub use crate::stage::actors::ActorExt;")
        self.passes("pub use super::actor;\n", "")
        self.passes("pub struct Clock(/* private fields */);", "pub struct Clock { /* private fields */ }")
        self.passes("  impl Drop for Defer\n", "")
        renamed = re.sub(r"\b(IntoMembers|Members|Measured|IsActor|Take)\b", r"Inner\1", LISTING)
        self.assertEqual(breaks(LISTING, renamed), [])

    def test_features_stay_and_turn_on_what_they_did(self):
        old = {"default": ["data"], "data": ["stage", "dep:tiled"], "stage": []}
        self.assertEqual(feature_breaks(old, old | {"data": ["story"], "story": ["stage"]}), [])
        self.assertEqual(
            feature_breaks(old, {"default": ["data"], "data": []}),
            [
                "feature default: no longer turns on stage",
                "feature data: no longer turns on stage",
                "feature stage: removed",
            ],
        )


class Listing(unittest.TestCase):
    def test_the_order_of_impl_blocks_does_not_show(self):
        def page(*methods: str) -> str:
            block = '<h3 class="code-header">impl A</h3><h4 class="code-header">pub fn {}()</h4>'
            return '<pre class="rust item-decl">pub struct A;</pre>' + "".join(map(block.format, methods))

        expected = ["pub struct A;", "  impl A", "    pub fn a()", "    pub fn b()"]
        self.assertEqual(api.describe(page("a", "b"), "struct"), expected)
        self.assertEqual(api.describe(page("b", "a"), "struct"), expected)

    def test_the_path_of_a_re_export_does_not_show(self):
        self.assertEqual(api.without_path("pub use crate::flow::<a>join</a>;"), "pub use join;")
        self.assertEqual(api.without_path("pub use crate::prelude::*;"), "pub use prelude::*;")


class AutoTraits(unittest.TestCase):
    def test_the_rust_test_names_every_function_that_returns_impl_trait(self):
        source = (released.ROOT / "tests/auto_traits.rs").read_text()
        checked = 0
        for path, lines in api_items.sections(LISTING):
            for line in lines:
                function = re.search(r"fn (\w+)", line)
                if function and "impl " in api_items.cut(line, " -> ")[1]:
                    owner = path.split("::")[-1]
                    is_method = line.startswith("    pub fn")
                    call = rf"\b{owner}\b.*(\.|::){function[1]}\b" if is_method else rf"\b{function[1]}[(`)]"
                    self.assertTrue(re.search(call, source), f"{path}: {line}")
                    checked += 1
        self.assertEqual(checked, 47)
