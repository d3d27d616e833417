//! Headless Chromium. The console's test uses this too.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};
use tungstenite::WebSocket;

pub const PATIENCE: Duration = Duration::from_secs(120);

/// One tab, driven through the DevTools protocol.
pub struct Browser {
    socket: WebSocket<TcpStream>,
    tab: Value,
    _process: Process,
    _profile: tempfile::TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        // It shows only our own page, resolves no name, and may run as root, where it has no sandbox.
        command.args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
        ]);
        command.args(["--disable-background-networking", "--disable-component-update", "--no-first-run"]);
        command
            .args(["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0"]);
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg("about:blank");
        let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
        let mut process = Process(child.expect("install chromium, or name it in CHROMIUM"));

        let mut log = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let url = log.find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.to_owned())).unwrap();
        thread::spawn(move || log.count());
        let stream = TcpStream::connect(url.split('/').nth(2).unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let socket = tungstenite::client(url, stream).unwrap().0;

        let mut browser = Self { socket, tab: Value::Null, _process: process, _profile: profile };
        let target = browser.ask("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached =
            browser.ask("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.tab = attached["sessionId"].take();
        browser.ask("Page.enable", json!({}));
        browser
    }

    pub fn visit(&mut self, origin: &str) {
        self.tell("Page.navigate", json!({ "url": format!("{origin}/index.html") }));
        self.await_message(|message| message["params"]["frame"]["securityOrigin"] == origin);
        self.await_message(|message| message["method"] == "Page.loadEventFired");
        self.run(
            "window.changed = (element) => new Promise((resolve) =>
               new MutationObserver(() => resolve(element.textContent)).observe(element, { childList: true })); ''",
        );
    }

    /// Runs a script that ends in a string.
    pub fn run(&mut self, script: &str) -> String {
        self.tell("Runtime.evaluate", json!({ "expression": script, "replMode": true }));
        let answer = self.await_message(|message| message["result"].get("result").is_some());
        answer["result"]["result"]["value"].as_str().unwrap_or_else(|| panic!("{script}: {answer}")).into()
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        self.tell(method, parameters);
        self.await_message(|message| message.get("id").is_some())["result"].take()
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        let mut request = json!({ "id": 1, "method": method, "params": parameters });
        if !self.tab.is_null() {
            request["sessionId"] = self.tab.clone();
        }
        self.socket.send(request.to_string().into()).unwrap();
    }

    fn await_message(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            assert!(message.get("error").is_none(), "{message}");
            if is_wanted(&message) {
                return message;
            }
        }
    }
}
