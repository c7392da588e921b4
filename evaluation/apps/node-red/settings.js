module.exports = {
  uiHost: "127.0.0.1",
  credentialSecret: false,
  // The editor is open to all, so it gets no nodes that run code, touch files or open connections.
  nodesExcludes: [
    "10-function.js", "90-exec.js", "10-file.js", "23-watch.js", "05-tls.js", "06-httpproxy.js", "10-mqtt.js",
    "21-httprequest.js", "22-websocket.js", "31-tcpin.js", "32-udp.js",
  ],
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};
