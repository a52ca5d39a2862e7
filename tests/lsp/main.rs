//! `downstage lsp`, as a text editor sees it.

#![cfg(unix)]

mod client;
mod completion;
mod diagnostics;
mod navigation;

use client::Client;
use serde_json::{Value, json};

/// Most of the language.
const SHOP: &str = r#"art faces "faces.png"
sound bell "bell.wav"
map town
  row "..."
end
actor Wren player at 1 1
# Sells bread.
actor Baker portrait faces on town
actor "Old Tom"
area porch 0 0 1 1
item bun at 2 0
on talk Baker sell Baker 2 if Wren has bun

script main
set total 0
give Wren coin 9
setflag Wren tired
call sell Baker 7
pilot Baker knead again

script sell keeper each
top: set total = each * 2 + count(Wren, coin)
while keeper in porch and not Wren is tired
  choice keeper "That is {total:2}, or {max(total, each) + 1}. \{total}"
  option "Pay." once if Wren has (total) coin
    take Wren coin (total - 1)
    goto top
  end
end

script knead
top: setspeed total
again: wait until x(Wren) > total or Wren on town
hud purse top_left "{count(Wren, coin)}"
"#;

#[test]
fn a_shutdown_ends_it_well_and_an_exit_without_one_does_not() {
    let mut client = Client::new("shutdown", &[]);
    assert_eq!(client.request("shutdown", Value::Null)["result"], Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(0));

    let mut client = Client::new("exit", &[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn a_wrong_request_gets_an_error_and_the_server_goes_on() {
    let mut client = Client::with("wrong", "wait 1s");
    let document = json!({ "textDocument": { "uri": client.uri("a.scene") } });
    assert_eq!(client.request("textDocument/rename", document.clone())["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", document)["error"]["code"], -32602);
    assert_eq!(client.request("textDocument/hover", json!(3))["error"]["code"], -32602);
    client.notify("textDocument/didChange", json!({ "textDocument": {} }));
    assert_eq!(client.ask_at("hover", "missing.scene", 9, 9), Value::Null);
    assert!(client.ask("hover", "a.scene", "wa|it").is_object());
}

#[test]
fn every_line_can_be_typed_letter_by_letter() {
    let awkward = "timedscript \"Talk('Zoe\u{308}', '{a} 👩‍🚀')\" 1 ( ) : “{«x»}\\é” {";
    let mut client = Client::with("typing", "");
    for line in SHOP.lines().chain([awkward]) {
        for (at, _) in line.char_indices() {
            client.change("a.scene", &line[..at]);
            for method in ["completion", "hover", "references", "documentSymbol"] {
                let answer = client.ask_at(method, "a.scene", 0, line[..at].encode_utf16().count());
                assert!(answer.is_null() || answer.is_array() == (method != "hover"), "{answer}");
            }
        }
    }
}

#[test]
fn the_grammar_colours_every_keyword_and_function_that_completion_offers() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/editors/vscode/scene.tmLanguage.json");
    let grammar = std::fs::read_to_string(path).unwrap();
    let grammar: Vec<_> = grammar.split(['(', '|', ')', ':']).collect();
    let verbs = downstage::data::Verbs::new();
    let is_verb = |word: &str| verbs.iter().any(|(usage, _)| usage.split(' ').next() == Some(word));
    let mut client = Client::with("grammar", "");
    for line in ["", "if ", "if a "] {
        let mut words = client.completions("a.scene", line);
        assert!(!words.is_empty());
        words.retain(|word| !is_verb(word) && !grammar.contains(&&**word));
        assert_eq!(words, [""; 0]);
    }
}
