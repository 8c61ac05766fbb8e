//! Headless Chromium, driven through the DevTools protocol on a pipe, so that it opens no port.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Chromium takes commands on descriptor 3 and answers on 4. Should it hang, the timeout closes both.
const LAUNCH: &str = r#"exec timeout 600 chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
];

/// A browser with one tab.
pub struct Chromium {
    child: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, answers, session: None, calls: 0, events: Vec::new(), _profile: profile };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({ "targetId": tab, "flatten": true }));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = self.session.clone().filter(|_| !method.starts_with("Browser.")) {
            message["sessionId"] = session;
        }
        self.child.stdin.as_ref().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.answers.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium has gone");
        serde_json::from_slice(&bytes).unwrap()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Loads a file, and forgets the events before it.
    pub fn open(&mut self, page: &Path) {
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        while self.events("Page.loadEventFired").is_empty() {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// The parameters of each event of that name since the page was opened.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["method"] == method).map(|event| &event["params"]).collect()
    }

    /// The value of a JavaScript expression.
    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    /// A property of each element that `selector` matches.
    pub fn each(&mut self, selector: &str, property: &str) -> Value {
        self.eval(&format!("[...document.querySelectorAll({})].map(e => e.{property})", json!(selector)))
    }

    /// Presses a key as a user would.
    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "End" => (35, ""),
            "Home" => (36, ""),
            "ArrowLeft" => (37, ""),
            "ArrowRight" => (39, ""),
            _ => panic!("no code is known for the key {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until the focus is on an element that `selector` matches.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        let reached = (0..100).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(reached, "the keyboard does not reach {selector}");
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // A failure here would hide the one that the test is reporting.
        let _ = self.send("Browser.close", json!({}));
        let _ = self.child.wait();
    }
}
