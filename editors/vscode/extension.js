// Starts `downstage lsp` for screenplays.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("downstage").get("command");
  const server = { command, args: ["lsp"] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "scene" }));
  client = new LanguageClient("downstage", "Downstage", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
