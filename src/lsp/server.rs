//! The loop that reads the editor's messages and answers them.

use std::path::PathBuf;
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, Response};
use serde_json::{Value, json};

use super::diagnostics::Diagnostics;
use super::document::Document;
use super::game::Game;
use super::workspace::Workspace;
use super::{completion, hover, navigation, uri};
use crate::data::Playbook;
use crate::data::index::Checker;

/// Files are checked once the editor has been quiet for this long, so that a burst of changes costs
/// one load, and requests do not wait behind it.
const AFTER_A_MESSAGE: Duration = Duration::from_millis(20);
/// How often files on disk are looked at. Not every editor can watch them for a server.
const WHEN_IDLE: Duration = Duration::from_secs(1);

pub(super) enum Ending {
    ShutDown,
    Abandoned,
}

/// Why a request has no answer.
type Refusal = (ErrorCode, String);

struct Server {
    checker: Checker,
    workspace: Workspace,
    diagnostics: Diagnostics,
}

fn capabilities() -> Value {
    json!({
        "capabilities": {
            // A change of 1 has the editor send the whole text.
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["{", "("] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
        },
        "serverInfo": { "name": "downstage", "version": env!("CARGO_PKG_VERSION") },
    })
}

fn projects(parameters: &Value) -> Vec<PathBuf> {
    let folders = parameters["workspaceFolders"].as_array().into_iter().flatten();
    let uris = folders.map(|folder| &folder["uri"]).chain([&parameters["rootUri"]]);
    uris.filter_map(Value::as_str).map(uri::to_path).collect()
}

pub(super) fn run(connection: &Connection, book: &Playbook) -> Result<Ending, ProtocolError> {
    let (id, parameters) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities())?;
    let mut server = Server::new(book, projects(&parameters));
    let mut patience = WHEN_IDLE;
    loop {
        let received = connection.receiver.recv_timeout(patience);
        patience = if received.is_ok() { AFTER_A_MESSAGE } else { WHEN_IDLE };
        let replies = match received {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => {
                return Ok(Ending::ShutDown);
            }
            Ok(Message::Request(request)) => vec![server.respond(request)],
            Ok(Message::Notification(notification)) => {
                server.take_note(&notification);
                continue;
            }
            Ok(Message::Response(_)) => continue,
            Err(cause) if cause.is_timeout() => server.check(),
            // The connection also closes after an `exit`.
            Err(_) => return Ok(Ending::Abandoned),
        };
        for reply in replies {
            if connection.sender.send(reply).is_err() {
                return Ok(Ending::Abandoned);
            }
        }
    }
}

impl Server {
    fn new(book: &Playbook, projects: Vec<PathBuf>) -> Self {
        Self {
            checker: Checker::new(book),
            workspace: Workspace::new(projects),
            diagnostics: Diagnostics::default(),
        }
    }

    fn check(&mut self) -> Vec<Message> {
        self.workspace.refresh();
        let news = self.diagnostics.update(&mut self.workspace, &self.checker).into_iter();
        let method = "textDocument/publishDiagnostics";
        news.map(|params| Notification { method: method.to_owned(), params }.into()).collect()
    }

    fn take_note(&mut self, Notification { method, params }: &Notification) {
        let document = &params["textDocument"];
        let Some(uri) = document["uri"].as_str() else {
            return;
        };
        let last_change = params["contentChanges"].as_array().and_then(|changes| changes.last());
        let version = document["version"].as_i64().unwrap_or(0);
        match (&**method, last_change.unwrap_or(document)["text"].as_str()) {
            ("textDocument/didOpen", Some(text)) => {
                self.workspace.set_buffer(uri, text, version);
                self.workspace.forget_nearby();
            }
            ("textDocument/didChange", Some(text)) => self.workspace.set_buffer(uri, text, version),
            ("textDocument/didSave", _) => self.workspace.forget_nearby(),
            ("textDocument/didClose", _) => self.workspace.close(uri),
            _ => {}
        }
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Message {
        self.workspace.refresh();
        match self.answer(&method, &params) {
            Ok(answer) => Response { id, response_result: Ok(answer.unwrap_or_default()) }.into(),
            Err((code, message)) => Response::new_err(id, code as i32, message).into(),
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Option<Value>, Refusal> {
        let missing = |what| (ErrorCode::InvalidParams, format!("`{method}` needs a `{what}`"));
        let path = params["textDocument"]["uri"].as_str().map(uri::to_path);
        let path = path.ok_or_else(|| missing("textDocument"));
        let with_declaration = params["context"]["includeDeclaration"] != false;
        let references = |game: &Game<'_>, document: &Document, at| {
            navigation::references(game, document, at, with_declaration)
        };
        let answer: &dyn Fn(&Game<'_>, &Document, usize) -> Option<Value> = match method {
            "textDocument/completion" => &completion::complete,
            "textDocument/hover" => &hover::hover,
            "textDocument/definition" => &navigation::definition,
            "textDocument/references" => &references,
            "textDocument/documentSymbol" => {
                let document = self.workspace.document(&path?);
                return Ok(Some(navigation::outline(&document, document.index(&self.checker))));
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        };
        let document = self.workspace.document(&path?);
        let number = |key| params["position"][key].as_u64().map(|number| number as usize);
        let position = number("line").zip(number("character"));
        let at = document.byte(position.ok_or_else(|| missing("position"))?);
        let game = Game::new(self.workspace.game_of(document.path()), &self.checker);
        Ok(answer(&game, &document, at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Thing, Verbs};

    #[test]
    fn a_games_own_verbs_and_names_are_checked_explained_and_offered() {
        let mut verbs = Verbs::new();
        verbs.add("heal", |_: hecs::Entity, _: u32| ()).help("Mends it.");
        let book = Playbook::new(verbs);
        book.declare(Thing::Actor, "hero");
        let mut server = Server::new(&book, Vec::new());
        server.workspace.set_buffer("untitled:1", "heal hero 5\nheal hero", 1);

        let news = server.diagnostics.update(&mut server.workspace, &server.checker);
        let found = news[0]["diagnostics"].as_array().unwrap();
        let lines: Vec<_> = found.iter().map(|one| &one["range"]["start"]["line"]).collect();
        assert_eq!(lines, [1]);

        let mut ask = |method, character: u32| {
            let position = json!({ "line": 0, "character": character });
            let params = json!({ "textDocument": { "uri": "untitled:1" }, "position": position });
            server.answer(method, &params).unwrap().unwrap()
        };
        let help = "```scene\nheal ACTOR COUNT\n```\nMends it.";
        assert_eq!(ask("textDocument/hover", 1)["contents"]["value"], help);
        assert_eq!(ask("textDocument/completion", 5)[0]["label"], "hero");
    }
}
