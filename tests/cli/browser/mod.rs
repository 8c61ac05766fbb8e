//! The HTML report in a real browser.

mod chromium;

use serde_json::{Value, json};

use crate::formats::{HOSTILE, class, convert, report, wrong};
use crate::support::{TestDir, has};
use chromium::Chromium;

/// Shows `report` as a page and hands the browser to `visit`. The page must then have asked for
/// nothing but itself, and have met no error and no refusal by its own policy.
fn on_page(report: &Value, prepare: impl FnOnce(&mut Chromium), visit: impl FnOnce(&mut Chromium)) {
    if !has("chromium") {
        return;
    }
    let dir = TestDir::new();
    convert(&dir, report, "--html", "page.html");
    let mut browser = Chromium::start();
    prepare(&mut browser);
    browser.open(&dir.path("page.html"));
    visit(&mut browser);
    assert_eq!(browser.events("Network.requestWillBeSent").len(), 1);
    for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert_eq!(browser.events(trouble), Vec::<&Value>::new());
    }
}

fn names(browser: &mut Chromium) -> Value {
    browser.each("#submissions tbody th", "textContent")
}

fn status(browser: &mut Chromium) -> Value {
    browser.eval("document.activeElement.closest('figure').querySelector('output').value")
}

fn set_scheme(browser: &mut Chromium, scheme: &str) {
    let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
    browser.call("Emulation.setEmulatedMedia", json!({ "features": features }));
}

#[test]
fn the_keyboard_sorts_the_table_and_steps_through_the_moves() {
    on_page(
        &class(),
        |_| {},
        |browser| {
            browser.tab_to("#submissions th:nth-child(1) button");
            browser.press("Enter");
            assert_eq!(names(browser), json!(["Ann Lee", "judged badly", "s2", "s10", "Ярослав"]));
            browser.tab_to("#submissions th:nth-child(5) button");
            browser.press("Enter");
            browser.press("Enter");
            assert_eq!(names(browser), json!(["Ann Lee", "s2", "s10", "Ярослав", "judged badly"]));
            assert_eq!(browser.each("[aria-sort=descending]", "textContent"), json!(["Time"]));

            browser.tab_to("input[type=range]");
            let worm = |browser: &mut Chromium| browser.each(".covered", "getAttribute('points')")[0].take();
            let deciding = worm(browser);
            assert_eq!(status(browser), "After move 11: head at (25,21). Here the output goes wrong.");
            browser.press("Home");
            browser.press("ArrowRight");
            assert_eq!(status(browser), "After move 1: head at (24,30).");
            assert_ne!(worm(browser), deciding);
            browser.tab_to("[aria-label='Next move']");
            (1..=12).for_each(|_| browser.press("Enter"));
            assert_eq!(
                worm(browser),
                deciding,
                "the script draws the deciding move as the page came with it"
            );
        },
    );
}

#[test]
fn a_maze_is_stepped_through_with_both_routes() {
    let maze = "M\n2 1 N 1 2\n1 1 NR *\n0\nEND\n";
    let entry = wrong("a.c", maze, "M\n  (2,1) (1,1) (1,2)\n", "M\n  (2,1) (2,2) (1,2)\n");
    on_page(
        &report("abbott", vec![entry]),
        |_| {},
        |browser| {
            browser.tab_to("input[type=range]");
            browser.press("ArrowLeft");
            let bad = "After step 1: right route at (1,1), output at (2,2). The output has taken a bad step.";
            assert_eq!(status(browser), bad);
            assert_eq!(browser.each(".remark", "checkVisibility()"), json!([true]));
            browser.press("ArrowLeft");
            assert_eq!(status(browser), "After step 0: right route at (2,1), output at (2,1).");
            assert_eq!(browser.each(".remark", "getBoundingClientRect().width"), json!([0]));
        },
    );
}

#[test]
fn a_link_unfolds_its_failure_and_copy_gives_the_very_input() {
    let long = format!("\n\"\\ \t\r\n\x1b 迷 🙂 {}\n", "7 ".repeat(2000));
    let entries = (1..=6).map(|number| wrong(&format!("s{number}.c"), &long, "1\n", &format!("{number}0\n")));
    let allow_clipboard = |browser: &mut Chromium| {
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        browser.call("Browser.grantPermissions", json!({ "permissions": permissions }));
    };
    on_page(&report("sums", entries.collect()), allow_clipboard, |browser| {
        assert_eq!(browser.each("details[open]", "open"), json!([]));
        browser.tab_to("#submissions [href='#submission-4']");
        browser.press("Enter");
        assert_eq!(browser.each("details[open] h3", "textContent"), json!(["s4.c"]));
        browser.tab_to("#submission-4 [aria-label='Copy input']");
        browser.press("Enter");
        let copied = "new Promise(function wait(done) {
            const said = document.getElementById('announcer').textContent;
            said ? done(navigator.clipboard.readText()) : setTimeout(wait, 10, done);
        })";
        assert_eq!(browser.eval(copied), long);
    });
}

#[test]
fn hostile_text_stays_text_and_nothing_overflows_a_phone() {
    let mut report = class();
    let wide = "W".repeat(300);
    for text in HOSTILE.into_iter().chain([wide.as_str()]) {
        let mut entry = wrong(text, text, "right\n", text);
        entry["failure"]["message"] = text.into();
        entry["failure"]["hints"] = json!([text]);
        entry["failure"]["stderr"] = text.into();
        entry["failure"]["reproduce"] = text.into();
        entry["notes"] = json!([text]);
        report["submissions"].as_array_mut().unwrap().push(entry);
        report["skipped"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "path": format!("{text}.txt"), "reason": text }));
    }
    let phone = |browser: &mut Chromium| {
        let screen = json!({ "width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
    };
    on_page(&report, phone, |browser| {
        browser.each("details", "open = true");
        assert_eq!(browser.each("script, img, iframe", "localName"), json!(["script"]));
        assert!(names(browser).as_array().unwrap().contains(&HOSTILE[0].into()));
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), 320);
    });
}

#[test]
fn the_page_is_whole_without_script_and_legible_in_light_and_dark() {
    let no_script = |browser: &mut Chromium| {
        browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    };
    on_page(&class(), no_script, |browser| {
        assert_eq!(
            browser.eval("[...document.querySelectorAll('button, input')].some(e => e.checkVisibility())"),
            false
        );
        assert_eq!(browser.each(".covered", "points.length"), json!([20, 20]));
        assert_eq!(browser.each("#submission-2 mark", "innerText")[1], "ran into itself on move 11.");

        let mut papers = Vec::new();
        for scheme in ["light", "dark"] {
            set_scheme(browser, scheme);
            let paper =
                luminance(&browser.each(".card", "computedStyleMap().get('background-color').toString()")[0]);
            let inks =
                browser.each("h1, a, .muted, .badge, .diff th", "computedStyleMap().get('color').toString()");
            for ink in inks.as_array().unwrap() {
                let ratio = (luminance(ink) + 0.05) / (paper + 0.05);
                assert!(ratio.max(ratio.recip()) >= 4.5, "{ink} is too faint in {scheme}");
            }
            papers.push(paper);
        }
        assert!(papers[0] > 0.9 && papers[1] < 0.1, "{papers:?}");
    });
}

/// The relative luminance of `rgb(r, g, b)`, as the accessibility guidelines define it.
fn luminance(colour: &Value) -> f64 {
    let channels =
        colour.as_str().unwrap().split(['(', ',', ')']).filter_map(|part| part.trim().parse::<f64>().ok());
    let linear =
        |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    channels.zip([0.2126, 0.7152, 0.0722]).map(|(channel, weight)| weight * linear(channel / 255.0)).sum()
}

#[test]
fn a_student_s_page_shows_their_points_and_their_failure() {
    if !has("chromium") {
        return;
    }
    let dir = crate::scoring::with_subtasks("all");
    dir.write("ann.c", crate::doubling::c(r#"puts(read_from(stdin) == 1 ? "2" : "<img src=x>");"#));
    dir.run(&["judge", "p", "ann.c", "--feedback", "pages"]).exits(1);
    let mut browser = Chromium::start();
    browser.open(&dir.path("pages/ann.html"));
    assert_eq!(browser.each("#submissions td.number", "textContent"), json!(["0/30", "0/70"]));
    assert_eq!(browser.eval("document.querySelector('.evidence').innerText.includes('<img src=x>')"), true);
    assert_eq!(browser.events("Network.requestWillBeSent").len(), 1);
    for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert_eq!(browser.events(trouble), Vec::<&Value>::new());
    }
}
