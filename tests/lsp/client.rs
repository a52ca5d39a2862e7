//! An editor in miniature, which talks to `downstage lsp` through its pipes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::Message;
use serde_json::{Value, json};

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    folder: PathBuf,
    /// By their paths from the folder.
    texts: BTreeMap<String, String>,
    /// The diagnostics that have come and have not been asked for yet, by URI.
    published: BTreeMap<String, Value>,
    /// Counts both requests and versions.
    serial: i32,
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

impl Client {
    /// Writes files into a new folder, and starts a server.
    pub fn new(test: &str, files: &[(&str, &str)]) -> Self {
        // Its name needs escapes in a URI. It is deep, so that no other test's files are near.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lsp").join(test).join("a/é b");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_downstage"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(serde_json::to_value(message).unwrap());
            }
        });
        let (texts, published) = Default::default();
        let mut client = Self { server, messages, folder, texts, published, serial: 0 };
        for (name, text) in files {
            client.save(name, text);
        }
        client.request("initialize", json!({ "capabilities": {} }));
        client.notify("initialized", json!({}));
        client
    }

    /// A server with one open file, `a.scene`.
    pub fn with(test: &str, text: &str) -> Self {
        let mut client = Self::new(test, &[("a.scene", text)]);
        client.open("a.scene");
        client
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.path(name).display().to_string();
        format!("file://{}", path.replace(' ', "%20").replace('é', "%C3%A9"))
    }

    /// Writes a file, and does not tell the server.
    pub fn save(&mut self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self.texts.insert(name.to_owned(), text.to_owned());
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(60)).expect("no message came");
        if let Some(uri) = message["params"]["uri"].as_str() {
            self.published.insert(uri.to_owned(), message["params"].clone());
        }
        message
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.serial, "method": method, "params": params }),
        );
        loop {
            let message = self.receive();
            if message["id"] == self.serial {
                return message;
            }
        }
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }

    pub fn open(&mut self, name: &str) {
        let document = json!({ "uri": self.uri(name), "version": 0, "text": self.texts[name] });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Changes an open file without saving it.
    pub fn change(&mut self, name: &str, text: &str) {
        self.serial += 1;
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": self.uri(name), "version": self.serial });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    /// Waits for the next diagnostics of a file.
    pub fn published(&mut self, name: &str) -> Vec<Value> {
        loop {
            if let Some(params) = self.published.remove(&self.uri(name)) {
                return params["diagnostics"].as_array().unwrap().clone();
            }
            self.receive();
        }
    }

    /// The same, each as `FILE:LINE:MARKED TEXT`.
    pub fn marked(&mut self, name: &str) -> Vec<String> {
        self.published(name).iter().map(|one| self.show(name, &one["range"])).collect()
    }

    /// A range as `FILE:LINE:TEXT`, with lines from 1.
    pub fn show(&self, name: &str, range: &Value) -> String {
        let number = |end: &str, key: &str| range[end][key].as_u64().unwrap() as usize;
        assert_eq!(number("start", "line"), number("end", "line"));
        let line = self.texts[name].lines().nth(number("start", "line")).unwrap_or_default();
        let units: Vec<_> = line.encode_utf16().collect();
        let text = &units[number("start", "character")..number("end", "character")];
        format!("{name}:{}:{}", number("start", "line") + 1, String::from_utf16(text).unwrap())
    }

    /// Asks about the place of the `|` in a piece of a file's text.
    pub fn ask(&mut self, method: &str, name: &str, piece: &str) -> Value {
        let text = &self.texts[name];
        let at = text.find(&piece.replace('|', "")).expect(piece) + piece.find('|').unwrap();
        let line = text[..at].matches('\n').count();
        let character = text[..at].rsplit('\n').next().unwrap().encode_utf16().count();
        self.ask_at(method, name, line, character)
    }

    pub fn ask_at(&mut self, method: &str, name: &str, line: usize, character: usize) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": { "line": line, "character": character },
            "context": { "includeDeclaration": true },
        });
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    /// The answer to `definition` or `references`.
    pub fn places(&mut self, method: &str, name: &str, piece: &str) -> Vec<String> {
        let answer = self.ask(method, name, piece);
        let show = |location: &Value| {
            let name = self.texts.keys().find(|name| location["uri"] == self.uri(name));
            self.show(name.unwrap_or_else(|| panic!("{location}")), &location["range"])
        };
        answer.as_array().into_iter().flatten().map(show).collect()
    }

    /// What completion would insert at the end of a line that is added to a file.
    pub fn completions(&mut self, name: &str, line: &str) -> Vec<String> {
        let old = self.texts[name].clone();
        self.change(name, &format!("{old}\n{line}"));
        let answer =
            self.ask_at("completion", name, old.split('\n').count(), usize::from(u16::MAX));
        self.change(name, &old);
        let items = answer.as_array().into_iter().flatten();
        items.map(|item| item["textEdit"]["newText"].as_str().unwrap().to_owned()).collect()
    }
}
